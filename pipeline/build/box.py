"""The printed tuck boxes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from pipeline.build.options import Options
from pipeline.diagnostics import Report, plural
from pipeline.draw.marks import Face
from pipeline.draw.sketch import INK, Sketch
from pipeline.draw.text.families import Fonts
from pipeline.draw.text.typeset import TextStyle
from pipeline.languages import CATALOGS
from pipeline.pdf import MM, Paintable
from pipeline.press.piece import Piece
from pipeline.press.sizes import Size
from pipeline.press.tuckbox import EASE, TuckBox
from rules_engine.core.messages import COMMON

_WORDS = CATALOGS["box"]
_LEGEND = 12  # mm under the net
_MOST_CARDS = 200  # in a box that has a page of its own size
_TURNS = {"left": 90, "right": -90, "top": 180}


@dataclass
class Boxes:
    """Draws a deck's tuck boxes, flat, for `options.paper`. It warns of one that does not fit."""

    back: Face
    title: str
    byline: str
    options: Options
    fonts: Fonts
    report: Report

    def pages(self, pieces: Sequence[Piece]) -> list[Face]:
        """A box for each set whose owner is printed, with that card on its front, and one for all other cards."""
        owners: dict[str | None, Piece] = {piece.key: piece for piece in pieces if piece.key == piece.set_key}
        counts: Counter[str | None] = Counter()
        for piece in pieces:
            counts[piece.set_key if piece.set_key in owners else None] += piece.copies
        pages = [self._page(owner.title, owner.front, counts[key]) for key, owner in owners.items()]
        return [*pages, self._page(self.title, self.back, counts[None])] if counts[None] else pages

    def _page(self, title: str, front: Paintable, count: int) -> Face:
        say = self.options.language.say
        held, page = self._choose(title, count)
        box, sketch = self._holding(held), Sketch(page, self.fonts)
        left, top = (page[0] - box.size[0]) / 2, (page[1] - box.size[1] - _LEGEND) / 2
        ground, ink = ("", INK) if self.options.ink_saver else (INK, "#ffffff")
        foot = " · ".join(filter(None, (say(COMMON("cards", count=count)) if held == count else "", self.byline)))
        for name, (x, y, width, height) in box.panels.items():
            x, y = left + x, top + y
            sketch.rect((x, y, width, height), ground)
            if name in ("front", "back"):
                face = front if name == "front" else self.back
                sketch.inset(face, x + EASE / 2, y + EASE / 2, face.width / MM, EASE / 2)
                continue
            length, depth = (height, width) if name in ("left", "right") else (width, height)
            band = (x + (width - length) / 2 + 4, y + (height - depth) / 2 + 0.6, length - 8, depth - 1.2)
            words, style = (foot, TextStyle(8, 5)) if name == "bottom" else (title, TextStyle(20, 5, weight=900))
            sketch.text(words, band, style, ink, "center", "middle", _TURNS.get(name, 0))
        tab = (left + box.glue / 2 - 10, top + box.size[1] / 2 - 2, 20, 4)
        sketch.text(say(_WORDS("glue")), tab, TextStyle(7), "#777777", "center", "middle", -90)
        for line in box.folds():
            sketch.line([(left + x, top + y) for x, y in line], "#999999", 0.15, (1.5, 1))
        sketch.line([(left + x, top + y) for x, y in box.cut()], "#000000")
        size = [f"{side:.1f}" for side in (box.width, box.height, box.depth)]
        legend = say(
            _WORDS("legend", size=size, cards=COMMON("cards", count=held), thickness=f"{self.options.thickness:g}")
        )
        sketch.text(legend, (left, top + box.size[1] + 3, box.size[0], _LEGEND - 3), TextStyle(8), "#555555", "center")
        return sketch.face()

    def _choose(self, title: str, count: int) -> tuple[int, Size]:
        """How many of the cards one box holds, and its page."""
        if not self._paper_for(1):
            boxes = ceil(count / _MOST_CARDS)
            page = self._room_for(held := ceil(count / boxes))
            message = f"{title}: the box for {plural(held, 'card')} needs a page of {page[0]:.0f} × {page[1]:.0f} mm."
            times = f" {boxes:,} times" if boxes > 1 else ""
            self.report.warning("box-size", message, f"print it{times} on larger paper, at 100%")
            return held, page
        boxes = 1
        while not (paper := self._paper_for(held := ceil(count / boxes))):
            boxes += 1
        if boxes > 1:
            message = f"{title}: one box for {count:,} cards will not fit the paper. This one holds {held}."
            self.report.warning("box-size", message, f"print it {boxes:,} times, or use a larger --paper")
        return held, paper

    def _holding(self, count: int) -> TuckBox:
        return TuckBox.holding((self.back.width / MM, self.back.height / MM), count, self.options.thickness)

    def _room_for(self, count: int) -> Size:
        width, height = self._holding(count).size
        return width + 2 * self.options.margin, height + _LEGEND + 2 * self.options.margin

    def _paper_for(self, count: int) -> Size | None:
        """Upright if that will do, or else turned."""
        (width, height), upright = self._room_for(count), (min(self.options.paper), max(self.options.paper))
        return next((page for page in (upright, upright[::-1]) if width <= page[0] and height <= page[1]), None)
