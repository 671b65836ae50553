"""Sharing work among cards: what one element drew or worked out before, keyed by the values that it depended on."""

from collections.abc import Callable, Collection, Container, Iterable
from operator import itemgetter

from pipeline.draw.caches import Memo
from pipeline.draw.errors import DrawError
from pipeline.draw.layout.model import Element
from pipeline.expression import LENGTH, TRUTH, ExpressionError, NamePath, Names, Undefined, Value, nested_size, spend

CONTENT = ("text", "src", "seed", "colours")  # what differs from card to card, while the box and the style stay
_GRID = ("box", "columns", "gap", "step")  # the keys that place the items of a `for`
_MOST_KEPT, _TRIAL = 30_000, 500
_FEW = 30  # parts of a key, or items of a part: up to this, a step of the face pays for them


class KeyPart:
    """As much of a path as an element depends on, such as the length of `card.text`."""

    __slots__ = ("is_local", "keys", "name", "reduce")

    def __init__(self, path: NamePath, local_names: Container[str]) -> None:
        self.reduce: Callable[[Value], Value] | None = {TRUTH: bool, LENGTH: len}.get(path[-1])
        self.name, *self.keys = path[:-1] if self.reduce else path
        self.is_local = self.name in local_names  # so it may change while one face is drawn


class Scope(dict[Value, Value]):
    """The names that expressions see. It also answers a `KeyPart`, so that one `itemgetter` makes a whole key."""

    __slots__ = ("further_out",)
    further_out: Callable[[str], Value]  # gives a name that is not here

    def inner(self) -> "Scope":
        """A copy, for names that hold only within one element."""
        inner = Scope(self)
        inner.further_out = self.further_out
        return inner

    def __missing__(self, part: Value) -> Value:
        if type(part) is not KeyPart:
            value = self[part] = self.further_out(part)
            return value
        try:
            value = self[name] if (name := part.name) in self else self.further_out(name)
            for key in part.keys:
                value = value[key]
            if part.reduce:
                value = part.reduce(value)
        except (DrawError, ExpressionError, LookupError, TypeError, ArithmeticError):
            value = Undefined  # no fault, since a condition may guard the path's use
        if type(value) is tuple and value and (size := nested_size(value)) > _FEW:
            spend(size)  # to hash it, for each key
        elif not part.is_local:
            self[part] = value
        return value


class PathCache:
    """Results that depend on some paths, and on a place. It turns itself off if cards seldom share them."""

    __slots__ = ("_hits", "_key", "_read", "_results", "_size")

    def __init__(self, parts: Collection[KeyPart]) -> None:
        self._read: Callable[[Names], Value] | None = itemgetter(*parts) if parts else _nothing
        self._results: dict[object, Value] = {}
        self._hits, self._size = 0, len(parts)
        self._key: object = None

    def recall(self, names: Scope, place: object = None) -> Value:
        """The result for these values, or None."""
        if self._read is None:
            return None
        if self._size > _FEW:
            spend(4 * self._size)
        try:
            result = self._results.get(key := (place, self._read(names)))
        except TypeError:  # it needs a whole table
            self._read = None
            return None
        if result is None:
            self._key = key
        else:
            self._hits += 1
        return result

    def keep(self, result: Value) -> None:
        """Store the result that `recall` last lacked. No element or name lies within itself, so none comes between."""
        if self._read is not None:
            self._results[self._key] = result
            if len(self._results) > (_MOST_KEPT if self._hits > _TRIAL // 20 else _TRIAL):
                self._results.clear()
                if self._hits <= _TRIAL // 20:
                    self._read = None


class ElementCaches:
    """What cards share of one element: its marks; or else, where only their content differs, its setup and grid."""

    __slots__ = ("grid", "marks", "setup")

    def __init__(self, element: Element, parts: Memo[NamePath, KeyPart], settled: Container[str]) -> None:
        """`settled` names have one value for the whole deck. The place stands for `w` and `h`."""

        def cache(paths: Iterable[NamePath]) -> PathCache:
            return PathCache([parts[path] for path in paths if path[0] not in settled and path[0] not in ("w", "h")])

        grid = {*_GRID, *["if"] * element.if_comes_first} if element.variable else set()
        setup, bound = set[NamePath](), set[str]()
        for name, value in element.lets.items():
            setup |= {path for path in value.paths if path[0] not in bound}
            bound.add(name)
        for key in element.values.keys() - {*CONTENT, "for", *grid}:
            setup |= {path for path in element.values[key].paths if path[0] not in bound}
        self.marks, self.setup = cache(element.paths), cache(setup)
        self.grid = cache({path for key in grid & element.values.keys() for path in element.values[key].paths})


def _nothing(names: Names) -> None:
    return None
