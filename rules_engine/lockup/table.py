"""A match that is ready to start: the seats' decks, their names and the options."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rules_engine.core import Event, SetupError, State, Table
from rules_engine.lockup import narration
from rules_engine.lockup.cards import FEWEST_PLAYERS, HAND, MOST_CARDS, MOST_PLAYERS, SPECIAL, CardSet
from rules_engine.lockup.rules import RULES
from rules_engine.lockup.state import LockupState


class LockupTable(Table):
    def __init__(self, card_set: CardSet, seats: tuple[str, ...], options: Mapping[str, Any]) -> None:
        self.players, self.seats, self.options = len(seats), seats, options
        self.strong_pin: str = options["strong_pin"]
        self.max_turns: int = options["max_turns"]
        self.cards = card_set.cards
        wrestlers = [card_set.wrestlers[seat] for seat in seats]
        self.names = _tell_apart([wrestler.name for wrestler in wrestlers])
        self.full_health = tuple(wrestler.health for wrestler in wrestlers)
        self.decks = tuple(_deck(card_set, seat) for seat in seats)
        self.type_counts = tuple(Counter(self.cards[card].type for card in deck) for deck in self.decks)
        order = tuple(range(self.players))
        self.clockwise = tuple(order[seat:] + order[:seat] for seat in order)  # every seat, starting from each

    def start(self, *, events: bool = False) -> LockupState:
        return LockupState(self, events)

    def tell(self, event: Event, names: Sequence[str]) -> str:
        return narration.tell(event, names, self.cards)

    def label(self, state: State, move: str) -> str:
        assert isinstance(state, LockupState)
        return narration.label(state, move)

    def card_played(self, move: str) -> str | None:
        return move.split()[1] if move.startswith("play ") else None

    def title(self, card_id: str) -> str:
        """A card's name with what it does: "Suplex (special move, 3 damage)"."""
        card = self.cards[card_id]
        kind = "special move" if card.type == SPECIAL else card.type
        value = f", {card.damage} damage" if card.damage else f", {card.health} health" if card.health else ""
        return f"{card.name} ({kind}{value})"


def check_players(players: int) -> None:
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise SetupError(f"Lockup is for {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {players}.")


def _deck(card_set: CardSet, wrestler: str) -> tuple[str, ...]:
    rows, name = card_set.rows_of(wrestler), card_set.wrestlers[wrestler].name
    size = sum(card.count for card in rows)
    if size < HAND:
        raise SetupError(f"{name}'s deck holds only {size} of the {HAND} cards of a first hand.", RULES["L1"])
    if size > MOST_CARDS:
        raise SetupError(f"{name}'s deck holds {size:,} cards, and the most that can be played is {MOST_CARDS:,}.")
    return tuple(card.id for card in rows for _ in range(card.count))


def _tell_apart(names: list[str]) -> tuple[str, ...]:
    """Number the seats that share a name, as when one wrestler sits twice."""
    distinct: list[str] = []
    for name in names:
        number, label = 0, name
        while label in distinct or names.count(label) > (label == name):
            number += 1
            label = f"{name} ({number})"
        distinct.append(label)
    return tuple(distinct)
