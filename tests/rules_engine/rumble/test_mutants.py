"""Take each rule out of the engine in turn: its scenario must fail, and the referee must name it."""

import importlib
import inspect
from types import CodeType

import pytest

from rules_engine.rumble.audit import audit
from rules_engine.rumble.cards import read_set
from rules_engine.rumble.game import GAME
from tests.rules_engine.rumble import test_battle_royal, test_multiplayer, test_royal_rumble, test_singles
from tests.rules_engine.rumble.helpers import bundled

# For each rule: a function, some of its source, and what to put in its place.
MUTANTS = {
    "S1": ("table:RumbleTable.__init__", "for superstar in dict.fromkeys(seats):", "for superstar in ():"),
    "S2": ("damage:deal", "victim.ringside.append(card)", "victim.hand.append(card)"),
    "S3": ("set_up:_draw_hand", "state.table.superstars[seat].hand_size", "1"),
    "S4": ("turn:draw_for_turn", '"draws", 1)', '"draws", 0)'),
    "S5": ("singles:Singles.maneuver_fortitude", "state.players[seat].fortitude", "50"),
    "S6": ("damage:deal", 'zones.take_end(victim, "top")', 'zones.take_end(victim, "bottom")'),
    "S7": ("timing:reverse_from_hand", "state.turn_over = True", "pass"),
    "S8": ("damage:_stops", "return play.mode.is_maneuver", "return False"),
    "S9": ("damage:_reversed", "if cancelled and play.mode.stun", "if False"),
    "S10": ("playable:turn_moves", "cards[card].on_turn", "cards[card].on_turn[:1]"),
    "S11": ("timing:use_ability", "if is_ace else ()", "if True else ()"),
    "S12": ("playable:_link_obstacle", "if not follows and", "if False and"),
    "S13": ("modifiers:is_restricted", '"rms" in mode.traits', "False"),
    "S14": ("singles:Singles.end_turn", "if not players[seat].arsenal}", "if False}"),
    "S15": ("modifiers:apply_in_order", "(bonus.owner != seat, bonus.owner != target)", "bonus.owner == seat"),
    "M1": ("multiplayer:Multiplayer.declare", "if side in sides)", "if seat in sides)"),
    "M2": ("multiplayer:Multiplayer.opponents", "if sides[other] != side", "if other != seat"),
    "M3": ("multiplayer:Multiplayer.reversers", "if play.mode.is_maneuver and", "if False and"),
    "M4": ("multiplayer:Multiplayer.follow_up_obstacle", "if previous.target is None:", "if True:"),
    "M5": ("multiplayer:Multiplayer.reactors", "super().reactors(state, play)", "super() and state.circle"),
    "M6": ("multiplayer:Multiplayer.fall", "if self.first_fall:", "if False:"),
    "M7": ("multiplayer:Multiplayer.eliminate", ", player.fortitude =", ", state.players[state.active].fortitude ="),
    "M8": ("multiplayer:Multiplayer.eliminate", "player.ring, player.ringside =", "_, _ ="),
    "M9": ("set_up:choose_first", "max(values.values())", "(min if len(values) > 2 else max)(values.values())"),
    "M10": ("multiplayer:Multiplayer.reversers", "state.clockwise(play.seat)[1:]", "state.clockwise(play.seat)[:0:-1]"),
    "M11": ("multiplayer:Multiplayer.next_player", "(state.active) if", "(state.active)[::-1] if"),
    "M12": ("knowledge:show_hand", "mask | 1 << seat for", "EVERYONE for"),
    "M13": ("modifiers:whom", "        return opponents\n", "        return opponents[:1]\n"),
    "B1": ("battle_royal:BattleRoyal.go_out", "self.eliminate(state, seat)", 'state.finish("B1", "pin", (by,))'),
    "B2": ("battle_royal:BattleRoyal.throw_out", 'self.go_out(state, seat, by, "thrown")', "pass"),
    "B3": ("battle_royal:BattleRoyal.maneuver_fortitude", "for other in state.circle]", "for other in (seat,)]"),
    "B4": ("battle_royal:comes_free", "return bool(card.logo) and", "return True or"),
    "B5": ("battle_royal:BattleRoyal.go_out", "if earner is not None:", "if False:"),
    "B6": ("battle_royal:BattleRoyal.reversal_damage", "        return 0\n", "        return play.damage\n"),
    "R1": ("royal_rumble:RoyalRumble.settle", "if not state.waiting:", "if True:"),
    "R2": ("royal_rumble:Ordering.answer", "order[:STARTERS], order[:STARTERS])", "(0, 1), (0, 1))"),
    "R3": ("royal_rumble:_enter_on_time", "state.next_entry += INTERVAL", "state.next_entry += INTERVAL + 1"),
    "R4": ("entry:has_room", "cap is None or in_ring < cap", "True"),
}  # fmt: skip


def codes_in(code):
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from codes_in(inner)


def mutate(monkeypatch, where, old, new):
    module_name, name = where.split(":")
    function = module = importlib.import_module(f"rules_engine.rumble.{module_name}")
    for part in name.split("."):
        function = getattr(function, part)
    source = inspect.getsource(function)
    assert old in source
    compiled = compile(inspect.getsource(module).replace(source, source.replace(old, new)), module.__file__, "exec")
    monkeypatch.setattr(function, "__code__", next(code for code in codes_in(compiled) if code.co_qualname == name))


def scenarios(rule):
    """Each test named for the rule, with each of its sets of arguments."""
    for module in (test_singles, test_multiplayer, test_battle_royal, test_royal_rumble):
        for name, test in vars(module).items():
            if name.startswith(f"test_{rule.lower()}_"):
                marks = getattr(test, "pytestmark", ())
                for given in marks[0].args[1] if marks else [()]:
                    yield test, given if isinstance(given, tuple) else (given,)


def fails(test, arguments):
    try:
        test(*arguments)
    except (Exception, pytest.fail.Exception):
        return True
    return False


def test_every_rule_has_a_mutant():
    assert list(MUTANTS) == [rule.id for rule in GAME.rules]


@pytest.mark.parametrize("rule", MUTANTS)
def test_a_scenario_fails_without_its_rule(rule, monkeypatch):
    assert not any(fails(*scenario) for scenario in scenarios(rule))
    mutate(monkeypatch, *MUTANTS[rule])
    assert any(fails(*scenario) for scenario in scenarios(rule))


@pytest.mark.parametrize("rule", MUTANTS)
def test_the_referee_names_the_missing_rule(rule, monkeypatch):
    snapshot = bundled()
    if rule == "S1":
        snapshot = {**snapshot, "decks": {"kiln": {"doorbell-jab": 60}}}
    card_set, roster = read_set(snapshot), GAME.roster(snapshot)
    mutate(monkeypatch, *MUTANTS[rule])
    broken = next((found for seed in range(30) if (found := audit(card_set, roster, 5, seed).broken)), {})
    assert list(broken) == [rule]


def test_an_engine_that_raises_shows_as_a_broken_rule(monkeypatch):
    mutate(
        monkeypatch, "damage:deal", "while len(overturned) < amount and victim.arsenal", "while len(overturned) < 1 / 0"
    )
    assert "ZeroDivisionError" in GAME.audit(bundled(), games=1).broken["S6"]
