"""The folder of `--records`, which holds one run at a time."""

import json
import os
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Place, Report, plural
from pipeline.jobs.guard import guard_for
from pipeline.jobs.records import Record, deck_path, reference
from pipeline.write import Batch, existing_bytes
from pipeline.write.paths import real
from rules_engine.core import Snapshot


@contextmanager
def saving_records(
    folder: Path, stems: Collection[str], deck: LoadedDeck, snapshot: Snapshot, report: Report, overwrite: bool
) -> Iterator[Callable[[str, Record], Path]]:
    """Gives a function that saves a record called STEM-N.json. At the end, these take the place of the last run's.

    Another deck's run is refused before any game is played. Games saved by `play` are no run's, and are never deleted.
    """
    guard, earlier = guard_for(deck, report, overwrite), []
    own = {"deck": reference(deck_path(deck), folder), "snapshot": json.loads(json.dumps(snapshot))}
    with Batch(folder, guard) as batch:
        for name, record in _earlier_run(folder, stems):
            if not overwrite and not any(record[key] == value for key, value in own.items()):
                message = f"It holds records of another deck, {record['deck']}, and two runs would mix."
                hint = "choose another folder, or pass --overwrite to replace them"
                raise report.fatal("cannot-write", message, hint, Place(str(folder)))
            earlier.append(name)

        def save(name: str, record: Record) -> Path:
            batch.add(name, record.to_bytes(folder / name))
            return folder / name

        yield save
        batch.commit(set(earlier), remove=earlier)
    if earlier:
        message = f"This run took the place of {plural(len(earlier), 'record')} of an earlier one."
        report.note("replaced-records", message, "to keep two runs, give each a folder", Place(str(folder)))


def _earlier_run(folder: Path, stems: Collection[str]) -> Iterator[tuple[str, dict[str, object]]]:
    """The records that are just as a run writes them. One that was laid out by hand, or played on, is the user's."""
    for name in sorted(os.listdir(real(folder))) if os.access(real(folder), os.R_OK) else ():
        if (found := re.fullmatch(r"(.+)-\d+\.json", name)) and found[1] in stems:
            with suppress(ValueError, RecursionError):
                data = existing_bytes(folder / name)
                if data.startswith(b'{"format": 1, "deck": ') and data.endswith(b"}\n"):
                    record = json.loads(data)
                    if list(record)[-3:] == ["options", "moves", "snapshot"]:
                        yield name, record
