"""The `simulate` command's work: many games between bots, tallied."""

import json
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NotRequired, TypedDict

from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Progress, Report, UsageError, and_list, no_progress
from pipeline.games.definition import game_of
from pipeline.jobs.play_faults import reporting_faults
from pipeline.jobs.record_folder import saving_records
from pipeline.jobs.records import Record, deck_path
from pipeline.jobs.seating import Seating, bots_by_seat, set_table
from pipeline.study.playouts import GameSetup, Kernel, Tally, tally_games
from pipeline.workers import Workers

_TRIAL_GAMES = 20
_KERNEL_PAYS_FROM = 1_000_000  # decisions: about what the reference engine plays while Numba loads
_MOST_RECORDS_AT_ONCE = 100


@dataclass(frozen=True)
class Simulation:
    """How many games to play, with which bots, and where."""

    games: int
    bots: Sequence[str] = ("random",)
    seed: int = 0
    workers: int | None = None
    scheduler: str | None = None
    engine: str | None = None  # None lets the run's length decide
    records: Path | None = None
    overwrite: bool = False


class SimulationJson(TypedDict):
    format: int
    games: int
    wins: list[int]  # by seat
    endings: dict[str, int]
    decisions: int
    stopped: NotRequired[bool]


@dataclass
class SimulationResult:
    tally: Tally
    names: Sequence[str]
    bots: Sequence[str]
    endings: Sequence[str]
    was_stopped: bool = False

    @property
    def ending_counts(self) -> dict[str, int]:
        """The endings that occurred, in the game's order. A rules file may work out a name that it never lists."""
        endings = (*self.endings, *sorted(self.tally.endings))
        return {ending: count for ending in endings if (count := self.tally.endings[ending])}

    def to_json(self) -> SimulationJson:
        tally, endings = self.tally, self.ending_counts
        result: SimulationJson = {
            "format": 1,
            "games": tally.games,
            "wins": tally.wins,
            "endings": endings,
            "decisions": tally.decisions,
        }
        return {**result, "stopped": True} if self.was_stopped else result


def simulate(
    deck: LoadedDeck, seating: Seating, run: Simulation, report: Report, progress: Progress = no_progress
) -> SimulationResult:
    """Play the games. Ctrl-C gives those played so far, which are the run's first ones."""
    snapshot, table = set_table(deck, seating, report)
    game = deck.game.engine()
    bots = bots_by_seat(game, run.bots, table.players)
    setup = GameSetup.of(deck.game, snapshot, table, seating.options_for(deck), bots)
    result = SimulationResult(Tally([0] * table.players), table.names, bots, game.endings)
    record = Record(deck.game, snapshot, table, [], deck_path(deck))
    with suppress(KeyboardInterrupt), reporting_faults(deck, report, run.records), ExitStack() as stack:
        if run.records:
            save = stack.enter_context(saving_records(run.records, ["game"], deck, snapshot, report, run.overwrite))
        try:
            setup = replace(setup, prepared=json.dumps(game.prepare_bots(table, bots)))
            kernel, most = _kernel(deck, setup, run), _MOST_RECORDS_AT_ONCE if run.records else run.games
            with Workers(run.workers, run.scheduler) as workers, progress("games", run.games) as advance:
                chunks = workers.run(
                    tally_games,
                    lambda first, count: (setup, run.seed, first, count, kernel, bool(run.records)),
                    run.games,
                    most,
                )
                for chunk in chunks:
                    for number, moves in enumerate(chunk.moves, result.tally.games):
                        save(f"game-{number:0{len(str(run.games - 1))}}.json", replace(record, moves=moves))
                    result.tally.add(chunk)
                    advance(chunk.games)
        except KeyboardInterrupt:
            result.was_stopped = True
            if not result.tally.games:
                raise  # past the saving of records, so that an earlier run's stay
    return result


def _kernel(deck: LoadedDeck, setup: GameSetup, run: Simulation) -> Kernel | None:
    """The compiled engine, if it is to be used. It keeps no moves, so records come from the reference engine."""
    study = game_of(deck).study()
    fits = set(setup.bots) <= set(study.kernel_bots)
    if run.engine == "fast":
        if not fits:
            has = (
                f"has only the bots {and_list(study.kernel_bots)}"
                if study.kernel_bots
                else f"does not play {deck.game.engine().title}"
            )
            raise UsageError(f"The fast engine {has}.")
        try:
            return None if run.records else study.kernel()
        except ImportError:
            raise UsageError(
                'The fast engine needs Numba. In Deckwright\'s own folder, run: pip install ".[fast]"'
            ) from None
    # A cluster's workers may lack Numba, so there it is used only when asked for.
    if run.engine is None and fits and not (run.records or run.scheduler) and run.games > 20 * _TRIAL_GAMES:
        if (
            tally_games(setup, run.seed, 0, _TRIAL_GAMES, None, False).decisions * run.games
            > _KERNEL_PAYS_FROM * _TRIAL_GAMES
        ):
            with suppress(ImportError):
                return study.kernel()
    return None
