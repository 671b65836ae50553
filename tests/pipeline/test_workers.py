import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from pipeline import workers
from pipeline.diagnostics import InputError
from tests.helpers import SAMPLE, run, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it forks, and signals process groups")
METHODS = pytest.mark.parametrize("method", ["fork", "spawn"])
ENDLESS_JOB = """
import os, sys
from pipeline import workers

if __name__ == "__main__":
    workers._START_METHOD = sys.argv[1]
    with workers.Workers(2) as pool:
        pids = (pid for pid in pool.run(os.getpid, lambda *_: (), 10**9, 1) if pid != os.getpid())
        print(next(pids), flush=True)
        sys.stdin.read()
"""


@pytest.mark.parametrize(("game", "count"), [("trumps", 100), ("lockup", 12), ("rumble", 8)])
def test_spawned_workers_give_the_same_result(game, count, monkeypatch):
    command = ("simulate", game, "--games", count, "--engine", "reference", "--json", "--workers")
    alone = run(*command, 1).json
    monkeypatch.setattr(workers, "_WORTH_A_POOL", 0)
    monkeypatch.setattr(workers, "_START_METHOD", "spawn")
    assert run(*command, 2).json == alone


@METHODS
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_workers_exit_with_their_parent(method, name):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, write("job.py", ENDLESS_JOB), method]
    with subprocess.Popen(command, start_new_session=True, **pipes) as parent:
        try:
            assert int(parent.stdout.readline()) != parent.pid
            parent.send_signal(getattr(signal, name))
            parent.wait()
            assert b"Traceback" not in parent.communicate(timeout=30)[1]  # it ends once no worker holds the pipes
        finally:
            with suppress(ProcessLookupError):
                os.killpg(parent.pid, signal.SIGKILL)


@METHODS
def test_a_killed_worker_is_an_error(method, monkeypatch):
    monkeypatch.setattr(workers, "_START_METHOD", method)
    with pytest.raises(InputError, match="lost-workers"), workers.Workers(2) as pool:
        pids = pool.run(os.getpid, lambda *_: (), 10**9, 1)
        os.kill(next(pid for pid in pids if pid != os.getpid()), signal.SIGKILL)
        list(pids)


def test_a_scheduler_that_closes_is_an_error_in_json():
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as cluster:
        flags = ["--games", str(10**9), "--json", "--scheduler", cluster.scheduler_address]
        command = [sys.executable, "-m", "deckwright", "simulate", SAMPLE, *flags]
        pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen(command, text=True, env=os.environ | {"DECKWRIGHT_DEBUG": ""}, **pipes) as process:
            try:
                while not cluster.scheduler.tasks and process.poll() is None:
                    time.sleep(0.05)
                cluster.close()
                out, err = process.communicate(timeout=90)
            finally:
                process.kill()
    assert (process.returncode, '"code": "lost-workers"' in out, "Traceback" in err) == (1, True, False), err
