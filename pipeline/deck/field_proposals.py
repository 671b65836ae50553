"""The `[fields]` that a deck's tables fit as they stand, as comments for its deck.toml."""

from collections.abc import Collection, Sequence
from typing import Any

import tomlkit

from pipeline.deck.cards import CardReader
from pipeline.deck.column_shape import is_codes, is_files, is_prose
from pipeline.deck.fields import FieldReader
from pipeline.deck.headers import FIXED
from pipeline.deck.identity import loose
from pipeline.deck.model import FieldSpec, LoadedDeck
from pipeline.deck.number_column import ColumnReader
from pipeline.diagnostics import Report
from pipeline.read.table import CellTable, Column

_MOST_CHOICES = 12
INTRO = (
    "## Your table fits these fields today. To keep it so, take the # off a field's lines; then widen it as you like."
)


def propose_fields(deck: LoadedDeck, readers: Sequence[CardReader]) -> str:
    """`readers` read the deck's components. The deck stays valid with the # taken off any of the fields."""
    names = {loose(word) for card in deck.all_cards for word in (card.name, card.id)}
    blocks = []
    for part, reader in zip(deck.components, readers, strict=True):
        taken = {*FIXED, *part.settings.fields, *(reader.game.card_schema or {}).get("properties", ())}
        numbers, stats = (
            ColumnReader(reader.table, part.settings.decimal, part.settings.language),
            {stat.key for stat in part.stats},
        )
        for key, column in (reader.claims.columns | reader.claims.rest()).items():
            if key in taken or not any(column.cells):
                continue
            if key in stats:
                spec = _number_field([float(card.stats[key]) for card in part.cards if key in card.stats])
            else:
                spec = _field(reader.table, column, numbers, names)
                spec |= {"required": True} if spec and all(column.cells) else {}
            if spec:
                path = ("components", part.component, "fields", key) if part.component else ("fields", key)
                lines = [f"[{tomlkit.key(path).as_string()}]", *tomlkit.dumps(spec).splitlines()]
                blocks.append("".join(f"# {line}\n" for line in lines))
    return "\n".join(["", INTRO, *blocks]) if blocks else ""


def _field(table: CellTable, column: Column, numbers: ColumnReader, names: Collection[str]) -> FieldSpec:
    """The narrowest field that the column's cells pass. It is empty for free text."""

    def read_as(kind: str) -> list[Any]:
        report = Report()
        values = FieldReader(table, table.names, numbers, report).read("", {"type": kind}, column)
        return [value for value in values if value is not None] if report.ok else []

    words = read_as("text")
    if is_prose(column) or is_files(column) or not all(word.replace("\n", "").isprintable() for word in words):
        return {}
    if figures := read_as("integer") or read_as("number"):
        is_code = any(word[:1] == "0" and word[1:2].isdigit() for word in words)  # such as 007
        if not is_code:
            return _number_field(figures)
    if read_as("boolean"):
        return {"type": "boolean"}
    if all(loose(word) in names for word in words) and list(map(loose, words)) != list(map(loose, table.names)):
        return {"type": "card"}
    spec: FieldSpec = {}
    if any(";" in word for word in words) and len(lists := read_as("list")) == len(words):
        spec, words = {"type": "list"}, [item for items in lists for item in items]
    choices = list(dict.fromkeys(words))
    if len(choices) <= _MOST_CHOICES and len(choices) < len(words):
        return {**spec, "one_of": choices}
    is_unique = not spec and len({word.casefold() for word in words}) == len(words) > 2 and is_codes(column)
    return {"unique": True} if is_unique else spec


def _number_field(figures: Sequence[float]) -> FieldSpec:
    is_whole = all(figure == int(figure) for figure in figures)
    least, most = (int(end) if end == int(end) else end for end in (min([0, *figures]), max([0, *figures])))
    return {"type": "integer" if is_whole else "number", "min": least, "max": most}
