"""Finding a grid's header row, below any title rows, or finding that it has none."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from pipeline.diagnostics import Place, Report, and_list, plural, quote
from pipeline.patterns import lazy_pattern
from pipeline.read import limits
from pipeline.read.encoding import NARROW
from pipeline.read.margin_rows import drop_footer, drop_remarks, drop_sums, is_ruling, take_units_row, warn_of_headings
from pipeline.read.table import CellGrid, CellTable, Column, as_shown, letter

_NUMERIC = lazy_pattern(r"[-+−£€$¥ ]*\.?\d[\d\s.,'’′\"”″/-]*(?:[a-zA-Z%°€/.]{1,6}[\d\s]*){0,2}")
_UNKNOWN = lazy_pattern(r"[-–—?]+|n/?a|none|null|nan|unknown|tb[ad]|#.+[!?A]", re.IGNORECASE)
_YEAR = lazy_pattern(r"(19|20)\d\d")
_LOOK_AHEAD = 40


@lru_cache(maxsize=1024)
def fold(header: str) -> str:
    """Headers match whatever their case, spacing or punctuation."""
    return re.sub(r"[\W_]+", "", header.translate(NARROW).casefold())


def unaccented(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))


def find_table(grid: CellGrid, known: Collection[str], report: Report) -> CellTable:
    """`known` holds the folded headers that the caller expects."""
    if not grid.keyed:
        grid = replace(grid, rows=[(n, row) for n, row in drop_remarks(grid, report) if not is_ruling(row)])
    rows = grid.rows
    if not rows:
        raise report.fatal("empty-table", "The table is empty.", "add a header, then one row each", Place(grid.file))
    start, has_header = (0, True) if grid.keyed else _find_start(grid, known, report)
    if start:
        skipped = plural(start, "row")
        message = f"{skipped} above the table, from {quote(next(filter(None, rows[0][1])))}, was taken as a title."
        report.note(
            "title-rows",
            message.replace(" was ", " were " if start > 1 else " was "),
            None,
            Place(grid.file, rows[0][0]),
        )
    header_row, headers = rows[start] if has_header else (None, [])
    body = [(number, row) for number, row in rows[start + has_header :] if row != headers]  # pasted pages repeat it
    if not has_header:
        message = f"The table has no header: its first row, {quote(', '.join(rows[start][1]))}, reads as a card."
        report.warning(
            "no-header", message, "add a row on top that names the columns", Place(grid.file, rows[start][0])
        )
    else:
        headers = take_units_row(headers, body)
    drop_footer(body, grid.file, report)
    body = drop_sums(body, grid.file, report)
    if not grid.keyed:
        warn_of_headings(body, grid.file, report)
    if len(body) > limits.ROWS:
        raise limits.too_large(report, Place(grid.file), "The table", limits.ROWS, "rows")
    width = max((len(row) for _, row in body), default=0)
    if width > limits.COLUMNS:
        raise limits.too_large(report, Place(grid.file), "The table", limits.COLUMNS, "columns")
    if grid.separator and has_header:
        _check_widths(grid, body, len(headers), report)
    width = max(width, len(headers))
    table = CellTable(grid.file, [number for number, _ in body], [], header_row, grid.separator)
    padded = [row if len(row) == width else row + [""] * (width - len(row)) for _, row in body]
    for index in range(width):
        header = " ".join(as_shown(headers[index]).split()) if index < len(headers) else ""
        header = "" if re.fullmatch(r"Unnamed: \d+", header) else header
        cells = [row[index] for row in padded]
        if header or (any(cells) and not (index == 0 and _is_index(cells, has_header))):
            column = Column(header or f"Column {letter(index)}", None if grid.keyed else letter(index), cells)
            column.is_hidden = index in grid.hidden_columns
            table.columns.append(column)
            _check_lengths(table, column, report)
    table.guessed_part, table.pictures = grid.guessed_part, grid.pictures
    _note_unseen(grid, table, report)
    return table


def _note_unseen(grid: CellGrid, table: CellTable, report: Report) -> None:
    """Say where the table differs from what its owner sees in the workbook."""
    at = Place(grid.file)
    if grid.struck:
        message = f"Struck-out text was left out of {and_list(list(grid.struck), 20)}."
        report.note("struck-out", message, "to print it, take the strike-through off", at)
    said = []
    if rows := [number for number in table.rows if number in grid.hidden_rows]:
        said.append(f"Hidden rows are read like any other: {and_list(rows, 20)}.")
    if columns := [quote(column.header) for column in table.columns if column.is_hidden]:
        said.append(f"Hidden columns are left out of every guess: {and_list(columns, 20)}.")
    if said:
        hint = "delete a row, or give it a count of 0, to leave it out; unhide a column to let the guesses take it"
        report.note("hidden-cells", " ".join(said), hint, at)
    if grid.has_loose_pictures:
        message = "The workbook holds pictures that cannot be given to a row, so they are not printed."
        report.warning("unused-picture", message, "anchor each to a cell of its own, and save as XLSX or ODS", at)


def _find_start(grid: CellGrid, known: Collection[str], report: Report) -> tuple[int, bool]:
    head = [row for _, row in grid.rows[:_LOOK_AHEAD]]
    filled = [sum(map(bool, row)) for row in head]
    later = sorted(filled[len(filled) // 2 :])
    usual = later[len(later) // 2]
    wide = [i for i, count in enumerate(filled) if count >= min(usual, 2) and count * 2 >= usual] or [0]
    words = {i: [fold(re.split(r"[(\[]", cell)[0]) for cell in head[i] if cell] for i in wide[:10]}
    hits = {i: len({word for word in words[i] if word in known or unaccented(word) in known}) for i in words}

    def may_be_header(i: int) -> bool:
        """A card can hold a header's word too: its type may be "character", or it may translate "name"."""
        above = [j for j in wide if j < i and filled[j] >= usual]
        if (i > wide[0] and any(map(_NUMERIC.fullmatch, head[i]))) or any(_is_card(head, j) for j in above):
            return False
        if not head[i][0] and words.get(i - 1, [""])[0] == "name" and "name" not in words[i]:
            return False  # the second row of a header
        if hits[i] > 1:
            return True
        if not above:
            return words[i][0] in known or not _is_card(head, i)
        is_set_apart = grid.rows[i][0] > grid.rows[i - 1][0] + 1
        return is_set_apart or bool(_numeric_columns(head, i)) or (len(above) == 1 and "name" in words[i])

    likely = [i for i in hits if hits[i] and may_be_header(i)]
    if likely:
        best = max(likely, key=lambda i: (hits[i] > 1, min(filled[i], usual)))
        if usual > 1 or best < 3:
            return best, True
    first = next((i for i in wide if filled[i] >= usual - 1 and filled[i] * 3 > usual * 2), wide[0])
    if _is_card(head, first) and first > wide[0] and not _is_card(head, first - 1):
        first -= 1
    if usual == 1 or _is_card(head, first):
        return first, False
    if not any(_NUMERIC.fullmatch(cell) for row in head[first + 1 :] for cell in row):
        message = f"This row was taken as the header: {and_list([quote(cell) for cell in head[first] if cell])}."
        report.note("guessed-header", message, "if it is a card, add a header", Place(grid.file, grid.rows[first][0]))
    return first, True


