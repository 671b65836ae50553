"""Looking at the top of an Arsenal, and putting those cards in a new order."""

from collections.abc import Sequence

from rules_engine.rumble.engine import knowledge
from rules_engine.rumble.engine.in_play import Refusal, immutable
from rules_engine.rumble.engine.state import RumbleQuestion, RumbleState


def look(state: RumbleState, seat: int, owner: int, count: int) -> range:
    """Only `seat` sees them. Return their indexes, top first."""
    player = state.players[owner]
    top = knowledge.show_top(player, seat, count)
    if state.events is not None and top:
        state.log("S2", "look", seat=seat, target=owner, at="top", count=len(top))
        state.log("S2", "see", seen_by=(seat,), seat=owner, cards=tuple(player.arsenal[i] for i in top))
    return top


def reorder(state: RumbleState, seat: int, owner: int, count: int) -> None:
    """Whoever else knew those cards no longer knows where each one lies."""
    top = look(state, seat, owner, count)
    if len(top) > 1:
        state.players[owner].peeked |= dict.fromkeys(top, 1 << seat)
        state.question = Reordering(seat, owner, len(top), 0)


@immutable
class Reordering(RumbleQuestion):
    """Which of `count` cards goes next, from the top down. It is asked even if all are alike, which is a secret."""

    owner: int
    count: int
    placed: int

    def moves(self, state: RumbleState) -> Sequence[str]:
        left = state.players[self.owner].arsenal[::-1][self.placed : self.count]
        return [f"pick {card}" for card in sorted(set(left))]

    def refusal(self, state: RumbleState, words: Sequence[str]) -> Refusal:
        return "S2", f"One of the cards still to be put back is to be picked, for place {self.placed + 1} from the top."

    def answer(self, state: RumbleState, move: str) -> None:
        arsenal = state.players[self.owner].arsenal
        card = arsenal.pop(arsenal.index(move[5:], len(arsenal) - self.count))
        arsenal.insert(len(arsenal) - self.placed, card)
        if self.placed + 2 < self.count:
            state.question = Reordering(self.seat, self.owner, self.count, self.placed + 1)
        else:
            state.log("S2", "reorder", seat=self.seat, target=self.owner, count=self.count)
