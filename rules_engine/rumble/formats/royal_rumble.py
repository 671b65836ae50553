"""Royal Rumble: how it differs from a Battle Royal (R1)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules_engine.core import CHANCE, Rng
from rules_engine.rumble.engine import set_up
from rules_engine.rumble.engine.in_play import Refusal, Step
from rules_engine.rumble.engine.state import Chance, RumbleState
from rules_engine.rumble.entry import INTERVAL, STARTERS, draw_order, has_room
from rules_engine.rumble.formats.battle_royal import BATTLE_ROYAL


def settle(state: RumbleState) -> None:
    """R1: nobody wins while entrants wait."""
    if not state.waiting:
        BATTLE_ROYAL.settle(state)


def take_seats(state: RumbleState) -> None:
    """R2."""
    state.ask(Ordering(CHANCE))


def why_no_target(state: RumbleState, seat: int, target: int) -> Refusal:
    """R3: those waiting cannot be touched."""
    if target in state.waiting:
        return "R3", f"Seat {target} has yet to enter."
    return BATTLE_ROYAL.why_no_target(state, seat, target)


def interlude(state: RumbleState) -> Step | None:
    """R3: with fewer than two in the ring, the next enters at once."""
    if state.waiting and len(state.circle) < STARTERS:
        return (_enter_at_once,)
    return BATTLE_ROYAL.interlude(state)


def arrival(state: RumbleState) -> Step | None:
    """R4: those overdue come first. R3: then the one who is due."""
    room = has_room(len(state.circle), state.terms.options.ring_cap)
    if state.overdue and room:
        return (_enter_late,)
    if state.turns == state.next_entry and len(state.waiting) > state.overdue:
        return (_enter_on_time,) if room else (_queue,)
    return None


def _enter_on_time(state: RumbleState) -> None:
    """R3: to the left of the player whose turn just ended, and so next to play."""
    state.next_entry += INTERVAL
    _enter(state, state.seating.index(state.active) + 1, "R3", "due")


def _enter_at_once(state: RumbleState) -> None:
    """R3: the count restarts."""
    state.next_entry, state.overdue = state.turns + INTERVAL, max(0, state.overdue - 1)
    state.freed = state.freed[1:]
    _enter(state, state.seating.index(state.active) + 1, "R3", "at_once")


def _queue(state: RumbleState) -> None:
    """R4: the count runs on."""
    state.log("R4", "wait", seat=state.waiting[state.overdue])
    state.next_entry += INTERVAL
    state.overdue += 1


def _enter_late(state: RumbleState) -> None:
    """R4: into the seat that was freed."""
    freed, state.freed = state.freed[0], state.freed[1:]
    state.overdue -= 1
    _enter(state, state.seating.index(freed), "R4", "late")


def _enter(state: RumbleState, place: int, rule: str, how: str) -> None:
    seat, state.waiting = state.waiting[0], state.waiting[1:]
    set_up.seat_players(state, (*state.seating[:place], seat, *state.seating[place:]), [seat])
    state.log(rule, "enter", seat=seat, number=len(state.seating), how=how, turn=state.turns, seats=state.circle)
    state.then((set_up.make_ready, (seat,)), (settle,))  # the last entrant may find the ring empty


@dataclass(frozen=True, slots=True)
class Ordering(Chance):
    """R2: the order of entry."""

    def sample(self, state: RumbleState, rng: Rng) -> str:
        return f"order {' '.join(map(str, draw_order(len(state.players), rng)))}"

    def allows(self, state: RumbleState, move: str) -> bool:
        verb, *seats = move.split(" ")
        return verb == "order" and sorted(seats) == sorted(map(str, range(len(state.players))))

    def refusal(self, state: RumbleState, words: Sequence[str]) -> Refusal:
        return "R2", "Chance is to draw the order of entry, with each seat in it once."

    def answer(self, state: RumbleState, move: str) -> None:
        order = tuple(map(int, move.split()[1:]))
        state.waiting, state.next_entry = order[STARTERS:], INTERVAL
        set_up.seat_players(state, order[:STARTERS], order[:STARTERS])
        state.log("R2", "order", seats=order)


ROYAL_RUMBLE = replace(
    BATTLE_ROYAL,
    take_seats=take_seats,
    why_no_target=why_no_target,
    settle=settle,
    interlude=interlude,
    arrival=arrival,
)
