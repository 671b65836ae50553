"""`replay`, `verify` and `rules` from the command line."""

import json
import shutil
from pathlib import Path

import pytest

from pipeline.games import GAMES, playable_games
from rules_engine.core import Audit
from tests.helpers import CASES, SAMPLE, deck, run, write

RECORDS = sorted(CASES.glob("*/records/*.json"))
DEAL = "shuffle ember duchess vesper comet juno gale anvil mako"


def record(**fields):
    return write("game.json", json.dumps({"format": 1, "deck": str(SAMPLE), "players": 2, "moves": []} | fields))


def test_the_shared_records_replay_to_their_lines():
    result = run("replay", *RECORDS, "--json")
    assert result.status == 0
    assert [json.loads(line) for line in result.out.splitlines()] == [
        json.loads(path.with_suffix(".expected").read_text()) for path in RECORDS
    ]


def test_a_record_may_stop_before_chance():
    assert {"to_move": "chance", "legal": [], "ending": None}.items() <= run("replay", record(), "--json").json.items()


@pytest.mark.parametrize(("moves", "index", "rule"), [([DEAL, "steal", "steal"], 2, "T20"), ([DEAL, "dance"], 1, None)])
def test_an_illegal_move_is_an_error_line_and_later_records_still_replay(moves, index, rule):
    result = run("replay", record(moves=moves), RECORDS[0], "--json")
    error, fine = map(json.loads, result.out.splitlines())
    assert (result.status, list(error), error["error"]["move"], error["error"]["rule"]) == (1, ["error"], index, rule)
    assert "ending" in fine
    assert f"game.json: Move {index} " in result.err


def test_replay_tells_the_game_in_words_with_rule_ids():
    result = run("replay", record(moves=[DEAL, "steal", "steal"]))
    assert result.status == 1
    assert all(words in result.out for words in ("T19", "Ember Núñez and The Duchess are not partners", "T20:"))


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"format": 2}, "newer-format"),
        ({"moves": "steal"}, "bad-record"),
        ({"moves": [3]}, "bad-record"),
        ({"players": 1}, "bad-record"),
        ({"options": {"x": 1}}, "bad-record"),
        ({"deck": "gone"}, "no-deck"),
        ({"deck": "\ud800"}, "bad-record"),
        *(({"game": game, "snapshot": {"cards": [3], "stats": 1}}, "bad-record") for game in playable_games()),
    ],
)
def test_a_damaged_record(fields, code):
    result = run("replay", record(**fields), "--json")
    assert (result.status, result.json["error"]["move"], result.errors[0][0]) == (1, None, code)


def test_our_records_replay_after_the_deck_is_gone():
    shutil.copytree(SAMPLE, "deck")
    run("simulate", "deck", "--games", 1, "--records", "games")
    (path,) = Path("games").iterdir()
    before = run("replay", path, "--json").json
    assert json.loads(path.read_text("utf-8"))["deck"] == "../deck"
    shutil.rmtree("deck")
    assert run("replay", path, "--json").json == before
    assert before["ending"]


def test_verify_counts_each_rule_and_saves_a_game_that_shows_a_hole():
    result = run("verify", SAMPLE, "--games", 40, "--records", "holes", "--json")
    assert [rule["id"] for rule in result.json["rules"]] == [f"T{n}" for n in range(1, 23)]
    assert result.status == 0 and result.found("endless-withhold")
    assert run("replay", result.json["files"][0]).status == 0
    text = run("verify", SAMPLE, "--games", 40)
    assert (text.out + text.err).count("endless-withhold") == 1
    assert "Never came up: T4." in run("verify", "trumps", "--games", 60).out


def test_verify_fails_when_a_rule_is_broken(monkeypatch):
    audit = Audit()
    audit.check("T7", False, "the lower value won")
    monkeypatch.setattr(GAMES["trumps"].engine(), "audit", lambda *_: audit)
    result = run("verify", SAMPLE, "--json")
    assert (result.status, [rule["id"] for rule in result.json["rules"] if not rule["ok"]]) == (1, ["T7"])


def test_verify_counts_the_findings_past_the_cap():
    folder = deck("name,x\n" + "".join(f"C{n},{n}\n" for n in range(60)), 'format = 1\npartnerships = "groups.csv"')
    write("deck/groups.csv", "group,members\nAll," + ";".join(f"C{n}" for n in range(60)))
    assert run("verify", folder, "--games", 1, "--json").json["omitted"] == {"endless-withhold": 60 * 59 // 2 - 1000}


@pytest.mark.parametrize(
    ("words", "first"),
    [
        (["trumps", "t20"], "T20"),
        (["lockup", "count-out"], "L20"),
        (["rumble", "over the top rope"], "B2"),
        (["rumble", *["throw", "opponent", "out", "of", "the", "ring"]], "B2"),
    ],
)
def test_rules_finds_ids_and_players_words(words, first):
    assert run("rules", *words, "--json").json["rules"][0]["id"] == first


def test_rules_says_when_nothing_matches():
    assert run("rules", "trumps", "T99", "--json").status == 1
    assert run("rules", "chess").status == 2
