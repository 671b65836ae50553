"""A layout and one card's values to a face."""

from collections.abc import Callable, Iterator, Mapping
from math import ceil
from typing import Any

from pipeline.diagnostics import DeckError, Place, Report
from pipeline.draw.errors import DrawError
from pipeline.draw.expression import Undefined
from pipeline.draw.filters import as_text, too_much
from pipeline.draw.images.picture import Pictures
from pipeline.draw.layout.cache import CONTENT, ElementCache
from pipeline.draw.layout.elements import STYLE, Elements, length, lengths
from pipeline.draw.layout.load import Element, Layout
from pipeline.draw.marks import Face, Mark
from pipeline.draw.pen import UPRIGHT, Box, Frame, Pen
from pipeline.draw.text.font import Memo
from pipeline.draw.text.text_mark import SAFE_MM
from pipeline.pdf import MM

MOST_STEPS = 50_000  # for one face, so that no layout runs without end
_BOX, _PAIR = lengths(4), lengths(2)


class _Names(dict[str, Any]):
    """The names that expressions see. A name that is not here is sought further out."""

    def __init__(self, values: Mapping[str, Any], further_out: Callable[[str], Any]) -> None:
        super().__init__(values)
        self._further_out = further_out

    def __missing__(self, name: str) -> Any:
        value = self[name] = self._further_out(name)
        return value


class Composer:
    """Each element is drawn once for each set of values that it depends on, and shared among the cards."""

    def __init__(
        self, layout: Layout, size: tuple[float, float], pictures: Pictures, shared: Mapping[str, Any], ink_saver: bool
    ) -> None:
        """`size` is the card's, in millimetres. A layout that was made for another size is scaled, and stretched."""
        scale = min(size[0] / layout.size[0], size[1] / layout.size[1])
        self.layout, self.pen = layout, Pen(size[0] * MM, size[1] * MM, scale, ink_saver)
        self._box = (0, 0, size[0] / scale, size[1] / scale)
        measures = {"W": self._box[2], "H": self._box[3], "w": self._box[2], "h": self._box[3]}
        self._shared = {**shared, **measures, "SAFE": SAFE_MM / min(scale, 1), "ink_saver": ink_saver}
        known = {*self._shared, *layout.lets}
        self._constant = {name for name, each in layout.lets.items() if layout.names_used([each]) <= known}
        settled = (self._constant | self._shared.keys()) - layout.local_names
        self._elements = Elements(layout, self.pen, pictures, self._spend)
        self._memories: Memo[Element, ElementCache] = Memo(lambda element: ElementCache(element, settled))
        self._steps = 0
        self._failed: dict[str, tuple[tuple[Element, str] | None, Exception]] = {}
        self._at: tuple[Element, str] | None = None

    def varies(self, face: str) -> bool:
        """Whether the face depends on the card."""
        return not self.layout.names_used(self.layout.faces[face]) <= {*self._shared, *self.layout.lets}

    def compose(self, face: str, values: Mapping[str, Any], report: Report, card: str = "") -> Face:
        """Raises DeckError for a fault of the layout or of a picture."""
        given = {name: value for name, value in values.items() if name not in self.layout.lets}
        root = _Names(self._shared | given, lambda name: self._let(name, root))
        names = _Names(root, root.__getitem__)
        self._steps = 0
        self._failed.clear()
        try:
            marks = self._marks(self.layout.faces[face], names, self._box, UPRIGHT)
        except (DrawError, ArithmeticError, TypeError, RecursionError) as error:
            raise self._failure(error, report, card) from None
        finally:
            root.clear()
            del root._further_out  # it holds itself, and ten thousand cycles would keep the collector busy
        return Face(self.pen.width, self.pen.height, tuple(marks))

    def _let(self, name: str, root: _Names) -> Any:
        if (element := self.layout.lets.get(name)) is None:
            raise Undefined(name, {**root, **self.layout.lets})
        memory = self._memories[element]
        if name in self._failed:  # working it out again at each use could double the work at each link of a chain
            self._at, error = self._failed[name]
            raise error
        if (value := memory.recall(key := memory.key(root, []))) is not None:
            memory.hits += 1
            return value
        at, self._at = self._at, (element, name)
        try:
            memory.keep(key, value := element.values[name].value(root))
        except (DrawError, ArithmeticError, TypeError) as error:
            self._failed[name] = (self._at, error)
            raise
        self._at = at
        if name in self._constant:
            self._shared[name] = value
        return value

    def _marks(self, elements: list[Element], names: _Names, within: Box, frame: Frame) -> list[Mark]:
        marks: list[Mark] = []
        for element in elements:
            memory = self._memories[element]
            key = memory.key(names, [within, frame])
            if (drawn := memory.recall(key)) is None:
                memory.keep(key, drawn := self._draw(element, names, within, frame, memory.settings(key)))
            else:
                memory.hits += 1
            marks += drawn
            self._steps += len(drawn) + 1
            if self._steps > MOST_STEPS:
                raise too_much("The face")
        return marks

    def _draw(
        self, element: Element, names: _Names, within: Box, frame: Frame, known: dict[str, Any] | None
    ) -> list[Mark]:
        """`known` holds the values that were worked out for another card, and are the same for this one."""
        values = element.values
        if element.variable or element.lets:
            names = _Names(names, names._further_out)

        def get(key: str, read: Callable[[Any], Any], default: Any) -> Any:
            if known is not None and key in known:
                return known[key]
            if key in values:
                self._at = (element, key)
                value = read(values[key].value(names))
            else:
                value = read(None) if key == STYLE else default
            if known is not None and key not in CONTENT:
                known[key] = value
            return value

        def own_box() -> Box:
            if "box" not in values:
                return within
            x, y, width, height = get("box", _BOX, None)
            return within[0] + x, within[1] + y, width, height

        names["w"], names["h"] = within[2:]
        if "if" in values and element.if_comes_first and not get("if", bool, True):
            return []
        if not (element.variable or element.lets):
            return self._draw_once(element, get, names, own_box(), frame)
        marks: list[Mark] = []
        for cell in _repeats(element, get, own_box, names) if element.variable else (None,):
            if cell:
                self._spend(1)
                names["w"], names["h"] = cell[2:]
            for name, value in element.lets.items():
                self._at = (element, "let")
                lets = {} if known is None else known.setdefault("let", {})
                names[name] = lets[name] = lets[name] if name in lets else value.value(names)
            if element.if_comes_first or get("if", bool, True):
                marks += self._draw_once(element, get, names, cell or own_box(), frame)
        return marks

    def _draw_once(self, element: Element, get: Any, names: _Names, box: Box, frame: Frame) -> list[Mark]:
        if (box[2] <= 0 or box[3] <= 0) and element.type not in ("line", "polygon"):
            return []
        names["w"], names["h"] = box[2:]
        if "rotate" in element.values and (degrees := get("rotate", length, 0)):
            frame = frame.turned(degrees, self.pen.rect(box))
        if "opacity" in element.values:
            frame = frame._replace(opacity=frame.opacity * get("opacity", length, 1))
        if element.type != "group":
            drawn: list[Mark] = getattr(self._elements, element.type)(element, get, box, frame)
            return drawn
        if "clip" in element.values and get("clip", bool, False):
            frame = frame.clipped(self.pen.outline(self.pen.rect(box), frame, get("radius", length, 0)))
        return self._marks(element.items, names, box, frame)

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise too_much("The face")

    def _failure(self, error: Exception, report: Report, card: str) -> DeckError:
        if not isinstance(error, DrawError):
            cause = "divides by zero" if isinstance(error, ZeroDivisionError) else "cannot be worked out"
            error = DrawError("bad-layout", f"This {cause}.", "check the values that it uses")
        error = error.explained() if isinstance(error, Undefined) else error
        if error.file:
            return report.fatal(error.code, error.message, error.hint, Place(error.file))
        at = self._at[0].place(self._at[1]) if self._at else Place(self.layout.name)
        return report.fatal(error.code, f"{error.message} (Drawing {card}.)" if card else error.message, error.hint, at)


