"""Whether an effect makes sense on its card, so that no card prints a sentence that the engine would not act on."""

from collections.abc import Iterator
from functools import cache

from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.effects import Act, Effect, EffectError

_ZONE_OF = {"top": "arsenal", "bottom": "arsenal", "this": "ring"}
_ATTACKS = {*fx.MANEUVERS, "maneuver", "action"}
_ON_SUCCESS = ("you_succeed", "opponent_succeeds")
_NO_TARGET = ("start_of_turn", "end_of_turn", "end_of_pre_match", "in_ring")
_AS_M13 = 'it plays as written; to follow the rule instead, write "opponent" for whom it hits'
_LASTING = 'say how long it lasts, such as "for next maneuver", or start the effect with "in ring:"'


def check_sense(effect: Effect, card_type: str) -> None:
    """Raise EffectError for the first thing that is amiss."""
    for why, hint in _faults(effect, card_type):
        raise EffectError(why, hint)


def scope_fault(effect: Effect, card_type: str, throws_out: bool) -> tuple[str, str] | None:
    """M13: how the effect's own scope differs from the rule's, and a hint. A target that the game supplies is fine."""
    about_others = [act for act in fx.every_act(effect.acts) if act.who != "you"]
    whos = {act.who for act in about_others}
    if fx.chooses_about_opponent(effect.acts):
        if whos & {"each_opponent", "each_player"}:
            return "hits every opponent, though an effect that needs a choice usually hits one", _AS_M13
        return None
    supplied = effect.when in fx.REACTIONS or (effect.when in fx.OWN_TEXT and (card_type != "action" or throws_out))
    if "chosen_opponent" in whos or ("target" in whos and not supplied):
        return "hits one opponent, though an effect that needs no choice usually hits all", _AS_M13
    return None


@cache
def _whens(card_type: str) -> tuple[str, ...]:
    if card_type == "superstar":
        return fx.FROM_RING
    if card_type in fx.PRE_MATCH:
        return ("success", *fx.FROM_RING)
    barred = {"action": ("after_damage",), "reversal": ("only_after",)}.get(card_type, ())
    return tuple(when for when in (*fx.WHENS, "only_after", "only_if") if when not in ("end_of_pre_match", *barred))


def _faults(effect: Effect, card_type: str) -> Iterator[tuple[str, str]]:
    when, kind = effect.when, card_type.replace("_", " ")
    if when not in _whens(card_type):
        if when in ("play", "success"):
            yield f"A card of type {kind} needs to say when this happens.", 'start with "in ring:" or "start of turn:"'
        yield f'"{when.replace("_", " ")}" never happens to a card of type {kind}.', "change the type, or the timing"
    if "target" in effect.names and (when in _NO_TARGET or (when == "success" and card_type in fx.PRE_MATCH)):
        hits = any(act.who == "target" for act in fx.every_act(effect.acts))
        hint = 'write "opponent", "chosen opponent" or "each opponent"' if hits else "test or count your own cards"
        yield "There is no target at that time.", hint
    if effect.card is not fx.ANY and when not in (*fx.REACTIONS, "only_after"):
        yield "Only a reaction names the card that sets it off.", 'use "you succeed with" or "opponent succeeds with"'
    if when in _ON_SUCCESS and not set(effect.card.types) <= _ATTACKS:
        yield "Only maneuvers and actions succeed.", "name one of those"
    if effect.limit and when not in (*fx.REACTIONS, "activate"):
        yield "Only an ability or a reaction has a limit a turn.", 'start with "activate", or drop the limit'
    if when == "in_ring" and (effect.may or effect.pay or not all(isinstance(a, fx.Modify) for a in effect.acts)):
        yield '"in ring" takes only modifiers, with nothing to choose or pay.', 'use "start of turn" or "activate"'
    acts, filters = list(fx.every_act(effect.acts)), list(fx.every_filter(effect))
    if any("ace" in each.types for each in filters) and not isinstance(
        effect.acts[0] if effect.acts else None, fx.Reverse
    ):
        yield 'Only "reverse" can name an ACE.', "name a type of card"
    if when == "play" and not all(map(fx.is_part_of_play, acts)):
        yield "It mixes changes to the card as it is played with the card's text.", 'part them with ";"'
    bounded = [act.card for act in acts if isinstance(act, fx.Move | fx.Reverse)]
    if any(each.by_fortitude and not any(each is other for other in bounded) for each in filters):
        yield "Fortitude bounds only the cards that an effect moves or reverses.", "write a number here"
    if any(each.zone in ("hand", "arsenal") and each.card is not fx.ANY for each in fx.every_tally(effect.acts)):
        yield "Cards in a hand or an Arsenal are hidden, so only their number counts.", 'write "for each card in …"'
    options = [option for act in acts if isinstance(act, fx.Choose) for option in act.options]
    for run in (effect.acts, *options):
        for before, act in zip((None, *run), run, strict=False):
            if not isinstance(act, fx.Move) or not act.as_many:
                continue
            if not isinstance(before, fx.Move):
                yield '"as many" needs a move just before it.', 'write it like "discard up to 2, draw as many"'
            elif act.who.startswith("each_") and before.who.startswith("each_"):
                yield '"as many" is one number, and not one for each player.', 'write "target" or "chosen opponent"'
    yield from _cost_faults(effect)
    yield from _condition_faults(effect, card_type)
    for act in (*effect.pay, *acts):
        yield from _act_faults(act, effect, card_type)


