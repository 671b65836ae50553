import json
import re
from pathlib import Path
from random import Random

import pytest
from jsonschema import Draft202012Validator

from pipeline.games.rumble.data import card_set
from pipeline.games.rumble.notation import VERBS, parse
from pipeline.games.rumble.tokens import NotationError
from pipeline.jobs.open import open_deck
from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.effect_checks import check_sense, scope_fault
from rules_engine.rumble.cards.effect_json import read_effect
from rules_engine.rumble.cards.snapshot import read_card
from rules_engine.rumble.text.card_text import rules_text
from rules_engine.rumble.text.phrases import term
from tests.rules_engine.rumble.odd_sets import odd_set

ROOT = Path(__file__).parents[4]
PAGE = (ROOT / "docs" / "rumble-effects.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| `([^`]+)` \| .*? \| ([^|*]+)(\*?) \(([\w -]+)\) \| `(.+)` \| (.+) \|$", PAGE, re.MULTILINE)
SCHEMA = json.loads((ROOT / "card_data" / "schemas" / "rumble-effects.schema.json").read_text(encoding="utf-8"))


def effects(cell):
    return [effect for effect, _ in parse(cell)]


def printed_as(given, card_type):
    card = read_card({"id": "x", "name": "X", "modes": [{"type": card_type, "effects": given}]})
    return " ".join(rules_text(card.modes[0]))


def test_the_docs_give_every_word_an_example():
    words = {row[0].replace("-", " ") for row in ROWS}
    acts = [act for act in SCHEMA["$defs"]["act"]["properties"]["act"]["enum"] if act not in ("modify", "look")]
    vocabulary = (*fx.WHENS, *fx.WHOS, *fx.AMOUNTS, *fx.SWITCHES, *fx.DURATIONS, *fx.MEASURES, *VERBS, *acts)
    assert {word.replace("_", " ") for word in vocabulary} - words == {"skip turn"}  # written "skips next turn"
    assert len(ROWS) == PAGE.count("\n| `")


def test_each_example_in_the_docs_is_true():
    bundled = {card.name: card for card in card_set(open_deck("bundled:rumble")).cards.values()}
    for word, name, made_up, type_name, cell, printed in ROWS:
        card_type = next(each for each in fx.TYPES if term(each) == type_name)
        given = effects(cell.replace("\\|", "|"))
        Draft202012Validator(SCHEMA).validate(given)
        read = [read_effect(effect) for effect in given]
        for effect in read:
            check_sense(effect, card_type)
            assert scope_fault(effect, card_type, False) is None
        assert word in cell
        assert printed_as(given, card_type) == (printed if made_up else printed.replace("other Slam", "Slam"))
        assert made_up or " ".join(rules_text(bundled[name].modes[0])) == printed


def test_the_docs_json_is_what_the_notation_parses_to():
    cell, given = re.search(r"```\n(.*)\n```\n\n```json\n([^`]*)```", PAGE).groups()
    assert effects(cell) == json.loads(given)


def test_the_schema_takes_all_that_the_engine_does():
    for card in odd_set(0)["cards"]:
        Draft202012Validator(SCHEMA).validate([effect for mode in card["modes"] for effect in mode["effects"]])


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("Target Discards a card.", "target discard 1"),
        ("draw 2 cards, then discard 1\r\nend turn;", "draw 2, discard 1; end turn"),
        ("reverse High-Risk or high_risk with damage ≤ 5", "reverse high risk or high risk with damage < 6"),
        ("only after “Rope  Runner”", 'only after "Rope Runner"'),
        ("look at the target’s hand", "look at target hand"),
        ("in ring: damage − 1 on Strikes", "in ring: damage -1 on strike"),
        ("reverse strike, damage +1, draw 1, discard 1", "reverse strike; damage +1; draw 1, discard 1"),
    ],
)
def test_ways_to_write_the_same_thing(typed, plain):
    assert effects(typed) == effects(plain)


