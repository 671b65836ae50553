"""Work on forks of this process, which start with all that it has loaded and cached, and so repay even a short job."""

import os
import pickle
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

T = TypeVar("T")


def spare_cores() -> int:
    """How many forks could run beside this process. A fork is safe only on Linux, and with no other thread."""
    with suppress(OSError):
        if sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1:
            return len(os.sched_getaffinity(0)) - 1
    return 0


@contextmanager
def forked(work: Callable[[], T]) -> Iterator[Callable[[], T | None]]:
    """Start the work, and give a function that waits for its result.

    That is None if the work failed in any way. Then do it in this process, where a fault can be reported.
    """
    reading, writing = socket.socketpair()
    try:
        child = os.fork()
    except OSError:
        child = None
    if child == 0:
        try:
            reading.close()  # so that it ends at a broken pipe, if its parent is killed
            with writing.makefile("wb") as stream:
                pickle.dump(work(), stream, pickle.HIGHEST_PROTOCOL)
        finally:
            os._exit(0)
    writing.close()

    def result() -> T | None:
        try:
            with reading.makefile("rb") as stream:
                return pickle.load(stream)  # type: ignore[no-any-return]
        except (EOFError, OSError, pickle.UnpicklingError):
            return None

    try:
        yield result
    finally:
        reading.close()
        if child:
            with suppress(OSError):
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
