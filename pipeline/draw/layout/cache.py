"""Sharing work among cards: what one element drew before, keyed by the values that it depended on."""

from collections.abc import Callable, Container

from pipeline.draw.errors import DrawError
from pipeline.draw.layout.model import Element
from pipeline.expression import LENGTH, TRUTH, ExpressionError, NamePath, Names, Undefined, Value, nested_size, spend

Key = tuple[Value, ...]
CONTENT = ("text", "src", "seed")  # what differs from card to card, while the box and the style stay
_MOST_KEPT = 4096
_FEW = 30  # parts of a key: up to this, a step of the face pays for them


class ElementCache:
    """One element's results. It turns itself off if cards seldom share them.

    A key is the element's box and frame, then the values that style it, and last those that only fill it. So cards
    that differ only in their content still share the element's `settings`.
    """

    __slots__ = ("_getters", "_settings", "_styled_by", "hits", "is_on", "results")

    def __init__(self, element: Element, settled: Container[str]) -> None:
        """`settled` names have one value for the whole deck."""
        paths = styling = {path for path in element.paths if path[0] not in settled}
        if not (element.variable or element.items):
            others = [value for key, value in element.values.items() if key not in CONTENT] + [*element.lets.values()]
            styling = paths & {path for value in others for path in value.paths}
        self._getters = [_key_part(path) for path in (*styling, *paths - styling)]
        self._styled_by = len(styling) - len(paths)
        self._settings: dict[Key, dict[str, Value]] = {}
        self.results: dict[Key, Value] = {}
        self.hits, self.is_on = 0, True

    def key(self, names: Names, place: list[Value]) -> Key:
        """Extend `place` to a key. It is empty when the cache is off; the elements inside may still be shared."""
        if not self.is_on:
            return ()
        if len(self._getters) > _FEW:
            spend(4 * len(self._getters))
        for get in self._getters:
            place.append(get(names))
        return tuple(place)

    def recall(self, key: Key) -> Value:
        try:
            return self.results.get(key)
        except TypeError:  # it needs a whole table
            self.is_on = False
            return None

    def settings(self, key: Key) -> dict[str, Value] | None:
        """The element's evaluated keys, such as its box and style, for the caller to read and to fill."""
        if not (self.is_on and self._styled_by):
            return None
        if len(self._settings) > _MOST_KEPT:
            self._settings.clear()
        return self._settings.setdefault(key[: self._styled_by], {})

    def keep(self, key: Key, result: Value) -> None:
        if self.is_on:
            self.results[key] = result
            if len(self.results) > (_MOST_KEPT if self.hits > 20 else 200):
                self.is_on = self.hits > 20 or bool(self._styled_by)
                self.results.clear()


def _key_part(path: NamePath) -> Callable[[Names], Value]:
    """Read as much of a path as the element depends on. It never fails, since a condition may guard the path's use."""
    reduce: Callable[[Value], Value] | None = {TRUTH: bool, LENGTH: len}.get(path[-1])
    name, *keys = path[:-1] if reduce else path

    def get(names: Names) -> Value:
        try:
            value = names[name]
            for key in keys:
                value = value[key]
            if reduce:
                return reduce(value)
        except (DrawError, ExpressionError, LookupError, TypeError, ArithmeticError):
            return Undefined
        if type(value) is tuple:
            spend(nested_size(value))  # to hash it
        return value

    return get
