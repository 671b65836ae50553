"""A paragraph as words to wrap, and each line of it as runs in the order that they are seen."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from pipeline.draw.text.families import Fonts, FontStyle
from pipeline.draw.text.font import Glyph
from pipeline.draw.text.markup import Span

ICON_WIDTH = 1.05  # ems
# These are compiled only when some text needs them: their wide ranges take longer than a small deck does.
_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f]"
_SHAPED = "[\u0300-\u036f\u0483-\u0489\u0590-\u1cff\u200c-\u200f\u20d0-\u20ff\u3099\u309a\ua800-\uabff\ufb1d-\ufefc]"
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_CLOSING, _OPENING = "、。，．！？：；」』）】》〉ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ・…,.!?:;)", "「『（【《〈("
_SPACED_BREAK = r"(?<= )(?! )|(?<=[^\W\d][-–—/])(?=[^\W\d])"
_BREAK = rf"{_SPACED_BREAK}|(?:(?<=[{_WIDE}])|(?=[{_WIDE}]))(?<![{_OPENING}])(?![ {_CLOSING}])"
_SILENT = re.compile("[\xad\u202a-\u202e\u2066-\u2069\ufe00-\ufe0f]")
# All but Latin, Greek, Cyrillic and common signs.
NEEDS_CARE = re.compile("[^\0-\xac\xae-\u02ff\u0370-\u0482\u1e00-\u1fff\u2010-\u2027\u2030-\u205e\u20a0-\u20cf]")


class Lettering(NamedTuple):
    """The part of a text's style that decides its widths in ems."""

    family: str
    weight: int
    italic: bool
    kerned: bool
    spacing: float  # ems after each letter


class TextRun(NamedTuple):
    """A stretch of a line in one font and one direction."""

    font_style: FontStyle | None  # None for an icon, whose name is the text
    text: str
    width: float  # ems
    glyphs: list[Glyph] | None = None


class PlainParagraph:
    """One font, one direction and one glyph for each character: nearly all text, so it has this quick way."""

    right_to_left = False

    def __init__(self, text: str, font_style: FontStyle, lettering: Lettering) -> None:
        self._words, self._font_style, self._spacing = text.split(" "), font_style, lettering.spacing
        measure = font_style.font.kerned_widths if lettering.kerned else font_style.font.widths
        self.widths = list(map(measure.__getitem__, self._words))
        if self._spacing:
            self.widths = [measure[word] + self._spacing * len(word) for word in self._words]
        self.gaps = [measure[" "] + self._spacing] * len(self._words)

    def runs(self, start: int, end: int, width: float) -> list[TextRun]:
        text = " ".join(self._words[start:end])
        return [TextRun(self._font_style, text, width)] if text else []


