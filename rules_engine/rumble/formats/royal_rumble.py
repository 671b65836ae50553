"""Royal Rumble: how it differs from a Battle Royal (R1)."""

from collections.abc import Sequence
from dataclasses import replace

from rules_engine.core import CHANCE, Rng
from rules_engine.rumble import entry
from rules_engine.rumble.engine import set_up
from rules_engine.rumble.engine.in_play import Refusal, Step, immutable
from rules_engine.rumble.engine.state import Chance, RumbleState
from rules_engine.rumble.formats import battle_royal
from rules_engine.rumble.formats.battle_royal import BATTLE_ROYAL


def settle(state: RumbleState) -> None:
    """R1: nobody wins while entrants wait."""
    if not state.waiting:
        battle_royal.settle(state)


def take_seats(state: RumbleState) -> None:
    """R2."""
    state.question = Ordering(CHANCE)


def why_no_target(state: RumbleState, seat: int, target: int) -> Refusal:
    """R3: those waiting cannot be touched."""
    if target in state.waiting:
        return "R3", f"Seat {target} has yet to enter."
    return BATTLE_ROYAL.why_no_target(state, seat, target)


def interlude(state: RumbleState) -> Step | None:
    """R3: with fewer than two in the ring, the next enters at once."""
    return (_enter, "at_once") if entry.is_short(state) else battle_royal.interlude(state)


def arrival(state: RumbleState) -> Step | None:
    """R3, R4."""
    if (how := entry.after_turn(state, state.terms.options.ring_cap)) is None:
        return None
    return (_queue,) if how == "wait" else (_enter, how)


def _queue(state: RumbleState) -> None:
    state.log("R4", "wait", seat=entry.keep_waiting(state))


def _enter(state: RumbleState, how: entry.Arrival) -> None:
    seat, rule = entry.admit(state, how), "R4" if how == "late" else "R3"
    set_up.seat_players(state, state.seating, [seat])
    state.log(rule, "enter", seat=seat, number=len(state.seating), how=how, turn=state.turns, seats=state.circle)
    state.then((set_up.make_ready, (seat,)), (settle,))  # the last entrant may find the ring empty


@immutable
class Ordering(Chance):
    """R2: the order of entry."""

    def sample(self, state: RumbleState, rng: Rng) -> str:
        return f"order {' '.join(map(str, entry.draw_order(len(state.players), rng)))}"

    def allows(self, state: RumbleState, move: str) -> bool:
        verb, *seats = move.split(" ")
        return verb == "order" and sorted(seats) == sorted(map(str, range(len(state.players))))

    def refusal(self, state: RumbleState, words: Sequence[str]) -> Refusal:
        return "R2", "Chance is to draw the order of entry, with each seat in it once."

    def answer(self, state: RumbleState, move: str) -> None:
        order = tuple(map(int, move.split()[1:]))
        entry.line_up(state, order)
        set_up.seat_players(state, state.seating, state.seating)
        state.log("R2", "order", seats=order)


ROYAL_RUMBLE = replace(
    BATTLE_ROYAL,
    take_seats=take_seats,
    why_no_target=why_no_target,
    settle=settle,
    interlude=interlude,
    arrival=arrival,
)
