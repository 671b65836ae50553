"""Where each table and value stands in the text of a sound TOML file.

tomlkit would serve, but it gathers the scattered tables of one array, which reorders a layout; and it is too slow for a
drag.
"""

import re
import tomllib
from dataclasses import dataclass
from typing import NamedTuple

from pipeline.read.schema import KeyPath

_STRING = r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*\''''
_PART = rf"[\w-]+|{_STRING}"
_KEY = re.compile(rf"[ \t]*(?:{_PART})(?:[ \t]*\.[ \t]*(?:{_PART}))*[ \t]*", re.S)
_SCALAR = re.compile(rf"{_STRING}|[^,\]}}#\n]*[^,\]}}#\s]", re.S)
GAP = re.compile(r"(?:\s|#[^\n]*)*")


class ValueSpan(NamedTuple):
    key_start: int  # for an item of an array, the same as `start`
    start: int
    end: int
    holder: KeyPath  # the table or array that it is written in, which a dotted key makes other than its parent


@dataclass
class TomlSection:
    """A header and the lines of its keys. The top of the file is one too, with no header."""

    start: int
    end: int  # just after the line of its last key


class TomlSpans:
    """`sections` and `values` go by key path, as in `("front", 2, "box", 0)`. The text must end in a line break."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.sections: dict[KeyPath, TomlSection] = {(): TomlSection(0, 0)}
        self.values: dict[KeyPath, ValueSpan] = {}
        self._counts: dict[KeyPath, int] = {}
        table: KeyPath = ()
        at = 0
        while (at := self._skip(at)) < len(text):
            if text[at] == "[":
                table = self._header(at)
            else:
                at = self._entry(table, at)
            self.sections[table].end = at = text.index("\n", at) + 1

    def _skip(self, at: int) -> int:
        return self._end_of(GAP, at)

    def _end_of(self, pattern: re.Pattern[str], at: int) -> int:
        if not (found := pattern.match(self.text, at)):
            raise ValueError(f"no TOML at {at}")
        return found.end()

    def _key(self, at: int) -> tuple[list[str], int]:
        parts = re.findall(_PART, self.text[at : (end := self._end_of(_KEY, at))])
        return [tomllib.loads(f"key = {part}")["key"] if part[0] in "\"'" else part for part in parts], end

    def _header(self, at: int) -> KeyPath:
        is_array = self.text.startswith("[[", at)
        parts, _ = self._key(at + 1 + is_array)
        path: KeyPath = ()
        for number, part in enumerate(parts, 1):
            path = (*path, part)
            if is_array and number == len(parts):
                self._counts[path] = self._counts.get(path, -1) + 1
            if path in self._counts:
                path = (*path, self._counts[path])
        self.sections[path] = TomlSection(self.text.rfind("\n", 0, at) + 1, at)
        return path

    def _entry(self, table: KeyPath, at: int) -> int:
        parts, equals = self._key(at)
        return self._value((*table, *parts), table, at, self._skip(equals + 1))

    def _value(self, path: KeyPath, holder: KeyPath, key_start: int, start: int) -> int:
        if (opener := self.text[start]) in "[{":
            at, index = start + 1, 0
            while self.text[at := self._skip(at)] not in "]}":
                at = self._skip(self._entry(path, at) if opener == "{" else self._value((*path, index), path, at, at))
                at, index = at + (self.text[at] == ","), index + 1
            end = at + 1
        else:
            end = self._end_of(_SCALAR, start)
        self.values[path] = ValueSpan(key_start, start, end, holder)
        return end
