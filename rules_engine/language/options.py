"""The options that a rules file declares."""

from fractions import Fraction

from rules_engine.core import Option, SetupError
from rules_engine.language import limits
from rules_engine.language.outline import MAX_MOVES, OPTION, Outline
from rules_engine.language.values import Value, as_json, read_number


class DeclaredOption(Option):
    """A number, which may be 0 or less, or a word, which may be any. A default such as 0.5 allows decimals."""

    def read(self, given: object) -> object:
        if given is None:
            return self.default
        text = str(given).strip() if isinstance(given, str | int | float) else None
        if self.kind is str and text is not None and len(text) <= limits.WORD_CHARACTERS:
            return text
        number = read_number(text or "")
        if isinstance(number, int) or (number is not None and self.kind is float):
            return as_json(number)
        wanted = {str: "a word", int: "a whole number", float: "a number"}[self.kind]
        raise SetupError(f"Option {self.name} must be {wanted}, not {str(given)[:60]!r}.")


def comment_on(text: str, line: int) -> str:
    """What the designer wrote after the option on this line of the rules."""
    return text.split("\n")[line - 1].partition(")")[2].partition("#")[2].strip()


def declared_options(outline: Outline, text: str) -> tuple[Option, ...]:
    options = []
    for name, (kind, line, default) in outline.shared.items():
        if name == MAX_MOVES:
            options.append(
                Option(name, int, default, "A game still open after this many players' moves is unfinished.")
            )
        elif kind == OPTION:
            make = Option if isinstance(default, bool) else DeclaredOption
            about = comment_on(text, line) or f"See line {line} of the rules."
            options.append(make(name, type(as_json(default)), as_json(default), about))
    return tuple(options)


def as_value(option: object) -> Value:
    """An option's JSON value, as the rules read it."""
    return Fraction(repr(option)) if isinstance(option, float) else option
