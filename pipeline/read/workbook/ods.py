"""Scanning the sheets of an ODS file, which stores what each cell shows beside its value."""

import re
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import Any

from lxml import etree

from pipeline.read import limits
from pipeline.read.number_format import NumberFormat, as_cell, currency_and_unit, date_cell, quantity_text
from pipeline.read.table import UNSAVED_FORMULA, Formatted, SheetPicture
from pipeline.read.workbook.scan import SheetScan, unstruck

_TABLE, _OFFICE, _STYLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{space}:1.0}}" for space in ("table", "office", "style", "text")
)
_LINK = "{http://www.w3.org/1999/xlink}href"


def scan_ods(book: zipfile.ZipFile) -> dict[str, SheetScan]:
    """Every sheet, since calamine reads them all on opening."""
    sheets: dict[str, SheetScan] = {}
    strikes: dict[str, bool] = {}  # by style: whether it turns striking out on, or off
    scan, row, column = SheetScan(), 0, 0
    tags = [f"{_STYLE}style", *(_TABLE + tag for tag in ("table", "table-row", "table-column", "shapes"))]
    for event, element in etree.iterparse(book.open("content.xml"), ("start", "end"), tag=tags, resolve_entities=False):
        tag = element.tag.rpartition("}")[2]
        is_hidden = element.get(f"{_TABLE}visibility", "visible") != "visible"
        if event == "start":
            if tag == "table":
                scan, row, column = sheets.setdefault(element.get(f"{_TABLE}name", ""), SheetScan()), 0, 0
        elif tag == "style":
            for each in element.iterfind(f"*[@{_STYLE}text-line-through-style]"):
                strikes[element.get(f"{_STYLE}name")] = each.get(f"{_STYLE}text-line-through-style") != "none"
        elif tag == "shapes":
            scan.has_loose_pictures = element.find(".//{*}image") is not None
        elif tag == "table-column":
            columns = range(column, column := column + int(element.get(f"{_TABLE}number-columns-repeated", 1)))
            scan.hidden_columns.update(range(columns.start, min(column, limits.COLUMNS)) if is_hidden else ())
        elif tag == "table-row":
            rows = range(row, row := row + int(element.get(f"{_TABLE}number-rows-repeated", 1)))
            _scan_row(book, element, rows, strikes, scan)
            element.clear()
            if scan.too_large:
                break
            scan.hidden_rows.update(rows if is_hidden and scan.height == row else ())
    return sheets


def _scan_row(book: zipfile.ZipFile, element: Any, rows: range, strikes: dict[str, bool], scan: SheetScan) -> None:
    column = 0
    for cell in element:
        columns = range(column, column := column + int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
        kind, formula = cell.get(f"{_OFFICE}value-type"), cell.get(f"{_TABLE}formula")
        if not (kind or formula or len(cell)):
            continue
        scan.height, scan.width = rows.stop, max(scan.width, columns.stop)
        shown = "".join(text for line in cell.iterfind("{*}p") for text in line.itertext())
        scan.characters += len(shown) * len(rows) * len(columns)
        if scan.too_large:
            return
        if (span := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
            scan.merged.append((rows.start, rows.start + span, columns.start))
        value, text = cell.get(f"{_OFFICE}value", ""), None
        spots = [(r, c) for r in rows for c in columns]
        runs = list(_runs(cell, strikes, strikes.get(cell.get(f"{_TABLE}style-name"), False))) if strikes else []
        if any(is_struck and run.strip() for run, is_struck in runs):
            text = as_cell(unstruck(runs))
            scan.struck += spots
        elif formula and (shown.startswith(("#", "Err:")) or not (kind or len(cell))):
            text = shown or UNSAVED_FORMULA
        elif kind in ("percentage", "currency", "float") and shown and shown != value:
            text = Formatted(quantity_text(float(value or 0), _format(kind, shown, value)), partial(as_cell, shown))
        elif kind in ("date", "time", "boolean") and shown:
            text = as_cell(shown) if kind == "boolean" else date_cell(as_cell(shown))
        if text is not None:
            scan.cells.update(dict.fromkeys(spots, text))
        for frame in cell.iterchildren("{*}frame"):
            parts = (image.get(_LINK, "").removeprefix("./") for image in frame.iterchildren("{*}image"))
            if (part := next((each for each in parts if each in book.NameToInfo), "")) and spots[
                0
            ] not in scan.pictures:
                scan.pictures[spots[0]] = SheetPicture(book, part)
            elif frame.find("{*}image") is not None:
                scan.has_loose_pictures = True


def _runs(element: Any, strikes: dict[str, bool], is_struck: bool) -> Iterator[tuple[str, bool]]:
    """Each piece of text within a cell, and whether it is struck out."""
    for child in element:
        if str(child.tag).startswith(_TEXT):
            own = strikes.get(child.get(f"{_TEXT}style-name"), is_struck)
            gap = {"p": "\n", "line-break": "\n", "s": " ", "tab": " "}.get(child.tag.removeprefix(_TEXT), "")
            yield from ((gap, False), (child.text or "", own)) if gap else [(child.text or "", own)]
            yield from _runs(child, strikes, own)
        if child.tail and element.tag.startswith(_TEXT):
            yield child.tail, is_struck


def _format(kind: str, shown: str, value: str) -> NumberFormat:
    """From the text that the cell shows."""
    tail = re.search(r"[.,](\d+)\D*$", shown)
    digits = re.sub(r"\D", "", shown)
    grouped = tail and len(tail[1]) == 3 and digits == value.lstrip("-")
    decimals = len(tail[1]) if tail and not grouped else 0
    # "12k" shows 12000 on another scale, and a fraction or an exponent says nothing of its decimals.
    scale = 100 if kind == "percentage" else 1
    is_plain = 0 < len(digits) < 99 and abs(int(digits) / 10**decimals - abs(float(value or 0)) * scale) <= 1
    is_plain = is_plain and not re.search(r"\d[E/]", shown)
    words = re.split(r"\d", shown)
    currency, unit = currency_and_unit(words[0], words[-1] if is_plain else "")
    places = decimals if is_plain else 3 if re.search(r"\d/\d", shown) else None
    return NumberFormat("", False, kind == "percentage", currency, places, len(shown) * shown.isdigit(), unit)
