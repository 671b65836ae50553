import json
import re
from pathlib import Path

import pytest

from rules_engine.core import (
    CHANCE,
    OVER,
    IllegalMove,
    MoveError,
    SetupError,
    UnreadableMove,
    play_game,
    random_bot,
    replay,
)
from rules_engine.lockup.game import GAME
from tests.rules_engine.lockup.helpers import CARDS, FLOOR, ONE_OF_EACH, match, play, snapshot, snapshot_of

CASES = Path(__file__).parents[2] / "cases" / "lockup"


@pytest.mark.parametrize("name", ["count_out", "knockout", "open-three-way", "pinfall", "submission"])
def test_a_record_replays_to_its_expected_line(name):
    record = json.loads((CASES / "records" / f"{name}.json").read_text("utf-8"))
    table = GAME.table(snapshot_of(CASES / "sample"), seats=record["seats"], options=record["options"])
    state = replay(table, record["moves"])
    assert json.loads((CASES / "records" / f"{name}.expected").read_text("utf-8")) == {
        "ending": state.ending,
        "winner": state.winners[0] if state.winners else None,
        "to_move": {OVER: None, CHANCE: "chance"}.get(state.to_move, state.to_move),
        "legal": sorted(state.legal_moves()),
        "state": state.summary(),
    }


@pytest.mark.parametrize(
    "move", ["", "dance", "pass 1", "play", "play jab 1 1", "play jab 2", "play jab 01", "discard x"]
)
def test_a_move_that_cannot_be_read(move):
    with pytest.raises(UnreadableMove):
        match(ONE_OF_EACH, "").play(move)


@pytest.mark.parametrize("move", ["roll 0", "roll 7", "roll 16", "roll ²", "roll", "roll 1 2"])
def test_a_die_has_six_sides(move):
    with pytest.raises(UnreadableMove):
        GAME.table(snapshot()).start().play(move)


@pytest.mark.parametrize("players", [-1, 0, 1, 7, 10**9])
def test_two_to_six_players(players):
    with pytest.raises(SetupError, match=f"2 to 6 players, not {players}"):
        GAME.table(snapshot(), players)


@pytest.mark.parametrize(
    "damaged",
    [
        {},
        {**snapshot(), "wrestlers": []},
        {**snapshot(), "cards": [7]},
        {**snapshot(), "cards": snapshot()["cards"] * 2},
        snapshot(health=[20, 0]),
        *[
            snapshot(cards={"jab": {**CARDS["jab"], **change}})
            for change in (
                {"count": 6}, {"count": 10**12}, {"damage": 2}, {"type": "kick"}, {"id": "a b"}, {"wrestler": "z"}
            )
        ],
    ],
)  # fmt: skip
def test_a_damaged_snapshot_is_refused(damaged):
    with pytest.raises(SetupError):
        GAME.table(damaged)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"id": "slam"}, "two cards have the id 'slam'"),
        ({"wrestler": "z"}, "'jab' belongs to 'z', who is no wrestler"),
        ({"damage": 2}, "the strike 'jab' deals 2, not 1"),
        ({"count": 0}, "the count of 'jab' is 0"),
    ],
)
def test_a_damaged_card_is_named(change, words):
    with pytest.raises(SetupError, match=words):
        GAME.table(snapshot(cards=CARDS | {"jab": CARDS["jab"] | change}))


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ("dance", "'dance' is no move of Lockup. The moves are roll N, "),
        ("pass, play jab 2", "There is no seat '2'. The seats are 0 to 1."),
        ("discard jabb", "There is no card 'jabb' to play. Did you mean jab?"),
        ("discard rest", "A has no Rest in hand."),
        ("pass, play jab", 'Jab needs a target: write "play jab SEAT".'),
        ("pass, play jab 1, play jab 0", "Jab is a strike card, but B is under attack"),
        (FLOOR + ", play cover 0", "A must name another wrestler to pin."),
        (FLOOR + ", pass, play cover 0", "B is down, and cannot pin."),
        ("pass, pass, play cover 1", "B is not down."),
        (FLOOR + ", play cover 1, roll 1, roll 1, pass", "A roll is due, in round 2 of the pin."),
    ],
)
def test_a_refusal_says_what_is_wrong(moves, why):
    with pytest.raises(MoveError, match=re.escape(why)):
        play(match(ONE_OF_EACH, ONE_OF_EACH), moves)


def test_a_wrong_shuffle_names_what_it_lacks_and_what_is_extra():
    state = GAME.table(snapshot(cards={"jab": CARDS["jab"], "slam": CARDS["slam"]})).start()
    with pytest.raises(IllegalMove, match="just A's deck, but it lacks 2 × slam, and it has an extra 1 × jab"):
        play(state, "roll 6, roll 1, shuffle" + " jab" * 9)


def test_a_deck_too_small_for_a_first_hand_is_refused_by_l1():
    with pytest.raises(SetupError, match="only 6 of the 7") as caught:
        GAME.table(snapshot(cards={"jab": CARDS["jab"] | {"count": 6}}))
    assert caught.value.rule.id == "L1"


def test_a_move_is_put_down_to_the_card_that_it_plays():
    moves = ["play jab 1", "play counter", "discard jab", "pass"]
    assert list(map(GAME.table(snapshot()).card_played, moves)) == ["jab", "counter", None, None]


def test_seats_that_share_a_name_are_told_apart():
    cards = snapshot([20] * 3)
    cards["wrestlers"][2]["name"] = "A (1)"
    assert GAME.table(cards, seats=["a", "b", "a"]).names == ("A (1)", "B", "A (2)")
    assert GAME.table(cards, seats=["a", "a", "c"]).names == ("A (seat 0)", "A (seat 1)", "A (1) (seat 2)")


def test_every_refusal_cites_a_rule_and_blames_the_hand_only_when_the_card_is_not_in_it():
    table = GAME.table(snapshot([12] * 3), 3, options={"max_turns": 25})
    moves = ["release", "roll 1", "shuffle jab"]
    moves += [move for card in CARDS for move in (f"discard {card}", f"play {card}")]
    moves += [f"play {card} {seat}" for card in CARDS for seat in range(3)]
    cited = set()

    def try_all(state, seat, move):
        for wrong in set(moves) - set(state.legal_moves()) if state.to_move >= 0 else ():
            with pytest.raises(IllegalMove) as error:
                state.check(wrong)
            cited.add(error.value.rule.id)
            assert not (error.value.why.endswith("in hand.") and wrong.split()[1] in state.hands[state.to_move])

    for game in range(6):
        play_game(table.start(), [random_bot] * 3, 0, game, try_all)
    assert cited >= {"L3", "L5", "L6", "L7", "L11", "L12", "L13", "L14", "L15", "L16", "L19"}
