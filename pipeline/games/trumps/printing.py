"""What a Trumps deck prints: its cards, with their partners, and the reference cards."""

from collections.abc import Iterable

from pipeline.build.game import Extra, GamePrinting, Item, Rulebook
from pipeline.deck.model import LoadedDeck
from pipeline.games.trumps.data import TrumpsData
from pipeline.games.trumps.groups import partner_lines, symbol
from pipeline.games.trumps.reference_cards import reference_cards
from rules_engine.core.messages import ENGLISH, Language


def is_standard(deck: LoadedDeck) -> bool:
    """Whether its stats are the wrestlers' five."""
    return {stat.key for stat in deck.stats} == TrumpsData.standard.specs.keys()


class TrumpsPrinting(GamePrinting):
    takes_a_chapter = True

    def layout(self, deck: LoadedDeck) -> str:
        return "trumps" if is_standard(deck) else "emblem"

    def items(self, deck: LoadedDeck, language: Language = ENGLISH) -> Iterable[Item]:
        symbols = {id(group): symbol(index) for index, group in enumerate(deck.groups)}
        for card in deck.cards:
            own = tuple(symbols[id(group)] for group in deck.groups_of.get(card.id, ()))
            lines = partner_lines(deck, card, own, language)
            yield Item(card, card.count, card.id, {"symbols": own, "partnerships": lines})

    def extras(self, deck: LoadedDeck, language: Language = ENGLISH) -> Iterable[Extra]:
        return reference_cards(deck, language)

    def rulebook(self, deck: LoadedDeck) -> Rulebook:
        from pipeline.games.trumps.rulebook import rulebook_names
        from pipeline.rulebook.template import bundled_template

        moment = self.moment(deck, players=3) or self.moment(deck)
        return Rulebook(bundled_template("trumps"), rulebook_names(deck, is_standard(deck), moment))


PRINTING = TrumpsPrinting()
