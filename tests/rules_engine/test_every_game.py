"""Every bundled game passes the core's checks, at every table that its own tests list; and each check can fail."""

import json
from functools import cache
from importlib import import_module

import pytest

from pipeline.games import GAMES, playable_games
from pipeline.jobs.open import open_deck
from rules_engine.core import Choice, as_typed
from rules_engine.core.checks import CHECKS, check_game
from tests.helpers import deck, run

TABLES = [
    pytest.param(game, table, id=f"{game}-{index}")
    for game in playable_games()
    for index, table in enumerate(import_module(f"tests.rules_engine.{game}.tables").TABLES)
]
every_game = pytest.mark.parametrize("game", playable_games())


@cache
def snapshot_of(game):
    return json.loads(json.dumps(GAMES[game].data().snapshot(open_deck(f"bundled:{game}"))))


def table_of(game, **seating):
    return GAMES[game].engine().table(snapshot_of(game), **seating)


@pytest.mark.parametrize(("game", "seating"), TABLES)
def test_every_check_comes_up_and_holds(game, seating):
    audit = check_game(GAMES[game].engine(), table_of(game, **seating), 7)
    assert audit.broken == {}
    assert set(audit.checks) >= set(CHECKS)


@every_game
def test_verify_fails_when_a_seat_sees_what_its_rival_sees(game, monkeypatch):
    state = type(table_of(game).start())
    view = state.view
    monkeypatch.setattr(state, "view", lambda self, seat: view(self, seat if seat == self.to_move else 1 - seat))
    assert "secrets" in check_game(GAMES[game].engine(), table_of(game)).broken
    assert run("verify", game, "--games", 1).status == 1


@every_game
def test_a_menu_that_names_hidden_cards_is_a_leak(game, monkeypatch):
    table = table_of(game)
    monkeypatch.setattr(type(table), "choice", lambda self, state, move: Choice(move, as_typed(str(state.summary()))))
    assert set(check_game(GAMES[game].engine(), table).broken) == {"secrets"}


@pytest.mark.parametrize(
    ("check", "method", "broken"),
    [
        ("cards", "census", lambda sound: lambda state: sound(state) + type(sound(state))(["x"] * state.turns)),
        ("record", "log", lambda sound: lambda state, rule, *rest, **facts: sound(state, "L99", *rest, **facts)),
        ("record", "apply", lambda sound: lambda state, move: 1 / 0),
        ("moves", "check", lambda sound: lambda state, move: None),
    ],
)
def test_a_fault_is_put_down_to_its_check(check, method, broken, monkeypatch):
    table = table_of("lockup")
    state = type(table.start())
    monkeypatch.setattr(state, method, broken(getattr(state, method)))
    assert set(check_game(GAMES["lockup"].engine(), table).broken) == {check}


def test_a_copy_that_shares_its_hands_is_caught(monkeypatch):
    table = table_of("lockup")
    state = type(table.start())
    copy = state.copy

    def shallow(self):
        twin = copy(self)
        twin.hands = self.hands
        return twin

    monkeypatch.setattr(state, "copy", shallow)
    assert "copies" in check_game(GAMES["lockup"].engine(), table).broken


def test_a_bot_that_makes_an_illegal_move_is_caught(monkeypatch):
    monkeypatch.setitem(GAMES["lockup"].engine().bots, "search", lambda view, legal, rng: "cheat")
    assert set(check_game(GAMES["lockup"].engine(), table_of("lockup")).broken) == {"bots"}


def test_verify_counts_checks_for_each_sentence_and_names_the_untested():
    table = "name,type,damage,health,count\nAda,wrestler,,500,\nJab,strike,1,,9\nDuck,reversal,,,1\n"
    result = run("verify", deck(table, 'format = 1\ngame = "lockup"\n'), "--games", 3, "--json")
    tested = {card["id"]: [each["checks"] > 0 for each in card["sentences"]] for card in result.json["cards"]}
    # With no pin card and no submission, nobody rolls two dice or breaks a hold.
    assert tested == {"ada": [True, False], "jab": [True, True], "duck": [True, False]}
    assert [each["cards"] for each in result.found("untested-text")] == [["ada"], ["duck"]]
    assert "of Duck to the test: “Or, on your turn, break a hold on you.”" in run("verify", "deck", "--games", 3).out
