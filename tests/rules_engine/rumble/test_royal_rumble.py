"""R1 to R4, a scenario for each, and the order of entry that needs no cards."""

import pytest

from rules_engine.core import Rng, SetupError
from rules_engine.rumble.entry import draw_entries
from rules_engine.rumble.game import GAME
from tests.rules_engine.rumble.helpers import card, play, refused, scene, shuffle, snapshot, star, start, zone

RUMBLE = {"match": "royal_rumble"}
TOSS = card("toss", "action", throw_out=True)


def turns(state, count):
    """Who takes each of the next turns."""
    return [play(state, "end").to_move for _ in range(count)]


def test_r1_nobody_wins_while_entrants_wait():
    state = play(scene(TOSS, hands=["toss toss"], players=3, **RUMBLE), "play toss 1, pass, done, amount 0")
    assert (state.ending, state.summary()["in_ring"]) == (None, [0, 2])
    assert (play(state, "play toss 2, pass").ending, state.winners) == ("last_standing", (0,))


def test_r1_an_emptied_ring_is_no_draw_while_one_waits():
    doom = card("doom", "action", effects="each player overturns 1")
    state = play(scene(doom, hands=["doom"], sizes=[1, 1], players=3, **RUMBLE), "play doom, pass")
    assert (state.ending, state.winners) == ("last_standing", (2,))


def test_r1_up_to_thirty():
    assert len(set(GAME.table(snapshot(), 30, options=RUMBLE).names)) == 30
    with pytest.raises(SetupError) as caught:
        GAME.table(snapshot(), 31, options=RUMBLE)
    assert caught.value.rule.id == "R1"


def test_r2_two_start_by_chance_and_seats_keep_their_numbers():
    state = start(players=5, order=[4, 2, 0, 3, 1], **RUMBLE)
    assert (state.summary()["in_ring"], state.summary()["waiting"], state.to_move) == ([4, 2], [0, 3, 1], 2)
    fresh = GAME.table(snapshot(), 5, options=RUMBLE).start()
    shuffle(fresh)
    assert refused(fresh, "order 0 1 2 3 3") == "R2"
    assert len({fresh.sample_chance(Rng(seed)) for seed in range(9)}) > 5


def test_r3_every_fourth_turn_another_enters_and_plays_next():
    state = start(players=4, **RUMBLE)
    assert turns(state, 11) == [1, 0, 1, 2, 0, 1, 2, 3, 0, 1, 2]


def test_r3_an_entrant_makes_ready_and_cannot_be_touched_before():
    cards = [card("quake", "action", effects="each player overturns 1"), card("prop", "pre_match")]
    table = {"players": 3, "decks": {"c": {"prop": 1}}, **RUMBLE}
    state = scene(*cards, star("c", 1, hand_size=4), hands=["jab quake"], rings=["slam"], **table)
    assert refused(state, "play jab 2") == "R3"
    play(state, "play quake, pass, end, end, end, end, pick prop, done")
    assert (zone(state, "rings", 2), len(zone(state, "hands", 2)), len(zone(state, "arsenals", 2))) == (["prop"], 5, 55)
    assert zone(state, "fortitude", 2) == 0


def test_r3_with_fewer_than_two_the_next_enters_at_once_and_the_count_restarts():
    state = play(scene(TOSS, hands=["", "toss"], players=4, **RUMBLE), "end, play toss 0, pass, done, amount 0")
    assert (state.summary()["in_ring"], state.turns, state.to_move) == ([1, 2], 2, 1)
    assert turns(state, 5) == [2, 1, 2, 1, 3]


def test_r4_a_late_entrant_waits_for_a_seat_and_the_count_runs_on():
    state = scene(TOSS, hands=["toss toss"], players=5, ring_cap=3, **RUMBLE)
    assert turns(state, 8) == [1, 0, 1, 2, 0, 1, 2, 0]  # seat 3 was due after turn 8
    play(state, "play toss 2, pass, pass, done, amount 0")
    assert state.summary()["in_ring"] == [0, 1]
    assert (turns(state, 1), state.summary()["in_ring"]) == ([1], [0, 1, 3])
    assert turns(state, 2) == [3, 0]
    play(state, "play toss 3, pass, pass, done, amount 0")
    assert (state.turns, turns(state, 1)) == (12, [4])  # on time, so to the left of seat 0


def test_the_entry_order_gives_the_turns_that_the_engine_keeps():
    entries = draw_entries(6, None, Rng(3))
    assert [entry.due_after for entry in entries] == [0, 0, 4, 8, 12, 16]
    state = start(players=6, order=[entry.entrant for entry in entries], **RUMBLE)
    turns(state, 16)
    entered = [(event.seat, event.facts["turn"]) for event in state.events if event.kind == "enter"]
    assert entered == [(entry.entrant, entry.due_after) for entry in entries[2:]]


def test_the_entry_order_says_who_may_wait():
    entries = draw_entries(5, 3, Rng(1))
    assert [(entry.number, entry.may_wait) for entry in entries] == [(n, n > 3) for n in range(1, 6)]
    assert sorted(entry.entrant for entry in entries) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(("entrants", "cap", "rule"), [(1, None, "R1"), (31, None, "R1"), (5, 1, "R4")])
def test_the_entry_order_refuses_what_the_rules_do(entrants, cap, rule):
    with pytest.raises(SetupError) as caught:
        draw_entries(entrants, cap, Rng(0))
    assert caught.value.rule.id == rule
