"""Which pieces lie where on which sheet. Lengths are in points.

Pieces of one size lie in a block of rows and columns. Where blocks share a sheet, straight cuts part them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, count, groupby, product
from math import ceil, prod
from operator import attrgetter
from typing import NamedTuple

from pipeline.diagnostics import UsageError
from pipeline.pdf import MM, PieceOutline, Point
from pipeline.press.piece import Piece, outline_of

BETWEEN_BLOCKS = 6 * MM  # room for the crop marks of both
_TOKEN_GAP = 2 * MM  # room for scissors
_SMALLEST = 8 * MM  # no piece is narrower


class SheetFormat(NamedTuple):
    """The paper, and the room around each piece."""

    paper: Point
    bleed: float = 0
    margin: float = 0
    gap: float | None = None  # between one piece's bleed and the next; None for the usual
    gutter: float = 0  # down the middle, for a fold: fronts fill the left half
    cut_lines: bool | None = None  # None draws them round tokens only

    def area(self, page: Point) -> Point:
        width = page[0] - 2 * self.margin
        return (width - self.gutter) / 2 if self.gutter else width, page[1] - 2 * self.margin


class Spot(NamedTuple):
    """A piece on a page: its middle from the bottom left, and its anticlockwise turn in degrees."""

    piece: Piece
    x: float
    y: float
    turn: int


class _Space(NamedTuple):
    """A free rectangle of a sheet, from the top left of its printable area."""

    sheet: int
    x: float
    y: float
    width: float
    height: float


class _Grid(NamedTuple):
    cell: Point  # with its bleed
    gap: float
    columns: int
    rows: int

    @property
    def slots(self) -> int:
        return self.columns * self.rows

    def span(self, columns: int, rows: int) -> Point:
        return columns * (self.cell[0] + self.gap) - self.gap, rows * (self.cell[1] + self.gap) - self.gap


@dataclass
class _Run:
    """The copies that can share a block."""

    cell: Point
    gap: float
    pieces: list[Piece] = field(default_factory=list)

    def grid(self, width: float, height: float, may_turn: bool) -> _Grid:
        grids = []
        for cell in (self.cell, self.cell[::-1])[: 1 + may_turn]:
            fits = (
                (room + self.gap + 0.01) // (side + self.gap) for room, side in zip((width, height), cell, strict=True)
            )
            grids.append(_Grid(cell, self.gap, *(max(0, int(each)) for each in fits)))
        return max(grids, key=lambda grid: grid.slots)


class _Cluster(NamedTuple):
    space: _Space
    grid: _Grid
    pieces: Sequence[Piece]

    @property
    def size(self) -> Point:
        return self.grid.span(min(len(self.pieces), self.grid.columns), ceil(len(self.pieces) / self.grid.columns))

    def spaces_left(self) -> list[_Space]:
        """Below the block, beside it, and at the end of a short last row."""
        (sheet, x, y, room_x, room_y), (width, height), apart = self.space, self.size, BETWEEN_BLOCKS
        below = _Space(sheet, x, y + height + apart, room_x, room_y - height - apart)
        beside_height = height if below.height >= _SMALLEST else room_y
        spaces = [below, _Space(sheet, x + width + apart, y, room_x - width - apart, beside_height)]
        full_rows, rest = divmod(len(self.pieces), self.grid.columns)
        if full_rows and rest:
            left, top = (side + apart for side in self.grid.span(rest, full_rows))
            spaces.append(_Space(sheet, x + left, y + top, width - left, beside_height - top))
        return [space for space in spaces if min(space.width, space.height) >= _SMALLEST]


class SheetPlan:
    """Every copy of the pieces, on as few sheets as we can find. Raises UsageError if one fits no sheet.

    Sizes share a sheet, or pieces lie on their side, only if that saves a sheet. All pages lie the same way, since
    printers differ in how they turn a page that lies the other way.
    """

    def __init__(self, pieces: Sequence[Piece], format: SheetFormat) -> None:
        self.pieces, self.format = pieces, format
        upright = min(format.paper), max(format.paper)
        runs = {may_turn: self._runs(may_turn) for may_turn in (False, True)}
        choices = (False, True) if len(runs[False]) > 1 else (False,)
        tried = []
        for may_share, may_turn, largest_first in product(choices, repeat=3):
            ordered = sorted(runs[may_turn], key=lambda run: -prod(run.cell) * largest_first)
            for page in (upright, upright[::-1]) if may_share or not largest_first else ():
                if sheets := _pack(ordered, format.area(page), may_share, may_turn):
                    rank = len(sheets), may_share, may_turn, largest_first, -sheets[0][0].grid.slots
                    tried.append((rank, page, sheets))
        if not tried:
            raise self._refusal()
        _, self.page, self._sheets = min(tried, key=lambda each: each[0])

    def __len__(self) -> int:
        return len(self._sheets)

    def __iter__(self) -> Iterator[list[list[Spot]]]:
        """For each sheet, the fronts of each of its blocks."""
        for blocks in self._sheets:
            if blocks[1:]:
                width, height = (max(each.space[1 + axis] + each.size[axis] for each in blocks) for axis in (0, 1))
            else:  # a last sheet is cut just where the full ones are
                width, height = blocks[0].grid.span(blocks[0].grid.columns, blocks[0].grid.rows)
            yield [list(self._spots(block, width, height)) for block in blocks]

    def _spots(self, block: _Cluster, width: float, height: float) -> Iterator[Spot]:
        """The sheet's blocks, of this size in all, lie in the middle of the page; or run outward from the fold."""
        cell, gap, columns, _ = block.grid
        for index, piece in enumerate(block.pieces):
            row, column = divmod(index, columns)
            x = block.space.x + column * (cell[0] + gap) + cell[0] / 2
            y = block.space.y + row * (cell[1] + gap) + cell[1] / 2
            x = (self.page[0] - self.format.gutter) / 2 - x if self.format.gutter else (self.page[0] - width) / 2 + x
            is_turned = abs(outline_of(piece.front).extent(self.format.bleed)[0] - cell[0]) > 0.02
            yield Spot(piece, x, (self.page[1] + height) / 2 - y, 90 * is_turned)

    def _runs(self, may_turn: bool) -> list[_Run]:
        runs: dict[object, _Run] = {}
        for size, pieces in groupby(self.pieces, attrgetter("front.shape", "front.width", "front.height")):
            outline = PieceOutline(*size)
            cell = outline.extent(self.format.bleed)
            sides = [round(side, 2) for side in (sorted(cell) if may_turn else cell)]
            usual = 0 if outline.shape == "rectangle" else _TOKEN_GAP
            run = runs.setdefault(
                (outline.shape, *sides), _Run(cell, usual if self.format.gap is None else self.format.gap)
            )
            for piece in pieces:
                run.pieces += [piece] * piece.copies
        return list(runs.values())

    def _refusal(self) -> UsageError:
        outlines: dict[PieceOutline, None] = dict.fromkeys(outline_of(piece.front) for piece in self.pieces)
        pages = [self.format.area(page) for page in (self.format.paper, self.format.paper[::-1])]
        misfits = (each for each in outlines if not any(
            _Run(each.extent(self.format.bleed), 0).grid(*page, may_turn=False).slots for page in pages
        ))  # fmt: skip
        piece = next(misfits, next(iter(outlines)))
        sizes = [
            f"{width / MM:g} × {height / MM:g} mm" for width, height in ((piece.width, piece.height), self.format.paper)
        ]
        what = f"A card and its back, each of {sizes[0]}," if self.format.gutter else f"A card of {sizes[0]}"
        return UsageError(f"{what} will not fit on {sizes[1]} with its bleed and margin. Use a larger --paper.")


def _pack(runs: Sequence[_Run], area: Point, may_share: bool, may_turn: bool) -> list[list[_Cluster]] | None:
    """The blocks of each sheet. Each run fills what is free, from the last sheet back, and then takes new sheets."""
    sheets: list[list[_Cluster]] = []
    free: list[_Space] = []
    for run in runs:
        if not run.grid(*area, may_turn).slots:
            return None
        offered = iter(sorted(free, key=lambda space: (-space.sheet, -space.width * space.height)))
        free, done = [], 0
        for space in chain(offered, (_Space(sheet, 0, 0, *area) for sheet in count(len(sheets)))):
            if not (grid := run.grid(space.width, space.height, may_turn)).slots:
                free.append(space)
                continue
            if space.sheet == len(sheets):
                sheets.append([])
            sheets[space.sheet].append(block := _Cluster(space, grid, run.pieces[done : done + grid.slots]))
            free += block.spaces_left() if may_share else ()
            if (done := done + grid.slots) >= len(run.pieces):
                break
        free += offered
    return sheets
