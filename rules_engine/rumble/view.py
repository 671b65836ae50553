"""What one seat knows. Deck lists are open, so the hidden cards are the list less those that have been seen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from rules_engine.core import Rng, Scene, View
from rules_engine.rumble.engine import knowledge, modifiers
from rules_engine.rumble.engine.in_play import Step
from rules_engine.rumble.engine.player import Corner, PlayerZones
from rules_engine.rumble.engine.state import OpenFacts, RumbleState, RumbleTerms, public_of
from rules_engine.rumble.text.scenes import scene_of


def view_of(state: RumbleState, seat: int) -> "RumbleView":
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
    return RumbleView(state.terms, seat, tuple(corners), own.secret, public_of(state), tuple(state.stack))


def _peeked(player: PlayerZones, seat: int) -> tuple[tuple[int, str], ...]:
    return tuple(sorted((index, player.arsenal[index]) for index, mask in player.peeked.items() if mask >> seat & 1))


@dataclass(frozen=True, slots=True)
class RumbleView(View):
    """One seat's knowledge: a `Corner` for each player, and the parts of the state that are open to all."""

    terms: RumbleTerms = field(compare=False, repr=False)
    seat: int
    corners: tuple[Corner, ...]
    secret: tuple[str, ...]  # B4: the viewer's own choice
    public: OpenFacts
    stack: tuple[Step, ...]

    def sample(self, rng: Rng) -> RumbleState:
        state = RumbleState(self.terms, [self._deal(seat, rng) for seat in range(len(self.corners))])
        state.restore(self.public)
        state.stack += self.stack
        modifiers.refresh(state)
        return state

    def _deal(self, seat: int, rng: Rng) -> PlayerZones:
        corner, play, me = self.corners[seat], self.public.current, 1 << self.seat
        placed = [*corner.known, *corner.ringside, *corner.removed, *[mode.id for mode in corner.ring]]
        placed += [card for _, card in corner.peeked]
        if play and play.in_air and play.seat == seat:
            placed.append(play.mode.id)
        unseen = list((Counter(self.terms.arsenals[seat]) - Counter(placed)).elements())
        rng.shuffle(unseen)

        in_hand = corner.hand - len(corner.known)
        player = PlayerZones(unseen[in_hand:], corner.pre_match)
        player.hand = sorted((*corner.known, *unseen[:in_hand]))
        for card in corner.known if seat != self.seat else ():
            knowledge.enters_hand(player, card, me)
        for index, card in corner.peeked:
            player.arsenal.insert(index, card)
            player.peeked[index] = me
        player.ring, player.ringside, player.removed = list(corner.ring), list(corner.ringside), corner.removed
        player.in_ring = seat in self.public.circle
        player.fortitude = sum([mode.damage for mode in corner.ring])  # `refresh` adds any that text gives
        player.emptied_by, player.targeted_by, player.attacked_by = corner.blame
        if seat == self.seat:
            player.secret = self.secret
        elif seat in self.public.chosen:
            player.secret = (rng.choice(corner.pre_match),)
        return player

    def scene(self, names: Sequence[str]) -> Scene:
        return scene_of(self.terms, self.seat, self.corners, self.public, names)
