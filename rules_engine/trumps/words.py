"""Small pieces of English for narration, refusals and findings."""

from collections.abc import Sequence

from rules_engine.trumps.pack import Stat


def count_of(count: int, noun: str = "card", nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def listed(items: Sequence[str], most: int = 8) -> str:
    words = [*items[:most], f"{len(items) - most:,} more"] if len(items) > most else items
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def stat_name(stat: Stat) -> str:
    return f"{stat.label} (lower wins)" if stat.low_wins else stat.label


def full_stop(sentence: str) -> str:
    """A name may bring its own, as "Vesper & Co." does."""
    return sentence if sentence.endswith((".", "!", "?")) else f"{sentence}."
