"""What a Trumps deck prints: its cards, with their partners, and the reference cards."""

from collections.abc import Iterable
from unicodedata import east_asian_width

from pipeline.build.game import Extra, GamePrinting, Item, Rulebook
from pipeline.deck.model import Card, Deck
from pipeline.draw.text.markup import escape
from pipeline.games.trumps.data import TrumpsData

# Shapes that differ even at 6 pt. Later groups go by their number.
_SHAPES = ("star", "circle", "triangle", "square", "heart", "bolt", "moon", "diamond", "plus", "crown", "drop", "ring")
_MOST_LINES = 4
_MOST_LETTERS = 330  # of markup: what a card can give to its partners
_MOST_NAMES = 40


def symbol(index: int) -> str:
    """The markup that stands for a group, by its place in the table."""
    return f"[{_SHAPES[index]}]" if index < len(_SHAPES) else f"#{index + 1}"


def width(text: str) -> float:
    """In lower-case letters, roughly."""
    wide = 0 if text.isascii() else sum(east_asian_width(char) in "WF" for char in text)
    return len(text) * (1.3 if text.isupper() else 1) + 1.3 * wide


def is_standard(deck: Deck) -> bool:
    """Whether its stats are the wrestlers' five."""
    return {stat.key for stat in deck.stats} == TrumpsData.standard.specs.keys()


class TrumpsPrinting(GamePrinting):
    def layout(self, deck: Deck) -> str:
        return "trumps" if is_standard(deck) else "emblem"

    def items(self, deck: Deck) -> Iterable[Item]:
        symbols = {id(group): symbol(index) for index, group in enumerate(deck.groups)}
        for card in deck.cards:
            own = tuple(symbols[id(group)] for group in deck.groups_of.get(card.id, ()))
            yield Item(card, card.count, card.id, {"symbols": own, "partnerships": _partnerships(deck, card, own)})

    def extras(self, deck: Deck) -> Iterable[Extra]:
        from pipeline.games.trumps.rulebook_cards import reference_cards

        return reference_cards(deck)

    def rulebook(self, deck: Deck) -> Rulebook:
        from pipeline.games.trumps.rulebook import rulebook_names
        from pipeline.rulebook.template import bundled_template

        return Rulebook(bundled_template("trumps"), rulebook_names(deck))


def _partnerships(deck: Deck, card: Card, symbols: tuple[str, ...]) -> tuple[str, ...]:
    """A line for each group. Where room runs out names give way, since the symbols alone settle a check."""
    if not symbols:
        return ()
    groups = [
        (
            f"{mark}\N{NO-BREAK SPACE}**{escape(group.name)}**",
            [each for each in group.members[: _MOST_NAMES + 1] if each != card.id],
        )
        for mark, group in zip(symbols, deck.groups_of[card.id], strict=True)
    ]
    counts = [len(group.members) - 1 for group in deck.groups_of[card.id]]
    for most in range(min(max(counts), _MOST_NAMES), -1, -1):
        lines = [
            heading + _names([deck.by_id[each].name for each in members[:most]], count)
            for (heading, members), count in zip(groups, counts, strict=True)
        ]
        if sum(map(width, lines)) <= _MOST_LETTERS:
            return tuple(lines) if len(lines) <= _MOST_LINES else (" · ".join(lines),)
    return (" ".join(symbols),)


def _names(shown: list[str], count: int) -> str:
    rest = f" and {count - len(shown):,} more" if count > len(shown) else ""
    return f": {escape(', '.join(shown))}{rest}" if shown else ""


PRINTING = TrumpsPrinting()
