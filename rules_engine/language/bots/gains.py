"""Trying each move of a pick on resampled cards, to see what it gains at once. It is slow, so few picks get it.

A pick's stakes are GAMBLE if much turns at once on hidden cards or the game's end, as in naming a rival's card; a bot
trusts such a gain from the start. They are SURE if the gain is large but known, as in buying points; a bot must learn
what that is worth, since an investment shows as a loss.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rules_engine.core import OVER, Rng
from rules_engine.language.bots.goal import Goal
from rules_engine.language.bots.work import engine_work, resampling_work
from rules_engine.language.machine import TOGETHER
from rules_engine.language.state import RulesState

UNTRIED, SURE, GAMBLE = "untried", "sure", "gamble"
_MOST_MOVES = 64
_GAMBLE_TRIES, _MOST_WORLDS = 16, 3  # a gamble with few moves is tried on several deals
_HIGH_STAKES = 0.12  # the average gap between the best move and the worst, where a win is worth 1


class Gains(NamedTuple):
    amounts: Sequence[float]  # in the menu's order, over the average move
    work: float = 0.0
    may_end: bool = False


def try_moves(state: RulesState, goal: Goal, stakes: str, rng: Rng) -> Gains:
    m, seat = state.machine, state.to_move
    if stakes == UNTRIED or len(m.menu) > _MOST_MOVES or (m.pick and m.pick.kind == TOGETHER):
        return Gains([0.0] * len(m.menu))
    totals, work, may_end = dict.fromkeys(m.menu, 0.0), 0.0, False
    worlds = max(1, min(_MOST_WORLDS, _GAMBLE_TRIES // len(totals))) if stakes == GAMBLE else 1
    for _ in range(worlds):
        world = state.redeal(seat, rng)
        work += resampling_work(m)
        for move in totals:
            (after := world.copy()).apply(move)
            may_end |= after.to_move == OVER
            totals[move] += goal.result(after, seat) if after.to_move == OVER else goal.standing(after.machine, seat)
            work += 7 + engine_work(after) - engine_work(world)
    mean = sum(totals.values()) / len(totals)
    return Gains([round((total - mean) / worlds, 6) for total in totals.values()], work, may_end)


def find_stakes(samples: Sequence[RulesState], goal: Goal, rng: Rng) -> tuple[str, float]:
    """The stakes of the pick that these positions wait for, and the work of finding them."""
    gaps, work = {GAMBLE: 0.0, SURE: 0.0}, 0.0
    for state in samples:
        one, other = (try_moves(state, goal, SURE, rng) for _ in range(2))
        gap = (max(one.amounts) - min(one.amounts)) / len(samples)
        gaps[GAMBLE] += gap * (one.may_end or one.amounts != other.amounts)
        gaps[SURE] += gap
        work += one.work + other.work
    return next((stakes for stakes, gap in gaps.items() if gap > _HIGH_STAKES), UNTRIED), work
