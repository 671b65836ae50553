"""The kernel plays the reference engine's very games."""

import os
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine.core import SetupError, play_game
from rules_engine.trumps.game import GAME
from tests.rules_engine.trumps.helpers import LADDER, deck, decks, large_deck

kernel = pytest.importorskip("pipeline.games.trumps.kernel", reason="needs the fast extra")


def reference(table, bots, seed, first, count):
    wins, endings, decisions = [0] * table.players, Counter(), 0
    for game in range(first, first + count):
        state = table.start()
        decisions += play_game(state, [GAME.bot(bot) for bot in bots], seed, game)
        endings[state.ending] += 1
        for seat in state.winners:
            wins[seat] += 1
    return wins, dict(endings), decisions


@st.composite
def runs(draw):
    snapshot = draw(decks(fewest=2))
    size = sum(card["count"] for card in snapshot["cards"])
    players = draw(st.just(2) | st.integers(2, size))
    options = {
        "partnerships": draw(st.sampled_from([None, True, False])) if players == 2 else None,
        "steal_after_win": draw(st.booleans()),
        "max_rounds": draw(st.sampled_from([60, 200, 7, 1])),
    }
    bots = draw(st.lists(st.sampled_from(kernel.BOTS), min_size=players, max_size=players))
    seed, first = draw(st.integers(-(2**70), 2**70)), draw(st.integers(0, 2**65))
    return GAME.table(snapshot, players, options=options), bots, seed, first, 12


@settings(max_examples=400, derandomize=True, deadline=None)
@given(runs())
def test_the_kernel_gives_the_reference_tallies(run):
    assert kernel.play(*run) == reference(*run)


@pytest.mark.parametrize("players", [2, 3, 70])
@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_more_groups_and_players_than_a_word_has_bits(players, bot):
    groups = [f"c{n % 70} c{(n * 7 + 1) % 70} c{(n * 11 + 2) % 70}" for n in range(150)]
    run = GAME.table(large_deck(70, 3, groups, spread=12), players), [bot] * players, -1, 2**64 - 3, 6
    assert kernel.play(*run) == reference(*run)


def test_no_games_give_empty_tallies():
    assert kernel.play(GAME.table(deck(LADDER)), ["random"] * 2, 0, 0, 0) == ([0, 0], {}, 0)


@pytest.mark.parametrize(("bots", "words"), [(["random"], "2 players"), (["random", "counter"], "no bot 'counter'")])
def test_bots_that_it_cannot_seat_are_refused(bots, words):
    with pytest.raises(SetupError, match=words):
        kernel.play(GAME.table(deck(LADDER)), bots, 0, 0, 1)


def test_it_loads_with_nowhere_to_cache():
    # This locator serves only code typed into IPython, so Numba finds no place for a cache.
    env = {**os.environ, "NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}
    code = "from pipeline.games.trumps.kernel_loops import play_duels; print(play_duels.stats.cache_path)"
    assert subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True).stdout == "None\n"
