"""The referee's own record of a match, and its comparison with the engine's state."""

from collections import Counter
from typing import Any

from rules_engine.core import Audit
from rules_engine.lockup.state import LockupState
from rules_engine.lockup.terms import LockupTerms

# The rule to blame when a fact changes although no rule touched it. In order: going out explains much else.
_GUARDS = {
    "out": "L17",
    "health": "L5",
    "hold": "L16",
    "outside": "L21",
    "count": "L21",
    "down": "L9",
    "hand": "L3",
    "discards": "L4",
    "pile": "L4",
}
_CARDS = ("hand", "discards")  # kept sorted, since their order means nothing


class Scorecard:
    """Each fact is a list by seat. A seat's `hold` is the (holder, card) that it is caught in, or None."""

    def __init__(self, audit: Audit, terms: LockupTerms) -> None:
        self._audit, self._names, self._full_health = audit, terms.names, terms.full_health
        self._seats = seats = range(terms.players)
        self._facts: dict[str, list[Any]] = {
            "out": [False for _ in seats],
            "health": list(terms.full_health),
            "outside": [False for _ in seats],
            "count": [0 for _ in seats],
            "hold": [None for _ in seats],
            "down": [False for _ in seats],
            "hand": [[] for _ in seats],
            "discards": [sorted(deck) for deck in terms.decks],
            "pile": [() for _ in seats],
        }
        self._decided: dict[tuple[str, int], str] = {}

    def __getitem__(self, fact: str) -> list[Any]:
        return self._facts[fact]

    def write(self, rule: str, fact: str, seat: int, value: Any) -> None:
        """`rule` decides this fact in this move."""
        self._facts[fact][seat] = sorted(value) if fact in _CARDS else value
        self._decided[fact, seat] = rule

    def confirm(self, rule: str, fact: str, seat: int) -> None:
        """`rule` is why this fact stays as it is."""
        self._decided[fact, seat] = rule

    def change_health(self, rule: str, seat: int, points: int) -> None:
        """It stops at 0 (L23), and at its start (L12)."""
        health = self["health"][seat] + points
        self.write(rule, "health", seat, min(max(health, 0), self._full_health[seat]))
        if bound := self._bound_passed(seat, health):
            self.confirm(bound, "bound", seat)

    def _bound_passed(self, seat: int, health: int) -> str | None:
        return "L23" if health < 0 else "L12" if health > self._full_health[seat] else None

    def differs_at_the_root(self, state: LockupState) -> bool:
        """In who is out or held: those facts steer the order of play, where most others follow from it."""
        holds = {(hold[0], seat, hold[1]) for seat, hold in enumerate(self["hold"]) if hold}
        return set(state.holds) != holds or self["out"] != [seat not in state.still_in for seat in self._seats]

    def move_card(self, rule: str, seat: int, card: str) -> None:
        """From the hand to the discards."""
        self.write(rule, "hand", seat, (Counter(self["hand"][seat]) - Counter([card])).elements())
        self.write(rule, "discards", seat, [*self["discards"][seat], card])

    def agrees_with(self, state: LockupState, move: str) -> bool:
        """Only the first fact that differs is blamed, since the others may follow from it."""
        decided, self._decided = self._decided, {}
        found = _read(state)
        if found == self._facts:
            for rule in set(decided.values()):
                self._audit.check(rule, True, "")
            return True
        fact, seat = next(
            (fact, seat) for fact in _GUARDS for seat, value in enumerate(self[fact]) if value != found[fact][seat]
        )
        if fact == "out" and (self["health"][seat] > 0) != (found["health"][seat] > 0):
            fact = "health"
        rule = decided.get((fact, seat), _GUARDS[fact])
        if fact == "health":
            rule = self._bound_passed(seat, found[fact][seat]) or rule
        given, due = repr(found[fact][seat])[:120], repr(self[fact][seat])[:120]
        fault = f'After "{move[:60]}", {self._names[seat]} has {fact} = {given}, where the rules give {due}.'
        self._audit.check(rule, False, fault)
        return False


def _read(state: LockupState) -> dict[str, list[Any]]:
    seats = range(len(state.hands))
    caught = {hold.target: (hold.holder, hold.card) for hold in state.holds}
    return {
        "out": [seat not in state.still_in for seat in seats],
        "health": state.health,
        "outside": [seat in state.outside for seat in seats],
        "count": state.counts,
        "hold": [caught.get(seat) for seat in seats],
        "down": [seat in state.down for seat in seats],
        "hand": [sorted(hand) for hand in state.hands],
        "discards": [sorted(cards) for cards in state.discards],
        "pile": state.piles,
    }
