"""The output folder. Files appear only when all are made, and only files that we wrote are ever deleted."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pipeline.diagnostics import Place, Report

_STAGE = ".deckwright-"


@contextmanager
def writing(path: Path, report: Report) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        hint = "close any program that has the file open, or choose another place"
        at = Place(str(error.filename2 or path))
        raise report.fatal("cannot-write", f"It cannot be written: {error.strerror}.", hint, at) from None


def write_file(path: Path, data: bytes, report: Report) -> None:
    """Whole, or not at all."""
    with writing(path, report):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.is_file() and not path.is_dir():  # such as a pipe
            path.write_bytes(data)
            return
        draft = path.with_name(f"{_STAGE}{os.getpid()}")
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


class Stage:
    """A hidden folder inside the output folder, so that moving a file into place cannot be left half done."""

    def __init__(self, folder: Path, ledger: str) -> None:
        self.folder, self._ledger = folder, ledger
        self.written: dict[str, str] = {}
        self._made = [parent for parent in (folder, *folder.parents) if not parent.exists()]
        folder.mkdir(parents=True, exist_ok=True)
        self._drafts = Path(tempfile.mkdtemp(prefix=_STAGE, dir=folder))

    def add(self, name: str, data: bytes) -> None:
        (self._drafts / name).parent.mkdir(exist_ok=True)
        (self._drafts / name).write_bytes(data)
        self.written[name] = _digest(data)

    def commit(self, kinds: Collection[str], manifest: Mapping[str, Any]) -> None:
        """Files of these kinds that an earlier build wrote, and this one did not, are stale."""
        before = self._read_ledger()
        stale = {name for name in before if name not in self.written and Path(name.split("/")[0]).stem in kinds}
        files = {name: digest for name, digest in before.items() if name not in stale} | self.written
        self.add(self._ledger, json.dumps({"format": 1, **manifest, "files": dict(sorted(files.items()))}).encode())
        for name in self.written:  # find a locked or blocked target before any is replaced
            (self.folder / name).parent.mkdir(exist_ok=True)
            if (self.folder / name).exists():
                (self.folder / name).open("ab").close()
        for name in stale:  # first, since on some disks a new name differs from it only in case
            path = self.folder / name
            with suppress(OSError, ValueError):
                if path.resolve().is_relative_to(self.folder.resolve()) and _digest(path.read_bytes()) == before[name]:
                    path.unlink()
        for name in self.written:
            (self._drafts / name).replace(self.folder / name)

    def close(self) -> None:
        shutil.rmtree(self._drafts, ignore_errors=True)
        for folder in self._made:
            with suppress(OSError):  # it goes only if the build failed and left it empty
                folder.rmdir()

    def _read_ledger(self) -> dict[str, str]:
        try:
            return {
                str(name): str(digest)
                for name, digest in json.loads((self.folder / self._ledger).read_bytes())["files"].items()
            }
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return {}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
