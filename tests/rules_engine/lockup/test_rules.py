import pytest

from pipeline.rulebook.rule_search import find_rules
from rules_engine.core import CHANCE, OVER
from rules_engine.lockup.game import GAME
from tests.rules_engine.lockup.helpers import CARDS, FLOOR, HOLD, match, pass_until, play, refused, rolls, snapshot
from tests.rules_engine.lockup.helpers import ONE_OF_EACH as ALL


def test_l1_the_highest_roll_goes_first_and_each_draws_seven_from_their_own_deck():
    table = GAME.table(snapshot([20] * 3), 3)
    assert refused(table.start(), "pass") == "L1"
    state = rolls(table.start(), "253")
    assert refused(state, "shuffle jab jab") == refused(state, "pass") == "L1"
    for seat, deck in enumerate(table.terms.decks):
        assert (state.to_move, state.legal_moves()) == (CHANCE, ())
        state.play(f"shuffle {' '.join(deck[::-1])}")
        assert state.summary()["hands"][seat] == sorted(deck[-7:])
    assert state.summary()["outside"] == []
    assert [pass_until(state, turn).to_move for turn in range(4)] == [1, 2, 0, 1]


def test_l2_only_those_tied_for_highest_roll_again():
    state = rolls(GAME.table(snapshot([20] * 4), 4).start(), "5255 144")
    assert refused(state, "pass") == "L2"
    assert rolls(state, "12").active == 3


def test_l3_pick_up_stands_discards_once_and_refills():
    state = pass_until(play(match(ALL, ALL + " rest rest"), FLOOR), 1)
    assert state.summary()["down"] == []
    assert len(play(state, "discard jab, discard slam").hands[1]) == 5
    assert refused(state, "discard slam") == refused(state, "play jab 0") == "L3"
    assert play(state, "pass").hands[1].count("rest") == 2
    assert refused(state, "discard rest") == "L3"


def test_l4_the_pile_is_drawn_out_before_the_discards_are_shuffled_newest_included():
    cards = {"jab": {**CARDS["jab"], "count": 7}, "slam": {**CARDS["slam"], "count": 1}}
    state = play(match("", "", cards=cards), "discard jab, discard jab, pass")
    assert state.to_move == CHANCE
    assert state.summary()["hands"][0] == ["jab"] * 5 + ["slam"]
    assert refused(state, "shuffle jab") == refused(state, "shuffle jab slam") == refused(state, "pass") == "L4"
    assert len(play(state, "shuffle jab jab").hands[0]) == 7


def test_l4_an_empty_pile_is_not_shuffled_until_a_card_must_be_drawn():
    state = match("", "", cards={"jab": CARDS["jab"]})
    assert play(state, "discard jab, pass").to_move == 0


def test_l4_a_reversed_card_is_discarded_and_with_no_cards_left_play_goes_on():
    assert play(match(ALL, ALL), "pass, play lock 1, play counter").discards == [("lock",), ("counter",)]
    state = match("lock", "", cards={"lock": {**CARDS["lock"], "count": 1}, "jab": {**CARDS["jab"], "count": 6}})
    play(state, HOLD + ", pass, pass, pass")
    assert (len(state.hands[0]), state.legal_moves()) == (6, ["pass", "release"])


def test_l5_three_strikes_then_one_finisher_ends_the_attack():
    state = play(match("jab jab jab jab slam lock rest", ""), "pass" + ", play jab 1, pass" * 3)
    assert state.legal_moves() == ["pass", "play lock 1", "play slam 1"]
    assert refused(state, "play jab 1") == refused(state, "play rest") == "L5"
    assert play(state, "play slam 1, pass").health == [20, 13]
    assert refused(state, "play lock 1") == "L11"


def test_l5_the_attacker_is_asked_after_a_third_strike_even_with_nothing_to_play():
    state = play(match("", ""), "pass" + ", play jab 1, pass" * 3)
    assert (state.to_move, state.legal_moves(), state.summary()["down"]) == (0, ["pass"], [])


