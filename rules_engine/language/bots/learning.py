"""Self-play: an actor-critic that follows the policy gradient, with advantages from TD(λ)."""

from collections.abc import Sequence
from itertools import chain, repeat
from math import copysign, sqrt
from operator import mul
from typing import NamedTuple

from rules_engine.core import CHANCE, OVER, Rng
from rules_engine.language.bots.cards import choose_columns
from rules_engine.language.bots.features import Features, describe_options, find_readings, find_relations
from rules_engine.language.bots.gains import SURE, UNTRIED, find_stakes
from rules_engine.language.bots.goal import find_goal, has_ended
from rules_engine.language.bots.model import (
    GAIN,
    LATE,
    NOW,
    Appraisal,
    Model,
    ModelJson,
    PickModel,
    Weights,
    draw,
    odds,
)
from rules_engine.language.bots.ordering import is_ordering
from rules_engine.language.bots.probes import HOLDINGS
from rules_engine.language.bots.work import engine_work
from rules_engine.language.errors import RulesError
from rules_engine.language.machine import Machine
from rules_engine.language.state import RulesState, RulesTerms

WORK = 5_000_000  # see work.py
_MOST_GAMES = 4000
_SAMPLES = 48  # the positions from which a pick's features are chosen
_BATCH = 64  # decisions between changes of the weights
_POLICY_RATE, _VALUE_RATE = 0.7, 0.07
_DOUBT = 2.0  # the standard errors of evidence that a weight of the policy needs before it leaves 0
_NARROWINGS = ((0.35, 14, 16), (0.7, 9, 10))  # after this share of the work, keep so many readings and relations
_IDLE_GAP, _IDLE_SHARE = 0.8, 6  # where the scores lie this close, on average, only one pick in so many is studied
_LONG_GAME = 80  # moves. Few games so long can be played, and each tells little of any one pick, so they are helped:
_MORE_WORK = 1.5  # times the usual work,
_FRESH_STARTS = (0.2, 0.4)  # and `forget_likings` after these shares of it. See also ordering.py.
_HORIZON = 1.5  # how many times a lesson fades to a third over one game
_CURIOSITY = 0.02  # the worth of entropy in the policy, which keeps it from settling too soon
_USEFUL_GAIN = 0.8  # the weight that a sure gain must have earned, for moves to go on being tried out


class _Evidence:
    """A row of weights in training, by dual averaging: each is its summed gradient over the root of its squares."""

    def __init__(self, rows: Weights, name: str, size: int, rate: float, doubt: float) -> None:
        self.rows, self.name, self.rate, self.doubt = rows, name, rate, doubt
        self.sums, self.squares = [0.0] * size, [1e-3] * size
        self.factors: list[float] = []
        self.vectors: list[Sequence[float]] = []

    def settle(self) -> None:
        """Take in the gradients that have been noted: each factor times its vector."""
        factors, rate = self.factors, self.rate
        # A plain liking, the first weight, comes sooner: partners who must agree have only a chance one to start from.
        doubts = chain([self.doubt / 2], repeat(self.doubt))
        batch = [sum(map(mul, factors, column)) for column in zip(*self.vectors, strict=True)]
        self.sums = [old + new for old, new in zip(self.sums, batch, strict=True)]
        self.squares = [old + new * new for old, new in zip(self.squares, batch, strict=True)]
        self.rows[self.name] = [
            rate * (z - copysign(doubt, z)) if abs(z := total / sqrt(square)) > doubt else 0.0
            for total, square, doubt in zip(self.sums, self.squares, doubts, strict=False)
        ]
        self.factors, self.vectors = [], []

    def keep(self, columns: Sequence[int]) -> None:
        self.sums, self.squares = [self.sums[at] for at in columns], [self.squares[at] for at in columns]
        self.rows[self.name] = [self.rows[self.name][at] for at in columns]


class _Decision(NamedTuple):
    seen: Appraisal
    chosen: int
    overview: Sequence[float]
    lateness: float
    worth: float
    is_ordering: bool


def learn(terms: RulesTerms, effort: float = 1.0) -> ModelJson:
    """A Model for this table, as JSON values. It depends on the rules, cards, seats and options, and on no seed."""
    return _SelfPlay(terms, effort).run().as_json()


