"""The "if" of an effect. Every test reads public facts only."""

import operator
from collections.abc import Callable, Mapping, Sequence

from rules_engine.rumble.cards.effects import Condition, Filter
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
    if test.test in ("after", "reversed"):
        play = state.previous if test.test == "after" else state.current and state.current.answers
        if play is None or (test.test == "after" and play.seat != seat):
            return False
        return play.mode.fits(test.card, play.damage, ace=play.ace)
    who = target if test.who == "target" else seat
    if who is None:
        return False
    if test.test == "in_ring":
        return _in_a_ring(state, test.card, state.circle if test.who == "any" else (who,))
    if test.than is not None:
        return _COMPARE[test.compare](_measure(state, test.test, who), test.than)
    if target is None:
        return False
    return _COMPARE[test.compare](_measure(state, test.test, who), _measure(state, test.test, target))


def _in_a_ring(state: RumbleState, wanted: Filter, seats: Sequence[int]) -> bool:
    return any(state.cards[mode.id].fits(wanted) for seat in seats for mode in state.players[seat].ring)


def _measure(state: RumbleState, what: str, seat: int) -> int:
    player = state.players[seat]
    if what == "value":
        return state.terms.superstars[seat].value
    return player.fortitude if what == "fortitude" else len(player.hand if what == "hand" else player.arsenal)
