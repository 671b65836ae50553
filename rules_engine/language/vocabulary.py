"""The built-in words, with what the checker and the compiler need to know of each."""

import ast
from collections.abc import Sequence
from typing import NamedTuple


class Word(NamedTuple):
    usage: str
    parameters: tuple[str, ...]  # in order; those after `positional` must be named
    required: int
    positional: int
    acts: bool = False  # it changes the game, so a bot may not use it
    pauses: bool = False  # the game may wait here for a move
    piles: tuple[str, ...] = ()  # the parameters that take a pile itself, and not its cards


WORDS = {
    "move": Word("move(cards, pile)", ("cards", "pile", "under"), 2, 3, acts=True, piles=("pile",)),
    "deal": Word("deal(source, pile, n)", ("source", "pile", "n"), 2, 3, acts=True, piles=("source", "pile")),
    "shuffle": Word("shuffle(pile)", ("pile",), 1, 1, acts=True, pauses=True, piles=("pile",)),
    "random": Word("random(options)", ("options",), 1, 1, pauses=True),
    "show": Word("show(cards) or show(cards, p)", ("cards", "p"), 1, 2, acts=True),
    "choose": Word(
        "choose(p, options) or choose(p, options, least, most)", ("p", "options", "least", "most"), 2, 4, True, True
    ),
    "together": Word("together(players, options)", ("players", "options"), 2, 2, acts=True, pauses=True),
    "do": Word('do(card, p) or do(card, p, "column")', ("card", "p", "column"), 2, 3, acts=True),
    "win": Word('win(p), win([p, q]) or win(p, "name")', ("p", "name"), 1, 2, acts=True),
    "top": Word("top(pile)", ("pile",), 1, 1),
    "highest": Word('highest(items, "key")', ("items", "key"), 2, 2),
    "lowest": Word('lowest(items, "key")', ("items", "key"), 2, 2),
    "len": Word("len(items)", ("items",), 1, 1),
    "sum": Word("sum(numbers)", ("items", "start"), 1, 2),
    "min": Word("min(items) or min(a, b)", ("items", "key", "default"), 1, 1),
    "max": Word("max(items) or max(a, b)", ("items", "key", "default"), 1, 1),
    "any": Word("any(items)", ("items",), 1, 1),
    "all": Word("all(items)", ("items",), 1, 1),
    "abs": Word("abs(number)", ("number",), 1, 1),
    "range": Word("range(stop) or range(start, stop)", ("start", "stop", "step"), 1, 3),
    "sorted": Word("sorted(items)", ("items", "key", "reverse"), 1, 1),
}
DECLARING = ("seats", "pile", "option")


def arguments(call: ast.Call, parameters: Sequence[str]) -> dict[str, ast.expr]:
    """A call's arguments by parameter, in the order in which they are written and worked out."""
    return dict(zip(parameters, call.args, strict=False)) | {each.arg or "": each.value for each in call.keywords}


def callee(node: ast.AST) -> str | None:
    """The name that this node calls, if it is a call."""
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else None
