from rules_engine.trumps.game import GAME
from rules_engine.trumps.table import TrumpsTable
from tests.rules_engine.trumps.helpers import deck, play


def story(state):
    assert all(event.rule in GAME.rules for event in state.events)
    return [TrumpsTable(state.terms).tell(event, ["Ann", "Bo", "Cy"]) for event in state.events]


def test_a_draw_a_withhold_and_the_round_limit():
    assert story(play("debafg", "z", "x", "withhold", max_rounds=2)) == [
        "The cards are dealt: 3 to Ann and 3 to Bo. Ann attacks first.",
        "Ann names Z. Ann shows D, 0; Bo shows E, 0.",
        "It is a draw. The cards go to the centre, which now holds 2.",
        "Ann names X. Ann shows B, 2; Bo shows A, 1.",
        "B beats A, but they are partners in Group 1, so Bo may withhold.",
        "Bo withholds A, so Ann puts B under the pile and takes the 2 cards in the centre.",
        "The game is still open after 2 rounds, so it ends with no winner.",
    ]


def test_a_surrender_cites_its_rule():
    assert [event.rule for event in play("abde", "x", "surrender").events if event.kind == "surrender"] == ["T17"]


def test_both_outcomes_of_a_steal():
    assert story(play("adbe", "steal"))[1:] == [
        "Ann demands a check. A and D are not partners, so A goes under the pile and the attack passes to Bo."
    ]
    assert story(play("deab", "z", "steal"))[3:] == [
        "Ann demands a check. A and B are partners in Group 1, so Ann steals B.",
        "Bo is out of cards.",
        "Ann takes the 2 cards in the centre, holds the whole pack and wins.",
    ]


def test_a_win_among_three():
    assert story(play("ade", "x", players=3))[2:] == [
        "Cy wins with E and takes A and D.",
        "Ann and Bo are out of cards.",
        "Cy holds the whole pack and wins.",
    ]


def test_the_group_that_is_named_holds_both_cards():
    assert "partners in Group 2" in story(play("bcad", "x"))[-1]


def test_a_draw_names_its_attacker_and_its_cards():
    draw = play("adefgc", "x", "z").events[-1]
    assert (draw.kind, draw.seat, draw.cards) == ("draw", 1, ["f", "e"])


def test_the_attack_does_not_pass_when_another_player_goes_out():
    assert story(play("adefg", "y", players=3))[-1] == "Cy is out of cards."


def test_each_ending_is_told_under_its_own_rule():
    endings = [play("ad", "x"), play("ade", "z"), play("ad", "z"), play("adef", "z", max_rounds=1)]
    assert [state.events[-1].rule for state in endings] == ["T11", "T12", "T12", "T13"]
    assert story(endings[2])[-1] == "Nobody has a card left, so the game is drawn."


def test_an_attacker_who_is_out_is_told_of_and_so_is_the_next():
    order = "abcdefghijklmno"
    state = play(order, *"xxxxxyyy", players=3, snapshot=deck({card: (int(card in "adiln"), 0) for card in order}))
    assert story(state)[-2:] == ["Bo is out of cards.", "The attack passes to Cy."]


def test_each_choice_on_a_menu_carries_its_move_and_the_movers_card():
    for state, card in (play("bade"), "b"), (play("bade", "x"), "a"):
        choices = TrumpsTable(state.terms).scene(state, state.to_move).choices
        assert [(each.move, each.card) for each in choices] == [(move, card) for move in state.legal_moves()]


def test_a_menu_shows_the_movers_values_and_which_way_a_stat_wins():
    state = play("ab", snapshot=deck({"a": [1, 2], "b": [3, 4]}, ["a b"], low="y"))
    assert [str(TrumpsTable(state.terms).choice(state, move).label) for move in state.legal_moves()] == [
        "X: 1",
        "Y (lower wins): 2",
        "Steal: demand a check, and take the other card if it is a partner of A",
    ]
