"""R2 to R4: a Royal Rumble's order of entry. It needs no cards, so a club can use it with its own."""

from dataclasses import dataclass

from rules_engine.core import Rng, SetupError
from rules_engine.rumble.rules import RULES

STARTERS = 2
INTERVAL = 4  # turns between entrants
MOST_ENTRANTS = 30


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


def draw_entries(entrants: int, cap: int | None, rng: Rng) -> list[Entry]:
    if not STARTERS <= entrants <= MOST_ENTRANTS:
        why = f"A Royal Rumble takes from {STARTERS} to {MOST_ENTRANTS} entrants, not {entrants}."
        raise SetupError(why, RULES["R1"])
    if cap is not None and cap < STARTERS:
        raise SetupError(f"The cap must be at least {STARTERS}, not {cap}.", RULES["R4"])
    return [
        Entry(before + 1, entrant, max(0, before + 1 - STARTERS) * INTERVAL, not has_room(before, cap))
        for before, entrant in enumerate(draw_order(entrants, rng))
    ]
