"""Drawing the pieces of a build. A large deck's fronts are shared out among the cores, with the same result."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import repeat
from mmap import mmap

from pipeline.build.game import Extra, Item
from pipeline.build.project_faces import ProjectFaces
from pipeline.draw.marks import Face
from pipeline.languages import NamedLanguage
from pipeline.press.piece import Piece
from rules_engine.core.messages import Language

BATCH = 20  # cards that a process takes at a time. One batch comes before any fork, which so starts with the fonts.
LEAST_SHARE = 300  # cards that repay a fork
_MOST_SHARES = 4  # beyond this, reading the results takes as long as drawing
_FREE, _HERE, _FORKED = range(3)  # who has taken a batch
Fronts = dict[int, list[Face | None]]  # by the number of their batch


def drawn_pieces(faces: ProjectFaces, items: Sequence[Item | Extra], language: Language) -> Iterator[Piece]:
    """The piece of each item, in order. Flaws and faults are found just as if this process drew them all.

    It draws from the first card on, and the forks from the last card back, until they meet.
    """
    yield from map(faces.piece, items[:BATCH])
    if len(items) < 2 * LEAST_SHARE:
        yield from map(faces.piece, items[BATCH:])
        return
    from pipeline.forks import forked, spare_cores

    batches = [items[start : start + BATCH] for start in range(BATCH, len(items), BATCH)]
    count = min(1 + spare_cores(), len(items) // LEAST_SHARE, _MOST_SHARES)
    fronts: Fronts = {}
    with ExitStack() as stack:
        takers = stack.enter_context(mmap(-1, len(batches)))  # which the forks share. A race only repeats some work.
        work = partial(_fronts, faces, batches, takers, language)
        results = [stack.enter_context(forked(work)) for _ in range(count - 1)]
        for number, batch in enumerate(batches):
            while takers[number] == _FORKED and results:
                drawn, in_english = results.pop()() or ({}, [])
                fronts |= drawn
                for what in in_english:
                    language.stays_english(what)
            takers[number] = _HERE
            for piece in map(faces.piece, batch, fronts.pop(number, repeat(None))):
                _ = piece.front.digest  # now, while the forks can take over other work
                yield piece


def _fronts(
    faces: ProjectFaces, batches: Sequence[Sequence[Item | Extra]], takers: mmap, language: Language
) -> tuple[Fronts, list[str]]:
    """The fronts that a fork gets to, with their digests worked out; and what the language had no words for."""
    fronts: Fronts = {}
    for number in reversed(range(len(batches))):
        if takers[number] == _FREE:
            takers[number] = _FORKED
            fronts[number] = [faces.front(item) if isinstance(item, Item) else None for item in batches[number]]
            for front in filter(None, fronts[number]):
                _ = front.digest
    return fronts, list(language.in_english) if isinstance(language, NamedLanguage) else []
