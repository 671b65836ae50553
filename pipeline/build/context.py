"""The names that a layout sees."""

from collections.abc import Mapping
from typing import Any

from pipeline.deck.model import Card, Deck, Stat
from pipeline.deck.numbers import figure, unit_suffix
from pipeline.deck.pictures import ART
from pipeline.draw.images.picture import FoundPicture


class Context:
    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._stats: dict[tuple[str, str], Mapping[str, Any]] = {}
        names = deck.by_id
        self.groups = {
            group: {
                "name": group.name,
                "kind": group.kind,
                "index": index,
                "members": tuple(names[member].name for member in group.members),
            }
            for index, group in enumerate(deck.groups)
        }

    def of_deck(self) -> dict[str, Any]:
        """Nothing here depends on the cards, so that adding one changes no other face."""
        deck = self._deck
        return {
            "deck": {
                "title": deck.title,
                "author": deck.settings.get("author", ""),
                "edition": str(deck.settings.get("edition", "")),
                "stats": tuple(_Record(_describe(stat)) for stat in deck.stats),
                "has_groups": bool(deck.groups),
            }
        }

    def of_card(self, card: Card) -> dict[str, Any]:
        deck = self._deck
        own: dict[str, Any] = {
            "id": card.id,
            "name": card.name,
            "subtitle": card.subtitle,
            "count": card.count,
            "text": card.text,
        }
        path = deck.pictures.get(card.id)
        own["image"] = FoundPicture(card.image or f"{ART}/{path.name}", path) if path else ""
        groups = [
            _Record(
                self.groups[group], partners=tuple(deck.by_id[each].name for each in group.members if each != card.id)
            )
            for group in deck.groups_of.get(card.id, ())
        ]
        return {
            "card": {"focus": "", "fit": "", **card.fields, **card.printed, **own},
            "stats": tuple([self._stat(stat, card) for stat in deck.stats]),
            "groups": tuple(groups),
            "partners": tuple(sorted(deck.by_id[each].name for each in deck.partners(card.id))) if groups else (),
        }

    def _stat(self, stat: Stat, card: Card) -> Mapping[str, Any]:
        if (key := (stat.key, card.printed[stat.key])) not in self._stats:
            value = card.stats[stat.key]
            shown = {"printed": card.printed[stat.key], "figure": figure(value, stat), "value": float(value)}
            self._stats[key] = _Record(_describe(stat), **shown)
        return self._stats[key]


class _Record(dict[str, Any]):
    """A table that never changes, and so can key the cache of what was drawn from it. It is made once and reused."""

    __hash__ = object.__hash__  # type: ignore[assignment]


def _describe(stat: Stat) -> dict[str, Any]:
    return {"key": stat.key, "label": stat.label, "unit": unit_suffix(stat).strip(), "low": stat.best == "low"}
