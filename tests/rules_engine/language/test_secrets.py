"""What a seat knows, that nothing it is given depends on more, and what the audit finds."""

from textwrap import dedent, indent

import pytest

from rules_engine.core import Rng, replay
from rules_engine.core.checks import check_game
from rules_engine.language import HIDDEN, RulesError
from rules_engine.language.bots.search import _Trials
from tests.rules_engine.language.making import (
    CARDS,
    FIRST_LINE,
    HEIST,
    TOP,
    folder_game,
    game_of,
    play,
    table_of,
    with_body,
)

DEAL = "me, you = players[0], players[1]\nmove(box, deck)\nshuffle(deck)\n"
WAIT = "\nchoose(me, [1, 2])\n"
COPIES = "id,power,count\nx,1,2\ny,2,1\nz,3,1\n"


def dealt(body, more="", cards=CARDS):
    return with_body(DEAL + dedent(body).strip() + WAIT, more, cards)


def samples(state, seat=0):
    return [state.view(seat).sample(Rng(number)) for number in range(60)]


def could_be(state, pile, seat=None):
    piles = (each.summary()["piles"][pile] for each in samples(state))
    return {"".join(sorted(each if seat is None else each[seat])) for each in piles}


def assert_alike(game, one, other):
    """Seat 0 can tell two different games apart by nothing that it is given."""
    table, states = table_of(game), [play(game, *moves, events=True) for moves in (one, other)]
    for given in (
        lambda state: state.view(0),
        lambda state: table.scene(state, 0),
        lambda state: [table.tell(event, table.names) for event in state.events if event.visible_to(0)],
        lambda state: [(each.summary(), each.machine.frames, each.machine.pick) for each in samples(state)].__repr__(),
    ):
        assert given(states[0]) == given(states[1])


def test_the_order_of_a_shuffle_is_hidden_in_piles_variables_and_locals():
    game = with_body(DEAL + "deal(deck, me.hand)\nout = top(deck)\nheld = deck" + WAIT + "out = held")
    assert_alike(game, ["shuffle a b c d e f"], ["shuffle a f e c d b"])
    for each in samples(play(game, "shuffle")):
        assert each.summary()["values"]["out"] == each.summary()["piles"]["deck"][0]
        each.apply("1")
        assert each.summary()["values"]["out"][::-1] == each.summary()["piles"]["deck"]


def test_knowledge_follows_a_card_until_it_is_shuffled():
    shown = "deal(deck, you.hand, 2)\nshow(you.hand[0], me)\nmove(you.hand[0], you.bid)"
    state = play(dealt(shown), "shuffle a b c d e f")
    assert (could_be(state, "bid", 1), could_be(state, "hand", 1)) == ({"a"}, set("bcdef"))
    assert state.view(1).pile(state.terms.setting.slot("deck")) == (HIDDEN,) * 4
    state = play(dealt(shown + "\nmove(you.bid, deck)\nshuffle(deck)\ndeal(deck, you.bid)"), "shuffle", "shuffle")
    assert could_be(state, "bid", 1) == set("abcdef")


def test_a_reshuffled_discard_pile_keeps_its_own_cards():
    body = "deal(deck, table, 3)\ndeal(deck, you.hand, 3)\nmove(table, deck)\nshuffle(deck)"
    assert could_be(play(dealt(body), "shuffle a b c d e f", "shuffle"), "deck") == {"abc"}


def test_a_secret_pick_blurs_a_known_hand_and_an_open_one_does_not():
    body = "deal(deck, you.hand, 3)\nshow(you.hand)\nmove(choose(you, you.hand), PILE)"
    game, deal = dealt(body.replace("PILE", "you.bid")), "shuffle a b c d e f"
    assert_alike(game, [deal, "a"], [deal, "c"])
    assert could_be(play(game, deal, "a"), "bid", 1) == set("abc")
    assert could_be(play(dealt(body.replace("PILE", "table")), deal, "a"), "hand", 1) == {"bc"}


@pytest.mark.parametrize("taken", ["choose(you, you.hand)", "[c for c in you.hand if c.id == 'x'][-1]"])
def test_playing_one_of_two_like_copies_does_not_tell_which(taken):
    game = dealt(f"deal(deck, you.hand, 2)\nshow(you.hand[0], me)\nmove({taken}, table)", cards=COPIES)
    assert_alike(game, *([deal, "x"][: 1 + ("choose" in taken)] for deal in ("shuffle x x y z", "shuffle x y x z")))


