"""Rows that lie around a table and are no cards: units under the header, and sums and notes at the foot."""

import re

from pipeline.diagnostics import Place, Report, quote

TOTALS = ("total", "totals", "sum", "average", "grand total", "summe", "gesamt")
Rows = list[tuple[int, list[str]]]


def take_units_row(headers: list[str], body: Rows) -> list[str]:
    """The headers with their units, if the first row gives those: a short word over each number, and no name."""
    if len(body) < 2:
        return headers
    units = [re.sub(r"^[-–]$|^(?i:units?):?$|[()\[\]]", "", cell) for cell in body[0][1]]
    pairs = list(zip(units, body[1][1], strict=False))
    if not any(units) or not all(
        re.fullmatch(r"\D{1,10}", unit) and re.match(r"\W?\d", below) for unit, below in pairs if unit
    ):
        return headers
    del body[0]
    units += [""] * len(headers)
    return [
        f"{header} ({unit})" if unit and "(" not in header else header
        for header, unit in zip(headers, units, strict=False)
    ]


def drop_footer(body: Rows, file: str, report: Report) -> None:
    """Each dropped row gets a warning, in case it was a card."""
    while len(body) > 2:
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
