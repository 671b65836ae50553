"""The "if" of an effect, and its numbers that depend on the table. All of them read public facts only."""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules_engine.rumble.cards.effects import Condition, Filter, ForEach, Modify, Move
from rules_engine.rumble.engine.state import RumbleState

_COMPARE: Mapping[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


def hold(state: RumbleState, tests: Sequence[Condition], seat: int, target: int | None, zone: str = "") -> bool:
    """`zone` is where a reversal comes from."""
    for test in tests:  # noqa: SIM110 (a generator costs more than the tests do)
        if not _holds(state, test, seat, target, zone):
            return False
    return True


def _holds(state: RumbleState, test: Condition, seat: int, target: int | None, zone: str) -> bool:
    if test.test == "from":
        return zone == test.zone
    who = target if test.who == "target" else seat
    if test.test in ("after", "reversed"):
        play = state.previous if test.test == "after" else state.current and state.current.answers
        if play is None or (test.test == "after" and play.seat != who):
            return False
        return play.mode.fits(test.card, play.damage, play.ace)
    if who is None:
        return False
    if test.test == "in_ring":
        return _in_a_ring(state, test, state.circle if test.who == "any" else (who,))
    if test.than is not None:
        return _COMPARE[test.compare](_measure(state, test.test, who), test.than)
    if target is None:
        return False
    return _COMPARE[test.compare](_measure(state, test.test, who), _measure(state, test.test, target))


def _in_a_ring(state: RumbleState, test: Condition, seats: Sequence[int]) -> bool:
    return any(_count(state, test.card, "ring", seat) >= test.least for seat in seats)


def _count(state: RumbleState, wanted: Filter, zone: str, seat: int) -> int:
    player = state.players[seat]
    cards = [mode.id for mode in player.ring] if zone == "ring" else getattr(player, zone)
    return sum(map(state.terms.index.fitting(wanted).__contains__, cards))


def _tally(state: RumbleState, per: ForEach, seat: int, target: int | None) -> int:
    whose = target if per.who == "target" else seat
    return 0 if whose is None else _count(state, per.card, per.zone, whose)


def bounded(state: RumbleState, wanted: Filter, seat: int) -> Filter:
    """The filter with this player's Fortitude, as it is now, in the bounds that it sets."""
    bounds: dict[str, Any] = dict.fromkeys(wanted.by_fortitude, state.players[seat].fortitude)
    return replace(wanted, by_fortitude=(), **bounds) if bounds else wanted


def fixed_modifier(state: RumbleState, modify: Modify, seat: int, target: int | None = None) -> Modify:
    """The modifier with its "for each" counted, which may leave an amount of 0."""
    return replace(modify, by=modify.by * _tally(state, modify.per, seat, target), per=None) if modify.per else modify


def fixed_move(state: RumbleState, move: Move, seat: int, target: int | None) -> Move:
    """The move with its "for each" or "as many" counted, which may leave a count of 0, and with its bounds set."""
    count = (move.count or 0) * _tally(state, move.per, seat, target) if move.per else move.count
    count = state.moved if move.as_many else count
    return replace(move, count=count, card=bounded(state, move.card, seat), per=None)


def _measure(state: RumbleState, what: str, seat: int) -> int:
    player = state.players[seat]
    if what == "value":
        return state.terms.superstars[seat].value
    return player.fortitude if what == "fortitude" else len(player.hand if what == "hand" else player.arsenal)
