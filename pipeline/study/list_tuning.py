"""Bringing every character near to an even share of wins, by swapping copies within its deck list.

One copy moves the wins by a point or less, which no affordable sample can see. So all lists are shaken at random many
times over, and one ridge regression finds each card's worth, helped by what cards of like numbers and type are worth.
Swaps are then chosen by those worths, and games check them.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from pipeline.deck.model import DeckCard
from pipeline.diagnostics import no_progress
from pipeline.study.estimate import Estimate
from pipeline.study.experiment import Experiment
from pipeline.study.game import GameStudy
from pipeline.study.parameters import Parameter
from pipeline.study.roster_sections import deck_lists, field_shares

Counts = dict[str, int]  # by card
IsLegal = Callable[[str, Mapping[str, int]], bool]  # given a character and its list
_ROUNDS, _SHAKES = 5, 40
_MOST_SWAPPED = 0.25  # of a character's whole deck
_LIKELY_WORTH = 0.01  # of one copy, as a share of wins: the regression's prior


def even_out_lists(
    experiment: Experiment, parameters: Sequence[Parameter], study: GameStudy, is_legal: IsLegal, band: float
) -> dict[Parameter, Decimal]:
    tuner, fair = _ListTuner(experiment, parameters, study, is_legal), experiment.even_share
    lists = best = tuner.start
    shares, worths, least_gap = field_shares(experiment.main, experiment.roster), None, np.inf
    pushes = dict.fromkeys(lists, 0.0)  # the worth that each list is to gain
    for round_number in range(1, _ROUNDS + 2):
        # Of many figures, one looks off by luck. So a list is touched only if it is off beyond that.
        # One that was touched is not picked by luck, and may have gone too far.
        misses = {
            who: fair - won.value
            for who, won in shares.items()
            if who in lists
            and abs(won.value - fair) > 0.6 * band
            and (pushes[who] or won.stands_apart(fair, len(shares)))
        }
        gap = max(map(abs, misses.values()), default=0)
        if gap < least_gap:
            best, least_gap = lists, gap
        if gap < 0.8 * band or round_number > _ROUNDS:
            break
        worths = worths or tuner.worths()
        pushes = {who: push + 0.7 * misses.get(who, 0) for who, push in pushes.items()}
        last, lists = lists, {who: tuner.swapped(who, worths, push) for who, push in pushes.items()}
        if lists != last:
            if not experiment.is_sound(study.edited(experiment.deck, tuner.values(lists))):
                break
            shares = tuner.measure(lists, f"deck lists, round {round_number} of up to {_ROUNDS}", experiment.games)
    return tuner.values(best)


class _ListTuner:
    def __init__(
        self, experiment: Experiment, parameters: Sequence[Parameter], study: GameStudy, is_legal: IsLegal
    ) -> None:
        self._experiment, self._study, self._is_legal, self._runs = experiment, study, is_legal, 100
        self._cells: dict[str, dict[str, Parameter]] = {}
        for cell in (cell for cell in parameters if cell.low <= cell.value <= cell.high):
            self._cells.setdefault(cell.owner, {})[cell.card] = cell
        self.start = {who: {card: int(cell.value) for card, cell in own.items()} for who, own in self._cells.items()}
        self._most = {who: max(1, int(_MOST_SWAPPED * own.total())) for who, own in deck_lists(experiment).items()}

    def values(self, lists: Mapping[str, Counts]) -> dict[Parameter, Decimal]:
        cells = ((self._cells[who][card], count) for who, counts in lists.items() for card, count in counts.items())
        return {cell: Decimal(count) for cell, count in cells if count != cell.value}

    def measure(self, lists: Mapping[str, Counts], stage: str, games: int) -> dict[str, Estimate]:
        """Each run has fresh luck, so that none is fitted. One with no `stage` shows no progress."""
        self._runs += 1
        base, deck = self._experiment, self._study.edited(self._experiment.deck, self.values(lists))
        trial = replace(base, deck=deck, seed=base.seed + self._runs, progress=base.progress if stage else no_progress)
        return field_shares(trial.play(stage, games), base.roster)

    def _swap(self, who: str, counts: Counts, out: str, into: str) -> Counts | None:
        """The list with one copy in place of another, if the bounds and the game allow that."""
        cells = self._cells[who]
        if out == into or counts[out] <= cells[out].low or counts[into] >= cells[into].high:
            return None
        after = counts | {out: counts[out] - 1, into: counts[into] + 1}
        return after if self._is_legal(who, after) else None

    def swapped(self, who: str, worths: Mapping[str, float], push: float) -> Counts:
        """The original list, with the fewest swaps that are together worth about `push`."""
        counts, way = self.start[who], np.sign(push)
        for _ in range(self._most[who] if push else 0):
            held = [card for card, count in counts.items() if count]
            gains = [(worths[into] - worths[out], out, into) for out in held for into in counts]
            useful = sorted((each for each in gains if 0 < way * each[0] < 2 * way * push), key=lambda e: -way * e[0])
            swaps = ((gain, after) for gain, out, into in useful if (after := self._swap(who, counts, out, into)))
            gain, after = next(swaps, (0, counts))
            counts, push = after, push - gain
            if not gain or way * push < _LIKELY_WORTH:
                break
        return counts

    def _shaken(self, who: str, rng: np.random.Generator) -> Counts:
        counts, cards = self.start[who], list(self.start[who])
        for _ in range(2 * self._most[who]):
            held = [card for card in cards if counts[card]] or cards
            counts = self._swap(who, counts, held[rng.integers(len(held))], cards[rng.integers(len(cards))]) or counts
        return counts

    def worths(self) -> dict[str, float]:
        """What one more copy of each card adds to its character's share of wins."""
        experiment, rng = self._experiment, np.random.default_rng(self._experiment.seed % 2**64)
        cards = list(dict.fromkeys(card for counts in self.start.values() for card in counts))
        seen: dict[str, list[list[float]]] = {}  # for each shake: the counts, the share won, and the games
        with experiment.progress("weighing the cards", _SHAKES) as advance:
            for _ in range(_SHAKES):
                lists = {who: self._shaken(who, rng) for who in self.start}
                for who, won in self.measure(lists, "", 3 * experiment.games // _SHAKES).items():
                    if who in lists:
                        seen.setdefault(who, []).append([*(lists[who].get(c, 0) for c in cards), won.value, won.games])
                advance(1)
        rows = np.zeros((0, len(cards) + 1))
        for own in map(np.array, seen.values()):
            data, games = own[:, :-1], own[:, -1]
            rows = np.vstack([rows, (data - np.average(data, 0, games)) * 2 * np.sqrt(games)[:, None]])  # noise of 1
        changes, wins = rows[:, :-1], rows[:, -1]
        traits = _traits([experiment.deck.by_id[card] for card in cards])
        prior = _LIKELY_WORTH**2 * (traits @ traits.T / max(1, traits.shape[1]) + 0.3 * np.eye(len(cards)))
        found = np.linalg.solve(np.eye(len(cards)) + prior @ changes.T @ changes, prior @ changes.T @ wins)
        return dict(zip(cards, found.tolist(), strict=True))


def _traits(cards: Sequence[DeckCard]) -> NDArray[np.float64]:
    """A row for each card, and a standardised column for each of its numbers and each type."""
    numbers = Counter(key for card in cards for key, value in card.values.items() if type(value) is int)
    kinds = dict.fromkeys(card.values.get("type") for card in cards)
    columns = [[card.values.get(key, 0) for card in cards] for key in numbers if key != "count"]
    columns += [[card.values.get("type") == kind for card in cards] for kind in kinds]
    table = np.array(columns, float).T
    return np.asarray((table - table.mean(axis=0)) / np.maximum(table.std(axis=0), 1e-9))
