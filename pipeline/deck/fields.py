"""One table's columns under `[fields]`: each cell is read as its field's type, and checked by a JSON Schema."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from pipeline.deck.field_settings import NUMBER_TYPES
from pipeline.deck.headers import read_header
from pipeline.deck.model import FieldSpec, Origin
from pipeline.deck.number_column import ColumnReader
from pipeline.deck.quantity import Misread, parse_quantity
from pipeline.deck.schema_columns import yes_or_no
from pipeline.diagnostics import Report, and_list, nearest, plural, quote
from pipeline.diagnostics.report import MOST_PER_CODE
from pipeline.read import limits
from pipeline.read.header_row import fold
from pipeline.read.schema import SchemaFault, faults, validator
from pipeline.read.table import CellTable, Column, Number, as_shown
from rules_engine import OpenDict


def column_key(name: str, origin: Origin, stats: Sequence[str] = ()) -> str | None:
    """The key of the column that deck.toml means by a key or a header, in any case."""
    if name in origin.columns or name in stats:
        return name
    headers = origin.headers
    exact = (key for key, header in headers.items() if header.casefold() == name.casefold())
    loose = (key for key, each in headers.items() if fold(name) in map(fold, (key, each, read_header(each).stem)))
    return next(exact, None) or (next(loose, None) if fold(name) else None)


def cell_schema(spec: FieldSpec) -> OpenDict:
    """The JSON Schema of one filled cell of a field."""
    kind = spec["type"]

    def given(**keywords: str) -> OpenDict:
        return {keyword: spec.get(key) for keyword, key in keywords.items() if key in spec}

    if kind in NUMBER_TYPES:
        return {"type": kind, **given(minimum="min", maximum="max", enum="one_of")}
    if kind == "boolean":
        return {"type": kind}
    text = {"type": "string", **given(maxLength="max_length")}
    if "one_of" in spec:
        text["enum"] = list(map(str, spec["one_of"]))
    return {"type": "array", "items": text, **given(minItems="min", maxItems="max")} if kind == "list" else text


class FieldReader:
    """Reads a table's declared columns. Every fault is the error `bad-field`, at its cell."""

    def __init__(self, table: CellTable, ids: Sequence[str], numbers: ColumnReader, report: Report) -> None:
        self._table, self._ids, self._numbers, self._report = table, ids, numbers, report

    def read(self, key: str, spec: FieldSpec, column: Column | None, stat: Sequence[Decimal | None] = ()) -> list[Any]:
        """Each row's value, or None where it is blank or unreadable. A stat is checked by its printed value."""

        def complain(index: int, message: str, hint: str) -> None:
            self._report.error("bad-field", message, hint, self._table.place(index, column, key), [self._ids[index]])

        values: list[Any] = [None] * len(self._ids)
        if stat and (spec["type"] in NUMBER_TYPES or not column):
            values = [None if value is None else _plain(value) for value in stat]
        elif column:
            mark, doubt = self._mark(spec, column)
            if doubt:
                complain(doubt[0], doubt[1].message, doubt[1].hint)
            for index, cell in enumerate(column.cells):
                try:
                    values[index] = _typed(cell, spec, mark) if cell else None
                except Misread as fault:
                    complain(index, fault.message, fault.hint)
                    continue
                if values[index] is None and spec.get("required"):
                    complain(index, "The cell is empty, and this field is required.", _wanted(spec))
        checker, failures = validator(cell_schema(spec)), 0
        verdicts: dict[str, list[SchemaFault]] = {}
        first: dict[str, int] = {}
        for index, value in enumerate(values):
            if value is None or failures > MOST_PER_CODE:  # no more would be shown, and hints are slow
                continue
            if (shape := repr(value)) not in verdicts:
                verdicts[shape] = list(faults(checker, value))
            for broken in verdicts[shape][: None if spec["type"] == "list" else 1]:
                complain(index, *_explained(broken, value, spec))
                failures += 1
            if spec.get("unique") and (earlier := first.setdefault(shape.casefold(), index)) != index:
                cell = as_shown(column.cells[index]) if column else shape
                message = f"{quote(cell)} is already used in {self._table.place(earlier)}, and this field is unique."
                complain(index, message, "change one of them")
        return values

    def _mark(self, spec: FieldSpec, column: Column) -> tuple[str, tuple[int, Misread] | None]:
        """A number's decimal mark, or a list's separator; and any cell that could be read in two ways."""
        if spec["type"] in NUMBER_TYPES:
            mark, doubt = self._numbers.decimal_mark(column, spec["type"] == "integer")
            return mark, doubt[:2] if doubt else None
        has_commas = any("," in str(each) for each in spec.get("one_of", ()))
        return ";" if has_commas or any(";" in cell for cell in column.cells) else ",", None


def _plain(number: Any) -> int | float:
    return int(number) if number == int(number) else float(number)


def _typed(cell: str, spec: FieldSpec, mark: str) -> Any:
    kind = spec["type"]
    if kind == "boolean":
        return yes_or_no(cell, "write yes or no")
    if kind == "list":
        return [item for part in re.split(f"[{mark}\n]", as_shown(cell)) if (item := part.strip())] or None
    if kind not in NUMBER_TYPES:
        return as_shown(cell)
    try:
        quantity = parse_quantity(cell, mark)
    except Misread as fault:
        if fault.code != "not-a-number":
            raise
        quantity = None
    if quantity is None or ((quantity.unit or quantity.currency) and not isinstance(cell, Number)):
        what = "a whole number" if kind == "integer" else "a bare number" if quantity else "a number"
        raise Misread("bad-field", f"{quote(cell)} is not {what}.", _wanted(spec))
    if abs(quantity.value) >= 10**limits.FIELD_DIGITS:
        message = f"{quote(cell)} is past the limit of {limits.FIELD_DIGITS} digits."
        raise Misread("bad-field", message, 'use a larger unit, or give the field type = "text"')
    return _plain(quantity.value)


def _explained(fault: SchemaFault, value: Any, spec: FieldSpec) -> tuple[str, str]:
    """A message and a hint."""
    item = value[fault.path[0]] if fault.path else value
    if fault.keyword == "enum":
        near = nearest(item, map(str, spec["one_of"])) if isinstance(item, str) else None
        return fault.message, f'did you mean "{near}"?' if near else "write one of those, or add it to one_of"
    if fault.keyword == "maxLength":
        most = spec["max_length"]
        return f"{quote(item)} has {len(item):,} characters, and max_length is {most:,}.", f"cut it to {most:,}"
    if fault.keyword in ("minItems", "maxItems"):
        return f"The cell lists {plural(len(value), 'item')}.", f"list{_bounds(spec)}"
    return fault.message, _wanted(spec)


def _wanted(spec: FieldSpec) -> str:
    """What to write in a cell of this field."""
    if "one_of" in spec:
        return f"write {and_list(spec['one_of'], 12, 'or')}"
    if spec["type"] in NUMBER_TYPES:
        return f"write a {'whole ' * (spec['type'] == 'integer')}number{_bounds(spec, ' of')}"
    return {"boolean": "write yes or no", "card": "write a card's name or id"}.get(spec["type"], "fill it in")


def _bounds(spec: FieldSpec, of: str = "") -> str:
    if "min" in spec and "max" in spec:
        return f" from {spec['min']} to {spec['max']}"
    return f"{of} at least {spec['min']}" if "min" in spec else f"{of} at most {spec['max']}" if "max" in spec else ""
