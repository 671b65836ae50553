"""The markup that a layout can turn on for a text: **bold**, *italic* and [icon]."""

import re
from collections.abc import Container
from typing import NamedTuple

GAP = "\uffff"  # prints nothing: it parts the stars that end one style from those that begin the next
_TOKEN = re.compile(r"\\([^\w\s])|(\*{1,3})\uffff?|\[([\w-]+)\]")


class Span(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    is_icon: bool = False


def escape(text: str) -> str:
    return re.sub(r"[\\*\[]", r"\\\g<0>", text)


def read_markup(text: str, icons: Container[str]) -> list[Span]:
    """What is not well formed prints as typed: 2 * 3, a lone star, or a bracket that names no icon."""
    tokens = list(_TOKEN.finditer(text))
    paired = _paired_stars(text, tokens)
    spans, position, bold, italic = [], 0, False, False
    for token in tokens:
        spans.append(Span(text[position : token.start()], bold, italic))
        position = token.end()
        if token.start() in paired:
            bold, italic = bold ^ (len(token[2]) > 1), italic ^ (len(token[2]) != 2)
        elif token[3] and token[3] in icons:
            spans.append(Span(token[3], is_icon=True))
        else:
            spans.append(Span(token[1] or token[0], bold, italic))
    spans.append(Span(text[position:], bold, italic))
    return [span for span in spans if span.text]


def _paired_stars(text: str, tokens: list[re.Match[str]]) -> set[int]:
    paired: set[int] = set()
    opened: dict[str, int] = {}
    for token in (token for token in tokens if token[2]):
        start, end = token.span()
        if token[2] in opened and not text[start - 1].isspace():
            paired |= {opened.pop(token[2]), start}
        elif text[end : end + 1].strip():
            opened[token[2]] = start
    return paired
