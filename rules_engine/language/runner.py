"""Step 7: running compiled rules from one pause to the next, and putting what goes wrong into the game's words."""

from rules_engine.language.errors import LimitBroken, PlayFault, RulesFault
from rules_engine.language.machine import NO_RULE, Machine
from rules_engine.language.operations import no_field
from rules_engine.language.program import Program
from rules_engine.language.values import Value

# What running rules may raise. A dot is not checked as it runs, for speed: Python's own refusal is translated.
FAULTS = (PlayFault, AttributeError, RecursionError)


def resume(m: Machine, sent: Value) -> Value:
    """Go on until the next pause, and leave its frames in the machine. If there is none, return the last result."""
    frames, functions = m.frames, m.setting.functions
    while frames:
        number, depth, rule, pc, saved = frames[0]
        frames = frames[1:]
        sent = functions[number](m, depth, rule, pc=pc, sent=sent, saved=saved)
        if type(sent) is list:
            m.frames = tuple(sent) + frames
            return None
    m.frames = ()
    return sent


def call(m: Machine, function: str, *arguments: Value) -> Value:
    """Start one of the designer's functions, and go on as `resume` does."""
    result = m.setting.functions[m.setting.addresses.function[function]](m, 0, NO_RULE, *arguments)
    m.frames = tuple(result) if type(result) is list else ()
    return None if m.frames else result


def explain(program: Program, m: Machine, error: Exception, line: int) -> RulesFault:
    """`line` is the one to blame if no compiled line was running."""
    line = program.line_of(error.__traceback__) or line
    if isinstance(error, AttributeError):
        if not (error.name and error.name[1:].isdecimal()):
            raise error  # ours, and not the designer's
        error = no_field(m, error.obj, program.addresses.fields[int(error.name[1:])])
    elif not isinstance(error, PlayFault):
        error = LimitBroken("Functions call each other too deeply.", "Look for a function that calls itself.")
    return RulesFault(line, error.message, error.hint, is_limit=isinstance(error, LimitBroken))
