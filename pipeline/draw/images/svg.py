"""SVG art, kept as vectors. svglib sees it only after all that points outside it is gone."""

import base64
import hashlib
import io
import logging
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import ClassVar, Literal

from lxml import etree
from reportlab.graphics.shapes import Drawing
from svglib import svglib

from pipeline.diagnostics import quote
from pipeline.draw.errors import DrawError
from pipeline.draw.images import jpeg
from pipeline.draw.images.raster import Raster
from pipeline.draw.text.families import SANS, WEIGHTS, Fonts, sans_file
from pipeline.pdf import Document
from pipeline.pdf.drawing import embed_drawing
from pipeline.read import limits
from pipeline.read.files import DeckFolder, OutsideFolder

_DROPPED = {
    "mask": "masks",
    "filter": "filters such as blur",
    "pattern": "pattern fills",
    "marker": "arrowheads",
    "foreignObject": "embedded HTML",
    "flowRoot": "flowed text",
    "textPath": "text on a path",
}
_DROPPED_STYLES = {
    r"mix-blend-mode:\s*(?!normal)\w": "blend modes",
    r"(?<![\w-])filter:\s*(?!none)\w": _DROPPED["filter"],
    r"stop-opacity:\s*(?:0|\.\d|\d\d?%)|stop-color:\s*(?:transparent|rgba|hsla)": "transparency in gradients",
    r"spreadMethod:re": "repeats of gradients",
    r"stroke:\s*url": "strokes in a gradient or pattern",
}
_MOST_NODES = 50_000
_JPEG_LINK = "data:image/jpeg;base64,"
_FONT = "DeckwrightSans"
_FONT_RULE = re.compile(r"@import[^;]*;?|@font-face\s*\{[^}]*\}|\bfont(?:-family)?\s*:[^;}]*;?", re.IGNORECASE)


@dataclass(eq=False)
class Svg:
    """An SVG picture. `source` is its XML, made safe, and `dropped` names the features that will not print."""

    is_vector: ClassVar[Literal[True]] = True
    path: Path
    digest: str
    dropped: list[str]
    source: bytes
    width: float = 0
    height: float = 0

    @classmethod
    def open(cls, path: Path, data: bytes, folder: DeckFolder) -> "Svg":
        if len(data) > limits.SVG_BYTES:
            raise DrawError(
                "too-large", f"It is past the limit of {limits.SVG_BYTES // 2**20} MiB.", "save it as PNG", path.name
            )
        try:
            parser = etree.XMLParser(
                resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True
            )
            root = etree.fromstring(data, parser)
            dropped = _make_safe(root, path, folder)
            digest = hashlib.sha256(etree.tostring(root)).hexdigest()[:16]
            _strip_photos(root)
            svg = cls(path, digest, dropped, etree.tostring(root))
            svg.width, svg.height = svg._drawing.width, svg._drawing.height
            if not (svg.width > 0 and svg.height > 0):
                raise DrawError("bad-picture", "The SVG has no size.", "give it a viewBox", path.name)
        except DrawError:
            raise
        except Exception as error:  # svglib has no error of its own, and fails in many ways
            raise DrawError(
                "bad-picture", "The SVG cannot be read.", "save it as plain SVG or as PNG", path.name
            ) from error
        return svg

    @cached_property
    def _drawing(self) -> Drawing:
        logging.getLogger("svglib").setLevel(logging.CRITICAL)
        if _FONT.encode() in self.source:
            _register_font()
        return svglib.svg2rlg(io.BytesIO(self.source))

    def __getstate__(self) -> dict[str, object]:
        return {key: value for key, value in vars(self).items() if key != "_drawing"}

    def embed(self, document: Document, is_faint: bool = False) -> str:
        try:
            return embed_drawing(document, self._drawing, as_group=is_faint)
        except Exception as error:
            raise DrawError("bad-picture", "The SVG cannot be drawn.", "save it as PNG", self.path.name) from error


