"""One cell to one quantity, given its column's decimal mark."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pipeline.deck.headers import FOOTNOTES
from pipeline.deck.numbers import Exact
from pipeline.deck.units import FEET_INCHES, factor, kind, known_unit
from pipeline.diagnostics import quote
from pipeline.patterns import lazy_pattern
from pipeline.read import limits
from pipeline.read.encoding import NARROW
from pipeline.read.table import CURRENCY, CURRENCY_WORD, UNSAVED_FORMULA, Date, Number

_SPELLING = str.maketrans(
    dict.fromkeys("’‘′´`ʹʼ", "'")
    | dict.fromkeys("”“″ʺ", '"')
    | dict.fromkeys("−–‐‑", "-")
    | dict.fromkeys("\xa0\u202f\u2009\u2007\t\n", " ")
    | {chr(wide): chr(narrow) for wide, narrow in NARROW.items()}
    | {"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⁄": "/"}
)
_AMOUNT = r"(\d+(?:[.,]\d+)?)(?:[ +]+(\d)/([248]))?"
_FEET = lazy_pattern(rf"""(\d+) ?(?:'|ft\.?|feet|foot)(?:[ ,-]|and)*(?:{_AMOUNT} ?(?:"|ins?\.?|inch(?:es)?)?)?""", re.I)
_FEET_UNMARKED = lazy_pattern(rf'(\d) ?[- ] ?(?=\d\d?\b){_AMOUNT}"?')
_STONES = lazy_pattern(rf"(\d+) ?(?:st\.?|stones?)[ ,]*{_AMOUNT} ?(?:lbs?\.?|pounds?)?", re.I)
_POUNDS = lazy_pattern(rf"(\d+) ?(?:lbs?\.?|pounds?)[ ,]*{_AMOUNT} ?(?:oz\.?|ounces?)", re.I)
_METRES = lazy_pattern(r"(\d) ?m ?(\d\d) ?(?:cm)?", re.I)
_PLAIN = lazy_pattern(
    rf"([-+]?) ?({CURRENCY}|{CURRENCY_WORD})? ?([-+]?)"  # a sign may stand on either side of a currency
    r"([.,]?\d+(?:[.,' ]\d+)*)(?:[eE]([-+]?\d{1,3})|\.)?"
    r" ?([^\d\s.,:;+()?*~<>=/-]\D*[23]?)?"
)
_GROUPED = lazy_pattern(r"[1-9]\d{0,2}(?:([.,' ])\d{3})(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}")
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = lazy_pattern(
    rf"\d{{1,2}}[-./ ]+{_MONTH}(?:[-./ ]+\d{{2,4}})?|{_MONTH}[-./ ]+\d{{1,4}}(?:,? \d{{4}})?"
    r"|\d{4}-\d\d-\d\d.*|\d{1,2}([-/.])\d{1,2}\1(?:\d\d|\d{4})",
    re.I,
)
_SHEET_ERROR = lazy_pattern(r"#(?:N/A|NV|[A-Z¡¿/0_]+[!?])|Err:\d{3}|#{4,}")


class Quantity(NamedTuple):
    value: Exact
    unit: str = ""  # as we spell it if it converts, else as typed
    places: int = 0  # decimals as typed
    currency: str = ""


class Misread(Exception):
    """Why a cell is no quantity."""

    def __init__(self, code: str, message: str, hint: str) -> None:
        super().__init__(message)
        self.code, self.message, self.hint = code, message, hint


def sheet_error(cell: str) -> Misread | None:
    if cell == UNSAVED_FORMULA:
        message = "The cell holds a formula that was never calculated: the file has no result for it."
        return Misread(
            "spreadsheet-error",
            message,
            "open the workbook in a spreadsheet program, recalculate it (Ctrl+Shift+F9), and save it",
        )
    if _SHEET_ERROR.fullmatch(cell):
        return Misread("spreadsheet-error", f"{quote(cell)} is a spreadsheet error.", "mend the formula in that cell")
    return None


def mark_shown(cell: str) -> str | None:
    """The decimal mark that this cell proves; "?." or "?," if that mark may group thousands; else None."""
    if isinstance(cell, Number) or (cell.isascii() and not ("." in cell or "," in cell)):
        return None
    plain = _PLAIN.fullmatch(_respelt(cell).partition("(")[0].strip())
    if not plain or not (marks := re.findall("[.,]", plain[4])) or _DATE.fullmatch(cell):
        return None
    if not _GROUPED.fullmatch(plain[4]) or plain[5]:
        return str(marks[-1]) if marks.count(marks[-1]) == 1 else None
    return f"?{marks[0]}" if len(marks) == 1 else {".": ",", ",": "."}[marks[0]]


@lru_cache(maxsize=8192, typed=True)  # a column repeats its values, and a Number is not its text
def parse_quantity(cell: str, mark: str = ".", heights: bool = False) -> Quantity:
    """With `heights`, 5-11 is feet and inches."""
    if cell.isdigit() and cell.isascii() and len(cell) < limits.DIGITS:
        return Quantity(int(cell))
    if not cell:
        raise Misread("missing-value", "The cell is empty.", "fill it in, or give the card a count of 0")
    if error := sheet_error(cell):
        raise error
    if isinstance(cell, Date) or _DATE.fullmatch(cell):
        hint = "format the column as text, and type it again" + (" as 5'11\"" if heights else "")
        raise Misread(
            "date-for-number", f"{quote(cell)} is a date: the spreadsheet may have changed what you typed.", hint
        )
    if len(cell) > 3 * limits.DIGITS:
        raise _not_a_number(cell)
    mark = "." if isinstance(cell, Number) else mark
    text = _respelt(cell)
    if both := re.fullmatch(r"(.+?) ?\((.+)\)|(.+?[a-z\"']) ?/ ?(\d.+[a-z\"'])", text):
        return _twice_given(cell, *(part for part in both.groups() if part), mark=mark)
    return _compound(cell, text, heights) or _plain(cell, text, mark)


def _respelt(cell: str) -> str:
    text = " ".join(cell.translate(_SPELLING).replace("''", '"').split())
    return FOOTNOTES.sub("", text) if text.endswith("]") else text


def _twice_given(cell: str, *parts: str, mark: str) -> Quantity:
    """As in 5 ft 7 in (1.70 m): the first counts, and the second must agree."""
    try:
        first = _compound(cell, parts[0], True) or _plain(cell, parts[0], mark)
        shown = mark_shown(parts[1])
        second = _compound(cell, parts[1], True) or _plain(cell, parts[1], shown if shown in (".", ",") else mark)
    except Misread as error:
        raise error if error.code == "bad-height" else _not_a_number(cell) from None
    if (scale := factor(second.unit, first.unit)) is None:
        raise _not_a_number(cell)
    slack = (Fraction(1, 10**first.places) + scale / 10**second.places) / 2 + abs(Fraction(first.value)) / 50
    if abs(second.value * scale - first.value) > slack:
        raise Misread("values-disagree", f"The two values in {quote(cell)} disagree.", "keep the right one")
    return first


def _compound(cell: str, text: str, heights: bool) -> Quantity | None:
    feet = _FEET.fullmatch(text) or (_FEET_UNMARKED.fullmatch(text) if heights else None)
    if feet and feet[2] and len(feet[2]) == 3 and feet[2].isdigit() and not heights:
        return None  # 1'640 is how the Swiss group digits
    for found, parts, unit, small in (
        (feet, 12, FEET_INCHES, "inches"),
        (_STONES.fullmatch(text), 14, "lb", "pounds"),
        (_POUNDS.fullmatch(text), 16, "oz", "ounces"),
    ):
        if found and (found[2] or heights):
            typed = (found[2] or "0").replace(",", ".")
            rest = Fraction(typed) + (Fraction(int(found[3]), int(found[4])) if found[3] else 0)
            if rest >= parts:
                message = f"{quote(cell)} has {typed} {small}, and there are only {parts} to the larger unit."
                raise Misread(
                    "bad-height" if found is feet else "not-a-number", message, f"write 0 to {parts - 1} {small}"
                )
            places = len(typed.partition(".")[2]) or (int(found[4]).bit_length() - 1 if found[3] else 0)
            return Quantity(int(found[1]) * parts + rest, unit, places)
    if metres := _METRES.fullmatch(text):
        return Quantity(Fraction(f"{metres[1]}.{metres[2]}"), "m", 2)
    return None


def _plain(cell: str, text: str, mark: str) -> Quantity:
    found = _PLAIN.fullmatch(text)
    if not found or (found[1] and found[3]):
        raise _not_a_number(cell)
    whole, _, fraction = found[4].partition(mark)
    if (fraction and not fraction.isdigit()) or not (whole.isdigit() or not whole or _GROUPED.fullmatch(whole)):
        other = mark_shown(text)
        if other in (".", ",") and other != mark:
            names = {".": "a point", ",": "a comma"}
            message = f"{quote(cell)} has {names[other]} for its decimals, where this column has {names[mark]}."
            raise Misread("ambiguous-number", message, "use one decimal mark in the whole column")
        raise _not_a_number(cell)
    places = len(fraction) - int(found[5] or 0)
    value = int(re.sub(r"\D", "", whole) + fraction) / Fraction(10) ** places
    if value >= 10**limits.DIGITS or places > limits.DIGITS:
        raise Misread("too-large", f"{quote(cell)} is past the limit of {limits.DIGITS} digits.", "use a larger unit")
    currency, unit = found[2] or "", (found[6] or "").strip()
    if not currency and re.fullmatch(CURRENCY, unit):
        currency, unit = unit, ""
    known = None if currency else known_unit(unit)  # the m of £3m is no metre
    value = -value if "-" in (found[1], found[3]) else value
    return Quantity(value, known if known and kind(known) else unit, max(places, 0), currency)


def _not_a_number(cell: str) -> Misread:
    return Misread("not-a-number", f"{quote(cell)} is not a number.", "write one number, with its unit if you like")
