"""Fitting a text in a box: wrap, shrink if allowed, and say so if it still does not fit. Lengths are in points."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pipeline.draw.text.apostrophes import curled
from pipeline.draw.text.families import MONO, SANS, Fonts
from pipeline.draw.text.hyphens import hyphenated
from pipeline.draw.text.markup import Markup, Span
from pipeline.draw.text.paragraph import NEEDS_CARE, Lettering, PlainParagraph, RichParagraph, TextRun, is_shaped
from pipeline.expression import spend

ASCENT, DESCENT = 0.75, 0.22  # ems that a line takes above and below its baseline
_KERN_FROM = 9.5  # below this nobody sees it, and it doubles a file's text
_WORTH_A_HYPHEN, _WORTH_ONE_IN_A_TITLE = 1.1, 1.7  # times larger type. Bold text counts as a title.
_ONLY_WORDS = re.compile(r"[A-Za-z0-9\s.,']*")  # which have no break within them
Paragraph = PlainParagraph | RichParagraph
Break = tuple[Paragraph, int, int, float]  # a line: its words, and its width in ems
Fit = tuple[float, list[Break], bool]  # the size, the lines, and whether they do fit
Source = Sequence[Span] | str  # a line as typed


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
    curls_apostrophes: bool = False


class TextLine(NamedTuple):
    runs: list[TextRun]
    width: float  # ems
    right_to_left: bool
    is_last: bool = True  # of its paragraph


class TextBlock(NamedTuple):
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


class Typesetter:
    """Fits texts of one style in a box of one size."""

    def __init__(self, style: TextStyle, width: float, height: float, fonts: Fonts, markup: Markup) -> None:
        self._style, self._width, self._height, self._fonts, self._markup = style, width, height, fonts, markup
        self._lettering = Lettering(style.family, style.weight, style.italic, style.size >= _KERN_FROM, style.spacing)
        self._font_style = fonts.styled(style.family, style.weight, style.italic)

    def fit(self, text: str) -> TextBlock:
        style, font_style = self._style, self._font_style
        missing: set[str] = set()
        sources: Sequence[Source] = (typed := f"{text}\n".replace("\t", " ").splitlines())
        if self._markup.is_in(text, style.markup):
            sources = self._markup.lines("\n".join(typed), style.markup)
        if style.curls_apostrophes and "'" in text and style.family != MONO and not is_shaped(text):
            sources = curled(sources, text)
        paragraphs: list[Paragraph] = []
        for source in sources:
            if (
                isinstance(source, str)
                and (source.isascii() or not NEEDS_CARE.search(source))
                and font_style.font.covers(source + " ")
            ):
                paragraphs.append(PlainParagraph(source, font_style, self._lettering))
            else:
                paragraphs.append(self._rich(source, missing))
        size, breaks, fits = _shrink(paragraphs, style, self._width, self._height)
        cut_word = ""
        if not fits or size < style.size or len(breaks) > len(paragraphs):
            size, breaks, fits, cut_word = self._improved(text, sources, paragraphs, (size, breaks, fits), missing)
        shown = breaks if fits else breaks[: max(1, _most_lines(style, size, self._height))]
        lines = []
        for each, start, end, ems in shown:
            lines.append(TextLine(each.runs(start, end, ems), ems, each.right_to_left, end == len(each.widths)))
        if len(shown) < len(breaks):
            lines[-1] = self._cut_short(shown[-1], size)
        cap_height, is_out_of_lines = font_style.font.cap_height, 0 < style.lines < len(breaks)
        return TextBlock(
            lines, size, self._lettering, style.leading, cap_height, not fits, missing, cut_word, is_out_of_lines
        )

    def _rich(self, source: Source, missing: set[str]) -> RichParagraph:
        spans = [Span(source)] if isinstance(source, str) else source
        return RichParagraph(spans, self._fonts, self._lettering, missing)

    def _improved(
        self, text: str, sources: Sequence[Source], paragraphs: Sequence[Paragraph], first: Fit, missing: set[str]
    ) -> tuple[float, list[Break], bool, str]:
        """Plain words wrap at spaces alone. Unicode's other breaks and hyphens serve where they do better.

        Return the best fit, and the first word that it cuts.
        """
        style, width, (size, breaks, fits) = self._style, self._width, first
        is_doubtful, cut_word = False, ""
        for each, start, _, _ in breaks:
            if start and isinstance(each, PlainParagraph) and each.is_doubtful(start):
                is_doubtful = True
        is_cramped = (size < style.size or not fits) and _widest_word(paragraphs) * style.size > width
        if is_doubtful or (is_cramped and (not fits or (style.lines != 1 and not _ONLY_WORDS.fullmatch(text)))):
            refit = _fit_long_words([self._rich(source, missing) for source in sources], style, width, self._height)
            if is_doubtful or not fits or (refit[2] and refit[0] > size * 1.01):
                size, breaks, fits = refit
                cut_word = _first_cut(breaks)
        worth = _WORTH_ONE_IN_A_TITLE if style.weight >= 700 else _WORTH_A_HYPHEN
        is_tight = style.is_justified or cut_word or not fits or size < style.size / worth
        if (
            style.hyphenation
            and style.lines != 1
            and is_tight
            and (len(breaks) > len(paragraphs) or size < style.size or not fits)
        ):
            careful = [self._rich(hyphenated(source, style.hyphenation), missing) for source in sources]
            refit = _fit_long_words(careful, style, width, self._height)
            if style.is_justified or cut_word or not fits or refit[0] >= size * worth:
                size, breaks, fits = refit
                cut_word = _first_cut(breaks)
        return size, breaks, fits, cut_word

    def _cut_short(self, last: Break, size: float) -> TextLine:
        """The last line that there is room for, with dots: a card that is cut short should look it."""
        each, start, end, ems = last
        while end > start + 1 and (ems + 1) * size > self._width:
            end -= 1
            ems -= each.widths[end] + each.gaps[end - 1]
        dots = TextRun(self._fonts.styled(SANS, self._style.weight, False), "…", 1)
        return TextLine([*each.runs(start, end, ems), dots], ems + 1, each.right_to_left)


def _widest_word(paragraphs: Sequence[Paragraph]) -> float:
    return max(paragraphs[0].widths) if len(paragraphs) == 1 else max(max(each.widths) for each in paragraphs)


def _first_cut(breaks: Sequence[Break]) -> str:
    cuts = (each.word_cut_at(start) for each, start, _, _ in breaks if isinstance(each, RichParagraph))
    return next(filter(None, cuts), "")


def _most_lines(style: TextStyle, size: float, height: float) -> int:
    lines = int((height / size - ASCENT - DESCENT + 1e-6) // style.leading) + 1
    return min(lines, style.lines) if style.lines else lines


def _fit_long_words(paragraphs: Sequence[RichParagraph], style: TextStyle, width: float, height: float) -> Fit:
    """As `_shrink`, but a word that is wider than the line breaks where it may. It is cut only at the smallest size."""
    for paragraph in paragraphs:
        paragraph.break_words_over(width / style.size)
    size, breaks, fits = _shrink(paragraphs, style, width, height)
    if fits or all(max(each.widths) * size <= width for each in paragraphs):
        return size, breaks, fits
    for paragraph in paragraphs:
        paragraph.break_words_over(width / size, anywhere=True)
    return _shrink(paragraphs, style._replace(size=size), width, height)


def _shrink(paragraphs: Sequence[Paragraph], style: TextStyle, width: float, height: float) -> Fit:
    """Reduce the size until the text fits."""
    size, smallest = style.size, min(style.size, style.min_size)
    widest = sum(paragraphs[0].widths) + sum(paragraphs[0].gaps[:-1]) if style.lines == 1 else _widest_word(paragraphs)
    size = max(smallest, min(size, width / (widest + 1e-4), height / (ASCENT + DESCENT)))
    while True:
        breaks, longest = _wrap(paragraphs, width / size)
        fits = longest * size <= width + 0.01 and len(breaks) <= _most_lines(style, size, height)
        if fits or size <= smallest:
            return size, breaks, fits
        size = max(smallest, size * 0.96)
        for each in paragraphs:
            spend(40 + 2 * len(each.widths))


def _wrap(paragraphs: Sequence[Paragraph], most: float) -> tuple[list[Break], float]:
    """The lines, and the width of the longest."""
    breaks, longest = [], 0.0
    for paragraph in paragraphs:
        widths = iter(paragraph.widths)
        start, end, used = 0, 1, next(widths)
        for width, gap in zip(widths, paragraph.gaps):  # noqa: B905
            if (longer := used + gap + width) <= most:
                used = longer
            else:
                breaks.append((paragraph, start, end, used))
                longest = used if used > longest else longest
                start, used = end, width
            end += 1
        breaks.append((paragraph, start, end, used))
        longest = used if used > longest else longest
    return breaks, longest
