"""Colours, as layouts write them."""

import re
from functools import lru_cache

from pipeline.diagnostics import quote
from pipeline.draw.errors import DrawError
from pipeline.pdf import RGB

WHITE, BLACK = (1.0, 1.0, 1.0), (0.0, 0.0, 0.0)


@lru_cache(maxsize=4096)
def read_colour(text: str) -> RGB:
    text = text.strip()
    if found := re.fullmatch(r"#?([0-9a-fA-F]{6})|#([0-9a-fA-F]{3})", text):
        red, green, blue = bytes.fromhex(found[1] or "".join(digit * 2 for digit in found[2]))
    else:
        from PIL import ImageColor

        try:
            red, green, blue = (min(255, part) for part in ImageColor.getrgb(text.replace(" ", ""))[:3])
        except ValueError:
            hint = 'write one such as "#c0392b" or "navy"'
            raise DrawError("bad-layout", f"{quote(text)} is not a colour.", hint) from None
    return red / 255, green / 255, blue / 255


def as_hex(colour: RGB) -> str:
    return "#" + bytes(round(255 * part) for part in colour).hex()


@lru_cache(maxsize=4096)
def mix(colour: RGB, other: RGB, share: float) -> RGB:
    share = min(max(share, 0), 1)
    red, green, blue = (a + (b - a) * share for a, b in zip(colour, other, strict=True))
    return red, green, blue


def lightness(colour: RGB) -> float:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


@lru_cache(maxsize=4096)
def operands(colour: RGB) -> str:
    return " ".join(f"{part:.3g}" for part in colour)