def test_l6_one_target_on_your_own_side_of_the_ropes():
    state = play(match(ALL, ALL, ALL), "pass")
    assert refused(state, "play jab 0") == "L5"
    assert refused(play(state, "play jab 2, pass"), "play slam 1") == "L6"
    play(state, "pass, play ropes 1, play ropes 2, pass, pass")
    assert refused(state, "play jab 0") == "L6"
    assert play(state, "play slam 2, pass").health == [20, 20, 15]


def test_l7_a_reversal_keeps_the_damage_let_through():
    state = play(match(ALL, ALL), "pass, play jab 1, pass, play slam 1")
    assert refused(state, "play jab 0") == "L7"
    assert play(state, "play counter").health == [20, 19]


def test_l8_the_target_is_always_asked_and_a_reversal_ends_the_attack():
    state = play(match(ALL, "", ALL), "pass")
    assert play(state.copy(), "play jab 1").legal_moves() == ["pass"]
    assert refused(play(state, "play jab 2, play counter"), "play jab 2") == "L11"


def test_l9_the_target_is_down_only_when_the_attack_is_over():
    state = play(match(ALL, ALL), "pass, play jab 1, pass")
    assert state.summary()["down"] == []
    assert play(state, "pass").summary()["down"] == [1]


@pytest.mark.parametrize(("hits", "down"), [("", []), ("play jab 1, pass,", [1])])
def test_l10_down_takes_a_hit(hits, down):
    assert play(match(ALL, ALL), f"pass, {hits} play slam 1, play counter").summary()["down"] == down


def test_l10_any_attack_card_may_do_but_declining_to_attack_does_not():
    assert play(match(ALL, ALL, down_after="attack"), "pass, play slam 1, play counter").summary()["down"] == [1]
    assert play(match(ALL, ALL, down_after="attack"), "pass, pass").summary()["down"] == []


def test_l11_one_action_each_starting_with_the_attacker():
    state = play(pass_until(match(ALL, ALL, ALL), 1), "pass, pass")
    assert state.legal_moves() == ["pass", "play ropes 0", "play ropes 1", "play ropes 2"]
    assert refused(state, "play counter") == "L11"
    assert [(state.to_move, state.play("play ropes 0"))[0] for _ in range(3)] == [1, 2, 0]
    assert (state.turns, state.summary()["outside"]) == (2, [0])


def test_l12_a_heal_works_down_outside_or_at_full_health_and_stops_at_the_start():
    state = play(match(ALL, "rest", "rest"), FLOOR + ", play ropes 1")
    assert refused(state, "play rest 0") == "L12"
    assert play(state, "play rest, play rest").health == [20, 20, 20]


def test_l12_those_in_a_hold_when_their_time_comes_are_not_asked():
    state = play(match(ALL, ALL, ALL, ALL), "pass, play lock 2, pass")
    assert play(state.copy(), "pass").to_move == 3
    asked = [(state.to_move, state.play(move))[0] for move in ("play ropes 0", "pass", "pass")]
    assert (asked, state.turns) == ([1, 2, 3], 1)


def test_l13_break_the_hold_and_attack_or_suffer_and_skip():
    state = play(match(ALL, ALL), HOLD + ", pass")
    assert refused(state, "play jab 0") == "L13"
    suffered = play(state.copy(), "pass")
    assert (suffered.health, suffered.turns) == ([20, 16], 2)
    assert play(state, "play counter, play slam 0, pass").health == [16, 18]


def test_l14_the_holder_skips_or_releases():
    state = play(match(ALL, ALL), HOLD + ", pass, pass, pass")
    assert refused(state, "play jab 1") == "L14"
    assert play(state.copy(), "pass, pass, pass").health == [20, 14]
    assert refused(play(state, "release"), "release") == "L14"
    assert refused(play(match(ALL, ALL), HOLD), "release") == "L14"


def test_l15_a_hold_lands_as_a_hit_and_is_discarded_when_it_ends():
    state = play(match(ALL, ALL, ALL), HOLD)
    assert (state.health[1], state.summary()["down"], state.discards[0]) == (18, [1], ())
    pass_until(state, 2)
    assert (state.health[1], state.summary()["down"], state.to_move) == (16, [], 2)
    assert refused(pass_until(state, 3), "release") == "L15"
    assert play(state, "pass, release").discards[0] == ("lock",)
    assert "play slam 1" in state.legal_moves()


