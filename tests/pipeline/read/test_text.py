"""Text tables as people save them."""

import unicodedata

import pytest

from tests.helpers import CASES, PRINT_ONLY, cards, column, deck, validate, write

CLEAN = (CASES / "input/clean.csv").read_text("utf-8")
RAW = [line.split(",") for line in CLEAN.replace('"""', "″").replace('"', "").splitlines()]


def joined(separator):
    return "".join(separator.join(row) + "\n" for row in RAW).replace("″", '"')


def essence(path):
    return [(card["name"], card["count"], card["stats"], card["printed"]) for card in cards(path)]


@pytest.mark.parametrize("case", sorted(CASES.glob("input/same-*")), ids=lambda path: path.name)
def test_the_shared_cases_give_the_clean_deck(case):
    assert essence(case) == essence(CASES / "input/clean.csv")
    assert not validate(case).warnings


def test_the_clean_deck():
    path = CASES / "input/clean.csv"
    assert [column(path, key) for key in ("weight", "height", "bmi")] == [
        [212, 128, 175],
        [71, 64, 72],
        [29.6, 22.0, 23.7],
    ]


SAME = {
    **{f"separator {mark!r}": joined(mark).encode() for mark in (";", "\t", "|", ", ", " | ")},
    **{
        name: CLEAN.encode(name)
        for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac_roman", "cp850")
    },
    "sep line": ("sep=;\r\n" + joined(";")).encode(),
    "aligned with spaces": joined("   ").encode(),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "doubled returns": CLEAN.replace("\n", "\r\r\n").encode(),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN).encode(),
    "two title rows": f"Roster, spring\nExported:,2024-05-01\n\n{CLEAN}".encode(),
    "a title that starts with Name": f"Name:,Spring roster\n{CLEAN}".encode(),
    "empty first column": "".join(f",{line},,\n" for line in CLEAN.splitlines()).encode(),
    "index column": "".join(f"{n - 1 if n else ''},{line}\n" for n, line in enumerate(CLEAN.splitlines())).encode(),
    "repeated header": (CLEAN + CLEAN.splitlines()[0]).encode(),
    "camelCase": CLEAN.replace(
        "name,weight,height,matches,reign_days", "ringName,weightLbs,HEIGHT,Matches,reignDays"
    ).encode(),
    "in a code fence": f"```csv\n{CLEAN}```\n".encode(),
    "wide digits and brackets": CLEAN.replace("212", "２１２．０").replace("weight", "weight（lb）").encode(),
    "a sum at the foot": f"{CLEAN}Total,515,,3057,1569\n".encode(),
    "a note at the foot": f"{CLEAN}\nSource: the club's own books\n".encode(),
    "hard spaces": CLEAN.replace("1640", "1\u202f640").replace("212", "\xa0212\xa0lb").encode(),
}


@pytest.mark.parametrize("name", SAME)
def test_other_ways_of_saving_give_the_clean_deck(name):
    assert essence(write("cards.txt", SAME[name])) == essence(CASES / "input/clean.csv")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Núñez", "Øystein", "Straße", "O’Hara"]),
        ("cp1252", ["Émile", "Ångström"]),
        ("mac_roman", ["Ember Núñez", "Müller"]),
        ("cp1250", ["Żółć", "Michał Wałęsa"]),
        ("cp1251", ["Медведь", "Лиса", "Серый волк"]),
        ("cp932", ["かえる", "うさぎ", "くまさん"]),
    ],
)
def test_a_code_page_is_guessed_and_named(encoding, names):
    path = write(
        "cards.csv", ("name,speed\n" + "".join(f"{name},{n}\n" for n, name in enumerate(names))).encode(encoding)
    )
    assert [card["name"] for card in cards(path)] == names
    assert validate(path).found("guessed-encoding", "note")


def test_a_setting_overrides_the_guess():
    folder = deck("name\nDvořák\n".encode("cp1250"), PRINT_ONLY + 'encoding = "windows-1250"')
    assert cards(folder)[0]["name"] == "Dvořák"
    assert not validate(folder).found("guessed-encoding")


def test_utf8_with_one_bad_byte_is_not_garbled_into_a_code_page():
    assert validate(write("cards.csv", "name\nZoë\nAndré\n".encode() + b"Ren\xe9\n")).errors == [
        ("bad-encoding", 4, None)
    ]


def test_text_garbled_by_an_earlier_save_is_warned_of():
    assert "garbled-text" in validate(write("cards.csv", "name,speed\nAndrÃ©,3\n")).warnings


def test_names_that_look_like_other_things_are_kept():
    names = ["None", "NaN", "007", "TRUE", "N/A", "1e5", "Name"]
    assert [
        card["name"] for card in cards(write("cards.csv", "name,speed\n" + "".join(f"{name},1\n" for name in names)))
    ] == names


def test_rows_count_as_a_spreadsheet_shows_them():
    table = 'Title\n\nname,text,count\nA,"two\nlines",1\n\nB,,x\n'
    assert validate(write("cards.csv", table)).errors == [("not-a-number", 6, "count")]


def test_an_unquoted_thousands_comma_is_not_read_as_two_cells():
    assert ("extra-cells", 2, None) in validate(write("cards.csv", CLEAN.replace("1640", "1,640"))).errors


def test_an_unclosed_quote_does_not_swallow_the_rows_below():
    assert validate(write("cards.csv", 'name,text\nA,"oops\nB,fine\n')).errors == [("unclosed-quote", 2, None)]


def test_quotation_marks_typed_by_hand_stay():
    assert cards(write("cards.csv", 'name,speed\n"Iron" Ada,3\n'))[0]["name"] == '"Iron" Ada'


def test_one_column_of_names_may_hold_commas():
    assert [card["name"] for card in cards(write("cards.csv", "name\nAnvil, Ada\nComet, Zoë\n"))] == [
        "Anvil, Ada",
        "Comet, Zoë",
    ]


@pytest.mark.parametrize("path", [CASES / "input/no-header.csv", "Ada\nZoë\nMako\n", "Ada;1,5\nZoë;2,5\nMako;3,5\n"])
def test_the_first_card_is_never_taken_for_a_header(path):
    path = write("cards.csv", path) if isinstance(path, str) else path
    assert len(cards(path)) == 3
    assert "no-header" in validate(path).warnings


def test_a_row_of_units_under_the_header():
    assert cards(write("cards.csv", "name,mass,x\n,kg,-\nA,1,2\n"))[0]["printed"] == {"mass": "1 kg", "x": "2"}


def test_a_card_called_total_is_kept_with_a_warning():
    path = write("cards.csv", "name,x\nA,1\nB,2\nTotal,9\n")
    assert (len(cards(path)), validate(path).warnings) == (3, ["likely-slip"])


def test_years_can_be_headers():
    assert cards(write("cards.csv", "Land,2019,2020\nA,1,2\nB,3,4\n"))[0]["stats"] == {"2019": 1, "2020": 2}


@pytest.mark.parametrize("content", [b"", b"\n\n", b"name,weight\n", b",,\n", b"[]"])
def test_an_empty_table_is_an_error(content):
    assert [code for code, *_ in validate(write("cards.csv", content)).errors] == ["empty-table"]


@pytest.mark.parametrize(
    "content", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0" + bytes(range(256)), b"PK\x03\x04junk", b"%PDF-1.4\n"]
)
def test_a_file_that_is_no_table_is_refused(content):
    assert [code for code, *_ in validate(write("cards.csv", content)).errors] == ["unreadable-file"]
