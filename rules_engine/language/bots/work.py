"""The bots' measure of work. A unit is about a microsecond, but is counted and never timed, so all machines agree."""

from rules_engine.language import limits
from rules_engine.language.machine import Machine
from rules_engine.language.state import RulesState


def engine_work(state: RulesState) -> float:
    """The work of the game so far."""
    steps = limits.GAME_STEPS + limits.STEPS_EARNED * state.turns - state.machine.steps_left
    return 3 * state.turns + steps / 50


def resampling_work(m: Machine) -> float:
    return 30 + len(m.where) * (1 + len(m.players) / 5) + len(m.slots) / 5
