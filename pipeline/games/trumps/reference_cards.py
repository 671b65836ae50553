"""The reference cards: the rules in short, and the groups."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from pipeline.build.game import Extra, options_of
from pipeline.deck.model import LoadedDeck
from pipeline.games.trumps.groups import WORDS, symbol, width
from rules_engine.core.messages import Argument, Language, first_few

MOST_GROUP_CARDS = 12
_LINES = 23  # on a card
_LETTERS = 42  # in a line
_GAP = 0.6  # lines between entries
_MOST_MEMBER_LETTERS = 640


@dataclass
class _ListItem:
    symbol: str
    heading: str
    text: str
    lines: float  # its height


def reference_cards(deck: LoadedDeck, language: Language) -> list[Extra]:
    cards = [_card(deck, "how-to-play", language.say(WORDS("how_to_play")), _summary(deck, language))]
    pages = _group_pages(deck, language)
    for number, entries in enumerate(pages, 1):
        title = language.say(WORDS("groups_page" if pages[1:] else "groups", number=number, count=len(pages)))
        cards.append(_card(deck, f"groups-{number}", title, entries))
    return cards


def _card(deck: LoadedDeck, key: str, title: str, entries: Sequence[_ListItem]) -> Extra:
    key = f"reference-{key}"
    while key in deck.by_id:
        key += "-card"
    # A short list spreads out, but not so far that it falls apart.
    whole = max(_LINES * 0.75, sum(entry.lines + _GAP for entry in entries))
    placed, top = [], _GAP / 2
    for entry in entries:
        shown = {"symbol": entry.symbol, "heading": entry.heading, "text": entry.text}
        placed.append(shown | {"top": top / whole, "height": entry.lines / whole})
        top += entry.lines + _GAP
    return Extra(key, title, "reference_card", {"title": title, "entries": tuple(placed)})


def _entry(mark: str, heading: str, text: str) -> _ListItem:
    return _ListItem(mark, heading, text, 1.1 + ceil(width(text) / _LETTERS))


def _point(mark: str, key: str, language: Language, **arguments: Argument) -> _ListItem:
    return _entry(mark, language.say(WORDS(key, **arguments)), language.say(WORDS(f"{key}_text", **arguments)))


def _summary(deck: LoadedDeck, language: Language) -> list[_ListItem]:
    lows = [stat.best == "low" for stat in deck.stats]
    best = WORDS("lowest" if all(lows) else "either" if any(lows) else "highest")
    points = {"1": "deal", "2": "attack", "3": "draw", "4": "win"}
    if deck.groups and options_of(deck)["partnerships"] is not False:
        points |= {"[shield]": "withhold", "[right]": "steal"}
        if options_of(deck)["steal_after_win"]:
            points["[right]"] = "loose_steal"
    return [_point(mark, key, language, best=best) for mark, key in points.items()]


def _group_pages(deck: LoadedDeck, language: Language) -> list[list[_ListItem]]:
    pages: list[list[_ListItem]] = []
    room = 0.0
    for index, group in enumerate(deck.groups):
        heading = f"{group.name} ({group.kind})" if group.kind else group.name
        entry = _entry(symbol(index), heading, _members([deck.by_id[each].name for each in group.members], language))
        entry.lines += width(heading) > _LETTERS
        if entry.lines + _GAP > room:
            if len(pages) == MOST_GROUP_CARDS:
                pages[-1].append(_point("…", "more_groups", language, count=len(deck.groups) - index))
                break
            pages.append([])
            room = _LINES
        pages[-1].append(entry)
        room -= entry.lines + _GAP
    return pages


def _members(names: Sequence[str], language: Language) -> str:
    used = 0.0
    for count, name in enumerate(names):
        if (used := used + width(name) + 2) > _MOST_MEMBER_LETTERS:
            return language.say(first_few(names, max(1, count)))
    return ", ".join(names)
