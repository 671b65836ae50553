"""S1 to S15, a scenario for each."""

import pytest

from rules_engine.core import CHANCE, SetupError
from rules_engine.rumble.engine.turn import MOST_PLAYS
from tests.rules_engine.rumble.helpers import card, lost, mode, play, refused, scene, star, start, zone


@pytest.mark.parametrize(
    ("deck", "says"),
    [
        ({"junk": 61}, "exactly 60"),
        ({"jab": 4}, "at most 3 of a title"),
        ({"jab": 2, "twin": 2}, "at most 3 of a title"),
        ({"one": 2}, "Unique"),
        ({"bad": 1, "good": 1}, "Heel"),
        ({"theirs": 1}, "logo of B"),
        ({"prop": 11}, "at most 10"),
        ({"b": 1}, "one Superstar"),
    ],
)
def test_s1_a_deck_that_breaks_a_limit_cannot_sit(deck, says):
    cards = [
        card("twin", "strike") | {"name": "JAB"},
        card("one", "strike", traits=["unique", "set_up"]),
        card("bad", "strike", traits=["heel"]),
        card("good", "strike", traits=["face"]),
        card("theirs", "strike", logo="b"),
        card("prop", "pre_match", traits=["set_up"]),
    ]
    assert start(*cards, decks={"a": {"jab": 3, "one": 1, "bad": 3, "prop": 10}, "b": {"theirs": 3}})
    with pytest.raises(SetupError, match=says) as caught:
        start(*cards, decks={"a": deck})
    assert caught.value.rule.id == "S1"


def test_s2_hands_and_arsenals_are_hidden_but_counted():
    state = play(scene(hands=["jab " * 12, "slam rest"], tops=["", "combo"]), "play jab 1, pass, end")
    theirs = state.view(0).corners[1]
    assert (theirs.hand, theirs.known, theirs.arsenal, theirs.peeked) == (3, (), 58, ())
    assert theirs.ringside == ("combo", "junk")
    assert [each.id for each in state.view(1).corners[0].ring] == ["jab"]
    assert len(zone(state, "hands", 0)) == 11


def test_s3_pre_match_cards_go_in_stages_from_the_higher_value():
    cards = [card(kind, kind) for kind in ("venue", "feud", "manager")]
    cards += [card("show", "ppv", effects="end of pre-match: discard 1"), star("a", 1, hand_size=4)]
    state = start(*cards, decks={"a": {"venue": 1, "feud": 2, "show": 1}, "b": {"venue": 1, "manager": 1}})
    assert (state.to_move, refused(state, "play manager")) == (1, "S3")
    play(state, "play venue, pass")
    assert (state.to_move, list(state.legal_moves())) == (0, ["play feud", "pass"])  # one Venue in all
    play(state, "play feud, pass, pass, play manager, pass")
    assert refused(state, "play feud") == "S3"
    play(state, "play show, pass")
    assert len(zone(state, "hands", 0)) == 4  # drawn before the end-of-pre-match effect
    play(state, "pick junk")
    assert (state.to_move, state.turns, lost(state, 0)) == (1, 1, 1)


@pytest.mark.parametrize(("effects", "slots"), [("", 5), ("in ring: slots +1", 6), ("in ring: slots -3", 2)])
def test_s3_five_pre_match_cards_at_most(effects, slots):
    state = start(card("prop", "pre_match", traits=["set_up"]), star("a", 9, effects), decks={"a": {"prop": 8}})
    while not state.turns:
        state.play(state.legal_moves()[0])
    assert zone(state, "rings", 0) == ["prop"] * slots


def test_s3_a_tie_is_left_to_chance():
    state = start(star("b", 9))
    assert state.to_move == CHANCE
    assert play(state, "first 1").to_move == 1


def test_s4_start_of_turn_effects_then_a_draw_then_any_number_of_cards():
    assert zone(start(), "hands", 0) == ["junk"]
    state = scene(star("b", 1, "start of turn: overturn 1"), hands=["jab jab"], tops=["", "junk " * 4 + "slam rest"])
    play(state, "play jab 1, pass, play jab 1, pass, end")
    assert (state.to_move, zone(state, "ringsides", 1)[-1], zone(state, "hands", 1)) == (1, "slam", ["rest"])


def test_s4_failing_to_draw_is_harmless():
    state = play(scene(hands=["rest"], sizes=[0]), "play rest, pass")
    assert (state.ending, state.to_move) == (None, 0)


def test_s4_a_loop_without_end_ends_the_turn():
    state = scene(card("yoyo", "action", effects="move this to hand"), hands=["yoyo"])
    for _ in range(MOST_PLAYS):
        play(state, "play yoyo, pass")
    assert (state.to_move, state.turns) == (1, 2)


