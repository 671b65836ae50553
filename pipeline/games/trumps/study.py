"""How Trumps is measured. `simulate` loads this, so work that needs NumPy is imported only when it is wanted."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from pipeline.deck.model import LoadedDeck
from pipeline.games.trumps.samples import LARGEST_PLAYED, affordable, pack_size
from pipeline.study.experiment import Experiment
from pipeline.study.game import GameStudy
from pipeline.study.parameters import Parameter
from pipeline.study.playouts import Kernel
from pipeline.study.section import Remedies, Score, Section


class TrumpsStudy(GameStudy):
    def kernel(self) -> Kernel:
        from pipeline.games.trumps.kernel import play

        return play

    def games_for(self, experiment: Experiment) -> int:
        return affordable(self.games, experiment.deck)

    def player_counts_for(self, deck: LoadedDeck) -> Sequence[int]:
        return self.player_counts if pack_size(deck) <= LARGEST_PLAYED else ()

    def sections(self, experiment: Experiment) -> Iterable[Section]:
        from pipeline.games.trumps.card_sections import card_sections
        from pipeline.games.trumps.partner_sections import partner_sections

        return [*card_sections(experiment.deck), *partner_sections(experiment)]

    def explain_seat(self, experiment: Experiment, seat: int) -> str:
        size = pack_size(experiment.deck)
        extra = [f"dealing {size:,} cards gives it an extra one"] if seat < size % experiment.players else []  # T6
        return ", and ".join(extra + (["it attacks first"] if seat == 0 else []))  # T7

    def seat_remedies(self, experiment: Experiment) -> Remedies | None:
        from pipeline.games.trumps.seat_remedies import seat_remedies

        return seat_remedies(experiment)

    def gap(self, experiment: Experiment) -> Score:
        from pipeline.games.trumps.scorecard import imbalance

        return imbalance(experiment.deck)

    def scorecard(self, experiment: Experiment) -> Sequence[Score]:
        from pipeline.games.trumps.scorecard import scorecard

        return scorecard(experiment)

    def adjust(self, experiment: Experiment, parameters: Sequence[Parameter]) -> Mapping[Parameter, Decimal]:
        from pipeline.games.trumps.adjust import adjust_cards

        return adjust_cards(experiment.deck, parameters, experiment.progress)

    def pick(self, experiment: Experiment, count: int, keep: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
        from pipeline.games.trumps.pick import pick_cards

        return pick_cards(experiment, count, keep)


STUDY = TrumpsStudy(
    games=4000,
    strong_bot_share=0.25,
    kernel_bots=("random", "greedy"),
    bots={
        "greedy": "Names the stat in which its card beats most of the pack. It remembers nothing, and never steals.",
        "counter": "Remembers where every shown card went, plays the odds against what is left, and may steal.",
    },
    stall_advice="Play with fewer cards (tune --pick chooses them), or let the largest pile win at a set time.",
    draw_advice="Give the cards more different values, and fewer copies, so that fewer rounds tie.",
)
