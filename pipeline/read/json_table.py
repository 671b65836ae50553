"""JSON records to a grid: a list, a list under a key, records keyed by id, or columns."""

import json
from collections import Counter
from typing import Any

from pipeline.diagnostics import Place, Report, and_list, did_you_mean, quote
from pipeline.read import limits
from pipeline.read.encoding import tidy
from pipeline.read.json_text import parse_json
from pipeline.read.schema import refuse_newer
from pipeline.read.table import CellGrid, Number
from rules_engine import OpenDict

_Keys = tuple[str, ...]
_WRAPPERS = ("cards", "data", "rows", "records", "items", "results", "roster")
_HEADER_KEYS = ("columns", "headers", "header", "fields", "keys", "cols")
_LABEL_KEYS = ("name", "label", "title", "key", "trait_type", "stat", "type", "id")


class _TooDeep(Exception):
    pass


def read_records(text: str, file: str, report: Report, sheet: str | None = None) -> CellGrid:
    values = parse_json(text, file, report, as_cells=True)
    try:
        guessed: list[str] = []
        records = _find_records(values[0], file, report, sheet, guessed) if len(values) == 1 else values
        if len(records) > limits.ROWS:
            raise limits.too_large(report, Place(file), "The table", limits.ROWS, "rows")
        if records and all(isinstance(record, list) for record in records):
            rows = [(n, [_cell(value) for value in record]) for n, record in enumerate(records, 1)]
            grid = CellGrid(file, [(n, row) for n, row in rows if any(row)])
        else:
            grid = _grid(records, file, report)
        grid.guessed_part = next(iter(guessed), None)
        return grid
    except _TooDeep:
        raise limits.too_large(report, Place(file), "The nesting", limits.NESTING, "levels") from None


def _find_records(
    value: Any, file: str, report: Report, sheet: str | None, guessed: list[str], depth: int = 0
) -> list[Any]:
    """The list of cards within a value. Each key that was chosen over others is added to `guessed`."""
    if depth > limits.NESTING:
        raise _TooDeep
    if not isinstance(value, dict):
        return value if isinstance(value, list) else []
    if sheet is not None and depth == 0 and not {"format", "cards"} <= value.keys():
        if sheet not in value:
            raise report.fatal("no-sheet", f"There is no key {quote(sheet)}.", did_you_mean(sheet, value), Place(file))
        return _find_records(_with_header(value, sheet), file, report, None, guessed, 1)
    if isinstance(version := value.get("format"), Number) and version.isdigit() and "cards" in value:
        refuse_newer(int(version[:9]), Place(file), report)
        if isinstance(value["cards"], list):
            return [_from_export(record) for record in value["cards"]]
    filled = {key: inner[0] for key, inner in value.items() if isinstance(inner, list) and inner}
    lists = [key for key, first in filled.items() if isinstance(first, dict | list)]
    if len(lists) > 1:
        lists = [key for key in lists if key.lower() not in _HEADER_KEYS] or lists
    maps = [key for key, inner in value.items() if isinstance(inner, dict)]
    named = [key for key in (*lists, *maps) if key.lower() in _WRAPPERS]
    is_record = any(key.lower() == "name" for key in value) and not any(len(value[key]) > 1 for key in lists)
    if named or (lists and not is_record):
        key = named[0] if named else max(lists, key=lambda key: len(value[key]))
        if others := [quote(other) for other in lists if other != key]:
            message = f"The cards were read from {quote(key)}, and not from {and_list(others, last='or')}."
            hint = f"write sheet = {quote(key)} in deck.toml, or name another key there"
            hint = "keep just the one list in the file" if depth else hint  # `sheet` names only a key at the top
            report.warning(
                "chosen-sheet",
                message,
                hint,
                Place(file),
            )
        guessed += [key] if others or set(maps) - {key} else []
        return _find_records(_with_header(value, key), file, report, None, guessed, depth + 1)
    if len(maps) == 1 and not is_record and (inner := value[maps[0]]):
        if all(isinstance(each, dict) for each in inner.values()) or any(isinstance(v, list) for v in inner.values()):
            if not any(key.lower() == "name" for key in inner):
                return _find_records(inner, file, report, None, guessed, depth + 1)
    return _from_mapping(value, maps)


def _with_header(value: OpenDict, key: str) -> Any:
    """`value[key]`; and if that is a list of rows, with the list of columns that stands beside it on top."""
    rows = value[key]
    if not (isinstance(rows, list) and rows and isinstance(rows[0], list)):
        return rows
    for name in sorted(value, key=lambda name: name.lower() not in _HEADER_KEYS):
        if isinstance(listed := value[name], list) and (name.lower() in _HEADER_KEYS or len(listed) == len(rows[0])):
            headers = [_label(each) if isinstance(each, dict) else each for each in listed]
            if headers and all(isinstance(each, str) and each for each in headers):
                return [headers, *rows]
    return rows


