"""What `verify` prints: the audit of a sound engine, and the holes in a set."""

import pytest

from rules_engine.rumble.game import GAME
from rules_engine.rumble.referee.audit import MOVES_A_GAME
from tests.rules_engine.rumble.helpers import bundled, card, snapshot, star

CATCH_ALL = card("any", "reversal", effects="reverse")


def test_every_rule_comes_up_and_holds_on_the_bundled_set():
    audit = GAME.audit(bundled(), games=33)  # the first of the default games
    assert audit.broken == {}
    assert [rule.id for rule in GAME.rules if not audit.checks[rule.id]] == []


def test_a_set_with_no_decks_has_nothing_to_audit():
    empty = {"cards": [], "decks": {}}
    assert (GAME.audit(empty).games, list(GAME.findings(empty))) == (0, [])


def test_a_set_that_never_ends_is_audited_in_bounded_time():
    stars = [star(name, 1, "in ring: draws -1") for name in "abcdef"]
    audit = GAME.audit(snapshot(*stars), games=2)
    assert audit.broken == {}
    assert MOVES_A_GAME < audit.checks["S4"] < 10 * MOVES_A_GAME


def test_the_bundled_set_has_no_holes():
    assert list(GAME.findings(bundled())) == []


def found(*cards, deck, code):
    made = snapshot(CATCH_ALL, *cards, decks={"a": deck})
    return [each.cards for each in GAME.findings(made) if each.code == code and "junk" not in each.cards]


def test_a_card_beyond_its_decks_fortitude_can_never_be_played():
    assert found(deck={"jab": 2, "slam": 3}, code="never-playable") == [("slam", "a")]
    assert found(deck={"jab": 3, "slam": 3}, code="never-playable") == []
    assert found(star("a", 1, "in ring: cost -1"), deck={"jab": 2, "slam": 3}, code="never-playable") == []


@pytest.mark.parametrize("needs", ["value > 9", "hand < 2 and hand > 4", 'ring has "Slam"'])
def test_a_requirement_that_cannot_be_met(needs):
    picky = card("picky", "strike", effects=f"only if {needs}")
    assert found(picky, deck={"picky": 1}, code="never-playable") == [("picky", "a")]


def test_a_reversal_with_nothing_to_stop():
    assert found(deck={"dodge": 1, "rest": 1}, code="never-playable") == [("dodge",)]
    assert found(deck={"dodge": 1, "jab": 1}, code="never-playable") == []


def test_a_card_that_nothing_reverses():
    small = card("small", "reversal", effects="reverse maneuver with damage <= 2")
    proud = card("proud", "strike", 0, 9, "cannot be reversed")
    deck = {"jab": 3, "slam": 1, "rest": 1, "small": 1, "proud": 1}
    assert found(small, proud, deck=deck, code="never-reversed") == [("slam",), ("rest",)]
    assert found(small, proud, deck=deck | {"any": 1}, code="never-reversed") == []


def test_a_follow_up_with_no_lead_in():
    assert found(deck={"combo": 1, "rest": 1}, code="missing-lead-in") == [("combo", "a")]
    assert found(deck={"combo": 1, "jab": 1}, code="missing-lead-in") == []
    assert found(deck={"combo": 3}, code="never-playable") == [("combo", "a")]  # each needs another first
    assert found(star("a", 1, "in ring: lift only after"), deck={"combo": 1}, code="missing-lead-in") == []
    lift = card("lift", "action", effects="lift only after for this turn")
    assert found(lift, deck={"combo": 1, "lift": 1}, code="missing-lead-in") == [("combo", "a")]
    assert found(lift, deck={"combo": 1, "lift": 1}, code="never-playable") == []


@pytest.mark.parametrize(
    ("first", "second", "loop"),
    [
        ("move this to hand", "", ("x",)),
        ("activate: shuffle", "", ("x",)),
        ("activate, pay discard 1: move 1 from ringside to hand", "", ("x",)),
        ("move 1 action from ring to hand", "", ("x",)),
        ("activate, pay discard 1: recover 2", "activate, pay overturn 1: draw 1", ("x", "y")),
        ('move 1 "Y" from ring to hand', 'move 1 "X" from ring to hand', ("x", "y")),
        ("move this to hand, end turn", "", None),
        ("move this to hand, discard 1", "", None),
        ("activate, once a turn: draw 1", "", None),
        ("activate, if hand = 0: draw 1", "", None),
        ("activate, pay discard 2: draw 1", "", None),
        ("activate, pay discard 1: draw 1", "", None),
        ("activate, pay discard this: draw 1", "", None),
    ],
)
def test_loops(first, second, loop):
    cards = [card("x", "action", effects=first), card("y", "action", effects=second)]
    assert found(*cards, deck={"x": 1, "y": 1}, code="endless-loop") == ([loop] if loop else [])


def test_cards_in_no_deck_are_noted():
    (note,) = [each for each in GAME.findings(snapshot(decks={"a": {"jab": 1}})) if each.code == "unlisted-card"]
    assert (note.severity, "slam" in note.cards, "jab" in note.cards) == ("note", True, False)
