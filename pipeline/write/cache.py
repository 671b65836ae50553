"""Files that a deck holds within another file, such as a workbook's pictures, put where they can be opened by path."""

import hashlib
import os
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from pipeline.write.authors import cache_folder

_KEPT_SECONDS = 30 * 24 * 3600


def unpacked_file(data: bytes, suffix: str) -> Path:
    """A file with this content, in the user's cache; or if that cannot be written, among the temporary files."""
    name = hashlib.sha256(data).hexdigest()[:32] + (suffix.lower() if suffix[1:].isalnum() else "")
    with suppress(OSError):
        return _store(_pruned(cache_folder() / "unpacked") / name, data)
    return _store(Path(spare_folder().name) / name, data)


def _store(path: Path, data: bytes) -> Path:
    if path.is_file() and path.stat().st_size == len(data):
        return path
    path.parent.mkdir(parents=True, exist_ok=True)
    (draft := path.with_name(f"{os.getpid()}.part")).write_bytes(data)
    return draft.replace(path)


@cache
def _pruned(folder: Path) -> Path:
    for old in folder.glob("*"):
        if old.stat().st_mtime < time.time() - _KEPT_SECONDS:
            old.unlink(missing_ok=True)
    return folder


@cache
def spare_folder() -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory(prefix="deckwright-")  # deleted when the program ends
