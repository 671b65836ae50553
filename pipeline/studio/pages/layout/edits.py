"""What each of the page's edits does to a layout's text. Each returns the route of the element to select next."""

from collections.abc import Callable
from pathlib import PurePosixPath
from typing import NamedTuple

from pipeline.diagnostics import UsageError, encodable, quote
from pipeline.read.schema import KeyPath
from pipeline.studio.pages.layout.offsets import Written, items_of, shifted_list
from pipeline.studio.pages.layout.side import SHOWN_KEYS, CardSide, ElementRoute
from pipeline.studio.pages.layout.toml_edit import TomlText
from pipeline.studio.web import ApiCall
from rules_engine import OpenDict

FONT_SUFFIXES = (".ttf", ".otf")
_WHOLE_BOX: list[Written] = [0, 0, "w", "h"]  # of an element that has none
_COPY_MM = 2  # a duplicate lies this far from its original
_SETTABLE = SHOWN_KEYS.keys() - {"points"} | {"focus", "art", "seed"}


class Target(NamedTuple):
    """The element to edit. For `add`, `route` is empty."""

    side: CardSide
    toml: TomlText
    array: KeyPath
    route: ElementRoute

    @property
    def key(self) -> KeyPath:
        return (*self.array, self.route[-1])


def printed_scale(key: str, scale: float) -> float:
    """From a key's value in a layout to what prints, where the card has another size than the layout."""
    return min(scale, 1) if key == "min_size" else scale if key in ("size", "stroke_width", "radius") else 1


def _shift(target: Target, call: ApiCall) -> ElementRoute:
    """`by` is the change to x, y, width and height, in printed millimetres."""
    by = [each / target.side.scale for each in _four_numbers(call, "by")]
    drawing = target.side.drawn(target.route)
    if drawing and (corners := drawing.values.get("points")) and any(by[2:]):
        _stretch_points(target, corners, by[2:])
        by[2:] = 0, 0
    _shift_box(target.toml, target.key, by)
    return target.route


def _shift_box(toml: TomlText, key: KeyPath, by: list[float]) -> None:
    if any(round(each, 2) for each in by):
        toml.set((*key, "box"), shifted_list(toml.get((*key, "box")) or _WHOLE_BOX, by))


def _stretch_points(target: Target, corners: list[tuple[float, ...]], by: list[float]) -> None:
    """Points do not follow their box, so a polygon is resized by moving each of them."""
    written = items_of(target.toml.get((*target.key, "points")), len(corners))
    ends = [(min(axis), max(axis)) for axis in zip(*corners, strict=True)]

    def steps(corner: tuple[float, ...]) -> list[float]:
        axes = zip(corner, ends, by, strict=True)
        return [step * (at - low) / (high - low) if high > low else 0 for at, (low, high), step in axes]

    moved = [shifted_list(each, steps(corner)) for each, corner in zip(written, corners, strict=True)]
    target.toml.set((*target.key, "points"), moved)


def _set(target: Target, call: ApiCall) -> ElementRoute:
    toml, written = target.toml, target.toml.get(target.key)
    for key, value in _values(target, call).items():
        if key == "font" and str(value).lower().endswith(FONT_SUFFIXES):
            value = _name_font(target, str(value))
        toml.set((*target.key, "color" if key == "colour" and "color" in written else key), value)
    return target.route


def _name_font(target: Target, file: str) -> str:
    """An element takes a font's file only by a name under `[fonts]`."""
    name = PurePosixPath(file).stem
    if target.toml.get(("fonts", name)) == file:
        return name
    while name in (*target.side.faces.layout.fonts.families, "sans", "fallback"):
        name += "_"
    target.toml.set(("fonts", name), file)
    return name


def _add(target: Target, call: ApiCall) -> ElementRoute:
    box = [round(each / target.side.scale, 2) for each in _four_numbers(call, "box")]
    target.toml.append(target.array, {"type": encodable(call.get("type", str)), "box": box, **_values(target, call)})
    return (len(target.toml.get(target.array)) - 1,)


def _duplicate(target: Target, _: ApiCall) -> ElementRoute:
    target.toml.duplicate(target.key)
    index, step = target.route[-1] + 1, _COPY_MM / target.side.scale
    _shift_box(target.toml, (*target.array, index), [step, step, 0, 0])
    return (*target.route[:-1], index)


def _delete(target: Target, _: ApiCall) -> ElementRoute:
    target.toml.remove(target.key)
    return ()


def _reorder(target: Target, call: ApiCall) -> ElementRoute:
    """`steps` is how many places it comes forward."""
    to = max(0, min(target.route[-1] + call.get("steps", int), len(target.toml.get(target.array)) - 1))
    if to != target.route[-1]:
        target.toml.move(target.key, to)
    return (*target.route[:-1], to)


def _four_numbers(call: ApiCall, name: str) -> list[float]:
    given = call.get(name, list)
    if len(given) != 4 or not all(type(each) in (int, float) and abs(each) <= 5000 for each in given):
        raise UsageError("A box takes four numbers, each from -5000 to 5000 millimetres.")
    return given


def _values(target: Target, call: ApiCall) -> OpenDict:
    """The keys to set, in the layout's own measures. Loading the draft checks them."""

    def read(key: str, value: object) -> object:
        if key in _SETTABLE and isinstance(value, list) and all(isinstance(each, str) for each in value):
            return list(map(encodable, value))
        if key in _SETTABLE and isinstance(value, str | bool):
            return encodable(value) if isinstance(value, str) else value
        if key in _SETTABLE and isinstance(value, int | float) and abs(value) < 1e9:
            return round(value / printed_scale(key, target.side.scale), 2)
        raise UsageError(f"The studio cannot set {quote(key)} to that.")

    return {key: read(key, value) for key, value in call.get("values", dict, {}).items()}


EDITS: dict[str, Callable[[Target, ApiCall], ElementRoute]] = {
    "shift": _shift,
    "set": _set,
    "add": _add,
    "duplicate": _duplicate,
    "delete": _delete,
    "reorder": _reorder,
}
