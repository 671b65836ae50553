"""The table that a `sheet` setting names: one sheet, or a list of like sheets that are joined."""

from collections.abc import Collection, Sequence

from pipeline.deck.headers import ALIASES, FIXED, ColumnClaims
from pipeline.deck.model import Settings
from pipeline.diagnostics import Place, Report
from pipeline.read import limits
from pipeline.read.header_row import fold
from pipeline.read.join import join_tables
from pipeline.read.table import CellTable, Column
from pipeline.read.table_file import TableFile


def read_sheets(
    source: TableFile, settings: Settings, known: Collection[str], skip: Collection[str], report: Report
) -> CellTable:
    """`known` and `skip` are those of `TableFile.table`. Where a deck reads several sheets, places name the sheet."""
    wanted = settings.sheet if isinstance(settings.sheet, list) else [settings.sheet]
    has_parts = bool(source.sheets) or "json" in source.path.suffix.lower()
    tables: dict[str, CellTable] = {}  # by sheet, so that one which is listed twice is read once
    for sheet in wanted if has_parts else wanted[:1]:
        by_number = source.sheets[sheet - 1 : sheet] if isinstance(sheet, int) else []
        name = source.sheet_named(str(sheet), *by_number) or str(sheet)
        table = tables[name] = source.table(known, sheet, skip)
        if sheet and has_parts and (wanted[1:] or (settings.components and source.sheets)):
            table.file += f"#{name}"
    if len(tables) == 1:
        return table
    like: Sequence[CellTable] = list(tables.values())
    keyed = [_keyed_columns(each, settings) for each in like]
    rows, columns = sum(len(each.rows) for each in like), len(set[str]().union(*keyed))
    for count, most, unit in ((rows, limits.ROWS, "rows"), (rows * columns, limits.CELLS, "cells")):
        if count > most:
            raise limits.too_large(report, Place(source.file), "The joined table", most, unit)
    return join_tables(like, keyed)


def _keyed_columns(table: CellTable, settings: Settings) -> dict[str, Column]:
    """Each column under what it means, so that one sheet's Qty joins another's Count."""
    claims = ColumnClaims(table, settings.columns, Report())
    claims.claim_chosen(FIXED)
    for key in FIXED:
        claims.claim(key, [key, *ALIASES.get(key, ())])
    meanings = {column: f"={key}" for key, column in claims.columns.items()}
    keyed: dict[str, Column] = {}
    for column in table.columns:
        key = meanings.get(column) or fold(column.header) or column.header
        while key in keyed:
            key += "+"
        keyed[key] = column
    return keyed
