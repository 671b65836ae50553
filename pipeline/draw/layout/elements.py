"""What each type of element draws, once its values are worked out."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from pipeline.diagnostics import Place, quote
from pipeline.draw import paths
from pipeline.draw.art.icons import Icon
from pipeline.draw.art.styles import VIEW, art_styles
from pipeline.draw.colour import BLACK
from pipeline.draw.errors import DrawError, Flaw
from pipeline.draw.images.choice import PictureChoice, Tint
from pipeline.draw.images.files import FoundPicture, Pictures
from pipeline.draw.images.icon_mark import icon_mark, in_line, markup_for
from pipeline.draw.images.picture import PictureMark, place_picture
from pipeline.draw.layout.keys import (
    STYLE,
    GetKey,
    as_colour,
    as_colours,
    as_long_text,
    as_pair,
    as_points,
    ems,
    length,
    lengths,
    number_within,
    one_of,
    points,
    unitless,
)
from pipeline.draw.layout.model import Element, Layout
from pipeline.draw.marks import Box, Mark
from pipeline.draw.pen import Frame, Paint, Pen
from pipeline.draw.text.families import SANS, WEIGHTS
from pipeline.draw.text.installed import font_hint
from pipeline.draw.text.text_mark import TextPlacement, TextPlacer, preflight
from pipeline.draw.text.typeset import TextStyle, Typesetter
from pipeline.expression import LENGTH, TRUTH, Value, as_text, spend
from pipeline.pdf import RGB, Rect
from pipeline.read.files import OUTSIDE_HINT, OutsideFolder, split_layer

_LEADING, _SPACING = number_within(0.5, 5), number_within(-0.2, 2)
_WEIGHT, _ALIGN = one_of(WEIGHTS), one_of(("start", "left", "center", "right", "justify"))
_ART_COST, _FILE_COST = 2000, 200  # operations: to draw stand-in art, and to look for a file or a folder
_MOST_SCALING_COST = 150_000  # so that any card can afford a few crops of the largest photo
_NEVER: Value = None  # the default of STYLE, whose reader always runs
_VALIGN = one_of(("top", "middle", "center", "bottom"))


class ElementDrawer:
    """Turns one element, in a known box, into marks. `by_type` has a method for each `type` but `group`."""

    def __init__(
        self, layout: Layout, pen: Pen, pictures: Pictures, take_steps: Callable[[int], None], is_dry_run: bool
    ) -> None:
        self._layout, self.pen, self._pictures, self._take_steps = layout, pen, pictures, take_steps
        self._is_dry_run = is_dry_run
        self.hyphenation = ""  # the patterns of the build's language
        self.curls_apostrophes = False
        self._markup = markup_for(layout.icons)
        self._placed = lru_cache(maxsize=4096)(self._place)  # many cards may show one picture
        self._crops: defaultdict[Path, set[tuple[object, ...]]] = defaultdict(set)
        self._labels: dict[Element, tuple[str | None, str]] = {}
        self.by_type: dict[str, Callable[[Element, GetKey, Box, Frame], list[Mark]]] = {
            "rect": self.rect,
            "ellipse": self.ellipse,
            "polygon": self.polygon,
            "line": self.polygon,
            "path": self.path,
            "icon": self.icon,
            "text": self.text,
            "picture": self.picture,
        }

    def rect(self, element: Element, get: GetKey, box: Box, frame: Frame) -> list[Mark]:
        rect, paint, radius = self.pen.rect(box), _paint(get), get("radius", length, 0)
        # A border along the cut is meant to be seen, so only a plain fill runs on into the bleed.
        outline = (
            paths.rectangle(rect, radius * self.pen.unit) if paint.stroke else self.pen.outline(rect, frame, radius)
        )
        return [self.pen.shape(outline, rect, paint, frame)]

    def ellipse(self, element: Element, get: GetKey, box: Box, frame: Frame) -> list[Mark]:
        return [self.pen.shape(paths.ellipse(rect := self.pen.rect(box)), rect, _paint(get), frame)]

    def polygon(self, element: Element, get: GetKey, box: Box, frame: Frame) -> list[Mark]:
        given = get("points", as_points, None) or [(0, 0), box[2:]]
        corners = [self.pen.point(box[0] + x, box[1] + y) for x, y in given]
        xs, ys = zip(*corners, strict=True)
        paint = _paint(get)
        if element.type == "line":
            paint = paint._replace(fill=(), stroke=paint.stroke or BLACK)
        outline = paths.through(corners, closed=element.type != "line")
        return [self.pen.shape(outline, (min(xs), min(ys), max(xs), max(ys)), paint, frame)]

    def path(self, element: Element, get: GetKey, box: Box, frame: Frame) -> list[Mark]:
        view = get("view", lambda value: tuple(map(number_within(0.01, 5000), as_pair(value))), box[2:])
        paint, data = _paint(get), get("d", as_text, "")
        self._take_steps(len(data) // 50)
        paint = paint._replace(width=paint.width / min(box[2] / view[0], box[3] / view[1]))
        return [self.pen.drawing([(data, paint)], view, self.pen.rect(box), frame)]

    def icon(self, element: Element, get: GetKey, box: Box, frame: Frame) -> list[Mark]:
        known, name_of = one_of(self._layout.icons), self._markup.icon_for
        name = get("icon", lambda value: value and known(name_of(as_text(value))), "")
        asked = get("colour", as_colour, None)
        return [self._icon(self._layout.icons[name], self.pen.rect(box), frame, BLACK, asked)] if name else []

    def _inline_icon(self, frame: Frame, around: RGB, name: str, square: Rect) -> list[Mark]:
        return [self._icon(icon := self._layout.icons[name], in_line(icon, square), frame, around)]

    def _icon(self, icon: Icon, rect: Rect, frame: Frame, around: RGB, asked: RGB | None = None) -> Mark:
        return icon_mark(icon, rect, self.pen, frame, self._placed, around, asked)

    def text(self, element: Element, get: GetKey, box: Box, frame: Frame) -> list[Mark]:
        if not (text := get("text", as_long_text, "").strip()):
            return []
        self._take_steps(len(text) // 4)
        style, setter, placer = get(STYLE, lambda _: self._prepared(get, box, frame), _NEVER)
        slips = self._slips(text, element) if style.markup and self._markup.is_in(text) else ()
        if self._is_dry_run:
            pictures = self._pictures_in(text, style, frame, placer.placement.colour)
            return [Mark("", placer.rect, frame.origin, flaws=slips), *pictures]
        icons, words = placer.place(block := setter.fit(text))
        words.flaws = preflight(text, block, words.bounds, self.pen, lambda: self._label(element)) + slips
        words.size, words.full_size = block.size, style.size
        return [*icons, words]

    def _pictures_in(self, text: str, style: TextStyle, frame: Frame, around: RGB) -> list[Mark]:
        """The icons that are pictures, in no real place, so that a dry run finds their faults."""
        names = self._markup.icons_in(text, style.markup) if self._markup.is_in(text, style.markup) else []
        icons, square = (self._layout.icons[name] for name in names), (1, 1, 1 + style.size, 1 + style.size)
        return [self._icon(icon, square, frame, around) for icon in icons if icon.picture]

    def _slips(self, text: str, element: Element) -> tuple[Flaw, ...]:
        field, at = self._label(element)[0], element.place("text")
        return tuple(slip._replace(field=field, at=at) for slip in self._markup.slips(text))

    def _prepared(self, get: GetKey, box: Box, frame: Frame) -> tuple[TextStyle, Typesetter, TextPlacer]:
        """All that a text element needs but its text. Cards share it."""
        (style, placement), rect = self._style(get), self.pen.rect(box)
        setter = Typesetter(style, rect[2] - rect[0], rect[3] - rect[1], self._layout.fonts, self._markup)
        icon = partial(self._inline_icon, frame, placement.colour)
        return style, setter, TextPlacer(placement, rect, self.pen, frame, icon)

    def _style(self, get: GetKey) -> tuple[TextStyle, TextPlacement]:
        pen, size, align = self.pen, get("size", points, 9), get("align", _ALIGN, "start")
        style = TextStyle(
            size * pen.scale,
            get("min_size", points, 6) * min(pen.scale, 1),
            get("font", self._family, SANS),
            WEIGHTS[get("weight", _WEIGHT, "bold" if get("bold", bool, False) else "regular")],
            get("italic", bool, False),
            get("leading", ems(size, _LEADING), 1.15),
            get("spacing", ems(size, _SPACING), 0),
            max(0, int(get("lines", unitless, 0))),
            get("markup", bool, False),
            self.hyphenation if get("hyphenate", bool, True) else "",
            align == "justify",
            self.curls_apostrophes,
        )
        colour, valign = get("colour", as_colour, None) or BLACK, get("valign", _VALIGN, "top")
        outline = get("stroke", as_colour, None), abs(get("stroke_width", length, 0.25)) * pen.unit
        valign = "middle" if valign == "center" else valign
        return style, TextPlacement(colour, align, valign, *(outline if outline[1] else ()))

    def _family(self, value: Value) -> str:
        if not (fonts := self._layout.fonts).has(name := as_text(value)):
            spend(_FILE_COST * 100)  # to look for a near name
            raise DrawError("bad-layout", f"There is no font {quote(name)}.", font_hint(name, SANS, *fonts.families))
        return name

    def _label(self, element: Element) -> tuple[str | None, str]:
        """The column that a text prints, and where the layout says so."""
        if element not in self._labels:
            used = sorted(
                (path for path in element.values["text"].paths if path[-1] not in (TRUTH, LENGTH)),
                key=lambda path: (path[0] != "card", path != ("card", "text"), path),
            )
            used = [path for path in used if not (path[1:] and path[0] in self._layout.lets)]  # as a type's label
            field = (used[0][-1] if used[0][0] == "card" else "_".join(used[0])) if used else None
            at = element.place()
            file = element.toml.file
            if element.is_bundled:
                file = f"the copy that `deckwright layout {Path(file.split()[1]).stem} --out layout.toml` makes"
            self._labels[element] = (field, f"{at.column} (line {at.row} of {file})")
        return self._labels[element]

    def picture(self, element: Element, get: GetKey, box: Box, frame: Frame) -> list[Mark]:
        pen, rect, radius = self.pen, self.pen.rect(box), get("radius", length, 0)
        flaws: tuple[Flaw, ...] = ()
        try:
            if choice := get("src", self._find, None):
                if colour := get("colour", as_colour, None):
                    choice = choice._replace(tint=Tint(pen.ink(colour), is_asked=True))
                fit, focus = get("fit", as_text, ""), get("focus", as_text, "")
                return [self._placed(choice, rect, frame, fit, focus, radius * pen.unit)]
        except DrawError as error:
            if error.code not in ("bad-picture", "missing-picture"):
                raise
            flaws = (Flaw(error.code, f"{error.file}: {error.message}", error.hint, *_blame_for_picture(element)),)
        style = get("art", lambda value: value and one_of(art_styles())(value), "")
        if not style:
            return [Mark("", rect, frame.origin, flaws=flaws)] if flaws else []
        spend(_ART_COST)
        seed, colours = get("seed", as_long_text, ""), get("colours", as_colours, ())
        parts = [] if self._is_dry_run else art_styles()[style](seed, colours)
        mark = pen.drawing(parts, VIEW, rect, frame.clipped(pen.outline(rect, frame, radius)))
        mark.flaws = flaws
        return [mark]

    def _place(
        self, choice: PictureChoice, rect: Rect, frame: Frame, fit: str, focus: str = "", radius: float = 0
    ) -> PictureMark:
        spend(_FILE_COST + len(fit) + 4 * len(focus))
        mark = place_picture(self._pictures, choice, rect, self.pen, frame, fit, focus, radius)
        crops, source = self._crops[choice.path], mark.source
        size = () if mark.vectors else (round(rect[2] - rect[0], 6), round(rect[3] - rect[1], 6), fit, focus)
        crop = (choice if source.is_tinted else choice.layer, size)
        if crops and crop not in crops:  # it is read or decoded once more
            spend(min(source.work, _MOST_SCALING_COST))
        crops.add(crop)
        return mark

    def _find(self, value: Value) -> PictureChoice | None:
        if isinstance(value, FoundPicture) or not value:
            return PictureChoice(value.path, split_layer(value)[1]) if value else None
        name = as_text(value)
        spend(_FILE_COST * (1 + name.count("/") + name.count("\\")))
        try:
            path = self._pictures.folder.find(name)
        except OutsideFolder:
            raise DrawError("outside-folder", f"{quote(name)} lies outside the deck's folder.", OUTSIDE_HINT) from None
        if path is None:
            hint = (
                f"save it as {quote(split_layer(name)[0], 200)} within the deck's folder, or give its path from there"
            )
            raise DrawError("missing-picture", "There is no such picture.", hint, name)
        return PictureChoice(path, split_layer(name)[1])


def _blame_for_picture(element: Element) -> tuple[str | None, str, Place | None]:
    """A Flaw's `field`, `typed` and `at`: the one column that `src` reads, or else the layout's own line."""
    columns = {path[1] for path in element.values["src"].paths if path[0] == "card" and len(path) > 1}
    if element.is_bundled or "image" in columns:
        return "image", "", None
    return (columns.pop(), "", None) if len(columns) == 1 and "id" not in columns else (None, "", element.place("src"))


def _paint(get: GetKey) -> Paint:
    fill, stroke = get("fill", as_colours, ()), get("stroke", as_colour, None)
    return Paint(
        fill, stroke, get("stroke_width", length, 0.25), get("dash", lengths(0), ()), get("angle", unitless, 90)
    )
