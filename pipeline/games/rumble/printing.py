"""Rumble in print: each Superstar's deck as it is listed, and then the cards that are in no list."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pipeline.build.game import Extra, GamePrinting, Item, Rulebook
from pipeline.deck.model import Deck
from pipeline.games.rumble.data import card_set
from rules_engine.rumble.cards import Card, CardSet, Mode
from rules_engine.rumble.effects import TRAITS
from rules_engine.rumble.phrases import term
from rules_engine.rumble.wording import rules_text

_NOBODY = {"id": "", "name": ""}


class RumblePrinting(GamePrinting):
    def layout(self, deck: Deck) -> str:
        return "rumble"

    def items(self, deck: Deck) -> Iterator[Item]:
        cards = card_set(deck)
        superstars = _superstars(cards)
        values = {card.id: _values(card, superstars) for card in cards.cards.values()}

        def item(card_id: str, copies: int, owner: str = "") -> Item:
            names = values[card_id] | {"owner": superstars.get(owner, _NOBODY)}
            face = "hybrid" if names["hybrid"] else None
            return Item(deck.by_id[card_id], copies, item_key(card_id, owner), names, owner or None, face)

        for owner in filter(cards.decks.__contains__, superstars):
            yield item(owner, deck.by_id[owner].count, owner)
            yield from (item(card_id, copies, owner) for card_id, copies in cards.decks[owner].items())
        listed = set(cards.decks).union(*cards.decks.values())
        yield from (item(card.id, card.count) for card in deck.cards if card.id not in listed)

    def extras(self, deck: Deck) -> Iterable[Extra]:
        from pipeline.games.rumble.printing_extras import EXTRAS

        return EXTRAS

    def rulebook(self, deck: Deck) -> Rulebook:
        from pipeline.games.rumble.rulebook import rulebook_names
        from pipeline.rulebook.template import bundled_template

        return Rulebook(bundled_template("rumble"), rulebook_names(deck))


def item_key(card_id: str, owner: str) -> str:
    """No id holds a space, so no two keys are alike."""
    return card_id if owner in ("", card_id) else f"{owner} {card_id}"


def _superstars(cards: CardSet) -> dict[str, dict[str, str]]:
    """Those who share a name are told apart by their ids, or their decks could not be sorted back."""
    found = [card for card in cards.cards.values() if card.type == "superstar"]
    uses = Counter(card.name for card in found)
    return {
        card.id: {"id": card.id, "name": card.name if uses[card.name] == 1 else f"{card.name} ({card.id})"}
        for card in found
    }


def _values(card: Card, superstars: Mapping[str, Mapping[str, str]]) -> dict[str, Any]:
    first = card.modes[0]
    # On a hybrid, throw-out belongs to one mode, whose rules text says so.
    traits = card.traits if len(card.modes) > 1 else first.traits
    return {
        "mode": _mode(first),
        "hybrid": _mode(card.modes[1]) if len(card.modes) > 1 else "",
        "damage": first.damage,
        "stun": first.stun,
        "subtypes": tuple(map(term, sorted(first.subtypes))),
        "traits": tuple(term(trait) for trait in TRAITS if trait in traits),
        "logo": superstars.get(card.id if card.type == "superstar" else card.logo, _NOBODY),
        "hand_size": card.hand_size,
        "value": card.value,
    }


def _mode(mode: Mode) -> dict[str, Any]:
    return {"type": mode.type, "label": term(mode.type), "cost": mode.cost, "rules": tuple(rules_text(mode))}


PRINTING = RumblePrinting()
