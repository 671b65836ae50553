"""A deck's cards and extras as pieces for the press, with the preflight's findings."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from pipeline.build.context import LayoutNames
from pipeline.build.game import Extra, GamePrinting, Item
from pipeline.build.options import Options
from pipeline.deck.model import DeckCard, LoadedDeck
from pipeline.diagnostics import Place, Report, and_list, plural
from pipeline.draw.errors import DrawError, Flaw
from pipeline.draw.images.files import Pictures
from pipeline.draw.images.picture import place_picture
from pipeline.draw.layout.compose import Composer
from pipeline.draw.layout.language import LANGUAGE
from pipeline.draw.layout.load import load_layout
from pipeline.draw.layout.model import Layout
from pipeline.draw.marks import Face
from pipeline.draw.pen import UPRIGHT
from pipeline.press.piece import Piece
from pipeline.read.files import DeckFolder


class Faces:
    """Draws a deck's fronts, backs and extras. It collects their flaws, for `report_flaws` to warn of at the end."""

    def __init__(
        self,
        deck: LoadedDeck,
        game: GamePrinting,
        options: Options,
        report: Report,
        pictures: Pictures | None = None,
        layout: Layout | None = None,
    ) -> None:
        self.deck, self._game, self._options, self._report = deck, game, options, report
        self._folder = DeckFolder(deck.folder, deck.allow_outside)
        self._pictures = pictures or Pictures(self._folder)
        self._pictures.folder = self._folder
        self._names = LayoutNames(deck)
        self._shared = self._names.of_deck() | {LANGUAGE: options.language}
        self.layout = layout or load_layout(
            deck.layout or game.layout(deck), self._folder, Place("deck.toml", column="layout"), report
        )
        self.size = options.size or self.layout.size
        self._composer = Composer(self.layout, self.size, self._pictures, self._shared, options.ink_saver)
        self._backs: dict[object, Face] = {}
        self._flaws: dict[Flaw, dict[str, DeckCard | None]] = {}

    @cached_property
    def _game_composer(self) -> Composer:
        """Draws the game's bundled layout, for a back or an extra that the deck's own layout lacks."""
        layout = load_layout(self._game.layout(self.deck), self._folder, Place(), self._report)
        return Composer(layout, self.size, self._pictures, self._shared, self._options.ink_saver)

    @cached_property
    def _back_varies(self) -> bool:
        return self._composer_of("back").varies("back")

    def _composer_of(self, face: str) -> Composer:
        return self._composer if face in self.layout.faces else self._game_composer

    def front(self, item: Item) -> Face:
        card, faces = item.card, self.layout.faces
        wanted = item.face or str(card.values.get("type") or card.fields.get("type", "")).casefold()
        name = wanted if wanted in faces and wanted != "back" else "front"
        if name not in faces:
            message = (
                "The layout has no [[front]]" + (f" and no [[faces.{wanted}]]" if wanted else "") + f" for {card.name}."
            )
            raise self._report.fatal("bad-layout", message, "add one", Place(self.layout.name))
        face = self._composer.compose(name, self._names.of_card(card) | dict(item.values), self._report, card.name)
        return self.checked(face, card)

    def back(self, item: Item | None = None) -> Face:
        card = item.card if item else None
        path = (self.deck.backs.get(card.id) if card else None) or self.deck.back
        if path or not self._back_varies:
            if path not in self._backs:
                face = self._picture_back(path) if path else self._composer_of("back").compose("back", {}, self._report)
                self._backs[path] = face
            return self.checked(self._backs[path], card if path != self.deck.back else None)
        item = item or next(iter(self._game.items(self.deck, self._options.language)))
        values = self._names.of_card(item.card) | dict(item.values)
        face = self._composer_of("back").compose("back", values, self._report, item.card.name)
        return self._backs.setdefault(face.digest, self.checked(face, card))

    def extra(self, extra: Extra) -> Face:
        return self.checked(self._composer_of(extra.face).compose(extra.face, extra.values, self._report, extra.title))

    def piece(self, item: Item | Extra) -> Piece:
        if isinstance(item, Extra):
            return Piece(item.key, item.title, self.extra(item), self.back(), item.copies)
        return Piece(item.key, item.card.name, self.front(item), self.back(item), item.copies, item.set_id)

    def _picture_back(self, path: Path) -> Face:
        pen = self._composer.pen
        try:
            mark = place_picture(self._pictures, path, (0, 0, pen.width, pen.height), pen, UPRIGHT)
        except DrawError as error:
            raise self._report.fatal(error.code, error.message, error.hint, Place(error.file)) from None
        mark.flaws = tuple(Flaw(flaw.code, flaw.message, flaw.hint, "back") for flaw in mark.flaws)
        return Face(pen.width, pen.height, (mark,))

    def checked(self, face: Face, card: DeckCard | None = None) -> Face:
        """Note the face's flaws against the card, and return the face."""
        for flaw in face.flaws:
            self._flaws.setdefault(flaw, {})[card.id if card else ""] = card
        return face

    def report_flaws(self, only: Iterable[str] | None = None) -> None:
        """Warn once of each flaw, however many cards have it. `only` names the cards that are being printed."""
        wanted = None if only is None else {"", *only}
        for flaw, found in self._flaws.items():
            if kept := [card for key, card in found.items() if wanted is None or key in wanted]:
                self._warn(flaw, sorted(filter(None, kept), key=lambda card: card.row or 0))
        self._flaws.clear()

    def _warn(self, flaw: Flaw, cards: Sequence[DeckCard]) -> None:
        # The place names one row, so each of several cards has its own beside it.
        names = and_list(
            [f"{card.name} in row {card.row}" if cards[1:] and card.row else card.name for card in cards], 5
        )
        who = f"{names}: " if len(cards) == 1 else f"{plural(len(cards), 'card')} ({names}): " if cards else ""
        at = self.deck.place(cards[0], flaw.field) if cards else Place(self.layout.name)
        self._report.warning(flaw.code, who + flaw.message, flaw.hint, at, [card.id for card in cards])
