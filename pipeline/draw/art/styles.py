"""The styles that a picture's `art` key can name. Each draws a stand-in picture from a seed and optional colours."""

from pipeline.draw.art.choices import Parts
from pipeline.pdf import RGB

STYLES = ("mask", "hood", "emblem")
VIEW = (100, 100)


def draw_art(style: str, seed: str, colours: tuple[RGB, ...]) -> Parts:
    """Draw on a square of `VIEW`. A hood is a mask with no buns, plaits or tails."""
    from pipeline.draw.art import emblem, mask  # their outlines take milliseconds to build, and many decks use none

    return {"mask": mask.draw, "hood": mask.draw_hood, "emblem": emblem.draw}[style](seed, colours)
