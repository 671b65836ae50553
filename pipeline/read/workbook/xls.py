"""Reading a sheet of an old XLS file, through xlrd."""

from typing import Any

import xlrd

from pipeline.read.number_format import BUILT_IN, PLAIN, as_cell, number_cell, read_format
from pipeline.read.table import UNSAVED_FORMULA
from pipeline.read.workbook.scan import SheetScan, unstruck


def read_xls(book: Any, name: str, is_uncalculated: bool) -> tuple[list[list[str]], SheetScan]:
    sheet = book.sheet_by_name(name)
    scan = SheetScan(merged=[(top, end, left) for top, end, left, _ in sheet.merged_cells])
    scan.hidden_rows = {row for row, info in sheet.rowinfo_map.items() if info.hidden}
    scan.hidden_columns = {column for column, info in sheet.colinfo_map.items() if info.hidden}
    codes = {key: each.format_str or "" for key, each in book.format_map.items()}
    codes |= {key: code for key, code in BUILT_IN.items() if key not in (5, 6, 7, 8, 42, 44)}  # money follows the file

    def cell_of(row: int, column: int, cell: Any) -> str:
        style = book.xf_list[cell.xf_index]
        fonts = [(0, style.font_index), *sheet.rich_text_runlist_map.get((row, column), ())]
        if cell.value != "" and any(book.font_list[font].struck_out for _, font in fonts):
            text, ends = str(cell.value), [*(start for start, _ in fonts[1:]), None]
            runs = [
                (text[at:end], book.font_list[font].struck_out) for (at, font), end in zip(fonts, ends, strict=True)
            ]
            scan.strike((row, column), as_cell(unstruck(runs)))
        if is_uncalculated and cell.ctype == xlrd.XL_CELL_TEXT and not cell.value:  # only a formula gives empty text
            return UNSAVED_FORMULA
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(cell.value, "#VALUE!"))
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return "TRUE" if cell.value else "FALSE"
        if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
            form = read_format(codes.get(style.format_key, ""))
            if form is not PLAIN or cell.value % 1:
                return number_cell(cell.value, form, bool(book.datemode))
        return as_cell(cell.value)

    return [[cell_of(r, c, cell) for c, cell in enumerate(row)] for r, row in enumerate(sheet.get_rows())], scan
