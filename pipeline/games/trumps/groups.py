"""Partnership groups in print: their symbols, and each card's lines of partners."""

from unicodedata import east_asian_width

from pipeline.deck.model import DeckCard, LoadedDeck
from pipeline.draw.text.markup import escape
from pipeline.languages import CATALOGS
from rules_engine.core.messages import Language

WORDS = CATALOGS["trumps_print"]
# Shapes that differ even at 6 pt. Later groups go by their number.
_SHAPES = ("star", "circle", "triangle", "square", "heart", "bolt", "moon", "diamond", "plus", "crown", "drop", "ring")
_MOST_LINES = 4
_MOST_LETTERS = 330  # of markup: what a card can give to its partners
_MOST_NAMES = 40


def symbol(index: int) -> str:
    """The markup that stands for a group, by its place in the table."""
    return f"[{_SHAPES[index]}]" if index < len(_SHAPES) else f"#{index + 1}"


def width(text: str) -> float:
    """A text's width in lower-case letters, roughly."""
    wide = 0 if text.isascii() else sum(east_asian_width(char) in "WF" for char in text)
    return len(text) * (1.3 if text.isupper() else 1) + 1.3 * wide


def partner_lines(deck: LoadedDeck, card: DeckCard, symbols: tuple[str, ...], language: Language) -> tuple[str, ...]:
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
    for most in range(min(max(counts), _MOST_NAMES) if deck.settings.partner_names else 0, -1, -1):
        lines = [
            heading + _names([deck.by_id[each].name for each in members[:most]], count, language)
            for (heading, members), count in zip(groups, counts, strict=True)
        ]
        if sum(map(width, lines)) <= _MOST_LETTERS:
            return tuple(lines) if len(lines) <= _MOST_LINES else (" · ".join(lines),)
    return (" ".join(symbols),)


def _names(shown: list[str], count: int, language: Language) -> str:
    names = ", ".join(shown)
    if count > len(shown):
        names = language.say(WORDS("and_more", names=names, count=count - len(shown)))
    return f": {escape(names)}" if shown else ""
