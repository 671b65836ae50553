"""Where the cards and the wrestlers are, and what the match waits for."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Final, NamedTuple, Self

from rules_engine.core import CHANCE, IllegalMove, Rng, State, View
from rules_engine.lockup.cards import COUNT_OUT, FACES
from rules_engine.lockup.rules import RULES
from rules_engine.lockup.terms import LockupTerms

# What the match waits for. The first four are chance.
LOCK_UP: Final = "lock-up"
DEAL: Final = "deal"
RESHUFFLE: Final = "reshuffle"
PINNING: Final = "pinning"
PICK_UP: Final = "pick-up"
HELD: Final = "held"
HOLDING: Final = "holding"
ATTACK: Final = "attack"
DEFENCE: Final = "defence"
ACTION: Final = "action"
ENDED: Final = "ended"

PASS: Final = "pass"
RELEASE: Final = "release"


class Hold(NamedTuple):
    holder: int
    target: int
    card: str


class Attack(NamedTuple):
    """From its first card on. `card` is the one played last."""

    target: int
    card: str
    hits: int


class Pin(NamedTuple):
    pinner: int
    target: int
    rounds: int = 0  # those finished
    run: int = 0


class Mechanics(NamedTuple):
    """The functions that work on a state. They import this module, so the table hands them to each new state."""

    legal: Mapping[str, Callable[["LockupState"], list[str]]]  # by phase
    apply: Mapping[str, Callable[["LockupState", str], None]]
    check: Callable[["LockupState", str], None]
    view: Callable[["LockupState", int], View]


class LockupState(State):
    """All that is public is immutable, or a flat list, so that copies and views are cheap."""

    __slots__ = (
        "active", "attack", "counts", "dice", "discards", "down", "hands", "health", "holds", "just_left", "mechanics",
        "outside", "phase", "piles", "pin", "rolling", "still_in", "terms", "unshuffled",
    )  # fmt: skip

    def __init__(self, terms: LockupTerms, mechanics: Mechanics, events: bool = False) -> None:
        super().__init__(CHANCE, events)
        self.terms, self.mechanics, seats = terms, mechanics, range(terms.players)
        self.phase: str = LOCK_UP
        self.active = 0  # whose turn it is
        self.hands: list[list[str]] = [[] for _ in seats]  # sorted
        self.piles: list[tuple[str, ...]] = [() for _ in seats]  # top card first
        self.discards = list(terms.decks)  # a deck lies here until its first shuffle
        self.unshuffled: list[tuple[str, ...]] = [() for _ in seats]  # what the last shuffle left out, as all can tell
        self.health = list(terms.full_health)
        self.counts = [0 for _ in seats]
        self.still_in = tuple(seats)
        self.down: frozenset[int] = frozenset()
        self.outside: frozenset[int] = frozenset()
        self.just_left = False  # whether the active wrestler left the ring in this turn
        self.holds: tuple[Hold, ...] = ()
        self.attack: Attack | None = None
        self.pin: Pin | None = None
        self.rolling = tuple(seats)  # those still in the lock-up; then, those yet to shuffle
        self.dice: tuple[int, ...] = ()  # so far in this round of a lock-up or a pin

    def legal_moves(self) -> Sequence[str]:
        return self.mechanics.legal[self.phase](self) if self.to_move >= 0 else ()

    def apply(self, move: str) -> None:
        self.mechanics.apply[self.phase](self, move)

    def check(self, move: str) -> None:
        self.mechanics.check(self, move)

    def view(self, seat: int) -> View:
        return self.mechanics.view(self, seat)

    def sample_chance(self, rng: Rng) -> str:
        if self.phase in (LOCK_UP, PINNING):
            return f"roll {rng.choice(FACES)}"
        cards = list(self.discards[self.shuffler()])
        rng.shuffle(cards)
        return f"shuffle {' '.join(cards)}"

    def refuse_after_end(self) -> IllegalMove:
        return IllegalMove(RULES["L22" if self.winners else "L23"], "The match is over.")

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.terms, twin.mechanics, twin.events = self.terms, self.mechanics, None
        twin.to_move, twin.ending, twin.winners, twin.turns = self.to_move, self.ending, self.winners, self.turns
        twin.phase, twin.active, twin.just_left = self.phase, self.active, self.just_left
        twin.hands = [hand[:] for hand in self.hands]
        twin.piles, twin.discards, twin.unshuffled = self.piles[:], self.discards[:], self.unshuffled[:]
        twin.health, twin.counts = self.health[:], self.counts[:]
        twin.still_in, twin.down, twin.outside, twin.holds = self.still_in, self.down, self.outside, self.holds
        twin.attack, twin.pin, twin.rolling, twin.dice = self.attack, self.pin, self.rolling, self.dice
        return twin

    def redeal(self, seat: int, rng: Rng) -> Self:
        """Every pile is hidden, and so is a rival's hand, but for the cards that a reshuffle showed to be in it."""
        twin = self.copy()
        for owner, hand in enumerate(self.hands):
            played = Counter((*self.discards[owner], *[hold.card for hold in self.holds if hold.holder == owner]))
            known = Counter(hand) if owner == seat else Counter(self.unshuffled[owner]) - played
            hidden = [*(Counter(hand) - known).elements(), *self.piles[owner]]
            rng.shuffle(hidden)
            held = len(hand) - known.total()
            twin.hands[owner], twin.piles[owner] = sorted([*known.elements(), *hidden[:held]]), tuple(hidden[held:])
        return twin

    def summary(self) -> dict[str, object]:
        return {
            "health": self.health[:],
            "hands": [sorted(hand) for hand in self.hands],
            "down": sorted(self.down),
            "outside": sorted(self.outside),
            "out": [seat for seat in range(self.terms.players) if seat not in self.still_in],
        }

    def census(self) -> Counter[str]:
        cards = Counter(hold.card for hold in self.holds)
        for place in (*self.hands, *self.piles, *self.discards):
            cards.update(place)
        return cards

    def standing(self) -> Sequence[float]:
        """Health, less a tenth of it for each number of the count."""
        return [
            health * (COUNT_OUT - count) / COUNT_OUT if seat in self.still_in else 0.0
            for seat, (health, count) in enumerate(zip(self.health, self.counts, strict=True))
        ]

    def shuffler(self) -> int:
        """L1, L4: each seat in order at the start, and later the wrestler who is picking up."""
        return self.rolling[0] if self.phase == DEAL else self.active

    def hold_of(self, seat: int) -> Hold | None:
        """On either side of it. Nobody is in two, since a submission that lands on a holder is a hit (L16)."""
        for hold in self.holds:
            if seat == hold.holder or seat == hold.target:
                return hold
        return None

    def is_held(self, seat: int) -> bool:
        return any(hold.target == seat for hold in self.holds)
