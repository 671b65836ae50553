"""XLSX, ODS and XLS workbooks."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pipeline.diagnostics import InputError, Place, Report
from pipeline.read import limits
from pipeline.read.number_format import PLAIN, as_cell, read_format
from pipeline.read.sheet_scan import Merged, SheetScan, ods_marks, xlsx_marks
from pipeline.read.table import CellGrid


class Workbook:
    """`sheets` lists the visible ones first."""

    def __init__(self, data: bytes, file: str, report: Report) -> None:
        self._file, self._report = file, report
        self._zip: zipfile.ZipFile | None = None
        self._ods: dict[str, SheetScan] | None = None
        self._book: Any
        with self._reading():
            hidden = self._open_zipped(data) if data.startswith(b"PK") else self._open_xls(data)
        self.sheets = sorted(hidden, key=hidden.__getitem__)

    def grid(self, sheet: str) -> CellGrid:
        with self._reading():
            rows, merged = self._zipped_rows(self._zip, sheet) if self._zip else self._xls_rows(sheet)
            _fill_merged(rows, merged)
            return CellGrid(self._file, [(number, row) for number, row in enumerate(rows, 1) if any(row)])

    def _open_zipped(self, data: bytes) -> dict[str, bool]:
        from python_calamine import CalamineWorkbook, SheetVisibleEnum

        self._zip = zipfile.ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in self._zip.infolist()) > limits.UNPACKED_BYTES:
            what = "The unpacked workbook"
            raise limits.too_large(self._report, Place(self._file), what, limits.UNPACKED_BYTES, "bytes")
        if "content.xml" in self._zip.namelist():
            self._ods = ods_marks(self._zip)
            for marks in self._ods.values():
                self._check_size(marks)
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {sheet.name: sheet.visible != SheetVisibleEnum.Visible for sheet in self._book.sheets_metadata}

    def _zipped_rows(self, book: zipfile.ZipFile, sheet: str) -> tuple[list[list[str]], Merged]:
        marks = self._ods[sheet] if self._ods is not None else xlsx_marks(book, sheet)
        self._check_size(marks)
        opened = self._book.get_sheet_by_name(sheet)
        values = opened.to_python(skip_empty_area=False)
        rows = [[as_cell(value) for value in row] for row in values]
        for (row, column), shown in marks.formats.items():
            if row < len(values) and column < len(values[row]):
                rows[row][column] = as_cell(values[row][column], shown)
        for (row, column), text in marks.texts.items():
            rows += [[] for _ in range(row + 1 - len(rows))]
            rows[row] += [""] * (column + 1 - len(rows[row]))
            rows[row][column] = text
        return rows, marks.merged or [(top, end[0] + 1, left) for (top, left), end in opened.merged_cell_ranges or ()]

    def _open_xls(self, data: bytes) -> dict[str, bool]:
        import xlrd

        self._book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        return {sheet.name: bool(sheet.visibility) for sheet in self._book.sheets()}

    def _xls_rows(self, sheet: str) -> tuple[list[list[str]], Merged]:
        import xlrd

        book = self._book
        codes = {key: read_format(each.format_str or "") for key, each in book.format_map.items()}

        def cell_of(cell: Any) -> str:
            if cell.ctype == xlrd.XL_CELL_ERROR:
                return str(xlrd.error_text_from_code.get(cell.value, "#VALUE!"))
            if cell.ctype == xlrd.XL_CELL_DATE:
                moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
                return as_cell(moment.time() if cell.value < 1 else moment)
            value = bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
            return as_cell(value, codes.get(book.xf_list[cell.xf_index].format_key, PLAIN))

        opened = book.sheet_by_name(sheet)
        rows = [[cell_of(cell) for cell in row] for row in opened.get_rows()]
        return rows, [(top, end, left) for top, end, left, _ in opened.merged_cells]

    def _check_size(self, marks: SheetScan) -> None:
        if marks.too_large:
            most, unit = (limits.CELLS, "cells")
            if marks.height > limits.ROWS:
                most, unit = limits.ROWS, "rows"
            elif marks.width > limits.COLUMNS:
                most, unit = limits.COLUMNS, "columns"
            elif marks.characters > limits.UNPACKED_BYTES:
                most, unit = limits.UNPACKED_BYTES, "bytes"
            raise limits.too_large(self._report, Place(self._file, marks.height), "The sheet", most, unit)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except Exception as error:  # three libraries, and each has many ways to fail on a damaged file
            message = "The workbook cannot be opened. It may be damaged, or protected by a password."
            hint = "open it in your spreadsheet program and save it again as XLSX or CSV"
            raise self._report.fatal("unreadable-file", message, hint, Place(self._file)) from error


def _fill_merged(rows: list[list[str]], merged: Merged) -> None:
    """A cell merged over several cards belongs to each. A row with nothing of its own is no card, and stays empty."""
    reached: dict[int, int] = {}
    for top, end, column in sorted(merged):
        if reached.get(column, 0) <= top < len(rows) and column < len(rows[top]):
            reached[column] = end
            for row in filter(any, rows[top + 1 : end]):
                row += [""] * (column + 1 - len(row))
                row[column] = rows[top][column]
