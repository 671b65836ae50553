"""What `[fields]` needs of the whole project: that each field has a column, and each `card` cell names a card."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from pipeline.deck.fields import column_key
from pipeline.deck.identity import loose
from pipeline.deck.model import DeckCard, FieldSpec, LoadedDeck
from pipeline.diagnostics import Place, Report, did_you_mean, quote

_MOST_HINTS = 50  # each costs a search of all the names


def check_field_names(
    deck: LoadedDeck, top: Mapping[str, FieldSpec], place: Callable[..., Place], report: Report
) -> None:
    """A field that names no column would check nothing. `top` holds the fields of the top level."""
    named: list[tuple[tuple[str, ...], tuple[LoadedDeck, ...]]] = [(("fields", name), deck.components) for name in top]
    for part in deck.components:
        own = part.own_settings.get("fields", ())
        named += [(("components", part.component, "fields", name), (part,)) for name in own]
    for path, parts in named:
        if not any(column_key(path[-1], part.origin, [stat.key for stat in part.stats]) for part in parts):
            hint = did_you_mean(path[-1], dict.fromkeys(key for part in parts for key in part.origin.columns))
            which = "No table has a" if parts[1:] else "The table has no"
            report.error("missing-column", f"{which} column {quote(path[-1])}.", hint, place(*path))


def with_card_links(deck: LoadedDeck, report: Report) -> LoadedDeck:
    """Check the cells of each `card` field. Each gets as its value the name or the id, as its own row spells it."""
    if not any(_card_fields(part) for part in deck.components):
        return deck
    spellings = dict.fromkeys(word for card in deck.all_cards for word in (card.name, card.id))
    known = {loose(word): word for word in reversed(spellings)}
    left_out = {loose(word) for part in deck.components for card in part.left_out for word in (card.name, card.id)}
    hints: dict[str, str] = {}

    def linked(card: DeckCard, keys: list[str]) -> DeckCard:
        values = dict(card.values)
        for key in keys:
            cell, at = card.cell(key), deck.place(card, key)
            if found := cell if cell in spellings else known.get(loose(cell)):
                values.setdefault(key, found)
            elif loose(cell) in left_out:
                message = f"{quote(cell)} is left out of the deck, by a count of 0 or by where."
                report.warning("bad-field", message, "put that card in, or name another", at, [card.id])
            elif cell:
                hint = "write a card's name or id"
                if cell not in hints and len(hints) < _MOST_HINTS:
                    hints[cell] = did_you_mean(cell, known.values(), hint)
                message = f"{quote(cell)} is no card of this deck."
                report.error("bad-field", message, hints.get(cell, hint), at, [card.id])
        return replace(card, values=values)

    first, *others = (
        replace(part, cards=tuple(linked(card, keys) for card in part.cards)) if (keys := _card_fields(part)) else part
        for part in deck.components
    )
    return replace(first, others=tuple(others))


def _card_fields(part: LoadedDeck) -> list[str]:
    return [key for key, spec in part.settings.fields.items() if spec["type"] == "card"]
