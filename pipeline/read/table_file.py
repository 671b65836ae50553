"""One file of tables. Its content decides how it is read, since extensions are often wrong."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.diagnostics import Place, Report, and_list, did_you_mean, quote
from pipeline.read.delimited import read_delimited
from pipeline.read.encoding import LINE_BREAK, decode
from pipeline.read.files import read_bytes
from pipeline.read.header_row import find_table, fold
from pipeline.read.table import CellGrid, CellTable

if TYPE_CHECKING:
    from pipeline.read.workbook.book import Workbook

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods", ".xls", ".xlsm", ".json", ".jsonl", ".ndjson", ".txt")
_JSON_START = re.compile(r"\s*+(?:(?://|#)[^\n]*+\s*+|/\*.*?\*/\s*+)*+(?:\{|\[\s*[\[{\"'/\]])", re.DOTALL)


class TableFile:
    """A CSV, JSON or workbook file. `file` is its name in messages, and `sheets` is empty unless it is a workbook."""

    def __init__(self, path: Path, file: str, report: Report, encoding: str | None = None) -> None:
        self.path, self.file = path, file
        self._report, self._encoding = report, encoding
        self._data = read_bytes(path, file, report)
        self._book: Workbook | None = None
        if self._data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            from pipeline.read.workbook import book

            self._book = book.Workbook(self._data, file, report)
        self.sheets = self._book.sheets if self._book else []
        self.visible_sheets = self._book.visible_sheets if self._book else []

    def sheet_named(self, *names: str) -> str | None:
        return next((sheet for name in names for sheet in self.sheets if fold(sheet) == fold(name)), None)

    def headers_of(self, sheet: str) -> set[str]:
        """The folded cells of a sheet's first rows."""
        rows = self._book.grid(sheet).rows[:5] if self._book else []
        return {fold(cell) for _, row in rows for cell in row}

    def table(
        self,
        known: Collection[str],
        sheet: str | int | None = None,
        skip: Collection[str] = (),
        report: Report | None = None,
    ) -> CellTable:
        """`known` holds the folded headers to expect. With no `sheet`, it is the first table that is not in `skip`."""
        grid = self._sheet(self._book, sheet, skip) if self._book else self._text(sheet)
        return find_table(grid, known, report or self._report)

    def _text(self, key: str | int | None) -> CellGrid:
        text = decode(self._data, self.file, self._report, self._encoding, LINE_BREAK)
        if fenced := re.fullmatch(r"\s*```\w*(\n.*)\n```\s*", text, re.DOTALL):  # pasted from a chat or a README
            text = fenced[1]
        if "json" in self.path.suffix.lower() or _JSON_START.match(text[:20_000]):
            from pipeline.read.json_table import read_records

            return read_records(
                text.replace(LINE_BREAK, "\n"), self.file, self._report, key if isinstance(key, str) else None
            )
        if re.match(r"\s*(%PDF|<\?xml|<!doctype|<html|<table|\{\\rtf)", text[:200], re.IGNORECASE):
            hint = "open it in your spreadsheet program and save it as XLSX or CSV"
            raise self._report.fatal("unreadable-file", "This is a document and not a table.", hint, Place(self.file))
        return read_delimited(text, self.file, self._report)

    def _sheet(self, book: "Workbook", wanted: str | int | None, skip: Collection[str]) -> CellGrid:
        if wanted is not None:
            by_number = self.sheets[wanted - 1 : wanted] if isinstance(wanted, int) else []
            if (name := self.sheet_named(str(wanted), *by_number)) is None:
                hint = did_you_mean(str(wanted), self.sheets)
                raise self._report.fatal("no-sheet", f"There is no sheet {quote(str(wanted))}.", hint, Place(self.file))
            return book.grid(name)
        others = [sheet for sheet in self.sheets if sheet not in skip] or self.sheets
        grid = CellGrid(self.file, [])
        chosen = self.sheet_named("cards")
        for name in [chosen] if chosen else others:
            found = book.grid(name)
            is_table = sum(sum(map(bool, row)) > 1 for _, row in found.rows[:50]) > 1  # and no cover sheet
            if is_table or (found.rows and not grid.rows):
                grid, chosen = found, name
            if is_table:
                break
        if chosen and (rest := [quote(sheet) for sheet in others if sheet != chosen]):
            message = f"The sheet {quote(chosen)} was read, and not {and_list(rest, last='or')}."
            self._report.note(
                "chosen-sheet", message, f"to change that, set sheet = {rest[0]} in deck.toml", Place(self.file)
            )
            grid.guessed_part = chosen
        return grid
