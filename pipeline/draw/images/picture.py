"""A picture in a box: how it is fitted, where it is cropped, and how it runs on into the bleed."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pipeline.diagnostics import and_list, quote
from pipeline.draw import paths
from pipeline.draw.errors import DrawError, Flaw
from pipeline.draw.marks import Mark
from pipeline.draw.pen import Frame, Pen
from pipeline.pdf import Content, Document, Rect
from pipeline.read import limits
from pipeline.read.files import Folder

if TYPE_CHECKING:
    from pipeline.draw.images.raster import Pixels, Raster
    from pipeline.draw.images.svg import Svg

LEAST_DPI = 150
FITS = {
    "cover": "cover",
    "crop": "cover",
    "fill": "cover",
    "contain": "contain",
    "whole": "contain",
    "extend": "extend",
}
_EDGE = 0.4  # points: the strip of a vector picture that runs on, and its overlap, so that no hairline shows
_SPECK = 0.1  # points: running on from a thinner picture could take any number of pixels
_SIDES = {"left": (0, 0.0), "right": (0, 1.0), "top": (1, 0.0), "bottom": (1, 1.0)}


class FoundPicture(str):
    """A picture's name, with the file that the deck has already found and allowed. No expression can make one."""

    path: Path

    def __new__(cls, name: str, path: Path) -> "FoundPicture":
        found = super().__new__(cls, name)
        found.path = path
        return found


class Pictures:
    """Opens each file once, for as long as it does not change."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._opened: dict[Path, tuple[tuple[int, int], Raster | Svg]] = {}
        self._pixels: dict[Any, Callable[[], Pixels]] = {}

    def open(self, path: Path) -> "Raster | Svg":
        try:
            status = path.stat()
            stamp = (status.st_mtime_ns, status.st_size)
            if path in self._opened and self._opened[path][0] == stamp:
                return self._opened[path][1]
            if status.st_size > 4 * limits.FILE_BYTES:
                raise DrawError(
                    "too-large",
                    f"It is past the limit of {limits.FILE_BYTES // 2**18} MiB.",
                    "scale it down",
                    path.name,
                )
            data = path.read_bytes()
        except OSError as error:
            raise DrawError(
                "bad-picture", f"It cannot be read: {error.strerror}.", "check the file", path.name
            ) from None
        if path.suffix.lower() == ".svg":
            from pipeline.draw.images.svg import Svg

            self._opened[path] = (stamp, Svg.open(path, data, self.folder))
        else:
            from pipeline.draw.images.raster import Raster

            self._opened[path] = (stamp, Raster.open(path, data))
        return self._opened[path][1]

    def pixels(self, source: "Raster", *request: Any) -> Callable[[], "Pixels"]:
        """One job for each request, which does its work only once."""
        if (key := (source.digest, *request)) not in self._pixels:
            self._pixels[key] = cache(partial(source.pixels, *request))
        return self._pixels[key]


@dataclass(slots=True, eq=False, kw_only=True)
class Picture(Mark):
    pictures: Pictures
    source: Any  # a Raster or an Svg
    start: str
    shown: Rect  # where the whole picture would lie
    visible: Rect
    bleeds: tuple[bool, ...]
    radius: float
    faded: bool
    _painted: dict[tuple[float, int], tuple[str, str, Callable[[Document], str]]] = field(default_factory=dict)

    def paint(self, content: Content, bleed: float) -> None:
        self.declare(content)
        if (key := (bleed, content.document.dpi)) not in self._painted:
            self._painted[key] = self._operators(*key)
        code, name, embed = self._painted[key]
        content.use(name, "XObject", embed)
        content.code.append(code)

    def _operators(self, bleed: float, dpi: int) -> tuple[str, str, Callable[[Document], str]]:
        area, under = self._area(bleed), []
        embed: Callable[[Document], str]
        if hasattr(self.source, "drawing"):
            is_faint = bool(self.resources)
            name, place = f"V{self.source.digest}{'f' * is_faint}", self.shown
            embed = partial(self.source.embed, is_faint=is_faint)
            under = _run_on(name, place, area)
        else:
            pixels = self.pictures.pixels(self.source, *self._request(bleed, dpi))()
            name = (
                "I"
                + hashlib.sha256(f"{self.source.digest}{pixels.size}{pixels.window}{self.faded}".encode()).hexdigest()[
                    :16
                ]
            )
            embed = pixels.embed
            left, bottom, right, top = self.shown
            x0, y0, x1, y1 = pixels.window
            width, height = right - left, top - bottom
            place = (left + x0 * width, top - y1 * height, left + x1 * width, top - y0 * height)
        clip = f"{self.start}{paths.rectangle(area, self.radius)} W n"
        return "\n".join([clip, *under, _drawn(name, place), "Q"]), name, embed

    def prepare(self, bleed: float, dpi: int) -> list[Callable[[], object]]:
        if hasattr(self.source, "drawing"):
            return []
        return [self.pictures.pixels(self.source, *self._request(bleed, dpi))]

    def _area(self, bleed: float) -> Rect:
        left, bottom, right, top = (bleed * side for side in self.bleeds)
        return self.visible[0] - left, self.visible[1] - bottom, self.visible[2] + right, self.visible[3] + top

    def _request(self, bleed: float, dpi: int) -> tuple[Any, ...]:
        x0, y0, x1, y1 = self._area(bleed)
        left, bottom, right, top = self.shown
        width, height = right - left, top - bottom
        window = ((x0 - left) / width, (top - y1) / height, (x1 - left) / width, (top - y0) / height)
        return window, ((x1 - x0) * dpi / 72, (y1 - y0) * dpi / 72), self.faded


def place_picture(
    pictures: Pictures,
    path: Path,
    rect: Rect,
    pen: Pen,
    frame: Frame,
    fit: str = "",
    focus: str = "",
    radius: float = 0,
) -> Picture:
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
    if dropped := getattr(source, "dropped", None):
        hint = "flatten them in your drawing program, or save the picture as PNG"
        flaws.append(Flaw("svg-feature", f"{path.name} prints without {and_list(dropped)}.", hint, "image"))
    if dropped is None and 72 / scale < LEAST_DPI - 0.5:
        needed = f"{round(width * 300 / 72)} × {round(height * 300 / 72)}"
        message = f"{path.name} is {source.width} × {source.height} pixels, so it prints at {72 / scale:.0f} dpi."
        flaws.append(Flaw("low-resolution", message, f"use one of {needed} pixels, for 300 dpi", "image"))
    if mode == "extend" and max(scales) > 1.01 * scale:
        gap = max(right - left - width, top - bottom - height) / 2 * 25.4 / 72
        message = f"{path.name} has not the shape of its box. It prints whole, with {gap:.1f} mm added on two sides."
        flaws.append(
            Flaw(
                "picture-shape",
                message,
                "pick its own size with --size, or crop it with cover in a fit column",
                "image",
            )
        )
    is_paled = pen.ink_saver and dropped is not None  # a photo's pixels are paled instead
    start, resources = (frame._replace(opacity=frame.opacity / 2) if is_paled else frame).start()
    bleeds = pen.at_cut(visible, frame) if has_edges and not radius else (False,) * 4
    look = f"{start}{source.digest} {paths.rectangle(shown)} {paths.rectangle(visible, radius)} {pen.ink_saver}"
    return Picture(
        look, frame.bounds(visible), resources, tuple(flaws),
        pictures=pictures, source=source, start=start, shown=shown, visible=visible, bleeds=bleeds,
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
