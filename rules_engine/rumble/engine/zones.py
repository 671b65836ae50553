"""S2: cards moving between one player's zones, and Fortitude (S5) moving with them."""

from bisect import insort
from collections.abc import Sequence

from rules_engine.core import CHANCE, Rng
from rules_engine.rumble.cards.model import Mode
from rules_engine.rumble.engine import knowledge, modifiers
from rules_engine.rumble.engine.in_play import Refusal, immutable
from rules_engine.rumble.engine.knowledge import EVERYONE
from rules_engine.rumble.engine.player import PlayerZones
from rules_engine.rumble.engine.state import Chance, RumbleState

FACE_UP = ("ring", "ringside", "removed")


def enter_ring(state: RumbleState, seat: int, mode: Mode) -> None:
    """S5: it is the printed damage that counts."""
    player = state.players[seat]
    player.ring.append(mode)
    player.fortitude += mode.damage
    if mode.works_in_ring:
        modifiers.refresh(state)


def leave_ring(state: RumbleState, seat: int, mode: Mode) -> None:
    """M7: its Fortitude goes with it."""
    player = state.players[seat]
    del player.ring[len(player.ring) - 1 - player.ring[::-1].index(mode)]
    player.fortitude -= mode.damage
    if mode.works_in_ring:
        modifiers.refresh(state)


def leave_hand(player: PlayerZones, card: str, seen: int = EVERYONE) -> None:
    player.hand.remove(card)
    if player.shown and (card in player.shown or seen != EVERYONE):
        knowledge.leaves_hand(player, card, seen)


def take_end(player: PlayerZones, end: str) -> tuple[str, int]:
    """The Arsenal's top or bottom card, and who knew it."""
    if end == "top":
        card = player.arsenal.pop()
        return card, player.peeked.pop(len(player.arsenal), 0)
    seen = player.peeked.pop(0, 0)
    player.peeked = {index - 1: mask for index, mask in player.peeked.items()}
    return player.arsenal.pop(0), seen


def put(player: PlayerZones, to: str, card: str, seen: int) -> None:
    if to == "hand":
        insort(player.hand, card)
        if seen:
            knowledge.enters_hand(player, card, seen)
    elif to == "ringside":
        player.ringside.append(card)
    elif to == "removed":
        player.removed += (card,)
    elif to == "bottom":
        player.arsenal.insert(0, card)
        player.peeked = {index + 1: mask for index, mask in player.peeked.items()} | ({0: seen} if seen else {})
    else:  # on top, or to be shuffled in
        player.arsenal.append(card)
        if seen:
            player.peeked[len(player.arsenal) - 1] = seen


def move_from_end(state: RumbleState, seat: int, end: str, to: str, count: int, by: int, rule: str) -> None:
    """As many of `count` as there are. `by` is whose doing it is."""
    player = state.players[seat]
    cards: list[str] = []
    while count > 0 and player.arsenal:
        if player.peeked or end != "top":
            card, seen = take_end(player, end)
        else:
            card, seen = player.arsenal.pop(), 0
        put(player, to, card, seen)
        cards.append(card)
        count -= 1
    if cards:
        if state.events is not None:
            log_move(state, rule, seat, end, to, cards, EVERYONE if to in FACE_UP else (to == "hand") << seat)
        if not player.arsenal:
            state.format.arsenal_emptied(state, seat, by)


def draw(state: RumbleState, seat: int, count: int, rule: str) -> None:
    """S4: failing to is harmless."""
    move_from_end(state, seat, "top", "hand", count, seat, rule)


def pin(state: RumbleState, seat: int, by: int) -> None:
    """S14: they must overturn a card, and cannot."""
    state.log("S14", "pin", seat=seat, by=by)
    state.format.fall(state, {seat: by}, "pin")


def log_move(state: RumbleState, rule: str, seat: int, source: str, to: str, cards: Sequence[str], seen: int) -> None:
    """All are told how many cards moved. Which they were is a second event, if not all may know."""
    public = tuple(cards) if seen == EVERYONE else ()
    state.log(rule, "move", seat=seat, source=source, to=to, count=len(cards), cards=public)
    if not public:
        state.log(rule, "see", seen_by=knowledge.seats_in(seen, len(state.players)), seat=seat, cards=tuple(cards))


def shuffle(state: RumbleState, seat: int, rule: str) -> None:
    player = state.players[seat]
    player.peeked = {}
    if len(player.arsenal) > 1:
        state.question = Shuffling(CHANCE, seat, rule)


@immutable
class Shuffling(Chance):
    """The new order of an Arsenal."""

    owner: int
    rule: str

    def sample(self, state: RumbleState, rng: Rng) -> str:
        cards = state.players[self.owner].arsenal[:]
        rng.shuffle(cards)
        return f"shuffle {' '.join(cards)}"

    def allows(self, state: RumbleState, move: str) -> bool:
        verb, *cards = move.split(" ")
        return verb == "shuffle" and sorted(cards) == sorted(state.players[self.owner].arsenal)

    def refusal(self, state: RumbleState, words: Sequence[str]) -> Refusal:
        size = len(state.players[self.owner].arsenal)
        return self.rule, f"Seat {self.owner}'s Arsenal is to be shuffled: list just its {size} cards, top first."

    def answer(self, state: RumbleState, move: str) -> None:
        state.players[self.owner].arsenal = move.split(" ")[:0:-1]
        if state.events is not None:
            state.log(self.rule, "shuffle", seat=self.owner)
