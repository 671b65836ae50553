"""JSON as people write it: with comments, trailing commas or bare keys, or with one value on each line."""

import json
import re
from typing import Any

from pipeline.diagnostics import Place, Report, quote
from pipeline.patterns import lazy_pattern
from pipeline.read import limits
from pipeline.read.table import Number
from rules_engine import OpenDict

_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_COMMENT = r"//[^\n]*+|\#[^\n]*+|/\*.*?(?:\*/|\Z)"
_LOOSE = lazy_pattern(
    rf"""(?:{_STRING}|[^"'/\#A-Za-z_$]++)++  # all that is sound, in one step
    | (?P<comment>{_COMMENT})
    | '(?P<single>(?:[^'\\\n]|\\.)*+)(?P<closed>')?
    | (?P<word>[A-Za-z_$][\w$]*+)(?P<colon>\s*+:)?""",
    re.VERBOSE | re.DOTALL,
)
_TRAILING_COMMA = lazy_pattern(rf'((?:{_STRING}|[^",]++|,(?!\s*+[\]}}]))++)|,')
_BETWEEN = lazy_pattern(r"[\s,]*")
_PYTHON_WORDS = {"True": "true", "False": "false", "None": "null"}


class _RepeatedKey(ValueError):
    pass


def parse_json(text: str, file: str, report: Report, *, as_cells: bool = False) -> list[Any]:
    """The file's top-level values. As cells, numbers keep the digits that were typed."""
    if text.count("{") + text.count("[") > 10 * limits.ROWS or text.count(",") > limits.CELLS:
        raise limits.too_large(report, Place(file), "The file", limits.CELLS, "cells")
    decoder = json.JSONDecoder(object_pairs_hook=_object, strict=False)
    if as_cells:
        decoder = json.JSONDecoder(
            object_pairs_hook=_object, parse_int=Number, parse_float=Number, parse_constant=str, strict=False
        )
    try:
        try:
            return _values(decoder, text)
        except json.JSONDecodeError:
            return _values(decoder, _TRAILING_COMMA.sub(r"\1", _LOOSE.sub(_tighten, text)))
    except json.JSONDecodeError as error:
        near = quote(error.doc[max(0, error.pos - 15) : error.pos + 25].strip())
        message = f"Line {error.lineno} is not JSON, near {near}: {error.msg.removesuffix(' at').lower()}."
        raise report.fatal("bad-json", message, "look for a missing comma, quote or bracket", Place(file)) from None
    except _RepeatedKey as error:
        message = f"The key {quote(str(error))} stands twice in one object, so one value would be lost."
        raise report.fatal("bad-json", message, "rename or remove one", Place(file)) from None
    except RecursionError:
        raise limits.too_large(report, Place(file), "The nesting", limits.NESTING, "levels") from None
    except ValueError:
        raise limits.too_large(report, Place(file), "A number", limits.DIGITS, "digits") from None


def _values(decoder: json.JSONDecoder, text: str) -> list[Any]:
    values, position = [], 0
    while (gap := _BETWEEN.match(text, position)) and gap.end() < len(text):
        value, position = decoder.raw_decode(text, gap.end())
        values.append(value)
    return values


def _object(pairs: list[tuple[str, Any]]) -> OpenDict:
    found = dict(pairs)
    if len(found) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise _RepeatedKey(key)
            seen.add(key)
    return found


def _tighten(token: re.Match[str]) -> str:
    """Line ends stay, so that an error still names the right line."""
    if token["comment"]:
        return "\n" * token[0].count("\n") or " "
    if token["closed"]:
        return '"' + re.sub(r'\\.|"', lambda m: {"\\'": "'", '"': '\\"'}.get(m[0], m[0]), token["single"]) + '"'
    if token["colon"]:
        return f'"{token["word"]}"{token["colon"]}'
    return _PYTHON_WORDS.get(token[0], token[0])
