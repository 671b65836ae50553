"""A pandas DataFrame as a table."""

from decimal import Decimal
from typing import Any

from pipeline.diagnostics import Report
from pipeline.read.cellformat import as_cell
from pipeline.read.header import find_table
from pipeline.read.table import Grid, Number, Table


def read_frame(frame: Any, report: Report) -> Table:
    """An index counts as a column if it has a name, or holds text."""
    is_column_too = frame.index.name is not None and frame.index.name in frame.columns
    if not is_column_too and (any(frame.index.names) or any(isinstance(label, str) for label in frame.index[:1])):
        frame = frame.reset_index(allow_duplicates=True)
    # A float32 holds 1.1 as 1.10000002, and only its own text is short.
    columns = [frame.iloc[:, index] for index in range(frame.shape[1])]
    columns = [column.astype(str).astype(float) if column.dtype == "float32" else column for column in columns]
    cells = [[_cell(value) for value in column.astype(object).where(column.notna(), None)] for column in columns]
    rows = [(number, list(row)) for number, row in enumerate(zip(*cells, strict=True), 2) if any(row)]
    return find_table(
        Grid("DataFrame", [(1, [as_cell(str(name)) for name in frame.columns]), *rows], keyed=True), (), report
    )


def _cell(value: Any) -> str:
    if isinstance(value, Decimal):
        return Number(f"{value:f}")
    if isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):
        return as_cell("; ".join(value))
    return as_cell(value.item() if getattr(value, "ndim", None) == 0 else value)
