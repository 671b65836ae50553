"""The study of a game with a roster: one in which each player acts as a character, who has a deck."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from pipeline.study.experiment import Experiment
from pipeline.study.game import GameStudy
from pipeline.study.parameters import Parameter
from pipeline.study.roster_sections import card_section, match_up_section, roster_scores
from pipeline.study.section import Score, Section


@dataclass
class RosterStudy(GameStudy):
    fair_band: float = 0.05  # a character this near to its even share is fair

    def sections(self, experiment: Experiment) -> Iterator[Section]:
        if len(experiment.roster) > 1:
            yield match_up_section(experiment, self.fair_band)
        yield card_section(experiment)

    def scorecard(self, experiment: Experiment) -> Sequence[Score]:
        return roster_scores(experiment)

    def adjust(self, experiment: Experiment, parameters: Sequence[Parameter]) -> Mapping[Parameter, Decimal]:
        from pipeline.study.roster_tuning import even_out_roster  # it loads NumPy and the solver

        return even_out_roster(experiment, parameters, self.fair_band)
