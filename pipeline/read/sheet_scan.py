"""What calamine leaves out of a sheet: error cells, number formats, and formulas that were never worked out.

The same pass measures the sheet, because calamine allocates its whole rectangle at once.
"""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from lxml import etree

from pipeline.read import limits
from pipeline.read.number_format import PLAIN, NumberFormat, read_format

UNSAVED_FORMULA = "#FORMULA!"
_SHARED = "xl/sharedStrings.xml"
_BUILT_IN = {"1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%"}
_CELL = re.compile(rb"<(?:\w+:)?c\b([^>]*+)(?<!/)>(.*?)(?:</(?:\w+:)?c>|\Z)", re.DOTALL)
_ROW_OR_CELL = re.compile(rb"<(?:\w+:)?(?:row\b([^>]*+)|c\b([^>]*+)(?:(?<=/)|(.*?)(?:</(?:\w+:)?c>|\Z)))", re.DOTALL)
_UNPLACED = re.compile(rb'<(?:\w+:)?c\b(?! r=")')
_REFERENCE = re.compile(rb'\br="([A-Z]+)(\d+)"')
_STYLE = re.compile(rb'\bs="(\d+)"')
_VALUE = re.compile(rb"<(?:\w+:)?v>([^<]+)<")
_FORMULA = re.compile(rb"<(?:\w+:)?f\b")
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
Merged = list[tuple[int, int, int]]  # of each block of merged cells: its first row, the row after it, and its column


@dataclass
class SheetScan:
    """Keyed by row and column, from 0. `height` and `width` reach the last cell that holds anything."""

    texts: dict[tuple[int, int], str] = field(default_factory=dict)
    formats: dict[tuple[int, int], NumberFormat] = field(default_factory=dict)
    merged: Merged = field(default_factory=list)  # calamine gives those of XLSX
    height: int = 0
    width: int = 0
    characters: int = 0  # a text that is stored once may fill a million cells

    @property
    def too_large(self) -> bool:
        return (
            self.height > limits.ROWS + 100
            or self.width > limits.COLUMNS
            or self.height * self.width > limits.CELLS
            or self.characters > limits.UNPACKED_BYTES
        )


def xlsx_marks(book: zipfile.ZipFile, sheet: str) -> SheetScan:
    entry = next(each for each in _xml(book, "xl/workbook.xml").iter("{*}sheet") if each.get("name") == sheet)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    target = next(each.get("Target") for each in _xml(book, "xl/_rels/workbook.xml.rels") if each.get("Id") == link)
    data = book.read(target[1:] if target.startswith("/") else f"xl/{target}")
    marks, formats = SheetScan(), _xlsx_formats(book)
    shared = book.read(_SHARED) if _SHARED in book.namelist() else b""
    lengths = [len(text) for text in re.split(rb"<(?:\w+:)?si\b", shared)[1:]]
    # Going by the last value first makes the refusal of a long sheet quick.
    last = max(data.rfind(b"</v>"), data.rfind(b"</is>"), 0)
    if end := _REFERENCE.search(data, max(data.rfind(b"<c ", 0, last), 0), last):
        marks.height = int(end[2])
    for at, attributes, inside in _xlsx_cells(data):
        if marks.too_large:
            break
        marks.height, marks.width = max(marks.height, at[0] + 1), max(marks.width, at[1] + 1)
        if b't="e"' in attributes:
            marks.texts[at] = value[1].decode() if (value := _VALUE.search(inside)) else "#VALUE!"
        elif _FORMULA.match(inside) and not _VALUE.search(inside) and b't="str"' not in attributes:
            marks.texts[at] = UNSAVED_FORMULA
        elif b't="s"' in attributes:
            marks.characters += lengths[int(value[1])] if (value := _VALUE.search(inside)) else 0
        elif formats and (style := _STYLE.search(attributes)) and int(style[1]) in formats:
            marks.formats[at] = formats[int(style[1])]
    return marks


def _xlsx_cells(data: bytes) -> Iterator[tuple[tuple[int, int], bytes, bytes]]:
    """The place, attributes and content of each cell that has any. Some programs leave the places to be counted."""
    if not _UNPLACED.search(data):
        for cell in _CELL.finditer(data):
            if cell[2] and (reference := _REFERENCE.search(cell[1])):
                yield (int(reference[2]) - 1, _column_index(reference[1])), cell[1], cell[2]
        return
    row = column = -1
    for found in _ROW_OR_CELL.finditer(data):
        if found[1] is not None:
            number = re.search(rb'\br="(\d+)"', found[1])
            row, column = int(number[1]) - 1 if number else row + 1, -1
            continue
        column += 1
        if reference := _REFERENCE.search(found[2]):
            row, column = int(reference[2]) - 1, _column_index(reference[1])
        if inside := (found[3] or b"")[1:]:
            yield (row, column), found[2], inside


