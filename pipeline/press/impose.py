"""Faces onto pages: sheets, duplex, gutterfold, and one face to a page."""

import os
import time
from collections.abc import Iterable, Sequence

from pipeline.pdf import MM, Content, Document, Paintable, Point, Rect
from pipeline.press.guides import crop_marks, cut_line
from pipeline.press.packing import SheetFormat, SheetPlan, Spot
from pipeline.press.piece import Advance, Piece, copies, sides

GUTTER = 6 * MM
_QUICK_SECONDS = 0.02  # to fetch a small deck's pictures from the cache, which would not repay threads
_TURNS = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}  # cosine and sine


def prepare(faces: Iterable[Paintable], bleed: float, dpi: int) -> None:
    """Scale the pictures on several cores. Few at a time, since a large one takes a lot of memory."""
    jobs = list(dict.fromkeys(job for face in dict.fromkeys(faces) for job in face.prepare(bleed, dpi)))
    started = time.monotonic()
    while jobs and time.monotonic() < started + _QUICK_SECONDS:
        jobs.pop(0)()
    if jobs:
        from concurrent.futures import ThreadPoolExecutor

        pool = ThreadPoolExecutor(min(4, os.cpu_count() or 1))
        try:
            list(pool.map(lambda job: job(), jobs))
        finally:
            pool.shutdown(cancel_futures=True)


def sheets(
    document: Document, plan: SheetPlan, advance: Advance, flip: str | None = None, offset: Point = (0, 0)
) -> None:
    """Add pages of fronts. With a `flip`, each is followed by its backs, moved right and down by `offset`."""
    bleed, (width, height) = plan.format.bleed, plan.page
    prepare(
        [face for piece in plan.pieces for face in (piece.front, piece.back)[: 1 + bool(flip)]], bleed, document.dpi
    )
    turns_like_a_book = (flip == "long") == (width <= height)  # or else like a calendar
    for blocks in plan:
        spots = [spot for block in blocks for spot in block]
        fronts = _fronts(document, spots, plan.format)
        fronts.code.append(crop_marks(blocks, plan.format, len(blocks) > 1))
        document.add_page(width, height, fronts)
        if flip:
            backs = Content(document)
            for spot in spots:
                piece, x, y, turn = _behind(spot, plan.page, turns_like_a_book)
                _place(backs, piece.back, Spot(piece, x + offset[0], y - offset[1], turn), bleed, shared=True)
            document.add_page(width, height, backs)
        advance(len(spots))


def gutterfold(document: Document, plan: SheetPlan, advance: Advance) -> None:
    """Add pages with fronts on the left, and each back where the fold will lay it behind its front."""
    bleed, (width, height) = plan.format.bleed, plan.page
    prepare([face for piece in plan.pieces for face in (piece.front, piece.back)], bleed, document.dpi)
    for blocks in plan:
        spots = [spot for block in blocks for spot in block]
        content = _fronts(document, spots, plan.format)
        backs = [[_behind(spot, plan.page, turns_like_a_book=True) for spot in block] for block in blocks]
        for spot in (spot for block in backs for spot in block):
            _place(content, spot.piece.back, spot, bleed, shared=True)
        content.code.append(
            crop_marks(blocks + backs if blocks[1:] else [spots + backs[0]], plan.format, len(blocks) > 1)
        )
        content.code.append(
            f"q 0 G 0.4 w [4 3] 0 d {width / 2:.3f} {3 * MM:.3f} m {width / 2:.3f} {height - 3 * MM:.3f} l S Q"
        )
        document.add_page(width, height, content)
        advance(len(spots))


def _fronts(document: Document, spots: Sequence[Spot], format: SheetFormat) -> Content:
    content = Content(document)
    for spot in spots:
        _place(content, spot.piece.front, spot, format.bleed, shared=spot.piece.copies > 1)
    content.code += [f"q {_matrix(spot)} {line} Q" for spot in spots if (line := cut_line(spot, format))]
    return content


def _behind(spot: Spot, page: Point, turns_like_a_book: bool) -> Spot:
    """Where the back goes, so that its top lies behind the front's top."""
    if turns_like_a_book:
        return Spot(spot.piece, page[0] - spot.x, spot.y, -spot.turn % 360)
    return Spot(spot.piece, spot.x, page[1] - spot.y, 180 - spot.turn)


def _place(content: Content, face: Paintable, spot: Spot, bleed: float, shared: bool) -> None:
    if spot.turn:
        content.code.append(f"q {_matrix(spot)}")
        content.place(face, 0, 0, bleed, shared=shared)
        content.code.append("Q")
    else:
        content.place(face, spot.x - face.width / 2, spot.y - face.height / 2, bleed, shared=shared)


def _matrix(spot: Spot) -> str:
    """The operator that leads from the page to the box of the spot's piece."""
    cos, sin = _TURNS[spot.turn]
    x, y = spot.piece.front.width / 2, spot.piece.front.height / 2
    return f"{cos} {sin} {-sin} {cos} {spot.x - cos * x + sin * y:.3f} {spot.y - sin * x - cos * y:.3f} cm"


def single_faces(document: Document, pieces: Sequence[Piece], bleed: float, advance: Advance) -> None:
    """Add a page for every copy's front, and then for each distinct back."""
    backs = {id(piece.back): piece.back for piece in pieces}
    prepare((side.face for side in sides(pieces).values()), bleed, document.dpi)
    for piece in copies(pieces):
        face_page(document, piece.front, bleed, shared=piece.copies > 1)
        advance(1)
    for back in backs.values():
        face_page(document, back, bleed)


def face_page(document: Document, face: Paintable, bleed: float = 0, *, shared: bool = False) -> None:
    content = Content(document)
    content.place(face, bleed, bleed, bleed, shared=shared)
    document.add_page(face.width + 2 * bleed, face.height + 2 * bleed, content, page_boxes(face, bleed))


def page_boxes(face: Paintable, bleed: float) -> dict[str, Rect]:
    return {
        "TrimBox": (bleed, bleed, bleed + face.width, bleed + face.height),
        "BleedBox": (0, 0, face.width + 2 * bleed, face.height + 2 * bleed),
    }
