"""Samples of games on one deck, played by the workers, with the seats rotated over each deal."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import TypeVar

from pipeline.deck.game import take_snapshot
from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Progress, no_progress
from pipeline.study.playouts import GameSetup, Outcome, observe_games
from pipeline.workers import Workers
from rules_engine.core import Game, Rng, Snapshot, Table

T = TypeVar("T")
Deal = list[Outcome]  # the games that shared one stream of chance
Planned = Sequence[tuple[GameSetup, int]]  # games to play, each with its number in the run
MAIN_BOT = "greedy"


def even_share(deals: Sequence[Deal]) -> float:
    """A seat's fair share of the games that are won. Where several win together, it is more than 1 / players."""
    sides = [len(game.winners) for deal in deals for game in deal if game.winners]
    return (sum(sides) / len(sides) if sides else 1) / len(deals[0][0].played)


def is_cooperative(deals: Sequence[Deal]) -> bool:
    """Whether the players have nobody to beat but the game: there is one of them, or all win together or none does."""
    return len(deals[0][0].played) == 1 or deals[0][0].is_cooperative or even_share(deals) == 1


@dataclass
class Experiment:
    """What `balance` and `tune` measure with. `main` is the sample that most sections share; `play` takes others."""

    deck: LoadedDeck
    workers: Workers
    games: int  # in the main sample; other samples take a part of that
    seed: int = 0
    players: int = 2
    options: Mapping[str, object] = field(default_factory=dict)
    progress: Progress = no_progress
    is_sound: Callable[[LoadedDeck], bool] = bool  # for `tune`: whether an edited deck passes the designer's checks
    # What the bots have learnt, by players and options. A copy made by `replace` shares it, and so learns nothing anew.
    prepared: dict[tuple[int, str], str] = field(default_factory=dict)

    def on(self, deck: LoadedDeck) -> "Experiment":
        """The same deals and bots, on another deck. Bots that learn start afresh."""
        return replace(self, deck=deck, prepared=self.prepared if deck is self.deck else {})

    def under(self, heading: str) -> "Experiment":
        """The same, with a heading before each stage of its progress."""
        return replace(self, progress=lambda stage, steps: self.progress(f"{heading}: {stage}", steps))

    @property
    def table_options(self) -> dict[str, object]:
        """The deck's own `[options]`, under those that the user gave."""
        return {**self.deck.settings.options, **self.options}

    @cached_property
    def game(self) -> Game:
        return self.deck.game.engine()

    @cached_property
    def snapshot(self) -> Snapshot:
        return take_snapshot(self.deck)

    @cached_property
    def table(self) -> Table:
        """That of the main sample, with the roster's first characters. Its options are settled."""
        return self.game.table(self.snapshot, self.players, (), self.table_options)

    @cached_property
    def roster(self) -> Sequence[str]:
        return self.game.roster(self.snapshot)

    @cached_property
    def main(self) -> list[Deal]:
        """The main sample, with greedy bots in every seat."""
        return self.play("greedy bots", self.games)

    @cached_property
    def even_share(self) -> float:
        return even_share(self.main)

    def play(
        self,
        stage: str,
        games: int,
        bots: Sequence[str] = (MAIN_BOT,),
        players: int | None = None,
        options: Mapping[str, object] | None = None,
    ) -> list[Deal]:
        """Play about this many games. The last bot fills the other seats. Raises SetupError."""
        base = self.setup(bots, players, options)
        players, by_seat = base.players, base.bots
        is_even = len(set(by_seat)) == 1
        line_ups = self._line_ups(players, mirrored=not is_even)
        turns = range(1 if is_even and len(set(line_ups[0])) < 2 else players)
        deals = max(2, games // len(turns))
        deals -= deals % len(line_ups) if deals > len(line_ups) else 0  # so that all meet equally often
        rotations = [
            [replace(base, seats=_rotated(seats, n), bots=_rotated(by_seat, n)) for n in turns] for seats in line_ups
        ]
        # In the order of line-ups, so that a worker sets each table up once.
        numbers = sorted(range(deals), key=lambda number: number % len(line_ups))
        planned = [(setup, number) for number in numbers for setup in rotations[number % len(line_ups)]]
        outcomes = self.run(stage, observe_games, planned)
        return [outcomes[start : start + len(turns)] for start in range(0, len(outcomes), len(turns))]

    def setup(
        self, bots: Sequence[str] = (MAIN_BOT,), players: int | None = None, options: Mapping[str, object] | None = None
    ) -> GameSetup:
        """A table whose bots have learnt what they need. The last bot fills the other seats. Raises SetupError."""
        players, options = players or self.players, {**self.table_options, **(options or {})}
        table = self.game.table(self.snapshot, players, (), options)
        by_seat = (*bots, *[bots[-1]] * (players - len(bots)))
        base = GameSetup.of(self.deck.game, self.snapshot, table, options, by_seat)
        return replace(base, prepared=self._prepared(table, base.options))

    def run(self, stage: str, work: Callable[[Planned, int], list[T]], planned: Planned) -> list[T]:
        """What `work` makes of each planned game. It runs on the workers, so it must be a module's function."""
        results: list[T] = []
        with self.progress(stage, len(planned)) as advance:
            for chunk in self.workers.run(work, lambda at, n: (planned[at : at + n], self.seed), len(planned)):
                results += chunk
                advance(len(chunk))
        return results

    def _prepared(self, table: Table, options: str) -> str:
        if (key := (table.players, options)) not in self.prepared:
            with self.progress("bots learning", 1) as advance:
                learnt = self.game.prepare_bots(table, list(self.game.bots))
                self.prepared[key] = json.dumps(learnt)
                if learnt is not None:
                    advance(1)
        return self.prepared[key]

    def _line_ups(self, players: int, mirrored: bool) -> list[tuple[str, ...]]:
        """Who sits at each table. Bots are compared on one character against itself, and characters under one bot."""
        roster = list(self.roster)
        if not roster:
            return [()]
        if mirrored or len(roster) == 1:
            return [(each,) * players for each in roster]
        rng = Rng(self.seed)
        line_ups = list(combinations(roster, 2)) if players == 2 and len(roster) <= 40 else []
        rng.shuffle(line_ups)  # a small sample takes only the first of them
        wide: list[tuple[str, ...]] = list(line_ups)
        for _ in range(0 if line_ups else max(24, 4 * len(roster))):
            rng.shuffle(roster)
            wide.append(tuple(roster[seat % len(roster)] for seat in range(players)))
        return wide


def _rotated(items: tuple[str, ...], by: int) -> tuple[str, ...]:
    return items[len(items) - by :] + items[: len(items) - by]
