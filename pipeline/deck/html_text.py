"""HTML and typed line breaks, as other card makers take them: a warning, or with `html = true`, our own markup."""

import html
import re
from collections.abc import Collection, Iterable

from pipeline.deck.column_shape import is_files
from pipeline.diagnostics import Report, plural, quote
from pipeline.patterns import lazy_pattern
from pipeline.read.encoding import tidy
from pipeline.read.header_row import fold
from pipeline.read.table import CellTable, Column

_TAG = r"</?(b|i|u|s|em|strong|br|hr|p|div|span|font|small|big|center|sub|sup|ul|ol|li|a|h[1-6])(?:\s[^<>]{0,300})?/?>"
_TAGS = lazy_pattern(_TAG, re.IGNORECASE)
_HTML = lazy_pattern(rf"{_TAG}|<img\s|&(?:#\d{{1,7}}|#x[\da-f]{{1,6}}|[a-z]{{2,8}}\d{{0,2}});", re.IGNORECASE)
_TYPED_BREAK = lazy_pattern(r"(?<!\\)(?:(?:\\r)?\\n|\\13\\)")  # \n, and nanDECK's \13\
_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*"}
_BREAKS = ("br", "hr", "p", "div", "li", "ul", "ol")


def warn_of_html(table: CellTable, columns: Iterable[Column], report: Report) -> None:
    for column in columns:
        text = "".join(column.cells)
        if not any(mark in text for mark in "<&\\"):
            continue
        has_breaks = _holds_words(column)
        matches = (_HTML.search(cell) or (has_breaks and _TYPED_BREAK.search(cell)) for cell in column.cells)
        found = [(index, match[0]) for index, match in enumerate(matches) if match]
        if found := [(index, mark) for index, mark in found if mark[0] != "&" or html.unescape(mark) != mark]:
            index, mark = found[0]
            what = f"line break {mark}" if mark[0] == "\\" else f"HTML {quote(mark)}"
            others = f" So does that of {plural(len(found) - 1, 'more cell')} of this column." if found[1:] else ""
            hint = (
                "write html = true in deck.toml for line breaks, bold and italic (a layout of your own needs"
                " markup = true); or html = false to print it as it is"
            )
            report.warning("html-text", f"The {what} prints as typed.{others}", hint, table.place(index, column))


def convert_html(columns: Iterable[Column], plain: Collection[Column | None]) -> None:
    """The `plain` columns, which no look prints as markup, just lose their tags."""
    for column in columns:
        emphasis = {} if column in plain else _EMPHASIS
        if "\\" in "".join(column.cells) and _holds_words(column):
            column.cells = [_TYPED_BREAK.sub("<br>", cell) if "\\" in cell else cell for cell in column.cells]
        column.cells = [_converted(cell, emphasis) if "<" in cell or "&" in cell else cell for cell in column.cells]


def _holds_words(column: Column) -> bool:
    """As opposed to paths, in which a backslash is no line break."""
    return not is_files(column) and not fold(column.header).startswith(("image", "back"))


def _converted(cell: str, emphasis: dict[str, str]) -> str:
    def ours(tag: re.Match[str]) -> str:
        name = tag[1].lower()
        if name == "li" and tag[0][1] != "/":
            return "\r• "
        return "\n" if name == "br" else "\r" if name in _BREAKS else emphasis.get(name, "")

    # Stars must touch their words, and a picture stands for the icon of its name.
    cell = re.sub(
        r"(?i)(<(?:b|i|em|strong)>)( +)", r"\2\1", re.sub(r"(?i)(?<! )( +)(</(?:b|i|em|strong)>)", r"\2\1", cell)
    )
    cell = re.sub(r"""(?i)<img\s[^<>]{0,200}?src=["']?(?:[^"'<> ]{0,200}/)?([\w-]+)[^<>]{0,300}>""", r"[\1]", cell)
    return tidy(html.unescape(re.sub(r"\r[\r\n ]*", "\n", _TAGS.sub(ours, cell)))).strip()
