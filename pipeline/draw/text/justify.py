"""Stretching a line to its box."""

import re
from collections.abc import Iterator

from pipeline.draw.text.paragraph import Lettering, TextRun

_AFTER_SPACES = r"(?<=[ \xa0])"
_AFTER_WIDE = "(?<=[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff])"  # Chinese and Japanese have none


def justified(runs: list[TextRun], slack: float, lettering: Lettering) -> list[TextRun]:
    """Share `slack` ems among the line's spaces. PDF's word spacing ignores our two-byte codes, so words are runs."""
    places = re.compile(_AFTER_SPACES)
    if not any(run.font_style and places.search(run.text) for run in runs):
        places = re.compile(_AFTER_WIDE)
    pieces = [piece for run in runs for piece in _pieces(run, places, lettering)]
    stretched = {
        index for index, run in enumerate(pieces[:-1]) if run.font_style and places.match(run.text, len(run.text))
    }
    if not stretched:
        return runs
    # The pieces may have lost some kerning between them.
    extra = (slack + sum(run.width for run in runs) - sum(run.width for run in pieces)) / len(stretched)
    return [run._replace(width=run.width + extra) if index in stretched else run for index, run in enumerate(pieces)]


def _pieces(run: TextRun, places: re.Pattern[str], lettering: Lettering) -> Iterator[TextRun]:
    if run.font_style is None:
        yield run
    elif run.glyphs:  # they are in the order that they are seen, and the text is not
        ends = [index + 1 for index, glyph in enumerate(run.glyphs[:-1]) if glyph.text == " "]
        words = run.text.split(" ")
        for n, (start, end) in enumerate(zip([0, *ends], [*ends, len(run.glyphs)], strict=True)):
            glyphs = run.glyphs[start:end]
            text = words[min(n, len(words) - 1)] + " " * (glyphs[-1].text == " ")
            yield TextRun(run.font_style, text, sum(glyph.advance for glyph in glyphs), glyphs)
    else:
        measure = run.font_style.font.kerned_widths if lettering.kerned else run.font_style.font.widths
        for text in filter(None, places.split(run.text)):
            yield TextRun(run.font_style, text, measure[text] + lettering.spacing * len(text))
