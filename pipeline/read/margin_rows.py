"""Rows that lie around a table and are no cards: units under the header, and sums and notes at the foot."""

import re

from pipeline.diagnostics import Place, Report, quote

TOTALS = ("total", "totals", "sum", "average", "grand total", "summe", "gesamt")
Rows = list[tuple[int, list[str]]]
_MOST_FOOTER_ROWS = 30


def drop_ruling(body: Rows) -> None:
    """The line of dashes under the header of a Markdown or plain-text table."""
    if body and all(re.fullmatch(r"[-=:+]{3,}|", cell) for cell in body[0][1]):
        del body[0]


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
    """Each dropped row gets a warning, in case it was a card."""
    for _ in range(min(len(body) - 2, _MOST_FOOTER_ROWS)):
        gap = next((n for n in range(1, min(6, len(body) - 1)) if body[-n][0] > body[-n - 1][0] + 1), 0)
        are_notes = gap and all(sum(map(bool, row)) == 1 for _, row in body[-gap:])
        are_notes = are_notes and all(sum(cell[:1].isdigit() for cell in row) > 1 for _, row in body[:2])
        if not (are_notes or _is_sum(body)):
            return
        number, row = body.pop()
        message = f"The row {quote(', '.join(filter(None, row)))} was left out, as a {'note' if are_notes else 'sum'}."
        report.warning(
            "footer-row", message, "remove it from the table, or complete it if it is a card", Place(file, number)
        )


def _is_sum(body: Rows) -> bool:
    last = body[-1][1]
    if next(filter(None, last), "").casefold().rstrip(":") not in TOTALS:
        return False
    for index, cell in enumerate(last):
        cells = [row[index] if index < len(row) else "" for _, row in body]
        if cell and all(re.fullmatch(r"-?\d{1,15}", each) for each in cells) and sum(map(int, cells[:-1])) == int(cell):
            return True
    return False
