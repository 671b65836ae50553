"""What bots learn at a table: a linear policy for each line that asks for a pick, and a linear value of a position."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from math import exp
from operator import mul
from typing import Any, NamedTuple, TypedDict

from rules_engine.core import Rng
from rules_engine.language.bots.cards import CardColumns, CardFacts, OptionFacts
from rules_engine.language.bots.features import Features, Reading, Relation, describe_options
from rules_engine.language.bots.gains import GAMBLE, UNTRIED, try_moves
from rules_engine.language.bots.goal import Goal
from rules_engine.language.bots.probes import Probes
from rules_engine.language.machine import TOGETHER, Machine
from rules_engine.language.state import RulesState, RulesTerms

Weights = dict[str, list[float]]  # weights, by name; a row that is missing is all 0
NOW, LATE = "now", "late"  # the rows of a value: the second counts for more as the game goes on
_GAMBLE_SCORE = 3.0  # what a gamble's gain of 1, the worth of a win, adds to a score before any learning
GAIN = "gain"  # the trait of a move that was tried out


@dataclass
class PickModel:
    """An option's score is each of its traits times the position's numbers, plus each gate times its relations."""

    features: Features
    stakes: str = UNTRIED  # see gains.py
    traits: Weights = field(default_factory=dict)
    gates: Weights = field(default_factory=dict)
    value: Weights = field(default_factory=dict)  # what this pick's own numbers add to the value of the position


class Appraisal(NamedTuple):
    """The scores of a pick's moves, in the menu's order, with what they were made from."""

    scores: list[float]
    pick: PickModel | None = None
    position: Sequence[float] = ()
    options: Sequence[OptionFacts] = ()
    relations: Sequence[Sequence[float]] = ()
    work: float = 3.0


class ModelJson(TypedDict):
    """What a Model has learnt, as JSON values."""

    columns: CardColumns
    goal: Sequence[Any]  # the fields of a Goal
    length: float
    picks: list[list[Any]]
    overview: Sequence[Any]  # the fields of each Reading
    value: Weights


class Model:
    def __init__(self, terms: RulesTerms, columns: CardColumns) -> None:
        self.probes = Probes(terms.setting, CardFacts(terms.program, terms.setting, columns))
        self.goal = Goal([[player.seat] for player in terms.setting.players])
        self.length = 100.0  # the players' moves in a usual game
        self.picks: dict[int, PickModel] = {}  # by line
        self.overview = Features(self.probes, ())  # it reads hidden cards too, so no move may rest on it in a true game
        self.value: Weights = {}

    def appraise(self, state: RulesState, rng: Rng) -> Appraisal:
        """It reads only what the seat that is to pick knows."""
        m = state.machine
        assert m.pick
        if (pick := self.picks.get(m.pick.line)) is None:
            return Appraisal([0.0] * len(m.menu))
        options = describe_options(self.probes, m, m.pick.seat)
        position, relations = pick.features.of(m, m.pick.seat, options)
        scores, worths, traits, gates = [], dict[str, float](), pick.traits, pick.gates
        gains, work, _ = try_moves(state, self.goal, pick.stakes, rng)
        for at, gain in enumerate(gains):
            if gain:
                options[at] = options[at]._replace(traits=[*options[at].traits, (GAIN, max(-2, min(2, 2 * gain)))])
            option, score = options[at], _GAMBLE_SCORE * gain if pick.stakes == GAMBLE else 0.0
            for name, amount in option.traits:
                if name in traits:
                    if name not in worths:
                        worths[name] = sum(map(mul, traits[name], position))
                    score += amount * worths[name]
            scores.append(score)
        for at, numbers in enumerate(relations):
            for name, amount in options[at].gates:
                if name in gates:
                    scores[at] += amount * sum(map(mul, gates[name], numbers))
        work += 8 + pick.features.work + len(worths) * (0.4 + len(position) / 30)
        work += len(options) * (2 + len(pick.features.relations) / 5)
        return Appraisal(scores, pick, position, options, relations, work)

    def likings(self, m: Machine) -> list[float]:
        """Quick scores for a pick that has been learnt, from its options alone."""
        assert m.pick
        traits = self.picks[m.pick.line].traits
        return [
            sum([amount * traits[name][0] for name, amount in option.traits if name in traits])
            for option in describe_options(self.probes, m, m.pick.seat)
        ]

    def choose(self, m: Machine, scores: Sequence[float], rng: Rng, sharpness: float) -> int:
        """Draw a move's index. Rivals' secret picks stay mixed, and a game that drags on is played more loosely."""
        if m.pick and m.pick.kind == TOGETHER and len(self.goal.sides[0]) < len(m.players):
            sharpness = min(sharpness, 1.5)
        return draw(odds(scores, sharpness * min(1.0, 4 * self.length / (m.turns + 1))), rng)

    def lateness(self, m: Machine) -> float:
        return min(m.turns / self.length, 1.5) * 2 - 1

    def worth(self, m: Machine, seat: int, seen: Appraisal, overview: Sequence[float]) -> float:
        """The result that a seat can expect, given its pick if it has one, and the numbers of `self.overview`."""
        worth = self.goal.lead(m, seat) + sum(map(mul, self.value.get(NOW, ()), overview))
        worth += self.lateness(m) * sum(map(mul, self.value.get(LATE, ()), overview))
        return worth + (sum(map(mul, seen.pick.value.get(NOW, ()), seen.position)) if seen.pick else 0.0)

    def as_json(self) -> ModelJson:
        picks = [
            [line, p.features.readings, p.features.relations, p.stakes, *map(_rounded, (p.traits, p.gates, p.value))]
            for line, p in self.picks.items()
        ]
        return {
            "columns": self.probes.facts.columns, "goal": self.goal, "length": self.length, "picks": picks,
            "overview": self.overview.readings, "value": _rounded(self.value),
        }  # fmt: skip

    @classmethod
    def from_json(cls, terms: RulesTerms, saved: ModelJson) -> "Model":
        def features(readings: Sequence[Any], relations: Sequence[Any] = ()) -> Features:
            return Features(
                model.probes,
                [Reading(tuple(probe), *rest) for probe, *rest in readings],
                [Relation(tuple(probe), *rest) for probe, *rest in relations],
            )

        model = cls(terms, saved["columns"])
        model.goal, model.length, model.value = Goal(*saved["goal"]), saved["length"], saved["value"]
        model.overview = features(saved["overview"])
        for line, readings, relations, *rows in saved["picks"]:
            model.picks[line] = PickModel(features(readings, relations), *rows)
        return model


def _rounded(rows: Weights) -> Weights:
    return {name: [round(weight, 4) for weight in row] for name, row in rows.items() if any(row)}


def odds(scores: Sequence[float], sharpness: float = 1.0) -> list[float]:
    best = max(scores)
    return [exp((score - best) * sharpness) for score in scores]


def draw(weights: Sequence[float], rng: Rng) -> int:
    sums = list(accumulate(weights))
    return bisect(sums, sums[-1] * rng.below(1 << 30) / (1 << 30))
