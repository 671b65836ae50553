"""Multiplayer: how it differs from singles."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules_engine.rumble.engine import modifiers
from rules_engine.rumble.engine.pieces import Play, Refusal
from rules_engine.rumble.formats.singles import Fallen, Singles

if TYPE_CHECKING:
    from rules_engine.rumble.engine.state import RumbleState


@dataclass(frozen=True)
class Multiplayer(Singles):
    sides: tuple[int, ...]  # M1: for each seat, the first seat of its team
    first_fall: bool = False

    def cite(self, rule: str) -> str:
        return rule

    def opponents(self, state: "RumbleState", seat: int) -> tuple[int, ...]:
        """M1, M2: everyone but a partner, clockwise."""
        sides, side = self.sides, self.sides[seat]
        return tuple([other for other in state.clockwise(seat) if sides[other] != side])

    def why_no_target(self, state: "RumbleState", seat: int, target: int) -> Refusal:
        if target not in state.circle:
            return "M8", f"Seat {target} is out."
        return "M2", f"Seat {target} is not an opponent of seat {seat}."

    def follow_up_obstacle(self, state: "RumbleState", previous: Play, target: int | None) -> Refusal | None:
        """M4."""
        if previous.target is None:
            return None
        if previous.target not in state.circle:
            return "M4", "The target of the card before {card} is out."
        return None if target in (None, previous.target) else ("M4", "{card} must have the last card's target.")

    def reversers(self, state: "RumbleState", play: Play) -> tuple[int, ...]:
        """M3: only its target can reverse a maneuver. M10: anyone may reverse the rest, clockwise from the left."""
        if play.mode.is_maneuver and not play.ace and play.target is not None:
            return (play.target,)
        return state.clockwise(play.seat)[1:]

    def reactors(self, state: "RumbleState", play: Play) -> Sequence[int]:
        """M5: only whom it names. M2: a partner's reversal is no opponent's card."""
        return [seat for seat in super().reactors(state, play) if self.sides[seat] != self.sides[play.seat]]

    def next_player(self, state: "RumbleState") -> int:
        """M11: the player on the left, skipping those who are out."""
        return next(seat for seat in state.clockwise(state.active) if seat != state.active)

    def fall(self, state: "RumbleState", fallen: Fallen, ending: str) -> None:
        """M6: the first fall wins, if anyone can claim it; else the fallen are out."""
        if self.first_fall:
            claims = {
                seat: self.credit(state, seat, (by, state.players[seat].targeted_by), fallen)
                for seat, by in fallen.items()
            }
            for seat, claimant in claims.items():
                state.log("M6", "fall", seat=seat, by=claimant)
            if sides := {self.sides[claimant] for claimant in claims.values() if claimant is not None}:
                self.declare(state, "M6", ending, sides)
                return
        for seat in fallen:
            self.eliminate(state, seat)
        if len(sides := {self.sides[seat] for seat in state.circle}) < 2:
            self.declare(state, "M6", ending, sides)

    def credit(self, state: "RumbleState", seat: int, claims: Sequence[int | None], fallen: Fallen) -> int | None:
        """The first of them who is an opponent, and still in."""
        opponents = self.opponents(state, seat)
        return next((other for other in claims if other in opponents and other not in fallen), None)

    def declare(self, state: "RumbleState", rule: str, ending: str, sides: set[int]) -> None:
        """M1: a team wins together. With no one side to name, it is a draw."""
        if len(sides) == 1:
            state.finish(rule, ending, tuple(seat for seat, side in enumerate(self.sides) if side in sides))
        else:
            state.finish(rule, "draw")

    def eliminate(self, state: "RumbleState", seat: int) -> None:
        """M8: all their cards leave the game, their effects end, and so does their turn."""
        player, table = state.players[seat], state.table
        player.removed = table.arsenals[seat] + table.pre_match[seat]
        player.arsenal, player.hand, player.ring, player.ringside = [], [], [], []
        player.pre_match, player.shown, player.peeked = (), {}, {}
        player.in_ring, player.fortitude = False, 0
        if state.current and state.current.seat == seat:
            state.current = state.current.landed()
        state.circle = tuple(other for other in state.circle if other != seat)
        state.lasting = tuple(bonus for bonus in state.lasting if seat not in (bonus.owner, bonus.subject))
        state.turn_over |= seat == state.active
        modifiers.refresh(state)
        state.log("M8", "eliminated", seat=seat)
