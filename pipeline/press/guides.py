"""What shows where to cut a sheet: crop marks for a blade, and outlines for scissors. Each is PDF operators."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from pipeline.pdf import MM, PieceOutline, Rect
from pipeline.press.packing import BETWEEN_BLOCKS, SheetFormat, Spot
from pipeline.press.piece import outline_of

_MARK_GAP, _MARK_LENGTH = 0.8 * MM, 4 * MM
_CUT_LINE = 0.4
_Line = tuple[float, float, float, float]
_Position = tuple[PieceOutline, float, float, int]  # a Spot, without its card


def crop_marks(blocks: Sequence[Sequence[Spot]], format: SheetFormat, is_shared: bool) -> str:
    """A mark in line with each cut, outside each block and its bleed. A token has none, unless it has no cut line."""
    marked = (spots for spots in blocks if spots[0].piece.front.shape == "rectangle" or format.cut_lines is False)
    places = (tuple([(outline_of(spot.piece.front), *spot[1:]) for spot in spots]) for spots in marked)
    return _crop_marks(tuple(places), format.bleed, is_shared)


@lru_cache(maxsize=16)  # most sheets are alike
def _crop_marks(blocks: tuple[tuple[_Position, ...], ...], bleed: float, is_shared: bool) -> str:
    lines: list[_Line] = []
    near = bleed + _MARK_GAP
    far = bleed + BETWEEN_BLOCKS / 2 if is_shared else near + _MARK_LENGTH
    for places in blocks:
        cuts = [_cut(*place) for place in places]
        lines += _marks(cuts, near, far, is_shared)
        lines += [(x0, y0, x1, y1) for y0, x0, y1, x1 in _marks(map(_transposed, cuts), near, far, is_shared)]
    return (
        "q 0 G 0.4 w " + " ".join("{:.3f} {:.3f} m {:.3f} {:.3f} l".format(*line) for line in lines) + " S Q"
        if lines
        else ""
    )


def cut_line(spot: Spot, format: SheetFormat) -> str:
    """A piece's outline, in its own box. It lies just outside the cut, so that it goes with the waste."""
    face = spot.piece.front
    is_wanted = face.shape != "rectangle" if format.cut_lines is None else format.cut_lines
    return f"0.25 G {_CUT_LINE} w {outline_of(face).path(_CUT_LINE / 2)} S" if is_wanted else ""


def _cut(outline: PieceOutline, x: float, y: float, turn: int) -> Rect:
    width, height = outline.extent()[:: -1 if turn % 180 else 1]
    return round(x - width / 2, 3), round(y - height / 2, 3), round(x + width / 2, 3), round(y + height / 2, 3)


def _transposed(cut: Rect) -> Rect:
    return cut[1], cut[0], cut[3], cut[2]


def _marks(cuts: Iterable[Rect], near: float, far: float, is_shared: bool) -> list[_Line]:
    """Of the upright cuts. On a shared sheet they stop at a short last row, since another block may lie beyond."""
    ends: dict[float, list[float]] = {}
    for left, bottom, right, top in cuts:
        for x in (left, right):
            ends.setdefault(x, []).extend((bottom, top))
    everything = [y for ys in ends.values() for y in ys]
    spans = {x: ys if is_shared else everything for x, ys in sorted(ends.items())}
    return [
        (x, y + way * near, x, y + way * far) for x, ys in spans.items() for y, way in ((min(ys), -1), (max(ys), 1))
    ]
