"""Finding the card whose text fits worst."""

from collections.abc import Iterable

from pipeline.draw.marks import Face
from pipeline.draw.text.text_mark import TextMark
from pipeline.pdf import MM


def strain(mark: TextMark) -> tuple[int, float, float]:
    """Larger for a worse fit: text that is cut off, then a word that is cut, then the most shrunk, then the fullest."""
    codes = {flaw.code for flaw in mark.flaws}
    left, bottom, right, top = mark.bounds
    width, height = mark.origin.box[2:] if mark.origin else (1, 1)
    fullness = (right - left) * (top - bottom) / (width * height * MM * MM)
    return 2 if "text-overflow" in codes else "broken-word" in codes, round(1 - mark.size / mark.full_size, 3), fullness


def tightest(faces: Iterable[Face]) -> tuple[int, TextMark] | None:
    """The text that fits worst, and the index of its face."""
    texts = (
        (index, mark)
        for index, face in enumerate(faces)
        for mark in face.marks
        if isinstance(mark, TextMark) and mark.full_size
    )
    return max(texts, key=lambda found: strain(found[1]), default=None)


def in_words(mark: TextMark) -> str:
    cut, shrunk, _ = strain(mark)
    if cut:
        return "This text does not fit its box." if cut == 2 else "A word of this text is cut in two."
    if shrunk > 0:
        return f"This text shrinks the most: from {mark.full_size:.3g} to {mark.size:.3g} pt."
    return "Every text fits at its full size. This one fills the most of its box."
