"""Whole processes, timed side by side."""

import compileall
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

DECKWRIGHT = [str(Path(sys.executable).with_name("deckwright"))]

# As an install would, so that both sides start from bytecode.
for package in ("deckwright", "pipeline", "rules_engine"):
    compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)


class Cost(NamedTuple):
    seconds: float
    mib: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.mib:.0f} MiB"


def cost(command: list[str], folder: Path, status: int = 0) -> Cost:
    """The peak is of the largest process, as the system counts it. It needs Linux or macOS."""
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, ending, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if os.waitstatus_to_exitcode(ending) != status:
        raise SystemExit(f"This failed: {' '.join(command)}")
    return Cost(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def side_by_side(commands: list[list[str]], folder: Path, rounds: int = 5) -> list[Cost]:
    """The medians. The commands take turns, so that a slow spell of the machine falls on all of them."""
    runs = [[cost(command, folder) for command in commands] for _ in range(rounds)]
    return [Cost(*map(statistics.median, zip(*each, strict=True))) for each in zip(*runs, strict=True)]


def row(job: str, ours: object, theirs: object, ratio: float, target: float, *, at_least: bool = False) -> None:
    met = ratio >= target if at_least else ratio <= target
    print(
        f"| {job} | {ours} | {theirs} | {ratio:.2f} | at {'least' if at_least else 'most'} "
        f"{target:g}{'' if met else ': missed'} |",
        flush=True,
    )
