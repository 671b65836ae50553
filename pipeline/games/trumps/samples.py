"""How many games a pack is worth. A table of thousands is something to pick from, and its games never end."""

from pipeline.deck.model import LoadedDeck

LARGEST_PLAYED = 300  # cards: with more, most games reach the default limit of rounds
_FULL_SAMPLE = 40  # cards
_FEWEST_GAMES = 20


def pack_size(deck: LoadedDeck) -> int:
    return sum(card.count for card in deck.cards)


def affordable(games: int, deck: LoadedDeck) -> int:
    """How many of these games to play: fewer for a larger pack, whose games are longer."""
    return min(games, max(_FEWEST_GAMES, int(games * (_FULL_SAMPLE / pack_size(deck)) ** 1.5)))
