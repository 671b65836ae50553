"""What one element of a layout came to for earlier cards, under the values that it depended on."""

from collections.abc import Container, Mapping
from typing import Any

from pipeline.draw.expression import facet
from pipeline.draw.layout.load import Element

Key = tuple[Any, ...]
CONTENT = ("text", "src", "seed")  # what differs from card to card, while the box and the style stay
_MOST_KEPT = 4096


class ElementCache:
    """A key is the element's place, then the values that style it, and last those that only fill it."""

    __slots__ = ("_getters", "_settings", "_styled_by", "hits", "is_on", "results")

    def __init__(self, element: Element, settled: Container[str]) -> None:
        """`settled` names have one value for the whole deck."""
        paths = styling = {path for path in element.paths if path[0] not in settled}
        if not (element.variable or element.items):
            others = [value for key, value in element.values.items() if key not in CONTENT] + [*element.lets.values()]
            styling = paths & {path for value in others for path in value.paths}
        self._getters = [facet(path) for path in (*styling, *paths - styling)]
        self._styled_by = len(styling) - len(paths)
        self._settings: dict[Key, dict[str, Any]] = {}
        self.results: dict[Key, Any] = {}
        self.hits, self.is_on = 0, True

    def key(self, names: Mapping[str, Any], place: list[Any]) -> Key:
        """It is empty if there is nothing to gain: the elements inside this one may still be shared."""
        if not self.is_on:
            return ()
        for get in self._getters:
            place.append(get(names))
        return tuple(place)

    def recall(self, key: Key) -> Any:
        try:
            return self.results.get(key)
        except TypeError:  # it needs a whole table
            self.is_on = False
            return None

    def settings(self, key: Key) -> dict[str, Any] | None:
        """Its box and style, as worked out for another card."""
        if not (self.is_on and self._styled_by):
            return None
        if len(self._settings) > _MOST_KEPT:
            self._settings.clear()
        return self._settings.setdefault(key[: self._styled_by], {})

    def keep(self, key: Key, result: Any) -> None:
        if self.is_on:
            self.results[key] = result
            if len(self.results) > (_MOST_KEPT if self.hits > 20 else 200):
                self.is_on = self.hits > 20 or bool(self._styled_by)
                self.results.clear()
