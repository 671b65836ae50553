"""A face is a list of marks. Each holds its operators ready-made, so that cards which share one share the work."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from pipeline.draw.colour import operands
from pipeline.draw.errors import Flaw
from pipeline.draw.text.embed import use_font
from pipeline.draw.text.font import Font, Glyph
from pipeline.pdf import RGB, Content, Layer, Paintable, Rect

Resource = tuple[str, str, str]  # its name, its kind, and its object
_LONG = 600  # characters of operators


@dataclass(slots=True, eq=False)
class Mark:
    """A shape, and the base of other marks. `code` is all that decides its look."""

    code: str
    bounds: Rect
    resources: tuple[Resource, ...] = ()
    flaws: tuple[Flaw, ...] = ()

    def paint(self, content: Content, bleed: float) -> None:
        if self.resources:
            self.declare(content)
        elif len(self.code) > _LONG and self._paint_shared(content):
            return
        content.code.append(self.code)

    def _paint_shared(self, content: Content) -> bool:
        """A long drawing that comes up again and again is stored once."""
        uses = content.document.kept.setdefault(Mark, {})
        count, name = uses.get(self.code) or (0, f"M{len(uses)}")
        uses[self.code] = (count + 1, name)
        if count < 2:
            return False
        entries = "/Type /XObject /Subtype /Form /BBox [-3000 -3000 3000 3000] /Resources << >>"
        content.use(name, "XObject", lambda document: document.add_stream(self.code.encode("latin-1"), entries))
        content.code.append(f"/{name} Do")
        return True

    def declare(self, content: Content) -> None:
        for name, kind, body in self.resources:
            if name not in content.names:
                content.use(name, kind, lambda document, body=body: document.add(body))  # type: ignore[misc]

    def prepare(self, bleed: float, dpi: int) -> list[Callable[[], object]]:
        return []


@dataclass(slots=True, eq=False)
class TextMark(Mark):
    colour: RGB = (0, 0, 0)
    texts: tuple[tuple[Font, str | list[Glyph]], ...] = ()

    def paint(self, content: Content, bleed: float) -> None:
        for font, text in self.texts:
            if isinstance(text, str):
                use_font(content, font).characters.update(text)
            else:
                use_font(content, font).glyphs.update((glyph.number, glyph.text) for glyph in text)
        if self.resources:
            self.declare(content)
        if separate := content.document.separate:
            inks, light = " ".join(f"{ink:.3f}" for ink in separate(self.colour)), operands(self.colour)
            content.code.append(self.code.replace(f"{light} rg {light} RG", f"{inks} k {inks} K"))
        else:
            content.code.append(self.code)


@dataclass(slots=True, eq=False)
class Inset(Mark):
    """Another face, as on a box or in a rulebook. It fills the bounds, which have its shape."""

    face: Paintable | None = None
    bleed: float = 0

    def paint(self, content: Content, bleed: float) -> None:
        if self.face:
            left, bottom, right, _ = self.bounds
            content.place(self.face, left, bottom, self.bleed, scale=(right - left) / self.face.width, shared=True)


@dataclass(frozen=True, eq=False)
class Face:
    width: float
    height: float
    marks: tuple[Mark, ...]

    @property
    def flaws(self) -> list[Flaw]:
        return [flaw for mark in self.marks if mark.flaws for flaw in mark.flaws]

    @cached_property
    def digest(self) -> str:
        """Equal for faces that look the same, on any machine."""
        look = "".join([f"{self.width:.2f} {self.height:.2f}", *[mark.code for mark in self.marks]])
        return hashlib.sha1(look.encode(), usedforsecurity=False).hexdigest()[:20]

    def paint(self, content: Content, bleed: float, layer: Layer = "all") -> None:
        for index, mark in enumerate(self.marks):
            if layer == "all" or (layer == "words") == self._lies_on_top(index):
                mark.paint(content, bleed)

    def prepare(self, bleed: float, dpi: int) -> list[Callable[[], object]]:
        return [job for mark in self.marks if type(mark) not in (Mark, TextMark) for job in mark.prepare(bleed, dpi)]

    def _lies_on_top(self, index: int) -> bool:
        """Whether it is opaque words with no art over them, which can stay sharp when the art is flattened."""
        mark = self.marks[index]
        if not isinstance(mark, TextMark) or mark.resources:
            return False
        left, bottom, right, top = mark.bounds
        above = (other.bounds for other in self.marks[index + 1 :] if not isinstance(other, TextMark))
        return not any(x0 < right and left < x1 and y0 < top and bottom < y1 for x0, y0, x1, y1 in above)
