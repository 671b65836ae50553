"""Checks against the JSON Schemas, worded for people who have never seen one."""

import json
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from pipeline.bundled import CARD_DATA as CARD_DATA
from pipeline.diagnostics import Place, Report, and_list, did_you_mean, quote
from rules_engine import OpenDict, OpenMapping

if TYPE_CHECKING:
    from jsonschema import ValidationError
    from jsonschema.protocols import Validator

FORMAT = 1
Schema = OpenMapping
KeyPath = tuple[str | int, ...]
_TYPES = {
    "string": "text in quotes",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a table",
    "null": "empty",
}


class SchemaFault(NamedTuple):
    path: KeyPath
    keyword: str
    message: str
    hint: str | None
    code: str | None = None


@cache
def load_schema(name: str) -> OpenDict:
    schema: OpenDict = json.loads((CARD_DATA / f"schemas/{name}.schema.json").read_bytes())
    return schema


def validator(schema: OpenMapping) -> "Validator":
    from jsonschema import Draft202012Validator

    return Draft202012Validator(schema)


def faults(checker: "Validator", value: Any) -> Iterator[SchemaFault]:
    seen = set()
    for error in checker.iter_errors(value):
        for fault in _explain(error, cast(Schema, checker.schema).get("properties", {})):
            if (fault.path, fault.message) not in seen:
                seen.add((fault.path, fault.message))
                yield fault


def refuse_newer(version: object, at: Place, report: Report) -> None:
    if isinstance(version, int | float) and version > FORMAT:
        message = f"This file has format {version}, and this Deckwright knows formats up to {FORMAT}."
        raise report.fatal("newer-format", message, "upgrade Deckwright to open it", at)


def _explain(error: "ValidationError", top_keys: Schema) -> Iterator[SchemaFault]:
    schema: Any = error.schema if isinstance(error.schema, dict) else {}
    path, keyword, value = tuple(error.absolute_path), str(error.validator), error.instance
    wanted: Any = error.validator_value
    hint, code = schema.get("description"), schema.get("x-code")
    if keyword == "additionalProperties" and isinstance(value, dict):
        known = schema.get("properties", {})
        for key in (key for key in value if key not in known):
            # In TOML, a line that is added at the end of a file falls under its last table.
            is_misplaced = path and key in top_keys and "format" in top_keys and not isinstance(value[key], dict)
            hint = "move this line to the top of the file, above the first [table]" if is_misplaced else ""
            message = f"There is no setting {quote(key)} here."
            yield SchemaFault((*path, key), keyword, message, did_you_mean(key, known, hint), code)
        return
    if keyword == "required" and isinstance(value, dict):
        for key in (key for key in wanted if key not in value):
            own = schema.get("properties", {}).get(key)
            own_hint = own.get("description") if isinstance(own, dict) else None
            yield SchemaFault(
                (*path, key), keyword, f"{quote(key)} is missing.", own_hint or hint or "fill it in", code
            )
        return
    shown = quote(value) if isinstance(value, str) else quote(json.dumps(value, default=str))[1:-1]
    if keyword == "type":
        kinds = [_TYPES[kind] for kind in ([wanted] if isinstance(wanted, str) else wanted)]
        problem = f"is not {and_list(kinds, last='or')}"
    elif keyword == "enum":
        problem, hint = f"is not {and_list(wanted, 14, 'or')}", did_you_mean(str(value), map(str, wanted), hint or "")
    else:
        problem = {
            "const": f"must be {wanted}",
            "minimum": f"is less than {wanted}",
            "maximum": f"is more than {wanted}",
            "exclusiveMinimum": f"must be more than {wanted}",
            "minLength": "is too short",
            "maxLength": f"is longer than {wanted} characters",
            "minItems": f"needs at least {wanted} items",
            "maxItems": f"has more than {wanted} items",
            "maxProperties": f"has more than {wanted} entries",
        }.get(keyword, "is not allowed here")
    yield SchemaFault(path, keyword, f"{shown} {problem}.", hint, code)
