"""Putting files in place: all of them, or none."""

import filecmp
import os
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Self

from pipeline.diagnostics import Place, Report
from pipeline.write.guard import Guard, existing_bytes
from pipeline.write.paths import real

FileData = bytes | Iterable[bytes]  # a large file comes in chunks, so that it is never whole in memory
_DRAFTS = ".deckwright-"
_CLAIM = ".in-use"
_STANDARD = {Path("/dev/stdout"): 1, Path("/dev/stderr"): 2}  # opened anew, they would lose their place in a file


class Batch:
    """New files for one folder. They wait in a hidden folder inside it, and nothing changes until `commit`."""

    def __init__(self, folder: Path, guard: Guard) -> None:
        self.folder, self._guard = folder, guard
        self._real = real(folder)
        self._waiting: dict[str, Path] = {}  # each name's draft
        self._made: list[Path] = []  # folders, outermost first

    def __enter__(self) -> Self:
        with _reporting(self.folder, self._guard.report):
            self._make_folder(self._real)
            clear_abandoned(self._real)
            self._drafts = Path(tempfile.mkdtemp(prefix=_DRAFTS, dir=self._real))
            self._claim = (self._drafts / _CLAIM).open("wb")
        with suppress(OSError):  # some network disks have no locks
            _lock(self._claim)
        return self

    def __exit__(self, *_: object) -> None:
        self._claim.close()
        if (self._drafts / _CLAIM).exists():
            shutil.rmtree(self._drafts, ignore_errors=True)
        for folder in reversed(self._made):
            with suppress(OSError):  # it goes only if it was left empty
                folder.rmdir()

    def add(self, name: str, data: FileData | Path, durable: bool = False) -> None:
        """`data` is the bytes, or a file to copy. Files move into place in the order in which they were added.

        `durable` bytes reach the disk before they move, so that a power cut cannot leave an empty file.
        """
        draft = self._waiting.setdefault(name, self._drafts / f"new-{len(self._waiting)}")
        with _reporting(self.folder / name, self._guard.report):
            if isinstance(data, Path):
                shutil.copyfile(data, draft)
            else:
                with draft.open("wb") as stream:
                    stream.writelines(as_chunks(data))
                    if durable:
                        stream.flush()
                        os.fsync(stream.fileno())

    def commit(self, ours: Collection[str] = (), remove: Collection[str] = ()) -> None:
        """Move the files in, or raise InputError and leave the folder as it was.

        `ours` names the earlier output that may be replaced. `remove` names earlier output to delete; any of it that
        the deck now reads, or that lies outside the folder, stays.
        """
        with _reporting(self.folder, self._guard.report), self._guard.checking():
            for name, draft in self._waiting.items():
                self._guard.check(self.folder / name, name in ours or _are_alike(draft, self._real / name))
        doomed = [name for name in remove if name not in self._waiting and self._may_delete(self._real / name)]
        done: list[tuple[Path, Path | None]] = []  # each path that has changed, and where its old file is kept
        with _uninterrupted():
            try:
                # Deleting comes first, since on some disks a new name differs from an old one only in case.
                for number, name in enumerate([*doomed, *self._waiting]):
                    with _reporting(self.folder / name, self._guard.report):
                        done.append(self._swap(name, self._drafts / f"old-{number}"))
            except BaseException:
                self._roll_back(done)
                raise

    def _may_delete(self, path: Path) -> bool:
        return real(path).is_relative_to(self._real) and not self._guard.is_input(path)

    def _swap(self, name: str, kept: Path) -> tuple[Path, Path | None]:
        path = self._real / name
        if name not in self._waiting:
            path.replace(kept)
            return path, kept
        self._make_folder(path.parent)
        if existed := os.path.lexists(path):
            try:  # the old file stays in place meanwhile, so that its name is never missing
                os.link(path, kept, follow_symlinks=False)
            except (OSError, NotImplementedError):
                shutil.copy2(path, kept, follow_symlinks=False)
        self._waiting[name].replace(path)
        return path, kept if existed else None

    def _roll_back(self, done: list[tuple[Path, Path | None]]) -> None:
        for path, kept in reversed(done):
            try:
                kept.replace(path) if kept else path.unlink()
            except OSError as error:
                hint = f"the earlier file is kept as {kept}" if kept else "delete it"
                self._guard.refuse(path, f"It could not be put back as it was: {error.strerror}.", hint)
                self._claim.close()
                (self._drafts / _CLAIM).unlink(missing_ok=True)  # with no claim, nothing clears the folder away

    def _make_folder(self, folder: Path) -> None:
        for each in reversed([each for each in (folder, *folder.parents) if not os.path.lexists(each)]):
            each.mkdir(exist_ok=True)
            self._made.append(each)


def as_chunks(data: FileData) -> Iterable[bytes]:
    return [data] if isinstance(data, bytes) else data


def write_file(
    path: Path, data: bytes, guard: Guard, is_ours: Callable[[bytes], bool] | None = None, durable: bool = False
) -> None:
    """Write one file whole, or raise InputError. `is_ours` tells by its bytes if a file there is earlier output."""
    if _is_stream(path):
        with (
            _reporting(path, guard.report),
            open(_STANDARD.get(path, path), "wb", closefd=path not in _STANDARD) as stream,
        ):
            stream.write(data)
        return
    with guard.checking():
        if not path.name or os.path.isdir(real(path)):
            guard.check(path)
    with Batch(path.parent, guard) as batch:
        batch.add(path.name, data, durable)
        batch.commit([path.name] if is_ours and is_ours(existing_bytes(path)) else ())


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A new folder among the system's temporary files, deleted afterwards."""
    with tempfile.TemporaryDirectory(prefix="deckwright-") as folder:
        yield Path(folder)


def clear_abandoned(folder: Path) -> None:
    """Delete the drafts of commands that were killed."""
    with suppress(OSError, ValueError):
        for path in folder.glob(f"{_DRAFTS}*/{_CLAIM}"):
            with suppress(OSError):
                with path.open("r+b") as claim:
                    _lock(claim)
                shutil.rmtree(path.parent)


@contextmanager
def _reporting(path: Path, report: Report) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:  # ValueError is for a NUL in the name
        is_locked = isinstance(error, PermissionError)
        hint = ("close any program that has the file open, or " if is_locked else "") + "choose another place"
        cause = getattr(error, "strerror", None) or error
        raise report.fatal("cannot-write", f"It cannot be written: {cause}.", hint, Place(str(path))) from None


def _is_stream(path: Path) -> bool:
    """A pipe or a device, or standard output even when that leads to a file."""
    is_special = os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)
    return is_special or path in _STANDARD or path.parent == Path("/dev/fd")


def _are_alike(draft: Path, path: Path) -> bool:
    return os.path.isfile(path) and filecmp.cmp(draft, path, shallow=False)


def _lock(claim: IO[bytes]) -> None:
    """Raises OSError if a running command holds it. The system frees it however that command ends."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(claim.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(claim, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """A call to stop waits, so that the folder never holds part of one run and part of another."""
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
