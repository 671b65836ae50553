"""The front and the back of a tuck box: its title, blurb, players, age and playing time, around real cards."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from PIL import ImageStat

from pipeline.build.faces import BOX_FRONT, Faces
from pipeline.build.options import Options
from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Place, quote
from pipeline.draw.colour import BLACK, WHITE, as_hex, lightness, mix, read_colour
from pipeline.draw.errors import Flaw
from pipeline.draw.layout.model import POKER
from pipeline.draw.marks import Box, Face
from pipeline.draw.sketch import INK, Sketch
from pipeline.draw.text.typeset import TextStyle
from pipeline.languages import CATALOGS
from pipeline.pdf import MM, Paintable
from pipeline.press.piece import Piece, by_component
from pipeline.press.raster import rasterise
from pipeline.press.tuckbox import EASE, NOTCH_DEPTH
from pipeline.rulebook.quotes import with_quotes
from rules_engine.core.messages import Language

_WORDS = CATALOGS["box"]
_EDGE = 4.5  # mm, on a box for poker cards
_PAPER = 245  # of 255
_FAN_DEGREES = 13
_MOST_PLAYERS = 12  # a game that takes more says "2+"


@dataclass
class BoxPanels:
    """Draws the two large sides of a box. `faces` is the deck's, at the size of the cards that the box holds."""

    faces: Faces
    options: Options

    @cached_property
    def ground(self) -> str:
        """The box's colour: that of the border of the cards' back, or its darkest if only the border is bare paper."""
        (image,) = rasterise([self.faces.back()], 0, 20)
        image = image.convert("RGB")
        colour = ImageStat.Stat(image.crop((0, 0, 1, image.height))).median
        if min(colour) > _PAPER and min(ImageStat.Stat(image).median) <= _PAPER:
            colour = [darkest for darkest, _ in ImageStat.Stat(image.quantize(4).convert("RGB")).extrema]
        return "#ffffff" if self.options.ink_saver else "#" + bytes(map(int, colour)).hex()

    @property
    def ink(self) -> str:
        return INK if lightness(read_colour(self.ground)) > 0.6 else "#ffffff"

    @property
    def byline(self) -> str:
        settings = self.faces.deck.settings
        return " · ".join(filter(None, (settings.author, settings.edition)))

    def front(self, pieces: Sequence[Piece]) -> Face:
        """The deck's `cover`; or else its layout's own front for a box; or else its title over some of its cards."""
        if poster := self.faces.cover() or self._poster():
            return poster
        sketch = self._sketch()
        width, height = sketch.width - 2 * _EDGE, sketch.height
        sketch.rect((2.6, 2.6, sketch.width - 5.2, height - 5.2), stroke=self.shade(0.45), width=0.35, radius=2)
        title = TextStyle(28, 7, weight=900, leading=0.95)
        sketch.text(self.faces.deck.title, (_EDGE + 1, _EDGE + 1, width - 2, 21), title, self.ink, "center", "middle")
        self._fan(sketch, _samples(pieces, 0), (_EDGE, 28, width, height - 41))
        byline = (_EDGE, height - _EDGE - 7, width, 6.5)
        sketch.text(self.byline, byline, TextStyle(8.5, 5, weight=600), self.ink, "center", "middle")
        return self.faces.checked(sketch.face())

    def front_of_set(self, owner: Piece) -> Face:
        """The game's title over the card whose set the box holds."""
        sketch, card = self._sketch(), owner.front
        width, height = sketch.width - 2 * _EDGE, sketch.height - 2 * _EDGE - 14
        title = TextStyle(28, 7, weight=900, leading=0.95)
        sketch.text(self.faces.deck.title, (_EDGE, _EDGE - 1, width, 13), title, self.ink, "center", "middle")
        scale = min(width / card.width, height / card.height)
        across, down = card.width * scale, card.height * scale
        sketch.card(card, ((sketch.width - across) / 2, _EDGE + 14 + (height - down) / 2, across, down), 0, self.ink)
        return self.faces.checked(sketch.face())

    def back(self, pieces: Sequence[Piece]) -> Face:
        sketch, deck = self._sketch(), self.faces.deck
        width, top, bottom = sketch.width - 2 * _EDGE, NOTCH_DEPTH + 1.0, sketch.height - _EDGE
        heading = TextStyle(14, 6, weight=900, leading=0.95)
        sketch.text(deck.title, (_EDGE, top, width, 7), heading, self.ink, "center", "middle")
        top += 8
        if blurb := with_quotes(deck.settings.blurb.strip(), self.options.language):
            block = sketch.measure(blurb, TextStyle(8.5, 5, leading=1.15), width, 34)
            sketch.text(block, (_EDGE, top, width, 34), TextStyle(8.5), self.ink, "center")
            if block.overflows:
                at = Place("deck.toml", column="blurb")
                self.faces.findings.add([Flaw("text-overflow", "The blurb does not fit the box.", "shorten it", at=at)])
            top += block.height / MM + 1
        if facts := _facts(deck, self.options.language):
            bottom -= 11
            each = min(22, (width + 1.5) / len(facts))
            for index, (figure, label) in enumerate(facts):
                left = (sketch.width - each * len(facts) + 1.5) / 2 + each * index
                sketch.rect((left, bottom, each - 1.5, 11), self.shade(0.13), radius=1.6)
                style = TextStyle(13, 5, weight=900, leading=0.95)
                sketch.text(figure, (left + 1, bottom + 0.8, each - 3.5, 6), style, self.ink, "center", "middle")
                sketch.text(label, (left + 1, bottom + 6.6, each - 3.5, 3.4), TextStyle(7, 5), self.ink, "center")
                if sketch.measure(label, TextStyle(7, 5), each - 3.5, 3.4).overflows:
                    message, at = f"{quote(label, 40)} does not fit the box.", Place("languages")
                    self.faces.findings.add([Flaw("text-overflow", message, "shorten it, under [box]", at=at)])
        self._fan(sketch, _samples(pieces, 1), (_EDGE, top + 1.5, width, bottom - top - 4))
        return self.faces.checked(sketch.face())

    def _poster(self) -> Face | None:
        """Ours goes only with our back and our art."""
        layout, deck = self.faces.layout, self.faces.deck
        if not (elements := layout.faces.get(BOX_FRONT)):
            return None
        is_dressed = deck.pictures or deck.back or not all(each.is_bundled for each in layout.faces.get("back", ()))
        return None if is_dressed and elements[0].is_bundled else self.faces.of_deck(BOX_FRONT)

    def _sketch(self) -> Sketch:
        """Of the box's shape, and at least a poker card's size, so that one design serves every box."""
        width, height = self.faces.size
        scale = min(width / POKER[0], height / POKER[1])
        sketch = Sketch((width / scale, height / scale), self.faces.layout.fonts, language=self.options.language.code)
        spill = EASE / scale
        sketch.rect((-spill, -spill, sketch.width + 2 * spill, sketch.height + 2 * spill), self.ground)
        return sketch

    def shade(self, share: float) -> str:
        """The box's colour, this share of the way to that of its words."""
        return as_hex(mix(read_colour(self.ground), BLACK if self.ink == INK else WHITE, share))

    def _fan(self, sketch: Sketch, cards: Sequence[Paintable], box: Box) -> None:
        """The first card upright in the middle of the box, over the others, which lean out from behind it."""
        left, top, width, height = box
        widest = max(card.width for card in cards)
        scale = min(height / max(card.height for card in cards), width * 0.56 / widest)
        for card, side in reversed(list(zip(cards, (0, -1, 1), strict=False))):
            across, down = (each * scale * (0.84 if side else 1) for each in (card.width, card.height))
            reach = min(width / 2 - 0.49 * across - 0.115 * down, widest * scale * 0.8)
            x, y = left + (width - across) / 2 + side * reach, top + (height - down) / 2 + abs(side) * down * 0.02
            edge = self.shade(0.65)  # which shows between white cards too
            sketch.card(card, (x, y, across, down), side * _FAN_DEGREES * min(1, down / across) ** 2, edge)


