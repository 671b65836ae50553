"""Step 2: what the top level of a rules file declares."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from rules_engine.language import limits
from rules_engine.language.errors import FaultList, did_you_mean, nearest_of, quoted
from rules_engine.language.liveness import names_set
from rules_engine.language.parse import bare_string
from rules_engine.language.values import Value, read_number
from rules_engine.language.vocabulary import DECLARING, WORDS, callee

PILE, VARIABLE, OPTION = "pile", "variable", "option"
PLAYER_CONSTANTS = ("next", "seat")
MAX_MOVES = "max_moves"
SETUP = " setup"  # the function that gives variables their first values; no user's name has a space
BOT_PREFIX = "bot_"
_BUILT_IN_BOTS = ("random", "greedy", "search")


class Declared(NamedTuple):
    kind: str  # PILE, VARIABLE or OPTION
    line: int
    value: Value = None  # a pile's visibility, an option's default, or a variable's first value if it is written out


@dataclass
class Function:
    """One function of the file. The checker fills in the fields that have defaults."""

    name: str
    line: int
    parameters: tuple[str, ...]
    body: list[ast.stmt]
    locals: set[str] = field(default_factory=set)
    pile_names: set[str] = field(default_factory=set)  # the locals that stand for a pile itself
    calls: dict[str, int] = field(default_factory=dict)  # the first line on which it calls each function or word
    sets: int | None = None  # the first line on which it sets a variable
    pauses: bool = False
    above: list[ast.stmt] = field(default_factory=list)  # the rule strings that stand just above its `def`

    @cached_property
    def first_string(self) -> ast.stmt | None:
        return next((node for node in self.body if bare_string(node) is not None), None)

    @cached_property
    def own_names(self) -> frozenset[str]:
        """Its arguments, and the names that it sets."""
        return frozenset(self.parameters).union(*map(names_set, self.body))

    @cached_property
    def numbers(self) -> frozenset[str]:
        """The parameters whose first use is surely as a number."""
        met: set[str] = set()
        numbers: set[str] = set()
        for statement in self.body:
            match statement:
                case (
                    ast.AugAssign(_, ast.Sub(), ast.Name(name))
                    | ast.Expr(ast.Call(ast.Name("deal"), [_, _, ast.Name(name)]))
                    | ast.For(_, ast.Call(ast.Name("range"), [ast.Name(name)]))
                ) if name not in met:
                    numbers.add(name)
            met.update(node.id for node in ast.walk(statement) if isinstance(node, ast.Name))
        return frozenset(numbers)


@dataclass
class Outline:
    """A file's declarations, in order. `shared` holds the names that belong to no player or card."""

    columns: Mapping[str, str]
    fewest: int = 0
    most: int = 0
    shared: dict[str, Declared] = field(default_factory=lambda: {"box": Declared(PILE, 0, "open")})
    player: dict[str, Declared] = field(default_factory=dict)
    card: dict[str, Declared] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)

    def fields(self) -> list[str]:
        """Every name that may follow a dot."""
        return list(dict.fromkeys([*self.columns, *self.card, *self.player, *PLAYER_CONSTANTS]))

    def kind(self, name: str) -> str | None:
        return self.shared[name].kind if name in self.shared else None

    def function_names(self) -> list[str]:
        return [name for name in self.functions if name != SETUP]


def read_outline(tree: ast.Module, columns: Mapping[str, str], faults: FaultList) -> Outline:
    outline = Outline(columns)
    setup = outline.functions[SETUP] = Function(SETUP, 1, (), [])
    strings: list[ast.stmt] = []  # those just above this statement
    for node in tree.body:
        above, strings = strings, []
        match node:
            case ast.FunctionDef():
                _function(outline, node, above, faults)
                del setup.body[len(setup.body) - len(above) :]
            case ast.Expr(ast.Call(ast.Name("seats")) as call):
                _seats(outline, call, faults)
            case ast.Assign([target], value):
                if _declare(outline, target, value, faults) == VARIABLE:
                    setup.body.append(node)
            case _ if bare_string(node) is not None:
                setup.body.append(node)
                strings = above
                strings.append(node)
            case ast.Import() | ast.ImportFrom():
                faults.add(node.lineno, "A rules file cannot import anything.", "Remove this line.")
            case _:
                called = callee(node.value) if isinstance(node, ast.Expr) else None
                hint = "Declare one name on each line. What happens in play goes inside def game():"
                hint = did_you_mean(called or "", ["seats"]) or hint
                faults.add(node.lineno, "Only seats, piles, variables, options and functions can stand here.", hint)
    outline.shared.setdefault(MAX_MOVES, Declared(OPTION, 0, 10_000))
    if not outline.most:
        faults.add(1, "The rules do not say how many can play.", "Start with seats(2), or seats(2, 5) for 2 to 5.")
    if "game" not in outline.functions:
        faults.add(1, "The rules have no function called game.", "Write the game, top to bottom, under def game():")
    if len(outline.shared) + len(outline.player) + len(outline.card) > limits.DECLARATIONS + 2:
        faults.add(1, f"The rules declare more than {limits.DECLARATIONS} piles, variables and options.")
    return outline


