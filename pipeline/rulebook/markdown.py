"""CommonMark with tables, to blocks in a `Flow`. Raw HTML stays text, and `[name]` is an icon.

An image is a card, a picture or a whole block, as the caller decides. Those of one paragraph stand in a row.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from pipeline.read import limits
from pipeline.rulebook.flow import Flow
from pipeline.rulebook.inline import address_of, markup_of, unmask
from pipeline.rulebook.strips import Illustration
from pipeline.rulebook.tables import TableCell

_BULLETS = "•–"
_SHORT_LIST = 5  # items, which stay on one page if they are brief
_WORDY = 50  # letters in a cell
_EXAMPLE = re.compile(r"(?i)\b(example|ejemplo|beispiel|exemple|exemplo|esempio|voorbeeld)")


class _Parser(MarkdownIt):
    """Leaves addresses as they were typed: they are printed, or name a card, and are never followed."""

    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


# It drops what lies deeper than maxNesting, and a list takes two levels. Users' files are refused before that.
# Without text_join, an escaped bracket stays apart from one that opens an icon.
PARSER = _Parser("commonmark", {"html": False, "maxNesting": 2 * limits.NESTING + 5})
PARSER.enable("table").disable("text_join")


def parse(markdown: str) -> SyntaxTreeNode:
    return SyntaxTreeNode(PARSER.parse(markdown))


def paragraphs_of(markdown: str) -> list[str]:
    """Each paragraph of some Markdown, as markup."""
    return [markup_of([node]) for node in parse(markdown).walk() if node.type == "inline"]


def images_in(node: SyntaxTreeNode) -> Iterator[SyntaxTreeNode]:
    """At any depth, but for those in another's description."""
    for child in node.children:
        yield from [child] if child.type == "image" else images_in(child)


def _runs(blocks: Sequence[SyntaxTreeNode]) -> Iterator[tuple[Sequence[SyntaxTreeNode], bool]]:
    """The blocks, cut before each heading; and of each run, whether its heading calls it an example."""
    cuts = [index for index, block in enumerate(blocks) if not index or block.type == "heading"]
    for start, end in pairwise([*cuts, len(blocks)]):
        yield (
            blocks[start:end],
            blocks[start].type == "heading" and bool(_EXAMPLE.search(markup_of(blocks[start].children))),
        )


@dataclass
class MarkdownWriter:
    """Writes Markdown into a flow: `MarkdownWriter(flow).write(parse(text))`, and then `flow.pages()`.

    An image whose address is in `blocks` is drawn by that function. Any other is what `illustrate` makes of it, or
    else its description. `demotion` is added to the level of each heading. If it `unrolls_tables`, each row of one
    whose last column holds sentences becomes a paragraph, which a narrow page sets in less room.
    """

    flow: Flow
    blocks: Mapping[str, Callable[[], None]] = field(default_factory=dict)
    illustrate: Callable[[SyntaxTreeNode], Illustration | None] = lambda _: None
    demotion: int = 0
    unrolls_tables: bool = False

    def write(self, parent: SyntaxTreeNode, depth: int = 0) -> None:
        """`depth` counts the lists that `parent` is in."""
        for blocks, is_example in _runs(parent.children):
            write = partial(self._write_blocks, blocks, parent, depth)
            self.flow.together(write) if is_example else write()

    def _write_blocks(self, blocks: Sequence[SyntaxTreeNode], parent: SyntaxTreeNode, depth: int) -> None:
        for block in blocks:
            match block.type:
                case "paragraph":
                    self._paragraph(block.children[0], block is parent.children[0] and parent.type == "list_item")
                case "heading":
                    text, shown = self._parted(block.children[0])
                    self.flow.heading(int(block.tag[1]) + self.demotion, text)
                    self._place(block.children[0], shown)
                case "bullet_list" | "ordered_list" if not depth and len(block.children) <= _SHORT_LIST:
                    self.flow.together(partial(self._list, block, depth), 0.2)
                case "bullet_list" | "ordered_list":
                    self._list(block, depth)
                case "blockquote":
                    self.flow.panel(partial(self.write, block, depth))
                case "table":
                    self._table(block)
                case "hr":
                    self.flow.rule()
                case _:
                    self.flow.code(unmask(block.content).rstrip())

    def _table(self, block: SyntaxTreeNode) -> None:
        rows = [row.children for part in block.children for row in part.children]
        aligns = [str(cell.attrs.get("style", ":start")).partition(":")[2] for cell in rows[0]]
        header, *cells = [[TableCell(*self._parted(cell.children[0])) for cell in row] for row in rows]
        if self.unrolls_tables and any(len(row[-1].text) > _WORDY for row in cells):
            for first, *middle, last in cells:
                named = zip(header[1:], middle, strict=False)
                asides = "".join(f" *{title.text}:* {cell.text}." for title, cell in named)
                stop = "." if asides and last.text[-1:].isalnum() else ""
                self.flow.paragraph(f"{first.text} – {last.text}{stop}{asides}")
        else:
            self.flow.table([header, *cells], aligns=aligns)
        self._place(block, ())

    def _list(self, block: SyntaxTreeNode, depth: int) -> None:
        start, is_ordered = int(block.attrs.get("start", 1)), block.type == "ordered_list"
        count = len(block.children)
        labels = [f"{start + n}{block.markup}" if is_ordered else _BULLETS[depth % 2] for n in range(count)]

        def write(indices: range) -> None:
            for index in indices:
                with self.flow.item(labels[index], labels[-1], index == count - 1):
                    self.write(block.children[index], depth + 1)

        kept = 0 if depth else min(2, count)  # the last item does not stand alone at the head of a page
        write(range(count - kept))
        if kept:
            self.flow.together(partial(write, range(count - kept, count)), 0.2)

    def _paragraph(self, inline: SyntaxTreeNode, has_bullet: bool) -> None:
        text, shown = self._parted(inline)
        if text and (has_bullet or not shown):
            self.flow.paragraph(text)
            text = ""
        self._place(inline, shown, text)

    def _place(self, holder: SyntaxTreeNode, shown: Sequence[Illustration], text: str = "") -> None:
        """Draw these illustrations, and then the blocks that `holder` names."""
        if shown:
            self.flow.illustrations(shown, [text] if text else (), text_first=holder.children[0].type != "image")
        for image in images_in(holder):
            if (draw := self.blocks.get(address_of(image))) is not None:
                draw()

    def _parted(self, inline: SyntaxTreeNode) -> tuple[str, list[Illustration]]:
        """Its text, and the illustrations that were taken out of that."""
        blocks = [image for image in images_in(inline) if address_of(image) in self.blocks]
        shown = {image: each for image in images_in(inline) if image not in blocks and (each := self.illustrate(image))}
        named = [image for image in shown if "name" in image.meta]
        return markup_of([inline], {*blocks, *shown}.difference(named)), [*shown.values()]
