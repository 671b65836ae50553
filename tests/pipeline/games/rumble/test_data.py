import csv
import json
import re

import pytest

from pipeline.diagnostics import InputError, Report
from pipeline.games import GAMES
from pipeline.games.rumble.data import DATA, card_set
from pipeline.jobs.open import open_deck
from rules_engine.rumble.cards.snapshot import read_card
from rules_engine.rumble.game import GAME
from rules_engine.rumble.text.card_text import card_text

BASE = [
    {"id": "ace", "name": "Ada Ace", "type": "Superstar", "hand_size": 5, "value": 3},
    {"id": "bo", "name": "Bo Bell", "type": "superstar", "hand_size": 6, "value": 2},
    {"id": "jab", "name": "Jab", "type": "strike", "damage": 2, "traits": "Set-up", "subtypes": "Punch"},
]
LISTS = [("Ada Ace", "JAB", 60), ("bo", "jab", 60)]


def load(folder, *cards, lists=LISTS, as_json=False):
    """The deck, or None, and the diagnostics."""
    rows = [*BASE, *[{"id": "x", "name": "X", **card} for card in cards]]
    name = "cards.json" if as_json else "cards.csv"
    with (folder / name).open("w", newline="", encoding="utf-8") as file:
        if as_json:
            json.dump(rows, file)
        else:
            writer = csv.DictWriter(file, list({key: None for row in rows for key in row}))
            writer.writeheader()
            writer.writerows(rows)
    settings = f'format = 1\ntitle = "T"\ngame = "rumble"\ncards = "{name}"\n'
    (folder / "deck.toml").write_text(settings + ('decklists = "lists.csv"\n' if lists else ""))
    with (folder / "lists.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("superstar", "card", "count"), *lists])
    report = Report()
    try:
        return open_deck(str(folder), report=report), list(report)
    except InputError:
        return None, list(report)


def test_the_snapshot(tmp_path):
    hybrid = {"type": "High Risk", "cost": 4, "damage": 6, "logo": "ada ace", "traits": "throw-out; heel"}
    deck, found = load(tmp_path, hybrid | {"hybrid": "action", "hybrid_cost": 0, "hybrid_effects": 'only after "jab"'})
    snapshot = DATA.snapshot(deck)
    assert (found, snapshot["decks"]) == ([], {"ace": {"jab": 60}, "bo": {"jab": 60}})
    assert snapshot["cards"][3] == {
        "id": "x",
        "name": "X",
        "modes": [
            {"type": "high_risk", "throw_out": True, "cost": 4},
            {"type": "action", "effects": [{"only_after": {"title": ["Jab"]}}]},
        ],
        "damage": 6,
        "traits": ["heel"],
        "logo": "ace",
    }


@pytest.mark.parametrize(
    "effects", [[{"do": [{"act": "move", "count": 2, "from": "top", "to": "hand"}]}], "draw 2", ["draw 2"]]
)
def test_a_json_file_holds_effects_as_a_list_or_in_the_notation(tmp_path, effects):
    deck, _ = load(tmp_path, {"type": "action", "effects": effects}, as_json=True)
    assert card_text(card_set(deck).cards["x"]) == "Draw 2 cards."


@pytest.mark.parametrize(
    ("card", "code", "column", "says"),
    [
        ({"effects": "draw 1; dicard 1"}, "unreadable-effect", "effects", 'character 9, after "draw 1;"'),
        ({"effects": '[{"do": [{"act": "mvoe"}]}]'}, "unreadable-effect", "effects", 'did you mean "move"?'),
        ({"effects": '[{"wen": "activate", "do": [{"act": "shuffle"}]}]'}, "unreadable-effect", "effects", '"when"?'),
        ({"effects": "[{"}, "unreadable-effect", "effects", "not JSON"),
        ({"effects": "[" * 3000}, "unreadable-effect", "effects", "too deep"),
        ({"effects": "reverse strike"}, "senseless-effect", "effects", "Only a reversal"),
        ({"effects": "start of turn: target discards 1"}, "senseless-effect", "effects", "no target"),
        ({"effects": "damage +2"}, "senseless-effect", "effects", "for next maneuver"),
        ({"effects": "activate: draw 1; activate: draw 2"}, "senseless-effect", "effects", "at most one"),
        ({"effects": 'only after "Jabb"'}, "unknown-title", "effects", 'did you mean "Jab"?'),
        ({"effects": "only after #pnch"}, "unknown-subtype", "effects", 'did you mean "punch"?'),
        ({"logo": "Ada Ase"}, "unknown-superstar", "logo", 'did you mean "Ada Ace"?'),
        ({"hybrid": "action"}, "bad-hybrid", "hybrid", "Action and Action"),
        ({"hybrid_cost": 3}, "bad-hybrid", "hybrid_cost", "no second type"),
        ({"traits": "heel; face"}, "bad-trait", "traits", "Heel and Face"),
        ({"type": "reversal", "traits": "throw out"}, "bad-trait", "traits", "throw a player out"),
        ({"stun": 2}, "unused-value", "stun", "does nothing"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_fault_in_a_card_is_reported_once_at_its_cell(tmp_path, card, code, column, says):
    (fault,) = load(tmp_path, {"type": "action"} | card)[1]
    assert (fault.code, fault.place.row, fault.place.column) == (code, 5, column)
    assert says in str(fault)


@pytest.mark.parametrize(
    "card",
    [
        {"type": "strike", "effects": "target overturns 2"},
        {"type": "action", "effects": "target discards 1; pay discard 1: each opponent overturns 2"},
        {"type": "action", "effects": "opponent succeeds: target overturns 1"},
    ],
)
def test_m13_allows_a_target_that_is_chosen_or_that_the_game_supplies(tmp_path, card):
    assert load(tmp_path, card)[1] == []


@pytest.mark.parametrize(
    ("effects", "usually"),
    [
        ("each opponent discards 1", "hits one"),
        ("choose (draw 1 | each player overturns 1)", "hits one"),
        ("target overturns 2", "hits all"),
        ("pay discard 1: chosen opponent overturns 2", "hits all"),
    ],
)
def test_a_scope_that_m13_would_read_otherwise_is_kept_with_a_note(tmp_path, effects, usually):
    (note,) = load(tmp_path, {"type": "action", "effects": effects})[1]
    assert (note.severity, note.code, f"usually {usually} (M13)" in note.message) == ("note", "effect-scope", True)
    mended = re.sub("each opponent|each player|chosen opponent|target", "opponent", effects)
    assert load(tmp_path, {"type": "action", "effects": mended})[1] == []


@pytest.mark.parametrize(
    ("card_type", "dead", "severity", "hint", "mended"),
    [
        ("reversal", 'if after "Jab": reverse', "error", "target after", 'if target after "Jab": reverse'),
        ("action", "damaged by strike, if after: draw 1", "error", "target after", "damaged, if target after: draw 1"),
        ("action", "start of turn, if after strike: draw 1", "error", "ring has", "if ring has strike: draw 1"),
        ("strike", "target damage +2 on reversal for next card", "error", "reversal damage +2", "reversal damage +2"),
        ("strike", "cost -2 on action for next maneuver", "error", "for next card", "cost -2 on action for next card"),
        (
            "strike",
            "target cost +2 on strike for this turn",
            "warning",
            "for next turn",
            "target cost +2 for next turn",
        ),
        ("reversal", "reverse; damage +1 for this turn", "warning", "until used", "reverse; damage +1 until used"),
        ("action", "in ring: damage +1 on action", "warning", "a maneuver", "in ring: damage +1 on maneuver"),
        ("action", "in ring: reversal cost +1 on reversal", "warning", '"cost"', "in ring: cost +1 on reversal"),
        ("action", "only after reversal", "warning", "one of those", "only after action"),
    ],
)
def test_an_effect_that_could_never_act_is_told_how_to_be_written(tmp_path, card_type, dead, severity, hint, mended):
    (fault,) = load(tmp_path, {"type": card_type, "effects": dead})[1]
    assert (fault.severity, fault.place.column, hint in fault.hint) == (severity, "effects", True)
    assert load(tmp_path, {"type": card_type, "effects": mended})[1] == []


def test_a_record_that_holds_a_dead_effect_still_has_its_cards_read():
    dead = {"if": [{"test": "after"}], "do": [{"act": "reverse"}]}
    assert read_card({"id": "x", "name": "X", "modes": [{"type": "reversal", "effects": [dead]}]}).reversal


def test_a_superstar_needs_its_numbers_and_a_deck(tmp_path):
    found = load(tmp_path, {"type": "superstar", "hand_size": "many"})[1]
    assert sorted(each.place.column or each.code for each in found) == ["hand_size", "no-decklist", "value"]


@pytest.mark.parametrize(
    ("card", "rows", "says"),
    [
        ({}, [("ace", "x", 1)], "Ada Ace's deck has an Arsenal of 61, and needs exactly 60 cards (S1). take out 1;"),
        ({}, [("ace", "x", 2), ("ace", "X", 2), ("ace", "jab", 56)], "4 copies of X, but may hold at most 3"),
        ({"traits": "unique; set-up"}, [("ace", "x", 2), ("ace", "jab", 58)], "only one of a Unique card"),
        ({"logo": "bo"}, [("ace", "x", 1), ("ace", "jab", 59)], "the logo of Bo Bell"),
        (
            {"type": "ppv", "traits": "set-up"},
            [("ace", "x", 11)],
            "11 Pre-match cards, and may have at most 10 (S1). take out 1",
        ),
        ({}, [("ace", "bo", 1)], "lists the Superstar Bo Bell"),
    ],
)
def test_s1_says_which_limit_a_list_breaks(tmp_path, card, rows, says):
    lists = [*rows, *LISTS[len(rows) > 1 :]]
    (fault,) = load(tmp_path, {"type": "strike"} | card, lists=lists)[1]
    assert (fault.code, fault.place.file) == ("illegal-deck", "lists.csv")
    assert says in f"{fault.message} {fault.hint}"


@pytest.mark.parametrize(
    ("row", "column"),
    [(("ace", "jabb", 1), "card"), (("acee", "jab", 1), "superstar"), (("ace", "jab", "one"), "count")],
)
def test_a_faulty_row_of_a_list_is_one_fault_and_no_wrong_size(tmp_path, row, column):
    (fault,) = load(tmp_path, lists=[row, ("ace", "jab", 59), LISTS[1]])[1]
    assert (fault.place.row, fault.place.column) == (2, column)


def test_a_set_without_lists_can_be_printed(tmp_path):
    deck, found = load(tmp_path, lists=[])
    assert ([each.code for each in found], GAME.roster(DATA.snapshot(deck))) == (["no-decklist"], [])


def test_the_bundled_set():
    report = Report()
    deck = open_deck("bundled:rumble", report=report)
    cards = card_set(deck).cards.values()
    stars = [card for card in cards if card.type == "superstar"]
    assert (list(report), len({card_text(star) for star in stars}), len(cards) - len(stars)) == ([], 8, 100)
    assert max(len(card_text(card).split()) for card in cards) <= 45
    assert all(card.text for card in deck.cards)
    assert sum("throw_out" in mode.traits for card in cards for mode in card.modes) == 2
    for kind in ("venue", "stipulation", "ppv"):
        assert {bool(card.logo) for card in cards if card.type == kind} == {True, False}


def test_the_starter_is_legal_and_has_no_holes():
    report, folder = Report(), GAMES["rumble"].starter
    snapshot = DATA.snapshot(open_deck(str(folder), report=report))
    assert (list(report), list(GAME.findings(snapshot)), len(GAME.roster(snapshot))) == ([], [], 2)
    assert GAME.audit(snapshot, games=4).broken == {}
