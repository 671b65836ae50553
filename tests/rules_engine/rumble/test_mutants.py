"""Break the engine in one way after another: a scenario must fail, and the referee must notice."""

import importlib
import inspect
import sys
from functools import cache
from itertools import takewhile
from types import CodeType

import pytest
from click.testing import CliRunner

from pipeline.cli.main import deckwright
from rules_engine.core import run_trials
from rules_engine.rumble.cards.snapshot import read_set
from rules_engine.rumble.game import GAME
from rules_engine.rumble.referee.audit import GAMES, MOVES_A_GAME, audit, empty_audit, trials_on
from tests.rules_engine.rumble import test_battle_royal, test_multiplayer, test_royal_rumble, test_singles
from tests.rules_engine.rumble.helpers import bundled, card, snapshot, star
from tests.rules_engine.rumble.test_vocabulary import EXTRAS, MORE_SCENARIOS, SCENARIOS

# For each rule: a function, some of its source, and what to put in its place.
MUTANTS = {
    "S1": ("table:RumbleTable.__init__", "for superstar in dict.fromkeys(seats):", "for superstar in ():"),
    "S2": ("damage:deal", "victim.ringside.append(card)", "victim.hand.append(card)"),
    "S3": ("set_up:_draw_hand", "state.terms.superstars[seat].hand_size", "1"),
    "S4": ("turn:draw_for_turn", '"draws", 1)', '"draws", 0)'),
    "S5": ("playable:turn_moves", "shared(state) if shared else own", "shared(state) if shared else 50"),
    "S6": ("damage:deal", "victim.arsenal.pop()", "victim.arsenal.pop(0)"),
    "S7": ("timing:reverse_from_hand", "state.turn_over = True", "pass"),
    "S8": ("damage:_stops", "return play.mode.is_maneuver", "return False"),
    "S9": ("damage:_reversed", "if cancelled and play.mode.stun", "if False"),
    "S10": ("playable:turn_moves", "cards[card].on_turn", "cards[card].on_turn[:1]"),
    "S11": ("timing:use_ability", "if is_ace else ()", "if True else ()"),
    "S12": ("playable:_link_obstacle", "if not follows and", "if False and"),
    "S13": ("modifiers:is_restricted", '"rms" in mode.traits', "False"),
    "S14": ("turn:_close_turn", "if not state.players[seat].arsenal:", "if False:"),
    "S15": ("modifiers:_in_order", "(bonus.owner != seat, bonus.owner != target)", "bonus.owner == seat"),
    "M1": ("multiplayer:declare", "if side in sides)", "if seat in sides)"),
    "M2": ("multiplayer:opponents", "if sides[other] != sides[seat]", "if other != seat"),
    "M3": ("multiplayer:reversers", "if play.mode.is_maneuver and", "if False and"),
    "M4": ("multiplayer:follow_up_obstacle", "if previous.target is None:", "if True:"),
    "M5": ("singles:reactors", "else (play.target,)", "else state.clockwise(play.seat)[1:]"),
    "M6": ("multiplayer:fall", 'if state.terms.options.win == "first_fall":', "if False:"),
    "M7": ("multiplayer:eliminate", ", player.fortitude =", ", state.players[state.active].fortitude ="),
    "M8": ("multiplayer:eliminate", "player.ring, player.ringside =", "_, _ ="),
    "M9": ("set_up:choose_first", "max(values.values())", "(min if len(values) > 2 else max)(values.values())"),
    "M10": ("multiplayer:reversers", "state.clockwise(play.seat)[1:]", "state.clockwise(play.seat)[:0:-1]"),
    "M11": ("multiplayer:next_player", "(state.active) if", "(state.active)[::-1] if"),
    "M12": ("knowledge:show_hand", "mask | 1 << seat for", "EVERYONE for"),
    "M13": ("modifiers:whom", "        return opponents\n", "        return opponents[:1]\n"),
    "B1": ("battle_royal:go_out", "eliminate(state, seat)", 'state.finish("B1", "pin", (by,))'),
    "B2": ("battle_royal:throw_out", 'go_out(state, seat, by, "thrown")', "pass"),
    "B3": ("battle_royal:maneuver_fortitude", "for other in state.circle]", "for other in (state.active,)]"),
    "B4": ("battle_royal:comes_free", "return bool(card.logo) and", "return True or"),
    "B5": ("battle_royal:go_out", "if earner is not None:", "if False:"),
    "B6": ("battle_royal:reversal_damage", "return 0", "return play.damage"),
    "R1": ("royal_rumble:settle", "if not state.waiting:", "if True:"),
    "R2": ("royal_rumble:Ordering.answer", "line_up(state, order)", "line_up(state, sorted(order))"),
    "R3": ("entry:admit", "ring.next_entry += INTERVAL", "ring.next_entry += INTERVAL + 1"),
    "R4": ("entry:has_room", "cap is None or in_ring < cap", "True"),
}  # fmt: skip

