from functools import cache

import pytest

from pipeline.games.lockup.data import DATA
from pipeline.jobs.open import open_deck
from rules_engine.core import IllegalMove
from rules_engine.lockup.game import GAME

CARDS = {
    "jab": {"type": "strike", "damage": 1, "count": 8},
    "slam": {"type": "special", "damage": 4, "count": 2},
    "lock": {"type": "submission", "damage": 2, "count": 2},
    "counter": {"type": "reversal", "count": 2},
    "rest": {"type": "heal", "health": 3, "count": 2},
    "ropes": {"type": "ring", "count": 2},
    "cover": {"type": "pin", "count": 2},
}
ONE_OF_EACH = "jab jab slam lock counter ropes cover"
HOLD = "pass, play lock 1, pass"  # seat 0 puts a hold on seat 1
FLOOR = "pass, play jab 1, pass, pass"  # seat 0 puts seat 1 down, and is asked for an action


@cache
def snapshot_of(deck="bundled:lockup"):
    return DATA.snapshot(open_deck(deck))


def snapshot(health=(20, 20), cards=CARDS, without=()):
    """Wrestlers a, b, c …, over one shared pool."""
    return {
        "wrestlers": [{"id": w, "name": w.upper(), "health": h} for w, h in zip("abcdef", health, strict=False)],
        "cards": [{"id": card, "name": card.title(), **row} for card, row in cards.items() if card not in without],
    }


def play(state, moves):
    for move in filter(None, moves.split(",")):
        state.play(move)
    return state


def match(*hands, health=None, cards=CARDS, **options):
    """Seat 0 is to pick up. Each pile starts with the cards given; the rest follow in table order."""
    table = GAME.table(snapshot(health or [20] * len(hands), cards), len(hands), options=options)
    state = play(table.start(events=True), "roll 6" + ",roll 1" * (len(hands) - 1))
    for hand, deck in zip(hands, table.terms.decks, strict=True):
        rest = list(deck)
        for card in hand.split():
            rest.remove(card)
        state.play(f"shuffle {hand} {' '.join(rest)}")
    return state


def pass_until(state, turns):
    while state.turns < turns and state.ending is None:
        state.play("pass")
    return state


def rolls(state, dice):
    return play(state, ",".join(f"roll {die}" for die in dice if die != " "))


def refused(state, move):
    """The id of the rule that forbids the move."""
    before = state.summary()
    with pytest.raises(IllegalMove) as error:
        state.play(move)
    assert state.summary() == before
    return error.value.rule.id
