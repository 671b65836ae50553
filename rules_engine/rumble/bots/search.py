"""The search bot's candidate moves and its estimate of a state, and the list of all three bots."""

from collections.abc import Mapping, Sequence
from math import exp, sqrt

from rules_engine.core import Bot, Search, random_bot
from rules_engine.rumble.bots.greedy import PATIENCE, greedy_bot, score
from rules_engine.rumble.engine.state import RumbleState
from rules_engine.rumble.view import RumbleView


def candidates(view: RumbleView, legal: Sequence[str]) -> Sequence[str]:
    """The greedy bot's likeliest few. It never holds back, which a look one turn ahead would overrate."""
    if not view.public.turns or view.public.plays >= PATIENCE:
        return ()
    moves = [move for move in legal if move not in ("end", "pass", "done")]
    return sorted(moves, key=lambda move: -score(view, move.split()))[:4]


def strength(state: RumbleState, seat: int) -> float:
    """In log odds. The weights are a logistic fit to who won greedy singles games on the bundled set."""
    player, reversals, attacks = state.players[seat], 0, 0.0
    for held in player.hand:
        card = state.cards[held]
        reversals += card.reversal is not None
        if card.on_turn:
            attacks += 0.11 + 0.04 * card.damage * (card.on_turn[0].cost <= player.fortitude)
    board = 0.42 * sqrt(min(player.fortitude, 30)) + 0.16 * len(player.working)
    return 0.73 * sqrt(len(player.arsenal)) + 0.57 * sqrt(reversals) + attacks + board


def prospects(state: RumbleState, seat: int) -> float:
    if state.ending:
        return float(seat in state.winners) if state.winners else 0.5
    if not state.players[seat].in_ring:
        return 0
    own = strength(state, seat)
    return 1 / (1 + sum(exp(strength(state, other) - own) for other in state.opponents[seat]))


BOTS: Mapping[str, Bot] = {
    "random": random_bot,
    "greedy": greedy_bot,
    "search": Search(greedy_bot, candidates, prospects, samples=28, turns=1, margin=0.02),
}
