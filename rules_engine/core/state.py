"""A game in progress, and what one seat knows of it. Moves are strings, and chance outcomes are moves too."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Final, Generic, Self, TypeVar

from rules_engine.core.errors import IllegalMove
from rules_engine.core.events import Event, Fact
from rules_engine.core.rng import Rng
from rules_engine.core.scene import Scene

CHANCE: Final = -1
OVER: Final = -2


class State(ABC):
    """One game, changed in place by its moves. `Table.start` gives a new one.

        while state.to_move != OVER:
            state.apply(state.sample_chance(rng) if state.to_move == CHANCE else rng.choice(state.legal_moves()))

    `apply` trusts its move: give one from a person or a record to `play`. A game must write the abstract methods. The
    others have defaults for a game with no chance and no secrets, where speed does not matter.
    """

    __slots__ = ("ending", "events", "to_move", "turns", "winners")

    def __init__(self, to_move: int, events: bool = False) -> None:
        self.to_move = to_move  # a seat, CHANCE or OVER
        self.ending: str | None = None
        self.winners: tuple[int, ...] = ()  # a whole team; empty while open, and after a draw
        self.turns = 0  # the game's length so far, in its own unit
        self.events: list[Event] | None = [] if events else None  # None spares a simulation their cost

    @abstractmethod
    def legal_moves(self) -> Sequence[str]:
        """Distinct, and in an order that depends only on what the mover can see. Empty for chance and at the end."""

    @abstractmethod
    def apply(self, move: str) -> None:
        """Make a move that is known to be legal."""

    @abstractmethod
    def view(self, seat: int) -> "View":
        """What this seat knows."""

    @abstractmethod
    def summary(self) -> Mapping[str, object]:
        """The whole position as JSON values, hidden cards too: the `state` that `replay` prints."""

    def chance_moves(self) -> Sequence[str]:
        """The equally likely outcomes of the chance that is due. For a shuffle, write `sample_chance` and `check`."""
        return ()

    def sample_chance(self, rng: Rng) -> str:
        """One outcome of the chance that is due."""
        return rng.choice(self.chance_moves())

    def check(self, move: str) -> None:
        """Raise UnreadableMove, or IllegalMove with its rule, unless `move` may be made in this open game."""
        allowed = self.chance_moves() if self.to_move == CHANCE else self.legal_moves()
        if move not in allowed:
            raise IllegalMove(None, f"{move[:60]!r} is not one of the moves now: {', '.join(allowed[:20])}.")

    def copy(self) -> Self:
        """An independent copy, which keeps no events."""
        return deepcopy(self, {id(self.events): None})

    def redeal(self, seat: int, rng: Rng) -> Self:
        """A copy in which all that this seat cannot know is dealt again.

        Work from the state and the rules, not from `view`: the leak check holds one against the other.
        """
        return self.copy()

    def census(self) -> Counter[str]:
        """Every card of the game by id, counted where it lies now. No move may change it."""
        return Counter()

    def standing(self) -> Sequence[float]:
        """How well each seat stands, from public facts: 0 is out, and the largest leads. Empty if nobody can say."""
        return ()

    def play(self, move: str) -> None:
        """Check a move, and make it. Raises MoveError, and then nothing has changed."""
        if self.to_move == OVER:
            raise self.refuse_after_end()
        move = " ".join(move.split())
        self.check(move)
        self.apply(move)

    def refuse_after_end(self) -> IllegalMove:
        return IllegalMove(None, "The game is over.")

    def log(
        self,
        rule: str,
        kind: str,
        /,
        seen_by: tuple[int, ...] | None = None,
        *,
        seat: int | None = None,
        target: int | None = None,
        seats: Sequence[int] = (),
        card: str | None = None,
        cards: Sequence[str] = (),
        **facts: Fact,
    ) -> None:
        """Record an `Event`, if anyone listens. Hot paths test `events is not None` first, to save the call."""
        if self.events is not None:
            self.events.append(Event(rule, kind, seat, target, seats, card, cards, facts, seen_by))


class View(ABC):
    """What one seat has seen so far, and all that a bot is given. Two views are equal when they know the same."""

    __slots__ = ()

    @abstractmethod
    def sample(self, rng: Rng) -> State:
        """A state that fits this view, with everything hidden dealt afresh. It keeps no events."""

    @abstractmethod
    def scene(self, names: Sequence[str]) -> Scene:
        """The table as this seat sees it now. `names` are the seats'."""


AnyState = TypeVar("AnyState", bound=State)


class SampledView(View, Generic[AnyState]):
    """A ready-made view: it keeps one state that fits what the seat knows, `guess`, and forgets the true one.

    The game's `redeal` must sort the hidden cards before it deals them, or their order would show through.
    """

    def __init__(self, state: AnyState, seat: int) -> None:
        self.seat, self.guess = seat, state.redeal(seat, Rng(0))

    def sample(self, rng: Rng) -> AnyState:
        return self.guess.redeal(self.seat, rng)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SampledView) and (self.seat, self.guess.summary()) == (
            other.seat,
            other.guess.summary(),
        )
