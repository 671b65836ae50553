"""What an SVG links to. Pictures in the deck's folder are put inside it, and every other link out of it is cut."""

import base64
import io
import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, unquote_to_bytes

from fontTools.misc.transform import Identity, Transform

from pipeline.draw.errors import DrawError
from pipeline.draw.images import jpeg
from pipeline.draw.images.data_uri import data_uri
from pipeline.draw.images.raster import Raster
from pipeline.draw.images.svg.tree import NAMESPACE, Drawn, Element, by_id, fitted, length_or, read_transform, tag_of
from pipeline.read import limits
from pipeline.read.files import DeckFolder, OutsideFolder


class SvgTree(NamedTuple):
    """One SVG, with its styles applied."""

    root: Element
    drawn: Sequence[Drawn]
    skipped_rules: Sequence[str]  # of its CSS


@dataclass
class Links:
    """The links of one SVG, with those of the SVGs inside it."""

    folder: DeckFolder
    read_svg: Callable[[Path, bytes, "Links"], str]  # makes an SVG inside this one safe
    files: list[Path] = field(default_factory=list)  # that were read
    cut: list[str] = field(default_factory=list)
    sizes: dict[Element, tuple[float, float]] = field(default_factory=dict)  # of each photo, in pixels
    inner: list[SvgTree] = field(default_factory=list)  # the SVGs inside it
    _bytes: int = 0
    _pixels: float = 0
    _depth: int = 0

    def settle(self, root: Element, path: Path) -> None:
        """Leave no `href` under `root` but `#id` and `data:`."""
        ids = by_id(root)
        for element in root.iter():
            links = [element.attrib.pop(key).strip() for key in sorted(element.attrib) if re.search("(^|})href$", key)]
            link, tag = links[0] if links else "", tag_of(element)
            if link.startswith("#") and tag not in ("", "image"):
                # Where a filter's image names no element, resvg takes its link for a file's name.
                if tag != "feImage" or (link in ids and re.fullmatch(r"#[\w-]+", link)):
                    element.set("href", link)
            elif link and tag in ("image", "feImage") and (inline := self._inline(link, path, element)):
                element.set("href", inline)
            elif link and tag not in ("", "a", "script", "font-face-uri", "color-profile"):
                self.cut.append("a damaged picture" if link.startswith("data:") else link)
            for key in ("fill", "stroke", "filter", "mask", "clip-path"):
                self.cut += re.findall(r"""^url\(["']?([^#"')][^"')]*)""", element.get(key, ""))

    def _inline(self, link: str, path: Path, element: Element) -> str | None:
        if link.startswith("data:"):
            head, _, body = link.partition(",")
            data, is_svg = unquote_to_bytes(body), "svg" in head
            data = base64.b64decode(data + b"==") if head.endswith("base64") else data
        elif found := self._find(link, path):
            self._count(found.stat().st_size, 0)
            path, data, is_svg = found, found.read_bytes(), found.suffix.lower() == ".svg"
            self.files.append(found)
        else:
            return None
        if is_svg:
            if self._depth >= 3:
                return None
            self._depth += 1
            self._count(limits.FILE_BYTES // 1000, 0)  # so that few can be read, however small
            kind, data = "svg+xml", self.read_svg(path, data, self).encode()
            self._depth -= 1
        else:
            try:
                raster = Raster.open(path, data)
                self._count(0, raster.width * raster.height)
                image = raster.decode(data)
            except DrawError as error:
                if error.code != "bad-picture":
                    raise
                return None
            # Saved anew: resvg knows few formats, no EXIF and no profiles, and skips what it cannot read in silence.
            self.sizes[element], kind = image.size, "jpeg" if data.startswith(jpeg.START) else "png"
            image.info.clear()
            image.save(saved := io.BytesIO(), kind, quality=95, subsampling=0, compress_level=1)
            data = saved.getvalue()
        return data_uri(data, kind)

    def _find(self, link: str, path: Path) -> Path | None:
        for name in (link, unquote(re.sub("^file:(//)?", "", link))):
            with suppress(OutsideFolder):
                if found := self.folder.find(str(path.parent / name)):
                    return found
        return None

    def _count(self, size: int, pixels: float) -> None:
        self._bytes, self._pixels = self._bytes + size, self._pixels + pixels
        if self._bytes > limits.FILE_BYTES or self._pixels > limits.PIXELS:
            most = f"{limits.FILE_BYTES // 2**20} MiB and {limits.PIXELS:,} pixels"
            raise DrawError("too-large", f"The pictures inside it are past the limit of {most}.", "save it as PNG")

    def densities(self, root: Element, drawn: Sequence[Drawn]) -> list[float]:
        """Each photo's pixels in one unit of the viewBox, where it is drawn or fills a shape as a pattern."""
        ids = by_id(root) if self.sizes else {}
        placed = [(each.element, each.matrix) for each in drawn]
        for each in drawn:
            pattern = ids.get(each.style.get("fill", "")[4:-1])
            if pattern is not None and pattern.tag == f"{NAMESPACE}pattern" and "viewBox" not in pattern.attrib:
                matrix = each.matrix.transform(_transform(pattern, "patternTransform"))
                if pattern.get("patternContentUnits") == "objectBoundingBox":  # as Figma places every photo
                    matrix = matrix.scale(*_box(each.element))
                for child in pattern[:20]:
                    placed.append((ids.get(child.get("href"), child), matrix.transform(_transform(child, "transform"))))
        found = (_density(image, self.sizes[image], matrix) for image, matrix in placed if image in self.sizes)
        return [density for density in found if density]


def _transform(element: Element, key: str) -> Transform:
    return read_transform(element.get(key, "")) or Identity


def _box(shape: Element) -> tuple[float, float]:
    """The size of a rectangle, a circle or an ellipse. Zero for other shapes."""
    width, height = (
        length_or(shape.get(side), 2 * length_or(shape.get(radius) or shape.get("r"), 0))
        for side, radius in (("width", "rx"), ("height", "ry"))
    )
    return width, height


def _density(image: Element, pixels: tuple[float, float], matrix: Transform) -> float:
    whole = image.getroottree().getroot().get("viewBox").split()
    width, height = (
        length_or(image.get(key), 0, float(side)) for key, side in zip(("width", "height"), whole[2:], strict=True)
    )
    width = width or (height * pixels[0] / pixels[1] if height else pixels[0])
    height = height or width * pixels[1] / pixels[0]
    matrix = matrix.transform(fitted((0, 0, *pixels), width, height, image.get("preserveAspectRatio", "")))
    pixel = max(math.hypot(matrix.xx, matrix.xy), math.hypot(matrix.yx, matrix.yy))
    return 1 / pixel if pixel else 0
