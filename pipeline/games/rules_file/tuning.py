"""Tuning a rules file's cards: what counts as out of balance, and a search for a few edits that mend it.

Nothing is known of what a column means, so the search tries edits and keeps those that games show to help. It starts
with the cards whose effects stand out, and goes on to whole columns.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from math import sqrt
from statistics import fmean, median_low

from pipeline.deck.edit import with_values
from pipeline.deck.formula import FormulaError
from pipeline.deck.model import LoadedDeck
from pipeline.games.rules_file.card_effects import BATCHES, CardEffects
from pipeline.study.common_sections import seat_shares, share_of, was_won
from pipeline.study.estimate import Estimate
from pipeline.study.experiment import Experiment, is_cooperative
from pipeline.study.parameters import Parameter
from pipeline.study.section import Score
from rules_engine.core import SetupError
from rules_engine.language import RulesGame

Values = dict[Parameter, Decimal]
_TRIALS, _MOST_REFUSED = 36, 60
_EVEN_ENOUGH = 0.03
_OFF = 0.1  # this far from the aim, other columns are worth a trial; half as far, for an imbalance
_AIM = 0.5  # of co-operative games won
_STUDENT_T = 2.093  # for BATCHES
_AUDIT_GAMES = 24


def scores(experiment: Experiment) -> list[Score]:
    if is_cooperative(experiment.main):
        return [Score("Games won", share_of(experiment.main, was_won), _AIM, _OFF)]
    effects = CardEffects(experiment, "cards’ effects", 2 * experiment.games)
    found = [Score("Imbalance of cards and seats", imbalance(effects, experiment.deck), slack=_OFF / 2)]
    if figures := [each.figure for each in effects.main.values()]:
        found.append(Score("Effect of the strongest card", max(figures, key=lambda figure: figure.value)))
    best = max(seat_shares(experiment.main), key=lambda figure: figure.value)
    return [*found, Score("Wins of the best seat", best, experiment.even_share)]


def imbalance(effects: CardEffects, deck: LoadedDeck) -> Estimate:
    """The root mean square of the cards' effects, by copies, and of each seat's distance from an even share of wins.

    What noise adds to each square is taken off. A game that settles nothing counts against every seat, or else a deck
    in which all tie would be perfect. The interval is a jackknife's.
    """
    copies = {card.id: card.count for card in deck.all_cards}
    players, count = effects.games[0].players, len(effects.games)

    def square(without: int | None) -> float:
        games = [game for number, game in enumerate(effects.games) if number % BATCHES != without]
        cards = 0.0
        for card, (kind, _) in effects.main.items():
            value, error = effects.sums[kind, card].effect(count, without)
            cards += copies[card] * (value**2 - error**2)
        settled = [game for game in games if 0 < len(game.winners) < players]
        shares = [sum(seat in game.winners for game in settled) / max(1, len(settled)) for seat in range(players)]
        fair = fmean(shares)
        seats = fmean((share - fair) ** 2 - share * (1 - share) / max(1, len(settled)) for share in shares)
        unsettled = (1 - len(settled) / len(games)) / players
        return cards / max(1, sum(copies[card] for card in effects.main)) + seats + unsettled**2

    whole, parts = square(None), [square(batch) for batch in range(min(BATCHES, count))]
    reach = _STUDENT_T * sqrt((len(parts) - 1) * fmean((part - fmean(parts)) ** 2 for part in parts))
    value, low, high = (sqrt(max(0, each)) for each in (whole, whole - reach, whole + reach))
    return Estimate(value, low, high, count)


def even_out(experiment: Experiment, parameters: Sequence[Parameter], game: RulesGame) -> Values:
    search = _Search(experiment, parameters, game)
    while search.gap.low > _EVEN_ENOUGH and search.improve():
        pass
    return {cell: value for cell, value in search.values.items() if value != cell.value}


class _Search:
    """An edit and the deck so far play the same deals, with the bots that learnt the original deck."""

    def __init__(self, experiment: Experiment, parameters: Sequence[Parameter], game: RulesGame) -> None:
        self._experiment, self._game = experiment, game
        self._is_cooperative = is_cooperative(experiment.main)
        self._trials, self._refused, self._seed = 0, 0, experiment.seed
        self._tried: set[frozenset[tuple[Parameter, Decimal]]] = set()
        self.values = {cell: cell.value for cell in parameters}
        self._faults = self._audit(experiment.deck)
        # Bounds that the user gave hold whether they help or not.
        bounded = {cell: _within(cell, cell.value) for cell in parameters}
        if bounded != self.values and self._is_playable(self._deck(bounded)):
            self.values = bounded
        self.gap, self._effects = self._measure(self._deck(self.values))

    def improve(self) -> bool:
        """Make one edit that helps by more than the noise. Return False if none was found."""
        for edit in self._edits():
            edit = {cell: _within(cell, value) for cell, value in edit.items()}
            values, key = self.values | edit, frozenset(edit.items())
            if self._trials > _TRIALS or self._refused > _MOST_REFUSED:
                break
            if values == self.values or key in self._tried:
                continue
            self._tried.add(key)
            try:
                if not self._experiment.is_sound(deck := self._deck(values)):
                    self._refused += 1
                    continue
                if self._gain(self._measure(deck)[0]) < 0.5 or not self._is_playable(deck):
                    continue
                # Of many trials, some look good by luck. So the edit must also win on deals that did not choose it.
                self._seed += 1
                self.gap, self._effects = self._measure(self._deck(self.values))
                gap, effects = self._measure(deck)
            except (SetupError, FormulaError):  # the rules cannot take these cards
                self._refused += 1
                continue
            if self._gain(gap) >= 0.5:
                self.values, self.gap, self._effects = values, gap, effects
                return True
        return False

    def _gain(self, gap: Estimate) -> float:
        """How much nearer to the aim this is than the deck so far, in halves of that one's interval."""
        return (self.gap.value - gap.value) / max((self.gap.high - self.gap.low) / 2, 1e-9)

    def _edits(self) -> Iterator[Values]:
        """Edits to try, the likeliest and smallest first."""
        columns: dict[str, Values] = {}
        for cell, value in self.values.items():
            columns.setdefault(cell.column, {})[cell] = value
        effects = self._effects or CardEffects(self._experiment, "cards’ effects", self._experiment.games)
        out = [card for card, _ in effects.standing_out()]
        self._effects = effects
        cells = [cell for card in out for cell in self.values if cell.card == card]
        # Each of the first few cells gets its likeliest edits before any gets its last.
        for start in range(0, len(cells), 3):
            for stage in (slice(2), slice(2, None)):
                for cell in cells[start : start + 3]:
                    for value in _targets(cell, columns[cell.column])[stage]:
                        yield from self._with_total_kept({cell: value}, out)
            if not start:
                yield from _shifts(columns)
        yield from _shifts(columns)
        for cell in (cell for cell in self.values if cell.card not in out):
            yield from ({cell: value} for value in _targets(cell, columns[cell.column])[:4])

    def _with_total_kept(self, edit: Values, out: Sequence[str]) -> Iterator[Values]:
        """The edit; and if a count is refused, the same with another card making up the number of copies."""
        refused = self._refused
        yield edit
        ((cell, value),) = edit.items()
        others = [other for other in self.values if other.column == "count" and other != cell]
        if cell.column == "count" and self._refused > refused and others:
            other = min(others, key=lambda each: (each.card in out, self.values[each] * (self.values[cell] - value)))
            yield edit | {other: self.values[other] + self.values[cell] - _within(cell, value)}

    def _deck(self, values: Mapping[Parameter, Decimal]) -> LoadedDeck:
        edits = {(cell.card, cell.column): value for cell, value in values.items() if value != cell.value}
        return with_values(self._experiment.deck, edits)

    def _measure(self, deck: LoadedDeck) -> tuple[Estimate, CardEffects | None]:
        """How far the deck is from its aim."""
        self._trials += 1
        trial, stage = replace(self._experiment, deck=deck, seed=self._seed), f"trial {self._trials}"
        if self._is_cooperative:
            won = share_of(trial.play(stage, trial.games), was_won)
            gap, reach = abs(won.value - _AIM), max(won.high - won.low, 1e-3) / 2
            return Estimate(gap, gap - reach, gap + reach, won.games), None
        effects = CardEffects(trial, stage, trial.games)
        return imbalance(effects, deck), effects

    def _is_playable(self, deck: LoadedDeck) -> bool:
        """Whether the edits bring no new fault, at any number of seats."""
        return self._experiment.is_sound(deck) and self._audit(deck) <= self._faults

    def _audit(self, deck: LoadedDeck) -> set[tuple[str, int | None]]:
        experiment = replace(self._experiment, deck=deck)
        findings = self._game.audit(experiment.snapshot, _AUDIT_GAMES, 0, experiment.table_options).findings
        return {(each.code, each.line) for each in findings if each.severity == "error" or each.code == "endless-game"}


def _within(cell: Parameter, value: Decimal) -> Decimal:
    """The nearest value that is a whole number of steps, within the bounds."""
    return max(cell.low, min(cell.high, round(value / cell.step) * cell.step))


def _targets(cell: Parameter, column: Values) -> list[Decimal]:
    """Values to try for one cell: toward the other cards' first, and then toward each bound."""
    value = column[cell]
    usual = median_low([each for other, each in column.items() if other != cell] or [value])
    wanted = ((value + usual) / 2, usual, (value + cell.low) / 2, (value + cell.high) / 2, cell.low, cell.high)
    return [each for each in dict.fromkeys(_within(cell, each) for each in wanted) if each != value]


def _shifts(columns: Mapping[str, Values]) -> Iterator[Values]:
    """Each whole column moved up and down: by one step, and then by a third of its range."""
    for is_far in (False, True):
        for column in columns.values():
            for way in (1, -1):
                yield {
                    cell: value + way * max(cell.step, is_far * (cell.high - cell.low) / 3)
                    for cell, value in column.items()
                }
