"""Sharing work among cards: what was drawn or worked out before, keyed by the values that it depended on."""

from collections.abc import Callable, Iterable

from pipeline.draw.errors import DrawError
from pipeline.expression import LENGTH, TRUTH, ExpressionError, NamePath, Undefined, Value, nested_size, spend

_MOST_KEPT, _TRIAL = 30_000, 200
_FEW = 30  # parts of a key, or items of a part: up to this, a step of the face pays for them
_REDUCERS: dict[str, Callable[[Value], Value]] = {TRUTH: bool, LENGTH: len}
_OWN_KEYS = {str, int}  # two of these that are equal always draw alike


class Scope(dict[str, Value]):
    """The names that expressions see."""

    __slots__ = ("further_out",)
    further_out: Callable[[str], Value]  # gives a name that is not here

    def inner(self) -> "Scope":
        """A copy, for names that hold only within one element."""
        spend(len(self) // 16)
        inner = Scope(self)
        inner.further_out = self.further_out
        return inner

    def __missing__(self, name: str) -> Value:
        value = self[name] = self.further_out(name)
        return value


class PathCache:
    """Results that depend on some paths, and on a place. It turns itself off if cards seldom share them."""

    __slots__ = ("_cost", "_hits", "_is_off", "_key", "_parts", "_results")

    def __init__(self, paths: Iterable[NamePath]) -> None:
        self._parts = [
            (name, keys[:-1], _REDUCERS[keys[-1]]) if keys and keys[-1] in _REDUCERS else (name, keys, None)
            for name, *keys in sorted(paths)
        ]
        self._cost = 4 * len(self._parts) if len(self._parts) > _FEW else 0
        self._results: dict[object, Value] = {}
        self._hits, self._is_off = 0, False
        self._key: object = None

    def recall(self, names: Scope, place: object = None) -> Value:
        """The result for these values, or None."""
        if self._is_off:
            return None
        if self._cost:
            spend(self._cost)
        values = [place]
        for name, keys, reduce in self._parts:
            try:
                value = names[name]
                if keys:
                    for each in keys:
                        value = value[each]
                if reduce:
                    value = reduce(value)
                elif type(value) not in _OWN_KEYS and value != ():
                    if type(value) is tuple and (size := nested_size(value)) > _FEW:
                        spend(size)  # to hash it
                    value = _as_key(value)
            except (DrawError, ExpressionError, LookupError, TypeError, ArithmeticError):
                value = Undefined  # no fault, since a condition may guard the path's use
            values.append(value)
        try:
            result = self._results.get(key := tuple(values))
        except TypeError:  # it needs a whole table
            self._is_off = True
            return None
        if result is None:
            self._key = key
        else:
            self._hits += 1
        return result

    def keep(self, result: Value) -> None:
        """Store the result that `recall` last lacked. No element or name lies within itself, so none comes between."""
        if not self._is_off:
            self._results[self._key] = result
            if len(self._results) > (_MOST_KEPT if self._hits > _TRIAL // 20 else _TRIAL):
                self._results.clear()
                self._is_off = self._hits <= _TRIAL // 20


def _as_key(value: Value) -> object:
    """Keep apart values that are equal but may draw differently: true and 1, 1cm and 10, a word and a translation."""
    if type(value) is tuple:
        return tuple([each if type(each) in _OWN_KEYS else _as_key(each) for each in value])
    notes = getattr(value, "__dict__", {}) if isinstance(value, (str, float)) else {}  # such as a cell's original
    return type(value), value, *notes.values()
