"""A designer's rules file with its cards, as the rest of the program meets it."""

import ast
from collections.abc import Mapping, Sequence
from typing import cast

from rules_engine import OpenDict
from rules_engine.core import Audit, Bot, Game, Rules, SetupError, Snapshot, Table, random_bot
from rules_engine.core.options import read_options
from rules_engine.language import limits
from rules_engine.language.bots import LearntBots
from rules_engine.language.bots.model import ModelJson
from rules_engine.language.designer_bots import DesignerBot
from rules_engine.language.options import declared_options
from rules_engine.language.outline import BOT_PREFIX, MAX_MOVES
from rules_engine.language.program import Program, compile_rules
from rules_engine.language.state import UNFINISHED
from rules_engine.language.table import RulesTable
from rules_engine.language.vocabulary import WORDS, arguments, callee

_CHECKED_EFFORT = 0.06  # enough learning for the bots to read all that they ever will


class RulesGame(Game):
    """Making one checks and compiles the rules: it raises RulesError with every fault that reading finds.

    game = RulesGame(snapshot, "Heist")
    state = game.table(snapshot, players=3).start()

    A table may be set with another snapshot, such as one with tuned cards.
    """

    name = "rules"
    turn_word = "move"
    lists_endings = False

    def __init__(self, snapshot: Snapshot, title: str = "This game") -> None:
        self.snapshot, self.title = snapshot, title
        self.program = program = compile_rules(snapshot)
        outline = program.outline
        self.rule_strings = program.rules
        self.rules = Rules(rule.as_rule() for rule in program.rules)
        self.options = declared_options(outline, program.source.text)
        self.endings = tuple(dict.fromkeys(["win", *_ending_names(program), "no_winner", UNFINISHED]))
        self.min_players, self.max_players = outline.fewest, outline.most
        self.designer_bots = {
            name.removeprefix(BOT_PREFIX): DesignerBot(name)
            for name in outline.functions
            if name.startswith(BOT_PREFIX)
        }
        self._learners = LearntBots()
        self.bots = {"random": random_bot, **self.designer_bots, **self._learners.by_name}

    def __reduce__(self) -> tuple[type["RulesGame"], tuple[Snapshot, str]]:
        return RulesGame, (self.snapshot, self.title)

    def program_for(self, snapshot: Snapshot) -> Program:
        return self.program if snapshot == self.snapshot else compile_rules(snapshot)

    def table(
        self,
        snapshot: Snapshot,
        players: int | None = None,
        seats: Sequence[str] = (),
        options: Mapping[str, object] | None = None,
    ) -> RulesTable:
        """Unless told, two players, or the nearest number that the rules allow."""
        if players is None and not seats:
            players = min(max(2, self.min_players), self.max_players)
        table = super().table(snapshot, players, seats, options)
        assert isinstance(table, RulesTable)
        return table

    def set_up(self, snapshot: Snapshot, players: int, seats: tuple[str, ...], options: OpenDict) -> RulesTable:
        program = self.program_for(snapshot)
        if program.source.text != self.program.source.text:
            raise SetupError("This snapshot holds other rules than this game's.")
        if options[MAX_MOVES] > limits.MAX_MOVES:
            raise SetupError(f"Option max_moves can be at most {limits.MAX_MOVES:,}.")
        return RulesTable(program, players, options)

    def prepare_bots(self, table: Table, names: Sequence[str]) -> object:
        assert isinstance(table, RulesTable)
        return self._learners.learnt_at(table.terms) if self._learners.by_name.keys() & names else None

    def seat_bots(self, table: Table, names: Sequence[str], prepared: object = None) -> list[Bot]:
        learners = LearntBots(cast(ModelJson, prepared)).by_name if isinstance(prepared, Mapping) else {}
        return [learners.get(name) or self.bot(name) for name in names]

    def bots_to_check(self) -> Mapping[str, Bot]:
        quick = LearntBots(effort=_CHECKED_EFFORT).by_name
        return {name: quick.get(name, bot) for name, bot in self.bots.items()}

    def audit(
        self, snapshot: Snapshot, games: int | None = None, seed: int = 0, options: Mapping[str, object] | None = None
    ) -> Audit:
        """How often each rule was reached, and `findings`. `options` are the deck's own defaults."""
        from rules_engine.language.audit import audit_rules

        defaults, bots = read_options(self.options, options or {}), list(self.designer_bots.values())
        return audit_rules(self.program_for(snapshot), self.options, defaults, bots, games, seed)

    def effect_texts(self, column: str = "effect") -> dict[str, str]:
        """By card id: what each cell of a column of effects prints. `program.effects` has those columns as its keys."""
        cells = self.program.effects.get(column, {})
        return {card: " ".join(call.text for call in calls) for card, calls in cells.items()}


def _ending_names(program: Program) -> list[str]:
    """The names that `win` may be given. One that is passed along is traced through names and arguments."""
    sources: dict[str, list[ast.expr]] = {}
    waiting: list[ast.expr] = []
    for node in ast.walk(program.tree):
        if isinstance(node, ast.Assign):
            for target in node.targets:
                sources.setdefault(ast.unparse(target).rpartition(".")[2], []).append(node.value)
        elif isinstance(node, ast.Call) and (name := callee(node)) == "win":
            waiting += [value for key, value in arguments(node, WORDS["win"].parameters).items() if key == "name"]
        elif isinstance(node, ast.Call) and name in program.outline.functions:
            for parameter, value in arguments(node, program.outline.functions[name].parameters).items():
                sources.setdefault(parameter, []).append(value)
    names: list[str] = []
    traced: set[str] = set()
    for value in waiting:  # it grows as it is read
        match value:
            case ast.Constant(str(word)) if word.strip():
                names.append(word)
            case ast.IfExp(_, body, orelse):
                waiting += [body, orelse]
            case ast.Name(key) | ast.Attribute(_, key) if key not in traced and len(traced) < 20:
                traced.add(key)
                waiting += sources.pop(key, [])
                names += [cell for row in program.source.rows if isinstance(cell := row.cells.get(key), str) and cell]
                for calls in (calls for cells in program.effects.values() for calls in cells.values()):
                    for function, given, _ in calls:
                        by_name = dict(zip(program.outline.functions[function].parameters[1:], given, strict=True))
                        names += [by_name[key]] if isinstance(by_name.get(key), str) else []
    return names
