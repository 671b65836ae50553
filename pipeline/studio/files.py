"""The files that the studio edits: none outside the deck's folder, and none that was changed elsewhere."""

import hashlib
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from pipeline.diagnostics import Place, Report, quote
from pipeline.read.files import DeckFolder, OutsideFolder, read_bytes
from pipeline.read.schema import CARD_DATA
from pipeline.write import Batch, Guard
from pipeline.write.paths import real

NEW_FILE = ""  # the stamp of a file that does not exist
_WRITING = threading.Lock()


class FileVersion(NamedTuple):
    """A file's bytes. `stamp` stands for what was on disk: what `read` found, or what `write` must still find."""

    data: bytes
    stamp: str = NEW_FILE


def content_stamp(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


class DeckFiles:
    """Reads and writes by names from the browser, which are relative to the deck's folder. Faults raise InputError."""

    def __init__(self, folder: Path) -> None:
        self.folder = real(folder)

    @property
    def is_bundled(self) -> bool:
        return self.folder.is_relative_to(real(CARD_DATA))

    def refuse_if_bundled(self) -> None:
        if self.is_bundled:
            raise Report().fatal("cannot-write", "A bundled deck cannot be changed.", "make your own copy, under Start")

    def path(self, name: str) -> Path:
        """Where the file is, whatever its letter case, or where it would be. Links are followed."""
        try:
            path = DeckFolder(self.folder).find(name) or real(self.folder / name.replace("\\", "/"))
        except OutsideFolder:
            path = self.folder
        if self.folder not in path.parents or "\0" in name:
            message = f"{quote(name)} lies outside the deck's folder."
            raise Report().fatal("outside-folder", message, "move it into the deck's folder")
        return path

    def read(self, name: str) -> FileVersion:
        """A missing file has no bytes, and the stamp NEW_FILE."""
        if not (path := self.path(name)).is_file():
            return FileVersion(b"")
        return FileVersion(data := read_bytes(path, name, Report()), content_stamp(data))

    def write(self, files: Mapping[str, FileVersion]) -> dict[str, str]:
        """Write all of the files or none, and return their new stamps. Each must still be as its stamp says."""
        self.refuse_if_bundled()
        report = Report()
        # The stamps take the place of the guard's own test of whose a file is.
        with _WRITING, Batch(self.folder, Guard(report, overwrite=True, reads=lambda _: False)) as batch:
            for name, file in files.items():
                batch.add(self.path(name).relative_to(self.folder).as_posix(), file.data)
            for name, file in files.items():
                if self.read(name).stamp == file.stamp:
                    continue
                if file.stamp == NEW_FILE:
                    report.error("file-exists", "There is such a file already.", "use another name", Place(name))
                else:
                    message = "It was changed in another program, so it was left as it is."
                    report.error("changed-elsewhere", message, "make your edit again", Place(name))
            report.stop_on_errors()
            batch.commit()
        return {name: content_stamp(file.data) for name, file in files.items()}
