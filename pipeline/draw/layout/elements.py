"""What each type of element draws, once its values are worked out."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from pipeline.diagnostics import did_you_mean, quote
from pipeline.draw import paths
from pipeline.draw.art.styles import STYLES, VIEW, draw_art
from pipeline.draw.colour import BLACK, read_colour
from pipeline.draw.errors import DrawError, Flaw
from pipeline.draw.expression import LENGTH, TRUTH
from pipeline.draw.filters import as_number, as_text
from pipeline.draw.images.picture import FoundPicture, Pictures, place_picture
from pipeline.draw.layout.load import Element, Layout
from pipeline.draw.marks import Mark
from pipeline.draw.pen import Box, Frame, Paint, Pen
from pipeline.draw.text.families import SANS, WEIGHTS
from pipeline.draw.text.text_mark import TextPlacement, preflight, set_words
from pipeline.draw.text.typeset import TextStyle, typeset
from pipeline.pdf import RGB, Rect
from pipeline.read.files import OUTSIDE_HINT, Outside

# Works out one of the element's keys: its name, what reads its value, and its default.
Get = Callable[[str, Callable[[Any], Any], Any], Any]
STYLE = "style"  # no key of a layout: its reader always runs, so that many keys are remembered as one


def length(value: Any) -> float:
    if not -5000 <= (number := as_number(value)) <= 5000:
        raise DrawError("bad-layout", f"{number:g} is too far out for a card.", "give lengths in millimetres")
    return number


def lengths(count: int) -> Callable[[Any], tuple[float, ...]]:
    def read(value: Any) -> tuple[float, ...]:
        values = value if isinstance(value, tuple) else (value,) * (count or 1)
        if count and len(values) != count:
            raise DrawError("bad-layout", f"This needs {count} numbers, and has {len(values)}.", "count them again")
        return tuple(map(length, values))

    return read


def _within(least: float, most: float) -> Callable[[Any], float]:
    def read(value: Any) -> float:
        if not least <= (number := as_number(value)) <= most:
            raise DrawError("bad-layout", f"{number:g} is out of range.", f"give {least} to {most}")
        return number

    return read


def _one_of(known: Any) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        if (word := as_text(value).replace("centre", "center")) not in known:
            raise DrawError("bad-layout", f"{quote(word)} is not known here.", did_you_mean(word, known))
        return word

    return read


def _colours(value: Any) -> tuple[RGB, ...]:
    texts = map(as_text, value[:16] if isinstance(value, tuple | list) else [value])
    return tuple(read_colour(text) for text in texts if text not in ("", "none"))


def _colour(value: Any) -> RGB | None:
    return next(iter(_colours(value)), None)


_SIZE, _LEADING, _SPACING, _PAIR = _within(1, 500), _within(0.5, 5), _within(-0.2, 2), lengths(2)
_WEIGHT, _ALIGN = _one_of(WEIGHTS), _one_of(("start", "left", "center", "right"))
_VALIGN = _one_of(("top", "middle", "center", "bottom"))


class Elements:
    def __init__(self, layout: Layout, pen: Pen, pictures: Pictures, spend: Callable[[int], None]) -> None:
        self._layout, self._pen, self._pictures, self._spend = layout, pen, pictures, spend
        self._family = _one_of((SANS, *layout.fonts.families))
        self._placed = lru_cache(maxsize=4096)(partial(place_picture, pictures))  # many cards may show one picture
        self._labels: dict[Element, tuple[str | None, str]] = {}

    def rect(self, element: Element, get: Get, box: Box, frame: Frame) -> list[Mark]:
        rect, paint, radius = self._pen.rect(box), _paint(get), get("radius", length, 0)
        # A border along the cut is meant to be seen, so only a plain fill runs on into the bleed.
        outline = (
            paths.rectangle(rect, radius * self._pen.unit) if paint.stroke else self._pen.outline(rect, frame, radius)
        )
        return [self._pen.shape(outline, rect, paint, frame)]

    def ellipse(self, element: Element, get: Get, box: Box, frame: Frame) -> list[Mark]:
        return [self._pen.shape(paths.ellipse(rect := self._pen.rect(box)), rect, _paint(get), frame)]

    def polygon(self, element: Element, get: Get, box: Box, frame: Frame) -> list[Mark]:
        given = get("points", lambda points: [_PAIR(point) for point in points], None) or [(0, 0), box[2:]]
        points = [self._pen.point(box[0] + x, box[1] + y) for x, y in given]
        xs, ys = zip(*points, strict=True)
        paint = _paint(get)
        if element.type == "line":
            paint = paint._replace(fill=(), stroke=paint.stroke or BLACK)
        outline = paths.through(points, closed=element.type != "line")
        return [self._pen.shape(outline, (min(xs), min(ys), max(xs), max(ys)), paint, frame)]

    line = polygon

    def path(self, element: Element, get: Get, box: Box, frame: Frame) -> list[Mark]:
        view = get("view", lambda value: tuple(map(_within(0.01, 5000), _PAIR(value))), box[2:])
        paint, data = _paint(get), get("d", as_text, "")
        self._spend(len(data) // 50)
        paint = paint._replace(width=paint.width / min(box[2] / view[0], box[3] / view[1]))
        return [self._pen.drawing([(data, paint)], view, self._pen.rect(box), frame)]

    def icon(self, element: Element, get: Get, box: Box, frame: Frame) -> list[Mark]:
        name = get("icon", lambda value: value and _one_of(self._layout.icons)(value), "")
        return self._icon(frame, get("colour", _colour, None), BLACK, name, self._pen.rect(box)) if name else []

    def _icon(self, frame: Frame, asked: RGB | None, around: RGB, name: str, rect: Rect) -> list[Mark]:
        icon = self._layout.icons[name]
        if icon.picture:
            return [self._placed(icon.picture, rect, self._pen, frame, "contain")]
        colour = self._pen.ink(asked or (read_colour(icon.fill) if icon.fill else around))
        return [self._pen.drawing([(icon.path, Paint((colour,)))], (icon.view, icon.view), rect, frame, is_ink=True)]

    def text(self, element: Element, get: Get, box: Box, frame: Frame) -> list[Mark]:
        if not (text := get("text", as_text, "").strip()):
            return []
        self._spend(len(text) // 4)
        pen, rect = self._pen, self._pen.rect(box)
        style, setting = get(STYLE, lambda _: self._style(get), None)
        block = typeset(text, style, rect[2] - rect[0], rect[3] - rect[1], self._layout.fonts, self._layout.icons)
        icons, words = set_words(block, setting, rect, pen, frame, partial(self._icon, frame, None, setting.colour))
        words.flaws = preflight(text, block, words.bounds, pen, *self._label(element))
        return [*icons, words]

    def _style(self, get: Get) -> tuple[TextStyle, TextPlacement]:
        pen, size = self._pen, get("size", _SIZE, 9)
        style = TextStyle(
            size * pen.scale,
            get("min_size", _SIZE, 6) * min(pen.scale, 1),
            get("font", self._family, SANS),
            WEIGHTS[get("weight", _WEIGHT, "bold" if get("bold", bool, False) else "regular")],
            get("italic", bool, False),
            get("leading", _LEADING, 1.15),
            get("spacing", _SPACING, 0),
            max(0, int(get("lines", length, 0))),
            get("markup", bool, False),
        )
        colour, valign = get("colour", _colour, None) or BLACK, get("valign", _VALIGN, "top")
        return style, TextPlacement(colour, get("align", _ALIGN, "start"), "middle" if valign == "center" else valign)

    def _label(self, element: Element) -> tuple[str | None, str]:
        """The column that a text prints, and where the layout says so."""
        if element not in self._labels:
            used = sorted(
                (path for path in element.values["text"].paths if path[-1] not in (TRUTH, LENGTH)),
                key=lambda path: (path[0] != "card", path != ("card", "text"), path),
            )
            field = (used[0][-1] if used[0][0] == "card" else "_".join(used[0])) if used else None
            at = element.place()
            self._labels[element] = (field, f"{at.column} (line {at.row} of {at.file})")
        return self._labels[element]

    def picture(self, element: Element, get: Get, box: Box, frame: Frame) -> list[Mark]:
        pen, rect, radius = self._pen, self._pen.rect(box), get("radius", length, 0)
        flaws: tuple[Flaw, ...] = ()
        try:
            if path := get("src", self._find, None):
                fit, focus = get("fit", as_text, ""), get("focus", as_text, "")
                return [self._placed(path, rect, pen, frame, fit, focus, radius * pen.unit)]
        except DrawError as error:
            if error.code not in ("bad-picture", "missing-picture"):
                raise
            flaws = (Flaw(error.code, f"{error.file}: {error.message}", error.hint, "image"),)
        style = get("art", lambda value: value and _one_of(STYLES)(value), "")
        if not style:
            return [Mark("", rect, flaws=flaws)] if flaws else []
        parts = draw_art(style, get("seed", as_text, ""), get("colours", _colours, ()))
        mark = pen.drawing(parts, VIEW, rect, frame.clipped(pen.outline(rect, frame, radius)))
        mark.flaws = flaws
        return [mark]

    def _find(self, value: Any) -> Path | None:
        if isinstance(value, FoundPicture) or not value:
            return value.path if value else None
        try:
            path = self._pictures.folder.find(name := as_text(value))
        except Outside:
            raise DrawError("outside-folder", f"{quote(name)} lies outside the deck's folder.", OUTSIDE_HINT) from None
        if path is None:
            raise DrawError("missing-picture", "There is no such picture.", "put it in the deck's folder", name)
        return path


def _paint(get: Get) -> Paint:
    fill, stroke = get("fill", _colours, ()), get("stroke", _colour, None)
    return Paint(fill, stroke, get("stroke_width", length, 0.25), get("dash", lengths(0), ()), get("angle", length, 90))