def _make_safe(root: etree.Element, path: Path, folder: DeckFolder) -> list[str]:
    """Remove links and fonts that lead outside the SVG, in place. Return the features that will not print."""
    dropped: dict[str, None] = {}
    letters: set[str] = set()
    for element in list(root.iter(etree.Element)):
        tag = etree.QName(element).localname
        has_stand_in = tag == "foreignObject" and next(element.iterancestors("{*}switch"), None) is not None
        if tag in _DROPPED and not has_stand_in:
            dropped[_DROPPED[tag]] = None
        if tag == "style":
            element.text = _without_fonts(element.text or "")
        styles = [f"{key}:{value}" for key, value in element.items() if not key.endswith("href") and key != "d"]
        style = ";".join([*styles, element.text if tag == "style" else ""])
        dropped |= {feature: None for pattern, feature in _DROPPED_STYLES.items() if re.search(pattern, style)}
        for key, value in element.items():
            name = etree.QName(key).localname
            if name in ("font", "font-family"):  # svglib would look for a file of that name
                del element.attrib[key]
            elif name == "style":
                element.set(key, _without_fonts(value))
            elif name == "href" and not value.startswith("#") and tag != "a":
                if inline := _inlined(value, path, folder) if tag == "image" else None:
                    element.set(key, inline)
                else:
                    del element.attrib[key]
                    element.tag = "desc"
                    dropped["links to other files"] = None
        if tag in ("text", "tspan"):
            element.set("font-family", _FONT)
            dropped["its own fonts (Source Sans stands in)"] = None
            letters.update(*element.itertext())
    sans = Fonts().styled(SANS, WEIGHTS["regular"], False).font
    if missing := "".join(sorted(char for char in letters if char.strip() and not sans.glyphs[char])):
        dropped[f"the characters {quote(missing, 20)}"] = None
    _count_nodes(root, path)
    return list(dropped)


def _without_fonts(css: str) -> str:
    """Remove font families from CSS. `font: italic bold 12px Arial` keeps its slant, weight and size."""

    def kept(rule: re.Match[str]) -> str:
        found = re.match(r"(?i)font\s*:([\w\s-]*?)\b(\d*\.?\d+(?:px|pt|em|mm))", rule[0][:200])
        if not found:
            return ""
        weight = "bold" if re.search("bold|[6-9]00", found[1]) else "normal"
        slant = "italic" if re.search("italic|oblique", found[1]) else "normal"
        return f"font-size:{found[2]};font-weight:{weight};font-style:{slant};"

    return _FONT_RULE.sub(kept, css).replace("\\", "")


def _inlined(link: str, path: Path, folder: DeckFolder) -> str | None:
    """A data URI for a PNG or JPEG that is embedded or lies in the deck's folder. None for any other link."""
    data = b""
    if link.startswith("data:"):
        data = base64.b64decode(link.partition(",")[2])
    else:
        with suppress(OutsideFolder):
            if (found := folder.find(str(path.parent / link))) and found.stat().st_size <= limits.FILE_BYTES:
                data = found.read_bytes()
    if not data.startswith((b"\x89PNG", b"\xff\xd8")):
        return None
    Raster.open(path, data)  # for its limit on pixels
    return f"data:image/{'png' if data[1:4] == b'PNG' else 'jpeg'};base64,{base64.b64encode(data).decode()}"


def _strip_photos(root: etree.Element) -> None:
    """Remove the metadata of the JPEGs inside: ReportLab copies their bytes into the PDF."""
    for element in root.iter("{*}image"):
        for key, link in element.items():
            if key.endswith("href") and link.startswith(_JPEG_LINK):
                bare = jpeg.without_metadata(base64.b64decode(link.removeprefix(_JPEG_LINK)))
                element.set(key, _JPEG_LINK + base64.b64encode(bare).decode())


def _count_nodes(root: etree.Element, path: Path) -> None:
    """Refuse too many shapes, with every `use` expanded: ten lines can stand for millions, or for themselves."""
    by_id = {f"#{element.get('id')}": element for element in root.iter(etree.Element) if element.get("id")}
    left, stack = _MOST_NODES, [root]
    while stack:
        element = stack.pop()
        stack += element
        stack += [by_id[value] for key, value in element.items() if key.endswith("href") and value in by_id]
        if (left := left - 1) < 0:
            raise DrawError(
                "too-large", f"It is past the limit of {_MOST_NODES:,} shapes.", "save it as PNG", path.name
            )


@cache
def _register_font() -> None:
    for weight, style, file in (
        ("normal", "normal", ""),
        ("bold", "normal", "Bold"),
        ("normal", "italic", "It"),
        ("bold", "italic", "BoldIt"),
    ):
        svglib.register_font(_FONT, sans_file(file), weight, style)
