"""A drawn side as the page takes it: `Scene` in layout/scene.js. Lengths are printed millimetres from the top left."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from math import degrees
from operator import getitem
from typing import Any, TypedDict

from pipeline.diagnostics import Report, capital
from pipeline.draw.errors import DrawError
from pipeline.draw.images.data_uri import data_uri
from pipeline.draw.layout.model import Element
from pipeline.draw.text.text_mark import TextMark
from pipeline.pdf import MM, PieceOutline
from pipeline.press.raster import cut_out, png
from pipeline.studio.diagnostics_json import PageDiagnostic, diagnostic_json
from pipeline.studio.pages.layout.edits import printed_scale
from pipeline.studio.pages.layout.side import CardSide, Drawing, ElementRoute
from rules_engine import OpenDict

_MOST_LAYERS = 5000  # parts within parts can make millions


class LayerJson(TypedDict):
    """`Layer` in layout/scene.js."""

    id: str
    type: str
    written: OpenDict
    file: str
    line: int | None
    part: dict[str, object] | None


class DrawingJson(TypedDict):
    """`Drawing` in layout/scene.js."""

    id: str
    box: list[float]
    turns: list[tuple[float, float, float]]
    points: list[tuple[float, float]]
    hasInk: bool
    words: list[float] | None
    printedSize: float | None
    isFlawed: bool
    values: OpenDict


class SideJson(TypedDict):
    """Most of what layout/scene.js calls a Scene: the editor adds the picture and its own state."""

    card: str
    side: str
    face: str
    stamp: str
    file: str
    look: str
    isPicture: bool
    size: tuple[float, float]
    scale: float
    isCard: bool
    safe: Sequence[tuple[float, float]]
    layers: list[LayerJson]
    drawings: list[DrawingJson]
    diagnostics: list[PageDiagnostic]
    columns: list[tuple[str, str]]
    icons: list[str]
    fonts: list[str]


def picture_of(side: CardSide, pixels: int) -> str:
    """As an address that holds the PNG. `pixels` is for the card's longer side."""
    dpi = max(100, min(pixels, 2400)) * 72 / max(side.face.width, side.face.height)
    try:
        (image,) = cut_out([side.face], 0, dpi)
    except DrawError as error:
        raise error.add_to(Report()) from None
    return data_uri(png(image, dpi))


def scene_of(side: CardSide) -> SideJson:
    faces, own = side.faces, side.faces.layout.files[-1]
    outline = PieceOutline(faces.shape, *faces.size)
    width, height, safe = *faces.size, faces.safe_zone
    square = [(safe, safe), (width - safe, safe), (width - safe, height - safe), (safe, height - safe)]
    uses = Counter(element.part for element in side.layout.elements())
    layers = zip(range(_MOST_LAYERS), _layers(side.elements, (), None, uses), strict=False)
    return {
        "card": side.shown.key,
        "side": side.side,
        "face": side.name,
        "stamp": side.stamp,
        "file": "" if own.is_bundled else own.file,
        "look": faces.layout.name,
        "isPicture": side.is_picture,
        "size": faces.size,
        "scale": side.scale,
        "isCard": faces.shape == "rectangle",
        "safe": square if faces.shape == "rectangle" else outline.corners(-safe),
        "layers": [layer for _, layer in layers],
        "drawings": [_drawing(side, each) for each in side.drawings.values()],
        "diagnostics": [diagnostic_json(each) for each in side.report],
        "columns": _columns(side),
        "icons": list(faces.layout.icons),
        "fonts": list(faces.layout.fonts.families),
    }


def _columns(side: CardSide) -> list[tuple[str, str]]:
    """What a text can be bound to: each template, and its label."""
    found = []
    if item := side.shown.item:
        known = side.faces.values(item, side.name)["card"]
        headers = side.faces.deck.origin.headers
        headers |= {stat.key: stat.label for stat in side.faces.deck.stats}
        for key, header in ({"name": "Name"} | headers).items():
            if key in known and key != "image":
                found.append(
                    (
                        f"{{{{ card{f'.{key}' if key.isidentifier() else f'[{key!r}]'} }}}}",
                        capital(header or key),
                    )
                )
    return [*found, ("{{ deck.title }}", "The deck’s title")]


def _layers(
    elements: list[Element], at: ElementRoute, part: str | None, uses: Counter[str | None]
) -> Iterator[LayerJson]:
    """Each element, whether or not this card draws it, from the front to the back."""
    for index, element in reversed(list(enumerate(elements))):
        written: Any = reduce(getitem, element.key, element.toml.data)  # type: ignore[arg-type]
        yield {
            "id": route_id((*at, index)),
            "type": element.type,
            "written": {
                key.replace("color", "colour"): each
                for key, each in written.items()
                if key not in ("items", "let", "d")
            },
            "file": "" if element.is_bundled else element.toml.file,
            "line": element.place().row,
            "part": None if part is None else {"name": part, "uses": uses[part]},
        }
        yield from _layers(element.items, (*at, index), element.part or part, uses)


def route_id(route: ElementRoute) -> str:
    return ".".join(map(str, route))


def _drawing(side: CardSide, drawing: Drawing) -> DrawingJson:
    assert drawing.frame.origin
    scale, top, values = side.scale, side.face.height, dict(drawing.values)
    box = x, y, *_ = [scale * each for each in drawing.frame.origin.box]
    corners = [(x + scale * across, y + scale * down) for across, down in values.pop("points", ())]
    if corners:
        xs, ys = zip(*corners, strict=True)
        box = [min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)]
    text = next((mark for mark in drawing.marks if isinstance(mark, TextMark) and mark.full_size), None)
    left, bottom, right, high = text.bounds if text else (0, 0, 0, 0)
    return {
        "id": route_id(drawing.route),
        "box": box,
        "turns": [(-degrees(angle), cx / MM, (top - cy) / MM) for angle, cx, cy in drawing.frame.turns[::-1]],
        "points": corners,
        "hasInk": any(mark.code for mark in drawing.marks),
        "words": [left / MM, (top - high) / MM, (right - left) / MM, (high - bottom) / MM] if text else None,
        "printedSize": text.size if text else None,
        "isFlawed": any(mark.flaws for mark in drawing.marks),
        "values": {
            key: value * printed_scale(key, scale) if type(value) in (int, float) else value
            for key, value in values.items()
        },
    }
