"""What every reader gives: a grid of text cells, and then a table, which is a grid with its header found."""

import zlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from pipeline.diagnostics import Place, Report

if TYPE_CHECKING:
    from zipfile import ZipFile

CURRENCY = r"(?:US|AU?|CA?|NZ|HK|R)?\$|[£€¥₹₩₽₺₪]"
CURRENCY_WORD = r"(?:CHF|EUR|USD|GBP|SEK|NOK|DKK|PLN|CZK|HUF|BRL|CAD|AUD|JPY|INR|kr\.?|Fr\.|Rs\.?)"
UNSAVED_FORMULA = "#FORMULA!"  # stands in a cell whose formula was never worked out


class Number(str):
    """A cell that its file stores as a number, so that its point is surely a decimal point."""

    __slots__ = ()


class Formatted(Number):
    """A workbook's number. As text it is the true quantity, such as 12000; `show()` gives the sheet's own "12k"."""

    show: Callable[[], str]

    def __new__(cls, quantity: str, show: Callable[[], str]) -> "Formatted":
        cell = super().__new__(cls, quantity)
        cell.show = show
        return cell


def as_shown(cell: str) -> str:
    """A cell as text to print."""
    return cell.show() if isinstance(cell, Formatted) else str(cell)


class SheetPicture(NamedTuple):
    """A picture that is stored within a workbook."""

    book: "ZipFile"
    part: str

    def read(self, file: str, report: Report) -> bytes:
        from zipfile import BadZipFile

        try:
            return self.book.read(self.part)
        except (BadZipFile, zlib.error, EOFError, RuntimeError):
            message, hint = f"The workbook's picture {self.part} is damaged.", "put it in again, and save the workbook"
            raise report.fatal("unreadable-file", message, hint, Place(file)) from None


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
    guessed_part: str | None = None  # the sheet or JSON key that was read, if nothing named it and there are others
    hidden_rows: Collection[int] = ()  # by number
    hidden_columns: Collection[int] = ()  # by index
    struck: Collection[str] = ()  # the cells that lost struck-out text, such as C3
    pictures: Mapping[tuple[int, str], SheetPicture] = field(default_factory=dict)  # by row number and letter
    has_loose_pictures: bool = False


@dataclass(eq=False)
class Column:
    header: str
    letter: str | None
    cells: list[str]
    is_hidden: bool = False


@dataclass
class CellTable:
    """Named columns of text cells. `rows` holds each row's number as a spreadsheet shows it, for messages."""

    file: str
    rows: list[int]
    columns: list[Column]
    header_row: int | None = None
    separator: str | None = None
    names: list[str] = field(default_factory=list)  # of the rows, for messages, once they are known
    guessed_part: str | None = None
    pictures: Mapping[tuple[int, str], SheetPicture] = field(default_factory=dict)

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
