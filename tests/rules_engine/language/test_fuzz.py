"""Random programs must play alike in the compiler and in the plain interpreter. FUZZ_PROGRAMS=5000 runs more."""

import os
import random

from rules_engine.core import OVER, Rng
from rules_engine.language import RulesError
from tests.rules_engine.language.interpreter import Interpreter
from tests.rules_engine.language.making import game_of, table_of

PROGRAMS = int(os.environ.get("FUZZ_PROGRAMS", "60"))
CARDS = [{"id": f"c{n}", "power": n % 4, "effect": ["", "f2 1", "f2 2; f2 0"][n % 3]} for n in range(7)]
TABLE = "id,power,effect\n" + "".join(f"{card['id']},{card['power']},{card['effect']}\n" for card in CARDS)
TOP = """\
seats(3)
deck = pile("hidden")
row = pile("open")
player.hand = pile("owner")
player.score = 1
card.mark = 0
g = 2
trace = []
def note(n):
    trace = (trace + [n])[-12:]
    g = (g + len(trace)) % 7
    return n
"""
# By kind of value. <kind> is a part to fill in. A form that starts with ! may pause.
FORMS = {
    "n": [
        "0", "1", "2", "-3", "x", "y", "g", "<p>.score", "<p>.seat", "(<n> + <n>)", "(<n> - <n>)", "(<n> * <n> % 11)",
        "(<n> // 2)", "(-<n>)", "len(<cs>)", "len(<ns>)", "sum(<ns>)", "max(<n>, <n>)", "min(<ns>, default=4)",
        "abs(<n>)", "(<n> if <b> else <n>)", "note(<n>)", "note(<n>)", "<c>.power", "<c>.mark", "(<~n> or <~n>)",
        "(<ns> + [5])[0]", "!choose(<p>, <ns> + [7])", "!choose(<p>, [0, 1, 2])", "!random(range(3))", "!<call>",
        "sum(c.power for c in <~cs> if c.power <= x)", "!choose(p, [1, 2])",
    ],
    "b": [
        "True", "x", "<n> < <n>", "<n> == <n>", "<n> <= <n> < <~n>", "(not <b>)", "(<~b> and <~b>)", "(<~b> or <~b>)",
        "<n> in <ns>", "<c> not in <cs>", "<cs>", "<ns> != <ns>", "<ns> >= <ns>", "<p> == <p>", "<c> != <c>",
        "any(note(x) > 1 for x in <~ns>)", "all(<ns>)",
    ],
    "ns": [
        "xs", "[]", "trace", "[<n>, <n>]", "range(<n> % 4)", "(<ns> + <ns>)[:4]", "<ns>[<n>:]", "<ns>[::-1]",
        "sorted(<ns>, reverse=True)", "[<~n> + 0 for x in <~ns> if <~b>]", "[x + y for x in <~ns> for y in [x, 1]][:5]",
        "!choose(<p>, <ns>, 1, 2)", "!together(players, [1, 2])",
    ],
    "p": ["p", "players[1]", "<p>.next", "players[<n> % 3]", "!choose(<p>, players)"],
    "c": ["every[2]", "top(every)", "every[<n> % 7]", "!choose(<p>, every)", "(<cs> + every)[0]", "!random(every)"],
    "cs": ["deck", "row", "held", "<p>.hand", "<cs>[:2]", 'highest(<cs>, "power")', "!choose(<p>, <cs>, 0, 2)"],
    "pile": ["deck", "row", "box", "<p>.hand"],
}  # fmt: skip
SIMPLE = [
    "x = <n>", "y = x = <n>", "x += <n>", "g -= <n>", "g = <n>", "xs = <ns>", "held = <cs>", "p = <p>", "note(<n>)",
    "x, y = <n>, <n>", "x, <p>.score = [<n>, <n>]", "<p>.score = <n>", "<~p>.score += <n>", "<c>.mark = <n>", "pass",
    "move(<c>, <pile>)", "move(<cs>, <pile>, under=<b>)", "deal(<pile>, <pile>, <n>)", "shuffle(<pile>)", "show(<cs>)",
    "move(choose(p, p.hand or every), <pile>)", "deal(box, p.hand, 2)",
    '"A rule."', "z = <n>", "note(x)", "note(y)", "note(sum(xs))",
]  # fmt: skip
RISKY = ["assert <b>", "x = <ns>[<n>]", "x = <n> // <n>", "x = z", "x = <n> + <ns>", "win(<p>)", "x = row[0].power"]


