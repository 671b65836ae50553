"""The output folder. Files appear only when all are made, and only files that we wrote are ever deleted."""

import hashlib
import json
import os
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from pipeline.diagnostics import Place, Report
from pipeline.read.schema import refuse_newer

PARTIAL = "partial"  # the folder of a partial build, inside a full one's
_STAGE = ".deckwright-"
_CLAIM = ".in-use"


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

    def __init__(self, folder: Path, ledger: str, report: Report) -> None:
        self.folder, self._ledger, self._report = folder, ledger, report
        self._read_ledger()  # to refuse one that is not ours before any work is done
        self.written: dict[str, str] = {}
        self._made = [parent for parent in (folder, *folder.parents) if not parent.exists()]
        folder.mkdir(parents=True, exist_ok=True)
        _clear_abandoned(folder)
        _clear_abandoned(folder / PARTIAL)
        self._drafts = Path(tempfile.mkdtemp(prefix=_STAGE, dir=folder))
        self._claim = (self._drafts / _CLAIM).open("wb")
        with suppress(OSError):  # some network disks have no locks
            _lock(self._claim)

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
        unchanged = [name for name in stale if self._holds(name, before[name])]
        with _uninterrupted():
            for name in unchanged:  # first, since on some disks a new name differs from it only in case
                with suppress(OSError):
                    (self.folder / name).unlink()
            for name in self.written:
                (self._drafts / name).replace(self.folder / name)

    def close(self) -> None:
        self._claim.close()
        shutil.rmtree(self._drafts, ignore_errors=True)
        for folder in self._made:
            with suppress(OSError):  # it goes only if the build failed and left it empty
                folder.rmdir()

    def _holds(self, name: str, digest: str) -> bool:
        path = self.folder / name
        try:
            return path.resolve().is_relative_to(self.folder.resolve()) and _digest(path.read_bytes()) == digest
        except (OSError, ValueError):
            return False

    def _read_ledger(self) -> dict[str, str]:
        """A damaged one lists nothing, and is replaced."""
        path = self.folder / self._ledger
        try:
            ledger = json.loads(path.read_bytes())
        except (OSError, ValueError, RecursionError):
            return {}
        if not isinstance(ledger, dict) or not ledger.keys() & {"format", "cards", "files"}:
            message = "No build wrote this file, and this one would replace it."
            raise self._report.fatal("cannot-write", message, "move it, or choose another --out", Place(str(path)))
        refuse_newer(ledger.get("format"), Place(str(path)), self._report)
        files = ledger.get("files")
        return {name: str(digest) for name, digest in files.items()} if isinstance(files, dict) else {}


def _lock(claim: IO[bytes]) -> None:
    """Raises OSError if a running build holds it. The system frees it however that build ends."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(claim.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(claim, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _clear_abandoned(folder: Path) -> None:
    """The drafts of builds that were killed."""
    for path in folder.glob(f"{_STAGE}*/{_CLAIM}"):
        with suppress(OSError):
            with path.open("r+b") as claim:
                _lock(claim)
            shutil.rmtree(path.parent)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """A call to stop waits, so that the folder never holds part of one build and part of another."""
    caught: list[int] = []
    stops = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    handlers = {stop: signal.signal(stop, lambda number, _: caught.append(number)) for stop in stops}
    try:
        yield
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, signal.SIG_DFL if handler is None else handler)
        for number in caught:
            signal.raise_signal(number)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