def _cost_faults(effect: Effect) -> Iterator[tuple[str, str]]:
    varies = any(cost.up_to or cost.per or cost.as_many or cost.until_level for cost in effect.pay)
    if varies or any(cost.who != "you" or cost.count is None for cost in effect.pay):
        yield "A cost is a fixed number of your own cards.", 'write it like "pay discard 2"'
    if effect.when == "play" and any(cost.source == "this" for cost in effect.pay):
        yield "The card is not yet in the Ring, so it cannot pay with itself.", "pay with other cards"
    zones = [_ZONE_OF.get(cost.source, cost.source) for cost in effect.pay]
    if len(set(zones)) < len(zones):
        yield "Two parts of the cost take cards from the same zone.", "join them into one"


def _condition_faults(effect: Effect, card_type: str) -> Iterator[tuple[str, str]]:
    reverses = any(isinstance(act, fx.Reverse) for act in effect.acts)
    for condition in effect.conditions:
        if condition.test == "from" and not reverses:
            yield '"from" limits where a reversal works from.', 'write it like "if from hand: reverse strike"'
        in_reversal = card_type == "reversal" and effect.when in (*fx.OWN_TEXT, "only_if")
        answers = in_reversal or effect.when in ("opponent_succeeds", "damaged")
        if (condition.test, condition.who) == ("after", "target") and not answers:
            yield "The target has played no card on your turn.", 'write "if after" for your own last card'
        if condition.test == "reversed" and (not in_reversal or effect.when in ("only_if", *fx.TURN_ENDS) or reverses):
            yield '"reversed" belongs in the text of a reversal.', 'write it like "if reversed strike: draw 1"'


def _act_faults(act: Act, effect: Effect, card_type: str) -> Iterator[tuple[str, str]]:
    if isinstance(act, fx.Reverse | fx.CopyDamage) and (card_type != "reversal" or effect.when != "play"):
        yield "Only a reversal, as it is played, can do that.", "make it a reversal, in an effect of its own"
    if isinstance(act, fx.Reverse):
        if effect.may or effect.acts != (act,):
            yield '"reverse" stands alone in its effect, with at most "if" and "pay".', 'part it from the rest with ";"'
        if not set(act.card.types) <= {*_ATTACKS, "ace"}:
            yield "Only maneuvers, actions and ACEs can be reversed.", "name one of those"
    elif isinstance(act, fx.Move):
        yield from _move_faults(act, card_type)
    elif isinstance(act, fx.Modify):
        yield from _modify_faults(act, effect, card_type)
    elif isinstance(act, fx.Look) and act.at == "hand" and act.who == "you":
        yield "You can always see your own hand.", 'write "look at target hand"'
    elif isinstance(act, fx.Choose) and act.who in ("each_opponent", "each_player"):
        yield "One player makes a choice.", 'write "choose" or "target chooses"'
    elif isinstance(act, fx.EndTurn) and (
        effect.when == "end_of_pre_match" or (effect.when == "success" and card_type in fx.PRE_MATCH)
    ):
        yield "There is no turn to end before the match.", "drop it"
    elif isinstance(act, fx.EndTurn) and effect.when in fx.TURN_ENDS:
        yield "The turn is ending already.", "drop it"


def _fixed(effect: Effect, act: Act, name: str) -> Iterator[tuple[str, str]]:
    """These decide whether a card may be played, so they can wait for no answer."""
    if effect.may or effect.pay or effect.acts != (act,):
        yield f'{name} stands alone in its effect, with at most an "if".', 'part it from the rest with ";"'


