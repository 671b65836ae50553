"""Simulation against truth: on a small deck, every deal can be played out."""

from collections import Counter
from functools import cache
from itertools import permutations
from math import sqrt

import pytest

from rules_engine.core import play_game
from rules_engine.trumps.game import GAME
from tests.rules_engine.trumps.helpers import deck

CARDS = {"a": (7, 1, 3), "b": (6, 4, 3), "c": (2, 7, 1), "d": (4, 4, 6), "e": (1, 2, 7), "f": (4, 6, 2), "g": (3, 3, 3)}
DECK = deck(CARDS, ["a b", "b c d"], low="z")


def table_for(players):
    return GAME.table(DECK, players, options={"max_rounds": 30})


def outcome(table, seed, game, deal=None):
    state = table.start()
    if deal:
        state.play(" ".join(["shuffle", *deal]))
    play_game(state, [GAME.bot("greedy")] * table.players, seed, game)
    return state.winners[0] if state.winners else state.ending


@cache
def exact_shares(players):
    """Greedy bots draw no numbers, so the deal settles the game."""
    table = table_for(players)
    outcomes = Counter(outcome(table, 0, 0, deal) for deal in permutations(CARDS))
    return {key: count / 5040 for key, count in outcomes.items()}


def assert_agrees(sampled, players):
    """Within the 99.9% interval, for each seat and each ending with no winner."""
    exact, games = exact_shares(players), sum(sampled.values())
    assert set(sampled) <= set(exact)
    for key, share in exact.items():
        assert abs(sampled.get(key, 0) / games - share) <= 3.29 * sqrt(share * (1 - share) / games)


@pytest.mark.parametrize("players", [2, 3])
def test_the_reference_engine_samples_the_exact_shares(players):
    table = table_for(players)
    assert_agrees(Counter(outcome(table, 1, game) for game in range(3000)), players)


@pytest.mark.parametrize("players", [2, 3])
def test_the_kernel_samples_the_exact_shares(players):
    kernel = pytest.importorskip("pipeline.games.trumps.kernel", reason="needs the fast extra")
    wins, endings, _ = kernel.play(table_for(players), ["greedy"] * players, 1, 0, 1_000_000)
    del endings["whole_pack"]
    assert_agrees({**dict(enumerate(wins)), **endings}, players)
