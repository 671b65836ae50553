"""Rows that are no cards: units under the header, remarks, rulings, sums, and notes at the foot."""

import re

from pipeline.diagnostics import Place, Report, and_list, quote
from pipeline.patterns import lazy_pattern
from pipeline.read.table import CellGrid

_TOTAL = (
    "(?:grand |sub-?)?totals?|sum|average|(?:gesamt|zwischen)?summe|(?:ins)?gesamt|(?:sous-)?total|somme|suma|soma"
    "|totale|totaal|totalt|summa|razem|итого"
)
IS_TOTAL = lazy_pattern(rf"(?i)(?:{_TOTAL})\W*").fullmatch
_NAMES_TOTAL = lazy_pattern(rf"(?i)\W*(?:{_TOTAL})\b.*|.* (?:{_TOTAL})\W*").fullmatch
_MARKED = lazy_pattern(r"//|#(?!\d|[0-9A-Fa-f]{6}$|[A-Z/0]+[!?]$|N/A$)").match  # no card number, colour or error
_SET_OFF = lazy_pattern(r".*\w:|[-=*–—]{2}.*[-=*–—]{2}|\[.*\]").fullmatch
Rows = list[tuple[int, list[str]]]
_MOST_FOOTER_ROWS = 30
_MOST_SUMS = 100
_WHOLE = lazy_pattern(r"-?[0-9]{1,15}").fullmatch


def is_ruling(row: list[str]) -> bool:
    """A line of dashes, as under the header of a Markdown table or over a sum."""
    if (row[0] or next(filter(None, row), "x"))[0] not in "-=:+–—─":
        return False
    return all(re.fullmatch(r"[-=:+–—─ ]*", cell) for cell in row) and (len("".join(row)) > 2 or not row[0])


def drop_remarks(grid: CellGrid, report: Report) -> Rows:
    """The rows without those that hold only a remark. One that may be a card stays, with a warning."""
    marked = {number: row for number, row in grid.rows if row and row[0][:1] in ("#", "/") and _MARKED(row[0])}
    if not marked:
        return grid.rows
    widths = {len(row) for number, row in grid.rows if number not in marked}

    def is_remark(row: list[str]) -> bool:
        is_spaced = bool(re.match(r"#+ |#+$|//", row[0]))
        if any(row[1:]):  # a remark's own commas split it
            is_split = grid.separator == "," and len(row) not in widths and len(row[0]) > 2
            return is_spaced and is_split and not any(map(str.isdigit, row))
        return is_spaced or max(widths, default=0) > 1

    remarks = {number for number, row in marked.items() if is_remark(row)}
    if remarks:
        message = f"Rows that hold only a remark are no cards: {and_list(sorted(remarks), 20)}."
        report.note("remark-rows", message, "if one is a card, take its # or // off", Place(grid.file, min(remarks)))
    rows = [(number, row) for number, row in grid.rows if number not in remarks]
    doubtful = [(number, row) for number, row in rows[1:] if number in marked]
    for number, row in doubtful if len(doubtful) < len(rows) - 1 else ():  # hashtags may start every row
        message = f"The row {quote(', '.join(filter(None, row)))} may be commented out, but it is kept."
        hint = "to leave it out, delete it or give it a count of 0; to keep it, take the mark off"
        report.warning("marked-row", message, hint, Place(grid.file, number))
    return rows


def warn_of_headings(body: Rows, file: str, report: Report) -> None:
    """A lone cell that stands out among full rows, as WEAPONS and "Spells:" do, may head a section. So may a JOKER."""
    lone = [(number, row[0]) for number, row in body[:-1] if row[0] and not any(row[1:])]
    full = [row for _, row in body if sum(map(bool, row)) > 2] if lone else []
    if 2 * len(full) <= len(body):
        return
    are_capitals = any(row[0].isupper() for row in full)
    for number, cell in lone:
        if _SET_OFF(cell) or (cell.isupper() and not are_capitals):
            message = f"The row {quote(cell)} may be a section's heading, but it is kept."
            hint = 'to leave it out, start it with "# "; if it is a card, fill in another of its cells'
            report.warning("marked-row", message, hint, Place(file, number))


def take_units_row(headers: list[str], body: Rows) -> list[str]:
    """The headers with their units or second halves, if the first row has no name and a word over each number."""
    if len(body) < 2:
        return headers
    units = [re.sub(r"^[-–]$|^(?i:units?):?$|[()\[\]]", "", cell) for cell in body[0][1]]
    units = ["" if [unit] == headers[i : i + 1] else unit for i, unit in enumerate(units)]  # merged over both rows
    pairs = list(zip(units, body[1][1], strict=False))
    has_name = next((unit for header, unit in zip(headers, units, strict=False) if header), "")
    are_units = (re.fullmatch(r"[^\d?]{1,10}", unit) and re.match(r"\W?\d", below) for unit, below in pairs if unit)
    is_split = any(unit and not any(headers[i : i + 1]) for i, unit in enumerate(units))  # Size over Height and Weight
    if has_name or not any(units) or not all(are_units):
        return headers
    del body[0]
    headers = headers + [""] * (len(units) - len(headers))
    units += [""] * (len(headers) - len(units))
    if is_split:
        return [unit or header for header, unit in zip(headers, units, strict=True)]
    return [
        f"{header} ({unit})" if unit and "(" not in header else header
        for header, unit in zip(headers, units, strict=False)
    ]


def drop_footer(body: Rows, file: str, report: Report) -> None:
    """Notes under the table, after an empty row. Each gets a warning, in case it was a card."""
    for _ in range(min(len(body) - 2, _MOST_FOOTER_ROWS)):
        gap = next((n for n in range(1, min(6, len(body) - 1)) if body[-n][0] > body[-n - 1][0] + 1), 0)
        are_notes = gap and all(sum(map(bool, row)) == 1 for _, row in body[-gap:])
        are_notes = are_notes and all(sum(cell[:1].isdigit() for cell in row) > 1 for _, row in body[:2])
        if not are_notes:
            return
        _warn_left_out(*body.pop(), "note", file, report)


def drop_sums(body: Rows, file: str, report: Report) -> Rows:
    """The rows without each that adds up those above it, from the top or from the last sum."""
    kept: Rows = []
    start = tries = 0
    for number, row in body:
        label = row[0] or next(filter(None, row), "")
        is_named = len(label) < 40 and _NAMES_TOTAL(label)
        is_bare_foot = number == body[-1][0] and not row[0] and all(cell.isdigit() for cell in row if cell)
        if (is_named or is_bare_foot) and len(kept) > 1 and (tries := tries + 1) <= _MOST_SUMS:
            if _adds_up(row, kept[start:]) or _adds_up(row, kept):
                _warn_left_out(number, row, "sum", file, report)
                start = len(kept)
                continue
        kept.append((number, row))
    return kept


def _adds_up(row: list[str], above: Rows) -> bool:
    for index, total in enumerate(row):
        if _WHOLE(total) and int(total):
            cells = [cells[index] for _, cells in above if index < len(cells) and cells[index]]
            if len(cells) > 1 and all(map(_WHOLE, cells)) and sum(map(int, cells)) == int(total):
                return True
    return False


def _warn_left_out(number: int, row: list[str], kind: str, file: str, report: Report) -> None:
    message = f"The row {quote(', '.join(filter(None, row)))} was left out, as a {kind}."
    hint = "remove it from the table; if it is a card, " + ("rename it" if kind == "sum" else "fill in its other cells")
    report.warning("footer-row", message, hint, Place(file, number))