def literal(node: ast.expr) -> Value:
    """The value of a number, word, True or False that is written out. None for anything else."""
    match node:
        case ast.Constant(bool() | str() as value):
            return value
        case ast.Constant(int() | float() as number):
            return read_number(repr(number)) if abs(number) < 10**limits.DIGITS else None
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float()) as operand) if literal(operand) is not None:
            return -literal(operand)
    return None


def _seats(outline: Outline, call: ast.Call, faults: FaultList) -> None:
    counts = [literal(each) for each in call.args]
    if outline.most:
        faults.add(call.lineno, "The seats are given twice.", "Remove one of the two lines.")
    outline.fewest = outline.most = 1
    if call.keywords or len(counts) not in (1, 2) or any(type(count) is not int for count in counts):
        faults.add(call.lineno, "seats takes one or two whole numbers.", "Write seats(2), or seats(2, 5) for 2 to 5.")
    elif not 1 <= counts[0] <= counts[-1] <= limits.SEATS:
        faults.add(call.lineno, f"A game has from 1 to {limits.SEATS} seats, with the smaller number first.")
    else:
        outline.fewest, outline.most = counts[0], counts[-1]


def _function(outline: Outline, node: ast.FunctionDef, above: list[ast.stmt], faults: FaultList) -> None:
    name, line, given = node.name, node.lineno, node.args
    parameters = tuple(each.arg for each in given.args)
    extras = (given.posonlyargs, given.vararg, given.kwonlyargs, given.kwarg, given.defaults, node.decorator_list)
    if any(extras) or node.returns or any(each.annotation for each in given.args) or vars(node).get("type_params"):
        faults.add(line, f"{name} can take only plain arguments.", f"Write def {name}({', '.join(parameters)}):")
    if len(set(parameters)) < len(parameters):
        faults.add(line, f"Two arguments of {name} have the same name.")
    if name == "game" and parameters:
        faults.add(line, "game takes no arguments.", "Write def game():")
    if name.startswith(BOT_PREFIX):
        if len(parameters) != 2:
            faults.add(line, "A bot takes two arguments.", f"Write def {name}(me, options):")
        if name.removeprefix(BOT_PREFIX) in ("", "human", *_BUILT_IN_BOTS):
            faults.add(line, f"A bot of your own cannot be called {name}.", "Give it another name, such as bot_mine.")
    if name in WORDS or name in DECLARING:
        faults.add(line, f"{name} is a built-in word.", "Give your function another name.")
    elif name in outline.functions:
        faults.add(line, f"There is already a function {name}, on line {outline.functions[name].line}.")
    else:
        outline.functions[name] = Function(name, line, parameters, node.body, above=above)


def _declare(outline: Outline, target: ast.expr, value: ast.expr, faults: FaultList) -> str | None:
    line = target.lineno
    match target:
        case ast.Name(name):
            owner, names, taken = "", outline.shared, ["players", "box"]
        case ast.Attribute(ast.Name("player"), name):
            owner, names, taken = "player", outline.player, list(PLAYER_CONSTANTS)
        case ast.Attribute(ast.Name("card"), name):
            owner, names, taken = "card", outline.card, list(outline.columns)
        case _:
            before = target.value if isinstance(target, ast.Attribute) else None
            near = did_you_mean(before.id, ["player", "card"]) if isinstance(before, ast.Name) else None
            faults.add(line, "This cannot be declared.", near or "Declare a name, player.NAME or card.NAME.")
            return None
    if name in taken or name in names:
        why = "a column of the cards" if owner == "card" else "built in"
        why = why if name in taken else f"declared on line {names[name].line}"
        faults.add(line, f"{name} is already {why}.", "Use another name.")
        return None
    if isinstance(value, ast.Call) and callee(value) in (PILE, OPTION):
        given = literal(value.args[0]) if len(value.args) == 1 and not value.keywords else None
        names[name] = Declared(str(callee(value)), line, given)
        (_check_pile if callee(value) == PILE else _check_option)(owner, given, line, faults)
    else:
        names[name] = Declared(VARIABLE, line, literal(value))
    kind, _, first = names[name]
    if (
        not owner
        and name == MAX_MOVES
        and not (kind == OPTION and type(first) is int and 0 < first <= limits.MAX_MOVES)
    ):
        faults.add(
            line,
            f"max_moves is an option of every game, from 1 to {limits.MAX_MOVES:,}.",
            "To change its default: max_moves = option(500)",
        )
    return kind


def _check_pile(owner: str, seen: Value, line: int, faults: FaultList) -> None:
    kinds = ['"open"', '"hidden"', '"owner"'][: 3 if owner else 2]
    if owner == "card":
        faults.add(line, "A card cannot have a pile.", "Give it a variable that holds a list: card.NAME = []")
    elif seen == "owner" and not owner:
        faults.add(line, "Only a player's pile has an owner.", 'Write player.NAME = pile("owner"), or use "hidden".')
    elif not isinstance(seen, str):
        faults.add(line, "pile takes one word, which says who sees it.", nearest_of("", kinds))
    elif f'"{seen}"' not in kinds:
        faults.add(line, f"A pile cannot be {quoted(seen)}.", nearest_of(f'"{seen}"', kinds))


def _check_option(owner: str, default: Value, line: int, faults: FaultList) -> None:
    if owner:
        faults.add(line, f"An option belongs to the game, not to a {owner}.", "Write NAME = option(10).")
    elif default is None:
        faults.add(line, "option takes its default: a number, a word, True or False.", "Write NAME = option(10).")
