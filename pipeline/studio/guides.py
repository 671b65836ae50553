"""A piece's measures and outlines, as the page's CSS and SVG take them."""

from typing import NamedTuple

from pipeline.pdf import PieceOutline, Shape

BLEED_MM = 3.175  # of a deck that sets none


class Guides(NamedTuple):
    """`cut` and `safe` are a token's polygons, in per cent of its picture, which has the bleed. A card has none."""

    style: str
    cut: str = ""
    safe: str = ""
    bleed: float = BLEED_MM

    @classmethod
    def of(cls, size: tuple[float, float], shape: Shape, safe_zone: float, bleed: float) -> "Guides":
        """Lengths are in millimetres."""
        style = f"--w: {size[0]:g}; --h: {size[1]:g}; --safe: {safe_zone:g}; --bleed: {bleed:g}"
        if shape == "rectangle":
            return cls(style, bleed=bleed)

        def polygon(inset: float, form: str, between: str) -> str:
            corners = PieceOutline(shape, *size).corners(-inset)
            shares = (
                [100 * (at + bleed) / (side + 2 * bleed) for at, side in zip(each, size, strict=True)]
                for each in corners
            )
            return between.join(form.format(*each) for each in shares)

        style += f"; --outline: polygon({polygon(0, '{:.1f}% {:.1f}%', ', ')})"
        return cls(style, polygon(0, "{:.1f},{:.1f}", " "), polygon(safe_zone, "{:.1f},{:.1f}", " "), bleed)
