"""Photos and scans: upright, cropped, scaled to the print's resolution, and embedded once."""

import hashlib
import io
import math
import re
import warnings
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

from pipeline.draw.errors import DrawError
from pipeline.pdf import Document
from pipeline.read import limits

_FORMATS = ("PNG", "JPEG", "WEBP", "TIFF", "GIF", "BMP", "AVIF")  # not EPS, which would start another program
_ORIENTATION = 0x0112
_UNREADABLE = (OSError, ValueError, SyntaxError, EOFError)
_FLAT_COLOURS = 4096  # up to this it is a drawing, which JPEG would smear
Window = tuple[float, float, float, float]  # left, top, right and bottom, as shares of the picture


class Pixels(NamedTuple):
    data: bytes
    entries: str
    encoding: str
    size: tuple[int, int]
    window: Window  # that the data covers
    alpha: bytes | None = None

    def embed(self, document: Document) -> str:
        image = f"/Type /XObject /Subtype /Image /Width {self.size[0]} /Height {self.size[1]} /BitsPerComponent 8"
        mask = self.alpha and document.add_stream(self.alpha, f"{image} /ColorSpace /DeviceGray", "FlateDecode")
        return document.add_stream(
            self.data, f"{image} {self.entries}" + (f" /SMask {mask}" if mask else ""), self.encoding
        )


@dataclass(eq=False)
class Raster:
    path: Path
    digest: str
    width: float  # upright, in pixels
    height: float
    is_print_ready: bool  # a JPEG that a PDF can hold as it is

    @classmethod
    def open(cls, path: Path, data: bytes) -> "Raster":
        try:
            with _opened(io.BytesIO(data), path) as image:
                orientation = image.getexif().get(_ORIENTATION, 1) if image.format != "PNG" or b"eXIf" in data else 1
                is_turned = orientation in (5, 6, 7, 8) and image.format != "TIFF"  # whose size is already upright
                width, height = image.size[:: -1 if is_turned else 1]
                is_whole = data.rstrip(b"\0").endswith(b"\xff\xd9")
                is_plain = (
                    image.mode in ("RGB", "L")
                    and orientation == 1
                    and b"sRGB" in image.info.get("icc_profile", b"sRGB")
                )
                ready = image.format == "JPEG" and is_whole and is_plain
        except _UNREADABLE:
            raise _damaged(path) from None
        return cls(path, hashlib.sha256(data).hexdigest()[:16], width, height, ready)

    def pixels(self, window: Window, size: tuple[float, float], faded: bool) -> Pixels:
        """`window` at no more than `size` pixels. Where it passes the picture's edge, the edge runs on."""
        shrink = min(1, size[0] / ((window[2] - window[0]) * self.width))
        is_inside = min(window) > -1e-4 and max(window) < 1 + 1e-4
        share = (window[2] - window[0]) * (window[3] - window[1])
        try:
            data = self.path.read_bytes()
            with _opened(io.BytesIO(data), self.path) as image:
                if self.is_print_ready and is_inside and shrink > 0.7 and share > 0.4 and not faded:
                    return Pixels(_without_notes(data), _space(image), "DCTDecode", image.size, (0, 0, 1, 1))
                is_photo = image.format in ("JPEG", "MPO")
                image.draft(None, (math.ceil(image.width * shrink), math.ceil(image.height * shrink)))
                cropped, window = _cropped(_in_srgb(ImageOps.exif_transpose(image)), window, shrink * self.width)
        except _UNREADABLE:
            raise _damaged(self.path) from None
        alpha = cropped.getchannel("A") if cropped.mode == "RGBA" else None
        mask = zlib.compress(alpha.tobytes(), 3) if alpha and alpha.getextrema() != (255, 255) else None
        cropped = cropped.convert("RGB")
        if faded:
            cropped = cropped.point(lambda value: 128 + value // 2)
        if not is_photo and cropped.getcolors(_FLAT_COLOURS):
            return Pixels(
                zlib.compress(cropped.tobytes(), 3), _space(cropped), "FlateDecode", cropped.size, window, mask
            )
        cropped.save(jpeg := io.BytesIO(), "JPEG", quality=93, subsampling=0)
        return Pixels(jpeg.getvalue(), _space(cropped), "DCTDecode", cropped.size, window, mask)


def _opened(stream: io.BytesIO, path: Path) -> Image.Image:
    too_large = DrawError("too-large", f"It is past the limit of {limits.PIXELS:,} pixels.", "scale it down", path.name)
    Image.preinit()
    warnings.simplefilter("ignore", Image.DecompressionBombWarning)
    try:
        image = Image.open(stream, formats=_FORMATS)
    except Image.DecompressionBombError:
        raise too_large from None
    except KeyError:  # it is none of the others, and this Pillow has no AVIF
        raise _damaged(path) from None
    if image.width * image.height > limits.PIXELS:
        raise too_large
    return image


def _damaged(path: Path) -> DrawError:
    return DrawError(
        "bad-picture",
        "The picture is damaged, or of a kind that we cannot read.",
        "save it again as PNG or JPEG",
        path.name,
    )


def _space(image: Image.Image) -> str:
    return f"/ColorSpace /Device{'Gray' if image.mode == 'L' else 'RGB'}"


def _without_notes(jpeg: bytes) -> bytes:
    """A camera's notes can say where a photo was taken, and decks get shared."""
    kept, at = [jpeg[:2]], 2
    while re.match(rb"\xff[\xe0-\xef\xfe]", jpeg[at : at + 2]):
        end = at + 2 + int.from_bytes(jpeg[at + 2 : at + 4])
        if jpeg[at + 1] in (0xE0, 0xEE):  # these two say how its colours are coded
            kept.append(jpeg[at:end])
        at = end
    return b"".join([*kept, jpeg[at:]])


def _in_srgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits of grey, which a plain conversion would clip to white
        image = image.convert("I").point(lambda value: value / 257).convert("L")
    elif image.mode == "F" and not image.point(lambda value: value / 2).convert("L").getbbox():  # from 0 to 1
        image = image.point(lambda value: value * 255)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if (profile := image.info.get("icc_profile")) and b"sRGB" not in profile and image.mode in (mode, "CMYK"):
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):  # a broken profile is no reason to lose the picture
            return (
                ImageCms.profileToProfile(image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode=mode)
                or image
            )
    return image if image.mode == mode else image.convert(mode)