@pytest.mark.parametrize(
    ("cell", "at", "hint"),
    [
        ("drwa 2", 0, 'did you mean "draw"?'),
        ("draw 1; reverse strke", 16, 'did you mean "strike"?'),
        ("start of trun: draw 1", 9, 'did you mean "turn"?'),
        ("each oponent overturns 2", 5, 'did you mean "opponent"?'),
        ("draw", 4, "a number"),
        ("damage 2", 7, "a change such as +2"),
        ("start of turn draw 1", 0, 'put ":"'),
        ("draw 100", 5, "up to 99"),
        ("draw " + "9" * 5000, 5, "up to 99"),
        ('only after "Jab', 11, "write a title like"),
        ("reverse strike grapple", 15, 'join alternatives with "or"'),
        ("reverse strike or heel", 18, "an effect for each"),
        ("draw 1 & discard 1", 7, 'part effects with ";"'),
        ("choose (" * 500, 31, "one choice"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_error_says_where_and_what_to_write(cell, at, hint):
    with pytest.raises(NotationError) as caught:
        parse(cell)
    assert caught.value.at == at
    assert hint in caught.value.hint


@pytest.mark.parametrize(
    ("card_type", "given", "why"),
    [
        ("strike", "pay move this to ringside: damage +1", "cannot pay with itself"),
        ("strike", "if reversed strike: draw 1", "belongs in the text of a reversal"),
        ("superstar", "in ring: slots +1 on strike", "about players, not cards"),
        ("action", "in ring, if hand > 1: each opponent blank", 'takes no "if"'),
        ("action", "damage +0 for this turn", "changes nothing"),
        ("strike", "if target after action: damage +1", "no card on your turn"),
        ("action", "success: damage +5", "deals no damage"),
        ("action", "draw 1 for each strike in hand", "hidden"),
        ("action", "draw 1 for each card in ring, discard all for each card in ring", "multiplies a number"),
        ("strike", "if after maneuver with damage <= fortitude: draw 1", "moves or reverses"),
        ("action", "fortitude +5 for next card", "for a time"),
        ("action", "in ring: opponent fortitude -5", "only be added"),
        ("action", "in ring, if fortitude < 5: fortitude +5", 'no "if"'),
        ("action", "in ring: opponent skips next turn", "once"),
        ("superstar", "in ring: opponent cannot play manager", "can be barred"),
        ("action", "end of turn: end turn", "ending already"),
        ("reversal", "may: reverse strike", "stands alone"),
        ("action", {"pay": [{"act": "shuffle"}], "do": [{"act": "shuffle"}]}, "Only moving cards can be a cost"),
        ("action", {"do": [{"act": "move", "from": "top", "to": "hand", "count": 0}]}, "a whole number from 1"),
        ("action", {"only_after": {"tpye": ["strike"]}}, "'tpye' does not belong here"),
    ],
)
def test_an_effect_that_makes_no_sense_is_refused(card_type, given, why):
    with pytest.raises(fx.EffectError, match=why):
        check_sense(read_effect(effects(given)[0] if isinstance(given, str) else given), card_type)


def test_choices_may_lie_three_deep():
    assert read_effect(*effects("choose (draw 1 | choose (draw 2 | choose (draw 3 | draw 4)))")).acts


def test_mangled_cells_are_read_or_refused_and_never_crash():
    rng, cells, outcomes = Random(0), [re.findall(r"\w+|\S", row[4].replace("\\", "")) for row in ROWS], set()
    for _ in range(1500):
        words = rng.choice(cells)[:]
        words[rng.randrange(len(words))] = rng.choice([*rng.choice(cells), ""])
        try:
            for effect in effects(" ".join(words)):
                assert printed_as([effect], rng.choice(fx.TYPES)).endswith(".")
            outcomes.add("read")
        except (NotationError, fx.EffectError) as error:
            outcomes.add(type(error))
    assert outcomes == {"read", NotationError, fx.EffectError}
