"""Blank cards, from any layout: what its cards have in common is drawn, and the rest is left white to write on."""

from collections.abc import Callable, Collection, Iterable
from functools import partial

from pipeline.draw import paths
from pipeline.draw.colour import WHITE
from pipeline.draw.layout.elements import ElementDrawer
from pipeline.draw.layout.keys import GetKey, length
from pipeline.draw.layout.model import Element
from pipeline.draw.marks import Box, Face, Mark
from pipeline.draw.pen import Frame, Paint
from pipeline.expression import LENGTH, TRUTH, as_text

Draw = Callable[[Element, GetKey, Box, Frame], list[Mark]]
_CONTENT = {"text": "text", "picture": "src", "icon": "icon", "path": "d"}  # the key that says what a type shows
_SPACE = Paint((WHITE,), (0.62, 0.62, 0.66), 0.15)
_FIGURES = {("stat", "printed"), ("stat", "figure"), ("stat", "value"), ("cell", "value"), ("cell", "line")}


def list_contents(drawer: ElementDrawer) -> None:
    """Make the drawer give marks that only say what each element shows, for `shared_contents`."""

    def listed(element: Element, get: GetKey, box: Box, frame: Frame) -> list[Mark]:
        return [Mark(_content(element, get), (0, 0, 0, 0))]

    drawer.by_type = dict.fromkeys(drawer.by_type, listed)


def shared_contents(faces: Iterable[Face]) -> set[str]:
    """What all of these faces show. They were drawn under `list_contents`."""
    return set.intersection(*({mark.code for mark in face.marks} for face in faces))


def leave_blank(shared: Collection[str], drawer: ElementDrawer) -> None:
    """Make the drawer keep only the `shared` contents, and put an empty space for each other text and picture."""

    def blanked(draw: Draw, element: Element, get: GetKey, box: Box, frame: Frame) -> list[Mark]:
        if _content(element, get) in shared and not _shows_a_cell(element):
            return draw(element, get, box, frame)
        if element.type == "picture":
            return [_space(drawer, box, frame, 0, get("radius", length, 0))] if get("src", bool, False) else []
        if element.type == "text":
            return [_space(drawer, box, frame, 0.35, 0.8)] if get("text", as_text, "").strip() else []
        is_plain_shape = element.type not in _CONTENT and not element.values.keys() & {"if", "for"}
        return draw(element, get, box, frame) if is_plain_shape else []

    drawer.by_type = {name: partial(blanked, draw) for name, draw in drawer.by_type.items()}


def _content(element: Element, get: GetKey) -> str:
    key = _CONTENT.get(element.type)
    seed = get("seed", as_text, "") if element.type == "picture" else ""
    return f"{id(element)} {get(key, as_text, '') if key else ''} {seed}"


def _shows_a_cell(element: Element) -> bool:
    """Such an element is left blank even where the cards happen to agree, as a deck of one card does."""
    if element.type not in ("text", "picture") or not (value := element.values.get(_CONTENT[element.type])):
        return False
    return any(path[-1] not in (TRUTH, LENGTH) and (path[0] == "card" or path[:2] in _FIGURES) for path in value.paths)


def _space(drawer: ElementDrawer, box: Box, frame: Frame, inset: float, radius: float) -> Mark:
    pen = drawer.pen
    rect = pen.rect((box[0], box[1] + inset, box[2], max(0.1, box[3] - 2 * inset)))
    outline = paths.rectangle(rect, radius * pen.unit) if inset else pen.outline(rect, frame, radius)
    return pen.shape(outline, rect, _SPACE, frame)
