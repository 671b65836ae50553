"""Effects that the engine can run, but that could never do anything.

Only a deck's table is held to these. A game's record may hold such a card, and must still replay.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.effects import Effect

_ON_TURN = {*fx.MANEUVERS, "action"}
_FOR_REVERSALS = (
    'for reversals against this card write "reversal damage +2" or "reversal cost +2"; '
    'for a later reversal, end with "on reversal until used"'
)


class DeadEffect(NamedTuple):
    """Why an effect does nothing, and how to write it. One that is not `refused` gets a warning."""

    why: str
    hint: str
    refused: bool = True


def dead_parts(effect: Effect, card_type: str) -> Iterator[DeadEffect]:
    turn = _whose_turn(effect.when, card_type)
    if effect.when == "damaged" and "reversal" not in fx.expand_types(effect.card):
        turn = "theirs"
    links = [test.card for test in effect.conditions if test.test == "after"]
    if any(test.test == "after" and test.who == "you" for test in effect.conditions):
        why = '"after" asks about your own last card this turn, and you have played none at that time.'
        if turn in ("theirs", "over") and effect.when not in fx.TURN_ENDS:
            yield DeadEffect(why, 'write "target after" to ask about the attacker\'s last card')
        elif turn == "none" or effect.when == "start_of_turn":
            yield DeadEffect(why, 'write "ring has" to ask about a card that you played earlier')
    if any(not _ON_TURN & fx.expand_types(each) for each in (*links, *[effect.card] * (effect.when == "only_after"))):
        yield DeadEffect("Only a maneuver or an action counts as the last card.", "name one of those", refused=False)
    for act in fx.every_act(effect.acts):
        if isinstance(act, fx.Modify) and act.lasts != "this_card" and (dead := _dead_modifier(act, turn)):
            yield dead


def _whose_turn(when: str, card_type: str) -> str:
    """When an effect acts: on a turn of "yours", "theirs" or "either"; one that is "over"; or "none", before any."""
    if when == "end_of_pre_match" or (when == "success" and card_type in fx.PRE_MATCH):
        return "none"
    if when in fx.TURN_ENDS or (card_type == "reversal" and when not in fx.FROM_RING):
        return "over"
    return {"opponent_succeeds": "theirs", "damaged": "either", "in_ring": "either"}.get(when, "yours")


def _dead_modifier(modify: fx.Modify, turn: str) -> DeadEffect | None:
    what, lasts, named = modify.what, modify.lasts, fx.expand_types(modify.card)
    if lasts in ("next_card", "next_maneuver") and not named & _playable(modify, turn):
        counted = "a maneuver or an action" if lasts == "next_card" else "a maneuver"
        hint = _FOR_REVERSALS if "reversal" in named else 'name such a card after "on", or write "for next card"'
        return DeadEffect(f'The "{lasts.replace("_", " ")}" is always {counted}, and never fits the filter.', hint)
    if what in (*fx.ON_PLAYERS, "blank"):  # a blank also reaches cards in the Ring
        return None
    if not (reached := named & _playable(modify, turn)):
        hint = 'write "until used" or "for next turn", whichever has such a card played, or change the filter'
        if lasts == "next_turn":
            hint = 'reversals are played on the attacker\'s turn: write "for this turn", or start "in ring:"'
        return DeadEffect("That player can play no such card while it lasts.", hint, refused=False)
    if what == "damage" and reached == {"action"}:
        return DeadEffect("An action deals no damage.", "name a maneuver or a reversal", refused=False)
    if what not in ("damage", "cost", "cannot_play") and reached == {"reversal"}:
        why = "It reaches only reversals, which cannot be reversed and follow no card."
        return DeadEffect(why, 'write "cost" or "damage" for them, or name the cards that they stop', refused=False)
    return None


def _playable(modify: fx.Modify, turn: str) -> set[str]:
    """The types of card that the modifier's subject may play while it lasts."""
    if modify.lasts == "next_maneuver":
        return set(fx.MANEUVERS)
    if modify.lasts in ("next_card", "next_turn"):
        return _ON_TURN
    if modify.lasts != "this_turn" or turn == "either":
        return set(fx.PLAYED)
    if turn in ("over", "none"):
        return set()
    if modify.who == "each_player" or (turn == "theirs" and modify.who not in ("you", "target")):
        return set(fx.PLAYED)
    return _ON_TURN if (modify.who == "you") == (turn == "yours") else {"reversal"}