@lru_cache(maxsize=1024)
def _column_index(letters: bytes) -> int:
    return int(sum((char - 64) * 26**i for i, char in enumerate(reversed(letters[:4])))) - 1


def _xlsx_formats(book: zipfile.ZipFile) -> dict[int, NumberFormat]:
    if "xl/styles.xml" not in book.namelist():
        return {}
    styles = _xml(book, "xl/styles.xml")
    codes = _BUILT_IN | {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iter("{*}numFmt")}
    formats = (read_format(codes.get(each.get("numFmtId"), "")) for each in styles.iterfind("{*}cellXfs/{*}xf"))
    return {style: shown for style, shown in enumerate(formats) if shown is not PLAIN}


def _xml(book: zipfile.ZipFile, name: str) -> Any:
    return etree.fromstring(book.read(name), etree.XMLParser(resolve_entities=False, no_network=True))


def ods_marks(book: zipfile.ZipFile) -> dict[str, SheetScan]:
    """For every sheet, since calamine reads them all on opening."""
    sheets: dict[str, SheetScan] = {}
    row = 0
    tags = (f"{_ODS_TABLE}table", f"{_ODS_TABLE}table-row")
    marks = SheetScan()
    for event, element in etree.iterparse(book.open("content.xml"), ("start", "end"), tag=tags, resolve_entities=False):
        if element.tag == tags[0] and event == "start":
            marks, row = sheets.setdefault(element.get(f"{_ODS_TABLE}name", ""), SheetScan()), 0
        elif element.tag == tags[1] and event == "end":
            rows = range(row, row := row + int(element.get(f"{_ODS_TABLE}number-rows-repeated", 1)))
            _mark_ods_row(element, rows, marks)
            element.clear()
            if marks.too_large:
                break
    return sheets


def _mark_ods_row(element: Any, rows: range, marks: SheetScan) -> None:
    column = 0
    for cell in element:
        columns = range(column, column := column + int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1)))
        kind, formula = cell.get(f"{_ODS_OFFICE}value-type"), cell.get(f"{_ODS_TABLE}formula")
        if not (kind or formula or len(cell)):
            continue
        marks.height, marks.width = rows.stop, max(marks.width, columns.stop)
        shown = "".join(text for line in cell.iterfind("{*}p") for text in line.itertext())
        marks.characters += len(shown) * len(rows) * len(columns)
        if marks.too_large:
            return
        if (span := int(cell.get(f"{_ODS_TABLE}number-rows-spanned", 1))) > 1:
            marks.merged.append((rows.start, rows.start + span, columns.start))
        value = cell.get(f"{_ODS_OFFICE}value", "")
        spots = [(r, c) for r in rows for c in columns]
        if formula and (shown.startswith(("#", "Err:")) or not (kind or len(cell))):
            marks.texts.update(dict.fromkeys(spots, shown or UNSAVED_FORMULA))
        elif kind in ("percentage", "currency", "float") and shown and shown != value:
            marks.formats.update(dict.fromkeys(spots, _ods_format(kind, shown, value)))


def _ods_format(kind: str, shown: str, value: str) -> NumberFormat:
    """From the text that the cell shows."""
    tail = re.search(r"[.,](\d+)\D*$", shown)
    grouped = tail and len(tail[1]) == 3 and re.sub(r"\D", "", shown) == value.lstrip("-")
    currency = re.search("[£€¥₹$]", shown)
    decimals = len(tail[1]) if tail and not grouped else 0
    digits = re.sub(r"\D", "", shown)
    # "12k" shows 12000 on another scale, and a fraction or an exponent says nothing of its decimals.
    scale = 100 if kind == "percentage" else 1
    is_plain = 0 < len(digits) < 99 and abs(int(digits) / 10**decimals - abs(float(value or 0)) * scale) <= 1
    is_plain = is_plain and not re.search(r"\d[E/]", shown)
    unit = re.search(r"\d\s?([A-Za-z/%]{1,8})$", shown) if kind == "float" and is_plain else None
    return NumberFormat(
        percent=kind == "percentage",
        currency=currency[0] if currency else "",
        decimals=decimals if is_plain else None,
        unit=unit[1] if unit else "",
        digits=len(shown) if shown.isdigit() else 0,
    )
