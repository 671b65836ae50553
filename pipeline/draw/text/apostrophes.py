"""Typed apostrophes, printed curly. In the PDF's text they stay as typed, so that a search still finds them."""

import re
from collections.abc import Sequence

from pipeline.draw.text.font import APOSTROPHE
from pipeline.draw.text.markup import Span

_IN_A_WORD = r"(?<=[^\W\d])'(?=\w)|(?<=\d)'(?=[^\W\d])|(?<!\s)'(?=s\b)"  # and not the feet of 5'11"
_AFTER_A_WORD = r"|(?<=[^\W\d])'"  # as in "the rivals' cards"
_OPENING_QUOTE = re.compile(r"(?<![\w*\]\uffff])'")


def curled(lines: Sequence[Sequence[Span] | str], text: str) -> list[list[Span] | str]:
    """The lines of `text`, with its apostrophes marked. Code, and words in 'single quotes', keep their marks."""
    pattern = re.compile(_IN_A_WORD if _OPENING_QUOTE.search(text) else _IN_A_WORD + _AFTER_A_WORD)

    def curl(span: Span) -> Span:
        return span if span.is_code or span.icon_width else span._replace(text=pattern.sub(APOSTROPHE, span.text))

    return [pattern.sub(APOSTROPHE, line) if isinstance(line, str) else list(map(curl, line)) for line in lines]
