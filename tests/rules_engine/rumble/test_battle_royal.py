"""B1 to B6, a scenario for each."""

import pytest

from rules_engine.core import SetupError
from tests.rules_engine.rumble.helpers import card, lost, mode, play, refused, scene, star, start, zone

ROYAL = {"match": "battle_royal", "players": 3}
NO_REWARD = "done, amount 0"  # with a card in the Ring, and none in Ringside


def test_b1_always_elimination_and_no_teams():
    for option in ({"teams": "x,x,y"}, {"win": "first_fall"}):
        with pytest.raises(SetupError) as caught:
            start(**ROYAL, **option)
        assert caught.value.rule.id == "B1"
    state = play(scene(hands=["jab jab"], sizes=[9, 2, 2], **ROYAL), f"play jab 1, pass, {NO_REWARD}")
    assert (state.ending, refused(state, "play jab 1")) == (None, "M8")
    assert (play(state, "play jab 2, pass").ending, state.winners) == ("last_standing", (0,))


def test_b2_out_the_moment_the_arsenal_is_empty():
    assert play(scene(sizes=[9, 1], **ROYAL), "end").summary()["out"] == [1]  # by the draw
    last_card = scene(hands=["jab"], sizes=[9, 0], tops=["", "dodge"], **ROYAL)
    play(last_card, f"play jab 1, pass, {NO_REWARD}")
    assert (last_card.summary()["out"], last_card.to_move, last_card.turns) == ([1], 0, 1)


def test_b2_a_throw_out_keeps_its_cost_and_belongs_to_its_mode():
    toss = card("toss", "grapple", 2, 1, "only after strike", throw_out=True, hybrid=mode("strike"))
    state = scene(toss, hands=["toss toss"], rings=["jab"], **ROYAL)
    assert refused(state, "play toss grapple 1") == "S12"
    assert play(state, "play toss strike 1, pass").summary()["out"] == []
    assert play(state, "play toss grapple 1, pass").summary()["out"] == [1]
    elsewhere = scene(toss, hands=["jab toss"], players=3)
    assert play(elsewhere, "play jab 1, pass, play toss grapple 1, pass").summary()["out"] == []


def test_b2_no_count_out_by_text():
    ten = card("ten", "action", effects="count out each opponent")
    assert play(scene(ten, hands=["ten"], **ROYAL), "play ten, pass, pass").summary()["out"] == []


@pytest.mark.parametrize("effects", ["each player overturns 2", "each opponent overturns 2, draw 2"])
def test_b2_one_effect_that_empties_every_arsenal_is_a_draw(effects):
    state = scene(card("doom", "action", effects=effects), hands=["doom"], sizes=[2, 1, 2], **ROYAL)
    assert (play(state, "play doom, pass, pass").ending, state.winners) == ("draw", ())


def test_b3_maneuvers_share_fortitude_and_the_rest_do_not():
    both = card("both", "grapple", 5, 3, hybrid=mode("action", 5))
    layout = {"hands": ["both", "", "counter"], "rings": ["", "jab combo"], "tops": ["", "", "counter"]}
    state = scene(both, **layout, **ROYAL)
    assert refused(state, "play both action") == "B3"
    assert refused(play(state, "play both grapple 2"), "reverse counter") == "B3"
    assert lost(play(state, "pass"), 2) == 3  # nor does the overturned one work


@pytest.mark.parametrize(("shared", "enough"), [("sum", True), ("highest", False)])
def test_b3_the_sum_or_the_highest(shared, enough):
    state = scene(hands=["slam"], rings=["", "jab", "combo"], shared_fortitude=shared, **ROYAL)
    assert ("play slam 1" in state.legal_moves()) == enough


def test_b4_one_pre_match_card_and_those_with_the_logo():
    cards = [
        card("prop", "pre_match", effects="draw 5; in ring: slots +3; end of pre-match: draw 1"),
        card("mine", "feud", logo="a"),
        card("home", "venue", logo="a"),
    ]
    state = start(*cards, decks={"a": {"prop": 2, "mine": 2, "home": 1}, "b": {"prop": 1}}, **ROYAL)
    play(state, "pick mine, pick prop")
    assert (refused(state, "pick prop"), refused(state, "pick home")) == ("B4", "B4")
    other = state.copy()
    play(state, "pick mine, done")
    assert state.view(1) == play(other, "done").view(1)  # in secret
    play(state, "done")
    assert (zone(state, "rings", 0), len(zone(state, "hands", 0))) == (["mine", "prop", "mine"], 2)


def test_b4_the_higher_value_keeps_the_venue():
    state = start(card("hall", "venue"), star("a", 1), decks={"a": {"hall": 1}, "c": {"hall": 1}}, **ROYAL)
    play(state, "pick hall, done, pick hall, done")
    assert (state.summary()["rings"], zone(state, "removed", 0)) == ([[], [], ["hall"]], ["hall"])


def test_b5_the_reward():
    cards = [card("rock", "action", traits=["permanent"]), card("prop", "pre_match")]
    layout = {"rings": ["rock prop slam slam slam"], "ringsides": ["rest " * 12], "sizes": [5, 2]}
    state = play(scene(*cards, hands=["jab"], **layout, **ROYAL), "play jab 1, pass")
    assert (refused(state, "pick rock"), refused(state, "pick prop")) == ("B5", "B5")
    play(state, ", ".join(["pick slam"] * 3 + ["pick rest"] * 10))
    assert refused(state, "amount 4") == "B5"
    play(state, "amount 3")
    assert (zone(state, "rings", 0), lost(state, 0)) == (["rock", "prop", "jab"], 2)
    assert (len(zone(state, "arsenals", 0)), len(zone(state, "hands", 0))) == (15, 3)


def test_b5_else_it_goes_to_the_last_to_target_them_or_to_nobody():
    state = play(scene(hands=["jab"], sizes=[9, 3], **ROYAL), "play jab 1, pass, end")
    assert (state.to_move, list(state.legal_moves())) == (0, ["pick jab", "done"])
    assert play(scene(sizes=[9, 1], **ROYAL), "end").to_move == 2


def test_b6_reversals_deal_no_damage_but_add_fortitude():
    wall = card("wall", "reversal", 0, 4, "reverse strike; damage +2; target overturns 1", traits=["rms"])
    state = play(scene(wall, hands=["jab", "wall"], **ROYAL), "play jab 1, reverse wall")
    assert (zone(state, "ringsides", 0), zone(state, "fortitude", 1)) == (["jab", "junk"], 4)