# Card text that is left out, doubled or aimed at the wrong player.
FAULTS = {
    "no effect runs": ("resolve:run_effect", "if source.seat not in state.circle:", "if True:"),
    "conditions are inverted": ("conditions:hold", "if not _holds(", "if _holds("),
    "no condition is read": ("conditions:hold", "return False", "pass"),
    "an effect's if is ignored": ("resolve:run_effect", "if effect.conditions and", "if False and"),
    "a reversal's if is ignored": ("reversals:stopping_effect", "not effect.conditions or", "True or"),
    "a cost's if is ignored": ("modifiers:on_card", "and hold(state, effect.conditions, seat, target)", ""),
    "only if is ignored": ("playable:card_obstacle", "if mode.requires and", "if False and"),
    "a condition tests the wrong player": ("conditions:_holds", 'target if test.who == "target" else seat', "seat"),
    "no success text": ("timing:succeed", 'resolve.own_text(play, "success", "S15")', "[]"),
    "success text twice": ("timing:succeed", '"success", "S15")', '"success", "S15") * 2'),
    "no text on a reversal": ("timing:_land_reversal", '*resolve.own_text(play, "success", "S7"),', ""),
    "no text as it is played": ("timing:play_card", 'if "play" in mode.at', "if False"),
    "no you succeed": ("timing:succeed", '"you_succeed"', '"never"'),
    "no opponent succeeds": ("timing:succeed", '"opponent_succeeds"', '"never"'),
    "a reaction hits its owner": ("timing:succeed", "play, seat)", "play, other)"),
    "no after damage": ("damage:deal", '"after_damage"', '"never"'),
    "no damaged": ("damage:deal", '"damaged"', '"never"'),
    "no start of turn": ("turn:next_turn", '"start_of_turn"', '"never"'),
    "no end of pre-match": ("set_up:_end_of_pre_match", '"end_of_pre_match"', '"never"'),
    "a trigger's filter is ignored": ("resolve:triggers", "if play is None or", "if True or"),
    "an ability does nothing": ("timing:_ace_succeeds", "resolve.carry_out(", "("),
    "may is must": ("resolve:run_effect", "effect.may or effect.pay", "effect.pay"),
    "no limit": ("resolve:count_use", "if effect.limit:", "if False:"),
    "a cost is not paid": ("resolve:begin", "(perform, source, effect.pay), ", ""),
    "an ability's cost is paid twice": ("timing:use_ability", "effect.pay)", "effect.pay * 2)"),
    "a cost need not be met": ("card_moves:can_pay", "if not enough:", "if False:"),
    "only the first act": ("resolve:perform", "reversed(acts)", "acts[:1]"),
    "acts in the wrong order": ("resolve:perform", "reversed(acts)", "acts"),
    "the target is oneself": ("modifiers:whom", "return (one,) if", "return (source.seat,) if"),
    "each player is oneself": ("modifiers:whom", "state.clockwise(source.seat)", "(source.seat,)"),
    "the wrong player picks": ("card_moves:_next_pick", 'source.seat if act.by == "you" else owner', "source.seat"),
    "the wrong option": ("resolve:WhichOption.answer", "[number - 1]", "[0]"),
    "up to is all": ("card_moves:CardPick.moves", "self.act.up_to or ", ""),
    "a search's filter is ignored": ("card_moves:eligible", "zone if act.card is ANY", "zone if True"),
    "no shuffle after": ("card_moves:_tidy", "state.stack.append(", "("),
    "a shuffle changes nothing": ("zones:Shuffling.sample", "rng.shuffle(cards)", "cards.reverse()"),
    "a shuffle hides nothing": ("zones:shuffle", "player.peeked = {}", "pass"),
    "no pin by text": ("card_moves:_from_end", "if short and", "if False and"),
    "no look at the top": ("knowledge:show_top", "| 1 << seat", ""),
    "no look at a hand": ("card_moves:look_at_hand", "knowledge.show_hand(", "("),
    "no count-out by text": ("resolve:_count_out", "if counted:", "if False:"),
    "no end turn": ("resolve:_act_on", "state.turn_over = True", "pass"),
    "no copied damage": ("resolve:_act_on", "play.answers.damage", "play.damage"),
    "no modifiers from the Ring": ("modifiers:refresh", ".standing += (bonus,)", ".standing += ()"),
    "a timed modifier is not gathered": ("modifiers:grant", "_gather(", "("),
    "no timed modifiers": ("modifiers:grant", "state.lasting +=", "_ ="),
    "a modifier twice": ("modifiers:change", "play.damage + modify.by", "play.damage + 2 * modify.by"),
    "a modifier is not used up": ("modifiers:apply_in_order", "if state.lasting:", "if False:"),
    "a modifier never runs out": ("modifiers:start_turn", " if not bonus.armed]", "]"),
    "against you is against all": ("modifiers:touches", "target == bonus.owner or", "True or"),
    "no cost modifier": ("modifiers:cost", "total += modify.by", "pass"),
    "no reversal cost": ("reversals:cost", "total += amount", "pass"),
    "no cannot be reversed": ("reversals:obstacle", "if zone in play.barred:", "if False:"),
    "no blank": ("resolve:own_text", "play.blank or ", ""),
    "no lift": ("playable:_link_obstacle", '"lift_only_after"', '"never"'),
    "no change to draws": ("turn:draw_for_turn", '"draws"', '"never"'),
    "no change to slots": ("set_up:_has_slot", '"slots"', '"never"'),
    "no shuffle": ("resolve:_act_on", "zones.shuffle(", "("),
    "ring has is never so": ("conditions:_in_a_ring", "return any(", "return False and any("),
    "a lasting modifier's if is ignored": ("modifiers:touches", "not bonus.conditions or", "True or"),
    "an ability's if is ignored": ("playable:ability_obstacle", "if effect.conditions and", "if False and"),
    "the bottom is the top": ("zones:take_end", 'if end == "top":', "if True:"),
    # The engine tells of these three steps, and does not take them.
    "cards stay in hand": ("zones:leave_hand", "player.hand.remove(card)", "pass"),
    "Fortitude stays": ("zones:leave_ring", "player.fortitude -= mode.damage", "pass"),
    "removed cards vanish": ("zones:put", "player.removed += (card,)", "pass"),
}

