"""Readers of an element's keys: each checks an evaluated value, and converts it for drawing."""

from collections.abc import Callable, Collection
from typing import Protocol, TypeVar

from pipeline.diagnostics import did_you_mean, quote
from pipeline.draw.colour import read_colour
from pipeline.draw.errors import DrawError
from pipeline.draw.layout.units import Length, read_length
from pipeline.expression import Value, as_number, as_text, size, spend
from pipeline.pdf import RGB

T = TypeVar("T")
D = TypeVar("D")
STYLE = "style"  # no key of a layout: its reader always runs, so that many keys are cached as one


class GetKey(Protocol):
    """Evaluate a key of the element being drawn, and pass it through `read`. Give `default` if it has no such key."""

    def __call__(self, key: str, read: Callable[[Value], T], default: D, /) -> T | D: ...


def length(value: Value) -> float:
    """In millimetres."""
    if not -5000 <= (number := as_number(read_length(value) if isinstance(value, str) else value)) <= 5000:
        raise DrawError("bad-layout", f"{number:g} is too far out for a card.", "give -5000 to 5000 millimetres")
    return float(number) if isinstance(number, Length) else number


def points(value: Value) -> float:
    """A type size."""
    return _TYPE_SIZE(given.points if isinstance(given := read_length(value), Length) else value)


def ems(size: float, read: Callable[[Value], float]) -> Callable[[Value], float]:
    """A reader of a share of the type size, which may be given as a length."""
    return lambda value: read(given.points / size if isinstance(given := read_length(value), Length) else value)


def lengths(count: int) -> Callable[[Value], tuple[float, ...]]:
    """A reader of `count` lengths, or of any number if it is 0. One length stands for all."""

    def read(value: Value) -> tuple[float, ...]:
        values = value if isinstance(value, tuple) else (value,) * (count or 1)
        if count and len(values) != count:
            hint = "write [x, y]" if count == 2 else "write [x, y, width, height]"
            raise DrawError("bad-layout", f"This needs {count} numbers, and has {len(values)}.", hint)
        return tuple(map(length, values))

    return read


def number_within(least: float, most: float) -> Callable[[Value], float]:
    def read(value: Value) -> float:
        if isinstance(value, Length):
            raise DrawError("bad-layout", "This is no length, so it takes no unit.", "write a bare number")
        if not least <= (number := as_number(value)) <= most:
            raise DrawError("bad-layout", f"{number:g} is out of range.", f"give {least} to {most}")
        return number

    return read


def one_of(known: Collection[str]) -> Callable[[Value], str]:
    def read(value: Value) -> str:
        if (word := as_text(value).replace("centre", "center")) not in known:
            raise DrawError("bad-layout", f"{quote(word)} is not known here.", did_you_mean(word, known))
        return word

    return read


def as_colours(value: Value) -> tuple[RGB, ...]:
    texts = map(as_text, value[:16] if isinstance(value, tuple | list) else [value])
    return tuple(read_colour(text) for text in texts if text not in ("", "none"))


def as_colour(value: Value) -> RGB | None:
    return next(iter(as_colours(value)), None)


def as_points(value: Value) -> list[tuple[float, ...]]:
    spend(30 * len(value))
    return [as_pair(point) for point in value]


def as_long_text(value: Value) -> str:
    spend(size(text := as_text(value)))
    return text


def as_items(value: Value) -> tuple[Value, ...]:
    spend(4 * size(value))
    if isinstance(value, tuple | list):
        return tuple(value)
    if isinstance(value, str):  # a cell that lists things
        return tuple(part.strip() for part in value.split(";") if part.strip())
    raise DrawError("bad-layout", f"{as_text(value)} is not a list.", "to repeat so many times, write n in range(…)")


as_pair, as_box = lengths(2), lengths(4)
unitless, _TYPE_SIZE = number_within(-5000, 5000), number_within(1, 500)
