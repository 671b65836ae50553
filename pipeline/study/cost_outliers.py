"""The cards whose cost is out of line with their other numbers.

Cost is fitted to the other columns together, so that 6/1 and 1/6 may both be fair. An outlier would drag an ordinary
fit toward itself and hide, so the fit starts from the three quarters of the cards that agree best (least trimmed
squares), and each card left over is then held to the prediction interval of the rest.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.deck.model import DeckCard
from pipeline.diagnostics import and_list, plural
from pipeline.study.section import Block, Cell, Listing, Scatter, Verdict

Floats = NDArray[np.float64]
LabelledNumbers = tuple[str, Mapping[str, Fraction]]  # a label, and the values by card id
_SPARE_CARDS = 4  # beyond one for each column, for a group to be judged
_STARTS, _MOST_NAMED, _MOST_ROWS, _MOST_POINTS = 40, 5, 40, 1000
METHOD = (
    "Among the cards that fill the same columns, a card’s usual cost is fitted to its other numbers. An outlier lies "
    "further from that than chance explains. A card’s text is not weighed, and may well be the reason."
)


class _Priced(NamedTuple):
    card: DeckCard
    cost: float
    usual: float
    is_outlier: bool
    numbers: str  # in words


def judge_costs(
    cards: Sequence[DeckCard], cost: LabelledNumbers, others: Sequence[LabelledNumbers], titled: Callable[[str], str]
) -> tuple[list[Block], list[Verdict]]:
    """The chart, the table of outliers and the findings. `titled` puts the component's name before a title."""
    (label, costs), groups = cost, dict[tuple[int, ...], list[DeckCard]]()
    for card in (card for card in cards if card.id in costs):
        groups.setdefault(tuple(n for n, (_, values) in enumerate(others) if card.id in values), []).append(card)
    priced = []
    for filled, own in groups.items():
        columns = [others[n] for n in filled if len({others[n][1][card.id] for card in own}) > 1]
        if columns and len(own) >= len(columns) + _SPARE_CARDS:
            paid = np.array([float(costs[card.id]) for card in own])
            numbers = np.array([[float(values[card.id]) for _, values in columns] for card in own])
            for card, row, price, usual, is_out in zip(own, numbers, paid, *usual_costs(numbers, paid), strict=True):
                words = and_list([f"{name} {value:,.15g}" for (name, _), value in zip(columns, row, strict=True)], 12)
                priced.append(_Priced(card, float(price), float(usual), bool(is_out), words))
    if not priced:
        text = f"too few cards have both {label} and other numbers for outliers to be found."
        return [], [Verdict("note", titled(text))]
    out = sorted((each for each in priced if each.is_outlier), key=lambda each: -abs(each.cost - each.usual))
    drawn = [*out, *(each for each in priced if not each.is_outlier)][:_MOST_POINTS]
    points = [(each.card.name, round(each.usual, 2), each.cost) for each in drawn]
    blocks: list[Block] = [
        Scatter(titled(f"{label} against the usual"), f"usual {label} for its numbers", label, points, len(out))
    ]
    rows: list[list[Cell]] = [
        [f"{n}. {each.card.name}", each.numbers, f"{each.cost:,.15g}", f"{each.usual:z,.1f}"]
        for n, each in enumerate(out[:_MOST_ROWS], 1)
    ]
    blocks.append(Listing(titled("outliers"), ["Card", "its numbers", label, "usual"], rows))
    verdicts = [_verdict(each, label) for each in out[:_MOST_NAMED]]
    if rest := out[_MOST_NAMED:]:
        text = titled(f"{plural(len(rest), 'more card is', 'more cards are')} out of line in {label}.")
        verdicts.append(Verdict("note", text, tuple(each.card.id for each in rest)))
    if not out:
        text = f"of the {len(priced):,} cards that could be judged, none is a clear outlier for its {label}."
        verdicts.append(Verdict("good", titled(text)))
    return blocks, verdicts


def _verdict(priced: _Priced, label: str) -> Verdict:
    card, is_cheap = priced.card, priced.cost < priced.usual
    text = (
        f"{card.name} is {'cheap' if is_cheap else 'dear'} for its {priced.numbers}: its {label} is "
        f"{priced.cost:,.15g}, where the other cards suggest {priced.usual:z,.1f}."
    )
    advice = f"{'Raise' if is_cheap else 'Lower'} its {label} or change those numbers, unless its text makes up for it."
    return Verdict("problem", text, (card.id,), advice)


def usual_costs(numbers: Floats, costs: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """Each card's fitted cost, and whether it is an outlier. `numbers` has a row for each card, and no flat column."""
    table = np.column_stack([np.ones(len(costs)), (numbers - numbers.mean(axis=0)) / np.ptp(numbers, axis=0)])
    count, terms = table.shape
    core_size, rng = min(count - 1, max(terms + 2, -(-3 * count // 4))), np.random.default_rng(0)

    def misses(rows: NDArray[np.intp]) -> Floats:
        return np.asarray(costs - table @ np.linalg.lstsq(table[rows], costs[rows], rcond=None)[0])

    def concentrated(rows: NDArray[np.intp]) -> NDArray[np.intp]:
        for _ in range(4):
            rows = np.argsort(np.abs(misses(rows)), kind="stable")[:core_size]
        return rows

    cores = (concentrated(rng.choice(count, terms + 1, replace=False)) for _ in range(_STARTS))
    kept = min(cores, key=lambda rows: float((misses(rows)[rows] ** 2).sum()))
    # Costs are rounded to a step, such as 1, which is noise even where the core fits perfectly.
    step = min((high - low for low, high in pairwise(np.unique(costs))), default=1)
    step = min(step, 1) if costs.max() <= 20 else step
    bar = NormalDist().inv_cdf(1 - 0.025 / count)  # Bonferroni's, for the oddest of so many
    while True:
        miss, spare = misses(kept), len(kept) - terms
        variance = max((miss[kept] ** 2).sum() / spare, step**2 / 12)
        leverage = ((table @ np.linalg.pinv(table[kept].T @ table[kept])) * table).sum(axis=1)
        student = bar + (bar**3 + bar) / (4 * spare)  # close to Student's t
        is_out = np.abs(miss) > student * np.sqrt(variance * (1 + leverage))
        is_out[kept] = False
        if len(kept) == count - is_out.sum():
            return costs - miss, is_out
        kept = np.flatnonzero(~is_out)
