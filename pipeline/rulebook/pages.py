"""The pages of a rulebook, and how far they are filled. Lengths are in millimetres."""

from collections import deque
from collections.abc import Callable, Sequence

from pipeline.draw.marks import Face
from pipeline.draw.sketch import Sketch
from pipeline.draw.text.typeset import TextStyle
from pipeline.rulebook.strips import ACCENT, QUIET, TINT, Strip

PADDING = 3  # within a panel
Stack = tuple[float, Sequence[Strip]]  # strips one under another, and their left


class PageStack:
    """Pages that fill from the top. `left` and `width` are the room for what comes next, which a list narrows."""

    def __init__(self, paper: tuple[float, float], new_sketch: Callable[[], Sketch]) -> None:
        self.paper, self._new_sketch = paper, new_sketch
        self.left = paper[0] * 0.1
        self.width = paper[0] - 2 * self.left
        self._top, self._bottom = self.left * 0.85, paper[1] - max(self.left, 16)
        self.height = max(30, self._bottom - self._top)
        self._sketches: list[tuple[Sketch, Sketch]] = []  # of each page: its tints, and all that is over them
        self._panels: list[
            tuple[float, float, float, str]
        ] = []  # that are open: left, width, top, and the bar's colour
        self.turn()

    @property
    def is_fresh(self) -> bool:
        return self.y <= self._start

    def has_room(self, height: float) -> bool:
        return self.y + height <= self._bottom

    def turn(self) -> None:
        """Start a page. Open panels go on there."""
        for panel in self._panels:
            self._draw_panel(*panel, min(self.y, self._bottom) + 1)
        self._panels = [(left, width, self._top, bar) for left, width, _, bar in self._panels]
        self.under, self.page = self._new_sketch(), self._new_sketch()
        self._sketches.append((self.under, self.page))
        self.y = self._start = self._top + PADDING * bool(self._panels)

    def pour(self, stacks: Sequence[Stack], on_turn: Callable[[], None] = lambda: None) -> None:
        """Draw stacks side by side, over as many pages as they need."""
        waiting, is_stuck = [(x, deque(strips)) for x, strips in stacks], self.is_fresh
        while True:
            top = self.y
            for x, strips in waiting:
                y = top
                while strips and (y + strips[0].height <= self._bottom + 1.5 or (is_stuck and y == top)):
                    (strip := strips.popleft()).draw(self.page, x, y)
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
        self.under.rect((left, top, width, bottom - top), TINT)
        self.page.rect((left, top, 1.2, bottom - top), bar)

    def faces(self, footer: str) -> list[Face]:
        """Finish the pages, each with the footer and its number."""
        for number, (_, page) in enumerate(self._sketches, 1):
            box = (self.left, self._bottom + 5, self.width, 4)
            page.text(footer, (*box[:2], self.width - 15, 4), TextStyle(8, lines=1), QUIET)
            page.text(str(number), box, TextStyle(8, weight=700), QUIET, "right")
        pairs = [(under.face(), page.face()) for under, page in self._sketches]
        return [Face(page.width, page.height, under.marks + page.marks) for under, page in pairs]
