"""What studying a deck needs to know of its game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, ClassVar

from pipeline.diagnostics import UsageError

if TYPE_CHECKING:
    from pipeline.deck.model import Deck
    from pipeline.study.estimate import Estimate
    from pipeline.study.experiment import Experiment
    from pipeline.study.playouts import Kernel
    from pipeline.study.section import Section


@dataclass(frozen=True, slots=True)
class Parameter:
    """A cell that `tune` may change: by whole steps, from `low` to `high`. Its value may lie outside those now."""

    card: str
    column: str
    value: Decimal
    step: Decimal
    low: Decimal
    high: Decimal


@dataclass(frozen=True, slots=True)
class Score:
    """One line of `tune`'s before and after. `aim` is the value that would be best."""

    label: str
    figure: "Estimate"
    aim: float = 0


class GameStudy:
    """The defaults serve games in which wrestlers take seats, and import their work only when it is wanted."""

    games: ClassVar[int] = 2000  # of a balance report's main sample
    strong_bot_share: ClassVar[float] = 0.1  # the strongest bot is slow, so it plays this share of that
    player_counts: ClassVar[tuple[int, ...]] = (2, 3, 4, 6)
    fair_band: ClassVar[float] = 0.05  # a wrestler this near to its even share is fair
    kernel_bots: ClassVar[tuple[str, ...]] = ()

    def kernel(self) -> "Kernel | None":
        """A compiled engine, if the game has one. Raises ImportError if its extra is not installed."""
        return None

    def games_for(self, deck: "Deck") -> int:
        """The main sample of this deck's balance report, unless the user gives one."""
        return self.games

    def player_counts_for(self, deck: "Deck") -> Sequence[int]:
        """The sizes of table that this deck's balance report compares."""
        return self.player_counts

    def sections(self, experiment: "Experiment") -> Iterable["Section"]:
        """The game's own part of the balance report."""
        from pipeline.study.roster_sections import roster_sections

        return roster_sections(experiment, self.fair_band)

    def explain_seat(self, experiment: "Experiment", seat: int) -> str:
        """Why this seat may win more than its share, as a clause; or nothing."""
        return ""

    def scorecard(self, experiment: "Experiment") -> Sequence[Score]:
        """What `tune` reports before and after. The first line is what it tries to mend."""
        from pipeline.study.roster_sections import roster_scores

        return roster_scores(experiment)

    def adjust(self, experiment: "Experiment", parameters: Sequence[Parameter]) -> Mapping[Parameter, Decimal]:
        """New values, for as few parameters and as little changed as will do."""
        from pipeline.study.roster_tuning import even_out_roster

        return even_out_roster(experiment, parameters, self.fair_band)

    def pick(self, experiment: "Experiment", count: int, keep: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
        """The ids of `count` cards, `keep` among them; and any remarks on how the pick compares."""
        raise UsageError(
            f"--pick is for decks whose cards are compared by their stats. Use --free for {experiment.game.title}."
        )
