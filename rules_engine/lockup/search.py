"""A bot that tests the greedy move against its rivals, on guesses at the hidden cards."""

from collections.abc import Sequence
from math import exp

from rules_engine.core import OVER, Search
from rules_engine.lockup.cards import COUNT_OUT, PIN, REVERSAL, RING, SPECIAL, SUBMISSION, WEAK_UNDER
from rules_engine.lockup.greedy import greedy
from rules_engine.lockup.state import ATTACK, PICK_UP, LockupState
from rules_engine.lockup.view import LockupView

# What things are worth, in points of health.
_IN_HAND = {REVERSAL: 3.0, PIN: 2.0, RING: 1.0, SPECIAL: 1.0, SUBMISSION: 1.0}
_WEAK = -3.0
_HELD = -3.0
_STRANDED = -20.0  # at a count of ten
_LEAD = 9.0  # the lead that makes the odds e to 1


def _candidates(view: LockupView, legal: Sequence[str]) -> Sequence[str]:
    """One move for each effect. Discards and attacks are left to the guide: a few samples only add noise there."""
    if view.public.phase in (PICK_UP, ATTACK):
        return ()
    by_effect: dict[object, str] = {}
    for move in legal:
        verb, *words = move.split()
        card = view.terms.cards[words[0]] if words else None
        by_effect.setdefault((card.type, card.health, *words[1:]) if card else verb, move)
    return list(by_effect.values())


def _points(state: LockupState, seat: int) -> float:
    cards, health = state.terms.cards, state.health[seat]
    points = health + _WEAK * (health < WEAK_UNDER) + _HELD * state.is_held(seat)
    points += _STRANDED * (state.counts[seat] / COUNT_OUT) ** 2
    return points + sum(_IN_HAND.get(cards[card].type, 0.0) for card in state.hands[seat])


def _worth(state: LockupState, seat: int) -> float:
    """A guess at the seat's chance to win."""
    if seat not in state.still_in:
        return 0.0
    if state.to_move == OVER:
        return 1 / len(state.still_in)
    mine = _points(state, seat)
    return 1 / sum(exp(min(30.0, (_points(state, other) - mine) / _LEAD)) for other in state.still_in)


search = Search(greedy, _candidates, _worth, samples=24, turns=4, margin=0.02)
