"""Regular expressions that are compiled when first used, since a small build needs few of them."""

import re
from typing import cast


class _LazyPattern:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> object:
        setattr(self, name, found := getattr(re.compile(self._source, self._flags), name))
        return found


def lazy_pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """In place of `re.compile`. Call its methods: the functions of `re` do not take it."""
    return cast(re.Pattern[str], _LazyPattern(source, flags))
