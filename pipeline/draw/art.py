"""Drawn art for cards that have no picture. A style is a module here, with `draw(seed, colours)`."""

import hashlib
from collections.abc import Sequence
from importlib import import_module
from typing import TypeVar

from pipeline.draw.pen import Paint
from pipeline.pdf import RGB

STYLES = ("mask", "hood", "emblem")
VIEW = (100, 100)
Parts = list[tuple[str, Paint]]  # SVG path data on the view, from the back to the front
T = TypeVar("T")


class Choices:
    """A seed's choices, the same on every machine and in every release."""

    def __init__(self, seed: str) -> None:
        self._left = int.from_bytes(hashlib.sha512(seed.encode()).digest())

    def among(self, options: Sequence[T]) -> T:
        self._left, index = divmod(self._left, len(options))
        return options[index]


def draw_art(style: str, seed: str, colours: tuple[RGB, ...]) -> Parts:
    parts: Parts = import_module(f"pipeline.draw.{style}").draw(seed, colours)
    return parts
