"""Immutable records of what is going on, which copies of a state and its views can share."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar, dataclass_transform

from rules_engine.rumble.cards.effects import Condition, Modify
from rules_engine.rumble.cards.model import Mode

# Something still to be done: a function of the state, and its other arguments.
Step = tuple[Any, ...]
# Why not: a rule's id, and a sentence in which {card} stands for the card's name.
Refusal = tuple[str, str]
T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def immutable(cls: type[T]) -> type[T]:
    """A dataclass that only the type checker holds frozen: a truly frozen one takes several times as long to make."""
    return dataclass(slots=True, unsafe_hash=True)(cls)


@immutable
class Play:
    """A card or an ACE on its way through the steps of S15."""

    seat: int
    mode: Mode
    target: int | None
    damage: int  # as modified so far
    in_air: bool = False  # out of the hand, and not yet in the Ring
    ace: bool = False
    blank: bool = False
    barred: tuple[str, ...] = ()  # where it cannot be reversed from: hand, arsenal
    surcharges: tuple[tuple[str, int], ...] = ()  # added to a reversal's cost from that zone, or from both if ""
    answers: "Play | None" = None  # what a reversal has reversed
    backlash: int = 0  # added to the damage of a reversal that stops it

    def changed(self, damage: int, in_air: bool) -> "Play":
        """`replace` written out for these two, since nearly every card goes through it."""
        return play_of(
            self.seat, self.mode, self.target, damage, in_air,
            self.ace, self.blank, self.barred, self.surcharges, self.answers, self.backlash,
        )  # fmt: skip


@immutable
class EffectSource:
    """Whose effect is resolving, and whom it names."""

    seat: int
    mode: Mode
    target: int | None
    rule: str
    when: str = ""
    chosen: int | None = None
    level: int = 0  # the Fortitude at which an "until level" stops

    def choosing(self, opponent: int | None) -> "EffectSource":
        return source_of(self.seat, self.mode, self.target, self.rule, self.when, opponent, self.level)


# To find one of these again is quicker than to make it.
play_of = lru_cache(maxsize=4096)(Play)
source_of = lru_cache(maxsize=4096)(EffectSource)


@immutable
class Bonus:
    """A modifier on one player's cards."""

    owner: int
    subject: int
    mode: Mode  # the card that gives it
    modify: Modify
    conditions: tuple[Condition, ...] = ()
    armed: bool = True  # False until the subject's next turn