def test_a_second_pick_from_a_hand_is_hidden_as_the_first_is():
    body = "deal(deck, you.hand, 4)\nshow(you.hand)\nmove(choose(you, you.hand), table)\nc = choose(you, you.hand)\n"
    for then, hands in (("move(c, table)", {"cd"}), ("move(c, you.bid)", {"bc", "bd", "cd"}), ("pass", {"bcd"})):
        assert could_be(play(dealt(body + then), "shuffle a b c d e f", "a", "b"), "hand", 1) == hands


def test_a_played_card_does_not_tell_from_which_deal_it_came():
    body = """
        deal(deck, table, 2)
        deal(deck, you.hand)
        move(deck, you.bid)
        move(table, deck)
        shuffle(deck)
        deal(deck, you.hand)
        move(choose(you, you.hand), table)
    """
    game = dealt(body, cards=COPIES)
    assert_alike(game, ["shuffle x y x z", "shuffle y x", "x"], ["shuffle x y z x", "shuffle x y", "x"])


def test_picks_made_together_are_secret_until_the_last():
    game = with_body("out = together(players[::-1], ['rock', 'paper'])")
    assert_alike(game, ["rock"], ["paper"])
    table, end = table_of(game), play(game, "rock", "paper", events=True)
    assert "Player 2 picks rock." in [table.tell(event, table.names) for event in end.events if event.visible_to(0)]


def test_a_card_that_a_variable_held_is_not_followed_through_a_shuffle():
    game = with_body(
        "me = players[0]\nbomb = box[0]\nmove(box, deck)\nshuffle(deck)" + WAIT + "out = top(deck) == bomb"
    )
    assert_alike(game, ["shuffle a b c d e f"], ["shuffle f b c d e a"])
    ends = samples(play(game, "shuffle a b c d e f"))
    for each in ends:
        each.apply("1")
    tops = {(each.summary()["values"]["out"], each.summary()["piles"]["deck"][0] == "a") for each in ends}
    assert tops == {(True, True), (False, False)}


def test_a_cards_variable_stays_with_the_card_or_with_the_place_as_the_seat_saw_it_set():
    body = "for c in box:\n    c.life = c.power\n" + DEAL + "top(deck).mark = 1" + WAIT
    body += "out = [top(deck).mark, sum(c.mark for c in deck), all(c.life == c.power for c in deck)]"
    game = with_body(body, "card.life = 0\ncard.mark = 0")
    assert_alike(game, ["shuffle a b c d e f"], ["shuffle f b c d e a"])
    for each in samples(play(game, "shuffle")):
        each.apply("1")
        assert each.summary()["values"]["out"] == [1, 1, True]


def test_a_designers_bot_cannot_look_at_the_deck():
    game = dealt("pass", "def bot_cheat(me, options):\n    return 1 if top(deck).power > 3 else 2")
    states = [play(game, deal) for deal in ("shuffle a b c d e f", "shuffle f b c d e a")]
    one, other = ([game.bot("cheat")(state.view(0), ["1", "2"], Rng(n)) for n in range(20)] for state in states)
    assert (one, set(one)) == (other, {"1", "2"})


BUSY = """
    for p in players:
        deal(deck, p.hand, 3)
    for turn in range(4):
        for p in players:
            show(p.next.hand[:1], p)
            move(choose(p, p.hand, 0, 2), p.bid)
            if p.next.hand:
                move(random(p.next.hand), p.hand)
            if p.hand:
                out = choose(p, p.hand)
                out.mark = turn
            move(p.bid, table if turn % 2 else deck)
            move(table[:1], deck)
            shuffle(deck)
            deal(deck, p.hand, 2)
        together(players, ["a", "b"])
"""


@pytest.mark.parametrize("seed", range(3))
def test_a_game_that_uses_every_word_passes_every_check(seed):
    game = dealt(BUSY, "card.mark = 0", "id,count\nx,5\ny,4\nz,3\nw,1\n")
    game.bots = dict.fromkeys(["random", "greedy"], game.bot("random"))
    assert check_game(game, table_of(game, 3), seed).broken == {}


