"""Small pieces of English that messages share, and users' text made safe to show."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from itertools import islice

from pipeline.patterns import lazy_pattern
from rules_engine.words import and_list

_MOST_CANDIDATES = 3000  # difflib is slow, and a hint is not worth a long wait
_SURROGATE = lazy_pattern(r"[\ud800-\udfff]")
_STRAY_BYTES = {chr(0xDC00 + byte): bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
# C0 (but for the line feed), DEL, C1, the line and paragraph separators, and Unicode's bidi controls.
CONTROL = lazy_pattern(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


def encodable(text: str) -> str:
    """A file's name, or an argument, as text that UTF-8 can hold. The result may no longer open that file.

    Python keeps each byte of a name that is not UTF-8 as a lone surrogate. Most such names come from Windows-1252.
    """
    return _SURROGATE.sub(lambda found: _STRAY_BYTES.get(found[0], "\ufffd"), text)


def printable(text: str) -> str:
    """Text for a terminal, with a space for each character that would command the terminal or reorder the line."""
    return CONTROL.sub(" ", encodable(text))


def quote(text: str, most: int = 60) -> str:
    """A cell as a message shows it: on one line, and cut short."""
    line = "".join(char if char.isprintable() else " " for char in encodable(text[: most + 1]))
    return f'"{line[:most]}…"' if len(text) > most else f'"{line}"'


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    folded = {name.casefold(): name for name in islice(known, _MOST_CANDIDATES)}
    near = get_close_matches(word.casefold()[:100], folded, 1, cutoff)
    return folded[near[0]] if near else None


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint: the nearest known word, else `otherwise`, else the known words."""
    known = list(islice(known, _MOST_CANDIDATES))
    if near := nearest(word, known):
        return f'did you mean "{near}"?'
    return otherwise or f"use {and_list(known, 12, 'or')}"


def listed_names(given: Iterable[str], is_name: Callable[[str], bool]) -> list[str]:
    """The names in flags such as --only. They are split at commas, unless the whole is a name."""
    parts = (part.strip() for text in given for part in ([text] if is_name(text) else text.split(",")))
    return [part for part in parts if part]
