"""Whose an output folder is."""

import json
import shutil
from pathlib import Path

import pandas
import pytest

import deckwright
from tests.helpers import PRINT_ONLY, build, contents, deck, numbered, run, write

BIRDS, CARS = "id,name,x\n1,Owl,1\n2,Wren,2\n", "id,name,x\n1,Van,1\n2,Bus,2\n"
PNG = ("--as", "png", "--dpi", 30)


def folder_of(source, *flags):
    return Path(run("build", source, "--json", *PNG, *flags).json["files"][0]).parts[1]


@pytest.fixture(params=["cache", "no cache", "old manifest"])
def forget(request, monkeypatch):
    """Takes away some of what tells whose a folder is."""

    def forget():
        if request.param != "cache":
            monkeypatch.setenv("DECKWRIGHT_CACHE", str(write("no-folder", "")))
        for path in Path().rglob("manifest.json") if request.param == "old manifest" else ():
            write(
                path, json.dumps({key: each for key, each in json.loads(path.read_text()).items() if key != "source"})
            )

    return forget


def test_two_tables_of_one_name_get_a_folder_each(forget, refused):
    assert folder_of(write("birds/cards.csv", BIRDS)) == "cards"
    forget()
    birds, result = contents("output/cards"), run("build", write("cars/cards.csv", CARS), "--json", *PNG)
    assert "cards-2" in result.found("own-folder")[0]["message"]
    assert contents("output/cards") == birds
    assert [folder_of(f"{name}/cards.csv") for name in ("cars", "birds")] == ["cards-2", "cards"]
    assert folder_of("cars/cards.csv", "--only", "Van") == "cards-2"
    assert "another deck" in refused("build", "cars/cards.csv", "--out", "output/cards")["message"]
    shutil.move("cars", "autos"), shutil.rmtree("output/cards")
    assert folder_of("autos/cards.csv") == "cards-2"


def test_two_settings_files_with_the_same_cards_get_a_folder_each(forget):
    assert folder_of(deck(BIRDS, PRINT_ONLY + 'title = "Plain"')) == "deck"
    forget()
    assert folder_of(write("deck/deluxe.toml", PRINT_ONLY + 'title = "Deluxe"')) == "deck-2"
    assert folder_of("deck/deck.toml") == "deck"


def test_a_moved_retitled_and_edited_deck_keeps_its_folder(forget):
    build(deck(numbered(3), PRINT_ONLY + 'title = "Old"'), *PNG, out="out")
    forget()
    shutil.move("deck", "moved")
    build(deck(numbered(2) + "New\n", PRINT_ONLY + 'title = "New"', folder="moved"), *PNG, out="out")
    assert {Path(name).stem for name in contents("out/png")} == {"card-1", "card-2", "new", "back"}


def test_a_deck_whose_every_card_changed_keeps_its_folder_and_a_copy_does_not_take_it():
    assert [folder_of(write("a/cards.csv", table)) for table in (BIRDS, CARS)] == ["cards", "cards"]
    assert folder_of(write("b/cards.csv", CARS)) == "cards-2"


def test_overwrite_takes_a_folder_over_and_deletes_nothing_of_the_other_deck():
    build(deck("name\nOwl\n", folder="birds"), *PNG, out="out")
    result = build(deck("name\nVan\n", folder="cars"), "--overwrite", *PNG, out="out")
    assert "another deck" in result.found("stale-output")[0]["message"]
    build("cars", *PNG, out="out")
    assert "png/owl.png" in contents()


@pytest.mark.parametrize("command", [("export", "--to", "xlsx"), ("balance", "--games", 20, "--workers", 1)])
def test_other_commands_keep_two_decks_apart(command):
    write("birds/cards.csv", BIRDS), write("cars/cards.csv", CARS)
    written = [run(*command, f"{name}/cards.csv", "--json").json["files"][0] for name in ("birds", "cars", "birds")]
    assert [Path(file).parent.name for file in written] == ["cards", "cards-2", "cards"]
    assert folder_of("cars/cards.csv") == "cards-2"


def test_a_dataframe_is_known_by_its_cards():
    frames = [pandas.DataFrame({"name": list(names)}) for names in ("AB", "XY", "ABC")]
    written = [deckwright.from_dataframe(frame).build(kinds=["sheets"])["files"][0] for frame in frames]
    assert [Path(file).parent.name for file in written] == ["cards", "cards-2", "cards"]
