"""Random decisions a second on one core, against OpenSpiel's C++ crazy_eights driven from Python."""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pyspiel
from timing import DECKWRIGHT, row, side_by_side

import deckwright
from pipeline.diagnostics import Report
from pipeline.jobs.open import open_deck
from pipeline.jobs.seating import Seating, set_table
from rules_engine.core import play_game, random_bot

CRAZY_EIGHTS = pyspiel.load_game("crazy_eights")


def crazy_eights(count: int) -> int:
    """Chance costs time and counts for nothing, on both sides."""
    rng, decisions = random.Random(0), 0
    for _ in range(count):
        state = CRAZY_EIGHTS.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(rng.choice(state.chance_outcomes())[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
                decisions += 1
    return decisions


def reference(game: str, count: int) -> int:
    _, table = set_table(open_deck(game), Seating(), Report())
    return sum(play_game(table.start(), [random_bot] * 2, 0, number) for number in range(count))


def kernel(count: int) -> int:
    return int(deckwright.load("trumps").simulate(count)["decisions"])


def pace(play: Callable[[], int]) -> float:
    started = time.perf_counter()
    return play() / (time.perf_counter() - started)


def main() -> None:
    kernel(50_000)  # compiles it
    for job, play, target in (
        ("Trumps kernel", partial(kernel, 1_000_000), 150),
        ("Trumps", partial(reference, "trumps", 4000), 1),
        ("Lockup", partial(reference, "lockup", 600), 0.75),
        ("Rumble", partial(reference, "rumble", 300), 0.15),
    ):
        rounds = [(pace(play), pace(partial(crazy_eights, 3000))) for _ in range(5)]
        ours, theirs = map(statistics.median, zip(*rounds, strict=True))
        row(job, f"{ours:,.0f}", f"{theirs:,.0f}", ours / theirs, target, at_least=True)
    for game, count in (("trumps", 12_000_000), ("lockup", 8000)):
        commands = [[*DECKWRIGHT, "simulate", game, "--games", str(count), "--workers", str(n)] for n in (2, 1)]
        two, one = side_by_side(commands, Path(), 3)
        row(
            f"two workers against one, {count:,} games of {game}",
            f"{two.seconds:.1f} s",
            f"{one.seconds:.1f} s",
            one.seconds / two.seconds,
            1.7,
            at_least=True,
        )


if __name__ == "__main__":
    main()
