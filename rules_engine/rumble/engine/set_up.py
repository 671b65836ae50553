"""S3: from the shuffle to the first turn."""

from collections.abc import Sequence

from rules_engine.core import CHANCE, Rng
from rules_engine.rumble.engine import modifiers, resolve, turn, zones
from rules_engine.rumble.engine.in_play import Refusal, immutable, play_of
from rules_engine.rumble.engine.state import Chance, RumbleQuestion, RumbleState

SLOTS = 5


def start(state: RumbleState) -> None:
    state.then(
        *[(zones.shuffle, seat, "S3") for seat in range(1, len(state.players))],
        (_take_seats,),
        (choose_first,),
        (_make_ready,),
        (turn.next_turn,),
    )
    zones.shuffle(state, 0, "S3")


def _take_seats(state: RumbleState) -> None:
    state.format.take_seats(state)


def seat_players(state: RumbleState, seating: Sequence[int], newcomers: Sequence[int]) -> None:
    for seat in newcomers:
        state.players[seat].in_ring = True
    state.seating = tuple(seating)
    state.set_circle(tuple([seat for seat in seating if state.players[seat].in_ring]))
    modifiers.refresh(state)


def choose_first(state: RumbleState) -> None:
    """S3, M9: the highest value starts, and a tie is settled at random."""
    values = {seat: state.terms.superstars[seat].value for seat in state.circle}
    best = max(values.values())
    highest = tuple(sorted([seat for seat, value in values.items() if value == best]))
    if len(highest) > 1:
        state.question = TieBreak(CHANCE, highest)
    else:
        _goes_first(state, highest[0], highest)


def _goes_first(state: RumbleState, seat: int, highest: tuple[int, ...]) -> None:
    state.active = seat
    state.log(
        state.format.cite("M9"), "first", seat=seat, value=state.terms.superstars[seat].value, tied=len(highest) > 1
    )


def _make_ready(state: RumbleState) -> None:
    make_ready(state, state.clockwise(state.active))


def make_ready(state: RumbleState, seats: tuple[int, ...]) -> None:
    """Pre-match cards, then hands, then end-of-pre-match effects. R3: a late entrant does the same."""
    state.then(
        *state.format.pre_match(seats),
        *[(_draw_hand, seat) for seat in seats],
        *[(_end_of_pre_match, seat) for seat in seats],
    )


def _draw_hand(state: RumbleState, seat: int) -> None:
    state.log("S3", "hand", seat=seat)
    zones.draw(state, seat, state.terms.superstars[seat].hand_size, "S3")


def _end_of_pre_match(state: RumbleState, seat: int) -> None:
    state.then(*resolve.triggers(state, seat, "end_of_pre_match", "S3"))


def offer_stage(state: RumbleState, stage: str, seat: int) -> None:
    venue_taken = stage == "venue" and "venue" in [mode.type for each in state.players for mode in each.ring]
    if _has_slot(state, seat) and not venue_taken:
        state.question = PreMatch(seat, stage)


def offer_rest(state: RumbleState, seats: tuple[int, ...], passes: int) -> None:
    """Round and round, until all pass in a row."""
    if passes < len(seats):
        later = (*seats[1:], seats[0])
        if _has_slot(state, seats[0]):
            state.question = PreMatch(seats[0], "", later, passes)
        else:
            offer_rest(state, later, passes + 1)


def _has_slot(state: RumbleState, seat: int) -> bool:
    left = state.players[seat].pre_match
    played = len(state.terms.pre_match[seat]) - len(left)
    return bool(left) and played < modifiers.allowance(state, seat, "slots", SLOTS)


def take_pre_match(state: RumbleState, seat: int, card: str) -> None:
    left = list(state.players[seat].pre_match)
    left.remove(card)
    state.players[seat].pre_match = tuple(left)


@immutable
class PreMatch(RumbleQuestion):
    """S3: which Pre-match card of this stage to play, if any."""

    stage: str  # "" for the rest
    later: tuple[int, ...] = ()
    passes: int = 0

    def moves(self, state: RumbleState) -> Sequence[str]:
        return [*state.terms.index.pre_match(state.players[self.seat].pre_match, self.stage), "pass"]

    def refusal(self, state: RumbleState, words: Sequence[str]) -> Refusal:
        wanted = f"a {self.stage.title()}" if self.stage else "a Pre-match card of no earlier stage"
        return "S3", f"Seat {self.seat} is to play {wanted} that they hold, or to pass."

    def answer(self, state: RumbleState, move: str) -> None:
        if not self.stage:
            state.stack.append((offer_rest, self.later, self.passes + 1 if move == "pass" else 0))
        if move != "pass":
            mode = state.cards[move[5:]].modes[0]
            take_pre_match(state, self.seat, mode.id)
            zones.enter_ring(state, self.seat, mode)
            if state.events is not None:
                state.log("S3", "pre_match", seat=self.seat, card=mode.id)
            if "success" in mode.at:
                state.then(*resolve.own_text(play_of(self.seat, mode, None, 0), "success", "S3"))


@immutable
class TieBreak(Chance):
    """Who goes first, among those with the highest value."""

    tied: tuple[int, ...]

    def sample(self, state: RumbleState, rng: Rng) -> str:
        return f"first {rng.choice(self.tied)}"

    def allows(self, state: RumbleState, move: str) -> bool:
        return any(move == f"first {seat}" for seat in self.tied)

    def refusal(self, state: RumbleState, words: Sequence[str]) -> Refusal:
        return "M9", f"Chance is to pick who is first, among seats {', '.join(map(str, self.tied))}."

    def answer(self, state: RumbleState, move: str) -> None:
        _goes_first(state, int(move[6:]), self.tied)
