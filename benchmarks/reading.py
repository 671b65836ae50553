"""Ten times the rows should cost at most about ten times as much, and a refusal should be quick."""

import csv
import json
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import xlsxwriter
from decks import write_table
from timing import DECKWRIGHT, cost, row, side_by_side


def write_tables(folder: Path, count: int) -> None:
    write_table(folder, count)
    with (folder / "cards.csv").open(encoding="utf-8") as file:
        rows = [[int(cell) if cell.isdigit() else cell for cell in each[:5] + each[6:]] for each in csv.reader(file)]
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    (folder / "cards.json").write_text(json.dumps([dict(zip(rows[0], each, strict=True)) for each in rows[1:]]))
    with xlsxwriter.Workbook(folder / "cards.xlsx") as book:
        sheet = book.add_worksheet()
        for number, each in enumerate(rows):
            sheet.write_row(number, 0, each)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, sizes = Path(name), (10_000, 100_000, 201_000)
        with ProcessPoolExecutor(1) as pool:  # a child's peak memory starts from its parent's, so this one stays small
            list(pool.map(write_tables, [folder / str(count) for count in sizes], sizes))
        for kind in ("csv", "json", "xlsx"):
            commands = [[*DECKWRIGHT, "validate", f"{count}/cards.{kind}"] for count in sizes]
            small, large = side_by_side(commands[:2], folder, 3)
            row(
                f"{kind}: 100,000 rows against 10,000",
                large,
                small,
                max(large.seconds / small.seconds, large.mib / small.mib),
                10,
            )
            print(f"| {kind}: refusing 201,000 rows | {cost(commands[2], folder, status=1)} | | | about 2 s |")


if __name__ == "__main__":
    main()
