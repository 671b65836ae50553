"""The bots `greedy` and `search`, which fit any rules file. docs/bots.md says how they work.

cards, probes and features turn what a seat knows into numbers; goal says what to play for; model scores moves and
positions by those numbers; learning fits a model by self-play; search looks ahead with one.
"""

from collections.abc import Mapping, Sequence

from rules_engine.core import Bot, Rng
from rules_engine.language.bots.learning import learn
from rules_engine.language.bots.model import Model, ModelJson
from rules_engine.language.bots.search import search
from rules_engine.language.state import RulesState, RulesTerms
from rules_engine.language.view import RulesView

_KEPT = 4
_SHARPNESS = 8.0  # greedy all but always takes its best move; the rest keeps games without chance from being all alike


class LearntBots:
    """`greedy` and `search`. Unless given what `learnt_at` found, they learn at their first move at a table."""

    def __init__(self, learnt: ModelJson | None = None, effort: float = 1.0) -> None:
        """`effort` is the share of the usual work that they give to learning and to each search."""
        self.by_name: Mapping[str, Bot] = {"greedy": self.greedy, "search": self.search}
        self._given, self._effort = learnt, effort
        self._learnt: dict[tuple[object, ...], ModelJson] = {}  # by table
        self._last: tuple[RulesTerms, Model] | None = None

    def learnt_at(self, terms: RulesTerms) -> ModelJson:
        """What self-play teaches at this table, as JSON values. It takes seconds, so the last few are kept."""
        key = repr(terms.program.source), len(terms.setting.players), repr(terms.options)
        if key not in self._learnt:
            self._learnt = dict([*self._learnt.items()][-_KEPT:]) | {key: learn(terms, self._effort)}
        return self._learnt[key]

    def _model(self, terms: RulesTerms) -> Model:
        if self._last is None or self._last[0] is not terms:
            self._last = terms, Model.from_json(terms, self._given or self.learnt_at(terms))
        return self._last[1]

    def greedy(self, view: RulesView[RulesState], legal: Sequence[str], rng: Rng) -> str:
        state = view.unmasked()
        model, m = self._model(state.terms), state.machine
        return list(m.menu)[model.choose(m, model.appraise(state, rng).scores, rng, _SHARPNESS)]

    def search(self, view: RulesView[RulesState], legal: Sequence[str], rng: Rng) -> str:
        return search(self._model(view.unmasked().terms), view, legal, rng, self._effort)
