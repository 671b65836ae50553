"""A Royal Rumble that people play with their own cards. They say what happened, and the engine's R2 to R4 do the rest.

Entrants are indices into the order of entry. A step that the rules refuse raises IllegalMove, and changes nothing.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rules_engine.core import Event, IllegalMove
from rules_engine.rumble import entry
from rules_engine.rumble.formats.battle_royal import shared_fortitude
from rules_engine.rumble.rules import RULES

MOST_FORTITUDE = 9999


class Elimination(NamedTuple):
    seat: int
    by: int | None
    turn: int
    place: int  # those who go out together share one


class LiveRumble:
    """The seats, the count and the scores. Its first fields are those of `entry.RingSeats`."""

    def __init__(self, names: Sequence[str], cap: int | None = None, sharing: str = "sum") -> None:
        """`names` are in order of entry. Raises SetupError."""
        entry.check_field(len(names), cap)
        self.turns, self.active, self.next_entry, self.overdue = 1, 0, 0, 0
        self.seating: tuple[int, ...] = ()
        self.circle: tuple[int, ...] = ()
        self.waiting: tuple[int, ...] = ()
        self.freed: tuple[int, ...] = ()
        self.names, self.cap, self.sharing = list(names), cap, sharing
        self.fortitude = [0] * len(names)
        self.rewards: list[Elimination] = []  # B5: still to be taken
        self.events: list[Event] = []
        self._out: list[tuple[Sequence[int], int | None, int]] = []  # who together, by whom, and in which turn
        entry.line_up(self, range(len(names)))

    @property
    def is_over(self) -> bool:
        """B2, R1: one is left, or none, and nobody waits."""
        return len(self.circle) < entry.STARTERS and not self.waiting

    @property
    def is_opening(self) -> bool:
        """Whether it may still be said who has the first turn."""
        return self.turns == 1 and not self._out

    @property
    def shared_fortitude(self) -> int:
        return shared_fortitude([self.fortitude[seat] for seat in self.circle], self.sharing)

    def eliminations(self) -> list[Elimination]:
        """The last to go out comes first."""
        found: list[Elimination] = []
        for seats, by, turn in reversed(self._out):
            place = len(self.circle) + len(self.waiting) + len(found) + 1
            found += [Elimination(seat, by, turn, place) for seat in seats]
        return found

    def go_first(self, seat: int) -> None:
        """M9: only the players know whose Superstar value is higher."""
        self._need_in_ring(seat)
        if not self.is_opening:
            raise IllegalMove(RULES["M9"], "The first turn is past.")
        self.active = seat
        self.events.append(Event("M9", "first", seat))

    def end_turn(self) -> None:
        self._need_in_ring()
        self.rewards = []
        self._next_turn()

    def skip_turn(self) -> None:
        """A card makes this player skip their turn, which then does not count toward the next entry."""
        self._need_in_ring()
        self.events.append(Event("M11", "skip", self.active))
        self.active = self._on_the_left()

    def put_out(self, seats: Sequence[int], by: int | None) -> None:
        """B2: all of these go out to one effect. B5: `by` earns a reward for each. M8: their own turn ends."""
        self._need_in_ring(*seats)
        if by is not None and (by in seats or by not in self.circle):
            raise IllegalMove(RULES["B5"], f"{self.names[by]} is not an opponent who is still in the ring.")
        seats = tuple(dict.fromkeys(seats))
        self._out.append((seats, by, self.turns))
        self.events.append(Event("B2", "out" if by is None else "put_out", by, seats=seats))
        self.circle = tuple(seat for seat in self.circle if seat not in seats)
        self.freed += seats
        owed = [*self.rewards, *self.eliminations()[: len(seats)]]
        while entry.is_short(self):
            self._admit("at_once")
        self.rewards = [] if self.is_over else [each for each in owed if each.by in self.circle]
        if self.active in seats and not self.is_over:
            self._next_turn()

    def take_reward(self) -> None:
        if not self.rewards:
            raise IllegalMove(None, "No reward is due.")
        self.events.append(Event("B5", "reward", self.rewards.pop(0).by))

    def set_fortitude(self, seat: int, value: int) -> None:
        self._need_in_ring(seat)
        if not 0 <= value <= MOST_FORTITUDE:
            raise IllegalMove(None, f"Fortitude is from 0 to {MOST_FORTITUDE:,}, and this would make it {value:,}.")
        self.fortitude[seat] = value
        self.events.append(Event("B3", "fortitude", seat, facts={"value": value}))

    def add(self, name: str) -> None:
        """A latecomer takes the last number, so that nobody else's changes."""
        self._need_in_ring()
        if len(self.names) == entry.MOST_ENTRANTS:
            raise IllegalMove(RULES["R1"], f"There are {entry.MOST_ENTRANTS} entrants already.")
        while self.next_entry < self.turns:  # the count stands still while nobody is left to fall due
            self.next_entry += entry.INTERVAL
        self.waiting += (len(self.names),)
        self.names.append(name)
        self.fortitude.append(0)
        self.events.append(Event("R2", "add", self.waiting[-1]))

    def _next_turn(self) -> None:
        self.events.append(Event("S4", "end", self.active, facts={"value": self.turns}))
        while how := entry.after_turn(self, self.cap):
            if how == "wait":
                self.events.append(Event("R4", "wait", entry.keep_waiting(self)))
            else:
                self._admit(how)
        self.active, self.turns, self.freed = self._on_the_left(), self.turns + 1, ()

    def _on_the_left(self) -> int:
        """M11."""
        return next(seat for seat in entry.clockwise_from(self, self.active) if seat != self.active)

    def _admit(self, how: entry.Arrival) -> None:
        seat = entry.admit(self, how)
        right = entry.clockwise_from(self, seat)[-1]
        kind = "alone" if right == seat else how
        self.events.append(Event("R4" if how == "late" else "R3", kind, seat, right))

    def _need_in_ring(self, *seats: int) -> None:
        """Refuse unless the match goes on, with all of these in it."""
        if self.is_over:
            raise IllegalMove(None, "The Rumble is over. Undo, if it ended by mistake.")
        for seat in seats:
            if seat not in self.circle:
                why = "has yet to enter" if seat in self.waiting else "is out already"
                raise IllegalMove(None, f"{self.names[seat]} {why}.")