def test_s5_fortitude_is_printed_damage_and_is_not_spent():
    state = scene(star("a", 9, "in ring: damage +9 on strike"), hands=["jab jab slam slam"], rings=["jab"])
    play(state, "play jab 1, pass")
    assert (zone(state, "fortitude", 0), lost(state, 1), refused(state, "play slam 1")) == (4, 11, "S5")
    play(state, "play jab 1, pass, play slam 1, pass, play slam 1, pass")
    assert zone(state, "fortitude", 0) == 16


def test_s6_each_point_overturns_a_card_and_text_is_not_damage():
    mill = card("mill", "strike", 0, 0, "target overturns 2")
    state = play(scene(mill, hands=["jab mill"], tops=["", "slam rest dodge combo"]), "play jab 1, pass")
    assert zone(state, "ringsides", 1) == ["slam", "rest"]
    play(state, "play mill 1, pass")
    assert (zone(state, "ringsides", 1)[2:], state.to_move) == (["dodge", "combo"], 0)


def test_s7_reversal_from_hand():
    state = scene(hands=["rest", "counter nope"], rings=["slam"])
    state.players[0].hand += ["slam"]
    play(state, "play slam 1")
    assert (refused(state, "reverse nope"), refused(state, "reverse counter")) == ("S7", "S5")

    state = scene(hands=["jab counter", "counter"], rings=["jab", "jab"], tops=["counter"])
    play(state, "play jab 1, reverse counter")
    assert zone(state, "ringsides", 0) == ["jab", "counter", "junk", "junk"]  # not even overturning reverses it
    assert (zone(state, "rings", 1), zone(state, "fortitude", 1), lost(state, 1)) == (["jab", "counter"], 5, 0)
    assert (state.to_move, state.turns, len(zone(state, "hands", 1))) == (1, 2, 2)


def test_s7_the_target_is_asked_whatever_they_hold():
    state = play(scene(hands=["jab", ""]), "play jab 1")
    assert (state.to_move, list(state.legal_moves())) == (1, ["pass"])


def test_s8_reversal_by_overturning():
    layout = {"hands": ["slam"], "tops": ["", "dodge counter"]}
    state = play(scene(rings=["slam", "jab"], **layout), "play slam 1, pass, amount 0")
    assert (zone(state, "ringsides", 1), zone(state, "rings", 0)) == (["dodge", "counter"], ["slam", "slam"])
    assert (lost(state, 0), len(zone(state, "hands", 1)), state.to_move) == (0, 1, 1)
    too_weak = play(scene(rings=["slam"], **layout), "play slam 1, pass")
    assert (lost(too_weak, 1), too_weak.to_move) == (5, 0)


def test_s9_stun_only_before_the_last_point():
    layout = {"hands": ["slam"], "rings": ["slam", "jab"]}
    state = play(scene(tops=["", "junk junk junk counter"], **layout), "play slam 1, pass")
    assert refused(state, "amount 3") == "S9"
    assert len(zone(play(state, "amount 2"), "hands", 0)) == 2
    last_point = play(scene(tops=["", "junk junk junk junk counter"], **layout), "play slam 1, pass")
    assert (last_point.to_move, last_point.turns) == (1, 2)


def test_s10_only_the_chosen_mode_of_a_hybrid_counts():
    both = card("both", "strike", 0, 4, hybrid=mode("action", effects="draw 2"))
    state = scene(both, hands=["both both", "dodge nope rest"])
    assert refused(state, "play both 1") == "S10"
    play(state, "play both action")
    assert list(state.legal_moves()) == ["reverse nope", "pass"]
    play(state, "pass")
    assert (zone(state, "rings", 0), len(zone(state, "hands", 0)), lost(state, 1)) == (["both"], 3, 0)
    play(state, "play both strike 1")
    assert list(state.legal_moves()) == ["reverse dodge", "pass"]
    assert (lost(play(state, "pass"), 1), len(zone(state, "hands", 0))) == (4, 2)


def test_s11_an_ace_is_paid_for_first_and_only_stopped_by_name():
    ability = "activate, once a turn, pay discard 1: draw 2"
    cards = [card("tool", "action", effects=ability), card("any", "reversal", effects="reverse"), star("a", 9, ability)]
    state = play(scene(*cards, hands=["jab slam", "any nope"], rings=["tool"]), "use a, pick jab")
    assert (state.to_move, refused(state, "use a")) == (0, "S11")  # nobody was asked, and the limit holds
    play(state, "use tool, pick slam")
    assert refused(state, "reverse any") == "S11"
    play(state, "reverse nope")
    assert (zone(state, "ringsides", 0), zone(state, "rings", 0)) == (["jab", "slam"], ["tool"])
    assert (len(zone(state, "hands", 0)), state.to_move) == (2, 1)


