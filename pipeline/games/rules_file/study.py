"""A rules file's part of `balance` and `tune`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from pipeline.deck.game import GameData
from pipeline.deck.model import DeckCard, LoadedDeck, Stat
from pipeline.games.rules_file.bot_sections import bot_sections
from pipeline.games.rules_file.budget import game_cost
from pipeline.games.rules_file.card_effects import card_section
from pipeline.games.rules_file.imbalance import scores
from pipeline.games.rules_file.sides import side_section
from pipeline.games.rules_file.snapshot import column_numbers
from pipeline.games.rules_file.tuning import even_out, frees_only_counts
from pipeline.study.experiment import Experiment
from pipeline.study.game import GameStudy
from pipeline.study.parameters import FreeColumns, Parameter, read_parameters, within_field
from pipeline.study.section import Score, Section
from rules_engine.language import RulesGame

_MAIN_WORK, _TRIAL_WORK = 12, 3  # of one sample, as budget.py counts it. A whole report takes about six samples' work.
_FEWEST_GAMES, _MOST_GAMES = 8, 4000
_MOST_SIZES = 3
_MOST_DECIMALS = 6


@dataclass(kw_only=True)
class RulesFileStudy(GameStudy):
    rules: RulesGame
    by_copies: bool | None = None  # how the first `adjust` weighed the cards: all scores must be on one scale

    def games_for(self, experiment: Experiment) -> int:
        return _games_within(_MAIN_WORK, experiment)

    def games_to_tune(self, experiment: Experiment) -> int:
        return _games_within(_TRIAL_WORK, experiment)

    def player_counts_for(self, deck: LoadedDeck) -> Sequence[int]:
        """The bots must learn each size anew, so a wide range gets just its ends and its middle."""
        counts = range(self.rules.min_players, self.rules.max_players + 1)
        return counts if len(counts) <= _MOST_SIZES else (counts[0], counts[len(counts) // 2], counts[-1])

    def sections(self, experiment: Experiment) -> Iterator[Section]:
        yield side_section(experiment, self)
        yield card_section(experiment)
        yield from bot_sections(experiment, list(self.rules.designer_bots))

    def describe_bots(self, experiment: Experiment) -> dict[str, str]:
        own = {name: f"Your own strategy: bot_{name} in the rules file." for name in self.rules.designer_bots}
        learnt = "Learns what wins by playing itself, and then makes the move that looks best now."
        return super().describe_bots(experiment) | {"greedy": learnt} | own

    def parameters(
        self, deck: LoadedDeck, data: GameData, freed: Sequence[str], keep: Sequence[str]
    ) -> list[Parameter]:
        """A designer's numbers are no facts, so one that is far out may come back to the middle."""
        return read_parameters(self.free_columns(deck, data), freed, keep, to_middle=True)

    def free_columns(self, deck: LoadedDeck, data: GameData) -> FreeColumns:
        """`count`, and any column of numbers that is not worked out from others."""
        cards = [card for card in deck.all_cards if card.count]
        columns = {Stat("count", "count", min=Decimal(1)): [(card, Decimal(card.count)) for card in cards]}
        for key in self.rules.program.source.columns:
            numbers = column_numbers(deck, key) if key not in ("count", "id", "name", "component") else None
            if cells := [
                (card, Decimal(number.numerator) / number.denominator)
                for card in cards
                if numbers and (number := numbers.get(card.id)) is not None
            ]:
                if stat := _as_stat(deck, key, cells):
                    columns[stat] = cells
        return columns

    def scorecard(self, experiment: Experiment) -> Sequence[Score]:
        return scores(experiment, bool(self.by_copies))

    def adjust(self, experiment: Experiment, parameters: Sequence[Parameter]) -> Mapping[Parameter, Decimal]:
        if self.by_copies is None:
            self.by_copies = frees_only_counts(parameters)
        return even_out(experiment, parameters, self.rules)


def _games_within(work: float, experiment: Experiment) -> int:
    games = max(_FEWEST_GAMES, min(_MOST_GAMES, int(work / game_cost(experiment).greedy)))
    return round(games, 2 - len(str(games)))


def _as_stat(deck: LoadedDeck, key: str, cells: Sequence[tuple[DeckCard, Decimal]]) -> Stat | None:
    """A column's step and bounds, from `[stats]` or `[fields]`. None if it must not change."""
    own = deck.component_of(cells[0][0])
    if stat := next((stat for stat in own.stats if stat.key == key), None):
        return None if stat.derive else within_field(stat, own)
    declared = own.settings.fields.get(key, {})
    if declared.get("type") == "boolean" or key not in own.origin.columns or key not in cells[0][0].fields:
        return None
    decimals = max(-int(value.normalize().as_tuple().exponent) for _, value in cells)
    label = own.origin.columns[key][1] or key
    return within_field(Stat(key, label, decimals=max(0, min(decimals, _MOST_DECIMALS))), own)
