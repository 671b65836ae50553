"""The table that a `sheet` setting names: one sheet, or a list of like sheets that are joined."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from pipeline.deck.guess_columns import guess_name
from pipeline.deck.header_words import COUNT
from pipeline.deck.headers import FIXED, ColumnClaims
from pipeline.deck.model import DeckCard, Origin, Settings
from pipeline.diagnostics import InputError, Place, Report
from pipeline.read import limits
from pipeline.read.header_row import fold
from pipeline.read.join import JoinedTable, join_tables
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


def sheets_within(
    table: CellTable, cards: Sequence[DeckCard], origin: Origin
) -> Iterator[tuple[CellTable, Sequence[DeckCard], Origin]]:
    """Each sheet of a joined table, with its own cards and letters. Any other table is its own one sheet."""
    if not isinstance(table, JoinedTable):
        yield table, cards, origin
        return
    for sheet in table.sheets:
        if own := [card for card in cards if origin.place(card.row).file == sheet.file]:
            places = {key: origin.place(own[0].row, key) for key in origin.columns}
            yield sheet, own, Origin(sheet.file, {key: (at.letter, at.header or "") for key, at in places.items()})


def _keyed_columns(table: CellTable, settings: Settings) -> dict[str, Column]:
    """Each column under what it means, so that one sheet's Qty joins another's Count."""
    claims = ColumnClaims(table, settings.columns, Report())
    claims.claim_chosen(FIXED)
    for key in FIXED:
        claims.claim(key, [key])
    if claims.lacks("count") and (copies := claims.headed(COUNT)):
        claims.columns["count"] = copies[0]
    with suppress(InputError):
        guess_name(claims, (), False, Report())
    meanings = {column: f"={key}" for key, column in reversed(claims.columns.items())}
    keyed: dict[str, Column] = {}
    for column in table.columns:
        key = meanings.get(column) or fold(column.header) or column.header
        while key in keyed:
            key += "+"
        keyed[key] = column
    return keyed
