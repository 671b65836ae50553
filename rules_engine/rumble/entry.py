"""R2 to R4: a Royal Rumble's order of entry. It needs no cards, so a club can use it with its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from rules_engine.core import Rng, SetupError
from rules_engine.rumble.rules import RULES

STARTERS = 2
INTERVAL = 4  # turns between entrants
MOST_ENTRANTS = 30

Arrival = Literal["due", "at_once", "late"]


class RingSeats(Protocol):
    """Who sits where and who waits: all that R2 to R4 read and change, in a played match or at a real table."""

    turns: int
    active: int  # whose turn it is, or was last
    seating: tuple[int, ...]  # clockwise; those who are out keep their places
    circle: tuple[int, ...]  # the same, of those now in the ring
    waiting: tuple[int, ...]  # in order of entry
    next_entry: int  # the turn after which the next is due
    overdue: int  # how many of those waiting are past their turn
    freed: tuple[int, ...]  # who went out this turn


@dataclass(frozen=True, slots=True)
class Entry:
    number: int  # in the order of entry, from 1
    entrant: int  # an index into the entrants as they were given
    due_after: int  # the turn after which they enter; 0 for those who start. R3 may bring it forward.
    may_wait: bool  # R4: the ring is full by then, unless someone has gone out


def draw_order(entrants: int, rng: Rng) -> list[int]:
    """R2: one shuffle of the whole order."""
    order = list(range(entrants))
    rng.shuffle(order)
    return order


def has_room(in_ring: int, cap: int | None) -> bool:
    """R4."""
    return cap is None or in_ring < cap


def clockwise_from(ring: RingSeats, seat: int) -> tuple[int, ...]:
    """Those in the ring, starting from the place of this seat, which may be out."""
    at = ring.seating.index(seat)
    return tuple(other for other in ring.seating[at:] + ring.seating[:at] if other in ring.circle)


def line_up(ring: RingSeats, order: Sequence[int]) -> None:
    """R2: the first two start in the ring, and the rest wait."""
    ring.seating = ring.circle = tuple(order[:STARTERS])
    ring.waiting, ring.next_entry = tuple(order[STARTERS:]), INTERVAL


def is_short(ring: RingSeats) -> bool:
    """R3: with fewer than two in the ring, the next enters at once."""
    return bool(ring.waiting) and len(ring.circle) < STARTERS


def after_turn(ring: RingSeats, cap: int | None) -> Arrival | Literal["wait"] | None:
    """What is next between two turns; ask until it is None. R4: those overdue come first. R3: then the one due."""
    room = has_room(len(ring.circle), cap)
    if ring.overdue and room:
        return "late"
    if ring.turns == ring.next_entry and len(ring.waiting) > ring.overdue:
        return "due" if room else "wait"
    return None


def keep_waiting(ring: RingSeats) -> int:
    """R4: the one who is due finds the ring full, and the count runs on. Return who that is."""
    ring.next_entry += INTERVAL
    ring.overdue += 1
    return ring.waiting[ring.overdue - 1]


def admit(ring: RingSeats, how: Arrival) -> int:
    """Seat the next entrant, and return who that is. R3: to the left of whose turn it was. R4: or in a freed seat."""
    place = ring.seating.index(ring.freed[0]) if how == "late" else ring.seating.index(ring.active) + 1
    if how == "due":
        ring.next_entry += INTERVAL
    else:
        ring.overdue, ring.freed = max(0, ring.overdue - 1), ring.freed[1:]
    if how == "at_once":
        ring.next_entry = ring.turns + INTERVAL
    seat, ring.waiting = ring.waiting[0], ring.waiting[1:]
    ring.seating = (*ring.seating[:place], seat, *ring.seating[place:])
    ring.circle = tuple(other for other in ring.seating if other == seat or other in ring.circle)
    return seat


def check_field(entrants: int, cap: int | None) -> None:
    """R1, R4: raise SetupError if so many entrants, or this cap, make no match."""
    if not STARTERS <= entrants <= MOST_ENTRANTS:
        why = f"A Royal Rumble takes from {STARTERS} to {MOST_ENTRANTS} entrants, not {entrants}."
        raise SetupError(why, RULES["R1"])
    if cap is not None and cap < STARTERS:
        raise SetupError(f"The cap must be at least {STARTERS}, not {cap}.", RULES["R4"])


def draw_entries(entrants: int, cap: int | None, rng: Rng) -> list[Entry]:
    check_field(entrants, cap)
    return [
        Entry(before + 1, entrant, max(0, before + 1 - STARTERS) * INTERVAL, not has_room(before, cap))
        for before, entrant in enumerate(draw_order(entrants, rng))
    ]
