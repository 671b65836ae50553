"""Refereed matches on a user's deck, varied so that every rule that the cards allow comes up."""

from collections.abc import Iterator, Sequence
from itertools import count

from rules_engine.core import Audit, Bot, Rng, Trial, random_bot, run_trials
from rules_engine.lockup.cards import WRESTLER, LockupDeck
from rules_engine.lockup.greedy import greedy
from rules_engine.lockup.referee import LockupReferee
from rules_engine.lockup.state import PASS, PICK_UP
from rules_engine.lockup.table import LockupTable
from rules_engine.lockup.view import LockupView
from rules_engine.lockup.words import rules_text

_GAMES = 180
_WORK = 80_000  # in moves: bounds a default audit, whatever the deck, and gives the same result on any machine
_CARDS_A_MOVE = 5  # dealing and tracking this many costs as much as judging a move
_TURNS_A_SEAT = 25  # time enough for a count-out


def _busy(view: LockupView, legal: Sequence[str], rng: Rng) -> str:
    """Random, but it discards little and seldom passes, so that odd situations arise."""
    if view.public.phase == PICK_UP:
        return PASS if rng.below(3) else rng.choice(legal)
    return rng.choice(legal[1:] if rng.below(4) else legal)


def _idle(view: LockupView, legal: Sequence[str], rng: Rng) -> str:
    """Never gets back into the ring, so that count-outs happen."""
    return PASS if view.seat in view.public.outside else _busy(view, legal, rng)


# The sizes of these two share no factor, so that each table meets each line-up.
_PLAYERS = (2, 3, 2, 4, 2, 3, 6, 2, 5)
_LINE_UPS: tuple[tuple[Bot, ...], ...] = (
    (greedy,),
    (_busy,),
    (_idle, _busy),
    (greedy, random_bot, _busy),
    (_busy, greedy),
)


def audit(card_set: LockupDeck, games: int | None, seed: int) -> Audit:
    texts = {each.id: rules_text(WRESTLER, health=each.health) for each in card_set.wrestlers.values()}
    texts |= {each.id: rules_text(each.type, each.damage, each.health) for each in card_set.cards.values()}
    result = Audit({card: str(text).replace(". ", ".\n").splitlines() for card, text in texts.items()})
    return run_trials(result, _trials(result, card_set, seed), games, seed, usual_games=_GAMES, usual_moves=_WORK)


def _trials(result: Audit, card_set: LockupDeck, seed: int) -> Iterator[Trial]:
    roster, rng = list(card_set.wrestlers), Rng(seed)
    for game in count():
        players, line_up = _PLAYERS[game % len(_PLAYERS)], _LINE_UPS[game % len(_LINE_UPS)]
        seats = (roster[game % len(roster)], *[rng.choice(roster) for _ in range(players - 1)])
        max_turns = 4 if game % 16 == 15 else _TURNS_A_SEAT * players
        options = {"strong_pin": ("sum", "highest")[game % 2], "max_turns": max_turns}
        options |= {
            "down_after": "attack" if game % 7 in (4, 5) else "hit",
            "pick_up_when_held": game % 7 not in (5, 6),
        }
        table = LockupTable(card_set, seats, options)
        bots = [line_up[seat % len(line_up)] for seat in range(players)]
        yield Trial(table, LockupReferee(result, table.terms), bots, sum(map(len, table.terms.decks)) // _CARDS_A_MOVE)
