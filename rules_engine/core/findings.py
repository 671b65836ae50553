"""What `verify` learns of a deck: findings from its data alone, and an audit of refereed games."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple


@dataclass(frozen=True, slots=True)
class Demonstration:
    """A game that shows a finding. `verify --records` saves it as a record."""

    moves: Sequence[str]
    players: int | None = None
    seats: Sequence[str] = ()
    options: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Finding:
    """A hole that a deck's data opens in the rules, such as a card that never loses. It becomes a diagnostic."""

    code: str
    severity: Literal["error", "warning", "note"]
    message: str
    hint: str | None = None
    cards: tuple[str, ...] = ()
    record: Demonstration | None = None
    line: int | None = None  # of the game's rules file


class Claim(NamedTuple):
    """One printed sentence of a card: the card's id, and the sentence's place in `Audit.sentences`."""

    card: str
    sentence: int


@dataclass
class Audit:
    """How often each rule and each printed sentence was put to the test, and how each broken rule first broke.

    A game's `audit` fills `sentences`, and its referee calls `check`.
    """

    sentences: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by card id: the rules text that it prints
    games: int = 0
    checks: Counter[str] = field(default_factory=Counter)  # by rule id
    claims: Counter[Claim] = field(default_factory=Counter)
    broken: dict[str, str] = field(default_factory=dict)
    fouls: int = 0
    findings: list[Finding] = field(default_factory=list)  # what only these games could show

    def check(self, rule: str, holds: bool, fault: str, claim: Claim | None = None) -> None:
        """Count one test of a rule. Call it only where the rule decides something, or the count would flatter."""
        self.checks[rule] += 1
        if claim:
            self.claims[claim] += 1
        if not holds:
            self.fouls += 1
            self.broken.setdefault(rule, fault)
