"""What every reader gives: a grid of text cells, and then a table, which is a grid with its header found."""

from dataclasses import dataclass, field, replace

from pipeline.diagnostics import Place


class Number(str):
    """A cell that its file stores as a number, so that its point is surely a decimal point."""

    __slots__ = ()


class Date(str):
    """A cell that its file stores as a date or a time."""

    __slots__ = ()


@dataclass
class CellGrid:
    """The rows of a file or a sheet, before the header is found."""

    file: str
    rows: list[tuple[int, list[str]]]  # each with its number; empty rows are left out
    separator: str | None = None  # of a text file
    keyed: bool = False  # the first row is surely the header, and columns have no letters


@dataclass(eq=False)
class Column:
    header: str
    letter: str | None
    cells: list[str]


@dataclass
class CellTable:
    """Named columns of text cells. `rows` holds each row's number as a spreadsheet shows it, for messages."""

    file: str
    rows: list[int]
    columns: list[Column]
    header_row: int | None = None
    separator: str | None = None
    names: list[str] = field(default_factory=list)  # of the rows, for messages, once they are known

    def place(self, index: int | None, column: Column | None = None, key: str | None = None) -> Place:
        """A cell, by its index among the rows. With no index, the column's header."""
        row = self.header_row if index is None else self.rows[index]
        name = self.names[index] if self.names and index is not None else None
        if column is None:
            return Place(self.file, row, key, name)
        return Place(self.file, row, key or column.header, name, column.letter, column.header)

    def keep(self, indexes: list[int]) -> None:
        """Drop all other rows."""
        self.rows = [self.rows[i] for i in indexes]
        self.names = self.names and [self.names[i] for i in indexes]
        for column in self.columns:
            column.cells = [column.cells[i] for i in indexes]

    def copy(self) -> "CellTable":
        return replace(self, columns=[replace(column) for column in self.columns])


def letter(index: int) -> str:
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)
