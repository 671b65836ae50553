"""Two small kinds of cache."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """A dict that computes a missing value. Unlike `lru_cache`, it can be given to `str.translate`."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        if len(self) > 50_000:
            self.clear()
        value = self[key] = self._compute(key)
        return value


class LocalCache(dict[K, V]):
    """A dict that is pickled empty, so that a mark travels without what it has cached."""

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return LocalCache, ()
