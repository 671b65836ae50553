"""Step 6, for statements: Python text for one function. expressions.py explains the names in it.

A function that may pause is cut into numbered blocks, and `pc` is the next one to run. To pause, a call returns a
Python list, which no value of the language is. Each caller adds its Frame to the list, and returns it in turn. To go
on, the runner calls each function again, from the innermost, with the frame's `pc`, its `saved` locals, and the value
that was waited for, `sent`.
"""

import ast
from collections.abc import Mapping, Sequence
from itertools import count

from rules_engine.language import limits
from rules_engine.language.expressions import SIGNS, ExpressionWriter, steps
from rules_engine.language.flatten import Pauses, flatten
from rules_engine.language.liveness import Variables, live_names
from rules_engine.language.outline import SETUP
from rules_engine.language.parse import bare_string
from rules_engine.language.vocabulary import callee

CodeLine = tuple[str, int]  # a line of Python, and the line of the rules that it comes from


class FunctionWriter:
    def __init__(self, code: ExpressionWriter, may_pause: Pauses, rules: Mapping[ast.stmt, int]) -> None:
        self.code, self.function, self.may_pause, self.rules = code, code.function, may_pause, rules
        self.number = code.addresses.function[self.function.name]
        self.lines: list[CodeLine] = []
        self.helper_lines: list[int] = []  # the line of the rules that each of `code.helpers` comes from
        self.indent, self.line = 0, self.function.line
        self.labels = count(1)
        self.live: dict[ast.stmt, Variables] = {}
        self.loop: tuple[int, int] | None = None  # where `break` and `continue` go, in a loop that is cut into blocks
        self.loop_names: list[str] = []  # the lists and counters of the cut `for` loops that we are within
        self.block_count = 0

    def write(self) -> list[CodeLine]:
        function, code = self.function, self.code
        body = flatten(function, self.may_pause) if function.pauses else function.body
        unset = live_names(body, notes=self.live if function.pauses else None)
        code.maybe_unset = unset & function.locals - set(function.parameters)
        self.block_count = 3 * sum(callee(each) in self.may_pause.names for node in body for each in ast.walk(node))
        parameters = [f"{code.local(name)}=None" for name in function.parameters]
        parameters += ["pc=0", "sent=None", "saved=None"] * function.pauses
        self.add(f"def f{self.number}({', '.join(['m', 'd', 'r', *parameters])}):")
        self.indent = 1
        self.add("s = m.slots")
        if function.pauses:
            self.add("while True:")
            self.start_block(0)
        self.add(f"if d > {limits.CALL_DEPTH}: op_too_deep()")
        self.spend(10 + steps(*function.above, *body))
        for name in sorted(code.maybe_unset):
            self.add(f"{code.local(name)} = UNSET")
        self.block(function.above + body)
        self.add("return None")
        helpers = zip(code.helpers, self.helper_lines, strict=True)
        return self.lines + [(text, line) for helper, line in helpers for text in helper]

    def add(self, text: str) -> None:
        self.lines.append((" " * self.indent + text, self.line))
        self.helper_lines += [self.line] * (len(self.code.helpers) - len(self.helper_lines))

    def spend(self, cost: int) -> None:
        self.add(f"m.fuel -= {cost}")
        self.add("if m.fuel < 0: op_exhausted(m)")

    def start_block(self, label: int) -> None:
        self.indent = 2
        self.add(f"if pc == {label}:" if label else "if not pc:")
        self.indent = 3

    def fall_into(self, label: int) -> None:
        self.add(f"pc = {label}")
        self.start_block(label)

    def block(self, block: Sequence[ast.stmt]) -> None:
        """A rule string governs the rest of its block."""
        outer = self.code.rule, self.line
        for node in block:
            self.line = node.lineno
            if self.function.pauses and self.may_pause(node):
                self.cut(node)
            else:
                self.statement(node)
        self.code.rule, self.line = outer

    def suite(self, header: str, block: Sequence[ast.stmt], cost: int = 0, target: ast.expr | None = None) -> None:
        self.add(header)
        self.indent += 1
        written = len(self.lines)
        if cost:
            self.spend(cost)
        if target:
            self.assign(target, "item")
        self.block(block)
        if len(self.lines) == written:
            self.add("pass")
        self.indent -= 1

    def statement(self, node: ast.stmt) -> None:
        """One that cannot pause, and so keeps its shape."""
        code = self.code
        match node:
            case ast.If():
                self.branches(node, "if")
            case ast.While() | ast.For():
                outer, self.loop = self.loop, None
                if isinstance(node, ast.While):
                    self.suite(f"while {code.read(node.test)}:", node.body, steps(node))
                else:
                    header = f"for item in op_each(m, {code.read(node.iter)}, 0):"
                    self.suite(header, node.body, steps(node.target, *node.body), node.target)
                self.loop = outer
                if node.orelse:
                    self.suite("else:", node.orelse)
            case ast.Break() | ast.Continue() if self.loop:
                self.add(f"pc = {self.loop[isinstance(node, ast.Continue)]}; continue")
            case ast.Break() | ast.Continue():
                self.add("break" if isinstance(node, ast.Break) else "continue")
            case ast.Return(value):
                self.add(f"return {code.value(value) if value else None}")
            case ast.Assert(test, message):
                words = code.read(message) if message else "None"
                self.add(f"if not {code.read(test)}: op_failed(m, {code.rule}, {words})")
            case ast.Assign([ast.Attribute(ast.Name(owner), name)], value) if self.function.name == SETUP:
                owners = "m.players" if owner == "player" else "m.setting.cards"
                self.add(f"value = {code.value(value)}")
                self.add(f"for item in {owners}: op_start(m, value, item.{code.addresses.slot[name]})")
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
                self.assign_each(targets, f"({''.join(code.value(value) + ', ' for value in values)})")
            case ast.Assign([target], value):
                self.assign(target, code.value(value))
            case ast.Assign(targets, value):
                self.add(f"value = {code.value(value)}")
                for target in targets:
                    self.assign(target, "value")
            case ast.AugAssign(ast.Name(name) as target, sign, value):
                self.assign(target, f"op_{SIGNS[type(sign)]}(m, {code.name(name)}, {code.read(value)})")
            case ast.AugAssign(ast.Attribute(owner, name), sign, value):
                self.add(f"item = {code.read(owner)}")
                changed = f"op_{SIGNS[type(sign)]}(m, {code.field('item', name)}, {code.read(value)})"
                self.set_field("item", name, changed)
            case ast.Expr() if node in self.rules:
                code.rule = str(self.rules[node])
                self.add(f"if m.tally is not None: m.tally.reached[{code.rule}] += 1")
            case ast.Expr(value) if bare_string(node) is None:
                self.add(code.read(value))

    def branches(self, node: ast.If, word: str) -> None:
        self.line = node.lineno
        self.suite(f"{word} {self.code.read(node.test)}:", node.body)
        match node.orelse:
            case [ast.If() as other]:
                self.branches(other, "elif")
            case [_, *_]:
                self.suite("else:", node.orelse)

    def assign(self, target: ast.expr, value: str) -> None:
        code = self.code
        match target:
            case ast.Name(name) if code.is_local(name):
                self.add(f"{code.local(name)} = {value}")
            case ast.Name(name):
                self.add(f"op_set(m, {code.rule}, {value}, {code.addresses.shared[name]})")
            case ast.Attribute(owner, name):
                self.set_field(code.read(owner), name, value)
            case ast.Tuple(targets) | ast.List(targets):
                self.assign_each(targets, f"op_unpack({value}, {len(targets)})")

    def assign_each(self, targets: Sequence[ast.expr], values: str) -> None:
        parts = [f"t{next(self.labels)}" for _ in targets]
        self.add(f"[{', '.join(parts)}] = {values}")
        for target, part in zip(targets, parts, strict=True):
            self.assign(target, part)

    def set_field(self, owner: str, name: str, value: str) -> None:
        word = "op_set_on_card" if name in self.code.outline.card else "op_set"
        self.add(f"{word}(m, {self.code.rule}, {value}, {owner}.{self.code.addresses.slot[name]})")

    def cut(self, node: ast.stmt) -> None:
        """A statement that may pause."""
        match node:
            case ast.If(test, body, orelse):
                other, end = next(self.labels), next(self.labels)
                self.add(f"pc = {(inside := next(self.labels))} if {self.code.read(test)} else {other}")
                self.start_block(inside)
                self.block(body)
                if orelse:
                    self.add(f"pc = {end}")
                    self.start_block(other)
                    self.block(orelse)
                self.fall_into(end if orelse else other)
            case ast.While() | ast.For():
                self.cut_loop(node)
            case ast.Assign([ast.Name(name)], ast.Call() as call):
                result, label = self.code.local(name), next(self.labels)
                live = sorted(self.live[node] & self.function.locals - {name})
                saved = "".join(f"{each}, " for each in [*map(self.code.local, live), *self.loop_names])
                self.add(f"{result} = {self.code.call(call)}")
                frame = f"({self.number}, d, r, {label}, ({saved}))"
                self.add(f"if type({result}) is list: {result}.append({frame}); return {result}")
                self.fall_into(label)
                self.add(f"if saved is not None: [{saved}] = saved; {result} = sent; saved = None")

    def cut_loop(self, node: ast.While | ast.For) -> None:
        head, done = next(self.labels), next(self.labels)
        end = next(self.labels) if node.orelse else done
        outer = self.loop, self.loop_names
        if isinstance(node, ast.For):
            items, index = f"t{head}", f"t{done}"
            self.add(f"{items} = op_each(m, {self.code.read(node.iter)}, 0); {index} = 0")
            self.fall_into(head)
            self.add(f"if {index} == len({items}): pc = {done}; continue")
            self.assign(node.target, f"{items}[{index}]")
            self.add(f"{index} += 1")
            self.loop_names = [*self.loop_names, items, index]
        else:
            self.fall_into(head)
            self.add(f"if not {self.code.read(node.test)}: pc = {done}; continue")
        self.spend(steps(node) + self.block_count)
        self.loop = end, head
        self.block(node.body)
        self.add(f"pc = {head}; continue")
        self.loop, self.loop_names = outer
        self.start_block(done)
        if node.orelse:
            self.block(node.orelse)
            self.fall_into(end)
        else:
            self.add("pass")
