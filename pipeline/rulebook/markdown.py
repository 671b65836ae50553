"""CommonMark with tables, to blocks in a `Flow`. Raw HTML stays text, and `[name]` is an icon.

`![caption](card:ID)` places a real card. Those of one paragraph stand in a row, with its text beside them.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from pipeline.draw.marks import Face
from pipeline.draw.text.markup import escape
from pipeline.rulebook.flow import Flow
from pipeline.rulebook.inline import address_of, markup_of, unmask

FaceOf = Callable[[str], Face | None]  # a card's front by its id; None if there is no such card
_CARD = "card:"
_CARDS_IN_ROW = 6
_BULLETS = "•–"


class UnknownCard(Exception):
    """A figure names a card that the deck lacks. `line` counts from 1, in the Markdown."""

    def __init__(self, card_id: str, line: int) -> None:
        super().__init__(f"Line {line}: the deck has no card {card_id!r}.")
        self.card_id, self.line = card_id, line


class _Parser(MarkdownIt):
    """Leaves addresses as they were typed: they are printed, or name a card, and are never followed."""

    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


# Without text_join, an escaped bracket stays apart from one that opens an icon.
_PARSER = _Parser("commonmark", {"html": False, "maxNesting": 100}).enable("table").disable("text_join")


def paragraphs_of(markdown: str) -> str:
    """Markdown's text as markup, with a line for each paragraph."""
    return _lines(SyntaxTreeNode(_PARSER.parse(markdown)))


def _lines(block: SyntaxTreeNode) -> str:
    return "\n".join(markup_of([node]) for node in block.walk() if node.type == "inline")


@dataclass
class MarkdownWriter:
    """Writes Markdown into a flow: `MarkdownWriter(flow, face_of).write(text)`, and then `flow.pages()`."""

    flow: Flow
    face_of: FaceOf = lambda _: None
    figures: Mapping[str, Callable[[], None]] = field(default_factory=dict)  # what to draw for other images' addresses

    def write(self, markdown: str) -> None:
        """Raises UnknownCard."""
        self._blocks(SyntaxTreeNode(_PARSER.parse(markdown)).children, 0)

    def _blocks(self, blocks: list[SyntaxTreeNode], depth: int, label: str = "") -> None:
        """`label` is the bullet or number of the list item that these blocks make up."""
        if label and not (blocks and blocks[0].type == "paragraph"):
            self.flow.paragraph("", label, depth)
        for index, block in enumerate(blocks):
            match block.type:
                case "paragraph":
                    self._paragraph(block, depth, "" if index else label)
                case "heading":
                    self.flow.heading(int(block.tag[1]), _lines(block))
                case "bullet_list" | "ordered_list":
                    for number, item in enumerate(block.children, int(block.attrs.get("start", 1))):
                        mark = f"{number}{block.markup}" if block.type == "ordered_list" else _BULLETS[depth % 2]
                        self._blocks(item.children, depth + 1, mark)
                case "blockquote":
                    is_text = all(each.type == "paragraph" and not self._pictures(each) for each in block.children)
                    if is_text:
                        self.flow.callout(_lines(block), depth)
                    else:
                        self._blocks(block.children, depth + 1)
                case "table":
                    rows = [row.children for part in block.children for row in part.children]
                    aligns = [str(cell.attrs.get("style", ":start")).partition(":")[2] for cell in rows[0]]
                    self.flow.table([[_lines(cell) for cell in row] for row in rows], aligns=aligns)
                case "hr":
                    self.flow.rule()
                case _:  # code, whose spaces count
                    code = escape(unmask(block.content)).rstrip().expandtabs(4)
                    self.flow.callout(code.replace("  ", "\N{NO-BREAK SPACE}" * 2), depth)

    def _pictures(self, paragraph: SyntaxTreeNode) -> list[SyntaxTreeNode]:
        images = [node for node in paragraph.children[0].children if node.type == "image"]
        return [node for node in images if address_of(node).startswith(_CARD) or address_of(node) in self.figures]

    def _paragraph(self, block: SyntaxTreeNode, depth: int, label: str) -> None:
        pictures = self._pictures(block)
        text = markup_of([node for node in block.children[0].children if node not in pictures])
        cards = [node for node in pictures if address_of(node) not in self.figures]
        if label or (text and not cards):
            self.flow.paragraph(text, label, depth)
        for start in range(0, len(cards), _CARDS_IN_ROW):
            row = cards[start : start + _CARDS_IN_ROW]
            faces, captions = [self._face(node, block) for node in row], [markup_of(node.children) for node in row]
            self.flow.cards(faces, captions, "" if label or start else text)
        for node in pictures:
            if node not in cards:
                self.figures[address_of(node)]()

    def _face(self, image: SyntaxTreeNode, block: SyntaxTreeNode) -> Face:
        card_id = address_of(image).removeprefix(_CARD)
        if (face := self.face_of(card_id)) is None:
            before = block.children[0].children[: block.children[0].children.index(image)]
            breaks = sum(node.type.endswith("break") for each in before for node in each.walk())
            raise UnknownCard(card_id, (block.map or (0, 0))[0] + 1 + breaks)
        return face
