"""A game's set-up in a form that travels to workers, and what a worker does with a run of its games."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, Self

from pipeline.deck.model import DeckGame
from rules_engine.core import CHANCE, Bot, Game, Snapshot, State, Table, play_game

# Plays games `first` onward as the reference engine would: wins by seat, endings and decisions.
Kernel = Callable[[Table, Sequence[str], int, int, int], tuple[list[int], dict[str, int], int]]


@dataclass(frozen=True)
class GameSetup:
    """All that a worker needs to play: plain data, from which it rebuilds the engine and the table."""

    game: DeckGame
    snapshot: str  # JSON, as is `options`: text is cheap to send and to compare
    players: int
    seats: tuple[str, ...]
    options: str
    bots: tuple[str, ...]
    prepared: str = "null"  # JSON: what the bots have learnt, so that no worker learns it again

    @classmethod
    def of(
        cls, game: DeckGame, snapshot: Snapshot, table: Table, options: Mapping[str, object], bots: Sequence[str]
    ) -> Self:
        return cls(game, json.dumps(snapshot), table.players, table.seats, json.dumps(options), tuple(bots))

    def rebuild(self) -> tuple[Table, list[Bot]]:
        """The table, and each seat's bot."""
        return _seat(self)


@lru_cache(maxsize=16)
def _seat(setup: GameSetup) -> tuple[Table, list[Bot]]:
    engine, table = _set_up(setup.game, setup.snapshot, setup.players, setup.seats, setup.options)
    return table, engine.seat_bots(table, setup.bots, json.loads(setup.prepared))


@lru_cache(maxsize=16)
def _set_up(game: DeckGame, snapshot: str, players: int, seats: tuple[str, ...], options: str) -> tuple[Game, Table]:
    engine = game.engine()
    return engine, engine.table(json.loads(snapshot), players, seats, json.loads(options))


@dataclass
class Tally:
    """The totals of many games, as `simulate` reports them."""

    wins: list[int]
    games: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    decisions: int = 0
    moves: list[list[str]] = field(default_factory=list)  # of each game of one chunk, if asked for

    def add(self, other: "Tally") -> None:
        self.wins = [mine + theirs for mine, theirs in zip(self.wins, other.wins, strict=True)]
        self.games += other.games
        self.endings += other.endings
        self.decisions += other.decisions


def tally_games(setup: GameSetup, seed: int, first: int, count: int, kernel: Kernel | None, keep_moves: bool) -> Tally:
    table, bots = setup.rebuild()
    if kernel:
        wins, endings, decisions = kernel(table, setup.bots, seed, first, count)
        return Tally(wins, count, Counter(endings), decisions)
    tally = Tally([0] * table.players, count)
    watch = (lambda state, seat, move: tally.moves[-1].append(move)) if keep_moves else None
    for game in range(first, first + count):
        if keep_moves:
            tally.moves.append([])
        tally.decisions += play_game(state := table.start(), bots, seed, game, watch)
        tally.endings[str(state.ending)] += 1
        for seat in state.winners:
            tally.wins[seat] += 1
    return tally


class Outcome(NamedTuple):
    """One game, as the balance report sees it."""

    setup: GameSetup
    winners: tuple[int, ...]
    ending: str
    turns: int
    lead_changes: int | None  # None in a game that cannot say who leads
    comeback: bool  # at half time, somebody stood better than the winner
    played: tuple[Counter[str], ...]  # by seat
    order: tuple[int, ...] = ()  # the seats as they entered, where chance draws that
    is_cooperative: bool = False  # as far as the rules show


def observe_games(games: Sequence[tuple[GameSetup, int]], seed: int) -> list[Outcome]:
    return [_observe(setup, seed, number) for setup, number in games]


def _observe(setup: GameSetup, seed: int, number: int) -> Outcome:
    table, bots = setup.rebuild()
    standings: list[Sequence[float]] = []
    played: tuple[Counter[str], ...] = tuple(Counter() for _ in range(table.players))

    order: list[int] = []

    def watch(state: State, seat: int, move: str) -> None:
        if seat == CHANCE and not order:
            order.extend(table.order_drawn(move))
        if seat != CHANCE and (card := table.card_played(move)):
            played[seat][card] += 1
        if state.turns > len(standings) and (standing := state.standing()):
            standings.append(standing)

    play_game(state := table.start(), bots, seed, number, watch)
    leaders = [each.index(best) for each in standings if each.count(best := max(each)) == 1]
    changes = sum(before != after for before, after in pairwise(leaders)) if state.standing() else None
    half = standings[len(standings) // 2] if standings else [0] * table.players
    comeback = bool(state.winners) and max(half[seat] for seat in state.winners) < max(half)
    return Outcome(
        setup, state.winners, str(state.ending), state.turns, changes, comeback, played, (*order,), table.is_cooperative
    )
