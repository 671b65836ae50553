"""The referee's own account of a game. It reads cards and events, and calls none of the engine's logic."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules_engine.core import Audit, Event
from rules_engine.rumble.cards import Mode
from rules_engine.rumble.effects import MANEUVERS, Filter, Modify
from rules_engine.rumble.parts import Player
from rules_engine.rumble.table import RumbleTable

Facts = Mapping[str, Any]


@dataclass
class Watched:
    """The card or ability in play."""

    seat: int
    mode: Mode
    target: int | None
    damage: int | None  # None where the referee cannot work it out
    ability: bool = False
    step: float = 1
    unasked: list[int] = field(default_factory=list)  # who has yet to be offered a reversal
    changes: list[Facts] = field(default_factory=list)
    succeeded: bool = False
    dealt: bool = False
    paid: int = 0


class Ledger:
    def __init__(self, audit: Audit, table: RumbleTable) -> None:
        self.check, self.table, self.cards = audit.check, table, table.cards
        self.match: str = table.options["match"]
        self.many, self.royal = self.match != "singles", self.match in ("battle_royal", "royal_rumble")
        self.teams: Sequence[object] = table.options["teams"] or range(table.players)
        self.players: list[Player] = []
        self.seating = [] if self.match == "royal_rumble" else list(range(table.players))
        self.out: set[int] = set()
        self.active, self.turn = 0, 0
        self.card: Watched | None = None
        self.previous: Watched | None = None
        self.turn_ends_by: str | None = None  # the rule that says so
        self.timed: set[str] = set()  # the kinds of short-lived modifier that may be about
        self.targeted: dict[int, int] = {}
        self.attacked: dict[int, int] = {}
        self.later: Sequence[Event] = ()  # the rest of this move's events

    @property
    def circle(self) -> list[int]:
        return [seat for seat in self.seating if seat not in self.out]

    def left_of(self, seat: int) -> list[int]:
        at = self.seating.index(seat)
        return [other for other in self.seating[at + 1 :] + self.seating[:at] if other not in self.out]

    def opponents(self, seat: int) -> list[int]:
        return [other for other in self.left_of(seat) if self.teams[other] != self.teams[seat]]

    def rule(self, singles: str, multiplayer: str) -> str:
        return multiplayer if self.many else singles

    def name(self, card: str) -> str:
        return self.cards[card].name

    def mode(self, card: str, card_type: str) -> Mode:
        return next(mode for mode in self.cards[card].modes if mode.type == card_type)

    def next_is(self, kind: str) -> bool:
        return bool(self.later) and self.later[0].kind == kind

    def own_fortitude(self, seat: int) -> int:
        return sum(self.cards[mode.id].damage for mode in self.players[seat].ring)

    def fortitude(self, seat: int, mode: Mode) -> int:
        if not (self.royal and mode.type in MANEUVERS):
            return self.own_fortitude(seat)
        each = [self.own_fortitude(other) for other in self.circle]
        return max(each) if self.table.options["shared_fortitude"] == "highest" else sum(each)

    def in_play(self, seat: int) -> list[Mode]:
        return [self.table.superstars[seat].modes[0], *self.players[seat].ring]

    def lasting(self, seat: int, what: str) -> Iterator[tuple[int, Mode, Modify, bool]]:
        """The modifiers from Rings on a player's cards: whose, from which card, and whether without conditions."""
        for owner in self.circle:
            rival = self.teams[owner] != self.teams[seat]
            reaches = {"you": owner == seat, "each_opponent": rival, "each_player": True}
            for mode in self.in_play(owner):
                for effect in mode.effects:
                    for act in effect.acts if effect.when == "in_ring" else ():
                        if isinstance(act, Modify) and act.what == what and reaches.get(act.who):
                            yield owner, mode, act, not effect.conditions

    def maybe(self, what: str, seat: int) -> bool:
        return what in self.timed or any(self.lasting(seat, what))

    def maybe_blank(self, seat: int) -> bool:
        return self.maybe("blank", seat)

    def change(self, seat: int, what: str, mode: Mode | None = None) -> int | None:
        """The sum of a player's modifiers, on this card if one is given. None if it hangs on more than the Rings."""
        if mode and "needs" in mode.at:
            return None
        if mode and "rms" in mode.traits:
            return 0
        total = 0
        for owner, _, act, plain in self.lasting(seat, what):
            if mode is None or fits(act.card, mode, mode.damage):
                if not plain or self.maybe_blank(owner):
                    return None
                total += act.by
        return None if what in self.timed else total


def fits(wanted: Filter, mode: Mode, damage: int, ace: bool = False) -> bool:
    family = (
        "maneuver"
        if mode.type in MANEUVERS
        else ""
        if mode.type in ("action", "reversal", "superstar")
        else "pre_match"
    )
    kinds = {"ace"} if ace else {mode.type, family}
    lists = (
        (wanted.types or (("maneuver",) if ace else ()), kinds),
        (wanted.subtypes, mode.subtypes),
        (wanted.traits, mode.traits),
        ([title.casefold() for title in wanted.titles], {mode.title}),
    )
    bounds = ((wanted.min_damage, damage, wanted.max_damage), (wanted.min_cost, mode.cost, wanted.max_cost))
    return all(not named or any(word in has for word in named) for named, has in lists) and all(
        (least or 0) <= value <= (value if most is None else most) for least, value, most in bounds
    )
