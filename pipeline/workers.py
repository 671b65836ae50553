"""Chunks of work on this process, on local processes or on a Dask cluster, with results in the chunks' order."""

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack
from typing import Any, Self, TypeVar

from pipeline.diagnostics import InputError, Report, UsageError, quote
from rules_engine.core import SetupError

T = TypeVar("T")
_CHUNK_SECONDS = 0.25  # long enough to repay sending it, and short enough for Ctrl-C
_WORTH_A_POOL = 0.6  # seconds of work left
_START_METHOD = "fork" if sys.platform == "linux" else "spawn"  # a fork keeps a compiled kernel, but is safe only there
MOST_WORKERS = 61  # what a process pool takes on Windows


def local_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """A context manager that starts processes only once a job proves long. Losing them raises InputError."""

    def __init__(self, count: int | None = None, scheduler: str | None = None) -> None:
        self._count, self._scheduler = min(count or local_cores(), MOST_WORKERS), scheduler
        self._executor: Executor | None = None
        self._stack = ExitStack()

    def __enter__(self) -> Self:
        if self._scheduler:
            self._executor = self._cluster(self._scheduler)
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def run(
        self,
        work: Callable[..., T],
        arguments: Callable[[int, int], tuple[Any, ...]],
        total: int,
        most: int = sys.maxsize,
    ) -> Iterator[T]:
        """`arguments(first, count)` makes one chunk. How the work is cut must not change what it adds up to."""
        first, size = 0, 1
        while first < total:  # in this process, until the pace is known
            count, started = min(size, total - first), time.perf_counter()
            result = work(*arguments(first, count))
            spent = time.perf_counter() - started + 1e-9
            yield result
            first += count
            size = max(1, min(int(_CHUNK_SECONDS * count / spent), 16 * count, most))
            is_long = self._count > 1 and spent * (total - first) / count > _WORTH_A_POOL
            if (is_long or self._executor) and first > 1 and (spent > 0.03 or size == most or 4 * first > total):
                break
        size = min(size, -(-(total - first) // (2 * self._count))) or 1
        waiting: deque[Future[T]] = deque()
        try:
            for start in range(first, total, size):
                self._executor = self._executor or self._pool()
                waiting.append(self._executor.submit(work, *arguments(start, min(size, total - start))))
                if len(waiting) > 3 * self._count:  # so that memory stays flat
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except BrokenExecutor as error:
            waiting.clear()  # the pool is failing these itself, and trips over any that we cancel meanwhile
            message = "A worker process was killed or crashed, perhaps for lack of memory."
            raise Report().fatal("lost-workers", message, "run it again, or with --workers 1") from error
        except Exception as error:
            if not self._scheduler or isinstance(error, InputError | UsageError | SetupError):
                raise
            # Dask tells of a lost scheduler or worker in many ways, a bare Exception among them.
            cause = quote(f"{type(error).__name__}: {error}", 200)
            message = f"The Dask cluster at {self._scheduler} closed, or could not finish the work: {cause}"
            hint = "check that it is running, with this same Deckwright on each worker; or leave out --scheduler"
            raise Report().fatal("lost-workers", message, hint) from error
        finally:
            for future in waiting:
                future.cancel()

    def _pool(self) -> Executor:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        pool = ProcessPoolExecutor(self._count, get_context(_START_METHOD), _start_worker)
        self._stack.callback(pool.shutdown, cancel_futures=True)
        return pool

    def _cluster(self, address: str) -> Executor:
        try:
            from distributed import Client
            from distributed.comm import resolve_address
        except ImportError:
            raise UsageError(
                '--scheduler needs Dask. In Deckwright\'s own folder, run: pip install ".[cluster]"'
            ) from None
        try:
            resolve_address(address)  # a Client that fails on this takes long to give up, and is loud about it
            client = self._stack.enter_context(Client(address, timeout=10, set_as_default=False))
            client.wait_for_workers(1, timeout=30)
        except (OSError, ValueError) as error:
            raise UsageError(f"--scheduler: no Dask scheduler with workers answers at {address} ({error}).") from None
        self._count = max(1, sum(client.nthreads().values()))
        executor: Executor = client.get_executor(pure=False)
        return executor


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C for all
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A parent that is killed cannot stop its workers, which would wait for ever and hold its output open."""
    from multiprocessing import parent_process

    parent, parent_id = parent_process(), os.getppid()
    # `is_alive` watches a pipe, which the parent's later forks hold open too; hence the second test.
    while parent and parent.is_alive() and os.getppid() == parent_id:
        parent.join(0.5)
    os._exit(1)
