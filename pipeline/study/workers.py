"""Chunks of work on this process, on local processes or on a Dask cluster, with results in the chunks' order."""

import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import ExitStack
from typing import Any, Self, TypeVar

from pipeline.diagnostics import WrongCall

T = TypeVar("T")
_CHUNK_SECONDS = 0.25  # long enough to repay sending it, and short enough for Ctrl-C
_WORTH_A_POOL = 0.6  # seconds of work left


def local_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    def __init__(self, count: int | None = None, scheduler: str | None = None) -> None:
        self._count, self._scheduler = count or local_cores(), scheduler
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
        finally:
            for future in waiting:
                future.cancel()

    def _pool(self) -> Executor:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        # A fork starts at once and keeps a compiled kernel, but is safe only on Linux.
        context = get_context("fork" if sys.platform == "linux" else "spawn")
        pool = ProcessPoolExecutor(self._count, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
        self._stack.callback(pool.shutdown, cancel_futures=True)
        return pool

    def _cluster(self, address: str) -> Executor:
        try:
            from distributed import Client
            from distributed.comm import resolve_address
        except ImportError:
            raise WrongCall('--scheduler needs Dask. Install the extra: pip install ".[cluster]"') from None
        try:
            resolve_address(address)  # a Client that fails on this takes long to give up, and is loud about it
            client = self._stack.enter_context(Client(address, timeout=10, set_as_default=False))
            client.wait_for_workers(1, timeout=30)
        except (OSError, ValueError) as error:
            raise WrongCall(f"--scheduler: no Dask scheduler with workers answers at {address} ({error}).") from None
        self._count = max(1, sum(client.nthreads().values()))
        executor: Executor = client.get_executor(pure=False)
        return executor
