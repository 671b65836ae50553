"""Long work for a page, such as `balance`. It runs in a process of its own, so that it can be stopped at any point."""

import json
import os
import secrets
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Literal, Required, TypedDict

from starlette.routing import Route

from pipeline.diagnostics import Diagnostic, UsageError
from pipeline.diagnostics.unforeseen import DEBUG
from pipeline.studio.diagnostics_json import PageDiagnostic, listed
from pipeline.studio.state import Studio
from pipeline.studio.web import ApiCall, api
from pipeline.write import scratch_folder

_GRACE_SECONDS = 3  # in which a stopped process may clear its drafts away
_LOST = Diagnostic("error", "lost-workers", "The work was killed or crashed, perhaps for lack of memory.", "try again")


class TaskStatus(TypedDict, total=False):
    """`TaskStatus` in shared/task.js. The process tells all of it up to `result`."""

    state: Required[Literal["idle", "running", "stopped", "done"]]
    stage: str
    steps: int
    done: int
    diagnostics: list[PageDiagnostic]
    counts: dict[str, int]
    result: Any  # as its function of `task_work` returned it
    run: str
    seconds: int
    version: int
    asked: Mapping[str, object]


class TaskRun:
    """One run of `task_process`. Its files are in `folder` until it is closed; `news` is all that it has told."""

    def __init__(self, order: Mapping[str, object]) -> None:
        self.id, self.started = secrets.token_hex(6), time.monotonic()
        self.news: TaskStatus = {"state": "running", "stage": "Reading the deck"}
        self._stack = ExitStack()
        self.folder = self._stack.enter_context(scratch_folder())
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "pipeline.studio.task_process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if os.environ.get(DEBUG) else subprocess.DEVNULL,
            cwd=self.folder,  # so that whatever a job saves in output/ lands there
            start_new_session=True,  # Ctrl-C is for the server, which then stops this
        )
        self._listener = threading.Thread(target=self._listen, args=(order,), daemon=True)
        self._listener.start()

    def _listen(self, order: Mapping[str, object]) -> None:
        with suppress(OSError, ValueError), self._process as process:
            assert process.stdin and process.stdout
            process.stdin.write(json.dumps(order).encode() + b"\n")
            process.stdin.flush()
            for line in process.stdout:
                self.news = self.news | json.loads(line)
        if self.news["state"] == "running":
            lost = listed([_LOST])
            self.news = {"state": "done", "diagnostics": lost["diagnostics"], "counts": lost["counts"]}

    def stop(self) -> None:
        if self.news["state"] == "running":
            self.news = {"state": "stopped"}
        self._process.terminate()
        self._listener.join(_GRACE_SECONDS)
        self._process.kill()
        self._listener.join(_GRACE_SECONDS)
        if self.news["state"] != "done":
            self.news = {"state": "stopped"}

    def close(self) -> None:
        self.stop()
        self._stack.close()


class PageTask:
    """The latest run of one function of `task_work`, which shared/task.js starts, follows and stops.

    `arguments` turns the page's call into that function's keyword arguments, as JSON values.
    """

    def __init__(self, studio: Studio, name: str, arguments: Callable[[ApiCall], Mapping[str, object]]) -> None:
        self._studio, self._name, self._arguments = studio, name, arguments
        self._run: TaskRun | None = None
        self._of: tuple[Path | None, int] = None, 0  # the deck's folder, and its version
        self._asked: Mapping[str, object] = {}
        self._lock = threading.Lock()
        studio.cleanup.callback(self._close)

    def routes(self) -> list[Route]:
        path = f"/api/tasks/{self._name}"
        return [api("GET", path, self._status), api("POST", path, self._start), api("POST", f"{path}/stop", self._stop)]

    def finished(self, call: ApiCall) -> tuple[Path, Any]:
        """The folder and the result of the run that the call names. Raises UsageError if that is gone."""
        if not (run := self._run) or run.id != call.get("run", str) or "result" not in run.news:
            raise UsageError("That result is gone. Run it again.")
        return run.folder, run.news["result"]

    def _start(self, call: ApiCall) -> TaskStatus:
        live = self._studio.live
        if live.path is None:
            raise UsageError("There is no deck yet.")
        order = {"work": self._name, "deck": str(live.path), "arguments": self._arguments(call)}
        with self._lock:
            self._close()
            self._run, self._of, self._asked = TaskRun(order), (live.folder, live.view.version), call.values
        return self._status(call)

    def _stop(self, call: ApiCall) -> TaskStatus:
        if run := self._run:
            run.stop()
        return self._status(call)

    def _status(self, _: ApiCall) -> TaskStatus:
        if (run := self._run) is None or self._of[0] != self._studio.live.folder:
            return {"state": "idle"}
        seconds = int(time.monotonic() - run.started)
        return run.news | {"run": run.id, "seconds": seconds, "version": self._of[1], "asked": self._asked}

    def _close(self) -> None:
        if self._run:
            self._run.close()
