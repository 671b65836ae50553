"""The guard that a command on a deck writes through."""

from pathlib import Path

from pipeline.build.inputs import DeckInputs
from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Report
from pipeline.games.definition import game_of
from pipeline.write import Guard


def guard_for(deck: LoadedDeck, report: Report, overwrite: bool, *others: LoadedDeck | None) -> Guard:
    """A guard that protects all that the deck reads, and all that any other deck of the same command does."""
    inputs = [DeckInputs(each, game_of(each).printing) for each in (deck, *others) if each]

    def reads(path: Path) -> bool:
        return any(each(path) for each in inputs)

    return Guard(report, overwrite, reads)
