"""The filters and functions that a layout may use. Each gives a result of bounded size."""

import hashlib
import math
from collections.abc import Callable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from pipeline.diagnostics import quote
from pipeline.draw.art.artwork import scenes_by_style
from pipeline.draw.colour import BLACK, WHITE, as_hex, lightness, mix, read_colour
from pipeline.draw.errors import DrawError
from pipeline.draw.text.markup import escape

MOST_TEXT = 20_000
MOST_ITEMS = 2_000


def too_much(what: str) -> DrawError:
    return DrawError("too-large", f"{what} grows past what a card can hold.", "make the layout do less")


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return f"{value:.10g}"
    if isinstance(value, tuple | list):
        return _join(value, ", ")
    if isinstance(value, Mapping):
        raise DrawError(
            "bad-layout", "This has several parts, and only one can be printed.", f"add one of .{', .'.join(value)}"
        )
    return "" if value is None else str(value)


def as_number(value: Any) -> float:
    """A cell is text, but "3" may be added to and compared."""
    if type(value) is not float and not isinstance(value, int):
        try:
            value = int(value) if isinstance(value, str) and value.isdecimal() and len(value) < 16 else float(value)
        except (TypeError, ValueError):
            hint = "for a cell that may be empty, add | default(0, true)"
            raise DrawError("bad-layout", f"{quote(as_text(value))} is not a number.", hint) from None
    if not -1e60 < value < 1e60:
        raise too_much("A number")
    return value  # type: ignore[no-any-return]


def bounded(text: str) -> str:
    if len(text) > MOST_TEXT:
        raise too_much("A text")
    return text


def _join(items: Sequence[Any], between: Any = "") -> str:
    between, parts, length = as_text(between), [], 0
    for item in items:
        parts.append(as_text(item))
        if (length := length + len(parts[-1]) + len(between) + 1) > MOST_TEXT:
            raise too_much("A text")
    return str(between.join(parts))


def _replace(value: Any, old: Any, new: Any) -> str:
    text, old, new = as_text(value), as_text(old), as_text(new)
    if len(text) + text.count(old) * (len(new) - len(old)) > MOST_TEXT:
        raise too_much("A text")
    return text.replace(old, new)


def _truncate(value: Any, most: Any) -> str:
    text, most = as_text(value), max(1, int(as_number(most)))
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def _round(value: Any, places: Any = 0) -> float:
    step = Decimal(1).scaleb(-max(0, min(int(as_number(places)), 10)))
    return float(Decimal(repr(as_number(value))).quantize(step, ROUND_HALF_UP))


def _pick(value: Any, choices: Sequence[Any]) -> Any:
    """Always the same choice for the same value, whatever else the deck holds."""
    return choices[int.from_bytes(hashlib.blake2s(as_text(value).encode(), digest_size=4).digest()) % len(choices)]


def _split(value: Any, at: Any = ";") -> tuple[str, ...]:
    return tuple(part.strip() for part in as_text(value).split(as_text(at)) if part.strip())[:MOST_ITEMS]


def _range(*ends: Any) -> tuple[int, ...]:
    numbers = range(*(int(as_number(end)) for end in ends))
    if numbers[MOST_ITEMS:]:
        raise too_much("A range")
    return tuple(numbers)


def _whole(value: Any, otherwise: Any = 0) -> Any:
    try:
        return int(as_number(value))
    except DrawError:
        return otherwise


FILTERS: dict[str, Callable[..., Any]] = {
    "upper": lambda value: bounded(as_text(value).upper()),
    "lower": lambda value: as_text(value).lower(),
    "title": lambda value: as_text(value).title(),
    "capitalize": lambda value: as_text(value).capitalize(),
    "trim": lambda value: as_text(value).strip(),
    "string": as_text,
    "plain": lambda value: bounded(escape(as_text(value))),
    "replace": _replace,
    "truncate": _truncate,
    "split": _split,
    "join": _join,
    "length": len,
    "first": lambda items: items[0] if items else "",
    "last": lambda items: items[-1] if items else "",
    "reverse": lambda items: items[::-1],
    "map": lambda items, attribute: tuple(item[attribute] for item in items),
    "min": lambda items: min(map(as_number, items)),
    "max": lambda items: max(map(as_number, items)),
    "sum": lambda items: sum(map(as_number, items)),
    "int": _whole,
    "float": lambda value: float(as_number(value)),
    "abs": lambda value: abs(as_number(value)),
    "round": _round,
    "ceil": lambda value: math.ceil(as_number(value)),
    "pick": _pick,
    "lighten": lambda colour, share: as_hex(mix(read_colour(colour), WHITE, as_number(share))),
    "darken": lambda colour, share: as_hex(mix(read_colour(colour), BLACK, as_number(share))),
    "mix": lambda colour, other, share: as_hex(mix(read_colour(colour), read_colour(other), as_number(share))),
    "contrast": lambda colour: "#000000" if lightness(read_colour(colour)) > 0.6 else "#ffffff",
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "range": _range,
    "artwork": lambda style: scenes_by_style()[style],
    "min": lambda *numbers: min(map(as_number, numbers)),
    "max": lambda *numbers: max(map(as_number, numbers)),
}
