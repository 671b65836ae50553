"""Multiplayer: how it differs from singles."""

from collections.abc import Sequence
from dataclasses import replace

from rules_engine.rumble.engine import modifiers
from rules_engine.rumble.engine.in_play import Play, Refusal
from rules_engine.rumble.engine.match_format import Fallen
from rules_engine.rumble.engine.state import RumbleState
from rules_engine.rumble.formats.singles import SINGLES


def opponents(state: RumbleState, seat: int) -> tuple[int, ...]:
    """M1, M2: everyone but a partner, clockwise."""
    sides = state.terms.sides
    return tuple([other for other in state.clockwise(seat) if sides[other] != sides[seat]])


def why_no_target(state: RumbleState, seat: int, target: int) -> Refusal:
    if target not in state.circle:
        return "M8", f"Seat {target} is out."
    return "M2", f"Seat {target} is not an opponent of seat {seat}."


def follow_up_obstacle(state: RumbleState, previous: Play, target: int | None) -> Refusal | None:
    """M4."""
    if previous.target is None:
        return None
    if previous.target not in state.circle:
        return "M4", "The target of the card before {card} is out."
    return None if target in (None, previous.target) else ("M4", "{card} must have the last card's target.")


def reversers(state: RumbleState, play: Play) -> tuple[int, ...]:
    """M3: only its target can reverse a maneuver. M10: anyone may reverse the rest, clockwise from the left."""
    if play.mode.is_maneuver and not play.ace and play.target is not None:
        return (play.target,)
    return state.clockwise(play.seat)[1:]


def next_player(state: RumbleState) -> int:
    """M11: the player on the left, skipping those who are out."""
    return next(seat for seat in state.clockwise(state.active) if seat != state.active)


def fall(state: RumbleState, fallen: Fallen, ending: str) -> None:
    """M6: the first fall wins, if anyone can claim it; else the fallen are out."""
    if state.terms.options.win == "first_fall":
        claims = {
            seat: credit(state, seat, (by, state.players[seat].targeted_by), fallen) for seat, by in fallen.items()
        }
        for seat, claimant in claims.items():
            state.log("M6", "fall", seat=seat, by=claimant)
        if sides := {state.terms.sides[claimant] for claimant in claims.values() if claimant is not None}:
            declare(state, "M6", ending, sides)
            return
    for seat in fallen:
        eliminate(state, seat)
    if len(sides := {state.terms.sides[seat] for seat in state.circle}) < 2:
        declare(state, "M6", ending, sides)


def credit(state: RumbleState, seat: int, claims: Sequence[int | None], fallen: Fallen) -> int | None:
    """Who gets the credit for this seat's fall: the first of the claimants who is an opponent, and still in."""
    rivals = opponents(state, seat)
    return next((other for other in claims if other in rivals and other not in fallen), None)


def declare(state: RumbleState, rule: str, ending: str, sides: set[int]) -> None:
    """M1: a team wins together. With no one side to name, it is a draw."""
    if len(sides) == 1:
        state.finish(rule, ending, tuple(seat for seat, side in enumerate(state.terms.sides) if side in sides))
    else:
        state.finish(rule, "draw")


def eliminate(state: RumbleState, seat: int) -> None:
    """M8: all their cards leave the game, their effects end, and so does their turn."""
    player, terms = state.players[seat], state.terms
    player.removed = terms.arsenals[seat] + terms.pre_match[seat]
    player.arsenal, player.hand, player.ring, player.ringside = [], [], [], []
    player.pre_match, player.shown, player.peeked = (), {}, {}
    player.in_ring, player.fortitude = False, 0
    player.extra = 0
    if state.current and state.current.seat == seat:
        state.current = replace(state.current, in_air=False)
    state.set_circle(tuple(other for other in state.circle if other != seat))
    state.lasting = tuple(bonus for bonus in state.lasting if seat not in (bonus.owner, bonus.subject))
    state.freed += (seat,)
    state.turn_over |= seat == state.active
    modifiers.refresh(state)
    state.log("M8", "eliminated", seat=seat)


MULTIPLAYER = replace(
    SINGLES,
    cite=lambda rule: rule,
    opponents=opponents,
    why_no_target=why_no_target,
    follow_up_obstacle=follow_up_obstacle,
    reversers=reversers,
    next_player=next_player,
    fall=fall,
)
