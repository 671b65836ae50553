"""What a header says: a name, perhaps a unit, and so the column's part in the deck."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from pipeline.deck import header_words
from pipeline.deck.units import known_unit
from pipeline.diagnostics import Report, did_you_mean, quote
from pipeline.patterns import lazy_pattern
from pipeline.read.encoding import NARROW
from pipeline.read.header_row import fold
from pipeline.read.table import CellTable, Column

FIXED = ("id", "name", "subtitle", "count", "image", "back", "text")

# As Wikipedia sets them. Later letters are left alone, since [g], [m] and [s] are units.
FOOTNOTES = lazy_pattern(r"(?<=[^\s\[])(?: ?\[(?:\d{1,3}|[a-f]|(?:[Nn]ote|nb?) \d+|citation needed)\]){1,9}$")
_REMARK = lazy_pattern(r"(?i)[\d\s.,/–-]+|\d+ to \d+|(?:avg|average|max|base|total|career|approx|est|estimated)\.?")
_MEASURE = lazy_pattern("(?i)eight|length|mass|width|reach|depth|span|speed|size|distance")
_MONEY = lazy_pattern("(?i)price|cost|value|fee|salary|wage|worth")
_LONGEST_WITH_UNIT = 200


class Header(NamedTuple):
    name: str  # without a bracket
    stem: str  # without its unit, in a bracket or as in weight_kg
    unit: str


@lru_cache(maxsize=4096)
def read_header(text: str) -> Header:
    if len(text) > _LONGEST_WITH_UNIT:
        return Header(text, text, "")
    text = FOOTNOTES.sub("", text.translate(NARROW))
    if bracket := re.fullmatch(r"(.+?)[\s_]*[(\[]\s*(?:in (?=\S))?([^()\[\]]+?)\s*[)\]]\W*", text):
        name, inside = bracket.groups()
        if _REMARK.fullmatch(inside):  # Wins (2023) and Strength (1-10) have no unit
            return Header(name, text, "")
        return Header(name, name, _unit_after(name, inside) or inside)
    ending = re.fullmatch(
        r"(.+?)(?:[\s_,/:-]+in)?(?:[\s_,/:-]+|(?<=[a-z])(?=[A-Z]))(ft.?in|km/h|m/s|[A-Za-z]+)\.?", text
    )
    if ending and (unit := _unit_after(ending[1], ending[2])):
        stem, word = ending.groups()
        # "Goals in", "Weak foot" and "Price/kg" end in no unit, so those count only after a word that takes one.
        is_doubtful = len(word) == 1 or unit in ("in", "st") or word.lower() == "foot" or text[len(stem)] == "/"
        is_part = snake_case(stem).rpartition("_")[2] in ("per", "square", "sq", "cubic", "cu")
        if not is_part and (_MEASURE.search(stem) or not is_doubtful):
            return Header(text, stem, unit)
    return Header(text, text, "")


def _unit_after(name: str, word: str) -> str | None:
    """The M of a population is no metre, and the pounds of a price are no weight."""
    if _MEASURE.search(name):
        return known_unit(word)
    if word.lower() == "pounds" and _MONEY.search(name):
        return "£"
    return None if word == "M" else known_unit(word)


def snake_case(text: str) -> str:
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z][a-z])|(?<=[a-z]{2})(?=[A-Z])", " ", text)
    return re.sub(r"[\W_]+", "_", spaced).strip("_").lower()


class ColumnClaims:
    """Gives each column of a table to at most one key."""

    def __init__(self, table: CellTable, chosen: Mapping[str, str], report: Report) -> None:
        self.table, self._report = table, report
        self.columns: dict[str, Column] = {}
        self.guessed: dict[str, Column] = {}  # of the keys with a fixed meaning, those whose column was a guess
        self._chosen = chosen

    def lacks(self, key: str) -> bool:
        """Whether the key has no column yet, and `[columns]` does not say that it is to have none."""
        return key not in self.columns and self._chosen.get(key) != ""

    def is_chosen(self, key: str) -> bool:
        return key in self._chosen

    def guess(self, key: str, column: Column) -> None:
        self.columns[key] = self.guessed[key] = column

    @property
    def visible(self) -> list[Column]:
        """The free columns that a guess may take."""
        return [column for column in self.free if not column.is_hidden]

    def headed(self, words: Sequence[str]) -> list[Column]:
        """The visible columns whose header is among these of `header_words`, in the order of the words."""
        found = {column: header_words.plain_word(read_header(column.header).name) for column in self.visible}
        return sorted((each for each in found if found[each] in words), key=lambda each: words.index(found[each]))

    @property
    def free(self) -> list[Column]:
        taken = set(self.columns.values())
        return [column for column in self.table.columns if column not in taken]

    def matches(self, names: Iterable[str]) -> list[Column]:
        """The free columns under the first of these names that any has: whole headers before those with a unit."""
        free = self.free
        for name in filter(None, map(fold, names)):
            whole = [column for column in free if fold(column.header) == name]
            headers = ((column, read_header(column.header)) for column in free if column not in whole)
            if found := whole + [
                column for column, header in headers if name in (fold(header.name), fold(header.stem))
            ]:
                return found
        return []

    def named(self, name: str) -> Column | None:
        """The free column that a user means. Only the exact header tells FG% from FG, or finds #."""
        exact = [column for column in self.free if column.header.casefold() == name.casefold()]
        return next(iter(exact or self.matches([name])), None)

    def claim_chosen(self, keys: Sequence[str]) -> list[str]:
        """Follow `[columns]`, whichever way round it is written. Gives the headers that the table lacks."""
        lacking = []
        for key, header in self._chosen.items():
            if not header:
                continue
            if key not in keys and (header in keys or (self.matches([key]) and not self.matches([header]))):
                key, header = header, key
            # The key itself serves too, so that an export reads back under the same settings.
            found = [column for column in self.free if column.header == header] or self.matches([header, key])
            if found:
                self.columns[key] = found[0]
            else:
                lacking.append(header)
        return lacking

    def claim(self, key: str, names: Iterable[str]) -> Column | None:
        if self.lacks(key) and (found := self.matches(names)):
            self.columns[key] = found[0]
            for twin in found[1:]:
                if fold(twin.header) == fold(found[0].header) and twin.cells != found[0].cells and any(twin.cells):
                    self.report_twin(key, twin)
        return self.columns.get(key)

    def report_twin(self, key: str, twin: Column) -> None:
        first = self.columns[key]
        message = f"The columns {quote(first.header)} and {quote(twin.header)} both give {key}, and they differ."
        self._report.error("duplicate-column", message, "rename or remove one", self.table.place(None, twin, key))

    def report_missing(self, key: str, *names: str) -> None:
        headers = [column.header for column in self.free]
        otherwise = f'add it, or name its header in deck.toml under [columns], as in {key} = "My header"'
        hint = did_you_mean(names[0] if names else key, headers, otherwise)
        if hint != otherwise:
            hint = f"{hint} Rename that column, or map it in deck.toml under [columns]"
        message = f"The table has no column {quote(names[0] if names else key)}."
        self._report.error("missing-column", message, hint, self.table.place(None, None, key))

    def warn_of_misspellings(self, wanted: Iterable[str]) -> None:
        """Of optional columns, whose absence is no error."""
        for name in wanted:
            for column in self.visible:
                if header_words.plain_word(column.header) in header_words.ALL:  # the French Cout is a cost
                    continue
                is_count = name in ("count", "quantity", "copies")
                if is_count and not all(len(cell) < 3 and (cell.isdigit() or not cell) for cell in column.cells):
                    continue
                if _one_slip_apart(fold(read_header(column.header).stem), fold(name)):
                    message = f"The header {quote(column.header)} has no meaning of its own."
                    at = self.table.place(None, column)
                    self._report.warning("misspelt-header", message, f'did you mean "{name}"?', at)

    def rest(self) -> dict[str, Column]:
        """The free columns, each under a key of its own."""
        free = self.free
        short = [snake_case(read_header(column.header).name) for column in free]
        keyed: dict[str, Column] = {}
        for column, key in zip(free, short, strict=True):
            if short.count(key) > 1 or key in self.columns:
                key = snake_case(column.header)
            key = stem = key or ("number" if column.header == "#" else "column")
            number = 1
            while key in keyed or key in self.columns or key in FIXED:
                key = f"{stem}_{(number := number + 1)}"
            keyed[key] = column
        return keyed


def _one_slip_apart(typed: str, word: str) -> bool:
    """Two letters swapped; or, in a longer word, one letter lost, added or changed. "next" is no slip for "text"."""
    if typed == word or typed[:1] != word[:1]:
        return False
    at = next((i for i, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), min(len(typed), len(word)))
    typed, rest = typed[at:], word[at:]
    swapped = len(typed) > 1 and typed[1] + typed[0] + typed[2:] == rest
    return swapped or (len(word) > 4 and (typed[1:] in (rest, rest[1:]) or typed == rest[1:]))
