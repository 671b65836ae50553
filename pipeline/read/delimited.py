"""CSV, TSV and other text with separators."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from pipeline.diagnostics import Place, Report, quote
from pipeline.patterns import lazy_pattern
from pipeline.read import limits
from pipeline.read.encoding import LINE_BREAK
from pipeline.read.table import CellGrid

SEPARATORS = "\t;|,"  # a tie goes to the first: commas are the likeliest to stand inside cells
_LONGEST_ROW = limits.COLUMNS * limits.CELL_LENGTH
_GUARDED = lazy_pattern(r"'+[=+\-@]")
_FORMULA_TEXT = lazy_pattern(r'="([^"]*)"')


def guard(text: str) -> str:
    """Keep a spreadsheet from running text as a formula. Reading takes the mark off again."""
    return f"'{text}" if re.match(r"'*[=+\-@]", text) else text


def read_delimited(text: str, file: str, report: Report, separator: str | None = None) -> CellGrid:
    if declared := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):
        separator, text = declared[1], text[declared.end() :]  # Excel hides this line, so it is no row
    if text.count("\n") > 10 * limits.ROWS:
        raise limits.too_large(report, Place(file), "The table", limits.ROWS, "rows")
    if max(map(text.count, SEPARATORS)) > 4 * limits.CELLS:
        raise limits.too_large(report, Place(file), "The table", limits.CELLS, "cells")
    if len(text) > _LONGEST_ROW and max(map(len, text.split("\n"))) > _LONGEST_ROW:
        raise limits.too_large(report, Place(file), "A row", _LONGEST_ROW, "characters")
    if separator is None:
        text, separator = _find_separator(text)
    csv.field_size_limit(limits.FILE_BYTES)  # our own limit is checked where the cell's place is known
    rows, cells, is_quoted = [], 0, '"' in text
    for number, row in enumerate(_records(text, separator), 1):
        if isinstance(row, str):
            message = f"{quote(row)} opens a quotation mark that is never closed."
            hint = 'close it, and double any quotation mark inside a cell: "5\'11"""'
            raise report.fatal("unclosed-quote", message, hint, Place(file, number))
        if len(row) > limits.COLUMNS:
            if any(row[limits.COLUMNS :]):
                raise limits.too_large(report, Place(file, number), "The row", limits.COLUMNS, "columns")
            del row[limits.COLUMNS :]
        if is_quoted and (swallowed := _swallowed_row(row, separator)):
            message = f'A lone " opens a cell that runs on over {quote(swallowed)}, which looks like a row of its own.'
            hint = 'type the text in place of the ", or write """" for a cell that holds just that mark'
            report.warning("swallowed-row", message, hint, Place(file, number))
        row = [cell.strip() for cell in row]
        if any(row):
            rows.append((number, row))
            cells += len(row)
            if len(rows) > limits.ROWS + 100 or cells > limits.CELLS:
                most, unit = (limits.CELLS, "cells") if cells > limits.CELLS else (limits.ROWS, "rows")
                raise limits.too_large(report, Place(file, number), "The table", most, unit)
    if re.search(r"'[=+\-@]", text) or '="' in text:
        rows = [(number, [_unguard(cell) for cell in row]) for number, row in rows]
    if LINE_BREAK in text:
        rows = [(number, [cell.replace(LINE_BREAK, "\n") for cell in row]) for number, row in rows]
    return CellGrid(file, rows, separator)


def _swallowed_row(row: list[str], separator: str) -> str | None:
    """A ditto mark, or a stray quotation mark, makes one cell of all that follows up to the next one."""
    for index, cell in enumerate(row):
        if "\n" in cell:
            first, *later = cell.split("\n")
            # Prose has a space after its commas.
            widths = [len(re.findall(re.escape(separator) + "(?! )", line)) for line in (first, *later)]
            is_lone = first.strip(" ")[:1] in ("", separator) and later[-1].count(separator) >= index
            if (is_lone and separator in cell) or (
                any(widths) and (widths[0], widths[-1]) == (len(row) - 1 - index, index)
            ):
                return later[0]
    return None


def _unguard(cell: str) -> str:
    if _GUARDED.match(cell):
        return cell[1:]
    return kept[1] if (kept := _FORMULA_TEXT.fullmatch(cell)) else cell  # ="007" is how programs keep zeros


def _records(text: str, separator: str) -> Iterator[list[str] | str]:
    """Each record's cells; or, for a quotation mark that is never closed, the text that it opens."""
    stream = io.StringIO(text)
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        start = stream.tell()
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error:
            stream.seek(start)
            yield _typed_record(stream.readline().rstrip("\n"), separator)


def _typed_record(line: str, separator: str) -> list[str] | str:
    """A line that no spreadsheet wrote, such as `"Iron" Ada,212`: its quotation marks are part of the text."""
    sep = re.escape(separator)
    cells = []
    for quoted, plain in re.findall(f'(?: *"((?:[^"]|"")*)" *|([^{sep}]*)){sep}', line + separator):
        if plain.lstrip().startswith('"') and plain.count('"') % 2:
            return str(plain)
        cells.append(plain or quoted.replace('""', '"'))
    return cells


def _find_separator(text: str) -> tuple[str, str]:
    """The separator that gives the most rows one width. `csv.Sniffer` is misled by title rows and by 5'11\"."""
    sample = re.sub(r"(?m)^(?:#+ |//).*\n", "", text[:200_000]) or text[:200_000]  # remarks may hold anything
    best, best_score = ",", (0.0, False)
    for separator in SEPARATORS:
        rows = [row for row in islice(_records(sample, separator), 200) if any(row)]
        widths = Counter(len(row) for row in rows if isinstance(row, list) and len(row) > 1)
        if not widths:
            continue
        width, agreeing = max(widths.items(), key=lambda pair: (pair[1], pair[0]))
        # A short or a long row still speaks for its separator, and so does standing in the first line.
        share = (agreeing + widths.total()) / (2 * len(rows))
        splits_others = any(
            mark in cell for mark in "\t;|" if mark != separator for cell in rows[0] if len(rows[0]) > 1
        )
        score = (round(share + (width > 2) / 1000 - splits_others / 500, 3), len(rows[0]) > 1)
        if score > best_score:
            best, best_score = separator, score
    lines = [line for line in sample.split("\n")[:50] if line.strip()]
    if lines and lines[0].strip('" ').casefold() in ("name", "names", "card", "text"):
        return text, "\t" if best == "," else ","  # one column, whose cells may hold commas
    if best_score[0] < 0.6 and len(lines) > 1 and all(re.search(r"\S {2,}\S", line) for line in lines):
        return re.sub(r"(?m)^ +| {2,}", lambda gap: "" if text[gap.start() - 1] == "\n" else "\t", text.strip()), "\t"
    if best_score[0] < 0.6 and len(lines) > 1 and len({len(line.split()) for line in lines}) == 1:
        if len(lines[0].split()) > 1 and all(re.search(r" [\d.]+\b", line) for line in lines[1:]):
            return text, " "
    return text, best
