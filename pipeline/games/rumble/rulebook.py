"""The names for Rumble's rulebook, from one set's own cards."""

from collections import Counter
from functools import partial

from pipeline.build.game import item_key, options_of
from pipeline.deck.model import LoadedDeck
from pipeline.games.rumble.data import DATA, card_set
from pipeline.games.rumble.entry_tracker import tracker
from pipeline.games.rumble.rulebook_examples import RING_CAP, entrances, table_in_play, worked_examples
from pipeline.games.rumble.words import RULE_WORDS
from rules_engine.core import Rules, SetupError
from rules_engine.rumble.cards.effects import PLAYED, PRE_MATCH
from rules_engine.rumble.cards.model import CardSet, RumbleCard
from rules_engine.rumble.cards.snapshot import read_set
from rules_engine.rumble.entry import MOST_ENTRANTS
from rules_engine.rumble.game import GAME
from rules_engine.rumble.options import MATCHES
from rules_engine.rumble.rules import RULES
from rules_engine.rumble.text.card_text import card_text
from rules_engine.rumble.text.phrases import TERMS
from rules_engine.rumble.text.words import PILES

MOST_LISTS = 30  # enough for the largest Royal Rumble
_FEWEST_COUNTERS = 4
# The phrases that the book explains only if a card's text has one of these.
_PHRASES = {
    "succeeds": ("When this succeeds",),
    "price": ("you must first",),
    "cannot_play": ("not play", "can play"),
    "skip": ("skip",),
}


def rulebook_names(deck: LoadedDeck) -> dict[str, object]:
    snapshot = DATA.snapshot(deck)
    cards = read_set(snapshot)
    owners = [card.id for card in deck.cards if card.id in cards.decks]
    listed = set(owners).union(*cards.decks.values())
    options, formats, language = options_of(deck), formats_of(deck), deck.language
    texts = " ".join(map(card_text, cards.cards.values()))
    return {
        "deck_count": len(owners),
        "listed_count": sum(deck.by_id[owner].count + sum(cards.decks[owner].values()) for owner in owners),
        "spare_count": sum(card.count for card in deck.cards if card.id not in listed),
        "counters": counter_count(deck),
        "own_look": deck.look not in (None, "rumble"),  # then the icons, and where things stand, are not known
        "phrases": [key for key, signs in _PHRASES.items() if any(sign in texts for sign in signs)],
        "term": TERMS,
        "pile": PILES,
        "samples": _samples(cards),
        "examples": worked_examples(snapshot, cards.cards, formats, options, language),
        "options": options,
        "formats": formats,
        "moment": table_in_play(snapshot),
        "ring_cap": options["ring_cap"] or RING_CAP,
        "entrances": entrances(snapshot, options, language) if "royal_rumble" in formats else None,
        "lists": [_deck_list(cards, owner) for owner in owners[:MOST_LISTS]],
        "sections": partial(RULE_WORDS.sections, _rules(deck), language),
        "tracker": partial(tracker, None, language),
    }


def formats_of(deck: LoadedDeck) -> tuple[str, ...]:
    """The format that the deck's options ask for, after those that it builds on. All four if they ask for none."""
    return MATCHES[: len({rule.section for rule in _rules(deck)})]


def counter_count(deck: LoadedDeck) -> int:
    """A Fortitude counter for each who can be wrestling at once with the set's decks, which may be printed twice."""
    seats = 2 if formats_of(deck) == MATCHES[:1] else options_of(deck)["ring_cap"] or MOST_ENTRANTS
    return min(seats, max(_FEWEST_COUNTERS, len(card_set(deck).decks)))


def _rules(deck: LoadedDeck) -> Rules:
    try:
        return GAME.rules_for(deck.settings.options)
    except SetupError:  # options that do not go together, which `verify` reports
        return RULES


def _samples(cards: CardSet) -> dict[str, dict[str, object]]:
    """A card of each sort that the set has, to picture."""
    every = list(cards.cards.values())
    single = [card for card in every if len(card.modes) == 1]
    sorts = {
        "superstar": [card for card in single if card.type == "superstar"],
        "maneuver": [card for card in single if card.modes[0].is_maneuver],
        "action": [card for card in single if card.type == "action"],
        "reversal": [card for card in single if card.type == "reversal"],
        "pre_match": [card for card in single if card.is_pre_match],
        "hybrid": [card for card in every if len(card.modes) > 1],
    }
    return {sort: _sample(cards, max(found, key=_features)) for sort, found in sorts.items() if found}


def _features(card: RumbleCard) -> int:
    """A sample should have much to point at."""
    mode = card.modes[0]
    return bool(mode.stun) + bool(mode.subtypes) + all(each.effects for each in card.modes)


def _sample(cards: CardSet, card: RumbleCard) -> dict[str, object]:
    owner = next((owner for owner, counts in cards.decks.items() if card.id in counts), "")
    mode = card.modes[0]
    numbers = {"cost": mode.cost, "damage": mode.damage, "stun": mode.stun, "hand": card.hand_size, "value": card.value}
    return {"key": item_key(owner, card.id), "name": card.name, "types": [TERMS(m.type) for m in card.modes], **numbers}


def _deck_list(cards: CardSet, owner: str) -> dict[str, object]:
    groups: dict[str, Counter[str]] = {label: Counter() for label in (*PLAYED, "hybrid", "pre_match")}
    for card_id, copies in cards.decks[owner].items():
        card = cards.cards[card_id]
        label = "hybrid" if len(card.modes) > 1 else "pre_match" if card.type in PRE_MATCH else card.type
        groups[label][card.name] += copies
    rows = [
        (
            label,
            counts.total(),
            ", ".join(f"{name}\N{NO-BREAK SPACE}×{n}" if n > 1 else name for name, n in counts.items()),
        )
        for label, counts in groups.items()
        if counts
    ]
    return {"key": owner, "name": cards.cards[owner].name, "groups": rows}
