"""Each row's name, id and count."""

import re
import unicodedata
from collections import Counter

from pipeline.deck.headers import ALIASES, FOOTNOTES, ColumnClaims, snake_case
from pipeline.deck.quantity import Misread, parse_quantity, sheet_error
from pipeline.diagnostics import Report, and_list, quote
from pipeline.read import limits
from pipeline.read.margin_rows import TOTALS
from pipeline.read.schema import faults, load_schema, validator
from pipeline.read.table import CellTable, Column

_NAMING_WORDS = {"name", "model", "species", "player", "country", "item"}  # these break a tie


def slug(name: str) -> str:
    if name.isascii():
        return re.sub(r"[\W_]+", "-", name.lower()).strip("-")
    kept = (char if unicodedata.category(char)[0] in "LNM" else " " for char in name.lower())
    return "-".join("".join(kept).split())


def loose(name: str) -> str:
    """A card's name as another cell may type it."""
    return " ".join(name.casefold().replace("’", "'").split())


def whole_number(cell: str) -> int:
    """Also "2.0", "1,000" and "3x"."""
    try:
        quantity = parse_quantity(cell.strip("xX× ") or cell, "," if re.fullmatch(r"\d+,0{1,2}", cell) else ".")
    except Misread as fault:
        if fault.code != "not-a-number":
            raise
        quantity = None
    if quantity is None or quantity.value.denominator != 1 or quantity.unit or quantity.currency:
        raise Misread("not-a-number", f"{quote(cell)} is not a whole number.", "write one, such as 3")
    if quantity.places == 3:
        raise Misread(
            "ambiguous-number",
            f"{quote(cell)} could be {quantity.value} or a thousand times that.",
            "write digits only",
        )
    return int(quantity.value)


def read_names(claims: ColumnClaims, report: Report) -> None:
    """Sets `table.names`. With no header for names, the text column with the most distinct values names the cards."""
    table = claims.table
    if "name" not in claims.columns:
        texts = [column for column in claims.free if is_text(column)]
        brief = [column for column in texts if _is_brief(column)]
        column = max(brief or texts, key=_fitness_to_name, default=None)
        column = column or next(iter(claims.matches(ALIASES["name"])), None)  # films called 300 and 1917
        column = column or claims.columns.get("id") or claims.columns.get("text") or claims.columns.get("image")
        if column is None:
            claims.report_missing("name")
            report.stop_on_errors()
            return
        claims.columns["name"] = column
        hint = 'to use another, head it "name", or write name = "Its header" under [columns] in deck.toml'
        report.note(
            "guessed-name", f"The cards are named from {quote(column.header)}.", hint, table.place(None, column)
        )
    table.names = [" ".join(cell.split()) for cell in claims.columns["name"].cells]


def _fitness_to_name(column: Column) -> tuple[int, bool]:
    return len(set(column.cells) - {""}), bool(_NAMING_WORDS.intersection(snake_case(column.header).split("_")))


def check_names(claims: ColumnClaims, is_bare: bool, report: Report) -> None:
    table, column = claims.table, claims.columns["name"]
    first: dict[str, int] = {}
    repeats = []
    for index, name in enumerate(table.names):
        if not name:
            row = quote(", ".join(filter(None, (each.cells[index] for each in table.columns))))
            report.error(
                "missing-value",
                f"The row {row} has no name.",
                "name it, or remove it",
                table.place(index, column, "name"),
            )
        elif (earlier := first.setdefault(name.casefold(), index)) == index:
            continue
        elif table.names[earlier] == name:
            repeats.append((earlier, index))
        else:
            message = (
                f"{quote(name)} differs only in case from {quote(table.names[earlier])} in row {table.rows[earlier]}."
            )
            report.warning(
                "similar-names", message, "if they are one card, remove one row", table.place(index, column, "name")
            )
    for index, name in enumerate(table.names):
        if name.endswith("]") and (mark := FOOTNOTES.search(name)) and mark[0][0] != " ":
            message = f"{quote(name)} is printed with its {mark[0]}, which looks like a footnote mark."
            report.warning("likely-slip", message, "remove the mark", table.place(index, column, "name"))
    if table.names[-1].casefold().rstrip(":") in TOTALS:
        at = table.place(len(table.rows) - 1, column, "name")
        report.warning(
            "likely-slip", f"{quote(table.names[-1])} is printed as a card.", "remove the row if it is a sum", at
        )
    if repeats and is_bare and "subtitle" not in claims.columns:
        _choose_subtitle(claims, repeats, report)
    if is_bare and "subtitle" not in claims.columns:
        for earlier, index in repeats:
            message = f"{quote(table.names[index])} is also the name in row {table.rows[earlier]}."
            hint = "for copies of a card, use one row and a count column"
            report.warning("repeated-name", message, hint, table.place(index, column, "name"))


