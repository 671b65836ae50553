"""A pandas DataFrame as a table."""

from decimal import Decimal
from typing import Any

from pipeline.diagnostics import Report, encodable
from pipeline.read.header_row import find_table
from pipeline.read.number_format import as_cell
from pipeline.read.table import CellGrid, CellTable, Number


def read_frame(frame: Any, report: Report) -> CellTable:
    """An index counts as a column if it has a name, or holds text."""
    is_column_too = frame.index.name is not None and frame.index.name in frame.columns
    if not is_column_too and (any(frame.index.names) or any(isinstance(label, str) for label in frame.index[:1])):
        frame = frame.reset_index(allow_duplicates=True)
    cells = [_cells(frame.iloc[:, index]) for index in range(frame.shape[1])]
    rows = [(number, list(row)) for number, row in enumerate(zip(*cells, strict=True), 2) if any(row)]
    return find_table(CellGrid("DataFrame", [(1, list(map(header_of, frame.columns))), *rows], keyed=True), (), report)


def header_of(label: object) -> str:
    return _cell(str(label))


def plain_scalar(value: Any) -> Any:
    """A NumPy scalar as Python's own. A float32 holds 1.1 as 1.10000002, and only its own text is short."""
    if getattr(value, "ndim", None) != 0:
        return value
    return float(str(value)) if value.dtype.kind == "f" else value.item()


def _cells(column: Any) -> list[str]:
    values = column.astype(object).where(column.notna(), None)
    # That widened any narrow floats, whose type lies under a categorical, nullable or Arrow one.
    dtype = getattr(column.dtype, "categories", column).dtype
    is_narrow = dtype.kind == "f" and (dtype := getattr(dtype, "numpy_dtype", dtype)).type(0).itemsize < 8
    return [_cell(dtype.type(value) if is_narrow and value is not None else value) for value in values]


def _cell(value: Any) -> str:
    if isinstance(value, Decimal):
        return Number(f"{value:f}")
    is_list = isinstance(value, list | tuple) or getattr(value, "ndim", None) == 1
    if is_list and all(isinstance(each, str) for each in value):
        value = "; ".join(value)
    return as_cell(encodable(value) if isinstance(value, str) else plain_scalar(value))
