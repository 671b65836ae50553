"""Small made-up sets, and games set down in the middle of a turn."""

from functools import cache

import pytest

from pipeline.games.rumble.data import DATA
from pipeline.games.rumble.notation import parse
from pipeline.jobs.open import open_deck
from rules_engine.core import CHANCE, IllegalMove, Rng
from rules_engine.rumble.engine import zones
from rules_engine.rumble.game import GAME


@cache
def bundled():
    return DATA.snapshot(open_deck("bundled:rumble"))


def mode(card_type, cost=0, effects="", throw_out=False):
    effects = [effect for effect, _ in parse(effects)]
    return {"type": card_type, "cost": cost, "effects": effects, "throw_out": throw_out}


def card(card_id, card_type, cost=0, damage=0, effects="", *, throw_out=False, hybrid=None, **details):
    modes = [mode(card_type, cost, effects, throw_out), *([hybrid] if hybrid else [])]
    return {"id": card_id, "name": card_id.title(), "modes": modes, "damage": damage, **details}


def star(card_id, value, effects="", hand_size=0):
    return card(card_id, "superstar", effects=effects, value=value, hand_size=hand_size)


BASICS = [
    card("junk", "grapple", 99, 0, traits=["set_up"]),
    card("jab", "strike", 0, 2),
    card("slam", "grapple", 5, 5, stun=2),
    card("combo", "strike", 0, 3, "only after strike"),
    card("dodge", "reversal", 0, 0, "reverse strike"),
    card("counter", "reversal", 2, 3, "reverse maneuver; draw 1"),
    card("rest", "action", 0, 0, "draw 1"),
    card("nope", "reversal", 0, 0, "reverse action or ace"),
]
STARS = [star(name, 9 - place) for place, name in enumerate("abcdef")]


def snapshot(*cards, decks=None):
    """Each deck is filled up with junk, which nobody can afford."""
    every = {each["id"]: each for each in (*STARS, *BASICS, *cards)}
    lists = {}
    for name in "abcdef":
        listed = (decks or {}).get(name, {})
        pre_match = ("venue", "feud", "stipulation", "manager", "ppv", "pre_match")
        size = sum(count for each, count in listed.items() if every[each]["modes"][0]["type"] not in pre_match)
        lists[name] = listed | ({"junk": 60 - size} if size < 60 else {})
    return {"cards": list(every.values()), "decks": lists}


def start(*cards, players=2, decks=None, order=None, **options):
    """A game at its first decision, or at a tie-break."""
    state = GAME.table(snapshot(*cards, decks=decks), players, options=options).start(events=True)
    shuffle(state)
    if options.get("match") == "royal_rumble":
        state.play(f"order {' '.join(map(str, order or range(players)))}")
    return state


def shuffle(state):
    while state.to_move == CHANCE and (move := state.sample_chance(Rng(0))).startswith("shuffle"):
        state.play(move)


def scene(*cards, hands=(), rings=(), tops=(), sizes=(), ringsides=(), **table):
    """Seat 0's first turn, after its draw, with these cards laid out. Each zone is a string for each seat."""
    state = start(*cards, **table)
    state.players[0].hand.clear()
    for seat, size in enumerate(sizes):
        state.players[seat].arsenal = ["junk"] * size
    for seat, text in enumerate(hands):
        state.players[seat].hand = sorted(text.split())
    for seat, text in enumerate(tops):
        state.players[seat].arsenal += text.split()[::-1]
    for seat, text in enumerate(ringsides):
        state.players[seat].ringside = text.split()
    for seat, text in enumerate(rings):
        for each in text.split():
            zones.enter_ring(state, seat, state.cards[each].modes[0])
    state.events.clear()
    return state


def play(state, moves):
    for move in moves.split(", "):
        state.play(move)
        shuffle(state)
    return state


def refused(state, move):
    """The id of the rule that forbids the move."""
    assert move not in state.legal_moves()
    with pytest.raises(IllegalMove) as caught:
        state.play(move)
    return caught.value.rule.id


def zone(state, name, seat):
    return state.summary()[name][seat]


def lost(state, seat):
    return len(state.players[seat].ringside)
