"""Blocks flowing down the pages of a rulebook. Lengths are in millimetres."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from pipeline.draw.images.files import Pictures
from pipeline.draw.layout.model import Layout
from pipeline.draw.marks import Face
from pipeline.draw.sketch import INK, Sketch
from pipeline.draw.text.families import MONO
from pipeline.draw.text.typeset import TextStyle
from pipeline.pdf import MM
from pipeline.rulebook.pages import PADDING, PageStack, Stack
from pipeline.rulebook.strips import (
    ACCENT,
    BODY,
    QUIET,
    RULE,
    Illustration,
    Strip,
    height_of,
    illustration_strips,
    text_strips,
)
from pipeline.rulebook.tables import TableCell, TableLayout, fitted_columns

_HEADINGS = {
    1: (TextStyle(30, 30, weight=900, leading=1.05, markup=True), 8, 2.2),
    2: (TextStyle(16, 16, weight=900, markup=True), 6, 2),
    3: (TextStyle(11.5, 11.5, weight=700, markup=True), 3, 0.7),
    4: (TextStyle(10.5, 10.5, weight=700, italic=True, markup=True), 2, 0.6),
}  # by level: the style, and the room above and below
_LABEL = BODY._replace(weight=700, markup=False)
_NARROWEST = 45  # lists and panels step in no further than this
_GAP, _LEAST_SCALE = 3, 0.6  # between the cards of a row; and how far a row shrinks before it wraps
_CAPTION_WIDTH = 24  # at least, under a small token


class Flow:
    """Add blocks in order, and then call `pages`. Text is the typesetter's markup, and none of it is ever cut off.

    `layout` gives the fonts and the icons, and `pictures` opens the icons that are files.
    """

    def __init__(self, paper: tuple[float, float], layout: Layout, footer: str, pictures: Pictures | None = None):
        upright, self._footer = (min(paper), max(paper)), footer
        self.new_sketch = partial(Sketch, upright, layout.fonts, layout.icons, pictures)
        self._pages = PageStack(upright, self.new_sketch)
        self._waiting: list[Stack] = []  # headings, which stay with what follows them
        self._room_above = 0.0  # of the first of those, unless it starts a page
        self._labels: list[tuple[float, str]] = []  # bullets and numbers that wait for their item, each with its right
        self._lists = 0  # that are open

    @property
    def room(self) -> tuple[float, float]:
        """The largest that a picture can be, with its caption and a heading."""
        return self._pages.width, self._pages.height * 0.8

    def pages(self) -> list[Face]:
        if self._waiting:
            self._make_room(0)
        return self._pages.faces(self._footer)

    def page_break(self) -> None:
        if not self._pages.is_fresh:
            self._pages.turn()

    def heading(self, level: int, text: str) -> None:
        (style, above, below), width = _HEADINGS[min(level, max(_HEADINGS))], self._pages.width
        colour = ACCENT if level == 2 else INK
        strips = text_strips(self._pages.page, text, style, width, colour)
        if level == 1 and (len(strips) > 2 or width < 100):
            strips = text_strips(self._pages.page, text, style._replace(size=20, min_size=20), width)
        bar = [Strip(5, lambda page, x, y: page.rect((x, y, width, 1), ACCENT))] if level == 1 else []
        if not self._waiting:
            self._room_above, above = above, 0
        self._waiting.append((self._pages.left, [Strip(above), *strips, Strip(below), *bar]))

    def paragraph(self, text: str) -> None:
        strips = self._text(text)
        # No line stands alone at the foot or the head of a page, and what a colon announces starts on the same one.
        is_short = len(strips) < 4
        self._make_room(height_of(strips) + 14 * text.endswith(":") if is_short else height_of(strips[:2]))
        if not is_short and self._pages.has_room(height_of(strips[1:])) and not self._pages.has_room(height_of(strips)):
            self._pour(strips[:-2])
            self._pages.turn()
            strips = strips[-2:]
        self._pour(strips)
        self._pages.y += 1.1 if self._lists else 2

    def code(self, text: str) -> None:
        """Plain text whose spaces count. Its type shrinks a little, to spare a line from wrapping."""
        lines = text.expandtabs(4).split("\n")
        size = min(9, max(6.5, (self._pages.width - 11) * MM / 0.6 / max(1, *map(len, lines))))
        kept = re.sub(r"(?m)^ +| +(?= )", lambda spaces: "\N{NO-BREAK SPACE}" * len(spaces[0]), "\n".join(lines))
        with self.panel("\n" * len(lines), RULE):
            style = TextStyle(size, size, MONO, leading=1.3)
            self._pour(text_strips(self._pages.page, kept, style, self._pages.width))
            self._pages.y += 2

    @contextmanager
    def item(self, label: str, widest: str, is_last: bool) -> Iterator[None]:
        """The blocks of one item of a list. `widest` is the list's longest bullet or number."""
        with self._narrowed(max(6, 1.5 + 1.6 * len(widest))):
            self._labels.append((self._pages.left - 1.5, label))
            self._lists += 1
            yield
            if self._labels:
                self.paragraph("")
            self._lists -= 1
        self._pages.y += 0.9 * (is_last and not self._lists)

    @contextmanager
    def panel(self, text: str, bar: str = ACCENT) -> Iterator[None]:
        """Blocks on a tint. `text` is about what they hold, so that a short panel can stay on one page."""
        self._make_room(min(height_of(self._text(text[:2000])) + 2 * PADDING + 8, self._pages.height / 4))
        self._pages.open_panel(bar)
        with self._narrowed(5.5, 4.5):
            yield
            if self._waiting:
                self._make_room(0)
        self._pages.close_panel()
        self._pages.y += 4

    def rule(self) -> None:
        self._make_room(5)
        pages = self._pages
        pages.page.line([(pages.left, pages.y + 1), (pages.left + pages.width, pages.y + 1)], RULE, 0.4)
        pages.y += 5

    def table(
        self, rows: Sequence[Sequence[TableCell]], shares: Sequence[float] = (), aligns: Sequence[str] = ()
    ) -> None:
        """The first row is the header. An empty row is left tall enough to write in."""
        fixed = {index: self._pages.width * share / sum(shares) for index, share in enumerate(shares)}
        for widths in [fixed] if fixed else fitted_columns(self._pages, rows):
            part = [[row[index] for index in widths if index < len(row)] for row in rows]
            sides = [aligns[index] if aligns else "start" for index in widths]
            table = TableLayout(self._pages, part, [*widths.values()], sides)
            self._make_room(min(table.first_height, self._pages.height / 2))
            table.draw()
            self._pages.y += 4.5

    def illustrations(self, shown: Sequence[Illustration], text: str = "", text_first: bool = False) -> None:
        """A row of cards or pictures, with the text beside them if there is room. A long row shrinks, then wraps."""
        width = self._pages.width
        shown = [each.within(*self.room) for each in shown]
        scale = min(1, (width - _GAP * (len(shown) - 1)) / sum(map(_slot, shown)))
        shown = [each._replace(width=each.width * max(scale, _LEAST_SCALE)) for each in shown]
        span = sum(_slot(each) + _GAP for each in shown) + _GAP
        is_beside = bool(text) and width - span >= 55
        if text and text_first and not is_beside:
            self.paragraph(text)
        for row in _rows(shown, width):
            x = self._pages.left + (0 if is_beside else (width - sum(_slot(each) + _GAP for each in row) + _GAP) / 2)
            tallest, stacks = max(each.height for each in row), list[Stack]()
            for each in row:
                slot = width if len(row) == 1 and not is_beside else _slot(each)
                strips = illustration_strips(self._pages.page, each, slot, tallest - each.height)
                stacks.append((x - (slot - _slot(each)) / 2, [Strip(1), *strips]))
                x += _slot(each) + _GAP
            if is_beside:
                stacks.append((self._pages.left + span, [Strip(1.5), *self._text(text, span)]))
            self._make_room(min(max(height_of(strips) for _, strips in stacks), max(tallest + 15, 80)))
            self._pages.pour(stacks)
            self._pages.y += 4
        if text and not text_first and not is_beside:
            self.paragraph(text)

    def cut_outs(self, faces: Sequence[Face]) -> None:
        """Cards to cut out. They are at full size, so they may use the page's side margins."""
        pages, room = self._pages, self._pages.paper[0] - 12
        shown = [
            Illustration(face, face.width / MM, frame=QUIET).within(room, max(10, pages.height - 40)) for face in faces
        ]
        width = max(each.width for each in shown)
        columns = max(1, int((room + 2) // (width + 2)))
        left = min(pages.left, (pages.paper[0] - min(columns, len(faces)) * (width + 2) + 2) / 2)
        for start in range(0, len(shown), columns):
            row = shown[start : start + columns]
            self._make_room(max(each.height for each in row))
            stacks = [illustration_strips(pages.page, each, width) for each in row]
            pages.pour([(left + index * (width + 2), strips) for index, strips in enumerate(stacks)])
            pages.y += 2
        pages.y += 3

    def _text(self, text: str, taken: float = 0) -> list[Strip]:
        return text_strips(self._pages.page, text, BODY, self._pages.width - taken)

    def _pour(self, strips: Sequence[Strip]) -> None:
        self._pages.pour([(self._pages.left, strips)])

    @contextmanager
    def _narrowed(self, left: float, right: float = 0) -> Iterator[None]:
        pages, before = self._pages, (self._pages.left, self._pages.width)
        if pages.width - left - right >= _NARROWEST:
            pages.left, pages.width = pages.left + left, pages.width - left - right
        yield
        pages.left, pages.width = before

    def _make_room(self, height: float) -> None:
        """Turn the page unless this height fits under the waiting headings. Then draw those, and any bullet."""
        pages, waiting, self._waiting = self._pages, self._waiting, []
        above = self._room_above if waiting else 0
        if not pages.has_room(above + sum(height_of(strips) for _, strips in waiting) + height):
            self.page_break()
        pages.y += 0 if pages.is_fresh else above
        for right, label in self._labels if waiting and waiting[0][0] == pages.left else ():
            self._draw_label(right, label)  # the item starts with its heading
            self._labels = []
        for stack in waiting:
            pages.pour([stack])
        for right, label in self._labels:
            self._draw_label(right, label)
        self._labels = []

    def _draw_label(self, right: float, label: str) -> None:
        self._pages.page.text(label, (right - 30, self._pages.y, 30, 5), _LABEL, ACCENT, "right")


def _slot(shown: Illustration) -> float:
    return max(shown.width, _CAPTION_WIDTH * bool(shown.caption))


def _rows(shown: Sequence[Illustration], width: float) -> Iterator[list[Illustration]]:
    row: list[Illustration] = []
    for each in shown:
        if row and sum(_slot(other) + _GAP for other in row) + _slot(each) > width + 0.01:
            yield row
            row = []
        row.append(each)
    yield row
