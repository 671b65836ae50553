"""The units that convert, each defined exactly. Any other unit is a label."""

import re
from fractions import Fraction
from functools import lru_cache

FEET_INCHES = "ft-in"  # its values are inches
_POUND = Fraction("0.45359237")
_INCH = Fraction("0.0254")
_MILE = 63360 * _INCH

# Each unit's kind, its size, and its other spellings.
_UNITS: dict[str, tuple[str, Fraction, str]] = {
    "kg": ("mass", Fraction(1), "kgs kilo kilos kilogram kilograms kilogramme kilogrammes"),
    "g": ("mass", Fraction(1, 1000), "gram grams gramme grammes"),
    "t": ("mass", Fraction(1000), "tonne tonnes"),
    "lb": ("mass", _POUND, "lbs pound pounds"),
    "oz": ("mass", _POUND / 16, "ounce ounces"),
    "st": ("mass", _POUND * 14, "stone stones"),
    "m": ("length", Fraction(1), "metre metres meter meters"),
    "cm": ("length", Fraction(1, 100), "cms centimetre centimetres centimeter centimeters"),
    "mm": ("length", Fraction(1, 1000), "millimetre millimetres millimeter millimeters"),
    "km": ("length", Fraction(1000), "kilometre kilometres kilometer kilometers"),
    "in": ("length", _INCH, 'ins inch inches "'),
    "ft": ("length", _INCH * 12, "foot feet '"),
    FEET_INCHES: (
        "length",
        _INCH,
        "ftin ft/in ft+in ft&in ft,in ft_in feetandinches feet&inches feet/inches feetinches",
    ),
    "yd": ("length", _INCH * 36, "yds yard yards"),
    "mi": ("length", _MILE, "mile miles"),
    "km/h": ("speed", Fraction(1000), "kph kmh kmph"),
    "mph": ("speed", _MILE, "mi/h"),
    "m/s": ("speed", Fraction(3600), ""),
}
_SPELLINGS = {spelling: unit for unit, (_, _, others) in _UNITS.items() for spelling in (unit, *others.split())}
CONVERTIBLE = tuple(_UNITS)


@lru_cache(maxsize=1024)
def known_unit(text: str) -> str | None:
    return _SPELLINGS.get(re.sub(r"[\s.]", "", text.casefold()))


def kind(unit: str) -> str | None:
    return _UNITS[unit][0] if unit in _UNITS else None


@lru_cache(maxsize=256)
def factor(source: str, target: str) -> Fraction | None:
    """What to multiply by, or None if the one does not convert to the other."""
    if kind(source) is None or kind(source) != kind(target):
        return None
    return _UNITS[source][1] / _UNITS[target][1]