class _SelfPlay:
    def __init__(self, terms: RulesTerms, effort: float) -> None:
        self.terms, self.budget, self.work, self.rng = terms, WORK * effort, 0.0, Rng(0)
        self.model = Model(terms, choose_columns(terms.program))
        self.ends: list[RulesState] = []
        self.samples: dict[int, list[RulesState]] = {}  # by line, until it has a PickModel
        self.evidence: dict[tuple[int, str], _Evidence] = {}  # by the id of its rows, and its name
        self.unsettled: list[_Evidence] = []
        self.noted = 0
        self.gaps: dict[int, float] = {}  # by line: a running mean of the best score less the worst
        self.orderings: set[int] = set()  # lines
        self.patience = 400.0  # the moves after which a game is given up
        self.is_stuck = True  # whether the policy's own games fail to end, or have never been won
        self.has_won = False

    def run(self) -> Model:
        narrowings, fresh_starts, next_review = list(_NARROWINGS), list(_FRESH_STARTS), 0
        for number in range(_MOST_GAMES):
            if self.work > self.budget:
                break
            is_survey = not next_review and number < 40 and self.work < self.budget / 25
            if not is_survey and number >= next_review and self.ends:
                self.review(is_first=not next_review)
                next_review = number + 2 + number // 2
            if narrowings and max(self.work / self.budget, number / _MOST_GAMES) > narrowings[0][0]:
                self.narrow(*narrowings.pop(0)[1:])
            if fresh_starts and self.work / self.budget > fresh_starts[0] and self.model.length > _LONG_GAME:
                fresh_starts.pop(0)
                self.forget_likings()
            try:
                self.play(by_habit=(is_survey or self.is_stuck) and number % 2 == 1)
            except RulesError as error:  # it is for the games that the user asked for to report a fault
                if error.faults[0].is_limit:
                    raise
                self.work += self.budget / 100
        self.narrow(*_NARROWINGS[-1][1:])
        return self.model

    def play(self, by_habit: bool) -> None:
        """One game, and its lessons. A habit is a whim that lasts all game: it finds endings that random moves miss."""
        model, rng, state = self.model, self.rng, RulesState(self.terms)
        m, habits = state.machine, dict[tuple[int, str], float]()
        decisions: list[list[_Decision]] = [[] for _ in m.players]
        allowed = self.work + self.budget / 10
        while (seat := state.to_move) != OVER and state.turns < self.patience:
            if self.work + engine_work(state) > allowed:
                break
            if seat == CHANCE or len(m.menu) == 1:
                state.apply(state.sample_chance(rng) if seat == CHANCE else next(iter(m.menu)))
                continue
            assert m.pick
            gap = self.gaps.get(line := m.pick.line, 10 * _IDLE_GAP)
            if line in self.orderings and not by_habit and rng.below(_IDLE_SHARE):
                state.apply(list(m.menu)[draw(odds(model.likings(m), 2.0), rng)])
                self.work += 6 + 2 * len(m.menu)
                continue
            if gap < _IDLE_GAP and line not in self.orderings and not by_habit and rng.below(_IDLE_SHARE):
                state.apply(rng.choice(list(m.menu)))
                continue
            scores = (seen := model.appraise(state, rng)).scores
            if seen.pick is None:
                self.note_sample(line, state)
            else:
                self.gaps[line] = gap + (max(scores) - min(scores) - gap) / 600
            if by_habit:
                scores = [
                    score + sum(x * habits.setdefault((line, name), rng.below(81) / 10 - 4) for name, x in each.traits)
                    for score, each in zip(scores, describe_options(model.probes, m, seat), strict=True)
                ]
                self.work += 6 * len(scores)
            chosen, (overview, _) = draw(odds(scores), rng), model.overview.of(m, seat)
            worth = model.worth(m, seat, seen, overview)
            decisions[seat].append(_Decision(seen, chosen, overview, model.lateness(m), worth, line in self.orderings))
            self.work += 1.8 * seen.work + model.overview.work + 20
            state.apply(list(m.menu)[chosen])
        self.work += engine_work(state) + 30 + len(m.slots) / 10
        self.note_end(state, by_habit)
        for seat, own in enumerate(decisions if model.picks else ()):
            if not by_habit:
                self.learn_from(own, model.goal.result(state, seat))
            elif seat in state.winners:
                for decision in own:
                    self.encourage(decision, 0.3)

    def note_sample(self, line: int, state: RulesState) -> None:
        samples = self.samples.setdefault(line, [])
        if len(samples) < 4 * _SAMPLES:
            samples.append(state.copy())
        elif self.rng.below(4) == 0:
            samples[self.rng.below(len(samples))] = state.copy()

    def note_end(self, state: RulesState, by_habit: bool) -> None:
        self.ends = [*self.ends[-199:], state]
        if has_ended(state):
            self.model.length += (max(state.turns, 1) - self.model.length) / min(len(self.ends), 20)
            self.patience = max(400.0, 3 * self.model.length, 0.9 * self.patience)
        else:
            self.patience *= 1.15
        if not by_habit:
            self.has_won |= bool(state.winners)
            self.is_stuck = not (self.has_won and has_ended(state))

    def review(self, is_first: bool) -> None:
        """Settle what to play for, and choose the features of each pick that has been seen often enough."""
        model, probes = self.model, self.model.probes
        model.goal = find_goal(self.ends)
        self.work += len(self.ends) * len(self.terms.setting.slots[: self.terms.setting.first_card_slot]) * 4
        is_long = model.length > _LONG_GAME
        self.budget *= _MORE_WORK if is_first and is_long else 1
        if is_first and (every := _positions([s for some in self.samples.values() for s in some])):
            self.rng.shuffle(every)
            plain = [probe for probe in probes.candidates(every[:_SAMPLES], False) if probe[0] in ("number", "size")]
            readings = find_readings(probes, [*plain[:16], *HOLDINGS], every[: 2 * _SAMPLES], is_long)
            model.overview = Features(probes, readings)
        for line, samples in sorted(self.samples.items(), key=lambda item: -len(item[1])):
            if len(samples) >= _SAMPLES // 3 and self.work < self.budget:
                self.rng.shuffle(samples)
                some = _positions(self.samples.pop(line)[:_SAMPLES])
                found = probes.candidates(some, True)
                readings, relations = find_readings(probes, found, some, is_long), find_relations(probes, found, some)
                stakes, work = find_stakes(samples[: _SAMPLES // 3], model.goal, self.rng)
                if is_long:
                    stakes = UNTRIED if stakes == SURE else stakes  # more games teach more than a sure gain does
                    is_order, more = is_ordering(samples[: _SAMPLES // 3], self.rng)
                    self.orderings |= {line} if is_order else set()
                    work += more
                model.picks[line] = PickModel(Features(probes, readings, relations), stakes)
                self.work += work + len(some) * len(found) * (8 + len(probes.facts.cards) / 50)

    def learn_from(self, decisions: Sequence[_Decision], result: float) -> None:
        """One seat's decisions in one game, from the last to the first."""
        fading = max(0.7, 1 - _HORIZON / (len(decisions) + _HORIZON))  # λ
        target = after_ordering = result
        for decision in reversed(decisions):
            advantage = target - decision.worth
            self.note(self.model.value, NOW, advantage, decision.overview, is_value=True)
            self.note(self.model.value, LATE, advantage * decision.lateness, decision.overview, is_value=True)
            if decision.seen.pick:
                self.note(decision.seen.pick.value, NOW, advantage, decision.seen.position, is_value=True)
            self.encourage(decision, after_ordering - decision.worth if decision.is_ordering else advantage)
            after_ordering = after_ordering if decision.is_ordering else decision.worth
            target = decision.worth + fading * advantage

    def encourage(self, decision: _Decision, advantage: float) -> None:
        """Make the move that was chosen more likely, or less, in proportion to its advantage."""
        scores, pick, position, options, relations, _ = decision.seen
        weights, traits = odds(scores), dict[str, float]()
        total = sum(weights)
        advantage -= _CURIOSITY * (scores[decision.chosen] - sum(map(mul, weights, scores)) / total)
        for at, option in enumerate(options):
            surprise = (at == decision.chosen) - weights[at] / total
            if pick and abs(surprise) * len(options) > 0.03:
                for name, amount in option.traits:
                    traits[name] = traits.get(name, 0.0) + surprise * amount
                for name, amount in option.gates if relations else ():
                    self.note(pick.gates, name, advantage * surprise * amount, relations[at])
        for name, amount in traits.items():
            if pick and abs(amount) > 0.02:
                self.note(pick.traits, name, advantage * amount, position)
        self.noted += 1
        if self.noted % _BATCH == 0:
            self.settle()

    def note(self, rows: Weights, name: str, factor: float, vector: Sequence[float], is_value: bool = False) -> None:
        if (evidence := self.evidence.get((id(rows), name))) is None:
            rate, doubt = (_VALUE_RATE, 0.0) if is_value else (_POLICY_RATE, _DOUBT)
            evidence = self.evidence[id(rows), name] = _Evidence(rows, name, len(vector), rate, doubt)
        if not evidence.factors:
            self.unsettled.append(evidence)
        evidence.factors.append(factor)
        evidence.vectors.append(vector)

    def settle(self) -> None:
        for evidence in self.unsettled:
            evidence.settle()
            self.work += 3 + 0.7 * len(evidence.sums)
        self.unsettled = []

    def forget_likings(self) -> None:
        """Give every option a second chance. One that did badly in the first, aimless games is not tried again."""
        for line, pick in self.model.picks.items():
            for name, row in pick.traits.items() if line not in self.orderings else ():
                evidence = self.evidence[id(pick.traits), name]
                row[0], evidence.sums[0], evidence.squares[0] = 0.0, 0.0, evidence.squares[0] / 2

    def narrow(self, readings: int, relations: int) -> None:
        """Keep each pick's weightiest features, so that the rest of training, and all later play, is quicker."""
        self.settle()
        for pick in self.model.picks.values():
            if pick.stakes == SURE and pick.traits.get(GAIN, [0.0])[0] < _USEFUL_GAIN:
                pick.stakes = UNTRIED
            old = pick.features
            kept = _weightiest(pick.traits, range(1, 1 + len(old.readings)), readings)
            related = _weightiest(pick.gates, range(len(old.relations)), relations)
            pick.features = Features(
                self.model.probes, [old.readings[at - 1] for at in kept], [old.relations[at] for at in related]
            )
            for rows, columns in ((pick.traits, [0, *kept]), (pick.value, [0, *kept]), (pick.gates, related)):
                for name in rows:
                    self.evidence[id(rows), name].keep(columns)


def _positions(states: Sequence[RulesState]) -> list[tuple[Machine, int]]:
    return [(state.machine, state.to_move) for state in states]


def _weightiest(rows: Weights, columns: range, most: int) -> list[int]:
    return sorted(sorted(columns, key=lambda at: -sum([row[at] ** 2 for row in rows.values()]))[:most])
