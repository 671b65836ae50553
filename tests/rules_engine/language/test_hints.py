"""A newcomer's slips: each gets a hint that fits it, and the line that the hint leads to is sound."""

import pytest

from rules_engine.core import play_game, random_bot
from rules_engine.language import RulesError
from rules_engine.language.lint import find_slips
from tests.rules_engine.language.making import FIRST_LINE, HEIST, ROOT, folder_game, table_of, with_body

START = "p = players[0]\nc = top(box)\n"
MORE = "def other(me):\n    total = 1\n    return total"


def complaints(lines):
    try:
        game = with_body(START + lines, MORE)
        play_game(table_of(game).start(), [random_bot] * 2, 0, 0)
    except RulesError as error:
        return error.faults
    return find_slips(game.program)


@pytest.mark.parametrize(
    ("wrong", "hint", "right"),
    [
        ("If out: pass", "small letters", "if out: pass"),
        ("out = out AND p", "small letters", "out = out and p"),
        ("for each q in players: pass", "for p in players:", "for q in players: pass"),
        ("repeat 3:\n    pass", "range(3)", "for n in range(3): pass"),
        ("if out then:\n    pass", "just a colon", "if out:\n    pass"),
        ("p's score += 1", "p.score", "p.score += 1"),
        ("shuffle box", "brackets after", "shuffle(box)"),
        ("Draw a card.", "quotation marks", '"Draw a card."'),
        ("// a note", "#", "# a note"),
        ("out = 3 – 1", "minus sign", "out = 3 - 1"),
        ("my count = 3", "with _", "my_count = 3"),
        ("player.score += 1", "only for declaring", "p.score += 1"),
        ("out = total", "It belongs to other", "out = other(p)"),
        ("choose(p, [yes])", '"yes"', 'choose(p, ["yes"])'),
        ("choose(p, 'yes', 'no')", "in [ ]", "choose(p, ['yes', 'no'])"),
        ("out = random(6)", "range(1, 7)", "out = random(range(1, 7))"),
        ("out = int(1.5)", "// 1", "out = 1.5 // 1"),
        ("out = p.previous", "players[p.seat - 1]", "out = players[p.seat - 1]"),
        ("out = p.next()", "Leave out the brackets", "out = p.next"),
        ("out = len(bxo)", "Did you mean box?", "out = len(box)"),
        ("win(highest(players, score))", '"score"', 'win(highest(players, "score"))'),
        ("move(box, 'deck')", "without quotation marks", "move(box, deck)"),
        ("deal(box, p)", "p.hand", "deal(box, p.hand)"),
        ("out = box > 3", "len(…)", "out = len(box) > 3"),
        ("lose()", "win([])", "win([])"),
        # These run, so they are only warnings.
        ("out = c.kind == 'Red'", 'Did you mean "red"?', "out = c.kind == 'green'"),
        ("out = c.kind in ['red', 'bleu']", 'Did you mean "blue"?', "out = c.kind in ['red', 'blue']"),
        ("out = c.kind == 'red' or 'blue'", "in ['red', 'blue']", "out = c.kind == 'red' or c.kind"),
        ("out = c.power != '3'", "Remove the quotation marks", "out = c.power != 3"),
        ("out = top(box) == 'F'", "top(pile).name", "out = top(box).name == 'F'"),
        ("out = 0 == p.hand", "len(…)", "out = len(p.hand) == 0 and p.hand == []"),
        ("out = highest(players, 'score') == p", "p in", "out = highest(players, 'score') == [p]"),
        ("p.score =+ 1", "+=", "p.score += 1"),
        ("outt = 3", "Did you mean out?", "unused = 3"),
        ("score = 3", "p.score", "score = 3\np.score = score"),
    ],
)
def test_a_slip(wrong, hint, right):
    first = complaints(wrong)[0]
    assert (first.line, hint in first.hint) == (FIRST_LINE + 2, True), first
    assert not complaints(right)


@pytest.mark.parametrize("folder", [HEIST / "deck", *sorted(each.parent for each in ROOT.glob("card_data/*/*.rules"))])
def test_a_sound_game_has_no_slip(folder):
    assert not find_slips(folder_game(folder).program)


def test_each_line_that_cannot_be_read_is_named_in_one_run():
    body = "if out = 1:\n    out ++\nelse if out:\n    “A rule.”\nfor p in players\n    out = [1,\n        2]"
    with pytest.raises(RulesError) as caught:
        with_body(body)
    assert [fault.line - FIRST_LINE for fault in caught.value.faults] == [0, 1, 2, 3, 4]


def test_a_bot_that_returns_a_list_is_told_to_take_one_of_it():
    game = with_body("choose(players[0], box)", "def bot_a(me, options):\n    return highest(options, 'power')")
    with pytest.raises(RulesError) as caught:
        play_game(table_of(game).start(), [game.bot("a")] * 2, 0, 0)
    assert "[0] after it" in caught.value.faults[0].hint
