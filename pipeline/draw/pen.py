"""Drawing shapes. Layouts measure in millimetres from the top left, and PDF in points from the bottom left."""

import hashlib
import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pipeline.draw import paths
from pipeline.draw.colour import BLACK, WHITE, lightness, mix, operands
from pipeline.draw.marks import Box, Mark, MarkOrigin, Resource
from pipeline.pdf import MM, RGB, Point, Rect, Shape

SAFE_MM = 3.2  # from the cut, in which no text should lie
OVERHANG = 12 * MM  # of whatever touches the cut: more than any bleed


class Paint(NamedTuple):
    """A shape's fill and stroke."""

    fill: tuple[RGB, ...] = ()  # several make a gradient
    stroke: RGB | None = None
    width: float = 0.25
    dash: tuple[float, ...] = ()
    angle: float = 90  # of a gradient, clockwise from pointing right


class Frame(NamedTuple):
    """What enclosing elements do to a mark: turn it, clip it and fade it."""

    code: str = ""
    turns: tuple[tuple[float, float, float], ...] = ()
    opacity: float = 1
    origin: MarkOrigin | None = None  # the element being drawn

    def start(self) -> tuple[str, tuple[Resource, ...]]:
        """The operators that open a mark in this frame, and the resources that they name."""
        if self.opacity >= 1:
            return f"q {self.code}", ()
        alpha = max(0, round(self.opacity * 100))
        return f"q {self.code}/A{alpha} gs ", (
            (f"A{alpha}", "ExtGState", f"<< /ca {alpha / 100} /CA {alpha / 100} >>"),
        )

    def turned(self, degrees: float, rect: Rect) -> "Frame":
        """This frame, rotated clockwise about the middle of `rect`."""
        x, y, angle = (rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2, -math.radians(degrees)
        cos, sin = math.cos(angle), math.sin(angle)
        matrix = f"{cos:.5f} {sin:.5f} {-sin:.5f} {cos:.5f} {x - cos * x + sin * y:.3f} {y - sin * x - cos * y:.3f} cm "
        return Frame(self.code + matrix, ((angle, x, y), *self.turns), self.opacity, self.origin)

    def clipped(self, outline: str) -> "Frame":
        return self._replace(code=f"{self.code}{outline} W n ")

    def bounds(self, rect: Rect) -> Rect:
        if not self.turns:
            return rect
        corners = [(x, y) for x in rect[::2] for y in rect[1::2]]
        for angle, cx, cy in self.turns:
            cos, sin = math.cos(angle), math.sin(angle)
            corners = [(cx + cos * (x - cx) - sin * (y - cy), cy + sin * (x - cx) + cos * (y - cy)) for x, y in corners]
        xs, ys = zip(*corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)


UPRIGHT = Frame()


class Pen(NamedTuple):
    """Makes the shape marks of one face, at its scale and with or without `--ink-saver`."""

    width: float  # of the face, in points
    height: float
    scale: float = 1  # of the layout, on a card of another size
    ink_saver: bool = False
    cut: Shape = "rectangle"
    safe: float = SAFE_MM

    @property
    def unit(self) -> float:
        return MM * self.scale

    def rect(self, box: Box) -> Rect:
        x, y, width, height = box
        unit = MM * self.scale
        return x * unit, self.height - (y + height) * unit, (x + width) * unit, self.height - y * unit

    def point(self, x: float, y: float) -> Point:
        return x * self.unit, self.height - y * self.unit

    def at_cut(self, rect: Rect, frame: Frame) -> tuple[bool, bool, bool, bool]:
        """Which sides reach the cut, and so run on into the bleed."""
        if frame.turns:
            return False, False, False, False
        return rect[0] < 0.2, rect[1] < 0.2, rect[2] > self.width - 0.2, rect[3] > self.height - 0.2

    def outline(self, rect: Rect, frame: Frame, radius: float = 0) -> str:
        """A rectangle's path. With square corners, it runs on into the bleed wherever it touches the cut."""
        if radius:
            return paths.rectangle(rect, radius * self.unit)
        left, bottom, right, top = (OVERHANG * side for side in self.at_cut(rect, frame))
        return paths.rectangle((rect[0] - left, rect[1] - bottom, rect[2] + right, rect[3] + top))

    def ink(self, colour: RGB) -> RGB:
        """The colour for text or an icon. Saving ink removes dark backgrounds, so it darkens light text."""
        if self.ink_saver and lightness(colour) > 0.5:
            return mix(colour, BLACK, 1 - 0.2 / lightness(colour))
        return colour

    def shape(self, outline: str, rect: Rect, paint: Paint, frame: Frame = UPRIGHT) -> Mark:
        start, resources = frame.start()
        if self.ink_saver:
            paint = _line_art(paint, frame)
        if len(paint.fill) > 1:
            name, shading = _gradient(rect, paint)
            start += f"q {outline} W n /{name} sh Q "
            resources, paint = (*resources, (name, "Shading", shading)), paint._replace(fill=())
        return Mark(f"{start}{_painted(outline, paint, self.unit)} Q", frame.bounds(rect), frame.origin, resources)

    def drawing(
        self,
        parts: Sequence[tuple[str, Paint]],
        view: Sequence[float],
        rect: Rect,
        frame: Frame,
        is_icon: bool = False,
    ) -> Mark:
        """Draw parts given as SVG path data, fitted and centred in `rect`. Strokes are in the view's units."""
        start, resources = frame.start()
        scale = min((rect[2] - rect[0]) / view[0], (rect[3] - rect[1]) / view[1])
        x, y = (rect[0] + rect[2] - view[0] * scale) / 2, (rect[1] + rect[3] + view[1] * scale) / 2
        code = [f"{start}{scale:.5f} 0 0 {-scale:.5f} {x:.2f} {y:.2f} cm 1 j 1 J"]
        for data, paint in parts:
            if self.ink_saver and not is_icon:
                paint = _line_art(paint, frame, 0.45 / (scale or 1))
            code.append(_painted_part(data, paint, is_icon))
        return Mark(" ".join([*code, "Q"]), frame.bounds(rect), frame.origin, resources)


@lru_cache(maxsize=4096)
def _painted_part(data: str, paint: Paint, is_icon: bool) -> str:
    return _painted((paths.from_icon if is_icon else paths.from_svg)(data), paint, 1)


def _painted(outline: str, paint: Paint, unit: float) -> str:
    fill = f"{operands(paint.fill[0])} rg " if paint.fill else ""
    if paint.stroke is None or paint.width <= 0:
        return f"{fill}{outline} f" if fill else ""
    dash = " ".join(f"{max(0.05, length) * unit:.2f}" for length in paint.dash)
    return f"{fill}{operands(paint.stroke)} RG {paint.width * unit:.2f} w [{dash}] 0 d {outline} {'B' if fill else 'S'}"


def _line_art(paint: Paint, frame: Frame, width: float = 0.16) -> Paint:
    """Save ink: a filled shape becomes its outline, and faint decoration is dropped."""
    colour = paint.stroke or (paint.fill[0] if paint.fill else None)
    if colour is None or frame.opacity < 0.5:
        return Paint()
    edge = mix(colour, BLACK, max(0, 1 - 0.6 / max(lightness(colour), 0.6)))
    return Paint((WHITE,) if paint.fill else (), mix(edge, WHITE, 0.2), width, paint.dash)


def _gradient(rect: Rect, paint: Paint) -> tuple[str, str]:
    dx, dy = math.cos(math.radians(paint.angle)), -math.sin(math.radians(paint.angle))
    x, y = (rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2
    reach = max(0.01, (abs(dx) * (rect[2] - rect[0]) + abs(dy) * (rect[3] - rect[1])) / 2)
    steps = [
        f"<< /FunctionType 2 /Domain [0 1] /N 1 /C0 [{operands(start)}] /C1 [{operands(end)}] >>"
        for start, end in pairwise(paint.fill)
    ]
    bounds = " ".join(f"{n / len(steps):.4f}" for n in range(1, len(steps)))
    shading = (
        f"<< /ShadingType 2 /ColorSpace /DeviceRGB /Extend [true true] "
        f"/Coords [{x - dx * reach:.2f} {y - dy * reach:.2f} {x + dx * reach:.2f} {y + dy * reach:.2f}] "
        f"/Function << /FunctionType 3 /Domain [0 1] /Functions [{' '.join(steps)}] /Bounds [{bounds}] "
        f"/Encode [{'0 1 ' * len(steps)}] >> >>"
    )
    return f"S{hashlib.sha256(shading.encode()).hexdigest()[:12]}", shading
