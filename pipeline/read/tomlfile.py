"""A TOML file that knows the line of each key, checked by its schema."""

import json
import re
import tomllib
from functools import cached_property
from math import isfinite

from pipeline.diagnostics import Place, Report
from pipeline.read import limits
from pipeline.read.encoding import decode
from pipeline.read.schema import FORMAT, KeyPath, faults, refuse_newer, validator
from rules_engine import OpenDict, OpenMapping

_KEY = r"""(?:[\w-]+|"[^"]*"|'[^']*')"""
_DOTTED = rf"{_KEY}(?:\s*\.\s*{_KEY})*"


class TomlFile:
    def __init__(self, data: bytes, file: str, report: Report, parsed: OpenDict | None = None) -> None:
        """`parsed` is the `data` that these same bytes gave before."""
        self.file, self._report = file, report
        self.text = decode(data, file, report)
        if deep := re.search(rf"(?m)^[ \t\[]*+(?:{_KEY} *+\. *+){{{limits.NESTING}}}", self.text):
            at = Place(file, self.text.count("\n", 0, deep.end()) + 1)
            raise limits.too_large(report, at, "The nesting", limits.NESTING, "levels")
        try:
            self.data: OpenDict = parsed or tomllib.loads(self.text, parse_float=_finite)
        except RecursionError:
            raise limits.too_large(report, Place(file), "The nesting", limits.NESTING, "levels") from None
        except ValueError as error:
            raise report.fatal("bad-toml", *self._explain(str(error))) from None
        if self.data.get("format") != FORMAT:  # finding a key's line is slow
            refuse_newer(self.data.get("format"), self.place("format"), report)
        if "format" not in self.data:
            hint = f"put format = {FORMAT} on its first line, so that later releases read it the same"
            report.warning("missing-format", "The file does not say which format it has.", hint, Place(file))

    @property
    def is_bundled(self) -> bool:
        return self.file.startswith("bundled ")

    def check(self, schema: OpenMapping, only: OpenMapping | None = None) -> list[KeyPath]:
        """Report each fault, and give its path. `only` is the data without what is known to be sound."""
        paths = []
        for fault in faults(validator(schema), self.data if only is None else only):
            if fault.keyword == "additionalProperties":
                self._report.error("unknown-setting", fault.message, fault.hint, self.place(*fault.path))
            else:
                self._report.error("bad-setting", fault.message, fault.hint, self.place(*fault.path))
            paths.append(fault.path)
        return paths

    def place(self, *path: str | int) -> Place:
        line = next((self._lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in self._lines), None)
        key = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path)
        return Place(self.file, line, key.lstrip(".") or None)

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        lines: dict[KeyPath, int] = {}
        counts: dict[KeyPath, int] = {}
        table: KeyPath = ()
        for number, line in enumerate(self.text.split("\n"), 1):
            if header := re.match(rf"\s*(\[\[?)\s*({_DOTTED})\s*\]\]?\s*(#|$)", line):
                *parents, last = _parts(header[2])
                table = ()
                for part in parents:
                    table = (*table, part)
                    table = (*table, counts[table]) if table in counts else table
                table = (*table, last)
                if header[1] == "[[":
                    lines.setdefault(table, number)
                    counts[table] = counts.get(table, -1) + 1
                    table = (*table, counts[table])
                lines.setdefault(table, number)
            elif key := re.match(rf"\s*({_DOTTED})\s*=", line):
                lines.setdefault((*table, *_parts(key[1])), number)
        return lines

    def _explain(self, error: str) -> tuple[str, str, Place]:
        lines = self.text.rstrip().split("\n")
        found = re.search(r"at line (\d+)", error)
        number = min(int(found[1]), len(lines)) if found else len(lines)
        line = lines[number - 1].strip()[:80]
        hint = 'write each setting once, as key = "text" or key = 12'
        if re.search("[“”‘’]", line):
            hint = 'use straight quotes (") in place of curly ones'
        elif re.search("[\xa0\u202f\u3000]", lines[number - 1]):
            hint = "it holds a hard space, as text from a web page may; type its spaces again"
        elif colour := _bare_colour(lines[:number]):
            number, line = colour[0], lines[colour[0] - 1].strip()[:80]
            hint = f'put the colour in quotes, as in "{colour[1]}": a bare # starts a comment'
            return f"A colour has no quotes: {line}", hint, Place(self.file, number)
        elif re.match(r'[^=]+= *"[^"]*"[^#]*"', lines[number - 1].replace('\\"', "")):
            hint = 'a quote inside the text ends it: write \\" there'
        elif "\\" in line:
            hint = "write / in place of \\"
        cause = re.sub(r" \(at .*", "", error)
        return f"{cause}: {line}" if found else f"{cause}.", hint, Place(self.file, number if found else None)


def _bare_colour(lines: list[str]) -> tuple[int, str] | None:
    """The line and the text of an unquoted #colour where a value belongs. In a list, it fails only a line or two on."""
    for number in range(len(lines), max(0, len(lines) - 4), -1):
        bare = re.sub(r"""["][^"]*"|'[^']*'""", "_", lines[number - 1])
        if found := re.match(r"[^#]*[=\[,]\s*(#(?:[0-9a-fA-F]{3}){1,2})\b", bare):
            return number, found[1]
    return None


def _parts(dotted: str) -> list[str]:
    return [part.strip("\"'") for part in re.findall(_KEY, dotted)]


def _finite(text: str) -> float | str:
    """`nan` and `inf` stay text, so that the schema refuses them."""
    return number if isfinite(number := float(text)) else text


def toml_scalar(value: object) -> str:
    """A text, a number or a boolean as TOML writes it, on one line. TOML escapes one character more than JSON."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
