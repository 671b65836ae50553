"""Step 1: from text to a syntax tree of bounded depth. Python parses the text, but its wording never gets out."""

import ast
import re
import warnings
from collections.abc import Iterator

from rules_engine.language import habits, limits
from rules_engine.language.errors import FaultList, RulesError, RulesFault

_MOST_STAND_INS = 10
_INDENT = "Indent each block by four more spaces than the line that opens it."
_COMPARE = "Write == to compare two values. One = sets a name, on a line of its own."
# What Python's message holds, and what we say in its place.
_SYNTAX = (
    ("expected ':'", "This line needs a colon at its end.", habits.COLON),
    ("expected an indented", "The block that should start here is missing, or is not indented.", _INDENT),
    ("unexpected indent", "This line is indented, but the line above opens no block.", _INDENT),
    ("unindent", "This line does not line up with any line above it.", _INDENT),
    ("tabs", "The indents here mix tabs and spaces.", _INDENT),
    ("unterminated", "A quotation mark here is never closed.", "End the text with the mark that starts it."),
    ("never closed", "A bracket here is never closed.", "Add its ) or ]."),
    ("unmatched", "A bracket here closes nothing.", "Remove it, or add the one that opens it."),
    ("does not match", "A bracket here is closed by one of another kind.", None),
    ("too many", "This is nested too deeply.", "Work it out in several steps."),
    ("forgot a comma", "Two values stand side by side here.", "Put a comma or a sign between them."),
    ("'=='", "A single = cannot stand here.", _COMPARE),
    ('"=="', "A single = cannot stand here.", _COMPARE),
    ("cannot assign", "What stands before the = cannot be set.", "Set a name, or a variable such as p.score."),
    ("'else' after", "This “if” within a line has no “else”.", "Write it as: a if test else b."),
    ("Exceeds the limit", f"A number here has more than {limits.DIGITS} digits.", None),
    ("leading zeros", "A number cannot start with 0.", "Leave out the 0."),
    ("literal", "A number runs into a name here.", "Put a sign between them. A name cannot start with a digit."),
    ("parenthesized", "A “for” within a line needs brackets of its own here.", "Put [ and ] around it."),
    ("Missing parentheses", "The rules have no such command.", "To reveal cards, write show(cards)."),
)


def parse(text: str) -> ast.Module:
    """Raises RulesError. After a fault of syntax it reads on, and then each function alone, to find more."""
    if len(text) > limits.FILE_CHARACTERS:
        raise RulesError([RulesFault(1, f"The file has more than {limits.FILE_CHARACTERS:,} characters.")])
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    faults = FaultList()
    tree = _parse(text, 0)
    if isinstance(tree, RulesFault):
        for found in _faults_line_by_line(text, tree):
            faults.add(found.line, found.message, found.hint)
        above = 0
        for part in re.split(r"^(?=def )", text, flags=re.MULTILINE):
            if above >= tree.line and isinstance(fault := _parse(part, above), RulesFault):
                faults.add(fault.line, fault.message, fault.hint)
            above += part.count("\n")
    else:
        _check_depth(tree, faults)
    faults.raise_any()
    assert isinstance(tree, ast.Module)
    return tree


def _faults_line_by_line(text: str, fault: RulesFault) -> Iterator[RulesFault]:
    """This fault, and those that show once a sound line stands in for each faulty one."""
    lines = [*text.split("\n"), ""]
    for _ in range(_MOST_STAND_INS):
        yield fault
        line = lines[fault.line - 1]
        indent, word = re.findall(r"^([ \t]*)(\w*)", line)[0]
        below = next((each for each in lines[fault.line :] if each.strip()[:1] not in "#"), "")
        opens_block = len(below) - len(below.lstrip()) > len(indent)
        if fault.hint == _INDENT or sum(map(line.count, "([")) != sum(map(line.count, ")]")):
            return  # the fault may reach beyond its line
        head = "elif" if word.lower() in ("elif", "else", "elseif", "elsif") else "if"
        lines[fault.line - 1] = indent + (f"{head} x:" if opens_block else "x")
        after = _parse("\n".join(lines), 0)
        if not isinstance(after, RulesFault) or after.hint == _INDENT or after.line == fault.line:
            return
        fault = after


def _parse(text: str, above: int) -> ast.Module | RulesFault:
    lines = text.split("\n")
    if stray := re.search("[\0\ud800-\udfff]", text):
        line = above + text.count("\n", 0, stray.start()) + 1
        return RulesFault(line, "This line has a character that is not text.", "Save the file as UTF-8 text.")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except SyntaxError as error:
        line = min(error.lineno or 1, len(lines))
        return RulesFault(above + line, *_explain(error.msg, lines[line - 1]))
    except (RecursionError, MemoryError):  # the parser does not say where
        line = above + lines.index(max(lines, key=len)) + 1
        return RulesFault(line, "This is nested too deeply.", "Work it out in several steps.")


def _explain(python_says: str, line: str) -> tuple[str, str | None]:
    habit = habits.on_line(line)
    if found := re.search(r"invalid .*character.*U\+([0-9A-F]+)", python_says):
        character = chr(int(found[1], 16))
        shown = f"The character {character}" if character.isprintable() else "An invisible character"
        return f"{shown} cannot stand outside quotation marks.", habit or "Type the line again without it."
    for part, message, hint in _SYNTAX:
        if part in python_says:
            is_vague = part in ("expected ':'", "unterminated", "forgot a comma") and habit not in (None, habits.COLON)
            return ("This line cannot be read.", habit) if is_vague else (message, hint)
    return "This line cannot be read.", habit or "Check its brackets, commas and quotation marks."


def _check_depth(tree: ast.Module, faults: FaultList) -> None:
    """Later steps recurse, so this one does not."""
    waiting: list[tuple[ast.AST, int, int, int, int]] = [(node, node.lineno, 0, 0, 0) for node in tree.body]
    while waiting:
        node, line, indents, branches, depth = waiting.pop()
        if depth > limits.EXPRESSION_DEPTH or indents > limits.INDENTS:
            faults.add(line, "This is nested too deeply.", "Work it out in several steps, or in a function.")
        elif branches > limits.BRANCHES:
            faults.add(line, "There are too many elifs in a row.", "Move some of them to a function.")
        else:
            for child in ast.iter_child_nodes(node):
                if isinstance(child, ast.stmt):
                    is_elif = isinstance(node, ast.If) and isinstance(child, ast.If) and node.orelse == [child]
                    waiting.append((child, child.lineno, indents + (not is_elif), branches + 1, 0))
                else:
                    waiting.append((child, line, indents, branches, depth + 1))


def bare_string(node: ast.AST) -> str | None:
    """The text of a statement that is only a string, on one line."""
    match node:
        case ast.Expr(ast.Constant(str(text))):
            return " ".join(text.split())
    return None
