"""A fault that a rules file meets in play, as a diagnostic with a saved game that shows it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path

from pipeline.build.owner import default_folder
from pipeline.deck.game import take_snapshot
from pipeline.deck.model import DeckGame, LoadedDeck
from pipeline.diagnostics import InputError, Report
from pipeline.jobs.guard import guard_for
from pipeline.jobs.records import Record, deck_path, fault_report
from pipeline.write import Guard, existing_bytes, write_file
from rules_engine.core import Demonstration
from rules_engine.language import RulesError


@contextmanager
def reporting_faults(deck: LoadedDeck, report: Report, folder: Path | None = None) -> Iterator[None]:
    """Wrap any playing of the deck's game in this. It turns a RulesError, a worker's too, into an InputError."""
    try:
        yield
    except RulesError as error:
        path = save_shown(deck, error.record, report, folder) if error.record else None
        raise play_fault(deck.game, error, path, report) from None


def play_fault(game: DeckGame, error: RulesError, record: Path | None, report: Report) -> InputError:
    """Report the fault, with the saved game that shows it. Raise the result."""
    for fault in fault_report(game, error):
        report.add(replace(fault, record=str(record) if record else None))
    return InputError(report)


def shown_record(deck: LoadedDeck, shown: Demonstration) -> Record:
    snapshot = take_snapshot(deck)
    table = deck.game.engine().table(snapshot, shown.players, shown.seats, shown.options)
    return Record(deck.game, snapshot, table, list(shown.moves), deck_path(deck))


def save_shown(deck: LoadedDeck, shown: Demonstration, report: Report, folder: Path | None = None) -> Path | None:
    """`save_fault` for a game on this deck, by default in its output folder."""
    return save_fault(shown_record(deck, shown), folder or default_folder(deck, report), guard_for(deck, report, False))


def save_fault(record: Record, folder: Path, guard: Guard) -> Path | None:
    """Save the game as fault-N.json, unless it is there already. A failure only warns, lest it hide the fault."""
    paths, refusals = (folder / f"fault-{number}.json" for number in count(1)), Report()
    path = next(each for each in paths if not os.path.lexists(each) or existing_bytes(each) == record.to_bytes(each))
    try:
        write_file(path, record.to_bytes(path), Guard(refusals, False, guard.is_input), lambda _: True)
    except InputError:
        for each in refusals:
            guard.report.add(replace(each, severity="warning"))
        return None
    return path
