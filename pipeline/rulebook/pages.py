"""The pages of a rulebook, and how far they are filled. Lengths are in millimetres."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from pipeline.draw.marks import Face
from pipeline.draw.sketch import Sketch
from pipeline.draw.text.typeset import TextStyle
from pipeline.rulebook.contents import Heading
from pipeline.rulebook.strips import ACCENT, BODY, QUIET, RULE, SMALL, TINT, Strip, height_of, text_strips
from rules_engine.core.messages import ENGLISH, Language

PADDING = 3  # within a panel
Stack = tuple[float, Sequence[Strip]]  # strips one under another, and their left
_OVERHANG = 1.5  # of a line, past the foot of the text
_NEARLY_EMPTY, _THIN = 0.25, 0.45  # of a page's height


@dataclass(frozen=True)
class PageStyle:
    """How one pass over a rulebook sets it."""

    paper: tuple[float, float]
    type_size: float = BODY.size
    depth: float = 1  # the share of a page's usual height that is filled
    table_height: float = 140  # the most, of the picture of the table
    turn_before: int | None = None  # the index of a heading that starts a page
    contents: Sequence[Heading] = ()  # that an earlier pass found, if they are to be listed
    is_leaflet: bool = False  # with narrow margins, no footer, and no page breaks but those that it needs
    is_trial: bool = False  # it only measures, so its pages are not fit to print
    ink_saver: bool = False
    language: Language = ENGLISH
    set_texts: dict[object, list[Strip]] = field(default_factory=dict)  # shared by the passes over one book


class PageStack:
    """Pages that fill from the top. `left` and `width` are the room for what comes next, which a list narrows."""

    def __init__(self, style: PageStyle, new_sketch: Callable[[], Sketch]) -> None:
        self.style, self._new_sketch = style, new_sketch
        self.paper = (min(style.paper), max(style.paper))
        self.left = self.margin = 6 if style.is_leaflet else self.paper[0] * 0.1
        self.width = self.paper[0] - 2 * self.left
        self._top, self._foot = self.left * 0.85, self.paper[1] - (9 if style.is_leaflet else max(self.left, 16))
        self._bottom = self._top + (self._foot - self._top) * style.depth
        self.height = max(30, self._bottom - self._top)
        small = style.type_size * (0.95 if style.is_leaflet else SMALL.size / BODY.size)
        leading = 1.22 if style.is_leaflet else BODY.leading
        self.body = BODY._replace(size=style.type_size, min_size=style.type_size, leading=leading)
        self.small = SMALL._replace(size=small, min_size=small)
        self._sketches: list[tuple[Sketch, Sketch]] = []  # of each page: its tints, and all that is over them
        self._panels: list[tuple[float, float, float, str]] = []  # that are open: left, width, top, the bar's colour
        self._ends: list[tuple[float, bool]] = []  # of each finished page: where, and whether by a page break
        self._open_page()

    @property
    def is_fresh(self) -> bool:
        return self.y <= self._start

    @property
    def is_at_top(self) -> bool:
        """Of the page, or of a panel."""
        return self.is_fresh or bool(self._panels and self.y <= self._panels[-1][2] + PADDING)

    @property
    def count(self) -> int:
        return len(self._sketches)

    @property
    def room_left(self) -> float:
        return self._bottom - self.y

    def wasted(self) -> float:
        """1 for each page that is nearly empty, and less for one that is thin, or that a tall block left half empty.

        A page that holds all of a short book, or all between two page breaks, does not count.
        """
        total = 0.0
        for (_, starts_part), (y, ends_part) in pairwise([(0.0, True), *self._ends, (self.y, True)]):
            fill = (y - self._top) / (self._foot - self._top)
            if not (starts_part and ends_part):
                total += 1 if fill < _NEARLY_EMPTY else 0.4 if fill < _THIN else 0.2 * (fill < 0.6 and not ends_part)
        return total

    def lines(self, text: str, style: TextStyle, width: float, align: str = "start") -> list[Strip]:
        """As `text_strips`, but it sets a text once for all passes."""
        known, key = self.style.set_texts, (text, style, width, align)
        if key not in known:
            known[key] = text_strips(self.page, text, style, width, align=align)
        return known[key]

    def has_room(self, height: float) -> bool:
        return self.y + height <= self._bottom

    def holds(self, strips: Sequence[Strip]) -> bool:
        """Whether `pour` would put them all on this page."""
        return self.has_room(height_of(strips) - _OVERHANG)

    def turn(self, is_asked_for: bool = False) -> None:
        """Start a page. Open panels go on there."""
        for panel in self._panels:
            self._draw_panel(*panel, min(self.y, self._bottom) + 1)
        self._panels = [(left, width, self._top, bar) for left, width, _, bar in self._panels]
        self._ends.append((self.y, is_asked_for))
        self._open_page()

    def _open_page(self) -> None:
        self.under, self.page = self._new_sketch(), self._new_sketch()
        self._sketches.append((self.under, self.page))
        self._start = self._top + PADDING * bool(self._panels)
        self.y: float = self._start

    def pour(self, stacks: Sequence[Stack], on_turn: Callable[[], None] = lambda: None) -> None:
        """Draw stacks side by side, over as many pages as they need."""
        waiting, is_stuck = [(x, deque(strips)) for x, strips in stacks], self.is_fresh
        while True:
            top = self.y
            for x, strips in waiting:
                y = top
                while strips and (y + strips[0].height <= self._bottom + _OVERHANG or (is_stuck and y == top)):
                    strip = strips.popleft()
                    if not self.style.is_trial:
                        strip.draw(self.page, x, y)
                    y += strip.height
                self.y = max(self.y, y)
            if not any(strips for _, strips in waiting):
                return
            self.turn()
            on_turn()
            is_stuck = True  # what does not fit now never will

    def open_panel(self, bar: str = ACCENT) -> None:
        self._panels.append((self.left, self.width, self.y, bar))
        self.y += PADDING

    def close_panel(self) -> None:
        *self._panels, panel = self._panels
        self._draw_panel(*panel, self.y)

    def _draw_panel(self, left: float, width: float, top: float, bar: str, bottom: float) -> None:
        if not self.style.ink_saver:
            self.under.rect((left, top, width, bottom - top), TINT)
        self.page.rect((left, top, 1.2, bottom - top), bar)

    def faces(self, footer: str) -> list[Face]:
        """Finish the pages, each with the footer and its number."""
        for number, (_, page) in enumerate(self._sketches, 1):
            top = self._foot + (1.5 if self.style.is_leaflet else 6)
            page.text(str(number), (self.left, top, self.width, 4.5), TextStyle(9, weight=900), ACCENT, "right")
            if not self.style.is_leaflet:
                page.line([(self.left, top - 1.5), (self.left + self.width, top - 1.5)], RULE, 0.2)
                page.text(footer, (self.left, top, self.width - 15, 4), TextStyle(8, lines=1), QUIET)
        pairs = [(under.face(), page.face()) for under, page in self._sketches]
        return [Face(page.width, page.height, under.marks + page.marks) for under, page in pairs]
