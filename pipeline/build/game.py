"""What printing a deck needs to know of its game. The base class serves a game with no look of its own."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from pipeline.deck.game import take_snapshot
from pipeline.deck.model import DeckCard, LoadedDeck
from rules_engine import OpenDict
from rules_engine.core import SetupError
from rules_engine.core.messages import ENGLISH, Language

if TYPE_CHECKING:
    from pipeline.rulebook.examples import TableMoment


class Item(NamedTuple):
    """A card as it is printed. One card may be several items, if it is printed into several sets."""

    card: DeckCard
    copies: int
    key: str  # distinct: it names the item's files, and its entry in the manifest
    values: Mapping[str, object] = {}  # more names for the layout
    set_id: str | None = None  # the id of the card whose set it is in, which `--only` may name
    face: str | None = None  # of the layout; by default the one named as the card's type, or else the front
    copy: int = 1  # which of the card's copies it is, where the layout tells them apart
    when_blank: Mapping[str, object] = {}  # values that replace those, on a blank card that is modelled on it


def options_of(deck: LoadedDeck) -> OpenDict:
    """Every option of the game that prints this deck: as `[options]` sets it, or else its default."""
    given = deck.settings.options
    return {option.name: option.read(given.get(option.name)) for option in deck.game.engine().options}


def item_key(owner: str, card_id: str) -> str:
    """The key of a card in its owner's set, or in none. No id holds a space, so no two keys are alike."""
    return card_id if owner in ("", card_id) else f"{owner} {card_id}"


class Extra(NamedTuple):
    """A reference card or a track. It goes at the end of the rulebook, and among the cards with `--extras`."""

    key: str
    title: str
    face: str  # of the deck's layout, or else of the game's own
    values: Mapping[str, object] = {}
    copies: int = 1


class Rulebook(NamedTuple):
    """What `rules.pdf` is made from: the text of a template (see `pipeline.rulebook.template`), and its names."""

    template: str
    names: Mapping[str, object]


class GamePrinting:
    """What a game prints. Subclass it, override what differs, and return it from `GameDefinition.printing`."""

    takes_a_chapter = False  # whether a designer's own rulebook joins the game's, or else replaces it

    def layout(self, deck: LoadedDeck) -> str:
        """The bundled layout of a deck that names none."""
        return "emblem" if deck.stats else "plain"

    def items(self, deck: LoadedDeck, language: Language = ENGLISH) -> Iterable[Item]:
        return (Item(card, card.count, card.id) for card in deck.cards)

    def extras(self, deck: LoadedDeck, language: Language = ENGLISH) -> Iterable[Extra]:
        return ()

    def rulebook(self, deck: LoadedDeck) -> Rulebook | None:
        """By default, the game's rules and an example that its engine plays. A print-only deck has none."""
        return self._default_rulebook(deck, "") if deck.game.has_rules else None

    def rulebook_blocks(self, deck: LoadedDeck) -> Mapping[str, Callable[[], Rulebook]]:
        """What a designer's rulebook can place with `![](block:NAME)`. One called "rules" comes last if it does not."""
        parts = ("rules", "example", "table") if deck.game.has_rules and not self.takes_a_chapter else ()
        return {part: partial(self._default_rulebook, deck, part) for part in parts}

    def moment(self, deck: LoadedDeck, turns: int = 0, players: int | None = None) -> "TableMoment | None":
        """A game after so many turns, to picture. None if the deck is still too small to play."""
        from pipeline.rulebook.examples import table_moment

        game = deck.game.engine()
        with suppress(SetupError):
            table = game.table(take_snapshot(deck), players, options=deck.settings.options)
            return table_moment(table, game.bot("greedy"), turns)
        return None

    def _default_rulebook(self, deck: LoadedDeck, part: str) -> Rulebook:
        from pipeline.rulebook.examples import default_example
        from pipeline.rulebook.template import bundled_template

        game, items, example = deck.game.engine(), list(self.items(deck)), None
        with suppress(SetupError):  # a deck that is still too small to play can be printed
            if part in ("", "example"):
                table = game.table(take_snapshot(deck), options=deck.settings.options)
                example = default_example(table, game.bot("greedy"))
        rules = game.rules_for(deck.settings.options)
        deck.language.stays_english(f"the rules of {game.title}")
        names = {
            "part": part,
            "game": game.title,
            "size": sum(item.copies for item in items),
            "cover": [item.key for item in items[:3]],
            "sections": [(title, list(some)) for title, some in groupby(rules, lambda rule: rule.section)],
            "example": example,
            "moment": self.moment(deck) if part in ("", "table") else None,
        }
        return Rulebook(bundled_template("default"), names)
