"""A card's printed rules text, generated from the very effects that the engine runs."""

from collections.abc import Sequence

from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.effects import Effect
from rules_engine.rumble.cards.model import Mode, RumbleCard
from rules_engine.rumble.text.clauses import Voice
from rules_engine.rumble.text.phrases import ATTACK, a_card, condition, join, term
from rules_engine.words import capital

THROW_OUT = "Throw-out: in a Battle Royal or Royal Rumble, the target is out."


def rules_text(mode: Mode) -> list[str]:
    """A paragraph for each effect."""
    paragraphs = [effect_text(effect, mode) for effect in mode.effects]
    return [*paragraphs, THROW_OUT] if "throw_out" in mode.traits else paragraphs


def card_text(card: RumbleCard) -> str:
    """All of a card's rules text in one paragraph. Each mode of a hybrid goes under its type."""
    if len(card.modes) == 1:
        return " ".join(rules_text(card.modes[0]))
    return " ".join(f"As {term(mode.type)}: {' '.join(rules_text(mode))}" for mode in card.modes if rules_text(mode))


def option_text(acts: Sequence[fx.Act], when: str, mode: Mode) -> str:
    """One option of a choice, for a menu."""
    return capital(Voice(when, mode).sequence(acts))


def effect_text(effect: Effect, mode: Mode) -> str:
    """One effect of a mode, as a sentence or two."""
    voice, card_type = Voice(effect.when, mode), mode.type
    tests = join([condition(each, voice.target) for each in effect.conditions])
    if effect.when == "only_after":
        return f"Play only after {a_card(effect.card)}."
    if effect.when == "only_if":
        return f"{'Works' if card_type == 'reversal' else 'Play'} only if {tests}."
    if isinstance(effect.acts[0], fx.Reverse):
        price = f" To do so, you must first {join([voice.clause(each) for each in effect.pay])}." if effect.pay else ""
        return f"{capital(voice.sequence(effect.acts))}{f', but only if {tests}' if tests else ''}.{price}"

    label, opening = _opening(effect, card_type)
    if tests:
        opening.append(f"{'as long as' if effect.when == 'in_ring' else 'if'} {tests}")
    optional = effect.may or (effect.when == "activate" and card_type == "superstar")
    if effect.pay:
        cost = join([voice.clause(each) for each in effect.pay])
        body = f"you may {cost}. If you do, {voice.sequence(effect.acts)}"
    else:
        body = voice.optional(effect.acts) if optional else voice.sequence(effect.acts)
    return f"{label}{capital(', '.join((*opening, body)))}."


def _opening(effect: Effect, card_type: str) -> tuple[str, list[str]]:
    """A label that ends in a colon, and the phrases that open the sentence."""
    times = {None: "", 1: "once", 2: "twice"}.get(effect.limit, f"{effect.limit} times")
    if effect.when == "activate":
        if card_type == "superstar":
            return "", [f"{times} on each of your turns" if times else "on your turn"]
        return f"ACE{f' ({times} a turn)' if times else ''}: ", []
    card, whenever = (
        a_card(effect.card, "card" if effect.when == "damaged" else ATTACK),
        "when" if times else "whenever",
    )
    # A bonus on success comes too late to count against a reversal, so it must not read like one from step 3.
    on_success = "when this succeeds" if any(map(fx.is_part_of_play, effect.acts)) else ""
    phrase = {
        "after_damage": "after this deals its damage",
        "start_of_turn": "at the start of your turn",
        "end_of_turn": "at the end of your turn",
        "end_of_this_turn": "at the end of this turn",
        "end_of_pre_match": "at the end of the pre-match",
        "you_succeed": f"{whenever} you succeed with {card}",
        "opponent_succeeds": f"{whenever} an opponent succeeds against you with {card}",
        "damaged": f"after you take the full damage of an opponent's {card.removeprefix('a ').removeprefix('an ')}",
        "success": "when you play this" if card_type in fx.PRE_MATCH else on_success,
    }.get(effect.when, "")
    # A Superstar or a Pre-match card is always there, so it need not say so.
    label = "In your Ring: " if effect.when in fx.FROM_RING and card_type in fx.PLAYED else ""
    return label, [each for each in (times and f"{times} a turn", phrase) if each]
