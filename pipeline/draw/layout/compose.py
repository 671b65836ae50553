"""Drawing a face: walk a layout's elements with one card's values, and collect their marks."""

from __future__ import annotations  # or those of `_draw`'s inner functions are evaluated at every call

from collections import ChainMap
from collections.abc import Callable, Iterator
from math import ceil

from pipeline.diagnostics import Place, Report
from pipeline.draw.caches import Memo
from pipeline.draw.errors import DrawError, Flaw
from pipeline.draw.images.files import Pictures
from pipeline.draw.layout.cache import CONTENT, ElementCache
from pipeline.draw.layout.elements import ElementDrawer
from pipeline.draw.layout.keys import STYLE, GetKey, as_box, as_items, as_pair, length, unitless
from pipeline.draw.layout.language import LANGUAGE, as_layout_error
from pipeline.draw.layout.model import Element, Layout, ReportedFault
from pipeline.draw.marks import Box, Face, Mark, MarkOrigin
from pipeline.draw.pen import SAFE_MM, UPRIGHT, Frame, Pen
from pipeline.draw.text.hyphens import patterns_for
from pipeline.expression import Budget, ExpressionError, Names, Undefined, Value, explained, spend, too_much
from pipeline.pdf import MM, Shape

MOST_STEPS = 50_000  # elements and marks of one face. The work within them is bounded by a Budget.
_FAULTS = (DrawError, ExpressionError, ArithmeticError, TypeError)
_AFTER_FAULT = {"if": False, "text": "?"}  # in place of a key that failed; a text goes on, to try its style


class _Scope(dict[str, Value]):
    """The names that expressions see. A name that is not here is sought further out."""

    def __init__(self, values: Names, further_out: Callable[[str], Value]) -> None:
        super().__init__(values)
        self._further_out = further_out

    def __missing__(self, name: str) -> Value:
        value = self[name] = self._further_out(name)
        return value