def _is_card(rows: list[list[str]], index: int) -> bool:
    """Whether this row has numbers where the rows below have them. A run of years over other numbers is a header."""
    row, numeric = rows[index], _numeric_columns(rows, index)
    numbers = [i for i, cell in enumerate(row) if _NUMERIC.fullmatch(cell)]
    years = [row[i] for i in numbers if _YEAR.fullmatch(row[i])]
    if len(years) == len(numbers) > 1 and sorted(set(years)) in (years, years[::-1]):
        if not set(numbers) <= set(_numeric_columns(rows, index, _YEAR)):
            return False
    if numeric and all(_UNKNOWN.fullmatch(row[i]) for i in numeric):
        return True
    return 2 * len(set(numbers) & set(numeric)) >= max(len(numeric), 1)


def _numeric_columns(rows: list[list[str]], index: int, number: re.Pattern[str] = _NUMERIC) -> list[int]:
    """Those in which most of the cells below this row are numbers."""
    below = rows[index + 1 :] or [rows[index]]
    return [
        i
        for i in range(len(rows[index]))
        if 2 * sum(i < len(row) and bool(number.fullmatch(row[i])) for row in below) > len(below)
    ]


def _is_index(cells: list[str], has_header: bool) -> bool:
    """Row numbers under a blank header. Filtering leaves gaps in them."""
    if not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    return len(set(cells)) == len(cells) if has_header else cells == [str(n + 1) for n in range(len(cells))]


def _check_widths(grid: CellGrid, body: list[tuple[int, list[str]]], width: int, report: Report) -> None:
    """A stray separator shifts every later cell into the wrong column."""
    hint = f'put a cell that holds a "{grid.separator}" in double quotes'
    long = [(number, row) for number, row in body if len(row) > width]
    for number, row in long:
        message = f"The row has {len(row)} cells, but the header has {width}: {quote(str(grid.separator).join(row))}."
        if any(row[width:]):
            report.error("extra-cells", message, hint, Place(grid.file, number))
        elif 2 * len(long) < len(body) and not all(other[width - 1] for _, other in body[:50] if len(other) >= width):
            report.warning("extra-cells", message, hint, Place(grid.file, number))
        del row[width:]


def _check_lengths(table: CellTable, column: Column, report: Report) -> None:
    if len(column.header) > limits.CELL_LENGTH:
        raise limits.too_large(report, table.place(None), "A header", limits.CELL_LENGTH, "characters")
    if max(map(len, column.cells), default=0) > limits.CELL_LENGTH:
        index = next(i for i, cell in enumerate(column.cells) if len(cell) > limits.CELL_LENGTH)
        raise limits.too_large(report, table.place(index, column), "The cell", limits.CELL_LENGTH, "characters")
