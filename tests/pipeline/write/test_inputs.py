"""No command replaces, deletes or adds a file that the deck reads, not even with --overwrite."""

import os
import shutil
from pathlib import Path

import pytest

import deckwright
from tests.helpers import PRINT_ONLY, SAMPLE, build, contents, deck, picture, run, write

PNG = ("--as", "png", "--dpi", 30)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><image href="{}" width="9" height="9"/></svg>'


def shows(src):
    return f'[[front]]\ntype = "picture"\nsrc = "{src}"\n'


USES = {
    "image": ("name,image\nAce,png/ace.png\nTwo,\n", PRINT_ONLY, None),
    "another card's image": ("name,image\nAce,\nTwo,PNG\\Ace.png\n", PRINT_ONLY, None),
    "a card's back": ("name,back\nAce,\nTwo,png/ace.png\n", PRINT_ONLY, None),
    "the back": ("name\nAce\n", PRINT_ONLY + 'back = "png/ace.png"', None),
    "layout": ("name\nAce\n", PRINT_ONLY, shows("png/ace.png")),
    "worked out": ("name,pic\nAce,\nTwo,ace\n", PRINT_ONLY, shows("png/{{ card.pic }}.png")),
    "icon": ("name\nAce\n", PRINT_ONLY, 'extends = "plain"\n[icons]\nace = "png/ace.png"'),
    "inside an SVG": ("name,image\nAce,\nTwo,svg/two.svg\n", PRINT_ONLY, None),
    "a translated image": ("name,image,image_es\nAce,,png/ace.png\nTwo,,\n", PRINT_ONLY, None),
    "a translated back": ("name,Back (de)\nAce,png/ace.png\nTwo,\n", PRINT_ONLY, None),
    "a translated rulebook": ("name\nAce\n", PRINT_ONLY + '[languages.es]\nrulebook = "es.md"', None),
    "a translated layout": ("name,pic\nAce,ace\n", PRINT_ONLY + '[languages.es]\nlayout = "es.toml"', None),
}


@pytest.mark.parametrize("only", [(), ("--only", "ace")])
@pytest.mark.parametrize("use", USES)
def test_a_build_never_replaces_a_picture_of_the_deck(use, only, refused):
    picture("deck/png/ace.png", size=(9, 9)), write("deck/svg/two.svg", SVG.format("../png/ace.png"))
    write("deck/es.md", "![As](png/ace.png)"), write("deck/es.toml", "format = 1\n" + shows("png/{{ card.pic }}.png"))
    error = refused("build", deck(*USES[use]), "--out", "deck", "--overwrite", *PNG, *only)
    assert (Path(error["file"]), error["message"]) == (
        Path("deck/png/ace.png"),
        "This file is part of the deck itself.",
    )


@pytest.mark.parametrize("use", ["image", "another card's image", "layout", "worked out", "inside an SVG"])
def test_a_card_never_becomes_a_missing_picture(use, refused):
    write("deck/svg/two.svg", SVG.format("../png/ace.png"))
    assert "would read" in refused("build", deck(*USES[use]), "--out", "deck", *PNG)["message"]


def test_a_picture_that_the_deck_does_not_read_can_be_overwritten():
    before = picture("deck/png/ace.png", size=(9, 9)).read_bytes()
    build(deck("name,pic\nAce,other\n", layout=shows("png/{{ card.pic }}.png")), "--overwrite", *PNG, out="deck")
    assert Path("deck/png/ace.png").read_bytes() != before


def test_cards_are_not_written_where_the_deck_looks_for_pictures(refused):
    Path("deck/art").mkdir(parents=True), Path("out").mkdir(), Path("out/png").symlink_to("../deck/art")
    refused("build", deck("name\nAce\n"), "--out", "out", *PNG)
    picture("png/one.jpg", size=(9, 9))
    refused("build", "png", "--out", ".", *PNG)
    refused("export", "png", "--out", "png/list.csv")
    build("png", "--as", "sheets", out="png")


def test_an_old_card_that_the_deck_now_reads_is_not_deleted():
    build(deck("name,image\nAce,\nTwo,\n"), *PNG, out="deck")
    build(deck("name,image\nTwo,png/ace.png\n"), *PNG, out="deck")
    assert Path("deck/png/ace.png").exists()
    build(deck("name,image\nTwo,\n"), *PNG, out="deck")
    assert Path("deck/png/ace.png").exists()


