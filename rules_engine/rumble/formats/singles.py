"""Singles: two players, and the base of every other format."""

from collections.abc import Sequence

from rules_engine.rumble.engine import set_up
from rules_engine.rumble.engine.card_index import STAGES
from rules_engine.rumble.engine.in_play import Play, Step
from rules_engine.rumble.engine.match_format import Fallen, MatchFormat
from rules_engine.rumble.engine.state import RumbleState

_IN_SINGLES = {"M3": "S15", "M5": "S15", "M9": "S3", "M12": "S2", "M13": "S13"}


def take_seats(state: RumbleState) -> None:
    seats = range(len(state.players))
    set_up.seat_players(state, seats, seats)


def pre_match(seats: tuple[int, ...]) -> list[Step]:
    """S3: in stages, taking turns."""
    stages: list[Step] = [(set_up.offer_stage, stage, seat) for stage in STAGES for seat in seats]
    return [*stages, (set_up.offer_rest, seats, 0)]


def reactors(state: RumbleState, play: Play) -> Sequence[int]:
    """M5: only whom the card names. M2: a partner's reversal is no opponent's card."""
    sides = state.terms.sides
    return () if play.target is None or sides[play.target] == sides[play.seat] else (play.target,)


def arsenal_emptied(state: RumbleState, seat: int, by: int) -> None:
    state.players[seat].emptied_by = by


def count_out(state: RumbleState, fallen: Fallen, by_text: bool) -> None:
    for seat, by in fallen.items():
        state.log("S14", "count_out", seat=seat, by=by, by_text=by_text)
    state.format.fall(state, fallen, "count_out")


def fall(state: RumbleState, fallen: Fallen, ending: str) -> None:
    """S14: if both fall, it is a draw."""
    left = tuple(seat for seat in state.circle if seat not in fallen)
    state.finish("S14", ending if left else "draw", left)


SINGLES: MatchFormat[RumbleState] = MatchFormat(
    cite=lambda rule: _IN_SINGLES.get(rule, rule),
    fortitude_rule="S5",
    take_seats=take_seats,
    pre_match=pre_match,
    opponents=lambda state, seat: (1 - seat,),
    why_no_target=lambda state, seat, target: ("S15", "The target must be the opponent."),
    follow_up_obstacle=lambda state, previous, target: None,
    reversers=lambda state, play: (1 - play.seat,),
    reactors=reactors,
    next_player=lambda state: 1 - state.active,
    reversal_damage=lambda state, play: play.damage,
    arsenal_emptied=arsenal_emptied,
    throw_out=lambda state, seat, by: None,
    count_out=count_out,
    fall=fall,
)
