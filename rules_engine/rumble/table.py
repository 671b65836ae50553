"""Rumble with its cards, seats and options settled."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rules_engine.core import Choice, Event, Rule, SetupError, State, Table, as_typed
from rules_engine.rumble.cards.decklist import breaches
from rules_engine.rumble.cards.model import CardSet
from rules_engine.rumble.engine import move_syntax, set_up
from rules_engine.rumble.engine.pieces import Player
from rules_engine.rumble.engine.state import RumbleState
from rules_engine.rumble.formats.overrides import rules_in
from rules_engine.rumble.options import format_of, settle
from rules_engine.rumble.rules import RULES
from rules_engine.rumble.text import menus, narration


class RumbleTable(Table):
    def __init__(self, card_set: CardSet, players: int, seats: tuple[str, ...], options: Mapping[str, Any]) -> None:
        self.options: Mapping[str, Any] = settle(options, players)
        if not seats:
            raise SetupError("The set has no Superstar with a deck list, so nobody can take a seat.", RULES["S1"])
        self.players, self.seats, self.cards = players, seats, card_set.cards
        for superstar in dict.fromkeys(seats):
            for breach in breaches(self.cards[superstar], card_set.decks[superstar], self.cards):
                raise SetupError(breach.why, RULES["S1"])
        self.superstars = tuple(self.cards[seat] for seat in seats)
        self.arsenals = tuple(tuple(card_set.listed(seat, pre_match=False)) for seat in seats)
        self.pre_match = tuple(tuple(card_set.listed(seat, pre_match=True)) for seat in seats)
        self.names = _distinct([superstar.name for superstar in self.superstars])
        self.format = format_of(self.options, players)
        self.max_turns: int = self.options["max_turns"]

    def start(self, *, events: bool = False) -> RumbleState:
        state = self.empty_state([Player(*deck) for deck in zip(self.arsenals, self.pre_match, strict=True)])
        state.events = [] if events else None
        set_up.start(state)
        return state

    def empty_state(self, players: list[Player]) -> RumbleState:
        return RumbleState(self, players)

    def rule(self, rule_id: str) -> Rule:
        """As it reads in this format."""
        rules = rules_in(self.options["match"], self.options["win"], self.options["shared_fortitude"])
        return rules[self.format.cite(rule_id)]

    def tell(self, event: Event, names: Sequence[str]) -> str:
        return narration.tell(event, self.cards, names)

    def choice(self, state: State, move: str) -> Choice:
        return Choice(move, as_typed(self.label(state, move)))

    def label(self, state: State, move: str) -> str:
        assert isinstance(state, RumbleState)
        return menus.label(state, move)

    def card_played(self, move: str) -> str | None:
        return move_syntax.card_played(move)


def _distinct(names: Sequence[str]) -> tuple[str, ...]:
    """Those who share a name are told apart by their seats."""
    counts = Counter(names)
    marked = tuple(name if counts[name] == 1 else f"{name} (seat {seat})" for seat, name in enumerate(names))
    return marked if len(set(marked)) == len(names) else tuple(f"{n} (seat {seat})" for seat, n in enumerate(names))
