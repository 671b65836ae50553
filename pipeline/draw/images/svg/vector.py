"""Plain SVG as PDF operators: flat shapes and their strokes, and nothing else.

This is an allow-list. An element, an attribute or a value that is not named here makes the picture resvg's to draw.
"""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from fontTools.misc.transform import Identity, Transform
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path.parser import parse_path

from pipeline.draw.colour import operands
from pipeline.draw.images.svg.tree import NUMBER, SHAPES, Drawn, Element, length, lengths, read_paint, read_transform
from pipeline.pdf import Document, Point

SIDE = 1000  # the drawing is stretched to a square of this side, so that two decimals are enough
_MOST_DATA = 1_000_000  # characters of paths, past which pixels are smaller and quicker
_GROUPS = ("g", "a", "use")
_DRAWN_HERE = {
    "d", "points", "x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "x1", "y1", "x2", "y2", "href", "viewBox",
    "preserveAspectRatio", "transform", "opacity", "color", "visibility", "display", "fill", "fill-rule",
    "fill-opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-linecap", "stroke-linejoin",
    "stroke-miterlimit", "stroke-dasharray", "stroke-dashoffset",
}  # fmt: skip
# What editors write, and cannot change how a flat shape prints.
_NO_EFFECT = re.compile(
    r"\{.*|(data|aria|font|text|stop|solid|flood|color|inline|shape|white)-.*|.*-(spacing|baseline|rendering)|id|class"
    r"|style|version|baseProfile|role|focusable|name|title|lang|target|cursor|pointer-events|overflow|enable-background"
    r"|isolation|clip-rule|line-height|writing-mode|direction|baseline-shift|block-progression|font"
)
_SWITCHED_OFF = {
    **dict.fromkeys(("filter", "mask", "clip-path", "marker-start", "marker-mid", "marker-end"), "none"),
    "vector-effect": "none",
    "mix-blend-mode": "normal",
}
_CAPS, _JOINS = ("butt", "round", "square"), ("miter", "round", "bevel")


class Vectors(NamedTuple):
    """A drawing's operators, and the opacities that they name, in thousandths."""

    code: str
    opacities: tuple[int, ...]

    def embed(self, document: Document, is_faint: bool = False) -> str:
        """Add it as a form on the unit square. One that `is_faint` fades as a whole, and not shape by shape."""
        states = " ".join(f"/A{each} << /ca {each / 1000} /CA {each / 1000} >>" for each in self.opacities)
        entries = (
            f"/Type /XObject /Subtype /Form /BBox [0 0 {SIDE} {SIDE}] /Matrix [{1 / SIDE} 0 0 {-1 / SIDE} 0 1] "
            f"/Resources << {f'/ExtGState << {states} >>' * bool(states)} >>"
        )
        return document.add_stream(self.code.encode(), entries + " /Group << /S /Transparency >>" * is_faint)


def as_vectors(drawn: Sequence[Drawn], to_square: Transform) -> Vectors | None:
    """None unless all of it is on the allow-list. `to_square` leads from the viewBox to the square of `SIDE`."""
    code: list[str] = []
    opacities: set[int] = set()
    try:
        _require(sum(len(each.element.get("d") or each.element.get("points", "")) for each in drawn) < _MOST_DATA)
        for each in drawn:
            _check(each)
            if each.tag in SHAPES and each.style.get("visibility", "visible") == "visible":
                code.append(_shape(each, to_square.transform(each.matrix), opacities))
    except (ValueError, LookupError, TypeError, ArithmeticError, AssertionError):  # as fontTools refuses a path
        return None
    return Vectors("\n".join(code), tuple(sorted(opacities)))


def _require(is_allowed: object) -> None:
    if not is_allowed:
        raise ValueError("not on the allow-list")


def _check(drawn: Drawn) -> None:
    element, is_root = drawn.element, drawn.element.getparent() is None
    _require(drawn.tag in SHAPES or drawn.tag in _GROUPS or (is_root and "transform" not in element.attrib))
    for key, value in element.items():
        if key == "paint-order":
            _require(re.fullmatch(r"normal|(markers )?fill.*", value))
        else:
            _require(key in _DRAWN_HERE or _SWITCHED_OFF.get(key) == value or _NO_EFFECT.fullmatch(key))
    _require(read_transform(element.get("transform", "")) is not None)
    _require(drawn.style.get("visibility", "visible") in ("visible", "hidden", "collapse"))
    if drawn.tag not in SHAPES:
        _require(float(element.get("opacity", 1)) >= 1)  # a faded group fades as a whole
    if drawn.tag == "use":
        lengths(f"{element.get('x', 0)} {element.get('y', 0)}")


