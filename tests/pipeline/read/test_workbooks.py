"""Workbooks, written by libraries that the product does not use."""

import datetime
import re
import zipfile

import openpyxl
import pandas
import pytest
import xlsxwriter
import xlwt

from tests.helpers import CASES, PRINT_ONLY, cards, column, validate, write

ROWS = [
    ["name", "weight", "height", "matches", "reign_days"],
    ["André Anvil", 212, "5'11\"", 1640, 1204],
    ["Zoë Comet", 128, "5'4\"", 1015, 0],
    ["R&D <b", 175, "6'0\"", 402, 365],
]
GROUPS = [["Group", "Kind", "Members"], ["Pair", "tag team", "André Anvil; Zoë Comet"]]


def workbook(name, **sheets):
    if name.endswith(".xls"):
        book = xlwt.Workbook()
        for title, rows in sheets.items():
            sheet = book.add_sheet(title)
            for r, row in enumerate(rows):
                for c, value in enumerate(row):
                    sheet.write(r, c, value)
        book.save(name)
    else:
        with pandas.ExcelWriter(name, engine="odf" if name.endswith(".ods") else "openpyxl") as writer:
            for title, rows in sheets.items():
                pandas.DataFrame(rows).to_excel(writer, sheet_name=title, header=False, index=False)
    return name


@pytest.mark.parametrize("name", ["cards.xlsx", "cards.xls", "cards.ods"])
def test_each_kind_gives_the_clean_deck_and_its_second_sheet(name):
    found = cards(workbook(name, Cover=[["My deck"]], Roster=ROWS, Sheet3=GROUPS))
    assert [card["printed"] for card in found] == [card["printed"] for card in cards(CASES / "input/clean.csv")]
    assert [card["partners"] for card in found] == [["zoë-comet"], ["andré-anvil"], []]


@pytest.mark.parametrize("sheet", ['"autumn"', "2"])
def test_the_sheet_setting(sheet):
    workbook("book.xlsx", Spring=ROWS, Autumn=[["name", "x"], ["Late", 1]])
    write("deck.toml", f'{PRINT_ONLY}cards = "book.xlsx"\nsheet = {sheet}')
    assert [card["name"] for card in cards(".")] == ["Late"]


def test_a_misspelt_sheet():
    workbook("book.xlsx", Spring=ROWS)
    write("deck.toml", f'{PRINT_ONLY}cards = "book.xlsx"\nsheet = "Sprnig"')
    assert "Spring" in validate(".").found("no-sheet")[0]["hint"]


def edited(edit):
    book = openpyxl.load_workbook(workbook("cards.xlsx", Cards=ROWS))
    edit(book.active)
    book.save("cards.xlsx")
    return "cards.xlsx"


def test_an_inflated_used_range():
    def inflate(sheet):
        sheet["XFD1048576"].font = openpyxl.styles.Font(bold=True)

    assert len(cards(edited(inflate))) == 3


@pytest.mark.parametrize(
    ("value", "code"),
    [("#DIV/0!", "spreadsheet-error"), ("=1+1", "spreadsheet-error"), (datetime.date(2024, 5, 4), "date-for-number")],
)
def test_an_error_a_formula_never_worked_out_and_a_date(value, code):
    assert validate(edited(lambda sheet: sheet.__setitem__("C3", value))).errors == [(code, 3, "height")]


def test_an_error_cell_is_not_a_blank_count():
    def add_counts(sheet):
        sheet["F1"], sheet["F2"] = "Qty", "#REF!"

    assert validate(edited(add_counts)).errors == [("spreadsheet-error", 2, "count")]


