"""M1 to M13, a scenario for each."""

from rules_engine.core import CHANCE, Rng
from rules_engine.rumble.game import GAME
from tests.rules_engine.rumble.helpers import card, lost, play, refused, scene, snapshot, star, start, zone

QUAKE = card("quake", "action", effects="each opponent overturns 1")
TEAMS = {"players": 4, "teams": "x,y,x,y"}


def test_m1_everyone_is_an_opponent_and_a_team_wins_together():
    assert list(scene(hands=["jab"], players=4).legal_moves()) == ["play jab 1", "play jab 2", "play jab 3", "end"]
    state = play(scene(hands=["jab jab"], sizes=[9, 1, 0, 1], **TEAMS), "play jab 1, pass, play jab 3, pass")
    assert (state.ending, state.winners) == ("pin", (0, 2))


def test_m2_nothing_goes_against_a_partner():
    state = scene(QUAKE, hands=["jab quake"], **TEAMS)
    assert (refused(state, "play jab 2"), refused(state, "play jab 0")) == ("M2", "M2")
    play(state, "play quake, pass, pass, pass")
    assert [lost(state, seat) for seat in range(4)] == [0, 1, 0, 1]


def test_m2_a_partners_reversal_does_not_turn_its_text_on_them():
    spite = card("spite", "reversal", effects="reverse action; target overturns 4")
    state = play(scene(spite, hands=["rest", "", "spite"], **TEAMS), "play rest, pass, reverse spite")
    assert zone(state, "ringsides", 0) == ["rest"]


def test_m3_a_target_is_named_and_alone_may_reverse():
    rob = card("rob", "action", effects="target discards 1")
    state = scene(rob, hands=["jab rob rest", "dodge", "dodge"], players=3)
    assert [refused(state, move) for move in ("play jab", "play rob", "play rest 1")] == ["M3"] * 3
    assert play(state, "play jab 2").to_move == 2
    assert (play(state, "pass").to_move, lost(state, 2)) == (0, 2)


def test_m4_a_follow_up_keeps_its_target_even_when_lifted():
    lifts = star("a", 9, "in ring: lift only after")
    state = play(scene(lifts, hands=["slam combo combo rest"], rings=["slam"], players=3), "play slam 2, pass")
    assert refused(state, "play combo 1") == "M4"
    play(state, "play combo 2, pass, play rest, pass, pass")
    assert {"play combo 1", "play combo 2"} <= set(state.legal_moves())


def test_m4_no_follow_up_once_the_target_is_out():
    state = play(scene(hands=["jab combo"], sizes=[9, 1], players=3), "play jab 1, pass")
    assert refused(state, "play combo 2") == "M4"


def test_m5_a_reaction_fires_only_for_whom_the_card_names():
    thorns = card("thorns", "action", effects="opponent succeeds: draw 1")
    state = scene(thorns, hands=["jab rest"], rings=["", "thorns", "thorns"], players=3)
    play(state, "play jab 2, pass, play rest, pass, pass")
    assert [len(zone(state, "hands", seat)) for seat in (1, 2)] == [0, 1]


def test_m6_first_fall_or_elimination():
    layout = {"hands": ["jab"], "sizes": [9, 1], "players": 3}
    first = play(scene(win="first_fall", **layout), "play jab 1, pass")
    assert (first.ending, first.winners) == ("pin", (0,))
    going_on = play(scene(**layout), "play jab 1, pass")
    assert (going_on.ending, going_on.summary()["out"]) == (None, [1])


def test_m6_who_gets_the_fall():
    table = {"players": 3, "win": "first_fall"}
    caused = scene(QUAKE, hands=["jab", "quake"], sizes=[9, 9, 3], **table)
    play(caused, "play jab 2, pass, end, play quake, pass, pass, end")
    assert (caused.ending, caused.winners) == ("count_out", (1,))
    drew_the_last = play(scene(hands=["jab"], sizes=[9, 9, 3], **table), "play jab 2, pass, end, end, end")
    assert drew_the_last.winners == (0,)
    untouched = play(scene(sizes=[9, 1], **table), "end, end")
    assert (untouched.ending, untouched.summary()["out"], untouched.to_move) == (None, [1], 2)


