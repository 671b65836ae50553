"""Lines that are sound, but that can hardly do what their writer meant. Each is a warning, so each test is cautious."""

import ast
from collections.abc import Iterator
from itertools import islice

from rules_engine.language import limits
from rules_engine.language.effects import first_words
from rules_engine.language.errors import RulesFault, did_you_mean, quoted
from rules_engine.language.liveness import names_read
from rules_engine.language.outline import PILE, VARIABLE, Function, literal
from rules_engine.language.program import Program
from rules_engine.language.snapshot import NUMBER, WORD
from rules_engine.language.values import read_number
from rules_engine.language.vocabulary import callee

_MOST_LOOK_UPS = 100  # of a word among a column's cells, which is slow


def find_slips(program: Program) -> list[RulesFault]:
    finder = _SlipFinder(program)
    found = (slip for function in program.outline.functions.values() for slip in finder.in_function(function))
    return sorted(dict.fromkeys([*_idle_effects(program), *islice(found, limits.FAULTS)]), key=lambda slip: slip.line)


def _idle_effects(program: Program) -> Iterator[RulesFault]:
    """An `effect` column that names the designer's functions, in rules that never read it."""
    if "effect" in program.source.columns.keys() - program.effects.keys() - program.columns_used:
        functions = program.outline.functions
        if name := next((name for name in first_words(program.source, "effect") if name in functions), None):
            message = f"The effect column names {name}, but no line runs a card's effect, so none happens."
            yield RulesFault(functions[name].line, message, "Where a card is played, write: do(c, p)")


class _SlipFinder:
    def __init__(self, program: Program) -> None:
        self.program, self.outline, self.look_ups = program, program.outline, 0
        self.variables = [name for name in self.outline.shared if self.outline.kind(name) == VARIABLE]

    def in_function(self, function: Function) -> Iterator[RulesFault]:
        nodes = [node for statement in function.body for node in ast.walk(statement)]
        unread = function.locals.difference(*map(names_read, function.body))
        # A name with a dot after it is one card or player.
        single = {node.value.id for node in nodes if isinstance(node, ast.Attribute) and type(node.value) is ast.Name}
        for node in nodes:
            said: tuple[str, str] | None = None
            match node:
                case ast.Assign(_, ast.UnaryOp(ast.UAdd())):
                    said = "=+ sets the value, and adds nothing to it.", "To add, write +=."
                case ast.Assign([ast.Name(name)]) if name in unread:
                    said = self.never_read(name, function)
                case ast.BoolOp(ast.Or(), [*_, ast.Compare(_, [ast.Eq()], [ast.Constant(a)]), ast.Constant(b)]):
                    if b and type(a) is type(b):
                        said = f"“or {b!r:.60}” is always true.", f"Write: … in [{a!r:.60}, {b!r:.60}]"
                case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
                    said = self.never_equal(left, right, function, single)
                    said = said or self.never_equal(right, left, function, single)
                case ast.Compare(left, [ast.In() | ast.NotIn()], [ast.List(items)]):
                    said = next(filter(None, (self.no_such_cell(left, item) for item in items)), None)
            if said and isinstance(node, ast.stmt | ast.expr):
                yield RulesFault(node.lineno, *said)

    def never_read(self, name: str, function: Function) -> tuple[str, str] | None:
        if name in self.outline.player and self.outline.player[name].kind == VARIABLE:
            return f"This {name} is no player's, and nothing reads it.", f"Say whose, as in p.{name}."
        self.look_ups += 1
        if self.look_ups <= _MOST_LOOK_UPS and (near := did_you_mean(name, self.variables)):
            return f"{quoted(name)} is no declared variable, and {function.name} never reads it.", near
        return None

    def never_equal(self, a: ast.expr, b: ast.expr, function: Function, single: set[str]) -> tuple[str, str] | None:
        if callee(a) in ("highest", "lowest") and isinstance(b, ast.Name) and b.id in single | {"p", "me"}:
            return f"{callee(a)} gives a list of all that tie, so it never equals {b.id}.", f"Write: {b.id} in …"
        if callee(a) == "top" and isinstance(literal(b), str):
            return "A card never equals a word.", "Compare one of its columns, as in top(pile).name."
        is_pile = isinstance(a, ast.Name) and a.id not in function.locals and self.outline.kind(a.id) == PILE
        if isinstance(a, ast.Attribute) and a.attr in self.outline.player and a.attr not in self.outline.columns:
            is_pile = self.outline.player[a.attr].kind == PILE and a.attr not in self.outline.card
        if is_pile and type(literal(b)) is int:
            return "A pile never equals a number.", "To count its cards, write len(…)."
        return self.no_such_cell(a, b)

    def no_such_cell(self, a: ast.expr, b: ast.expr) -> tuple[str, str] | None:
        """A word that no card has is left alone unless it is near one that some card has: a set may be unfinished."""
        if not isinstance(a, ast.Attribute) or a.attr in self.outline.player or (value := literal(b)) in (None, ""):
            return None
        column, kind = a.attr, self.outline.columns.get(a.attr)
        if kind == NUMBER and isinstance(value, str) and read_number(value) is not None:
            return (
                f"{column} holds numbers, so it never equals the word {quoted(value)}.",
                "Remove the quotation marks.",
            )
        self.look_ups += kind == WORD
        if kind != WORD or self.look_ups > _MOST_LOOK_UPS:
            return None
        cells = dict.fromkeys(str(row.cells[column]) for row in self.program.source.rows)
        if type(value) is int and str(value) in cells:
            return f"{column} holds words, as not all its cells are numbers.", f'Write "{value}", in quotation marks.'
        if isinstance(value, str) and value not in cells:
            if near := did_you_mean(value, list(cells)[:300], around='"'):
                return f"No card's {column} is {quoted(value)}.", near
        return None
