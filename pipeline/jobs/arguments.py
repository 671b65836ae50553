"""The arguments of the public API, checked and turned into plain Python values.

Each function takes an argument's name and its value, and raises UsageError, a ValueError, that names the argument.
"""

import math
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import fields
from decimal import Decimal
from itertools import islice
from numbers import Real
from pathlib import Path
from typing import Any

from pipeline.build.options import Flags, Options, read_flags
from pipeline.diagnostics import UsageError, did_you_mean, encodable, quote
from pipeline.read.dataframe import plain_scalar
from rules_engine import OpenDict

_MOST_ITEMS = 1_000_000  # a generator may have no end
_MOST_DEPTH = 10  # and a list may hold itself


class UnknownOption(UsageError, TypeError):
    """A TypeError too, as for any keyword that a Python function does not take."""


def wrong(name: str, wanted: str, value: object) -> UsageError:
    is_short = value is None or isinstance(value, str | Real | Decimal | list | tuple)
    shown = quote(repr(value))[1:-1] if is_short else f"a value of type {type(value).__name__}"
    return UsageError(f"{name} must be {wanted}, not {shown}.")


def number(name: str, value: object) -> int | float:
    given = plain_scalar(value)
    if isinstance(given, int) and not isinstance(given, bool):
        return given
    if isinstance(given, Real | Decimal) and not isinstance(given, bool) and math.isfinite(given):
        return float(given)
    raise wrong(name, "a number", value)


def whole(name: str, value: object, least: int | None = None) -> int:
    """1e6 is as good as 1_000_000."""
    with suppress(UsageError):
        if (given := number(name, value)) == int(given) and (least is None or given >= least):
            return int(given)
    raise wrong(name, "a whole number" + ("" if least is None else f", {least} or more"), value)


def flag(name: str, value: object) -> bool:
    """Not any value's truth, since "no" is true."""
    given = plain_scalar(value)
    if given is None or (isinstance(given, int) and given in (0, 1)):
        return bool(given)
    raise wrong(name, "True or False", value)


def text(name: str, value: object) -> str:
    if isinstance(value, str):
        return encodable(str.__str__(value))
    raise wrong(name, "a string", value)


def path(name: str, value: object) -> str:
    if isinstance(value, str | bytes | os.PathLike):
        with suppress(TypeError, UnicodeError):
            if b"\0" not in os.fsencode(value):
                return os.fsdecode(value)
    raise wrong(name, "a path", value)


def items(name: str, value: object, wanted: str) -> list[Any]:
    """Those of a list, tuple, set, generator, array or Series. A set is sorted, so that each run is the same."""
    if not isinstance(value, Iterable) or isinstance(value, str | bytes) or getattr(value, "ndim", 1) != 1:
        raise wrong(name, wanted, value)
    if len(listed := list(islice(value, _MOST_ITEMS + 1))) > _MOST_ITEMS:
        raise UsageError(f"{name} has more than {_MOST_ITEMS:,} items.")
    return sorted(listed, key=str) if isinstance(value, set | frozenset) else listed


def names(name: str, value: object, *, split: bool = True) -> list[str]:
    """One name or several. A whole number counts, since a column of ids often holds those."""
    given = plain_scalar(value)
    if isinstance(given, str) and split:
        return [part.strip() for part in text(name, given).split(",") if part.strip()]
    listed = [given] if isinstance(given, str | int) else items(name, given, "a name, or a list of names")
    listed = [plain_scalar(each) for each in listed]
    for each in listed:
        if isinstance(each, bool) or not isinstance(each, str | int):
            raise wrong(f"Each of {name}", "a name", each)
    return [text(name, each) if isinstance(each, str) else str(each) for each in listed]


def mapping(name: str, value: Any, depth: int = 0) -> OpenDict:
    """A dict or a Series, holding only what JSON could."""
    if not isinstance(value, Mapping) and not (hasattr(value, "items") and getattr(value, "ndim", None) == 1):
        raise wrong(name, "a dict", value)
    return {
        text(f"Each key of {name}", key): _plain(f"{name}[{key!r}]", each, depth + 1) for key, each in value.items()
    }


def _plain(name: str, value: object, depth: int) -> Any:
    value = plain_scalar(value)
    if depth > _MOST_DEPTH:
        raise UsageError(f"{name} is nested too deeply.")
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return text(name, value)
    if isinstance(value, Real | Decimal):
        given = number(name, value)
        return int(given) if given == int(given) else given
    if isinstance(value, Mapping):
        return mapping(name, value, depth)
    return [_plain(name, each, depth + 1) for each in items(name, value, "a string, a number, True, False or a list")]


def _pair(name: str, value: object) -> str:
    """Two lengths in millimetres, as the command line takes them."""
    if isinstance(value, str):
        return text(name, value)
    wanted = "a string, or two numbers in millimetres"
    if len(both := items(name, value, wanted)) != 2:
        raise wrong(name, wanted, value)
    lengths = (each if isinstance(each, str) else f"{Decimal(str(number(name, each))):f}" for each in both)
    return ("," if name == "back_offset" else "x").join(lengths)


def _only(name: str, value: object) -> list[str]:
    chosen = names(name, value, split=False)
    if not any(each.replace(",", " ").strip() for each in chosen):
        raise UsageError(f"{name} names no {name.replace('only', 'card')}. To print every card, leave it out.")
    return chosen


_BUILD_OPTIONS: dict[str, Callable[[str, Any], object]] = {
    "kinds": names,
    **dict.fromkeys(("only", "component"), _only),
    "cut_lines": flag,
    "set": mapping,
    "dpi": number,
    "blanks": lambda name, value: whole(name, value, 1),
    **dict.fromkeys(("paper", "size", "back_offset"), _pair),
    **dict.fromkeys(("bleed", "picture_bleed", "margin", "gap", "thickness"), number),
    **dict.fromkeys(("flip", "tts_url", "where", "language"), text),
    **dict.fromkeys(("icc", "since"), lambda name, value: Path(path(name, value))),
    **{each.name: flag for each in fields(Options) if isinstance(each.default, bool)},
}


def build_options(given: Mapping[str, object]) -> Flags:
    """The keywords of `Deck.build`, as `read_flags` gives them. None leaves an option to the deck."""
    read: Flags = {}
    for name, value in given.items():
        if name not in _BUILD_OPTIONS:
            raise UnknownOption(f"build() has no option {name!r}; {did_you_mean(name, _BUILD_OPTIONS)}")
        if value is not None:
            plain = _BUILD_OPTIONS[name](name, value)
            try:
                read |= read_flags({name: plain})
            except UsageError as error:  # it begins with the flag's name on the command line
                raise UsageError(f"{name}: {str(error).partition(': ')[2]}") from None
    return read
