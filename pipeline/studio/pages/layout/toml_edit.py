"""Editing a layout's text as its author would: each edit touches its own lines, so comments and order stay."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import reduce
from operator import getitem
from typing import Any

from pipeline.read.schema import KeyPath
from pipeline.read.tomlfile import toml_scalar
from pipeline.studio.pages.layout.toml_spans import GAP, TomlSpans

TextRange = tuple[int, int]


def as_toml(value: object) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_entry(key, each) for key, each in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(as_toml, value))}]"
    value = int(value) if isinstance(value, float) and value.is_integer() else value
    return toml_scalar(value)


def _dotted(path: KeyPath) -> str:
    return ".".join(
        key if re.fullmatch("[A-Za-z0-9_-]+", key) else as_toml(key) for key in path if isinstance(key, str)
    )


def _entry(key: str, value: object) -> str:
    return f"{_dotted((key,))} = {as_toml(value)}"


class TomlText:
    """A TOML text under edit. An *item* is a table in an array, written either as `[[front]]` or as `{ … }`."""

    def __init__(self, text: str) -> None:
        self._read(text.replace("\r\n", "\n").removesuffix("\n") + "\n")

    def _read(self, text: str) -> None:
        self.text, self._data, self._spans = text, tomllib.loads(text), TomlSpans(text)

    def _splice(self, *changes: tuple[TextRange, str]) -> None:
        text = self.text
        for (start, end), new in sorted(changes, reverse=True):
            text = text[:start] + new + text[end:]
        self._read(text)

    def get(self, path: KeyPath) -> Any:
        """None if there is no such key."""
        try:
            return reduce(getitem, path, self._data)  # type: ignore[arg-type]
        except LookupError:
            return None

    def set(self, path: KeyPath, value: object) -> None:
        """Replace a value, or add it as the last key of its table. Of a list, only what differs is touched."""
        values, table, old = self._spans.values, path[:-1], self.get(path)
        if isinstance(value, list) and isinstance(old, list) and len(old) == len(value):
            changed = [(values[*path, index], new) for index, new in enumerate(value) if new != old[index]]
            self._splice(*(((span.start, span.end), as_toml(new)) for span, new in changed))
        elif path in values:
            self._splice(((values[path].start, values[path].end), as_toml(value)))
        elif table in values and (ends := [each.end for each in values.values() if each.holder == table]):
            self._splice(((max(ends), max(ends)), f", {_entry(str(path[-1]), value)}"))
        elif table in self._spans.sections:
            end = self._spans.sections[table].end
            self._splice(((end, end), f"{_entry(str(path[-1]), value)}\n"))
        else:
            self.add_text(f"[{_dotted(table)}]\n{_entry(str(path[-1]), value)}\n")

    def add_text(self, tables: str) -> None:
        self._read(f"{self.text.rstrip()}\n\n{tables}")

    def text_of(self, array: KeyPath) -> str:
        """An array that is written under headers, with its comments."""
        spans = (span for index in range(len(self.get(array))) for span in self._spans_of((*array, index)))
        return self._joined(spans)

    def append(self, array: KeyPath, item: Mapping[str, object]) -> None:
        count = len(self.get(array) or ())
        if array in self._spans.values and not count:
            self.set(array, [item])
        elif array in self._spans.values:
            self.duplicate((*array, count - 1))
            self.set((*array, count), item)
        else:
            table = f"[[{_dotted(array)}]]\n" + "".join(f"{_entry(*each)}\n" for each in item.items())
            end = self._spans_of((*array, count - 1))[-1][1] if count else len(self.text)
            self._splice(((end, end), f"\n{table}"))

    def duplicate(self, item: KeyPath) -> None:
        """The copy comes just after it."""
        self._end_with_comma(item[:-1])
        end = (spans := self._spans_of(item, with_comments=False))[-1][1]
        is_line = self.text[end - 1] == "\n"
        between = "\n" if item in self._spans.sections else "" if is_line else " "
        self._splice(((end, end), between + self._joined(spans)))

    def remove(self, item: KeyPath) -> None:
        """The comments above it stay, since they may speak of its neighbours too."""
        self._end_with_comma(item[:-1])
        spans = self._spans_of(item, with_comments=False)
        self._splice(*(((start - self.text.endswith("\n\n", 0, start), end), "") for start, end in spans))
        if self.get(item[:-1]) is None and not any(isinstance(key, int) for key in item[:-1]):
            self.set(item[:-1], [])  # or the list of the layout that this one extends would come back

    def move(self, item: KeyPath, to: int) -> None:
        """Give it this index in its array. The comments just above it go along."""
        self._end_with_comma(item[:-1])
        spans, target = self._spans_of(item), self._spans_of((*item[:-1], to))
        text, is_later = self._joined(spans), target > spans
        at = target[-1][1] if is_later else target[0][0]
        if item in self._spans.sections:
            text = f"\n{text}" if is_later else f"{text}\n"
            spans = [(start - self.text.endswith("\n\n", 0, start), end) for start, end in spans]
        if target[0][0] != self._spans_of(item)[0][0]:
            self._splice(((at, at), text), *((span, "") for span in spans))

    def _joined(self, spans: Iterable[TextRange]) -> str:
        return "\n".join(self.text[start:end] for start, end in spans)

    def _end_with_comma(self, array: KeyPath) -> None:
        """So that the items of an inline array can be moved alike."""
        if last := self._spans.values.get((*array, len(self.get(array)) - 1)):
            if not re.compile(f"{GAP.pattern}+,").match(self.text, last.end):
                self._splice(((last.end, last.end), ","))

    def _spans_of(self, item: KeyPath, with_comments: bool = True) -> list[TextRange]:
        """The item's sections; or if it is inline, itself and its comma, and its whole lines if they hold no other."""
        if value := self._spans.values.get(item):
            line = self.text.rfind("\n", 0, value.start) + 1
            after = re.compile(rf"({GAP.pattern}+,)([ \t]*(?:#[^\n]*)?\n)?").match(self.text, value.end)
            assert after
            if self.text[line : value.start].strip() or not after[2]:
                return [(value.start, after.end(1))]
            spans = [(line, after.end())]
        else:
            spans = [(each.start, each.end) for path, each in self._spans.sections.items() if path[: len(item)] == item]
        return [
            (self._comments_above(start) if with_comments or index else start, end)
            for index, (start, end) in enumerate(spans)
        ]

    def _comments_above(self, line: int) -> int:
        """Where the comment lines that lie directly above this line begin."""
        floor = max((each.end for each in self._spans.values.values() if each.end <= line), default=0)
        while line and (above := self.text.rfind("\n", 0, line - 1) + 1) >= floor:
            if not self.text[above:line].lstrip().startswith("#"):
                break
            line = above
        return line
