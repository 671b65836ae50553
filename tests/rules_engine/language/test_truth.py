"""The bundled classics, against what is known of them."""

import json
from fractions import Fraction
from functools import cache
from itertools import permutations

import pytest

from rules_engine.core import CHANCE, OVER, Rng, play_game, random_bot
from rules_engine.core.checks import CHECKS, check_game
from rules_engine.language import HIDDEN, RulesGame
from tests.rules_engine.language.making import ROOT, folder_game, play, table_of
from tests.rules_engine.language.open_spiel_games import FIXTURE, assert_same


@cache
def bundled(name):
    return folder_game(ROOT / "card_data" / name)


def endings(state, chance=Fraction(1)):
    if state.to_move == OVER:
        yield chance, state.summary()["values"]["score"][0]
        return
    deals = [" ".join(["shuffle", *order]) for order in permutations(["jack", "queen", "king"])]
    moves = deals if state.to_move == CHANCE else state.legal_moves()
    for move in moves:
        after = state.copy()
        after.play(move)
        yield from endings(after, chance / len(moves))


def test_kuhn_poker_has_30_endings_and_is_worth_an_eighth_to_the_first_seat():
    found = list(endings(play(bundled("kuhn"))))
    assert len(found) == 30
    assert sum(chance * won for chance, won in found) == Fraction(1, 8)


@pytest.mark.parametrize("theirs", json.loads(FIXTURE.read_text()), ids=lambda theirs: theirs["game"])
def test_a_game_of_open_spiels_matches_move_for_move(theirs):
    assert_same(bundled(theirs["game"]), theirs)


def test_after_the_pass_in_hearts_a_seat_knows_16_cards():
    state = play(bundled("hearts"), "random 1", "shuffle")
    for _ in range(12):
        state.apply(Rng(state.turns).choice(state.legal_moves()))
    for seat in range(4):
        view = state.view(seat)
        assert sum(card is not HIDDEN for slot in view.setting.piles for card in view.pile(slot)) == 16


@pytest.mark.parametrize(
    ("name", "players"), [("kuhn", 2), ("hearts", 4), ("crazy_eights", 3), ("stowaway", 3), ("honeyflow", 2)]
)
def test_a_bundled_game_passes_every_check_and_its_audit(name, players):
    game = RulesGame(bundled(name).snapshot)
    game.bots = {"random": random_bot, "greedy": random_bot, **game.designer_bots}  # the others have tests of their own
    audit = check_game(game, table_of(game, players), 0, 5 if name == "kuhn" else 1)
    assert (audit.broken, set(audit.checks)) == ({}, set(CHECKS))
    assert {finding.code for finding in game.audit(game.snapshot, 6).findings} <= {"unreached-rule"}


@pytest.mark.parametrize(("name", "players"), [("hearts", 4), ("crazy_eights", 2)])
def test_a_classics_own_bot_beats_random_play(name, players):
    game, wins = bundled(name), 0
    for number in range(30):
        state = table_of(game, players).start()
        play_game(state, [*game.designer_bots.values(), *[random_bot] * (players - 1)], 0, number)
        wins += 0 in state.winners
    assert wins > 30 / players * 1.4
