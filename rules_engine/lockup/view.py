"""What one seat knows: its own hand, and all that is public. Discards lie face up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from rules_engine.core import Rng, State, View
from rules_engine.lockup.cards import COUNT_OUT
from rules_engine.lockup.position import DEFENCE, Attack, Hold, Pin, Position

if TYPE_CHECKING:
    from rules_engine.lockup.table import LockupTable


class Public(NamedTuple):
    """The fields of a `Position` that everyone sees, and the size of each hand."""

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


_BY_SEAT = ("health", "counts", "discards", "unshuffled")  # lists in a Position


@dataclass(frozen=True, slots=True)
class LockupView(View):
    table: "LockupTable" = field(compare=False, repr=False)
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

    def sample(self, rng: Rng) -> State:
        state = self.table.start()
        fields = self.public._asdict()
        sizes = fields.pop("hand_sizes")
        for name, value in fields.items():
            setattr(state, name, list(value) if name in _BY_SEAT else value)
        for seat, size in enumerate(sizes):
            known = self.known_hand(seat)
            rest = Counter(self.table.decks[seat])
            rest.subtract((*known, *self.face_up(seat)))
            unseen = list(rest.elements())
            rng.shuffle(unseen)
            state.hands[seat] = sorted(known + unseen[: size - len(known)])
            state.piles[seat] = tuple(unseen[size - len(known) :])
        return state

    def describe(self, names: Sequence[str]) -> list[str]:
        cards, public = self.table.cards, self.public
        lines = [f"{names[seat]}: {self._condition(seat, names)}." for seat in range(self.table.players)]
        if attack := public.attack:
            line = f"{names[public.active]} is attacking {names[attack.target]}"
            if public.phase == DEFENCE:
                line += f" with {self.table.title(attack.card)}"
            lines.append(f"{line}. Hits so far: {attack.hits}.")
        if self.seat in public.still_in:
            held = sorted(Counter(self.hand).items(), key=lambda pair: (cards[pair[0]].type, cards[pair[0]].name))
            hand = ", ".join(f"{f'{count} × ' if count > 1 else ''}{self.table.title(card)}" for card, count in held)
            lines.append(f"Hand: {hand or 'no cards'}.")
        return lines

    def _condition(self, seat: int, names: Sequence[str]) -> str:
        public = self.public
        if seat not in public.still_in:
            return "out"
        parts = [f"{public.health[seat]} of {self.table.full_health[seat]} health"]
        if seat in public.down:
            parts.append("down")
        if seat in public.outside:
            parts.append(f"outside the ring (count {public.counts[seat]} of {COUNT_OUT})")
        for holder, target, card in public.holds:
            if seat == holder:
                parts.append(f"holding {names[target]} in {self.table.cards[card].name}")
            elif seat == target:
                parts.append(f"held by {names[holder]} in {self.table.title(card)}")
        hand, discards = public.hand_sizes[seat], len(public.discards[seat])
        pile = len(self.table.decks[seat]) - hand - len(self.face_up(seat))
        return f"{', '.join(parts)}; {hand} in hand, {pile} in the pile, {discards} discarded"


def view_of(s: Position, seat: int) -> LockupView:
    public = Public(
        s.to_move, s.ending, s.winners, s.turns, s.phase, s.active, s.still_in, s.down, s.outside, s.just_left,
        s.holds, s.attack, s.pin, s.rolling, s.dice, tuple(s.health), tuple(s.counts), tuple(s.discards),
        tuple(s.unshuffled), tuple(map(len, s.hands)),
    )  # fmt: skip
    return LockupView(s.table, seat, tuple(s.hands[seat]), public)
