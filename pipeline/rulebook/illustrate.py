"""What each image of a designer's rulebook becomes: a real card, a picture, or an icon among the words."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from operator import attrgetter

from markdown_it.tree import SyntaxTreeNode

from pipeline.diagnostics import Report
from pipeline.draw.art.icons import Icon
from pipeline.draw.errors import DrawError
from pipeline.draw.images.files import Pictures
from pipeline.draw.images.picture import LEAST_DPI, PictureMark, place_picture
from pipeline.draw.marks import Face
from pipeline.draw.pen import UPRIGHT, Pen
from pipeline.draw.text.markup import escape
from pipeline.pdf import MM, Content, Document
from pipeline.rulebook.inline import address_of, markup_of, title_of
from pipeline.rulebook.own import BACK, CARD, OwnRulebook
from pipeline.rulebook.strips import Illustration

_WIDTH = re.compile(r"\s*(\d{1,4}(?:\.\d{1,4})?) ?(mm|cm|in|%)\s*")
_MM_IN = {"mm": 1, "cm": 10, "in": 25.4}
_ICON_PIXELS, _ICON_SHAPE = 512, 1.5  # the longest side of a picture that may be an icon, and how far from square
_LEAST_MM = 2


@dataclass
class Illustrator:
    """Call `open_pictures` once, and then `illustration` for each image."""

    book: OwnRulebook
    pictures: Pictures
    ink_saver: bool
    report: Report
    _sizes: dict[SyntaxTreeNode, tuple[float, float]] = field(default_factory=dict)  # of each picture, in mm

    def open_pictures(self) -> dict[str, Icon]:
        """Report each damaged picture. Mark those that are icons, and return them by name."""
        icons, sound = dict[str, Icon](), set[str]()
        for image, choice in self.book.pictures.items():
            try:
                source = self.pictures.open(choice)
                if source.digest not in sound:  # only painting decodes it
                    self._mark(image, (20, 20)).paint(Content(Document(dpi=10)), 0)
                    sound.add(source.digest)
            except DrawError as error:
                self.report.error(
                    error.code, f"{choice.path.name}: {error.message}", error.hint, self.book.lines[image]
                )
                continue
            short, long = sorted((source.width, source.height))
            if long <= min(_ICON_PIXELS, short * _ICON_SHAPE) and _is_among_words(image) and not title_of(image):
                image.meta["icon"] = name = f"picture-{source.digest}"
                icons[name] = Icon(picture=choice.path, layer=choice.layer)
            else:
                pixel = 25.4 / (96 if choice.path.suffix.lower() == ".svg" else LEAST_DPI)
                self._sizes[image] = (source.width * pixel, source.height * pixel)
        return icons

    def illustration(
        self, image: SyntaxTreeNode, room: tuple[float, float], side_of: Callable[[str, bool], Face]
    ) -> Illustration | None:
        """`side_of` takes a card's id, and True for its back."""
        address, title, caption = address_of(image), title_of(image), markup_of(image.children)
        width = 0.0
        if asked := _WIDTH.fullmatch(title):
            width = max(_LEAST_MM, float(asked[1]) * _MM_IN.get(asked[2], room[0] / 100))
        elif title and escape(title) != caption:
            caption = f"{caption}\n{escape(title)}".strip()
        if address.startswith((CARD, BACK)):
            face = side_of(address.partition(":")[2], address.startswith(BACK))
            return Illustration(face, width or face.width / MM, caption)
        if image not in self._sizes:
            return None
        across, down = self._sizes[image]
        scale = min(width / across or 1, room[0] / across, room[1] / down)
        size = (max(0.2, across * scale), max(0.2, down * scale))
        mark = self._mark(image, size)
        for flaw in mark.flaws:
            self.report.warning(flaw.code, flaw.message, flaw.hint, self.book.lines[image])
        return Illustration(Face(size[0] * MM, size[1] * MM, (mark,)), size[0], caption, frame="")

    def _mark(self, image: SyntaxTreeNode, size: tuple[float, float]) -> PictureMark:
        pen = Pen(size[0] * MM, size[1] * MM, ink_saver=self.ink_saver)
        return place_picture(self.pictures, self.book.pictures[image], pen.rect((0, 0, *size)), pen, UPRIGHT, "contain")


def _is_among_words(node: SyntaxTreeNode) -> bool:
    """Whether it shares its line with text."""
    if node.parent is None or node.type == "inline":
        return False
    for step in (attrgetter("previous_sibling"), attrgetter("next_sibling")):
        other = step(node)
        while other and not other.type.endswith("break"):
            if other.type != "image" and any(each.token and each.content.strip() for each in other.walk()):
                return True
            other = step(other)
    return _is_among_words(node.parent)
