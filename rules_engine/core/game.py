"""A `Game` is a set of rules. A `Table` is that game with its cards, seats and options settled."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from rules_engine.core.bots import Bot
from rules_engine.core.errors import SetupError
from rules_engine.core.findings import Audit, Finding
from rules_engine.core.options import Option, read_options
from rules_engine.core.rules import Rules
from rules_engine.core.state import Event, State

T = TypeVar("T")

# A deck's game data as plain JSON values. Records store it, so each game's shape is a released format.
Snapshot = Mapping[str, Any]


class Table(ABC):
    players: int
    seats: tuple[str, ...]  # wrestlers' ids; empty where players have none
    names: tuple[str, ...]  # what to call each seat, all distinct
    options: Mapping[str, Any]  # JSON values, with every default settled

    @abstractmethod
    def start(self, *, events: bool = False) -> State: ...

    @abstractmethod
    def tell(self, event: Event, names: Sequence[str]) -> str:
        """The event in a sentence, or "" if it is not worth telling."""

    @abstractmethod
    def label(self, state: State, move: str) -> str:
        """A legal move in words, for a menu. It gives away nothing that the mover cannot see."""

    def card_played(self, move: str) -> str | None:
        """The id of the card that this move plays from a hand, if it plays one."""
        return None


class Game(ABC):
    name: str
    title: str
    rules: Rules
    options: tuple[Option, ...]
    endings: tuple[str, ...]
    bots: Mapping[str, Bot]  # from the weakest to the strongest
    turn_word: str = "turn"  # the unit of State.turns
    max_players: int

    def table(
        self,
        snapshot: Snapshot,
        players: int | None = None,
        seats: Sequence[str] = (),
        options: Mapping[str, object] | None = None,
    ) -> Table:
        """Two players unless told. Without `seats`, wrestlers sit in table order, starting over if need be."""
        if seats and players is not None and players != len(seats):
            raise SetupError(f"There are {players} players but {len(seats)} seats.")
        count = len(seats) or (2 if players is None else players)
        roster = self.roster(snapshot)
        if seats and not roster:
            raise SetupError(f"This {self.title} deck has no wrestlers to seat: give the number of players.")
        for seat in seats:
            if seat not in roster:
                raise SetupError(f"The deck has no wrestler {seat!r}. It has {', '.join(roster)}.")
        if roster and not seats:
            # One more than the game takes is enough for it to refuse.
            seats = [roster[i % len(roster)] for i in range(min(count, self.max_players + 1))]
        return self.set_up(snapshot, count, tuple(seats), read_options(self.options, options or {}))

    @abstractmethod
    def set_up(self, snapshot: Snapshot, players: int, seats: tuple[str, ...], options: dict[str, Any]) -> Table:
        """Raise SetupError for anything amiss, a damaged snapshot included: it may come from a user's record."""

    def roster(self, snapshot: Snapshot) -> Sequence[str]:
        """The ids that can take a seat, in table order."""
        return ()

    def rules_for(self, options: Mapping[str, object]) -> Rules:
        """Just the rules that apply under these options, with overrides resolved."""
        read_options(self.options, options)
        return self.rules

    @abstractmethod
    def findings(self, snapshot: Snapshot) -> Sequence[Finding]:
        """The holes that this deck opens in the rules."""

    @abstractmethod
    def audit(self, snapshot: Snapshot, games: int | None = None, seed: int = 0) -> Audit:
        """Play refereed games on this deck; by default, enough for every rule to come up."""

    def bot(self, name: str) -> Bot:
        if name not in self.bots:
            raise SetupError(f"{self.title} has no bot {name!r}. It has {', '.join(self.bots)}.")
        return self.bots[name]


def expect(holder: object, key: str, kind: type[T]) -> T:
    """One value of a snapshot, which a user may have edited."""
    value = holder.get(key) if isinstance(holder, Mapping) else None
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is int):
        raise SetupError(f"The snapshot is damaged: {key!r} is missing, or is no {kind.__name__}.")
    return value
