"""From a snapshot to a Program: the steps of the compiler, in order."""

import ast
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import TracebackType
from typing import Any

from rules_engine import OpenDict
from rules_engine.core import Snapshot
from rules_engine.language import actions, bounds, limits, list_words, operations, operators, picks
from rules_engine.language.addresses import Addresses
from rules_engine.language.calls import check_calls
from rules_engine.language.check import check_function
from rules_engine.language.effects import Effects, read_effects
from rules_engine.language.errors import FaultList, RulesError, RulesFault
from rules_engine.language.expressions import ExpressionWriter
from rules_engine.language.flatten import Pauses
from rules_engine.language.outline import Outline, read_outline
from rules_engine.language.parse import parse
from rules_engine.language.rule_strings import RuleString, read_rule_strings
from rules_engine.language.setting import Setting
from rules_engine.language.snapshot import GameSource, read_snapshot
from rules_engine.language.statements import CodeLine, FunctionWriter
from rules_engine.language.values import Value
from rules_engine.language.vocabulary import WORDS, arguments, callee

CODE_FILE = "<rules>"
_PARTS = (bounds, operations, operators, list_words, actions, picks)
# All that compiled rules can reach.
_RUNTIME: Mapping[str, object] = {
    "__builtins__": {"any": any, "all": all, "int": int, "len": len, "list": list, "tuple": tuple, "type": type},
    "UNSET": operations.UNSET,
    **{name: op for part in _PARTS for name, op in vars(part).items() if name.startswith("op_")},
}


@dataclass(frozen=True)
class Program:
    """A rules file, checked against its cards and compiled. It serves any number of seats, and any options."""

    source: GameSource
    tree: ast.Module
    outline: Outline
    addresses: Addresses
    effects: Effects
    rules: Sequence[RuleString]
    code: Sequence[CodeLine]
    functions: Sequence[Callable[..., Any]]

    def setting(self, names: Sequence[str]) -> Setting:
        rule_ids = [rule.id for rule in self.rules]
        return Setting(self.outline, self.addresses, self.source.rows, self.effects, self.functions, rule_ids, names)

    @cached_property
    def words(self) -> frozenset[str]:
        """Every word that the rules or the cards hold."""
        written = [node.value for node in ast.walk(self.tree) if isinstance(node, ast.Constant)]
        cells = [cell for row in self.source.rows for cell in row.cells.values()]
        given = [v for column in self.effects.values() for calls in column.values() for c in calls for v in c.arguments]
        found = (*written, *cells, *given, *self._listed(self.source.columns))
        return frozenset(" ".join(word.split()) for word in found if isinstance(word, str))

    @cached_property
    def columns_used(self) -> frozenset[str]:
        """The columns that the rules name, or may name through a list such as `c.stats`."""
        nodes = list(ast.walk(self.tree))
        named = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        named |= {str(node.value) for node in nodes if isinstance(node, ast.Constant)}
        return frozenset((named | self._listed(named)) & self.source.columns.keys())

    @cached_property
    def is_cooperative(self) -> bool:
        """Whether each `win` is for all the players or for none. Games cannot show that until one has been won."""
        calls = [node for node in ast.walk(self.tree) if isinstance(node, ast.Call) and callee(node) == "win"]
        winners = [arguments(call, WORDS["win"].parameters)["p"] for call in calls]
        for each in winners:  # it grows as it is read
            winners += [each.body, each.orelse] if isinstance(each, ast.IfExp) else []
        return {ast.unparse(each) for each in winners if not isinstance(each, ast.IfExp)} - {"[]"} == {"players"}

    def _listed(self, columns: Container[str]) -> set[str]:
        """The words in the cells of those of these columns that hold lists."""
        cells = (cell for row in self.source.rows for name, cell in row.cells.items() if name in columns)
        return {word for cell in cells if isinstance(cell, tuple) for word in cell}

    def line_of(self, trace: TracebackType | None) -> int | None:
        """The line of the rules that was running when an exception was raised."""
        line = None
        while trace:
            if trace.tb_frame.f_code.co_filename == CODE_FILE:
                text, at = self.code[trace.tb_lineno - 1]
                line = line if line and "op_too_deep" in text else at  # blame the call, and not the `def`
            trace = trace.tb_next
        return line


def compile_rules(snapshot: Snapshot) -> Program:
    """Raises RulesError with all that reading can find, or SetupError if the snapshot itself is damaged."""
    source, faults = read_snapshot(snapshot), FaultList()
    tree = parse(source.text)
    outline = read_outline(tree, source.columns, faults)
    for function in outline.functions.values():
        check_function(function, outline, faults)
    effects = read_effects(tree, outline, source, faults)
    pausing = Pauses(check_calls(outline, effects, faults))
    for name, declared in list(outline.card.items())[limits.CARD_VARIABLES // max(source.copies, 1) :]:
        message = f"With {name}, the cards have more than {limits.CARD_VARIABLES:,} variables, counting every copy."
        faults.add(declared.line, message)
    faults.raise_any()

    rules, addresses = read_rule_strings(outline, effects), Addresses(outline)
    numbers = {node: number for number, node in enumerate(rules)}
    constants: list[Value] = []
    code: list[CodeLine] = []
    for function in outline.functions.values():
        code += FunctionWriter(ExpressionWriter(function, outline, addresses, constants), pausing, numbers).write()
    names: OpenDict = {**_RUNTIME, **{f"k{number}": value for number, value in enumerate(constants)}}
    try:
        exec(compile("\n".join(text for text, _ in code), CODE_FILE, "exec"), names)
    except (SyntaxError, RecursionError, MemoryError) as error:  # Python has limits of its own
        at = getattr(error, "lineno", None)
        _, line = code[at - 1] if at else max(code, key=lambda each: len(each[0]))
        raise RulesError([RulesFault(line, "This is nested too deeply.", "Work it out in several steps.")]) from None
    functions = [*(names[f"f{number}"] for number in addresses.function.values()), actions.op_do]
    return Program(source, tree, outline, addresses, effects, list(rules.values()), code, functions)
