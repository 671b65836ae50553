"""The styles that a picture's `art` key can name. Each draws a stand-in picture from a seed and optional colours."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pipeline.draw.art.choices import Parts
    from pipeline.pdf import RGB

ArtStyle = Callable[[str, tuple["RGB", ...]], "Parts"]  # draws on a square of `VIEW`
VIEW = (100, 100)
GAME_STYLES: dict[str, ArtStyle] = {}  # `pipeline.games` adds these. The layout of any game may name them.


def art_styles() -> dict[str, ArtStyle]:
    return GAME_STYLES | {"emblem": _emblem}


def _emblem(seed: str, colours: tuple["RGB", ...]) -> "Parts":
    from pipeline.draw.art import emblem  # its outlines take milliseconds to build, and many decks use none

    return emblem.draw(seed, colours)
