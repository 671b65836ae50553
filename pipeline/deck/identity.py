"""Each row's name, id and count, and finding a card by its name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable

from pipeline.deck.column_shape import is_brief, is_text
from pipeline.deck.headers import FOOTNOTES, ColumnClaims
from pipeline.deck.model import DeckCard
from pipeline.deck.quantity import Misread, parse_quantity, sheet_error
from pipeline.diagnostics import Report, and_list, did_you_mean, quote
from pipeline.read import limits
from pipeline.read.margin_rows import IS_TOTAL
from pipeline.read.schema import faults, load_schema, validator
from pipeline.read.table import UNSAVED_FORMULA, CellTable, Column, as_shown

_NAME_IT = "name it, or remove it"


def slug(name: str) -> str:
    if name.isascii():
        return re.sub(r"[\W_]+", "-", name.lower()).strip("-")
    kept = (char if unicodedata.category(char)[0] in "LNM" else " " for char in name.lower())
    return "-".join("".join(kept).split())


def loose(name: str) -> str:
    """A card's name as another cell may type it."""
    return " ".join(name.casefold().replace("’", "'").split())


class Lookup:
    """Cards as people name them in cells: by id or by name, in any spelling that `fold` makes the same."""

    def __init__(self, cards: Iterable[DeckCard], fold: Callable[[str], str] = loose) -> None:
        self._by_id, self._fold = {card.id: card for card in cards}, fold
        self._by_word: dict[str, list[DeckCard]] = {}
        for card in self._by_id.values():
            for word in {fold(card.id), fold(card.name)}:
                self._by_word.setdefault(word, []).append(card)

    @property
    def names(self) -> list[str]:
        return [card.name for card in self._by_id.values()]

    def all(self, cell: str) -> list[DeckCard]:
        """Every card that the cell could mean. An exact id means just one."""
        return [self._by_id[cell]] if cell in self._by_id else self._by_word.get(self._fold(cell), [])

    def one(self, cell: str) -> DeckCard | None:
        found = self.all(cell)
        return found[0] if len(found) == 1 else None

    def why_not(self, cell: str, noun: str) -> tuple[str, str]:
        """A message and a hint, for a cell that names no card or several."""
        if found := self.all(cell):
            ids = and_list([card.id for card in found], last="or")
            return f"{quote(cell)} could be {len(found)} cards.", f"write the id of one: {ids}"
        known = (word for card in self._by_id.values() for word in (card.id, card.name))
        hint = did_you_mean(cell, known, f"write the id or the name of a {noun} in the card table")
        return f"{quote(cell)} is no {noun} of this set.", hint


def whole_number(cell: str) -> int:
    """Also "2.0", "1,000" and "3x"."""
    try:
        quantity = parse_quantity(cell.strip("xX× ") or cell, "," if re.fullmatch(r"\d+,0{1,2}", cell) else ".")
    except Misread as fault:
        if fault.code != "not-a-number":
            raise
        quantity = None
    if quantity is None or quantity.value.denominator != 1 or quantity.unit or quantity.currency:
        raise Misread("not-a-number", f"{quote(cell)} is not a whole number.", "write one, such as 3")
    if quantity.places == 3:
        raise Misread(
            "ambiguous-number",
            f"{quote(cell)} could be {quantity.value} or a thousand times that.",
            "write digits only",
        )
    return int(quantity.value)


def check_names(claims: ColumnClaims, is_bare: bool, is_prototype: bool, report: Report) -> None:
    """Report blank, repeated and odd names. Where the names or the look were a guess, a blank one gets a stand-in."""
    table, column = claims.table, claims.columns["name"]
    first: dict[str, int] = {}
    repeats = []
    for index, name in enumerate(table.names):
        if not name:
            row = quote(", ".join(filter(None, (each.cells[index] for each in table.columns))))
            message, at = f"The row {row} has no name.", table.place(index, column, "name")
            if is_prototype or "name" in claims.guessed:
                table.names[index] = f"#{table.rows[index]}"
                report.warning("missing-value", f"{message} It is called {table.names[index]}.", _NAME_IT, at)
            else:
                report.error("missing-value", message, _NAME_IT, at)
        elif (earlier := first.setdefault(name.casefold(), index)) == index:
            continue
        elif table.names[earlier] == name:
            repeats.append((earlier, index))
        else:
            message = (
                f"{quote(name)} differs only in case from {quote(table.names[earlier])} in row {table.rows[earlier]}."
            )
            report.warning(
                "similar-names", message, "if they are one card, remove one row", table.place(index, column, "name")
            )
    for index, name in enumerate(table.names):
        if name.endswith("]") and (mark := FOOTNOTES.search(name)) and mark[0][0] != " ":
            message = f"{quote(name)} is printed with its {mark[0]}, which looks like a footnote mark."
            report.warning("likely-slip", message, "remove the mark", table.place(index, column, "name"))
    if IS_TOTAL(table.names[-1]):
        at = table.place(len(table.rows) - 1, column, "name")
        report.warning(
            "likely-slip", f"{quote(table.names[-1])} is printed as a card.", "remove the row if it is a sum", at
        )
    if is_prototype:  # which prints whatever tells two cards apart
        repeats = [(a, b) for a, b in repeats if all(each.cells[a] == each.cells[b] for each in table.columns)]
    elif repeats and is_bare and claims.lacks("subtitle"):
        _choose_subtitle(claims, repeats)
    if is_bare and "subtitle" not in claims.columns:
        for earlier, index in repeats:
            message = f"{quote(table.names[index])} is also the name in row {table.rows[earlier]}."
            hint = "for copies of a card, use one row and a count column"
            report.warning("repeated-name", message, hint, table.place(index, column, "name"))


