"""Faces to pixels. They come from the same PDF operators as the printed cards, so the two cannot differ."""

import os
import struct
import threading
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image, ImageChops

from pipeline.pdf import Content, Document, Layer, Paintable, PieceOutline
from pipeline.press.impose import prepare
from pipeline.press.piece import outline_of

T = TypeVar("T")
_FACES_AT_ONCE = 60  # in one PDF, so that memory stays flat
_ONE_AT_A_TIME = threading.Lock()  # PDFium is not safe in threads


def pixel_size(face: Paintable, bleed: float, dpi: float) -> tuple[int, int]:
    width, height = (max(1, int((side + 2 * bleed) * dpi / 72 + 0.5 + 1e-6)) for side in (face.width, face.height))
    return width, height


def rasterise(
    faces: Sequence[Paintable], bleed: float, dpi: float, layer: Layer = "all", pixels: tuple[int, int] | None = None
) -> Iterator[Image.Image]:
    """An image of each face. With `pixels`, each lies in the middle of that many, and its bleed fills the rest."""

    def margins(face: Paintable) -> tuple[float, float]:
        if pixels is None:
            return bleed, bleed
        return (pixels[0] * 72 / dpi - face.width) / 2, (pixels[1] * 72 / dpi - face.height) / 2

    for start in range(0, len(faces), _FACES_AT_ONCE):
        batch, document = faces[start : start + _FACES_AT_ONCE], Document(dpi=max(150, round(dpi)))
        prepare(batch, max(margins(batch[0])), document.dpi)
        for face in batch:
            content, (x, y) = Content(document), margins(face)
            content.place(face, x, y, max(x, y), layer=layer)
            document.add_page(face.width + 2 * x, face.height + 2 * y, content)
        with _ONE_AT_A_TIME:
            pdf = pypdfium2.PdfDocument(document.save())
        try:
            for index, face in enumerate(batch):
                yield _render(pdf, index, *(pixels or pixel_size(face, bleed, dpi)))
        finally:
            with _ONE_AT_A_TIME:
                pdf.close()


def cut_out(faces: Sequence[Paintable], bleed: float, dpi: float) -> Iterator[Image.Image]:
    """As `rasterise`; but around a circle or a hexagon and its bleed, the image is transparent."""
    for face, image in zip(faces, rasterise(faces, bleed, dpi), strict=True):
        if face.shape != "rectangle":
            image = image.copy()
            image.putalpha(_mask(outline_of(face), bleed, image.size))
        yield image


@lru_cache(maxsize=1)
def _mask(outline: PieceOutline, bleed: float, pixels: tuple[int, int]) -> Image.Image:
    content = Content(document := Document())
    content.code.append(f"1 0 0 1 {bleed:.3f} {bleed:.3f} cm {outline.path(bleed)} f")
    document.add_page(outline.width + 2 * bleed, outline.height + 2 * bleed, content)
    with _ONE_AT_A_TIME:
        pdf = pypdfium2.PdfDocument(document.save())
    mask = ImageChops.invert(_render(pdf, 0, *pixels).convert("L"))
    with _ONE_AT_A_TIME:
        pdf.close()
    return mask


def pdf_page_sizes(path: Path) -> list[tuple[float, float]]:
    """Of a PDF file, in points."""
    with _ONE_AT_A_TIME, closing(pypdfium2.PdfDocument(path)) as pdf:
        return [pdf.get_page_size(index) for index in range(len(pdf))]


def pdf_page(path: Path, index: int, pixels: tuple[int, int]) -> Image.Image:
    with _ONE_AT_A_TIME:
        pdf = pypdfium2.PdfDocument(path)
    try:
        return _render(pdf, index, *pixels)
    finally:
        with _ONE_AT_A_TIME:
            pdf.close()


def _render(pdf: pypdfium2.PdfDocument, index: int, width: int, height: int) -> Image.Image:
    """Render a page at exactly this size, which `page.render` would round up."""
    with _ONE_AT_A_TIME:
        page = pdf[index]
        bitmap = pypdfium2.PdfBitmap.new_native(width, height, pdfium.FPDFBitmap_BGR, rev_byteorder=True)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        pdfium.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, pdfium.FPDF_REVERSE_BYTE_ORDER)
        image: Image.Image = bitmap.to_pil()
        bitmap.close()
        page.close()
    return image


def in_threads(work: Callable[[Image.Image], T], images: Iterable[Image.Image]) -> Iterator[T]:
    """Map `work` over the images, in order, with only a few in memory. Encoding releases the GIL."""
    workers = min(8, os.cpu_count() or 1)
    with ThreadPoolExecutor(workers) as pool:
        waiting: deque[Future[T]] = deque()
        for image in images:
            waiting.append(pool.submit(work, image))
            if len(waiting) > 2 * workers:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)


def png(image: Image.Image, dpi: float) -> bytes:
    """Encode RGB or RGBA with PNG's Up filter alone. Pillow tries five filters a row, and takes twice the time."""
    width, height = image.size
    rows = ImageChops.subtract_modulo(image, image.crop((0, -1, width, height - 1))).tobytes()
    step = len(image.mode) * width
    data = b"".join([b"\2" + rows[start : start + step] for start in range(0, len(rows), step)])
    packer = zlib.compressobj(1, strategy=zlib.Z_RLE)
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6 if image.mode == "RGBA" else 2, 0, 0, 0),
        b"sRGB\0",
        b"pHYs" + struct.pack(">IIB", *[round(dpi / 0.0254)] * 2, 1),
        b"IDAT" + packer.compress(data) + packer.flush(),
        b"IEND",
    ]
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"".join([b"\x89PNG\r\n\x1a\n", *framed])


def mosaic(images: Iterable[Image.Image], columns: int, rows: int, cell: tuple[int, int], gap: int = 0) -> Image.Image:
    sheet = Image.new("RGB", (columns * (cell[0] + gap) + gap, rows * (cell[1] + gap) + gap), "white")
    for index, image in enumerate(images):
        row, column = divmod(index, columns)
        sheet.paste(image, (gap + column * (cell[0] + gap), gap + row * (cell[1] + gap)))
    return sheet
