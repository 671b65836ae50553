"""A deck with some values changed, or with fewer cards. The original stays as it is."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from decimal import Decimal
from graphlib import TopologicalSorter

from pipeline.deck.formula import Formula
from pipeline.deck.model import DeckCard, LoadedDeck, Stat
from pipeline.deck.numbers import exact, printed, rounded


def formulas(deck: LoadedDeck) -> list[tuple[Stat, Formula]]:
    """The derived stats, each after those that it uses."""
    stats = {stat.key: stat for stat in deck.stats}
    units = {key: stat.unit for key, stat in stats.items()}
    found = {key: Formula(stat.derive, units) for key, stat in stats.items() if stat.derive}
    order = TopologicalSorter({key: each.uses for key, each in found.items()}).static_order()
    return [(stats[key], found[key]) for key in order if key in found]


def with_values(deck: LoadedDeck, changes: Mapping[tuple[str, str], Decimal]) -> LoadedDeck:
    """Keyed by card id and column, `count` among them. Derived stats follow. Raises FormulaError."""
    by_card: dict[str, dict[str, Decimal]] = {}
    for (card_id, column), value in changes.items():
        by_card.setdefault(card_id, {})[column] = value
    derived = formulas(deck)

    def changed(card: DeckCard, own: Mapping[str, Decimal]) -> DeckCard:
        stats = {
            stat.key: rounded(exact(own.get(stat.key, card.stats[stat.key])), stat.decimals) for stat in deck.stats
        }
        for stat, formula in derived:
            stats[stat.key] = rounded(formula({key: exact(stats[key]) for key in formula.uses}), stat.decimals)
        rest = {key: value for key, value in own.items() if key not in stats and key != "count"}
        typed = {key: int(value) if value == int(value) else value for key, value in rest.items()}
        cells = {key: f"{Decimal(value):f}".replace(".", deck.settings.decimal or ".") for key, value in typed.items()}
        return replace(
            card,
            count=int(own.get("count", card.count)),
            stats=stats,
            printed={stat.key: printed(stats[stat.key], stat) for stat in deck.stats},
            values={**card.values, **typed},
            fields={**card.fields, **cells},
        )

    cards = tuple(changed(card, by_card[card.id]) if card.id in by_card else card for card in deck.cards)
    return replace(deck, cards=cards, others=tuple(with_values(other, changes) for other in deck.others))


def with_cards(deck: LoadedDeck, ids: Collection[str]) -> LoadedDeck:
    """In table order. A group that is left with one member goes."""
    kept = set(ids)
    groups = (replace(group, members=tuple(each for each in group.members if each in kept)) for group in deck.groups)
    cards = tuple(card for card in deck.cards if card.id in kept)
    return replace(deck, cards=cards, groups=tuple(group for group in groups if len(group.members) > 1))
