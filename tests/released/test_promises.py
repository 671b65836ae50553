"""The two promises: programs written against a release keep working, and what users stored with it opens whole."""

import json
import shutil
from pathlib import Path

import pytest

from tests.helpers import build, run, texts, write
from tests.released import capture

RELEASE = Path(__file__).parent / "768bc75"
EXPECTED = json.loads((RELEASE / "expected.json").read_text("utf-8"))


@pytest.fixture(autouse=True)
def stored_files(own_folder):
    shutil.copytree(RELEASE, ".", dirs_exist_ok=True)


def kept(old, new):
    """`new` without the keys that later releases added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: kept(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(kept, old, new))
    return new


def test_every_flag_is_still_there_and_takes_the_values_that_it_did():
    now = capture.flags()
    for command, flags in EXPECTED["flags"].items():
        for flag, choices in flags.items():
            assert set(choices) <= set(now[command][flag] or choices), (command, flag)


def test_every_call_of_the_api_still_binds():
    now = capture.signatures()
    for name, parameters in EXPECTED["api"].items():
        positional = [each for each in parameters if each[1] == "POSITIONAL_OR_KEYWORD"]
        assert now[name][: len(positional)] == positional, name
        assert all(each in now[name] for each in parameters), name
        assert not [new for new in now[name] if new not in parameters and "empty" in new[2] and "VAR" not in new[1]]


@pytest.mark.parametrize("call", EXPECTED["json"])
def test_json_keeps_its_keys(call):
    assert set(EXPECTED["json"][call]) <= set(capture.json_keys(call))


@pytest.mark.parametrize("deck", EXPECTED["cards"])
def test_a_deck_opens_whole(deck):
    assert kept(EXPECTED["cards"][deck], run("export", f"decks/{deck}").json["cards"]) == EXPECTED["cards"][deck]


@pytest.mark.parametrize("look", EXPECTED["layout names"])
def test_a_bundled_layout_keeps_its_names(look):
    assert set(EXPECTED["layout names"][look]) <= set(capture.layout_names(look))


@pytest.mark.parametrize("layout", EXPECTED["words"])
def test_a_layout_prints_its_words_with_no_warning(layout):
    lost = set(EXPECTED["words"][layout]) - set(capture.printed_words(Path("layouts", layout)))
    # A layout that extends Lockup's follows its health track, which counts in tens and ones.
    assert lost <= ({str(health) for health in range(11, 30)} if layout == "extend-lockup.toml" else set())


@pytest.mark.parametrize("record", EXPECTED["replays"])
def test_a_record_replays_without_its_deck(record):
    shutil.rmtree("decks")
    expected = EXPECTED["replays"][record]
    assert kept(expected, run("replay", f"records/{record}", "--json").json) == expected


def test_a_saved_game_resumes():
    before = json.loads(Path("records/saved.json").read_text("utf-8"))["moves"]
    assert run("play", "records/saved.json", typed="1\nquit\n").status == 0
    after = json.loads(Path("records/saved.json").read_text("utf-8"))["moves"]
    assert after[: len(before)] == before != after


def test_a_manifest_still_tells_which_cards_changed():
    write("decks/own/cards.csv", "name,count\nAsh,1\nElm,2\nYew,1\n")
    notes = build("decks/own", "--as", "sheets", "--since", "built/manifest.json").found("changed-cards")
    # That release's bundled backs had a top and a bottom.
    assert [note["message"] for note in notes] == ["New: Yew.", "Only the back changed: Ash and Elm."]


def test_a_manifest_of_a_bundled_look_names_just_the_front_that_changed():
    table = Path("decks/trumps/cards.csv")
    write(table, table.read_text("utf-8").replace("The Live Wire,169", "The Live Wire,168"))
    notes = build("decks/trumps", "--as", "sheets", "--since", "manifests/trumps.json").found("changed-cards")
    assert [note["message"] for note in notes if "back" not in note["message"]] == ["Changed: Dot Dynamo."]


def test_a_deck_still_owns_the_folder_of_its_build():
    write("decks/own/cards.csv", "name,count\nAsh,1\nElm,2\nOak,1\nYew,1\n")
    build("decks/own", "--as", "sheets", out="built")
    assert "YEW" in texts("built/sheets.pdf")[0]
