"""Outlines as PDF operators."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from pipeline.diagnostics import quote
from pipeline.draw.errors import DrawError
from pipeline.pdf import Point, Rect
from pipeline.write.remember import Memory

_PULL = 1 - 0.55228  # where the handles of a quarter circle lie
_ICONS = Memory(Path(__file__), "fontTools")


def rectangle(rect: Rect, radius: float = 0) -> str:
    left, bottom, right, top = rect
    radius = min(radius, (right - left) / 2, (top - bottom) / 2)
    if radius <= 0:
        return f"{left:.2f} {bottom:.2f} {right - left:.2f} {top - bottom:.2f} re"
    return _rounded(rect, radius, radius)


def ellipse(rect: Rect) -> str:
    return _rounded(rect, (rect[2] - rect[0]) / 2, (rect[3] - rect[1]) / 2)


def _rounded(rect: Rect, rx: float, ry: float) -> str:
    left, bottom, right, top = rect
    hx, hy = rx * _PULL, ry * _PULL
    return " ".join(
        [
            _step("m", (left + rx, bottom)),
            _step("l", (right - rx, bottom)),
            _step("c", (right - hx, bottom), (right, bottom + hy), (right, bottom + ry)),
            _step("l", (right, top - ry)),
            _step("c", (right, top - hy), (right - hx, top), (right - rx, top)),
            _step("l", (left + rx, top)),
            _step("c", (left + hx, top), (left, top - hy), (left, top - ry)),
            _step("l", (left, bottom + ry)),
            _step("c", (left, bottom + hy), (left + hx, bottom), (left + rx, bottom)),
            "h",
        ]
    )


def through(points: Sequence[Point], closed: bool) -> str:
    return " ".join([_step("m", points[0]), *(_step("l", point) for point in points[1:])]) + " h" * closed


def _step(operator: str, *points: Point) -> str:
    return "".join([f"{x:.2f} {y:.2f} " for x, y in points]) + operator


@lru_cache(maxsize=4096)
def from_icon(data: str) -> str:
    """As `from_svg`. Icons are few, so they are remembered, and most builds need not import fontTools."""
    return str(_ICONS.result(lambda: from_svg(data), data))


@lru_cache(maxsize=4096)
def from_svg(data: str) -> str:
    """Convert SVG path data to PDF operators, keeping its coordinates."""
    from fontTools.pens.recordingPen import RecordingPen
    from fontTools.svgLib.path.parser import parse_path

    try:
        parse_path(data, pen := RecordingPen())
    except (ValueError, IndexError, TypeError, ArithmeticError, AssertionError):
        raise DrawError(
            "bad-layout", f"{quote(data)} is not SVG path data.", 'write it as in "M0 0 L24 0 L12 24 Z"'
        ) from None
    steps, here = [], (0.0, 0.0)
    for verb, points in pen.value:
        if any(not abs(number) < 1e6 for point in points for number in point):
            raise DrawError("bad-layout", f"{quote(data)} goes too far out.", "use smaller numbers")
        if verb == "qCurveTo":
            (cx, cy), end = points
            points = [((x + 2 * cx) / 3, (y + 2 * cy) / 3) for x, y in (here, end)] + [end]
        if verb != "endPath":
            steps.append(_step({"moveTo": "m", "lineTo": "l", "closePath": "h"}.get(verb, "c"), *points))
        here = points[-1] if points else here
    return " ".join(steps)
