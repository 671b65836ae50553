"""A face is a list of marks. Each holds its PDF operators ready-made, so that cards which share one share the work.

Marks and faces are plain data: they can be pickled, and paint the same bytes in another process.
"""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple

from pipeline.draw.errors import Flaw
from pipeline.pdf import Content, Layer, Paintable, Rect, Shape

Box = tuple[float, float, float, float]  # x, y, width and height, in millimetres from the top left
Resource = tuple[str, str, str]  # its name, its kind, and its PDF object


class MarkOrigin(NamedTuple):
    """The layout element that drew a mark. Follow `parent` out through the groups around it, to the face."""

    file: str  # as diagnostics name it: "layout.toml", or "bundled plain.toml"
    key: tuple[str | int, ...]  # in that file, counting from 0: ("front", 2, "items", 0), or ("parts", "name", 1)
    box: Box  # in the layout's own millimetres, before any rotation
    part: str | None  # that this group draws
    repeat: int | None  # the index in this element's `for`
    parent: "MarkOrigin | None"


@dataclass(slots=True, eq=False)
class Mark:
    """A shape, and the base of the other marks. `code` is all that decides its look."""

    kind: ClassVar[Literal["shape", "text", "picture"]] = "shape"
    code: str
    bounds: Rect
    origin: MarkOrigin | None = None  # None where no layout drew it
    resources: tuple[Resource, ...] = ()
    flaws: tuple[Flaw, ...] = ()

    def paint(self, content: Content, bleed: float) -> None:
        self.declare(content)
        content.code.append(self.code)

    def declare(self, content: Content) -> None:
        for name, kind, body in self.resources:
            if name not in content.names:
                content.use(name, kind, lambda document, body=body: document.add(body))  # type: ignore[misc]

    def prepare(self, bleed: float, dpi: int) -> list[Callable[[], object]]:
        return []


@dataclass(slots=True, eq=False, kw_only=True)
class InsetMark(Mark):
    """Another face, as on a box or in a rulebook. It fills the bounds, which have its shape."""

    face: Paintable
    bleed: float
    start: str = "q"  # and any operators that turn or clip it

    def paint(self, content: Content, bleed: float) -> None:
        left, bottom, right, _ = self.bounds
        content.code.append(self.start)
        content.place(self.face, left, bottom, self.bleed, scale=(right - left) / self.face.width, shared=True)
        content.code.append("Q")


@dataclass(slots=True, eq=False)
class Face:
    """One side of a card, or one page: a `Paintable`. Its size is in points, and its marks go from back to front."""

    width: float
    height: float
    marks: tuple[Mark, ...]
    shape: Shape = "rectangle"
    _digest: str = field(default="", init=False)
    _flaws: tuple[Flaw, ...] | None = field(default=None, init=False)

    @property
    def flaws(self) -> tuple[Flaw, ...]:
        if self._flaws is None:
            self._flaws = tuple([flaw for mark in self.marks if mark.flaws for flaw in mark.flaws])
        return self._flaws

    @property
    def digest(self) -> str:
        """A hash that is equal for faces that look the same, on any machine. Manifests store it for `--since`."""
        if not self._digest:
            shape = "" if self.shape == "rectangle" else self.shape
            look = "".join([f"{self.width:.2f} {self.height:.2f}{shape}", *[mark.code for mark in self.marks]])
            self._digest = hashlib.sha1(look.encode(), usedforsecurity=False).hexdigest()[:20]
        return self._digest

    def paint(self, content: Content, bleed: float, layer: Layer = "all") -> None:
        marks: Iterable[Mark] = self.marks
        if layer != "all":
            marks = (mark for index, mark in enumerate(marks) if (layer == "words") == self._is_text_on_top(index))
        shapes: list[str] = []  # a run of plain ones, such as a frame, which other faces may have too
        for mark in marks:
            if type(mark) is Mark and not mark.resources:
                shapes.append(mark.code)
                continue
            if shapes:
                content.add_reusable(tuple(shapes))
                shapes.clear()
            mark.paint(content, bleed)
        content.add_reusable(tuple(shapes))

    def prepare(self, bleed: float, dpi: int) -> list[Callable[[], object]]:
        return [job for mark in self.marks if mark.kind == "picture" for job in mark.prepare(bleed, dpi)]

    def _is_text_on_top(self, index: int) -> bool:
        """Whether a mark is opaque text with no art over it, which can stay sharp when the art is flattened."""
        mark = self.marks[index]
        if mark.kind != "text" or mark.resources:
            return False
        left, bottom, right, top = mark.bounds
        above = (other.bounds for other in self.marks[index + 1 :] if other.kind != "text")
        return not any(x0 < right and left < x1 and y0 < top and bottom < y1 for x0, y0, x1, y1 in above)