def test_m7_fortitude_is_kept_whoever_it_came_from():
    shed = card("shed", "action", effects="move 1 strike from ring to ringside")
    state = scene(shed, hands=["jab combo slam shed"], sizes=[9, 3], players=3)
    play(state, "play jab 1, pass, play combo 1, pass")
    assert (state.summary()["out"], "play slam 2" in state.legal_moves()) == ([1], True)
    assert refused(play(state, "play shed, pass, pick jab"), "play slam 2") == "S5"


def test_m8_an_eliminated_players_cards_and_effects_leave():
    wall = card("wall", "action", effects="in ring: each opponent damage -1", traits=["permanent"])
    state = scene(wall, hands=["jab jab", "dodge"], rings=["", "wall"], sizes=[9, 0], players=3)
    play(state, "play jab 1, pass")
    assert [zone(state, name, 1) for name in ("rings", "hands", "ringsides")] == [[], [], []]
    assert refused(state, "play jab 1") == "M8"
    assert lost(play(state, "play jab 2, pass"), 2) == 2


def test_m8_their_turn_ends():
    state = scene(card("dive", "strike", 0, 5, "overturn 2"), hands=["dive jab"], sizes=[1], players=3)
    play(state, "play dive 2, pass")
    assert (state.to_move, state.turns, lost(state, 2)) == (1, 2, 0)


def test_m9_the_highest_value_starts_and_ties_go_to_chance():
    state = start(star("c", 20), players=4)
    assert [state.to_move] + [play(state, "end").to_move for _ in range(3)] == [2, 3, 0, 1]
    tied = start(star("b", 20), star("d", 20), players=4)
    assert (tied.to_move, refused(tied, "first 0")) == (CHANCE, "M9")
    assert {tied.sample_chance(Rng(seed)) for seed in range(20)} == {"first 1", "first 3"}


def test_m10_anyone_may_reverse_an_action_clockwise():
    state = play(scene(hands=["", "rest rest", "", "nope"], **TEAMS), "end, play rest")
    assert [state.to_move] + [play(state, "pass").to_move for _ in range(3)] == [2, 3, 0, 1]
    play(state, "play rest, pass, reverse nope")  # by the partner
    assert (state.to_move, state.turns) == (2, 3)


def test_m11_the_turn_passes_left_and_skips_those_who_are_out():
    state = play(scene(hands=["jab", "", "", "dodge"], sizes=[9, 0], players=4), "play jab 1, pass, end")
    assert [state.to_move] + [play(state, "end").to_move for _ in range(3)] == [2, 3, 0, 2]


def test_m12_a_revealed_hand_is_shown_to_the_controller_alone():
    rob = card("rob", "action", effects="target discards 1 chosen by you")
    state = play(scene(rob, hands=["rob", "jab slam rest"], **TEAMS), "play rob 1, pass, pass, pass, pick slam")
    assert [state.view(seat).corners[1].known for seat in (0, 2, 3)] == [("jab", "rest"), (), ()]
    table = GAME.table(snapshot(rob), 4)
    told = {seat: " ".join(table.tell(e, "abcd") for e in state.events if e.visible_to(seat)) for seat in (0, 2)}
    assert "Jab" in told[0]
    assert "Jab" not in told[2]
    assert "discards Slam" in told[2]


def test_m13_a_choice_hits_one_and_no_choice_hits_all_clockwise():
    rob = card("rob", "action", effects="chosen opponent discards 1")
    state = scene(QUAKE, rob, hands=["jab", "quake rob", "jab"], players=3)
    play(state, "end, play quake, pass, pass")
    assert [event.seat for event in state.events if event.facts.get("to") == "ringside"] == [2, 0]
    assert refused(play(state, "play rob, pass, pass"), "end") == "M13"
    play(state, "opponent 0, pick jab")
    assert (zone(state, "hands", 0), zone(state, "hands", 2), state.to_move) == ([], ["jab"], 1)
