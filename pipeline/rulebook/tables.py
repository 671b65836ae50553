"""A table in a rulebook: the widths of its columns, and its rows down the pages. Lengths are in millimetres."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import accumulate
from typing import NamedTuple

from pipeline.pdf import MM
from pipeline.rulebook.pages import PageStack, Stack
from pipeline.rulebook.strips import (
    RULE,
    TINT,
    Illustration,
    Strip,
    height_of,
    illustration_strips,
)

_PICTURE = 36  # the most width and height of one in a cell
_NARROWEST = 20  # that a column is squeezed to, before the table is split
_NARROW_PAGE = 100
_INSET = 1.5


class TableCell(NamedTuple):
    text: str
    illustrations: Sequence[Illustration] = ()


class TableLayout:
    """Rows that are measured for the pages' width. The first is the header."""

    def __init__(
        self, pages: PageStack, rows: Sequence[Sequence[TableCell]], widths: Sequence[float], aligns: Sequence[str]
    ) -> None:
        self._pages, self._left, self._width = pages, pages.left, sum(widths)
        lefts = list(accumulate(widths, initial=pages.left + _INSET))
        self._rows: list[list[Stack]] = [
            [
                (left, _cell_strips(pages, cell, not number, max(1, width - 2 * _INSET), align))
                for cell, left, width, align in zip(row, lefts, widths, aligns, strict=False)
            ]
            for number, row in enumerate(rows)
        ]
        self._heights = [max(height_of(strips) for _, strips in row) for row in self._rows]
        for row, stacks, height in zip(rows, self._rows, self._heights, strict=True):
            if any(cell.illustrations for cell in row) and height < pages.height / 2:  # words stand level with pictures
                stacks[:] = [(x, [Strip((height - height_of(strips)) / 2), *strips]) for x, strips in stacks]
        # A short table stays on one page.
        self.first_height = sum(self._heights if sum(self._heights) < pages.height / 4 else self._heights[:3])

    def draw(self) -> None:
        """A row stays whole, unless it is taller than half a page. A header of a usual height is repeated."""
        pages = self._pages
        on_turn = self._header if self._heights[0] < pages.height / 5 else lambda: None
        self._header()
        for row, height in zip(self._rows[1:], self._heights[1:], strict=True):
            if not pages.has_room(height if height < pages.height / 2 else 20):
                pages.turn()
                on_turn()
            pages.pour(row, on_turn)
            self._underline()

    def _header(self) -> None:
        if self._pages.has_room(height := self._heights[0]):
            self._pages.under.rect((self._left, self._pages.y, self._width, height), TINT)
        self._pages.pour(self._rows[0])
        self._underline()

    def _underline(self) -> None:
        self._pages.page.line([(self._left, self._pages.y), (self._left + self._width, self._pages.y)], RULE, 0.2)


def fitted_columns(pages: PageStack, rows: Sequence[Sequence[TableCell]]) -> Iterator[dict[int, float]]:
    """The widths of the columns, by index. Too many for the page make several tables, each with the first column."""
    wanted, style = [8.0] * max(map(len, rows)), pages.small._replace(weight=700)
    words: list[set[str]] = [set() for _ in wanted]

    def width_of(text: str) -> float:
        block = pages.page.measure(text, style, 1e5)
        return max(line.width for line in block.lines) * block.size / MM + 4

    for row in rows:
        for index, cell in enumerate(row):
            pictures = (shown.within(_PICTURE, _PICTURE).width + 4 for shown in cell.illustrations)
            wanted[index] = max(wanted[index], width_of(cell.text[:300]), *pictures)
            words[index].update(cell.text[:300].replace("*", "").split(" "))
    least, squeezed = wanted, [min(want, _NARROWEST) for want in wanted]
    if pages.width < _NARROW_PAGE:
        longest = [max(map(width_of, nlargest(4, sorted(each), key=len))) for each in words]
        least = squeezed = [min(want, max(10, word), 30) for want, word in zip(wanted, longest, strict=True)]
    part = {0: wanted[0]}
    for index, width in enumerate(wanted[1:], 1):
        if len(part) > 1 and sum(squeezed[each] for each in (*part, index)) > pages.width:
            yield _shared(part, least, pages.width)
            part = {0: wanted[0]}
        part[index] = width
    yield _shared(part, least, pages.width)


def _shared(wanted: dict[int, float], least: Sequence[float], room: float) -> dict[int, float]:
    """Narrow columns get all that they want, and the wide ones share the rest. A small table is not stretched far.

    On a narrow page, each gets its `least`, and a share of the rest by how much more it wants.
    """
    spare, more = room - sum(least[index] for index in wanted), sum(wanted[index] - least[index] for index in wanted)
    if 0 < spare < more:
        return {index: least[index] + spare * (want - least[index]) / more for index, want in wanted.items()}
    widths, left = dict(wanted), room if sum(wanted.values()) > room * 0.45 else room * 0.6
    for done, index in enumerate(sorted(wanted, key=wanted.__getitem__)):
        widths[index] = min(wanted[index], left / (len(wanted) - done))
        left -= widths[index]
    return {index: width + left / len(wanted) for index, width in widths.items()}


def _cell_strips(pages: PageStack, cell: TableCell, is_header: bool, width: float, align: str) -> list[Strip]:
    ruler, style = pages.page, pages.small._replace(weight=700 if is_header else 400)
    strips = [Strip(1.1 if pages.style.is_leaflet else 1.7)]
    for shown in cell.illustrations:
        strips += [*illustration_strips(ruler, shown.within(min(width, _PICTURE), _PICTURE * 1.4), width), Strip(1)]
    if cell.text or not cell.illustrations:
        strips += pages.lines(cell.text, style, width, align)
    return [*strips, Strip(0 if pages.style.is_leaflet else 0.6)]
