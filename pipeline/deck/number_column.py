"""One column of cells to one stat's values. Separators, the unit and the decimals are settled for the whole column."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from pipeline.deck.headers import read_header
from pipeline.deck.numbers import Exact, rounded
from pipeline.deck.quantity import Misread, Quantity, mark_shown, parse_quantity
from pipeline.deck.units import FEET_INCHES, factor, kind
from pipeline.diagnostics import quote
from pipeline.languages import decimal_mark_of
from pipeline.read.header_row import fold
from pipeline.read.table import CURRENCY, CellTable, Column

MOST_DECIMALS = 20
_OTHER = {".": ",", ",": "."}
MULTIPLIERS = ("k", "m", "b", "bn", "mn", "thousand", "million", "billion")
_FOR_UNKNOWN = (-99, -999, -9999)


@dataclass(eq=False, repr=False)
class NumberColumn:
    """A column as read. `values` are exact, in `unit`, and None where `faults` says why."""

    unit: str
    prefix: str
    decimals: int = 0
    values: list[Exact | None] = field(default_factory=list)
    faults: dict[int, Misread] = field(default_factory=dict)
    doubts: dict[int, Misread] = field(default_factory=dict)  # read, but worth a warning
    unmarked: set[int] = field(default_factory=set)  # cells that name no unit
    converted: set[int] = field(default_factory=set)  # cells in another unit
    is_even: bool = False  # every cell was typed with the same number of decimals

    def printed_values(self, decimals: int) -> list[Decimal | None]:
        shown = {value: None if value is None else rounded(value, decimals) for value in set(self.values)}
        return list(map(shown.__getitem__, self.values))

    def fitted(self) -> tuple[int, bool, list[Decimal | None]]:
        """For a stat that sets no decimals: those that it needs, whether to trim zeros, and the printed values.

        Among whole kilograms, 20 g gets the decimals for three digits, and more if it would print like 20.01 g.
        """
        sizes = [abs(value.numerator / value.denominator) for value in self.values if value]
        is_wide = bool(sizes) and max(sizes) >= 1000 * min(sizes) and self.unit != FEET_INCHES
        exact = {value for index in self.converted if (value := self.values[index])}
        places = dict.fromkeys(self.values if exact else (), self.decimals)
        if any(is_coarse(value, rounded(value, self.decimals)) for value in exact) or (is_wide and exact):
            known = [value for value in places if value is not None]
            for figures in range(3, 16):
                places |= {value: max(self.decimals, _places(value, figures)) for value in exact}
                if len({rounded(value, places[value]) for value in known}) == len(known):
                    break
        most = max(places.values(), default=self.decimals)
        trims = is_wide and not self.is_even and most > (2 if self.prefix else 1)
        if most == self.decimals or not trims:
            return most, trims, self.printed_values(most)
        short = (None if value is None else Fraction(rounded(value, places[value])) for value in self.values)
        return most, trims, [None if value is None else rounded(value, most) for value in short]


def is_coarse(value: Exact, shown: Decimal) -> bool:
    """Whether rounding has changed a value by more than 5%."""
    return 20 * abs(float(shown) - float(value)) > abs(float(value))


def _places(value: Exact, figures: int) -> int:
    """The decimals that show a value to this many figures, without trailing zeros."""
    places = min(max(figures - 1 - Decimal(float(value)).adjusted(), 0), MOST_DECIMALS)
    return len(f"{rounded(value, places):f}".partition(".")[2].rstrip("0"))


class ColumnReader:
    def __init__(self, table: CellTable, decimal: str | None, language: str | None = None) -> None:
        self._table, self._decimal, self._language = table, decimal, language
        self._sound: dict[Column, NumberColumn] = {}  # a guessed stat is read to be guessed, and then again

    @cached_property
    def table_mark(self) -> str | None:
        """The decimal mark, if all columns that show one agree."""
        cells = (cell for column in self._table.columns for cell in column.cells[:500])
        samples = (cell for cell in cells if re.search(r"\d(?:\s?(?:[€%]|[kc]?[gm]))?$", cell[-5:]))
        marks = set(map(mark_shown, samples)) & {".", ","}
        return self._decimal or (marks.pop() if len(marks) == 1 else None)

    def read(
        self, column: Column, unit: str | None, prefix: str | None, words: str = "", whole: bool = False
    ) -> NumberColumn:
        """A unit or prefix of None is taken from the column. `words` may stand as a unit: "days" under Reign days."""
        if (
            (done := self._sound.get(column))
            and not whole
            and unit in (None, done.unit)
            and prefix in (None, done.prefix)
        ):
            return done
        is_guess = unit is None and prefix is None and not whole
        header = read_header(column.header)
        money = re.match(rf"({CURRENCY})\s*(.*)", header.unit)
        header_prefix, header_unit = (money[1], money[2]) if money else ("", header.unit)
        is_height = "height" in fold(header.stem) or fold(header.stem) in ("ht", "hgt")
        heights = FEET_INCHES in (unit, header_unit) or header_unit == "ft" or is_height
        whole = whole and header_unit in ("", unit)
        mark, doubt = self.decimal_mark(column, whole)
        parsed: list[Quantity | Misread] = []
        for cell in column.cells:
            try:
                parsed.append(parse_quantity(cell, mark, heights))
            except Misread as fault:
                parsed.append(fault.with_traceback(None))
        found = [each for each in parsed if isinstance(each, Quantity)]
        if unit is None:
            unit = _usual_unit(found, header_unit, heights)
            if unit == "m" and not (heights or header_unit) and all(cell[-1:] != "m" for cell in column.cells):
                unit = "M" if any(cell[-1:] == "M" for cell in column.cells) else unit  # millions
        if unit == "ft":
            parsed = [_in_whole_feet(each) for each in parsed]
        if prefix is None:
            prefix = header_prefix or _commonest(each.currency for each in found)
            prefix += " " * prefix.rstrip(".")[-1:].isalpha()  # CHF 10, but £10
        reading = NumberColumn(unit, prefix)
        if kind(header_unit) and kind(unit) and not factor(header_unit, unit):
            message = f"The header gives {header_unit}, which does not convert to {unit}."
            reading.faults[-1] = Misread("wrong-unit", message, "mend the header, or the stat's unit in deck.toml")
        elif unit and header_unit and not factor(header_unit, unit) and _singular(header_unit) != _singular(unit):
            message = f"The header says {quote(header_unit)}, but the numbers were read as {unit}."
            reading.doubts[-1] = Misread("wrong-unit", message, "mend the header, or the stat's unit in deck.toml")
        bare_unit = header_unit if factor(header_unit, unit) else unit
        labels = {_singular(word) for word in (unit, header_unit, *re.split(r"[\W_]+", f"{words} {header.name}"))}
        self._convert(column, parsed, reading, bare_unit, labels)
        _doubt_stand_ins(column, parsed, reading)
        if doubt:
            index, unsure, is_error = doubt
            (reading.faults if is_error else reading.doubts).setdefault(index, unsure)
        if is_guess and not reading.faults:
            self._sound[column] = reading
        return reading

    def _convert(
        self, column: Column, parsed: list[Quantity | Misread], reading: NumberColumn, bare_unit: str, labels: set[str]
    ) -> None:
        typed: list[Quantity] = []
        is_bare = bare_unit == reading.unit and bare_unit != "ft"
        for index, each in enumerate(parsed):
            try:
                if isinstance(each, Misread):
                    raise each
                plain = is_bare and not (each.unit or each.currency or each.places)
                scale = 1 if plain else _scale(column.cells[index], each, reading, bare_unit, labels)
            except Misread as fault:
                reading.faults[index] = fault.with_traceback(None)
                reading.values.append(None)
                continue
            if not each.unit:
                reading.unmarked.add(index)
            if scale == 1:
                typed.append(each)
            else:
                reading.converted.add(index)
            reading.values.append(each.value if scale == 1 else each.value * scale)
        values = [abs(int(value)) for value in reading.values if value is not None]
        reading.is_even = not reading.converted and len({each.places for each in typed}) == 1
        # With every cell converted none can say, and "2 m" would be no height.
        reading.decimals = _decimals(typed) if typed or max(values, default=20) >= 20 else 2

    def decimal_mark(self, column: Column, whole: bool) -> tuple[str, tuple[int, Misread, bool] | None]:
        """The mark, and perhaps a cell that could be read two ways, and whether that is an error."""
        if self._decimal:
            return self._decimal, None
        shown = [mark_shown(cell) for cell in column.cells]
        if proof := _commonest(mark for mark in shown if mark in (".", ",")):
            return proof, None
        unsure = [(index, mark[1]) for index, mark in enumerate(shown) if mark]
        if not unsure:
            return ".", None
        index, typed = unsure[0]
        cell, separator = column.cells[index], self._table.separator
        # 1.640 beside 402 is likely a thousand and more; beside 2 it is likely not.
        large = any(re.match(r"\D{0,3}\d{2,3}(?![\d.,])", each) for each in column.cells)
        if len({mark for _, mark in unsure}) > 1:
            mark, sure = ("." if separator == "," else self.table_mark), False
        elif not self.table_mark and decimal_mark_of(self._language) == ",":
            mark, sure = ",", separator == ";"  # with commas between cells, an English program may have saved it
        elif typed == "." and separator != ";" and not (whole or large):
            mark, sure = ("." if separator == "," else self.table_mark or "."), True
        elif whole and (typed == "," or separator != "," or self.table_mark == ","):
            mark, sure = _OTHER[typed], typed == "," or self.table_mark != "."
        elif self.table_mark:
            mark, sure = self.table_mark, not (large and self.table_mark == typed)
        elif typed == "," and separator != ";" and (large or separator in (",", None)):
            mark, sure = ".", True
        elif large and separator == ";":
            mark, sure = _OTHER[typed], False
        else:
            mark, sure = ("." if typed == "." and separator != ";" and not whole else None), False
        digits = re.search(r"\d+[.,]\d+", cell)
        readings = [re.sub("[.,]", point, digits[0] if digits else cell) for point in ("", ".")]
        message = f"{quote(cell)} could be {readings[0]} or {readings[1].rstrip('0').rstrip('.')}."
        if mark:
            message += (
                f" It was read as the {'second' if mark == typed else 'first'}, and so was the rest of the column."
            )
        hint = 'leave out the thousands separators, or set decimal = "." or decimal = "," in deck.toml'
        return mark or ".", None if sure else (index, Misread("ambiguous-number", message, hint), mark is None)


def _in_whole_feet(each: Quantity | Misread) -> Quantity | Misread:
    if isinstance(each, Quantity) and each.unit == FEET_INCHES and not each.value % 12:
        return Quantity(each.value // 12, "ft")
    return each


def _doubt_stand_ins(column: Column, parsed: list[Quantity | Misread], reading: NumberColumn) -> None:
    """Data sets write -99 for "unknown". It shows by being the column's only negative number."""
    found = ((index, each.value) for index, each in enumerate(parsed) if isinstance(each, Quantity))
    negative = {index: value for index, value in found if value.numerator < 0}
    if len(values := set(negative.values())) == 1 and values.pop() in _FOR_UNKNOWN:
        for index in negative:
            message = f'{quote(column.cells[index])} counts as a number, but it looks like a mark for "unknown".'
            reading.doubts[index] = Misread("likely-slip", message, "fill in the value, or remove the row")


