"""HTML in cells, as nanDECK's users and web exports write it: a warning, or with `html = true`, our own markup."""

import html
import re
from collections.abc import Collection, Iterable

from pipeline.diagnostics import Report, plural, quote
from pipeline.read.encoding import tidy
from pipeline.read.table import CellTable, Column

_TAG = r"</?(b|i|u|s|em|strong|br|hr|p|div|span|font|small|big|center|sub|sup|ul|ol|li|a|h[1-6])(?:\s[^<>]{0,300})?/?>"
_TAGS = re.compile(_TAG, re.IGNORECASE)
_HTML = re.compile(rf"{_TAG}|<img\s|&(?:#\d{{1,7}}|#x[\da-f]{{1,6}}|[a-z]{{2,8}}\d{{0,2}});", re.IGNORECASE)
_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*"}
_BREAKS = ("br", "hr", "p", "div", "li", "ul", "ol")


def warn_of_html(table: CellTable, columns: Iterable[Column], report: Report) -> None:
    for column in columns:
        if "<" not in (whole := "".join(column.cells)) and "&" not in whole:
            continue
        found = [(index, match[0]) for index, cell in enumerate(column.cells) if (match := _HTML.search(cell))]
        if found := [(index, mark) for index, mark in found if mark[0] == "<" or html.unescape(mark) != mark]:
            index, mark = found[0]
            others = f" So does that of {plural(len(found) - 1, 'more cell')} of this column." if found[1:] else ""
            hint = (
                "write html = true in deck.toml for line breaks, bold and italic (a layout of your own needs"
                " markup = true); or html = false to print it as it is"
            )
            report.warning(
                "html-text", f"The HTML {quote(mark)} prints as typed.{others}", hint, table.place(index, column)
            )


def convert_html(columns: Iterable[Column], plain: Collection[Column | None]) -> None:
    """The `plain` columns, which no look prints as markup, just lose their tags."""
    for column in columns:
        emphasis = {} if column in plain else _EMPHASIS
        column.cells = [_converted(cell, emphasis) if "<" in cell or "&" in cell else cell for cell in column.cells]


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
