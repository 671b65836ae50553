"""The reference cards: the rules in short, and the groups."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from pipeline.build.game import Extra
from pipeline.deck.model import Deck
from pipeline.diagnostics import and_list, plural
from pipeline.games.trumps.printing import symbol, width

MOST_GROUP_CARDS = 12
_LINES = 23  # on a card
_LETTERS = 42  # in a line
_GAP = 0.6  # lines between entries
_MOST_MEMBER_LETTERS = 640

Entry = dict[str, Any]


def reference_cards(deck: Deck) -> list[Extra]:
    cards = [_card(deck, "how-to-play", "How to play", _summary(deck))]
    pages = _group_pages(deck)
    for number, entries in enumerate(pages, 1):
        title = f"Groups, {number} of {len(pages)}" if len(pages) > 1 else "Groups"
        cards.append(_card(deck, f"groups-{number}", title, entries))
    return cards


def _card(deck: Deck, key: str, title: str, entries: Sequence[Entry]) -> Extra:
    key = f"reference-{key}"
    while key in deck.by_id:
        key += "-card"
    # A short list spreads out, but not so far that it falls apart.
    whole = max(_LINES * 0.75, sum(entry["lines"] + _GAP for entry in entries))
    placed, top = [], _GAP / 2
    for entry in entries:
        shown = {name: entry[name] for name in ("symbol", "heading", "text")}
        placed.append(shown | {"top": top / whole, "height": entry["lines"] / whole})
        top += entry["lines"] + _GAP
    return Extra(key, title, "reference_card", {"title": title, "entries": tuple(placed)})


def _entry(mark: str, heading: str, text: str) -> Entry:
    return {"symbol": mark, "heading": heading, "text": text, "lines": 1.1 + ceil(width(text) / _LETTERS)}


def _summary(deck: Deck) -> list[Entry]:
    lows = [stat.best == "low" for stat in deck.stats]
    best = "lowest value" if all(lows) else "highest value (or lowest, if so marked)" if any(lows) else "highest value"
    steps = [
        ("Deal", "Deal all the cards. Look at your top card only. The player at the dealer's left attacks."),
        ("Attack", f"Name a stat. The {best} wins the cards, and its owner attacks next."),
        ("Draw", "The cards go to the centre, for the next winner. The same player attacks again."),
        ("Win", "With no cards you are out. The last player with cards wins."),
    ]
    entries = [_entry(str(number), *step) for number, step in enumerate(steps, 1)]
    if deck.groups:
        steal = (
            "Instead of naming a stat, demand a check. Partners: both go under your pile. If not, only yours does. "
            "Your opponent attacks next. No check straight after you win a card, or to answer a failed check."
        )
        entries += [
            _entry("[shield]", "Withhold (two players)", "Beaten by its partner? You may keep your card."),
            _entry("[right]", "Steal (two players)", steal),
        ]
    return entries


def _group_pages(deck: Deck) -> list[list[Entry]]:
    pages: list[list[Entry]] = []
    room = 0.0
    for index, group in enumerate(deck.groups):
        heading = f"{group.name} ({group.kind})" if group.kind else group.name
        entry = _entry(symbol(index), heading, _members([deck.by_id[each].name for each in group.members]))
        entry["lines"] += width(heading) > _LETTERS
        if entry["lines"] + _GAP > room:
            if len(pages) == MOST_GROUP_CARDS:
                rest = plural(len(deck.groups) - index, "more group")
                pages[-1].append(_entry("…", f"And {rest}", "Each card shows its own groups."))
                break
            pages.append([])
            room = _LINES
        pages[-1].append(entry)
        room -= entry["lines"] + _GAP
    return pages


def _members(names: Sequence[str]) -> str:
    used = 0.0
    for count, name in enumerate(names):
        if (used := used + width(name) + 2) > _MOST_MEMBER_LETTERS:
            return and_list(names, max(1, count))
    return ", ".join(names)
