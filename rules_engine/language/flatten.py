"""Step 5: give every call that may pause a statement of its own, `name = call(…)`, in the order of evaluation.

    move(choose(p, p.hand), p.bid)      becomes      t = choose(p, p.hand); move(t, p.bid)

The new names start with a space, so that no user's name is one of them.
"""

import ast
from collections.abc import Sequence
from copy import copy

from rules_engine.language.outline import Function
from rules_engine.language.vocabulary import callee


class Pauses:
    """Call it with a node to learn whether that may pause. `names` are the functions and words that may."""

    def __init__(self, names: frozenset[str]) -> None:
        self.names = names
        self._known: dict[ast.AST, bool] = {}

    def __call__(self, node: ast.AST) -> bool:
        if node not in self._known:
            self._known[node] = callee(node) in self.names or any(map(self, ast.iter_child_nodes(node)))
        return self._known[node]


def flatten(function: Function, may_pause: Pauses) -> list[ast.stmt]:
    """The function's new body. Its new names are added to its locals."""
    return _Flattener(function, may_pause).block(function.body)


class _Flattener:
    def __init__(self, function: Function, may_pause: Pauses) -> None:
        self.function, self.may_pause = function, may_pause
        self.out: list[ast.stmt] = []
        self.line = function.line

    def block(self, block: Sequence[ast.stmt]) -> list[ast.stmt]:
        outer, self.out = (self.out, self.line), []
        for node in block:
            self.line = node.lineno
            if self.may_pause(node):
                self.statement(node)
            else:
                self.out.append(node)
        made, (self.out, self.line) = self.out, outer
        return made

    def placed(self, node: ast.stmt) -> ast.stmt:
        node.lineno = self.line
        return node

    def add(self, node: ast.stmt) -> None:
        self.out.append(self.placed(node))

    def new_name(self) -> str:
        name = f" {len(self.function.locals)}"
        self.function.locals.add(name)
        return name

    def setting(self, name: str, value: ast.expr) -> ast.stmt:
        return self.placed(ast.Assign([ast.Name(name, ast.Store())], value))

    def keep(self, value: ast.expr) -> ast.expr:
        """Work a value out now, before a pause can change it."""
        if isinstance(value, ast.Constant) or (isinstance(value, ast.Name) and value.id.startswith(" ")):
            return value
        name = self.new_name()
        self.out.append(self.setting(name, value))
        return ast.Name(name, ast.Load())

    def statement(self, node: ast.stmt) -> None:
        match node:
            case ast.If(test, body, orelse):
                self.add(ast.If(self.value(test), self.block(body), self.block(orelse)))
            case ast.While(test, body, orelse) if self.may_pause(test):
                ran_out = self.new_name()
                leave = [self.setting(ran_out, ast.Constant(True)), self.placed(ast.Break())]
                first = self.placed(ast.If(ast.UnaryOp(ast.Not(), test), leave, []))
                self.out.append(self.setting(ran_out, ast.Constant(False)))
                self.add(ast.While(ast.Constant(True), self.block([first, *body]), []))
                if orelse:
                    self.add(ast.If(ast.Name(ran_out, ast.Load()), self.block(orelse), []))
            case ast.While(test, body, orelse):
                self.add(ast.While(test, self.block(body), self.block(orelse)))
            case ast.For(target, items, body, orelse):
                self.add(ast.For(target, self.value(items), self.block(body), self.block(orelse)))
            case ast.Assign(targets, value):
                value = self.keep(self.value(value))
                for each in targets:
                    self.assign(each, value)
            case ast.AugAssign(ast.Attribute(owner, name), sign, value):
                owner = self.keep(owner)
                changed = self.value(ast.BinOp(ast.Attribute(owner, name, ast.Load()), sign, value))
                self.add(ast.Assign([ast.Attribute(owner, name, ast.Store())], changed))
            case ast.AugAssign(ast.Name(name), sign, value):
                self.out.append(self.setting(name, self.value(ast.BinOp(ast.Name(name, ast.Load()), sign, value))))
            case ast.Assert(test, message):
                fails = self.placed(ast.Assert(ast.Constant(False), message))
                if message and self.may_pause(message) and not isinstance(test, ast.Constant):
                    self.statement(self.placed(ast.If(ast.UnaryOp(ast.Not(), test), [fails], [])))
                elif not (isinstance(test, ast.Constant) and test.value):
                    self.add(ast.Assert(self.value(test), message and self.value(message)))
            case ast.Return(ast.expr() as value):
                self.add(ast.Return(self.value(value)))
            case ast.Expr(value):
                self.add(ast.Expr(self.value(value)))

    def assign(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Tuple | ast.List):
            names = [self.new_name() for _ in target.elts]
            self.add(ast.Assign([ast.Tuple([ast.Name(name, ast.Store()) for name in names], ast.Store())], value))
            for each, name in zip(target.elts, names, strict=True):
                self.assign(each, ast.Name(name, ast.Load()))
        else:
            self.add(ast.Assign([self.value(target)], value))

    def value(self, node: ast.expr) -> ast.expr:
        """An expression with no pause in it, which has the same value once the statements added have run."""
        if not self.may_pause(node):
            return node
        if isinstance(node, ast.IfExp):
            name = self.new_name()
            self.statement(ast.If(node.test, [self.setting(name, node.body)], [self.setting(name, node.orelse)]))
            return ast.Name(name, ast.Load())
        parts = _parts(node)
        last = max((index for index, part in enumerate(parts) if self.may_pause(part)), default=-1)
        done = {part: self.keep(self.value(part)) for part in parts[: max(last, 0)]}
        if last >= 0:
            done[parts[last]] = self.value(parts[last])
        flat = _replaced(node, done)
        assert isinstance(flat, ast.expr)
        if callee(node) not in self.may_pause.names:
            return flat
        outer, self.line = self.line, node.lineno
        kept, self.line = self.keep(flat), outer
        return kept


def _parts(node: ast.AST) -> list[ast.expr]:
    """The expressions directly within a node, in the order of evaluation."""
    parts: list[ast.expr] = []
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Slice | ast.keyword):
            parts += _parts(child)
        elif isinstance(child, ast.expr) and not (isinstance(node, ast.Call) and child is node.func):
            parts.append(child)
    return parts


def _replaced(node: object, parts: dict[ast.expr, ast.expr], top: bool = True) -> object:
    if isinstance(node, list):
        return [_replaced(each, parts, False) for each in node]
    if isinstance(node, ast.AST) and (top or isinstance(node, ast.Slice | ast.keyword)):
        twin = copy(node)
        for name, child in ast.iter_fields(node):
            setattr(twin, name, _replaced(child, parts, False))
        return twin
    return parts.get(node, node) if isinstance(node, ast.expr) else node
