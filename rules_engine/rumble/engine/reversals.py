"""Whether a reversal stops the card in play, from the hand (S7) or as it is overturned (S8)."""

from rules_engine.rumble.cards.model import Mode
from rules_engine.rumble.engine import modifiers
from rules_engine.rumble.engine.conditions import hold
from rules_engine.rumble.engine.in_play import Refusal
from rules_engine.rumble.engine.state import RumbleState


def obstacle(state: RumbleState, seat: int, mode: Mode, zone: str) -> Refusal | None:
    """None if it works. `zone` is hand or arsenal."""
    play = state.current
    assert play is not None
    for stopped, conditions in mode.stops:
        if play.mode.fits(stopped, play.damage, ace=play.ace) and (
            not conditions or hold(state, conditions, seat, play.seat, zone)
        ):
            break
    else:
        return ("S11", "{card} does not name that ACE.") if play.ace else ("S7", "{card} does not stop that card.")
    if zone in play.barred:
        return "S7", "The card in play cannot be reversed that way."
    if mode.requires and not hold(state, mode.requires, seat, play.seat):
        return "S15", "{card} has a requirement that is not met."
    if cost(state, seat, mode, zone) > state.fortitude_for(seat, mode):
        return state.format.fortitude_rule, "{card} costs more than its player's own Fortitude."
    return None


def cost(state: RumbleState, seat: int, mode: Mode, zone: str) -> int:
    play = state.current
    assert play is not None
    total = modifiers.cost(state, seat, mode, play.seat)
    if play.surcharges and not modifiers.is_restricted(mode):
        for where, amount in play.surcharges:
            if where in ("", zone):
                total += amount
    return max(0, total)
