"""Drawing a face: walk a layout's elements with one card's values, and collect their marks."""

from collections import ChainMap
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import ceil

from pipeline.diagnostics import Place, Report
from pipeline.draw.caches import Memo
from pipeline.draw.errors import DrawError, Flaw
from pipeline.draw.images.files import Pictures
from pipeline.draw.layout.cache import PathCache, Scope
from pipeline.draw.layout.elements import ElementDrawer
from pipeline.draw.layout.keys import STYLE, GetKey, as_box, as_items, as_pair, length, unitless
from pipeline.draw.layout.language import LANGUAGE, as_layout_error
from pipeline.draw.layout.model import Element, Layout, ReportedFault
from pipeline.draw.layout.stencil import CONTENT, ElementCaches, Hole, Stencil, caches_for, face_form
from pipeline.draw.marks import Box, Face, Mark, MarkOrigin
from pipeline.draw.pen import SAFE_MM, UPRIGHT, Frame, Pen
from pipeline.draw.text.hyphens import patterns_for
from pipeline.expression import Budget, ExpressionError, Names, Undefined, Value, explained, spend, too_much
from pipeline.pdf import MM, Shape

MOST_STEPS = 50_000  # elements and marks of one face. The work within them is bounded by a Budget.
_FAULTS = (DrawError, ExpressionError, ArithmeticError, TypeError)
_AFTER_FAULT = {"if": False, "text": "?"}  # in place of a key that failed; a text goes on, to try its style
_NEVER_KNOWN = {*CONTENT, "for"}


@dataclass(slots=True, eq=False)
class _Area:
    """A box in a frame. Equal ones are one object, which is quick to find in a cache."""

    box: Box
    frame: Frame
    repeat: int | None = None  # the index of the item of a `for` that has it


