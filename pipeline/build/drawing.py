"""Drawing the pieces of a build. A large deck's fronts are shared out among the cores, with the same result."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import pairwise

from pipeline.build.game import Extra, Item
from pipeline.build.project_faces import ProjectFaces
from pipeline.draw.marks import Face
from pipeline.languages import NamedLanguage
from pipeline.press.piece import Piece
from rules_engine.core.messages import Language

FIRST = 40  # cards that are drawn before any fork, so that it starts with the fonts and the common marks
LEAST_SHARE = 300  # cards that repay a fork
_MOST_SHARES = 4  # beyond this, reading the results takes as long as drawing


def drawn_pieces(faces: ProjectFaces, items: Sequence[Item | Extra], language: Language) -> Iterator[Piece]:
    """The piece of each item, in order. Flaws and faults are found just as if this process drew them all."""
    yield from map(faces.piece, items[:FIRST])
    rest = items[FIRST:]
    if len(rest) < 2 * LEAST_SHARE:
        yield from map(faces.piece, rest)
        return
    from pipeline.forks import forked, spare_cores

    count = min(1 + spare_cores(), len(rest) // LEAST_SHARE, _MOST_SHARES)
    own, *shares = (rest[start:end] for start, end in pairwise(len(rest) * n // count for n in range(count + 1)))
    with ExitStack() as stack:
        results = [stack.enter_context(forked(partial(_fronts, faces, share, language))) for share in shares]
        for piece in map(faces.piece, own):
            _ = piece.front.digest  # as the forks do, or this process would only wait for them
            yield piece
        for share, result in zip(shares, results, strict=True):
            fronts, in_english = result() or ([None] * len(share), [])
            for what in in_english:
                language.stays_english(what)
            yield from map(faces.piece, share, fronts)


def _fronts(
    faces: ProjectFaces, items: Sequence[Item | Extra], language: Language
) -> tuple[Sequence[Face | None], list[str]]:
    """The front of each card, with its digest worked out; and what the language had no words for."""
    fronts = [faces.front(item) if isinstance(item, Item) else None for item in items]
    for front in filter(None, fronts):
        _ = front.digest
    return fronts, list(language.in_english) if isinstance(language, NamedLanguage) else []
