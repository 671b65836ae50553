"""A workbook's cell prints as the sheet shows it, and its pictures are its cards'."""

import csv
import io
import zipfile

import openpyxl
import pytest
import xlsxwriter
import xlwt
from PIL import Image

from tests.helpers import (
    BLUE,
    CASES,
    PRINT_ONLY,
    RED,
    box_of,
    build,
    cards,
    face,
    picture,
    run,
    texts,
    validate,
    write,
)
from tests.pipeline.read.test_workbooks import ods, ods_cell, with_member

BOOKS = CASES / "faults/workbooks"
SHOWN = [
    [cell.strip() for cell in row]
    for row in csv.reader(io.StringIO((BOOKS / "formats-as-shown.csv").read_text("utf-8")))
]


def as_text(path):
    write("deck.toml", f'{PRINT_ONLY}cards = "{path}"')
    return [[card["name"], *card["fields"].values()] for card in cards(".")]


def stored_cells():
    """Each cell of formats.xlsx, with dates as the numbers that the file holds."""
    for row in openpyxl.load_workbook(BOOKS / "formats.xlsx").active.iter_rows():
        yield [(openpyxl.utils.datetime.to_excel(c.value) if c.is_date else c.value, c.number_format) for c in row]


def test_xlsx_text_is_as_shown():
    assert as_text(write("f.xlsx", (BOOKS / "formats.xlsx").read_bytes())) == SHOWN[1:]


def test_xls_text_is_as_shown():
    sheet = (book := xlwt.Workbook()).add_sheet("cards")
    for r, row in enumerate(list(stored_cells())[:3]):
        for c, (value, code) in enumerate(row):
            sheet.write(r, c, value, xlwt.easyxf(num_format_str=code.replace(")_(", ");_(")))
    book.save("f.xls")
    assert as_text("f.xls") == SHOWN[1:3]


def test_ods_text_is_as_shown_and_a_stat_keeps_its_value():
    rows = [
        [
            ods_cell(shown, value if type(value) in (int, float) else None)
            for shown, (value, _) in zip(*pair, strict=True)
        ]
        for pair in zip(SHOWN, stored_cells(), strict=True)
    ]
    path = ods(*rows)
    printed = cards(path)[0]["printed"]
    assert [printed[key] for key in ("brl", "chf", "kr", "thousands")] == ["R$10.50", "CHF 10.50", "10.50 kr", "12,000"]
    assert as_text(path) == SHOWN[1:]


def test_a_stat_keeps_its_true_value_unit_and_currency():
    card = cards(BOOKS / "formats.xlsx")[0]
    wanted = {"brl": "R$10.50", "chf": "CHF 10.50", "kg_general": "100 kg", "kg_esc": "100 kg", "year": "2020"}
    assert wanted.items() <= card["printed"].items()
    assert (card["stats"]["rounded"], card["stats"]["millions"]) == (12.3456, 1_500_000)


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (43894, "dd.mm.yyyy", "04.03.2020"),
        (1 / 3, "General", "0.333333333"),
        (1e40, "0.00", "1" + "0" * 40),
        (0, "0;;", ""),
    ],
)
def test_other_formats(value, code, shown):
    with xlsxwriter.Workbook("f.xlsx") as book:
        (sheet := book.add_worksheet()).write_column(0, 0, ["name", "A"])
        sheet.write(0, 1, "x")
        sheet.write(1, 1, value, book.add_format({"num_format": code}))
    assert as_text("f.xlsx")[0][1][:11] == shown[:11]


def test_formulas_that_were_never_calculated():
    assert validate(BOOKS / "pandas.xlsx").errors == [("spreadsheet-error", row, "double") for row in (2, 3)]


def test_formulas_in_an_xls_file_that_a_program_wrote():
    sheet = (book := xlwt.Workbook()).add_sheet("cards")
    for r, row in enumerate([["name", "power", "text"], ["Ann", 1, xlwt.Formula("B2*2")], ["Bea", 2, ""]]):
        for c, value in enumerate(row):
            sheet.write(r, c, value)
    book.save("cards.xls")
    assert validate("cards.xls").errors == [("spreadsheet-error", 2, "text")]
    book.owner = "Somebody"  # as when a spreadsheet program saves it, whose formula may well give no text
    book.save("cards.xls")
    assert validate("cards.xls").errors == []


