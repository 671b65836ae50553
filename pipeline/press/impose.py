"""Faces onto pages: sheets, duplex, gutterfold, and one face to a page."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from pipeline.pdf import MM, Content, Document, Paintable, Rect
from pipeline.press.grid import Point, SheetGrid
from pipeline.press.piece import Advance, Piece, copies, sides

GUTTER = 6 * MM


def prepare(faces: Iterable[Paintable], bleed: float, dpi: int) -> None:
    """Scale the pictures on several cores. Few at a time, since a large one takes a lot of memory."""
    jobs = dict.fromkeys(job for face in dict.fromkeys(faces) for job in face.prepare(bleed, dpi))
    if len(jobs) > 1:
        from concurrent.futures import ThreadPoolExecutor

        pool = ThreadPoolExecutor(min(4, os.cpu_count() or 1))
        try:
            list(pool.map(lambda job: job(), jobs))
        finally:
            pool.shutdown(cancel_futures=True)


def sheets(
    document: Document,
    pieces: Sequence[Piece],
    grid: SheetGrid,
    advance: Advance,
    flip: str | None = None,
    offset: Point = (0, 0),
) -> int:
    """Add pages of fronts, and return their count. With a `flip`, backs follow, moved right and down by `offset`."""
    prepare(
        [face for piece in pieces for face in (piece.front, piece.back)[: 2 if flip else 1]], grid.bleed, document.dpi
    )
    count = 0
    for batch in _batches(pieces, grid.slots):
        slots = [divmod(index, grid.columns) for index in range(len(batch))]
        fronts = Content(document)
        for piece, slot in zip(batch, slots, strict=True):
            fronts.place(piece.front, *grid.corner(*slot), grid.bleed, shared=piece.copies > 1)
        fronts.code.append(grid.crop_marks(grid.corner(*slot) for slot in slots))
        document.add_page(*grid.page, fronts)
        if flip:
            backs = Content(document)
            for piece, slot in zip(batch, slots, strict=True):
                x, y = grid.corner(*grid.behind(*slot, flip))
                turned = not grid.mirrors_columns(flip)  # so that its top lies behind the front's top
                backs.place(piece.back, x + offset[0], y - offset[1], grid.bleed, turned=turned, shared=True)
            document.add_page(*grid.page, backs)
        count += 1
        advance(len(batch))
    return count


def gutterfold(document: Document, pieces: Sequence[Piece], grid: SheetGrid, advance: Advance) -> int:
    """Add pages with fronts on the left, and each back where the fold will lay it behind its front."""
    prepare([face for piece in pieces for face in (piece.front, piece.back)], grid.bleed, document.dpi)
    for batch in _batches(pieces, grid.slots // 2):
        content, corners = Content(document), []
        for index, piece in enumerate(batch):
            row, outward = divmod(index, grid.columns // 2)
            corners += [
                grid.corner(row, grid.columns // 2 - 1 - outward),
                grid.corner(row, grid.columns // 2 + outward),
            ]
            content.place(piece.front, *corners[-2], grid.bleed, shared=piece.copies > 1)
            content.place(piece.back, *corners[-1], grid.bleed, shared=True)
        middle = grid.page[0] / 2
        content.code.append(grid.crop_marks(corners))
        content.code.append(
            f"q 0 G 0.4 w [4 3] 0 d {middle:.3f} {3 * MM:.3f} m {middle:.3f} {grid.page[1] - 3 * MM:.3f} l S Q"
        )
        document.add_page(*grid.page, content)
        advance(len(batch))
    return document.pages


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


def _batches(pieces: Sequence[Piece], size: int) -> Iterator[list[Piece]]:
    stream = copies(pieces)
    while batch := list(islice(stream, size)):
        yield batch
