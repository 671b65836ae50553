"""The icons that every layout has: outlines on a square of 24, filled in the colour of the text around them."""

from pathlib import Path
from typing import NamedTuple


class Icon(NamedTuple):
    """An icon: either SVG path data on a square of `view`, or a picture's file."""

    path: str = ""
    view: float = 24
    fill: str | None = None
    picture: Path | None = None
    layer: str = ""  # of an SVG
    size: float = 1  # in a line of text, against the usual one
    baseline: float = 0  # ems by which it is raised there
    replaces: tuple[str, ...] = ()  # the strings that stand for it with no brackets


_OUTLINES = {
    "circle": "M12 2A10 10 0 0 1 12 22A10 10 0 0 1 12 2Z",
    "ring": "M12 1A11 11 0 0 1 12 23A11 11 0 0 1 12 1ZM12 6A6 6 0 0 0 12 18A6 6 0 0 0 12 6Z",
    "square": "M3 3H21V21H3Z",
    "triangle": "M12 2L23 21.5H1Z",
    "diamond": "M12 0.5L22 12L12 23.5L2 12Z",
    "hexagon": "M12 1L21.5 6.5V17.5L12 23L2.5 17.5V6.5Z",
    "star": "M12 1L15.2 8.4L23.2 9.1L17.1 14.5L18.9 22.4L12 18.2L5.1 22.4L6.9 14.5L0.8 9.1L8.8 8.4Z",
    "plus": "M8.5 1.5H15.5V8.5H22.5V15.5H15.5V22.5H8.5V15.5H1.5V8.5H8.5Z",
    "cross": "M6 1.5L12 7.5L18 1.5L22.5 6L16.5 12L22.5 18L18 22.5L12 16.5L6 22.5L1.5 18L7.5 12L1.5 6Z",
    "heart": "M12 22C5 16.5 1 12.5 1 8C1 2 9 0 12 6C15 0 23 2 23 8C23 12.5 19 16.5 12 22Z",
    "bolt": "M15.5 0.5L3.5 14H10.5L8.5 23.5L20.5 9.5H13.3Z",
    "shield": "M12 1C15 3 18 4 21.5 4C21.5 13 20 19 12 23C4 19 2.5 13 2.5 4C6 4 9 3 12 1Z",
    "moon": "M14 1.5A10.5 10.5 0 1 0 22.5 15.5A8.6 8.6 0 0 1 14 1.5Z",
    "drop": "M12 1C15 6.5 20 10.5 20 15A8 8 0 0 1 4 15C4 10.5 9 6.5 12 1Z",
    "flame": "M12 0.5C13 6 20 8.5 20 15A8 8 0 0 1 4 15C4 12 5.5 9.5 7 8Q7.3 11 9 11.5C8.5 7 9.5 3.5 12 0.5Z",
    "leaf": "M22 2C23 14 17 22 6.5 19.5L3.5 23L1.8 21.5L13 9.5L4.5 16C2 7 10 1.5 22 2Z",
    "crown": "M1 5L7 11L12 2.5L17 11L23 5L20.5 21H3.5Z",
    "up": "M12 1.5L22.5 13H15.5V22.5H8.5V13H1.5Z",
    "down": "M12 22.5L1.5 11H8.5V1.5H15.5V11H22.5Z",
    "right": "M22.5 12L11 22.5V15.5H1.5V8.5H11V1.5Z",
}
BUILT_IN = {name: Icon(outline) for name, outline in _OUTLINES.items()}
