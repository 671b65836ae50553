"""Each rule of play. T1 to T3 on real decks are in tests/pipeline/games/trumps."""

import pytest

from pipeline.rulebook.rule_search import find_rules
from rules_engine.core import CHANCE, OVER, IllegalMove, SetupError, UnreadableMove, replay
from rules_engine.trumps.game import GAME
from tests.rules_engine.trumps.helpers import GROUPS, LADDER, deck, lie, play


def refusal(state, move):
    before = state.summary()
    with pytest.raises(IllegalMove) as caught:
        state.play(move)
    assert state.summary() == before
    assert caught.value.rule.text in str(caught.value)
    assert caught.value.why.endswith(".")
    return caught.value.rule.id


def may_steal(state):
    return "steal" in state.legal_moves()


def test_there_are_22_rules_and_players_words_find_them():
    assert [rule.id for rule in GAME.rules] == [f"T{n}" for n in range(1, 23)]
    for word, rule in [("tie", "T9"), ("withhold", "T16"), ("steal", "T18"), ("stalemate", "T13"), ("center", "T9")]:
        assert find_rules(GAME.rules, word)[0].id == rule
    assert [rule.id for rule in GAME.rules_for({"partnerships": "false"})][-1] == "T13"
    assert len(GAME.rules_for({})) == 22


def test_t1_the_larger_value_wins():
    assert lie(play("ab", "x", snapshot=deck({"a": [9], "b": [10]}))) == "- ba |"


def test_t3_values_compare_exactly():
    assert play("ab", "x", snapshot=deck({"a": ["27.4"], "b": ["27.40"]})).ending == "draw"
    close = deck({"a": ["1" + "0" * 40 + ".1"], "b": ["1" + "0" * 40 + ".2"]}, low="x")
    assert play("ab", "x", snapshot=close).winners == (0,)


def test_t4_the_lower_value_wins_where_the_deck_says_so():
    cards = deck({"a": [-3, -3], "b": [2, 2]}, low="y")
    assert play("ab", "x", snapshot=cards).winners == (1,)
    assert play("ab", "y", snapshot=cards).winners == (0,)


@pytest.mark.parametrize(("cards", "players"), [("ab", 1), ("ab", 0), ("ab", 3), ("a", 2), ("ab", 10**12)])
def test_t5_two_players_or_more_and_a_card_for_each(cards, players):
    with pytest.raises(SetupError) as caught:
        GAME.table(deck({card: LADDER[card] for card in cards}), players)
    assert caught.value.rule.id == "T5"


@pytest.mark.parametrize(
    ("cards", "players", "options", "words"),
    [
        ("a", 2, {}, "1 card is too few for 2 players"),
        ("ab", 3, {}, "2 cards are too few for 3 players"),
        ("abc", 3, {"partnerships": True}, "partnerships cannot be on with 3 players"),
    ],
)
def test_a_table_that_cannot_be_set_says_why(cards, players, options, words):
    with pytest.raises(SetupError, match=words):
        GAME.table(deck({card: LADDER[card] for card in cards}), players, options=options)


def test_t5_a_wrong_shuffle_names_each_card_that_is_miscounted():
    with pytest.raises(IllegalMove, match="2 copies of a in place of 1 and 1 copy of b in place of 2"):
        GAME.table(deck({"a": [1], "b": [2]}, counts={"b": 2})).start().play("shuffle a a b")


@pytest.mark.parametrize("move", ["shuffle", "shuffle a b", "shuffle a b b b", "shuffle a a b", "choose x", "steal"])
def test_t5_the_game_starts_with_a_shuffle_of_the_whole_pack(move):
    state = GAME.table(deck({"a": [1], "b": [2]}, counts={"b": 2})).start()
    assert (state.to_move, state.legal_moves()) == (CHANCE, ())
    assert refusal(state, move) == "T5"
    state.play("shuffle  b a b ")
    assert refusal(state, "shuffle b a b") == "T5"


def test_t6_cards_are_dealt_one_at_a_time_from_seat_0():
    assert lie(play("abcdefgh", players=3)) == "adg beh cf |"


