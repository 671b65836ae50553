"""The referee's own account of a match, and what it expects of the engine."""

from collections import Counter
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules_engine.core import Claim
from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.model import CardSet, Mode, RumbleCard
from rules_engine.rumble.options import MatchOptions
from rules_engine.rumble.referee.sentences import ModeText


class Expected(NamedTuple):
    """A step that must happen in this move, or must not, in the terms of the event that would tell of it."""

    rule: str
    kind: str  # "" for a rule that shows only in the state
    facts: Mapping[str, object]
    claim: Claim | None = None
    happens: bool = True


class Ruling(NamedTuple):
    """Whether a move is legal, with the rule and the printed sentences that decide it."""

    move: str
    allowed: bool
    rule: str
    claims: Sequence[Claim] = ()


class Prompt(NamedTuple):
    """Who must be asked next. A player's legal moves are those that `rulings` allow; chance's pass `accepts`."""

    seat: int
    rule: str
    rulings: Sequence[Ruling] = ()
    accepts: Callable[[list[str]], bool] | None = None


# Part of a match: it yields each prompt, and is sent the move that answers it.
Script = Generator[Prompt, str, None]


def ask(seat: int, rule: str, moves: Sequence[str]) -> Prompt:
    return Prompt(seat, rule, [Ruling(move, True, rule) for move in moves])


class Modifier(NamedTuple):
    """A sentence of `owner`'s that changes `subject`'s cards."""

    act: fx.Modify
    claim: Claim
    owner: int
    subject: int
    conditions: tuple[fx.Condition, ...] = ()


@dataclass
class Attempt:
    """The card or ability in play."""

    seat: int
    mode: Mode
    target: int | None
    damage: int
    ace: bool = False
    blank: bool = False
    answers: "Attempt | None" = None  # what a reversal stopped
    guards: list[Modifier] = field(default_factory=list)  # what bears on reversing it


@dataclass
class Holdings:
    """One seat's cards. The Arsenal's top card is its last."""

    superstar: RumbleCard
    arsenal: list[str]
    pre_match: list[str]
    hand: list[str] = field(default_factory=list)
    ring: list[Mode] = field(default_factory=list)
    ringside: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    extra: int = 0  # Fortitude from card text: see `modifiers.reread`
    emptied_by: int | None = None
    targeted_by: int | None = None  # M6: by a card or an ability
    attacked_by: int | None = None  # B5: by a card

    @property
    def fortitude(self) -> int:
        """S5."""
        return sum([mode.damage for mode in self.ring]) + self.extra

    def pile(self, place: str) -> list[str]:
        """The list that a place of the vocabulary lies in, the Ring apart."""
        return {"hand": self.hand, "ringside": self.ringside, "removed": self.removed}.get(place, self.arsenal)


class MatchOver(Exception):
    """Ends the script, however deep in a card it is."""

    def __init__(self, winners: Sequence[int]) -> None:
        self.winners = winners


class Ledger:
    """Where every card must be, and all else that the rules remember."""

    def __init__(
        self, card_set: CardSet, texts: Mapping[Mode, ModeText], seats: Sequence[str], options: MatchOptions
    ) -> None:
        self.cards, self.texts, self.options = card_set.cards, texts, options
        self.many, self.royal = options.match != "singles", options.is_royal
        self.teams: Sequence[object] = options.teams or range(len(seats))
        self.players = [
            Holdings(self.cards[seat], card_set.listed(seat, pre_match=False), card_set.listed(seat, pre_match=True))
            for seat in seats
        ]
        self.expected: list[Expected] = []  # of the move in hand
        self.seating: list[int] = []  # clockwise, with those who are out
        self.circle: list[int] = []  # the same, without them
        self.active, self.turn = 0, 0
        self.turn_ends: tuple[str, Claim | None] | None = None  # the rule or sentence that ends this turn
        self.current: Attempt | None = None
        self.previous: Attempt | None = None
        self.in_effect = False
        self.moved: list[str] = []  # by the latest "move" act
        self.uses: Counter[tuple[int, Claim]] = Counter()  # this turn
        self.timed: list[Modifier] = []  # in force, until they are used or run out
        self.played: list[Attempt] = []  # this turn's cards that reached the Ring
        self.deferred: list[Modifier] = []  # until their subject's next turn
        self.in_force: dict[tuple[int, str], list[Modifier]] = {}  # by subject and `what`: see `modifiers.reread`
        self.working: dict[int, list[Mode]] = {}  # likewise: each seat's cards whose text works from the Ring
        self.owed: list[int] = []  # B5
        self.waiting: list[int] = []  # R2
        self.next_entry, self.overdue = 4, 0  # R3, R4
        self.freed: list[int] = []

    def expect(self, rule: str, kind: str = "", claim: Claim | None = None, /, **facts: object) -> None:
        self.expected.append(Expected(rule, kind, facts, claim))

    def forbid(self, rule: str, kind: str, /, **facts: object) -> None:
        """Name the rule to blame if this happens here. Whatever is not expected is a foul anyway."""
        self.expected.append(Expected(rule, kind, facts, happens=False))

    def rule(self, singles: str, multiplayer: str) -> str:
        return multiplayer if self.many else singles

    def left_of(self, seat: int) -> list[int]:
        """The others in the ring, clockwise."""
        at = self.seating.index(seat)
        return [other for other in self.seating[at + 1 :] + self.seating[:at] if other in self.circle]

    def opponents(self, seat: int) -> list[int]:
        """M1, M2."""
        return [other for other in self.left_of(seat) if self.teams[other] != self.teams[seat]]

    def whom(self, who: str, seat: int, target: int | None = None, chosen: int | None = None) -> list[int]:
        """M13: the seats that a word of `seat`'s text names."""
        if who in ("you", "each_player"):
            return [seat] * (seat in self.circle) + (self.left_of(seat) if who == "each_player" else [])
        one = target if who == "target" else chosen
        return [other for other in self.opponents(seat) if who == "each_opponent" or other == one]
