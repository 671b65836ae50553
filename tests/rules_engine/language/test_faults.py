"""Faults are told in the game's words, with their line; and a stranger's rules can reach nothing and use little."""

import re

import pytest

from rules_engine.core import play_game, random_bot
from rules_engine.language import RulesError, limits
from tests.rules_engine.language.making import FIRST_LINE, HEIST, TOP, game_of, out, play, table_of, with_body

PYTHONS = re.compile(r"Error|Traceback|\b(tuple|str|int|NoneType|object|attribute|syntax|operand|iterable)\b")


def faults_of(make):
    with pytest.raises(RulesError) as caught:
        make()
    assert not PYTHONS.search(str(caught.value))
    return caught.value.faults


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("if out = 3:\n    pass", "Write =="),
        ("if out\n    pass", "needs a colon"),
        ("out = (1", "never closed"),
        ("out = 'a", "never closed"),
        ("out = “a”", "straight quotation marks"),
        ("out = 1 && 2", "and, or and not"),
        ("out = 1\0", "not text"),
        ("shufle(deck)", "Did you mean shuffle?"),
        ("move(box, dek)", "Did you mean deck?"),
        ("out = true", "Did you mean True?"),
        ("out = box[0].powr", "Did you mean power?"),
        ("out = highest(players, 'scor')", "Did you mean score?"),
        ("out = score", "as in p.score"),
        ("move(box)", "lacks “pile”. Write move(cards, pile)."),
        ("move(box, deck, undr=True)", "Did you mean under?"),
        ("top(box, 2)", "too many"),
        ("choose(players[0], box, 2)", "lacks “most”"),
        ("move(box, players[0].score)", "move needs a pile"),
        ("shuffle(players)", "shuffle needs a pile"),
        ("deck = box", "deck is a pile"),
        ("box[0].power = 3", "power cannot change"),
        ("out[0] = 1", "A list never changes"),
        ("out.append(1)", "items + [item]"),
        ("out = 1 / 2", "Write //"),
        ("out == 1", "does nothing"),
        ("break", "only inside a for"),
        ("do(box[0], players[0])", "no column “effect”"),
        ("out = out or choose(players[0], box)", "picked = choose(…)"),
        ("out = [random([1]) for p in players]", "Use a for loop"),
        ("choose(players[0], players).score += 1", "before +="),
        ("import os", "import is not part"),
        ("out = __import__('os')", "no function"),
        ("out = open('x')", "no function"),
        ("out = box.__class__", "No card or player has"),
        ("out = box[0].index", "No card or player has"),
        ("out = max(box, key='__dict__')", "No card or player has"),
        ("out = [m, s, op_add]", "Nothing is called"),
        ("out = len", "needs brackets"),
        ("out = (lambda: 1)", "lambda is not part"),
        ("out = f'{box}'", "an f before"),
        ("out = {1: 2}", "A table"),
        ("out = 9 ** 9 ** 9", "sign **"),
        ("out = b'x'", "not part"),
        ("out = 1e999", "100 digits"),
        ("out = " + "9" * 5000, "100 digits"),
        ("out = " + "-" * 20_000 + "1", "too deeply"),
        ("out = " + "(" * 500 + ")" * 500, "too deeply"),
        ("out = " + "1+" * 20_000 + "1", "too deeply"),
        ("out = " + "1+" * 60 + "1", "too deeply"),
        ("out = [" + "random([1])," * 30 + "]", "more than 20 picks"),
    ],
    ids=lambda text: text[:30].replace("\0", ""),
)
def test_a_fault_found_by_reading(line, words):
    fault = faults_of(lambda: with_body(line))[0]
    assert (fault.line, words in str(fault)) == (FIRST_LINE, True), fault


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("bin = pile('hiden')", 'Did you mean "hidden"?'),
        ("bin = pile('owner')", "Only a player's pile"),
        ("deck = 3", "already declared on line 2"),
        ("card.power = 0", "already a column"),
        ("players.x = 0", "Did you mean player?"),
        ("x = option([1])", "option takes its default"),
        ("x = random([1])", "A declaration cannot use random"),
        ("x = y\ny = 1", "y has no value yet"),
        ("seats(3)", "given twice"),
        ("max_moves = 5", "max_moves = option(500)"),
        ("shuffle(deck)", "inside def game()"),
        ("def f(a=1): pass", "only plain arguments"),
        ("def move(): pass", "built-in word"),
        ("def bot_x(me): pass", "two arguments"),
        ("def bot_x(me, options): me.score = 9", "cannot set a variable"),
        ("def bot_x(me, options): f()\ndef f(): show(deck)", "cannot use f"),
    ],
)
def test_a_fault_at_the_top_level(more, words):
    fault = faults_of(lambda: with_body("pass", more))[0]
    assert (fault.line, words in str(fault)) == (FIRST_LINE + 1, True), fault


def test_one_run_finds_faults_all_over_the_rules_and_the_cards():
    rules, cards = ((HEIST / "deck" / name).read_text() for name in ("game.rules", "cards.csv"))
    rules = rules.replace("shuffle(deck)", "shuffle(dek)").replace("draw(p, 5)", "draw(p)").replace("e {n}", "e {m}")
    cards = cards.replace("steal 2", "stael 2").replace("draw 2", "draw").replace("draw 1", "draw one")
    found = faults_of(lambda: game_of(rules, cards))
    assert [(fault.line, fault.card, fault.column) for fault in found] == [
        (11, None, None),
        (13, None, None),
        (26, "pickpocket", "effect"),
        (29, "lookout", "effect"),
        (29, "fence", "effect"),
        (34, None, None),
    ]
    assert (found[2].hint, found[4].hint) == ("Did you mean steal?", "Write: draw N")


