"""The legal moves of each phase. `pass` comes first, and is always among them."""

from collections.abc import Callable, Mapping

from rules_engine.lockup.cards import HEAL, MOST_STRIKES, PIN, REVERSAL, RING, SPECIAL, STRIKE, SUBMISSION
from rules_engine.lockup.state import ACTION, ATTACK, DEFENCE, HELD, HOLDING, PASS, PICK_UP, RELEASE, LockupState


def _discards(state: LockupState) -> list[str]:
    """L3."""
    legal, last = [PASS], None
    for card in state.hands[state.to_move]:  # sorted, so copies lie together
        if card != last:
            legal.append(f"discard {card}")
            last = card
    return legal


def _attacks(state: LockupState) -> list[str]:
    """L5, L6, L16: one target on your side of the ropes, three strikes at most, and no second hold on anyone."""
    seat, attack, outside, cards = state.to_move, state.attack, state.outside, state.terms.cards
    if attack:
        targets = [attack.target]
    else:
        targets = [other for other in state.still_in if other != seat and (other in outside) == (seat in outside)]
    may_strike = not attack or attack.hits < MOST_STRIKES
    legal = [PASS]
    for target in targets:
        may_hold = not (state.holds and state.is_held(target))
        for card in dict.fromkeys(state.hands[seat]):
            kind = cards[card].type
            if (kind == STRIKE and may_strike) or kind == SPECIAL or (kind == SUBMISSION and may_hold):
                legal.append(f"play {card} {target}")
    return legal


def _reversals(state: LockupState) -> list[str]:
    """L7, L13."""
    cards, hand = state.terms.cards, state.hands[state.to_move]
    return [PASS, *[f"play {card}" for card in dict.fromkeys(hand) if cards[card].type == REVERSAL]]


def _actions(state: LockupState) -> list[str]:
    """L11, L12: being down or outside bars only a pin."""
    cards = state.terms.cards
    legal = [PASS]
    for card in dict.fromkeys(state.hands[state.to_move]):
        kind = cards[card].type
        if kind == HEAL:
            legal.append(f"play {card}")
        elif kind == RING:
            legal += [f"play {card} {seat}" for seat in state.still_in]
        elif kind == PIN and state.down:
            legal += [f"play {card} {seat}" for seat in _pinnable(state)]
    return legal


def _pinnable(state: LockupState) -> list[int]:
    """L19: the pinner is standing and the target is down, both are in the ring, and the target is in no hold."""
    if state.to_move in state.down or state.to_move in state.outside:
        return []
    return [seat for seat in sorted(state.down - state.outside) if not state.hold_of(seat)]


LEGAL: Mapping[str, Callable[[LockupState], list[str]]] = {
    PICK_UP: _discards,
    HELD: _reversals,
    HOLDING: lambda state: [PASS, RELEASE],
    ATTACK: _attacks,
    DEFENCE: _reversals,
    ACTION: _actions,
}
