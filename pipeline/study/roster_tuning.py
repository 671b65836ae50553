"""Bringing every character near to an even share of wins, with the least change.

Games are too slow and too noisy for a blind search. So one probe for each column measures what a step of it is worth
for each copy in a deck, an integer program finds the least change that this model calls even, and games check it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

import numpy as np
from highspy import Highs, HighsVarType
from numpy.typing import NDArray

from pipeline.deck.edit import with_values
from pipeline.study.experiment import Experiment
from pipeline.study.parameters import Parameter
from pipeline.study.roster_sections import deck_lists, field_shares

Floats = NDArray[np.float64]
_ROUNDS = 7


def even_out_roster(
    experiment: Experiment, parameters: Sequence[Parameter], band: float
) -> Mapping[Parameter, Decimal]:
    if len(experiment.roster) < 2:
        return {}
    search = _Tuner(experiment, parameters)
    steps = np.clip(np.zeros(len(parameters)), search.lowest, search.highest)
    shares, noise = search.measure(steps, "the deck as it is")
    best, least_gap, effects = steps, np.inf, None
    for round_number in range(_ROUNDS + 1):
        gap = np.abs(shares - search.fair).max()
        if gap < least_gap:
            best, least_gap = steps, gap
        if gap < max(0.8 * band, 2.5 * noise) or round_number == _ROUNDS:
            break
        effects = search.probe() if effects is None else effects
        last_steps, last_shares = steps, shares
        steps = search.least_change(effects, steps, shares, 0.6 * band)
        if not (foreseen := effects @ (steps - last_steps)).any():
            break
        shares, noise = search.measure(steps, f"round {round_number + 1} of up to {_ROUNDS}")
        if np.linalg.norm(foreseen) > 4 * noise:  # each long move shows how far off the model's scale is
            effects = effects * np.clip(foreseen @ (shares - last_shares) / (foreseen @ foreseen), 0.5, 2.5)
    return search.values(best)


class _Tuner:
    """Measures the deck with its parameters moved by so many `steps` each, and models what a step does."""

    def __init__(self, experiment: Experiment, parameters: Sequence[Parameter]) -> None:
        self._experiment, self._parameters, self._runs = experiment, parameters, 0
        self.fair = experiment.even_share
        self.lowest = np.ceil([float((cell.low - cell.value) / cell.step) for cell in parameters])
        self.highest = np.floor([float((cell.high - cell.value) / cell.step) for cell in parameters])
        self._sizes = np.array([max(1.0, abs(float(cell.value / cell.step))) for cell in parameters])
        lists = deck_lists(experiment)
        copies = np.array([[1 if cell.card == who else lists[who][cell.card] for cell in parameters] for who in lists])
        # What counts is how many more copies a character has than the rest.
        self._exposure = (copies - copies.mean(axis=0)) * len(lists) / (len(lists) - 1)

    def values(self, steps: Floats) -> dict[Parameter, Decimal]:
        return {cell: cell.value + int(n) * cell.step for cell, n in zip(self._parameters, steps, strict=True) if n}

    def measure(self, steps: Floats, stage: str, part: float = 1) -> tuple[Floats, float]:
        """Each character's share, and its standard error. Each run has fresh luck, so that none is fitted."""
        self._runs += 1
        edits = {(cell.card, cell.column): value for cell, value in self.values(steps).items()}
        experiment = replace(
            self._experiment, deck=with_values(self._experiment.deck, edits), seed=self._experiment.seed + self._runs
        )
        found = field_shares(experiment.play(stage, int(experiment.games * part)), experiment.roster)
        shares = np.array([found[each].value if each in found else self.fair for each in experiment.roster])
        # Shares flatten toward 0 and 1, and their odds do not. Near an even share the two scales agree.
        fair, shares = self.fair, np.clip(shares, 0.02, 0.98)
        shares = fair + fair * (1 - fair) * np.log(shares / (1 - shares) * (1 - fair) / fair)
        return shares, max(((each.high - each.low) / 4 for each in found.values()), default=1)

    def probe(self) -> Floats:
        """What one step of each parameter does to each character's share."""
        effects = np.zeros_like(self._exposure)
        kinds = [(parameter.column, parameter.card in self._experiment.roster) for parameter in self._parameters]
        favoured = np.resize([1, -1], len(self._exposure))
        for kind in dict.fromkeys(kinds):
            exposure = self._exposure * [each == kind for each in kinds]
            push = np.sign(np.round(favoured @ exposure, 6)) * np.maximum(1, np.round(self._sizes / 8))
            up, down = (np.clip(way * push, self.lowest, self.highest) for way in (1, -1))
            if (moved := exposure @ (up - down)).any():
                higher, noise = self.measure(up, f"raising {kind[0]}", 0.4)
                lower, _ = self.measure(down, f"lowering {kind[0]}", 0.4)
                worth = moved @ (higher - lower) / (moved @ moved)
                if abs(worth) > 3 * noise / np.linalg.norm(moved):
                    effects += worth * exposure
        return np.asarray(effects, np.float64)

    def least_change(self, effects: Floats, steps: Floats, shares: Floats, band: float) -> Floats:
        """The cheapest steps that the model calls even, by an integer program. Each miss of the band costs dearly."""
        solver = Highs()  # type: ignore[no-untyped-call]
        for option, value in {"output_flag": False, "threads": 1, "mip_max_nodes": 2000, "mip_rel_gap": 0.02}.items():
            solver.setOptionValue(option, value)
        # The model holds only nearby, so one round moves a value by at most about a third.
        reach = np.maximum(1, np.round(self._sizes / 3))
        bounds = zip(np.maximum(self.lowest, steps - reach), np.minimum(self.highest, steps + reach), strict=True)
        moves = [solver.addVariable(low, high, type=HighsVarType.kInteger) for low, high in bounds]
        for move, size in zip(moves, self._sizes, strict=True):
            distance = solver.addVariable(obj=1 / np.sqrt(size))
            solver.addConstrs(move <= distance, -move <= distance)
        for row, wanted in zip(effects, self.fair - shares + effects @ steps, strict=True):
            # HiGHS refuses a coefficient that is all but zero.
            gain = solver.qsum(float(effect) * move for effect, move in zip(row.round(8), moves, strict=True))
            miss = solver.addVariable(obj=300)
            solver.addConstrs(gain - miss <= wanted + band, gain + miss >= wanted - band)
        solver.run()
        solution = solver.getSolution()
        return np.round(solution.col_value[: len(moves)]) if solution.value_valid else steps
