"""Results that are remembered on disk for as long as the code that worked them out stays the same."""

import hashlib
import json
import zlib
from collections.abc import Callable
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.write.results import load_result, store_result


class Stamp(NamedTuple):
    """What the system notes of a file. Saving the file changes that, even if its size and its date are put back."""

    size: int
    modified: int  # nanoseconds
    changed: int  # on Windows, when it was made
    inode: int


def stamp_of(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp(status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)


class Memory:
    """The results of some code of ours, in the file or folder `source`, and of the libraries that it calls."""

    def __init__(self, source: Path, *libraries: str) -> None:
        self._source, self._libraries = source, libraries

    def key(self, *parts: object) -> str:
        """The parts must be plain values, whose `repr` is the same in every run."""
        return repr((self._code_digest, *parts))

    def result(self, work: Callable[[], object], *key_parts: object) -> Any:
        """The result of `work`, as JSON holds it. It is called only if nothing is remembered under the key."""
        known = self.load(*key_parts)
        return json.loads(self.store(work(), *key_parts)) if known is None else known

    def load(self, *key_parts: object) -> Any:
        """None if nothing is remembered."""
        try:
            return json.loads(load_result(self.key(*key_parts)) or b"null")
        except RecursionError:  # it was stored from higher up the stack
            return None

    def store(self, value: object, *key_parts: object) -> bytes:
        store_result(self.key(*key_parts), data := json.dumps(value).encode())
        return data

    @cached_property
    def _code_digest(self) -> str:
        """Another release, of ours or of a library, may give other results. No library is imported for its version."""
        sources = [path.read_bytes() for path in sorted(self._source.rglob("*.py")) or [self._source]]
        installed = [Path(spec.origin) for spec in map(find_spec, self._libraries) if spec and spec.origin]
        versions = [zlib.ZLIB_RUNTIME_VERSION, *((path, stamp_of(path)) for path in installed)]
        return hashlib.sha256(b"".join([*sources, repr(versions).encode()])).hexdigest()[:16]
