"""A picture in a box: how it is fitted, where it is cropped, and how it runs on into the bleed."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.diagnostics import and_list, quote
from pipeline.draw import paths
from pipeline.draw.caches import LocalCache
from pipeline.draw.errors import Flaw
from pipeline.draw.images.files import Pictures
from pipeline.draw.marks import Mark
from pipeline.draw.pen import Frame, Pen
from pipeline.pdf import Content, Document, Rect

if TYPE_CHECKING:
    from pipeline.draw.images.raster import Pixels, Raster
    from pipeline.draw.images.svg import Svg

LEAST_DPI = 150
FITS = dict.fromkeys(("cover", "crop", "fill"), "cover") | {
    "contain": "contain",
    "whole": "contain",
    "extend": "extend",
}
_EDGE = 0.4  # points: the strip of a vector picture that runs on, and its overlap, so that no hairline shows
_SPECK = 0.1  # points: running on from a thinner picture could take any number of pixels
_SIDES = {"left": (0, 0.0), "right": (0, 1.0), "top": (1, 0.0), "bottom": (1, 1.0)}


@dataclass(frozen=True, slots=True)
class _ScaleJob:
    """A call of `Raster.pixels`. Equal jobs need doing only once."""

    source: "Raster"
    window: Rect
    size: tuple[float, float]
    faded: bool

    def __call__(self) -> "Pixels":
        return self.source.pixels(self.window, self.size, self.faded)


@dataclass(slots=True, eq=False, kw_only=True)
class PictureMark(Mark):
    """A placed picture. Its operators depend on the bleed and the resolution, so its `code` only identifies it."""

    kind = "picture"
    source: "Raster | Svg"
    start: str  # the operators of its frame
    shown: Rect  # where the whole picture would lie
    visible: Rect
    bleeds: tuple[bool, ...]  # whether each side runs on
    radius: float
    faded: bool
    _painted: dict[tuple[float, int], tuple[str, str, Callable[[Document], str]]] = field(default_factory=LocalCache)

    def paint(self, content: Content, bleed: float) -> None:
        self.declare(content)
        if (key := (bleed, content.document.dpi)) not in self._painted:
            self._painted[key] = self._operators(*key)
        code, name, embed = self._painted[key]
        content.use(name, "XObject", embed)
        content.code.append(code)

    def prepare(self, bleed: float, dpi: int) -> list[Callable[[], object]]:
        return [] if self.source.is_vector else [self._scale_job(self.source, bleed, dpi)]

    def _operators(self, bleed: float, dpi: int) -> tuple[str, str, Callable[[Document], str]]:
        """Return the operators, the name of the XObject that they draw, and the function that embeds it."""
        source, area, under = self.source, self._area(bleed), []
        embed: Callable[[Document], str]
        if source.is_vector:
            is_faint = bool(self.resources)
            name, place = f"V{source.digest}{'f' * is_faint}", self.shown
            embed, under = partial(source.embed, is_faint=is_faint), _run_on(name, place, area)
        else:
            pixels = self._scale_job(source, bleed, dpi)()
            identity = f"{source.digest}{pixels.size}{pixels.window}{self.faded}"
            name, embed = f"I{hashlib.sha256(identity.encode()).hexdigest()[:16]}", pixels.embed
            left, bottom, right, top = self.shown
            x0, y0, x1, y1 = pixels.window
            width, height = right - left, top - bottom
            place = (left + x0 * width, top - y1 * height, left + x1 * width, top - y0 * height)
        clip = f"{self.start}{paths.rectangle(area, self.radius)} W n"
        return "\n".join([clip, *under, _drawn(name, place), "Q"]), name, embed

    def _area(self, bleed: float) -> Rect:
        left, bottom, right, top = (bleed * side for side in self.bleeds)
        return self.visible[0] - left, self.visible[1] - bottom, self.visible[2] + right, self.visible[3] + top

    def _scale_job(self, source: "Raster", bleed: float, dpi: int) -> _ScaleJob:
        x0, y0, x1, y1 = self._area(bleed)
        left, bottom, right, top = self.shown
        width, height = right - left, top - bottom
        window = ((x0 - left) / width, (top - y1) / height, (x1 - left) / width, (top - y0) / height)
        return _ScaleJob(source, window, ((x1 - x0) * dpi / 72, (y1 - y0) * dpi / 72), self.faded)


def place_picture(
    pictures: Pictures,
    path: Path,
    rect: Rect,
    pen: Pen,
    frame: Frame,
    fit: str = "",
    focus: str = "",
    radius: float = 0,
) -> PictureMark:
    """Fit the picture at `path` in `rect`. The mark's flaws say what will print badly."""
    source = pictures.open(path)
    flaws: list[Flaw] = []
    if (mode := FITS.get(fit.strip().lower() or "cover")) is None:
        flaws.append(
            Flaw("bad-fit", f"{quote(fit)} is no way to fit a picture.", "write cover, contain or extend", "fit")
        )
    if (point := _read_focus(focus)) is None:
        hint = "write top, bottom, left, right, top left, or a point such as 30% 20%"
        flaws.append(Flaw("bad-fit", f"{quote(focus)} is no point of a picture.", hint, "focus"))
    left, bottom, right, top = rect
    scales = ((right - left) / source.width, (top - bottom) / source.height)
    scale = max(scales) if mode == "cover" else min(scales)
    width, height = source.width * scale, source.height * scale
    x, y = (point if mode == "cover" else None) or (0.5, 0.5)
    x0 = _slide(left, right - left, width, x)
    y0 = _slide(bottom, top - bottom, height, 1 - y)
    shown = (x0, y0, x0 + width, y0 + height)
    has_edges = min(width, height) > _SPECK
    visible = rect if mode in ("cover", "extend") and has_edges else shown
    if source.is_vector and source.dropped:
        hint = "flatten them in your drawing program, or save the picture as PNG"
        flaws.append(Flaw("svg-feature", f"{path.name} prints without {and_list(source.dropped)}.", hint, "image"))
    if not source.is_vector and 72 / scale < LEAST_DPI - 0.5:
        needed = f"{round(width * 300 / 72)} × {round(height * 300 / 72)}"
        message = f"{path.name} is {source.width} × {source.height} pixels, so it prints at {72 / scale:.0f} dpi."
        flaws.append(Flaw("low-resolution", message, f"use one of {needed} pixels, for 300 dpi", "image"))
    if mode == "extend" and max(scales) > 1.01 * scale:
        gap = max(right - left - width, top - bottom - height) / 2 * 25.4 / 72
        message = f"{path.name} has not the shape of its box. It prints whole, with {gap:.1f} mm added on two sides."
        hint = "pick its own size with --size, or crop it with cover in a fit column"
        flaws.append(Flaw("picture-shape", message, hint, "image"))
    is_paled = pen.ink_saver and source.is_vector  # a photo's pixels are paled instead
    start, resources = (frame._replace(opacity=frame.opacity / 2) if is_paled else frame).start()
    bleeds = pen.at_cut(visible, frame) if has_edges and not radius else (False,) * 4
    look = f"{start}{source.digest} {paths.rectangle(shown)} {paths.rectangle(visible, radius)} {pen.ink_saver}"
    return PictureMark(
        look, frame.bounds(visible), frame.origin, resources, tuple(flaws),
        source=source, start=start, shown=shown, visible=visible, bleeds=bleeds,
        radius=radius, faded=pen.ink_saver,
    )  # fmt: skip


