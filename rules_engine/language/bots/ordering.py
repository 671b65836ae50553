"""Picks that settle only the order in which a player deals with some cards, as when a whole hand is played.

What the order gains shows within the turn, and would be lost in the luck of a long game. So such a pick is judged by
the position that follows it, and not by the result.
"""

from collections.abc import Sequence

from rules_engine.core import CHANCE, Rng
from rules_engine.language.bots.work import engine_work
from rules_engine.language.state import RulesState
from rules_engine.language.values import CardCopy

_LONGEST_TURN = 40  # moves


def is_ordering(samples: Sequence[RulesState], rng: Rng) -> tuple[bool, float]:
    """Whether the pick that these positions wait for is one, and the work of finding out."""
    work = 0.0
    for sample in samples:
        uses_all = _uses_every_option(state := sample.copy(), rng)
        work += 10 + engine_work(state) - engine_work(sample)
        if not uses_all:
            return False, work
    return True, work


def _uses_every_option(state: RulesState, rng: Rng) -> bool:
    """Play on at random. Is each card on offer picked at this line, before another player moves?"""
    m, seat = state.machine, state.to_move
    assert m.pick
    line, left = m.pick.line, list(m.pick.options)
    if not all(isinstance(option, CardCopy) for option in m.menu.values()):
        return False
    for _ in range(_LONGEST_TURN):
        if not left or state.to_move not in (seat, CHANCE):
            break
        move = state.sample_chance(rng) if state.to_move == CHANCE else rng.choice(list(m.menu))
        if state.to_move == seat and m.pick.line == line and m.menu[move] in left:
            left.remove(m.menu[move])
        state.apply(move)
    return not left
