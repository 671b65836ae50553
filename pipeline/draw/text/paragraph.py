"""A paragraph as words to wrap, and each line of it as runs in the order that they are seen."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from pipeline.draw.text.breaks import CLOSING, OPENING, SOFT_HYPHEN, allowed_breaks, usual_breaks
from pipeline.draw.text.families import MONO, Fonts, FontStyle
from pipeline.draw.text.font import Glyph
from pipeline.draw.text.markup import Span
from pipeline.patterns import lazy_pattern

_RIGHT_TO_LEFT = lazy_pattern("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f]")
_SHAPED = lazy_pattern(
    "[\u0300-\u036f\u0483-\u0489\u0590-\u1cff\u200c-\u200f\u20d0-\u20ff\u3099\u309a\ua800-\uabff\ufb1d-\ufefc]"
)
_SILENT = lazy_pattern("[\u202a-\u202e\u2066-\u2069\ufe00-\ufe0f]")
_BREAK_CONTROLS = "\xad\u200b\u2060"  # a soft hyphen, a zero-width space and a word joiner
# All but Latin, Greek, Cyrillic and common signs.
NEEDS_CARE = lazy_pattern("[^\0-\xac\xae-\u02ff\u0370-\u0482\u1e00-\u1fff\u2010-\u2027\u2030-\u205e\u20a0-\u20cf]")


def is_shaped(text: str) -> bool:
    """Whether some of the text may not have one glyph for each character."""
    return bool(NEEDS_CARE.search(text) and _SHAPED.search(text.replace("\ufe0f", "")))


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

    def is_doubtful(self, start: int) -> bool:
        """Whether Unicode may forbid a line to start with this word, as it does after « or before »."""
        return self._words[start][:1] in CLOSING or (self._words[start - 1] or self._words[start - 2])[-1:] in OPENING

    def runs(self, start: int, end: int, width: float) -> list[TextRun]:
        text = " ".join(self._words[start:end])
        return [TextRun(self._font_style, text, width)] if text else []


class RichParagraph:
    """A paragraph with markup, fallback fonts, right-to-left or joined scripts, or a script with no spaces."""

    def __init__(self, spans: Sequence[Span], fonts: Fonts, lettering: Lettering, missing: set[str]) -> None:
        self._lettering = lettering
        self._font_styles: list[FontStyle | Span] = []  # for each character; an icon has its span
        self._hyphens: dict[int, FontStyle] = {}  # by index: the font of the hyphen that shows if a line ends there
        self._cuts: set[int] = set()  # the breaks that only want of room allows
        characters: list[str] = []
        typed: list[tuple[int, str]] = []  # what the rules of breaking see, each with its index among the characters
        for span in spans:
            if span.icon_width:
                typed.append((len(characters), "a"))  # as a letter, so that +1[heart] stays together
                characters.append("\ufffc")
                self._font_styles.append(span)
                continue
            weight = max(lettering.weight, 700 if lettering.weight < 700 else 900) if span.bold else lettering.weight
            italic = lettering.italic != span.italic
            asked = fonts.styled(MONO if span.is_code else lettering.family, weight, italic)
            for char in _SILENT.sub("", span.text):
                typed.append((len(characters), char))
                if char not in _BREAK_CONTROLS:
                    char, font_style = self._choose(char, asked, fonts, weight, italic)
                    if font_style is None:
                        missing.add(char)
                    characters.append(char)
                    self._font_styles.append(font_style or asked)
                elif char == SOFT_HYPHEN and characters and characters[-1] != " ":
                    self._hyphens[len(characters)] = self._choose("-", asked, fonts, weight, italic)[1] or asked
        self._text = "".join(characters)
        self._hyphens = {at: font for at, font in self._hyphens.items() if self._text[at : at + 1].strip()}
        self._indexes = [*(index for index, _ in typed), len(characters)]
        self._typed = "".join(char for _, char in typed)
        self._levels, self.right_to_left = _levels(self._text)
        self._measure(sorted({0, len(self._text), *(self._indexes[at] for at in usual_breaks(self._typed))}))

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

    def break_words_over(self, width: float, anywhere: bool = False) -> None:
        """Let each word that is wider than `width` ems break wherever Unicode allows, or else `anywhere`."""
        words = zip(pairwise(self._breaks), self.widths, strict=False)
        inside = {index for (start, end), word in words if word > width for index in range(start + 1, end)}
        if anywhere:
            inside = {at for at in inside if self._text[at - 1] != " "}  # such a space binds, as in « oui » !
            added = self._cuts = {at for at in inside if unicodedata.category(self._text[at])[0] not in "MZ"}
        else:
            added = inside and inside & {self._indexes[at] for at in allowed_breaks(self._typed)}
        if added:
            self._measure(sorted({*self._breaks, *added}))

    def word_cut_at(self, start: int) -> str:
        """The word that is cut if a line starts here, or "" if that cuts none."""
        if (at := self._breaks[start]) not in self._cuts:
            return ""
        return (self._text[:at].rpartition(" ")[2] + self._text[at:].partition(" ")[0]).replace("\ufffc", "…")

    def _measure(self, breaks: list[int]) -> None:
        self._breaks = breaks if self._text else [0, 0]
        self.widths, self.gaps = [], []
        for start, end in pairwise(self._breaks):
            middle = start + len(self._text[start:end].rstrip(" "))
            self.widths.append(self._width(start, middle))
            self.gaps.append(self._width(middle, end))
            if end in self._hyphens:  # the hyphen counts in its syllable, and the gap takes it back
                hyphen = self._hyphen(end).width
                kerning = self._width(end - 1, end + 1) - self._width(end - 1, end) - self._width(end, end + 1)
                self.widths[-1] += hyphen
                self.gaps[-1] = kerning - hyphen

    def _width(self, start: int, end: int) -> float:
        return sum(run.width for _, run in self._logical_runs(start, end))

    def _hyphen(self, at: int) -> TextRun:
        return TextRun(self._hyphens[at], "-", self._hyphens[at].font.widths["-"] + self._lettering.spacing)

    def runs(self, start: int, end: int, width: float) -> list[TextRun]:
        first, last = self._breaks[start], self._breaks[end]
        runs = self._logical_runs(first, first + len(self._text[first:last].rstrip(" ")))
        if last in self._hyphens:
            runs.append((self._levels[last - 1], self._hyphen(last)))
        for level in range(max((level for level, _ in runs), default=0), 0, -1):  # rule L2 of the bidi algorithm
            runs = _reversed_from(level, runs)
        return [run for _, run in runs]

    def _logical_runs(self, start: int, end: int) -> list[tuple[int, TextRun]]:
        runs = []
        for (font_style, level), group in groupby(range(start, end), lambda i: (self._font_styles[i], self._levels[i])):
            text = "".join(self._text[i] for i in group)
            if isinstance(font_style, Span):
                runs += [(level, TextRun(None, font_style.text, font_style.icon_width))] * len(text)
            elif level % 2 or _SHAPED.search(text):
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
    if not _RIGHT_TO_LEFT.search(text):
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
