"""How strong each card is: its exact chance, in its best stat, to beat another card of the pack.

Copies of a card are not its rivals, but a rival with three copies is met three times as often. Arrays run by stat and
then by card, after a first axis of alternatives where several decks are weighed at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline.deck.model import LoadedDeck, Stat

Array = NDArray[Any]
_HALF = 32  # bits: two counts share one number, so that one `max` finds both


def merit(value: Decimal, stat: Stat) -> int:
    """A printed value as a whole number of its last digit, of which the higher wins."""
    numerator, denominator = value.as_integer_ratio()
    steps: int = numerator * 10**stat.decimals // denominator
    return -steps if stat.best == "low" else steps


def ladders(deck: LoadedDeck) -> tuple[list[list[int]], Array]:
    """Each stat's distinct merits from the worst up, and each card's rung. Merits can be too large for numpy."""
    found, rungs = [], []
    for stat in deck.stats:
        merits = [merit(card.stats[stat.key], stat) for card in deck.cards]
        found.append(sorted(set(merits)))
        rung_of = {value: rung for rung, value in enumerate(found[-1])}
        rungs.append([rung_of[value] for value in merits])
    return found, np.array(rungs, np.int32)


def ideal_spread(cards: int, stats: int) -> float:
    """The least without ties or copies: each stat has one best card, one second best, and so on."""
    return float(np.std(np.arange(cards) // stats)) / max(1, cards - 1)


def even_spread(cards: int, stats: int) -> float:
    """Up to this, a deck counts as even. Strength is coarse in a small deck, so that gets more room."""
    return max(0.05, 1.25 * ideal_spread(cards, stats) + 0.25 / max(1, cards - 1))


@dataclass(frozen=True)
class Strengths:
    beaten: Array  # by stat and card: how many rivals it beats
    tied: Array  # and how many it ties with
    rivals: Array  # by card

    @cached_property
    def _in_best_stat(self) -> Array:
        return np.asarray((self.beaten.astype(np.int64) << _HALF | self.tied).max(axis=-2))

    @cached_property
    def strength(self) -> Array:
        return np.asarray((self._in_best_stat >> _HALF) / np.maximum(1, self.rivals))

    @cached_property
    def never_wins(self) -> Array:
        return np.asarray(self.strength == 0)

    @cached_property
    def never_loses(self) -> Array:
        return np.asarray((self.beaten + self.tied).min(axis=-2) == self.rivals)

    @cached_property
    def is_faulty(self) -> Array:
        return np.asarray(self.never_wins | self.never_loses)

    @cached_property
    def faults(self) -> Array:
        """A card that neither wins nor loses counts twice, so that mending half of it is a gain."""
        return np.asarray(self.never_wins.sum(axis=-1) + self.never_loses.sum(axis=-1))

    @cached_property
    def spread(self) -> Array:
        """The standard deviation of strength, over the different cards."""
        return np.asarray(self.strength.std(axis=-1))

    @cached_property
    def draws(self) -> Array:
        """A card's chance to tie in its best stat, on average."""
        return np.asarray(((self._in_best_stat & (1 << _HALF) - 1) / np.maximum(1, self.rivals)).mean(axis=-1))


class Field:
    """Cards that meet each other. It says quickly what would follow from another card in the place of one."""

    def __init__(self, rungs: Array, counts: Array) -> None:
        self.rungs, self.counts = rungs, counts
        beaten, tied = np.empty_like(rungs), np.empty_like(rungs)
        for stat, row in enumerate(rungs):
            holders = np.bincount(row, counts).astype(np.int32)
            beaten[stat], tied[stat] = (holders.cumsum() - holders)[row], holders[row] - counts
        self.now = Strengths(beaten, tied, counts.sum() - counts)

    @classmethod
    def of(cls, deck: LoadedDeck) -> "Field":
        return cls(ladders(deck)[1], np.array([card.count for card in deck.cards], np.int32))

    def among(self, cards: Sequence[int] | Array) -> "Field":
        return Field(np.ascontiguousarray(self.rungs[:, cards]), self.counts[cards])

    def weigh(self, place: int, rungs: Array, counts: Array) -> tuple[Strengths, Array]:
        """The field with each of these cards in that place, and whether it would tie with another in every stat.

        `rungs` runs by alternative and then by stat. One that ends in a half lies between two of the field's.
        """
        old, new, copies = self.rungs[:, place, None], rungs[:, :, None], counts[:, None, None]
        others = self.counts.copy()
        others[place] = 0
        above, level = self.rungs > new, self.rungs == new
        beaten = self.now.beaten - self.counts[place] * (self.rungs > old) + copies * above
        tied = self.now.tied - self.counts[place] * (self.rungs == old) + copies * level
        tied[:, :, place] = level @ others
        beaten[:, :, place] = others.sum() - above @ others - tied[:, :, place]
        rivals = others.sum() - others + counts[:, None]
        rivals[:, place] = others.sum()
        return Strengths(beaten, tied, rivals), (level.all(axis=1) & (others > 0)).any(axis=1)

    def put(self, place: int, rungs: Array, count: int) -> None:
        then, _ = self.weigh(place, rungs[None], np.array([count], np.int32))
        self.rungs[:, place], self.counts[place] = rungs, count
        self.now = Strengths(then.beaten[0], then.tied[0], then.rivals[0])
