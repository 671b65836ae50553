"""What one seat knows: its own hand, and all that is public. Discards lie face up."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules_engine.core import Pile, Rng, Scene, SceneCounter, SeenCard, View
from rules_engine.lockup.cards import COUNT_OUT
from rules_engine.lockup.state import DEFENCE, Attack, Hold, LockupState, Mechanics, Pin
from rules_engine.lockup.terms import LockupTerms
from rules_engine.lockup.words import WORDS, about, title


class Public(NamedTuple):
    """The fields of a `LockupState` that everyone sees, and the size of each hand."""

    to_move: int
    ending: str | None
    winners: tuple[int, ...]
    turns: int
    phase: str
    active: int
    still_in: tuple[int, ...]
    down: frozenset[int]
    outside: frozenset[int]
    just_left: bool
    holds: tuple[Hold, ...]
    attack: Attack | None
    pin: Pin | None
    rolling: tuple[int, ...]
    dice: tuple[int, ...]
    health: tuple[int, ...]
    counts: tuple[int, ...]
    discards: tuple[tuple[str, ...], ...]
    unshuffled: tuple[tuple[str, ...], ...]
    hand_sizes: tuple[int, ...]


_BY_SEAT = ("health", "counts", "discards", "unshuffled")  # lists in a LockupState


@dataclass(frozen=True, slots=True)
class LockupView(View):
    terms: LockupTerms = field(compare=False, repr=False)
    mechanics: Mechanics = field(compare=False, repr=False)
    seat: int
    hand: tuple[str, ...]
    public: Public

    def face_up(self, seat: int) -> tuple[str, ...]:
        """A seat's discards, and the card of any hold that it has on."""
        return (*self.public.discards[seat], *[hold.card for hold in self.public.holds if hold.holder == seat])

    def known_hand(self, seat: int) -> list[str]:
        """Whatever a reshuffle left out was in the hand, and is there still unless it has been seen since."""
        if seat == self.seat:
            return list(self.hand)
        return list((Counter(self.public.unshuffled[seat]) - Counter(self.face_up(seat))).elements())

    def sample(self, rng: Rng) -> LockupState:
        state = LockupState(self.terms, self.mechanics)
        fields = self.public._asdict()
        sizes = fields.pop("hand_sizes")
        for name, value in fields.items():
            setattr(state, name, list(value) if name in _BY_SEAT else value)
        for seat, size in enumerate(sizes):
            known = self.known_hand(seat)
            rest = Counter(self.terms.decks[seat])
            rest.subtract((*known, *self.face_up(seat)))
            unseen = list(rest.elements())
            rng.shuffle(unseen)
            state.hands[seat] = sorted(known + unseen[: size - len(known)])
            state.piles[seat] = tuple(unseen[size - len(known) :])
        return state

    def scene(self, names: Sequence[str]) -> Scene:
        cards, public = self.terms.cards, self.public
        notes = [
            WORDS("holding", seat=names[holder], target=names[target], title=title(cards[card]))
            for holder, target, card in public.holds
        ]
        if attack := public.attack:
            key = "attacking_with" if public.phase == DEFENCE else "attacking"
            seat, target, card = names[public.active], names[attack.target], cards[attack.card]
            notes.append(WORDS(key, seat=seat, target=target, title=title(card), hits=attack.hits))
        piles = [pile for seat in public.still_in for pile in self._piles(seat)]
        return Scene(
            self.seat, piles, [each for seat in range(self.terms.players) for each in self._counters(seat)], notes
        )

    def _counters(self, seat: int) -> Iterator[SceneCounter]:
        public = self.public
        if seat not in public.still_in:
            yield SceneCounter(WORDS("is_out"), seat)
            return
        yield SceneCounter(WORDS("health"), seat, public.health[seat], self.terms.full_health[seat])
        if seat in public.down:
            yield SceneCounter(WORDS("is_down"), seat)
        if seat in public.outside:
            yield SceneCounter(WORDS("is_outside"), seat, public.counts[seat], COUNT_OUT)

    def _piles(self, seat: int) -> Iterator[Pile]:
        cards, size, discards = self.terms.cards, self.public.hand_sizes[seat], self.public.discards[seat]
        hand = sorted(self.hand, key=lambda card: (cards[card].type, cards[card].name)) if seat == self.seat else ()
        yield Pile(WORDS("hand"), seat, size, self._seen(hand), WORDS("your_hand"), is_hand=True)
        yield Pile(WORDS("pile"), seat, len(self.terms.decks[seat]) - size - len(self.face_up(seat)))
        yield Pile(WORDS("discards"), seat, len(discards), self._seen(reversed(discards)))
        if holding := self.face_up(seat)[len(discards) :]:
            yield Pile(WORDS("in_play"), seat, len(holding), self._seen(holding))

    def _seen(self, ids: Iterable[str]) -> tuple[SeenCard, ...]:
        return tuple(SeenCard(card.id, card.name, about(card)) for card in map(self.terms.cards.__getitem__, ids))


def view_of(s: LockupState, seat: int) -> LockupView:
    public = Public(
        s.to_move, s.ending, s.winners, s.turns, s.phase, s.active, s.still_in, s.down, s.outside, s.just_left,
        s.holds, s.attack, s.pin, s.rolling, s.dice, tuple(s.health), tuple(s.counts), tuple(s.discards),
        tuple(s.unshuffled), tuple(map(len, s.hands)),
    )  # fmt: skip
    return LockupView(s.terms, s.mechanics, seat, tuple(s.hands[seat]), public)
