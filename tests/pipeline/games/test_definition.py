"""Every command, on a game that is defined in one file of the tests."""

import json
import multiprocessing
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from pipeline import workers
from pipeline.diagnostics import Report
from pipeline.games import GAMES
from pipeline.jobs.new import new_deck
from tests.helpers import build, deck, run, texts, validate
from tests.pipeline.games.pontoon import Pontoon, PontoonGame, PontoonState

CARDS = "name,points,count\nOne,1,3\nTwo,2,3\nThree,3,2\nFour,4,2\n"
SETTINGS = 'format = 1\ntitle = "Sixes"\ngame = "pontoon"\n'


@pytest.fixture
def sixes(monkeypatch):
    """Only this process knows the name, and only this value knows the goal."""
    monkeypatch.setitem(GAMES, "pontoon", Pontoon("pontoon", goal=6))
    return deck(CARDS, SETTINGS)


def test_its_schema_checks_the_cards(sixes):
    assert validate(sixes).status == 0
    assert validate(deck(CARDS + "Nil,0,1\n", SETTINGS)).errors == [("bad-value", 6, "points")]


def test_verify_runs_the_general_checks_and_says_that_there_is_no_referee(sixes):
    result = run("verify", sixes, "--games", 3, "--json")
    assert (result.status, result.json["games"], result.json["rules"]) == (0, 3, [])
    assert [check["ok"] and check["checks"] > 0 for check in result.json["checks"]] == [True] * 6
    assert "Pontoon has no referee" in result.found("not-verified")[0]["message"]


def test_verify_catches_a_fault_with_no_referee(sixes, monkeypatch):
    monkeypatch.setattr(PontoonState, "census", lambda state: Counter(state.pack))
    result = run("verify", sixes, "--games", 3)
    assert (result.status, "A card was made or lost" in result.err) == (1, True)
    assert result.out.endswith("Sixes: 4 of 6 checks held in 3 games, with no referee.\n")


def test_verify_does_not_count_a_check_that_never_ran_as_held(sixes, monkeypatch):
    monkeypatch.delattr(PontoonState, "census")
    assert run("verify", sixes, "--games", 3).out.endswith("5 of 6 checks held in 3 games, with no referee.\n")


@pytest.mark.parametrize("players", [1, 4])
def test_it_is_held_to_its_numbers_of_players(sixes, players):
    result = run("simulate", sixes, "--games", 1, "--players", players)
    assert (result.status, f"Pontoon is for 2 to 3 players, not {players}." in result.err) == (2, True)


def test_verify_names_an_ending_that_the_game_does_not_list(sixes, monkeypatch):
    monkeypatch.setattr(PontoonGame, "endings", ("draw",))
    assert "ends as 'win', which is not among the game's `endings`" in run("verify", sixes, "--games", 9).err


def test_spawned_workers_rebuild_it(sixes, monkeypatch):
    flags, methods = ("simulate", sixes, "--games", 60, "--bots", "greedy", "--json"), []
    alone = run(*flags, "--workers", 1).json
    monkeypatch.setattr(workers, "_START_METHOD", "spawn")
    monkeypatch.setattr(workers, "_WORTH_A_POOL", 0)
    monkeypatch.setattr(
        multiprocessing, "get_context", lambda way, get=multiprocessing.get_context: methods.append(way) or get(way)
    )
    assert (run(*flags, "--workers", 2).json, methods) == (alone, ["spawn"])
    monkeypatch.setitem(GAMES, "pontoon", Pontoon("pontoon"))
    assert run(*flags, "--workers", 1).json != alone


def test_balance_claims_nothing_of_a_roster_or_a_lead(sixes):
    sections = run("balance", sixes, "--games", 20, "--workers", 1, "--out", "out", "--json").json["sections"]
    assert [section["key"] for section in sections] == ["seats", "skill", "course", "endings", "players"]
    assert not [word for word in ("wrestler", "character", "lead", "comeback") if word in json.dumps(sections).lower()]
    assert [row[0] for row in sections[-1]["blocks"][0]["rows"]] == ["2", "3"]


def test_tune_says_that_it_has_no_measure(sixes):
    result = run("tune", sixes, "--free", "points", "--out", "tuned")
    assert (result.status, "Pontoon has no measure" in result.err, Path("tuned").exists()) == (2, True, False)


def test_a_played_game_hides_the_other_hand_and_replays_without_its_deck(sixes):
    played = run("play", sixes, "--seed", 1, "--save", "game.json", typed="draw\nstop\n").out
    assert "Player 1 draws" in played and "Your hand" in played and "Player 2 draws" not in played
    (sixes / "cards.csv").unlink()
    told = run("replay", "game.json").out
    assert (
        "Player 2 draws" in told and told.splitlines()[-1].startswith("Game over") and told.splitlines()[-1] in played
    )


def test_its_rulebook_is_made_from_its_rules(sixes):
    build(sixes)
    text = " ".join(" ".join(texts("out/rules.pdf")).split())
    assert all(words in text for words in ("Sixes", "10 cards", "P2 Winning", "at most 6 points", "Ana stops."))


def test_a_game_with_no_starter_gets_the_plain_one():
    new_deck(Path("mine"), "pontoon", Pontoon.starter, Report())
    settings = Path("mine/deck.toml").read_text()
    assert 'game = "pontoon"' in settings and "print only" not in settings


@pytest.mark.parametrize("arguments", [["--help"], ["build", "trumps", "--as", "rules"]])
def test_a_command_loads_no_other_game_and_no_study(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "deckwright", *arguments]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    loaded = {line.rpartition("|")[2].strip() for line in lines}
    unwanted = {
        name for name in loaded for word in ("lockup", "rumble", "pipeline.study", "numpy", "pandas") if word in name
    }
    listed = ("", ".entry_command", ".live", ".live.command")  # help lists those commands
    assert unwanted == {f"pipeline.games.rumble{each}" for each in listed}
