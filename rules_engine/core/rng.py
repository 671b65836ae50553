"""SplitMix64: small enough that a compiled kernel can draw the very same numbers."""

from collections.abc import MutableSequence, Sequence
from typing import Any, TypeVar

T = TypeVar("T")

MASK = (1 << 64) - 1
GAMMA = 0x9E3779B97F4A7C15
MIX_1 = 0xBF58476D1CE4E5B9
MIX_2 = 0x94D049BB133111EB


def _mix(z: int) -> int:
    z = (z + GAMMA) & MASK
    z = ((z ^ (z >> 30)) * MIX_1) & MASK
    z = ((z ^ (z >> 27)) * MIX_2) & MASK
    return z ^ (z >> 31)


class Rng:
    """A seeded stream of random numbers. Engines and bots use no other, so a seed gives the same games anywhere."""

    __slots__ = ("state",)

    def __init__(self, seed: int) -> None:
        self.state = seed & MASK

    @classmethod
    def stream(cls, seed: int, game: int, lane: int) -> "Rng":
        """Lane 0 of a game is chance and lane 1 + s is seat s, so that a change of bot leaves the deal alone."""
        return cls(_mix(_mix(_mix(seed) + game) + lane))

    def next64(self) -> int:
        drawn = _mix(self.state)
        self.state = (self.state + GAMMA) & MASK
        return drawn

    def below(self, n: int) -> int:
        """From 0 to n - 1, off even by at most n in 2³². This is `next64` written out: it is every game's hot spot."""
        self.state = z = (self.state + GAMMA) & MASK
        z = ((z ^ (z >> 30)) * MIX_1) & MASK
        z = ((z ^ (z >> 27)) * MIX_2) & MASK
        return (((z >> 32) ^ (z >> 63)) * n) >> 32

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        for i in range(len(items) - 1, 0, -1):
            j = self.below(i + 1)
            items[i], items[j] = items[j], items[i]
