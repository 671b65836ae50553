"""Changing a few values, so that every card can win and lose and strength is even.

A value matters only when it passes another card's, and a formula can move several stats at once. That leaves no slope
or linear model for an optimiser to follow. So the change that gains most for its size is made until the deck is
even, and then each is taken back as far as it can be. The work is bounded by counts, and nothing is left to chance.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

import numpy as np

from pipeline.deck.edit import formulas
from pipeline.deck.formula import FormulaError
from pipeline.deck.model import LoadedDeck, Stat
from pipeline.deck.numbers import exact, rounded
from pipeline.diagnostics import Progress, no_progress
from pipeline.games.trumps.strength import Array, Field, Strengths, even_spread, ladders, merit
from pipeline.study.parameters import Parameter

_WORK = 2_500_000_000  # in cells weighed, for making changes; taking them back gets as much again
_WORK_OF_A_CHOICE = 2_000_000
_WORK_OF_A_VALUE = 3000  # beside its cells
_VALUES = 12  # about how many are tried along one parameter at a time
_WORTH = 0.02  # the least gain that pays for a change: points of spread by cards, over 100
_FAULT = 10


class _Adjustment(NamedTuple):
    parameter: Parameter
    merit: int
    row: Sequence[int]  # the merits of all the card's stats
    cost: float  # of the deck after it


def adjust_cards(
    deck: LoadedDeck, parameters: Sequence[Parameter], progress: Progress = no_progress
) -> dict[Parameter, Decimal]:
    draft = _Draft(deck)
    for parameter in parameters:
        draft.bring_within_bounds(parameter)
    draft.settle()
    with progress("choosing changes", 100) as draft.advance:
        _improve(draft, parameters)
    with progress("making them smaller", 100) as draft.advance:
        _take_back(draft)
    return {parameter: _value(now, draft.stat(parameter)) for parameter, now in draft.changed.items()}


def _improve(draft: "_Draft", parameters: Sequence[Parameter]) -> None:
    """Make the best change, again and again. Each choice weighs the neediest cards that still have one to offer."""
    by_place: dict[int, list[Parameter]] = {}
    for parameter in parameters:
        by_place.setdefault(draft.places[parameter.card], []).append(parameter)
    is_free = np.isin(np.arange(len(draft.places)), list(by_place))
    is_awake, has_moved, draft.work = is_free.copy(), False, 0
    while draft.work < _WORK and not draft.is_done:
        if not is_awake.any():
            if not has_moved:
                break
            is_awake, has_moved = is_free.copy(), False
        now, until, offers = draft.field.now, draft.work + _WORK_OF_A_CHOICE, []
        order = np.argsort(now.strength - 2 * now.is_faulty, kind="stable")
        for place in order[is_awake[order]]:
            moves = (
                move for parameter in by_place[place] for move in draft.moves(parameter, draft.likely_merits(parameter))
            )
            worthwhile = [(worth, move) for move in moves if (worth := draft.worth(move)) > _WORTH]
            is_awake[place] = bool(worthwhile)
            offers += worthwhile
            if draft.work > until:
                break
        if offers:
            draft.make(max(offers, key=lambda offer: offer[0])[1])
            has_moved = True


def _take_back(draft: "_Draft") -> None:
    """Undo whole changes, and then parts of them, for as long as the deck is none the worse."""
    draft.work, before = 0, None
    while before != draft.changed:
        before = dict(draft.changed)
        for parts in (1, _VALUES):
            for parameter in list(draft.changed):
                if draft.work > _WORK:
                    return
                merits = _between(draft.origin(parameter), draft.changed[parameter], parts)[:-1]
                if move := next(
                    (each for each in draft.moves(parameter, merits) if each.cost <= draft.cost + 1e-12), None
                ):
                    draft.make(move)


def _between(start: int, end: int, parts: int) -> list[int]:
    """Whole numbers spread evenly from `start` to `end`, with the one just before the end."""
    way, gap = (1 if end >= start else -1), abs(end - start)
    last = [gap - 1] if gap and parts > 1 else []
    return [start + way * step for step in sorted({gap * part // parts for part in range(parts + 1)}.union(last))]


def _value(of_merit: int, stat: Stat) -> Decimal:
    return rounded(Fraction(-of_merit if stat.best == "low" else of_merit, 10**stat.decimals), stat.decimals)


class _Draft:
    """The deck as it is being changed. A parameter's step is its stat's last digit, so it turns by whole merits."""

    def __init__(self, deck: LoadedDeck) -> None:
        self._stats, self._formulas = deck.stats, formulas(deck)
        self._columns = {stat.key: column for column, stat in enumerate(deck.stats)}
        self._used = {key for _, formula in self._formulas for key in formula.uses}
        self.places = {card.id: place for place, card in enumerate(deck.cards)}
        self._ladders, rungs = ladders(deck)
        self._widths = [max(1, ladder[-1] - ladder[0]) for ladder in self._ladders]
        self.field = Field(rungs, np.array([card.count for card in deck.cards], np.int32))
        self._even = even_spread(len(deck.cards), len(deck.stats))
        self.changed: dict[Parameter, int] = {}
        self.work, self.cost, self._draws = 0, 0.0, 0.0
        self.advance: Callable[[int], None] = lambda _: None  # is told of each hundredth of _WORK

    def stat(self, parameter: Parameter) -> Stat:
        return self._stats[self._columns[parameter.column]]

    def origin(self, parameter: Parameter) -> int:
        return merit(parameter.value, self.stat(parameter))

    def _bounds(self, parameter: Parameter) -> list[int]:
        stat = self.stat(parameter)
        ends = ceil(exact(parameter.low) * 10**stat.decimals), floor(exact(parameter.high) * 10**stat.decimals)
        return sorted(-end if stat.best == "low" else end for end in ends)

    def bring_within_bounds(self, parameter: Parameter) -> None:
        """Move a cell to the nearest value in bounds that the formulas allow. If there is none, it stays."""
        if not parameter.low <= parameter.value <= parameter.high:
            near, far = sorted(self._bounds(parameter), key=lambda end: abs(end - self.origin(parameter)))
            for each in _between(near, far, 100):
                if row := self._row(parameter, each):
                    self._write(_Adjustment(parameter, each, row, 0))
                    return

    def settle(self) -> None:
        """Take the deck as it now stands for the start."""
        self.field = Field(np.ascontiguousarray(self.field.rungs), self.field.counts)
        self._draws = float(self.field.now.draws)
        self.cost = float(self._cost(self.field.now))

    @property
    def is_done(self) -> bool:
        return not self.field.now.faults and bool(self.field.now.spread <= self._even)

    def _cost(self, field: Strengths) -> Array:
        """How bad a deck is. Being more than even gains nothing, and new ties cost, as they would even it cheaply."""
        ties = np.maximum(field.draws, self._draws)
        return np.asarray(_FAULT * field.faults + np.maximum(field.spread, self._even) + ties)

    def worth(self, move: _Adjustment) -> float:
        """A move's gain over its size. To change a cell at all counts as much as to move it a third of its column."""
        distance = abs(move.merit - self.origin(move.parameter)) / self._widths[self._columns[move.parameter.column]]
        return (self.cost - move.cost) * len(self.places) / (1 + 3 * distance)

    def likely_merits(self, parameter: Parameter) -> list[int]:
        """Values to try: just past other cards, most of them near the top; and evenly spread, for a formula."""
        column, (low, high) = self._columns[parameter.column], self._bounds(parameter)
        ladder, rung = self._ladders[column], int(self.field.rungs[column, self.places[parameter.card]])
        top = len(ladder) - 1
        rungs = {top - top * part**2 // _VALUES**2 for part in range(_VALUES + 1)} | {rung - 1, rung + 1}
        merits = {ladder[each] + (1 if each > rung else -1) for each in rungs if 0 <= each <= top}
        merits |= {
            ladder[rung] - 1,
            ladder[rung] + 1,
            *_between(low, high, _VALUES if parameter.column in self._used else 1),
        }
        return sorted(merits)

    def moves(self, parameter: Parameter, merits: Iterable[int]) -> list[_Adjustment]:
        """The moves to these merits that keep to the bounds, suit the formulas and make no card another's twin."""
        low, high = self._bounds(parameter)
        rows = {each: row for each in merits if low <= each <= high and (row := self._row(parameter, each))}
        done = 100 * self.work // _WORK
        self.work += _WORK_OF_A_VALUE + len(rows) * (self.field.rungs.size + _WORK_OF_A_VALUE)
        self.advance(100 * self.work // _WORK - done)
        if not rows:
            return []
        place = self.places[parameter.card]
        rungs = np.array([list(map(_rung, self._ladders, row)) for row in rows.values()], np.float32)
        then, has_twin = self.field.weigh(place, rungs, self.field.counts[[place] * len(rows)])
        weighed = zip(rows.items(), self._cost(then).tolist(), has_twin, strict=True)
        return [_Adjustment(parameter, each, row, cost) for (each, row), cost, is_twin in weighed if not is_twin]

    def _row(self, parameter: Parameter, new: int) -> list[int] | None:
        """The card's merits after this change; None if a formula fails, or leaves its own stat's bounds."""
        rungs = self.field.rungs[:, self.places[parameter.card]].tolist()
        row = [ladder[rung] for ladder, rung in zip(self._ladders, rungs, strict=True)]
        row[self._columns[parameter.column]] = new
        for stat, formula in self._formulas if parameter.column in self._used else ():
            columns = {key: self._columns[key] for key in formula.uses}
            try:
                result = formula({key: exact(_value(row[at], self._stats[at])) for key, at in columns.items()})
            except FormulaError:
                return None
            value = rounded(result, stat.decimals)
            if (stat.min is not None and value < stat.min) or (stat.max is not None and value > stat.max):
                return None
            row[self._columns[stat.key]] = merit(value, stat)
        return row

    def make(self, move: _Adjustment) -> None:
        self._write(move)
        self.field, self.cost = Field(self.field.rungs, self.field.counts), move.cost

    def _write(self, move: _Adjustment) -> None:
        for ladder, rungs, new in zip(self._ladders, self.field.rungs, move.row, strict=True):
            rung = bisect_left(ladder, new)
            if ladder[rung : rung + 1] != [new]:
                ladder.insert(rung, new)
                rungs += rungs >= rung
            rungs[self.places[move.parameter.card]] = rung
        self.changed[move.parameter] = move.merit
        if move.merit == self.origin(move.parameter):
            del self.changed[move.parameter]


def _rung(ladder: Sequence[int], of_merit: int) -> float:
    rung = bisect_left(ladder, of_merit)
    return rung if rung < len(ladder) and ladder[rung] == of_merit else rung - 0.5
