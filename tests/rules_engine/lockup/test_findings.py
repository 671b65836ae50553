from fractions import Fraction

import pytest

from rules_engine.core import CHANCE, Rng, play_game, random_bot
from rules_engine.lockup.game import GAME
from rules_engine.lockup.odds import pin_chance, round_chance
from tests.rules_engine.lockup.helpers import CARDS, ONE_OF_EACH, match, play, snapshot, snapshot_of


def found(cards, code):
    return [finding for finding in GAME.findings(cards) if finding.code == code]


@pytest.mark.parametrize(
    ("health", "dice", "strong_pin", "win", "printed"),
    [
        (20, 1, "sum", Fraction(15, 36), "0.1567"),
        (9, 2, "sum", Fraction(181, 216), "0.7791"),
        (9, 2, "highest", Fraction(125, 216), "0.3571"),
    ],
)
def test_sampled_pins_keep_to_the_exact_odds(health, dice, strong_pin, win, printed):
    exact = pin_chance(dice, strong_pin)
    assert round_chance(dice, strong_pin) == win
    assert exact == win**3 * (3 - 2 * win)
    assert f"{printed} ({exact})" in found(snapshot(), "pin-odds")[0].message
    start = match(ONE_OF_EACH, "", health=[20, health], strong_pin=strong_pin)
    play(start, "pass, play jab 1, pass, pass, play cover 1")
    rng, tries, pins = Rng(1), 8000, 0
    for _ in range(tries):
        state = start.copy()
        while state.to_move == CHANCE:
            state.apply(state.sample_chance(rng))
        pins += state.ending == "pinfall"
    assert abs(pins / tries - exact) < 3.5 * (exact * (1 - exact) / tries) ** 0.5


def test_the_bundled_deck_has_no_holes():
    assert [finding.code for finding in GAME.findings(snapshot_of())] == ["pin-odds"]


@pytest.mark.parametrize(
    ("cards", "code"),
    [(["ropes"], "no-ring-card"), (["counter"], "no-reversal"), (["jab", "slam", "lock"], "no-attack-card")],
)
def test_a_wrestler_who_lacks_a_card(cards, code):
    deck = snapshot(cards={**CARDS, **{card: {**CARDS[card], "wrestler": "a"} for card in cards}})
    assert [(finding.severity, finding.cards) for finding in found(deck, code)] == [("warning", ("b",))]


def test_a_danger_that_the_deck_does_not_hold_is_not_claimed():
    deck = snapshot(without=["ropes", "counter", "lock"])
    assert {finding.severity for finding in found(deck, "no-ring-card")} == {"note"}
    assert "hold" not in found(deck, "no-reversal")[0].message


def test_a_start_under_10():
    assert [finding.cards for finding in found(snapshot([10, 9]), "low-starting-health")] == [("b",)]


@pytest.mark.parametrize(
    ("deck", "endings"),
    [
        (snapshot(without=["ropes"]), ["count-out"]),
        (snapshot(without=["cover"]), ["pinfall"]),
        (snapshot(without=["lock"]), ["submission"]),
        (snapshot(without=["jab", "slam"]), ["knockout", "pinfall"]),
        (snapshot(without=["jab", "slam", "lock"]), ["knockout", "submission", "pinfall"]),
        (snapshot(health=[1, 1]), ["pinfall"]),
        (snapshot(health=[3501, 9000]), ["knockout", "submission"]),
    ],
)
def test_an_ending_that_cannot_happen_does_not(deck, endings):
    assert [finding.message.split(":")[0].split()[-1] for finding in found(deck, "impossible-ending")] == endings
    table = GAME.table(deck, options={"max_turns": 60})
    for game in range(30):
        play_game(state := table.start(), [random_bot] * 2, 0, game)
        assert state.ending.replace("_", "-") not in endings


def test_strikes_of_different_names_add_up_in_the_best_attack():
    one = {**CARDS["jab"], "count": 1}
    cards = {name: card for name, card in CARDS.items() if name not in ("jab", "slam", "lock")}

    def can_knock_out(**strikes):
        findings = found(snapshot([700, 700], {**cards, **strikes}), "impossible-ending")
        return not any("knockout" in finding.message for finding in findings)

    assert (can_knock_out(jab=one), can_knock_out(jab=one, chop=one)) == (False, True)
