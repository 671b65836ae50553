"""Guessing the stats of a table that comes with no settings."""

import re
from collections.abc import Sequence

from pipeline.deck.headers import ColumnClaims, read_header, snake_case
from pipeline.deck.model import StandardStats, StatSettings, StatSpecs
from pipeline.deck.number_column import MULTIPLIERS, ColumnReader, NumberColumn
from pipeline.deck.stats import label_for
from pipeline.deck.units import FEET_INCHES
from pipeline.diagnostics import Report, and_list, plural, quote
from pipeline.read import limits
from pipeline.read.table import Column

_NO_STAT = re.compile(
    r"(.*_)?(id|index|idx)|no|nr|num|number|row|(card|pokedex|serial)_(no|number)|zip|phone|isbn|focus"
)
_WEIGHT = re.compile(r"(.*_)?(weight|wt|wgt)")
_SHORTENED = re.compile(rf"(?i)\W?[\d.,]+ ?({'|'.join(MULTIPLIERS)})")
_MOST_NAMED = 20


def infer_stats(
    claims: ColumnClaims, reader: ColumnReader, standard: StandardStats, report: Report, wanted: Sequence[str] = ()
) -> StatSpecs:
    """Claims each stat's column. `wanted` keys are taken whatever their cells hold."""
    if not wanted and all(claims.matches(names) or key in claims.columns for key, names in standard.headers.items()):
        for key, spec in standard.specs.items():
            claim_stat(claims, key, spec, standard)
        return dict(standard.specs)
    missing = [key for key, names in standard.headers.items() if not claims.matches(names)]
    if len(missing) == 1:
        claims.warn_of_misspellings(standard.headers[missing[0]][:1])
    return guess_stats(claims, reader, report, wanted or list(claims.rest()), bool(wanted))


def guess_stats(
    claims: ColumnClaims, reader: ColumnReader, report: Report, keys: Sequence[str], take_all: bool
) -> StatSpecs:
    """Claim those of these free columns that hold quantities, and return their settings."""
    specs: StatSpecs = {}
    columns = claims.rest()
    for key in keys:
        column = columns[key]
        if not take_all and (_NO_STAT.fullmatch(key) or not _has_numbers(column)):
            continue
        reading = reader.read(column, None, None)
        if take_all or _is_stat(claims, key, column, reading, report):
            claims.columns[key] = column
            specs[key] = _spec(column, reading)
        if len(specs) > limits.STATS:
            raise limits.too_large(report, claims.table.place(None), "The table", limits.STATS, "stats")
    if any(spec.get("unit") == FEET_INCHES for spec in specs.values()):
        for key in filter(_WEIGHT.fullmatch, specs):
            specs[key].setdefault("unit", "lb")
    return specs


def claim_stat(claims: ColumnClaims, key: str, spec: StatSettings, standard: StandardStats) -> None:
    names = (key, spec.get("label", key), *standard.headers.get(key, ()))
    # Of Weight (kg) and Weight (lb), the one that needs no converting.
    same_unit = [each for each in claims.matches(names) if read_header(each.header).unit == spec.get("unit")]
    claims.claim(key, [each.header for each in same_unit] or names)


def describe_stat(key: str, spec: StatSettings) -> str:
    unit = " ".join(filter(None, (spec.get("prefix"), spec.get("unit")))) or "no unit"
    return f"{key} ({'derived' if 'derive' in spec else unit}, {spec.get('best', 'high')}er wins)"


def describe_guesses(specs: StatSpecs, claims: ColumnClaims, is_bare: bool, report: Report) -> None:
    message = f"The stats are {and_list([describe_stat(*each) for each in specs.items()], 100)}."
    hint = f'to make the lower value win, write best = "low" under [stats.{next(iter(specs), "KEY")}] in deck.toml'
    if not specs:
        message = "No column holds quantities throughout, so this deck is for print only."
        hint = "to make a column a stat, give it a [stats.KEY] table in deck.toml"
    if unprinted := [quote(column.header) for column in claims.free if any(column.cells)]:
        message += f" Not printed: {and_list(unprinted, 30)}."
        hint += f"; to print a column, write text = {unprinted[0]} under [columns]"
    if is_bare:
        hint += f". `deckwright new FOLDER --from {claims.table.file}` writes that file for you"
    report.note("inferred-stats", message, hint, claims.table.place(None))


def _has_numbers(column: Column) -> bool:
    """A quick look, to save parsing prose."""
    sample = [cell for cell in column.cells if cell][:200]
    return 3 * sum(bool(re.match(r"\W{0,3}(?:[A-Z]{1,2}\$)?\d", cell)) and len(cell) < 120 for cell in sample) > len(
        sample
    )


def _is_stat(claims: ColumnClaims, key: str, column: Column, reading: NumberColumn, report: Report) -> bool:
    # A cell that can be read two ways is a number all the same, and the user must say which.
    faults = {i: fault for i, fault in reading.faults.items() if i >= 0 and not fault.code.startswith("ambiguous")}
    filled = sum(map(bool, column.cells))
    if not faults:
        return True
    shortened = sum(bool(_SHORTENED.fullmatch(column.cells[index])) for index in faults)  # 2k beside 3M
    if 2 * (len(column.cells) - len(faults) + shortened) >= filled:
        for index, fault in list(faults.items())[:_MOST_NAMED]:
            others = f" ({plural(len(faults), 'cell')} of this column cannot be read.)" if len(faults) > 1 else ""
            message = f"{fault.message} So {quote(column.header)} is not a stat, and is not printed.{others}"
            report.warning("not-a-stat", message, fault.hint, claims.table.place(index, column, key))
    return False


def _spec(column: Column, reading: NumberColumn) -> StatSettings:
    stem = read_header(column.header).stem
    is_typed_for_people = re.search(r"[^A-Za-z\d_.-]", stem) or stem.istitle() or (stem.isupper() and len(stem) <= 4)
    label = stem[:1].upper() + stem[1:] if is_typed_for_people and "_" not in stem else label_for(snake_case(stem))
    spec: StatSettings = {"label": label or column.header}
    if reading.unit:
        spec["unit"] = reading.unit
    if reading.prefix:
        spec["prefix"] = reading.prefix
    return spec
