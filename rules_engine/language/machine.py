"""The whole of a game in progress, as plain data. Whatever a Machine holds in its lists never changes in place."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from rules_engine.core import Event
from rules_engine.language import limits
from rules_engine.language.setting import BOX, Setting
from rules_engine.language.values import CardCopy, Player, Value

# A paused call: the function's number, its depth, its caller's rule, the block to go on from, and its live locals.
Frame: TypeAlias = tuple[int, int, int, int, tuple[Value, ...]]
NO_RULE = -1
CHOOSE, SEVERAL, TOGETHER, RANDOM, SHUFFLE = "choose", "several", "together", "random", "shuffle"
DONE = "done"


class Pick(NamedTuple):
    """What the game is waiting for."""

    kind: str  # CHOOSE, SEVERAL, TOGETHER, RANDOM or SHUFFLE
    seat: int  # or CHANCE
    line: int
    rule: int
    options: tuple[Value, ...]  # as the rules gave them, less those already picked; or the cards to shuffle
    picked: tuple[Value, ...] = ()  # so far
    least: int = 1
    most: int = 1
    asked: tuple[tuple[Player, tuple[Value, ...]], ...] = ()  # for TOGETHER: each player, and their options


# Cards picked from a pile that some seats cannot see, until knowledge.py settles it at the next pause: those cards, the
# pile, the mask of those seats, and by card index which of them knew each card.
SecretPick: TypeAlias = tuple[list[CardCopy], tuple[CardCopy, ...], int, dict[int, int]]


@dataclass
class Coverage:
    """What an audit counts while games are played."""

    reached: Counter[int] = field(default_factory=Counter)  # by rule number
    used: set[str] = field(default_factory=set)  # the ids of the cards that were dealt, moved, picked or shown
    done: Counter[tuple[str, str]] = field(default_factory=Counter)  # by card id and effect column


class Machine:
    __slots__ = (
        "blind_marks", "events", "frames", "fuel", "jumbled", "known", "menu", "mixes", "players", "pools", "secrets",
        "setting", "shown", "slots", "steps_left", "stored", "tally", "turns", "unhidden", "waiting", "where",
    )  # fmt: skip

    def __init__(self, setting: Setting, options: Mapping[str, Value]) -> None:
        cards = len(setting.cards)
        self.setting, self.players = setting, setting.players
        self.slots = setting.first_values(options)  # piles, from the bottom up, and variables
        self.where = [BOX] * cards  # by card index: the slot of its pile
        self.frames: tuple[Frame, ...] = ()  # from the innermost
        self.waiting: tuple[Any, ...] | None = None  # `pick`, perhaps as a plain tuple, which is quicker to make
        self.menu: Mapping[str, Value] = {}  # the pick's options, by move
        self.turns = 0  # the players' moves so far

        # What each seat knows: see knowledge.py.
        self.known = [setting.everyone] * cards  # by card index: the mask of the seats that know which card lies there
        self.pools: list[tuple[int, ...]] = [(0,) * cards] * len(self.players)  # by seat, and then by card index
        self.mixes = 0  # the last pool's number
        self.jumbled: frozenset[int] = frozenset()  # the hands that were picked from, whose order others cannot follow
        # By a card variable's slot: the seats that did not know the card when it was set, and its value before that.
        self.blind_marks: Mapping[int, tuple[int, Value]] = {}
        self.secrets: tuple[SecretPick, ...] = ()
        self.unhidden: CardCopy | None = None  # see `hide_pick_later`
        self.shown: frozenset[int] = frozenset()  # card indexes, since the last pause

        self.fuel = 0  # the steps left for this move
        self.steps_left = limits.GAME_STEPS
        self.stored = 0  # no fewer than the list items that variables hold
        self.events: list[Event] | None = None
        self.tally: Coverage | None = None

    @property
    def pick(self) -> Pick | None:
        pick = self.waiting
        if not (pick is None or isinstance(pick, Pick)):
            pick = self.waiting = Pick._make(pick)
        return pick

    @pick.setter
    def pick(self, pick: Pick | None) -> None:
        self.waiting = pick

    def copy(self) -> "Machine":
        """An independent copy, which keeps no events and counts nothing."""
        twin = Machine.__new__(Machine)
        twin.slots, twin.where = self.slots[:], self.where[:]
        twin.known, twin.pools = self.known[:], self.pools[:]
        twin.setting, twin.players, twin.frames = self.setting, self.players, self.frames
        twin.waiting, twin.menu, twin.turns = self.waiting, self.menu, self.turns
        twin.mixes, twin.jumbled, twin.blind_marks = self.mixes, self.jumbled, self.blind_marks
        twin.secrets, twin.shown = (), self.shown
        twin.fuel, twin.steps_left, twin.stored = self.fuel, self.steps_left, self.stored
        twin.events = twin.tally = twin.unhidden = None
        return twin