def test_t7_the_best_value_takes_the_cards_and_attacks():
    assert play("adef").to_move == 0
    state = play("adef", "x")
    assert (lie(state), state.to_move) == ("e fda |", 1)


def test_t8_winner_then_losers_clockwise_then_the_centre():
    assert lie(play("abcdhefg", "z", "x", players=3)) == "f ghedabc - |"


def test_t9_a_draw_goes_to_the_centre_and_the_same_attacker_goes_again():
    state = play("adefgc", "x", "z")
    assert (lie(state), state.to_move) == ("g cda | fe", 1)
    state.play("choose x")
    assert lie(state) == "gcfe da |"


def test_t10_only_a_tie_for_the_best_is_a_draw_and_all_play_on():
    cards = deck({"a": [5, 5], "b": [1, 9], "c": [5, 5], "d": [1, 1], "e": [2, 1], "f": [3, 1]})
    assert lie(play("abcdef", "x", players=3, snapshot=cards)) == "d e f | abc"
    assert lie(play("abcdef", "y", players=3, snapshot=cards)) == "d ebca f |"


def test_t11_a_player_with_no_card_is_out_and_the_whole_pack_wins():
    state = play("adef", "y", players=3)
    assert (lie(state), state.ending, state.winners, state.to_move) == ("fade - - |", "whole_pack", (0,), OVER)
    assert refusal(state, "choose x") == "T11"
    assert lie(play("adefg", "y", "x", players=3)) == "ade gf - |"


def test_t12_the_attack_passes_clockwise_from_an_attacker_who_is_out():
    # Seats 0 and 2 win two rounds each. Seat 1 wins the fifth, and loses those three cards in draws.
    order = "abcdefghijklmno"
    cards = deck({card: (int(card in "adiln"), 0) for card in order})
    state = play(order, *"xxxxx", *"yyy", players=3, snapshot=cards)
    assert ([len(pile) for pile in state.piles], state.to_move, state.ending) == ([3, 0, 3], 2, None)


def test_t12_the_last_player_takes_the_centre():
    state = play("ade", "z")
    assert (lie(state), state.ending, state.winners) == ("ead - |", "whole_pack", (0,))


def test_t12_with_no_cards_left_the_game_is_drawn():
    state = play("ad", "z")
    assert (lie(state), state.ending, state.winners) == ("- - | ad", "draw", ())
    assert refusal(state, "choose x") == "T12"


def test_t13_an_open_game_ends_unfinished_after_the_whole_last_round():
    state = play("abde", "x", max_rounds=1)
    assert state.legal_moves() == ("withhold", "surrender")
    state.play("withhold")
    assert (state.ending, state.winners, state.turns) == ("unfinished", (), 1)
    assert refusal(state, "choose x") == "T13"
    assert play("adef", "steal", max_rounds=1, partnerships=True).ending == "unfinished"
    assert play("ad", "x", max_rounds=1).ending == "whole_pack"


def test_t13_the_last_round_ends_the_game_even_if_it_puts_a_player_out():
    state = play("adefg", "y", players=3, max_rounds=1)
    assert (lie(state), state.ending) == ("fade g - |", "unfinished")


def test_no_rule_speaks_of_partnerships_in_a_game_without_them():
    texts = " ".join(rule.text for rule in GAME.rules_for({"partnerships": "false"}))
    assert [word for word in ("check", "steal", "withh", "partner") if word in texts] == []
    assert "one check" in GAME.rules_for({"partnerships": "true"})["T13"].text


def test_t13_the_default_limit_is_1000_rounds():
    assert play("ba", *["x", "withhold"] * 999).ending is None
    assert play("ba", *["x", "withhold"] * 1000).ending == "unfinished"


def test_t14_partnerships_are_for_two_players():
    cards = deck(LADDER, GROUPS)
    assert [GAME.table(cards, players).options["partnerships"] for players in (2, 3)] == [True, False]
    assert not GAME.table(deck(LADDER)).options["partnerships"]
    with pytest.raises(SetupError, match="T14"):
        GAME.table(cards, 3, options={"partnerships": True})
    assert refusal(play("abdefg", players=3), "steal") == "T14"
    assert refusal(play("abde", partnerships=False), "steal") == "T14"
    assert lie(play("abde", "x", partnerships=False)) == "d eba |"


