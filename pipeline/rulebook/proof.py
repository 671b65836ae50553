"""Warnings of what in a designer's rulebook will not print as it was meant: a misspelt icon, a missing character."""

import re
from functools import cache

from pipeline.diagnostics import Report, nearest, quote
from pipeline.draw.images.files import Pictures
from pipeline.draw.layout.model import Layout
from pipeline.draw.sketch import Sketch
from pipeline.draw.text.markup import escape
from pipeline.rulebook.inline import unmask
from pipeline.rulebook.own import OwnRulebook
from pipeline.rulebook.strips import BODY


def proofread(book: OwnRulebook, layout: Layout, pictures: Pictures, report: Report) -> None:
    """Other words in brackets are usual in Markdown, so only one that is near an icon's name is warned of."""
    near_icon = cache(lambda name: name not in layout.icons and nearest(name, layout.icons, 0.8))
    for node, at in book.lines.items():
        if node.type not in ("text", "text_special", "code_inline", "fence", "code_block"):
            continue
        for name in re.findall(r"\[([\w-]+)\]", node.content) if node.type == "text" else ():
            if near_icon.cache_info().currsize < 500 and (near := near_icon(name)):
                hint = f'did you mean "[{near}]"? Or write \\[{name}] to print it as it is'
                report.warning("bad-markup", f"{quote(f'[{name}]')} is no icon, so it prints as typed.", hint, at)
        if not (text := unmask(node.content)).isascii():
            page = Sketch((100, 100), layout.fonts, layout.icons, pictures)
            page.text(escape(text), (0, 0, 1e5, 1e6), BODY)
            for flaw in (flaw for flaw in page.face().flaws if flaw.code == "missing-glyph"):
                report.warning(flaw.code, flaw.message, flaw.hint, at)
