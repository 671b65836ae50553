"""Slow results, such as scaled pictures, kept in the user's cache from one command to the next.

Any of them may be lost or damaged at any time, so a caller must be able to work it out again. Nothing here raises.
"""

import hashlib
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pipeline.write.authors import cache_folder
from pipeline.write.cache import spare_folder

MOST_BYTES = 2**30
_SUFFIX = ".result"  # no other file is ever deleted
_BLOCK = 4096  # the least that a file takes of a disk
_room: dict[Path, int] = {}  # by folder: the bytes that this process may add before it looks at the total again


def load_result(key: str) -> bytes | None:
    """What was stored under this key, if it is still there and whole."""
    for folder in _folders(with_spare=spare_folder.cache_info().currsize > 0):
        with suppress(OSError):
            stored = (path := folder / _name(key)).read_bytes()
            if stored[:4] == _checksum(key, data := stored[4:]):
                with suppress(OSError):
                    os.utime(path)  # the least recently used go first
                return data
    return None


def store_result(key: str, data: bytes) -> bool:
    """Keep the data in the cache, or else among the temporary files until the program ends. False if neither works."""
    for folder in _folders(with_spare=True):
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            _write_whole(folder / _name(key), _checksum(key, data) + data)
            _room[folder] = _room.get(folder, 0) - max(len(data), _BLOCK)
            if _room[folder] < 0:
                _room[folder] = MOST_BYTES // 16
                _prune(folder, MOST_BYTES - MOST_BYTES // 16)
            return True
    return False


def _folders(with_spare: bool) -> Iterator[Path]:
    yield cache_folder() / "results"
    with suppress(OSError):
        if with_spare:
            yield Path(spare_folder().name) / "results"


def _name(key: str) -> str:
    return hashlib.sha256(key.encode("utf-8", "surrogatepass")).hexdigest()[:40] + _SUFFIX


def _checksum(key: str, data: bytes) -> bytes:
    return zlib.crc32(data, zlib.crc32(key.encode("utf-8", "surrogatepass"))).to_bytes(4)


def _write_whole(path: Path, data: bytes) -> None:
    handle, draft = tempfile.mkstemp(_SUFFIX, "draft-", path.parent)  # one that a crash leaves is pruned in time
    try:
        with open(handle, "wb") as stream:
            stream.write(data)
        os.replace(draft, path)
    except BaseException:
        os.unlink(draft)
        raise


def _prune(folder: Path, most: int) -> None:
    """Delete all but the most recently used files that fit in so many bytes."""
    found = []
    with os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):  # another process may be pruning too
                if entry.name.endswith(_SUFFIX):
                    found.append((entry.stat().st_mtime_ns, entry.stat().st_size, entry.path))
    for _, size, path in sorted(found, reverse=True):
        if (most := most - max(size, _BLOCK)) < 0:
            with suppress(OSError):
                os.unlink(path)