def _choose_subtitle(claims: ColumnClaims, repeats: list[tuple[int, int]]) -> None:
    def told_apart(column: Column) -> int:
        return len({(claims.table.names[i], column.cells[i]) for pair in repeats for i in pair})

    candidates = [column for column in claims.visible if is_text(column) and is_brief(column)]
    best = max(candidates, key=told_apart, default=None)
    if best and told_apart(best) > len({earlier for earlier, _ in repeats}):
        claims.guess("subtitle", best)


def read_counts(table: CellTable, column: Column | None, report: Report) -> list[int]:
    counts = [1] * len(table.rows)
    if column is None:
        return counts
    schema = load_schema("card")["properties"]["count"]
    for index, cell in enumerate(column.cells):
        try:
            count = whole_number(cell) if cell else 1
            if not schema["minimum"] <= count <= schema["maximum"]:
                problem = next(faults(validator(schema), count)).message
                hint = f"a count is from 0, which leaves the card out, to {limits.COPIES:,}"
                raise Misread("out-of-range", f"The count {problem}".replace(str(count), quote(cell), 1), hint)
            counts[index] = count
        except Misread as fault:
            report.error(fault.code, fault.message, fault.hint, table.place(index, column, "count"))
    if sum(counts) > limits.COPIES:
        limits.too_large(report, table.place(None, column, "count"), "The deck", limits.COPIES, "copies")
    return counts


def read_ids(table: CellTable, column: Column | None, is_bare: bool, report: Report) -> list[str]:
    """Given ids are kept; the others come from the names, around them. Nothing refers to ids in a bare table."""
    complain = report.warning if is_bare else report.error
    schema = load_schema("card")["properties"]["id"]
    pattern = re.compile(schema["pattern"])
    ids = [""] * len(table.rows)
    stems = [slug(name) or "card" for name in table.names]
    rows: dict[str, int] = {}
    for index, cell in enumerate(map(as_shown, column.cells) if column else ()):
        if not cell:
            continue
        if not pattern.fullmatch(cell):
            stems[index] = slug(cell) or "card"
            complain(
                "bad-id",
                f"The id {quote(cell)} holds a space or a semicolon.",
                f"write {stems[index]}",
                table.place(index, column, "id"),
            )
        elif cell in rows:
            stems[index] = cell
            message = f"The id {quote(cell)} is already used in row {rows[cell]}."
            complain(
                "duplicate-id", message, "give each card an id of its own", table.place(index, column, "id"), [cell]
            )
        else:
            ids[index], rows[cell] = str(cell), table.rows[index]
    tries: Counter[str] = Counter()
    for index, stem in enumerate(stems):
        while not ids[index]:
            tries[stem] += 1
            if (candidate := stem if tries[stem] == 1 else f"{stem}-{tries[stem]}") not in rows:
                ids[index], rows[candidate] = str(candidate), table.rows[index]
    return ids


def check_text(table: CellTable, columns: dict[str, Column], is_printed: bool, report: Report) -> None:
    """A spreadsheet's error is no card text."""
    for key, column in columns.items():
        for index, cell in enumerate(column.cells):
            if cell[:1] in ("#", "E") and (fault := sheet_error(cell)):
                is_error = is_printed or (cell == UNSAVED_FORMULA and not column.is_hidden)
                add = report.error if is_error else report.warning
                add(fault.code, fault.message, fault.hint, table.place(index, column, key))
