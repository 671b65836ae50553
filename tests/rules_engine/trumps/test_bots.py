from rules_engine.core import Rng
from rules_engine.trumps.game import GAME
from tests.rules_engine.trumps.helpers import deck, play


def move(bot, state):
    return GAME.bot(bot)(state.view(state.to_move), state.legal_moves(), Rng(0))


def test_greedy_goes_by_cards_beaten_and_not_by_size():
    cards = {"a": [900, 2, 5], "b": [950, 1, 1], "c": [990, 3, 9], "d": [100, 1, 2]}
    assert move("greedy", play("abcd", snapshot=deck(cards))) == "choose y"
    assert move("greedy", play("acbd", snapshot=deck(cards, low="xy"))) == "choose x"
    assert move("greedy", play("abcdd", snapshot=deck(cards, low="x", counts={"d": 2}))) == "choose y"


def test_greedy_withholds_until_play_only_goes_round():
    moves = ["x", "x", "withhold", "x"]
    assert move("greedy", play("deba", *moves[:2])) == "withhold"
    assert move("greedy", play("deba", *moves)) == "surrender"


def test_greedy_never_surrenders_its_last_card():
    assert move("greedy", play("ba", *["x", "withhold"] * 3, "x")) == "withhold"


def test_the_counter_plays_against_a_card_that_it_has_seen():
    # After the withhold a lies face up, and d beats it only in x. Against the pack, y is its better stat.
    state = play("badefg", "x", "withhold")
    assert (move("greedy", state), move("counter", state)) == ("choose y", "choose x")


def test_the_counter_leaves_out_the_cards_that_have_gone():
    cards = deck({"a": [5, 5], "b": [1, 9], "c": [2, 8], "d": [3, 7], "e": [9, 1], "f": [8, 2], "g": [4, 6]})
    state = play("cbdgaef", "x", "y", snapshot=cards)
    assert (move("greedy", state), move("counter", state)) == ("choose x", "choose y")


def test_the_counter_steals_to_save_a_hopeless_card():
    assert move("counter", play("acbd", snapshot=deck({"a": [1], "b": [2], "c": [3], "d": [4]}, ["b d"]))) == "steal"
