import pytest

from rules_engine.core import Rng
from rules_engine.lockup.game import GAME
from tests.rules_engine.lockup.helpers import CARDS, FLOOR, HOLD, ONE_OF_EACH, match, pass_until, play, snapshot


def test_a_view_hides_other_hands_and_the_order_of_every_pile():
    one, other = match(f"{ONE_OF_EACH} rest", ONE_OF_EACH), match(f"{ONE_OF_EACH} slam", "rest rest")
    assert one.view(0) == other.view(0)
    assert one.view(1) != other.view(1)
    samples = [one.view(0).sample(Rng(seed)) for seed in range(10)]
    assert len({tuple(state.hands[1]) for state in samples}) > 5
    assert len({state.piles[0] for state in samples}) > 5


def test_a_view_remembers_what_a_reshuffle_gave_away():
    cards = {"jab": {**CARDS["jab"], "count": 5}, "slam": CARDS["slam"], "rest": CARDS["rest"]}
    state = play(match("", "", cards=cards), "discard jab," * 5 + "pass, shuffle" + " jab" * 5)
    for seed in range(10):
        assert state.view(1).sample(Rng(seed)).hands[0] == state.hands[0]


def test_dealing_the_hidden_cards_again_changes_a_rivals_hand_and_loses_no_card():
    state = match(ONE_OF_EACH, ONE_OF_EACH)
    other = state.redeal(0, Rng(0))
    assert (other.census(), other.hands[0]) == (state.census(), state.hands[0])
    assert other.hands[1] != state.hands[1]


def test_only_its_owner_hears_which_cards_were_drawn():
    state = match(ONE_OF_EACH, "")
    assert [event.seen_by for event in state.events if event.kind == "drawn"] == [(0,), (1,)]


def test_the_table_and_the_menu_in_words():
    state = play(match(ONE_OF_EACH, "counter"), "pass, play jab 1, pass, play slam 1")
    scene = GAME.table(snapshot()).scene(state, 1)
    assert scene.lines(["A", "B"]) == [
        "A: health 20 of 20, hand 5, pile 13, discards 2.",
        "B (you): health 19 of 20, hand 7, pile 13, discards 0.",
        "A is attacking B with Slam (special move, 4 damage). Hits so far: 1.",
        "Hand:",
        "  Counter (reversal)",
        "  Jab ×6 (strike, 1 damage)",
    ]
    assert [(str(each.label), each.card) for each in scene.choices] == [
        ("Take 4 damage from Slam", None),
        ("Reverse it with Counter", "counter"),
    ]
    assert [[card.id for card in pile.cards] for pile in scene.piles if pile.seat == 0] == [[], [], ["slam", "jab"]]


def test_a_scene_shows_holds_counts_and_who_is_down_or_out():
    state = match(ONE_OF_EACH, "", ONE_OF_EACH, "", health=[20, 20, 20, 1])
    play(state, HOLD + ", pass, pass, pass, pass, pass, play jab 3, pass, play ropes 2")
    state = play(pass_until(state, 8), "pass, pass, pass")
    scene = state.view(3).scene("ABCD")
    assert scene.lines("ABCD") == [
        "A: health 20 of 20, hand 7, pile 12, discards 0, in play 1.",
        "B: health 12 of 20, hand 7, pile 13, discards 0.",
        "C: health 20 of 20, outside the ring, count 2 of 10, hand 7, pile 11, discards 2.",
        "D (you): out.",
        "A is holding B in Lock (submission, 2 damage).",
    ]
    assert [card.id for pile in scene.piles if pile.seat == 0 for card in pile.cards] == ["lock"]
    assert state.standing() == [20, 12, 16, 0]
    floored = play(match(ONE_OF_EACH, ""), FLOOR).view(0).scene("AB")
    assert floored.lines("AB")[1] == "B: health 19 of 20, down, hand 7, pile 13, discards 0."


@pytest.mark.parametrize(
    ("moves", "move", "label", "card", "seat"),
    [
        ("", "pass", "Keep this hand", None, None),
        ("", "discard slam", "Discard Slam (special move, 4 damage)", "slam", None),
        ("discard jab, discard jab", "pass", "Stop discarding, and draw 2 cards", None, None),
        ("pass", "pass", "Do not attack", None, None),
        ("pass", "play jab 1", "Attack B with Jab (strike, 1 damage)", "jab", 1),
        ("pass, play jab 1, pass", "pass", "End the attack", None, None),
        (FLOOR, "pass", "Play no action", None, None),
        (FLOOR, "play cover 1", "Pin B with Cover", "cover", 1),
        (FLOOR, "play ropes 0", "Leave the ring with Ropes", "ropes", 0),
        (FLOOR, "play ropes 1", "Throw B out of the ring with Ropes", "ropes", 1),
        (FLOOR + ", pass", "play rest", "Play Rest (heal, 3 health)", "rest", None),
        (FLOOR + ", play ropes 0", "play ropes 0", "Bring A back into the ring with Ropes", "ropes", 0),
        (FLOOR + ", play ropes 1", "play ropes 1", "Get back into the ring with Ropes", "ropes", 1),
        (HOLD + ", pass", "pass", "Take 2 damage from Lock, and skip the turn", None, None),
        (HOLD + ", pass", "play counter", "Break the hold with Counter", "counter", None),
        (HOLD + ", pass" * 3, "pass", "Keep the hold on, and skip the turn", None, None),
        (HOLD + ", pass" * 3, "release", "Release the hold, and go on to attack", None, None),
    ],
)
def test_a_menu_says_what_each_move_does_and_to_whom(moves, move, label, card, seat):
    state = play(match(ONE_OF_EACH, "counter ropes rest"), moves)
    choices = GAME.table(snapshot()).scene(state, state.to_move).choices
    assert {each.move: (str(each.label), each.card, each.seat) for each in choices}[move] == (label, card, seat)
