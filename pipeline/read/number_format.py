"""A workbook's value as a cell. It has two readings: the true quantity, for stats, and what the sheet shows."""

import datetime
import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache, partial

from pipeline.patterns import lazy_pattern
from pipeline.read.encoding import tidy
from pipeline.read.table import CURRENCY, CURRENCY_WORD, Date, Formatted, Number

_MONEY = '_({0}* #,##0{1}_);_({0}* (#,##0{1});_({0}* "-"_)'
# ECMA-376, 18.8.30. Formats 14 and 22 follow the reader's own region, so they get the one form that none misreads.
BUILT_IN = {
    1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 5: "$#,##0;($#,##0)", 6: "$#,##0;($#,##0)",
    7: "$#,##0.00;($#,##0.00)", 8: "$#,##0.00;($#,##0.00)", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?",
    13: "# ??/??", 14: "yyyy-mm-dd", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM",
    20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm", 37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)",
    39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)", 41: _MONEY.format("", ""), 42: _MONEY.format("$", ""),
    43: _MONEY.format("", ".00"), 44: _MONEY.format("$", ".00"), 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0",
    48: "##0.0E+0",
}  # fmt: skip
_LONGEST_CODE = 255  # Excel's own limit
_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)
_TOKEN = lazy_pattern(
    r"""(?P<text>"[^"]*"?|\\.) | \[\$(?P<money>[^\]-]*)[^\]]*\] | \[(?![hms]+\])[^\]]*\] | [_*].
    | (?P<digits>General|\.?[#0?][#0?,./]*(?:E[+-]0+)?) | (?P<other>.)""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class NumberFormat:
    """What a format says of the quantity itself."""

    code: str = ""
    is_date: bool = False
    percent: bool = False
    currency: str = ""
    decimals: int | None = None
    digits: int = 0  # leading zeros fill up to this, as in 007
    unit: str = ""


PLAIN = NumberFormat()


@lru_cache(maxsize=1024)
def read_format(code: str) -> NumberFormat:
    if code.lower() in ("", "general", "@") or len(code) > _LONGEST_CODE:
        return PLAIN
    words, digits, bare = [""], [], ""  # the text around the digits; and the characters that are not quoted
    for token in _TOKEN.finditer(code):
        if token["other"] == ";":
            break
        if token["digits"]:
            digits.append(token["digits"])
            words.append("")
        bare += token["other"] or ""
        words[-1] += (token["text"] or "").strip('"\\') + (token["money"] or token["other"] or "")
    if re.search("(?i)[ydhms]", bare):
        # xlfmt drops a bare point from a date, as in dd.mm.yyyy.
        return NumberFormat(re.sub(r'("[^"]*"|\\.|\[[^\]]*\])|\.(?!0)', lambda at: at[1] or r"\.", code), True)
    pattern, is_fraction = "".join(digits), "/" in "".join(digits)
    is_scaled = pattern.endswith(",")  # 12k is 12,000, and its k is no unit
    is_plain = pattern.lower() != "general" and not (is_scaled or re.search("[Ee]", pattern))
    currency, unit = currency_and_unit(words[0], "" if is_scaled or len(words) == 1 else words[-1])
    whole, _, fraction = pattern.partition(".")
    decimals = 3 if is_fraction else fraction.count("0") if is_plain and fraction.count("#") == 0 else None
    return NumberFormat(code, False, "%" in bare, currency, decimals, len(whole) * (set(whole) == {"0"}), unit)


def currency_and_unit(before: str, after: str) -> tuple[str, str]:
    """From the text on each side of a number's digits."""
    before, after = before.strip(" \xa0+-−("), after.strip(" \xa0\u202f)%")
    if re.fullmatch(CURRENCY, after):
        return after, ""
    currency = before if re.fullmatch(CURRENCY, before) else f"{before} " if re.fullmatch(CURRENCY_WORD, before) else ""
    return currency, after if re.fullmatch(r"(?:[^\W\d_]|°)(?:[^\W\d]|[/. ]){0,11}", after) else ""


def number_cell(value: float, form: NumberFormat, date1904: bool = False) -> str:
    """A stored number under its format. A date that shows only its year, or its day, is that number."""
    if not form.is_date:
        return Formatted(quantity_text(value, form), partial(_shown, value, form.code, date1904))
    if 2 <= value < 61 and not date1904 and {"d", "y"} <= set(form.code.lower()):
        value -= 1  # only Excel counts a 29 February 1900; before it, other programs are one day behind
    return date_cell(_shown(value, form.code, date1904))


def date_cell(shown: str) -> str:
    return Number(shown) if shown.isdecimal() else Date(shown)


@lru_cache(maxsize=4096)
def _shown(value: float, code: str, date1904: bool) -> str:
    from xlfmt import format_value

    try:
        text = " ".join(format_value(value, code, date1904).split())  # spaces only line a column up
    except (ArithmeticError, ValueError, LookupError):  # a number too large for its format
        text = "####"
    return quantity_text(value, PLAIN) if text.startswith("####") else tidy(text)


def as_cell(value: object) -> str:
    """A value that has no format."""
    if isinstance(value, str):
        return tidy(value).strip()
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        text = str(value) if isinstance(value, int) else f"{value:.15g}"  # a spreadsheet keeps 15 digits
        return Number(text if "e" not in text else quantity_text(value, PLAIN))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Date(value)
    return "" if value is None else tidy(str(value)).strip()


def quantity_text(value: float, form: NumberFormat) -> str:
    """The true value, with its currency and unit, as if it had been typed."""
    number = Decimal(f"{value:.15g}")
    if not number.is_finite():
        return "#NUM!"
    if form.percent:
        number = (number * 100).normalize()
    places = len(f"{number:f}".partition(".")[2])
    # A typed digit is never rounded away, but the long tail of a formula's result is.
    if form.decimals is not None and (places < form.decimals or places > 8):
        number = number.quantize(Decimal(1).scaleb(-min(form.decimals, 30)), context=_WIDE)
    whole, point, fraction = f"{abs(number):f}".partition(".")
    suffix = "%" if form.percent else f" {form.unit}" if form.unit else ""
    return f"{'-' if number < 0 else ''}{form.currency}{whole.zfill(form.digits)}{point}{fraction}{suffix}"
