"""A rulebook as a leaflet that folds to the size of a card, and so fits the box. Lengths are in millimetres."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import ceil

from pipeline.draw.marks import Face
from pipeline.draw.sketch import Sketch
from pipeline.draw.text.typeset import TextStyle
from pipeline.languages import CATALOGS
from pipeline.pdf import MM, Paintable
from pipeline.press.sizes import Size
from pipeline.rulebook.book import LayOut
from pipeline.rulebook.pages import PageStyle
from pipeline.rulebook.strips import BODY, QUIET, RULE
from rules_engine.core.messages import Language

SMALLEST = (35, 50)  # of a panel that can hold a paragraph
_WORDS = CATALOGS["rulebook"]
_SIZES = (8, 7.5, 7, 6.5)  # of the type, in points
_LEGEND = 9  # under the panels
MOST_LAYERS = 12  # of paper in a folded leaflet: as thick as the ease of a tuck box


@dataclass(frozen=True)
class LeafletSheet:
    """A page, and the grid of panels in the middle of each of its sides."""

    page: Size
    panel: Size
    columns: int
    rows: int

    @property
    def flip(self) -> str:
        """The edge to flip the sheet on, so that its two sides are the same way up."""
        return "long" if self.page[0] < self.page[1] else "short"

    @property
    def panels(self) -> int:
        return 2 * self.columns * self.rows


def sheets_for(card: Size, paper: Size, margin: float) -> list[LeafletSheet]:
    """Each way to lay panels on this paper, from the fewest to the most. Empty if a panel would be too small."""
    upright = (min(paper), max(paper))
    panel = (min(min(card) - 1, upright[0] - 2 * margin), min(max(card) - 1, upright[1] - 2 * margin - 2 * _LEGEND))
    if panel[0] < SMALLEST[0] or panel[1] < SMALLEST[1]:
        return []
    found = [
        LeafletSheet(page, panel, columns, rows)
        for page, rows, columns in product((upright, upright[::-1]), range(1, 4), range(1, 7))
        if rows <= columns or columns == 1 == rows - 1
        if columns * rows <= MOST_LAYERS
        and columns * panel[0] <= page[0] - 2 * margin + 1e-6
        and rows * panel[1] <= page[1] - 2 * margin - 2 * _LEGEND + 1e-6
    ]
    return sorted(found, key=lambda sheet: (sheet.panels, sheet.rows))


def leaflet_panels(
    lay_out: LayOut, style: PageStyle, sheets: Sequence[LeafletSheet]
) -> tuple[LeafletSheet, list[Face]]:
    """The type size and sheet that take least paper, then waste fewest panels, and then have the largest type."""
    panel, trials = sheets[0].panel, []
    for size in _SIZES:
        zoom = BODY.size / size  # a panel is set as a small page, and then reduced
        trial = replace(style, paper=(panel[0] * zoom, panel[1] * zoom), is_leaflet=True, is_trial=True)
        count = (flow := lay_out(trial)).page_count
        needed = ceil(count / sheets[-1].panels)
        sheet = next(each for each in sheets if each.panels * needed >= count)
        wasted = int(flow.wasted_pages) + max(0, sheet.panels * needed - count - 1)  # a card's back fills one
        is_thin = flow.wasted_pages >= 0.4  # which is worth one size of type, and no more
        trials.append((needed, wasted, 0.75 * is_thin - size, trial, sheet))
        if (needed, wasted, is_thin) == (1, 0, False) or needed > 10:
            break
    *_, trial, sheet = min(trials, key=lambda each: each[:3])
    return sheet, lay_out(replace(trial, is_trial=False)).pages()


def leaflet_pages(
    sheet: LeafletSheet, panels: Sequence[Face], back: Paintable, language: Language, offset: Size
) -> list[Face]:
    """Each sheet's two sides. The card `back` fills the last spare panel, and any others are ruled for notes."""
    (width, height), on_a_side = sheet.panel, sheet.panels // 2
    across, down, sides = sheet.columns * width, sheet.rows * height, 2 * ceil(len(panels) / sheet.panels)
    pages = []
    for side in range(sides):
        page, shift = Sketch(sheet.page), offset if side % 2 else (0, 0)
        left, top = (sheet.page[0] - across) / 2 + shift[0], (sheet.page[1] - down) / 2 + shift[1]
        for place in range(on_a_side):
            x, y = left + place % sheet.columns * width, top + place // sheet.columns * height
            if (index := side * on_a_side + place) < len(panels):
                page.inset(panels[index], x, y, width)
            elif index == sides * on_a_side - 1:
                wide = min(width - 10, (height - 10) * back.width / back.height, back.width / MM)
                page.piece(back, x + (width - wide) / 2, y + (height - wide * back.height / back.width) / 2, wide, RULE)
            else:
                page.text(language.say(_WORDS("notes")), (x + 4, y + 4, width - 8, 6), TextStyle(11, weight=900), QUIET)
                for line in range(16, int(height) - 4, 6):
                    page.line([(x + 4, y + line), (x + width - 4, y + line)], RULE, 0.15)
        if not side % 2:
            for x in (left + width * column for column in range(1, sheet.columns)):
                page.line([(x, top), (x, top + down)], RULE, 0.15, (1.5, 1))
            for y in (top + height * row for row in range(1, sheet.rows)):
                page.line([(left, y), (left + across, y)], RULE, 0.15, (1.5, 1))
            page.rect((left, top, across, down), stroke=QUIET, width=0.2)
            keys = (f"leaflet_{sheet.flip}", "leaflet_rows" if sheet.rows > 1 else "leaflet_row")
            legend = " ".join(language.say(_WORDS(key)) for key in keys)
            wide = max(across, sheet.page[0] * 0.8)
            box = ((sheet.page[0] - wide) / 2, top + down + 2, wide, _LEGEND - 2)
            page.text(legend, box, TextStyle(8, 5), QUIET, "center")
        pages.append(page.face())
    return pages
