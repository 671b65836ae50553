"""Small decks, and strength worked out the slow way."""

import random
from statistics import pstdev

from pipeline.jobs.open import open_deck
from tests.helpers import deck, write


def trumps(rows, counts=None, settings=None, groups=None, folder="deck"):
    """Cards c0, c1 and so on, with stats s0, s1 and so on. `settings` holds more lines for a stat, or a derived one."""
    keys = [f"s{n}" for n in range(len(rows[0]))]
    lines = [["name", "count", *keys], *([f"c{n}", counts[n] if counts else 1, *row] for n, row in enumerate(rows))]
    toml = 'format = 1\ngame = "trumps"\n'
    if groups:
        toml += 'partnerships = "groups.csv"\n'
        listed = "".join(f"g{n},team,{';'.join(f'c{card}' for card in each)}\n" for n, each in enumerate(groups))
        write(f"{folder}/groups.csv", f"group,kind,members\n{listed}")
    toml += "".join(f"[stats.{key}]\n{more}\n" for key, more in (dict.fromkeys(keys, "") | (settings or {})).items())
    return deck("".join(",".join(map(str, line)) + "\n" for line in lines), toml, folder=folder)


def random_rows(cards, stats, most=999, seed=1):
    rng = random.Random(seed)
    return [[rng.randint(1, most) for _ in range(stats)] for _ in range(cards)]


def beats(one, other, stat):
    mine, theirs = one.stats[stat.key], other.stats[stat.key]
    return mine < theirs if stat.best == "low" else mine > theirs


def strengths(cards, stats):
    pack = sum(card.count for card in cards)
    return [
        max(sum(other.count for other in cards if beats(card, other, stat)) for stat in stats)
        / (pack - card.count or 1)
        for card in cards
    ]


def spread(folder):
    opened = open_deck(folder)
    return pstdev(strengths(opened.cards, opened.stats))
