"""What the styles of stand-in art share: repeatable choices from a seed, and the shape of a drawing."""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

from pipeline.draw.pen import Paint

Parts = list[tuple[str, Paint]]  # SVG path data on the view, from the back to the front
T = TypeVar("T")


class Choices:
    """A seed's choices, the same on every machine and in every release."""

    def __init__(self, seed: str) -> None:
        self._left = int.from_bytes(hashlib.sha512(seed.encode()).digest())

    def among(self, options: Sequence[T]) -> T:
        self._left, index = divmod(self._left, len(options))
        return options[index]