def test_l15_the_pick_up_may_wait_until_the_hold_is_broken():
    state = pass_until(play(match(ALL, ALL, pick_up_when_held=False), HOLD), 1)
    assert (state.legal_moves(), refused(state, "discard jab")) == (["pass", "play counter"], "L15")
    assert (play(state, "pass").turns, state.health[1], state.summary()["down"]) == (2, 16, [1])
    assert "discard slam" in state.legal_moves()  # the holder picks up as ever
    play(state, "pass, pass, play counter")
    assert (state.summary()["down"], len(state.hands[1]), "discard slam" in state.legal_moves()) == ([], 6, True)
    assert (len(play(state, "pass").hands[1]), state.phase) == (7, "attack")


def test_a_table_states_the_literal_options_only_when_they_are_on():
    assert GAME.table(snapshot([20, 20])).options == {"strong_pin": "sum", "max_turns": 500}
    literal = {"down_after": "attack", "pick_up_when_held": False}
    assert GAME.table(snapshot([20, 20]), options=literal).options.items() >= literal.items()


def third_wrestler_attacks():
    return play(pass_until(play(match(ALL, ALL, ALL), HOLD), 2), "pass")


@pytest.mark.parametrize(
    ("moves", "holds"),
    [
        ("play jab 0, pass", []),
        ("play jab 0, play counter", [(0, 1, "lock")]),
        ("play jab 1, pass", [(0, 1, "lock")]),
        ("play jab 1, play counter", [(0, 1, "lock")]),
        ("play lock 0, pass", [(2, 0, "lock")]),
        ("pass, play ropes 0", []),
        ("pass, play ropes 1", []),
    ],
)
def test_l16_what_ends_a_hold(moves, holds):
    assert list(play(third_wrestler_attacks(), moves).holds) == holds


def test_l16_no_second_hold_and_none_on_a_wrestler_who_is_out():
    assert refused(third_wrestler_attacks(), "play lock 1") == "L16"
    state = pass_until(play(match(ALL, ALL, ALL, health=[20, 7, 20]), HOLD), 2)
    assert play(state, "pass, play slam 1, pass").holds == ()


def test_l17_a_wrestler_at_0_is_out():
    state = play(match(ALL, ALL, health=[20, 4]), "pass, play slam 1, pass")
    assert (state.ending, state.summary()["out"], state.summary()["hands"][1]) == ("knockout", [1], [])


@pytest.mark.parametrize(
    ("health", "dice", "ending", "left"),
    [
        (11, "21 21 21", "pinfall", 10),
        (11, "12 12 65 65 65", "pinfall", 10),
        (10, "112 123 234 234 234", "pinfall", 9),
        (10, "112 112 112 112 112", None, 10),
    ],
)
def test_l18_three_rounds_running_with_two_dice_under_10(health, dice, ending, left):
    state = rolls(play(match(ALL, ALL, health=[20, health]), FLOOR + ", play cover 1"), dice)
    assert (state.ending, state.health[1]) == (ending, left)


def test_l18_a_kick_out_regains_2():
    state = play(match(ALL, ALL), "pass, play slam 1, pass, play cover 1")
    assert rolls(state, "11" * 5).health[1] == 18


def test_l19_a_tie_breaks_the_run_and_all_five_rounds_are_rolled():
    state = rolls(play(match(ALL, ALL), FLOOR + ", play cover 1"), "21 21 33 21")
    assert refused(state, "pass") == "L19"
    rolls(state, "21")
    assert (state.to_move, state.summary()["down"]) == (1, [1])


@pytest.mark.parametrize(("strong_pin", "ending"), [("sum", "pinfall"), ("highest", None)])
def test_l19_strong_pin(strong_pin, ending):
    state = play(match(ALL, ALL, health=[20, 9], strong_pin=strong_pin), FLOOR + ", play cover 1")
    assert rolls(state, "334" * 3).ending == ending


