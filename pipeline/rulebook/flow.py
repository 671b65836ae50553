"""Blocks flowing down the pages of a rulebook. Lengths are in millimetres."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from pipeline.draw.layout.model import Layout
from pipeline.draw.marks import Face
from pipeline.draw.sketch import INK, Sketch
from pipeline.draw.text.typeset import TextBlock, TextStyle
from pipeline.pdf import MM

ACCENT, QUIET, TINT, RULE = "#b3202c", "#5c5c68", "#f4f1ea", "#c9c5bb"
BODY = TextStyle(10.5, 10.5, leading=1.36, markup=True)
SMALL = TextStyle(9.3, 9.3, leading=1.25, markup=True)
_HEADINGS = {
    1: (TextStyle(30, 30, weight=900, leading=1.05), 0, 3),
    2: (TextStyle(16, 16, weight=900), 6, 3),
    3: (TextStyle(11.5, 11.5, weight=700), 3, 1.4),
    4: (TextStyle(10.5, 10.5, weight=700), 2, 1.2),
}  # by level: the style, and the room above and below
_INDENT, _DEEPEST = 6, 8  # for each level of a list; deeper levels go no further in


class Flow:
    """Pages that fill from the top: add blocks in order, and then call `pages`. Text is the typesetter's markup."""

    def __init__(self, paper: tuple[float, float], layout: Layout, footer: str) -> None:
        self._paper, self._layout, self._footer = (min(paper), max(paper)), layout, footer
        self._left = self._paper[0] * 0.1
        self.width = self._paper[0] - 2 * self._left
        self._top, self._bottom = self._left * 0.85, self._paper[1] - max(self._left, 16)
        self._sketches: list[Sketch] = []
        self._waiting: list[tuple[int, str]] = []  # headings, which stay with what follows them
        self._new_page()

    def pages(self) -> list[Face]:
        self._make_room(0)
        for number, sketch in enumerate(self._sketches, 1):
            box = (self._left, self._bottom + 5, self.width, 4)
            sketch.text(self._footer, (*box[:2], self.width - 15, 4), TextStyle(8, lines=1), QUIET)
            sketch.text(str(number), box, TextStyle(8, weight=700), QUIET, "right")
        return [sketch.face() for sketch in self._sketches]

    def page_break(self) -> None:
        if self._y > self._top:
            self._new_page()

    def heading(self, level: int, text: str) -> None:
        self._waiting.append((min(level, max(_HEADINGS)), text))

    def paragraph(self, text: str, label: str = "", depth: int = 0) -> None:
        """`depth` counts the lists that it is in, and `label` is its bullet or number."""
        indent = _INDENT * min(depth, _DEEPEST)
        block = self._page.measure(text, BODY, self.width - indent)
        self._make_room(min(block.height / MM, 14))
        if label:
            box = (self._left + indent - _INDENT, self._y, _INDENT - 1.5, 5)
            self._page.text(label, box, BODY._replace(weight=700, min_size=6), ACCENT, "right")
        while block.lines:
            room = max(1, int(((self._bottom - self._y) * MM / block.size - 0.97) / block.leading + 1.01))
            part = replace(block, lines=block.lines[:room])
            self._page.text(part, (self._left + indent, self._y, self.width - indent, part.height / MM), BODY)
            self._y += part.height / MM + (2.2 if depth else 3.4)
            block = replace(block, lines=block.lines[room:])
            if block.lines:
                self._new_page()

    def callout(self, text: str, depth: int = 0) -> None:
        """Text on a tinted panel, or on several if it is longer than a page."""
        indent = _INDENT * min(depth, _DEEPEST)
        left, width = self._left + indent, self.width - indent
        block = self._page.measure(text, BODY, width - 10)
        most = max(1, int((self._bottom - self._top - 30) * MM / block.size / block.leading))
        for start in range(0, len(block.lines), most):
            part = replace(block, lines=block.lines[start : start + most])
            self._make_room(height := part.height / MM + 6)
            self._page.rect((left, self._y, width, height), TINT)
            self._page.rect((left, self._y, 1.2, height), ACCENT)
            self._page.text(part, (left + 5.5, self._y + 3.2, width - 10, height), BODY)
            self._y += height + 4

    def rule(self) -> None:
        self._make_room(4)
        self._page.line([(self._left, self._y), (self._left + self.width, self._y)], RULE, 0.4)
        self._y += 4

    def table(self, rows: Sequence[Sequence[str]], shares: Sequence[float] = (), aligns: Sequence[str] = ()) -> None:
        """The first row is the header, and is repeated on each page. An empty row is left tall enough to write in."""
        count = max(map(len, rows))
        widths = [self.width * share / sum(shares) for share in shares] or self._column_widths(rows, count)
        columns = list(zip(widths, aligns or ["start"] * count, strict=False))
        styles = [SMALL._replace(weight=700)] + [SMALL] * (len(rows) - 1)
        most = (self._bottom - self._top) / 2
        measured = [
            [self._page.measure(cell, style, width - 3, most) for cell, width in zip(row, widths, strict=False)]
            for row, style in zip(rows, styles, strict=True)
        ]
        heights = [max(block.height for block in row) / MM + 3.2 for row in measured]
        self._make_room(sum(heights[:3]))
        for index, row in enumerate(measured):
            if self._y + heights[index] > self._bottom:
                self._new_page()
                self._row(measured[0], columns, heights[0], True)
            self._row(row, columns, heights[index], index == 0)
        self._y += 4.5

    def cards(self, faces: Sequence[Face], captions: Sequence[str], text: str = "", width: float = 38) -> None:
        """A row of small cards, with the text beside them if there is room, and else below."""
        width = min(width, (self.width - 3 * (len(faces) - 1)) / len(faces))
        height, span = width * faces[0].height / faces[0].width, len(faces) * (width + 3) + 3
        is_beside = bool(text) and self.width - span >= 55
        block = self._page.measure(text, BODY._replace(min_size=7), self.width - span, 150) if is_beside else None
        if block and block.overflows:
            is_beside, block = False, None
        tall = max(height + (6 if any(captions) else 0), block.height / MM if block else 0)
        self._make_room(tall)
        left = self._left if is_beside else self._left + (self.width - span + 6) / 2
        for index, face in enumerate(faces):
            x = left + index * (width + 3)
            self._page.inset(face, x, self._y, width)
            self._page.rect((x, self._y, width, height), stroke=RULE, width=0.15)
            if index < len(captions):
                self._page.text(
                    captions[index],
                    (x, self._y + height + 1.3, width, 4.5),
                    TextStyle(8.5, weight=600, lines=1, markup=True),
                    QUIET,
                    "center",
                )
        if block:
            self._page.text(block, (self._left + span, self._y + 1, self.width - span, tall), BODY)
        self._y += tall + 4.5
        if text and not is_beside:
            self.paragraph(text)

    def cut_outs(self, faces: Sequence[Face]) -> None:
        """Cards to cut out. They are at full size, so they may use the page's side margins."""
        width = min(
            faces[0].width / MM, self._paper[0] - 12, (self._bottom - self._top - 40) * faces[0].width / faces[0].height
        )
        height = width * faces[0].height / faces[0].width
        columns = max(1, int((self._paper[0] - 12 + 2) // (width + 2)))
        for start in range(ceil(len(faces) / columns)):
            self._make_room(height)
            row = faces[start * columns : (start + 1) * columns]
            left = min(self._left, (self._paper[0] - min(columns, len(faces)) * (width + 2) + 2) / 2)
            for index, face in enumerate(row):
                self._page.inset(face, left + index * (width + 2), self._y, width)
                self._page.rect((left + index * (width + 2), self._y, width, height), stroke=QUIET, width=0.1)
            self._y += height + 2
        self._y += 3

    def _new_page(self) -> None:
        self._page = Sketch(self._paper, self._layout.fonts, self._layout.icons)
        self._sketches.append(self._page)
        self._y = self._top

    def _make_room(self, height: float) -> None:
        waiting, self._waiting = self._waiting, []
        blocks = [
            self._page.measure(text, _HEADINGS[level][0]._replace(markup=True, min_size=9), self.width, 35)
            for level, text in waiting
        ]
        needed = sum(
            block.height / MM + sum(_HEADINGS[level][1:]) for (level, _), block in zip(waiting, blocks, strict=True)
        )
        if self._y + needed + height > self._bottom:
            self.page_break()
        for (level, _), block in zip(waiting, blocks, strict=True):
            style, above, below = _HEADINGS[level]
            self._y += above * (self._y > self._top)
            self._page.text(
                block, (self._left, self._y, self.width, block.height / MM), style, ACCENT if level == 2 else INK
            )
            self._y += block.height / MM + below
            if level == 1:
                self._page.rect((self._left, self._y, self.width, 1), ACCENT)
                self._y += 5

    def _row(self, cells: list[TextBlock], columns: list[tuple[float, str]], height: float, is_header: bool) -> None:
        if is_header:
            self._page.rect((self._left, self._y, self.width, height), TINT)
        x = self._left
        for block, (width, align) in zip(cells, columns, strict=False):
            self._page.text(block, (x + 1.5, self._y + 1.7, width - 3, height), SMALL, align=align)
            x += width
        self._y += height
        self._page.line([(self._left, self._y), (self._left + self.width, self._y)], RULE, 0.2)

    def _column_widths(self, rows: Sequence[Sequence[str]], count: int) -> list[float]:
        """Narrow columns get all that they want, and the wide ones share the rest."""
        wanted = [8.0] * count
        for row in rows[:200]:
            for index, cell in enumerate(row):
                block = self._page.measure(cell, SMALL._replace(weight=700), 1e5)
                wanted[index] = max(wanted[index], max(line.width for line in block.lines) * block.size / MM + 4)
        widths, left = [0.0] * count, self.width
        for done, index in enumerate(sorted(range(count), key=wanted.__getitem__)):
            widths[index] = min(wanted[index], left / (count - done))
            left -= widths[index]
        return [width + left / count for width in widths]
