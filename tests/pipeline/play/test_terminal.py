import json
from pathlib import Path

import pytest

from pipeline.games import playable_games
from tests.helpers import SAMPLE, cards, run, write

DEAL = "shuffle ember duchess vesper comet juno gale anvil mako"


def dealt():
    return write("game.json", json.dumps({"format": 1, "deck": str(SAMPLE), "players": 2, "moves": [DEAL]}))


def moves(path="game.json"):
    return json.loads(Path(path).read_text("utf-8"))["moves"]


@pytest.mark.parametrize("game", playable_games())
def test_a_whole_game_by_numbers_is_saved_for_replay(game):
    result = run("play", game, "--seed", 2, typed="hint\n" + "1\n" * 3000)
    assert (result.status, "Game over" in result.out, "bot would choose" in result.out) == (0, True, True)
    assert run("replay", f"output/{game}/game-1.json", "--json").json["ending"]


def test_it_shows_only_what_the_seat_may_see():
    shown = run("play", dealt(), typed="quit\n").out
    assert [card["name"] for card in cards(SAMPLE) if f"card: {card['name']}" in shown] == ["Ember Núñez"]
    assert not any(card["name"] in shown for card in cards(SAMPLE) if card["id"] != "ember")


def test_passing_the_keyboard_waits_before_showing_the_next_card():
    shown = run("play", dealt(), "--bots", "human,human", typed="\nsteal\n\nsteal\nquit\n").out
    assert shown.index("Pass the keyboard to Player 2") < shown.index("Your top card: The Duchess")
    assert "T20:" in shown
    assert moves() == [DEAL, "steal"]


def test_undo_takes_back_a_move_and_the_bots_answers():
    shown = run("play", dealt(), typed="undo\nchoose weight\nundo\n99\nrule T7\nquit\n").out
    assert all(words in shown for words in ("nothing to undo", "Undone", "from 1 to 6", "The attacker"))
    assert moves() == [DEAL]


def test_a_game_resumes_where_it_stopped_and_no_save_is_written_over():
    run("play", "trumps", "--seed", 4, "--save", "parts.json", typed="1\n")
    run("play", "parts.json", "--seed", 4, typed="1\n1\n")
    run("play", "trumps", "--seed", 4, "--save", "whole.json", typed="1\n1\n1\n")
    assert moves("parts.json") == moves("whole.json")
    assert run("play", "trumps", "--save", "whole.json").status == 1


@pytest.mark.parametrize("typed", ["reign days", "Reign_Days", "Choose REIGN_DAYS"])
def test_a_move_may_be_typed_in_any_case_and_without_its_verb(typed):
    run("play", dealt(), "--bots", "human,human", typed=f"\n{typed}\nquit\n")
    assert moves() == [DEAL, "choose reign_days"]


def test_words_that_name_no_move_make_none():
    assert run("play", dealt(), typed="choose\n-\nreign\nquit\n").out.count("Refused") == 3
    assert moves() == [DEAL]


def test_a_rule_is_looked_up_as_it_reads_in_this_format():
    shown = run("play", "rumble", "--seed", 1, "--option", "match=battle_royal", typed="rule S7\nrule S14\nquit\n").out
    assert "it deals no damage (B6)" in shown
    assert "B2 overrides S14" in shown


def test_a_record_with_only_a_snapshot_resumes():
    run("play", dealt(), typed="quit\n")
    saved = json.loads(Path("game.json").read_text("utf-8"))
    del saved["deck"]
    assert "Your top card: Ember Núñez" in run("play", write("my game.json", json.dumps(saved)), typed="quit\n").out
