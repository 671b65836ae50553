"""How many games of a rules file a study can afford. It counts work, not time, so all machines agree.

Work is in seconds of one ordinary core, as reckoned from the moves, steps and choices of a few games.
"""

from typing import NamedTuple

from pipeline.study.experiment import Experiment
from rules_engine.core import CHANCE, OVER, Rng
from rules_engine.language import RulesState, limits

_MOVE, _STEP, _CARD = 25e-6, 3e-8, 4e-7  # a card's share is paid at each move
_GREEDY_CHOICE, _GREEDY_OPTION, _SEARCH_CHOICE = 60e-6, 6e-6, 0.05
_PILOT_GAMES, _PILOT_WORK = 8, 1.0


class GameCost(NamedTuple):
    """The work of one game with greedy bots in every seat, and what each seat adds by having `search`."""

    greedy: float
    search: float


def game_cost(experiment: Experiment) -> GameCost:
    table, bots = experiment.setup().rebuild()
    work, choices, games = 0.0, 0, 0
    while games < _PILOT_GAMES and work < _PILOT_WORK:
        state, rng = table.start(), Rng.stream(0, games, 0)
        assert isinstance(state, RulesState)
        while (seat := state.to_move) != OVER:
            legal, steps = state.legal_moves(), state.machine.steps_left
            if seat == CHANCE:
                state.apply(state.sample_chance(rng))
            else:
                state.apply(bots[seat](state.view(seat), legal, rng) if len(legal) > 1 else legal[0])
                steps += limits.STEPS_EARNED
            move = _MOVE + _STEP * (steps - state.machine.steps_left)
            work += move + _CARD * len(state.machine.where)
            if len(legal) > 1:  # at some picks, a bot tries each option
                work += _GREEDY_CHOICE + len(legal) * (_GREEDY_OPTION + move / 4)
                choices += 1
        games += 1
    return GameCost(max(work / games, _MOVE), _SEARCH_CHOICE * choices / games / table.players)
