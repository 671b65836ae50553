"""What `verify` stands on: a referee that judges each move by its own reading of the rules, and the count it keeps."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from rules_engine.core.bots import Bot
from rules_engine.core.game import Table
from rules_engine.core.match import play_game
from rules_engine.core.state import Event, State


@dataclass(frozen=True, slots=True)
class Finding:
    """Something that a deck's data does to the rules."""

    code: str
    severity: Literal["error", "warning", "note"]
    message: str
    hint: str | None = None
    cards: tuple[str, ...] = ()
    record: Mapping[str, Any] | None = None  # a game that shows it: "players" or "seats", "options" and "moves"


@dataclass
class Audit:
    """How often each rule was really put to the test, and how each broken one first broke."""

    games: int = 0
    checks: Counter[str] = field(default_factory=Counter)
    broken: dict[str, str] = field(default_factory=dict)
    fouls: int = 0

    def check(self, rule: str, holds: bool, fault: str) -> None:
        """Call it only where the rule decides something: a check that cannot fail is no test."""
        self.checks[rule] += 1
        if not holds:
            self.fouls += 1
            self.broken.setdefault(rule, fault)


class Referee(ABC):
    """Watches one game. It shares no logic with the engine, or it would share the engine's mistakes."""

    @abstractmethod
    def judge(self, before: Any, move: str, after: Any, events: Sequence[Event]) -> None:
        """Check one move, given the game's own State before and after it."""


class _Foul(Exception):
    """Stops a game at its first broken rule, since what follows would blame rules that are sound."""


def referee_game(audit: Audit, referee: Referee, table: Table, bots: Sequence[Bot], seed: int, game: int) -> State:
    state = table.start(events=True)
    before, fouls = state.copy(), audit.fouls

    def watch(after: State, seat: int, move: str) -> None:
        nonlocal before
        events, after.events = after.events or [], []
        referee.judge(before, move, after, events)
        if audit.fouls > fouls:
            raise _Foul
        before = after.copy()

    audit.games += 1
    with suppress(_Foul):
        play_game(state, bots, seed, game, watch)
    return state
