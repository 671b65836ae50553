"""Which rows of a file are cards, and which table of it is read."""

import json
import shutil

import pytest

from tests.helpers import CASES, PRINT_ONLY, cards, column, deck, validate, write
from tests.pipeline.read.test_workbooks import workbook

FAULTS = CASES / "faults"


def names(source):
    return [card["name"] for card in cards(source)]


@pytest.mark.parametrize("mark", ["\u2028", "\u2029", "\x85", "\x0b"])
@pytest.mark.parametrize("separator", ",\t")
def test_only_cr_and_lf_end_a_row(mark, separator):
    path = write("cards.csv", f"name,text\nA,Draw.{mark}Discard.\rB,Climb.\r\n".replace(",", separator))
    assert column(path, "text", "fields") == ["Draw.\nDiscard.", "Climb."]


def test_the_shared_cases():
    assert names(FAULTS / "line-separator") == ["Lantern", "Rope", "Flask"]
    assert names(FAULTS / "comment-rows") == ["Lantern", "Rope", "#Flask", "Map"]
    assert [each["row"] for each in validate(FAULTS / "comment-rows").found("marked-row", "warning")] == [6]
    assert [each["row"] for each in validate(FAULTS / "ditto").found("swallowed-row", "warning")] == [2]
    assert column(FAULTS / "json-wrong-table", "length") == [12, 7, 9, 15]
    assert cards(FAULTS / "json-stat-list")[0]["stats"] == {"speed": 9, "bite": 2}
    assert len(cards(FAULTS / "game-foot-rows")) == 19
    assert validate(FAULTS / "stats-sheet").found() == []


@pytest.mark.parametrize("remark", ["// tools", "#Tools,,", "# cut, maybe", "## a; b; c", "---,---,---", "=====", "#"])
def test_a_remark_or_a_ruling_is_no_card(remark):
    path = write("cards.csv", f"{remark}\nname,count,text\nA,2,x\n{remark}\nB,1,y\n{remark}\n")
    assert (names(path), validate(path).warnings) == (["A", "B"], [])


@pytest.mark.parametrize("first", [["#1", "#2"], ["#ff0000", "#00ff00"], ["#love", "#cats"]])
def test_a_hash_that_is_data_is_kept_in_silence(first):
    path = write("cards.csv", f"tag,name\n{first[0]},A\n{first[1]},B\n")
    assert (column(path, "tag", "fields"), validate(path).warnings) == (first, [])


@pytest.mark.parametrize(
    ("rows", "warns"),
    [
        ('A,",1\nB,",2\n', True),
        ('A,"Iron,1\nB,5 ft 2",2\n', True),
        ('A,"Draw, then\ndiscard, twice",1\n', False),
        ('A,"One.\nTwo.",1\n', False),
        ('A,"""",1\nB,"""",2\n', False),  # as the hint says
    ],
)
def test_a_quote_that_swallows_a_row(rows, warns):
    assert ("swallowed-row" in validate(write("cards.csv", f"name,text,x\n{rows}C,z,3\n")).warnings) == warns


@pytest.mark.parametrize(
    "value",
    [
        {"meta": {"name": "x"}, "header": ["Name", "Speed"], "table": [["A", 1], ["B", 2]]},
        {"fields": [{"name": "Name"}, {"name": "Speed"}], "rows": [["A", 1], ["B", 2]]},
        {"name": "Boats", "spalten": ["Name", "Speed"], "zeilen": [["A", 1], ["B", 2]]},
        [{"name": n, "stats": [{"label": "Speed", "value": v, "unit": "km/h"}]} for n, v in (("A", 1), ("B", 2))],
    ],
)
def test_other_json_tables(value):
    path = write("cards.json", json.dumps(value))
    assert (names(path), column(path, "speed")) == (["A", "B"], [1, 2])


def test_sums_and_rulings_in_a_side_table():
    shutil.copytree(FAULTS / "game-foot-rows", "deck")
    lines = (FAULTS / "game-foot-rows/decklists.csv").read_text().splitlines()
    ember = [line for line in lines if line.startswith("ember")]
    rows = [lines[0], *ember, "Subtotal,,61", *lines[1 + len(ember) :], "---,---,---", "Total,,122"]
    write("deck/decklists.csv", "\n".join(rows))
    result = validate("deck")
    assert (result.errors, result.warnings) == ([], ["footer-row"] * 3)


def test_a_card_called_total_stays():
    assert names(write("cards.csv", "name,x\nA,1\nB,2\nTotal War,4\nC,9\n")) == ["A", "B", "Total War", "C"]


def test_a_sheet_of_groups_is_found_and_a_setting_turns_that_off():
    workbook("cards.xlsx", Cards=[["name"], ["Axe"], ["Saw"]], More=[["Name", "Cards"], ["Tools", "Axe, Saw"]])
    assert cards("cards.xlsx")[0]["partners"] == ["saw"]
    assert "partnerships = false" in validate("cards.xlsx").found("chosen-sheet")[0]["hint"]
    write("deck.toml", f"{PRINT_ONLY}partnerships = false")
    assert cards(".")[0]["partners"] == []


@pytest.mark.parametrize("members", ["A, B & Salt & Pepper", "Salt & Pepper, A, and B", "A und B; Salt & Pepper"])
def test_members_as_a_sentence_lists_them(members):
    folder = deck("name\nA\nB\nSalt & Pepper\n", f'{PRINT_ONLY}partnerships = "groups.csv"')
    write("deck/groups.csv", f'group,members\nAll,"{members}"\n')
    assert cards(folder)[0]["partners"] == ["b", "salt-pepper"]


def test_columns_reaches_the_partnerships_as_the_hint_says():
    settings = f'{PRINT_ONLY}partnerships = "groups.csv"\n'
    write("deck/groups.csv", "Équipe,Qui\nAll,A; B\n")
    assert "under [columns]" in validate(deck("name\nA\nB\n", settings)).found("missing-column")[0]["hint"]
    folder = deck("name\nA\nB\n", settings + '[columns]\ngroup = "Équipe"\nmembers = "Qui"')
    assert (cards(folder)[0]["partners"], validate(folder).found()) == (["b"], [])


def test_a_header_that_starts_with_a_hash_and_a_blank_to_fill_in_are_kept():
    assert names(write("cards.csv", "#,name,text\n1,A\n2,B\n")) == ["A", "B"]
    assert names(write("cards.csv", "name\nA\n______\n")) == ["A", "______"]


@pytest.mark.parametrize("heading", ["SPELLS", "Spells:", "== Spells ==", "[Spells]"])
def test_a_sections_heading_gets_a_warning_and_its_hint_works(heading):
    rows = "name,cost,text\nAxe,1,Chop\nBlank,,\n{},,\nFire,3,Burn\nIce,2,Freeze\n"
    assert [each["row"] for each in validate(write("a.csv", rows.format(heading))).found("marked-row")] == [4]
    assert names(write("a.csv", rows.format(f"# {heading}"))) == ["Axe", "Blank", "Fire", "Ice"]
