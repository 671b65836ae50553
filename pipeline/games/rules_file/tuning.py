"""Tuning a rules file's cards: a search for a few edits that mend what is out of balance.

Nothing is known of what a column means, so the search tries edits and keeps those that games show to help. It starts
with the cards whose effects stand out, and moves whole columns only for the seats' sake, or a co-operative game's odds.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from statistics import median_low

from pipeline.deck.edit import with_values
from pipeline.deck.formula import FormulaError
from pipeline.deck.model import LoadedDeck
from pipeline.games.rules_file.card_effects import CardEffects
from pipeline.games.rules_file.imbalance import Gap, difficulty_gap, seat_gap, whole_gap
from pipeline.study.experiment import Experiment, is_cooperative
from pipeline.study.parameters import Parameter
from rules_engine.core import SetupError
from rules_engine.language import RulesGame

Values = dict[Parameter, Decimal]
_TRIALS, _MOST_REFUSED = 36, 60
_EVEN_ENOUGH = 0.03  # of the seats, or of a co-operative game's odds
_MILD = 0.1  # a card's effect that needs no mending
_PROMISING, _PROVEN = 1, 2  # gains, in standard errors
_AUDIT_GAMES = 24


def frees_only_counts(parameters: Sequence[Parameter]) -> bool:
    return all(cell.column == "count" for cell in parameters)


def even_out(experiment: Experiment, parameters: Sequence[Parameter], game: RulesGame) -> Values:
    search = _EditSearch(experiment, parameters, game)
    while search.improve():
        pass
    return {cell: value for cell, value in search.values.items() if value != cell.value}


class _EditSearch:
    """An edit and the deck so far play the same deals, with the bots that learnt the original deck."""

    def __init__(self, experiment: Experiment, parameters: Sequence[Parameter], game: RulesGame) -> None:
        self._experiment, self._game = experiment, game
        self._is_cooperative = is_cooperative(experiment.main)
        self._by_copies = frees_only_counts(parameters)
        self._trials, self._refused, self._seed = 0, 0, experiment.seed
        self._tried: set[frozenset[tuple[Parameter, Decimal]]] = set()
        self.values = {cell: cell.value for cell in parameters}
        self._faults = self._audit(experiment.deck)
        # Bounds that the user gave hold whether they help or not.
        bounded = {cell: _within(cell, cell.value) for cell in parameters}
        if bounded != self.values and self._is_playable(self._deck(bounded)):
            self.values = bounded
        self._gap, self._effects = self._measure(self._deck(self.values))
        self._first = dict(self.values)
        # Where even the worst card is mild, it is still worth halving.
        worst = max((abs(it.figure.value) for _, it in self._effects.standing_out()), default=0) if self._effects else 0
        self._allowed = min(_MILD, worst / 2) if worst else _MILD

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
                if self._measure(deck)[0].gain_on(self._gap) < _PROMISING or not self._is_playable(deck):
                    continue
                # Of many trials, some look good by luck. So the edit must also win on deals that did not choose it.
                self._seed += 1
                self._gap, self._effects = self._measure(self._deck(self.values))
                gap, effects = self._measure(deck)
            except (SetupError, FormulaError):  # the rules cannot take these cards
                self._refused += 1
                continue
            if gap.gain_on(self._gap) >= _PROVEN:
                self.values, self._gap, self._effects = values, gap, effects
                return True
        return False

    def _edits(self) -> Iterator[Values]:
        """Edits to try, the likeliest and smallest first."""
        columns: dict[str, Values] = {}
        for cell, value in self.values.items():
            columns.setdefault(cell.column, {})[cell] = value
        is_uneven = (seat_gap(self._effects) if self._effects else self._gap).root().low > _EVEN_ENOUGH
        if self._is_cooperative and not is_uneven:
            return
        effects = self._effects or self._cooperative_effects
        out = [card for card, it in effects.standing_out() if is_uneven or abs(it.figure.value) > self._allowed]
        cells = [cell for card in out for cell in self.values if cell.card == card]
        # Each of the first few cells gets its likeliest edits before any gets its last.
        for start in range(0, len(cells), 3):
            for stage in (slice(3), slice(3, None)):
                for cell in cells[start : start + 3]:
                    for value in _targets(cell, columns[cell.column])[stage]:
                        yield from self._with_total_kept({cell: value}, out)
            if is_uneven and not start:
                yield from _shifts(columns)
        # The other cards change for the seats' sake, or if the cards that stand out could not be mended at all.
        if not is_uneven and not (out and self.values == self._first):
            return
        yield from _shifts(columns) if is_uneven else ()
        for cell in (cell for cell in self.values if cell.card not in out):
            yield from ({cell: value} for value in _targets(cell, columns[cell.column])[:4])

    @cached_property
    def _cooperative_effects(self) -> CardEffects:
        return CardEffects(self._experiment, "cards’ effects", self._experiment.games)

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

    def _measure(self, deck: LoadedDeck) -> tuple[Gap, CardEffects | None]:
        """How far the deck is from its aim."""
        self._trials += 1
        trial, stage = replace(self._experiment, deck=deck, seed=self._seed), f"trial {self._trials}"
        if self._is_cooperative:
            return difficulty_gap(trial.play(stage, trial.games)), None
        effects = CardEffects(trial, stage, trial.games)
        return whole_gap(effects, deck, self._by_copies), effects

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
    toward = ((value + 3 * usual) / 4, usual, (value + usual) / 2)
    wanted = (*toward, (value + cell.low) / 2, (value + cell.high) / 2, cell.low, cell.high)
    return [each for each in dict.fromkeys(_within(cell, each) for each in wanted) if each != value]


def _shifts(columns: Mapping[str, Values]) -> Iterator[Values]:
    """Each whole column moved up and down: by one step, and then by a third of its range.

    A shift that would press several different values together against a bound is left out.
    """
    for is_far in (False, True):
        for column in columns.values():
            for way in (1, -1):
                moved = {
                    cell: _within(cell, value + way * max(cell.step, is_far * (cell.high - cell.low) / 3))
                    for cell, value in column.items()
                }
                if len(set(moved.values())) >= len(set(column.values())) - 1:
                    yield moved
