"""Photos and scans: upright, cropped, scaled to the print's resolution, and embedded once."""

import hashlib
import io
import logging
import math
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple

from PIL import Image

from pipeline.draw.caches import LocalCache
from pipeline.draw.errors import DrawError
from pipeline.draw.images import jpeg
from pipeline.pdf import Document
from pipeline.read import limits

_FORMATS = ("PNG", "JPEG", "WEBP", "TIFF", "GIF", "BMP", "AVIF")  # not EPS, which would start another program
_ORIENTATION = 0x0112
_TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_FLAT_COLOURS = 4096  # up to this it is a drawing, which JPEG would smear
Window = tuple[float, float, float, float]  # left, top, right and bottom, as shares of the picture


class Pixels(NamedTuple):
    """Part of a picture, scaled and encoded for a PDF."""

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


@dataclass(unsafe_hash=True)
class Raster:
    """A photo or scan, known by its header: `pixels` decodes it. Two with the same content are equal."""

    is_vector: ClassVar[Literal[False]] = False
    path: Path = field(compare=False)
    digest: str
    width: float  # upright, in pixels
    height: float
    orientation: int  # as EXIF numbers it
    is_print_ready: bool  # a JPEG that a PDF can hold as it is
    scaled: dict[tuple[Window, tuple[float, float], bool], Pixels] = field(default_factory=LocalCache, compare=False)

    @classmethod
    def open(cls, path: Path, data: bytes) -> "Raster":
        with _decoding(path), _opened(data, path) as image:
            orientation = _orientation(image, data)
            width, height = image.size[:: -1 if orientation >= 5 else 1]
            is_whole = data.rstrip(b"\0").endswith(b"\xff\xd9")
            is_plain = image.mode in ("RGB", "L") and orientation == 1 and not _foreign_profile(image)
            ready = image.format == "JPEG" and is_whole and is_plain
        return cls(path, hashlib.sha256(data).hexdigest()[:16], width, height, orientation, ready)

    def pixels(self, window: Window, size: tuple[float, float], faded: bool) -> Pixels:
        """Scale `window` to no more than `size` pixels, once. Where it passes the picture's edge, the edge runs on."""
        if (key := (window, size, faded)) not in self.scaled:
            self.scaled[key] = self._scale(*key)
        return self.scaled[key]

    def _scale(self, window: Window, size: tuple[float, float], faded: bool) -> Pixels:
        shrink = min(1, size[0] / ((window[2] - window[0]) * self.width))
        is_inside = min(window) > -1e-4 and max(window) < 1 + 1e-4
        share = (window[2] - window[0]) * (window[3] - window[1])
        with _decoding(self.path), _opened(data := self.path.read_bytes(), self.path) as image:
            if self.is_print_ready and is_inside and shrink > 0.7 and share > 0.4 and not faded:
                return Pixels(jpeg.without_metadata(data), _space(image), "DCTDecode", image.size, (0, 0, 1, 1))
            is_photo = image.format in ("JPEG", "MPO")
            image.draft(None, (math.ceil(image.width * shrink), math.ceil(image.height * shrink)))
            image.load()
            upright = image.transpose(_TO_UPRIGHT[self.orientation]) if self.orientation > 1 else image
            cropped, window = _cropped(_in_srgb(upright), window, shrink * self.width)
        alpha = cropped.getchannel("A") if cropped.mode == "RGBA" else None
        mask = zlib.compress(alpha.tobytes(), 3) if alpha and alpha.getextrema() != (255, 255) else None
        cropped = cropped.convert("RGB")
        if faded:
            cropped = cropped.point(lambda value: 128 + value // 2)
        if not is_photo and cropped.getcolors(_FLAT_COLOURS):
            return Pixels(
                zlib.compress(cropped.tobytes(), 3), _space(cropped), "FlateDecode", cropped.size, window, mask
            )
        cropped.info.clear()  # Pillow would write the source's comment again
        cropped.save(encoded := io.BytesIO(), "JPEG", quality=93, subsampling=0)
        return Pixels(encoded.getvalue(), _space(cropped), "DCTDecode", cropped.size, window, mask)


@contextmanager
def _decoding(path: Path) -> Iterator[None]:
    """Turn any failure into `bad-picture`: Pillow has no one error for a damaged file."""
    try:
        yield
    except DrawError:
        raise
    except Exception as error:
        message = "The picture is damaged, or of a kind that we cannot read."
        raise DrawError("bad-picture", message, "save it again as PNG or JPEG", path.name) from error


def _opened(data: bytes, path: Path) -> Image.Image:
    too_large = DrawError("too-large", f"It is past the limit of {limits.PIXELS:,} pixels.", "scale it down", path.name)
    Image.preinit()
    warnings.filterwarnings("ignore", module=r"PIL\.")  # of damaged metadata, and of its own limit on pixels
    logging.getLogger("PIL").setLevel(logging.CRITICAL)
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise too_large from None
    except Exception:
        if not data.startswith(jpeg.START):
            raise
        image = Image.open(io.BytesIO(jpeg.without_metadata(data)), formats=["JPEG"])  # only that may be damaged
    if image.width * image.height > limits.PIXELS:
        raise too_large
    return image


def _orientation(image: Image.Image, data: bytes) -> int:
    """The EXIF orientation, or 1 if it is absent or damaged. Pillow turns a TIFF upright by itself."""
    with suppress(Exception):
        # A PNG's own method decodes all its pixels, in case an EXIF chunk follows them.
        exif = Image.Image.getexif(image) if image.format == "PNG" and b"eXIf" not in data else image.getexif()
        if image.format != "TIFF" and exif.get(_ORIENTATION) in _TO_UPRIGHT:
            return int(exif[_ORIENTATION])
    return 1


def _foreign_profile(image: Image.Image) -> bytes | None:
    """The picture's colour profile, unless it is sRGB."""
    profile = image.info.get("icc_profile")
    return profile if isinstance(profile, bytes) and b"sRGB" not in profile else None


def _space(image: Image.Image) -> str:
    return f"/ColorSpace /Device{'Gray' if image.mode == 'L' else 'RGB'}"


def _in_srgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits of grey, which a plain conversion would clip to white
        image = image.convert("I").point(lambda value: value / 257).convert("L")
    elif image.mode == "F" and not image.point(lambda value: value / 2).convert("L").getbbox():  # from 0 to 1
        image = image.point(lambda value: value * 255)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if (profile := _foreign_profile(image)) and image.mode in (mode, "CMYK"):
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):  # a broken profile is no reason to lose the picture
            return (
                ImageCms.profileToProfile(image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode=mode)
                or image
            )
    return image if image.mode == mode else image.convert(mode)


def _cropped(image: Image.Image, window: Window, full_width: float) -> tuple[Image.Image, Window]:
    """Scale to `full_width`, and crop. Return the window too, since it is widened to whole pixels."""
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
    """Add so many pixels on each side, by repeating the outermost ones."""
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
