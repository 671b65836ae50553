"""Stencils: the marks that many cards have in common, with holes for what differs, such as a name or a picture."""

from collections.abc import Callable, Container, Iterable, Mapping
from functools import cache

from pipeline.draw.layout.cache import PathCache, Scope
from pipeline.draw.layout.model import Element
from pipeline.draw.marks import Mark
from pipeline.expression import TRUTH, NamePath, Value

CONTENT = ("text", "src", "seed", "colours")  # what differs from card to card, while the box and the style stay
_GRID = ("box", "columns", "gap", "step")  # the keys that place the items of a `for`
Hole = Callable[[Scope], list[Mark]]


class Stencil:
    """What an element draws in one place: `marks`, and then each hole with the marks that follow it."""

    __slots__ = ("holes", "lets", "marks")

    def __init__(self) -> None:
        self.marks: list[Mark] = []
        self.holes: list[tuple[Hole, list[Mark]]] = []
        self.lets: dict[str, Value] = {}  # the element's own names, which its holes see

    def add(self, inner: "Stencil") -> None:
        """Put another stencil's marks and holes on top."""
        if inner.lets and inner.holes:
            self.holes.append((inner.fill, []))
        else:
            (self.holes[-1][1] if self.holes else self.marks).extend(inner.marks)
            self.holes += [(hole, [*after]) for hole, after in inner.holes]

    def fill(self, names: Scope) -> list[Mark]:
        """The marks for one card."""
        if self.lets and self.holes:
            (names := names.inner()).update(self.lets)
        marks = self.marks.copy()
        for hole, after in self.holes:
            marks += hole(names)
            marks += after
        return marks


class ElementCaches:
    """What cards share of one element, or of one item of its `for`.

    `stencils` are keyed by its `form`: the paths that decide all but its holes. `fillings` has the marks that went
    into its own hole, if its content varies. A `for` over a list that varies is one hole, and `item` serves its items.
    """

    __slots__ = ("fillings", "form", "item", "stencils")

    def __init__(self, form: set[NamePath], content: set[NamePath], item: "ElementCaches | None" = None) -> None:
        self.form, self.stencils, self.item = form, PathCache(form), item or self
        self.fillings = PathCache(content) if content else None


def caches_for(element: Element, inner: Iterable[ElementCaches], settled: Container[str]) -> ElementCaches:
    """`inner` are those of its items. `settled` names have one value for the whole deck, or for one place."""

    def unsettled(paths: Iterable[NamePath]) -> set[NamePath]:
        return {path for path in paths if path[0] not in settled}

    def read_by(keys: Iterable[str]) -> set[NamePath]:
        return unsettled(path for key in keys if key in element.values for path in element.values[key].paths)

    grid = {*_GRID, *["if"] * element.if_comes_first} if element.variable else set()  # read once for all the items
    form, bound = set[NamePath](), set[str]()
    for name, value in element.lets.items():
        form |= {path for path in unsettled(value.paths) if path[0] not in bound}
        bound.add(name)
    content = read_by(CONTENT)
    inside = read_by(element.values.keys() - {*CONTENT, "for", *grid}).union(*(each.form for each in inner))
    if all(path[-1] == "label" for path in content):  # such as a stat's: every card has it, so it needs no hole
        inside, content = inside | content, set()
    single = ElementCaches(form | {path for path in inside if path[0] not in bound}, content)
    if not element.variable:
        return single
    whole = unsettled(element.paths)  # a list that varies leaves one hole; a fixed one is drawn at once
    return ElementCaches(read_by(grid), whole, single) if read_by(["for"]) else ElementCaches(whole, set(), single)


def face_form(elements: Iterable[ElementCaches], lets: Mapping[str, Element], settled: Container[str]) -> set[NamePath]:
    """The form of a whole face, less each `[let]` that follows from the rest of it and from a few yes-or-no values.

    A card that finds its stencil then never works those out.
    """
    form = {path for each in elements for path in each.form}

    @cache
    def answers_for(name: str) -> frozenset[NamePath] | None:
        """The few-valued paths that decide this let, along with the form. None if it needs more."""
        found = set[NamePath]()
        for path in lets[name].paths:
            if path[0] in settled or path in form or path[:1] in form:
                continue
            if path[0] in lets and (further := answers_for(path[0])) is not None:
                found |= further
            elif path[-1] == TRUTH or (path[0] in lets and (*path, TRUTH) in form):  # which is worked out in any case
                found.add(path)
            else:
                return None
        return frozenset(found)

    answers = {path: answers_for(path[0]) if path[0] in lets else None for path in form}
    return {each for path, found in answers.items() for each in ((path,) if found is None else found)}
