"""Trumps with its cards, players and options settled."""

from collections.abc import Sequence
from typing import cast

from rules_engine.core import Event, State, Table
from rules_engine.trumps import narration
from rules_engine.trumps.state import TrumpsState
from rules_engine.trumps.terms import Terms


class TrumpsTable(Table):
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.players = terms.players
        self.seats = ()
        self.names = tuple(f"Player {seat + 1}" for seat in range(terms.players))
        self.options = {
            "partnerships": terms.partnerships,
            "steal_after_win": terms.steal_after_win,
            "max_rounds": terms.max_rounds,
        }

    def start(self, *, events: bool = False) -> TrumpsState:
        return TrumpsState(self.terms, events=events)

    def tell(self, event: Event, names: Sequence[str]) -> str:
        return narration.tell(self.terms, event, names)

    def label(self, state: State, move: str) -> str:
        return narration.label(cast(TrumpsState, state), move)
