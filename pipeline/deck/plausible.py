"""Likely slips: values that can be read, but are odd among their own column."""

from collections.abc import Iterator
from itertools import pairwise
from math import log

from pipeline.deck.headers import read_header
from pipeline.deck.model import Stat
from pipeline.deck.number_column import NumberColumn
from pipeline.deck.numbers import printed, rounded
from pipeline.deck.units import FEET_INCHES, factor
from pipeline.diagnostics import quote
from pipeline.read.table import Column

_MISTAKEN_FOR = {
    "lb": ("kg", "st"),
    "kg": ("lb", "g"),
    FEET_INCHES: ("cm", "ft"),
    "in": ("cm", "ft"),
    "cm": ("m", "in", "mm"),
    "m": ("cm", "ft"),
}
_GAP = 1.25  # between the slips and the rest
_ODD = 2.9  # standard deviations of the rest, by ratio
_SPREAD = 3  # a column that varies more than this has no usual size to slip from


def unit_slips(stat: Stat, column: Column, reading: NumberColumn) -> Iterator[tuple[int, str, str]]:
    """Bare numbers that stand apart from the rest, and would fit among them in another unit."""
    if (unit := read_header(column.header).unit or stat.unit) not in _MISTAKEN_FOR:
        return
    ranked = sorted((float(value), index) for index, value in enumerate(reading.values) if value and value > 0)
    if len(ranked) < 3:
        return
    suspects: dict[int, str] = {}
    few = max(1, len(ranked) // 6)  # more than that are a class of their own
    gaps = [(high / low, cut) for cut, ((low, _), (high, _)) in enumerate(pairwise(ranked), 1) if high / low >= _GAP]
    start = max((gap for gap in gaps if gap[1] <= few), default=(0, 0))[1]
    end = max((gap for gap in gaps if len(ranked) - gap[1] <= few), default=(0, len(ranked)))[1]
    low, high = ranked[start][0], ranked[end - 1][0]
    if high <= _SPREAD * low and 1 < end - start < len(ranked):
        from statistics import fmean, stdev

        logs = [log(value) for value, _ in ranked[start:end]]
        middle, reach = fmean(logs), _ODD * stdev(logs) * (1 + 1 / len(logs)) ** 0.5
        odd = [(value, index) for value, index in ranked[:start] + ranked[end:] if abs(log(value) - middle) > reach]
        for value, index in odd:
            for other in _MISTAKEN_FOR[unit]:
                meant = value * float(factor(other, unit) or 0)
                # A giant is likelier than a slip, so a large value must stand well clear.
                if 0.6 * low <= meant <= 1.15 * high and (value < low or (value > 1.5 * high and meant >= 0.8 * low)):
                    suspects.setdefault(index, other)
    for index, other in sorted(suspects.items()):
        if index in reading.unmarked and (given := reading.values[index]) is not None:
            cell, shown = column.cells[index], printed(rounded(given, stat.decimals), stat)
            hint = (
                f"write its unit in the cell, as in {cell} {other}; for the whole column, put ({other}) in the header"
            )
            yield index, f"{quote(cell)} prints as {shown}, but it looks like {other}.", hint
