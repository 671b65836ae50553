"""What we learn of a sheet beyond its plain values, which is all that calamine gives."""

from dataclasses import dataclass, field
from typing import IO, Any

from lxml import etree

from pipeline.read import limits
from pipeline.read.table import SheetPicture

CellIndex = tuple[int, int]  # a row and a column, from 0
Merged = list[tuple[int, int, int]]  # of each block of merged cells: its first row, the row after it, and its column


@dataclass
class SheetScan:
    """The scan also measures the sheet, because calamine allocates its whole rectangle at once."""

    cells: dict[CellIndex, str] = field(default_factory=dict)  # those that differ from their plain value
    struck: list[CellIndex] = field(default_factory=list)  # cells that lost struck-out text
    pictures: dict[CellIndex, SheetPicture] = field(default_factory=dict)
    has_loose_pictures: bool = False  # which we cannot give to a row
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged: Merged = field(default_factory=list)
    height: int = 0  # up to the last cell that holds anything
    width: int = 0
    characters: int = 0  # a text that is stored once may fill a million cells

    def strike(self, spot: CellIndex, left: str = "") -> None:
        self.cells[spot] = left
        self.struck.append(spot)

    @property
    def too_large(self) -> bool:
        return (
            self.height > limits.ROWS + 100
            or self.width > limits.COLUMNS
            or self.height * self.width > limits.CELLS
            or self.characters > limits.UNPACKED_BYTES
        )


def unstruck(runs: list[tuple[str, bool]]) -> str:
    """A cell's text without its struck-out runs, and without the double spaces that they leave."""
    text = ""
    for (run, is_struck), (_, follows_struck) in zip(runs, [("", False), *runs], strict=False):
        if not is_struck:
            text += run.lstrip(" ") if follows_struck and text.endswith(" ") else run
    return text


def parse_xml(stream: IO[bytes]) -> Any:
    with stream:
        return etree.parse(stream, etree.XMLParser(resolve_entities=False, no_network=True)).getroot()