def hidden_and_struck(kind):
    if kind == "xls":
        sheet = (book := xlwt.Workbook()).add_sheet("cards")
        for r, row in enumerate([["name", "power", "scratch", "text"], ["Ann", 1, 7], ["Bea", 2, 8, "x"]]):
            for c, value in enumerate(row):
                sheet.write(r, c, value)
        sheet.write_rich_text(1, 3, ["Draw ", ("2", xlwt.easyfont("struck_out on")), ("1 card", xlwt.easyfont(""))])
        sheet.col(2).hidden = sheet.row(2).hidden = True
        book.save("cards.xls")
        return "cards.xls"
    if kind == "xlsx":
        with xlsxwriter.Workbook("cards.xlsx") as book:
            sheet, struck = book.add_worksheet(), book.add_format({"font_strikeout": True})
            for r, row in enumerate([["name", "power", "scratch", "text"], ["Ann", 1, 7], ["Bea", 2, 8, "x"]]):
                sheet.write_row(r, 0, row)
            sheet.write_row(3, 0, ["Cut", 3, 9], struck)
            sheet.write_rich_string(1, 3, "Draw ", struck, "2", " 1 card")
            sheet.set_column(2, 2, None, None, {"hidden": True})
            sheet.set_row(2, None, None, {"hidden": True})
        return "cards.xlsx"
    text = 'Draw <text:span text:style-name="T1">2</text:span>1 card'
    path = ods(
        map(ods_cell, ["name", "power", "scratch", "text"]),
        [ods_cell("Ann"), ods_cell(1, 1), ods_cell(7, 7), ods_cell(text)],
        [ods_cell("Bea"), ods_cell(2, 2), ods_cell(8, 8), ods_cell("x")],
    )
    style = (
        '<office:automatic-styles xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0">'
        '<style:style style:name="T1"><style:text-properties style:text-line-through-style="solid"/></style:style>'
        "</office:automatic-styles><office:body>"
    )
    columns = '"cards"><table:table-column table:number-columns-repeated="2"/>'
    columns += '<table:table-column table:visibility="collapse"/>'

    def dressed(xml):
        head, _, tail = (
            xml.decode().replace("<office:body>", style).replace('"cards">', columns).rpartition("<table:table-row>")
        )
        return f'{head}<table:table-row table:visibility="filter">{tail}'

    return with_member(path, "content.xml", dressed)


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_hidden_cells_and_struck_text(kind):
    result = validate(path := hidden_and_struck(kind))
    assert [(card["stats"], card["fields"]["text"]) for card in cards(path)] == [
        ({"power": 1}, "Draw 1 card"),
        ({"power": 2}, "x"),
    ]
    assert all(word in result.found("hidden-cells", "note")[0]["message"] for word in ("3", '"scratch"'))
    assert "D2" in result.found("struck-out", "note")[0]["message"]


def test_the_shared_hidden_and_rich_cases():
    assert list(cards(BOOKS / "hidden.xlsx")[0]["stats"]) == ["power"]
    build(BOOKS / "rich.xlsx", "--as", "cards")
    assert "Draw 1 card" in " ".join(texts("out/cards.pdf"))


@pytest.mark.parametrize("name", ["incell.xlsx", "overcell.xlsx"])
def test_each_rows_picture_is_its_cards(name):
    build(BOOKS / name, "--as", "png", "--dpi", "72")
    with zipfile.ZipFile(BOOKS / name) as book:
        for number, card in enumerate(["ann", "bea", "cy"], 1):
            colour = Image.open(book.open(f"xl/media/image{number}.png")).convert("RGB").getpixel((300, 300))
            assert Image.open(f"out/png/{card}.png").convert("RGB").getpixel((90, 110)) == pytest.approx(colour, abs=6)


def test_pictures_with_no_column_go_along_to_a_new_deck():
    with xlsxwriter.Workbook("cards.xlsx") as book:
        (sheet := book.add_worksheet()).write_column(0, 0, ["name", "A", "B"])
        sheet.insert_image(0, 1, picture("a.png", RED), {"y_offset": 18})  # dropped a little high
        sheet.embed_image(2, 1, picture("b.png", BLUE))
    assert run("new", "deck", "--from", "cards.xlsx").status == 0
    assert box_of(face("deck", "a", "--dpi", "72"), RED) and box_of(Image.open("out/png/b.png"), BLUE)
    assert validate("deck").found() == []


def test_an_ods_picture():
    frame = (
        '<table:table-cell><d:frame xmlns:d="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0">'
        '<d:image xmlns:x="http://www.w3.org/1999/xlink" x:href="Pictures/a.png"/></d:frame></table:table-cell>'
    )
    with zipfile.ZipFile(path := ods([ods_cell("name")], [ods_cell("A"), frame]), "a") as book:
        book.write(picture("a.png", RED), "Pictures/a.png")
    assert box_of(face(path, "a", "--dpi", "72"), RED)
