"""Finding the card whose text fits worst."""

from collections.abc import Iterable
from typing import NamedTuple

from pipeline.draw.marks import Face
from pipeline.draw.text.text_mark import TextMark
from pipeline.draw.text.typeset import ASCENT, DESCENT
from pipeline.pdf import MM

_LEEWAY = 0.03  # type shrinks by steps, so it may end a little smaller than it must


class TextFit(NamedTuple):
    """How one text fits its box. Of two, the greater fits worse."""

    overflows: bool
    has_cut_word: bool
    shrinkage: float  # from the size that one line of it could have: a low box is no fault of the card's
    fullness: float

    def in_words(self, mark: TextMark) -> str:
        if self.overflows or self.has_cut_word:
            return "This text does not fit its box." if self.overflows else "A word of this text is cut in two."
        if self.shrinkage:
            return f"This text shrinks the most: from {mark.full_size:.3g} to {mark.size:.3g} pt."
        return "No text is too long for its box. This one is the fullest."


def worst_fit(faces: Iterable[Face], scale: float) -> tuple[TextFit, int, TextMark] | None:
    """The text that fits worst, with the index of its face. `scale` is the layout's."""
    texts = (
        (_fit(mark, mark.origin.box[2] * scale * MM, mark.origin.box[3] * scale * MM), index, mark)
        for index, face in enumerate(faces)
        for mark in face.marks
        if isinstance(mark, TextMark) and mark.full_size and mark.origin
    )
    return max(texts, key=lambda found: found[0], default=None)


def _fit(mark: TextMark, width: float, height: float) -> TextFit:
    codes = {flaw.code for flaw in mark.flaws}
    left, bottom, right, top = mark.bounds
    largest = min(mark.full_size, (1 - _LEEWAY) * height / (ASCENT + DESCENT))
    shrinkage = max(0, round(1 - mark.size / largest, 3))
    fullness = (right - left) * (top - bottom) / (width * height)
    return TextFit("text-overflow" in codes, "broken-word" in codes, shrinkage, fullness)
