"""The legal moves of each phase. `pass` comes first, and is always among them.

A hand is sorted, so each loop skips a card's copies by comparing it with the last.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache

from rules_engine.lockup.cards import HEAL, MOST_STRIKES, PIN, REVERSAL, RING, SPECIAL, STRIKE, SUBMISSION
from rules_engine.lockup.state import ACTION, ATTACK, DEFENCE, HELD, HOLDING, PASS, PICK_UP, RELEASE, LockupState


def _discards(state: LockupState) -> list[str]:
    """L3."""
    legal, last = [PASS], None
    for card in state.hands[state.to_move]:
        if card != last:
            legal.append(f"discard {card}")
            last = card
    return legal


def _attacks(state: LockupState) -> list[str]:
    """L5, L6, L16: one target on your side of the ropes, three strikes at most, and no second hold on anyone."""
    seat, attack, outside, cards = state.to_move, state.attack, state.outside, state.terms.cards
    may_strike = not attack or attack.hits < MOST_STRIKES
    legal = [PASS]
    for target in (attack.target,) if attack else state.still_in:
        if not attack and (target == seat or (target in outside) != (seat in outside)):
            continue
        may_hold, last, ending = not (state.holds and state.is_held(target)), None, f" {target}"
        for card in state.hands[seat]:
            if card != last:
                kind, last = cards[card].type, card
                if (kind == STRIKE and may_strike) or kind == SPECIAL or (kind == SUBMISSION and may_hold):
                    legal.append(f"play {card}{ending}")
    return legal


def _reversals(state: LockupState) -> list[str]:
    """L7, L13."""
    cards, legal, last = state.terms.cards, [PASS], None
    for card in state.hands[state.to_move]:
        if cards[card].type == REVERSAL and card != last:
            legal.append(f"play {card}")
            last = card
    return legal


def _actions(state: LockupState) -> list[str]:
    """L11, L12: being down or outside bars only a pin."""
    cards, legal, last = state.terms.cards, [PASS], None
    for card in state.hands[state.to_move]:
        if card == last:
            continue
        kind, last = cards[card].type, card
        if kind == HEAL:
            legal.append(f"play {card}")
        elif kind == RING:
            legal += _aimed(card, state.still_in)
        elif kind == PIN and state.down:
            legal += _aimed(card, _pinnable(state))
    return legal


@lru_cache(maxsize=1024)
def _aimed(card: str, seats: tuple[int, ...]) -> tuple[str, ...]:
    return tuple(f"play {card} {seat}" for seat in seats)


def _pinnable(state: LockupState) -> tuple[int, ...]:
    """L19: the pinner is standing and the target is down, both are in the ring, and the target is in no hold."""
    if state.to_move in state.down or state.to_move in state.outside:
        return ()
    return tuple([seat for seat in sorted(state.down - state.outside) if not state.hold_of(seat)])


LEGAL: Mapping[str, Callable[[LockupState], list[str]]] = {
    PICK_UP: _discards,
    HELD: _reversals,
    HOLDING: lambda state: [PASS, RELEASE],
    ATTACK: _attacks,
    DEFENCE: _reversals,
    ACTION: _actions,
}
