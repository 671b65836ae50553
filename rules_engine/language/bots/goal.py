"""What a bot plays for: to win, and short of that to lead on whatever goes with winning."""

from collections.abc import Sequence
from typing import NamedTuple

from rules_engine.core import OVER
from rules_engine.language.bots.features import mean_and_spread
from rules_engine.language.bots.probes import as_number
from rules_engine.language.machine import Machine
from rules_engine.language.state import UNFINISHED, RulesState

MOVES = "moves made"
_LEAD_WORTH = 0.4  # of a lead of one standard deviation, where a win is worth 1


class Goal(NamedTuple):
    sides: Sequence[Sequence[int]]  # by seat: the seats that win and lose with it, itself included
    gauge: str = MOVES  # or the name of a variable or a pile, with "player." before a player's
    weight: float = 0.0  # what a lead of 1 on the gauge is worth: less than 0 if low wins

    def lead(self, m: Machine, seat: int) -> float:
        """The worth of how far the seat's side is ahead of the others on the gauge."""
        owner, _, name = self.gauge.rpartition(".")
        if not owner:
            return self.weight * (m.turns if name == MOVES else as_number(m.slots[m.setting.slot(name)]))
        values = [as_number(m.slots[m.setting.slot(name, player)]) for player in m.players]
        side = self.sides[seat]
        ours = sum([values[each] for each in side])
        return self.weight * (ours / len(side) - (sum(values) - ours) / (len(values) - len(side) or 1))

    def standing(self, m: Machine, seat: int) -> float:
        """A rough worth of a game that goes on, to set beside a result: an even chance to win, and the lead."""
        return min(0.5, len(self.sides[seat]) / len(self.sides)) + self.lead(m, seat)

    def result(self, state: RulesState, seat: int) -> float:
        """The worth of a game that has ended, or been given up. A shared win counts as its share."""
        if not has_ended(state):
            won = -0.2  # worse than a loss, so that no bot learns to stall
        elif state.winners:
            won = (seat in state.winners) / len({self.sides[each][0] for each in state.winners})
        else:
            won = 0.5 * (1 - len(self.sides[seat]) / len(self.sides)) / max(1, len(self.sides) - 1)
        return won + self.lead(state.machine, seat)


def has_ended(state: RulesState) -> bool:
    return state.to_move == OVER and state.ending != UNFINISHED


def find_goal(ends: Sequence[RulesState]) -> Goal:
    """Work out the sides and the gauge from how these games ended. A `score` is the gauge unless it proves idle."""
    outline, seats = ends[0].machine.setting.outline, range(len(ends[0].machine.players))
    results = [[seat in end.winners for end in ends] for seat in seats]
    is_solid = [any(results[seat]) or not any(map(any, results)) for seat in seats]  # to lose together proves little
    sides = [[s for s in seats if s == seat or (is_solid[seat] and results[s] == results[seat])] for seat in seats]
    wins = [won for row in results for won in row]
    evidence = min(sum(wins), len(wins) - sum(wins)) / len(sides[0])
    # What is believed of each gauge before any evidence: that a high score is good, and in a game that the players lose
    # together, that it is good to last.
    beliefs = {f"player.{name}": float(name == "score") for name in outline.player}
    if len(sides[0]) == len(seats):
        beliefs |= {name: float(name == "score") for name in outline.shared}
        beliefs[MOVES] = 0.5 * (not any(wins) and all(map(has_ended, ends)))
    best, best_merit = Goal(sides), 0.3
    for gauge, belief in beliefs.items():
        leads = [Goal(sides, gauge, 1.0).lead(end.machine, seat) for seat in seats for end in ends]
        mean, spread = mean_and_spread(leads)
        if spread > 1e-9:
            above = sum(lead - mean for lead, won in zip(leads, wins, strict=True) if won) / spread
            gap = above * len(wins) / (sum(wins) * (len(wins) - sum(wins))) if evidence else 0.0
            strength = (gap * evidence + 2 * belief) / (evidence + 2)
            merit = abs(strength) * (4 if belief == 1 else 1)
            if merit > best_merit and (belief or abs(gap) * evidence**0.5 > 3):
                best, best_merit = Goal(sides, gauge, _LEAD_WORTH * max(-1, min(1, strength)) / spread), merit
    return best
