"""What calamine leaves out of a sheet: error cells, number formats, and formulas that were never worked out.

The same pass measures the sheet, because calamine allocates its whole rectangle at once.
"""

import re
import zipfile
from dataclasses import dataclass, field
from typing import Any

from lxml import etree

from pipeline.read import limits
from pipeline.read.cellformat import PLAIN, Format, read_format

UNSAVED_FORMULA = "#FORMULA!"
_BUILT_IN = {"1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%"}
_CELL = re.compile(rb"<(?:\w+:)?c\b([^>]*+)(?<!/)>(.*?)</(?:\w+:)?c>", re.DOTALL)
_REFERENCE = re.compile(rb'\br="([A-Z]+)(\d+)"')
_STYLE = re.compile(rb'\bs="(\d+)"')
_VALUE = re.compile(rb"<(?:\w+:)?v>([^<]+)<")
_FORMULA = re.compile(rb"<(?:\w+:)?f\b")
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"


@dataclass
class Marks:
    """Keyed by row and column, from 0. `height` and `width` reach the last cell that holds anything."""

    texts: dict[tuple[int, int], str] = field(default_factory=dict)
    formats: dict[tuple[int, int], Format] = field(default_factory=dict)
    height: int = 0
    width: int = 0

    @property
    def too_large(self) -> bool:
        return self.height > limits.ROWS + 100 or self.width > limits.COLUMNS or self.height * self.width > limits.CELLS


def xlsx_marks(book: zipfile.ZipFile, sheet: str) -> Marks:
    entry = next(each for each in _xml(book, "xl/workbook.xml").iter("{*}sheet") if each.get("name") == sheet)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    target = next(each.get("Target") for each in _xml(book, "xl/_rels/workbook.xml.rels") if each.get("Id") == link)
    data = book.read(target[1:] if target.startswith("/") else f"xl/{target}")
    marks, formats = Marks(), _xlsx_formats(book)
    # Going by the last value first makes the refusal of a long sheet quick.
    last = max(data.rfind(b"</v>"), data.rfind(b"</is>"), 0)
    if end := _REFERENCE.search(data, max(data.rfind(b"<c ", 0, last), 0), last):
        marks.height = int(end[2])
    columns: dict[bytes, int] = {}
    for cell in _CELL.finditer(data):
        attributes, inside = cell.groups()
        if marks.too_large:
            break
        if not inside or not (reference := _REFERENCE.search(attributes)):
            continue
        if (letters := reference[1]) not in columns:
            columns[letters] = sum((char - 64) * 26**i for i, char in enumerate(reversed(letters))) - 1
        at = (int(reference[2]) - 1, columns[letters])
        marks.height, marks.width = max(marks.height, at[0] + 1), max(marks.width, at[1] + 1)
        if b't="e"' in attributes:
            marks.texts[at] = value[1].decode() if (value := _VALUE.search(inside)) else "#VALUE!"
        elif _FORMULA.match(inside) and not _VALUE.search(inside) and b't="str"' not in attributes:
            marks.texts[at] = UNSAVED_FORMULA
        elif formats and (style := _STYLE.search(attributes)) and int(style[1]) in formats:
            marks.formats[at] = formats[int(style[1])]
    return marks


def _xlsx_formats(book: zipfile.ZipFile) -> dict[int, Format]:
    if "xl/styles.xml" not in book.namelist():
        return {}
    styles = _xml(book, "xl/styles.xml")
    codes = _BUILT_IN | {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iter("{*}numFmt")}
    formats = (read_format(codes.get(each.get("numFmtId"), "")) for each in styles.iterfind("{*}cellXfs/{*}xf"))
    return {style: shown for style, shown in enumerate(formats) if shown is not PLAIN}


def _xml(book: zipfile.ZipFile, name: str) -> Any:
    return etree.fromstring(book.read(name), etree.XMLParser(resolve_entities=False, no_network=True))


def ods_marks(book: zipfile.ZipFile) -> dict[str, Marks]:
    """For every sheet, since calamine reads them all on opening."""
    sheets: dict[str, Marks] = {}
    row = 0
    tags = (f"{_ODS_TABLE}table", f"{_ODS_TABLE}table-row")
    marks = Marks()
    for event, element in etree.iterparse(book.open("content.xml"), ("start", "end"), tag=tags, resolve_entities=False):
        if element.tag == tags[0] and event == "start":
            marks, row = sheets.setdefault(element.get(f"{_ODS_TABLE}name", ""), Marks()), 0
        elif element.tag == tags[1] and event == "end":
            rows = range(row, row := row + int(element.get(f"{_ODS_TABLE}number-rows-repeated", 1)))
            _mark_ods_row(element, rows, marks)
            element.clear()
            if marks.too_large:
                break
    return sheets


def _mark_ods_row(element: Any, rows: range, marks: Marks) -> None:
    column = 0
    for cell in element:
        columns = range(column, column := column + int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1)))
        kind, formula = cell.get(f"{_ODS_OFFICE}value-type"), cell.get(f"{_ODS_TABLE}formula")
        if not (kind or formula or len(cell)):
            continue
        marks.height, marks.width = rows.stop, max(marks.width, columns.stop)
        if marks.too_large:
            return
        shown = "".join(text for line in cell.iterfind("{*}p") for text in line.itertext())
        spots = [(r, c) for r in rows for c in columns]
        if formula and (shown.startswith(("#", "Err:")) or not (kind or len(cell))):
            marks.texts.update(dict.fromkeys(spots, shown or UNSAVED_FORMULA))
        elif kind in ("percentage", "currency", "float") and (kind != "float" or re.search(r"^0\d|[.,]\d", shown)):
            marks.formats.update(dict.fromkeys(spots, _ods_format(kind, shown, cell.get(f"{_ODS_OFFICE}value", ""))))


def _ods_format(kind: str, shown: str, value: str) -> Format:
    """From the text that the cell shows."""
    tail = re.search(r"[.,](\d+)\D*$", shown)
    grouped = tail and len(tail[1]) == 3 and re.sub(r"\D", "", shown) == value.lstrip("-")
    currency = re.search("[£€¥₹$]", shown)
    return Format(
        percent=kind == "percentage",
        currency=currency[0] if currency else "",
        decimals=len(tail[1]) if tail and not grouped and "E" not in shown else None,
        digits=len(shown) if shown.isdigit() else 0,
    )
