"""Columns that a schema describes: a game's own, and those of side tables."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

from pipeline.deck.headers import ColumnClaims
from pipeline.deck.identity import whole_number
from pipeline.deck.quantity import Misread, sheet_error
from pipeline.diagnostics import Report, quote
from pipeline.read.header_row import fold
from pipeline.read.schema import SchemaFault, faults, validator
from pipeline.read.table import as_shown
from rules_engine import OpenDict, OpenMapping

_YES = ("yes", "y", "true", "x", "1", "✓", "wahr", "ja", "vrai", "oui", "sí", "si", "sim")
_NO = ("no", "n", "false", "0", "-", "falsch", "nein", "faux", "non", "não")


def headers_of(schema: OpenMapping) -> dict[str, tuple[str, ...]]:
    return {key: (key, *each.get("x-aliases", ())) for key, each in schema["properties"].items()}


def read_typed(
    claims: ColumnClaims, schema: OpenMapping, given: list[OpenDict], report: Report
) -> list[tuple[OpenDict, bool]]:
    """Each row's values without the faulty ones, and whether it had none. `given` holds values already read."""
    table, checker, is_sound = claims.table, validator(schema), _cell_by_cell(schema)
    known = given[0].keys() if given else ()
    columns = {key: claims.columns[key] for key in schema["properties"] if key in claims.columns and key not in known}
    absent = [key for key in schema.get("required", ()) if key not in columns and key not in known]
    for key in absent if given else ():
        claims.report_missing(key)
    rows = []
    verdicts: dict[str, list[SchemaFault]] = {}
    for index, already in enumerate(given):
        values = {key: value for key, value in already.items() if key in schema["properties"]}
        faulty = set(absent)
        for key, column in columns.items():
            try:
                if cell := column.cells[index]:
                    values[key] = _typed(cell, _resolved(schema, key))
            except Misread as error:
                report.error(error.code, error.message, error.hint, table.place(index, column, key))
                faulty.add(key)
        if (shape := json.dumps(values)) not in verdicts:
            verdicts[shape] = [] if is_sound(values) else list(faults(checker, values))
        for fault in verdicts[shape]:
            key = str(fault.path[0]) if fault.path else ""
            if key not in faulty and not absent:
                default = "missing-value" if fault.keyword == "required" else "bad-value"
                hint = fault.hint or _resolved(schema, key).get("description") or "mend the cell"
                at = table.place(index, claims.columns.get(key), key or None)
                report.error(fault.code or default, fault.message, hint, at, filter(None, [already.get("id")]))
            faulty.add(key)
        rows.append(({key: value for key, value in values.items() if key not in faulty}, not faulty))
    return rows


def _cell_by_cell(schema: OpenMapping) -> Callable[[OpenDict], bool]:
    """A quick test that a row has no fault, since rows share most of their cells. False also if it cannot tell."""
    if schema.keys() - {"$schema", "title", "type", "required", "properties"}:  # a rule may join two columns
        return lambda values: False
    required, whole = set(schema.get("required", ())), validator(schema)
    checkers = {key: whole.evolve(schema=own) for key, own in schema["properties"].items()}
    passes = cache(lambda key, text: checkers[key].is_valid(json.loads(text)))
    return lambda values: required <= values.keys() and all(passes(k, json.dumps(v)) for k, v in values.items())


def yes_or_no(cell: str, hint: str) -> bool:
    if cell.casefold() not in _YES + _NO:
        raise Misread("bad-value", f"{quote(cell)} is neither yes nor no.", hint)
    return cell.casefold() in _YES


def _resolved(schema: OpenMapping, key: str) -> OpenMapping:
    own = schema["properties"].get(key, {})
    return {**schema.get("$defs", {}).get(own.get("$ref", "").rpartition("/")[2], {}), **own}


def _typed(cell: str, schema: OpenMapping) -> Any:
    if error := sheet_error(cell):
        raise error
    kind = schema.get("type")
    if kind == "integer":
        return whole_number(cell)
    if kind == "boolean":
        return yes_or_no(cell, "write yes, or leave it empty")
    if kind == "array":
        parts = (part.strip() for part in cell.replace("\n", ";").split(";"))
        return [_typed(part, schema.get("items", {})) for part in parts if part]
    words = schema.get("enum", schema.get("examples", ()))
    return next((word for word in words if fold(str(word)) == fold(cell)), as_shown(cell))
