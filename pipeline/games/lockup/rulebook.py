"""The names for the Lockup rulebook: the deck's figures, its lists and its examples in words."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import groupby, islice
from typing import Any

from pipeline.deck.model import Deck
from pipeline.diagnostics import and_list
from pipeline.games.lockup.data import DATA
from pipeline.games.lockup.printing import LAYOUT, LIMITS, key_in_set, track_kind
from pipeline.games.lockup.rulebook_examples import Example, Examples
from rules_engine.core import Event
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
from rules_engine.lockup.odds import pin_chance, round_chance
from rules_engine.lockup.rules import RULES

MOST_LISTS = 24  # wrestlers whose decks are listed
_MOST_LISTED = 1500  # rows, in all the lists together
_MOST_BESIDE = 900  # letters of a list that stands beside its wrestler's card
_MOST_LETTERS = 80  # of a name
_UNTOLD = {"drawn", "no_attack", "stop", "turn", "short_hand"}
# The kinds of event that open a step of an example. What follows from one is told in the same step.
_PLAYS = {"attack", "follow_up", "cover", "strong_cover", "leaves", "returns", "throws", "hauls"}
_OPENING = {*_PLAYS, "round", "strong_round", "keep", "count", "win", "kick_out", "kick_out_unhurt"}


def rulebook_names(deck: Deck) -> dict[str, Any]:
    card_set = _with_short_names(read_snapshot(DATA.snapshot(deck)))
    listed = list(islice(card_set.wrestlers.values(), MOST_LISTS))
    examples = Examples(card_set)
    first = listed[0].id
    one_of_each = {card.type: card for card in reversed(card_set.rows_of(first))}
    return {
        "limits": LIMITS,
        "players": {"fewest": FEWEST_PLAYERS, "most": MOST_PLAYERS},
        "has_default_look": deck.layout in (None, LAYOUT),
        "wrestler_count": len(card_set.wrestlers),
        "card_count": _card_count(card_set),
        "types": {card.type for card in card_set.cards.values()},
        "tracks": {track_kind(wrestler.health) for wrestler in card_set.wrestlers.values()},
        "samples": [key_in_set(first, one_of_each[kind].id) for kind in TYPES if kind in one_of_each],
        "wrestlers": [_deck_list(card_set, each, _MOST_LISTED // len(listed) // len(TYPES)) for each in listed],
        "odds": {"one": _odds(1, "sum"), "sum": _odds(2, "sum"), "highest": _odds(2, "highest")},
        "examples": {
            "attack": told(examples.attack()),
            "hold": told(examples.hold()),
            "pin": told(examples.pin(1)),
            "strong_pin": told(examples.pin(2)),
            "count_out": told(examples.count_out()),
        },
        "sections": [(section, list(rules)) for section, rules in groupby(RULES, lambda rule: rule.section)],
    }


def told(example: Example | None) -> dict[str, Any] | None:
    """The cards that were played, and the events as steps."""
    if example is None:
        return None
    table = example.table
    steps: list[list[Event]] = [[]]
    for event in example.events:
        if event.kind in _OPENING or event.kind == "turn":
            steps.append([])
        if event.kind not in _UNTOLD:
            steps[-1].append(event)
    # A turn in which a wrestler only draws adds nothing to the story.
    steps = [step for step in steps if any(event.kind not in ("draw", "reshuffle") for event in step)]
    lines = [" ".join(table.tell(event, table.names) for event in step) for step in steps]
    counts = [index for index, step in enumerate(steps) if step[0].kind == "count"]
    if middle := counts[1:-1]:
        numbers = and_list([steps[index][0].facts["count"] for index in middle], len(middle))
        lines[middle[0] : middle[-1] + 1] = [f"Turn after turn, no ring card is played. The count goes on: {numbers}."]
    played = [
        key_in_set(table.seats[event.seat or 0], event.card)
        for event in example.events
        if event.card and event.kind in (*_PLAYS, "reverse", "break")
    ]
    return {"names": table.names, "health": example.health, "cards": played, "steps": lines}


def _odds(dice: int, strong_pin: str) -> dict[str, Any]:
    chance = pin_chance(dice, strong_pin)
    return {"round": round_chance(dice, strong_pin), "exact": _fraction(chance), "percent": _percent(chance)}


def _fraction(chance: Fraction) -> str:
    return f"{chance.numerator:,} in {chance.denominator:,}"


def _percent(chance: Fraction) -> str:
    tenths = int(1000 * chance + Fraction(1, 2))
    return f"{tenths // 10}.{tenths % 10}%"


def _card_count(card_set: LockupDeck) -> int:
    """With one card for each wrestler."""
    sets = len(card_set.wrestlers)
    return sets + sum(card.count * (1 if card.wrestler else sets) for card in card_set.cards.values())


def _deck_list(card_set: LockupDeck, wrestler: Wrestler, most: int) -> dict[str, Any]:
    """`most` is of rows for each type."""
    rows = card_set.rows_of(wrestler.id)
    counts: Counter[str] = Counter()
    for card in rows:
        counts[card.type] += card.count
    lines = [
        (kind, counts[kind], _listed([card for card in rows if card.type == kind], most))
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


def _listed(cards: list[LockupCard], most: int) -> str:
    words = [
        f"{card.count:,} × {card.name}" + (f" ({value})" if card.type != STRIKE and value else "")
        for card in cards[:most]
        for value in [card.damage or card.health]
    ]
    left = sum(card.count for card in cards[most:])
    return ", ".join(words) + (f", and {left:,} more" if left else "")


def _with_short_names(card_set: LockupDeck) -> LockupDeck:
    def short(name: str) -> str:
        return name if len(name) <= _MOST_LETTERS else f"{name[: _MOST_LETTERS - 1]}…"

    return LockupDeck(
        {key: replace(each, name=short(each.name)) for key, each in card_set.wrestlers.items()},
        {key: replace(each, name=short(each.name)) for key, each in card_set.cards.items()},
    )
