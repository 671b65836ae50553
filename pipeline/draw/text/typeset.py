"""Fitting a text in a box: wrap, shrink if allowed, and say so if it still does not fit. Lengths are in points."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pipeline.draw.text.families import SANS, Fonts
from pipeline.draw.text.hyphens import hyphenated
from pipeline.draw.text.markup import Markup, Span
from pipeline.draw.text.paragraph import NEEDS_CARE, Lettering, PlainParagraph, RichParagraph, TextRun
from pipeline.expression import spend

ASCENT, DESCENT = 0.75, 0.22  # ems that a line takes above and below its baseline
_KERN_FROM = 9.5  # below this nobody sees it, and it doubles a file's text
_WORTH_A_HYPHEN = 1.1  # times larger type
_ONLY_WORDS = re.compile(r"[A-Za-z0-9\s.,']*")  # which have no break within them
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
    hyphenation: str = ""  # the patterns that `patterns_for` names; they serve where the text would not fit well
    is_justified: bool = False  # then they serve on any line


class TextLine(NamedTuple):
    runs: list[TextRun]
    width: float  # ems
    right_to_left: bool
    is_last: bool = True  # of its paragraph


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
    cut_word: str  # the first that had to be cut where no line may end
    is_out_of_lines: bool  # it needs more than its style's `lines`

    @property
    def height(self) -> float:
        return self.size * (ASCENT + DESCENT + (len(self.lines) - 1) * self.leading)


def typeset(text: str, style: TextStyle, width: float, height: float, fonts: Fonts, markup: Markup) -> TextBlock:
    lettering = Lettering(style.family, style.weight, style.italic, style.size >= _KERN_FROM, style.spacing)
    font_style = fonts.styled(style.family, style.weight, style.italic)
    missing: set[str] = set()
    lines_typed = f"{text}\n".replace("\t", " ").splitlines()
    sources = markup.lines("\n".join(lines_typed), style.markup) if markup.is_in(text, style.markup) else lines_typed

    def rich(source: Sequence[Span] | str) -> RichParagraph:
        return RichParagraph([Span(source)] if isinstance(source, str) else source, fonts, lettering, missing)

    paragraphs: list[Paragraph] = [
        PlainParagraph(source, font_style, lettering)
        if isinstance(source, str)
        and (source.isascii() or not NEEDS_CARE.search(source))
        and font_style.font.covers(source + " ")
        else rich(source)
        for source in sources
    ]
    size, breaks, fits = _shrink(paragraphs, style, width, height)
    is_doubtful = len(breaks) > len(paragraphs) and any(
        start and isinstance(each, PlainParagraph) and each.is_doubtful(start) for each, start, _, _ in breaks
    )
    is_cramped = (size < style.size or not fits) and any(max(each.widths) * style.size > width for each in paragraphs)
    cut_word = ""
    if is_doubtful or (is_cramped and (not fits or (style.lines != 1 and not _ONLY_WORDS.fullmatch(text)))):
        # Plain words wrap at spaces alone. Unicode's other breaks serve where they let the text fit, or be larger.
        careful = [rich(source) for source in sources]
        refit = _fit_long_words(careful, style, width, height)
        if is_doubtful or not fits or (refit[2] and refit[0] > size * 1.01):
            size, breaks, fits = refit
            cut_word = _first_cut(breaks)
    is_tight = style.is_justified or cut_word or not fits or size < style.size / _WORTH_A_HYPHEN
    if (
        style.hyphenation
        and style.lines != 1
        and is_tight
        and (len(breaks) > len(paragraphs) or size < style.size or not fits)
    ):
        careful = [rich(hyphenated(source, style.hyphenation)) for source in sources]
        refit = _fit_long_words(careful, style, width, height)
        if style.is_justified or cut_word or not fits or refit[0] >= size * _WORTH_A_HYPHEN:
            size, breaks, fits = refit
            cut_word = _first_cut(breaks)
    most_lines = max(1, _most_lines(style, size, height))
    lines = [
        TextLine(each.runs(start, end, ems), ems, each.right_to_left, end == len(each.widths))
        for each, start, end, ems in breaks[:most_lines]
    ]
    if len(breaks) > most_lines:  # a card that is cut short should look it
        each, start, end, ems = breaks[most_lines - 1]
        while end > start + 1 and (ems + 1) * size > width:
            end -= 1
            ems -= each.widths[end] + each.gaps[end - 1]
        dots = TextRun(fonts.styled(SANS, style.weight, False), "…", 1)
        lines[-1] = TextLine([*each.runs(start, end, ems), dots], ems + 1, each.right_to_left)
    return TextBlock(
        lines,
        size,
        lettering,
        style.leading,
        font_style.font.cap_height,
        not fits,
        missing,
        cut_word,
        0 < style.lines < len(breaks),
    )


def _first_cut(breaks: Sequence[Break]) -> str:
    cuts = (each.word_cut_at(start) for each, start, _, _ in breaks if isinstance(each, RichParagraph))
    return next(filter(None, cuts), "")


def _most_lines(style: TextStyle, size: float, height: float) -> int:
    lines = int((height / size - ASCENT - DESCENT + 1e-6) // style.leading) + 1
    return min(lines, style.lines) if style.lines else lines


def _fit_long_words(
    paragraphs: Sequence[RichParagraph], style: TextStyle, width: float, height: float
) -> tuple[float, list[Break], bool]:
    """As `_shrink`, but a word that is wider than the line breaks where it may. It is cut only at the smallest size."""
    for paragraph in paragraphs:
        paragraph.break_words_over(width / style.size)
    size, breaks, fits = _shrink(paragraphs, style, width, height)
    if fits or all(max(each.widths) * size <= width for each in paragraphs):
        return size, breaks, fits
    for paragraph in paragraphs:
        paragraph.break_words_over(width / size, anywhere=True)
    return _shrink(paragraphs, style._replace(size=size), width, height)


def _shrink(
    paragraphs: Sequence[Paragraph], style: TextStyle, width: float, height: float
) -> tuple[float, list[Break], bool]:
    """Reduce the size until the text fits. Return the size, the lines, and whether they do fit."""
    size, smallest = style.size, min(style.size, style.min_size)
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
