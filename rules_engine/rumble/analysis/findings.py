"""The holes that a set opens: cards that can never be played or reversed, missing lead-ins, and loops."""

from collections.abc import Iterator, Mapping, Sequence

from rules_engine.core import Finding
from rules_engine.rumble.analysis.loops import loops
from rules_engine.rumble.analysis.potential import DeckPotential, could_fit, could_hold, modifiers_in
from rules_engine.rumble.cards import effects as fx
from rules_engine.rumble.cards.model import CardSet, Mode, RumbleCard
from rules_engine.rumble.text.phrases import a_card, term
from rules_engine.words import and_list


def findings(card_set: CardSet) -> list[Finding]:
    cards = card_set.cards
    listed = {card for deck in card_set.decks.values() for card in deck}
    used = [card for card in cards.values() if card.id in listed or card.id in card_set.decks]
    hostile = [act for act in modifiers_in(used) if act.who != "you"]
    decks = [DeckPotential(cards[superstar], deck, cards, hostile) for superstar, deck in card_set.decks.items()]
    found = [finding for deck in decks for finding in _unplayable(deck)]
    found += _reversals(decks, cards)
    found += loops(decks)
    if decks and (idle := [c for c in cards.values() if c.id not in listed and c.type != "superstar"]):
        names = and_list([card.name for card in idle])
        message = f"No deck list holds {names}, so no game tries {'it' if len(idle) == 1 else 'them'}."
        found.append(Finding("unlisted-card", "note", message, "add them to a deck list", tuple(c.id for c in idle)))
    return found


def _called(card: RumbleCard, mode: Mode) -> str:
    return f"{card.name} as {term(mode.type)}" if len(card.modes) > 1 else card.name


def _unplayable(deck: DeckPotential) -> Iterator[Finding]:
    whose = f"{deck.superstar.name}'s deck"
    is_lifter = any(act.what == "lift_only_after" for act in modifiers_in([deck.superstar]))  # then it is by design
    for card in deck.cards:
        for mode in card.modes:
            name, ids = _called(card, mode), (card.id, deck.superstar.id)
            if "only_after" in mode.at and not deck.can_follow(mode, deck.modes):
                wanted, hint = a_card(mode.at["only_after"][0].card), "add a lead-in, or take the follow-up out"
                message = f"{name} can be played only after {wanted}, and {whose} has no such card to play first (S12)."
                if not deck.has_lead_in(mode, deck.modes):
                    yield Finding("missing-lead-in", "warning", message, hint, ids)
                    continue
                if not is_lifter:
                    yield Finding("missing-lead-in", "note", f"{message} Only card text can lift that.", hint, ids)
            if mode in deck.playable or card.is_pre_match:
                continue
            if not deck.meets_requirements(mode):
                message = f"{name} has a requirement that {whose} can never meet."
                yield Finding("never-playable", "warning", message, 'change its "only if"', ids)
            elif deck.least_cost(mode) > deck.fortitude:
                most = f"{whose} can reach at most {deck.fortitude} Fortitude of its own"
                message = f"{name} costs {mode.cost}, and {most}, so in singles it can never be played (S5)."
                yield Finding("never-playable", "warning", message, "lower its cost, or add cheaper maneuvers", ids)
            else:
                message = f"{name} is a follow-up, and none of its lead-ins in {whose} can ever be played (S12)."
                yield Finding("never-playable", "warning", message, "mend the lead-ins first", ids)


def _stops(reversal: Mode, mode: Mode, damages: range, *, ace: bool = False) -> bool:
    return any(
        isinstance(act, fx.Reverse) and could_fit(act.card, mode, damages, ace=ace)
        for effect in reversal.at.get("reverse", ())
        if could_hold(effect.conditions)
        for act in effect.acts
    )


def _reversals(decks: Sequence[DeckPotential], cards: Mapping[str, RumbleCard]) -> Iterator[Finding]:
    """Any deck may meet any other, and itself."""
    damages: dict[Mode, range] = {}
    for deck in decks:
        for mode in deck.modes:
            if mode in deck.playable:
                span, known = deck.damages(mode), damages.get(mode)
                damages[mode] = range(min(span.start, known.start), max(span.stop, known.stop)) if known else span
    reversals = [mode for mode in damages if mode.type == "reversal"]
    attacks = [mode for mode in damages if mode.type != "reversal"]
    aces = list(dict.fromkeys(m for deck in decks for m in deck.modes if "activate" in m.at))
    for mode in attacks:
        if not _says_so(mode) and not any(_stops(reversal, mode, damages[mode]) for reversal in reversals):
            message = f"No reversal in any deck can stop {_called(cards[mode.id], mode)}."
            hint = f"add a reversal for {a_card(fx.Filter((mode.type,)))}, unless that is meant"
            yield Finding("never-reversed", "warning", message, hint, (mode.id,))
    for mode in reversals:
        stops_card = any(_stops(mode, attack, damages[attack]) for attack in attacks)
        if not stops_card and not any(_stops(mode, ace, range(1), ace=True) for ace in aces):
            message = f"The reversal {cards[mode.id].name} can stop no card in any deck, so it can never be played."
            yield Finding(
                "never-playable", "warning", message, 'give it an effect such as "reverse strike"', (mode.id,)
            )


def _says_so(mode: Mode) -> bool:
    """The card itself prints that it cannot be reversed."""
    always = [act for effect in mode.at.get("play", ()) if not (effect.conditions or effect.pay) for act in effect.acts]
    return fx.Modify("cannot_be_reversed") in always
