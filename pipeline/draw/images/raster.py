"""Photos and scans: known by their headers, and decoded upright and in sRGB only when they are painted."""

import hashlib
import io
import logging
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from PIL import Image

from pipeline.draw.caches import LocalCache
from pipeline.draw.errors import DrawError, Flaw
from pipeline.draw.images import jpeg
from pipeline.draw.images.corners import has_round_corners
from pipeline.draw.images.pixels import cropped_pixels
from pipeline.draw.images.scaled import Crop, Pixels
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


@dataclass(unsafe_hash=True)
class Raster:
    """A photo or scan, known by its header: `pixels` decodes it. Two with the same content are equal."""

    vectors: ClassVar[None] = None  # these four are as an `Svg` has them
    linked: ClassVar[tuple[Path, ...]] = ()
    flaws: ClassVar[tuple[Flaw, ...]] = ()
    is_tinted: ClassVar[bool] = False
    path: Path = field(compare=False)
    digest: str
    width: float  # upright, in pixels
    height: float
    orientation: int  # as EXIF numbers it
    is_print_ready: bool  # a JPEG that a PDF can hold as it is
    scaled: dict[Crop, Pixels] = field(default_factory=LocalCache, compare=False)

    @classmethod
    def open(cls, path: Path, data: bytes) -> "Raster":
        with _decoding(path), _opened(data, path) as image:
            orientation = _orientation(image, data)
            width, height = image.size[:: -1 if orientation >= 5 else 1]
            is_whole = data.rstrip(b"\0").endswith(b"\xff\xd9")
            is_plain = image.mode in ("RGB", "L") and orientation == 1 and not _foreign_profile(image)
            ready = image.format == "JPEG" and is_whole and is_plain
        return cls(path, _digest(data), width, height, orientation, ready)

    @property
    def content_key(self) -> str:
        return self.digest

    @property
    def work(self) -> int:
        """The cost of decoding it, in a layout's operations."""
        return int(self.width * self.height) // 100

    @property
    def densities(self) -> tuple[float]:
        return (self.width,)

    def decode(self, data: bytes, shrink: float = 1) -> Image.Image:
        """Its pixels, upright and in sRGB. A JPEG is quicker if it need only be `shrink` times its size."""
        with _decoding(self.path), _opened(data, self.path) as image:
            image.draft(None, (math.ceil(image.width * shrink), math.ceil(image.height * shrink)))
            image.load()
            return _in_srgb(image.transpose(_TO_UPRIGHT[self.orientation]) if self.orientation > 1 else image)

    def pixels(self, crop: Crop) -> Pixels:
        left, top, right, bottom = crop.window
        shrink = min(1, crop.size[0] / ((right - left) * self.width))
        is_inside = min(crop.window) > -1e-4 and max(crop.window) < 1 + 1e-4
        is_near_whole = is_inside and shrink > 0.7 and (right - left) * (bottom - top) > 0.4
        with _decoding(self.path), _opened(data := self.path.read_bytes(), self.path) as image:
            if _digest(data) != self.digest:  # or the cache would have the new pixels under the old content
                message = "The picture changed while the cards were being made."
                raise DrawError("bad-picture", message, "save it again, and then try again", self.path.name)
            if self.is_print_ready and is_near_whole and not crop.is_faded:
                if not (crop.fills_corners and has_round_corners(self.decode(data))):
                    space = f"/ColorSpace /Device{'Gray' if image.mode == 'L' else 'RGB'}"
                    return Pixels(jpeg.without_metadata(data), space, "DCTDecode", image.size, (0, 0, 1, 1))
            is_photo = image.format in ("JPEG", "MPO", "HEIF")
            return cropped_pixels(self.decode(data, shrink), crop, shrink * self.width, True, is_photo)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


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
    formats: tuple[str, ...] = _FORMATS
    if data[4:8] == b"ftyp" and data[8:11] != b"avi":  # HEIC, as phones save photos
        import pi_heif

        pi_heif.register_heif_opener(thumbnails=False)
        formats += ("HEIF",)
    try:
        image = Image.open(io.BytesIO(data), formats=formats)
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


def _in_srgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits of grey, which a plain conversion would clip to white
        image = image.convert("I").point(lambda value: value / 257).convert("L")
    elif image.mode == "F" and not image.point(lambda value: value / 2).convert("L").getbbox():  # from 0 to 1
        image = image.point(lambda value: value * 255)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if profile := _foreign_profile(image):
        from PIL import ImageCms

        # A profile takes a picture's own colours: not a palette's numbers, and no transparency.
        colours = image if image.mode in ("RGB", "L", "CMYK") else image.convert("L" if image.mode == "LA" else "RGB")
        with suppress(ImageCms.PyCMSError):  # a broken profile is no reason to lose the picture
            srgb = ImageCms.createProfile("sRGB")
            if converted := ImageCms.profileToProfile(colours, io.BytesIO(profile), srgb, outputMode="RGB"):
                if mode == "RGBA":
                    converted.putalpha(image.convert(mode).getchannel("A"))
                return converted
    return image if image.mode == mode else image.convert(mode)
