"""Blocks flowing down the pages of a rulebook. Lengths are in millimetres."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from pipeline.draw.images.files import Pictures
from pipeline.draw.layout.model import Layout
from pipeline.draw.marks import Face
from pipeline.draw.sketch import INK, Sketch
from pipeline.draw.text.families import MONO
from pipeline.draw.text.markup import escape
from pipeline.draw.text.typeset import TextStyle
from pipeline.languages import CATALOGS
from pipeline.pdf import MM
from pipeline.rulebook.contents import Heading, contents_blocks
from pipeline.rulebook.pages import PageStack, PageStyle, Stack
from pipeline.rulebook.strips import (
    ACCENT,
    RULE,
    Illustration,
    Strip,
    height_of,
    illustration_strips,
    text_strips,
)
from pipeline.rulebook.tables import TableCell, TableLayout, fitted_columns

_HEADINGS: dict[int, tuple[TextStyle, float, float]] = {
    1: (TextStyle(30, 30, weight=900, leading=1.05, markup=True), 8, 2.2),
    2: (TextStyle(16, 16, weight=900, markup=True), 6, 2),
    3: (TextStyle(11.5, 11.5, weight=700, markup=True), 3, 0.7),
    4: (TextStyle(10.5, 10.5, weight=700, italic=True, markup=True), 2, 0.6),
}  # by level: the style, and the room above and below
_WORDS = CATALOGS["rulebook"]
_ENDLESS = 1e6  # pages, as the depth of one on which blocks are measured
_NARROWEST = 45  # lists and panels step in no further than this
_GAP, _LEAST_SCALE = 3, 0.6  # between the cards of a row; and how far a row shrinks before it wraps
_CAPTION_WIDTH = 24  # at least, under a small token
_LEAFLET_ROW = 4  # cards, which shrink as far as it takes to stay in one row of a panel


class Flow:
    """Add blocks in order, and then call `pages`. Text is the typesetter's markup, and none of it is ever cut off.

    `layout` gives the fonts and the icons, and `pictures` opens the icons that are files.
    """

    def __init__(self, style: PageStyle, layout: Layout, footer: str, pictures: Pictures | None = None) -> None:
        self.style, self._footer = style, footer
        upright = min(style.paper), max(style.paper)
        self.new_sketch = partial(Sketch, upright, layout.fonts, layout.icons, pictures, style.language.code)
        self.headings: list[Heading] = []  # but for the title, and those in a list or a panel
        self._pages = PageStack(style, self.new_sketch)
        self._waiting: list[tuple[Stack, Heading | None]] = []  # headings, which stay with what follows them
        self._room_above = 0.0  # of the first of those, unless it starts a page
        self._labels: list[tuple[float, str]] = []  # bullets and numbers that wait for their item, each with its right
        self._lists = 0  # that are open
        self._has_title = self._is_measuring = self._has_filler = False
        self._contents = style.contents  # until they are printed

    @property
    def room(self) -> tuple[float, float]:
        """The largest that a picture can be, with its caption and a heading."""
        return self._pages.width, self._pages.height / self._pages.style.depth * min(self.style.depth, 1) * 0.8

    @property
    def room_left(self) -> float:
        """On this page."""
        return self._pages.room_left

    @property
    def page_count(self) -> int:
        return self._pages.count

    @property
    def wasted_pages(self) -> float:
        """As `PageStack.wasted`. A page that is ruled for notes, to end a sheet, counts as half."""
        return self._pages.wasted() + 0.5 * self._has_filler

    def pages(self) -> list[Face]:
        if self._waiting:
            self._make_room(0)
        return self._pages.faces(self._footer)

    def page_break(self) -> None:
        if not (self._pages.is_fresh or self.style.is_leaflet):
            self._pages.turn(is_asked_for=True)

    def end_sheet(self, next_title: str) -> None:
        """End on the back of a sheet, with a page for notes if need be. The contents list what follows it."""
        if self._waiting:
            self._make_room(0)
        if self._pages.count % 2:
            self.page_break()
            self.heading(2, escape(self.style.language.say(_WORDS("notes"))))
            self._has_filler, pages = True, self._pages
            self._make_room(0)
            while pages.has_room(9):
                pages.y += 4
                self.rule(0.2)
        self.headings.append(Heading(2, escape(next_title), self._pages.count + 1))

    def heading(self, level: int, text: str) -> None:
        pages, is_title = self._pages, level == 1 and not (self._has_title or self.headings or self._waiting)
        is_listed = not is_title and pages.left == pages.margin and not self._is_measuring
        self._has_title |= is_title and not self._is_measuring
        if is_listed and self._contents:
            self._list_contents()
        self._add_heading(level, text, is_title, is_listed)

    def _add_heading(self, level: int, text: str, is_title: bool = False, is_listed: bool = False) -> None:
        pages, (style, above, below) = self._pages, _HEADINGS[min(level, max(_HEADINGS))]
        width, is_banner = pages.width, is_title and not self.style.ink_saver
        inset = min(7, width / 20) * is_banner
        colour = "#ffffff" if is_banner else ACCENT if level == 2 else INK
        if self.style.is_leaflet:
            above, below = above * 0.5, below * 0.5
            style = style._replace(size=14, min_size=14) if level == 2 else style
        lines = text_strips(pages.page, text, style, width - 2 * inset, colour)
        if level == 1 and (len(lines) > 2 or width < 100):
            lines = text_strips(pages.page, text, style._replace(size=22, min_size=22), width - 2 * inset, colour)
        if is_banner:
            strips = [*(_on_ink(each, width, inset) for each in (Strip(inset), *lines, Strip(inset * 0.8)))]
        else:
            strips = [*lines, Strip(below)]
        if level == 1:
            strips.append(Strip(6, lambda page, x, y: page.rect((x, y, width, 1.6 if is_banner else 1), ACCENT)))
        elif level == 2 and not self.style.is_leaflet:
            strips[-1] = Strip(below + 1.6, lambda page, x, y: page.rect((x, y + 0.6, width, 0.35), ACCENT))
        if not self._waiting:
            self._room_above, above = above, 0
        self._waiting.append(((pages.left, [Strip(above), *strips]), Heading(level, text, 0) if is_listed else None))

    def _list_contents(self) -> None:
        headings, self._contents, pages = self._contents, (), self._pages
        self._add_heading(3, escape(self.style.language.say(_WORDS("contents"))))
        for block in contents_blocks(pages.page, headings, pages.left, pages.width, pages.room_left - 10):
            self._make_room(min(max(height_of(strips) for _, strips in block), pages.height * 0.8))
            pages.pour(block)
            pages.y += 4
        if not pages.has_room(pages.height * 0.35):
            self.page_break()

    def together(self, write: Callable[[], None], most: float = 1) -> None:
        """The blocks that `write` adds stay on one page, unless they take over `most` of one. It is called twice."""
        if not self._is_measuring:
            kept = self._pages, self._waiting, self._labels, self._room_above
            pages, waiting, labels, room_above = kept
            self._pages = PageStack(replace(self.style, depth=_ENDLESS, is_trial=True), self.new_sketch)
            self._pages.left, self._pages.width, self._pages.y = pages.left, pages.width, pages.y + 1
            self._waiting, self._labels, self._is_measuring = list(waiting), list(labels), True
            write()
            height = self._pages.y - pages.y - 5  # the gap after the last block may hang over
            self._pages, self._waiting, self._labels, self._room_above = kept
            self._is_measuring = False
            if (
                not pages.has_room(height)
                and not pages.is_fresh
                and height <= pages.height * most + room_above * bool(waiting)
            ):
                pages.turn()
        write()

    def paragraph(self, text: str) -> None:
        strips = self._text(text)
        # No line stands alone at the foot or the head of a page, and what a colon announces starts on the same one.
        is_short = len(strips) < 4
        self._make_room(height_of(strips) + 14 * text.endswith(":") if is_short else height_of(strips[:2]))
        if not is_short and self._pages.holds(strips[:-1]) and not self._pages.holds(strips):
            self._pour(strips[:-2])
            self._pages.turn()
            strips = strips[-2:]
        self._pour(strips)
        self._pages.y += (1.1 if self._lists else 2) * (0.7 if self.style.is_leaflet else 1)

    def code(self, text: str) -> None:
        """Plain text whose spaces count. Its type shrinks a little, to spare a line from wrapping."""
        lines = text.expandtabs(4).split("\n")
        size = min(9, max(6.5, (self._pages.width - 11) * MM / 0.6 / max(1, *map(len, lines))))
        kept = re.sub(r"(?m)^ +| +(?= )", lambda spaces: "\N{NO-BREAK SPACE}" * len(spaces[0]), "\n".join(lines))

        def write() -> None:
            self._pour(text_strips(self._pages.page, kept, TextStyle(size, size, MONO, leading=1.3), self._pages.width))
            self._pages.y += 2

        self.panel(write, RULE)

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

    def panel(self, write: Callable[[], None], bar: str = ACCENT) -> None:
        """The blocks that `write` adds, on a tint, and on one page if they can be."""

        def write_tinted() -> None:
            self._make_room(12)
            self._pages.y += 0 if self._pages.is_fresh else 1
            self._pages.open_panel(bar)
            with self._narrowed(5.5, 4.5):
                write()
                if self._waiting:
                    self._make_room(0)
            self._pages.close_panel()
            self._pages.y += 4

        self.together(write_tinted)

    def rule(self, thickness: float = 0.4) -> None:
        self._make_room(5)
        pages = self._pages
        pages.page.line([(pages.left, pages.y + 1), (pages.left + pages.width, pages.y + 1)], RULE, thickness)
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

    def illustrations(self, shown: Sequence[Illustration], text: Sequence[str] = (), text_first: bool = False) -> None:
        """A row of cards or pictures, with paragraphs beside it if there is room. A long row shrinks, then wraps."""
        width = self._pages.width
        tallest = self.room[1] * (0.55 if self.style.is_leaflet and shown[0].frame else 1)  # a card would fill a panel
        shown = [each.within(width, tallest) for each in shown]
        is_tight = self.style.is_leaflet and len(shown) == _LEAFLET_ROW
        slot_of = partial(_slot, least=0 if is_tight else _CAPTION_WIDTH)
        scale = min(1, (width - _GAP * (len(shown) - 1)) / sum(map(slot_of, shown)))
        shown = [each._replace(width=each.width * max(scale, 0 if is_tight else _LEAST_SCALE)) for each in shown]
        span = sum(slot_of(each) + _GAP for each in shown) + _GAP
        is_beside = bool(text) and width - span >= 55
        for paragraph in text if text_first and not is_beside else ():
            self.paragraph(paragraph)
        for row in [shown] if is_tight else _rows(shown, width):
            x = self._pages.left + (0 if is_beside else (width - sum(slot_of(each) + _GAP for each in row) + _GAP) / 2)
            tallest, stacks = max(each.height for each in row), list[Stack]()
            for each in row:
                slot = width if len(row) == 1 and not is_beside else slot_of(each)
                strips = illustration_strips(self._pages.page, each, slot, tallest - each.height)
                stacks.append((x - (slot - slot_of(each)) / 2, [Strip(1), *strips]))
                x += slot_of(each) + _GAP
            if is_beside:
                stacks.append(
                    (self._pages.left + span, [x for some in text for x in (Strip(1.5), *self._text(some, span))])
                )
            self._make_room(min(max(height_of(strips) for _, strips in stacks), max(tallest + 15, 80)))
            self._pages.pour(stacks)
            self._pages.y += 4
        for paragraph in () if text_first or is_beside else text:
            self.paragraph(paragraph)

    def _text(self, text: str, taken: float = 0) -> list[Strip]:
        return self._pages.lines(text, self._pages.body, self._pages.width - taken)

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
        above, headings = self._room_above if waiting else 0, sum(height_of(strips) for (_, strips), _ in waiting)
        if any(heading and heading.level < 3 for _, heading in waiting):  # a chapter starts with more than a line
            height = max(height, pages.height / 9)
        listed = 0 if self._is_measuring else sum(bool(heading) for _, heading in waiting)
        is_moved = self.style.turn_before in range(len(self.headings), len(self.headings) + listed)
        if (is_moved or not pages.has_room(above + headings + height)) and not pages.is_fresh:
            pages.turn()
        pages.y += 0 if pages.is_at_top else above
        for right, label in self._labels if waiting and waiting[0][0][0] == pages.left else ():
            self._draw_label(right, label)  # the item starts with its heading
            self._labels = []
        for stack, heading in waiting:
            if heading and not self._is_measuring:
                self.headings.append(heading._replace(page=pages.count))
            pages.pour([stack])
        for right, label in self._labels:
            self._draw_label(right, label)
        self._labels = []

    def _draw_label(self, right: float, label: str) -> None:
        style, width = self._pages.body._replace(weight=700, markup=False), min(30, right)
        self._pages.page.text(label, (right - width, self._pages.y, width, 6), style, ACCENT, "right")


def _on_ink(strip: Strip, width: float, inset: float) -> Strip:
    """A line of the title's banner. Its ground reaches under the next one's, lest a hairline show between them."""

    def draw(page: Sketch, x: float, y: float) -> None:
        page.rect((x, y, width, strip.height + 0.1), INK)
        strip.draw(page, x + inset, y - 0.6)

    return Strip(strip.height, draw)


def _slot(shown: Illustration, least: float = _CAPTION_WIDTH) -> float:
    return max(shown.width, least * bool(shown.caption))


def _rows(shown: Sequence[Illustration], width: float) -> Iterator[list[Illustration]]:
    row: list[Illustration] = []
    for each in shown:
        if row and sum(_slot(other) + _GAP for other in row) + _slot(each) > width + 0.01:
            yield row
            row = []
        row.append(each)
    yield row
