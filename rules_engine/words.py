"""Counts, lists and capitals in English. They lie outside the core so that the pipeline's messages need not load it."""

from collections.abc import Sequence


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def and_list(items: Sequence[object], most: int = 8, last: str = "and") -> str:
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def capital(text: str) -> str:
    """With its first letter in upper case. Unlike `str.capitalize`, it leaves the rest as it is."""
    return text[:1].upper() + text[1:]
