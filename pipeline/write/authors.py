"""Remembers which deck an output file was written for.

That is kept in the user's cache and not beside the file, because output holds no path: it is the same bytes from any
folder, and it gets shared. Callers must do without the answer when the cache is lost or cannot be written.
"""

import hashlib
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_dir

from pipeline.write.guard import existing_bytes
from pipeline.write.paths import real

_MOST_KEPT = 2000


def cache_folder() -> Path:
    return Path(os.environ.get("DECKWRIGHT_CACHE") or _usual_folder())


@cache
def _usual_folder() -> str:
    return user_cache_dir("deckwright", appauthor=False)


def remember_author(path: Path, deck: str) -> None:
    with suppress(OSError):
        (note := _note(path)).parent.mkdir(parents=True, exist_ok=True)
        note.write_bytes(os.fsencode(deck))
        if len(os.listdir(note.parent)) > _MOST_KEPT:
            for old in sorted(note.parent.glob("*.author"), key=os.path.getmtime)[: _MOST_KEPT // 2]:
                old.unlink()


def author_of(path: Path) -> str:
    """What `remember_author` was told. Empty if it was not, or if the file has since moved or changed."""
    return os.fsdecode(existing_bytes(_note(path)))


def _note(path: Path) -> Path:
    key = hashlib.sha256(os.fsencode(real(path)) + b"\0" + existing_bytes(path)).hexdigest()[:32]
    return cache_folder() / "authors" / f"{key}.author"
