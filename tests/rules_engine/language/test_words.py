"""Each declaration, value and word, as docs/rules-files.md gives it."""

import pickle

import pytest

from rules_engine.core import CHANCE, IllegalMove, Rng, SetupError, UnreadableMove
from rules_engine.language import RulesError
from tests.rules_engine.language.making import game_of, out, play, table_of, with_body

COPIES = "id,power,count\nx,1,3\ny,2,1\n"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("out = [0.1 + 0.2 == 0.3, 7 // -2, 2.5 * 2, 10 % 2.5]", [True, -4, 5, 0]),
        ("out = [p.next.seat for p in players]", [1, 0]),
        ("out = [box[0].id, box[0].name, box[0].component, box[0].kind, top(box)]", ["a", "A", "", "red", "f"]),
        ("held = box\nmove(box, deck)\nout = [len(held), len(box), deck[0]]", [6, 0, "a"]),
        ("move(box[:2], table)\nmove(box[:2], table, under=True)\nout = table", ["d", "c", "a", "b"]),
        ("move([box[0], box[1], box[0]], table)\nout = table", ["b", "a"]),
        ("deal(box, table, 2)\ndeal(box, deck, 99)\ndeal(box, table)\nout = [table, len(deck)]", [["f", "e"], 4]),
        ("deal(box, deck)\nshuffle(deck)\nshuffle(table)\nout = 1", 1),
        ("out = [table or 3, [] and 1, box[0] == 'a', 2 in [1, 2], None is None]", [3, [], False, True, True]),
        ("out = [highest(box[:2], 'kind'), lowest(box, 'power'), highest([], 'power')]", [["a", "b"], ["a"], []]),
        ("deal(box, players[1].hand)\nout = highest(players, 'hand')", [1]),
        ("out = [max(box, key='power'), sorted([-3, 2], key=abs), min([], default=7)]", ["f", [2, -3], 7]),
        ("for each in [deck, table]:\n    deal(box, each)\nout = deck + table", ["f", "e"]),
        ("top = top(box)\nsum = 1\nout = [top, sum]", ["f", 1]),
        ("deck = 4\nout = deck", 4),
        ("out = [choose(players[0], [], 1, 2), choose(players[0], box, 0, 0), together([], [1])]", [[], [], []]),
    ],
)
def test_values(body, expected):
    state = play(with_body(body))
    assert (out(state), state.ending) == (expected, "no_winner")


def test_a_function_can_be_given_a_pile_and_sees_it_change():
    more = "def fill(pile, n):\n    while len(pile) < n:\n        deal(box, pile)\n"
    assert out(play(with_body("fill(players[0].hand, n=2)\nout = players[0].hand", more))) == ["f", "e"]


def test_like_copies_are_one_move_that_takes_the_last_and_others_get_names():
    game = with_body(
        """
        first = box
        c = choose(players[0], box)
        c.wounds += 1
        out = [c == first[2], first[0] == first[1], choose(players[0], box).wounds]
        """,
        "card.wounds = 0",
        COPIES,
    )
    assert play(game).legal_moves() == ["x", "y"]
    assert play(game, "x").legal_moves() == ["x#2", "x", "y"]
    assert [out(play(game, "x", move)) for move in ("x", "x#2")] == [[True, False, 1], [True, False, 0]]


def test_a_shuffle_keeps_copies_apart_that_differ():
    game = with_body("box[0].hit = 1\nshuffle(box)\nout = [c.hit for c in box]", "card.hit = 0", COPIES)
    assert out(play(game, "shuffle y x#2 x x")) == [0, 0, 1, 0]
    assert sum(out(play(game, "shuffle y x x x"))) == 1


def test_a_pick_of_several_offers_done_and_stops_by_itself():
    game = with_body("out = choose(players[1], ['done', 2, players[0]], 1, 5)")
    assert play(game).legal_moves() == ["done", "2", "seat 0"]
    assert play(game, "2").legal_moves() == ["done#2", "seat 0", "done"]
    assert out(play(game, "2", "done")) == [2]
    assert out(play(game, "seat 0", "2", "done#2")) == [0, 2, "done"]


def test_each_item_of_random_is_as_likely():
    state = play(with_body("out = random(box)", cards=COPIES))
    assert (state.to_move, sorted(state.chance_moves())) == (CHANCE, ["random x"] * 3 + ["random y"])


@pytest.mark.parametrize(
    ("line", "ending", "winners"),
    [
        ("win(players[1])", "win", (1,)),
        ("win(players[::-1], 'escape')", "escape", (0, 1)),
        ("win([])", "no_winner", ()),
        ("how = 'flood'\nwin([], how)", "flood", ()),
    ],
)
def test_endings(line, ending, winners):
    game = with_body(line + "\nout = 1")
    assert (play(game).ending, play(game).winners, out(play(game))) == (ending, winners, None)
    assert ending in game.endings


def test_max_moves_counts_only_the_players_moves():
    game = with_body("while True:\n    random([1])\n    choose(players[0], [1])")
    assert play(game, "random 1", "1", "random 1", max_moves=2).ending is None
    assert play(game, "random 1", "1", "random 1", "1", max_moves=2).ending == "unfinished"


