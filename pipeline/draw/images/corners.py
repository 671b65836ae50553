"""The rounded corners of a finished card's picture. Left clear or white, they would print as notches in the bleed."""

from collections.abc import Iterable

from PIL import Image

_REACH = 0.12  # of the shorter side: no card's corner is rounder
_GAP_PER_RADIUS = 1 - 0.5**0.5  # along each axis, from a square corner to the middle of a round one
_Colour = tuple[int, ...]


def has_round_corners(image: Image.Image) -> bool:
    return all(_rounding(image, *corner) for corner in _corners(image))


def with_square_corners(image: Image.Image) -> Image.Image:
    """Fill each corner with the colour of the border beside it, if all four are rounded off."""
    if not has_round_corners(image):
        return image
    from PIL import ImageDraw

    filled = image.copy()
    for x, y, right, down in _corners(image):
        radius, colour = _rounding(image, x, y, right, down) or (0, ())
        side = radius + 2  # the arc is drawn further in, to cover its soft edge
        mask = Image.new("L", (side, side), 255)
        ImageDraw.Draw(mask).ellipse((2, 2, 2 * side - 3, 2 * side - 3), 0)
        if right < 0:
            mask = mask.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if down < 0:
            mask = mask.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        filled.paste(colour, (min(x, x + right * (side - 1)), min(y, y + down * (side - 1))), mask)
    return filled


def _corners(image: Image.Image) -> list[tuple[int, int, int, int]]:
    """Each corner's pixel, and the steps that lead inward from it."""
    return [
        (x, y, right, down)
        for x, right in ((0, 1), (image.width - 1, -1))
        for y, down in ((0, 1), (image.height - 1, -1))
    ]


def _rounding(image: Image.Image, x: int, y: int, right: int, down: int) -> tuple[int, _Colour] | None:
    """A corner's radius and the border's colour, or None if it is not rounded off."""
    reach = int(_REACH * min(image.size))

    def pixel(across: int, along: int) -> _Colour:
        return image.getpixel((x + right * across, y + down * along))  # type: ignore[return-value]

    is_clear = pixel(0, 0)[3:] < (128,) and image.mode == "RGBA"

    def blank_run(pixels: Iterable[_Colour]) -> int:
        is_blank = (each[3] < 128 if is_clear else min(each[:3]) > 235 for each in pixels)
        return next((count for count, blank in enumerate(is_blank) if not blank), 0)

    gap, *edges = (blank_run(pixel(n * dx, n * dy) for n in range(reach)) for dx, dy in ((1, 1), (1, 0), (0, 1)))
    if not (0 < gap < 0.6 * min(edges) and max(edges) < 1.5 * min(edges)):
        return None
    radius = round((gap + 1) / _GAP_PER_RADIUS)
    return radius, pixel(radius + 2, 0)
