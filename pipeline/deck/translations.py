"""Columns that hold another column's words in another language, as `text_es` and `Text (es)` do."""

import re
from collections.abc import Collection

from pipeline.deck.headers import read_header
from pipeline.deck.model import Settings
from pipeline.languages import fallbacks, spelt
from pipeline.patterns import lazy_pattern
from pipeline.read.header_row import fold
from pipeline.read.table import CellTable, Column

# Known without being named in deck.toml. Codes that are also words or units, such as id, no and kg, must be named.
_USUAL = (
    "ar bg ca cs da de el en es et eu fi fr ga gl he hu it ja ko lt lv nb nl pl pt ro ru sk sl sr sv th tr uk vi zh"
)
_CODE = r"[a-z]{2,3}(?:[-_][a-z]{4})?(?:[-_](?:[a-z]{2}|\d{3}))?"
_IN_BRACKETS = lazy_pattern(rf"(?i)(.+?)[\s_]*[(（\[]\s*({_CODE})\s*[)）\]]")
_LONGEST = 200


def readings(header: str) -> list[tuple[str, str]]:
    """Each way to read a header as a column's and a language's code. text_pt_br may be in pt-BR, or text_pt in br."""
    if len(header) > _LONGEST:
        return []
    if header.endswith((")", "）", "]")) and (found := _IN_BRACKETS.fullmatch(header)):
        return [(found[1], spelt(found[2]))]
    splits = ((header[: gap.start()], spelt(header[gap.end() :])) for gap in re.finditer(r"[\s_.-]+", header))
    return [(base, code) for base, code in splits if base and code]


def base_of(header: str, code: str) -> str | None:
    """The folded name of the column that this header translates into just this language."""
    return next((fold(base) for base, own in readings(header) if own == code), None)


def spellings(header: str) -> set[str]:
    """The folded names by which a translation may call the column of this header."""
    return {fold(header), fold(read_header(header).name), fold(read_header(header).stem)}


def translated_settings(settings: Settings, key: str) -> list[str]:
    """What each language gives in place of a setting such as `back`, for the deck or for a component."""
    tables = (
        table for given in settings.languages.values() for table in (given, *given.get("components", {}).values())
    )
    return [str(value) for table in tables if (value := table.get(key))]


def set_aside(table: CellTable, settings: Settings, keys: Collection[str] = ()) -> list[Column]:
    """Hide a table's translations from every guess and look, and return them. `keys` are names of columns, too.

    Where there is text_en and no text, a deck in English takes that as its text.
    """
    named = {spelt(code) for code in (settings.language or "", *settings.languages)}
    named = {wider for code in named if code for wider in fallbacks(code)}
    free = [column for column in table.columns if column.header not in settings.columns.values()]
    found = [(column, *reading) for column in free for reading in readings(column.header)]
    if not found:
        return []
    own = fallbacks(spelt(settings.language or ""))
    headers = {fold(name) for name in (*settings.columns, *(column.header for column in table.columns))}
    for column, base, code in found:
        if code in own and fold(base) not in headers:
            if sum(fold(other) == fold(base) for _, other, _ in found) > 1:
                column.header = base
                headers.add(fold(base))
    names = {column: spellings(column.header) for column in table.columns}
    translations: dict[Column, None] = {}
    for column, base, code in found:
        is_usual = code.partition("-")[0] in _USUAL.split() and any(map(str.isalpha, "".join(column.cells[:200])))
        if column.header != base and (code in named or is_usual):
            is_key = fold(base) in map(fold, (*keys, *settings.columns))
            others = (each for each in table.columns if each is not column and not base_of(each.header, code))
            if is_key or any(fold(base) in names[each] and not _is_usual(each, base) for each in others):
                column.is_hidden, translations[column] = True, None
    return list(translations)


def _is_usual(column: Column, base: str) -> bool:
    """Whether the column is itself a translation of `base`, as Text (en) is. It cannot stand for it, then."""
    return any(each == base and code.partition("-")[0] in _USUAL.split() for each, code in readings(column.header))
