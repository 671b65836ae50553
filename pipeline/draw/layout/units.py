"""Lengths with units, such as "0.125in" and "w - 6pt"."""

import re

from pipeline.expression import Value
from pipeline.patterns import lazy_pattern

MM_PER = {"mm": 1.0, "cm": 10.0, "in": 25.4, "pt": 25.4 / 72}
_LENGTH = r"(\d+\.?\d*|\.\d+) ?(mm|cm|pt|in)"
# Quoted text is passed over, and so is the `in` of "2 in card.tags".
_IN_EXPRESSION = lazy_pattern(
    rf"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|(?<![\w.]){_LENGTH}\b(?!\s*(?!(?:if|else|and|or)\b)[\w\[('"{{])"""
)


class Length(float):
    """A number of millimetres that was given with a unit.

    A type size is in points, so "4mm - 2" means there that 2 is points. Hence `bare`, the part that had no unit.
    """

    bare: float
    typed = ""  # how it prints, if it was read from a text

    def __new__(cls, millimetres: float, bare: float = 0) -> "Length":
        length = super().__new__(cls, millimetres)
        length.bare = bare
        return length

    @property
    def points(self) -> float:
        return round((float(self) - self.bare) / MM_PER["pt"] + self.bare, 9)

    def __format__(self, spec: str) -> str:
        return self.typed or super().__format__(spec)

    def __add__(self, other: float) -> "Length":
        return Length(float(self) + float(other), self.bare + getattr(other, "bare", other))

    def __neg__(self) -> "Length":
        return Length(-float(self), -self.bare)

    def __sub__(self, other: float) -> "Length":
        return self + -other

    def __rsub__(self, other: float) -> "Length":
        return -self + other

    def __mul__(self, other: float) -> "Length":
        return Length(float(self) * float(other), self.bare * float(other))

    def __truediv__(self, other: float) -> float:
        share = float(self) / float(other)
        return share if isinstance(other, Length) else Length(share, self.bare / other)

    __radd__, __rmul__ = __add__, __mul__


def length_of(number: float, unit: str) -> Length:
    return Length(round(number * MM_PER[unit], 9))


def read_length(value: Value) -> Value:
    """A text such as "3 mm" as its Length. Anything else is returned as it is."""
    if isinstance(value, str) and len(value) < 30 and (found := re.fullmatch(rf"(-?){_LENGTH}", value.strip())):
        length = length_of(float(found[1] + found[2]), found[3])
        length.typed = value
        return length
    return value


def with_units(source: str) -> str:
    """A template's source, with each length inside its braces written as a call that Jinja can parse."""
    if not re.search(r"\d\.? ?(mm|cm|pt|in)\b", source):
        return source

    def call(found: re.Match[str]) -> str:
        return f"_length({float(found[1])!r}, '{found[2]}')" if found[1] else found[0]

    return re.sub(r"(?s)\{[{%].*?[}%]\}", lambda braces: _IN_EXPRESSION.sub(call, braces[0]), source)
