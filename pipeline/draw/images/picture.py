"""A picture in a box: how it is fitted, where it is cropped, and how it runs on into the bleed."""

import hashlib
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

from pipeline.diagnostics import quote
from pipeline.draw import paths
from pipeline.draw.caches import LocalCache
from pipeline.draw.errors import Flaw
from pipeline.draw.images.choice import PictureChoice
from pipeline.draw.images.files import Pictures
from pipeline.draw.images.finished import Pair, lies_on_its_side, own_bleed
from pipeline.draw.images.scaled import Crop, ScaleJob
from pipeline.draw.marks import Mark
from pipeline.draw.pen import Frame, Pen
from pipeline.pdf import MM, Content, Document, Rect

if TYPE_CHECKING:
    from pipeline.draw.images.raster import Raster
    from pipeline.draw.images.svg.picture import Svg
    from pipeline.draw.images.svg.vector import Vectors

LEAST_DPI = 150
FITS = dict.fromkeys(("cover", "crop", "fill"), "cover") | {
    "contain": "contain",
    "whole": "contain",
    "extend": "extend",
}
_EDGE = 0.4  # points: the strip of a vector picture that runs on, and its overlap, so that no hairline shows
_SPECK = 0.1  # points: running on from a thinner picture could take any number of pixels
_WHERE_FIT_IS = ": in deck.toml or a column under a bundled look, or as that key of the picture in your own layout"
_NEARLY_ALL = 0.9
_SIDES = {"left": (0, 0.0), "right": (0, 1.0), "top": (1, 0.0), "bottom": (1, 1.0)}


@dataclass(slots=True, eq=False, kw_only=True)
class PictureMark(Mark):
    """A placed picture. Its operators depend on the bleed and the resolution, so its `code` only identifies it."""

    kind = "picture"
    source: "Raster | Svg"
    vectors: "Vectors | None"  # None to print it as pixels
    start: str  # the operators of its frame
    shown: Rect  # where the whole picture would lie
    visible: Rect
    bleeds: tuple[bool, ...]  # whether each side runs on
    radius: float
    faded: bool
    fills_corners: bool
    _painted: dict[tuple[float, int], tuple[str, str, Callable[[Document], str]]] = field(default_factory=LocalCache)
    _jobs: dict[tuple[float, int], list[Callable[[], object]]] = field(default_factory=LocalCache)

    def paint(self, content: Content, bleed: float) -> None:
        self.declare(content)
        if (key := (bleed, content.document.dpi)) not in self._painted:
            self._painted[key] = self._operators(*key)
        code, name, embed = self._painted[key]
        content.use(name, "XObject", embed)
        content.code.append(code)

    def prepare(self, bleed: float, dpi: int) -> list[Callable[[], object]]:
        if (bleed, dpi) not in self._jobs:  # many cards may share this mark
            self._jobs[bleed, dpi] = [] if self.vectors else [self._scale_job(bleed, dpi)]
        return self._jobs[bleed, dpi]

    def _operators(self, bleed: float, dpi: int) -> tuple[str, str, Callable[[Document], str]]:
        """Return the operators, the name of the XObject that they draw, and the function that embeds it."""
        source, area, under = self.source, self._area(bleed), []
        embed: Callable[[Document], str]
        if self.vectors:
            is_faint = bool(self.resources)
            name, place = f"V{source.digest}{'f' * is_faint}", self.shown
            embed, under = partial(self.vectors.embed, is_faint=is_faint), _run_on(name, place, area)
        else:
            pixels = (job := self._scale_job(bleed, dpi))()
            identity = f"{source.digest}{pixels.size}{pixels.window}{self.faded}{'c' * self.fills_corners}"
            name, embed = f"I{hashlib.sha256(identity.encode()).hexdigest()[:16]}", job.embed
            left, bottom, right, top = self.shown
            x0, y0, x1, y1 = pixels.window
            width, height = right - left, top - bottom
            place = (left + x0 * width, top - y1 * height, left + x1 * width, top - y0 * height)
        clip = f"{self.start}{paths.rectangle(area, self.radius)} W n"
        return "\n".join([clip, *under, _drawn(name, place), "Q"]), name, embed

    def _area(self, bleed: float) -> Rect:
        left, bottom, right, top = (bleed * side for side in self.bleeds)
        return self.visible[0] - left, self.visible[1] - bottom, self.visible[2] + right, self.visible[3] + top

    def _scale_job(self, bleed: float, dpi: int) -> ScaleJob:
        x0, y0, x1, y1 = self._area(bleed)
        left, bottom, right, top = self.shown
        width, height = right - left, top - bottom
        shares = ((x0 - left) / width, (top - y1) / height, (x1 - left) / width, (top - y0) / height)
        # Rounded, so that an icon is scaled once, wherever it stands.
        a, b, c, d, across, down = (round(each, 9) for each in (*shares, (x1 - x0) * dpi / 72, (y1 - y0) * dpi / 72))
        return ScaleJob(self.source, Crop((a, b, c, d), (across, down), self.faded, self.fills_corners))