def test_formulas_and_formats_read_as_their_owner_sees_them():
    with xlsxwriter.Workbook("cards.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["name", "share", "price", "third", "pace"])
        for place, (value, code) in enumerate([(7, "000"), (0.45, "0%"), (2000, '"£"#,##0')]):
            sheet.write_number(1, place, value, book.add_format({"num_format": code}))
        sheet.write_formula(1, 3, "=10/3", book.add_format({"num_format": "0.0"}), 10 / 3)
        sheet.write_number(1, 4, 2, book.add_format({"num_format": "0.00"}))
    (card,) = cards("cards.xlsx")
    assert (card["name"], card["printed"]) == (
        "007",
        {"share": "45%", "price": "£2,000", "third": "3.3", "pace": "2.00"},
    )


def test_a_stored_number_is_never_read_as_grouped():
    assert column(workbook("cards.xlsx", Cards=[["name", "x"], ["A", 1.645], ["B", 402]]), "x") == [1.645, 402]


def ods(*rows):
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    body = "".join(f"<table:table-row>{''.join(row)}</table:table-row>" for row in rows)
    content = (
        f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="cards">{body}'
        "</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    return with_member(workbook("plain.ods", cards=ROWS), "content.xml", lambda _: content.encode())


def ods_cell(shown, value=None, more=""):
    kind = '"string"' if value is None else f'"float" office:value="{value}"'
    return f"<table:table-cell office:value-type={kind} {more}><text:p>{shown}</text:p></table:table-cell>"


def with_member(name, member, change):
    with zipfile.ZipFile(name) as old, zipfile.ZipFile(f"new-{name}", "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == member else old.read(each))
    return f"new-{name}"


def test_a_cell_merged_over_two_cards_counts_for_both():
    rows = [["name", "count"], ["A", 3], ["B", None], ["C", 2]]
    book = openpyxl.load_workbook(workbook("cards.xlsx", cards=rows))
    book.active.merge_cells("B2:B3")
    book.active.merge_cells("A4:A5")
    book.save("cards.xlsx")
    old = xlwt.Workbook()
    sheet = old.add_sheet("cards", cell_overwrite_ok=True)
    for r, row in enumerate(rows):
        for c, value in enumerate(row):
            sheet.write_merge(r, r + (value == 3), c, c, value)
    old.save("cards.xls")
    spanned = ods(
        [ods_cell("name"), ods_cell("count")],
        [ods_cell("A"), ods_cell(3, 3, 'table:number-rows-spanned="2"')],
        [ods_cell("B"), "<table:covered-table-cell/>"],
        [ods_cell("C"), ods_cell(2, 2)],
    )
    for name in ("cards.xlsx", "cards.xls", spanned):
        assert [card["count"] for card in cards(name)] == [3, 3, 2]


def test_an_ods_cell_is_read_as_it_is_shown():
    numbers = [ods_cell("70 kg", 70), ods_cell("33", 100 / 3), ods_cell("12k", 12000)]
    path = ods(map(ods_cell, ["name", "a", "b", "c"]), [ods_cell("A"), *numbers])
    assert cards(path)[0]["printed"] == {"a": "70 kg", "b": "33", "c": "12,000"}


def test_a_long_text_that_is_stored_once_counts_for_each_cell():
    repeated = ods([ods_cell("x" * 9000, None, 'table:number-columns-repeated="400"')])
    repeated = with_member(
        repeated, "content.xml", lambda xml: xml.replace(b"-row>", b'-row table:number-rows-repeated="9000">', 1)
    )
    with xlsxwriter.Workbook("cards.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["x" * 30_000] * 8000)
    for name in (repeated, "cards.xlsx"):
        assert "200 MiB" in validate(name).found("too-large")[0]["message"]


def test_cells_that_do_not_give_their_place_keep_their_formats():
    book = openpyxl.load_workbook(workbook("cards.xlsx", cards=[["name", "share"], ["A", 0.45]]))
    book.active["B2"].number_format = "0%"
    book.save("cards.xlsx")
    path = with_member("cards.xlsx", "xl/worksheets/sheet1.xml", lambda xml: re.sub(rb' r="\w+"', b"", xml))
    assert column(path, "share", "printed") == ["45%"]
