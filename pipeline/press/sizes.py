"""Cards and paper by name, in millimetres."""

import re
from collections.abc import Mapping

from pipeline.diagnostics import UsageError, and_list, nearest, quote

Size = tuple[float, float]
CARDS: dict[str, Size] = {
    "poker": (63.5, 88.9),
    "trading": (63, 88),
    "bridge": (57.15, 88.9),
    "trumps": (62, 100),
    "tarot": (69.85, 120.65),
    "mini": (44.45, 63.5),
    "euro": (59, 92),
    "mini-euro": (44, 67),
}
PAPERS: dict[str, Size] = {
    "a4": (210, 297),
    "letter": (215.9, 279.4),
    "a2": (420, 594),
    "a3": (297, 420),
    "a5": (148, 210),
    "a6": (105, 148),
    "b4": (250, 353),
    "b5": (176, 250),
    "sra3": (320, 450),
    "legal": (215.9, 355.6),
    "tabloid": (279.4, 431.8),
}


def read_size(text: str, named: Mapping[str, Size], most: float, least: float = 15) -> Size:
    """Read a size's name, `63x88` in millimetres, or `2.5x3.5in`. Each side is from `least` to `most`."""
    word = text.strip().lower().replace("_", "-").removeprefix("us-")
    if word in named:
        return named[word]
    if found := re.fullmatch(r"(\d+(?:\.\d+)?) ?[x×] ?(\d+(?:\.\d+)?) ?(mm|in)?", word):
        width, height = (float(number) * (25.4 if found[3] == "in" else 1) for number in found.groups()[:2])
        if not (min(width, height) >= least and max(width, height) <= most):
            raise UsageError(
                f"{quote(text)} is out of range: each side is from {least:g} to {most:g} mm. "
                "For inches, write 2.5x3.5in."
            )
        return width, height
    hint = (
        f'Did you mean "{near}"?'
        if (near := nearest(word, named))
        else f"Use {and_list(list(named), 20, 'or')}, or WxH in mm."
    )
    raise UsageError(f"There is no size {quote(text)}. {hint}")
