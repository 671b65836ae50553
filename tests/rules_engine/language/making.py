"""Games from a few lines of rules and a CSV text, with no pipeline."""

import csv
from pathlib import Path
from textwrap import dedent, indent

from rules_engine.core import CHANCE, Rng
from rules_engine.language import CardRow, RulesGame, make_snapshot
from rules_engine.language.values import read_number

ROOT = Path(__file__).parents[3]
HEIST = ROOT / "tests/cases/heist"
CARDS = "id,power,kind,count\na,1,red,1\nb,2,red,1\nc,3,blue,1\nd,4,blue,1\ne,5,blue,1\nf,6,blue,1\n"
TOP = """\
seats(2, 3)
deck = pile("hidden")
table = pile("open")
player.hand = pile("owner")
player.bid = pile("owner")
player.score = 0
out = None
"""
FIRST_LINE = TOP.count("\n") + 2  # of the body that `with_body` is given


def snapshot_of(rules, cards=CARDS):
    rows = list(csv.DictReader(cards.splitlines()))
    names = [name for name in rows[0] if name not in ("id", "name", "count")]
    numeric = {name for name in names if all(read_number(row[name] or "0") is not None for row in rows)}
    numeric = {name for name in numeric if any(row[name] for row in rows)}
    made = [
        CardRow(
            row["id"],
            row.get("name", row["id"].upper()),
            int(row.get("count", 1)),
            {name: read_number(row[name] or "0") if name in numeric else row[name] for name in names},
        )
        for row in rows
    ]
    return make_snapshot(rules, {name: "number" if name in numeric else "word" for name in names}, made)


def game_of(rules, cards=CARDS):
    return RulesGame(snapshot_of(dedent(rules), cards))


def folder_game(folder):
    return game_of((folder / "game.rules").read_text("utf-8"), (folder / "cards.csv").read_text("utf-8"))


def with_body(body, more="", cards=CARDS):
    """A game with TOP's declarations, this body for game(), and `more` at the top level."""
    return game_of(f"{TOP}def game():\n{indent(dedent(body).strip(), '    ')}\n{dedent(more)}", cards)


def table_of(game, players=None, **options):
    return game.table(game.snapshot, players, (), options)


def play(game, *moves, players=None, events=False, **options):
    """The state after these moves. A bare "shuffle" is a seeded one."""
    state = table_of(game, players, **options).start(events=events)
    for move in moves:
        state.play(state.sample_chance(Rng(1)) if move == "shuffle" and state.to_move == CHANCE else move)
    return state


def out(state):
    return state.summary()["values"]["out"]
