"""An SVG file as a picture: vectors if it is plain, and else pixels from resvg, at the print's resolution."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from lxml import etree
from PIL import Image

from pipeline.diagnostics import and_list, quote
from pipeline.draw.caches import LocalCache
from pipeline.draw.errors import DrawError, Flaw
from pipeline.draw.images.choice import PictureChoice
from pipeline.draw.images.corners import has_round_corners
from pipeline.draw.images.pixels import cropped_pixels
from pipeline.draw.images.scaled import MEMORY, Crop, Pixels
from pipeline.draw.images.svg.edits import keep_layer, recolour
from pipeline.draw.images.svg.links import Links, SvgTree
from pipeline.draw.images.svg.renderer import render
from pipeline.draw.images.svg.styles import inline_styles
from pipeline.draw.images.svg.tree import NAMESPACE, TEXTS, Element, fitted, length_or, view_box, walk
from pipeline.draw.images.svg.unsupported import unsupported_values
from pipeline.draw.images.svg.vector import SIDE, Vectors, as_vectors
from pipeline.read import limits
from pipeline.read.files import DeckFolder
from pipeline.write.remember import stamp_of

_MOST_PIXELS = 40_000_000  # of a rendering; a long strip that is mostly cropped away could ask for any number
_MOST_NODES = 200_000
_NOT_DRAWN = {"foreignObject": "embedded HTML", "flowRoot": "flowed text"}  # by resvg, though some programs draw them


@dataclass(eq=False)
class Svg:
    """An SVG picture. `source` is its XML, with no link to a file. Sizes are in CSS pixels, of which an inch has 96."""

    path: Path
    digest: str
    source: str
    width: float
    height: float
    vectors: Vectors | None = None
    fonts: Sequence[Path] = ()
    linked: Sequence[Path] = ()  # the pictures that were put inside it
    densities: Sequence[float] = ()  # of each photo inside: its pixels across the SVG's width
    flaws: Sequence[Flaw] = ()
    is_tinted: bool = False
    has_backdrop: bool = False  # whether its first shape is a plain rectangle
    scaled: dict[Crop, Pixels] = field(default_factory=LocalCache)

    @classmethod
    def open(cls, choice: PictureChoice, data: bytes, folder: DeckFolder) -> "Svg":
        with _reading(path := choice.path):
            root, links = _parsed(data), Links(folder, _inner_source)
            digest = hashlib.sha256(etree.tostring(root))
            skipped = inline_styles(root)
            if choice.layer:
                keep_layer(root, choice.layer)
            links.settle(root, path)
            _settle_size(root)
            drawn = list(walk(root))
            if is_tinted := bool(choice.tint and recolour(drawn, choice.tint)):
                drawn = list(walk(root))
            fonts, flaws = _fonts_and_flaws([SvgTree(root, drawn, skipped), *links.inner], links, path.name)
            if choice.is_trimmed:
                _trim(root, fonts)
            source, (width, height) = etree.tostring(root, encoding="unicode"), _size(root)
            if is_tinted or choice.layer or links.files or fonts:  # the file alone does not decide its look
                digest.update(" ".join([source, *(font.name for font in fonts)]).encode(errors="replace"))
            to_page = fitted(view_box(root) or (0, 0, 1, 1), width, height, root.get("preserveAspectRatio", ""))
            vectors = as_vectors(drawn, fitted((0, 0, width, height), SIDE, SIDE, "none").transform(to_page))
            densities = [each * width / to_page.xx for each in links.densities(root, drawn)]
            first = next((each.element for each in drawn if each.tag not in ("svg", "g")), root)
            has_backdrop = first.tag == f"{NAMESPACE}rect" and not {"rx", "ry"} & set(first.keys())
        return cls(
            path, digest.hexdigest()[:16], source, width, height, vectors, fonts, links.files, densities, flaws,
            is_tinted, has_backdrop,
        )  # fmt: skip

    @property
    def work(self) -> int:
        """The cost of reading and drawing it, in a layout's operations."""
        return len(self.source) + (1000 if self.vectors else 30_000)

    @cached_property
    def content_key(self) -> str:
        return _content_key(self.source, self.fonts)

    @cached_property
    def has_round_corners(self) -> bool:
        return not self.has_backdrop and bool(
            MEMORY.result(lambda: has_round_corners(self.render(400)), "corners", self.content_key)
        )

    def render(self, width: float) -> Image.Image:
        """The whole picture, about this many pixels wide."""
        with _reading(self.path):
            root = etree.fromstring(self.source, etree.XMLParser(huge_tree=True))
            return _rendered(root, width, self.fonts)

    def pixels(self, crop: Crop) -> Pixels:
        width = crop.size[0] / (crop.window[2] - crop.window[0])
        # resvg skips pixels when it shrinks a photo by much, so it draws larger, and Pillow shrinks that.
        image = self.render(2 * width if max(self.densities, default=0) > 1.5 * width else width)
        return cropped_pixels(image, crop, min(width, image.width), may_lose=bool(self.densities))


def _content_key(source: str, fonts: Sequence[Path]) -> str:
    """All that decides what resvg draws."""
    files = [(font, stamp_of(font)) for font in fonts]
    return hashlib.sha256(f"{source}{files}".encode(errors="replace")).hexdigest()


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """Name the file in any fault. A damaged SVG can fail in many ways, in several libraries."""
    try:
        yield
    except DrawError as error:
        error.file = error.file or path.name
        raise
    except Exception as error:
        raise DrawError("bad-picture", "The SVG cannot be read.", "save it as plain SVG or PNG", path.name) from error


