"""The columns of a card's imprint: its number, its set's mark, and its artist."""

import re
from collections.abc import Mapping

from pipeline.deck import header_words
from pipeline.deck.column_shape import is_files, sample, share
from pipeline.deck.guess_columns import has_header
from pipeline.deck.pictures import is_picture
from pipeline.read.table import Column, as_shown

_QUARTET = re.compile(r"\d\d? ?[A-Ha-h]|[A-Pa-p] ?[1-8]").fullmatch
_PARTS = {  # each one's usual headers, and the most characters that its cells may have
    "number": (header_words.CARD_NUMBER, 12),
    "set": (header_words.SET, 40),
    "artist": (header_words.ARTIST, 80),
}


def imprint_columns(free: Mapping[str, Column], chosen: Mapping[str, str], ids: Column | None) -> dict[str, str]:
    """For each part that the table has, its column's key. `free` are the columns that have no other use.

    `chosen` is `[columns]`: a part that it names is not guessed.
    """
    found: dict[str, str] = {}
    for part, (headers, longest) in _PARTS.items():
        if part in chosen:
            found |= {part: part} if chosen[part] and part in free else {}
            continue
        usable = {key: each for key, each in free.items() if _is_usable(each, part, longest)}
        keys = [key for key, each in usable.items() if has_header(each, headers)]
        if part == "number":
            keys += [key for key, each in usable.items() if each.header.strip() == "#" or _numbers_quartets(each)]
            keys += ["id"] if ids and _numbers_quartets(ids) else []
        found |= {part: keys[0]} if keys else {}
    return found


def _is_usable(column: Column, part: str, longest: int) -> bool:
    cells = list(map(as_shown, sample(column)))
    if column.is_hidden or not cells:
        return False
    if part == "set":
        return all(len(cell) <= longest or is_picture(cell) for cell in cells)
    if max(map(len, cells)) > longest or is_files(column):
        return False
    return part != "number" or (share(column, re.compile(r"\d").search) > 0.5 and 2 * len(set(cells)) > len(cells))


def _numbers_quartets(column: Column) -> bool:
    """1A to 1D, or A1 to A4: one for each card."""
    return len(set(column.cells)) == len(column.cells) > 3 and all(map(_QUARTET, column.cells))