# The same for the effects of MORE_SCENARIOS.
MORE_FAULTS = {
    "the target's last card is yours": ("conditions:_holds", "play.seat != who", "play.seat != seat"),
    "no bonus on success": ("resolve:_act_on", "if play and not (", 'if play and source.when != "success" and not ('),
    "no reversal damage": ("timing:_add_backlash", "if not modifiers", "if False and modifiers"),
    "reversal damage reaches RMS": ("timing:_add_backlash", "modifiers.is_restricted(play.mode)", "False"),
    "a modifier counts once": ("conditions:fixed_modifier", "_tally(state, modify.per, seat, target)", "1"),
    "a move counts once": ("conditions:fixed_move", "_tally(state, move.per, seat, target)", "1"),
    "the wrong cards are counted": ("conditions:_tally", 'target if per.who == "target" else seat', "seat"),
    "as many is one": ("conditions:fixed_move", "state.moved if", "1 if"),
    "level is nothing": ("card_moves:_next_pick", "<= source.level", "<= 0"),
    "one card in a Ring is enough": ("conditions:_in_a_ring", "test.least", "1"),
    "Fortitude does not bound a move": ("conditions:fixed_move", "bounded(state, move.card, seat)", "move.card"),
    "Fortitude does not bound a reversal": ("reversals:stopping_effect", "if stopped.by_fortitude:", "if False:"),
    "no extra Fortitude": ("modifiers:refresh", 'if "fortitude" in', 'if "never" in'),
    "extra Fortitude stays": ("modifiers:start_turn", "in _REFRESHES", '== "blank"'),
    "the order stays": ("arsenal_top:Reordering.answer", "].arsenal\n", "].arsenal[:]\n"),
    "all see the new order": ("arsenal_top:reorder", "1 << seat", "-1"),
    "all see a searched Arsenal": ("card_moves:move_cards", "seen_by=(chooser,), ", ""),
    "a reversal from hand is free": ("timing:reverse_from_hand", "if effect.pay:", "if False:"),
    "an overturned reversal is free": ("damage:_reversed", "and effect.pay:", "and False:"),
    "a reversal pays with itself": ("reversals:obstacle", 'held=zone == "hand"', "held=False"),
    "no end of turn": ("turn:end_turn", '"end_of_turn"', '"never"'),
    "no end of this turn": ("turn:end_turn", "*state.at_turn_end, ", ""),
    "the end of every turn": ("turn:end_turn", "state.at_turn_end = ()", "pass"),
    "no skipped turn": ("turn:next_turn", "while state.lasting and", "while False and"),
    "no card is barred": ("playable:card_obstacle", "modifiers.is_barred(", "False and ("),
    "no reversal is barred": ("reversals:obstacle", 'if zone == "hand" and', "if False and"),
    "any card uses a bonus up": ("modifiers:_uses_up", "mode.fits(modify.card, mode.damage) and", "True and"),
    "nothing outlasts the turn": ("modifiers:start_turn", "in _OUTLASTS_TURN]", "in ()]"),
    "a bonus from a reversal's damage is lost": ("modifiers:grant", "source.when not in _NO_CARD_FOLLOWS", "True"),
}  # fmt: skip


