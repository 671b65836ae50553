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
from pipeline.study.game import Knob
from pipeline.study.lab import Lab
from pipeline.study.wrestlers import deck_lists, field_shares

Numbers = NDArray[np.float64]
_ROUNDS = 7


def level_wrestlers(lab: Lab, knobs: Sequence[Knob], band: float) -> Mapping[Knob, Decimal]:
    if len(lab.roster) < 2:
        return {}
    search = _Search(lab, knobs)
    steps = np.clip(np.zeros(len(knobs)), search.lowest, search.highest)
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


class _Search:
    def __init__(self, lab: Lab, knobs: Sequence[Knob]) -> None:
        self._lab, self._knobs, self._runs = lab, knobs, 0
        self.fair = lab.even_share
        self.lowest = np.ceil([float((knob.low - knob.value) / knob.step) for knob in knobs])
        self.highest = np.floor([float((knob.high - knob.value) / knob.step) for knob in knobs])
        self._sizes = np.array([max(1.0, abs(float(knob.value / knob.step))) for knob in knobs])
        lists = deck_lists(lab)
        copies = np.array(
            [[1 if knob.card == each else lists[each][knob.card] for knob in knobs] for each in lab.roster]
        )
        # What counts is how many more copies a wrestler has than the rest.
        self._exposure = (copies - copies.mean(axis=0)) * len(lists) / (len(lists) - 1)

    def values(self, steps: Numbers) -> dict[Knob, Decimal]:
        return {knob: knob.value + int(n) * knob.step for knob, n in zip(self._knobs, steps, strict=True) if n}

    def measure(self, steps: Numbers, part: float = 1) -> tuple[Numbers, float]:
        """Each wrestler's share, and its standard error. Each run has fresh luck, so that none is fitted."""
        self._runs += 1
        deck = with_values(
            self._lab.deck, {(knob.card, knob.column): value for knob, value in self.values(steps).items()}
        )
        lab = replace(self._lab, deck=deck, seed=self._lab.seed + self._runs)
        found = field_shares(lab.play(f"trial {self._runs}", int(lab.games * part)), lab.roster)
        shares = np.array([found[each].value if each in found else self.fair for each in lab.roster])
        # Shares flatten toward 0 and 1, and their odds do not. Near an even share the two scales agree.
        fair, shares = self.fair, np.clip(shares, 0.02, 0.98)
        shares = fair + fair * (1 - fair) * np.log(shares / (1 - shares) * (1 - fair) / fair)
        return shares, max(((each.high - each.low) / 4 for each in found.values()), default=1)

    def probe(self) -> Numbers:
        """What one step of each knob does to each wrestler's share."""
        effects = np.zeros_like(self._exposure)
        kinds = [(knob.column, knob.card in self._lab.roster) for knob in self._knobs]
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
        """The unknowns are each knob's steps, their size, and how far each wrestler still lies outside the band."""
        knobs, wrestlers = len(steps), len(shares)
        same, none, slack = np.eye(knobs), np.zeros((knobs, wrestlers)), np.eye(wrestlers)
        unmoved = np.zeros((wrestlers, knobs))
        wanted = self.fair - shares + effects @ steps
        rows = np.block(
            [[same, -same, none], [-same, -same, none], [effects, unmoved, -slack], [-effects, unmoved, -slack]]
        )
        # The model holds only nearby, so one round moves a value by at most about a third.
        reach = np.maximum(1, np.round(self._sizes / 3))
        solved = milp(
            np.concatenate([np.zeros(knobs), 1 / np.sqrt(self._sizes), np.full(wrestlers, 300)]),
            constraints=LinearConstraint(rows, ub=np.concatenate([np.zeros(2 * knobs), wanted + band, band - wanted])),
            integrality=np.arange(2 * knobs + wrestlers) < knobs,
            bounds=Bounds(
                np.concatenate([np.maximum(self.lowest, steps - reach), np.zeros(knobs + wrestlers)]),
                np.concatenate([np.minimum(self.highest, steps + reach), np.full(knobs + wrestlers, np.inf)]),
            ),
            options={"node_limit": 2000, "mip_rel_gap": 0.02},
        )
        return steps if solved.x is None else np.round(solved.x[:knobs])
