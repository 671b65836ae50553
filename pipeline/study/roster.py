"""The study of a game with a roster: one in which each player acts as a character, who has a deck."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from pipeline.deck.game import GameData
from pipeline.deck.model import LoadedDeck, Stat
from pipeline.study.experiment import Experiment
from pipeline.study.game import GameStudy
from pipeline.study.parameters import FreeColumns, Parameter, named_column, read_parameters
from pipeline.study.roster_sections import card_section, match_up_section, roster_scores
from pipeline.study.section import Score, Section

_COUNT = Stat("count", "count")


@dataclass
class RosterStudy(GameStudy):
    fair_band: float = 0.05  # a character this near to its even share is fair
    lever: str = "count"  # the column that the report advises for a character that is not

    def list_counts(self, deck: LoadedDeck) -> Mapping[str, Mapping[str, int]]:
        """For each character, the copies of each card that `tune --free count` may swap."""
        return {}

    def list_check(self, deck: LoadedDeck) -> Callable[[str, Mapping[str, int]], bool]:
        """The test of whether a character may have these counts in place of its own."""
        return lambda _, counts: all(counts.values())

    def unplayed(self, experiment: Experiment) -> Collection[str]:
        """The cards that come into play by no move that plays them, which the report must not call unused."""
        return ()

    def sections(self, experiment: Experiment) -> Iterator[Section]:
        if len(experiment.roster) > 1:
            yield match_up_section(experiment, self.fair_band, self.lever)
        yield card_section(experiment, self.unplayed(experiment))

    def scorecard(self, experiment: Experiment) -> Sequence[Score]:
        return roster_scores(experiment, self.fair_band)

    def free_columns(self, deck: LoadedDeck, data: GameData) -> FreeColumns:
        """The likeliest help comes first. The cells of `count` are each list's own, so none is given here."""
        columns = {**super().free_columns(deck, data), _COUNT: ()}
        return dict(sorted(columns.items(), key=lambda pair: pair[0].key != self.lever))

    def parameters(
        self, deck: LoadedDeck, data: GameData, freed: Sequence[str], keep: Sequence[str]
    ) -> list[Parameter]:
        found, columns = super().parameters(deck, data, freed, keep), self.free_columns(deck, data)
        if counted := [text for text in freed if named_column(columns, text) == _COUNT]:
            for owner, counts in self.list_counts(deck).items():
                cells = {_COUNT: [(deck.by_id[card], Decimal(count)) for card, count in counts.items()]}
                own = read_parameters(cells, counted, keep) if owner not in keep else ()
                found += [replace(cell, owner=owner) for cell in own]
        return found

    def adjust(self, experiment: Experiment, parameters: Sequence[Parameter]) -> Mapping[Parameter, Decimal]:
        """The cards' numbers first, and then the lists for what is left."""
        from pipeline.study.list_tuning import even_out_lists  # these load NumPy and the solver
        from pipeline.study.roster_tuning import even_out_roster

        numbers, counts = [each for each in parameters if not each.owner], [each for each in parameters if each.owner]
        values = dict(even_out_roster(experiment, numbers, self.fair_band)) if numbers else {}
        if counts and len(experiment.roster) > 1:
            after = experiment.on(self.edited(experiment.deck, values))
            values |= even_out_lists(after, counts, self, self.list_check(after.deck), self.fair_band)
        return values
