"""Noticing that the deck's files were saved."""

import os
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from watchfiles import watch

from pipeline.deck.pictures import PICTURE_SUFFIXES
from pipeline.read.table_file import TABLE_SUFFIXES
from pipeline.studio.live_deck import LiveDeck
from pipeline.write.remember import stamp_of

_SUFFIXES = (*TABLE_SUFFIXES, *PICTURE_SUFFIXES, ".toml", ".rules", ".md", ".ttf", ".otf", ".ttc")
_SETTLE_SECONDS = 0.12
_POLL_SECONDS = 0.4
_MOST_FOLDERS = 200


def follow(live: LiveDeck, stop: threading.Event, ready: threading.Event) -> None:
    """Refresh on each save. It watches folders, as Excel and LibreOffice save by renaming another file."""
    while not stop.is_set():
        if live.path is None:
            ready.set()
            stop.wait(_SETTLE_SECONDS)
            continue
        watched = live.path, _identities(folders := _folders(live))
        for number, paths in enumerate(_changes(folders, stop)):
            touched = {path for path in paths if _matters(path, live)}
            # The first pass catches whatever was saved before the watch began.
            if (touched or not number) and not live.refresh(touched, show_faults=not ready.is_set()) and ready.is_set():
                # Half way through a save the file is missing or cut short, which is no fault of the user's.
                stop.wait(_SETTLE_SECONDS)
                live.refresh(touched)
            ready.set()
            # A watch stays with its folder, so it is deaf to another that takes the same name.
            is_replaced = (live.path, _identities(folders)) != watched or not paths.isdisjoint(folders)
            if is_replaced or ((touched or not number) and _folders(live) != folders):
                break


def _identities(folders: list[Path]) -> list[int | None]:
    def identity(folder: Path) -> int | None:
        with suppress(OSError):
            return folder.stat().st_ino
        return None

    return [identity(folder) for folder in folders]


def _changes(folders: list[Path], stop: threading.Event) -> Iterator[set[Path]]:
    """The paths that changed, in batches that may be empty, until `stop` is set."""
    before = _stamps(folders)
    # Watchfiles fails on a name that is not UTF-8, and when the system has no watches left. Polling then serves.
    with suppress(UnicodeError, RuntimeError, OSError):
        for batch in watch(
            *folders, watch_filter=None, debounce=200, step=15, stop_event=stop, rust_timeout=150,
            yield_on_timeout=True, recursive=False, ignore_permission_denied=True, raise_interrupt=False,
        ):  # fmt: skip
            yield {Path(path) for _, path in batch}
    while not stop.wait(_POLL_SECONDS):
        now = _stamps(folders)
        yield {path for path, *_ in now ^ before}
        before = now


def _stamps(folders: list[Path]) -> set[tuple[Path, int, int]]:
    """Each entry of these folders, with its time of change and its size."""
    stamps = set()
    for folder in folders:
        with suppress(OSError):
            for path in folder.iterdir():
                status = path.lstat()
                stamps.add((path, status.st_mtime_ns, status.st_size))
    return stamps


def _matters(path: Path, live: LiveDeck) -> bool:
    """Whether a change to this file calls for a redraw. Lock files, drafts and output do not."""
    if (stamp := live.already_read.get(path)) and stamp == stamp_of(path):
        return False
    if path == live.path or (live.deck is not None and path in live.deck.sources):
        return True
    is_ours = path.name.lower().endswith(_SUFFIXES) or (os.path.isdir(path) and path.name != "output")
    return is_ours and not path.name.startswith(("~", "."))


def _folders(live: LiveDeck) -> list[Path]:
    """The deck's folder and those just inside it, and any other that holds a file in use. It may be a home folder."""
    if (root := live.folder) is None:
        return []
    found = [root]
    for folder in found:
        if len(found) < _MOST_FOLDERS and (folder == root or os.path.exists(root / "deck.toml")):
            try:
                inside = sorted(path for path in folder.iterdir() if not path.name.startswith(".") and path.is_dir())
            except OSError:
                continue
            found += [path for path in inside if path.name != "output" and not path.is_symlink()][:_MOST_FOLDERS]
    if deck := live.deck:
        found += [path.parent for path in (*deck.sources, *deck.picture_files)]
    return [folder for folder in dict.fromkeys(found) if os.path.isdir(folder)] or [
        next(folder for folder in root.parents if os.path.isdir(folder))
    ]
