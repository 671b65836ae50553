from collections import Counter
from itertools import permutations

from rules_engine.core import Rng, play_game
from rules_engine.rumble.engine.turn import MOST_PLAYS
from rules_engine.rumble.game import GAME
from tests.rules_engine.rumble.helpers import bundled, card, play, scene, star

RANDOM, GREEDY, SEARCH = GAME.bots.values()


def choice(bot, state):
    return bot(state.view(state.to_move), state.legal_moves(), Rng(0))


def test_greedy_beats_random():
    table, wins = GAME.table(bundled(), seats=["kiln", "kiln"]), 0
    for game in range(40):
        state = table.start()
        play_game(state, [GREEDY, RANDOM] if game % 2 else [RANDOM, GREEDY], 0, game)
        wins += state.winners == (1 - game % 2,)
    assert wins >= 32


def test_search_sees_a_win_that_greedy_misses():
    state = scene(
        card("ten", "strike", 0, 1, "only if hand >= 2; count out target with arsenal <= 9"),
        hands=["ten slam"],
        rings=["slam"],
        sizes=[0, 9],
    )
    state.terms.arsenals = (("ten", "slam", "slam"), ("junk",) * 9)  # what the scene holds, for sampling
    assert (choice(GREEDY, state), choice(SEARCH, state)) == ("play slam 1", "play ten 1")


def test_greedy_hits_the_weakest_and_spares_its_partner():
    state = scene(hands=["jab", "", "nope"], sizes=[9, 30, 1, 20], players=4, teams="x,y,x,y")
    assert choice(GREEDY, state) == "play jab 3"
    state.players[0].hand = ["rest"]
    assert choice(GREEDY, play(state, "play rest, pass")) == "pass"


def test_greedy_leaves_a_loop():
    state = scene(star("a", 9, "activate: look at top 1"))
    while state.turns == 1:
        plays = state.plays
        state.play(choice(GREEDY, state))
    assert 0 < plays < MOST_PLAYS


def test_each_bundled_deck_wins_40_to_60_percent_under_greedy_bots():
    wins, each = Counter(), 16
    pairs = list(permutations(GAME.roster(bundled()), 2))
    for number, seats in enumerate(pairs):
        table = GAME.table(bundled(), seats=seats)
        for game in range(each):
            state = table.start()
            play_game(state, [GREEDY] * 2, number, game)
            wins.update(seats[seat] for seat in state.winners)
    assert len(wins) == 8
    assert all(0.4 <= won / (14 * each) <= 0.6 for won in wins.values()), wins
