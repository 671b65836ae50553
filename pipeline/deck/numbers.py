"""Rounding exact values, and writing them as a card prints them."""

from decimal import Decimal
from fractions import Fraction

from pipeline.deck.model import Stat
from pipeline.deck.units import FEET_INCHES

Exact = int | Fraction


def rounded(value: Exact, decimals: int) -> Decimal:
    """Halves go up, which for a negative value is away from zero."""
    if not decimals and value.denominator == 1:
        return Decimal(value.numerator)
    steps = (2 * abs(value.numerator) * 10**decimals + value.denominator) // (2 * value.denominator)
    return Decimal(f"{-steps if value < 0 else steps}E-{decimals}")


def exact(value: Decimal) -> Exact:
    numerator, denominator = value.as_integer_ratio()
    return numerator if denominator == 1 else Fraction(numerator, denominator)


def figure(value: Decimal, stat: Stat) -> str:
    """The printed value without a trailing unit word."""
    if stat.shown:
        return figure(in_unit(value, stat.shown), stat.shown)
    sign, size = "-" if value < 0 else "", value.copy_abs()
    if stat.unit == FEET_INCHES:
        feet = int(size) // 12
        return f"{sign}{feet}′{stat.language.number(rounded(exact(size) - 12 * feet, stat.decimals))}″"
    grouped = bool(stat.prefix) or size >= 10_000 if stat.grouping is None else stat.grouping
    return f"{sign}{stat.prefix}{stat.language.number(Decimal(digits(size, stat)) if stat.trims else size, grouped)}"


def in_unit(value: Decimal, shown: Stat) -> Decimal:
    """A value as an edition's stat has it."""
    return value if shown.scale == 1 else rounded(exact(value) * shown.scale, shown.decimals)


def digits(value: Decimal, stat: Stat) -> str:
    text = f"{value:f}"
    return text.rstrip("0").rstrip(".") if stat.trims and "." in text else text


def unit_suffix(stat: Stat) -> str:
    stat = stat.shown or stat
    if stat.unit in ("", FEET_INCHES):
        return ""
    return {"%": stat.language.percent_sign, "°": "°"}.get(stat.unit, f" {stat.unit}")


def printed(value: Decimal, stat: Stat) -> str:
    return figure(value, stat) + unit_suffix(stat)
