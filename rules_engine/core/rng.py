"""SplitMix64: small enough that a compiled kernel can draw the very same numbers."""

from collections.abc import MutableSequence, Sequence
from struct import Struct
from typing import Any, TypeVar

T = TypeVar("T")

MASK = (1 << 64) - 1
GAMMA = 0x9E3779B97F4A7C15
MIX_1 = 0xBF58476D1CE4E5B9
MIX_2 = 0x94D049BB133111EB

# Drawing is every game's hot spot, and Python works on one long integer far faster than on many short ones. So numbers
# are drawn in batches, side by side in fields of 128 bits, which leave room for a product. The first is the highest.
_BATCH = 16
_ONES = sum(1 << 128 * field for field in range(_BATCH))
_MASKS = MASK * _ONES
_STEPS = sum((_BATCH - field) * GAMMA << 128 * field for field in range(_BATCH))
_STRIDES = _BATCH * GAMMA * _ONES
_HIGH_HALVES = Struct("<" + "4xI8x" * _BATCH)


def _mix(z: int) -> int:
    z = (z + GAMMA) & MASK
    z = ((z ^ (z >> 30)) * MIX_1) & MASK
    z = ((z ^ (z >> 27)) * MIX_2) & MASK
    return z ^ (z >> 31)


class Rng:
    """A seeded stream of random numbers. Engines and bots use no other, so a seed gives the same games anywhere."""

    __slots__ = ("_ahead", "_batch", "_batch_end")

    def __init__(self, seed: int) -> None:
        self._ahead: list[int] = []  # the high 32 bits of the numbers to come; the next is the last
        self._batch_end = seed & MASK  # the state once those are drawn
        self._batch = 0  # the states of the last batch, side by side; 0 before the first

    @property
    def state(self) -> int:
        """The seed of a stream that goes on from here."""
        return (self._batch_end - len(self._ahead) * GAMMA) & MASK

    @state.setter
    def state(self, seed: int) -> None:
        self._ahead, self._batch_end, self._batch = [], seed & MASK, 0

    def __reduce__(self) -> tuple[type["Rng"], tuple[int]]:
        """A copy goes its own way, with no batch in common."""
        return type(self), (self.state,)

    @classmethod
    def stream(cls, seed: int, game: int, lane: int) -> "Rng":
        """Lane 0 of a game is chance and lane 1 + s is seat s, so that a change of bot leaves the deal alone."""
        return cls(_mix(_mix(_mix(seed) + game) + lane))

    @classmethod
    def streams(cls, seed: int, game: int, lanes: int) -> list["Rng"]:
        """`stream` for each of a game's first lanes."""
        base = _mix(_mix(seed) + game)
        return [cls(_mix(base + lane)) for lane in range(lanes)]

    def next64(self) -> int:
        state = self.state
        self.state = state + GAMMA
        return _mix(state)

    def _draw_batch(self) -> list[int]:
        """`_mix`, on the next states all at once."""
        z = self._batch = (self._batch + _STRIDES if self._batch else self._batch_end * _ONES + _STEPS) & _MASKS
        z = ((z ^ (z >> 30)) & _MASKS) * MIX_1 & _MASKS
        z = ((z ^ (z >> 27)) & _MASKS) * MIX_2 & _MASKS
        self._batch_end = self._batch & MASK
        self._ahead += _HIGH_HALVES.unpack((z ^ (z >> 31)).to_bytes(_HIGH_HALVES.size, "little"))
        return self._ahead

    def below(self, n: int) -> int:
        """From 0 to n - 1, off even by at most n in 2³². It scales the high half of what `next64` would give."""
        return (self._ahead or self._draw_batch()).pop() * n >> 32

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        ahead, size = self._ahead, len(items)
        while size > 1:
            j = (ahead or self._draw_batch()).pop() * size >> 32  # `below`, without the call
            size -= 1
            items[size], items[j] = items[j], items[size]
