"""The bare strings of a rules file that are rules: all but the cards' texts and the bots' notes."""

import ast
from dataclasses import dataclass

from rules_engine.core import Rule
from rules_engine.language.calls import effect_functions, reachable
from rules_engine.language.effects import Effects, is_template
from rules_engine.language.outline import BOT_PREFIX, SETUP, Outline
from rules_engine.language.parse import bare_string


@dataclass(frozen=True, slots=True)
class RuleString:
    """One rule in the designer's words. `function` is "" at the top level, and `depth` counts the blocks around it."""

    id: str  # R1, R2 … from the top of the file
    text: str
    function: str
    line: int
    depth: int

    def as_rule(self) -> Rule:
        section = self.function.replace("_", " ").strip().capitalize() or "Game"
        return Rule(self.id, section, f"Line {self.line}", self.text)


def read_rule_strings(outline: Outline, effects: Effects) -> dict[ast.stmt, RuleString]:
    printed = effect_functions(effects)
    links = {name: function.calls for name, function in outline.functions.items()}
    bots = [name for name in links if name.startswith(BOT_PREFIX)]
    for_bots = reachable(bots, links) - reachable([SETUP, "game", *printed], links)
    found: list[tuple[ast.stmt, str, int]] = []
    for name, function in outline.functions.items():
        is_effect = name in printed or is_template(function)
        waiting = [
            (node, 0) for node in function.above + function.body if not (is_effect and node is function.first_string)
        ]
        while waiting and name not in for_bots:
            node, depth = waiting.pop()
            if bare_string(node):
                found.append((node, "" if name == SETUP else name, depth))
            waiting += [(child, depth + 1) for child in ast.iter_child_nodes(node) if isinstance(child, ast.stmt)]
    found.sort(key=lambda each: (each[0].lineno, each[0].col_offset))
    return {
        node: RuleString(f"R{number}", bare_string(node) or "", name, node.lineno, depth)
        for number, (node, name, depth) in enumerate(found, 1)
    }
