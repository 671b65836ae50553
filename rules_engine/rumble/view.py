"""What one seat knows. Deck lists are open, so the hidden cards are the list less those that have been seen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from rules_engine.core import Rng, Scene, View, as_typed
from rules_engine.rumble.cards.effects import Effect
from rules_engine.rumble.cards.model import Mode
from rules_engine.rumble.engine import knowledge, modifiers
from rules_engine.rumble.engine.pieces import Bonus, Play, Player, Question, Step

if TYPE_CHECKING:
    from rules_engine.rumble.engine.state import RumbleState
    from rules_engine.rumble.table import RumbleTable


class OpenFacts(NamedTuple):
    """The fields of a state that are open to all. `RumbleState` says what each means."""

    to_move: int
    ending: str | None
    winners: tuple[int, ...]
    turns: int
    question: Question | None
    seating: tuple[int, ...]
    circle: tuple[int, ...]
    active: int
    current: Play | None
    previous: Play | None
    lasting: tuple[Bonus, ...]
    used: tuple[tuple[int, Effect], ...]
    plays: int
    turn_over: bool
    in_effect: bool
    chosen: tuple[int, ...]
    rewards: tuple[int, ...]
    waiting: tuple[int, ...]
    next_entry: int
    overdue: int
    freed: tuple[int, ...]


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


_public_fields = attrgetter(*OpenFacts._fields)


def public_of(state: "RumbleState") -> OpenFacts:
    return OpenFacts._make(_public_fields(state))


def view_of(state: "RumbleState", seat: int) -> "RumbleView":
    own = state.players[seat]
    corners = [
        Corner(
            len(player.arsenal),
            len(player.hand),
            tuple(player.hand) if player is own else knowledge.known_hand(player, seat) if player.shown else (),
            _peeked(player, seat) if player.peeked else (),
            tuple(player.ring),
            tuple(player.ringside),
            player.removed,
            player.pre_match,
            player.fortitude,
            (player.emptied_by, player.targeted_by, player.attacked_by),
        )
        for player in state.players
    ]
    return RumbleView(state.table, seat, tuple(corners), own.secret, public_of(state), tuple(state.stack))


def _peeked(player: Player, seat: int) -> tuple[tuple[int, str], ...]:
    return tuple(sorted((index, player.arsenal[index]) for index, mask in player.peeked.items() if mask >> seat & 1))


@dataclass(frozen=True, slots=True)
class RumbleView(View):
    table: "RumbleTable" = field(compare=False, repr=False)
    seat: int
    corners: tuple[Corner, ...]
    secret: tuple[str, ...]  # B4: the viewer's own choice
    public: OpenFacts
    stack: tuple[Step, ...]

    def sample(self, rng: Rng) -> "RumbleState":
        state = self.table.empty_state([self._deal(seat, rng) for seat in range(len(self.corners))])
        state.restore(self.public)
        state.stack = list(self.stack)
        modifiers.refresh(state)
        return state

    def _deal(self, seat: int, rng: Rng) -> Player:
        corner, play, me = self.corners[seat], self.public.current, 1 << self.seat
        placed = [*corner.known, *corner.ringside, *corner.removed, *[mode.id for mode in corner.ring]]
        placed += [card for _, card in corner.peeked]
        if play and play.in_air and play.seat == seat:
            placed.append(play.mode.id)
        unseen = list((Counter(self.table.arsenals[seat]) - Counter(placed)).elements())
        rng.shuffle(unseen)

        in_hand = corner.hand - len(corner.known)
        player = Player(unseen[in_hand:], corner.pre_match)
        player.hand = sorted((*corner.known, *unseen[:in_hand]))
        for card in corner.known if seat != self.seat else ():
            knowledge.enters_hand(player, card, me)
        for index, card in corner.peeked:
            player.arsenal.insert(index, card)
            player.peeked[index] = me
        player.ring, player.ringside, player.removed = list(corner.ring), list(corner.ringside), corner.removed
        player.in_ring, player.fortitude = seat in self.public.circle, corner.fortitude
        player.emptied_by, player.targeted_by, player.attacked_by = corner.blame
        if seat == self.seat:
            player.secret = self.secret
        elif seat in self.public.chosen:
            player.secret = (rng.choice(corner.pre_match),)
        return player

    def scene(self, names: Sequence[str]) -> Scene:
        return Scene(self.seat, notes=[as_typed(line) for line in self.describe(names)])

    def describe(self, names: Sequence[str]) -> list[str]:
        from rules_engine.rumble.text.menus import describe

        return describe(self, names)