def _scale(cell: str, each: Quantity, reading: NumberColumn, bare_unit: str, labels: set[str]) -> Exact:
    """What brings this cell to the column's unit."""
    if each.currency and each.currency not in (reading.prefix.strip(), reading.unit):
        message = f"{quote(cell)} is in {each.currency}, but the column is in {reading.prefix or 'no currency'}."
        raise Misread("wrong-unit", message, "use one currency, and give it as the stat's prefix")
    unit = each.unit or bare_unit
    if each.places and each.value < 10 and unit in ("ft", FEET_INCHES) and each.unit != FEET_INCHES:
        feet, _, inches = f"{rounded(each.value, each.places):f}".partition(".")
        if unit == FEET_INCHES or (reading.unit == FEET_INCHES and inches in ("10", "11")):
            if int(feet) < 3:
                raise Misread(
                    "ambiguous-height", f"{quote(cell)} could be metres or feet.", f"write {cell} m or 5'11\""
                )
            options = f"{feet}′{int(inches)}″ or {cell} feet" if int(inches) < 12 else "feet or inches"
            raise Misread("ambiguous-height", f"{quote(cell)} could be {options}.", "write 5'11\" or 180 cm")
    if scale := factor(unit, reading.unit):
        return scale
    if unit == reading.unit or (_singular(unit) in labels and not (kind(unit) and kind(reading.unit))):
        return 1
    if unit.casefold() in MULTIPLIERS and not kind(reading.unit):
        message = f"{quote(cell)} is not on the same scale as the rest of the column."
        raise Misread("wrong-unit" if kind(unit) else "not-a-number", message, "write it out in digits")
    if kind(unit) or (reading.unit and unit.casefold() not in MULTIPLIERS and re.match(r"[^\W\d]{2}|°", unit)):
        target = f"does not convert to {reading.unit}" if reading.unit else "the rest of the column is not"
        raise Misread("wrong-unit", f"{quote(cell)} is in {unit}, which {target}.", "use the stat's unit")
    raise Misread("not-a-number", f"{quote(cell)} is not a number.", "write it out in digits")


