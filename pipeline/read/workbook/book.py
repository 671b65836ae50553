"""Opening a workbook of any of the three formats, and reading its sheets as they are shown."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pipeline.diagnostics import InputError, Place, Report
from pipeline.read import limits
from pipeline.read.number_format import as_cell
from pipeline.read.table import CellGrid, letter
from pipeline.read.workbook.ods import scan_ods
from pipeline.read.workbook.scan import Merged, SheetScan
from pipeline.read.workbook.xlsx import scan_xlsx

# The record of who saved an XLS file, as xlwt writes it, for pandas and others too. xlwt calculates nothing.
_BY_XLWT = b"\x5c\x00\x70\x00None    "


class Workbook:
    """`sheets` lists the visible ones first."""

    def __init__(self, data: bytes, file: str, report: Report) -> None:
        self._file, self._report = file, report
        self._zip: zipfile.ZipFile | None = None
        self._ods: dict[str, SheetScan] | None = None
        self._book: Any
        self._has_xls_pictures = self._is_uncalculated = False
        self._grids: dict[str, CellGrid] = {}
        with self._reading():
            hidden = self._open_zipped(data) if data.startswith(b"PK") else self._open_xls(data)
        self.sheets = sorted(hidden, key=hidden.__getitem__)
        self.visible_sheets = [sheet for sheet in self.sheets if not hidden[sheet]]

    def grid(self, sheet: str) -> CellGrid:
        if sheet not in self._grids:
            with self._reading():
                rows, scan = self._zipped_rows(self._zip, sheet) if self._zip else self._xls_rows(sheet)
                for (row, column), text in scan.cells.items():
                    if row >= len(rows) or column >= len(rows[row]):
                        rows += [[] for _ in range(row + 1 - len(rows))]
                        rows[row] += [""] * (column + 1 - len(rows[row]))
                    rows[row][column] = text
                _fill_merged(rows, scan.merged)
                self._grids[sheet] = CellGrid(
                    self._file,
                    [(number, row) for number, row in enumerate(rows, 1) if any(row)],
                    hidden_rows={row + 1 for row in scan.hidden_rows},
                    hidden_columns=scan.hidden_columns,
                    struck=[f"{letter(column)}{row + 1}" for row, column in scan.struck],
                    pictures={(row + 1, letter(column)): each for (row, column), each in sorted(scan.pictures.items())},
                    has_loose_pictures=scan.has_loose_pictures or self._has_xls_pictures,
                )
        return self._grids[sheet]

    def _open_zipped(self, data: bytes) -> dict[str, bool]:
        from python_calamine import CalamineWorkbook, SheetVisibleEnum

        self._zip = zipfile.ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in self._zip.infolist()) > limits.UNPACKED_BYTES:
            what = "The unpacked workbook"
            raise limits.too_large(self._report, Place(self._file), what, limits.UNPACKED_BYTES, "bytes")
        if "content.xml" in self._zip.namelist():
            self._ods = scan_ods(self._zip)
            for scan in self._ods.values():
                self._check_size(scan)
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {sheet.name: sheet.visible != SheetVisibleEnum.Visible for sheet in self._book.sheets_metadata}

    def _zipped_rows(self, book: zipfile.ZipFile, sheet: str) -> tuple[list[list[str]], SheetScan]:
        scan = self._ods[sheet] if self._ods is not None else scan_xlsx(book, sheet)
        self._check_size(scan)
        is_xlsx = self._ods is None  # calamine refuses to list an ODS file's merged cells: its scan has them
        opened = self._book.get_sheet_by_name(sheet, load_merged_cells=is_xlsx)
        if is_xlsx:
            scan.merged = [(top, end[0] + 1, left) for (top, left), end in opened.merged_cell_ranges]
        return [[as_cell(value) for value in row] for row in opened.to_python(skip_empty_area=False)], scan

    def _open_xls(self, data: bytes) -> dict[str, bool]:
        import xlrd

        self._has_xls_pictures = b"\x89PNG\r\n" in data or b"\xff\xd8\xff\xe0" in data  # which xlrd cannot read
        self._is_uncalculated = _BY_XLWT in data
        self._book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        return {sheet.name: bool(sheet.visibility) for sheet in self._book.sheets()}

    def _xls_rows(self, sheet: str) -> tuple[list[list[str]], SheetScan]:
        from pipeline.read.workbook.xls import read_xls

        return read_xls(self._book, sheet, self._is_uncalculated)

    def _check_size(self, scan: SheetScan) -> None:
        if scan.too_large:
            most, unit = (limits.CELLS, "cells")
            if scan.height > limits.ROWS:
                most, unit = limits.ROWS, "rows"
            elif scan.width > limits.COLUMNS:
                most, unit = limits.COLUMNS, "columns"
            elif scan.characters > limits.UNPACKED_BYTES:
                most, unit = limits.UNPACKED_BYTES, "bytes"
            raise limits.too_large(self._report, Place(self._file, scan.height), "The sheet", most, unit)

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
