"""Scanning a sheet of an XLSX file. Patterns find its cells, since parsing its XML would double the time to read."""

import re
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from lxml import etree

from pipeline.read import limits
from pipeline.read.number_format import BUILT_IN, PLAIN, NumberFormat, as_cell, number_cell, read_format
from pipeline.read.table import UNSAVED_FORMULA
from pipeline.read.workbook.scan import CellIndex, SheetScan, parse_xml, unstruck
from pipeline.read.workbook.xlsx_pictures import links_of, pictures_in_cells, pictures_over_cells

_SHARED = "xl/sharedStrings.xml"
_CELL = re.compile(rb"<(?:\w+:)?c\b([^>]*+)(?<!/)>(.*?)(?:</(?:\w+:)?c>|\Z)", re.DOTALL)
_ROW_OR_CELL = re.compile(rb"<(?:\w+:)?(?:row\b([^>]*+)|c\b([^>]*+)(?:(?<=/)|(.*?)(?:</(?:\w+:)?c>|\Z)))", re.DOTALL)
_UNPLACED = re.compile(rb'<(?:\w+:)?c\b(?! r=")')
_REFERENCE = re.compile(rb'\br="([A-Z]+)(\d+)"')
_STYLE = re.compile(rb'\bs="(\d+)"')
_VALUE = re.compile(rb"<(?:\w+:)?v>([^<]+)<")
_FORMULA = re.compile(rb"<(?:\w+:)?f\b")
_PLAIN_NUMBER = re.compile(rb"<v>[-\d.]{1,11}</v>").fullmatch
_KIND = re.compile(rb'\bt="(\w+)"')
_STRIKE = re.compile(rb"<(?:\w+:)?strike\b")
_HIDDEN = re.compile(rb'<(?:\w+:)?(row|col)\b(?=[^>]*\bhidden="(?:1|true)")([^>]*+)')
_ON = ("1", "true")


def scan_xlsx(book: zipfile.ZipFile, sheet: str) -> SheetScan:
    index = parse_xml(book.open("xl/workbook.xml"))
    entry = next(each for each in index.iter("{*}sheet") if each.get("name") == sheet)
    part = links_of(book, "xl/workbook.xml")[next(value for key, value in entry.items() if key.endswith("}id"))]
    data = book.read(part)
    date1904 = any(each.get("date1904") in _ON for each in index.iter("{*}workbookPr"))
    scan, (formats, struck_styles) = SheetScan(), _styles(book)
    shared = re.split(rb"<(?:\w+:)?si\b", book.read(_SHARED) if _SHARED in book.namelist() else b"")[1:]
    rich = {n for n, text in enumerate(shared) if b"strike" in text and _STRIKE.search(text)}
    in_cells = pictures_in_cells(book) if b' vm="' in data else {}
    formulas: dict[CellIndex, bytes] = {}
    # Going by the last value first makes the refusal of a long sheet quick.
    last = max(data.rfind(b"</v>"), data.rfind(b"</is>"), 0)
    if end := _REFERENCE.search(data, max(data.rfind(b"<c ", 0, last), 0), last):
        scan.height = int(end[2])
    for at, attributes, inside in _cells(data):
        if scan.too_large:
            return scan
        scan.height, scan.width = max(scan.height, at[0] + 1), max(scan.width, at[1] + 1)
        if attributes.count(b"=") == 1 and b"r=" in attributes and _PLAIN_NUMBER(inside):  # the commonest cell
            continue
        if not (rich or struck_styles) and attributes.endswith(b' t="s"') and inside[3:-4].isdigit():  # and the next
            scan.characters += len(shared[int(inside[3:-4])])
            continue
        kind = found[1] if (found := _KIND.search(attributes)) else b"n"
        value = found[1] if (found := _VALUE.search(inside)) else b""
        style = int(found[1]) if (formats or struck_styles) and (found := _STYLE.search(attributes)) else 0
        if kind != b"str" and _FORMULA.match(inside):
            formulas[at] = value
        if kind == b"s" and value:
            inside = shared[int(value)]
            scan.characters += len(inside)
        if in_cells and (found := re.search(rb'\bvm="(\d+)"', attributes)) and int(found[1]) in in_cells:
            scan.cells[at], scan.pictures[at] = "", in_cells[int(found[1])]
        elif style in struck_styles or (int(value or -1) in rich if kind == b"s" else _STRIKE.search(inside)):
            runs = _runs(inside, style in struck_styles)
            if any(is_struck for _, is_struck in runs):
                scan.strike(at, as_cell(unstruck(runs)))
        elif kind == b"e":
            scan.cells[at] = value.decode() or "#VALUE!"
        elif kind == b"b" and value:
            scan.cells[at] = "TRUE" if value in (b"1", b"true") else "FALSE"
        elif kind == b"n" and value and (style in formats or (len(value) > 11 and b"." in value[:11])):
            scan.cells[at] = number_cell(float(value), formats.get(style, PLAIN), date1904)
    # A program that writes formulas cannot work them out: it saves 0 or nothing, and asks for a calculation.
    is_due = any(each.get("fullCalcOnLoad") in _ON for each in index.iter("{*}calcPr"))
    unsaved = (b"", b"0") if is_due and set(formulas.values()) <= {b"", b"0"} else (b"",)
    scan.cells |= {at: UNSAVED_FORMULA for at, value in formulas.items() if value in unsaved}
    scan.pictures = pictures_over_cells(book, part, data, scan) | scan.pictures
    for kind, attributes in _HIDDEN.findall(data) if b"hidden=" in data else ():
        given = {key: int(number) for key, number in re.findall(rb'\b(r|min|max)="(\d+)"', attributes)}
        if kind == b"col":
            scan.hidden_columns.update(range(given[b"min"] - 1, min(given[b"max"], limits.COLUMNS)))
        elif b"r" in given:
            scan.hidden_rows.add(given[b"r"] - 1)
    return scan


