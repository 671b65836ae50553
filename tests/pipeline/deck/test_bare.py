"""Tables that come with no settings, and `new`."""

import shutil
import tomllib
from pathlib import Path

import pytest

from pipeline.games import GAMES
from tests.helpers import CASES, build, cards, column, picture, run, validate, write

BIRDS = """No.,Bird,Family,Wingspan (cm),Weight,Eggs,Notes
1,Barn owl,Owl,89,330 g,5,Pale
2,Eagle owl,Owl,170,2.7 kg,2,
3,Puffin,Auk,55,400 g,?,Bright
4,Razorbill,Auk,65,710 g,1,
5,Wren,Wren,15,10 g,6,Loud
"""


def test_the_shared_case_with_no_name_column():
    path = CASES / "input/no-name-column.csv"
    found = cards(path)
    assert [card["name"] for card in found] == ["Falke", "Falke GT", "Dachs"]
    assert [list(card["printed"].items()) for card in found[::2]] == [
        [("reichweite", "410"), ("tempo", "2.00")],
        [("reichweite", "2016"), ("tempo", "1.25")],
    ]
    assert len({card["id"] for card in found}) == 3
    assert validate(path).warnings == ["duplicate-id"]
    said = [each["message"] for each in validate(path).found() if each["severity"] == "note"]
    assert ['"Modell" gives the names' in each for each in said if "Modell" in each] == [True]
    shutil.copy(path, write("deck/deck.toml", "format = 1").with_name("cards.csv"))
    assert validate("deck").errors == [("duplicate-id", 3, "id")]


def test_the_note_lists_the_guesses_and_a_warning_names_a_bad_cell():
    result = validate(write("birds.csv", BIRDS))
    (note,), (warning,) = result.found("inferred-stats"), result.found("not-a-stat", "warning")
    assert all(words in note["message"] for words in ("wingspan (cm, higher wins)", "weight (g,", '"Notes"', '"Eggs"'))
    assert 'best = "low"' in note["hint"]
    assert (warning["row"], warning["column"], '"?"' in warning["message"]) == (4, "eggs", True)
    assert column("birds.csv", "weight") == [330, 2700, 400, 710, 10]


def test_a_weight_beside_feet_and_inches_is_in_pounds():
    assert cards(write("team.csv", "Player,Height,Weight\nA,6-2,190\nB,5-11,175\n"))[0]["printed"] == {
        "height": "6′2″",
        "weight": "190 lb",
    }


def test_a_suffix_that_multiplies_is_no_unit():
    result = validate(write("cards.csv", "name,fans,age\nA,900,4\nB,2k,9\nC,800,7\nD,700,1\n"))
    assert (result.warnings, cards("cards.csv")[0]["stats"]) == (["not-a-stat"], {"age": 4})


def test_the_column_that_tells_repeated_names_apart_is_the_subtitle():
    found = cards(write("cards.csv", "name,type,form,hp\nRex,fire,Plain,1\nRex,fire,Mega,2\nBo,ice,Plain,3\n"))
    assert [(card["id"], card["fields"]["subtitle"]) for card in found] == [
        ("rex", "Plain"),
        ("rex-2", "Mega"),
        ("bo", "Plain"),
    ]


def test_with_no_stat_it_is_a_print_only_deck():
    assert run("export", write("cards.csv", "name,text\nA,Hello\n")).json["game"] == "none"


@pytest.mark.parametrize("game", list(GAMES))
def test_a_new_deck_builds_at_once_and_is_never_written_over(game):
    assert run("new", "my-deck", "--game", game).status == 0
    build("my-deck", "--strict", "--as", "sheets")
    before = Path("my-deck/deck.toml").read_bytes()
    assert run("new", "my-deck", "--json").errors[0][0] == "folder-exists"
    assert Path("my-deck/deck.toml").read_bytes() == before


@pytest.mark.parametrize(
    "case",
    [path for path in sorted(CASES.glob("input/*.*")) if path.stem not in ("README", "faults")],
    ids=lambda path: path.name,
)
def test_new_from_a_table_gives_the_same_cards_and_no_warning(case):
    assert run("new", "deck", "--from", case).status == 0
    assert cards("deck") == cards(case)
    assert not validate("deck").found()


def test_new_cuts_a_table_down():
    write("birds.csv", BIRDS)
    result = run(
        "new",
        "deck",
        "--from",
        "birds.csv",
        "--where",
        "family=auk",
        "--keep",
        "wren,Barn owl",
        "--stats",
        "eggs,Wingspan",
        "--json",
    )
    assert [(card["name"], list(card["stats"])) for card in cards("deck")] == [
        (name, ["eggs", "wingspan"]) for name in ("Barn owl", "Razorbill", "Wren")
    ]
    assert "Puffin" in result.found("rows-left-out")[0]["message"]


@pytest.mark.parametrize(
    ("flags", "hint"),
    [
        (["--where", "family=owls"], "Owl"),
        (["--where", "famly=x"], "Family"),
        (["--keep", "Pufin"], "Puffin"),
        (["--stats", "egs"], "Eggs"),
    ],
)
def test_a_slip_in_the_cut_writes_nothing(flags, hint):
    result = run("new", "deck", "--from", write("birds.csv", BIRDS), "--json", *flags)
    assert hint in result.found(severity="error")[0]["hint"]
    assert not Path("deck").exists()


def test_new_offers_a_bmi_line_that_works():
    run("new", "deck", "--from", write("team.csv", "Player,Height,Weight\nA,5-11,212\n"))
    settings = Path("deck/deck.toml").read_text("utf-8")
    assert "bmi" not in tomllib.loads(settings)["stats"]
    head, _, offer = settings.partition("# [stats.bmi]")
    write("deck/deck.toml", f"{head}[stats.bmi]{offer.replace('# ', '')}")
    assert column("deck", "bmi") == [29.6]


def test_new_takes_the_pictures_along():
    picture("source/photos/one.png")
    run("new", "deck", "--from", write("source/cards.csv", "name,Photo,x\nA,photos\\ONE.png,1\n"))
    assert Path("deck/photos/one.png").exists()
    assert not validate("deck").found()


def test_a_name_and_a_subtitle_that_are_told_by_their_shape_share_the_one_note():
    rows = "".join(f"{name},{kind},{n * 7 + 3},{90 - n * n}\n" for n, (name, kind) in enumerate(ANIMALS))
    (note,) = validate(write("zoo.csv", f"Tier,Sorte,Tempo,Kraft\n{rows}")).found()
    assert '"Tier" gives the names and "Sorte" gives the subtitles (since names repeat)' in note["message"]


ANIMALS = [("Hase", "wild"), ("Hase", "zahm"), ("Dachs", "wild"), ("Igel", "wild"), ("Wiesel", "wild"), ("Reh", "zahm")]
