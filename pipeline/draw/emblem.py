"""An emblem for a card that has no picture."""

from pipeline.draw.art import Choices, Parts
from pipeline.draw.pen import Paint
from pipeline.pdf import RGB


def draw(seed: str, colours: tuple[RGB, ...]) -> Parts:
    outline = Choices(seed).among(("M50 8L92 50L50 92L8 50Z", "M15 15H85V85H15Z", "M50 10L92 88H8Z"))
    return [(outline, Paint(colours[:1] or ((0.9, 0.7, 0.2),)))]