def _samples(pieces: Sequence[Piece], turn: int) -> list[Paintable]:
    """Up to three fronts from across the first component. `turn`, 0 or 1, picks other ones."""
    first = next(iter(by_component(pieces).values()))
    places = dict.fromkeys((2 * step + turn) * len(first) // 6 for step in range(3))
    fronts = [first[place].front for place in places]
    return fronts if len(fronts) != 2 else [*fronts, first[0].back]


def _facts(deck: LoadedDeck, language: Language) -> list[tuple[str, str]]:
    """The players, the age and the playing time that are known, each as a figure and its label."""
    settings = deck.settings
    players = _as_range(settings.players) or _players_of_its_game(deck)
    age = _as_range(settings.age)
    facts = [
        (players, _WORDS("players", count=1 if players == "1" else 2)),
        (age + "+" * age.isdecimal(), _WORDS("age")),
        (_as_range(settings.minutes), _WORDS("minutes")),
    ]
    return [(figure, language.say(label)) for figure, label in facts if figure]


def _as_range(typed: str | int) -> str:
    return re.sub(r"(?<=\d) ?- ?(?=\d)", "\N{EN DASH}", str(typed).strip())


def _players_of_its_game(deck: LoadedDeck) -> str:
    if not deck.game.has_rules:
        return ""
    game = deck.game.engine()
    fewest, most = game.min_players, game.max_players
    return f"{fewest}+" if most > _MOST_PLAYERS else _as_range(fewest if fewest == most else f"{fewest}-{most}")
