"""Markdown's inline text to the typesetter's markup, and the mask that keeps a user's text from being either."""

import re
import string
from collections.abc import Container, Iterator
from itertools import groupby

from markdown_it.tree import SyntaxTreeNode

from pipeline.draw.text.markup import CODE, GAP, escape

# Unicode keeps 32 noncharacters for a program's own use: one for each ASCII punctuation mark.
_STAND_INS = "".join(chr(0xFDD0 + index) for index in range(32))
NOTHING = "\U0001fffe"  # another, which prints nothing, and which Markdown takes for a letter
_MASK = str.maketrans(string.punctuation, _STAND_INS)
_UNMASK = {**dict(zip(map(ord, _STAND_INS), string.punctuation, strict=True)), ord(NOTHING): ""}
_UNMASK_ESCAPED = {stand_in: escape(mark) for stand_in, mark in _UNMASK.items()}
_BOLD, _ITALIC = 2, 1  # stars on each side


def one_line(value: object) -> str:
    """With single spaces. No-break spaces stay, as French and large numbers need them."""
    return re.sub(r"[^\S\xa0\u202f]+", " ", str(value)).strip()


def mask(value: object) -> str:
    """One line that Markdown prints as typed, wherever it stands. Backslashes would show in code, and undo emphasis."""
    return one_line(value).translate(_MASK)


def unmask(text: str) -> str:
    return text.translate(_UNMASK)


def markup_of(nodes: list[SyntaxTreeNode], without: Container[SyntaxTreeNode] = ()) -> str:
    """The markup for some inline nodes. It cannot nest, so each stretch of one style gets its own stars."""
    markup, last = "", False  # whether it ends in the stars of a style
    for stars, runs in groupby(_runs(nodes, 0, without), lambda run: run[0]):
        text = "".join(text for _, text in runs)
        if stars and (core := text.strip()):
            text = text.replace(core, "*" * stars + core + "*" * stars, 1)
        markup += (GAP if last and text.startswith("*") else "") + text
        last = bool(stars) and text.endswith("*")
    return markup.strip()


def _runs(nodes: list[SyntaxTreeNode], stars: int, without: Container[SyntaxTreeNode]) -> Iterator[tuple[int, str]]:
    for node in (node for node in nodes if node not in without):
        match node.type:
            case "text":  # its brackets stay as they are, since [name] is an icon
                yield stars, escape(node.content).replace("\\[", "[").translate(_UNMASK_ESCAPED)
            case "softbreak":
                yield stars, " "
            case "hardbreak":  # no style runs past the end of a line
                yield 0, "\n"
            case "strong" | "em":
                yield from _runs(node.children, stars | (_BOLD if node.type == "strong" else _ITALIC), without)
            case "image" if "icon" in node.meta:
                yield stars, f"[{node.meta['icon']}]"
            case "image" if "name" in node.meta:  # it is pictured beside the sentence
                yield stars, escape(node.meta["name"])
            case "image":  # where no picture can stand, its description does
                yield from _runs(node.children, stars | _ITALIC, without)
                yield stars | _ITALIC, "" if node.children else escape(address_of(node))
            case "link":  # paper cannot be clicked, so the address is printed
                yield from _runs(node.children, stars, without)
                is_shown = node.info == "auto" or (address := address_of(node)).startswith("#")
                if said := ", ".join(filter(None, ["" if is_shown else address, title_of(node)])):
                    yield stars, f" ({escape(said)})"
            case "inline":
                yield from _runs(node.children, stars, without)
            case "code_inline":
                yield stars, CODE + escape(unmask(node.content)) + CODE
            case _:  # an entity or an escaped mark
                yield stars, escape(unmask(node.content))


def address_of(node: SyntaxTreeNode) -> str:
    """Where a link or an image points."""
    return unmask(str(node.attrs.get("src") or node.attrs.get("href", "")))


def title_of(node: SyntaxTreeNode) -> str:
    """The words in quotes after a link's or an image's address."""
    return unmask(str(node.attrs.get("title", "")))
