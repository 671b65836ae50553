"""What studying a deck needs to know of its game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from pipeline.deck.edit import with_values
from pipeline.deck.game import GameData
from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import UsageError
from pipeline.study.compare import Change, card_changes
from pipeline.study.experiment import Experiment
from pipeline.study.parameters import FreeColumns, Parameter, free_columns, read_parameters
from pipeline.study.playouts import Kernel
from pipeline.study.section import Remedies, Score, Section

_BOTS = {
    "random": "Picks any legal move, blindly. It shows what luck alone does.",
    "greedy": "Makes the move that looks best now, with no plan: like a sensible newcomer.",
    "search": "Guesses at the hidden cards and plays its moves out ahead: like a careful player.",
}


@dataclass
class GameStudy:
    """A game's own part of `balance` and `tune`. As it stands, it gives the sections that every game has."""

    games: int = 2000  # of a balance report's main sample
    strong_bot_share: float = 0.1  # the strongest bot is slow, so it plays this share of that
    strong_bot_turns: int | None = None  # a longer game counts as several of that share, since its work is greater
    player_counts: tuple[int, ...] = (2, 3, 4, 6)
    kernel_bots: tuple[str, ...] = ()
    bots: Mapping[str, str] = field(default_factory=dict)  # how each plays, where it is not as the default ones do
    stall_advice: str = "Add a clock, such as a pile that runs out, or make attacks stronger than defences."
    draw_advice: str = "Add a tie-break, or give the cards more different values."

    def describe_bots(self, experiment: Experiment) -> dict[str, str]:
        """How each bot plays, for a reader of the report."""
        return {name: {**_BOTS, **self.bots}.get(name, "One of the game’s own bots.") for name in experiment.game.bots}

    def kernel(self) -> Kernel | None:
        """A compiled engine, if the game has one. Raises ImportError if its extra is not installed."""
        return None

    def games_for(self, experiment: Experiment) -> int:
        """The main sample of this deck's balance report, unless the user gives one."""
        return self.games

    def games_to_tune(self, experiment: Experiment) -> int:
        """The sample of one measurement by `tune`, unless the user gives one."""
        return self.games

    def player_counts_for(self, deck: LoadedDeck) -> Sequence[int]:
        """The sizes of table that this deck's balance report compares."""
        return self.player_counts

    def sections(self, experiment: Experiment) -> Iterable[Section]:
        """The game's own part of the balance report. One that has a common section's key takes its place."""
        return ()

    def free_columns(self, deck: LoadedDeck, data: GameData) -> FreeColumns:
        """The columns that `tune --free` may name."""
        return free_columns(deck, data)

    def parameters(
        self, deck: LoadedDeck, data: GameData, freed: Sequence[str], keep: Sequence[str]
    ) -> list[Parameter]:
        """The cells that `tune --free` frees."""
        return read_parameters(self.free_columns(deck, data), freed, keep, data.card_schema)

    def explain_seat(self, experiment: Experiment, seat: int) -> str:
        """Why this seat may win more than its share, as a clause; or nothing."""
        return ""

    def seat_remedies(self, experiment: Experiment) -> Remedies | None:
        """The game's own remedies for unfair seats, if it has measured any."""
        return None

    def edited(self, deck: LoadedDeck, values: Mapping[Parameter, Decimal]) -> LoadedDeck:
        return with_values(deck, {(cell.card, cell.column): value for cell, value in values.items()})

    def changes(self, before: LoadedDeck, after: LoadedDeck) -> Iterable[Change]:
        return card_changes(before, after)

    def gap(self, experiment: Experiment) -> Score | None:
        """Just the first line of the scorecard."""
        return next(iter(self.scorecard(experiment)), None)

    def scorecard(self, experiment: Experiment) -> Sequence[Score]:
        """What `tune` reports before and after. The first line is what it tries to mend."""
        return ()

    def adjust(self, experiment: Experiment, parameters: Sequence[Parameter]) -> Mapping[Parameter, Decimal]:
        """New values, for as few parameters and as little changed as will do."""
        raise UsageError(f"{experiment.game.title} has no measure of a fair deck to tune it by.")

    def pick(self, experiment: Experiment, count: int, keep: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
        """The ids of `count` cards, `keep` among them; and any remarks on how the pick compares."""
        title = experiment.game.title
        raise UsageError(f"--pick is for decks whose cards are compared by their stats. Use --free for {title}.")