def test_t14_copies_are_not_partners():
    cards = deck({"a": [1], "b": [2]}, ["a b"], counts={"a": 2, "b": 2})
    assert lie(play("aabb", "steal", snapshot=cards)) == "ba ab |"


def test_t15_partnership_does_not_chain():
    assert lie(play("acbd", "x")) == "b dca |"
    assert lie(play("acbd", "steal")) == "ba cd |"


def test_t15_a_game_that_shrinks_to_two_gains_nothing():
    state = play("fedab", "x", players=3)
    assert lie(state) == "afed b - |"
    assert refusal(state, "steal") == "T15"
    state.play("choose y")
    assert state.ending == "whole_pack"


def test_t16_the_loser_may_withhold_from_a_partner():
    state = play("bade", "x")
    assert (lie(state), state.to_move) == ("bd ae |", 1)
    assert refusal(state, "choose x") == refusal(state, "steal") == "T16"
    state.play("withhold")
    assert (lie(state), state.to_move) == ("db ae |", 0)
    assert refusal(state, "withhold") == refusal(state, "surrender") == "T16"


def test_t16_a_draw_between_partners_asks_nobody():
    assert lie(play("bade", "z")) == "d e | ba"


def test_t17_the_attacker_may_withhold_too_or_decline():
    assert play("abde", "x").to_move == 0
    kept, given = play("abde", "x", "withhold"), play("abde", "x", "surrender")
    assert (lie(kept), kept.to_move, lie(given), given.to_move) == ("ad eb |", 1, "d eba |", 1)


def test_t17_the_winner_still_takes_the_centre():
    assert lie(play("debafg", "z", "x", "withhold")) == "fbde ag |"


def test_t18_a_steal_takes_a_partner_and_passes_the_attack():
    state = play("abde", "steal")
    assert (lie(state), state.to_move, may_steal(state)) == ("dab e |", 1, True)


def test_t19_a_failed_steal_leaves_the_shown_card_to_attack():
    state = play("adbe", "steal")
    assert (lie(state), state.to_move) == ("ba de |", 1)


def test_t20_the_centre_stays_unless_the_steal_ends_the_game():
    assert lie(play("deabfg", "z", "steal")) == "fab g | de"
    assert lie(play("deafbg", "z", "steal")) == "ba fg | de"
    state = play("deab", "z", "steal")
    assert (lie(state), state.winners) == ("abde - |", (0,))


@pytest.mark.parametrize("loose", [False, True])
def test_t20_no_steal_in_answer_to_a_failed_one(loose):
    assert refusal(play("adbe", "steal", steal_after_win=loose), "steal") == "T20"


def test_t21_no_steal_after_a_won_card():
    assert refusal(play("adbe", "x"), "steal") == "T21"
    assert refusal(play("abde", "x", "surrender"), "steal") == "T21"


def test_t22_a_ban_lasts_one_round_even_if_drawn():
    assert may_steal(play("adbefg", "x", "z"))
    assert may_steal(play("adbefg", "steal", "z"))


def test_t22_after_a_withhold_only_a_centre_is_a_won_card():
    assert may_steal(play("bade", "x", "withhold"))
    assert refusal(play("debafg", "z", "x", "withhold"), "steal") == "T22"


def test_t22_steal_after_win_lifts_the_ban():
    assert may_steal(play("adbe", "x", steal_after_win=True))
    assert may_steal(play("debafg", "z", "x", "withhold", steal_after_win=True))


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        (["shuffle a q"], "no card 'q'"),
        (["shuffle a b", "choose X"], "no stat 'X'. Did you mean x"),
        (["shuffle a b", "choose"], "Choose which stat. The stats are x, y and z"),
        (["shuffle a b", "steal b"], "'steal b' is no move"),
        (["shuffle a b", ""], "is no move"),
    ],
)
def test_a_move_that_cannot_be_read_says_so(moves, words):
    with pytest.raises(UnreadableMove, match=words) as caught:
        replay(GAME.table(deck({card: LADDER[card] for card in "ab"})), moves)
    assert caught.value.index == len(moves) - 1
