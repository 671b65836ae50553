"""Rough worths for the bots, in cards of Arsenal. They read a card's data, and know no card by name."""

from collections.abc import Sequence
from functools import lru_cache

from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.effects import Act
from rules_engine.rumble.cards.model import Mode, RumbleCard

# What a card is worth to its owner in each place.
_PLACES = {
    "top": 1.0,
    "bottom": 1.0,
    "arsenal": 1.0,
    "hand": 2.2,
    "ring": 1.5,
    "this": 0.3,
    "ringside": 0,
    "removed": 0,
}
_FOR_EACH_POINT = {"damage": 0.8, "cost": -0.1, "reversal_cost": 0.15, "draws": 1.0, "slots": 0.2}
_FOR_EACH_POINT |= {"reversal_damage": -0.2, "fortitude": 0.15}
_SWITCHES = {"blank": -0.5, "cannot_play": -1.5, "skip_turn": -4.0}  # the others help, a little
_SPAN = {"this_turn": 1.5, "next_turn": 1.5, "in_ring": 3.0, "rest_of_match": 3.0}
_USUAL_TALLY = 2


def acts_worth(acts: Sequence[Act]) -> float:
    """To the effect's controller."""
    return sum(_act_worth(act) * {"you": 1, "each_player": 0.1}.get(act.who, -1) for act in acts)


def _act_worth(act: Act) -> float:
    """To the player whom it names."""
    match act:
        case fx.Move():
            found = 0 if act.source != "arsenal" else -0.8 if act.by == "you" and act.who != "you" else 0.8
            count = _USUAL_TALLY if act.until_level else act.count or 2
            return (_PLACES[act.to] - _PLACES[act.source] + found) * count * (_USUAL_TALLY if act.per else 1)
        case fx.Modify():
            each = _FOR_EACH_POINT[act.what] * act.by if act.by else _SWITCHES.get(act.what, 0.5)
            return each * _SPAN.get(act.lasts, 1.0) * (_USUAL_TALLY if act.per else 1)
        case fx.Choose():
            options = [acts_worth(option) for option in act.options]
            return max(options) if act.who == "you" else -min(options)
        case fx.Look():
            return 0.1 if act.who == "you" else -0.1
        case fx.Reorder():
            return 0.5 if act.who == "you" else -0.5
        case fx.CountOut() | fx.EndTurn():
            return -2.0
    return 0.0


def effect_worth(effect: fx.Effect) -> float:
    return acts_worth(effect.acts) + acts_worth(effect.pay)


@lru_cache(maxsize=4096)
def mode_worth(mode: Mode) -> float:
    text = 0.0
    for effect in mode.effects:
        worth = max(0.0, effect_worth(effect)) if effect.may or effect.pay else effect_worth(effect)
        text += worth * (0.5 if effect.conditions else 1) * (2 if effect.when in fx.FROM_RING else 1)
    return text + (0 if mode.type == "action" else mode.damage)


def holding_worth(card: RumbleCard, fortitude: int) -> float:
    """A card in hand: reversals most, and less the further its cost is out of reach."""
    return max(
        (mode_worth(mode) / 2 + (5 if mode.type == "reversal" else 1)) / (1 + max(0, mode.cost - fortitude) / 5)
        for mode in card.modes
    )
