"""An SVG's elements: their lengths, colours and transforms, and a walk through all that is drawn."""

import math
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from fontTools.misc.transform import Identity, Transform
from lxml import etree
from tinycss2.color4 import Color, parse_color

from pipeline.draw.errors import DrawError
from pipeline.pdf import RGB

Element: TypeAlias = etree._Element
ViewBox = tuple[float, float, float, float]  # x, y, width and height
NAMESPACE = "{http://www.w3.org/2000/svg}"
SHAPES = frozenset({"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"})
TEXTS = frozenset({"text", "tspan", "textPath", "tref"})
# These draw nothing where they stand.
UNDRAWN = frozenset({
    "", "defs", "title", "desc", "metadata", "style", "script", "symbol", "clipPath", "mask", "marker", "pattern",
    "filter", "linearGradient", "radialGradient", "view", "font", "color-profile",
})  # fmt: skip
NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
MOST_SHAPES = 50_000
_UNITS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_INHERITED = re.compile(r"(fill|stroke)(-.*)?|color|visibility|font-family")


class Drawn(NamedTuple):
    """An element where it is drawn. One that is `use`d twice is drawn twice."""

    element: Element
    tag: str
    matrix: Transform  # to the root's viewBox
    style: Mapping[str, str]  # its fill, stroke and the like, with what it inherits


def tag_of(element: Element) -> str:
    """The element's name, or "" if it is not SVG's own, such as an editor's settings."""
    return element.tag[len(NAMESPACE) :] if element.tag.startswith(NAMESPACE) else ""


def by_id(root: Element) -> dict[str, Element]:
    """Each element under its link, such as `#wolf`. The first with an id has it."""
    return {f"#{element.get('id')}": element for element in reversed(root.xpath("//*[@id]"))}


def length(text: str) -> float:
    """A length in pixels. Raises ValueError for one that depends on its place, such as `50%` or `2em`."""
    found = re.fullmatch(rf"\s*({NUMBER})([a-z]*)\s*", text)
    if not found or found[2] not in _UNITS or not math.isfinite(float(found[1])):
        raise ValueError(text)
    return float(found[1]) * _UNITS[found[2]]


def length_or(text: str | None, default: float, whole: float = 0) -> float:
    """A length, a percentage of `whole`, or else the default."""
    try:
        return length(text[:-1]) * whole / 100 if text and text.endswith("%") else length(text or "")
    except ValueError:
        return default


def lengths(text: str) -> list[float]:
    return [length(part) for part in text.replace(",", " ").split()]


def view_box(element: Element) -> ViewBox | None:
    try:
        x, y, width, height = lengths(element.get("viewBox", ""))
    except ValueError:
        return None
    return (x, y, width, height) if min(width, height) > 0 else None


def fitted(view: ViewBox, width: float, height: float, aspect: str = "") -> Transform:
    """From a viewBox to a viewport of this size. `aspect` is its preserveAspectRatio."""
    scale_x, scale_y = width / view[2], height / view[3]
    if "none" not in aspect:
        scale_x = scale_y = (max if "slice" in aspect else min)(scale_x, scale_y)
    x, y = (0 if f"{axis}Min" in aspect else 1 if f"{axis}Max" in aspect else 0.5 for axis in "xY")
    shift = Identity.translate(x * (width - view[2] * scale_x), y * (height - view[3] * scale_y))
    return shift.scale(scale_x, scale_y).translate(-view[0], -view[1])


@lru_cache(maxsize=1024)
def read_paint(text: str) -> tuple[RGB, float] | None:
    """A plain CSS colour and its opacity. None for anything else: `none`, `currentColor` or a gradient."""
    if len(text) > 300:
        return None
    if both := re.fullmatch(r"(?i)light-dark\(((?:[^(),]|\([^()]*\))+),.*\)", text):  # paper is light
        return read_paint(both[1].strip())
    if not isinstance(colour := parse_color(text.partition(" icc-color(")[0]), Color):
        return None
    if colour.space in ("srgb", "hsl", "hwb"):
        parts = colour.to("srgb").coordinates
    else:
        import coloraide  # slow to import, and seldom needed

        try:
            parts = coloraide.Color(text).convert("srgb").coords(nans=False)
        except (ValueError, ArithmeticError):
            return None
    red, green, blue = (min(1, max(0, part or 0)) for part in parts)
    return (red, green, blue), colour.alpha


def as_css(colour: RGB, opacity: float = 1) -> str:
    return f"rgba({','.join(str(round(255 * part)) for part in colour)},{opacity:.3f})"


@lru_cache(maxsize=1024)
def read_transform(text: str) -> Transform | None:
    """None if it is not well formed."""
    matrix, step = Identity, r"(\w+)\s*\(([-+.,\deE\s]*)\)"
    for name, given in re.findall(step, text):
        match name, [float(number) for number in re.findall(NUMBER, given)]:
            case _, numbers if not all(map(math.isfinite, numbers)):
                return None
            case "matrix", [_, _, _, _, _, _] as numbers:
                matrix = matrix.transform(numbers)
            case "translate", [x] | [x, _] as numbers:
                matrix = matrix.translate(*numbers)
            case "scale", [x] | [x, _] as numbers:
                matrix = matrix.scale(*numbers)
            case "rotate", [angle]:
                matrix = matrix.rotate(math.radians(angle))
            case "rotate", [angle, x, y]:
                matrix = matrix.translate(x, y).rotate(math.radians(angle)).translate(-x, -y)
            case "skewX", [angle]:
                matrix = matrix.skew(math.radians(angle), 0)
            case "skewY", [angle]:
                matrix = matrix.skew(0, math.radians(angle))
            case _:
                return None
    return None if re.sub(step, "", text).strip(", \t\n") else matrix


def walk(root: Element) -> Iterator[Drawn]:
    """All that is drawn, from the back to the front, with each `use` followed.

    Refuses too many shapes: ten lines can stand for millions, or for themselves.
    """
    ids, left = by_id(root), MOST_SHAPES
    stack: list[tuple[Element, Transform, Mapping[str, str], Element | None]] = [(root, Identity, {}, None)]
    while stack:
        element, matrix, style, user = stack.pop()
        if (left := left - 1 - len(element.attrib) // 100) < len(stack):
            raise DrawError("too-large", f"It is past the limit of {MOST_SHAPES:,} shapes.", "save it as PNG")
        tag, get = tag_of(element), element.get
        if (tag in UNDRAWN and not (tag == "symbol" and user is not None)) or get("display") == "none":
            continue
        if own := {key: value for key, value in element.items() if value != "inherit" and _INHERITED.fullmatch(key)}:
            style = {**style, **own}
        if "transform" in element.attrib:
            matrix = matrix.transform(read_transform(get("transform")) or Identity)
        if tag in ("svg", "symbol") and element is not root and (view := view_box(element)):
            whole = view_box(root) or view
            width, height = (
                length_or((None if user is None else user.get(key)) or get(key), side, side)
                for key, side in (("width", whole[2]), ("height", whole[3]))
            )
            matrix = matrix.transform(fitted(view, width, height, get("preserveAspectRatio", "")))
        yield Drawn(element, tag, matrix, style)
        if tag == "use" and get("href") in ids:
            moved = matrix.translate(length_or(get("x"), 0), length_or(get("y"), 0))
            stack.append((ids[get("href")], moved, style, element))
        elif tag not in SHAPES:
            stack += [(child, matrix, style, None) for child in reversed(element)]
