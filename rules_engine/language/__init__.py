"""Rules files: a designer's own game, in Python's syntax but never run as Python. docs/rules-files.md has the language.

Reading a file: parse, outline, check, effects and calls find its faults, and lint its warnings; flatten,
expressions and statements write Python text that holds none of the user's own; program ties these together. Playing
it: machine is the state, as plain data; operations, operators, list_words, actions and picks are what that text calls,
and each pays for its work through bounds; knowledge and resampling keep the secrets; state, view, table and game put
it behind the core's interface.
"""

from rules_engine.language.errors import RulesError, RulesFault
from rules_engine.language.game import RulesGame
from rules_engine.language.rule_strings import RuleString
from rules_engine.language.snapshot import CardRow, make_snapshot
from rules_engine.language.state import RulesState
from rules_engine.language.table import RulesTable
from rules_engine.language.view import HIDDEN, Question, RulesView

__all__ = [
    "HIDDEN", "CardRow", "Question", "RuleString", "RulesError", "RulesFault", "RulesGame", "RulesState", "RulesTable",
    "RulesView", "make_snapshot",
]  # fmt: skip