def _cells(data: bytes) -> Iterator[tuple[CellIndex, bytes, bytes]]:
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


def _styles(book: zipfile.ZipFile) -> tuple[dict[int, NumberFormat], set[int]]:
    """The number format of each cell style that has one, and the styles whose font is struck out."""
    if "xl/styles.xml" not in book.namelist():
        return {}, set()
    root = parse_xml(book.open("xl/styles.xml"))
    own = {int(each.get("numFmtId")): each.get("formatCode", "") for each in root.iterfind("{*}numFmts/{*}numFmt")}
    fonts = {str(n) for n, font in enumerate(root.iterfind("{*}fonts/{*}font")) if _is_struck(font)}
    codes, styles = BUILT_IN | own, list(enumerate(root.iterfind("{*}cellXfs/{*}xf")))
    formats = {n: read_format(codes.get(int(style.get("numFmtId", 0)), "")) for n, style in styles}
    struck = {n for n, style in styles if style.get("fontId") in fonts}
    return {n: form for n, form in formats.items() if form is not PLAIN}, struck


def _is_struck(font: Any) -> bool:
    return any(each.get("val", "1") in _ON for each in font.iterfind("{*}strike"))


def _runs(xml: bytes, is_cell_struck: bool) -> list[tuple[str, bool]]:
    """Each run of a text, and whether it is struck out. A run with no font of its own has the cell's."""
    runs = []
    for run in re.finditer(rb"(?s)<(?:\w+:)?r>(.*?)(?:</(?:\w+:)?r>|\Z)", xml):
        root = etree.fromstring(b"<r>%s</r>" % re.sub(rb"(</?)\w+:", rb"\1", run[1]))
        text = re.sub(r"_x([0-9A-F]{4})_", lambda code: chr(int(code[1], 16)), root.findtext("t", ""))
        runs.append((text, is_cell_struck if (font := root.find("rPr")) is None else _is_struck(font)))
    return runs or [("", is_cell_struck)]
