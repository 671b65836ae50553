"""The words of the vocabulary that no rule's scenario turns on, and what each lets a player know."""

import pytest

from rules_engine.core import CHANCE, Rng
from rules_engine.rumble.bots.greedy import greedy_bot
from tests.rules_engine.rumble.helpers import card, lost, play, refused, scene, star, zone


def after(effects, moves="", hand="", **layout):
    """Seat 0 has just played an action with these effects."""
    state = scene(card("x", "action", effects=effects), hands=[f"x {hand}", layout.pop("theirs", "")], **layout)
    return play(state, f"{state.legal_moves()[-2]}, pass{moves and ', '}{moves}")


def test_a_search_shows_what_it_finds_and_shuffles():
    state = after("search 1 strike", tops=["slam jab combo"])
    assert list(state.legal_moves()) == ["pick combo", "pick jab"]
    state.play("pick jab")
    assert (state.to_move, state.view(1).corners[0].known) == (CHANCE, ("jab",))


def test_a_player_is_asked_for_a_card_that_they_may_not_hold():
    state = after("target discards 1 reversal", theirs="jab")
    assert (state.to_move, list(state.legal_moves())) == (1, ["done"])


def test_a_random_discard_is_a_chance_move():
    state = after("each opponent discards 1 at random", theirs="jab slam")
    assert {state.sample_chance(Rng(seed)) for seed in range(12)} == {"random jab", "random slam"}
    assert refused(state, "random rest")
    assert zone(play(state, "random slam"), "hands", 1) == ["jab"]


def test_top_and_bottom():
    state = after("move 2 from top to bottom, move 1 from hand to top", "pick jab", "jab", tops=["slam rest"])
    arsenal = zone(state, "arsenals", 0)
    assert (arsenal[0], arsenal[-2:]) == ("jab", ["slam", "rest"])
    assert (state.view(0).corners[0].peeked, state.view(1).corners[0].peeked) == (((len(arsenal) - 1, "jab"),), ())


def test_a_card_that_was_looked_at_is_known_until_it_is_lost_from_sight():
    state = after("look at each opponent top 2", "end", tops=["", "slam rest"])
    seen = state.view(0).corners[1]
    assert (seen.known, [each for _, each in seen.peeked], state.view(1).corners[1].peeked) == (("slam",), ["rest"], ())
    assert after("look at top 2, shuffle").view(0).corners[0].peeked == ()


def test_a_card_that_only_its_owner_has_seen_stays_secret_in_the_hand():
    state = play(scene(star("b", 1, "start of turn: look at top 1"), tops=["", "slam"]), "end")
    assert (zone(state, "hands", 1), state.view(0).corners[1].known) == (["slam"], ())


def test_a_card_put_under_the_arsenal_is_remembered_by_whoever_saw_it():
    state = after("move 1 from hand to bottom", "pick jab", "jab")
    assert (state.view(0).corners[0].peeked, state.view(1).corners[0].peeked) == (((0, "jab"),), ())


def test_an_unseen_card_leaving_a_known_hand_leaves_only_what_is_sure():
    state = after("look at target hand, target moves 1 from hand to bottom", "pick jab", theirs="jab jab slam")
    assert state.view(0).corners[1].known == ("jab",)


def test_a_choice_by_the_target():
    state = after("target chooses (target overturns 3 | draw 2)")
    assert (state.to_move, refused(state, "option 3")) == (1, "S13")
    assert lost(play(state.copy(), "option 1"), 1) == 3
    assert len(zone(play(state, "option 2"), "hands", 0)) == 2


@pytest.mark.parametrize(
    ("lasts", "damage"),
    [("next card", [2, 2, 2]), ("next maneuver", [5, 2, 2]), ("this turn", [5, 5, 2]), ("next turn", [2, 2, 5])],
)
def test_how_long_a_modifier_lasts(lasts, damage):
    state = after(f"damage +3 for {lasts}", hand="rest jab jab jab")
    play(state, "play rest, pass, play jab 1, pass, play jab 1, pass, end, end, play jab 1, pass")
    assert [event.facts["amount"] for event in state.events if event.kind == "damage"] == damage
    assert play(state, "end, end").lasting == ()


def test_a_modifier_from_a_reversal_waits_for_its_players_turn():
    wind = card("wind", "reversal", effects="reverse strike; damage +4 for next maneuver")
    state = play(scene(wind, hands=["jab", "wind jab"]), "play jab 1, reverse wind, play jab 0, pass")
    assert lost(state, 0) == 1 + 6


