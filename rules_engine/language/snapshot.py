"""A rules game as plain data. Records store it, so its shape is a released format, and a stranger may have written it.

    {"language": 1,
     "rules": "seats(2) …",
     "columns": {"power": "number", "effect": "word"},
     "cards": [{"id": "boss", "name": "Boss", "component": "", "count": 5, "cells": {"power": 5}}]}

A number that is not whole is text, such as "0.25", so that it stays exact. A cell that is left out is 0, or no word.
A column of the kind "list" holds lists of words, such as the ids of a card's partners.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rules_engine.core import SetupError, Snapshot, damaged, expect
from rules_engine.language import limits
from rules_engine.language.errors import quoted
from rules_engine.language.values import Number, number_text, read_number

LANGUAGE = 1  # the version of the language, and of this shape
NUMBER, WORD, LIST = "number", "word", "list"
OWN_COLUMNS = ("id", "name", "component")

CellValue = Number | str | tuple[str, ...]


@dataclass(frozen=True, slots=True)
class CardRow:
    """One row of the card table."""

    id: str
    name: str
    count: int = 1
    cells: Mapping[str, CellValue] = field(default_factory=dict)
    component: str = ""


@dataclass(frozen=True, slots=True)
class GameSource:
    """A snapshot that has been read. Each row has a cell for every column, OWN_COLUMNS among them."""

    text: str
    columns: Mapping[str, str]  # NUMBER, WORD or LIST, by name
    rows: tuple[CardRow, ...]

    @property
    def copies(self) -> int:
        return sum(row.count for row in self.rows)


def make_snapshot(text: str, columns: Mapping[str, str], rows: Iterable[CardRow]) -> Snapshot:
    """The snapshot of these rules and cards. `columns` gives each column's kind: "number", "word" or "list"."""
    kinds = {name: kind for name, kind in columns.items() if name not in OWN_COLUMNS}
    cards = [
        {
            "id": row.id,
            "name": row.name,
            "component": row.component,
            "count": row.count,
            "cells": {name: _stored(cell) for name in kinds if (cell := row.cells.get(name))},
        }
        for row in rows
    ]
    return {"language": LANGUAGE, "rules": text, "columns": kinds, "cards": cards}


def _stored(cell: CellValue) -> object:
    return cell if isinstance(cell, int | str) else list(cell) if isinstance(cell, tuple) else number_text(cell)


def read_snapshot(snapshot: Snapshot) -> GameSource:
    """Raises SetupError if the snapshot is damaged, too large, or from a later release."""
    if (version := expect(snapshot, "language", int)) != LANGUAGE:
        raise SetupError(f"These rules are in version {version} of the language. Upgrade Deckwright to open them.")
    columns = expect(snapshot, "columns", dict)
    if len(columns) > limits.COLUMNS:
        raise SetupError(f"The cards have {len(columns):,} columns. A rules file takes at most {limits.COLUMNS}.")
    if not all(isinstance(name, str) and kind in (NUMBER, WORD, LIST) for name, kind in columns.items()):
        raise damaged("a column is neither of numbers nor of words")
    cards = expect(snapshot, "cards", list)
    if sum(max(expect(card, "count", int), 1) for card in cards) > limits.COPIES:
        raise SetupError(f"There are too many cards. A rules file takes at most {limits.COPIES:,}, counting copies.")
    rows = tuple(_row(card, columns) for card in cards)
    if len({row.id for row in rows}) < len(rows):
        raise damaged("two cards have the same id")
    return GameSource(expect(snapshot, "rules", str), columns | dict.fromkeys(OWN_COLUMNS, WORD), rows)


def _words(cell: object) -> tuple[str, ...] | None:
    if not isinstance(cell, list) or len(cell) > limits.COPIES:
        return None
    return tuple(cell) if all(isinstance(word, str) and len(word) <= limits.WORD_CHARACTERS for word in cell) else None


def _row(card: object, columns: Mapping[str, str]) -> CardRow:
    own = {name: expect(card, name, str) for name in OWN_COLUMNS}
    count, given = expect(card, "count", int), expect(card, "cells", dict)
    if own["id"].split() != [own["id"]] or count < 0:
        raise damaged(f"the card {quoted(own['id'])} has a space in its id, or a count below 0")
    cells: dict[str, CellValue] = {}
    for name, kind in columns.items():
        cell = given.get(name, 0 if kind == NUMBER else "")
        if kind == NUMBER:
            cell = read_number(str(cell)) if isinstance(cell, int | float | str) else None
        elif kind == LIST:
            cell = _words(cell or [])
        if cell is None or (kind == WORD and not isinstance(cell, str)):
            raise damaged(f"the {quoted(name)} of {quoted(own['id'])} is no {kind}")
        cells[name] = cell
    cells |= own
    if any(isinstance(cell, str) and len(cell) > limits.WORD_CHARACTERS for cell in cells.values()):
        raise SetupError(f"A cell of {quoted(own['id'])} has more than {limits.WORD_CHARACTERS:,} characters.")
    return CardRow(own["id"], own["name"], count, cells, own["component"])