def test_s12_a_follow_up_is_the_very_next_card():
    state = scene(star("a", 9, "activate: draw 1"), hands=["jab jab combo combo rest"])
    assert refused(state, "play combo 1") == "S12"
    play(state, "play jab 1, pass, use a, play combo 1, pass, play rest, pass")
    assert refused(state, "play combo 1") == "S12"
    assert refused(play(state, "play jab 1, pass, end, end"), "play combo 1") == "S12"


def test_s12_a_threshold_uses_the_modified_damage():
    big = card("big", "strike", 0, 1, "only after maneuver with damage >= 3")
    assert refused(play(scene(big, hands=["jab big"]), "play jab 1, pass"), "play big 1") == "S12"
    boosted = play(scene(big, star("a", 9, "in ring: damage +1"), hands=["jab big"]), "play jab 1, pass")
    assert "play big 1" in boosted.legal_moves()


def test_s13_a_permanent_card_leaves_only_by_its_own_text():
    rock = card("rock", "action", effects="activate: discard this", traits=["permanent"])
    wreck = card("wreck", "action", effects="target moves 2 from ring to ringside chosen by you")
    state = play(scene(rock, wreck, hands=["wreck"], rings=["", "rock jab"]), "play wreck 1, pass")
    assert (refused(state, "pick rock"), refused(state, "done")) == ("S13", "S13")
    assert zone(play(state, "pick jab, end"), "rings", 1) == ["rock"]  # one of two: as much as it can
    assert zone(play(state, "use rock, pass"), "rings", 1) == []


def test_s13_other_cards_cannot_change_an_rms_card():
    firm = card("firm", "strike", 0, 3, "damage +1; draw 1", traits=["rms"])
    mine = star("a", 9, "in ring: damage +5")
    theirs = star("b", 1, "in ring: each opponent cost +9, each opponent blank on strike; opponent succeeds: damage -2")
    state = play(scene(firm, mine, theirs, hands=["firm"]), "play firm 1, pass")
    assert (lost(state, 1), len(zone(state, "hands", 0))) == (4, 1)


def test_s13_an_optional_cost_is_paid_in_full():
    deal = card("deal", "action", effects="pay discard 2: draw 5")
    assert refused(play(scene(deal, hands=["deal jab"]), "play deal, pass"), "yes") == "S13"
    state = play(scene(deal, hands=["deal jab jab"]), "play deal, pass, yes, pick jab, pick jab")
    assert len(zone(state, "hands", 0)) == 5


def test_s14_pin_count_out_and_draw():
    pinned = play(scene(hands=["jab"], sizes=[9, 1]), "play jab 1, pass")
    assert (pinned.ending, pinned.winners) == ("pin", (0,))
    emptied = play(scene(hands=["jab"], sizes=[9, 2]), "play jab 1, pass")
    assert emptied.ending is None
    assert (play(emptied, "end").ending, emptied.winners) == ("count_out", (0,))
    both = play(scene(sizes=[0, 0]), "end")
    assert (both.ending, both.winners) == ("draw", ())


def test_s14_text_can_pin_and_count_out():
    cards = [card("mill", "action", effects="each opponent overturns 3")]
    cards += [card("ten", "action", effects="count out each opponent with arsenal <= 2")]
    assert play(scene(*cards, hands=["mill"], sizes=[9, 2]), "play mill, pass").ending == "pin"
    assert play(scene(*cards, hands=["ten"], sizes=[9, 2]), "play ten, pass").ending == "count_out"
    assert play(scene(*cards, hands=["ten"], sizes=[9, 3]), "play ten, pass").ending is None


def test_s15_the_steps_in_order():
    hit = card("hit", "strike", 0, 3, "draw 1; after damage: draw 1")
    mine = star("a", 9, "in ring: damage +3; you succeed: draw 1")
    theirs = star("b", 1, "in ring: damage -2 on strike with damage >= 6 against you; opponent succeeds: draw 1")
    state = play(scene(hit, mine, theirs, hands=["hit"]), "play hit 1")
    assert (state.summary()["playing"]["damage"], zone(state, "rings", 0)) == (4, [])  # theirs saw 6, not 3
    play(state, "pass")
    steps = [event.facts.get("when", event.kind) for event in state.events if event.kind not in ("move", "see")]
    assert steps == [
        *("play", "modify", "modify", "succeed", "you_succeed", "opponent_succeeds", "success", "damage"),
        "after_damage",
    ]
