"""Singles: the base of every format. Each method is a point at which a later format differs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from rules_engine.rumble.cards.model import Mode
from rules_engine.rumble.engine import set_up
from rules_engine.rumble.engine.pieces import Play, Refusal, Step

if TYPE_CHECKING:
    from rules_engine.rumble.engine.state import RumbleState

# Those who fall, each with whoever's doing it was.
Fallen = Mapping[int, int | None]

_IN_SINGLES = {"M3": "S15", "M5": "S15", "M9": "S3", "M12": "S2", "M13": "S13"}


@dataclass(frozen=True)
class Singles:
    fortitude_rule: ClassVar[str] = "S5"

    def cite(self, rule: str) -> str:
        """The rule of this format that covers what a multiplayer rule does."""
        return _IN_SINGLES.get(rule, rule)

    def take_seats(self, state: "RumbleState") -> None:
        seats = range(len(state.players))
        set_up.seat_players(state, seats, seats)

    def pre_match(self, seats: tuple[int, ...]) -> list[Step]:
        """S3: in stages, taking turns."""
        stages: list[Step] = [(set_up.offer_stage, stage, seat) for stage in set_up.STAGES for seat in seats]
        return [*stages, (set_up.offer_rest, seats, 0)]

    def opponents(self, state: "RumbleState", seat: int) -> tuple[int, ...]:
        return (1 - seat,)

    def why_no_target(self, state: "RumbleState", seat: int, target: int) -> Refusal:
        return "S15", "The target must be the opponent."

    def follow_up_obstacle(self, state: "RumbleState", previous: Play, target: int | None) -> Refusal | None:
        return None

    def reversers(self, state: "RumbleState", play: Play) -> tuple[int, ...]:
        return (1 - play.seat,)

    def reactors(self, state: "RumbleState", play: Play) -> Sequence[int]:
        """Whose Ring reacts to this card. A card with no target is against nobody."""
        return () if play.target is None else (play.target,)

    def next_player(self, state: "RumbleState") -> int:
        return 1 - state.active

    def fortitude(self, state: "RumbleState", seat: int, mode: Mode) -> int:
        return self.maneuver_fortitude(state, seat) if mode.is_maneuver else state.players[seat].fortitude

    def maneuver_fortitude(self, state: "RumbleState", seat: int) -> int:
        """S5."""
        return state.players[seat].fortitude

    def reversal_damage(self, state: "RumbleState", play: Play) -> int:
        """S7."""
        return play.damage

    def arsenal_emptied(self, state: "RumbleState", seat: int, by: int) -> None:
        state.players[seat].emptied_by = by

    def throw_out(self, state: "RumbleState", seat: int, by: int) -> None:
        """The trait does nothing here."""

    def pin(self, state: "RumbleState", seat: int, by: int) -> None:
        """S14: they must overturn a card, and cannot."""
        state.log("S14", "pin", seat=seat, by=by)
        self.fall(state, {seat: by}, "pin")

    def end_turn(self, state: "RumbleState") -> None:
        """S14: an empty Arsenal at the end of any turn is a count-out."""
        players = state.players
        if empty := {seat: players[seat].emptied_by for seat in state.circle if not players[seat].arsenal}:
            self.count_out(state, empty, by_text=False)

    def count_out(self, state: "RumbleState", fallen: Fallen, *, by_text: bool) -> None:
        for seat, by in fallen.items():
            state.log("S14", "count_out", seat=seat, by=by, by_text=by_text)
        self.fall(state, fallen, "count_out")

    def fall(self, state: "RumbleState", fallen: Fallen, ending: str) -> None:
        """S14: if both are, it is a draw."""
        left = tuple(seat for seat in state.circle if seat not in fallen)
        state.finish("S14", ending if left else "draw", left)

    def settle(self, state: "RumbleState") -> None:
        """Called as each effect ends."""

    def interlude(self, state: "RumbleState") -> Step | None:
        """Something to be done once the current card has resolved."""
        return None

    def arrival(self, state: "RumbleState") -> Step | None:
        """Something to be done between two turns."""
        return None
