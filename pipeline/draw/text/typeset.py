"""Fitting a text in a box: wrap, shrink if allowed, and say so if it still does not fit. Lengths are in points."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pipeline.draw.text.families import SANS, Fonts
from pipeline.draw.text.markup import Span, read_markup
from pipeline.draw.text.paragraph import NEEDS_CARE, Lettering, PlainParagraph, RichParagraph, TextRun
from pipeline.expression import spend

ASCENT, DESCENT = 0.75, 0.22  # ems that a line takes above and below its baseline
_KERN_FROM = 9.5  # below this nobody sees it, and it doubles a file's text
Paragraph = PlainParagraph | RichParagraph
Break = tuple[Paragraph, int, int, float]  # a line: its words, and its width in ems


class TextStyle(NamedTuple):
    """The font, size and spacing of a text. Sizes are in points; `leading` and `spacing` are in ems."""

    size: float
    min_size: float = 6
    family: str = SANS
    weight: int = 400
    italic: bool = False
    leading: float = 1.15
    spacing: float = 0
    lines: int = 0  # the most; 0 for as many as fit
    markup: bool = False


class TextLine(NamedTuple):
    runs: list[TextRun]
    width: float  # ems
    right_to_left: bool


@dataclass(slots=True)
class TextBlock:
    """A text broken into lines, at the size that fitted. `missing` holds the characters that no font has."""

    lines: list[TextLine]
    size: float
    lettering: Lettering
    leading: float
    cap_height: float
    overflows: bool
    missing: set[str]

    @property
    def height(self) -> float:
        return self.size * (ASCENT + DESCENT + (len(self.lines) - 1) * self.leading)


def typeset(
    text: str, style: TextStyle, width: float, height: float, fonts: Fonts, icons: Container[str] = ()
) -> TextBlock:
    lettering = Lettering(style.family, style.weight, style.italic, style.size >= _KERN_FROM, style.spacing)
    font_style = fonts.styled(style.family, style.weight, style.italic)
    missing: set[str] = set()
    sources: list[Sequence[Span]] = []
    paragraphs: list[Paragraph] = []
    for source in text.replace("\t", " ").split("\n"):
        is_marked = style.markup and ("*" in source or "[" in source or "\\" in source)
        sources.append(read_markup(source, icons) if is_marked else (Span(source),))
        if (
            not is_marked
            and (source.isascii() or not NEEDS_CARE.search(source))
            and font_style.font.covers(source + " ")
        ):
            paragraphs.append(PlainParagraph(source, font_style, lettering))
        else:
            paragraphs.append(RichParagraph(sources[-1], fonts, lettering, missing))
    smallest = min(style.size, style.min_size)
    size, breaks, fits = _shrink(paragraphs, style, smallest, width, height)
    if not fits and any(max(each.widths) * smallest > width for each in paragraphs):
        rich = [RichParagraph(spans, fonts, lettering, missing) for spans in sources]
        for paragraph in rich:
            paragraph.break_words_over(width / smallest)
        size, breaks, fits = _shrink(rich, style, smallest, width, height, smallest)
    most_lines = max(1, _most_lines(style, size, height))
    lines = [
        TextLine(each.runs(start, end, ems), ems, each.right_to_left) for each, start, end, ems in breaks[:most_lines]
    ]
    if len(breaks) > most_lines:  # a card that is cut short should look it
        each, start, end, ems = breaks[most_lines - 1]
        while end > start + 1 and (ems + 1) * size > width:
            end -= 1
            ems -= each.widths[end] + each.gaps[end - 1]
        dots = TextRun(fonts.styled(SANS, style.weight, False), "…", 1)
        lines[-1] = TextLine([*each.runs(start, end, ems), dots], ems + 1, each.right_to_left)
    return TextBlock(lines, size, lettering, style.leading, font_style.font.cap_height, not fits, missing)


def _most_lines(style: TextStyle, size: float, height: float) -> int:
    lines = int((height / size - ASCENT - DESCENT + 1e-6) // style.leading) + 1
    return min(lines, style.lines) if style.lines else lines


def _shrink(
    paragraphs: Sequence[Paragraph], style: TextStyle, smallest: float, width: float, height: float, size: float = 0
) -> tuple[float, list[Break], bool]:
    """Reduce the size until the text fits. Return the size, the lines, and whether they do fit."""
    size = size or style.size
    widest = max([max(each.widths) for each in paragraphs])
    if style.lines == 1:
        widest = sum(paragraphs[0].widths) + sum(paragraphs[0].gaps[:-1])
    size = max(smallest, min(size, width / (widest + 1e-4), height / (ASCENT + DESCENT)))
    while True:
        breaks = _wrap(paragraphs, width / size)
        fits = len(breaks) <= _most_lines(style, size, height) and all(
            line[3] * size <= width + 0.01 for line in breaks
        )
        if fits or size <= smallest:
            return size, breaks, fits
        size = max(smallest, size * 0.96)
        spend(30 + 2 * sum(5 + len(each.widths) for each in paragraphs))


def _wrap(paragraphs: Sequence[Paragraph], most: float) -> list[Break]:
    breaks = []
    for paragraph in paragraphs:
        start, used, gaps = 0, 0.0, paragraph.gaps
        for index, word in enumerate(paragraph.widths):
            if index == start:
                used = word
            elif (longer := used + gaps[index - 1] + word) <= most:
                used = longer
            else:
                breaks.append((paragraph, start, index, used))
                start, used = index, word
        breaks.append((paragraph, start, len(paragraph.widths), used))
    return breaks
