"""A long rulebook's table of contents. Lengths are in millimetres."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from pipeline.draw.sketch import INK, Sketch
from pipeline.rulebook.strips import ACCENT, BODY, QUIET, RULE, SMALL, Strip, height_of, text_strips

_MOST_IN_A_BLOCK = 60  # entries
_GUTTER, _NUMBER, _TWO_COLUMNS = 12, 9, 120


class Heading(NamedTuple):
    level: int
    text: str  # as markup
    page: int


def contents_blocks(
    ruler: Sketch, headings: Sequence[Heading], left: float, width: float, room: float
) -> Iterator[list[tuple[float, list[Strip]]]]:
    """Columns to stand side by side. They list the top level of headings, and the next too if `room` is high enough."""
    top, column = min(each.level for each in headings), (width - _GUTTER) / 2 if width >= _TWO_COLUMNS else width
    listed = [each for each in headings if each.level <= top + 1]
    if sum(7.2 if each.level == top else 4.2 for each in listed) / (2 - (column == width)) + 8 > room:
        listed = [each for each in listed if each.level == top]
    for start in range(0, len(listed), _MOST_IN_A_BLOCK):
        block = listed[start : start + _MOST_IN_A_BLOCK]
        entries = [_entry(ruler, each, each.level == top, column) for each in block]
        above = [0, *accumulate(map(height_of, entries))]
        # The second column starts with a chapter, unless that leaves the two far from level.
        cut = min(
            range(1, len(block)), default=1, key=lambda n: abs(2 * above[n] - above[-1]) + 40 * (block[n].level > top)
        )
        cut = len(block) if column == width else cut
        parts = ((left, entries[:cut]), (left + column + _GUTTER, entries[cut:]))
        yield [(x, [strip for entry in part for strip in entry]) for x, part in parts]


def _entry(ruler: Sketch, heading: Heading, is_chapter: bool, width: float) -> list[Strip]:
    style, inset = (BODY._replace(weight=700, leading=1.25), 0) if is_chapter else (SMALL, 4)
    lines = text_strips(ruler, heading.text, style, width - inset - _NUMBER, INK if is_chapter else QUIET)[:3]

    def draw(page: Sketch, x: float, y: float) -> None:
        if is_chapter:
            page.line([(x, y + 0.7), (x + width, y + 0.7)], RULE, 0.2)
            y += 2.2
        page.text(str(heading.page), (x, y, width, 6), style, ACCENT if is_chapter else QUIET, "right")
        for number, line in enumerate(lines):
            line.draw(page, x + inset, y + number * line.height)

    return [Strip(height_of(lines) + 2.4 * is_chapter, draw)]
