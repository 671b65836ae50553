"""A page drawn from Python and not from a layout: a rulebook's, a box's, a ruler's. Lengths are in millimetres."""

from collections.abc import Mapping, Sequence

from pipeline.draw import paths
from pipeline.draw.art.icons import BUILT_IN, Icon
from pipeline.draw.colour import read_colour
from pipeline.draw.images.choice import PictureChoice
from pipeline.draw.images.files import Pictures
from pipeline.draw.images.icon_mark import icon_mark, in_line, markup_for
from pipeline.draw.images.picture import PictureMark, place_picture
from pipeline.draw.marks import Box, Face, InsetMark, Mark
from pipeline.draw.pen import UPRIGHT, Frame, Paint, Pen
from pipeline.draw.text.families import Fonts
from pipeline.draw.text.hyphens import patterns_for
from pipeline.draw.text.text_mark import TextPlacement, TextPlacer, preflight
from pipeline.draw.text.typeset import TextBlock, TextStyle, Typesetter
from pipeline.pdf import MM, Paintable, PieceOutline, Point, Rect

INK = "#1b1b24"


class Sketch:
    """A blank page: call `rect`, `line`, `text` and `inset`, from the back to the front, and then `face`."""

    def __init__(
        self,
        size: tuple[float, float],
        fonts: Fonts | None = None,
        icons: Mapping[str, Icon] = BUILT_IN,
        pictures: Pictures | None = None,
        language: str = "",
    ) -> None:
        """Icons that are pictures need `pictures`: without it, they print as typed. `language` is a code."""
        self.width, self.height = size
        self._pen, self._fonts = Pen(size[0] * MM, size[1] * MM), fonts or Fonts()
        self._icons = {name: icon for name, icon in icons.items() if icon.path or pictures}
        self._pictures, self._language, self._hyphenation = pictures, language, patterns_for(language)
        self._markup = markup_for(self._icons)
        self._marks: list[Mark] = []

    def blank(self, size: tuple[float, float]) -> "Sketch":
        """Another page, with the same fonts and icons."""
        return Sketch(size, self._fonts, self._icons, self._pictures, self._language)

    def face(self) -> Face:
        return Face(self._pen.width, self._pen.height, tuple(self._marks))

    def rect(self, box: Box, fill: str = "", stroke: str = "", width: float = 0.25, radius: float = 0) -> None:
        rect = self._pen.rect(box)
        self._marks.append(self._pen.shape(paths.rectangle(rect, radius * MM), rect, _paint(fill, stroke, width)))

    def line(self, points: Sequence[Point], colour: str = INK, width: float = 0.2, dash: Sequence[float] = ()) -> None:
        outline = paths.through([self._pen.point(*point) for point in points], closed=False)
        whole = (0, 0, self._pen.width, self._pen.height)
        self._marks.append(self._pen.shape(outline, whole, _paint("", colour, width)._replace(dash=tuple(dash))))

    def polygon(self, points: Sequence[Point], fill: str) -> None:
        outline = paths.through([self._pen.point(*point) for point in points], closed=True)
        self._marks.append(self._pen.shape(outline, (0, 0, self._pen.width, self._pen.height), _paint(fill, "", 0)))

    def inset(self, face: Paintable, x: float, y: float, width: float, bleed: float = 0) -> None:
        box = (x, y, width, width * face.height / face.width)
        self._marks.append(InsetMark(face.digest, self._pen.rect(box), face=face, bleed=bleed * MM))

    def piece(self, face: Paintable, x: float, y: float, width: float, edge: str) -> None:
        """A card or a token once it is cut out: on white paper of its shape, with an edge of this colour."""
        left, bottom, right, top = rect = self._pen.rect((x, y, width, width * face.height / face.width))
        outline = PieceOutline(face.shape, right - left, top - bottom).path(0)

        def draw(paint: Paint) -> None:
            code = self._pen.shape(outline, rect, paint).code
            self._marks.append(Mark(f"q 1 0 0 1 {left:.3f} {bottom:.3f} cm {code} Q", rect))

        draw(_paint("#ffffff", "", 0))
        self.inset(face, x, y, width)
        draw(_paint("", edge, 0.15))

    def card(self, face: Paintable, box: Box, degrees: float, edge: str) -> None:
        """A face as a real card that lies at an angle, with round corners and an edge of this colour."""
        rect = self._pen.rect(box)
        frame = UPRIGHT.turned(degrees, rect)
        if face.shape != "rectangle":
            self._marks.append(InsetMark(face.digest, rect, face=face, bleed=0, start=frame.start()[0]))
            return
        outline = paths.rectangle(rect, min(box[2:]) * MM / 20)
        self._marks += [
            self._pen.shape(outline, rect, _paint("#ffffff", edge, 0.6), frame),
            InsetMark(face.digest, rect, face=face, bleed=0, start=frame.clipped(outline).start()[0]),
        ]

    def measure(self, text: str, style: TextStyle, width: float, height: float = 1e6) -> TextBlock:
        style = style._replace(hyphenation=self._hyphenation, curls_apostrophes=True)
        return Typesetter(style, width * MM, height * MM, self._fonts, self._markup).fit(text)

    def text(
        self,
        text: str | TextBlock,
        box: Box,
        style: TextStyle,
        colour: str = INK,
        align: str = "start",
        valign: str = "top",
        rotate: float = 0,
    ) -> None:
        block = self.measure(text, style, box[2], box[3]) if isinstance(text, str) else text
        rect, ink = self._pen.rect(box), read_colour(colour)
        frame = UPRIGHT.turned(rotate, rect) if rotate else UPRIGHT

        def draw_icon(name: str, where: Rect) -> list[Mark]:
            icon = self._icons[name]
            return [icon_mark(icon, in_line(icon, where), self._pen, frame, self._place, ink)]

        icons, words = TextPlacer(TextPlacement(ink, align, valign), rect, self._pen, frame, draw_icon).place(block)
        flaws = preflight(text if isinstance(text, str) else "", block, words.bounds, self._pen, lambda: (None, "it"))
        words.flaws = tuple(flaw for flaw in flaws if flaw.code == "missing-glyph")
        self._marks += [*icons, words]

    def _place(self, choice: PictureChoice, rect: Rect, frame: Frame, fit: str) -> PictureMark:
        assert self._pictures
        return place_picture(self._pictures, choice, rect, self._pen, frame, fit)


def _paint(fill: str, stroke: str, width: float) -> Paint:
    return Paint((read_colour(fill),) if fill else (), read_colour(stroke) if stroke else None, width)
