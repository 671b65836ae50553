"""Part of a decoded picture, scaled to the print's resolution and encoded for a PDF."""

import io
import math
import zlib

from PIL import Image

from pipeline.draw.images.corners import with_square_corners
from pipeline.draw.images.scaled import Crop, Pixels, Window

_FLAT_COLOURS = 4096  # up to this it is a drawing, which JPEG would smear


def cropped_pixels(image: Image.Image, crop: Crop, full_width: float, may_lose: bool, is_photo: bool = False) -> Pixels:
    """Scale an RGB or RGBA image to `full_width`, and crop it. If it `may_lose` detail, many colours become a JPEG."""
    cropped, window = _cropped(with_square_corners(image) if crop.fills_corners else image, crop.window, full_width)
    alpha = cropped.getchannel("A") if cropped.mode == "RGBA" else None
    mask = zlib.compress(alpha.tobytes(), 3) if alpha and alpha.getextrema() != (255, 255) else None
    cropped = cropped.convert("RGB")
    if crop.is_faded:
        cropped = cropped.point(lambda value: 128 + value // 2)
    space = "/ColorSpace /DeviceRGB"
    if not may_lose or (not is_photo and cropped.getcolors(_FLAT_COLOURS)):
        return Pixels(zlib.compress(cropped.tobytes(), 3), space, "FlateDecode", cropped.size, window, mask)
    cropped.info.clear()  # Pillow would write the source's comment again
    cropped.save(encoded := io.BytesIO(), "JPEG", quality=93, subsampling=0)
    return Pixels(encoded.getvalue(), space, "DCTDecode", cropped.size, window, mask)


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
