"""The loop of refereed games behind `verify`."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import islice
from typing import Any

from rules_engine.core.bots import Bot
from rules_engine.core.events import Event
from rules_engine.core.findings import Audit
from rules_engine.core.game import Table
from rules_engine.core.match import moves_of

# Whoever shows an audit's progress sets this. Any game's audit calls it with 1 at each game.
COUNT_GAMES: ContextVar[Callable[[int], None]] = ContextVar("count_games", default=lambda _: None)


class Referee(ABC):
    """Watches one game, and works out what each move must do from the rules, the cards and the state before it.

    It shares no logic with the engine, or it would share the engine's mistakes. Events may help it to name the broken
    rule, but never tell it what should have happened: an engine that skips a step also skips that step's event.
    """

    @abstractmethod
    def rule_for(self, move: str | None) -> str:
        """The rule to blame if the engine fails on the next move, which is None until it has been chosen."""

    @abstractmethod
    def judge(self, before: Any, move: str, after: Any, events: Sequence[Event]) -> None:
        """Check one move, given the game's own kind of State before and after it."""


@dataclass(frozen=True, slots=True)
class Trial:
    """One refereed game. `cost` is the work of setting it up, counted in moves."""

    table: Table
    referee: Referee
    bots: Sequence[Bot]
    cost: int = 0


def run_trials(
    audit: Audit,
    trials: Iterable[Trial],
    games: int | None,
    seed: int,
    *,
    usual_games: int,
    usual_moves: int = sys.maxsize,
    longest_game: int = sys.maxsize,
) -> Audit:
    """Play `games` of the trials. If that is None, play `usual_games`, or as many as take `usual_moves`.

    The budget is in moves and not in seconds, so that every machine gives the same result.
    """
    work = 0
    for number, trial in enumerate(islice(trials, usual_games if games is None else max(games, 0))):
        if games is None and work > usual_moves:
            break
        audit.games += 1
        COUNT_GAMES.get()(1)
        work += trial.cost + _referee(audit, trial, seed, number, longest_game)
    return audit


def _referee(audit: Audit, trial: Trial, seed: int, number: int, longest: int) -> int:
    """Count the moves made. A game stops at its first foul, since what follows would blame rules that are sound."""
    fouls, made, rule = audit.fouls, 0, trial.referee.rule_for(None)
    try:
        state = trial.table.start(events=True)
        for move in islice(moves_of(state, trial.bots, seed, number), longest):
            before, rule, made = state.copy(), trial.referee.rule_for(move), made + 1
            state.apply(move)
            events, state.events = state.events or [], []
            trial.referee.judge(before, move, state, events)
            if audit.fouls > fouls:
                break
            rule = trial.referee.rule_for(None)
    except Exception as error:  # a broken engine may raise anything, and that is the audit's news
        audit.check(rule, False, f"The engine failed at move {made}: {error!r}.")
    return made
