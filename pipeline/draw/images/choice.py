"""Which picture is meant: a file, and for an SVG a layer and a colour."""

from pathlib import Path
from typing import NamedTuple

from pipeline.pdf import RGB


class Tint(NamedTuple):
    """A colour for an SVG. One that `is_asked` for replaces any single colour; the text's own replaces only black."""

    colour: RGB
    is_asked: bool


class PictureChoice(NamedTuple):
    """A picture's file, and what is asked of it. Only an SVG heeds any of that."""

    path: Path
    layer: str = ""
    tint: Tint | None = None
    is_trimmed: bool = False  # to what is drawn, as an icon from a sheet of them is
