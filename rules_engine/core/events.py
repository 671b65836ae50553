"""What happened in a game, as data. Narration, rulebook examples and referees read events."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

Fact: TypeAlias = int | str | Sequence[int] | Sequence[str] | None


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened, under one rule. `State.log` makes it, and `Table.narrate` puts it into words.

    Seats and cards have fields of their own, so that any front end can tell whom and what an event concerns.
    """

    rule: str  # its id, or "" where a designer has written no rule
    kind: str  # the game's own word for it, and the key of its sentence
    seat: int | None = None  # who did it, or to whom it happened
    target: int | None = None
    seats: Sequence[int] = ()
    card: str | None = None  # an id, as are `cards`
    cards: Sequence[str] = ()
    facts: Mapping[str, Fact] = field(default_factory=dict)  # its other numbers and words
    seen_by: tuple[int, ...] | None = None  # None is everyone

    def items(self, fact: str) -> Sequence[int | str]:
        """A fact that is a list."""
        found = self.facts[fact]
        assert isinstance(found, list | tuple), fact
        return found

    def visible_to(self, seat: int) -> bool:
        return self.seen_by is None or seat in self.seen_by
