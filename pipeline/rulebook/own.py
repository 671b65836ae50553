"""A designer's own rulebook, read and checked. Every fault is reported with its line, before any page is made."""

import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import unquote

from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import InputError, Place, Report, did_you_mean, quote
from pipeline.draw.errors import DrawError
from pipeline.draw.images.choice import PictureChoice
from pipeline.draw.images.files import Pictures
from pipeline.read import limits
from pipeline.read.encoding import decode
from pipeline.read.files import DeckFolder, OutsideFolder, read_bytes
from pipeline.rulebook.inline import NOTHING, address_of, unmask
from pipeline.rulebook.markdown import PARSER
from pipeline.rulebook.values import ValueFiller, no_such_card

CARD, BACK, BLOCK = "card:", "back:", "block:"
_REMOTE = re.compile(r"(?i)(?!file:)[a-z][a-z0-9+.-]+:|//")
_UNREAD_IMAGE = re.compile(r"!\[[^\]\n]{0,200}\]\(([^)\n]{0,200})")


@dataclass
class OwnRulebook:
    """`lines` has the line of each image and each stretch of text, and `pictures` each image's file and SVG layer."""

    file: str
    tree: SyntaxTreeNode
    lines: dict[SyntaxTreeNode, Place] = field(default_factory=dict)
    pictures: dict[SyntaxTreeNode, PictureChoice] = field(default_factory=dict)
    files: dict[str, Path | None] = field(
        default_factory=dict
    )  # by each name that is looked for, from the deck's folder


def read_rulebook(deck: LoadedDeck, blocks: Collection[str], report: Report) -> OwnRulebook:
    """The deck's `rulebook`, which may place these `blocks`. Raises InputError only if it cannot be read on."""
    file, folder = deck.settings.rulebook or "", DeckFolder(deck.folder, deck.allow_outside)
    path = folder.need(file, Place("deck.toml", column="rulebook"), report)
    filler = ValueFiller(deck, file, report)
    text = filler.fill(_text_of(path, file, report))
    try:
        tokens = PARSER.parse(text)
        _check_size(tokens, filler, report)
        book = OwnRulebook(file, SyntaxTreeNode(tokens), files={posixpath.normpath(file.replace("\\", "/")): path})
    except RecursionError:
        raise limits.too_large(report, Place(file), "The nesting", limits.NESTING, "levels") from None
    _Checker(book, folder, filler, blocks, report).check(text.split("\n"))
    return book


def rulebook_files(deck: LoadedDeck) -> dict[str, Path | None]:
    """The rulebook and its pictures, an SVG's too, by each name that is looked for. None for a missing one."""
    try:
        book = read_rulebook(deck, (), Report())
    except InputError:
        with suppress(OutsideFolder):
            return {(file := deck.settings.rulebook or ""): DeckFolder(deck.folder).find(file)}
        return {}
    pictures = Pictures(DeckFolder(deck.folder, deck.allow_outside))
    for choice in {each for each in book.pictures.values() if each.path.suffix.lower() == ".svg"}:
        with suppress(DrawError):
            linked = (path for path in pictures.open(choice).linked if path.is_relative_to(deck.folder))
            book.files |= {path.relative_to(deck.folder).as_posix(): path for path in linked}
    return book.files