def _repeats(element: Element, get: Any, own_box: Callable[[], Box], names: _Names) -> Iterator[Box]:
    """Each item's box: the element's own moved by `step`, or else its share of that box."""
    items = get("for", _items, ())
    if not items:
        return
    x, y, width, height = own_box()
    columns = max(1, int(get("columns", length, 1)))
    gap_x, gap_y = get("gap", _PAIR, (0, 0))
    rows = ceil(len(items) / columns)
    step = get("step", _PAIR, None)
    if step is None:
        width, height = (width - gap_x * (columns - 1)) / columns, (height - gap_y * (rows - 1)) / rows
    for index, item in enumerate(items):
        names[element.variable or ""] = item
        names["loop"] = {
            "index": index + 1,
            "index0": index,
            "first": index == 0,
            "last": index == len(items) - 1,
            "length": len(items),
        }
        row, column = divmod(index, columns)
        if step is None:
            yield x + column * (width + gap_x), y + row * (height + gap_y), width, height
        else:
            yield x + step[0] * (column if columns > 1 else index), y + step[1] * row, width, height


def _items(value: Any) -> tuple[Any, ...]:
    if isinstance(value, tuple | list):
        return tuple(value)
    if isinstance(value, str):  # a cell that lists things
        return tuple(part.strip() for part in value.split(";") if part.strip())
    raise DrawError("bad-layout", f"{as_text(value)} is not a list.", "to repeat so many times, write n in range(…)")
