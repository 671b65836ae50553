"""Step 3: hold each function to the allow-list, and find every fault that reading can find.

It also settles what each name means. A comprehension's own names get a "*" in front, and `key=f` becomes a lambda.
"""

import ast
from collections.abc import Iterable, Sequence

from rules_engine.language import habits, limits
from rules_engine.language.errors import FaultList, did_you_mean, nearest_of, quoted
from rules_engine.language.liveness import live_names, names_read, names_set
from rules_engine.language.outline import OPTION, PILE, SETUP, VARIABLE, Function, Outline, literal
from rules_engine.language.vocabulary import DECLARING, WORDS, Word, arguments, callee
from rules_engine.words import plural

# What the language leaves out: what to call it, and the way to write it.
_LEFT_OUT: dict[type[ast.AST], tuple[str, str | None]] = {
    ast.Div: ("The sign /", "Write // to divide and round down."),
    ast.Pow: ("The sign **", "Multiply with *."),
    ast.BitAnd: ("The sign &", "Write and."),
    ast.BitOr: ("The sign |", "Write or."),
    ast.Import: ("import", "Remove this line."),
    ast.ImportFrom: ("import", "Remove this line."),
    ast.Global: ("global", "Remove this line: any function may set a variable."),
    ast.Nonlocal: ("nonlocal", "Remove this line: any function may set a variable."),
    ast.FunctionDef: ("A function inside a function", "Move it to the left margin."),
    ast.Lambda: ("lambda", 'Use highest(items, "key"), or give the name of one of your functions.'),
    ast.Dict: ("A table in { }", "Use a list in [ ], or a column of the cards."),
    ast.DictComp: ("A table in { }", "Use a list in [ ], or a column of the cards."),
    ast.Set: ("A set in { }", "Use a list in [ ]."),
    ast.SetComp: ("A set in { }", "Use a list in [ ]."),
    ast.JoinedStr: ("Text with an f before it", "Remove the f."),
    ast.NamedExpr: ("The sign :=", "Set the name on a line of its own."),
    ast.Starred: ("A * before a list", "Join lists with +."),
    ast.Delete: ("del", "Cards leave a pile by move(cards, pile)."),
    ast.Raise: ("raise", "Use assert."),
    ast.Try: ("try", "Test with if first."),
    ast.Match: ("match", "Use if and elif."),
    ast.AnnAssign: ("A colon after a name", "Write NAME = VALUE."),
}
_SIGNS = (ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.Not, ast.USub, ast.UAdd)


def check_function(function: Function, outline: Outline, faults: FaultList) -> None:
    _FunctionChecker(function, outline, faults).check()


