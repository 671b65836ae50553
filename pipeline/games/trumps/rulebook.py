"""The names for the Trumps rulebook's template."""

from dataclasses import replace
from itertools import groupby

from pipeline.build.game import options_of
from pipeline.deck.model import LoadedDeck, Stat
from pipeline.games.trumps.groups import symbol
from pipeline.games.trumps.rulebook_examples import worked_examples
from pipeline.languages import CATALOGS
from pipeline.rulebook.examples import TableMoment
from rules_engine import OpenDict
from rules_engine.core.messages import Language, first_few
from rules_engine.core.scene import Pile
from rules_engine.trumps.rules import RULES, rules_under
from rules_engine.trumps.words import WORDS

_BOOK = CATALOGS["trumps_book"]
_MOST_ROWS = 60  # of a table
_MOST_MEMBERS = 30
_COVER_CARDS = 4


def rulebook_names(deck: LoadedDeck, is_standard: bool, moment: TableMoment | None) -> dict[str, object]:
    """`is_standard` says that the cards are wrestlers."""
    if moment:  # a scene leaves the centre out while it is empty
        moment = replace(
            moment, scene=replace(moment.scene, piles=[*moment.scene.piles, Pile(WORDS("centre"), None, 0)])
        )
    options = options_of(deck)
    if not deck.groups:
        options["partnerships"] = False
    step = max(1, len(deck.cards) // _COVER_CARDS)
    return {
        "size": sum(card.count for card in deck.cards),
        "has_copies": any(card.count > 1 for card in deck.cards),
        "cover": [card.id for card in deck.cards[step // 2 :: step][:_COVER_CARDS]],
        "stats": [_stat(deck, stat) for stat in deck.stats[:_MOST_ROWS]],
        "stat_count": len(deck.stats),
        "low_stats": [stat.label for stat in deck.stats if stat.best == "low"],
        "groups": [
            {
                "symbol": symbol(index),
                "name": group.name,
                "kind": group.kind,
                "members": deck.language.say(
                    first_few([deck.by_id[each].name for each in group.members], _MOST_MEMBERS)
                ),
            }
            for index, group in enumerate(deck.groups[:_MOST_ROWS])
        ],
        "group_count": len(deck.groups),
        "has_symbols": deck.look in (None, "trumps", "emblem"),
        "options": options,
        "moment": moment,
        "examples": worked_examples(deck, deck.language),
        "sections": _sections(options, is_standard, deck.language),
    }


def _stat(deck: LoadedDeck, stat: Stat) -> dict[str, str]:
    ends = [pick(deck.cards, key=lambda card: card.stats[stat.key]) for pick in (min, max)]
    best = ends[stat.best == "high"].stats[stat.key]
    say, (least, most) = deck.language.say, (card.printed[stat.key] for card in ends)
    return {
        "label": stat.label,
        "description": stat.description,
        "wins": say(_BOOK("higher" if stat.best == "high" else "lower")),
        "range": least if least == most else say(_BOOK("from_to", least=least, most=most)),
        "best": say(first_few([card.name for card in deck.cards if card.stats[stat.key] == best], 2)),
    }


def _sections(options: OpenDict, is_standard: bool, language: Language) -> list[dict[str, object]]:
    """The rules that bear on this deck. Those on the cards speak of wrestlers, so other decks go without."""
    rules = rules_under(**options, language=language)
    kept = (rule for rule in rules if is_standard or RULES[rule.id].section != RULES["T1"].section)
    return [{"title": section, "rules": list(found)} for section, found in groupby(kept, lambda rule: rule.section)]