def found(game, games=20):
    return [(each.code, each.line and each.line - FIRST_LINE) for each in game.audit(game.snapshot, games).findings]


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("if top(deck).power > 3:\n    me.score += 1", 3),
        ("deal(deck, you.hand, 2)\nyou.score = sum(c.power for c in you.hand)", 4),
        ("deal(deck, you.hand, 2)\nmove([c for c in you.hand if c.kind == 'red'], you.bid)", 4),
        ("secret = top(deck).power\nout = choose(me, range(7))\nshuffle(deck)\nout = out == secret", 4),
        ("show(top(deck))\nme.score = top(deck).power", None),
        ("deal(deck, you.hand, 3)\nmove(choose(you, [c for c in you.hand if c.power > 2]), you.bid)", None),
    ],
)
def test_the_audit_finds_a_leak_at_its_line(body, line):
    assert [at for code, at in found(dealt(body)) if code == "hidden-leak"] == [line] * (line is not None)


def test_the_audit_raises_no_false_alarm():
    heist = folder_game(HEIST / "deck")
    audit = heist.audit(heist.snapshot, 30)
    assert (audit.findings, audit.games, audit.checks["R1"], audit.checks["R2"]) == ([], 30, 30, 150)
    assert found(dealt(BUSY, "card.mark = 0", "id,count\nx,5\ny,4\nz,3\nw,1\n"), 30) == []


def test_the_audit_tries_every_number_of_seats_and_each_option_and_keeps_the_moves():
    body = (
        "deal(box, deck, 6)\nchoose(players[0], [1])\nassert len(players) < 3 or not hard\nassert mode != 'odd'\n1 // n"
    )
    game = with_body(body.replace("1 //", "out = 1 //"), "hard = option(False)\nmode = option('a')\nn = option(-1)")
    findings = game.audit(game.snapshot, 12).findings
    assert [(each.severity, each.line - FIRST_LINE) for each in findings] == [
        ("error", 2),
        ("error", 3),
        ("warning", 4),
    ]
    assert "with 3 players and hard = True, after 1 move" in findings[0].message
    for each in findings:
        with pytest.raises(RulesError, match=f"Line {each.line} "):
            replay(table_of(game, each.record.players, **each.record.options), each.record.moves)


def test_the_audit_finds_what_never_happens_and_what_never_ends():
    body = "deal(box, table, 5)\nwhile True:\n    choose(players[0], [1])\n'Never.'"
    game = with_body(body, "max_moves = option(20)")
    assert found(game, 2) == [("endless-game", -1), ("unreached-rule", 3), ("unused-card", None)]
    assert game.audit(game.snapshot, 2).findings[-1].cards == ("a",)


ROLES = """
for p in players:
    deal(deck, p.hand)
"""
FOUR = "id,kind\na,red\nb,red\nc,blue\nd,blue\n"
BLUES = "def blues():\n    return [p for p in players if top(p.hand).kind == 'blue']"


def test_only_a_group_that_is_shown_cards_learns_who_is_in_it():
    body = DEAL + ROLES + "show([top(p.hand) for p in blues()], blues())" + WAIT
    game = game_of(f"{TOP.replace('2, 3', '4')}def game():\n{indent(body, '    ')}{BLUES}", FOUR)
    one, other = ["shuffle a b c d"], ["shuffle a c d b"]
    assert_alike(game, one, other)
    table, state = table_of(game), play(game, *one, events=True)
    told = [table.tell(event, table.names) for event in state.events if event.visible_to(2)]
    assert told[-1] == "Player 3 and Player 4 are shown C and D."
    assert found(game) == []
    worlds = [_Trials(None, 0).imagine(play(game, *each).view(0), Rng(1)).machine for each in (one, other)]
    assert worlds[0].known == worlds[1].known  # nor does `search`


@pytest.mark.parametrize(
    ("line", "hint"),
    [("p.score = top(p.hand).power // 4", "out of variables"), ("show(p.hand, (blues() + [me])[0])", "a list of")],
)
def test_a_role_that_is_given_away_is_blamed_on_its_line_with_a_hint_that_fits(line, hint):
    game = dealt(f"{ROLES}for p in players:\n    show(table)\n    deal(deck, p.bid)\n    {line}", BLUES)
    (leak,) = game.audit(game.snapshot, 20).findings
    assert (leak.line - FIRST_LINE, hint in leak.hint) == (8, True)
