"""Step 4: follow the calls between functions, to learn which may pause, and to keep bots from changing the game."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Mapping

from rules_engine.language import limits
from rules_engine.language.effects import Effects
from rules_engine.language.errors import FaultList
from rules_engine.language.outline import BOT_PREFIX, SETUP, Outline
from rules_engine.language.vocabulary import WORDS, callee


def effect_functions(effects: Effects) -> set[str]:
    return {call.function for cells in effects.values() for calls in cells.values() for call in calls}


def check_calls(outline: Outline, effects: Effects, faults: FaultList) -> frozenset[str]:
    """Return the functions and words at which the game may wait for a move."""
    callers: dict[str, list[str]] = defaultdict(list, {name: ["do"] for name in effect_functions(effects)})
    for function in outline.functions.values():
        for name in function.calls:
            callers[name].append(function.name)
    pausing = reachable([name for name, word in WORDS.items() if word.pauses], callers)
    setters = [function.name for function in outline.functions.values() if function.sets]
    acting = reachable([*setters, *(name for name, word in WORDS.items() if word.acts)], callers)
    for function in outline.functions.values():
        function.pauses = function.name in pausing
        for statement in function.body:
            _check_order(statement, pausing, faults)
        if function.name.startswith(BOT_PREFIX) and function.sets:
            faults.add(function.sets, "A bot cannot set a variable.", "Use a name that is not declared at the top.")
        for name, line in function.calls.items():
            if function.name.startswith(BOT_PREFIX) and name in acting:
                hint = "A bot only looks at the game, and returns one of its options."
                faults.add(line, f"A bot cannot use {name}, which changes the game.", hint)
            elif function.name == SETUP and (name in acting or name in pausing):
                faults.add(line, f"A declaration cannot use {name}.", "Declare it as None, and set it in game().")
    return pausing


def reachable(start: Iterable[str], links: Mapping[str, Iterable[str]]) -> frozenset[str]:
    found = set(start)
    waiting = list(found)
    while waiting:
        new = set(links.get(waiting.pop(), ())) - found
        found |= new
        waiting += new
    return frozenset(found)


def _check_order(node: ast.AST, pausing: frozenset[str], faults: FaultList, within: str = "") -> None:
    """Refuse a pick wherever a reader could not tell whether, or when, it is made."""
    if isinstance(node, ast.stmt):
        parts = (child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr))
        if sum(callee(each) in pausing for part in parts for each in ast.walk(part)) > limits.PICKS_IN_A_LINE:
            faults.add(node.lineno, f"This line waits for more than {limits.PICKS_IN_A_LINE} picks.", "Use a for loop.")
    if within and isinstance(node, ast.Call) and (name := callee(node)) in pausing:
        hint = f"Give it a line of its own first, as in: picked = {name}(…)"
        if "for" in within:
            hint = f"Use a for loop, with a line such as: picks = picks + [{name}(…)]"
        faults.add(node.lineno, f"{name} waits for a pick or for chance, so it cannot stand {within}.", hint)
    for child in ast.iter_child_nodes(node):
        place = within
        match node:
            case ast.BoolOp():
                place = "inside “and” or “or”"
            case ast.ListComp() | ast.GeneratorExp():
                place = "inside a list made with “for”"
            case ast.Lambda():
                place = "as a key"
            case ast.AugAssign(target) if child is target:
                place = "before += or -="
            case ast.For(target) if child is target:
                place = "before “in”"
            case ast.Compare(comparators=others) if child is not others[0] and child is not node.left:
                place = "late in a chain of comparisons"
        _check_order(child, pausing, faults, place)
