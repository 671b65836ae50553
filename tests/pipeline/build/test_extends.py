"""A layout that extends a bundled look is treated as that look is, however far down the chain."""

import shutil
from pathlib import Path

import pytest

from pipeline.deck.look import bundled_look
from pipeline.diagnostics import Report
from pipeline.games.definition import game_of
from pipeline.jobs.open import loader
from pipeline.read.files import DeckFolder
from tests.helpers import ROOT, build, deck, run, texts, write

TABLE = "Title,Qty,Cost,Reach,Effect\nSpanner,2,1.5,1200.5,Take a coin.\nNail,1,2.25,3,Bent.\n"


def with_layout(folder, layout, look):
    write(f"{folder}/base.toml", f'format = 1\nextends = "{look}"\n')
    write(f"{folder}/mine.toml", 'format = 1\nextends = "base.toml"\n')
    lines = Path(folder, "deck.toml").read_text().splitlines(keepends=True)
    write(f"{folder}/deck.toml", f'layout = "{layout}"\n' + "".join(x for x in lines if not x.startswith("layout =")))
    shutil.rmtree("out", ignore_errors=True)
    return folder


def printed(folder, look, kind, *flags):
    """Under the look's name, and under a layout that extends it."""
    for layout in (look, "mine.toml"):
        build(with_layout(folder, layout, look), "--as", kind, *flags)
        yield texts(f"out/{kind}.pdf")


@pytest.mark.parametrize(
    "game, name, wanted",
    [("trumps", "has_symbols", True), ("lockup", "has_default_look", True), ("rumble", "own_look", False)],
)
def test_a_wrestling_rulebook_keeps_the_icons_of_its_look(game, name, wanted):
    folder = with_layout(shutil.copytree(ROOT / "card_data" / game, "deck"), "mine.toml", game)
    loaded = loader(Report()).load(Path(folder))
    assert game_of(loaded).printing().rulebook(loaded).names[name] is wanted


@pytest.mark.parametrize("game", ["", 'game = "none"\n'])
def test_a_prototype_keeps_its_guesses_its_blanks_and_its_numbers(game):
    source = deck(TABLE, "format = 1\n" + game)
    for flags, words in ((("--language", "de"), "2,25"), (("--blanks", "1"), "Cost Reach")):
        named, extended = printed(source, "prototype", "sheets", *flags)
        assert extended == named and words in extended[0]


def test_a_prototype_of_ones_own_is_the_layout_that_prints():
    source = with_layout(deck(TABLE, "format = 1\n"), "mine.toml", "prototype")
    write("deck/base.toml", 'format = 1\nextends = "prototype"\n[[front]]\ntype = "text"\ntext = "Mine"\n')
    build(source, "--as", "sheets")
    assert texts("out/sheets.pdf")[0].count("Mine") == 3


def test_verify_says_that_it_cannot_read_finished_pictures():
    source = with_layout(deck(TABLE), "mine.toml", "picture")
    assert "inside pictures" in str(run("verify", source, "--json"))


@pytest.mark.parametrize("text", ['extends = "mine.toml"', 'extends = "../x.toml"', "extends = 3", "extends =", ""])
def test_a_faulty_layout_descends_from_nothing(text):
    write("deck/mine.toml", text)
    assert bundled_look("mine.toml", DeckFolder(Path("deck"))) == "mine.toml"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_layout_is_followed_however_it_was_saved(encoding):
    write("deck/mine.toml", '# Zoë\r\nextends = "lockup"\r\n'.encode(encoding))
    assert bundled_look("mine.toml", DeckFolder(Path("deck"))) == "lockup"
