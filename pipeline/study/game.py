"""What studying a deck needs to know of its game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, ClassVar

from pipeline.diagnostics import WrongCall

if TYPE_CHECKING:
    from pipeline.deck.model import Deck
    from pipeline.study.estimate import Estimate
    from pipeline.study.lab import Lab
    from pipeline.study.match import Kernel
    from pipeline.study.section import Section


@dataclass(frozen=True, slots=True)
class Knob:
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

    def sections(self, lab: "Lab") -> Iterable["Section"]:
        """The game's own part of the balance report."""
        from pipeline.study.wrestlers import wrestler_sections

        return wrestler_sections(lab, self.fair_band)

    def explain_seat(self, lab: "Lab", seat: int) -> str:
        """Why this seat may win more than its share, as a clause; or nothing."""
        return ""

    def scorecard(self, lab: "Lab") -> Sequence[Score]:
        """What `tune` reports before and after. The first line is what it tries to mend."""
        from pipeline.study.wrestlers import wrestler_scores

        return wrestler_scores(lab)

    def adjust(self, lab: "Lab", knobs: Sequence[Knob]) -> Mapping[Knob, Decimal]:
        """New values, for as few knobs and as little changed as will do."""
        from pipeline.study.level import level_wrestlers

        return level_wrestlers(lab, knobs, self.fair_band)

    def pick(self, lab: "Lab", count: int, keep: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
        """The ids of `count` cards, `keep` among them; and any remarks on how the pick compares."""
        raise WrongCall(
            f"--pick is for decks whose cards are compared by their stats. Use --free for {lab.game.title}."
        )
