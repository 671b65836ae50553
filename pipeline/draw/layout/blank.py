"""Blank cards, from any layout: what its cards have in common is drawn, and the rest is left white to write on."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import partial

from pipeline.draw import paths
from pipeline.draw.colour import BLACK, WHITE
from pipeline.draw.layout.elements import ElementDrawer
from pipeline.draw.layout.keys import STYLE, GetKey, length
from pipeline.draw.layout.model import Element, Layout
from pipeline.draw.marks import Box, Face, Mark
from pipeline.draw.pen import Frame, Paint
from pipeline.expression import LENGTH, TRUTH, Value, as_text

Draw = Callable[[Element, GetKey, Box, Frame], list[Mark]]
_CONTENT = {"text": "text", "picture": "src", "icon": "icon", "path": "d"}  # the key that says what a type shows
_SPACE = Paint((WHITE,), (0.62, 0.62, 0.66), 0.15)
_FIGURES = {("stat", "printed"), ("stat", "figure"), ("stat", "value"), ("cell", "value"), ("cell", "line")}
_LABEL = re.compile(
    r"(?:\*\*)?(?P<label>[^:*\[]{1,60}?)(?: \[down\])?(?::\*\*|:|(?<=[.#?])\*\*)(?=\s|$)"
)  # "**Cost:** 3"
_BORDER = 2.5  # mm
_ROOM_TO_WRITE = "\xa0" * 16


def list_contents(drawer: ElementDrawer) -> None:
    """Make the drawer give marks that only say what each element shows, for `shared_contents`."""

    def listed(element: Element, get: GetKey, box: Box, frame: Frame) -> list[Mark]:
        return [Mark(_content(element, get), (0, 0, 0, 0))]

    drawer.by_type = dict.fromkeys(drawer.by_type, listed)


def shared_contents(faces: Iterable[Face]) -> set[str]:
    """What all of these faces show. They were drawn under `list_contents`."""
    return set.intersection(*({mark.code for mark in face.marks} for face in faces))


def leave_blank(layout: Layout, shared: Collection[str], headers: Collection[str], drawer: ElementDrawer) -> None:
    """Make the drawer keep only the `shared` contents, and put an empty space for each other text and picture.

    A space keeps the labels of its text: the layout's own, and the table's `headers`, which are in lower case.
    """

    def blanked(draw: Draw, element: Element, get: GetKey, box: Box, frame: Frame) -> list[Mark]:
        if _content(element, get) in shared and not _shows_a_cell(element, layout):
            return draw(element, get, box, frame)
        if element.type == "picture":
            return [_picture_space(drawer, box, frame, get("radius", length, 0))] if get("src", bool, False) else []
        if element.type == "text":
            if not (text := get("text", as_text, "").strip()):
                return []
            inside = (box[0] + 0.8, box[1] + 0.35, max(0.1, box[2] - 1.6), max(0.1, box[3] - 0.7))
            labels = draw(element, _as_labels(get, _labels(text, element, headers), box), inside, frame)
            return [_space(drawer, box, frame, 0.35, 0.8), *(replace(mark, flaws=()) for mark in labels)]
        is_plain_shape = element.type not in _CONTENT and not element.values.keys() & {"if", "for"}
        return draw(element, get, box, frame) if is_plain_shape else []

    drawer.by_type = {name: partial(blanked, draw) for name, draw in drawer.by_type.items()}


def _content(element: Element, get: GetKey) -> str:
    key = _CONTENT.get(element.type)
    seed = get("seed", as_text, "") if element.type == "picture" else ""
    return f"{id(element)} {get(key, as_text, '') if key else ''} {seed}"


def _labels(text: str, element: Element, headers: Collection[str]) -> str:
    """Such as "Cost:" of "Cost: 3". A cell that merely starts like that, as "Flying: it may…" does, has none."""
    table: Value = element.toml.data
    for key in element.key:
        table = table[key]
    typed = str(table.get("text"))
    lines = []
    for line in text.splitlines():
        found = filter(None, map(_LABEL.match, re.split(r"\s· ", line)))
        kept = [each[0] for each in found if each["label"].lower() in headers or f"{each['label']}:" in typed]
        lines += [_ROOM_TO_WRITE.join(kept)] if kept else []
    return "\n".join(lines)


def _as_labels(get: GetKey, labels: str, box: Box) -> GetKey:
    """The keys of a text, changed to print its labels dark and to one side."""
    changed: dict[str, Value] = {"text": labels, "colour": BLACK, "stroke": None, "align": "start", "min_size": 3}
    changed["valign"] = "middle" if box[3] < 8 else "top"

    def changed_get(key: str, read: Callable[[Value], Value], default: Value) -> Value:
        return read(None) if key == STYLE else changed[key] if key in changed else get(key, read, default)

    return changed_get


def _shows_a_cell(element: Element, layout: Layout) -> bool:
    """Such an element is left blank even where the cards happen to agree, as a deck of one card does."""
    if element.type not in ("text", "picture") or not (value := element.values.get(_CONTENT[element.type])):
        return False
    names = {path[0] for path in value.paths}
    if "cells" in names | layout.names_used(layout.lets[name] for name in names & layout.lets.keys()):
        return True
    return any(path[-1] not in (TRUTH, LENGTH) and (path[0] == "card" or path[:2] in _FIGURES) for path in value.paths)


def _picture_space(drawer: ElementDrawer, box: Box, frame: Frame, radius: float) -> Mark:
    """Where the picture fills a card, a border stays, so that the blank has a frame."""
    pen = drawer.pen
    left, bottom, right, top = pen.rect(box)
    if pen.cut == "rectangle" and right - left > pen.width - 1 and top - bottom > pen.height - 1:
        box, radius = (box[0] + _BORDER, box[1] + _BORDER, box[2] - 2 * _BORDER, box[3] - 2 * _BORDER), 2
    return _space(drawer, box, frame, 0, radius)


def _space(drawer: ElementDrawer, box: Box, frame: Frame, inset: float, radius: float) -> Mark:
    pen = drawer.pen
    rect = pen.rect((box[0], box[1] + inset, box[2], max(0.1, box[3] - 2 * inset)))
    outline = paths.rectangle(rect, radius * pen.unit) if inset else pen.outline(rect, frame, radius)
    return pen.shape(outline, rect, _SPACE, frame)