def _cropped(image: Image.Image, window: Window, full_width: float) -> tuple[Image.Image, Window]:
    """On the pixel grid of the picture scaled to `full_width`, and so with a window a little wider than asked."""
    width = max(1, round(full_width))
    height = max(1, round(full_width * image.height / image.width))
    left, top = math.floor(window[0] * width + 1e-3), math.floor(window[1] * height + 1e-3)
    right = max(left + 1, math.ceil(window[2] * width - 1e-3))
    bottom = max(top + 1, math.ceil(window[3] * height - 1e-3))
    x0, y0, x1, y1 = max(left, 0), max(top, 0), min(right, width), min(bottom, height)
    source = (
        x0 * image.width / width,
        y0 * image.height / height,
        x1 * image.width / width,
        y1 * image.height / height,
    )
    inner = image.resize((x1 - x0, y1 - y0), Image.Resampling.LANCZOS, source, reducing_gap=2)
    if (x0, y0, x1, y1) != (left, top, right, bottom):
        inner = _with_edges(inner, x0 - left, y0 - top, right - x1, bottom - y1)
    return inner, (left / width, top / height, right / width, bottom / height)


def _with_edges(image: Image.Image, left: int, top: int, right: int, bottom: int) -> Image.Image:
    width, height = image.size
    whole = Image.new(image.mode, (left + width + right, top + height + bottom))
    whole.paste(image, (left, top))
    for strip, target in (
        ((left, top, left + 1, top + height), (0, top, left, top + height)),
        ((left + width - 1, top, left + width, top + height), (left + width, top, whole.width, top + height)),
        ((0, top, whole.width, top + 1), (0, 0, whole.width, top)),
        ((0, top + height - 1, whole.width, top + height), (0, top + height, whole.width, whole.height)),
    ):
        if min(size := (target[2] - target[0], target[3] - target[1])):
            whole.paste(whole.crop(strip).resize(size, Image.Resampling.NEAREST), target)
    return whole