class Composer:
    """Draws the faces of one layout at one size: make one for a deck, and call `compose` for each card.

    An element is drawn once for each set of values that it depends on, and the cards share its marks.
    """

    def __init__(
        self,
        layout: Layout,
        size: tuple[float, float],
        pictures: Pictures,
        shared: Names,
        ink_saver: bool,
        is_dry_run: bool = False,
        shape: Shape = "rectangle",
        safe: float = SAFE_MM,
    ) -> None:
        """`size` is the card's, in millimetres. A layout that was made for another size is scaled, and stretched.

        A dry run works out every value and opens every picture, but sets no text and draws no stand-in art.
        """
        scale = min(size[0] / layout.size[0], size[1] / layout.size[1])
        self.layout, self.pen = layout, Pen(size[0] * MM, size[1] * MM, scale, ink_saver, shape, safe)
        self._box = (0, 0, size[0] / scale, size[1] / scale)
        measures = {"W": self._box[2], "H": self._box[3], "w": self._box[2], "h": self._box[3]}
        self._shared = {**shared, **measures, "SAFE": safe / min(scale, 1), "ink_saver": ink_saver}
        known = {*self._shared, *layout.lets}
        self._constant = {name for name, each in layout.lets.items() if layout.names_used([each]) <= known}
        settled = (self._constant | self._shared.keys()) - layout.local_names
        self.drawer = ElementDrawer(layout, self.pen, pictures, self._take_steps, is_dry_run)
        self.drawer.hyphenation = patterns_for(shared[LANGUAGE].code) if LANGUAGE in shared else ""
        self._caches: Memo[Element, ElementCache] = Memo(lambda element: ElementCache(element, settled))
        self._steps, self._budget = 0, Budget()
        self._failed: dict[str, tuple[tuple[Element, str] | None, Exception]] = {}
        self._at: tuple[Element, str] | None = None
        self._faults: list[Flaw | None] = []  # of the face being drawn; None for one that loading has reported
        self._known_faults: dict[object, Flaw] = {}
        self.on_draw: Callable[[Element, Names, Frame], None] | None = None  # told of each that is not from a cache

    def varies(self, face: str) -> bool:
        """Whether the face depends on the card."""
        return not self.layout.names_used(self.layout.faces[face]) <= {*self._shared, *self.layout.lets}

    def compose(self, face: str, values: Names, report: Report, card: str = "") -> Face:
        """Draw the named face. Each fault is among its flaws, with `is_error`, and the rest is still drawn.

        Raise InputError only for a face that is past a limit. `card` is for that message.
        """
        given = {name: value for name, value in values.items() if name not in self.layout.lets}
        root = _Scope(self._shared | given, lambda name: self._let(name, root))
        names = _Scope(root, root.__getitem__)
        self._steps = 0
        self._failed.clear()
        self._faults.clear()
        try:
            with self._budget:
                marks = self._marks(self.layout.faces[face], names, self._box, UPRIGHT)
                spend(0)  # a cache's key may have hidden the refusal
        except (*_FAULTS, RecursionError) as error:
            flaw = self._as_flaw(error)
            message = f"{flaw.message} (Drawing {card}.)" if card else flaw.message
            raise report.fatal(flaw.code, message, flaw.hint, flaw.at or Place()) from None
        finally:
            root.clear()
            del root._further_out  # it holds itself, and ten thousand cycles would keep the collector busy
        if self._faults:
            marks.append(Mark("", (0, 0, 0, 0), flaws=tuple(dict.fromkeys(filter(None, self._faults)))))
        return Face(self.pen.width, self.pen.height, tuple(marks), self.pen.cut)

    def _let(self, name: str, root: _Scope) -> Value:
        """Evaluate a name of the layout's `[let]`, when it is first used."""
        if (element := self.layout.lets.get(name)) is None:
            raise Undefined(name, ChainMap[str, Value](self.layout.lets, root))
        cache = self._caches[element]
        if name in self._failed:  # working it out again at each use could double the work at each link of a chain
            self._at, error = self._failed[name]
            raise error
        if (value := cache.recall(key := cache.key(root, []))) is not None:
            cache.hits += 1
            return value
        at, self._at = self._at, (element, name)
        try:
            spend(element.values[name].cost)
            cache.keep(key, value := element.values[name].closure(root))
        except _FAULTS as error:
            self._failed[name] = (self._at, error)
            raise
        self._at = at
        if name in self._constant:
            self._shared[name] = value
        return value

    def _marks(self, elements: list[Element], names: _Scope, within: Box, frame: Frame) -> list[Mark]:
        marks: list[Mark] = []
        for element in elements:
            cache = self._caches[element]
            key = cache.key(names, [within, frame])
            if (drawn := cache.recall(key)) is None:
                faults = len(self._faults)
                try:
                    drawn = self._draw(element, names, within, frame, cache.settings(key))
                except _FAULTS as error:
                    drawn = []
                    self._note(error)
                if len(self._faults) == faults:
                    cache.keep(key, drawn)
            else:
                cache.hits += 1
            marks += drawn
            self._steps += len(drawn) + 1
            if self._steps > MOST_STEPS:
                raise too_much("The face")
        return marks

    def _draw(
        self, element: Element, names: _Scope, within: Box, frame: Frame, known: dict[str, Value] | None
    ) -> list[Mark]:
        """`known` holds the values that were worked out for another card, and are the same for this one."""
        values = element.values
        spend(element.cost)
        if element.variable or element.lets:
            spend(len(names) // 8)
            names = _Scope(names, names._further_out)

        def get(key: str, read: Callable[[Value], Value], default: Value) -> Value:
            if known is not None and key in known:
                return known[key]
            if key in values:
                self._at = (element, key)
                try:
                    value = read(values[key].closure(names))
                except _FAULTS as error:
                    if isinstance(error, DrawError) and error.file:  # the element may do without that file
                        raise
                    self._note_all(error, (element, key), names)
                    return _AFTER_FAULT.get(key, default)
            else:
                value = read(None) if key == STYLE else default
            if known is not None and key not in CONTENT and not self._faults:
                known[key] = value
            return value

        def own_box() -> Box:
            if "box" not in values:
                return within
            x, y, width, height = get("box", as_box, within)
            return within[0] + x, within[1] + y, width, height

        names["w"], names["h"] = within[2:]
        if "if" in values and element.if_comes_first and not get("if", bool, True):
            return []
        if not (element.variable or element.lets):
            return self._draw_once(element, get, names, own_box(), frame)
        marks: list[Mark] = []
        for repeat, cell in enumerate(_repeats(element, get, own_box, names)) if element.variable else [(None, None)]:
            if cell:
                self._take_steps(1)
                spend(element.cost)
                names["w"], names["h"] = cell[2:]
            for name, value in element.lets.items():
                self._at = (element, "let")
                lets = {} if known is None else known.setdefault("let", {})
                names[name] = lets[name] = lets[name] if name in lets else value.closure(names)
            if element.if_comes_first or get("if", bool, True):
                marks += self._draw_once(element, get, names, cell or own_box(), frame, repeat)
        return marks

    def _draw_once(
        self, element: Element, get: GetKey, names: _Scope, box: Box, frame: Frame, repeat: int | None = None
    ) -> list[Mark]:
        if (box[2] <= 0 or box[3] <= 0) and element.type not in ("line", "polygon"):
            return []
        names["w"], names["h"] = box[2:]
        origin = MarkOrigin(element.toml.file, element.key, box, element.part, repeat, frame.origin)
        frame = Frame(frame.code, frame.turns, frame.opacity, origin)
        if "rotate" in element.values and (degrees := get("rotate", unitless, 0)):
            frame = frame.turned(degrees, self.pen.rect(box))
        if "opacity" in element.values:
            frame = frame._replace(opacity=frame.opacity * get("opacity", unitless, 1))
        if self.on_draw:
            self.on_draw(element, names, frame)
        if element.type != "group":
            return self.drawer.by_type[element.type](element, get, box, frame)
        if "clip" in element.values and get("clip", bool, False):
            frame = frame.clipped(self.pen.outline(self.pen.rect(box), frame, get("radius", length, 0)))
        return self._marks(element.items, names, box, frame)

    def _take_steps(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise too_much("The face")

    def _note_all(self, error: Exception, at: tuple[Element, str], names: _Scope) -> None:
        """Note a key's fault, and those further on in its expression."""
        self._note(error)
        expression = at[0].values[at[1]]
        spend(2 * expression.cost)
        for part in expression.parts:
            self._at = at
            try:
                part(names)
            except _FAULTS as other:
                self._note(other)

    def _note(self, error: Exception) -> None:
        """Note a fault, unless the face is past a limit: these two raise that again."""
        spend(100)
        self._take_steps(0)
        self._faults.append(None if isinstance(error, ReportedFault) else self._as_flaw(error))

    def _as_flaw(self, error: Exception) -> Flaw:
        file = error.file if isinstance(error, DrawError) else None
        if (key := (file or self._at, str(error))) not in self._known_faults:  # a hint is slow to find
            name = error.name if isinstance(error, Undefined) else ""
            if not isinstance(error, DrawError):
                error = as_layout_error(error if isinstance(error, ExpressionError) else explained(error))
            at = self._at[0].place(self._at[1]) if self._at and not file else Place(file or self.layout.name)
            self._known_faults[key] = Flaw(error.code, error.message, error.hint, None, name, at, is_error=True)
        return self._known_faults[key]


def _repeats(element: Element, get: GetKey, own_box: Callable[[], Box], names: _Scope) -> Iterator[Box]:
    """Each item's box: the element's own moved by `step`, or else its share of that box."""
    items = get("for", as_items, ())
    if not items:
        return
    x, y, width, height = own_box()
    columns = max(1, int(get("columns", unitless, 1)))
    gap_x, gap_y = get("gap", as_pair, (0, 0))
    rows = ceil(len(items) / columns)
    step = get("step", as_pair, None)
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
