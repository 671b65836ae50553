"""Bringing every wrestler near to an even share of wins, with the least change.

Games are too slow and too noisy for a blind search. So one probe for each column measures what a step of it is worth
for each copy in a deck, an integer program finds the least change that this model calls even, and games check it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, LinearConstraint, milp

from pipeline.deck.edit import with_values
from pipeline.study.experiment import Experiment
from pipeline.study.game import Parameter
from pipeline.study.roster_sections import deck_lists, field_shares

Numbers = NDArray[np.float64]
_ROUNDS = 7


def even_out_roster(
    experiment: Experiment, parameters: Sequence[Parameter], band: float
) -> Mapping[Parameter, Decimal]:
    if len(experiment.roster) < 2:
        return {}
    search = _Tuner(experiment, parameters)
    steps = np.clip(np.zeros(len(parameters)), search.lowest, search.highest)
    shares, noise = search.measure(steps)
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
        shares, noise = search.measure(steps)
        if np.linalg.norm(foreseen) > 4 * noise:  # each long move shows how far off the model's scale is
            effects = effects * np.clip(foreseen @ (shares - last_shares) / (foreseen @ foreseen), 0.5, 2.5)
    return search.values(best)


class _Tuner:
    def __init__(self, experiment: Experiment, parameters: Sequence[Parameter]) -> None:
        self._experiment, self._parameters, self._runs = experiment, parameters, 0
        self.fair = experiment.even_share
        self.lowest = np.ceil([float((parameter.low - parameter.value) / parameter.step) for parameter in parameters])
        self.highest = np.floor(
            [float((parameter.high - parameter.value) / parameter.step) for parameter in parameters]
        )
        self._sizes = np.array([max(1.0, abs(float(parameter.value / parameter.step))) for parameter in parameters])
        lists = deck_lists(experiment)
        copies = np.array(
            [
                [1 if parameter.card == each else lists[each][parameter.card] for parameter in parameters]
                for each in experiment.roster
            ]
        )
        # What counts is how many more copies a wrestler has than the rest.
        self._exposure = (copies - copies.mean(axis=0)) * len(lists) / (len(lists) - 1)

    def values(self, steps: Numbers) -> dict[Parameter, Decimal]:
        return {
            parameter: parameter.value + int(n) * parameter.step
            for parameter, n in zip(self._parameters, steps, strict=True)
            if n
        }

    def measure(self, steps: Numbers, part: float = 1) -> tuple[Numbers, float]:
        """Each wrestler's share, and its standard error. Each run has fresh luck, so that none is fitted."""
        self._runs += 1
        deck = with_values(
            self._experiment.deck,
            {(parameter.card, parameter.column): value for parameter, value in self.values(steps).items()},
        )
        experiment = replace(self._experiment, deck=deck, seed=self._experiment.seed + self._runs)
        found = field_shares(experiment.play(f"trial {self._runs}", int(experiment.games * part)), experiment.roster)
        shares = np.array([found[each].value if each in found else self.fair for each in experiment.roster])
        # Shares flatten toward 0 and 1, and their odds do not. Near an even share the two scales agree.
        fair, shares = self.fair, np.clip(shares, 0.02, 0.98)
        shares = fair + fair * (1 - fair) * np.log(shares / (1 - shares) * (1 - fair) / fair)
        return shares, max(((each.high - each.low) / 4 for each in found.values()), default=1)

    def probe(self) -> Numbers:
        """What one step of each parameter does to each wrestler's share."""
        effects = np.zeros_like(self._exposure)
        kinds = [(parameter.column, parameter.card in self._experiment.roster) for parameter in self._parameters]
        favoured = np.resize([1, -1], len(self._exposure))
        for kind in dict.fromkeys(kinds):
            exposure = self._exposure * [each == kind for each in kinds]
            push = np.sign(np.round(favoured @ exposure, 6)) * np.maximum(1, np.round(self._sizes / 8))
            up, down = (np.clip(way * push, self.lowest, self.highest) for way in (1, -1))
            if (moved := exposure @ (up - down)).any():
                (higher, noise), (lower, _) = self.measure(up, 0.4), self.measure(down, 0.4)
                worth = moved @ (higher - lower) / (moved @ moved)
                if abs(worth) > 3 * noise / np.linalg.norm(moved):
                    effects += worth * exposure
        return np.asarray(effects, np.float64)

    def least_change(self, effects: Numbers, steps: Numbers, shares: Numbers, band: float) -> Numbers:
        """The unknowns are each parameter's steps, their size, and how far each character lies outside the band."""
        parameters, wrestlers = len(steps), len(shares)
        same, none, slack = np.eye(parameters), np.zeros((parameters, wrestlers)), np.eye(wrestlers)
        unmoved = np.zeros((wrestlers, parameters))
        wanted = self.fair - shares + effects @ steps
        rows = np.block(
            [[same, -same, none], [-same, -same, none], [effects, unmoved, -slack], [-effects, unmoved, -slack]]
        )
        # The model holds only nearby, so one round moves a value by at most about a third.
        reach = np.maximum(1, np.round(self._sizes / 3))
        solved = milp(
            np.concatenate([np.zeros(parameters), 1 / np.sqrt(self._sizes), np.full(wrestlers, 300)]),
            constraints=LinearConstraint(
                rows, ub=np.concatenate([np.zeros(2 * parameters), wanted + band, band - wanted])
            ),
            integrality=np.arange(2 * parameters + wrestlers) < parameters,
            bounds=Bounds(
                np.concatenate([np.maximum(self.lowest, steps - reach), np.zeros(parameters + wrestlers)]),
                np.concatenate([np.minimum(self.highest, steps + reach), np.full(parameters + wrestlers, np.inf)]),
            ),
            options={"node_limit": 2000, "mip_rel_gap": 0.02},
        )
        return steps if solved.x is None else np.round(solved.x[:parameters])
