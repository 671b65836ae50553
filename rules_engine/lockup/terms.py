"""What is settled before a match, and known to all: the seats' decks, their names and the options."""

from collections import Counter

from rules_engine import OpenMapping
from rules_engine.core import SetupError, tell_apart
from rules_engine.lockup.cards import HAND, MOST_CARDS, LockupDeck
from rules_engine.lockup.rules import RULES


class LockupTerms:
    def __init__(self, card_set: LockupDeck, seats: tuple[str, ...], options: OpenMapping) -> None:
        self.players, self.seats = len(seats), seats
        self.strong_pin: str = options["strong_pin"]
        self.max_turns: int = options["max_turns"]
        self.down_after: str = options["down_after"]
        self.pick_up_when_held: bool = options["pick_up_when_held"]
        self.cards = card_set.cards
        wrestlers = [card_set.wrestlers[seat] for seat in seats]
        self.names = tell_apart([wrestler.name for wrestler in wrestlers])
        self.full_health = tuple(wrestler.health for wrestler in wrestlers)
        self.decks = tuple(_deck(card_set, seat) for seat in seats)
        self.type_counts = tuple(Counter(self.cards[card].type for card in deck) for deck in self.decks)
        order = tuple(range(self.players))
        self.clockwise = tuple(order[seat:] + order[:seat] for seat in order)  # every seat, starting from each


def _deck(card_set: LockupDeck, wrestler: str) -> tuple[str, ...]:
    rows, name = card_set.rows_of(wrestler), card_set.wrestlers[wrestler].name
    size = sum(card.count for card in rows)
    if size < HAND:
        raise SetupError(f"{name}'s deck holds only {size} of the {HAND} cards of a first hand.", RULES["L1"])
    if size > MOST_CARDS:
        raise SetupError(f"{name}'s deck holds {size:,} cards, and the most that can be played is {MOST_CARDS:,}.")
    return tuple(card.id for card in rows for _ in range(card.count))
