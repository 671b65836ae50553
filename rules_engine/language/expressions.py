"""Step 6, for expressions: Python text from a checked tree.

The text is made only of this file's own strings and of numbers. A user's name becomes `v3`, `f3` or `s[3]`, and a
user's word becomes `k3`, whose value is handed over apart. In it, `m` is the Machine, `s` its slots, `d` the depth of
calls, and `r` the caller's rule. Names that start with `op_` are the functions that program.py hands over.
"""

import ast
import re

from rules_engine.language.addresses import Addresses
from rules_engine.language.outline import PILE, Function, Outline, literal
from rules_engine.language.snapshot import LIST, NUMBER
from rules_engine.language.values import Value
from rules_engine.language.vocabulary import WORDS, arguments, callee

SIGNS = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.FloorDiv: "divide", ast.Mod: "remainder"}
_ORDERS = {ast.Lt: ("<", "less"), ast.LtE: ("<=", "at_most"), ast.Gt: (">", "more"), ast.GtE: (">=", "at_least")}
_SCOPES = (ast.ListComp, ast.GeneratorExp, ast.Lambda)
_VARIABLE = re.compile(r"\b(?:[sdr]|v[0-9]+)\b(?!=)")  # `v3=` names a parameter


def steps(*nodes: ast.AST) -> int:
    """What it costs to run these nodes once."""
    return 1 + sum(isinstance(each, ast.expr | ast.stmt) for node in nodes for each in ast.walk(node))


def _is_short(node: ast.expr) -> bool:
    """Whether it is safe and cheap to work out twice, as each side of `c.cost <= len(players)` is."""
    if isinstance(node, ast.Call) and callee(node) == "len" and len(node.args) == 1:
        return isinstance(node.args[0], ast.Name)
    return isinstance(node.value if isinstance(node, ast.Attribute) else node, ast.Name | ast.Constant)