def _choose_subtitle(claims: ColumnClaims, repeats: list[tuple[int, int]], report: Report) -> None:
    def told_apart(column: Column) -> int:
        return len({(claims.table.names[i], column.cells[i]) for pair in repeats for i in pair})

    candidates = [column for column in claims.free if is_text(column) and _is_brief(column)]
    best = max(candidates, key=told_apart, default=None)
    if best and told_apart(best) > len({earlier for earlier, _ in repeats}):
        claims.columns["subtitle"] = best
        names = and_list(list(dict.fromkeys(quote(claims.table.names[index]) for _, index in repeats)), 3)
        message = f"Names repeat ({names}), so {quote(best.header)}, which tells them apart, is the subtitle."
        hint = 'to use another column, head it "subtitle"'
        report.note("guessed-subtitle", message, hint, claims.table.place(None, best))


def read_counts(table: CellTable, column: Column | None, report: Report) -> list[int]:
    counts = [1] * len(table.rows)
    if column is None:
        return counts
    checker = validator(load_schema("card")["properties"]["count"])
    checked: dict[int, list[str]] = {}
    for index, cell in enumerate(column.cells):
        try:
            count = whole_number(cell) if cell else 1
            if count not in checked:
                checked[count] = [fault.message for fault in faults(checker, count)]
            if checked[count]:
                hint = f"a count is from 0, which leaves the card out, to {limits.COPIES:,}"
                raise Misread(
                    "out-of-range", f"The count {checked[count][0]}".replace(str(count), quote(cell), 1), hint
                )
            counts[index] = count
        except Misread as fault:
            report.error(fault.code, fault.message, fault.hint, table.place(index, column, "count"))
    if sum(counts) > limits.COPIES:
        limits.too_large(report, table.place(None, column, "count"), "The deck", limits.COPIES, "copies")
    return counts


def read_ids(table: CellTable, column: Column | None, is_bare: bool, report: Report) -> list[str]:
    """Given ids are kept; the others come from the names, around them. Nothing refers to ids in a bare table."""
    complain = report.warning if is_bare else report.error
    schema = load_schema("card")["properties"]["id"]
    pattern = re.compile(schema["pattern"])
    ids = [""] * len(table.rows)
    stems = [slug(name) or "card" for name in table.names]
    rows: dict[str, int] = {}
    for index, cell in enumerate(column.cells if column else ()):
        if not cell:
            continue
        if not pattern.fullmatch(cell):
            stems[index] = slug(cell) or "card"
            complain(
                "bad-id",
                f"The id {quote(cell)} holds a space or a semicolon.",
                f"write {stems[index]}",
                table.place(index, column, "id"),
            )
        elif cell in rows:
            stems[index] = cell
            message = f"The id {quote(cell)} is already used in row {rows[cell]}."
            complain(
                "duplicate-id", message, "give each card an id of its own", table.place(index, column, "id"), [cell]
            )
        else:
            ids[index], rows[cell] = str(cell), table.rows[index]
    tries: Counter[str] = Counter()
    for index, stem in enumerate(stems):
        while not ids[index]:
            tries[stem] += 1
            if (candidate := stem if tries[stem] == 1 else f"{stem}-{tries[stem]}") not in rows:
                ids[index], rows[candidate] = str(candidate), table.rows[index]
    return ids


def check_text(table: CellTable, columns: dict[str, Column], is_printed: bool, report: Report) -> None:
    """A spreadsheet's error is no card text."""
    for key, column in columns.items():
        for index, cell in enumerate(column.cells):
            if cell[:1] in ("#", "E") and (fault := sheet_error(cell)):
                add = report.error if is_printed else report.warning
                add(fault.code, fault.message, fault.hint, table.place(index, column, key))


def is_text(column: Column) -> bool:
    sample = [cell for cell in column.cells if cell][:200]
    words = 0
    for cell in sample:
        try:
            quantity = parse_quantity(cell, heights=True)
            words += len(quantity.unit) > 5  # "3 Musketeers"
        except Misread as fault:
            words += fault.code == "not-a-number" and any(map(str.isalpha, cell))
    return 2 * words > len(sample)


def _is_brief(column: Column) -> bool:
    """Neither prose nor the names of files."""
    sample = [cell for cell in column.cells if cell][:200]
    is_files = any(re.search(r"(?i)^https?:|\.(png|jpe?g|svg|webp)$", cell) for cell in sample)
    return not is_files and sum(map(len, sample)) <= 40 * len(sample)
