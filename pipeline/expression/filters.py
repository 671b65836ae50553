"""The filters and functions that every expression may use. Each gives a result of bounded size."""

import hashlib
import math
from collections.abc import Callable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal

from pipeline.expression.errors import ExpressionError, too_much
from pipeline.expression.values import MOST_TEXT, Translated, Value, as_number, as_original, as_text, bounded, join

Functions = Mapping[str, Callable[..., Value]]
MOST_ITEMS = 2_000


def _replace(value: Value, old: Value, new: Value) -> str:
    text, old, new = as_text(value), as_text(old), as_text(new)
    if len(text) + text.count(old) * (len(new) - len(old)) > MOST_TEXT:
        raise too_much("A text")
    return text.replace(old, new)


def _truncate(value: Value, most: Value) -> str:
    text, most = as_text(value), max(1, int(as_number(most)))
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def _pad(value: Value, digits: Value) -> str:
    """Zeros in front, as in 007. A blank stays blank."""
    if (width := int(as_number(digits))) > MOST_TEXT:
        raise too_much("A text")
    return (text := as_text(value)) and text.zfill(width)


def _round(value: Value, places: Value = 0) -> float:
    step = Decimal(1).scaleb(-max(0, min(int(as_number(places)), 10)))
    return float(Decimal(repr(as_number(value))).quantize(step, ROUND_HALF_UP))


def _pick(value: Value, choices: Sequence[Value]) -> Value:
    """Always the same choice for the same value, whatever else the deck holds."""
    text = as_text(as_original(value))
    return choices[int.from_bytes(hashlib.blake2s(text.encode(), digest_size=4).digest()) % len(choices)]


def _split(value: Value, at: Value = ";") -> tuple[str, ...]:
    return tuple(part.strip() for part in as_text(value).split(as_text(at)) if part.strip())[:MOST_ITEMS]


def _range(*ends: Value) -> tuple[int, ...]:
    numbers = range(*(int(as_number(end)) for end in ends))
    if numbers[MOST_ITEMS:]:
        raise too_much("A range")
    return tuple(numbers)


def _whole(value: Value, otherwise: Value = 0) -> Value:
    try:
        return int(as_number(value))
    except ExpressionError:
        return otherwise


def _in_both(change: Callable[[str], str]) -> Callable[[Value], str]:
    """A filter that changes a translated cell's original too, so that `card.type | lower == 'spell'` still holds."""

    def changed(value: Value) -> str:
        text = bounded(change(as_text(value)))
        return Translated(text, change(value.original)) if type(value) is Translated else text

    return changed


FILTERS: Functions = {
    "upper": _in_both(str.upper),
    "lower": _in_both(str.lower),
    "title": lambda value: as_text(value).title(),
    "capitalize": lambda value: as_text(value).capitalize(),
    "trim": _in_both(str.strip),
    "original": as_original,
    "string": as_text,
    "replace": _replace,
    "truncate": _truncate,
    "split": _split,
    "join": join,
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
    "pad": _pad,
    "ceil": lambda value: math.ceil(as_number(value)),
    "pick": _pick,
}
FUNCTIONS: Functions = {
    "range": _range,
    "min": lambda *numbers: min(map(as_number, numbers)),
    "max": lambda *numbers: max(map(as_number, numbers)),
}
