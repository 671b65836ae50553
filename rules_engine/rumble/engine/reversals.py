"""Whether a reversal stops the card in play, from the hand (S7) or as it is overturned (S8)."""

from rules_engine.rumble.cards.effects import Effect
from rules_engine.rumble.cards.model import Mode
from rules_engine.rumble.engine import card_moves, modifiers
from rules_engine.rumble.engine.conditions import bounded, hold
from rules_engine.rumble.engine.in_play import Refusal
from rules_engine.rumble.engine.state import RumbleState


def stopping_effect(state: RumbleState, seat: int, mode: Mode, zone: str) -> Effect | None:
    """The effect by which the reversal would stop the card in play: one that can be paid for, if there is one."""
    play, unpaid = state.current, None
    assert play is not None
    for stopped, effect in mode.stops:
        if stopped.by_fortitude:
            stopped = bounded(state, stopped, seat)
        if play.mode.fits(stopped, play.damage, play.ace) and (
            not effect.conditions or hold(state, effect.conditions, seat, play.seat, zone)
        ):
            if not effect.pay or card_moves.can_pay(state, seat, mode, effect.pay, held=zone == "hand"):
                return effect
            unpaid = effect
    return unpaid


def obstacle(state: RumbleState, seat: int, mode: Mode, zone: str) -> Refusal | None:
    """None if it works. `zone` is hand or arsenal."""
    play, effect = state.current, stopping_effect(state, seat, mode, zone)
    assert play is not None
    if effect is None:
        return ("S11", "{card} does not name that ACE.") if play.ace else ("S7", "{card} does not stop that card.")
    if zone in play.barred:
        return "S7", "The card in play cannot be reversed that way."
    if mode.requires and not hold(state, mode.requires, seat, play.seat):
        return "S15", "{card} has a requirement that is not met."
    if cost(state, seat, mode, zone) > state.fortitude_for(seat, mode):
        return state.format.fortitude_rule, "{card} costs more than its player's own Fortitude."
    if effect.pay and not card_moves.can_pay(state, seat, mode, effect.pay, held=zone == "hand"):
        return "S13", "The cost of reversing with {card} cannot be paid in full."
    if zone == "hand" and modifiers.is_barred(state, seat, mode, play.seat):
        return "S15", "Another card's text bars {card} from being played."
    return None


def cost(state: RumbleState, seat: int, mode: Mode, zone: str) -> int:
    play = state.current
    assert play is not None
    total = modifiers.cost(state, seat, mode, play.seat)
    if play.surcharges and not modifiers.is_restricted(mode):
        for where, amount in play.surcharges:
            if where in ("", zone):
                total += amount
    return total if total > 0 else 0
