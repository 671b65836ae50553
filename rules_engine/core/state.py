"""The one interface of all games. Moves are the strings of a record, and chance outcomes are moves too."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, Self

from rules_engine.core.errors import IllegalMove
from rules_engine.core.rng import Rng

CHANCE: Final = -1
OVER: Final = -2


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened, under one rule. `seen_by` None means everyone."""

    rule: str
    kind: str
    facts: Mapping[str, Any]
    seen_by: tuple[int, ...] | None = None

    def visible_to(self, seat: int) -> bool:
        return self.seen_by is None or seat in self.seen_by


class View(ABC):
    """What one seat has seen so far. It holds no path to the state, and two views are equal when they know the same."""

    __slots__ = ()

    @abstractmethod
    def sample(self, rng: Rng) -> "State":
        """A state that fits this view, with everything hidden dealt afresh. It keeps no events."""

    @abstractmethod
    def describe(self, names: Sequence[str]) -> list[str]:
        """The table as this seat sees it, in lines for a person. `names` are the seats'."""


class State(ABC):
    __slots__ = ("ending", "events", "to_move", "turns", "winners")

    to_move: int  # a seat, CHANCE or OVER
    ending: str | None
    winners: tuple[int, ...]  # a whole team; empty while open, and after a draw
    turns: int  # the game's length so far, in its own unit
    events: list[Event] | None  # None when nobody listens, so that a simulation does not pay for them

    @abstractmethod
    def legal_moves(self) -> Sequence[str]:
        """Distinct, and in an order that depends only on what the mover can see. Empty for chance and at the end."""

    @abstractmethod
    def sample_chance(self, rng: Rng) -> str:
        """One outcome of the chance that is due."""

    @abstractmethod
    def check(self, move: str) -> None:
        """Raise UnreadableMove, or IllegalMove with its rule, unless `move` may be made in this open game."""

    @abstractmethod
    def apply(self, move: str) -> None:
        """Make a move that is known to be legal."""

    @abstractmethod
    def copy(self) -> Self:
        """An independent copy, which keeps no events."""

    @abstractmethod
    def view(self, seat: int) -> View: ...

    def redeal(self, seat: int, rng: Rng) -> Self:
        """A copy in which all that this seat cannot know is dealt again. The default suits a game with no secrets.

        Work from the state and the rules, not from `view`: the leak check holds one against the other.
        """
        return self.copy()

    @abstractmethod
    def summary(self) -> dict[str, Any]:
        """The `state` that `replay` prints."""

    @abstractmethod
    def census(self) -> Counter[str]:
        """Every card of the game by id, counted where it lies now. No move may change it."""

    @abstractmethod
    def standing(self) -> Sequence[float]:
        """How well each seat stands, from public facts: 0 is out, and more is better. The largest leads."""

    def play(self, move: str) -> None:
        """The checked way to move."""
        if self.to_move == OVER:
            raise self.refuse_after_end()
        move = " ".join(move.split())
        self.check(move)
        self.apply(move)

    def refuse_after_end(self) -> IllegalMove:
        return IllegalMove(None, "The game is over.")

    def log(self, rule: str, kind: str, /, seen_by: tuple[int, ...] | None = None, **facts: Any) -> None:
        """Hot paths test `events is not None` first, to save the call."""
        if self.events is not None:
            self.events.append(Event(rule, kind, facts, seen_by))