def _label(item: OpenDict) -> str:
    return next((item[key] for key in _LABEL_KEYS if isinstance(item.get(key), str)), "")


def _from_mapping(value: OpenDict, maps: list[str]) -> list[Any]:
    columns = list(value.values())
    if columns and all(isinstance(column, list) and len(column) == len(columns[0]) for column in columns):
        return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
    if not maps or any(key.lower() == "name" and key not in maps for key in value):
        return [value] if value else []
    if len(maps) == len(value) and all(key.isdigit() for column in columns for key in column):  # as pandas writes
        rows: dict[str, OpenDict] = {}
        for header, column in value.items():
            for index, cell in column.items():
                rows.setdefault(index, {})[header] = cell
        return list(rows.values())
    inner = {key.lower() for outer in maps for key in value[outer]}
    role = "key" if {"id", "name"} <= inner else "id" if inner & {"name", "title"} else "name"
    return [{role: key, **value[key]} for key in maps]


def _from_export(record: Any) -> Any:
    """In our own export the printed values carry their units, and the rest is worked out again."""
    if isinstance(record, dict) and "printed" in record and "stats" in record:
        return {key: value for key, value in record.items() if key not in ("stats", "partners")}
    return record


def _grid(records: list[Any], file: str, report: Report) -> CellGrid:
    paths: dict[_Keys, None] = {}
    flat = []
    for number, record in enumerate(records, 2):
        cells: dict[_Keys, str] = {}
        if isinstance(record, dict):
            _flatten(record, (), cells)
        elif record is not None:
            cells["name",] = _cell(record)
        paths.update(dict.fromkeys(cells))
        if len(paths) > limits.COLUMNS:
            raise limits.too_large(report, Place(file, number), "The table", limits.COLUMNS, "columns")
        if len(paths) * number > limits.CELLS:
            raise limits.too_large(report, Place(file, number), "The table", limits.CELLS, "cells")
        if any(cells.values()):
            flat.append((number, cells))
    rows = [(number, [cells.get(path, "") for path in paths]) for number, cells in flat]
    return CellGrid(file, [(1, _headers(list(paths))), *rows] if rows else [], keyed=True)


def _headers(paths: list[_Keys]) -> list[str]:
    """A nested field goes by its own key where that is distinct. Of a name in several languages, the first names."""
    leaves = Counter(path[-1].lower() for path in paths)
    plain = {"name", "id", "count", "text", "value", "min", "max"}
    headers = [
        path[-1] if leaves[path[-1].lower()] == 1 and path[-1].lower() not in plain else " ".join(path)
        for path in paths
    ]
    parts = [i for i, path in enumerate(paths) if path[0].lower() == "name"]
    for i, path in enumerate(paths):
        if path[0] == "fields" and len(path) == 2 and path[1] not in headers:
            headers[i] = path[1]
    if parts and "name" not in map(str.lower, headers) and not paths[parts[0]][-1].lower().startswith("first"):
        headers[parts[0]] = "name"
    return [tidy(header).strip() for header in headers]


def _flatten(record: OpenDict, path: _Keys, cells: dict[_Keys, str]) -> None:
    if len(path) >= limits.NESTING:
        raise _TooDeep
    for key, value in record.items():
        if value and isinstance(value, list) and (items := _labelled_items(value)):
            _flatten(items, (*path, key), cells)
        elif not isinstance(value, dict):
            cells[*path, key] = _cell(value)
        elif value.keys() == {"value", "unit"}:
            amount = _cell(value["value"])
            cells[*path, key] = amount and type(amount)(f"{amount} {_cell(value['unit'])}".strip())
        else:
            _flatten(value, (*path, key), cells)


def _labelled_items(listed: list[Any]) -> OpenDict | None:
    """Items such as {"name": "speed", "value": 9, "unit": "km/h"}, as columns."""
    if not all(isinstance(each, dict) for each in listed):
        return None
    items = [{key.lower(): value for key, value in each.items()} for each in listed]
    columns = {_label(each): {"value": each["value"], "unit": each.get("unit")} for each in items if "value" in each}
    return columns if len(columns) == len(items) and all(columns) else None


def _cell(value: Any) -> str:
    if isinstance(value, Number):
        return value
    if isinstance(value, str):
        return tidy(value).strip()
    if value is None or isinstance(value, bool):
        return {None: "", True: "yes", False: "no"}[value]
    if isinstance(value, list) and all(isinstance(each, str) and not isinstance(each, Number) for each in value):
        return "; ".join(map(_cell, value))
    return tidy(_as_json(value, 0))  # the brackets keep a list of one number from passing for a stat


def _as_json(value: Any, depth: int) -> str:
    if depth > limits.NESTING:
        raise _TooDeep
    if isinstance(value, list):
        return f"[{', '.join(_as_json(each, depth + 1) for each in value)}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)}: {_as_json(each, depth + 1)}" for key, each in value.items()) + "}"
    return str(value) if isinstance(value, Number) else json.dumps(value, ensure_ascii=False)