class _FunctionChecker:
    def __init__(self, function: Function, outline: Outline, faults: FaultList) -> None:
        self.function, self.outline, self.faults = function, outline, faults
        self.inner: set[str] = set()  # the names of the comprehensions that we are within

    def fault(self, node: ast.stmt | ast.expr, message: str, hint: str | None = None) -> None:
        self.faults.add(node.lineno, message, hint)

    def check(self) -> None:
        function, body = self.function, self.function.body
        if function.name == SETUP:
            for node in body:
                self.value(node.value if isinstance(node, ast.Assign) else None)
            return
        nodes = [node for statement in body for node in ast.walk(statement)]
        assigned = {name: node for node in nodes[::-1] for target in _targets(node) for name in names_set(target)}
        function.locals = {*function.parameters, *(name for name in assigned if self.outline.kind(name) != VARIABLE)}
        if len(function.locals) > limits.LOCALS:
            self.faults.add(function.line, f"{function.name} sets more than {limits.LOCALS} names.", "Split it up.")
            self.faults.raise_any()
        self.block(body, in_loop=False)
        function.pile_names -= {name for node in nodes if isinstance(node, ast.Assign) for name in names_set(node)}
        unset, read = live_names(body), frozenset[str]().union(*map(names_read, body))
        for name, where in assigned.items():
            assert isinstance(where, ast.stmt)
            # A local may hide a pile or an option, but not where the designer can only have meant to change it.
            if name not in function.parameters and (name in unset or name not in read):
                if self.outline.kind(name) == PILE:
                    self.fault(where, f"{name} is a pile, so = cannot change it.", "Use move(cards, pile).")
                elif self.outline.kind(name) == OPTION or name == "players":
                    self.fault(where, f"{name} cannot change during a game.", "Use a name of your own.")

    def left_out(self, node: ast.stmt | ast.expr, part: ast.AST) -> None:
        what, hint = _LEFT_OUT.get(type(part), ("Something on this line", None))
        self.fault(node, f"{what} is not part of the rules language.", hint)

    def block(self, block: Sequence[ast.stmt], in_loop: bool) -> None:
        for node in block:
            self.statement(node, in_loop)

    def statement(self, node: ast.stmt, in_loop: bool) -> None:
        match node:
            case ast.If(test, body, orelse) | ast.While(test, body, orelse):
                self.value(test)
                self.block(body, in_loop or isinstance(node, ast.While))
                self.block(orelse, in_loop)
            case ast.For(target, items, body, orelse):
                self.value(items)
                self.target(target)
                self.block(body, True)
                self.block(orelse, in_loop)
            case ast.Assign(targets, value):
                self.value(value)
                for each in targets:
                    self.target(each)
            case ast.AugAssign(target, sign, value):
                if not isinstance(sign, ast.Add | ast.Sub):
                    self.fault(node, "Only += and -= can change a value in place.", "Write it out, as in: x = x * 2")
                self.target(target)
                self.value(value)
            case ast.Break() | ast.Continue() if not in_loop:
                self.fault(node, "break and continue work only inside a for or a while.", "Use return.")
            case ast.Expr(ast.Compare() | ast.BinOp() as value):
                self.value(value)
                self.fault(node, "This line works out a value, and does nothing with it.", "To set it, use = or +=.")
            case ast.Expr(value) | ast.Return(value):
                self.value(value)
            case ast.Assert(test, message):
                self.values([test, message])
            case ast.Pass() | ast.Break() | ast.Continue():
                pass
            case _:
                self.left_out(node, node)

    def target(self, node: ast.expr) -> None:
        match node:
            case ast.Name(name):
                if name not in self.function.locals:
                    self.function.sets = self.function.sets or node.lineno
            case ast.Tuple(items) | ast.List(items):
                for item in items:
                    self.target(item)
            case ast.Attribute(owner, name):
                self.value(owner)
                self.function.sets = self.function.sets or node.lineno
                declared = self.outline.card.get(name) or self.outline.player.get(name)
                if declared and declared.kind == PILE:
                    self.fault(node, f"{name} is a pile, so = cannot change it.", "Use move(cards, pile).")
                elif not declared and self.field(node, name):
                    hint = "Declare a variable with another name, as in: card.bonus = 0"
                    self.fault(node, f"{name} cannot change during a game.", hint)
            case ast.Subscript():
                self.fault(node, "An item of a list cannot be set.", habits.NEW_LIST)
            case _:
                self.left_out(node, node)

    def values(self, nodes: Iterable[ast.expr | None]) -> None:
        for node in nodes:
            self.value(node)

    def value(self, node: ast.expr | None) -> None:
        match node:
            case None | ast.Constant(None):
                pass
            case ast.Constant(str(text)) if len(text) > limits.WORD_CHARACTERS:
                self.fault(node, f"This text has more than {limits.WORD_CHARACTERS:,} characters.")
            case ast.Constant(int() | float() | str()):
                if literal(node) is None:
                    self.fault(node, f"A number here has more than {limits.DIGITS} digits.")
            case ast.Name():
                self.name(node)
            case ast.Attribute(owner, name):
                self.value(owner)
                self.field(node, name)
            case ast.BinOp(op=sign) | ast.UnaryOp(op=sign) if not isinstance(sign, _SIGNS):
                self.left_out(node, sign)
            case ast.Call():
                self.call(node)
            case ast.ListComp() | ast.GeneratorExp():
                self.comprehension(node)
            case ast.Subscript(items, ast.Slice(lower, upper, step)):
                self.values([items, lower, upper, step])
            case ast.BinOp() | ast.UnaryOp() | ast.BoolOp() | ast.Compare() | ast.IfExp() | ast.Subscript():
                self.values(child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr))
            case ast.List(parts) | ast.Tuple(parts):
                self.values(parts)
            case _:
                self.left_out(node, node)

    def name(self, node: ast.Name) -> None:
        name, outline = node.id, self.outline
        if name in self.inner:
            node.id = f"*{name}"
        elif self.function.name == SETUP and outline.kind(name) == VARIABLE:
            if outline.shared[name].line >= node.lineno:
                self.fault(node, f"{name} has no value yet.", "Declare it above this line.")
        elif name in self.function.locals or name in outline.shared or name == "players":
            pass
        elif name in outline.functions or name in WORDS:
            self.fault(node, f"{name} is a function, so it needs brackets.", f"Write {self.signature(name).usage}.")
        elif name in outline.player or name in outline.card:
            owner = "player" if name in outline.player else "card"
            self.fault(node, f"Each {owner} has its own {name}.", f"Say whose, as in {owner[0]}.{name}.")
        else:
            self.fault(node, f"Nothing is called {quoted(name)}.", self.unknown_name_hint(name))

    def unknown_name_hint(self, name: str) -> str | None:
        known = sorted([*self.inner, *self.function.locals, *self.outline.shared, "players", "True", "False", "None"])
        for other in self.outline.functions.values():
            if name in other.own_names and other.name != SETUP:
                return f"It belongs to {other.name}. Pass it as an argument, or declare it at the top."
        hint = f'Set it before you use it. If it is a word, put it in quotation marks: "{name[:60]}".'
        return habits.NAMES.get(name) or did_you_mean(name, known, hint)

    def field(self, node: ast.expr, name: str) -> bool:
        known = self.outline.fields()
        if name not in known:
            self.fault(
                node, f"No card or player has {quoted(name)}.", habits.FIELDS.get(name) or nearest_of(name, known)
            )
        return name in known

    def comprehension(self, node: ast.ListComp | ast.GeneratorExp) -> None:
        outer = set(self.inner)
        for loop in node.generators:
            self.value(loop.iter)
            for part in ast.walk(loop.target):
                if isinstance(part, ast.Name):
                    self.inner.add(part.id)
                    part.id = f"*{part.id}"
            names = loop.target.elts if isinstance(loop.target, ast.Tuple | ast.List) else [loop.target]
            if loop.is_async or not all(isinstance(name, ast.Name) for name in names):
                self.fault(node, "Only plain names can follow this “for”.")
            self.values(loop.ifs)
        self.value(node.elt)
        self.inner = outer

    def signature(self, name: str) -> Word:
        if name in WORDS:
            return WORDS[name]
        parameters = self.outline.functions[name].parameters
        return Word(f"{name}({', '.join(parameters)})", parameters, len(parameters), len(parameters))

    def call(self, node: ast.Call) -> None:
        name = callee(node)
        if name is None or (name not in WORDS and name not in self.outline.functions):
            self.unknown_call(node, name)
            self.values([*node.args, *(each.value for each in node.keywords)])
            return
        self.function.calls.setdefault(name, node.lineno)
        if name in ("min", "max") and len(node.args) > 1:
            node.args = [ast.copy_location(ast.List(node.args, ast.Load()), node)]
        word = self.signature(name)
        self.count_arguments(node, name, word)
        if name in ("highest", "lowest") and isinstance(key := node.args[1] if node.args[1:] else None, ast.Name):
            if key.id in self.outline.fields() and key.id not in {
                *self.function.locals,
                *self.outline.shared,
                *self.inner,
            }:
                self.fault(node, f"{name} needs its key as a word.", f'Write "{key.id}", in quotation marks.')
                del node.args[1:]
        self.values(node.args)
        for keyword in node.keywords:
            if keyword.arg == "key" and name in ("min", "max", "sorted") and self.is_function(keyword.value):
                keyword.value = self.key_function(keyword.value)
            else:
                self.value(keyword.value)
        for parameter, given in arguments(node, word.parameters).items():
            if parameter in word.piles:
                self.pile(given, name)
            elif parameter == "key" and name in WORDS and isinstance(key := literal(given), str):
                self.field(given, key)

    def unknown_call(self, node: ast.Call, name: str | None) -> None:
        if isinstance(node.func, ast.Attribute):
            method = node.func.attr
            hint = habits.after_dot(method, method in self.outline.fields())
            self.fault(node, f"{quoted(method)} cannot be called after a dot.", hint)
        elif name is None:
            self.fault(node, "Only a function's name can stand before these brackets.")
        elif name in DECLARING:
            self.fault(node, f"{name}(…) can only be declared, on a line of its own at the left margin.")
        else:
            known = [*self.outline.function_names(), *WORDS, *(DECLARING if self.function.name == SETUP else ())]
            hint = habits.FUNCTIONS.get(name, "Define it with def, or use one of the built-in words.")
            near = did_you_mean(name, self.outline.function_names() if name in habits.FUNCTIONS else known, hint)
            self.fault(node, f"There is no function {quoted(name)}.", near)

    def count_arguments(self, node: ast.Call, name: str, word: Word) -> None:
        given, hint = arguments(node, word.parameters), f"Write {word.usage}."
        if name in habits.LISTS and len(node.args) > 1 and literal(node.args[1]) is not None:
            hint = habits.LISTS[name]
        count = len(node.args) + len(node.keywords)
        missing = [each for each in word.parameters[: word.required] if each not in given]
        if name == "choose" and ("least" in given) != ("most" in given):
            missing.append("most" if "least" in given else "least")
        if unknown := [each for each in given if each not in word.parameters]:
            near = did_you_mean(unknown[0], word.parameters, hint)
            self.fault(node, f"{name} has no argument called {quoted(unknown[0] or '**')}.", near)
        elif len(node.args) > word.positional:
            self.fault(node, f"{name} is given {plural(count, 'argument')}, which is too many.", hint)
        elif len(given) < count:
            self.fault(node, f"{name} is given the same argument twice.", hint)
        elif missing:
            self.fault(node, f"{name} is given {plural(count, 'argument')}, and lacks {quoted(missing[0])}.", hint)

    def is_function(self, node: ast.expr) -> bool:
        if not isinstance(node, ast.Name) or node.id in {*self.function.locals, *self.inner}:
            return False
        return node.id in WORDS or node.id in self.outline.functions

    def key_function(self, name: ast.expr) -> ast.expr:
        call = ast.copy_location(ast.Call(name, [ast.copy_location(ast.Name("item", ast.Load()), name)], []), name)
        outer, self.inner = self.inner, {*self.inner, "item"}
        self.call(call)
        self.inner = outer
        return ast.copy_location(ast.Lambda(ast.arguments([], [], None, [], [], None, []), call), name)

    def pile(self, node: ast.expr, word: str) -> None:
        declared = None
        match node:
            case ast.Name(name) if name in self.function.locals:
                self.function.pile_names.add(name)
                return
            case ast.Name(name) if name != "players":
                declared = self.outline.shared.get(name)
            case ast.Attribute(_, name) if name in self.outline.card or name in self.outline.player:
                declared = self.outline.player.get(name)
            case ast.Attribute(_, name) if name not in self.outline.fields():
                return
            case ast.Call() | ast.IfExp() | ast.BoolOp():
                return
            case ast.Subscript(_, index) if not isinstance(index, ast.Slice):
                return
            case _:
                declared = self.outline.shared["max_moves"]  # like an option, it is surely no pile
        if declared and declared.kind != PILE and declared.value is not None:
            piles = [name for name, each in self.outline.shared.items() if each.kind == PILE]
            piles += [f"p.{name}" for name, each in self.outline.player.items() if each.kind == PILE]
            said = ast.unparse(node).strip("'")
            hint = f"Write {said}, without quotation marks." if said in piles else nearest_of("", piles)
            hint = f"Write {WORDS[word].usage}." if isinstance(literal(node), int) else hint
            self.fault(node, f"{word} needs a pile, and {quoted(said)} is none.", hint)


def _targets(node: ast.AST) -> list[ast.expr]:
    """What a statement sets. `p.score = 1` sets no name."""
    found = node.targets if isinstance(node, ast.Assign) else []
    found = [node.target] if isinstance(node, ast.For | ast.AugAssign) else found
    return [target for target in found if not isinstance(target, ast.Attribute | ast.Subscript)]
