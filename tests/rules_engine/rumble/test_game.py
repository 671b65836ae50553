"""Options, the rules of each format, moves that cannot be read, damaged snapshots, and whole games."""

import copy
from collections import Counter

import pytest

from pipeline.rulebook.rule_search import find_rules
from rules_engine.core import MoveError, Rng, SetupError, UnreadableMove, play_game, random_bot
from rules_engine.rumble.engine.turn import MOST_PLAYS
from rules_engine.rumble.formats.overrides import MATCHES
from rules_engine.rumble.game import GAME
from tests.rules_engine.rumble.helpers import bundled, card, mode, play, scene, snapshot, star
from tests.rules_engine.rumble.tables import TABLES


@pytest.mark.parametrize(
    ("players", "options", "says"),
    [
        (1, {}, "from 2 to 30"),
        (3, {"match": "singles"}, "two players"),
        (2, {"teams": "a,b"}, "no teams"),
        (4, {"teams": "a,b"}, "2 labels for 4 seats"),
        (3, {"teams": "a,a,a"}, "one team"),
        (3, {"shared_fortitude": "sum"}, "needs match=battle_royal"),
        (3, {"match": "battle_royal", "ring_cap": 2}, "needs match=royal_rumble"),
        (3, {"match": "royal_rumble", "ring_cap": 1}, "2 or more"),
        (3, {"match": "royal_rumble", "win": "first_fall"}, "first fall"),
    ],
)
def test_options_that_make_no_sense(players, options, says):
    with pytest.raises(SetupError, match=says):
        GAME.table(snapshot(), players, options=options)


@pytest.mark.parametrize("given", TABLES)
def test_settled_options_set_the_same_table_again(given):
    table = GAME.table(bundled(), **given)
    assert GAME.table(bundled(), seats=table.seats, options=table.options).options == table.options


@pytest.mark.parametrize("words", ["over the top rope", "throw opponent out of the ring", "thrown out"])
def test_players_words_find_b2(words):
    assert find_rules(GAME.rules, words)[0].id == "B2"


def test_each_format_has_just_its_own_rules():
    rules = {match: GAME.rules_for({"match": match}) for match in MATCHES}
    assert [len(each) for each in rules.values()] == [15, 28, 32, 36]
    assert len(GAME.rules_for({})) == 38
    royal = rules["royal_rumble"]
    assert [rule.id for rule in royal if "count-out" in rule.text or "counted out" in rule.text] == ["B2"]
    assert [rule.id for rule in royal if any(word in rule.text for word in ("partner", "team", "pinned"))] == ["B1"]
    assert "no damage" in royal["S7"].text
    assert "stages" not in royal["S3"].text


def test_agreed_options_are_resolved_in_the_rules():
    assert GAME.rules_for({"win": "first_fall"})["M6"].rule == "The first fall wins."
    assert "sum" not in GAME.rules_for({"match": "battle_royal", "shared_fortitude": "highest"})["B3"].text
    with pytest.raises(SetupError):
        GAME.rules_for({"match": "singles", "ring_cap": 3})


@pytest.mark.parametrize(
    "move", ["", "dance", "play", "play ghost 1", "play jab 7", "play jab 01", "play jab ²", "end 1"]
)
def test_moves_that_cannot_be_read(move):
    with pytest.raises(UnreadableMove):
        scene(hands=["jab"]).play(move)


@pytest.mark.parametrize("given", TABLES[::2])
def test_every_other_move_is_refused_with_a_rule_of_the_format(given):
    table, rng = GAME.table(bundled(), **given), Rng(1)
    rules, cards = GAME.rules_for(table.options), list(table.cards)

    def watch(state, seat, move):
        card = rng.choice([*state.players[state.active].hand, rng.choice(cards)])
        seat, legal = rng.below(table.players), state.legal_moves()
        tries = [f"{verb} {card}" for verb in ("play", "use", "reverse", "pick", "shuffle")]
        tries += [f"play {card} {seat}", f"play {card} action", f"use {card} {seat}", f"opponent {seat}"]
        for wrong in {*tries, "end", "pass", "yes", "done", "amount 9", "option 9"}.difference(legal) if legal else ():
            with pytest.raises(MoveError) as caught:
                state.check(wrong)
            assert caught.value.rule == rules[caught.value.rule.id]
            assert "cannot be played now" not in caught.value.why

    play_game(table.start(), [random_bot] * table.players, 2, 0, watch)