def _drawn(name: str, place: Rect) -> str:
    left, bottom, right, top = place
    return f"q {right - left:.3f} 0 0 {top - bottom:.3f} {left:.3f} {bottom:.3f} cm /{name} Do Q"


def _run_on(name: str, shown: Rect, area: Rect) -> list[str]:
    """Where `area` passes a vector picture, the strip along that edge is stretched to fill it."""

    def spans(axis: int) -> list[tuple[float, float, float, float]]:
        """The start and end of what is seen, and then of the stretched picture."""
        start, end, least, most = *shown[axis::2], *area[axis::2]
        zoom, found = (end - start) / _EDGE, [(start, end, start, end)]
        if least < start - 0.01:
            found.append((least, start + _EDGE, least, least + (start + _EDGE - least) * zoom))
        if most > end + 0.01:
            found.append((end - _EDGE, most, most - (most - end + _EDGE) * zoom, most))
        return found

    return [
        f"q {paths.rectangle((x[0], y[0], x[1], y[1]))} W n {_drawn(name, (x[2], y[2], x[3], y[3]))} Q"
        for x, y in list(product(spans(0), spans(1)))[1:]
    ]


def _slide(start: float, room: float, length: float, focus: float) -> float:
    """Bring the focus as near to the middle as the picture's edges allow."""
    centred = start + room / 2 - focus * length
    return centred if length <= room and focus == 0.5 else min(start, max(start + room - length, centred))


def _read_focus(text: str) -> tuple[float, float] | None:
    point = [0.5, 0.5]
    words = re.findall(r"[a-z]+|\d*\.?\d+ ?%?|[^\s,;-]", text.lower())
    if len(words) == 2 and all(re.match(r"\.?\d", word) for word in words):
        numbers = [float(word.rstrip("% ")) for word in words]
        whole = 100 if "%" in text or max(numbers) > 1 else 1
        return (numbers[0] / whole, numbers[1] / whole) if max(numbers) <= whole else None
    for word in words:
        if word in _SIDES:
            point[_SIDES[word][0]] = _SIDES[word][1]
        elif word not in ("centre", "center", "middle"):
            return None
    return point[0], point[1]
