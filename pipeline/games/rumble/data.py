"""A Rumble set's checks across rows, and what the engine needs of it."""

from collections.abc import Mapping
from types import MappingProxyType

from pipeline.deck.game import GameData
from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Report, did_you_mean, quote
from pipeline.games.rumble.decklists import TABLE, check_lists, read_lists
from pipeline.games.rumble.rows import RowReader
from pipeline.read.schema import load_schema
from rules_engine.rumble.cards.effects import every_filter
from rules_engine.rumble.cards.model import CardSet, RumbleCard
from rules_engine.rumble.cards.snapshot import read_set
from rules_engine.rumble.cards.stored import RumbleSnapshot


class RumbleData(GameData):
    card_schema = load_schema("rumble-card")
    tables = MappingProxyType({TABLE: load_schema("rumble-decklist")})

    def check(self, deck: LoadedDeck, report: Report) -> None:
        rows = RowReader(deck, report)
        cards = {card.id: rows.checked(card, entry) for card in deck.cards if (entry := rows.entry(card))}
        _check_subtypes(deck, cards, report)
        check_lists(rows, read_lists(rows, report), cards, report)

    def snapshot(self, deck: LoadedDeck) -> RumbleSnapshot:
        report = Report()
        rows = RowReader(deck, report, is_valid=True)
        return {
            "cards": [entry for card in deck.cards if (entry := rows.entry(card))],
            "decks": {each.superstar.id: each.counts for each in read_lists(rows, report)},
        }


def card_set(deck: LoadedDeck) -> CardSet:
    """The engine's own cards and deck lists, to print from. Its `text.card_text` gives their rules text."""
    return read_set(DATA.snapshot(deck))


def _check_subtypes(deck: LoadedDeck, cards: Mapping[str, RumbleCard], report: Report) -> None:
    known = sorted({word.casefold() for card in deck.cards for word in card.values.get("subtypes", ())})
    for card in cards.values():
        for mode, column in zip(card.modes, ("effects", "hybrid_effects"), strict=False):
            named = {word for effect in mode.effects for each in every_filter(effect) for word in each.subtypes}
            for word in sorted(named.difference(known)):
                hint = did_you_mean(word, known, 'write it under "subtypes" on the cards that have it')
                at = deck.place(deck.by_id[card.id], column)
                report.warning("unknown-subtype", f"No card has the subtype {quote(word)}.", hint, at, [card.id])


DATA = RumbleData()
