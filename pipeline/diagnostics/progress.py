"""How a long job tells whoever is waiting."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

# Given a stage's name and its count of steps, it yields a function to call with each lot of steps done.
Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


def no_progress(stage: str, steps: int) -> AbstractContextManager[Callable[[int], None]]:
    return nullcontext(lambda _: None)