MODULES = {
    name.rpartition(".")[2]: name
    for name in sys.modules
    if name.startswith("rules_engine.rumble.") and "referee" not in name
}


def codes_in(code):
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from codes_in(inner)


def mutate(monkeypatch, where, old, new):
    module_name, name = where.split(":")
    function = module = importlib.import_module(MODULES[module_name])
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


# With the cards of the vocabulary's scenarios, these bring up every fault within a few games.
MORE_CARDS = [
    ("strike", "if hand >= 6: cost +40"),
    ("strike", "only if hand >= 6"),
    ("strike", "pay discard 6: damage +1"),
    ("strike", "if target hand >= 6: cannot be reversed"),
    ("action", "in ring, if hand >= 6: damage +1"),
    ("action", "activate, once a turn, if hand >= 6: discard 1"),
    ("action", "recover up to 2"),
    ("strike", "reversal cost +40"),
    ("action", "look at top 3, shuffle"),
    ("strike", "target overturns 25"),
    ("action", "move 2 from bottom to hand"),
]
DEAR_CARDS = [("reversal", "pay discard 6: reverse"), ("action", "in ring: reversal damage +1")]


@cache
def cards_of(name="bundled"):
    made = bundled()
    if name != "bundled":
        listed = enumerate([*MORE_CARDS, *SCENARIOS] if name == "wordy" else [*DEAR_CARDS, *MORE_SCENARIOS])
        cards = [card(f"c{number}", kind, 0, 2, effects) for number, (kind, effects, *_) in listed]
        decks = {name: {each["id"]: 2 for each in cards[at::3]} for at, name in enumerate("abc")}
        decks = {name: deck | {"slam": 2, "dodge": 2, "combo": 2, "gear0": 3} for name, deck in decks.items()}
        if name == "more":
            others = {"jab": 3, "rest": 3, "kick": 3, "strict": 3, "gear0": 1}
            decks = {name: dict.fromkeys(deck, 3) | others for name, deck in decks.items()}
        stars = [star(name, 9 - at, hand_size=7) for at, name in enumerate(decks)]
        made = snapshot(*cards, *stars, *EXTRAS, decks=decks)
    return read_set(made), GAME.roster(made)[: None if name == "bundled" else 3]


def fouls(card_set, roster, rule=None):
    """Play the games of a default `verify`, as far as the first that breaks this rule, or any."""
    found = empty_audit(card_set)
    trials = trials_on(found, card_set, roster, 0)
    trials = takewhile(lambda trial: not (rule in found.broken if rule else found.broken), trials)
    return run_trials(found, trials, None, 0, usual_games=GAMES, longest_game=MOVES_A_GAME).broken


@pytest.mark.parametrize("rule", MUTANTS)
def test_the_referee_names_the_missing_rule(rule, monkeypatch):
    cards = (read_set({**bundled(), "decks": {"kiln": {"doorbell-jab": 60}}}), ["kiln"]) if rule == "S1" else cards_of()
    mutate(monkeypatch, *MUTANTS[rule])
    broken = fouls(*cards, rule)
    assert rule in broken
    assert len(broken) <= 2  # a fault may first show in the step of a neighbouring rule


@pytest.mark.parametrize("fault", FAULTS | MORE_FAULTS)
def test_the_referee_sees_card_text_go_wrong(fault, monkeypatch):
    mutate(monkeypatch, *(FAULTS | MORE_FAULTS)[fault])
    (said,) = fouls(*cards_of("wordy" if fault in FAULTS else "more")).values()
    assert "The engine failed" not in said


@pytest.mark.parametrize("name", ["wordy", "more"])
def test_the_wordy_sets_raise_no_false_alarm(name):
    assert audit(*cards_of(name), 11, 0).broken == {}


@pytest.mark.parametrize(
    "fault", ["no effect runs", "conditions are inverted", "an effect's if is ignored", "no success text"]
)
def test_verify_fails(fault, monkeypatch):
    mutate(monkeypatch, *FAULTS[fault])
    result = CliRunner().invoke(deckwright, ["verify", "rumble", "--games", "8"])
    assert (result.exit_code, "broken-rule" in result.output) == (1, True)


def test_an_engine_that_raises_is_blamed_on_the_rule_that_was_due(monkeypatch):
    mutate(monkeypatch, "damage:Stunning.answer", "count=int(move[7:])", "count=1 / 0")
    assert "ZeroDivisionError" in fouls(*cards_of())["S9"]