def places(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


@pytest.mark.parametrize("wrong", [None, "x y", -100, [[]], {"x": 1}])
def test_a_damaged_snapshot_is_refused_or_plays(wrong):
    sound = snapshot(
        star("a", 1, "if hand > 1, activate, pay discard 1: choose (draw 1 | cost -1 on strike for this turn)")
    )
    sound = {"cards": [sound["cards"][0], sound["cards"][6]], "decks": {"a": {"junk": 60}}}
    refusals = 0
    for path in places(sound):
        damaged = holder = copy.deepcopy(sound)
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] = wrong
        try:
            GAME.table(damaged).start()
        except SetupError:
            refusals += 1
    assert refusals >= len(list(places(sound))) - 4  # a name may be any text, and a list of effects empty


@pytest.mark.parametrize(
    ("players", "match", "games"),
    [(2, "singles", 40), (5, "multiplayer", 10), (6, "battle_royal", 10), (30, "royal_rumble", 2)],
)
def test_random_players_finish_well_within_the_limit(players, match, games):
    table, endings = GAME.table(bundled(), players, options={"match": match}), Counter()
    for game in range(games):
        state = table.start()
        play_game(state, [random_bot] * players, 0, game)
        endings[state.ending] += 1
        assert state.turns < 500
    assert endings["draw"] <= games // 10


def test_a_game_that_runs_out_of_turns_is_unfinished():
    state = GAME.table(bundled(), options={"max_turns": 3}).start()
    play_game(state, [random_bot] * 2, 0, 0)
    assert (state.ending, state.turns, state.winners) == ("unfinished", 3, ())


@pytest.mark.parametrize(
    ("effects", "moves", "sentence"),
    [
        ("count out each opponent", "play x, pass", "B is counted out."),
        ("move this to hand", ", ".join(["play x, pass"] * MOST_PLAYS), "A has played all that one turn allows."),
    ],
    ids=["count-out", "limit"],
)
def test_the_narration_says_why_a_match_or_a_turn_ends(effects, moves, sentence):
    action = card("x", "action", effects=effects)
    table, state = GAME.table(snapshot(action)), scene(action, hands=["x"])
    assert sentence in [table.tell(event, "AB") for event in play(state, moves).events]


@pytest.mark.parametrize(("move", "why"), [("play jab", "Jab needs a target"), ("play rest 1", "Rest takes no target")])
def test_a_refusal_says_whether_a_card_takes_a_target(move, why):
    with pytest.raises(MoveError, match=why):
        scene(hands=["jab rest"]).play(move)


def test_a_move_is_put_down_to_the_card_that_it_plays():
    moves = ["play jab 1", "reverse dodge", "pick jab", "end"]
    assert list(map(GAME.table(snapshot()).card_played, moves)) == ["jab", "dodge", None, None]


def test_the_winner_stands_highest_whatever_the_arsenals():
    ten = card("ten", "action", effects="count out each opponent")
    assert play(scene(ten, hands=["ten"], sizes=[1, 9]), "play ten, pass").standing() == [1, 0]


def test_a_hybrid_has_just_two_modes():
    triple = card("x", "strike") | {"modes": [mode("strike"), mode("action"), mode("grapple")]}
    with pytest.raises(SetupError, match="two different types"):
        GAME.table(snapshot(triple))


def test_whoever_may_reverse_a_card_can_read_it_and_its_players_ability():
    tax = card("tax", "strike", 0, 2, "target discards 1")
    state = play(scene(tax, star("a", 9, "in ring: damage +1"), hands=["tax"]), "play tax 1")
    lines = state.view(1).scene("AB").lines("AB")
    assert "In play: Tax (Strike), by A against B, for 3 damage. The target discards a card." in lines
    assert "A's ability: Your cards deal 1 more damage." in lines


@pytest.mark.parametrize(("sizes", "sentence"), [([9, 0], "A wins by count-out."), ([0, 0], "The match is a draw.")])
def test_the_narration_tells_the_result(sizes, sentence):
    assert GAME.table(snapshot()).tell(play(scene(sizes=sizes), "end").events[-1], "AB") == sentence


def test_a_stun_is_offered_in_words():
    state = scene(hands=["slam"], rings=["slam", "jab"], tops=["", "junk junk junk counter"])
    choice = GAME.table(snapshot()).choice(play(state, "play slam 1, pass"), "amount 2")
    assert str(choice.label) == "Draw 2 cards for the stun"


@pytest.mark.parametrize(
    ("effects", "says"), [("in ring: draw 1", "takes only modifiers"), ("in ring: slots +1", "changes slots")]
)
def test_what_a_maneuver_cannot_do_from_the_ring(effects, says):
    with pytest.raises(SetupError, match=says):
        GAME.table(snapshot(card("x", "strike", 0, 1, effects)))


def test_tables_share_a_set_until_its_snapshot_changes():
    made = snapshot(card("one", "strike", 0, 1))
    first = GAME.table(made)
    assert GAME.table(made, 3).cards is first.cards
    made["cards"][-1]["damage"] = 2
    assert (first.cards["one"].damage, GAME.table(made).cards["one"].damage) == (1, 2)
