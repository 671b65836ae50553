"""The names for the Lockup rulebook: the deck's figures, its lists and its examples."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import islice

from pipeline.build.game import item_key, options_of
from pipeline.deck.model import LoadedDeck
from pipeline.games.lockup.data import DATA
from pipeline.games.lockup.rulebook_examples import BoutPicker
from pipeline.games.lockup.tracks import LIMITS, track_kind
from pipeline.games.lockup.words import RULE_WORDS, USUAL_TURNS
from rules_engine.lockup.cards import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    STRIKE,
    TYPES,
    LockupCard,
    LockupDeck,
    Wrestler,
    read_snapshot,
)
from rules_engine.lockup.odds import pin_chance
from rules_engine.lockup.rules import rules_under

MOST_LISTS = 24  # wrestlers whose decks are listed
_MOST_LISTED = 1500  # rows, in all the lists together
_MOST_BESIDE = 900  # letters of a list that stands beside its wrestler's card
_MOST_LETTERS = 80  # of a name


def rulebook_names(deck: LoadedDeck) -> dict[str, object]:
    card_set = _with_short_names(read_snapshot(DATA.snapshot(deck)))
    listed = list(islice(card_set.wrestlers.values(), MOST_LISTS))
    first, options = listed[0].id, options_of(deck)
    bouts, rules = BoutPicker(card_set, options).bouts(), rules_under(**options | {"max_turns": USUAL_TURNS})
    one_of_each = {card.type: card for card in reversed(card_set.rows_of(first))}
    return {
        "limits": LIMITS,
        "players": {"fewest": FEWEST_PLAYERS, "most": MOST_PLAYERS},
        "has_default_look": deck.look in (None, "lockup"),
        "wrestler_count": len(card_set.wrestlers),
        "card_count": _card_count(card_set),
        "types": {card.type for card in card_set.cards.values()},
        "tracks": {track_kind(wrestler.health) for wrestler in card_set.wrestlers.values()},
        "samples": [item_key(first, one_of_each[kind].id) for kind in TYPES if kind in one_of_each],
        "wrestlers": [_deck_list(card_set, each, _MOST_LISTED // len(listed) // len(TYPES)) for each in listed],
        "options": options,
        "needs_hit": int(options["down_after"] == "hit"),
        "odds": {dice: round(100 * pin_chance(dice, options["strong_pin"])) for dice in (1, 2)},
        "examples": {name: bout and bout.story() for name, bout in bouts.items()},
        "sections": partial(RULE_WORDS.sections, rules, deck.language, turns=options["max_turns"]),
    }


def _card_count(card_set: LockupDeck) -> int:
    """With one card for each wrestler."""
    sets = len(card_set.wrestlers)
    return sets + sum(card.count * (1 if card.wrestler else sets) for card in card_set.cards.values())


def _deck_list(card_set: LockupDeck, wrestler: Wrestler, most: int) -> dict[str, object]:
    """`most` is of rows for each type."""
    rows = card_set.rows_of(wrestler.id)
    counts: Counter[str] = Counter()
    for card in rows:
        counts[card.type] += card.count
    lines = [
        (kind, counts[kind], *_listed([card for card in rows if card.type == kind], most))
        for kind in TYPES
        if counts[kind]
    ]
    return {
        "id": wrestler.id,
        "name": wrestler.name,
        "health": wrestler.health,
        "size": counts.total(),
        "lines": lines,
        "is_short": sum(len(line[2]) for line in lines) <= _MOST_BESIDE,
    }


def _listed(cards: list[LockupCard], most: int) -> tuple[str, int]:
    """The first rows in words, and how many cards that leaves out."""
    words = [
        f"{card.count:,}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}{card.name}"
        + (f"\N{NO-BREAK SPACE}({value})" if card.type != STRIKE and value else "")
        for card in cards[:most]
        for value in [card.damage or card.health]
    ]
    return ", ".join(words), sum(card.count for card in cards[most:])


def _with_short_names(card_set: LockupDeck) -> LockupDeck:
    def short(name: str) -> str:
        return name if len(name) <= _MOST_LETTERS else f"{name[: _MOST_LETTERS - 1]}…"

    return LockupDeck(
        {key: replace(each, name=short(each.name)) for key, each in card_set.wrestlers.items()},
        {key: replace(each, name=short(each.name)) for key, each in card_set.cards.items()},
    )
