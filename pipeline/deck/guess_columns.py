"""Guessing which columns give the cards' names, copies, text and pictures. A guess never stops a build.

A deck `is_open` if its settings say little or nothing of it, and then gets the bolder guesses too.
"""

import re
from collections.abc import Callable, Iterable

from pipeline.deck import header_words as words
from pipeline.deck.column_shape import is_brief, is_codes, is_files, is_prose, is_text, sample, share
from pipeline.deck.headers import ColumnClaims, read_header, snake_case
from pipeline.deck.identity import whole_number
from pipeline.deck.pictures import is_picture
from pipeline.deck.quantity import Misread, sheet_error
from pipeline.diagnostics import InputError, Report, quote
from pipeline.read import limits
from pipeline.read.table import Column

_PICTURE_HEADERS = ("picture", "photo", "art", "img", "image file", "file", "filename")
_MOST_COPIES = 1000  # of one card, in an open deck


def guess_count(claims: ColumnClaims, is_open: bool, is_spoken_for: Callable[[Column], bool], report: Report) -> None:
    if not claims.lacks("count"):
        return
    most = _MOST_COPIES if is_open else limits.COPIES
    for column in claims.headed(words.COUNT):
        if is_spoken_for(column) or is_text(column) or not any(column.cells):
            continue
        counts = {cell: _count(cell) for cell in set(column.cells)}
        odd = next((i for i, cell in enumerate(column.cells) if not 0 <= counts[cell] <= most), None)
        if odd is None and 0 < sum(map(counts.__getitem__, column.cells)) <= limits.COPIES:
            claims.guess("count", column)
            return
        message = (
            f"{quote(column.cells[odd or 0])} is no likely count, so {quote(column.header)} does not give the copies."
        )
        taken = f", or count = {quote(column.header)} if it does" * (min(counts.values()) >= 0 < max(counts.values()))
        hint = f'mend the cell; or under [columns] in deck.toml, write count = ""{taken}'
        report.warning("not-a-count", message, hint, claims.table.place(odd or 0, column))
    for column in claims.headed(words.PERHAPS_COUNT) if is_open else ():
        values = set(column.cells)
        if (
            5 * len(values) <= 3 * len(column.cells)
            and "1" in values
            and all(0 < _count(cell) <= 20 for cell in values)
        ):
            claims.guess("count", column)
            return


def _count(cell: str) -> int:
    """Negative if the cell is none. A spreadsheet's error passes, to be reported as one."""
    try:
        return whole_number(cell) if cell and not sheet_error(cell) else 1
    except Misread:
        return -1


def guess_image(claims: ColumnClaims, is_open: bool, is_spoken_for: Callable[[Column], bool]) -> None:
    for key in ("image", "back") if is_open else ():
        column = claims.columns.get(key)
        if column and not claims.is_chosen(key) and not share(column, is_picture):
            # An "Image" may describe art that is yet to be drawn, and a flash card's "Back" is its answer.
            if is_prose(column) or (key == "back" and _varies(column) and not is_codes(column)):
                del claims.columns[key]
    shaped = [each for each in claims.visible if is_open and is_files(each) and _varies(each)]
    shaped = [each for each in shaped if "://" not in sample(each)[0] and not has_header(each, words.SET)]
    headed = [each for each in claims.headed(words.PICTURE) if not is_spoken_for(each)]
    for column in (*claims.matches(_PICTURE_HEADERS), *headed, *shaped):
        is_back = re.search(r"(?i)back|rück|dos\b|verso|dorso|icon|symbol", column.header)
        if claims.lacks("image") and not is_back and share(column, is_picture):
            claims.guess("image", column)


def _varies(column: Column) -> bool:
    return 2 * len(set(cells := sample(column))) > len(cells) > 1


def guess_name(claims: ColumnClaims, game_headers: Iterable[str], is_open: bool, report: Report) -> None:
    """By its header if that is a usual one; else the text column that reads most like names."""
    if "name" in claims.columns:
        return
    usual = sorted((*words.NAME, *map(words.plain_word, game_headers)), key=lambda header: "name" not in header)
    headed = [column for column in claims.headed(usual) if any(column.cells)]
    texts = [column for column in claims.visible if is_text(column)]
    if fitting := min((column for column in headed if column in texts), key=is_codes, default=None):
        is_numbering = is_codes(fitting) and has_header(fitting, words.CARD)  # "Card" over A1 and A2
        wordy = (each for each in texts if is_brief(each) and not (is_codes(each) or is_prose(each)))
        if not (is_numbering and any(map(_varies, wordy))):
            claims.guess("name", fitting)
            return
    texts = [each for each in texts[:1] if has_header(each, words.QUESTION)] or texts
    text = claims.columns.get("text")
    if text and texts and not claims.is_chosen("text") and is_brief(text) and not is_prose(text):
        if all(3 * len(set(each.cells)) <= 2 * len(set(text.cells)) for each in texts):
            texts = [text]  # the others repeat, as categories do
    most = max((len(set(column.cells) - {""}) for column in texts), default=0)
    others = (*headed, *(claims.columns[key] for key in ("id", "text", "image") if key in claims.columns))
    fallback = next(iter((*others, *(claims.visible if is_open else ()))), None)  # films called 300 and 1917
    if not (column := max(texts, key=lambda column: _fitness_to_name(column, most), default=fallback)):
        claims.report_missing("name")
        raise InputError(report)
    claims.guess("name", column)


def _fitness_to_name(column: Column, most_distinct: int) -> tuple[bool, ...]:
    """Of columns that tie, the leftmost wins."""
    filled = [cell for cell in column.cells if cell]
    distinct = len(set(filled))
    parts = map(words.plain_word, snake_case(column.header).split("_"))
    is_headed_so = any(part in words.NAMING or part.endswith("name") for part in parts)
    varies = 2 * distinct > len(filled) and 3 * len(filled) >= len(column.cells)
    is_other = words.plain_word(column.header) in (*words.TEXT, *words.TYPE, *words.REMARKS)
    reads_well = (not is_codes(column), not is_prose(column), 5 * distinct >= 4 * most_distinct)
    return is_brief(column), varies, is_headed_so, not is_other, *reads_well


def guess_text(claims: ColumnClaims, by_shape: bool) -> Column | None:
    """The column with a usual header for a card's text; or, `by_shape`, the one with the most prose."""
    if not claims.lacks("text"):
        return None
    headed = [column for column in claims.headed(words.TEXT) if is_text(column) and not is_files(column)]
    remarks = claims.headed(words.REMARKS)
    prose = [column for column in claims.visible if column not in remarks and is_prose(column)]
    longest = max(prose, key=lambda column: sum(map(len, sample(column))), default=None) if by_shape else None
    wordy = (column for column in headed if share(column, lambda cell: " " in cell) > 0.5)  # "Ability" may be a keyword
    return next((column for column in headed if column in prose), None) or longest or next(wordy, None)


def has_header(column: Column, listed: Iterable[str]) -> bool:
    return words.plain_word(read_header(column.header).name) in listed
