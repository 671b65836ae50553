"""The numbers of seats and the values of options under which `verify` plays a rules file."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, cycle, islice
from typing import NamedTuple

from rules_engine.core import Option
from rules_engine.language.outline import MAX_MOVES, literal
from rules_engine.language.program import Program
from rules_engine.words import plural

_MOST_PAIRS = 30
_OTHER_WORD = "something else"


class Variant(NamedTuple):
    players: int
    changed: Mapping[str, object]  # the options that are not at their defaults
    is_guess: bool = False  # we made it up, so the designer may never have meant it to work

    def __str__(self) -> str:
        return " and ".join([plural(self.players, "player"), *(f"{k} = {v}" for k, v in self.changed.items())])


def variants_of(program: Program, options: Sequence[Option], defaults: Mapping[str, object]) -> Iterator[Variant]:
    """At each number of seats, the defaults and each other value of each option. Then flags and words in pairs."""
    counts = range(program.outline.fewest, program.outline.most + 1)
    yield from (Variant(players, {}) for players in counts)
    changes = [
        ({name: value}, is_guess)
        for name in (option.name for option in options if option.name != MAX_MOVES)
        for value, is_guess in _values(program, name, defaults[name]).items()
        if value != defaults[name]
    ]
    yield from (Variant(players, changed, is_guess) for players in counts for changed, is_guess in changes)
    switches = [changed for changed, is_guess in changes if not is_guess]
    pairs = (one | other for one, other in combinations(switches, 2) if one.keys() != other.keys())
    yield from (Variant(players, pair, True) for players, pair in zip(cycle(counts), islice(pairs, _MOST_PAIRS)))


def _values(program: Program, name: str, default: object) -> Mapping[object, bool]:
    """Values to try for one option, each with whether it is a guess."""
    if isinstance(default, bool):
        return {not default: False}
    written = [value for value in _compared_with(program, name) if type(value) is type(default)]
    if isinstance(default, int | float):
        low = [3] * (default > 3 and (name.startswith("max_") or name.endswith("limit")))  # to reach a safety limit
        return dict.fromkeys([default + 1, *[default - 1] * (not 0 <= default <= 1), *low, *written], True)
    return {_OTHER_WORD: True} if set(written) == {default} else dict.fromkeys(written, False)


def _compared_with(program: Program, name: str) -> Iterator[object]:
    for node in ast.walk(program.tree):
        sides = [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
        if any(isinstance(side, ast.Name) and side.id == name for side in sides):
            for side in sides:
                yield from map(literal, side.elts if isinstance(side, ast.List | ast.Tuple) else [side])
