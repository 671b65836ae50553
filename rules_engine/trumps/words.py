"""Small pieces of English for narration, refusals and findings."""

from rules_engine.trumps.pack import Stat
from rules_engine.words import plural


def count_of(count: int, noun: str = "card", nouns: str = "") -> str:
    return plural(count, noun, nouns)


def stat_name(stat: Stat) -> str:
    return f"{stat.label} (lower wins)" if stat.low_wins else stat.label


def full_stop(sentence: str) -> str:
    """A name may bring its own, as "Vesper & Co." does."""
    return sentence if sentence.endswith((".", "!", "?")) else f"{sentence}."
