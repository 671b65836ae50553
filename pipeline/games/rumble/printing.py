"""Rumble in print: each Superstar's deck as it is listed, and then the cards that are in no list."""

from collections import Counter
from collections.abc import Iterator, Mapping

from pipeline.build.game import Extra, GamePrinting, Item, Rulebook, item_key, options_of
from pipeline.deck.model import LoadedDeck
from pipeline.games.rumble.data import card_set
from pipeline.languages import CATALOGS
from rules_engine.core.messages import ENGLISH, Language
from rules_engine.rumble.cards.effects import TRAITS
from rules_engine.rumble.cards.model import CardSet, Mode, RumbleCard
from rules_engine.rumble.entry import INTERVAL
from rules_engine.rumble.text.card_text import rules_text
from rules_engine.rumble.text.phrases import TERMS, term

_WORDS = CATALOGS["rumble_print"]
_NOBODY = {"id": "", "name": ""}
# For each format's reference card, the rules that each of its points sums up.
_POINTS = {
    "singles": ("S4", "S5", "S6 S15", "S7", "S8 S9", "S14"),
    "multiplayer": ("M9 M11", "M2 M3 M4", "M3 M10", "M5 M13", "M7 M12", "M6 M8"),
    "battle_royal": ("B4", "B3", "B6", "B2", "B5", "B1 B2"),
    "royal_rumble": ("R2", "R3", "R3", "R3", "R4", "R1"),
}


class RumblePrinting(GamePrinting):
    takes_a_chapter = True

    def layout(self, deck: LoadedDeck) -> str:
        return "rumble"

    def items(self, deck: LoadedDeck, language: Language = ENGLISH) -> Iterator[Item]:
        cards = card_set(deck)
        superstars = _superstars(cards)
        language.stays_english("the effect text and subtypes of Rumble's cards")
        terms = {word: language.say(TERMS(word)) for word in TERMS.templates}
        values = {card.id: _values(card, superstars, terms) for card in cards.cards.values()}

        def item(card_id: str, copies: int, owner: str = "") -> Item:
            names = values[card_id] | {"owner": superstars.get(owner, _NOBODY)}
            face = "hybrid" if names["hybrid"] else None
            return Item(deck.by_id[card_id], copies, item_key(owner, card_id), names, owner or None, face)

        for owner in filter(cards.decks.__contains__, superstars):
            yield item(owner, deck.by_id[owner].count, owner)
            yield from (item(card_id, copies, owner) for card_id, copies in cards.decks[owner].items())
        listed = set(cards.decks).union(*cards.decks.values())
        yield from (item(card.id, card.count) for card in deck.cards if card.id not in listed)

    def extras(self, deck: LoadedDeck, language: Language = ENGLISH) -> Iterator[Extra]:
        from pipeline.games.rumble.rulebook import counter_count, formats_of

        def say(key: str) -> str:
            return language.say(_WORDS(key))

        def text(point: str) -> str:
            """As an option of the deck words it, if one does."""
            return say(next(key for key in (*(f"{point}_{each}" for each in chosen), f"{point}_text") if key in _WORDS))

        formats, chosen = formats_of(deck), [options_of(deck)[name] for name in ("win", "shared_fortitude")]
        for match in formats:
            points = tuple(
                {"heading": say(f"{match}_{number}"), "rules": rules, "text": text(f"{match}_{number}")}
                for number, rules in enumerate(_POINTS[match], 1)
            )
            values = {"match": match, "title": say(match), "subtitle": say(f"{match}_subtitle"), "points": points}
            yield Extra(f"reference {match}", f"{_WORDS(match)} reference", "reference", values)
        if "royal_rumble" in formats:
            yield Extra("track countdown", "Royal Rumble countdown", "countdown", {"turns": INTERVAL})
        yield Extra("track fortitude", "Fortitude counter", "fortitude", {}, counter_count(deck))

    def rulebook(self, deck: LoadedDeck) -> Rulebook:
        from pipeline.games.rumble.rulebook import rulebook_names
        from pipeline.rulebook.template import bundled_template

        return Rulebook(bundled_template("rumble"), rulebook_names(deck))


def _superstars(cards: CardSet) -> dict[str, dict[str, str]]:
    """Those who share a name are told apart by their ids, or their decks could not be sorted back."""
    found = [card for card in cards.cards.values() if card.type == "superstar"]
    uses = Counter(card.name for card in found)
    return {
        card.id: {"id": card.id, "name": card.name if uses[card.name] == 1 else f"{card.name} ({card.id})"}
        for card in found
    }


def _values(card: RumbleCard, superstars: Mapping[str, object], terms: Mapping[str, str]) -> dict[str, object]:
    first = card.modes[0]
    # On a hybrid, throw-out belongs to one mode, whose rules text says so.
    traits = card.traits if len(card.modes) > 1 else first.traits
    return {
        "mode": _mode(first, terms),
        "hybrid": _mode(card.modes[1], terms) if len(card.modes) > 1 else "",
        "damage": first.damage,
        "stun": first.stun,
        "subtypes": tuple(map(term, sorted(first.subtypes))),
        "traits": tuple(terms[trait] for trait in TRAITS if trait in traits),
        "logo": superstars.get(card.id if card.type == "superstar" else card.logo, _NOBODY),
        "hand_size": card.hand_size,
        "value": card.value,
    }


def _mode(mode: Mode, terms: Mapping[str, str]) -> dict[str, object]:
    return {"type": mode.type, "label": terms[mode.type], "cost": mode.cost, "rules": tuple(rules_text(mode))}


PRINTING = RumblePrinting()
