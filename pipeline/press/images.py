"""One image for each distinct face, the list to order them by, and an overview."""

import csv
import io
from collections.abc import Iterator, Sequence
from math import ceil, sqrt

from PIL import Image

from pipeline.press.piece import Advance, Piece, by_component, sides
from pipeline.press.raster import cut_out, in_threads, mosaic, pixel_size, png, rasterise
from pipeline.read.delimited import guard

_MOST_IN_OVERVIEW = 60


def face_images(pieces: Sequence[Piece], bleed: float, dpi: int, advance: Advance) -> Iterator[tuple[str, bytes]]:
    distinct = list(sides(pieces).values())
    images = in_threads(lambda image: png(image, dpi), cut_out([side.face for side in distinct], bleed, dpi))
    for side, data in zip(distinct, images, strict=True):
        yield f"{side.stem}.png", data
        advance(1)


def order_list(pieces: Sequence[Piece]) -> bytes:
    """A CSV of how many to order of each image, and with which back, as a shop's form asks."""
    stems, text = sides(pieces), io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["card", "front", "back", "copies", *["component"] * bool(pieces[0].component)])
    for piece in pieces:
        files = (f"{stems[id(face)].stem}.png" for face in (piece.front, piece.back))
        writer.writerow([guard(piece.title), *files, piece.copies, *filter(None, [guard(piece.component)])])
    return text.getvalue().encode("utf-8-sig")


def overview(pieces: Sequence[Piece]) -> bytes:
    """One PNG of the first fronts and a back: of each component in turn, all at one scale."""
    groups = list(by_component(pieces).values())
    most = max(3, _MOST_IN_OVERVIEW // len(groups))
    shown = [[*(piece.front for piece in some[: most - 1]), some[0].back] for some in groups]
    count = sum(map(len, shown))
    across = min(count, ceil(sqrt(2 * count)))
    width = max(min(across, len(faces)) * faces[0].width for faces in shown)
    dpi = min(150, 2400 * 72 / width, 2 * 2400 * 72 / sum(faces[0].height for faces in shown) if groups[1:] else 150)
    parts = []
    for faces in shown:
        columns = min(len(faces), int(width / faces[0].width + 1e-6))
        cell = pixel_size(faces[0], 0, dpi)
        parts.append(mosaic(rasterise(faces, 0, dpi), columns, ceil(len(faces) / columns), cell, 12))
    picture, top = Image.new("RGB", (max(part.width for part in parts), sum(part.height for part in parts)), "white"), 0
    for part in parts:
        picture.paste(part, (0, top))
        top += part.height
    return png(picture, dpi)