def _shape(drawn: Drawn, matrix: Transform, opacities: set[int]) -> str:
    get, scale = drawn.style.get, math.sqrt(abs(matrix.xx * matrix.yy - matrix.xy * matrix.yx))
    _require(scale > 1e-9 and max(map(abs, matrix[:4])) < 100 * scale)
    width = length(get("stroke-width", "1")) * scale
    paints = {
        key: get("color", "black") if paint == "currentColor" else paint
        for key, paint in (("fill", get("fill", "black")), ("stroke", get("stroke", "none") if width else "none"))
        if paint != "none" and (key, drawn.tag) != ("fill", "line")
    }
    opacity = min(1, float(drawn.element.get("opacity", 1)))
    _require(opacity == 1 or len(paints) < 2)  # or else the fill would show through the stroke
    # The path is in the shape's own axes, so that a stroke stretches with it, but at the square's scale and origin.
    axes = Transform(*(part / scale for part in matrix[:4]), 0, 0)
    pen = _PathWriter(axes.inverse().transform(matrix))
    parse_path(_outline(drawn.element, drawn.tag), pen)
    if not (path := " ".join(pen.steps)):
        return ""
    code = ["q" if axes == Identity else f"q {' '.join(f'{part:.6f}' for part in axes[:4])} 0 0 cm"]
    for key, paint in paints.items():
        _require(found := read_paint(paint))
        colour, alpha = found or ((0, 0, 0), 0)
        faded = round(1000 * max(0, alpha * opacity * min(1, float(get(f"{key}-opacity", "1")))))
        opacities.update({faded} - {1000})
        if key == "fill":
            painted = f"{operands(colour)} rg {path} " + {"nonzero": "f", "evenodd": "f*"}[get("fill-rule", "nonzero")]
        else:
            _require(0 < width < 30 * SIDE)
            painted = f"{operands(colour)} RG {width:.3f} w {_line_style(drawn, scale)} {path} S"
        code.append(painted if faded == 1000 else f"q /A{faded} gs {painted} Q")
    return " ".join([*code, "Q"])


def _line_style(drawn: Drawn, scale: float) -> str:
    get = drawn.style.get
    dashes = [each * scale for each in lengths(get("stroke-dasharray", "").removeprefix("none"))]
    offset, limit = length(get("stroke-dashoffset", "0")) * scale, length(get("stroke-miterlimit", "4"))
    _require(all(0.1 < each < 30 * SIDE for each in dashes) and 0 <= offset < 30 * SIDE and 1 <= limit < SIDE)
    dash = " ".join(f"{each:.3f}" for each in dashes * (1 + len(dashes) % 2))
    cap, join = _CAPS.index(get("stroke-linecap", "butt")), _JOINS.index(get("stroke-linejoin", "miter"))
    return f"{cap} J {join} j {limit:.2f} M [{dash}] {offset:.3f} d"


def _outline(element: Element, tag: str) -> str:
    """Any shape as path data, which starts where the standard says, so that dashes do."""

    def get(*keys: str) -> list[float]:
        return [length(element.get(key, "0")) for key in keys]

    if tag == "path":
        data: str = element.get("d", "")
        # fontTools misreads 05 and 5.e1, and skips what it does not know. In an arc, 01 is two flags.
        _require(re.fullmatch(r"(?i)[mzlhvcsqtae\d\s,.+-]*", data))
        _require(not re.search(r"(?<![\d.])0\d|\.(?!\d)", re.sub(r"[Aa][^A-DF-Za-df-z]*", "", data)))
        return data
    if tag == "line":
        return "M{} {}L{} {}".format(*get("x1", "y1", "x2", "y2"))
    if tag in ("polyline", "polygon"):
        _require(not re.sub(NUMBER, "", points := element.get("points", "")).strip(", \t\n"))
        return "M" + " ".join(str(float(each)) for each in re.findall(NUMBER, points)) + "Z" * (tag == "polygon")
    rx, ry = (length(element.get(key) or element.get(other, "0")) for key, other in (("rx", "ry"), ("ry", "rx")))
    if tag == "rect":
        x, y, width, height = get("x", "y", "width", "height")
        rx, ry = min(rx, width / 2), min(ry, height / 2)
    else:
        rx, ry = get("r", "r") if tag == "circle" else (rx, ry)
        (x, y), width, height = get("cx", "cy"), 2 * rx, 2 * ry
    _require(min(rx, ry, width, height) >= 0)
    arc = f"a{rx} {ry} 0 0 1"
    if not (width and height):
        return ""
    if tag != "rect":
        return f"M{x + rx} {y}{arc} {-rx} {ry}{arc} {-rx} {-ry}{arc} {rx} {-ry}{arc} {rx} {ry}z"
    if not (rx and ry):
        return f"M{x} {y}h{width}v{height}h{-width}z"
    across, down = width - 2 * rx, height - 2 * ry
    right_half = f"h{across}{arc} {rx} {ry}v{down}{arc} {-rx} {ry}"
    return f"M{x + rx} {y}{right_half}h{-across}{arc} {-rx} {-ry}v{-down}{arc} {rx} {-ry}z"


class _PathWriter(BasePen):  # type: ignore[misc]
    """Takes a path from fontTools, and writes its steps as PDF operators."""

    def __init__(self, matrix: Transform) -> None:
        super().__init__(None)
        self._matrix = matrix
        self.steps: list[str] = []

    def _step(self, operator: str, *points: Point) -> None:
        numbers = [number for point in self._matrix.transformPoints(points) for number in point]
        _require(all(abs(number) < 30 * SIDE for number in numbers))
        self.steps.append("".join(f"{number:.2f} " for number in numbers) + operator)

    def _moveTo(self, point: Point) -> None:
        self._step("m", point)

    def _lineTo(self, point: Point) -> None:
        self._step("l", point)

    def _curveToOne(self, *points: Point) -> None:
        self._step("c", *points)

    def _closePath(self) -> None:
        self._step("h")
