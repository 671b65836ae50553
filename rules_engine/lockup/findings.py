"""What a deck's data does to the rules. Each finding follows from the cards alone, with no game played."""

from collections import Counter
from collections.abc import Iterator

from rules_engine.core import Finding
from rules_engine.lockup.cards import (
    ATTACKS,
    MOST_STRIKES,
    PIN,
    REVERSAL,
    RING,
    SPECIAL,
    STRIKE,
    SUBMISSION,
    WEAK_UNDER,
    LockupDeck,
    Wrestler,
)
from rules_engine.lockup.odds import pin_chance


def findings(card_set: LockupDeck, max_turns: int) -> list[Finding]:
    owned: dict[str, Counter[str]] = {owner: Counter() for owner in ("", *card_set.wrestlers)}
    for card in card_set.cards.values():
        owned[card.wrestler][card.type] += card.count
    decks = {wrestler: owned[""] + owned[wrestler] for wrestler in card_set.wrestlers}
    in_play = {card.type for card in card_set.cards.values()}
    return [
        *(found for each in card_set.wrestlers.values() for found in _weak_spots(each, decks[each.id], in_play)),
        *_impossible_endings(card_set, decks, max_turns),
        _pin_odds(),
    ]


def _weak_spots(wrestler: Wrestler, deck: Counter[str], in_play: set[str]) -> Iterator[Finding]:
    name, cards = wrestler.name, (wrestler.id,)
    either = f'with "{wrestler.id}" or nothing in its wrestler column'
    if not deck[RING]:
        hint = f"add a ring card, {either}"
        if RING in in_play:
            message = f"{name} has no ring card, so once thrown out can never get back in unless a rival helps (L21)."
            yield Finding("no-ring-card", "warning", message, hint, cards)
        else:
            message = f"{name} has no ring card, but nobody else has one to throw them out with (L21)."
            yield Finding("no-ring-card", "note", message, hint, cards)
    if not deck[REVERSAL]:
        message = f"{name} has no reversal, so can never stop an attack (L7)."
        if SUBMISSION in in_play:
            message += " Any hold that is kept on finishes them (L13)."
        yield Finding("no-reversal", "warning", message, f"add a reversal, {either}", cards)
    if not any(deck[kind] for kind in ATTACKS):
        message = f"{name} has no strike, special move or submission, so can never attack (L5)."
        yield Finding("no-attack-card", "warning", message, f"add an attack card, {either}", cards)
    if wrestler.health < WEAK_UNDER:
        message = (
            f"{name} starts on {wrestler.health} health, which is under {WEAK_UNDER}, so every pin on them is rolled "
            f"with two dice, and succeeds {float(pin_chance(2)):.0%} of the time (L18)."
        )
        yield Finding("low-starting-health", "warning", message, f"start them well above {WEAK_UNDER}", cards)


def _impossible_endings(card_set: LockupDeck, decks: dict[str, Counter[str]], max_turns: int) -> Iterator[Finding]:
    cards, healths = card_set.cards.values(), [wrestler.health for wrestler in card_set.wrestlers.values()]
    types = {card.type for card in cards}
    damages = [card.damage for card in cards if card.type in ATTACKS]
    best_finish = max((card.damage for card in cards if card.type in (SPECIAL, SUBMISSION)), default=0)
    most_in_a_turn = min(MOST_STRIKES, max(deck[STRIKE] for deck in decks.values())) + best_finish
    too_tough = f"{max_turns} turns of the best attack cannot use up anyone's health (L23)", "lower the starting health"
    outlasts = most_in_a_turn * max_turns < min(healths)

    if not types & {STRIKE, SPECIAL}:
        yield _never("knockout", "the deck has no strike or special move (L17)", "add a strike or a special move")
    elif outlasts:
        yield _never("knockout", *too_tough)
    if SUBMISSION not in types:
        yield _never("submission", "the deck has no submission card (L23)", "add a submission card")
    elif outlasts:
        yield _never("submission", *too_tough)
    unless = ', unless down_after = "attack"' * (REVERSAL in types)
    if PIN not in types:
        yield _never("pinfall", "the deck has no pin card (L18)", "add a pin card")
    elif not damages:
        yield _never("pinfall", "with no attack card, nobody is ever down (L19)", "add a strike or a special move")
    elif min(damages) >= max(healths):
        yield _never(
            "pinfall", f"any hit puts a wrestler out, so nobody is ever down (L19){unless}", "raise the health"
        )
    elif not any(deck[PIN] and (deck[STRIKE] or deck[SPECIAL]) for deck in decks.values()):
        why = "nobody with a pin card has a strike or special move, and a wrestler in a hold cannot be pinned (L19)"
        why += f"{unless or ','} {'or' if unless else 'unless'} pick_up_when_held = false"
        yield _never("pinfall", why, "give one wrestler a pin card and a strike", "two-player match")
    if RING not in types:
        yield _never("count-out", "the deck has no ring card, so nobody leaves the ring (L20)", "add a ring card")


def _never(ending: str, why: str, hint: str, match: str = "match") -> Finding:
    return Finding("impossible-ending", "warning", f"No {match} can end by {ending}: {why}.", hint)


def _pin_odds() -> Finding:
    one, added, higher = (
        f"{float(chance):.4f} ({chance})" for chance in (pin_chance(1), pin_chance(2), pin_chance(2, "highest"))
    )
    message = (
        f"The exact chance of a pin is {one} with one die. Against a wrestler under {WEAK_UNDER} health it is "
        f'{added} with two dice added, or {higher} with the higher of two (strong_pin = "highest").'
    )
    return Finding("pin-odds", "note", message)