def _usual_unit(found: list[Quantity], header_unit: str, heights: bool) -> str:
    units = [each.unit for each in found]
    feet = [each.value for each in found if each.unit == FEET_INCHES]
    if header_unit in ("", "ft") and max(feet, default=0) > 9 * 12 and not any(value % 12 for value in feet):
        return "ft"  # towers and dinosaurs have no inches
    if FEET_INCHES in units and ((header_unit in ("", "ft") and heights) or _commonest(units) == FEET_INCHES):
        return header_unit if header_unit not in ("", "ft") else FEET_INCHES
    if header_unit:
        return header_unit
    usual = _commonest(units)
    named = sum(_singular(unit) == _singular(usual) for unit in units)
    if usual.casefold() in MULTIPLIERS and not (kind(usual) and heights):
        # 900 among 2k and 3k is no 900k, and 3M among them no 3 metres.
        lengths = usual == "m" and "k" not in map(str.casefold, units)
        return usual if named == len(units) or (lengths and 2 * sum(map(bool, units)) > len(units)) else ""
    is_word = re.fullmatch(r"[^\s]{1,12}(?: \S{1,4})?", usual) and usual not in ("nd", "rd", "th")
    return usual if kind(usual) or usual == "%" or (is_word and 2 * named > len(units)) else ""


def _decimals(typed: Iterable[Quantity]) -> int:
    """The most that a cell has, not counting trailing zeros unless every cell has that many decimals."""
    cells = list(typed)
    places = {each.places for each in cells}
    if len(places) == 1 and max(places) <= 12:
        return max(places)
    most = 0
    for each in cells:
        if each.places > most:
            value = Fraction(f"{float(each.value):.15g}") if each.places > 12 else each.value  # 0.30000000000000004
            most = max(most, len(f"{rounded(value, each.places):f}".rstrip("0").partition(".")[2]))
    return min(most, MOST_DECIMALS)


def _commonest(items: Iterable[str]) -> str:
    return next((item for item, _ in Counter(filter(None, items)).most_common(1)), "")


def _singular(word: str) -> str:
    return word.casefold().rstrip(".").removesuffix("s") or word
