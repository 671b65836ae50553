"""What a command may replace or delete: never what the deck reads, and without --overwrite only our own output."""

import mimetypes
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from pipeline.diagnostics import Place, Report
from pipeline.read import limits
from pipeline.write.paths import FileSet, named_by_settings, real

OVERWRITE_HINT = "move it, write somewhere else, or pass --overwrite to replace it"
_DEEPEST = 3  # how many folders up from a file a deck.toml is looked for


@dataclass(eq=False, repr=False)
class Guard:
    """`reads` tells whether the command's deck reads a path, or would if it existed.

    A command that has no deck leaves it out. The deck whose folder it writes into is then protected in its place.
    """

    report: Report
    overwrite: bool = False
    reads: Callable[[Path], bool] | None = None
    _neighbours: dict[Path, FileSet] = field(default_factory=dict)

    def is_input(self, path: Path) -> bool:
        if self.reads:
            return self.reads(path)
        # Which pictures a deck shows is known only once it is loaded, so all in its folder are spared.
        is_picture = os.path.isfile(path) and (mimetypes.guess_type(path.name)[0] or "").startswith("image/")
        is_in_a_deck = any(os.path.isfile(folder / "deck.toml") for folder in path.parents[:_DEEPEST])
        return (is_picture and is_in_a_deck) or self._is_of_a_neighbour(path)

    def check(self, path: Path, is_ours: bool = False) -> None:
        """Report an error if `path` may not be written. `is_ours` says that a file there is our earlier output."""
        place = real(path.parent) / path.name
        exists = os.path.lexists(place)
        if os.path.isdir(place):
            self.refuse(
                path, "This is a folder, and a file is to be written.", "give a file's name, or move the folder"
            )
        elif self.is_input(place):
            message = "This file is part of the deck itself." if exists else "The deck would read this file as its own."
            self.refuse(path, message, "write somewhere else; not even --overwrite allows this")
        elif not exists:
            return
        elif os.path.exists(place) and not os.access(place, os.W_OK):
            self.refuse(path, "This file is read-only.", "make it writable, or write somewhere else")
        elif self.overwrite or (os.path.isfile(place) and not os.path.getsize(place)):  # an empty file holds no work
            return
        elif self._is_of_a_neighbour(place):
            self.refuse(path, "This file is part of another deck.", OVERWRITE_HINT)
        elif not is_ours:
            message = "This file may hold your work: this command did not write it for this deck, or it has changed."
            self.refuse(path, message, OVERWRITE_HINT)

    def refuse(self, path: Path, message: str, hint: str) -> None:
        self.report.error("cannot-write", message, hint, Place(str(path)))

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Raises InputError at its end if anything was refused inside it, so that one run names every such file."""
        before = self.report.counts["error"]
        yield
        if self.report.counts["error"] > before:
            self.report.stop_on_errors()

    def _is_of_a_neighbour(self, path: Path) -> bool:
        """Whether the file exists, and is the settings, a table, the words or the look of a deck that it lies in."""
        if not os.path.exists(path):
            return False
        for folder in path.parents[:_DEEPEST]:
            if folder not in self._neighbours:
                self._neighbours[folder] = FileSet()
                if os.path.isfile(settings := folder / "deck.toml"):
                    named = (*named_by_settings(settings, folder), *folder.glob("languages/*.toml"))
                    self._neighbours[folder].add(settings, folder / "cards.csv", *named)
            if path in self._neighbours[folder]:
                return True
        return False


def existing_bytes(path: Path, most: int = limits.UNPACKED_BYTES) -> bytes:
    """A file's first bytes, to tell whose it is. Empty if it is missing, unreadable or no plain file."""
    try:
        if (path := real(path)).is_file():
            with path.open("rb") as stream:
                return stream.read(min(most, path.stat().st_size))
    except (OSError, ValueError):
        pass
    return b""
