"""Guessing the stats of a table whose settings name none, and whether its cards are a prototype's instead."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from pipeline.deck import header_words as words
from pipeline.deck.column_shape import has_numbers, is_prose, is_serial
from pipeline.deck.guess_columns import has_header
from pipeline.deck.headers import ColumnClaims, read_header, snake_case
from pipeline.deck.model import StandardStats, StatSettings, StatSpecs
from pipeline.deck.number_column import MULTIPLIERS, ColumnReader, NumberColumn
from pipeline.deck.quantity import Misread
from pipeline.deck.stats import label_for
from pipeline.deck.units import FEET_INCHES
from pipeline.diagnostics import Report, capital, plural, quote
from pipeline.read import limits
from pipeline.read.table import UNSAVED_FORMULA, Column

_WEIGHT = re.compile(r"(.*_)?(weight|wt|wgt)")
_SHORTENED = re.compile(rf"(?i)\W?[\d.,]+ ?({'|'.join(MULTIPLIERS)})")
_MOST_NAMED = 20


@dataclass(eq=False, repr=False)
class GuessedStats:
    specs: StatSpecs = field(default_factory=dict)
    gappy: dict[Column, dict[int, Misread]] = field(default_factory=dict)  # numbers but for these cells, so no stats


def standard_stats(claims: ColumnClaims, standard: StandardStats) -> StatSpecs:
    """The game's standard stats, claimed, if the table has a column for each."""
    missing = [
        key for key, names in standard.headers.items() if not claims.matches(names) and key not in claims.columns
    ]
    if len(missing) == 1:
        claims.warn_of_misspellings(standard.headers[missing[0]][:1])
    for key, spec in () if missing else standard.specs.items():
        claim_stat(claims, key, spec, standard)
    return {} if missing else dict(standard.specs)


def guess_stats(
    claims: ColumnClaims, reader: ColumnReader, report: Report, keys: Sequence[str], take_all: bool = False
) -> GuessedStats:
    """Claim those of these free columns that hold a quantity in every row. With `take_all`, claim them all."""
    guessed, columns = GuessedStats(), claims.rest()
    specs = guessed.specs
    for key in keys:
        column = columns[key]
        if not take_all and not _may_be_stat(key, column, column is claims.table.columns[0]):
            continue
        reading = reader.read(column, None, None)
        if take_all or not reading.faults:
            claims.columns[key] = column
            specs[key] = _spec(column, reading)
        else:
            unread = [column.cells[i] for i, fault in reading.faults.items() if not fault.code.startswith("ambiguous")]
            words_among = [cell for cell in unread if cell and not _SHORTENED.fullmatch(cell)]  # 2k beside 3M is none
            if 2 * len(words_among) <= sum(map(bool, column.cells)):
                guessed.gappy[column] = reading.faults
        if len(specs) > limits.STATS:
            raise limits.too_large(report, claims.table.place(None), "The table", limits.STATS, "stats")
    if any(spec.get("unit") == FEET_INCHES for spec in specs.values()):
        for key in filter(_WEIGHT.fullmatch, specs):
            specs[key].setdefault("unit", "lb")
    return guessed


def claim_stat(claims: ColumnClaims, key: str, spec: StatSettings, standard: StandardStats) -> None:
    names = (key, spec.get("label", key), *standard.headers.get(key, ()))
    # Of Weight (kg) and Weight (lb), the one that needs no converting.
    same_unit = [each for each in claims.matches(names) if read_header(each.header).unit == spec.get("unit")]
    claims.claim(key, [each.header for each in same_unit] or names)


def is_prototype(claims: ColumnClaims, guessed: GuessedStats, has_copies: bool) -> bool:
    """Whether the signs of a game of its own (costs, rules, gaps, types, copies) outweigh the stats to compare."""
    columns = [column for column in claims.table.columns if any(column.cells) and not column.is_hidden]
    costs = [each for each in columns if has_header(each, words.COST) and all(len(cell) < 12 for cell in each.cells)]
    costs = [each for each in costs if not any(re.search(r"\d{3}|[$£€]", cell) for cell in each.cells)]  # no prices
    prose = [each for each in columns if is_prose(each) and not has_header(each, words.REMARKS)]
    prose = [each for each in prose if each is not claims.columns["name"]]
    stats = sum(claims.columns[key] not in costs for key in guessed.specs)
    is_named_by_text = claims.columns["name"] is claims.columns.get("text")
    if not guessed.specs or ((prose or is_named_by_text) and (costs or stats < 2)):
        return True
    signs = 2 * bool(costs) + has_copies + any(has_header(each, words.TYPE) for each in columns)
    signs += sum(1 + has_header(each, words.RULES) for each in prose)
    signs += sum(5 * each.cells.count("") >= len(each.cells) for each in guessed.gappy)
    return signs >= max(2, stats + (stats > 2 and not costs))


def warn_of_gaps(claims: ColumnClaims, guessed: GuessedStats, report: Report) -> None:
    keys = {column: key for key, column in claims.rest().items()}
    for column, faults in guessed.gappy.items():
        others = f" ({plural(len(faults), 'cell')} of this column cannot be read.)" if len(faults) > 1 else ""
        for index, fault in list(faults.items())[:_MOST_NAMED]:
            message = f"{fault.message} So {quote(column.header)} is not a stat, and prints with the text.{others}"
            code = fault.code if fault.code.startswith("ambiguous") else "not-a-stat"
            if column.cells[index] != UNSAVED_FORMULA:  # which is an error of its own
                report.warning(code, message, fault.hint, claims.table.place(index, column, keys.get(column)))


def _may_be_stat(key: str, column: Column, is_first: bool) -> bool:
    is_constant = len(column.cells) > 2 and len(set(column.cells)) == 1
    return has_numbers(column) and not (column.is_hidden or is_constant or is_serial(key, column, is_first))


def _spec(column: Column, reading: NumberColumn) -> StatSettings:
    stem = read_header(column.header).stem
    is_cased_as_words = stem.istitle() or re.fullmatch(r"[A-Z][a-z]+(-[a-z]+)+", stem)
    is_typed_for_people = re.search(r"[^A-Za-z\d_.-]", stem) or is_cased_as_words or (stem.isupper() and len(stem) <= 4)
    label = capital(stem) if is_typed_for_people and "_" not in stem else label_for(snake_case(stem))
    spec: StatSettings = {"label": label or column.header}
    if reading.unit:
        spec["unit"] = reading.unit
    if reading.prefix:
        spec["prefix"] = reading.prefix
    return spec
