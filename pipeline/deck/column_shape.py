"""What a column's cells look like: words, prose, codes, numbers or file names. Each test reads only a sample."""

import re
from collections.abc import Callable
from itertools import islice

from pipeline.deck import header_words
from pipeline.deck.model import ColumnKind
from pipeline.deck.quantity import Misread, parse_quantity
from pipeline.read.table import Column, as_shown

_CODE = re.compile(r"[^\W\d]{0,4}[-_ .#]?\d+[A-Za-z]?|[a-z\d]+(?:[_-][a-z\d]+)+|[A-Z\d_./-]*\d[A-Z\d_./-]*")
_FILE = re.compile(r"(?i)^https?:|\.(png|jpe?g|svg|webp|gif|tiff?|bmp|avif|heic)$")
_ID = re.compile(r"(.*_)?(id|index|idx)")
_NUMBER = re.compile(r"\W{0,3}(?:[A-Z]{1,2}\$|[A-Za-z]{2,3} )?\d")


def sample(column: Column) -> list[str]:
    return list(islice(filter(None, column.cells), 200))


def share(column: Column, test: Callable[[str], object]) -> float:
    """The share of the filled cells that pass the test."""
    cells = sample(column)
    return sum(bool(test(cell)) for cell in cells) / len(cells) if cells else 0


def is_text(column: Column) -> bool:
    return share(column, _is_words) > 0.5


def is_prose(column: Column) -> bool:
    """Sentences, as opposed to names and keywords."""
    return share(column, _is_sentence) >= 0.4 and not is_files(column)


def is_brief(column: Column) -> bool:
    cells = sample(column)
    return sum(map(len, cells)) <= 40 * len(cells) and not any(map(_FILE.search, cells))


def is_files(column: Column) -> bool:
    return share(column, _FILE.search) > 0.5


def is_codes(column: Column) -> bool:
    """Such as A1, SET-014 or iron_sword."""
    return share(column, lambda cell: len(cell) < 40 and _CODE.fullmatch(cell)) > 0.8


def has_numbers(column: Column) -> bool:
    """A quick look, to save parsing prose."""
    return share(column, lambda cell: len(cell) < 120 and _NUMBER.match(cell)) > 1 / 3


def _is_numbering(column: Column, is_first: bool) -> bool:
    """Whether its numbers only label the rows: 001 and #7, 1 to n, or a quartet's 1A and 1B."""
    cells = column.cells
    if any(re.fullmatch(r"0\d+|#\d+", as_shown(cell)) for cell in cells[:20]) and len(set(cells)) == len(cells):
        return True
    if is_first and len(cells) > 2 and all(re.fullmatch(r"\d\d?[A-Fa-f]", cell) for cell in cells):
        return True
    if len(cells) < (3 if is_first else 8) or not all(cell.isdecimal() and len(cell) < 9 for cell in cells):
        return False
    numbers = sorted(map(int, cells)) if is_first else list(map(int, cells))
    return (is_first or numbers[0] == 1) and numbers == list(range(numbers[0], numbers[0] + len(cells)))


def is_serial(key: str, column: Column, is_first: bool) -> bool:
    """Whether its header or its numbers show that it only labels the rows."""
    is_headed_so = _ID.fullmatch(key) or header_words.plain_word(key) in header_words.SERIAL
    return bool(is_headed_so) or _is_numbering(column, is_first)


def kind_of(key: str, column: Column, is_first: bool) -> ColumnKind:
    """How a look that shows every column should set this one."""
    cells = set(map(as_shown, sample(column)))
    longest = max(map(len, cells))
    if key == "text" or longest > 60 or is_prose(column):
        return "prose"
    is_label = is_serial(key, column, is_first) and len(cells) == len(sample(column)) > 1
    if key in ("id", "count") or (longest < 20 and is_label):
        return "small"
    is_figure = longest < 3 or (longest < 10 and has_numbers(column) and not any(cell[:1] == "#" for cell in cells))
    return "numbers" if is_figure and len(column.header) < 30 else "words"


def _is_words(cell: str) -> bool:
    try:
        return len(parse_quantity(cell, heights=True).unit) > 5  # "3 Musketeers"
    except Misread as fault:
        return fault.code == "not-a-number" and any(map(str.isalpha, cell))


def _is_sentence(cell: str) -> bool:
    words = cell.split()
    if cell.endswith(("。", "！", "？")) or len(cell) > 60:
        return True
    is_closed = cell.rstrip("\"”»)*'").endswith((".", "!", "?", "…")) and len(words) > 1 and len(words[-1]) > 1
    return (is_closed and not re.fullmatch(r"[A-Z]\w{0,2}\.", words[-1])) or sum(map(str.islower, words)) > 3  # no Jr.
