"""S15, step 2: what a player may do on their turn, and why not the rest."""

from collections.abc import Sequence

from rules_engine.rumble.cards.model import Mode
from rules_engine.rumble.engine import card_moves, modifiers, resolve
from rules_engine.rumble.engine.card_index import named
from rules_engine.rumble.engine.conditions import hold
from rules_engine.rumble.engine.in_play import Refusal
from rules_engine.rumble.engine.state import RumbleState
from rules_engine.rumble.entry import MOST_ENTRANTS

_NO_TARGET = (None,)
_AT = {None: ""} | {seat: f" {seat}" for seat in range(MOST_ENTRANTS)}  # how a move ends, by its target


def turn_moves(state: RumbleState, seat: int) -> list[str]:
    player, cards, shared = state.players[seat], state.cards, state.format.shared_fortitude
    own = player.fortitude
    for_maneuvers = shared(state) if shared else own
    other_terms = "cost" in player.in_force or "cannot_play" in player.in_force
    discounts = other_terms and modifiers.has_discount(player)
    least, most = state.terms.index.least_fortitude, own if own > for_maneuvers else for_maneuvers
    moves, last = [], None
    for card in player.hand:
        if (least[card] > most and not discounts) or card == last:  # the hand is sorted, so copies lie together
            continue
        last = card
        for mode in cards[card].on_turn:
            if mode.cost <= (for_maneuvers if mode.is_maneuver else own) or discounts or "needs" in mode.at:
                for target in state.opponents[seat] if mode.has_target else _NO_TARGET:
                    # With no terms, only its printed cost could stand in its way.
                    if not ((mode.has_terms or other_terms) and card_obstacle(state, seat, mode, target)):
                        moves.append(mode.play + _AT[target])
    if "activate" in player.by_when:
        for mode in player.by_when["activate"]:
            assert mode.ability is not None
            for target in state.opponents[seat] if "target" in mode.ability.names else _NO_TARGET:
                if not ability_obstacle(state, seat, mode, target):
                    move = f"use {mode.id}{_AT[target]}"
                    if move not in moves:  # the Ring may hold copies
                        moves.append(move)
    moves.append("end")
    return moves


def card_obstacle(state: RumbleState, seat: int, mode: Mode, target: int | None) -> Refusal | None:
    if "only_after" in mode.at and (broken := _link_obstacle(state, seat, mode, target)):
        return broken
    if mode.requires and not hold(state, mode.requires, seat, target):
        return "S15", "{card} has a requirement that is not met."
    if "cannot_play" in state.players[seat].in_force and modifiers.is_barred(state, seat, mode, target):
        return "S15", "Another card's text bars {card} from being played."
    if modifiers.cost(state, seat, mode, target) > state.fortitude_for(seat, mode):
        return state.format.fortitude_rule, "{card} costs more than the Fortitude that its player has for it."
    return None


def _link_obstacle(state: RumbleState, seat: int, mode: Mode, target: int | None) -> Refusal | None:
    """S12: it must be the very next card, unless that is lifted. M4: it keeps the target even then."""
    previous = state.previous
    follows = previous is not None and previous.mode.fits(mode.at["only_after"][0].card, previous.damage)
    if not follows and not modifiers.on_card(state, seat, mode, target, "lift_only_after"):
        return "S12", "{card} does not follow the card that it needs."
    return state.format.follow_up_obstacle(state, previous, target) if previous else None


def ability_has_target(mode: Mode) -> bool:
    return mode.ability is not None and "target" in mode.ability.names


def ability_obstacle(state: RumbleState, seat: int, mode: Mode, target: int | None) -> Refusal | None:
    effect = mode.ability
    assert effect is not None
    if state.used and not resolve.has_uses_left(state, seat, mode, effect):
        return "S11", "The ability of {card} has been used as often as it may be this turn."
    if effect.conditions and not hold(state, effect.conditions, seat, target):
        return "S11", "The ability of {card} has a condition that is not met."
    if effect.pay and not card_moves.can_pay(state, seat, mode, effect.pay):
        return "S13", "The cost of the ability of {card} cannot be paid in full."
    return None


def ability(state: RumbleState, seat: int, card: str) -> Mode | None:
    for mode in state.players[seat].working:
        if mode.ability and mode.id == card:
            return mode
    return None


def why_not(state: RumbleState, seat: int, words: Sequence[str]) -> Refusal:
    if words[0] not in ("play", "use"):
        if words[0] == "reverse":
            return "S7", "There is nothing to reverse."
        return "S4", f"It is seat {seat}'s turn: play a card, use an ability, or end."
    mode, target = named(state.cards, words)
    if words[0] == "use":
        if (mode := ability(state, seat, words[1])) is None:
            return "S11", f"{{card}} gives seat {seat} no ability to use."
    elif words[1] not in state.players[seat].hand:
        return "S4", f"{{card}} is not in seat {seat}'s hand."
    elif mode is None:
        return "S10", f"Write {' or '.join(repr(each.play) for each in state.cards[words[1]].modes)}."
    elif mode.type == "reversal":
        return "S4", "{card} is a reversal, and is played only against another's card."

    if (ability_has_target(mode) if words[0] == "use" else mode.has_target) != (target is not None):
        return "M3", "{card} needs a target." if target is None else "{card} takes no target."
    if target is not None and target not in state.opponents[seat]:
        return state.format.why_no_target(state, seat, target)
    obstacle = (ability_obstacle if words[0] == "use" else card_obstacle)(state, seat, mode, target)
    return obstacle or ("S4", "{card} cannot be played now.")