def _parsed(data: bytes) -> Element:
    if len(data) > limits.SVG_BYTES:
        raise DrawError("too-large", f"It is past the limit of {limits.SVG_BYTES // 2**20} MiB.", "save it as PNG")
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(data.lstrip(), parser)
    if root.tag == "svg":  # as copied from a web page, with no namespace
        for element in root.iter("{}*"):
            element.tag = NAMESPACE + element.tag
    if root.tag != f"{NAMESPACE}svg":
        raise ValueError(root.tag)
    if root.xpath("count(//*)") > _MOST_NODES:
        raise DrawError("too-large", f"It is past the limit of {_MOST_NODES:,} elements.", "save it as PNG")
    return root


def _inner_source(path: Path, data: bytes, links: Links) -> str:
    """An SVG that another shows as an image, made safe in the same way."""
    skipped = inline_styles(root := _parsed(data))
    links.settle(root, path)
    links.inner.append(SvgTree(root, list(walk(root)), skipped))
    return str(etree.tostring(root, encoding="unicode"))


def _settle_size(root: Element) -> None:
    """Give the root a viewBox, and a width and a height in pixels, whichever of them it had."""
    view = view_box(root)
    width, height = length_or(root.get("width"), 0), length_or(root.get("height"), 0)
    if view:
        width = width or (height * view[2] / view[3] if height else view[2])
        height = height or width * view[3] / view[2]
    if not (width > 0 and height > 0 and 1e-4 < width / height < 1e4):
        raise DrawError("bad-picture", "The SVG has no size.", "give it a viewBox")
    view = view or (0, 0, width, height)
    root.attrib.update({"viewBox": " ".join(map(str, view)), "width": str(width), "height": str(height)})
    if math.isclose(width / height, view[2] / view[3], rel_tol=0.003):  # or rounding leaves a clear line at an edge
        root.set("preserveAspectRatio", "none")


def _size(root: Element) -> tuple[float, float]:
    return float(root.get("width")), float(root.get("height"))


def _rendered(root: Element, width: float, fonts: Sequence[Path]) -> Image.Image:
    aspect = _size(root)[0] / _size(root)[1]
    width = min(width, math.sqrt(_MOST_PIXELS * aspect))
    size = max(1, round(width)), max(1, round(width / aspect))
    root.attrib.update({"width": str(size[0]), "height": str(size[1])})
    return render(etree.tostring(root, encoding="unicode"), size, fonts)


def _trim(root: Element, fonts: Sequence[Path]) -> None:
    """Shrink the page to what is drawn on it."""
    x, y, width, height = view_box(root) or (0, 0, 1, 1)
    root.attrib.update({"width": str(width), "height": str(height), "preserveAspectRatio": "none"})

    def drawn_box() -> list[float]:
        image = _rendered(root, 1500 * min(1, width / height), fonts)
        if not (box := image.getbbox()):
            raise DrawError("bad-picture", "The layer draws nothing on the page.", "move it onto the SVG's page")
        return [side * width / image.width for side in box]

    key = _content_key(etree.tostring(root, encoding="unicode"), fonts)
    left, top, right, bottom = MEMORY.result(drawn_box, "box", key)
    view = f"{x + left} {y + top} {right - left} {bottom - top}"
    root.attrib.update({"viewBox": view, "width": str(right - left), "height": str(bottom - top)})


def _fonts_and_flaws(trees: Sequence[SvgTree], links: Links, name: str) -> tuple[list[Path], list[Flaw]]:
    """The fonts that its text needs, and all that will not print as it looks in a browser. It is `trees[0]`."""
    lost: dict[str, str] = {}  # each with its hint
    drawn = [each for tree in trees for each in tree.drawn]
    for each in drawn:
        if each.tag in _NOT_DRAWN and not each.element.xpath("ancestor::*[local-name() = 'switch']"):
            lost[f"its {_NOT_DRAWN[each.tag]}"] = "convert it to paths in your drawing program, or save it as PNG"
        for key, value in (("vector-effect", "non-scaling-stroke"), ("transform-box", "fill-box")):
            if each.element.get(key) == value and (
                key == "transform-box" or each.style.get("stroke", "none") != "none"
            ):
                lost[f"the effect of {key}"] = "save it as PNG"
    if any(next(tree.root.iter("{*}meshgradient", "{*}hatch"), None) is not None for tree in trees):
        lost["its mesh gradients and hatches"] = "save it as PNG"
    css = (each for tree in trees for each in (*tree.skipped_rules, *unsupported_values(tree.root, tree.drawn)))
    if unsupported := dict.fromkeys(css):
        lost[f"the effect of {and_list([quote(each) for each in unsupported], 3)}"] = "save it as PNG"
    if links.cut:
        hint = "embed what it links to; a linked picture must be whole, and lie in the deck's folder"
        lost[f"what it links to: {and_list([quote(link) for link in dict.fromkeys(links.cut)], 3)}"] = hint
    if any(each.tag in TEXTS and "".join(each.element.itertext()).strip() for tree in trees[1:] for each in tree.drawn):
        lost["the text of an SVG inside it"] = "convert that text to paths, or paste that drawing into this one"
    fonts: list[Path] = []
    if any(each.tag in TEXTS for each in trees[0].drawn):
        from pipeline.draw.images.svg.fonts import fonts_for

        fonts, families, characters = fonts_for(trees[0].drawn, links.folder)
        hint = "convert the text to paths, or give it a font whose file is in the deck's fonts/ folder"
        if families:
            lost[f"the font {and_list([quote(each) for each in families], 3)}: Source Sans stands in"] = hint
        if characters:
            lost[f"the characters {quote(characters, 20)}, which no font has"] = hint
    return fonts, [Flaw("svg-feature", f"{name} prints without {what}.", hint, "image") for what, hint in lost.items()]
