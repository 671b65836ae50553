"""`replay`, `simulate`, `play`, `verify` and the API on a deck with a rules file."""

import json
import shutil
from pathlib import Path

import pytest

import deckwright
from pipeline import workers
from tests.helpers import CASES, run, write
from tests.pipeline.games.rules_file.own_games import FAULTY, HIGH_CARD, own


def fault_of(result):
    (fault,) = result.found("rules-error")
    return fault["file"], fault["row"]


@pytest.mark.parametrize("name", ["open-three-way", "two-players"])
def test_the_heist_records_give_their_expected_lines(name):
    record = CASES / f"heist/records/{name}.json"
    expected = json.loads(record.with_suffix(".expected").read_text())
    assert run("replay", record, "--json").json == deckwright.replay(record) == expected


def test_a_record_replays_after_its_deck_has_gone():
    wins = run("simulate", own(), "--games", 1, "--records", "games", "--json").json["wins"]
    shutil.rmtree("deck")
    assert run("replay", "games/game-0.json", "--json").json["winners"] == [seat for seat in (0, 1) if wins[seat]]


def test_the_faulty_rules_of_a_record_are_told_by_line():
    run("simulate", own(), "--games", 1, "--records", "games")
    write("bad.json", Path("games/game-0.json").read_text().replace("shuffle(deck)", "import os"))
    assert fault_of(run("replay", "bad.json", "--json")) == ("game.rules", 10)


def test_a_record_without_options_follows_the_decks():
    own(settings="[options]\nbonus = 10")
    write("game.json", json.dumps({"deck": "deck", "players": 2, "moves": ["shuffle low high low high", "0", "0"]}))
    assert run("replay", "game.json", "--json").json["state"]["values"]["score"] == [11, 12]


def test_the_default_table_is_one_that_the_game_allows():
    assert len(deckwright.load(own(HIGH_CARD.replace("2, 3", "3, 4"))).simulate(2)["wins"]) == 3


def test_a_worked_out_ending_is_counted():
    rules = HIGH_CARD.replace('"score"))', '"score"), ["early", "late"][1])')
    assert run("simulate", own(rules), "--games", 4, "--json").json["endings"] == {"late": 4}
    assert run("verify", "deck", "--games", 4).status == 0


@pytest.mark.parametrize("command", [["simulate"], ["verify"], ["balance"]])
def test_a_fault_in_play_comes_with_a_record_that_shows_it(command):
    result = run(*command, own(FAULTY.replace("[0, 1, 2]", "[0]")), "--games", 20, "--json")
    assert (result.status, fault_of(result)) == (1, ("game.rules", 17))
    shown = run("replay", result.found("rules-error")[0]["record"], "--json")
    assert (shown.status, fault_of(shown), shown.json["error"]["move"]) == (1, ("game.rules", 17), 1)
    assert "game.rules, line 17" in run("replay", result.found("rules-error")[0]["record"]).out


def test_a_spawned_worker_rebuilds_the_game_and_sends_its_fault_back(monkeypatch):
    monkeypatch.setattr(workers, "_START_METHOD", "spawn")
    monkeypatch.setattr(workers, "_WORTH_A_POOL", 0)
    rare = own(HIGH_CARD.replace("show(p.hand)", "show(p.hand)\n        assert random(range(900)) > 0"))
    one, two = (run("simulate", rare, "--games", 9000, "--json", "--workers", count) for count in (1, 2))
    assert fault_of(two) == ("game.rules", 16)
    assert one.json == two.json


def test_play_lets_a_number_pick_itself_and_saves_a_fault():
    result = run("play", own(FAULTY), "--bots", "human,human", "--seed", 1, "--save", "game.json", typed="\n2\n\n0\n")
    assert "  0. 0\n  1. 1\n  2. 2" in result.out
    assert (result.status, "game.rules, line 17" in result.err) == (1, True)
    assert json.loads(Path("fault-1.json").read_text())["moves"][1:] == ["2", "0"]
    assert json.loads(Path("game.json").read_text())["moves"][1:] == ["2"]


def test_verify_counts_rules_and_says_that_it_has_no_second_referee():
    result = run("verify", own(), "--games", 4, "--json")
    assert result.status == 0
    assert [(rule["id"], rule["checks"]) for rule in result.json["rules"]] == [("R1", 4), ("R2", 10)]
    assert "no second referee" in result.found("not-verified")[0]["message"]
    assert all(check["ok"] for check in result.json["checks"])


def test_verify_finds_a_fault_that_only_more_seats_meet():
    result = run("verify", own(HIGH_CARD.replace("show(p.hand)", "assert p.seat < 2")), "--games", 6, "--json")
    assert fault_of(result) == ("game.rules", 15)
    assert [rule["ok"] for rule in result.json["rules"]] == [True, False]


def test_verify_warns_of_leaks_and_dead_rules_and_saves_the_games():
    rules = HIGH_CARD.replace("show(p.hand)", 'if bonus > 99:\n            "Never."')
    result = run("verify", own(rules), "--games", 20, "--records", "holes", "--json")
    assert (result.status, set(result.warnings)) == (0, {"hidden-leak", "unreached-rule"})
    assert result.found("unreached-rule")[0]["row"] == 16
    assert result.found("hidden-leak")[0]["record"] in result.json["files"]
    assert run("replay", *result.json["files"]).status == 0


@pytest.mark.parametrize(
    ("code", "line"), [("hidden-leak", "pass"), ("endless-game", "while True:\n            choose(p, [0, 1])")]
)
def test_a_leak_or_an_endless_game_is_saved_unasked(code, line):
    rules = HIGH_CARD.replace("show(p.hand)", line) + "max_moves = option(40)\n"
    (found, *_) = run("verify", own(rules), "--games", 20, "--json").found(code)
    assert run("replay", found["record"]).status == 0


@pytest.mark.parametrize(
    ("declared", "test", "named"),
    [
        ("a = option(False)\nb = option(False)", "not (a and b)", "a = True and b = True"),
        ('mode = option("short")', 'mode == "short"', "mode = something else"),
    ],
)
def test_verify_tries_options_in_pairs_and_a_word_that_the_rules_never_name(declared, test, named):
    rules = HIGH_CARD.replace("show(p.hand)", f"show(p.hand)\n        assert {test}") + declared
    (found,) = run("verify", own(rules), "--games", 12, "--json").found("rules-error")
    assert (found["severity"], named in found["message"]) == ("warning", True)


@pytest.mark.parametrize(
    ("pile", "most", "severities"), [("stall", 1, ["warning"]), ("p.hand", 1, ["note"]), ("stall", 2, [])]
)
def test_a_card_that_is_dealt_but_never_offered_is_unused(pile, most, severities):
    rules = f"""seats(1)
stall = pile("open")
player.hand = pile("open")
def game():
    p = players[0]
    deal(box, {pile}, 4)
    choose(p, [c for c in {pile} if c.power <= {most}])
"""
    found = run("verify", own(rules), "--games", 3, "--json").found("unused-card")
    assert [each["severity"] for each in found] == severities
    assert all("High could never be picked, in 3 games: line 7" in each["message"] for each in found)


def test_effects_that_nothing_runs_are_doubted():
    rules, table = f"{HIGH_CARD}def gain(me):\n    me.score += 1\n", "id,name,power,count,effect\na,A,1,3,gain\n"
    assert run("validate", own(rules, table), "--json").found("doubtful-rule")[0]["row"] == 19
    mended = rules.replace("show(p.hand)", "do(top(p.hand), p)")
    assert not run("validate", own(mended, table), "--json").found("doubtful-rule")
