"""DriveThruCards' PDF/X-1a: CMYK only, no transparency, and no more than 240% ink.

The art is flattened to one CMYK image a face, and the words stay sharp vectors on top of it.
"""

import io
import zlib
from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from PIL import Image, ImageCms

from pipeline.pdf import RGB, Content, Document, pdf_text
from pipeline.press.impose import page_boxes
from pipeline.press.piece import Advance, Piece, copies, sides
from pipeline.press.raster import in_threads, pixel_size, rasterise

BLEED, DPI = 72 / 8, 300
_INK_LIMIT = int(2.39 * 255)  # a shade under, for rounding


class BadProfile(Exception):
    """The file is not a CMYK colour profile."""


class Separation:
    """Converts RGB to CMYK: through a CMYK profile if there is one, and within the limit either way."""

    def __init__(self, profile: bytes | None) -> None:
        self.profile, self._transform = profile, None
        self.condition = "CGATS TR 001"  # SWOP, which the shop prints to
        if profile is not None:
            try:
                opened = ImageCms.getOpenProfile(io.BytesIO(profile))
                intent, flags = (
                    ImageCms.Intent.RELATIVE_COLORIMETRIC,
                    ImageCms.Flags.BLACKPOINTCOMPENSATION | ImageCms.Flags.NOCACHE,
                )
                self._transform = ImageCms.buildTransform(
                    ImageCms.createProfile("sRGB"), opened, "RGB", "CMYK", intent, flags=flags
                )
            except ImageCms.PyCMSError:
                raise BadProfile from None
            self.condition = opened.profile.profile_description or "Custom"

    def image(self, image: Image.Image) -> bytes:
        if self._transform is not None:
            inks = np.asarray(self._transform.apply(image), dtype=np.float32)
        else:
            colours = 255 - np.asarray(image, dtype=np.float32)
            grey = colours.min(axis=2, keepdims=True)
            black = grey * grey / 255  # light tints stay free of black, which would dirty them
            inks = np.concatenate(
                [np.minimum(255, (colours - 0.85 * black) * 255 / (255 - 0.5 * black)), black], axis=2
            )
        room = _INK_LIMIT - inks[..., 3:]
        inks[..., :3] *= np.minimum(1, room / np.maximum(1, inks[..., :3].sum(axis=2, keepdims=True)))
        return inks.astype(np.uint8).tobytes()

    def colour(self, colour: RGB) -> tuple[float, ...]:
        """The inks for text. Grey and near-black take black alone, so that a slip between plates cannot blur them."""
        if max(colour) - min(colour) < 0.06:
            return 0, 0, 0, 1 if max(colour) < 0.2 else 1 - sum(colour) / 3
        pixel = Image.new("RGB", (1, 1), tuple(round(255 * part) for part in colour))
        return tuple(ink / 255 for ink in self.image(pixel))


def drivethru(document: Document, pieces: Sequence[Piece], separation: Separation, advance: Advance) -> None:
    """Add a back and then a front for every copy."""
    document.separate = cache(separation.colour)
    _declare_pdf_x(document, separation)
    faces = [side.face for side in sides(pieces).values()]
    flattened = in_threads(lambda image: zlib.compress(separation.image(image), 3), rasterise(faces, BLEED, DPI, "art"))

    def next_art() -> bytes:
        """The document asks for its late streams in their order, so each face is flattened as it is written."""
        advance(1)
        return next(flattened)

    contents = {}
    for number, face in enumerate(faces):
        width, height = pixel_size(face, BLEED, DPI)
        entries = (
            f"/Type /XObject /Subtype /Image /Width {width} /Height {height} /BitsPerComponent 8 "
            "/ColorSpace /DeviceCMYK"
        )
        content = contents[id(face)] = Content(document)
        content.use(
            f"Art{number}",
            "XObject",
            partial(Document.add_late_stream, read=next_art, entries=entries, encoding="FlateDecode"),
        )
        content.code.append(
            f"q {face.width + 2 * BLEED:.3f} 0 0 {face.height + 2 * BLEED:.3f} 0 0 cm /Art{number} Do Q"
        )
        content.place(face, BLEED, BLEED, BLEED, layer="words")
    for piece in copies(pieces):
        for face in (piece.back, piece.front):
            document.add_page(
                face.width + 2 * BLEED, face.height + 2 * BLEED, contents[id(face)], page_boxes(face, BLEED)
            )


def _declare_pdf_x(document: Document, separation: Separation) -> None:
    intent = "/OutputConditionIdentifier (CGATS TR 001) /RegistryName (http://www.color.org)"
    if separation.profile:
        intent = (
            f"/OutputConditionIdentifier (Custom) /DestOutputProfile {document.add_stream(separation.profile, '/N 4')}"
        )
    document.set_in_catalog(
        "OutputIntents", f"[<< /Type /OutputIntent /S /GTS_PDFX {intent} /Info {pdf_text(separation.condition)} >>]"
    )
    document.info |= {"GTS_PDFXVersion": "(PDF/X-1a:2003)"}
