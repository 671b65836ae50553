"""A deck's cards and extras as pieces for the press, with the preflight's findings."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from pipeline.build.context import LayoutNames
from pipeline.build.cut import PieceCut
from pipeline.build.findings import FaceFindings
from pipeline.build.game import Extra, GamePrinting, Item
from pipeline.build.options import Options
from pipeline.build.variants import MOST_DISTINCT_COPIES, each_copy, with_settings
from pipeline.deck.model import DeckCard, LoadedDeck
from pipeline.diagnostics import Place, Report, nearest, quote
from pipeline.draw.caches import Memo
from pipeline.draw.errors import DrawError, Flaw
from pipeline.draw.images.choice import PictureChoice
from pipeline.draw.images.files import Pictures
from pipeline.draw.images.picture import place_picture
from pipeline.draw.layout.compose import Composer
from pipeline.draw.layout.elements import ElementDrawer
from pipeline.draw.layout.language import LANGUAGE
from pipeline.draw.layout.load import load_layout
from pipeline.draw.layout.model import Layout
from pipeline.draw.marks import Face, Mark
from pipeline.draw.pen import SAFE_MM, UPRIGHT
from pipeline.expression import NamePath, Names, as_original
from pipeline.press.piece import Piece
from pipeline.read import limits
from pipeline.read.files import DeckFolder, split_layer

Printed = TypeVar("Printed", bound=Item | Extra)
BOX_FRONT = "box_front"  # a face that a layout may have
NUMBERS = ("number", "total", "copy")  # what `card` holds only for a face that reads it
_NUMBERS, _COPY = [("card", name) for name in NUMBERS], ("card", "copy")


class Faces:
    """Draws a deck's fronts, backs and extras. It collects their flaws, for `report_flaws` to warn of at the end.

    A fault raises InputError at once. With `go_on`, all of them wait for `report_flaws`, which must then be called.
    `layouts` are those already loaded, by name. For a project, `ProjectFaces` holds one of these for each component.
    """

    def __init__(
        self,
        deck: LoadedDeck,
        game: GamePrinting,
        options: Options,
        report: Report,
        pictures: Pictures | None = None,
        layouts: dict[str, Layout] | None = None,
        *,
        go_on: bool = False,
        is_dry_run: bool = False,
    ) -> None:
        self.deck, self.game, self._options, self._report = deck, game, options, report
        self._go_on, self._is_dry_run = go_on, is_dry_run
        self._folder = DeckFolder(deck.folder, deck.allow_outside)
        self._pictures = pictures or Pictures(self._folder)
        self._pictures.folder, self._pictures.own_bleed = self._folder, options.picture_bleed
        self._cut, self._layouts = PieceCut.of(deck, options.size, report), {} if layouts is None else layouts
        self.layout = self._load(self._cut.look(deck.layout or game.layout(deck)))
        self._names = LayoutNames(deck, self.layout)
        self.layout = replace(self.layout, icons=self.layout.icons | self._names.set_mark_icons())
        self._shared = self._names.of_deck() | {LANGUAGE: options.language}
        self.layout = with_settings(self.layout, {**deck.settings.let, **options.set})
        self._reads: Memo[str, set[NamePath]] = Memo(self.layout.reads)
        self.size = self._cut.size(self.layout.size)
        self.shape, self.safe_zone = self._cut.shape, self._cut.safe_zone(self.size, SAFE_MM)
        self._composer = self._new_composer(self.layout)
        self._bundled: Memo[str, Composer] = Memo(lambda name: self._new_composer(self._load(name)))
        self._backs: dict[object, Face] = {}
        self._face_names: Memo[str, tuple[str, Flaw | None]] = Memo(self._face_for)
        self.findings = FaceFindings(deck, self.layout, report)

    def _load(self, name: str) -> Layout:
        if name not in self._layouts:
            at = self.deck.setting_place("layout")
            self._layouts[name] = load_layout(name, self._folder, at, self._report, self._go_on)
        layout = self._layouts[name]
        return replace(layout, size=layout.size[::-1]) if self._cut.lies_on_its_side(name) else layout

    def _new_composer(self, layout: Layout, shared: Names | None = None) -> Composer:
        drawing = self._pictures, shared or self._shared, self._options.ink_saver, self._is_dry_run
        return Composer(layout, self.size, *drawing, self.shape, self.safe_zone)

    @cached_property
    def _back_varies(self) -> bool:
        return self.composer_of("back").varies("back")

    def composer_of(self, face: str) -> Composer:
        """The game's bundled layout draws a back or an extra that the deck's own layout lacks."""
        if face in self.layout.faces:
            return self._composer
        name = self.game.layout(self.deck)
        return self._bundled[self._cut.look(name) if face == "back" else name]

    def front(self, item: Item) -> Face:
        card = item.card
        name, flaw = self._face_of(item)
        self.findings.add(self._names.unread_markup(card), card)
        if name in self.layout.faces:
            face = self._composer.compose(name, self.values(item, name), self._report, card.name)
        else:
            face = Face(self._composer.pen.width, self._composer.pen.height, (), self.shape)
        return self.checked(_with_flaw(face, flaw) if flaw else face, card)

    def by_copy(self, items: Sequence[Printed]) -> list[Printed | Item]:
        """The items, with one for each copy wherever the card's front or back reads `card.copy`."""
        if not any(_COPY in self._reads[face] for face in self.layout.faces):
            return list(items)
        split: list[Printed | Item] = []
        for item in items:
            split += each_copy(item) if isinstance(item, Item) and "copy" in self.numbers(item) else [item]
            if len(split) > MOST_DISTINCT_COPIES:
                raise limits.too_large(
                    self._report, Place(self.layout.name), "Numbering", MOST_DISTINCT_COPIES, "copies"
                )
        return split

    def numbers(self, item: Item, face: str | None = None) -> dict[str, int]:
        """Those of `card.number`, `card.total` and `card.copy` that a face reads; by default, the front or the back."""
        reads = self._reads[face] if face else self._reads[self.face_name(item)] | self._reads["back"]
        if reads.isdisjoint(_NUMBERS):
            return {}
        card = item.card
        numbers = {"number": self._positions[card.id], "total": len(self.deck.cards), "copy": item.copy}
        own = {*card.fields, *card.printed}  # a column of that name wins
        return {name: value for name, value in numbers.items() if ("card", name) in reads and name not in own}

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {card.id: position for position, card in enumerate(self.deck.cards, 1)}

    def values(self, item: Item, face: str) -> Names:
        """The names that this face of the card sees."""
        names = self._names.of_card(item.card)
        names["card"].update(self.numbers(item, face))
        names.update(item.values)
        return names

    def face_name(self, item: Item) -> str:
        return self._face_of(item)[0]

    def _face_of(self, item: Item) -> tuple[str, Flaw | None]:
        kind = item.card.values.get("type") or as_original(item.card.fields.get("type", ""))
        return self._face_names[item.face or str(kind).casefold()]

    def _face_for(self, wanted: str) -> tuple[str, Flaw | None]:
        """The face that draws a card of this type, and what is amiss."""
        faces = self.layout.faces
        if wanted in faces and wanted != "back":
            return wanted, None
        own = [name for name in faces.keys() - {"front", "back"} if not all(each.is_bundled for each in faces[name])]
        near = nearest(wanted, sorted(own), 0.75)
        header = f"[[faces.{wanted if re.fullmatch('[a-z0-9_-]+', wanted) else quote(wanted)}]]"
        hint = f'did you mean "{near}"? Or add {header} to the layout' if near else "add [[front]] to it"
        if "front" not in faces:
            message = "The layout has no [[front]]" + (f" and no {header}." if wanted else ".")
            return "front", Flaw("bad-layout", message, hint, at=Place(self.layout.name), is_error=True)
        message = f"The layout has no face {quote(wanted)}, so [[front]] is used."
        return "front", Flaw("unknown-face", message, hint, "type") if near else None

    def back(self, item: Item | None = None) -> Face:
        card = item.card if item else None
        own = card if card and card.id in self.deck.backs else None
        path, name = (self.deck.backs[own.id], own.back) if own else (self.deck.back, self.deck.settings.back)
        choice = path and PictureChoice(path, split_layer(name or "")[1])
        if choice or not self._back_varies:
            if choice not in self._backs:
                self._backs[choice] = (
                    self._picture_back(choice) if choice else self.composer_of("back").compose("back", {}, self._report)
                )
            return self.checked(self._backs[choice], own)
        item = item or next(iter(self.game.items(self.deck, self._options.language)))
        face = self.composer_of("back").compose("back", self.values(item, "back"), self._report, item.card.name)
        return self._backs.setdefault(face.digest, self.checked(face, card))

    def cover(self) -> Face | None:
        """The picture for the box's front, if the deck has one."""
        path, layer = self.deck.cover, split_layer(self.deck.settings.cover or "")[1]
        return self.checked(self._picture_back(PictureChoice(path, layer))) if path else None

    def of_deck(self, face: str) -> Face:
        """A face of the layout that shows no card."""
        return self.draw_with(self._composer, face, {})

    def altered_composer(self, alter: Callable[[ElementDrawer], None]) -> Composer:
        """A composer of blank cards, whose elements are drawn as `alter` arranges. It knows of no groups."""
        shared = self._shared | {"deck": self._names.of_deck()["deck"] | {"has_groups": False}}
        alter((composer := self._new_composer(self.layout, shared)).drawer)
        return composer

    def draw_with(self, composer: Composer, face: str, values: Names) -> Face:
        return self.checked(composer.compose(face, values, self._report))

    def extra(self, extra: Extra) -> Face:
        return self.checked(self.composer_of(extra.face).compose(extra.face, extra.values, self._report, extra.title))

    def piece(self, item: Item | Extra, front: Face | None = None) -> Piece:
        """`front` is the card's, if another process has drawn it."""
        if isinstance(item, Extra):
            return Piece(item.key, item.title, self.extra(item), self.back(), item.copies, None, self.deck.component)
        front = self.checked(front, item.card) if front else self.front(item)
        return Piece(item.key, item.card.name, front, self.back(item), item.copies, item.set_id, self.deck.component)

    def _picture_back(self, choice: PictureChoice) -> Face:
        pen = self._composer.pen
        try:
            mark = place_picture(self._pictures, choice, (0, 0, pen.width, pen.height), pen, UPRIGHT, is_back=True)
        except DrawError as error:
            flaw = Flaw(error.code, error.message, error.hint, at=Place(error.file), is_error=True)
            return _with_flaw(Face(pen.width, pen.height, (), pen.cut), flaw)
        mark.flaws = tuple(flaw._replace(field="back") for flaw in mark.flaws)
        return Face(pen.width, pen.height, (mark,), pen.cut)

    def checked(self, face: Face, card: DeckCard | None = None) -> Face:
        """Note the face's flaws against the card, and return the face."""
        if flaws := face.flaws:
            self.findings.add(flaws, card)
            if not self._go_on and any(flaw.is_error for flaw in flaws):
                self.report_flaws()
        return face

    def report_flaws(self, only: Iterable[str] | None = None) -> None:
        """Report each flaw once, and raise InputError if there is any error. `only` names the cards being printed."""
        self.findings.report(only)
        self._report.stop_on_errors()


def _with_flaw(face: Face, flaw: Flaw) -> Face:
    return replace(face, marks=(*face.marks, Mark("", (0, 0, 0, 0), flaws=(flaw,))))