def test_options_take_numbers_flags_and_words():
    more = "n = option(0)\nrate = option(0.5)\nlong = option(False)\nmode = option('Big one')\nplayer.lives = n + 1"
    game = with_body("out = [players[1].lives, rate * 10, long, mode]", more)
    assert out(play(game)) == [1, 5, False, "Big one"]
    assert out(play(game, n="-3", rate="0.1", long="yes", mode="A-b")) == [-2, 1, True, "A-b"]
    for wrong in ({"n": "1.5"}, {"n": "x"}, {"rate": []}, {"long": 7}, {"max_moves": 10**7}, {"m": 1}):
        with pytest.raises(SetupError, match="ption"):
            table_of(game, **wrong)


def test_the_default_table_has_a_number_of_seats_that_the_rules_allow():
    games = [game_of(f"seats({seats})\ndef game():\n    pass") for seats in ("1", "1, 4", "3, 5")]
    assert [table_of(game).players for game in games] == [1, 2, 3]
    with pytest.raises(SetupError, match="for 3 to 5 players, not 2"):
        table_of(games[2], 2)


def test_effects_take_numbers_and_words_from_any_column():
    cards = 'id,effect,later\na,"say -1.5 red; say 2, ""dark blue""",say 0 x\n'
    more = 'def say(me, n, colour):\n    "{n} in {colour}."\n    out = (out or []) + [n, colour]'
    game = with_body("do(box[0], players[0])\ndo(box[0], players[0], 'later')", more, cards)
    assert out(play(game)) == [-1.5, "red", 2, "dark blue", 0, "x"]
    assert (game.effect_texts(), game.effect_texts("later")) == (
        {"a": "-1.5 in red. 2 in dark blue."},
        {"a": "0 in x."},
    )
    assert not game.rule_strings


def test_a_refusal_cites_the_rule_in_force():
    game = with_body(
        """
        "Outer."
        if out == None:
            "Inner."
            ask()
        ask()
        told()
        """,
        "def ask():\n    choose(players[0], box[:1])\n'Above.'\ndef told():\n    choose(players[0], box[:1])",
    )
    for made, rule in enumerate(["R2: Inner.", "R1: Outer.", "R3: Above."]):
        with pytest.raises(IllegalMove, match=f"cannot pick “b” now, only a. {rule}"):
            play(game, *["a"] * made, "b")
    with pytest.raises(UnreadableMove):
        play(game, "zebra")


@pytest.mark.parametrize("move", ["shuffle a b", "shuffle a b c d e e", "shuffle", "a", "random a"])
def test_a_shuffle_must_name_just_the_piles_cards(move):
    with pytest.raises((IllegalMove, UnreadableMove), match="A shuffle of the box is due"):
        play(with_body("shuffle(box)")).play(move)


def test_a_game_is_told_with_no_help_from_the_designer():
    game = with_body(
        """
        "Deal."
        move(box, deck)
        shuffle(deck)
        deal(deck, players[0].hand, 2)
        "Play."
        move(choose(players[0], players[0].hand), table)
        players[0].score += 2
        win(players[0])
        """
    )
    state, table = play(game, "shuffle c a b d e f", "c", events=True), table_of(game)
    assert [(event.rule, table.tell(event, table.names)) for event in state.events if event.visible_to(1)] == [
        ("R1", "6 cards go from the box to the deck."),
        ("R1", "The deck is shuffled."),
        ("R1", "2 cards go from the deck to Player 1's hand."),
        ("R2", "Player 1 picks a card."),
        ("R2", "C goes from Player 1's hand to the table."),
        ("R2", "Player 1's score is now 2."),
        ("R2", "Player 1 wins."),
    ]
    assert "They are C and A." in [table.tell(event, table.names) for event in state.events if event.visible_to(0)]


def test_a_designers_bot_picks_among_values_and_may_use_chance():
    more = """
        def bot_big(me, options):
            return "done" if "done" in options else highest(options, "power")[0]
        def bot_any(me, options):
            return random(options)
        def bot_lost(me, options):
            return 99
    """
    game = with_body("choose(players[0], box, 1, 3)", more)
    first, second = play(game), play(game, "a")
    assert [game.bot("big")(s.view(0), s.legal_moves(), Rng(0)) for s in (first, second)] == ["f", "done"]
    assert {game.bot("any")(first.view(0), first.legal_moves(), Rng(n)) for n in range(40)} == set("abcdef")
    with pytest.raises(RulesError, match="bot_lost returns the number 99") as caught:
        game.bot("lost")(second.view(0), second.legal_moves(), Rng(0))
    crossed = pickle.loads(pickle.dumps(caught.value))
    assert (crossed.faults, crossed.record.moves, crossed.record.players) == (caught.value.faults, ["a"], 2)


def test_an_option_is_described_by_the_comment_on_its_line():
    game = with_body("out = goal + bonus", "goal = option(5)  # Points to win\nbonus = option(1)")
    about = {option.name: option.help for option in game.options}
    assert about["goal"] == "Points to win"
    assert about["bonus"].startswith("See line ")
