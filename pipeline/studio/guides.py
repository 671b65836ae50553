"""A piece's measures and outlines, as the page's CSS and SVG take them."""

from typing import NamedTuple

from pipeline.pdf import PieceOutline, Shape

BLEED_MM = 3.175


class Guides(NamedTuple):
    """`cut` and `safe` are a token's polygons, in per cent of its picture, which has the bleed. A card has none."""

    style: str
    cut: str = ""
    safe: str = ""

    @classmethod
    def of(cls, size: tuple[float, float], shape: Shape, safe_zone: float) -> "Guides":
        """Lengths are in millimetres."""
        style = f"--w: {size[0]:g}; --h: {size[1]:g}; --safe: {safe_zone:g}"
        if shape == "rectangle":
            return cls(style)

        def polygon(inset: float, form: str, between: str) -> str:
            corners = PieceOutline(shape, *size).corners(-inset)
            shares = (
                [100 * (at + BLEED_MM) / (side + 2 * BLEED_MM) for at, side in zip(each, size, strict=True)]
                for each in corners
            )
            return between.join(form.format(*each) for each in shares)

        style += f"; --outline: polygon({polygon(0, '{:.1f}% {:.1f}%', ', ')})"
        return cls(style, polygon(0, "{:.1f},{:.1f}", " "), polygon(safe_zone, "{:.1f},{:.1f}", " "))
