"""What a rulebook's pages are filled with: strips, between which a page may end. Lengths are in millimetres."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pipeline.draw.marks import Face
from pipeline.draw.sketch import INK, Sketch
from pipeline.draw.text.typeset import TextBlock, TextStyle
from pipeline.pdf import MM

ACCENT, QUIET, TINT, RULE = "#b3202c", "#5c5c68", "#f4f1ea", "#c9c5bb"
BODY = TextStyle(10.5, 10.5, leading=1.36, markup=True)
SMALL = TextStyle(9.3, 9.3, leading=1.25, markup=True)
_CAPTION = TextStyle(8.5, 8.5, weight=600, leading=1.2, markup=True)


class Strip(NamedTuple):
    """A line of text, a picture or a gap. `draw` takes a page, and the strip's left and top."""

    height: float
    draw: Callable[[Sketch, float, float], None] = lambda *_: None


class Illustration(NamedTuple):
    """A card or a picture, at the width that it would like. `frame` is the colour of its edge, if it has one."""

    face: Face
    width: float
    caption: str = ""
    frame: str = RULE

    @property
    def height(self) -> float:
        return self.width * self.face.height / self.face.width

    def within(self, width: float, height: float) -> "Illustration":
        return self._replace(width=min(self.width, width, self.width * height / self.height))


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.height for strip in strips)


def text_strips(
    ruler: Sketch, text: str, style: TextStyle, width: float, colour: str = INK, align: str = "start"
) -> list[Strip]:
    """A strip for each line. `ruler` is any page, for its fonts and icons."""

    def draw(line: TextBlock, page: Sketch, x: float, y: float) -> None:
        page.text(line, (x, y, width, step), style, colour, align)

    block, step = ruler.measure(text, style, width, 1e9), style.size * style.leading / MM
    return [Strip(step, partial(draw, block._replace(lines=[line]))) for line in block.lines]


def illustration_strips(ruler: Sketch, shown: Illustration, width: float, drop: float = 0) -> list[Strip]:
    """It stands in the middle of `width`, and `drop` down, over its caption."""

    def draw(page: Sketch, x: float, y: float) -> None:
        x, y = x + (width - shown.width) / 2, y + drop
        if shown.frame:
            page.piece(shown.face, x, y, shown.width, shown.frame)
        else:
            page.inset(shown.face, x, y, shown.width)

    caption = [Strip(1.3), *text_strips(ruler, shown.caption, _CAPTION, width, QUIET, "center")]
    return [Strip(drop + shown.height, draw), *(caption if shown.caption else ())]
