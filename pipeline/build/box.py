"""The printed tuck boxes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import ceil

from pipeline.build.box_panels import BoxPanels
from pipeline.build.faces import Faces
from pipeline.build.options import Options
from pipeline.diagnostics import Report, plural
from pipeline.draw.marks import Face
from pipeline.draw.sketch import Sketch
from pipeline.draw.text.typeset import TextStyle
from pipeline.languages import CATALOGS
from pipeline.pdf import MM
from pipeline.press.piece import Piece, by_component, outline_of
from pipeline.press.sizes import Size
from pipeline.press.tuckbox import EASE, TuckBox
from rules_engine.core.messages import COMMON

_WORDS = CATALOGS["box"]
_LEGEND = 12  # mm under the net
_MOST_CARDS = 200  # in a box that has a page of its own size
_TURNS = {"left": -90, "right": 90}


@dataclass(frozen=True)
class _Contents:
    """What a box holds: `count` pieces, in so many layers of this size."""

    size: Size
    layers: int
    count: int

    @classmethod
    def of(cls, pieces: Sequence[Piece]) -> "_Contents":
        """Smaller pieces lie side by side. Tokens lie loose, and so get twice their room."""
        groups = [
            (outline_of(some[0].front), sum(each.copies for each in some)) for some in by_component(pieces).values()
        ]
        count, first = sum(copies for _, copies in groups), groups[0][0]
        if not groups[1:]:
            return cls((first.width / MM, first.height / MM), count, count)
        short, long = (max(sorted(outline.extent())[side] for outline, _ in groups) for side in (0, 1))
        layers = 0
        for outline, copies in groups:
            ways = (outline.extent(), outline.extent()[::-1])
            in_layer = max(int(short / width + 1e-6) * int(long / height + 1e-6) for width, height in ways)
            layers += ceil(copies / in_layer) * (1 if outline.shape == "rectangle" or in_layer == 1 else 2)
        return cls((short / MM, long / MM), layers, count)


@dataclass
class Boxes:
    """Draws a deck's tuck boxes, flat, for `options.paper`. It warns of one that does not fit."""

    faces_at: Callable[[Size], Faces]  # gives the deck's, for a box of this size
    options: Options
    report: Report

    def pages(self, pieces: Sequence[Piece]) -> list[Face]:
        """A box for each set whose owner is printed, with that card on its front, and one for all other cards."""
        owners: dict[str | None, Piece] = {piece.key: piece for piece in pieces if piece.key == piece.set_key}
        held: dict[str | None, list[Piece]] = {key: [] for key in (*owners, None)}
        for piece in pieces:
            held[piece.set_key if piece.set_key in owners else None].append(piece)
        return [self._page(owners.get(key), some) for key, some in held.items() if some]

    def _page(self, owner: Piece | None, pieces: Sequence[Piece]) -> Face:
        say, stack = self.options.language.say, _Contents.of(pieces)
        faces, count = self.faces_at(stack.size), stack.count
        panels, shown = BoxPanels(faces, self.options), [each for each in pieces if each is not owner] or pieces
        title, front = (owner.title, panels.front_of_set(owner)) if owner else (faces.deck.title, panels.front(shown))
        boxes, page = self._choose(title, stack)
        held, box, sketch = ceil(count / boxes), self._holding(stack, boxes), Sketch(page, faces.layout.fonts)
        left, top = (page[0] - box.size[0]) / 2, (page[1] - box.size[1] - _LEGEND) / 2
        ground, ink = "" if self.options.ink_saver else panels.ground, panels.ink
        tokens = sum(each.copies for each in pieces if each.front.shape != "rectangle")
        contents = [COMMON("cards", count=count - tokens)] * (tokens < count) + [_WORDS("tokens", count=tokens)] * bool(
            tokens
        )
        foot = " · ".join(filter(None, (say(contents) if held == count else "", panels.byline)))
        if ground:  # the lid's flap shows through the notch
            sketch.polygon([(left + x, top + y) for x, y in box.tuck()], ground)
        for name, (x, y, width, height) in box.panels.items():
            x, y = left + x, top + y
            has_face = name in ("front", "back")  # which expects white paper under it
            sketch.rect((x, y, width, height), ground and ("#ffffff" if has_face else ground))
            if has_face:
                face = front if name == "front" else panels.back(shown)
                sketch.inset(
                    face, x + EASE / 2, y + EASE / 2, width - EASE, EASE / 2 * face.width / MM / (width - EASE)
                )
                continue
            length, depth = (height, width) if name in ("left", "right") else (width, height)
            inset = max(0.6, depth / 6)
            band = (x + (width - length) / 2 + 4, y + (height - depth) / 2 + inset, length - 8, depth - 2 * inset)
            words, style = (foot, TextStyle(8, 5)) if name == "bottom" else (title, TextStyle(20, 5, weight=900))
            sketch.text(words, band, style, ink, "center", "middle", _TURNS.get(name, 0))
        sketch.polygon([(left + x, top + y) for x, y in box.notch()], "#ffffff")
        tab = (left + box.glue / 2 - 10, top + box.size[1] / 2 - 2, 20, 4)
        sketch.text(say(_WORDS("glue")), tab, TextStyle(7), "#777777", "center", "middle", -90)
        for line in box.folds():
            sketch.line([(left + x, top + y) for x, y in line], panels.shade(0.35), 0.15, (1.5, 1))
        sketch.line([(left + x, top + y) for x, y in box.cut()], "#000000")
        size = [Decimal(f"{side:.1f}") for side in (box.width, box.height, box.depth)]
        cards, thickness = contents if held == count else COMMON("cards", count=held), f"{self.options.thickness:g}"
        legend = say(_WORDS("legend", size=size, cards=cards, thickness=Decimal(thickness)))
        under = (self.options.margin, top + box.size[1] + 3, page[0] - 2 * self.options.margin, _LEGEND - 3)
        sketch.text(legend, under, TextStyle(8), "#555555", "center")
        return sketch.face()

    def _choose(self, title: str, stack: _Contents) -> tuple[int, Size]:
        """How many boxes it takes, and their page."""
        if not self._paper_for(self._holding(stack, stack.layers)):
            boxes = ceil(stack.layers / _MOST_CARDS)
            page, held = self._room_for(self._holding(stack, boxes)), ceil(stack.count / boxes)
            message = f"{title}: the box for {plural(held, 'card')} needs a page of {page[0]:.0f} × {page[1]:.0f} mm."
            times = f" {boxes:,} times" if boxes > 1 else ""
            self.report.warning("box-size", message, f"print it{times} on larger paper, at 100%")
            return boxes, page
        boxes = 1
        while not (paper := self._paper_for(self._holding(stack, boxes))):
            boxes += 1
        if boxes > 1:
            held = ceil(stack.count / boxes)
            message = f"{title}: one box for {stack.count:,} cards will not fit the paper. This one holds {held}."
            self.report.warning("box-size", message, f"print it {boxes:,} times, or use a larger --paper")
        return boxes, paper

    def _holding(self, stack: _Contents, boxes: int) -> TuckBox:
        return TuckBox.holding(stack.size, ceil(stack.layers / boxes), self.options.thickness)

    def _room_for(self, box: TuckBox) -> Size:
        return box.size[0] + 2 * self.options.margin, box.size[1] + _LEGEND + 2 * self.options.margin

    def _paper_for(self, box: TuckBox) -> Size | None:
        """Upright if that will do, or else turned."""
        (width, height), upright = self._room_for(box), (min(self.options.paper), max(self.options.paper))
        return next((page for page in (upright, upright[::-1]) if width <= page[0] and height <= page[1]), None)
