"""Cards as people name them in cells: by id or by name, whatever the case."""

from collections.abc import Iterable

from pipeline.deck.identity import loose
from pipeline.deck.model import DeckCard
from pipeline.diagnostics import and_list, did_you_mean, quote


class Lookup:
    def __init__(self, cards: Iterable[DeckCard]) -> None:
        self._by_id = {card.id: card for card in cards}
        self._by_word: dict[str, list[DeckCard]] = {}
        for card in self._by_id.values():
            for word in {loose(card.id), loose(card.name)}:
                self._by_word.setdefault(word, []).append(card)

    @property
    def names(self) -> list[str]:
        return [card.name for card in self._by_id.values()]

    def all(self, cell: str) -> list[DeckCard]:
        """Every card that the cell could mean. An exact id means just one."""
        return [self._by_id[cell]] if cell in self._by_id else self._by_word.get(loose(cell), [])

    def one(self, cell: str) -> DeckCard | None:
        found = self.all(cell)
        return found[0] if len(found) == 1 else None

    def why_not(self, cell: str, noun: str) -> tuple[str, str]:
        """A message and a hint, for a cell that names no card or several."""
        if found := self.all(cell):
            ids = and_list([card.id for card in found], last="or")
            return f"{quote(cell)} could be {len(found)} cards.", f"write the id of one: {ids}"
        known = (word for card in self._by_id.values() for word in (card.id, card.name))
        hint = did_you_mean(cell, known, f"write the id or the name of a {noun} in the card table")
        return f"{quote(cell)} is no {noun} of this set.", hint
