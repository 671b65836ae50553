import inspect
import sys
import textwrap

import pytest

from rules_engine.lockup import effects, legal, turns
from rules_engine.lockup.game import GAME
from tests.rules_engine.lockup.helpers import CARDS, snapshot, snapshot_of

# The rule that must be named, a function of the engine, and an edit that breaks it.
MUTATIONS = [
    ("L1", turns._lock_up, "highest[0], DEAL", "0, DEAL"),
    ("L1", turns._end_turn, "[seat][1:]", "[seat][:0:-1]"),
    ("L2", turns._lock_up, "state.rolling, state.dice = highest, ()", "state.dice = ()"),
    ("L3", turns._begin_pick_up, "state.down -= {seat}", "pass"),
    ("L3", effects.draw, '"drawn", (seat,)', '"drawn", None'),
    ("L4", turns._refill, "if state.discards[seat]:", "if False:"),
    ("L5", legal._attacks, "< MOST_STRIKES", "<= MOST_STRIKES"),
    ("L5", effects.hurt, "- card.damage", "- card.damage - (card.type == 'special')"),
    ("L6", legal._attacks, " or (target in outside) != (seat in outside)", ""),
    ("L7", turns._defend, "target, reversal)", "target, reversal); effects.regain(state, target, hits)"),
    ("L8", turns._defend, "_end_attack(state)", "state.phase, state.to_move = ATTACK, state.active"),
    ("L9", turns._end_attack, "if attack and", "if attack and state.phase != ATTACK and"),
    ("L10", turns._end_attack, "(attack.hits or", "(True or"),
    ("L10", turns._end_attack, 'down_after == "attack"', 'down_after == ""'),
    ("L15", turns._begin_turn, "not state.terms.pick_up_when_held", "False"),
    ("L15", turns._break_or_suffer, "if state.terms.pick_up_when_held", "if True"),
    ("L11", effects.regain, "min(points,", "min(points - (state.pin is None and state.health[seat] < 9),"),
    ("L12", turns._ask_for_action, " and not (state.holds and state.hold_of(seat))", ""),
    ("L12", effects.regain, "min(points, state.terms.full_health[seat] - state.health[seat])", "points"),
    ("L13", turns._break_or_suffer, 'effects.hurt(state, seat, state.terms.cards[hold.card], "L13", "suffer")', "pass"),
    ("L14", turns._keep_or_release, 'effects.end_hold(state, hold, "L14", "hold_released")', "pass"),
    ("L15", effects.end_hold, "state.discards[hold.holder] += (hold.card,)", "pass"),
    ("L16", effects.cross_ropes, 'end_hold(state, hold, "L16", "hold_parted")', "pass"),
    ("L16", legal._attacks, " and may_hold", ""),
    ("L17", effects.hit, "if not state.health[target]:", "if False:"),
    ("L18", effects.roll_for_pin, "KICK_OUT_HEALTH", "0"),
    ("L18", effects.roll_for_pin, "state.dice += (die,)", "raise KeyError(die)"),
    ("L19", effects.roll_for_pin, "score > die", "score >= die"),
    ("L19", legal._pinnable, "state.down - state.outside", "state.down"),
    ("L20", effects.count, "== COUNT_OUT", "== COUNT_OUT + 1"),
    ("L21", turns._end_turn, " and not state.just_left", ""),
    ("L22", effects.go_out, "how, state.still_in", "how, (seat,)"),
    ("L23", effects.hit, '"submission" if card.type == SUBMISSION else "knockout"', '"knockout"'),
    ("L23", turns._end_turn, ">= state.terms.max_turns", "> state.terms.max_turns"),
]  # fmt: skip


def mutate(monkeypatch, function, old, new):
    source, defined = textwrap.dedent(inspect.getsource(function)), {}
    assert old in source
    exec(source.replace(old, new, 1), vars(sys.modules[function.__module__]), defined)
    monkeypatch.setattr(function, "__code__", defined[function.__name__].__code__)


@pytest.mark.parametrize(("rule", "function", "old", "new"), MUTATIONS, ids=[each[0] for each in MUTATIONS])
def test_a_broken_rule_is_named(monkeypatch, rule, function, old, new):
    mutate(monkeypatch, function, old, new)
    assert set(GAME.audit(snapshot([14, 16, 18]), games=32).broken) == {rule}


def test_every_rule_is_broken_by_some_mutation():
    assert {each[0] for each in MUTATIONS} == {rule.id for rule in GAME.rules}


def test_every_rule_comes_up_on_the_bundled_deck_and_holds():
    audit = GAME.audit(snapshot_of())
    assert audit.broken == {}
    assert min(audit.checks[rule.id] for rule in GAME.rules) >= 50


@pytest.mark.parametrize(
    "deck",
    [
        snapshot([1], {card: {**row, "count": 1} for card, row in CARDS.items()}),
        snapshot([10**9, 3], {card: {**row, "count": 100} for card, row in CARDS.items()}),
        *[snapshot([12], {card: {**row, "count": 7}}) for card, row in CARDS.items()],
        snapshot([12], {"pass": CARDS["jab"], "release": CARDS["lock"], "1": CARDS["counter"]}),
    ],
)
def test_a_sound_engine_is_not_blamed_on_an_odd_deck(deck):
    audit = GAME.audit(deck, games=5)
    assert (audit.games, audit.broken) == (5, {})


def test_rules_that_the_cards_never_raise_are_not_counted():
    audit = GAME.audit(snapshot(without=["lock", "ropes", "cover"]), games=10)
    assert {rule.id for rule in GAME.rules} - set(audit.checks) == {
        "L13",
        "L14",
        "L15",
        "L16",
        "L18",
        "L19",
        "L20",
        "L21",
    }
