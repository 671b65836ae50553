"""The designer's own `bot_NAME` functions, as bots."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules_engine.core import Rng
from rules_engine.language import limits, runner
from rules_engine.language.errors import PlayFault, RulesError
from rules_engine.language.machine import DONE
from rules_engine.language.picks import NO_MORE, likeness
from rules_engine.language.state import RulesState
from rules_engine.language.values import describe
from rules_engine.language.view import RulesView


@dataclass(frozen=True)
class DesignerBot:
    """It runs on a state resampled for its seat, which is then thrown away. Its `random` draws on the bot's stream."""

    function: str

    def __call__(self, view: RulesView[RulesState], legal: Sequence[str], rng: Rng) -> str:
        return self.decide(view, rng)[0]

    def decide(self, view: RulesView[RulesState], rng: Rng) -> tuple[str, int]:
        """Its move, and the steps that it took."""
        m = view.sample(rng).machine
        assert m.pick
        menu, options = m.menu, (*m.pick.options, *[DONE] * (m.menu.get(DONE) is NO_MORE))
        m.fuel = m.steps_left = limits.MOVE_STEPS
        try:
            picked = runner.call(m, self.function, m.players[view.seat], options)
            while m.frames:
                picked = runner.resume(m, rng.choice(m.pick.options))
            for move, option in menu.items():
                if picked == DONE if option is NO_MORE else likeness(m, picked) == likeness(m, option):
                    return move, limits.MOVE_STEPS - m.fuel
            hint = _ONE_OF_A_LIST if picked and isinstance(picked, tuple) else _EVERY_PICK
            raise PlayFault(f"{self.function} returns {describe(picked)}, which is not one of its options.", hint)
        except runner.FAULTS as error:
            line = view.program.outline.functions[self.function].line
            raise RulesError([runner.explain(view.program, m, error, line)], view.record()) from None


_ONE_OF_A_LIST = "A bot picks one at a time. To give the first of a list, put [0] after it."
_EVERY_PICK = "A bot is asked at every pick of the game. End it with: return options[0]"
