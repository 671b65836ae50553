"""Typed double quotes, printed as the language writes them. Only a pair changes, so the inches of 5'11" stay."""

import re
from itertools import islice
from typing import TYPE_CHECKING

from pipeline.languages import CATALOGS
from rules_engine.core.messages import Language

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_PAIR = re.compile(r'(?<![\w"])"(?=[^\s"])[^"]*(?<=\S)"(?!\w)')


def with_quotes(text: str, language: Language) -> str:
    return "".join(_characters(text, language))


def set_quotes(tree: "SyntaxTreeNode", language: Language) -> None:
    """In the Markdown's own text: code, an escaped mark and a card's name stay as typed."""
    for inline in (node for node in tree.walk() if node.type == "inline"):
        leaves = [node.token for node in inline.walk() if node.token and not node.children]
        texts = [each.content if each.type == "text" else " " if "break" in each.type else "x" for each in leaves]
        characters = iter(_characters("".join(texts), language))
        for token, text in zip(leaves, texts, strict=True):
            printed = "".join(islice(characters, len(text)))
            if token.type == "text":
                token.content = printed


def _characters(text: str, language: Language) -> list[str]:
    """What prints for each character."""
    printed = list(text)
    for pair in _PAIR.finditer(text):
        opening, _, closing = language.say(CATALOGS["rulebook"]("quoted", text="\0")).partition("\0")
        printed[pair.start()], printed[pair.end() - 1] = opening, closing
    return printed
