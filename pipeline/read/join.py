"""Like sheets as one table, whose rows still know the sheet and the letters that they came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from pipeline.diagnostics import Place
from pipeline.read.table import CellTable, Column


class JoinedRow(int):
    """A row's number within its own sheet. In a message it prints as "5 of Tools"."""

    file: str  # as in game.xlsx#Tools
    columns: Mapping[str, Column]  # the sheet's own, by the joined table's headers

    def __str__(self) -> str:
        return f"{int(self)} of {self.file.rpartition('#')[2]}"


def in_own_sheet(place: Place) -> Place:
    """A place in a joined table, as its own sheet shows it. Any other place stays as it is."""
    if not isinstance(row := place.row, JoinedRow):
        return place
    own = row.columns.get(place.header or "", Column(place.header or "", None, []))
    return replace(place, file=row.file, row=int(row), letter=own.letter, header=own.header or None)


@dataclass
class JoinedTable(CellTable):
    header_places: Mapping[str, Place] = field(default_factory=dict)  # in the first sheet that has each header
    sheets: Sequence[CellTable] = ()

    def place(self, index: int | None, column: Column | None = None, key: str | None = None) -> Place:
        if index is None and column and column.header in self.header_places:
            return replace(self.header_places[column.header], column=key or column.header)
        return in_own_sheet(super().place(index, column, key))


def join_tables(tables: Sequence[CellTable], keyed: Sequence[Mapping[str, Column]]) -> CellTable:
    """One table of all their rows. `keyed` holds each table's columns, under keys that are equal for like columns.

    A column that a sheet lacks is blank in that sheet's rows.
    """
    columns: dict[str, Column] = {}
    places: dict[str, Place] = {}
    for table, own in zip(tables, keyed, strict=True):
        for key, column in own.items():
            if key not in columns:
                columns[key], places[column.header] = replace(column, cells=[]), table.place(None, column)
    rows: list[int] = []
    for table, own in zip(tables, keyed, strict=True):
        headers = {columns[key].header: replace(column, cells=[]) for key, column in own.items()}
        for number in table.rows:
            rows.append(row := JoinedRow(number))
            row.file, row.columns = table.file, headers
        for key, column in columns.items():
            column.cells += own[key].cells if key in own else [""] * len(table.rows)
    first = tables[0]
    return JoinedTable(first.file, rows, [*columns.values()], first.header_row, header_places=places, sheets=tables)
