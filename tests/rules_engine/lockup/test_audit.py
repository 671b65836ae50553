import inspect
import sys
import textwrap

import pytest

from rules_engine.lockup import moves
from rules_engine.lockup.effects import Effects
from rules_engine.lockup.game import GAME
from rules_engine.lockup.state import LockupState
from tests.rules_engine.lockup.helpers import CARDS, snapshot, snapshot_of

# The rule that must be named, a function of the engine, and an edit that breaks it.
MUTATIONS = [
    ("L1", LockupState._lock_up, "highest[0], DEAL", "0, DEAL"),
    ("L1", LockupState._end_turn, "[seat][1:]", "[seat][:0:-1]"),
    ("L2", LockupState._lock_up, "self.rolling, self.dice = highest, ()", "self.dice = ()"),
    ("L3", LockupState._begin_turn, "self.down -= {seat}", "pass"),
    ("L4", LockupState._refill, "if self.discards[seat]:", "if False:"),
    ("L5", moves._attacks, "< MOST_STRIKES", "<= MOST_STRIKES"),
    ("L5", Effects._hurt, "- card.damage", "- card.damage - (card.type == 'special')"),
    ("L6", moves._attacks, " and (other in outside) == (seat in outside)", ""),
    ("L7", LockupState._defend, "(target, reversal)", "(target, reversal); self._regain(target, hits)"),
    ("L8", LockupState._defend, "self._end_attack()", "self.phase, self.to_move = ATTACK, self.active"),
    ("L9", LockupState._end_attack, "attack.hits and", "attack.hits and self.phase != ATTACK and"),
    ("L10", LockupState._end_attack, "attack.hits and ", ""),
    ("L11", Effects._regain, "min(points,", "min(points - (self.pin is None and self.health[seat] < 9),"),
    ("L12", LockupState._ask_for_action, " and not (self.holds and self.hold_of(seat))", ""),
    ("L12", Effects._regain, "min(points, self.table.full_health[seat] - self.health[seat])", "points"),
    ("L13", LockupState._break_or_suffer, 'self._hurt(seat, self.table.cards[hold.card], "L13", "suffer")', "pass"),
    ("L14", LockupState._keep_or_release, 'self._end_hold(hold, "L14", "released")', "pass"),
    ("L15", Effects._end_hold, "self.discards[hold.holder] += (hold.card,)", "pass"),
    ("L16", Effects._cross_ropes, 'self._end_hold(hold, "L16", "ropes")', "pass"),
    ("L16", moves._attacks, " and may_hold", ""),
    ("L17", Effects._hit, "if not self.health[target]:", "if False:"),
    ("L18", Effects._roll_for_pin, "KICK_OUT_HEALTH", "0"),
    ("L18", Effects._roll_for_pin, "self.dice += (die,)", "raise KeyError(die)"),
    ("L19", Effects._roll_for_pin, "score > die", "score >= die"),
    ("L19", moves._pinnable, "state.down - state.outside", "state.down"),
    ("L20", Effects._count, "== COUNT_OUT", "== COUNT_OUT + 1"),
    ("L21", LockupState._end_turn, " and not self.just_left", ""),
    ("L22", Effects._go_out, "how, self.still_in", "how, (seat,)"),
    ("L23", Effects._hit, '"submission" if card.type == SUBMISSION else "knockout"', '"knockout"'),
    ("L23", LockupState._end_turn, ">= self.table.max_turns", "> self.table.max_turns"),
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
