"""Trumps compiled with Numba: the reference engine's very games, for the `random` and `greedy` bots."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np

from pipeline.games.trumps.kernel_loops import ENDINGS, CardArrays, play_duels, play_round_tables
from rules_engine.core import SetupError, Table
from rules_engine.core.rng import MASK
from rules_engine.trumps.table import TrumpsTable

BOTS = ("random", "greedy")


def play(table: Table, bots: Sequence[str], seed: int, first: int, count: int) -> tuple[list[int], dict[str, int], int]:
    """Wins by seat, the endings that occurred, and decisions, over `count` games of a run from game `first` on."""
    if not isinstance(table, TrumpsTable):
        raise SetupError("The Trumps kernel plays only Trumps.")
    if len(bots) != table.players:
        raise SetupError(f"There are {table.players} players but {len(bots)} bots.")
    if unknown := [bot for bot in bots if bot not in BOTS]:
        raise SetupError(f"The fast engine has no bot {unknown[0]!r}. It has {' and '.join(BOTS)}.")
    terms = table.terms
    greedy = np.array([bot == "greedy" for bot in bots])
    wins, endings = np.zeros(table.players, np.int64), np.zeros(len(ENDINGS), np.int64)
    run = (
        _cards(table),
        greedy,
        terms.max_rounds,
        np.uint64(seed & MASK),
        np.uint64(first & MASK),
        count,
        wins,
        endings,
    )
    if table.players == 2:
        decisions = play_duels(*run, terms.partnerships, terms.steal_after_win)
    else:
        decisions = play_round_tables(*run)
    return wins.tolist(), {name: n for name, n in zip(ENDINGS, endings.tolist(), strict=True) if n}, decisions


@lru_cache(maxsize=1)  # a run comes in many chunks
def _cards(table: TrumpsTable) -> CardArrays:
    pack = table.terms.pack
    groups = [sorted(each) for each in pack.groups_of]
    return CardArrays(
        pack=np.array(pack.cards, np.uint32),
        ranks=np.array(pack.profiles, np.int32),
        best_stats=np.array(pack.best_stats, np.uint32),
        group_bits=np.array([sum({1 << group % 64 for group in each}) for each in groups], np.uint64),
        group_starts=np.array(list(accumulate(map(len, groups), initial=0)), np.uint32),
        groups=np.array([group for each in groups for group in each] if len(pack.groups) > 64 else [], np.uint32),
    )
