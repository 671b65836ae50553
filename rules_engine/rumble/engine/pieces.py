"""The pieces that a state is made of. All but `Player` are immutable, so copies and views can share them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from rules_engine.core import Rng
from rules_engine.rumble.cards.effects import Condition, Modify
from rules_engine.rumble.cards.model import Mode

if TYPE_CHECKING:
    from rules_engine.rumble.engine.state import RumbleState

# Something still to be done: a function of the state, and its other arguments.
Step = tuple[Any, ...]
# Why not: a rule's id, and a sentence in which {card} stands for the card's name.
Refusal = tuple[str, str]


class Play(NamedTuple):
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

    # These two are `_replace` written out, since nearly every card goes through them.
    def with_damage(self, damage: int) -> "Play":
        seat, mode, target, _, in_air, ace, blank, barred, surcharges, answers = self
        return Play(seat, mode, target, damage, in_air, ace, blank, barred, surcharges, answers)

    def landed(self) -> "Play":
        seat, mode, target, damage, _, ace, blank, barred, surcharges, answers = self
        return Play(seat, mode, target, damage, False, ace, blank, barred, surcharges, answers)


class EffectSource(NamedTuple):
    """Whose effect is resolving, and whom it names."""

    seat: int
    mode: Mode
    target: int | None
    rule: str
    when: str = ""
    chosen: int | None = None


class Bonus(NamedTuple):
    """A modifier on one player's cards."""

    owner: int
    subject: int
    mode: Mode  # the card that gives it
    modify: Modify
    conditions: tuple[Condition, ...] = ()
    armed: bool = True  # False until the subject's next turn


class Player:
    """S2: one player's zones. The Arsenal's top card is its last, and the hand is kept sorted."""

    __slots__ = (
        *("arsenal", "hand", "ring", "ringside", "removed", "pre_match", "secret", "shown", "peeked"),
        *("in_ring", "fortitude", "emptied_by", "targeted_by", "attacked_by", "working", "standing"),
    )

    def __init__(self, arsenal: Sequence[str], pre_match: Sequence[str]) -> None:
        self.arsenal = list(arsenal)
        self.hand: list[str] = []
        self.ring: list[Mode] = []
        self.ringside: list[str] = []
        self.removed: tuple[str, ...] = ()
        self.pre_match = tuple(pre_match)
        self.secret: tuple[str, ...] = ()  # B4: chosen, and not yet shown
        self.shown: dict[str, tuple[int, ...]] = {}  # what others know of the hand: see `knowledge`
        self.peeked: dict[int, int] = {}  # an Arsenal index, to the seats that know that card
        self.in_ring = False
        self.fortitude = 0
        self.emptied_by: int | None = None  # the opponent who took the Arsenal's last card
        self.targeted_by: int | None = None  # M6: the last opponent to name this player
        self.attacked_by: int | None = None  # B5: the last to do so with a card
        self.working: tuple[Mode, ...] = ()  # these two follow from the Rings: see `modifiers.refresh`
        self.standing: tuple[Bonus, ...] = ()

    def copy(self) -> "Player":
        twin = Player.__new__(Player)
        twin.arsenal, twin.hand = self.arsenal[:], self.hand[:]
        twin.ring, twin.ringside = self.ring[:], self.ringside[:]
        twin.shown, twin.peeked = self.shown.copy(), self.peeked.copy()
        twin.removed, twin.pre_match, twin.secret = self.removed, self.pre_match, self.secret
        twin.in_ring, twin.fortitude = self.in_ring, self.fortitude
        twin.emptied_by, twin.targeted_by, twin.attacked_by = self.emptied_by, self.targeted_by, self.attacked_by
        twin.working, twin.standing = self.working, self.standing
        return twin


@dataclass(frozen=True, slots=True)
class Question(ABC):
    """What the game waits for. It holds public facts only, and finds its answers in the state when asked."""

    seat: int

    @abstractmethod
    def moves(self, state: "RumbleState") -> Sequence[str]: ...

    @abstractmethod
    def answer(self, state: "RumbleState", move: str) -> None: ...

    @abstractmethod
    def refusal(self, state: "RumbleState", words: Sequence[str]) -> Refusal:
        """Why a move that can be read is not among `moves`."""

    def allows(self, state: "RumbleState", move: str) -> bool:
        return move in self.moves(state)


@dataclass(frozen=True, slots=True)
class Chance(Question):
    def moves(self, state: "RumbleState") -> Sequence[str]:
        return ()

    @abstractmethod
    def allows(self, state: "RumbleState", move: str) -> bool: ...

    @abstractmethod
    def sample(self, state: "RumbleState", rng: Rng) -> str: ...
