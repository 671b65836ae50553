from collections import Counter
from itertools import permutations
from statistics import mean, median

import pytest

from rules_engine.core import Rng, play_game
from rules_engine.lockup.game import GAME
from tests.rules_engine.lockup.helpers import ONE_OF_EACH as ALL
from tests.rules_engine.lockup.helpers import match, play, snapshot_of


def finished(table, bots, game):
    play_game(state := table.start(), [GAME.bot(bot) for bot in bots], 0, game)
    return state


def pairings():
    return [GAME.table(snapshot_of(), seats=seats) for seats in permutations(GAME.roster(snapshot_of()), 2)]


@pytest.mark.parametrize(
    ("state", "move"),
    [
        (play(match(ALL, ALL), "pass"), "play jab 1"),
        (play(match(ALL, ALL, ALL, health=[20, 20, 4]), "pass"), "play slam 2"),
        (play(match(ALL, ALL), "pass, play slam 1"), "play counter"),
        (play(match(ALL, ALL, health=[20, 12]), "pass, play slam 1, pass"), "play cover 1"),
        (play(match(ALL, ALL), "pass, pass, play ropes 1"), "play ropes 1"),
        (play(match("rest", ALL), "pass, pass"), "pass"),
        (play(match(ALL, "jab jab jab slam lock rest cover"), "pass, play lock 1, pass"), "discard cover"),
    ],
    ids=["strikes first", "finishes", "reverses", "pins", "gets back in", "saves a heal", "digs for a reversal"],
)
def test_greedy_does_the_sensible_thing(state, move):
    assert GAME.bot("greedy")(state.view(state.to_move), state.legal_moves(), Rng(0)) == move


@pytest.mark.parametrize(
    ("stronger", "weaker", "share", "step"), [("greedy", "random", 0.9, 1), ("search", "greedy", 0.6, 2)]
)
def test_each_bot_beats_the_one_before(stronger, weaker, share, step):
    """Each deal is played from both seats, so that equal bots would win just half."""
    wins = [
        seat in finished(table, bots, game).winners
        for game, table in list(enumerate(pairings()))[::step]
        for seat, bots in enumerate(((stronger, weaker), (weaker, stronger)))
    ]
    assert mean(wins) > share


def test_the_bundled_deck_is_balanced_under_greedy_bots():
    tables, each = pairings(), 120
    wins, endings, turns = Counter(), Counter(), []
    for game in range(len(tables) * each):
        state = finished(tables[game % len(tables)], ("greedy", "greedy"), game)
        wins.update(state.terms.seats[seat] for seat in state.winners)
        endings[state.ending] += 1
        turns.append(state.turns)
    assert len(wins) == 6
    assert all(0.45 <= won / (10 * each) <= 0.55 for won in wins.values()), wins
    assert set(endings) == {"knockout", "submission", "pinfall", "count_out"}
    assert max(endings.values()) < 0.6 * len(turns)
    assert 14 <= median(turns) <= mean(turns) <= 24
    assert mean(10 <= length <= 30 for length in turns) > 0.65
