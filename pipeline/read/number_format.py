"""A workbook's value as the cell that its owner sees: 0.45 under a per cent format is 45%."""

import datetime
import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal

from pipeline.read.encoding import tidy
from pipeline.read.table import Date, Number

_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)


@dataclass(frozen=True, slots=True)
class NumberFormat:
    percent: bool = False
    currency: str = ""
    decimals: int | None = None
    digits: int = 0  # leading zeros fill up to this, as in 007
    unit: str = ""


PLAIN = NumberFormat()


def read_format(code: str) -> NumberFormat:
    """What matters of an Excel number format."""
    code = code.split(";")[0]
    bare = re.sub(r'"[^"]*"|\[[^\]]*\]|[\\_*].', "", code)
    number = re.search(r"([#0,]*0)(?:\.(0+))?", bare)
    if not number or re.search("[Ee][+-]|/", bare):
        return PLAIN
    currency = re.search("[£€¥₹$]", re.sub(r"\[\$", "[", code))
    unit = re.search(r'0[\\ ]*" ?([A-Za-z/%]{1,8})"$', code)
    digits = len(number[1]) if set(number[1]) == {"0"} else 0
    return NumberFormat(
        "%" in bare, currency[0] if currency else "", len(number[2] or ""), digits, unit[1] if unit else ""
    )


def as_cell(value: object, shown: NumberFormat = PLAIN) -> str:
    if isinstance(value, str):
        return tidy(value).strip()
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        text = str(value) if isinstance(value, int) else f"{value:.15g}"  # a spreadsheet keeps 15 digits
        return Number(text) if shown is PLAIN and "e" not in text else _formatted(Decimal(text), shown)
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Date(value)
    return "" if value is None else tidy(str(value)).strip()


def _formatted(number: Decimal, shown: NumberFormat) -> str:
    if not number.is_finite():
        return "#NUM!"
    if shown.percent:
        number = (number * 100).normalize()
    places = len(f"{number:f}".partition(".")[2])
    # A typed digit is never rounded away, but the long tail of a formula's result is.
    if shown.decimals is not None and (places < shown.decimals or places > 8):
        number = number.quantize(Decimal(1).scaleb(-shown.decimals), context=_WIDE)
    whole, point, fraction = f"{abs(number):f}".partition(".")
    suffix = "%" if shown.percent else f" {shown.unit}" if shown.unit else ""
    return Number(f"{'-' if number < 0 else ''}{shown.currency}{whole.zfill(shown.digits)}{point}{fraction}{suffix}")
