import json

import pypdfium2 as pdfium
import pytest
from click.testing import CliRunner

from pipeline.cli.main import deckwright
from pipeline.diagnostics import Report
from pipeline.games.rumble.data import DATA
from pipeline.games.rumble.entry import draw
from pipeline.games.rumble.entry_tracker import tracker
from pipeline.jobs.open import open_deck
from rules_engine.core.match import play_game
from rules_engine.rumble.game import GAME

NAMES = ["Ada", "Big Ben", "Cleo", "Dev", "Esme", "Finn"]
THIRTY = [f"Wrestler {number}" for number in range(30)]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(deckwright, ["entry", *map(str, arguments)])


def drawn(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def pages(path="output/entry/entry.pdf"):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pdfium.PdfDocument(path)]


def test_two_start_and_one_enters_every_fourth_turn():
    result = drawn(*NAMES, "--seed", 7)
    assert (result["format"], result["seed"], result["cap"], result["diagnostics"]) == (1, 7, None, [])
    assert sorted(each["name"] for each in result["entries"]) == NAMES
    assert [each["after_turn"] for each in result["entries"]] == [0, 0, 4, 8, 12, 16]
    assert [each["enters"] for each in result["entries"]] == ["start"] * 2 + ["on_time"] * 4


def test_a_fresh_seed_is_printed_and_repeats_the_draw():
    first = run(*THIRTY).stdout
    seed = first.partition("--seed ")[2].split()[0]
    assert run(*THIRTY, "--seed", seed).stdout == first
    assert run(*THIRTY).stdout != first


def test_everyone_can_draw_every_number():
    orders = [draw(NAMES, None, seed, Report()).entries for seed in range(200)]
    assert len({(each.number, each.entrant) for order in orders for each in order}) == 36


@pytest.mark.parametrize(("cap", "unsure"), [(4, 2), (5, 1), (6, 0), (99, 0)])
def test_a_cap_makes_only_later_turns_the_earliest(cap, unsure):
    said = run(*NAMES, "--cap", cap).stdout
    assert said.count("at the earliest") == pages()[0].count("at the earliest") == unsure
    assert ("may be full" in said) == bool(unsure)


def test_a_cap_of_two_promises_no_turn():
    assert "after turn" not in run(*NAMES, "--cap", 2).stdout + pages()[0]
    late = drawn(*NAMES, "--cap", 2)["entries"][2:]
    assert {(each["enters"], each["after_turn"]) for each in late} == {("on_elimination", None)}


@pytest.mark.parametrize("cap", [None, 2, 3])
def test_the_engine_lets_entrants_in_when_we_say(cap):
    options = {"match": "royal_rumble"} | ({"ring_cap": cap} if cap else {})
    table = GAME.table(DATA.snapshot(open_deck("rumble")), 6, options=options)
    promised, met = draw(NAMES, cap, 0, Report()).to_json()["entries"], set()
    for game in range(4):
        play_game(state := table.start(events=True), [GAME.bot("greedy")] * 6, 0, game)
        for facts in (event.facts for event in state.events if event.kind == "enter"):
            ours = promised[facts["number"] - 1]
            if ours["enters"] == "on_elimination":
                assert facts["how"] == "at_once"
            elif facts["how"] == "at_once":
                break  # the count restarts, as the notes say
            elif ours["enters"] == "on_time":
                assert facts["turn"] == ours["after_turn"]
            else:
                assert facts["turn"] >= ours["after_turn"]
            met.add(ours["enters"])
    assert met == {each["enters"] for each in promised[2:]}


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612), ("a6", 298)])
def test_thirty_fit_on_one_page_in_order(paper, width):
    result = drawn(*THIRTY, "--cap", 6, "--seed", 10**9, "--paper", paper, "--out", "club")
    (text,) = pages(result["files"][0])
    assert round(pdfium.PdfDocument("club/entry.pdf")[0].get_width()) == width
    places = [text.index(f" {each['number']} {each['name']} ") for each in result["entries"]]
    assert places == sorted(places)
    assert f"seed {10**9}" in text


def test_the_blank_tracker_is_the_same_but_for_the_names():
    blank, filled = tracker().rows, tracker(draw(THIRTY, None, 0, Report())).rows
    assert [(row[0], *row[2:]) for row in blank] == [(row[0], *row[2:]) for row in filled]
    assert {row[1] for row in blank[1:]} == {""}


def test_names_print_as_typed():
    names = ["**Żółć**", "{{ 7*7 }}", "[star] | #1", "1. R&D <b", "back\\slash", "@0"]
    said = run(*names).stdout
    assert all(name in said and name in pages()[0] for name in names)


def test_control_codes_and_undecoded_bytes_do_no_harm():
    names = {each["name"] for each in drawn("Ada\n\x1b[31m", "B\udcffn")["entries"]}
    assert names == {"Ada [31m", "B?n"}


@pytest.mark.parametrize(("name", "code"), [(" ADA ", "repeated-name"), ("\U000f0000", "missing-glyph")])
def test_warnings(name, code):
    result = drawn("Ada", "Ben", name)
    assert [(each["severity"], each["code"]) for each in result["diagnostics"]] == [("warning", code)]
    assert len(result["entries"]) == 3


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([], "not 0"),
        (["Ada,Ben,Cleo"], "with spaces"),
        ([*THIRTY, "One more"], "not 31"),
        ([*NAMES, "--cap", 1], "at least 2"),
        ([*NAMES, "--cap", 0], "at least 2"),
        (["Ada", " "], "Name 2 is blank"),
        (["Ada", "x" * 201], "limit of 200"),
        ([*NAMES, "--paper", "a44"], "--paper"),
    ],
)
def test_wrong_calls_write_nothing(arguments, said, tmp_path):
    result = run(*arguments)
    assert result.exit_code == 2
    assert said in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_folder_that_cannot_be_written_is_reported(tmp_path):
    (tmp_path / "taken").write_text("mine")
    result = run(*NAMES, "--out", "taken", "--json")
    assert result.exit_code == 1
    assert [each["code"] for each in json.loads(result.stdout)["diagnostics"]] == ["cannot-write"]
    assert (tmp_path / "taken").read_text() == "mine"
