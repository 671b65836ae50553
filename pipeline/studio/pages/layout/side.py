"""One side of one card, drawn afresh from the layout's files, with a trace of the elements that drew it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from pipeline.build.cut import PieceCut
from pipeline.build.faces import Faces
from pipeline.build.game import Extra
from pipeline.build.options import settle
from pipeline.build.project_faces import printed_as
from pipeline.diagnostics import Report, UsageError
from pipeline.draw.colour import as_hex
from pipeline.draw.errors import DrawError
from pipeline.draw.layout.keys import as_colours, as_points, length, points, unitless
from pipeline.draw.layout.load import load_layout
from pipeline.draw.layout.model import Element
from pipeline.draw.marks import Mark
from pipeline.draw.pen import Frame
from pipeline.expression import ExpressionError, Names, as_text
from pipeline.games.definition import game_of
from pipeline.read.files import DeckFolder
from pipeline.studio.files import content_stamp
from pipeline.studio.state import Studio
from rules_engine import OpenDict

ElementRoute = tuple[int, ...]  # to an element: its index in the face, then in each group or part that holds it
# The keys that the page shows, each with the reader of its value.
SHOWN_KEYS: OpenDict = {
    **dict.fromkeys(("text", "font", "weight", "align", "valign", "icon", "fit", "src"), as_text),
    **dict.fromkeys(("colour", "fill", "stroke"), lambda value: [as_hex(each) for each in as_colours(value)]),
    **dict.fromkeys(("size", "min_size"), points),
    **dict.fromkeys(("stroke_width", "radius"), length),
    **dict.fromkeys(("rotate", "opacity"), unitless),
    **dict.fromkeys(("bold", "italic", "markup", "clip"), bool),
    "points": as_points,
}


@dataclass
class Drawing:
    """One time that an element was drawn. One that repeats has several."""

    route: ElementRoute
    element: Element
    frame: Frame
    values: OpenDict  # of SHOWN_KEYS, as worked out
    parent: "Drawing | None"
    marks: list[Mark] = field(default_factory=list)

    @property
    def depth(self) -> tuple[int, ...]:
        """Sorts drawings from back to front, which is not the order in which they are worked out."""
        repeat = self.frame.origin and self.frame.origin.repeat
        return (*(self.parent.depth if self.parent else ()), self.route[-1], repeat or 0)


class CardSide:
    """Hold `live.drawing` to make one. A faulty layout raises InputError; faults of drawing wait in `report`.

    `drafts` are texts to draw in place of those files, and `layout_name` a file to draw in place of the deck's look.
    """

    def __init__(
        self, studio: Studio, key: str, side: str, drafts: Mapping[str, str] = {}, layout_name: str = ""
    ) -> None:
        deck, cards, self.report = studio.deck, studio.live.view.cards, Report()
        if side not in ("front", "back"):
            raise UsageError("A card's side is front or back.")
        self.shown, self.side = next((each for each in cards if each.key == key), cards[0]), side
        item = self.shown.item
        parts = printed_as(deck, game_of(deck).printing())
        part, game = next(each for each in parts if not item or each[0].component == item.card.component)
        if layout_name:
            part = replace(part, settings=replace(part.settings, layout=layout_name))
        options = settle(studio.live.flags, deck.settings.print, Report(), deck.language)
        name = PieceCut.of(part, options.size, Report()).look(part.layout or game.layout(part))
        folder = DeckFolder(part.folder, part.allow_outside)
        layouts = {name: load_layout(name, folder, part.setting_place("layout"), self.report, drafts=drafts)}
        self.faces = faces = Faces(part, game, options, self.report, studio.live.pictures, layouts, go_on=True)
        printed = item or next(each for each in game.extras(part, deck.language) if each.key == self.shown.key)
        front = printed.face if isinstance(printed, Extra) else faces.face_name(printed)
        self.name = front if side == "front" else "back"
        composer = faces.composer_of(self.name)
        self.layout, self.scale = composer.layout, composer.pen.scale  # the game's, for a face that the deck's lacks
        self.is_picture = side == "back" and bool(part.back or (item and item.card.id in part.backs))
        self.elements = [] if self.is_picture else self.layout.faces.get(self.name, [])
        self.drawings: dict[int, Drawing] = {}  # by the id of their origin, from back to front
        composer.on_draw = self._trace
        if side == "back":
            self.face = faces.back(item)
        else:
            self.face = faces.extra(printed) if isinstance(printed, Extra) else faces.front(printed)
        self.drawings = dict(sorted(self.drawings.items(), key=lambda each: each[1].depth))
        for mark in self.face.marks:
            if drawing := self.drawings.get(id(mark.origin)):
                drawing.marks.append(mark)
        faces.findings.report()

    def _trace(self, element: Element, names: Names, frame: Frame) -> None:
        assert frame.origin
        parent, values = self.drawings.get(id(frame.origin.parent)), {}
        for key in element.values.keys() & SHOWN_KEYS.keys():
            with suppress(DrawError, ExpressionError, ArithmeticError, TypeError):  # drawing reports it
                values[key] = SHOWN_KEYS[key](element.values[key].closure(names))
        route = (*(parent.route if parent else ()), int(element.key[-1]))
        self.drawings[id(frame.origin)] = Drawing(route, element, frame, values, parent)

    @cached_property
    def stamp(self) -> str:
        """Stands for the layout's files as they were read."""
        texts = "\0".join(f"{each.file}\0{each.text}" for each in self.faces.layout.files)
        return content_stamp(texts.replace("\r\n", "\n").encode())

    def element_at(self, route: ElementRoute) -> Element:
        elements = self.elements
        for index in route:
            if not 0 <= index < len(elements):
                break
            elements = (element := elements[index]).items
        else:
            if route:
                return element
        raise UsageError("This card has no such element.")

    def drawn(self, route: ElementRoute) -> Drawing | None:
        return next((each for each in self.drawings.values() if each.route == route), None)
