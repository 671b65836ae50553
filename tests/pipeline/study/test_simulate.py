import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections import Counter
from pathlib import Path

import pytest

from pipeline import workers
from pipeline.games import GAMES, playable_games
from tests.helpers import CASES, SAMPLE, deck, numbered, run


def simulate(source, count, *flags):
    result = run("simulate", source, "--games", count, "--json", *flags)
    assert result.status == 0, result.err
    return result.json


@pytest.mark.parametrize(("game", "count"), [("trumps", 600), ("lockup", 60), ("rumble", 24)])
def test_the_output_does_not_depend_on_the_workers(game, count, monkeypatch):
    monkeypatch.setattr(workers, "_WORTH_A_POOL", 0)
    one = simulate(game, count, "--workers", 1, "--engine", "reference")
    assert list(one) == ["format", "games", "wins", "endings", "decisions"]
    assert sum(one["endings"].values()) == one["games"] == count
    assert simulate(game, count, "--workers", 3, "--engine", "reference") == one
    assert simulate(game, count, "--seed", 1) != one


def test_the_output_does_not_depend_on_the_engine():
    flags = ("--bots", "greedy,random", "--seed", -5, "--option", "steal_after_win=true")
    assert simulate(SAMPLE, 500, "--engine", "fast", *flags) == simulate(SAMPLE, 500, "--engine", "reference", *flags)


@pytest.mark.parametrize(("count", "uses_kernel"), [(500, False), (200_000, True)])
def test_the_kernel_is_the_default_only_when_it_pays(count, uses_kernel, monkeypatch):
    study, loaded = GAMES["trumps"].study(), []
    monkeypatch.setattr(study, "kernel", lambda load=study.kernel: loaded.append(True) or load())
    simulate(SAMPLE, count, "--workers", 1)
    assert bool(loaded) == uses_kernel


@pytest.mark.parametrize("game", playable_games())
def test_records_replay_to_the_tally(game):
    tally = simulate(game, 5, "--players", 3, "--bots", "greedy", "--records", "games")
    results = [json.loads(line) for line in run("replay", *sorted(Path("games").iterdir()), "--json").out.splitlines()]
    assert Counter(each["ending"] for each in results) == tally["endings"]
    assert [sum(each["winner"] == seat for each in results) for seat in range(3)] == tally["wins"]


@pytest.mark.parametrize(
    ("source", "flags", "words"),
    [
        (SAMPLE, ["--players", 9], "T5"),
        (SAMPLE, ["--players", 3, "--option", "partnerships=true"], "T14"),
        (SAMPLE, ["--option", "max_round=3"], "max_rounds"),
        (SAMPLE, ["--option", "max_rounds"], "KEY=VALUE"),
        (SAMPLE, ["--scheduler", "nonsense://x"], "no Dask scheduler"),
        (SAMPLE, ["--bots", "clever"], "greedy"),
        (SAMPLE, ["--bots", "random,random,random"], "3 bots"),
        (SAMPLE, ["--bots", "counter", "--engine", "fast"], "fast engine"),
        (CASES / "lockup/sample", ["--seats", "anvil,nobody"], "nobody"),
    ],
)
def test_a_wrong_call_says_why(source, flags, words):
    result = run("simulate", source, *flags)
    assert (result.status, words in result.err) == (2, True)


def test_a_print_only_deck_has_no_game():
    assert run("simulate", deck(numbered(3)), "--json").errors == [("no-game", None, None)]


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
def test_ctrl_c_stops_cleanly_with_the_games_so_far():
    command = [
        sys.executable,
        "-m",
        "deckwright",
        "simulate",
        SAMPLE,
        "--games",
        "1000000000",
        "--engine",
        "reference",
        "--json",
        "--workers",
        "2",
    ]
    process = subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )  # fmt: skip
    assert process.stderr.readline().startswith("games: ")
    os.killpg(process.pid, signal.SIGINT)
    out, err = process.communicate(timeout=60)
    result = json.loads(out)
    assert (process.returncode, "Traceback" in err, result.pop("stopped")) == (130, False, True)
    assert result == simulate(SAMPLE, result["games"])


def test_a_dask_cluster_gives_the_same_result_though_a_worker_is_killed():
    from distributed import Client, LocalCluster

    flags = ("--engine", "reference", "--bots", "greedy")
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        pids, killed, done = client.run(os.getpid), [], threading.Event()

        def kill_a_busy_worker():
            while not done.is_set() and not killed:
                for address in [address for address, tasks in client.processing().items() if tasks][:1]:
                    os.kill(pids[address], signal.SIGKILL)
                    killed.append(address)
                time.sleep(0.02)

        (killer := threading.Thread(target=kill_a_busy_worker)).start()
        try:
            result = simulate("trumps", 6000, "--scheduler", cluster.scheduler_address, *flags)
        finally:
            done.set()
            killer.join()
    assert killed
    assert result == simulate("trumps", 6000, "--bots", "greedy", "--engine", "fast")
