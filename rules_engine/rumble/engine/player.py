"""One player's cards: as they are, and as a seat sees them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules_engine.rumble.cards.model import Mode
from rules_engine.rumble.engine.in_play import Bonus


class PlayerZones:
    """S2: one player's zones. The Arsenal's top card is its last, and the hand is kept sorted."""

    __slots__ = (
        *("arsenal", "hand", "ring", "ringside", "removed", "pre_match", "secret", "shown", "peeked"),
        *("in_ring", "fortitude", "extra", "emptied_by", "targeted_by", "attacked_by", "working", "standing"),
        *("by_when", "in_force"),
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
        self.extra = 0  # how much of that comes from card text
        self.emptied_by: int | None = None  # the opponent who took the Arsenal's last card
        self.targeted_by: int | None = None  # M6: the last opponent to name this player
        self.attacked_by: int | None = None  # B5: the last to do so with a card
        self.working: tuple[Mode, ...] = ()  # these four follow from the Rings: see `modifiers.refresh`
        self.by_when: Mapping[str, tuple[Mode, ...]] = {}  # the working cards that have text for each moment
        self.standing: tuple[Bonus, ...] = ()  # from every Ring, on this player's cards
        self.in_force: Mapping[str, tuple[Bonus, ...]] = {}  # those, then the lasting ones, by what they change

    def copy(self) -> "PlayerZones":
        twin = PlayerZones.__new__(PlayerZones)
        twin.arsenal, twin.hand = self.arsenal[:], self.hand[:]
        twin.ring, twin.ringside = self.ring[:], self.ringside[:]
        twin.shown, twin.peeked = self.shown.copy(), self.peeked.copy()
        twin.removed, twin.pre_match, twin.secret = self.removed, self.pre_match, self.secret
        twin.in_ring, twin.fortitude, twin.extra = self.in_ring, self.fortitude, self.extra
        twin.emptied_by, twin.targeted_by, twin.attacked_by = self.emptied_by, self.targeted_by, self.attacked_by
        twin.working, twin.by_when = self.working, self.by_when
        twin.standing, twin.in_force = self.standing, self.in_force
        return twin


class Corner(NamedTuple):
    """One player's zones, as the viewer sees them."""

    arsenal: int
    hand: int
    known: tuple[str, ...]  # of the hand
    peeked: tuple[tuple[int, str], ...]  # of the Arsenal, counting from the bottom
    ring: tuple[Mode, ...]
    ringside: tuple[str, ...]
    removed: tuple[str, ...]
    pre_match: tuple[str, ...]
    fortitude: int
    blame: tuple[int | None, int | None, int | None]  # who emptied, targeted and attacked them