class Writer:
    def __init__(self, seed):
        self.rng, self.calls, self.loops = random.Random(seed), [], 0

    def fill(self, form, depth=0, may_pause=True):
        for kind in (*FORMS, "call"):
            for hole in (f"<{kind}>", f"<~{kind}>"):
                while hole in form:
                    form = form.replace(hole, self.part(kind, depth + 1, may_pause and "~" not in hole), 1)
        return form

    def part(self, kind, depth, may_pause):
        if kind == "call":
            return self.fill(f"{self.rng.choice(self.calls)}(<p>, <n>)" if self.calls else "1", depth)
        forms = [each for each in FORMS[kind] if (may_pause or each[0] != "!") and (depth < 4 or "<" not in each)]
        text = self.fill(self.rng.choice(forms).lstrip("!"), depth, may_pause)
        return f"({text})" if kind == "b" else text

    def block(self, depth, in_loop):
        return ["    " + line for _ in range(self.rng.randint(1, 4 - depth)) for line in self.statement(depth, in_loop)]

    def statement(self, depth, in_loop):
        draw, self.loops = self.rng.random(), self.loops + 1
        if depth > 2 or draw < 0.55:
            forms = SIMPLE + ["break", "continue"] * 3 * in_loop + ["return <n>"] + ["do(<c>, <p>)"] * len(self.calls)
            return [self.fill(self.rng.choice(RISKY if draw < 0.02 else forms))]
        if draw < 0.75:
            lines = [self.fill("if <b>:"), *self.block(depth + 1, in_loop)]
            lines += [self.fill("elif <b>:"), *self.block(depth + 1, in_loop)] * (draw < 0.62)
        elif draw < 0.9:
            head = self.rng.choice(["for x in <ns>[:3]:", "for p in players:", "for g in range(2):"])
            lines = [self.fill(head), *self.block(depth + 1, True)]
        else:
            n = f"n{self.loops}"
            lines = [f"{n} = 0", self.fill(f"while {n} < <n> % 4:"), f"    {n} += 1", *self.block(depth + 1, True)]
        return lines + ["else:", *self.block(depth + 1, in_loop)] * (self.rng.random() < 0.3)

    def program(self):
        start = ["    y, xs, held = 1, [3, 1], row", "    if g == 99:", "        z = 0"]
        lines = ["every = box"]
        for head in ("f2(p, x)", "f1(p, x)"):
            lines += [f"def {head}:", *start, *self.block(1, False), "    return x"]
            self.calls.append(head[:2])
        lines += ["def game():", "    p, x = players[0], 0", "    deal(box, deck, 4)", *start]
        return TOP + "\n".join(lines + self.block(0, False) + self.block(0, False))


def interpreted(text, seed):
    rng, asked = random.Random(seed), []

    def ask(seat, moves):
        is_shuffle = moves[0] == "shuffle"
        move = " ".join(["shuffle", *rng.sample(moves[1:], len(moves) - 1)]) if is_shuffle else rng.choice(moves)
        asked.append((seat, moves if seat >= 0 else [], move, plain.summary()))
        return move

    plain = Interpreter(text, CARDS, 3, ask)
    try:
        plain.play()
    except (AssertionError, ArithmeticError, LookupError, TypeError):
        return asked, plain.line
    return asked, (plain.winners, plain.summary())


def compiled(text, asked):
    """A game that keeps events takes slower paths than one that does not, so both are played."""
    try:
        table = table_of(game_of(text, TABLE), max_moves=10**6)
        state, watched = table.start(), table.start(events=True)
        for number, (seat, moves, move, summary) in enumerate(asked):
            assert (state.to_move, list(state.legal_moves()), state.summary()) == (seat, moves, summary), text
            assert (watched.summary(), watched.machine.known) == (summary, state.machine.known), text
            if seat >= 0 and number % 5 == 0:
                assert state.view(seat).sample(Rng(number)).view(seat) == state.view(seat), text
                state = state.copy()
            state.play(move)
            watched.play(move)
    except RulesError as error:
        assert error.record is not None, f"{error}\n{text}"
        assert error.record.moves == [move for _, _, move, _ in asked], text
        return error.line
    assert state.to_move == OVER, text
    return list(state.winners), state.summary()


def test_the_compiler_agrees_with_the_interpreter():
    faults = picks = 0
    for seed in range(PROGRAMS):
        text = Writer(seed).program()
        asked, outcome = interpreted(text, seed)
        assert compiled(text, asked) == outcome, text
        faults, picks = faults + isinstance(outcome, int), picks + len(asked)
    assert PROGRAMS / 50 < faults < PROGRAMS / 2
    assert picks > 5 * PROGRAMS