def place_picture(
    pictures: Pictures,
    choice: PictureChoice,
    rect: Rect,
    pen: Pen,
    frame: Frame,
    fit: str = "",
    focus: str = "",
    radius: float = 0,
    is_back: bool = False,
) -> PictureMark:
    """Fit a picture in `rect`. The mark's flaws say what will print badly, and what was guessed.

    A back, and a picture that is to `extend` over the whole face, is taken for a finished card.
    """
    source = pictures.open(choice)
    flaws = list(source.flaws)
    if (mode := FITS.get(fit.strip().lower() or "cover")) is None:
        flaws.append(
            Flaw("bad-fit", f"{quote(fit)} is no way to fit a picture.", "write cover, contain or extend", "fit")
        )
    if (point := _read_focus(focus)) is None:
        hint = "write top, bottom, left, right, top left, or a point such as 30% 20%"
        flaws.append(Flaw("bad-fit", f"{quote(focus)} is no point of a picture.", hint, "focus"))
    is_whole_face = all(pen.at_cut(rect, frame)) and not radius
    is_finished, box = is_whole_face and (is_back or mode == "extend"), rect
    if is_finished and lies_on_its_side((source.width, source.height), _size(rect), 0.02 if is_back else 0.15):
        # As for a shop, a back turns the other way, so that its top lies behind the front's.
        frame, spare = frame.turned(90 if is_back else -90, rect), (_size(rect)[0] - _size(rect)[1]) / 2
        box = rect = (rect[0] + spare, rect[1] - spare, rect[2] - spare, rect[3] + spare)
        hint = f"if all your cards lie this way, {_give_size(pen.height, pen.width)}"
        flaws.append(Flaw("turned-picture", "The picture is turned, to fill the card.", hint, "image", is_note=True))
    if is_whole_face and (is_finished or pictures.own_bleed) and mode != "contain":
        bleed = (
            own_bleed((source.width, source.height), _size(rect))
            if pictures.own_bleed is None
            else pictures.own_bleed * MM
        )
        box = (rect[0] - bleed, rect[1] - bleed, rect[2] + bleed, rect[3] + bleed)
        if bleed and pictures.own_bleed is None:
            message = f"The picture has the card's size and {bleed / MM:.1f} mm of bleed, which lies beyond the cut."
            hint = "if it has none, give --picture-bleed 0, or set picture_bleed under [print]"
            flaws.append(Flaw("own-bleed", message, hint, "image", is_note=True))
            mode = "cover"  # its two margins may differ a little
    scales = (_size(box)[0] / source.width, _size(box)[1] / source.height)
    scale, seen = max(scales) if mode == "cover" else min(scales), min(scales) / (max(scales) or 1)
    width, height = source.width * scale, source.height * scale
    if mode != "cover" or not (point and focus.strip()):
        is_backdrop = is_back or (is_whole_face and seen > _NEARLY_ALL)  # which is often symmetric
        point = (0.5, 0 if mode == "cover" and width < height and not is_backdrop else 0.5)  # a portrait keeps its head
    x0 = _slide(box[0], _size(box)[0], width, point[0])
    y0 = _slide(box[1], _size(box)[1], height, 1 - point[1])
    shown = (x0, y0, x0 + width, y0 + height)
    has_edges = min(width, height) > _SPECK
    visible = rect if mode in ("cover", "extend") and has_edges else shown
    if has_edges:
        flaws += _fitting_flaws(source, (width, height), _size(box), mode, bool(focus.strip()), is_back)
    fills_corners = is_finished and box == rect
    vectors = None if source.vectors is None or (fills_corners and source.has_round_corners) else source.vectors
    is_faded = pen.ink_saver and not source.is_tinted  # a tinted icon is ink, as text is
    is_paled = is_faded and vectors  # pixels are paled one by one instead
    start, resources = (frame._replace(opacity=frame.opacity / 2) if is_paled else frame).start()
    bleeds = (True,) * 4 if is_finished else pen.at_cut(visible, frame) if has_edges and not radius else (False,) * 4
    look = f"{start}{source.digest} {paths.rectangle(shown)} {paths.rectangle(visible, radius)} {pen.ink_saver}"
    return PictureMark(
        look, frame.bounds(visible), frame.origin, resources, tuple(flaws),
        source=source, vectors=vectors, start=start, shown=shown, visible=visible, bleeds=bleeds,
        radius=radius, faded=is_faded, fills_corners=fills_corners,
    )  # fmt: skip