@pytest.mark.parametrize("way", ["name", "case", "link", "hard link", "linked folder", "detour"])
@pytest.mark.parametrize("file", ["deck.toml", "cards.csv", "groups.csv", "layout.toml", "base.toml", "a.ttf", "a.png"])
def test_an_export_replaces_no_file_of_the_deck(file, way, refused):
    deck("name,image\nA,a.png\nB,\n", PRINT_ONLY + 'partnerships = "groups.csv"', 'extends = "base.toml"')
    write("deck/groups.csv", "name,members\nPair,A; B\n"), write("deck/a.ttf", "font"), write("deck/a.png", "picture")
    write("deck/base.toml", 'format = 1\n[fonts]\nbody = "a.ttf"')
    out = {"name": f"deck/{file}", "case": f"deck/{file.upper()}", "detour": f"no/../deck/{file}"}.get(way, "x.csv")
    if way in ("link", "hard link"):
        (os.symlink if way == "link" else os.link)(f"deck/{file}", out)
    elif way == "linked folder":
        os.symlink("deck", "other")
        out = f"other/{file}"
    assert "not even" in refused("export", "deck", "--out", out, "--overwrite")["hint"]


def test_nothing_is_written_that_would_hide_the_lone_table(refused):
    write("birds/birds.csv", "name,span\nOwl,3\nWren,1\n")
    for name in ("more.json", "cards.csv", "deck.toml"):
        refused("export", "birds", "--out", f"birds/{name}")
    refused("balance", "birds", "--out", "birds")
    assert run("export", "birds/birds.csv", "--out", "birds/more.json").status == 0


def test_no_other_command_replaces_a_table(refused):
    for name in ("balance.json", "game-0.json"):
        write(name, '[{"name": "A", "x": 1}, {"name": "B", "x": 2}]')
    refused("balance", "balance.json", "--out", ".", "--overwrite")
    refused("balance", "game-0.json", "--against", "balance.json", "--out", ".", "--overwrite")
    refused("simulate", "game-0.json", "--games", 1, "--workers", 1, "--records", ".", "--overwrite")
    before = contents(".")
    assert run("play", "game-0.json", "--save", "game-0.json", "--overwrite", typed="quit\n").status == 1
    assert contents(".") == before


def test_a_command_with_no_deck_spares_the_one_that_it_writes_into(refused):
    deck("name\nA\n", layout='extends = "plain"')
    refused("layout", "plain", "--out", "deck/layout.toml", "--overwrite")
    refused("new", "deck", "--overwrite")
    assert "--overwrite" not in refused("new", "deck", code="folder-exists")["hint"]
    refused("new", "deck", "--from", "deck", "--overwrite")
    refused("new", "deck", "--from", write("other.csv", "name\nB\n"), "--overwrite")
    for file in (write("deck/languages/it.toml", "format = 1"), picture("deck/art/a.png", size=(9, 9))):
        refused("layout", "plain", "--out", file, "--overwrite")


def test_a_copy_of_a_deck_has_the_files_of_every_edition():
    for name in ("art/llave.png", "art/dorso.png", "art/spanner.png", "figura.png"):
        picture(f"deck/{name}")
    write("deck/es.md", "# Reglas\n\n![Figura](figura.png)"), write("deck/es.toml", 'format = 1\nextends = "plain"')
    pictures = 'language = "en"\n[languages.es]\nback = "art/dorso.png"\n'
    for copy, more in (("one", ""), ("two", 'rulebook = "es.md"\nlayout = "es.toml"')):
        source = deck("name,image_es\nSpanner,llave\n", PRINT_ONLY + pictures + more)
        assert run("new", copy, "--from", source).status == 0
        for folder in (source, copy):
            result = run("validate", folder, "--json")
            assert (result.errors, result.warnings, result.found("unused-picture")) == ([], [], [])


def test_the_api_is_guarded_too():
    shutil.copytree(SAMPLE, "deck"), write("out/sheets.pdf", "mine")
    with pytest.raises(deckwright.DeckError, match="cannot-write"):
        deckwright.load("deck").build("out", ["sheets"])
    deckwright.load("deck").build("out", ["sheets"], overwrite=True)
    assert contents()["sheets.pdf"].startswith(b"%PDF")
