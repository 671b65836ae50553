"""A whole book: trial passes choose its type size, and find the pages for its contents."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product

from pipeline.draw.marks import Face
from pipeline.rulebook.flow import Flow
from pipeline.rulebook.pages import PageStyle

LayOut = Callable[[PageStyle], Flow]  # writes the whole rulebook into a new flow
_LONG, _FEWEST_HEADINGS = 6, 3  # for a table of contents: pages, and headings after the title
_MOST_FITTED = 40  # pages: each trial sets the whole book
_TABLE_HEIGHTS = (140, 105)  # mm, of the table's picture: the second may spare a short book a page
_FITS = ((10.5, 1), (10, 1), (11, 1), (9.5, 1), (11.5, 1), (11, 0.92), (11.5, 0.92), (11.5, 0.82))  # size and depth


def book_pages(lay_out: LayOut, style: PageStyle) -> list[Face]:
    """Set in the first of `_FITS` that wastes next to no paper, or else in the one that wastes least."""
    best = lay_out(trial := replace(style, is_trial=True))
    if is_long := best.page_count >= _LONG and len(best.headings) >= _FEWEST_HEADINGS:
        best = lay_out(trial := replace(trial, contents=best.headings))
    heights = _TABLE_HEIGHTS[: 1 if is_long else 2]
    for (size, depth), table_height in [*product(_FITS, heights)][1:] if best.page_count <= _MOST_FITTED else ():
        if best.wasted_pages >= 0.4:
            other = lay_out(replace(trial, type_size=size, depth=depth, table_height=table_height))
            best = min(best, other, key=lambda flow: flow.wasted_pages + 0.3 * (flow.style.depth < 1))
    earlier = [index for index, each in enumerate(best.headings) if each.page == best.page_count - 1]
    if best.wasted_pages >= 0.4 and earlier and best.page_count <= _MOST_FITTED:  # a section may join a thin last page
        best = min(best, lay_out(replace(best.style, turn_before=earlier[-1])), key=lambda flow: flow.wasted_pages)
    return lay_out(replace(best.style, is_trial=False, contents=best.headings if is_long else ())).pages()