def _text_of(path: Path, file: str, report: Report) -> str:
    data, hint = read_bytes(path, file, report, limits.RULEBOOK_BYTES), "save it as Markdown, in UTF-8"
    if data.startswith((b"%PDF", b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf\x11\xe0")):
        raise report.fatal("unreadable-file", "This is a document, and not Markdown.", hint, Place(file))
    text, found = "", Report()
    with suppress(InputError):
        text = decode(data, file, found)
    for each in found:  # their hints are for a table
        own_hint = each.hint if each.code == "garbled-text" else hint
        report.add(replace(each, hint=own_hint, place=replace(each.place, is_text=True)))
    if not found.ok:
        raise InputError(report)
    if not text.strip():
        report.warning(
            "missing-value", "The rulebook is empty.", "write it, or remove rulebook from deck.toml", Place(file)
        )
    return text


def _is_a_word(image: SyntaxTreeNode, name: str) -> bool:
    """Whether a card stands for its name, as in "she plays ![](card:cook) and wins", which needs the word too."""
    before, after = image.previous_sibling, image.next_sibling
    if not (before and after and before.type == after.type == "text" and after.content.strip()):
        return False
    words = unmask("".join(part.content for each in image.siblings for part in each.walk() if part.type == "text"))
    return before.content.rstrip()[-1:].isalnum() and name.casefold() not in words.casefold()


def _check_size(tokens: Sequence[Token], filler: ValueFiller, report: Report) -> None:
    """Refuse what the parser would drop, and what would take minutes to lay out."""
    depth = blocks = images = line = 0
    for token in tokens:
        line = token.map[0] + 1 if token.map else line
        depth += token.nesting * token.type.startswith(("list_item", "blockquote"))
        blocks += (
            1 + token.content.count("\n") * (token.type != "inline")
            if not token.nesting
            else token.tag == "li" and token.nesting > 0
        )
        images += sum(child.type == "image" for child in token.children or ())
        deepest = max([depth, *(child.level for child in token.children or ())])
        for count, most, unit in (
            (deepest, limits.NESTING, "levels of nesting"),
            (blocks, limits.RULEBOOK_BLOCKS, "paragraphs, items, cells and lines of code"),
            (images, limits.RULEBOOK_PICTURES, "pictures"),
        ):
            if count > most:
                raise limits.too_large(report, filler.place(line), "The rulebook", most, unit)


@dataclass
class _Checker:
    book: OwnRulebook
    folder: DeckFolder
    filler: ValueFiller
    blocks: Collection[str]
    report: Report

    def check(self, lines: Sequence[str]) -> None:
        for node in self.book.tree.walk():
            if node.type == "tr" and node.map:
                self._row(node, lines[node.map[0]], self.filler.place(node.map[0] + 1))
            elif node.type in ("inline", "fence", "code_block") and node.map:
                for each, line in _with_lines(node, node.map[0] + 1):
                    self.book.lines[each] = at = self.filler.place(line)
                    if each.type == "image":
                        self._image(each, at)
                    elif each.type == "text" and (unread := _UNREAD_IMAGE.search(each.content)):
                        self._unread_image(unmask(unread[1]), at)

    def _row(self, row: SyntaxTreeNode, typed: str, at: Place) -> None:
        cells = escapedSplit(typed.lstrip("> \t").removeprefix("|"))
        if row.parent and row.parent.type == "tbody" and (lost := "".join(cells[len(row.children) :]).strip()):
            message = f"This row has more cells than the table's header, so {quote(unmask(lost))} has no place."
            self.report.error("extra-cells", message, "add a column, or write \\| for a | within a cell", at)

    def _unread_image(self, address: str, at: Place) -> None:
        if address.startswith((CARD, BACK)) and " " in address.strip():
            self._card(address.partition(":")[2], at)
        else:
            hint = "end it with ), and put a name that has spaces in angle brackets, as in ![](<my map.png>)"
            self.report.warning(
                "bad-markup", f"{quote(address)} is not read as a picture, so it prints as typed.", hint, at
            )

    def _card(self, card_id: str, at: Place) -> None:
        if card_id not in self.filler.cards:
            hint = self.filler.hint(card_id, self.filler.cards, "`deckwright export` lists the ids")
            self.report.error("unknown-card", no_such_card(card_id), hint, at)

    def _image(self, image: SyntaxTreeNode, at: Place) -> None:
        address = address_of(image)
        if NOTHING in str(image.attrs["src"]) and address in ("", CARD, BACK) and not self.report.ok:
            return  # its value failed, which has been said
        if address.startswith((CARD, BACK)):
            self._card(card_id := address.partition(":")[2], at)
            if card_id in self.filler.cards and _is_a_word(image, name := self.filler.cards[card_id].name):
                image.meta["name"] = name
        elif address.startswith(BLOCK):
            if address not in self.blocks:
                message = f"This game has no {quote(address)} to place."
                self.report.error("unknown-block", message, did_you_mean(address, self.blocks), at)
        elif _REMOTE.match(address):
            message = f"{quote(address)} is no file, and nothing is fetched, so its description prints instead."
            self.report.warning("missing-picture", message, "save it in the deck's folder, and name that file", at)
        else:
            self._picture(image, address, at)

    def _picture(self, image: SyntaxTreeNode, address: str, at: Place) -> None:
        """Look beside the rulebook, as Markdown does, and then in the deck's folder."""
        name, layer = address.replace("\\", "/").removeprefix("file://"), ""
        if split := re.fullmatch(r"(?i)(.*\.svg)#(.*)", name):
            name, layer = split[1], unquote(split[2])
        beside = posixpath.dirname(self.book.file.replace("\\", "/"))
        names = [
            posixpath.normpath(posixpath.join(base, each)) for base in (beside, "") for each in (name, unquote(name))
        ]
        for each in names:
            with suppress(OutsideFolder):
                self.book.files[each] = path = self.folder.find(each)
                if path:
                    self.book.pictures[image] = PictureChoice(path, layer)
                    return
        with suppress(InputError):
            self.folder.need(names[0] if address else "", at, self.report)


def _with_lines(block: SyntaxTreeNode, line: int) -> Iterator[tuple[SyntaxTreeNode, int]]:
    """A block and all that is in it, each with the line that it starts on."""
    for node in block.walk():
        line += node.type.endswith("break")
        yield node, line
