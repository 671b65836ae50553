"""What makes one printing of a card differ from another: `--set`, and a number for each copy."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from pipeline.build.game import Item
from pipeline.diagnostics import Place, Report, did_you_mean, quote
from pipeline.draw.layout.model import Layout
from pipeline.draw.layout.units import read_length
from pipeline.expression import Value

COPY = " copy "  # in the key of each copy after the first. No id holds a space.
MOST_DISTINCT_COPIES = 200_000


def each_copy(item: Item) -> Iterator[Item]:
    """The first keeps the item's key, so that `--since` prints just the added copies when a count rises from 1."""
    for copy in range(1, item.copies + 1):
        yield item._replace(copies=1, copy=copy, key=item.key if copy == 1 else f"{item.key}{COPY}{copy}")


def with_settings(layout: Layout, given: Mapping[str, Value]) -> Layout:
    """The layout with the values of `--set` in its `[let]`."""
    return layout.with_lets({name: _value(value) for name, value in given.items()})


def check_set_names(layouts: Iterable[Layout], given: Iterable[str], report: Report, source: str = "--set") -> None:
    """Report each name of `--set` that no layout's `[let]` has."""
    layouts = list(layouts)
    known = dict.fromkeys(name for layout in layouts for name in layout.lets)
    for name in given:
        if name not in known:
            hint = did_you_mean(name, known, "" if known else f"add {name} under [let] in a layout of your own")
            message = f"{source} names {quote(name)}, which is not under the layout's [let]."
            report.error("unknown-setting", message, hint, Place(layouts[0].name))


def _value(given: Value) -> Value:
    """A value is data, and never an expression. Text stays as typed, so that 007 and 1.10 print so."""
    if isinstance(given, list | tuple):
        return tuple(map(_value, given))
    if not isinstance(given, str):
        return given
    if given.lower() in ("true", "false"):
        return given.lower() == "true"
    if re.fullmatch(r"0|-?[1-9]\d{0,14}", given):
        return int(given)
    if given.startswith("["):
        with suppress(ValueError, RecursionError):
            return _value(tomllib.loads(f"list = {given}")["list"])
    return read_length(given)
