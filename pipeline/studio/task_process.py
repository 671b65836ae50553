"""The process of a `TaskRun`. It reads its order as a line of JSON, and prints a line for each piece of news."""

import json
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pipeline.diagnostics import Report
from pipeline.diagnostics.unforeseen import report_exception
from pipeline.studio import task_work
from pipeline.studio.diagnostics_json import listed

_QUIET_SECONDS = 0.1


def _tell(**news: object) -> None:
    print(json.dumps(news), flush=True)


@contextmanager
def _progress(stage: str, steps: int) -> Iterator[Callable[[int], None]]:
    done, told = 0, time.monotonic()

    def advance(count: int) -> None:
        nonlocal done, told
        done += count
        if time.monotonic() - told > _QUIET_SECONDS:
            told = time.monotonic()
            _tell(done=min(done, steps or done))

    _tell(stage=stage, steps=steps, done=0)
    yield advance


def _exit_with_server() -> None:
    os.read(0, 1)  # not sys.stdin, whose lock a forked worker would inherit, and wait on for ever
    os._exit(1)


def main() -> None:
    order, report, news = json.loads(sys.stdin.readline()), Report(), {}
    threading.Thread(target=_exit_with_server, daemon=True).start()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    try:
        news["result"] = task_work.WORK[order["work"]](order["deck"], report, _progress, **order["arguments"])
    except Exception as error:
        report_exception(error, report)
        if any(each.code == "internal-error" for each in report):
            traceback.print_exc()
    _tell(state="done", **listed(report.diagnostics, report.counts), **news)


if __name__ == "__main__":
    main()
