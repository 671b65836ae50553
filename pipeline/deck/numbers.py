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
    sign, size = "-" if value < 0 else "", value.copy_abs()
    if stat.unit == FEET_INCHES:
        feet = int(size) // 12
        return f"{sign}{feet}′{rounded(exact(size) - 12 * feet, stat.decimals):f}″"
    grouped = bool(stat.prefix) or size >= 10_000 if stat.grouping is None else stat.grouping
    return f"{sign}{stat.prefix}{digits(size, stat, grouped)}"


def digits(value: Decimal, stat: Stat, grouped: bool = False) -> str:
    text = f"{value:{',' if grouped else ''}f}"
    return text.rstrip("0").rstrip(".") if stat.trims and "." in text else text


def unit_suffix(stat: Stat) -> str:
    if stat.unit in ("", FEET_INCHES):
        return ""
    return stat.unit if stat.unit in ("%", "°") else f" {stat.unit}"


def printed(value: Decimal, stat: Stat) -> str:
    return figure(value, stat) + unit_suffix(stat)