class Composer:
    """Draws the faces of one layout at one size: make one for a deck, and call `compose` for each card.

    It works in two steps. It makes a `Stencil` of the face, or finds one that an earlier card left, and then fills
    its holes. A face's stencil is put together from those of its elements, which are kept too.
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
        settled = {"w", "h"} | (self._constant | self._shared.keys()) - layout.local_names
        self.drawer = ElementDrawer(layout, self.pen, pictures, self._take_steps, is_dry_run)
        self.drawer.hyphenation = patterns_for(shared[LANGUAGE].code) if LANGUAGE in shared else ""
        self.drawer.curls_apostrophes = bool(shared.get("deck", {}).get("curly_apostrophes"))
        self._caches: Memo[Element, ElementCaches] = Memo(
            lambda element: caches_for(element, [self._caches[each] for each in element.items], settled)
        )
        self._faces: Memo[str, PathCache] = Memo(
            lambda face: PathCache(face_form([self._caches[each] for each in layout.faces[face]], layout.lets, settled))
        )
        self._let_values: Memo[Element, PathCache] = Memo(
            lambda element: PathCache(path for path in element.paths if path[0] not in settled)
        )
        self._areas: Memo[tuple[Box, Frame, int | None], _Area] = Memo(lambda key: _Area(*key))
        self._whole = _Area(self._box, UPRIGHT)
        self._root = Scope()  # of the face being drawn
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
        self._root = root = Scope(self._shared)
        root.update({name: value for name, value in values.items() if name not in self.layout.lets})
        root.further_out = self._let
        self._steps = 0
        self._failed.clear()
        self._faults.clear()
        try:
            with self._budget:
                if (stencil := (stencils := self._faces[face]).recall(root)) is None:
                    self._add_all(self.layout.faces[face], root, self._whole, stencil := Stencil())
                    if not self._faults:
                        stencils.keep(stencil)
                marks = stencil.fill(root)
                spend(0)  # a cache's key may have hidden the refusal
        except (*_FAULTS, RecursionError) as error:
            flaw = self._as_flaw(error)
            message = f"{flaw.message} (Drawing {card}.)" if card else flaw.message
            raise report.fatal(flaw.code, message, flaw.hint, flaw.at or Place()) from None
        if self._faults:
            marks.append(Mark("", (0, 0, 0, 0), flaws=tuple(dict.fromkeys(filter(None, self._faults)))))
        return Face(self.pen.width, self.pen.height, tuple(marks), self.pen.cut)

    def _let(self, name: str) -> Value:
        """Evaluate a name of the layout's `[let]`, when it is first used."""
        if name in (root := self._root):
            return root[name]
        if (element := self.layout.lets.get(name)) is None:
            raise Undefined(name, ChainMap[str, Value](self.layout.lets, root))
        if name in self._failed:  # working it out again at each use could double the work at each link of a chain
            self._at, error = self._failed[name]
            raise error
        if (value := (cache := self._let_values[element]).recall(root)) is None:
            at, self._at, expression = self._at, (element, name), element.values[name]
            outer = root["w"], root["h"]
            _, _, root["w"], root["h"] = self._box  # whichever element asked for it
            try:
                spend(expression.cost)
                cache.keep(value := expression.closure(root))
            except _FAULTS as error:
                self._failed[name] = (self._at, error)
                raise
            finally:
                root["w"], root["h"] = outer
            self._at = at
            if name in self._constant:
                self._shared[name] = value
        root[name] = value
        return value

    def _add_all(self, elements: list[Element], names: Scope, within: _Area, stencil: Stencil) -> None:
        """Add each element's stencil to `stencil`."""
        for element in elements:
            caches = self._caches[element]
            if (own := caches.stencils.recall(names, within)) is None:
                own = self._new_stencil(element, caches, names, within)
            self._take_steps(len(own.marks) + sum([len(after) + 1 for _, after in own.holes], 1))
            stencil.add(own)

    def _new_stencil(self, element: Element, caches: ElementCaches, names: Scope, within: _Area) -> Stencil:
        """Make the stencil that `caches` lacked, and keep it unless there was a fault."""
        stencil, faults = Stencil(), len(self._faults)
        try:
            spend(element.cost)
            if element.lets:
                names = names.inner()
            names["w"], names["h"] = within.box[2:]
            known: dict[Value, Value] = {}
            get = partial(self._get, element, names, known)
            if caches.item is not caches:  # a whole `for`, and not one of its items
                if not element.if_comes_first or get("if", bool, True):
                    self._add(partial(self._repeat, element, caches.item, known, within), caches, names, stencil)
            elif area := self._area(element, get, names, within, stencil.lets):
                _, _, names["w"], names["h"] = area.box
                if self.on_draw:
                    self.on_draw(element, names, area.frame)
                if element.type == "group":
                    self._add_all(element.items, names, area, stencil)
                else:
                    self._add(partial(self._draw, element, known, area), caches, names, stencil)
        except _FAULTS as error:
            self._note(error)
        if len(self._faults) == faults:
            caches.stencils.keep(stencil)
        return stencil

    def _add(self, draw: Hole, caches: ElementCaches, names: Scope, stencil: Stencil) -> None:
        """Draw now if every card with this stencil would get the same marks. Or else leave a hole."""
        if caches.fillings:
            stencil.holes.append((partial(self._fill, draw, caches.fillings), []))
        else:
            stencil.marks += draw(names)

    def _fill(self, draw: Hole, fillings: PathCache, names: Scope) -> list[Mark]:
        """The marks for one hole: those of an earlier card with the same content, or else new ones."""
        marks: list[Mark] | None = fillings.recall(names, draw)
        if marks is None:
            faults = len(self._faults)
            try:
                marks = draw(names)
            except _FAULTS as error:
                self._note(error)
                return []
            if len(self._faults) == faults:
                fillings.keep(marks)
        self._steps += len(marks) + 1  # as `_take_steps`, without a call for every hole of every card
        if self._steps > MOST_STEPS:
            raise too_much("The face")
        return marks

    def _draw(self, element: Element, known: dict[str, Value], area: _Area, names: Scope) -> list[Mark]:
        spend(element.cost)
        _, _, names["w"], names["h"] = area.box
        get = partial(self._get, element, names, known)
        return self.drawer.by_type[element.type](element, get, area.box, area.frame)

    def _repeat(
        self, element: Element, caches: ElementCaches, known: dict[Value, Value], within: _Area, names: Scope
    ) -> list[Mark]:
        """Draw an element once for each item of its `for`. `known` holds its grid for each number of items."""
        names = names.inner()
        _, _, names["w"], names["h"] = within.box
        get = partial(self._get, element, names, known)
        items = get("for", as_items, ())
        spend(element.cost * (1 + len(items)))
        if not items:
            return []
        self._take_steps(len(items))
        if (cells := known.get(len(items))) is None:
            cells = [
                (self._areas[box, within.frame, index], _loop(index, len(items)))
                for index, box in enumerate(_grid(get, within.box, len(items)))
            ]
            if not self._faults:
                known[len(items)] = cells
        marks: list[Mark] = []
        for item, (cell, loop) in zip(items, cells, strict=True):
            names[element.variable or ""], names["loop"] = item, loop
            if (stencil := caches.stencils.recall(names, cell)) is None:
                stencil = self._new_stencil(element, caches, names, cell)
            marks += stencil.fill(names)
            if stencil.lets:  # the next item sees them
                names.update(stencil.lets)
            if len(marks) > MOST_STEPS:  # the caller would count them too late
                self._take_steps(len(marks))
        return marks

    def _area(self, element: Element, get: GetKey, names: Scope, within: _Area, lets: dict[str, Value]) -> _Area | None:
        """Bind the element's own names, in `lets` too, and find whether and where it is drawn."""
        if element.if_comes_first and not element.variable and not get("if", bool, True):
            return None
        for name, value in element.lets.items():
            self._at = (element, "let")
            names[name] = lets[name] = value.closure(names)
        if not (element.if_comes_first or get("if", bool, True)):
            return None
        box = within.box if element.variable else _own_box(get, within.box)
        if (box[2] <= 0 or box[3] <= 0) and element.type not in ("line", "polygon"):
            return None
        names["w"], names["h"] = box[2:]
        origin = MarkOrigin(element.toml.file, element.key, box, element.part, within.repeat, within.frame.origin)
        frame = Frame(within.frame.code, within.frame.turns, within.frame.opacity, origin)
        if "rotate" in element.values and (degrees := get("rotate", unitless, 0)):
            frame = frame.turned(degrees, self.pen.rect(box))
        if "opacity" in element.values:
            frame = frame._replace(opacity=frame.opacity * get("opacity", unitless, 1))
        if element.type == "group" and get("clip", bool, False):
            frame = frame.clipped(self.pen.outline(self.pen.rect(box), frame, get("radius", length, 0)))
        return self._areas[box, frame, None]

    def _get(
        self,
        element: Element,
        names: Scope,
        known: dict[str, Value],
        key: str,
        read: Callable[[Value], Value],
        default: Value,
    ) -> Value:
        """A `GetKey`, given the first three. `known` holds the values that are the same for other cards."""
        if key in known:
            return known[key]
        if expression := element.values.get(key):
            self._at = (element, key)
            try:
                value = read(expression.closure(names))
            except _FAULTS as error:
                if isinstance(error, DrawError) and error.file:  # the element may do without that file
                    raise
                self._note_all(error, (element, key), names)
                return _AFTER_FAULT.get(key, default)
        else:
            value = read(None) if key == STYLE else default
        if key not in _NEVER_KNOWN and not self._faults:
            known[key] = value
        return value

    def _take_steps(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise too_much("The face")

    def _note_all(self, error: Exception, at: tuple[Element, str], names: Scope) -> None:
        """Note a key's fault, and those further on in its expression."""
        self._note(error)
        expression = at[0].values[at[1]]
        spend(2 * expression.cost)
        for part in expression.parts():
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


def _own_box(get: GetKey, within: Box) -> Box:
    if (box := get("box", as_box, None)) is None:
        return within
    return within[0] + box[0], within[1] + box[1], box[2], box[3]


def _grid(get: GetKey, within: Box, count: int) -> list[Box]:
    """The box of each item of a `for`: the element's own moved by `step`, or else its share of that box."""
    x, y, width, height = _own_box(get, within)
    columns = max(1, int(get("columns", unitless, 1)))
    gap_x, gap_y = get("gap", as_pair, (0, 0))
    places = [divmod(index, columns) for index in range(count)]
    if step := get("step", as_pair, None):
        return [
            (x + step[0] * (column if columns > 1 else row), y + step[1] * row, width, height) for row, column in places
        ]
    rows = ceil(count / columns)
    width, height = (width - gap_x * (columns - 1)) / columns, (height - gap_y * (rows - 1)) / rows
    return [(x + column * (width + gap_x), y + row * (height + gap_y), width, height) for row, column in places]


def _loop(index: int, count: int) -> Names:
    return {"index": index + 1, "index0": index, "first": index == 0, "last": index == count - 1, "length": count}