def test_each_function_gets_its_fault_of_syntax():
    found = faults_of(lambda: with_body("out = = 1", "def f():\n    pass\ndef g():\nreturn"))
    assert [fault.line for fault in found] == [FIRST_LINE, FIRST_LINE + 4]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("out = top(deck)", "top is given an empty pile"),
        ("out = table[0]", "no item 0 in an empty list"),
        ("out = players[0].power", "The player in seat 0 has no “power”"),
        ("out = box.power", "A list of 6 cards has no “power”"),
        ("out.score = 1", "None has no “score”"),
        ("out = box[0].kind + 1", "cannot add the number 1 to the word “red”"),
        ("out = '%s' % 1", "needs two numbers"),
        ("out = 1 // 0", "divide by 0"),
        ("out = box[0] < box[1]", "Name one of the card's columns"),
        ("out = sorted(box)", "cannot put cards or players in order"),
        ("out = max([])", "empty list"),
        ("for x in 3: pass", "range(n)"),
        ("move(1, deck)", "needs a card"),
        ("move(box, out)", "needs a pile, but is given None"),
        ("win(0)", "players[n]"),
        ("choose(players[1], table)", "Player 2 must pick, but there is no option"),
        ("choose(players[1], [deck, box])", "a whole list of cards"),
        ("assert not box, 'The box is full.'", "assert failed: The box is full."),
        ("x += 1", "x has no value yet"),
        ("x = 1\nwhile True: x = x + x", "beyond 100 digits"),
        ("x = 0.3\nwhile True: x = x * x", "beyond 100 digits"),
        ("x = 'a'\nwhile True: x = x + x", "beyond 10,000 characters"),
        ("x = [1]\nwhile True: x = x + x", "beyond 100,000 items"),
        ("x = [1]\nwhile True: x = [x, x]", "beyond 100,000 items"),
        ("x = [1]\nwhile True: x = [x]", "more than 20 deep"),
        ("x = [1] * 99999999999999999999", "beyond 100,000 items"),
        ("x = range(99999999999999999999)", "beyond 100,000 items"),
        ("x = range(9999)\nx = any(0 for a in x for b in x for c in x)", "steps without a move"),
        ("x = range(99999)\nwhile x == x: pass", "steps without a move"),
        ("while True: pass", "steps without a move"),
        ("while True: random([1, 2])", "no pick by a player"),
        ("while True: x = choose(players[0], [1]) + len(range(99999))", "too many steps in all"),
        ("game()", "more than 200 deep"),
    ],
)
def test_a_fault_met_in_play(line, words):
    game = with_body(line)
    (fault,) = faults_of(lambda: play_game(table_of(game).start(), [random_bot] * 2, 0, 0))
    assert (fault.line, words in str(fault)) == (FIRST_LINE + line.count("\n"), True), fault


def test_a_fault_in_play_carries_the_moves_that_show_it():
    game = with_body("shuffle(box)\nout = 6 // choose(players[0], [0, 1])")
    with pytest.raises(RulesError) as caught:
        play(game, "shuffle", "0", players=3)
    record = caught.value.record
    assert (len(record.moves), record.players) == (2, 3)
    assert faults_of(lambda: play(game, *record.moves, players=3)) == caught.value.faults


def test_limits_hold_in_effects_bots_and_variables():
    again = with_body("do(box[0], players[0])", "def again(me):\n    do(box[0], me)", "id,effect\na,again\n")
    assert "200 deep" in str(faults_of(lambda: play(again))[0])
    game = with_body("choose(players[0], box)", "def bot_slow(me, options):\n    while True: pass")
    assert faults_of(lambda: play_game(play(game), [game.bot("slow")] * 2, 0, 0))[0].is_limit
    hoard = with_body("pass", "card.x = [0] * 90000", "id,count\na,50\n")
    assert "items in all" in str(faults_of(lambda: play(hoard))[0])
    assert "characters" in str(faults_of(lambda: game_of(TOP + "#" * limits.FILE_CHARACTERS))[0])


def test_no_name_or_word_of_the_users_reaches_the_compiled_text():
    word = "zzz\"')\n;import os#"
    rules = f"""
seats(1)
zzz_pile = pile("open")
player.zzz_own = 0
card.zzz_mark = 0
zzz_option = option({word!r})
out = None
def game():
    {word!r}
    for zzz_local in [zzz_each.zzz_column for zzz_each in box]:
        zzz_function(zzz_argument=choose(players[0], [zzz_option]), zzz_me=players[0])
def zzz_function(zzz_me, zzz_argument):
    assert zzz_argument, {word!r}
    zzz_me.zzz_own += len(zzz_pile) + box[0].zzz_mark
    out = [zzz_argument, {word!r}]
"""
    game = game_of(rules, "id,zzz_column\nzzz,zzz\n")
    assert not [text for text, _ in game.program.code if re.search("zzz|[\"'#]", text)]
    assert out(play(game, word)) == [word, word]
