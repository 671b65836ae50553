import zipfile

import openpyxl
import pytest

from pipeline.read import limits
from tests.helpers import PRINT_ONLY, deck, numbered, validate, write

TOO_MUCH = {
    "bytes": lambda: write("cards.csv", b"x" * (limits.FILE_BYTES + 1)),
    "rows": lambda: write("cards.csv", "name\n" + "a\n" * (limits.ROWS + 1)),
    "columns": lambda: write("cards.csv", "name" + ",x" * limits.COLUMNS + "\nA" + ",1" * limits.COLUMNS),
    "characters": lambda: write("cards.csv", "name,text\nA," + "x" * (limits.CELL_LENGTH + 1)),
    "levels": lambda: write("cards.json", '[{"name": "A", "x": ' + '{"x": ' * 30 + "1" + "}" * 30 + "}]"),
    "levels ": lambda: write("cards.json", "[" * 100_000),
    "copies": lambda: write("cards.csv", "name,count\nA,600000\nB,600000\n"),
    "digits": lambda: deck("name,x\nA,1e999\n", PRINT_ONLY + "[stats.x]"),
}


@pytest.mark.parametrize("unit", TOO_MUCH)
def test_past_a_limit_the_refusal_names_it(unit):
    (error,) = validate(TOO_MUCH[unit]()).found("too-large", "error")
    assert ("MiB" if unit == "bytes" else unit.strip()) in error["message"]


def test_a_workbook_that_unpacks_to_too_much():
    with zipfile.ZipFile("cards.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("xl/worksheets/sheet1.xml", b" " * (limits.UNPACKED_BYTES + 1))
    assert "unpacked" in validate("cards.xlsx").found("too-large")[0]["message"]


def test_a_stray_cell_in_a_workbooks_far_corner():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "name", "stray"
    book.save("cards.xlsx")
    assert validate("cards.xlsx").found("too-large")


def test_a_group_that_is_too_large():
    folder = deck(numbered(201), PRINT_ONLY + 'partnerships = "groups.csv"')
    write("deck/groups.csv", "group,members\nAll," + ";".join(f"Card {n}" for n in range(1, 202)))
    assert validate(folder).errors == [("too-large", 2, "members")]


def test_diagnostics_are_capped_with_a_count_of_the_rest():
    result = validate(deck("name,x\n" + "".join(f"Card {n},oops\n" for n in range(1200)), PRINT_ONLY + "[stats.x]"))
    assert (len(result.found("not-a-number")), result.json["omitted"]) == (1000, {"not-a-number": 200})


# Each of these would take many minutes if a pattern backtracked over it.
LONG_RUNS = {
    "returns": (lambda: write("cards.csv", "name,x\nA,1" + "\r" * 1_000_000), []),
    "apostrophes": (lambda: write("cards.csv", "name,text\nA," + "'" * 1_000_000), ["too-large"]),
    "a word": (lambda: write("cards.csv", b"name,text\nA," + b"a" * 900_000 + b" \xe9"), ["too-large"]),
    "open quotes": (lambda: write("cards.json", "[x" + "'\\" * 500_000), ["bad-json"]),
    "blank lines": (lambda: deck("name\nA\n", PRINT_ONLY + "\n" * 500_000), []),
}


@pytest.mark.parametrize("name", LONG_RUNS)
def test_a_long_run_of_one_thing_is_read_in_one_pass(name):
    make, codes = LONG_RUNS[name]
    assert [code for code, *_ in validate(make()).errors] == codes
