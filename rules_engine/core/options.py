"""A game's options, read alike from a record's JSON and from `--option KEY=VALUE`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from rules_engine import OpenDict
from rules_engine.core.errors import SetupError

_FLAGS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True, slots=True)
class Option:
    """One option of a game, such as `Option("max_turns", int, 500, "When a match is called off.")`.

    `kind` is bool, int, str (one of `choices`) or list (of labels: `a,b,a,b` on the command line). A default of None
    leaves the choice to the game's `set_up`.
    """

    name: str
    kind: type
    default: object
    help: str
    choices: tuple[str, ...] = ()
    minimum: int = 1

    def read(self, given: object) -> object:
        if given is None:
            return self.default
        text = str(given).strip()
        if self.kind is bool:
            if text.lower() in _FLAGS:
                return _FLAGS[text.lower()]
            wanted = "true or false"
        elif self.kind is int:
            if text.isdecimal() and len(text) < 16 and int(text) >= self.minimum:
                return int(text)
            wanted = f"a whole number, {self.minimum} or more"
        elif self.kind is list:
            labels = given if isinstance(given, list | tuple) else _labels(text)
            if all(isinstance(label, str | int) and str(label).strip() for label in labels):
                return [str(label).strip() for label in labels]
            wanted = "a list of labels, such as a,b,a,b"
        else:
            if (word := text.lower().replace("-", "_")) in self.choices:
                return word
            wanted = f"one of {', '.join(self.choices)}"
        raise SetupError(f"Option {self.name} must be {wanted}, not {given!r}.")


def _labels(text: str) -> list[str]:
    """Typed as in a record, `["a", "b"]`, its brackets and quotes are no part of the first and last labels."""
    return [label.strip().strip("\"'") for label in text.strip("[]()").split(",")]


def read_options(known: Sequence[Option], given: Mapping[str, object]) -> OpenDict:
    """Every option of the game, with its default where none is given."""
    names = [option.name for option in known]
    for name in given:
        if name not in names:
            near = get_close_matches(name, names, 1)
            hint = f"Did you mean {near[0]}?" if near else f"The options are {', '.join(names)}."
            raise SetupError(f"There is no option {name!r}. {hint}")
    return {option.name: option.read(given.get(option.name)) for option in known}