@pytest.mark.parametrize(
    ("moves", "pin"),
    [
        ("pass, pass", "play cover 1"),
        (FLOOR + ", play ropes 1, pass", "play cover 1"),
        (FLOOR + ", play ropes 2, pass", "play cover 1"),
        (HOLD, "play cover 1"),
        ("pass, play slam 2, pass, pass, pass, pass, pass, play slam 0, pass, pass", "play cover 0"),
    ],
    ids=["target standing", "target outside", "pinner outside", "target held", "pinner down"],
)
def test_l19_who_may_pin(moves, pin):
    assert refused(play(match(ALL, ALL, ALL), moves), pin) == "L19"


def test_l20_ten_of_their_own_turns():
    state = play(match(ALL, ALL), "pass, pass, play ropes 1")
    assert pass_until(state, 19).ending is None
    assert (pass_until(state, 20).ending, state.winners, state.summary()["outside"]) == ("count_out", (0,), [])


def test_l21_the_turn_of_leaving_does_not_count_and_coming_back_resets():
    state = play(match(ALL, ALL), "pass, pass, play ropes 0")
    assert pass_until(state, 6).counts == [2, 0]
    assert pass_until(play(state, "pass, pass, pass, play ropes 0"), 8).counts == [0, 0]


def test_l21_skipped_turns_count_and_the_last_one_left_wins_from_outside():
    state = play(match(ALL, ALL, health=[20, 19]), "pass, pass, play ropes 1, play ropes 0")
    pass_until(play(pass_until(state, 2), HOLD), 19)
    assert state.counts == [9, 9]
    assert (pass_until(state, 20).ending, state.winners, state.summary()["outside"]) == ("submission", (0,), [0])
    state = pass_until(play(match(ALL, ALL, health=[20, 4]), "pass, pass, play ropes 0, pass, pass, pass"), 1)
    pass_until(play(pass_until(state, 3), "pass, pass, play ropes 1"), 20)
    assert state.counts[0] == 9
    assert play(state, "pass, play slam 1, pass").winners == (0,)


def test_l22_the_last_wrestler_wins():
    state = play(match(ALL, ALL, health=[20, 1]), "pass, play jab 1, pass")
    assert (state.to_move, state.winners, state.turns, state.legal_moves()) == (OVER, (0,), 1, ())
    assert refused(state, "pass") == "L22"


def test_l23_with_two_left_the_attack_ends_and_the_action_phase_follows():
    state = play(match(ALL, ALL, ALL, health=[20, 1, 20]), "pass, play jab 1, pass")
    assert state.legal_moves() == ["pass", "play ropes 0", "play ropes 2"]
    assert refused(state, "play ropes 1") == "L23"
    assert play(state, "pass, pass").active == 2


def test_l23_a_skipped_turn_that_puts_its_wrestler_out_has_no_action_phase():
    state = play(match(ALL, ALL, ALL, health=[20, 3, 20]), HOLD + ", pass, pass, pass")
    assert (state.summary()["out"], state.health[1], state.phase, state.to_move) == ([1], 0, "pick-up", 2)


def test_l23_a_submission_that_lands_for_the_last_point_is_the_ending_submission():
    assert play(match(ALL, ALL, health=[20, 1]), HOLD).ending == "submission"


def test_l23_max_turns_counts_skipped_turns():
    state = play(match(ALL, ALL, max_turns=3), HOLD + ", pass" * 4)
    assert (state.ending, state.winners, state.to_move) == ("unfinished", (), OVER)
    assert refused(state, "pass") == "L23"


def test_every_rule_has_a_test_here():
    assert {name.split("_")[1].upper() for name in globals() if name.startswith("test_l")} == {r.id for r in GAME.rules}


@pytest.mark.parametrize(("word", "rule"), [("tap out", "L23"), ("block", "L7"), ("rope break", "L16"), ("KO", "L17")])
def test_rules_are_found_by_players_words(word, rule):
    assert find_rules(GAME.rules, word)[0].id == rule
