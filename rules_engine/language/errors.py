"""Faults in a rules file, whether they are found by reading it or met in play."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from rules_engine.core import Demonstration, SetupError
from rules_engine.language import limits
from rules_engine.words import and_list


@dataclass(frozen=True, slots=True)
class RulesFault:
    """One fault, in the designer's words. That of an effect cell has a `card` (an id) and a `column` too."""

    line: int
    message: str
    hint: str | None = None
    card: str | None = None
    column: str | None = None
    is_limit: bool = False  # play went beyond one of `limits`

    def __str__(self) -> str:
        return f"Line {self.line} of the rules: {self.message} {self.hint or ''}".rstrip()


class RulesError(SetupError):
    """Every fault that reading found, or the one fault that play met.

    After a fault in play, `record` has the seats, options and moves that show it. It is None for a fault found by
    reading, and for a limit broken in a game that a bot only imagined.
    """

    def __init__(self, faults: Sequence[RulesFault], record: Demonstration | None = None) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.faults = tuple(faults)
        self.record = record
        self.line = faults[0].line

    def __reduce__(self) -> tuple[type["RulesError"], tuple[Sequence[RulesFault], Demonstration | None]]:  # type: ignore[override]
        return RulesError, (self.faults, self.record)


class PlayFault(Exception):
    """Raised by running rules, which do not know their line. The runner adds it, and raises a RulesError."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        self.message, self.hint = message, hint


class LimitBroken(PlayFault):
    """The rules used more steps, or made a larger value, than `limits` allows."""


class FaultList:
    """Collects what reading finds, so that one run reports it all."""

    def __init__(self) -> None:
        self.found: dict[RulesFault, None] = {}
        self.count = 0  # repeats too

    def add(
        self, line: int, message: str, hint: str | None = None, card: str | None = None, column: str | None = None
    ) -> None:
        self.found[RulesFault(line, message, hint, card, column)] = None
        self.count += 1
        if len(self.found) >= limits.FAULTS or self.count >= 5 * limits.FAULTS:
            self.raise_any()

    def raise_any(self) -> None:
        if self.found:
            raise RulesError(sorted(self.found, key=lambda fault: fault.line))


def quoted(text: str) -> str:
    """A user's name or word in a message, cut short."""
    return f"“{text if len(text) <= 60 else text[:57] + '…'}”"


def did_you_mean(name: str, known: Iterable[str], otherwise: str | None = None, around: str = "") -> str | None:
    """A loose match counts only if it starts alike and is as long: "bxo" may be box, but "int" is not win."""
    by_lower, name = {each.lower(): each for each in known if len(each) < 100}, name[:100].lower()
    names = list(by_lower)[:2000]
    alike = [each for each in names if len(each) == len(name) and each[:1] == name[:1]]
    near = get_close_matches(name, names, 1, 0.7) or get_close_matches(name, alike, 1)
    return f"Did you mean {around}{by_lower[near[0]]}{around}?" if near else otherwise


def nearest_of(name: str, known: Iterable[str]) -> str | None:
    """A "did you mean", or else a list of what there is."""
    names = list(dict.fromkeys(known))
    return did_you_mean(name, names, f"Use one of {and_list(names, 20, 'or')}." if names else None)
