"""What the press prints, and the names of its files."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from pipeline.pdf import Paintable, PieceOutline

Advance = Callable[[int], None]  # told of each step done, for a progress bar
_RESERVED = re.compile(r"(?i)con|prn|aux|nul|com\d|lpt\d")  # on Windows
_outline = lru_cache(maxsize=64)(PieceOutline)


class Piece(NamedTuple):
    """A card and its copies. Pieces that share a back hold the same object."""

    key: str
    title: str
    front: Paintable
    back: Paintable
    copies: int = 1
    set_key: str | None = None  # the key of the piece whose set it is in
    component: str = ""


class Side(NamedTuple):
    """A distinct face, the stem of its file's name, and how often it prints."""

    face: Paintable
    stem: str
    copies: int


def outline_of(face: Paintable) -> PieceOutline:
    return _outline(face.shape, face.width, face.height)


def by_component(pieces: Sequence[Piece]) -> dict[str, list[Piece]]:
    """The pieces of one component are all of one size and shape."""
    found: dict[str, list[Piece]] = {}
    for piece in pieces:
        found.setdefault(piece.component, []).append(piece)
    return found


def copies(pieces: Sequence[Piece]) -> Iterator[Piece]:
    return (piece for piece in pieces for _ in range(piece.copies))


def sides(pieces: Sequence[Piece]) -> dict[int, Side]:
    """Each distinct face by its id(), the fronts first, under a stem that is safe and distinct on any disk."""
    taken: set[str] = set()
    found: dict[int, Side] = {}

    def add(face: Paintable, wanted: str, count: int) -> None:
        if id(face) not in found:
            stem = base = re.sub(r"[^\w-]+", "-", wanted).strip("-")[:50] or "card"
            number = 1
            while stem.casefold() in taken or _RESERVED.fullmatch(stem):
                stem = f"{base}-{(number := number + 1)}"
            taken.add(stem.casefold())
            found[id(face)] = Side(face, stem, 0)
        found[id(face)] = found[id(face)]._replace(copies=found[id(face)].copies + count)

    for piece in pieces:
        add(piece.front, "back-card" if piece.key.casefold() == "back" else piece.key, piece.copies)
    for component, some in by_component(pieces).items():
        uses = Counter(id(piece.back) for piece in some)
        usual = max(uses, key=uses.__getitem__)
        for piece in some:
            add(piece.back, f"{component if id(piece.back) == usual else piece.key}-back", piece.copies)
    return found
