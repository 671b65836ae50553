"""The sheets that end a rulebook: cards to cut out, with their backs behind them. Lengths are in millimetres."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from math import ceil

from pipeline.draw.marks import Face
from pipeline.draw.sketch import Sketch
from pipeline.draw.text.typeset import TextStyle
from pipeline.pdf import MM
from pipeline.press.piece import Piece, copies
from pipeline.rulebook.strips import ACCENT, QUIET

_MARGIN, _HEAD, _BACK_BLEED = 6, 11, 1.5


def cut_out_pages(
    pieces: Sequence[Piece], new_sketch: Callable[[], Sketch], words: tuple[str, str], offset: tuple[float, float]
) -> Iterator[Face]:
    """Each sheet's front and then its back, for flipping on the long edge. Spare copies fill up a thin sheet.

    `words` are a title and a note, and `offset` moves the backs, as `--back-offset` does.
    """
    cards, paper = list(copies(pieces)), new_sketch()
    room = (max(10, paper.width - 2 * _MARGIN), max(10, paper.height - 2 * _MARGIN - _HEAD))
    width, height = (
        max(side) / MM for side in zip(*((each.front.width, each.front.height) for each in cards), strict=True)
    )
    scale = min(1, room[0] / width, room[1] / height)
    width, height = width * scale, height * scale
    columns, most_rows = int(room[0] / width + 1e-6), int(room[1] / height + 1e-6)
    for start in range(0, len(cards), columns * most_rows):
        some = cards[start : start + columns * most_rows]
        rows = max(ceil(len(some) / columns), ceil(most_rows / 2))
        some += islice(cycle(cards), rows * columns - len(some))
        left, top = (paper.width - columns * width) / 2, _MARGIN + _HEAD + min(12, (room[1] - rows * height) / 2)
        front, back = new_sketch(), new_sketch()
        front.text(words[0], (left, top - _HEAD, columns * width, 6), TextStyle(13, weight=900, lines=1), ACCENT)
        front.text(words[1], (left, top - _HEAD + 5.6, columns * width, 4), TextStyle(8.5, 5, lines=1), QUIET)
        spots = [(left + index % columns * width, top + index // columns * height) for index in range(len(some))]
        for bleed in (_BACK_BLEED, 0):  # the bleed of one back must not lie over the next
            for piece, (x, y) in zip(some, spots, strict=True):
                back.inset(piece.back, paper.width - x - width + offset[0], y + offset[1], width, bleed)
        for piece, (x, y) in zip(some, spots, strict=True):
            front.piece(piece.front, x, y, width, QUIET)
        yield from (front.face(), back.face())