def _fitting_flaws(
    source: "Raster | Svg", shown: Pair, box: Pair, mode: str | None, has_focus: bool, is_back: bool
) -> Iterator[Flaw]:
    """What is amiss with a picture of the size `shown`, in a box of this size."""
    name, (width, height) = source.path.name, shown
    if (dpi := min(source.densities, default=math.inf) * 72 / width) < LEAST_DPI - 0.5:
        if source.path.suffix.lower() == ".svg":
            message = f"A picture inside {name} prints at {dpi:.0f} dpi."
            hint = f"put in one that is {300 / dpi:.1f} times as many pixels wide, for 300 dpi"
        else:
            message = f"{name} is {source.width} × {source.height} pixels, so it prints at {dpi:.0f} dpi."
            hint = f"use one of {round(width * 300 / 72)} × {round(height * 300 / 72)} pixels, for 300 dpi"
        yield Flaw("low-resolution", message, hint, "image")
    lost = 1 - box[0] * box[1] / (width * height)
    if mode == "cover" and lost > 0.501 and not has_focus:
        hint = f"choose what to keep with a focus such as top, or show it all with the fit contain{_WHERE_FIT_IS}"
        hint += '. An upright picture suits layout = "full-art"' * (width < height and box[0] > box[1])
        hint = "crop it to the card's shape" if is_back else hint
        yield Flaw("picture-cropped", f"{name} loses {lost:.0%} of itself, to fill its box.", hint, "image")
    if mode == "extend" and lost < -0.01:
        gap = max(box[0] - width, box[1] - height) / 2 / MM
        message = f"{name} has not the shape of its box. It prints whole, with {gap:.1f} mm added on two sides."
        hint = f"for a whole card, {_give_size(width, height)}; or crop it with the fit cover{_WHERE_FIT_IS}"
        yield Flaw("picture-shape", message, hint, "image")


def _give_size(width: float, height: float) -> str:
    return f"give the component's size, if it has one, or else --size {width / MM:.4g}x{height / MM:.4g}"


def _size(rect: Rect) -> Pair:
    return rect[2] - rect[0], rect[3] - rect[1]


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
