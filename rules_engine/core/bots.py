"""Bots that fit any game. A bot is a pure function of a view, the legal moves and its own random stream."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules_engine.core.rng import Rng
from rules_engine.core.state import CHANCE, OVER, State, View

# The first argument is the game's own kind of View. A bot is never asked when it has only one move.
Bot = Callable[[Any, Sequence[str], Rng], str]


def random_bot(view: View | None, legal: Sequence[str], rng: Rng) -> str:
    return legal[rng.below(len(legal))]


def every_move(view: View, legal: Sequence[str]) -> Sequence[str]:
    return legal


def share_of_the_lead(state: State, seat: int) -> float:
    """A finished game's result; else the seat's share of `State.standing`, or one half if the game gives none."""
    if state.to_move == OVER:
        return float(seat in state.winners) if state.winners else 0.5
    standing = state.standing()
    return standing[seat] / sum(standing) if any(standing) else 0.5


@dataclass(frozen=True)
class Search:
    """A bot that tries each candidate move on the same resampled hidden cards, and lets `guide` play on from there.

    `Search()` suits any game. One that knows better gives its own guide, candidates and worth.
    """

    guide: Bot = random_bot
    candidates: Callable[[Any, Sequence[str]], Sequence[str]] = every_move  # the moves worth trying, given a view
    worth: Callable[[Any, int], float] = share_of_the_lead  # a state's worth to a seat, from 0 to 1
    samples: int = 16
    turns: int = 20  # how far to play on
    margin: float = 0.0  # the gain needed to overrule the guide, so that noise does not

    def __call__(self, view: View, legal: Sequence[str], rng: Rng) -> str:
        guided = self.guide(view, legal, rng)
        totals = dict.fromkeys((guided, *self.candidates(view, legal)), 0.0)
        if len(totals) == 1:
            return guided
        for _ in range(self.samples):
            world, luck = view.sample(rng), rng.next64()
            for move in totals:
                totals[move] += self._play_on(world.copy(), move, Rng(luck))
        totals[guided] += self.margin * self.samples
        return max(totals, key=totals.__getitem__)

    def _play_on(self, state: State, move: str, rng: Rng) -> float:
        seat, last_turn = state.to_move, state.turns + self.turns
        state.apply(move)
        while state.to_move != OVER and state.turns < last_turn:
            if state.to_move == CHANCE:
                state.apply(state.sample_chance(rng))
            else:
                legal = state.legal_moves()
                state.apply(legal[0] if len(legal) == 1 else self.guide(state.view(state.to_move), legal, rng))
        return self.worth(state, seat)


DEFAULT_BOTS: Mapping[str, Bot] = {"random": random_bot, "greedy": Search(samples=2, turns=1), "search": Search()}
