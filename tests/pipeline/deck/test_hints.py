"""A hint is a promise. Each case makes a fault, does what its hint says, and finds the fault gone and no new one."""

import re
import shutil
from pathlib import Path

import pytest

from tests.helpers import CASES, PRINT_ONLY, cards, column, deck, picture, run, validate, write

X = f"{PRINT_ONLY}[stats.x]\n"
GROUPS = f'{PRINT_ONLY}partnerships = "g.csv"\n'


def mended(code, says, file, old, new):
    assert says in validate("deck").found(code)[0]["hint"]
    path = Path("deck", file)
    text = path.read_text("utf-8")
    assert old in text
    write(path, text.replace(old, new, 1))
    return [each["code"] for each in validate("deck").found() if each["severity"] != "note" or each["code"] == code]


@pytest.mark.parametrize(
    ("code", "says", "table", "settings", "old", "new"),
    [
        ("extra-cells", "double quotes", "name,x\nA,1,640\nB,402\n", X, "1,640", '"1,640"'),
        ("unclosed-quote", "close it", 'name,text\nA,"Hi\n', PRINT_ONLY, '"Hi', '"Hi"'),
        ("no-header", "add a row on top", "A,1\nB,2\n", PRINT_ONLY, "A,1", "name,x\nA,1"),
        ("footer-row", "rename it", "name,x\nA,1\nB,2\nTotal,3\n", X, "Total", "C"),
        ("marked-row", "take the mark off", "name,x\nA,1\n#B,2\n", X, "#B", "B"),
        ("misspelt-header", '"count"', "name,conut\nA,1\n", PRINT_ONLY, "conut", "count"),
        ("not-a-count", "mend the cell", "name,Qty\nA,1\nB,2.5\n", PRINT_ONLY, "2.5", "2"),
        ("missing-value", "count of 0", "name,count,x\nA,1,\nB,1,2\n", X, "A,1", "A,0"),
        ("bad-id", "write a-b", "id,name\na b,A\n", PRINT_ONLY, "a b", "a-b"),
        ("ambiguous-height", "180 cm", "name,x\nA,5.11\n", X + 'unit = "ft-in"', "5.11", "180 cm"),
        ("guessed-unit", "x (cm)", "name,x\nA,180\n", X + 'unit = "ft-in"', "x\n", "x (cm)\n"),
        ("likely-slip", "68 kg", "name,x\nA,212\nB,175\nC,141\nD,186\nE,68\n", X + 'unit = "lb"', "68", "68 kg"),
        ("values-disagree", "keep the right one", "name,x\nA,80 kg (100 lb)\n", X, " (100 lb)", ""),
        ("duplicate-column", "rename", "name,x,X\nA,1,2\n", X, ",X", ",y"),
    ],
)
def test_mending_the_table(code, says, table, settings, old, new):
    deck(table, settings)
    assert mended(code, says, "cards.csv", old, new) == []


@pytest.mark.parametrize(
    ("code", "says", "table", "settings", "old", "new"),
    [
        ("ambiguous-number", 'decimal = ","', "name;x\nA;1,640\n", X, "format", 'decimal = ","\nformat'),
        ("not-a-count", 'count = ""', "name,Qty\nA,2.5\n", PRINT_ONLY, '"none"', '"none"\n[columns]\ncount = ""'),
        ("not-a-count", 'count = "Qty"', "name,Qty\nA,2500\n", "format = 1", "1", '1\n[columns]\ncount = "Qty"'),
        ("missing-column", 'x = "My header"', "name,Pace\nA,1\n", X, "[stats", '[columns]\nx = "Pace"\n[stats'),
        (
            "guessed-name",
            "under [columns]",
            "Tier,text\nA,b\n",
            PRINT_ONLY,
            '"none"',
            '"none"\n[columns]\nname = "Tier"',
        ),
        ("guessed-columns", 'show = ["Type"]', "name,Type\nA,b\n", PRINT_ONLY, "game", 'show = ["Type"]\ngame'),
        ("rounded", "decimals", "name,x\nA,1.25\n", X + "decimals = 0", "= 0", "= 2"),
        ("out-of-range", "min and max", "name,x\nA,9\n", X + "max = 5", "max = 5", "max = 9"),
        ("missing-format", "format = 1", "name\nA\n", 'game = "none"', "game", "format = 1\ngame"),
        ("no-stats", 'game = "none"', "name\nA\n", 'format = 1\ngame = "trumps"', '"trumps"', '"none"'),
    ],
)
def test_mending_the_settings(code, says, table, settings, old, new):
    deck(table, settings)
    assert mended(code, says, "deck.toml", old, new) == []


@pytest.mark.parametrize(
    ("code", "says", "members", "old", "new"),
    [
        ("unknown-member", 'nvil"', "Anvl; Bo", "Anvl", "Anvil"),
        ("ambiguous-member", "cy or cy-2", "Cy; Bo", "Cy", "cy-2"),
        ("ambiguous-member", "cy or cy-2", "Cy; Bo", "Cy", "cy"),
        ("group-of-one", "add a member", "Bo", "Bo", "Bo; Anvil"),
    ],
)
def test_mending_a_group(code, says, members, old, new):
    deck("name\nAnvil\nBo\nCy\nCy\n", GROUPS)
    write("deck/g.csv", f"group,members\nOne,{members}\n")
    assert mended(code, says, "g.csv", old, new) == []


def test_the_hint_for_a_guessed_stats_decimals_keeps_the_other_stats():
    path = write("cards.csv", "name,weight (lb),height,matches,reign days\nA,212.5,6'1\",1,1\n")
    assert "new --from" in validate(path).found("rounded")[0]["hint"]
    run("new", "deck", "--from", path)
    write("deck/cards.csv", path.read_bytes())
    assert mended("rounded", "[stats.weight]", "deck.toml", "decimals = 0", "decimals = 1") == []
    assert (column("deck", "weight"), len(cards("deck")[0]["stats"])) == ([212.5], 5)


def test_the_file_that_a_missing_pictures_hint_names_is_found():
    deck("name\nAda Anvil\nBo\n")
    picture("deck/art/bo.png")
    picture("deck/" + re.search(r"art/\S+\.jpg", validate("deck").found("missing-picture")[0]["hint"])[0])
    assert validate("deck").found() == []


def test_a_json_tables_hint():
    write("deck/cards.json", '{"format": "mine", "a": [{"name": "A"}, {"name": "B"}], "b": [{"name": "C"}]}')
    write("deck/deck.toml", PRINT_ONLY)
    assert mended("chosen-sheet", 'sheet = "a"', "deck.toml", "game", 'sheet = "a"\ngame') == []


def test_a_rumble_set_with_no_deck_lists():
    shutil.copytree(CASES / "faults/game-foot-rows", "deck")
    write("deck/deck.toml", 'format = 1\ngame = "rumble"\n')
    line = 'decklists = "decklists.csv"'
    assert mended("no-decklist", line, "deck.toml", "game", f"{line}\ngame") == ["footer-row"]


def test_a_lockup_deck_that_is_too_small():
    deck("name,type,health,damage,count\nAda,wrestler,20,,\nJab,strike,,1,4\n", 'format = 1\ngame = "lockup"')
    assert mended("deck-too-small", "add 3 cards", "cards.csv", "1,4", "1,7") == []
