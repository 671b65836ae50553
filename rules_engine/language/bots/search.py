"""The `search` bot: flat Monte Carlo over resampled hidden cards, with the learnt policy as its guide and its prior."""

from collections.abc import Sequence

from rules_engine.core import CHANCE, OVER, Rng
from rules_engine.language.bots.model import Appraisal, Model
from rules_engine.language.bots.work import engine_work, resampling_work
from rules_engine.language.machine import TOGETHER
from rules_engine.language.picks import name_options
from rules_engine.language.state import RulesState
from rules_engine.language.view import RulesView

WORK = 50_000  # for one move: see work.py
_MOST_MOVES, _MOST_SAMPLES = 24, 200
_HORIZON = 20  # the players' moves after which a position is judged, at the seat's next pick
_SHARPNESS = 2.0  # of the policy, in the games that are played on
_PRIOR_WORTH = 0.03  # what 1 of the policy's score is taken to be worth, where a win is worth 1
_PRIOR_VARIANCE = 0.1**2  # of what a move gains over the policy's choice
_VALUE_VARIANCE = 0.1**2  # of the learnt value's error, which no number of samples takes away


def search(model: Model, view: RulesView[RulesState], legal: Sequence[str], rng: Rng, effort: float = 1.0) -> str:
    """Every move is tried on the same cards and the same luck. The worse half is dropped, again and again."""
    true = view.unmasked()
    scores = dict(zip(true.machine.menu, model.appraise(true, rng).scores, strict=True))
    moves = list(legal)
    rng.shuffle(moves)  # so that ties fall evenly
    moves = sorted(moves, key=lambda move: -scores[move])[:_MOST_MOVES]
    guided, trials = moves[0], _Trials(model, view.seat)
    gains: dict[str, list[float]] = {move: [] for move in moves}

    def merit(move: str) -> float:
        """The gain to expect over the policy's choice: the trials' word and the policy's, each by its precision."""
        seen, count = gains[move], len(gains[move])
        mean = sum(seen) / count
        noise = (sum([(gain - mean) ** 2 for gain in seen]) + 0.1) / count**2
        trust = _PRIOR_VARIANCE / (_PRIOR_VARIANCE + noise + _VALUE_VARIANCE * trials.judged / trials.played)
        return trust * mean + (1 - trust) * _PRIOR_WORTH * (scores[move] - scores[guided])

    rounds = max(1, (len(moves) - 1).bit_length())
    for number in range(1, rounds + 1):
        while trials.work < effort * WORK * number / rounds and len(gains[guided]) < _MOST_SAMPLES * number / rounds:
            world, luck = trials.imagine(view, rng), rng.next64()
            results = []
            for move in moves:
                results.append(trials.play_on(world.copy(), move, luck))
                gains[move].append(results[-1] - results[0])
                if trials.work > 3 * WORK:  # the rules are so slow that not every move can be tried
                    break
            moves = moves[: len(results)]
        moves = [guided, *sorted(moves[1:], key=merit, reverse=True)[: max(1, len(moves) // 2)]]
    return max(moves, key=merit)


class _Trials:
    """Imagined games for one seat, with a count of their work."""

    def __init__(self, model: Model, seat: int) -> None:
        self.model, self.seat = model, seat
        self.work, self.played, self.judged = 0.0, 0, 0

    def imagine(self, view: RulesView[RulesState], rng: Rng) -> RulesState:
        """A state that fits the view. Picks that others have already made in secret are made by the policy."""
        world = view.sample(rng)
        m, pick = world.machine, world.machine.pick
        self.work += resampling_work(m)
        # Who else has been shown a card may be a secret too.
        own, seen_by, everyone = 1 << self.seat, m.setting.seen_by, m.setting.everyone
        m.known = [k if k == everyone else k & (own | seen_by[at]) for k, at in zip(m.known, m.where, strict=True)]
        if pick and pick.kind == TOGETHER:
            menu, picked = m.menu, list(pick.picked)
            for at, (player, options) in enumerate(pick.asked[: len(picked)]):
                if player.seat != self.seat:
                    m.pick = pick._replace(seat=player.seat, options=options)
                    m.menu = name_options(m, m.pick)
                    picked[at] = m.menu[self._guided(world, rng)]
            m.pick, m.menu = pick._replace(picked=tuple(picked)), menu
        return world

    def _guided(self, state: RulesState, rng: Rng) -> str:
        m, seen = state.machine, self.model.appraise(state, rng)
        self.work += seen.work + 5
        return list(m.menu)[self.model.choose(m, seen.scores, rng, _SHARPNESS)]

    def play_on(self, state: RulesState, move: str, luck: int) -> float:
        """What the game is worth to the seat after this move."""
        model, m, chance, rng = self.model, state.machine, Rng(luck), Rng(~luck)
        horizon, before, allowed = state.turns + _HORIZON, engine_work(state), self.work + WORK / 4
        state.apply(move)
        while (seat := state.to_move) != OVER:
            if seat == CHANCE:
                state.apply(state.sample_chance(chance))
                continue
            is_due = seat == self.seat and len(m.menu) > 1 and state.turns >= horizon
            if is_due or self.work + engine_work(state) - before > allowed:
                break
            state.apply(self._guided(state, rng) if len(m.menu) > 1 else next(iter(m.menu)))
        self.work += 10 + engine_work(state) - before
        self.played += 1
        if seat == OVER:
            return model.goal.result(state, self.seat)
        seen = model.appraise(state, rng) if seat == self.seat else Appraisal([])
        self.work += seen.work + model.overview.work
        self.judged += 1
        return model.worth(m, self.seat, seen, model.overview.of(m, self.seat)[0])
