"""The guard that a command on a deck writes through."""

from functools import partial
from pathlib import Path

from pipeline import games
from pipeline.build.inputs import DeckInputs
from pipeline.deck.model import Deck
from pipeline.diagnostics import Report
from pipeline.write import Guard


def guard_for(deck: Deck, report: Report, overwrite: bool, *others: Deck | None) -> Guard:
    """It protects all that the deck reads, and all that any other deck of the same command does."""
    inputs = [DeckInputs(each, partial(games.printing, each.game)) for each in (deck, *others) if each]

    def reads(path: Path) -> bool:
        return any(each(path) for each in inputs)

    return Guard(report, overwrite, reads)
