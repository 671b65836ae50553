"""The cards, the numbers that the rules fix, and the reading of a deck's snapshot."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, NotRequired, TypedDict

from rules_engine.core import SetupError, Snapshot, damaged, expect

WRESTLER: Final = "wrestler"
STRIKE: Final = "strike"
SPECIAL: Final = "special"
SUBMISSION: Final = "submission"
REVERSAL: Final = "reversal"
HEAL: Final = "heal"
RING: Final = "ring"
PIN: Final = "pin"
ATTACKS: Final = (STRIKE, SPECIAL, SUBMISSION)
ACTIONS: Final = (HEAL, RING, PIN)
TYPES: Final = (*ATTACKS, REVERSAL, *ACTIONS)

FEWEST_PLAYERS: Final = 2
MOST_PLAYERS: Final = 6
FACES: Final = range(1, 7)
HAND: Final = 7  # L1, L3
MOST_STRIKES: Final = 3  # L5
STRIKE_DAMAGE: Final = 1  # L5
PIN_ROUNDS: Final = 5  # L18
PIN_RUN: Final = 3  # L18
WEAK_UNDER: Final = 10  # L18
KICK_OUT_HEALTH: Final = 2  # L18
COUNT_OUT: Final = 10  # L20
MOST_CARDS: Final = 100_000  # in one wrestler's deck: no rule, but a shuffle names every card


class LockupRow(TypedDict):
    """A wrestler has just the first two keys and `health`."""

    id: str
    name: str
    type: NotRequired[str]
    count: NotRequired[int]
    damage: NotRequired[int]
    health: NotRequired[int]
    wrestler: NotRequired[str]


class LockupSnapshot(TypedDict):
    wrestlers: list[LockupRow]
    cards: list[LockupRow]


@dataclass(frozen=True, slots=True)
class LockupCard:
    id: str
    name: str
    type: str
    damage: int = 0
    health: int = 0  # what a heal regains
    count: int = 1
    wrestler: str = ""  # empty for the shared pool


@dataclass(frozen=True, slots=True)
class Wrestler:
    id: str
    name: str
    health: int


@dataclass(frozen=True, slots=True)
class LockupDeck:
    """All the rows of one deck, in table order."""

    wrestlers: Mapping[str, Wrestler]
    cards: Mapping[str, LockupCard]

    def rows_of(self, wrestler: str) -> list[LockupCard]:
        """The shared pool and this wrestler's own cards."""
        return [card for card in self.cards.values() if card.wrestler in ("", wrestler)]


def read_snapshot(snapshot: Snapshot) -> LockupDeck:
    wrestlers = read_wrestlers(snapshot)
    cards: dict[str, LockupCard] = {}
    for row in expect(snapshot, "cards", list):
        card = _read_card(row)
        if card.id in cards:
            raise damaged(f"two cards have the id {card.id!r}")
        if card.wrestler and card.wrestler not in wrestlers:
            raise damaged(f"{card.id!r} belongs to {card.wrestler!r}, who is no wrestler")
        cards[card.id] = card
    return LockupDeck(wrestlers, cards)


def read_wrestlers(snapshot: Snapshot) -> dict[str, Wrestler]:
    wrestlers: dict[str, Wrestler] = {}
    for row in expect(snapshot, "wrestlers", list):
        wrestler = Wrestler(_read_id(row), expect(row, "name", str), _positive(row, "health"))
        if wrestler.id in wrestlers:
            raise damaged(f"two wrestlers have the id {wrestler.id!r}")
        wrestlers[wrestler.id] = wrestler
    if not wrestlers:
        raise SetupError("The deck has no wrestler.")
    return wrestlers


def _read_card(row: Snapshot) -> LockupCard:
    card_id, kind = _read_id(row), expect(row, "type", str)
    if kind not in TYPES:
        raise damaged(f"{card_id!r} has the unknown type {kind!r}")
    damage = _positive(row, "damage") if kind in ATTACKS else 0
    if kind == STRIKE and damage != STRIKE_DAMAGE:
        raise damaged(f"the strike {card_id!r} deals {damage}, not {STRIKE_DAMAGE}")
    health = _positive(row, "health") if kind == HEAL else 0
    owner = expect(row, "wrestler", str) if "wrestler" in row else ""
    return LockupCard(card_id, expect(row, "name", str), kind, damage, health, _positive(row, "count"), owner)


def _read_id(row: Snapshot) -> str:
    text = expect(row, "id", str)
    if text.split() != [text]:
        raise damaged(f"the id {text!r} is empty or holds a space")
    return text


def _positive(row: Snapshot, key: str) -> int:
    if (number := expect(row, key, int)) < 1:
        raise damaged(f"the {key} of {row['id']!r} is {number}")
    return number