class RichParagraph:
    """A paragraph with markup, fallback fonts, right-to-left or joined scripts, or a script with no spaces."""

    def __init__(self, spans: Sequence[Span], fonts: Fonts, lettering: Lettering, missing: set[str]) -> None:
        self._lettering = lettering
        self._font_styles: list[FontStyle | str] = []  # for each character; an icon's name for an icon
        characters = []
        for span in spans:
            if span.is_icon:
                characters.append("\ufffc")
                self._font_styles.append(span.text)
                continue
            weight = max(lettering.weight, 700 if lettering.weight < 700 else 900) if span.bold else lettering.weight
            italic = lettering.italic != span.italic
            asked = fonts.styled(lettering.family, weight, italic)
            for char in _SILENT.sub("", span.text):
                char, font_style = self._choose(char, asked, fonts, weight, italic)
                if font_style is None:
                    missing.add(char)
                characters.append(char)
                self._font_styles.append(font_style or asked)
        self._text = "".join(characters)
        self._levels, self.right_to_left = _levels(self._text)
        breaks = _BREAK if max(self._text.replace("\ufffc", ""), default="") >= "\u2e80" else _SPACED_BREAK
        self._measure(sorted({0, len(self._text), *(found.start() for found in re.finditer(breaks, self._text))}))

    def _choose(
        self, char: str, asked: FontStyle, fonts: Fonts, weight: int, italic: bool
    ) -> tuple[str, FontStyle | None]:
        category = unicodedata.category(char)
        before = self._font_styles[-1] if self._font_styles else None
        # An accent stays with its letter, and a joiner needs no glyph.
        if isinstance(before, FontStyle) and (category == "Cf" or (category[0] == "M" and before.font.glyphs[char])):
            return char, before
        if asked.font.glyphs[char] or category == "Cf":
            return char, asked
        if category == "Zs" and char != " ":
            return self._choose("\xa0" if char != "\xa0" else " ", asked, fonts, weight, italic)
        return char, fonts.stand_in(char, weight, italic)

    def break_words_over(self, width: float) -> None:
        """Allow a break anywhere within each word that is wider than `width`, in ems."""
        breaks = set(self._breaks)
        for (start, end), word in zip(pairwise(self._breaks), self.widths, strict=False):
            if word > width:
                breaks.update(i for i in range(start, end) if unicodedata.category(self._text[i])[0] not in "MZ")
        self._measure(sorted(breaks))

    def _measure(self, breaks: list[int]) -> None:
        self._breaks = breaks if self._text else [0, 0]
        self.widths, self.gaps = [], []
        for start, end in pairwise(self._breaks):
            middle = start + len(self._text[start:end].rstrip(" "))
            self.widths.append(sum(run.width for _, run in self._logical_runs(start, middle)))
            self.gaps.append(sum(run.width for _, run in self._logical_runs(middle, end)))

    def runs(self, start: int, end: int, width: float) -> list[TextRun]:
        first = self._breaks[start]
        runs = self._logical_runs(first, first + len(self._text[first : self._breaks[end]].rstrip(" ")))
        for level in range(max((level for level, _ in runs), default=0), 0, -1):  # rule L2 of the bidi algorithm
            runs = _reversed_from(level, runs)
        return [run for _, run in runs]

    def _logical_runs(self, start: int, end: int) -> list[tuple[int, TextRun]]:
        runs = []
        for (font_style, level), group in groupby(range(start, end), lambda i: (self._font_styles[i], self._levels[i])):
            text = "".join(self._text[i] for i in group)
            if isinstance(font_style, str):
                runs += [(level, TextRun(None, font_style, ICON_WIDTH))] * len(text)
            elif level % 2 or re.search(_SHAPED, text):
                glyphs = font_style.font.shape(text, bool(level % 2))
                runs.append((level, TextRun(font_style, text, sum(glyph.advance for glyph in glyphs), glyphs)))
            else:
                measure = font_style.font.kerned_widths if self._lettering.kerned else font_style.font.widths
                runs.append((level, TextRun(font_style, text, measure[text] + self._lettering.spacing * len(text))))
        return runs


def _reversed_from(level: int, runs: list[tuple[int, TextRun]]) -> list[tuple[int, TextRun]]:
    groups = groupby(runs, lambda pair: pair[0] >= level)
    return [pair for is_deep, group in groups for pair in list(group)[:: -1 if is_deep else 1]]


def _levels(text: str) -> tuple[list[int], bool]:
    """Each character's embedding level, odd for right to left; and whether the paragraph starts that way."""
    if not re.search(_RIGHT_TO_LEFT, text):
        return [0] * len(text), False
    from bidi import algorithm as bidi

    # The library drops joiners and knows no unassigned character, so it is shown stand-ins.
    known = {"BN": "\u0300", "": "?"}
    shown = "".join(known.get(unicodedata.bidirectional(char), char) for char in text)
    storage = bidi.get_empty_storage()
    storage["base_level"] = base = bidi.get_base_level(shown)
    storage["base_dir"] = "LR"[base]
    bidi.get_embedding_levels(shown, storage)
    bidi.explicit_embed_and_overrides(storage)
    bidi.resolve_weak_types(storage)
    bidi.resolve_neutral_types(storage, False)
    bidi.resolve_implicit_levels(storage, False)
    return [char["level"] for char in storage["chars"]], bool(base)
