"""A project's tables, in and out: `new --from` on a workbook of several sheets, `export`, and DataFrames."""

import csv
import io
import tomllib
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

import deckwright
from pipeline.deck.export import to_xlsx
from tests.helpers import PRINT_ONLY, build, cards, deck, picture, run, texts, write

MONSTERS = "Monster,Attack,Defence\nOgre,5,2\nImp,1,1\nTroll,4,6"
SPELLS = "Title,Qty,Cost,Effect\nZap,3,1,Deal one damage.\nImp,1,2,Summon an imp."


def book(**sheets):
    return write("game.xlsx", to_xlsx({k: [line.split(",") for line in v.splitlines()] for k, v in sheets.items()}))


def new(*flags, status=0):
    result = run("new", "game", "--from", "game.xlsx", "--json", *flags)
    assert result.status == status, result.out
    return result


def listed(folder="game"):
    return [(card.get("component"), card["id"], card["count"]) for card in cards(folder)]


def test_each_sheet_of_cards_becomes_a_component_and_the_rest_are_named():
    source = book(**{"Read me": "Version,Change\n1,First", "Monsters": MONSTERS, "Spells & Charms": SPELLS},
                  Tally="Type,Count\nspell,4\nmonster,3", Coins="Name,Count\n1,10\n5,2", Empty=" ")  # fmt: skip
    (note,) = new().found("chosen-sheet")
    assert note["message"] == 'No component was made of "Read me", "Tally" or "Empty".'
    assert listed() == [
        ("monsters", "ogre", 1), ("monsters", "imp", 1), ("monsters", "troll", 1),
        ("spells-charms", "zap", 3), ("spells-charms", "imp-2", 1), ("coins", "1", 10), ("coins", "5", 2),
    ]  # fmt: skip
    assert Path("game/game.xlsx").read_bytes() == source.read_bytes()
    assert build("game", "--as", "duplex", "--strict").json["cards"] == 19
    printed = " ".join(" ".join(texts("out/duplex.pdf")).split())
    assert all(words in printed for words in ("Defence", "Summon an imp.", "Spells & Charms"))


def test_sheets_that_each_number_their_rows_from_one_do_not_clash():
    book(Tools="ID,Name,Cost\n1,Saw,2\n2,Axe,3", Events="ID,Name,Text\n1,Rain,All is wet.")
    new()
    assert listed() == [("tools", "1", 1), ("tools", "2", 1), ("events", "rain", 1)]


def test_the_pictures_go_along():
    picture("pics/ogre.png", size=(9, 9)), picture("art/zap.png", size=(9, 9))
    book(Monsters="Name,Image\nOgre,pics/ogre.png", Spells=SPELLS)
    new()
    assert Path("game/pics/ogre.png").exists() and Path("game/art/zap.png").exists()


def test_sheets_with_the_same_stats_stay_trumps():
    book(Base=MONSTERS, More="Monster,Attack,Defence\nGhoul,3,3\nWisp,2,7\nBat,1,4")
    new()
    assert tomllib.loads(Path("game/deck.toml").read_text("utf-8"))["game"] == "trumps"
    assert cards("game")[3]["stats"] == {"attack": 3, "defence": 3}


@pytest.mark.parametrize(
    ("other", "flags"),
    [("Group,Members\nBig,Ogre; Troll", []), (SPELLS, ["--game", "trumps"]), (SPELLS, ["--keep", "Ogre,Imp"])],
)
def test_one_sheet_of_cards_or_a_choice_from_it_gives_a_plain_deck(other, flags):
    book(Monsters=MONSTERS, Other=other)
    new(*flags)
    assert {component for component, *_ in listed()} == {None}


def test_a_fault_in_any_sheet_is_named_and_nothing_is_written():
    book(Monsters=MONSTERS, Spells="Name,Count\nZap,many")
    (error,) = new(status=1).found(severity="error")
    assert (error["file"], error["row"], Path("game").exists()) == ("game.xlsx#Spells", 2, False)


def test_the_project_can_be_made_beside_its_workbook():
    source = book(Monsters=MONSTERS, Spells=SPELLS).read_bytes()
    assert run("new", ".", "--from", "game.xlsx").status == 0
    assert len(cards(".")) == 5 and Path("game.xlsx").read_bytes() == source


def two_components():
    write("deck/coins.csv", "name,count,component\nOne,9,brass\n")
    settings = '[components.parts]\ncards = "cards.csv"\n[components.coins]\ncards = "coins.csv"\n'
    return deck("name,cost\nSaw,2\nAxe,3\n", PRINT_ONLY + settings)


def test_an_export_has_every_component_and_loses_no_column():
    text = run("export", two_components(), "--to", "csv").out.lstrip("\ufeff")
    assert list(csv.reader(io.StringIO(text))) == [
        ["id", "name", "count", "component", "cost", "component_2"],
        ["saw", "Saw", "1", "parts", "2", ""],
        ["axe", "Axe", "1", "parts", "3", ""],
        ["one", "One", "9", "coins", "", "brass"],
    ]
    assert "2 components, 3 cards (11 with copies)" in run("validate", "deck").out


def test_an_exported_workbook_has_a_sheet_for_each_component_and_reads_back():
    assert run("export", two_components(), "--out", "again/all.xlsx").status == 0
    assert CalamineWorkbook.from_path("again/all.xlsx").sheet_names == ["parts", "coins"]
    write("again/deck.toml", f'{PRINT_ONLY}cards = "all.xlsx"\n[components.parts]\n[components.coins]\n')
    assert listed("again") == listed("deck") == [("parts", "saw", 1), ("parts", "axe", 1), ("coins", "one", 9)]


def test_a_dataframe_has_every_component():
    frame = deckwright.load(two_components()).to_dataframe()
    assert frame.groupby("component")["count"].sum().to_dict() == {"parts": 2, "coins": 9}
    assert list(frame["cost"]) == ["2", "3", ""]
    assert len(deckwright.from_dataframe(frame).cards) == 3