def test_copying_damage():
    echo = card("echo", "reversal", effects="reverse strike; copy damage")
    state = play(scene(echo, star("a", 9, "in ring: damage +2"), hands=["jab", "echo"]), "play jab 1, reverse echo")
    assert (lost(state, 0), zone(state, "fortitude", 1)) == (1 + 4, 0)


@pytest.mark.parametrize(
    ("effects", "from_hand", "overturned"),
    [
        ("", True, True),
        ("cannot be reversed", False, False),
        ("cannot be reversed from hand", False, True),
        ("reversal cost +1 from arsenal", True, False),
    ],
)
def test_where_a_reversal_may_come_from(effects, from_hand, overturned):
    state = play(scene(card("x", "strike", 0, 2, effects), hands=["x", "dodge"], tops=["", "dodge"]), "play x 1")
    assert ("reverse dodge" in state.legal_moves()) == from_hand
    assert (play(state, "pass").turns == 2) == overturned


def test_blank_text_in_hand_and_in_the_ring():
    theirs = star("b", 1, "start of turn: draw 3")
    state = scene(card("x", "action", effects="each opponent blank for next turn"), theirs, hands=["x", "rest"])
    play(state, "play x, pass, end, play rest, pass")
    assert len(zone(state, "hands", 1)) == 1
    assert len(zone(play(state, "end, end"), "hands", 1)) == 5


def test_a_blank_card_stays_blank_until_after_its_damage():
    cards = card("x", "strike", 0, 2, "after damage: draw 1"), star("b", 1, "in ring: each opponent blank on strike")
    state = play(scene(*cards, hands=["x"]), "play x 1, pass")
    assert (lost(state, 1), zone(state, "hands", 0)) == (2, [])
    assert [(event.seat, event.card) for event in state.events if event.kind == "blank"] == [(0, "x")]


def test_draws_and_ending_the_turn():
    state = after("each opponent draws +2 for next turn, end turn")
    assert (state.to_move, len(zone(state, "hands", 1))) == (1, 3)


def test_each_copy_in_the_ring_has_its_own_limit():
    state = scene(card("x", "action", effects="activate, once a turn: draw 1"), rings=["x x"])
    assert refused(play(state, "use x, pass, use x, pass"), "use x") == "S11"
    assert "use x" in play(state, "end, end").legal_moves()


def test_only_whoever_reorders_an_arsenal_knows_the_new_order():
    theirs = star("b", 1, "opponent succeeds: look at top 3")
    made = card("x", "action", effects="reorder target top 2")
    state = play(scene(made, theirs, hands=["x"], tops=["", "jab slam rest"]), "play x 1, pass, pick slam")
    known = [[each for _, each in state.view(seat).corners[1].peeked] for seat in (0, 1)]
    assert known == [["jab", "slam"], ["rest"]]
    assert [(event.cards, event.seen_by) for event in state.events if event.cards][-1] == (("jab", "slam"), (0,))


def test_cards_that_are_all_alike_are_still_reordered_since_that_is_secret():
    assert list(after("reorder top 3").legal_moves()) == ["pick junk"]


def test_only_the_searcher_sees_an_opponents_arsenal_and_only_until_the_shuffle():
    state = scene(card("x", "action", effects="search target arsenal for 2"), hands=["x"], players=3)
    play(state, "play x 2, pass, pass, pick junk")
    assert [len(state.view(seat).corners[2].peeked) for seat in range(3)] == [59, 0, 0]
    assert [event.seen_by for event in state.events if event.kind == "see"] == [(0,)]
    assert play(state, "pick junk").view(0).corners[2].peeked == ()


def test_a_bonus_on_success_is_its_own_text_so_an_rms_card_gets_it():
    made = card("x", "strike", 0, 2, "success: damage +5", traits=["rms"])
    assert lost(play(scene(made, hands=["x"]), "play x 1, pass"), 1) == 7


def test_a_player_who_goes_out_by_paying_to_reverse_has_still_reversed():
    made = card("x", "reversal", 0, 2, "pay overturn 2: reverse strike")
    state = scene(made, hands=["jab", "x"], sizes=[9, 2, 9], players=3, match="battle_royal")
    play(state, "play jab 1, reverse x")
    assert (state.circle, zone(state, "ringsides", 0), zone(state, "rings", 1)) == ((0, 2), ["jab"], [])


def test_the_greedy_bot_puts_the_best_card_on_its_own_arsenal_and_the_worst_on_anothers():
    for effects, wanted in ("reorder top 2", "pick dodge"), ("reorder target top 2", "pick junk"):
        state = after(effects, tops=["junk dodge"] * 2)
        assert greedy_bot(state.view(0), state.legal_moves(), Rng(0)) == wanted
