"""What has been worked out from a picture, remembered on disk for as long as the code that did it stays the same."""

import hashlib
import json
import zlib
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.write.results import load_result, store_result

_LIBRARIES = ("PIL", "pi_heif", "resvg_py")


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


def cache_key(*parts: object) -> str:
    """The parts must be plain values, whose `repr` is the same in every run."""
    return repr((_code_digest(), *parts))


def remembered(work: Callable[[], object], *key_parts: object) -> Any:
    """The result of `work`, as JSON holds it. It is called only if nothing is remembered under the key."""
    if (known := load_result(key := cache_key(*key_parts))) is None:
        store_result(key, known := json.dumps(work()).encode())
    return json.loads(known)


@cache
def _code_digest() -> str:
    """Another release, of ours or of a library, may give other pixels. No library is imported to learn its version."""
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))]
    installed = [Path(spec.origin) for spec in map(find_spec, _LIBRARIES) if spec and spec.origin]
    versions = [zlib.ZLIB_RUNTIME_VERSION, *((path, stamp_of(path)) for path in installed)]
    return hashlib.sha256(b"".join([*sources, repr(versions).encode()])).hexdigest()[:16]