class ExpressionWriter:
    """Writes the expressions of one function."""

    def __init__(self, function: Function, outline: Outline, addresses: Addresses, constants: list[Value]) -> None:
        self.function, self.outline, self.addresses, self.constants = function, outline, addresses, constants
        self.numbers = {name: number for number, name in enumerate(function.parameters)}
        self.maybe_unset: frozenset[str] = frozenset()
        self.rule = "r"  # the rule in force: its number, or the caller's
        self.helpers: list[list[str]] = []  # the lines of each function that `list_of` has written

    def constant(self, value: Value) -> str:
        if value is None or isinstance(value, int):
            return f"({value!r})"
        self.constants.append(value)
        return f"k{len(self.constants) - 1}"

    def local(self, name: str) -> str:
        return f"v{self.numbers.setdefault(name, len(self.numbers))}"

    def is_local(self, name: str) -> bool:
        return name in self.function.locals or name.startswith("*")

    def value(self, node: ast.expr) -> str:
        """For a value that may be kept: a pile's cards then remember their pile."""
        match node:
            case ast.Name(name) if self.is_shared_pile(name):
                return f"op_pile_list(m, {self.addresses.shared[name]})"
            case ast.Attribute(owner, name) if self.is_only_pile(name):
                return f"op_pile_list(m, {self.read(owner)}.{self.addresses.slot[name]})"
            case ast.BoolOp(sign, parts):
                return f"({(' and ' if isinstance(sign, ast.And) else ' or ').join(map(self.value, parts))})"
            case ast.IfExp(test, body, orelse):
                return f"({self.value(body)} if {self.read(test)} else {self.value(orelse)})"
        return self.read(node)

    def read(self, node: ast.expr) -> str:
        """For a value that is used at once."""
        match node:
            case ast.Constant():
                return self.constant(literal(node))
            case ast.Name(name):
                return self.name(name)
            case ast.Attribute(owner, name):
                return self.field(self.read(owner), name)
            case ast.BoolOp(sign, parts):
                return f"({(' and ' if isinstance(sign, ast.And) else ' or ').join(map(self.read, parts))})"
            case ast.IfExp(test, body, orelse):
                return f"({self.read(body)} if {self.read(test)} else {self.read(orelse)})"
            case ast.UnaryOp(ast.Not(), operand):
                return f"(not {self.read(operand)})"
            case ast.UnaryOp(sign, operand):
                if literal(node) is not None:
                    return self.constant(literal(node))
                return f"op_signed(m, {self.read(operand)}, {-1 if isinstance(sign, ast.USub) else 1})"
            case ast.BinOp(left, sign, right):
                return f"op_{SIGNS[type(sign)]}(m, {self.read(left)}, {self.read(right)})"
            case ast.Compare(left, signs, others):
                return self.chain(self.read(left), left, signs, others)
            case ast.List(items) | ast.Tuple(items):
                if all(literal(item) is not None for item in items):
                    return self.constant(tuple(map(literal, items)))
                made = f"({''.join(self.value(item) + ', ' for item in items)})"
                return made if all(map(self.is_single, items)) else f"op_list(m, {made})"
            case ast.Subscript(items, ast.Slice(lower, upper, step)):
                bounds = ", ".join(self.read(each) if each else "None" for each in (lower, upper, step))
                return f"op_slice(m, {self.read(items)}, {bounds})"
            case ast.Subscript(ast.Name(name), index) if self.is_shared_pile(name) and literal(index) in (0, -1):
                pile, at = self.name(name), self.read(index)
                return f"({pile}[{at}] if {pile} else op_item(m, (), {at}))"
            case ast.Subscript(items, index):
                return f"op_item(m, {self.read(items)}, {self.read(index)})"
            case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
                made = self.list_of(node)
                is_filter = isinstance(item, ast.Name) and ast.unparse(loops[0].target) == item.id
                return made if len(loops) == 1 and (is_filter or self.is_single(item)) else f"op_list(m, {made})"
            case ast.Lambda(_, body):
                return f"(lambda {self.local('*item')}: {self.read(body)})"
            case ast.Call():
                return self.call(node)
        raise AssertionError(node)

    def name(self, name: str) -> str:
        if not self.is_local(name):
            return "m.players" if name == "players" else f"s[{self.addresses.shared[name]}]"
        text = self.local(name)
        if name in self.maybe_unset:
            text = f"({text} if {text} is not UNSET else op_unset({self.constant(name)}))"
        return f"op_pile_now(m, {text})" if name in self.function.pile_names else text

    def field(self, owner: str, name: str) -> str:
        constant, slot = self.addresses.constant.get(name), self.addresses.slot.get(name)
        if slot and (constant or (name in self.outline.card and name in self.outline.player)):
            return f"op_field(m, {owner}, {self.constant(name)})"
        return f"s[{owner}.{slot}]" if slot else f"{owner}.{constant}"

    def pile(self, node: ast.expr, word: str) -> str:
        """The slot of the pile that a word is given."""
        match node:
            case ast.Name(name) if self.is_shared_pile(name):
                return str(self.addresses.shared[name])
            case ast.Attribute(owner, name) if self.is_only_pile(name):
                return f"{self.read(owner)}.{self.addresses.slot[name]}"
        return f"op_slot({self.value(node)}, {self.constant(word)})"

    def is_shared_pile(self, name: str) -> bool:
        return not self.is_local(name) and self.outline.kind(name) == PILE

    def is_only_pile(self, field: str) -> bool:
        declared = self.outline.player.get(field)
        shared = field in self.outline.card or field in self.outline.columns
        return declared is not None and declared.kind == PILE and not shared

    def is_surely_list(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Name):
            return self.is_shared_pile(node.id) or (node.id == "players" and not self.is_local(node.id))
        return isinstance(node, ast.ListComp) or (isinstance(node, ast.Attribute) and self.is_only_pile(node.attr))

    def is_number(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Attribute) and node.attr not in self.addresses.slot and node.attr != "next":
            return self.outline.columns.get(node.attr, NUMBER) == NUMBER
        if isinstance(node, ast.BinOp):
            return self.is_number(node.left) and self.is_number(node.right)
        return isinstance(literal(node), int) or callee(node) in ("len", "abs")

    def is_single(self, node: ast.expr) -> bool:
        """Whether the value is surely no list, so that it is quick to compare and adds no depth to a list."""
        if isinstance(node, ast.Attribute):
            return node.attr not in self.addresses.slot and self.outline.columns.get(node.attr) != LIST
        return isinstance(node, ast.Constant | ast.Compare | ast.UnaryOp) or self.is_number(node)

    def chain(self, first: str, left: ast.expr, signs: list[ast.cmpop], others: list[ast.expr]) -> str:
        if len(signs) == 1:
            return self.compare(first, left, signs[0], self.read(others[0]), others[0])
        rest = self.chain("b", others[0], signs[1:], others[1:])
        this = self.compare("a", left, signs[0], "b", others[0])
        return f"(lambda a, b: {this} and {rest})({first}, {self.read(others[0])})"

    def compare(self, a: str, left: ast.expr, sign: ast.cmpop, b: str, right: ast.expr) -> str:
        if type(sign) in _ORDERS:
            symbol, name = _ORDERS[type(sign)]
            quick, checked = f"({a} {symbol} {b})", f"op_{name}(m, {a}, {b})"
            if self.is_number(left) and self.is_number(right):
                return quick
            if _is_short(left) and _is_short(right):
                tests = [f"type({text}) is int" for text, node in ((a, left), (b, right)) if not self.is_number(node)]
                return f"({quick} if {' and '.join(tests)} else {checked})"
            return checked
        if isinstance(sign, ast.In | ast.NotIn):
            test = f"op_within(m, {a}, {b})"
        elif isinstance(sign, ast.Is | ast.IsNot):
            test = f"op_identical(m, {a}, {b})"
        else:
            test = f"({a} == {b})" if self.is_single(left) or self.is_single(right) else f"op_equal(m, {a}, {b})"
        return f"(not {test})" if isinstance(sign, ast.NotIn | ast.IsNot | ast.NotEq) else test

    def list_of(self, node: ast.ListComp | ast.GeneratorExp) -> str:
        """A simple one calls a function of its own, since Python's comprehension makes a new closure at each use."""
        loop, *more = node.generators
        inner = [each for part in (node.elt, *loop.ifs) for each in ast.walk(part)]
        if more or not isinstance(loop.target, ast.Name) or any(isinstance(each, _SCOPES) for each in inner):
            return f"tuple([{self.comprehension(node)}])"
        item, items, target = self.value(node.elt), self.read(loop.iter), self.local(loop.target.id)
        test = " and ".join(map(self.read, loop.ifs)) or "True"
        given = ", ".join(sorted({"m", *_VARIABLE.findall(f"{item} {test}")} - {target}))
        name = f"g{self.addresses.function[self.function.name]}_{len(self.helpers)}"
        self.helpers.append(
            [
                f"def {name}(items, {given}):",
                " if type(items) is not tuple: op_each(m, items, 0)",
                f" m.fuel -= {steps(node)} * len(items)",
                " if m.fuel < 0: op_exhausted(m)",
                " made = []",
                f" for {target} in items:",
                f"  if {test}: made.append({item})",
                " return tuple(made)",
            ]
        )
        return f"{name}({items}, {given})"

    def comprehension(self, node: ast.ListComp | ast.GeneratorExp) -> str:
        text, cost = self.value(node.elt), steps(node)
        for loop in node.generators:
            items = f"op_each(m, {self.read(loop.iter)}, {cost})"
            if isinstance(loop.target, ast.Name):
                text += f" for {self.local(loop.target.id)} in {items}"
            else:
                names = [self.local(name.id) for name in ast.walk(loop.target) if isinstance(name, ast.Name)]
                text += f" for a in {items} for [{', '.join(names)}] in [op_unpack(a, {len(names)})]"
            text += "".join(f" if {self.read(test)}" for test in loop.ifs)
        return text

    def call(self, node: ast.Call) -> str:
        name = callee(node) or ""
        if name not in WORDS:
            parameters = self.outline.functions[name].parameters
            given = [self.value(each) for each in node.args]
            given += [f"v{parameters.index(each.arg)}={self.value(each.value)}" for each in node.keywords]
            return f"f{self.addresses.function[name]}({', '.join(['m', 'd + 1', self.rule, *given])})"
        word = WORDS[name]
        if name == "len" and node.args and self.is_surely_list(node.args[0]):
            return f"len({self.read(node.args[0])})"
        if name == "top" and node.args and isinstance(pile := node.args[0], ast.Name) and self.is_shared_pile(pile.id):
            return f"({self.name(pile.id)}[-1] if {self.name(pile.id)} else op_top(m, ()))"
        if name in ("any", "all") and node.args and isinstance(node.args[0], ast.GeneratorExp):
            return f"{name}({self.comprehension(node.args[0])})"  # it stops at the first that decides
        given = ["m", *["d + 1"] * (name == "do"), *[self.rule] * (word.acts or word.pauses)]
        given += [str(node.lineno)] * word.pauses
        for index, (parameter, each) in enumerate(arguments(node, word.parameters).items()):
            text = self.pile(each, name) if parameter in word.piles else self.read(each)
            own_name = word.parameters[word.parameters.index(parameter)]
            given.append(text if index < len(node.args) else f"{own_name}={text}")
        return f"op_{next(each for each in WORDS if each == name)}({', '.join(given)})"
