"""One image for each distinct face, the list to order them by, and an overview."""

import csv
import io
from collections.abc import Iterator, Sequence
from math import ceil, sqrt

from pipeline.press.piece import Advance, Piece, sides
from pipeline.press.raster import in_threads, mosaic, pixel_size, png, rasterise
from pipeline.read.delimited import guard

_MOST_IN_OVERVIEW = 60


def face_images(pieces: Sequence[Piece], bleed: float, dpi: int, advance: Advance) -> Iterator[tuple[str, bytes]]:
    distinct = list(sides(pieces).values())
    images = in_threads(lambda image: png(image, dpi), rasterise([side.face for side in distinct], bleed, dpi))
    for side, data in zip(distinct, images, strict=True):
        yield f"{side.stem}.png", data
        advance(1)


def order_list(pieces: Sequence[Piece]) -> bytes:
    """A CSV of how many to order of each image, and with which back, as a shop's form asks."""
    stems, text = sides(pieces), io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["card", "front", "back", "copies"])
    for piece in pieces:
        writer.writerow(
            [guard(piece.title), *(f"{stems[id(face)].stem}.png" for face in (piece.front, piece.back)), piece.copies]
        )
    return text.getvalue().encode("utf-8-sig")


def overview(pieces: Sequence[Piece]) -> bytes:
    """One PNG of the first fronts and a back."""
    faces = [*(piece.front for piece in pieces[: _MOST_IN_OVERVIEW - 1]), pieces[0].back]
    columns = min(len(faces), ceil(sqrt(2 * len(faces))))
    dpi = min(150, 2400 / columns * 72 / faces[0].width)
    return png(
        mosaic(rasterise(faces, 0, dpi), columns, ceil(len(faces) / columns), pixel_size(faces[0], 0, dpi), 12), dpi
    )