def _move_faults(move: fx.Move, card_type: str) -> Iterator[tuple[str, str]]:
    unseen = move.source in ("top", "bottom")
    same_zone = _ZONE_OF.get(move.source, move.source) == _ZONE_OF.get(move.to, move.to)
    if same_zone and {move.source, move.to} != {"top", "bottom"}:
        yield "The cards would stay in the zone where they are.", "name another place to move them to"
    if move.source == "this" and (card_type == "superstar" or move != fx.Move("this", move.to)):
        yield '"this" moves one card, itself, and never a Superstar.', 'write it like "move this to ringside"'
    if move.source == "this" and card_type in fx.PRE_MATCH and move.to != "removed":
        yield "A Pre-match card that leaves the Ring leaves the game.", 'write "move this to removed"'
    if move.source == "ring" and move.to != "removed" and not set(move.card.types).isdisjoint(fx.PRE_MATCH):
        yield "A Pre-match card that leaves the Ring leaves the game.", 'move it "to removed"'
    if unseen and (move.card is not fx.ANY or move.by == "random" or move.count is None):
        yield "Cards come off an end of the Arsenal unseen, and by number.", 'give a number alone, or use "search"'
    if move.source == "arsenal" and move.by == "random":
        yield "A search is not at random.", 'drop "at random", or take the cards from the "top"'
    if (move.as_many or move.until_level) and (move.per or move.up_to):
        yield "That count is settled already.", 'drop "up to" and "for each"'
    if move.until_level and (move.source != "ring" or move.who == "you" or move.by != "owner"):
        hint = 'write it like "each player moves maneuvers from ring to ringside until level"'
        yield '"until level" has another player, or each player, pick cards out of their own Ring.', hint
    if move.per and move.count is None:
        yield '"for each" multiplies a number.', 'write a number in place of "all"'
    if move.up_to and (move.count is None or move.by == "random"):
        yield '"up to" needs a number, and someone to choose.', 'drop "up to"'
    if move.by == "random" and move.source == "hand" and move.card is not fx.ANY:
        yield "A card taken blind from a hand can be of any kind.", 'drop the filter, or "at random"'


def _modify_faults(modify: fx.Modify, effect: Effect, card_type: str) -> Iterator[tuple[str, str]]:
    what, lasts = modify.what, modify.lasts
    if what == "skip_turn" and (lasts != "next_turn" or effect.when == "in_ring"):
        yield "Only a next turn can be skipped, and once.", 'write it like "opponent skips next turn"'
    if (lasts == "in_ring") != (effect.when == "in_ring"):
        yield 'A modifier lasts while in the Ring just when its effect starts "in ring:".', "drop one or the other"
    if modify.zone and what not in ("reversal_cost", "cannot_be_reversed"):
        yield '"from" says where a reversal comes from.', 'use it with "reversal cost" or "cannot be reversed"'
    if modify.against_you and (modify.who == "you" or what in ("cost", "lift_only_after", *fx.ON_PLAYERS)):
        yield '"against you" changes an opponent\'s card once it has named you.', 'drop "against you"'
    if what == "slots" and (lasts != "in_ring" or card_type not in ("superstar", *fx.PRE_MATCH)):
        yield "Only a Superstar or a Pre-match card in the Ring changes slots.", 'write "in ring: slots +1"'
    if what == "draws" and not (
        lasts in ("next_turn", "rest_of_match", "in_ring") or (lasts == "this_turn" and effect.when == "start_of_turn")
    ):
        yield "That turn's draw would be over.", 'write "for next turn", or start the effect with "in ring:"'
    if what in ("fortitude", "cannot_play") and lasts in ("this_card", *fx.ONE_USE):
        yield "That lasts for a time, not for a card.", 'write "for this turn" or "for next turn", or start "in ring:"'
    if what == "fortitude" and modify.by < 0:
        yield "Fortitude can only be added to.", f'write "cost +{-modify.by}" to make cards dearer'
    if what == "fortitude" and lasts == "in_ring" and (effect.conditions or modify.per):
        yield 'Lasting Fortitude takes no "if" or "for each".', 'write "in ring" and "cost", such as "cost -2"'
    if what == "cannot_play" and not set(modify.card.types) <= {*fx.PLAYED, "maneuver"}:
        yield "Only maneuvers, actions and reversals can be barred.", 'name one of those, or use "slots"'
    if what in fx.ON_PLAYERS and modify.card is not fx.ANY:
        yield f'"{what.replace("_", " ")}" is about players, not cards.', "drop the filter"
    if what == "blank" and lasts == "in_ring" and effect.conditions:
        yield 'A lasting "blank" takes no "if".', "drop the condition"
    if lasts == "this_card":
        yield from _this_card_faults(modify, effect, card_type)


def _this_card_faults(modify: fx.Modify, effect: Effect, card_type: str) -> Iterator[tuple[str, str]]:
    what = modify.what
    own_success = effect.when == "success" and card_type in (*fx.MANEUVERS, "reversal")
    in_time = effect.when == "play" or (what == "damage" and (own_success or effect.when in _ON_SUCCESS))
    if what == "damage" and card_type == "action" and effect.when == "success":
        yield "An action deals no damage.", _LASTING
    if not in_time or modify.who != "you" or modify.card is not fx.ANY or what == "blank":
        yield "The modifier has no card to change.", _LASTING
    if effect.when == "play":
        if what in ("cost", "lift_only_after"):
            yield from _fixed(effect, modify, "A change to what the card needs")
        if what == "damage" and card_type == "action":
            yield "An action deals no damage.", _LASTING
        if what in ("reversal_cost", "reversal_damage", "cannot_be_reversed") and card_type == "reversal":
            yield "A reversal cannot be reversed anyway.", _LASTING
