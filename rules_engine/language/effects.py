"""Effect cells, such as `steal 1; draw 2`: the calls that they make, and the text that they print."""

import ast
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules_engine.language import limits
from rules_engine.language.errors import FaultList, did_you_mean, nearest_of, quoted
from rules_engine.language.outline import BOT_PREFIX, Function, Outline
from rules_engine.language.parse import bare_string
from rules_engine.language.snapshot import OWN_COLUMNS, WORD, CardRow, GameSource
from rules_engine.language.values import NUMBERS, Value, number_text, read_number
from rules_engine.language.vocabulary import WORDS, arguments, callee
from rules_engine.words import plural

_TOKEN = re.compile(r"""["“]([^"”]*)["”]|([;\n])|([^\s;,]+)""")
_BLANK = re.compile(r"\{(\w+)\}")
_NAMED = {"True": True, "False": False, "None": None}


class EffectCall(NamedTuple):
    function: str
    arguments: tuple[Value, ...]  # after the player
    text: str  # what the card prints for it


Effects = Mapping[str, Mapping[str, tuple[EffectCall, ...]]]  # by column, and then by card id


def read_effects(tree: ast.Module, outline: Outline, source: GameSource, faults: FaultList) -> Effects:
    """The cells of each column that `do` may run."""
    effects: dict[str, dict[str, tuple[EffectCall, ...]]] = {}
    count = 0
    for column, line in _effect_columns(tree, outline, source, faults).items():
        effects[column] = {}
        for row in source.rows:
            effects[column][row.id] = calls = tuple(_calls(outline, row, column, line, faults))
            if (count := count + len(calls)) > limits.ALL_EFFECT_CALLS:
                faults.add(line, f"The cards' effects make more than {limits.ALL_EFFECT_CALLS:,} calls in all.")
                faults.raise_any()
    return effects


def is_template(function: Function) -> bool:
    """Whether the function's first string has a blank for an argument, and so is a card's text and not a rule."""
    node = function.first_string
    return node is not None and any(name in function.parameters for name in _BLANK.findall(bare_string(node) or ""))


def _effect_columns(tree: ast.Module, outline: Outline, source: GameSource, faults: FaultList) -> dict[str, int]:
    """Each column, with the line of a `do` that runs it."""
    columns: dict[str, int] = {}
    others = [name for name in source.columns if name not in OWN_COLUMNS]
    worked_out = 0
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and callee(call) == "do":
            match arguments(call, WORDS["do"].parameters).get("column", ast.Constant("effect")):
                case ast.Constant(str(column)) if column in source.columns:
                    columns.setdefault(column, call.lineno)
                case ast.Constant(column):
                    message = f"The cards have no column {quoted(str(column))} for do to run."
                    hint = "Add it to the table, with cells that name your functions, as in: draw 2"
                    faults.add(call.lineno, message, did_you_mean(str(column), others, hint))
                case _:
                    worked_out = call.lineno
    for column in others if worked_out else ():  # it may be any column that reads as effects
        names = first_words(source, column)
        if 2 * sum(name in outline.functions for name in names) >= len(names):
            columns.setdefault(column, worked_out)
    return columns


def first_words(source: GameSource, column: str) -> list[str]:
    """The function that each filled cell of a column would call first, if it were run as an effect."""
    return [str(calls[0][0]) for row in source.rows if (calls := _split(str(row.cells[column])))]


def _split(cell: str) -> list[list[Value]]:
    """Each call as its function's name and its arguments."""
    calls: list[list[Value]] = [[]]
    for in_quotes, end, word in _TOKEN.findall(cell):
        if end:
            calls.append([])
        elif word and calls[-1]:
            number = read_number(word)
            calls[-1].append(_NAMED.get(word, word) if number is None else number)
        else:
            calls[-1].append(word or in_quotes)
    return [call for call in calls if call]


def _calls(outline: Outline, row: CardRow, column: str, line: int, faults: FaultList) -> Iterator[EffectCall]:
    def fault(at: int, message: str, hint: str | None) -> None:
        faults.add(at, f"The {column} of {quoted(row.name)} {message}", hint, row.id, column)

    cell = row.cells[column]
    calls = _split(str(cell)) if cell or outline.columns[column] == WORD else []
    if len(calls) > limits.EFFECT_CALLS:
        fault(line, f"makes more than {limits.EFFECT_CALLS} calls.", None)
        return
    for name, *given in calls:
        function = outline.functions.get(name)
        if not function or not function.parameters or name.startswith(BOT_PREFIX):
            usable = [each.name for each in outline.functions.values() if each.parameters]
            if function:
                fault(function.line, f"names {name}, which is no effect.", "An effect's first argument is the player.")
            else:
                hint = did_you_mean(name, usable, "Write a function's name and its arguments, as in: steal 1; draw 2")
                fault(line, f"names {quoted(name)}, but the rules have no such function.", hint)
        elif len(given) != len(wanted := function.parameters[1:]):
            message = f"gives {name} {plural(len(given), 'value')}, but it takes {len(wanted)}."
            fault(function.line, message, f"Write: {' '.join([name, *map(str.upper, wanted)])}")
        elif words := [v for at, v in enumerate(given) if isinstance(v, str) and wanted[at] in function.numbers]:
            fault(function.line, f"gives {name} the word {quoted(words[0])}, but it needs a number.", None)
        else:
            yield EffectCall(name, tuple(given), _text(function, given, faults))


def _text(function: Function, given: list[Value], faults: FaultList) -> str:
    written = [number_text(value) if isinstance(value, NUMBERS) else str(value) for value in given]
    node = function.first_string
    if node is None:
        return " ".join([function.name.replace("_", " ").capitalize(), *written]) + "."
    filled = dict(zip(function.parameters, ["you", *written], strict=True))
    template = bare_string(node) or ""
    blanks = _BLANK.findall(template)
    for name in blanks:
        if name not in filled:
            hint = nearest_of(f"{{{name}}}", [f"{{{each}}}" for each in function.parameters[1:]])
            faults.add(node.lineno, f"{function.name} has no argument to fill {{{name}}} with.", hint)
    if len(template) + sum(len(filled.get(name, "")) for name in blanks) > 1000:
        faults.add(node.lineno, f"The text of {function.name} comes to more than 1,000 characters.", "Shorten it.")
        return ""
    return _BLANK.sub(lambda blank: filled.get(blank[1], blank[0]), template)
