"""Finding the rule that answers a question in everyday words, such as "do reversals deal damage"."""

import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise
from math import log

import snowballstemmer

from pipeline.bundled import TEMPLATES
from pipeline.read.header_row import unaccented
from rules_engine.core import Rule, Rules

MOST_WORDS = 100  # of a question; the rest are not read
_TITLE, _ALSO = 2.5, 2.0  # what a word counts for there, against 1 in the text
_PAIR = 0.7  # two words in a row, on top of each by itself
_GUESS = 0.7  # a synonym, a longer word or a mended spelling, against the word itself
_NEAR_BEST = 0.65  # a rule that lacks some of the words is listed only with this share of the best score
_MOST_PARTIAL = 3
_TERMS = tomllib.loads((TEMPLATES / "players_terms.toml").read_text("utf-8"))
_FILLER = frozenset(_TERMS["filler"].split())


def find_rules(rules: Rules, question: str) -> list[Rule]:
    """The rule with that id; else those that best fit its stemmed words, by BM25, the best first.

    Every rule that holds all of the words is listed. Give it `Game.rules_for(options)`, which has no overridden rule.
    """
    if (rule_id := question.strip().upper()) in rules:
        return [rules[rule_id]]
    if rule_id in rules.overridden or not rules:
        return []
    index = {rule: _weights(rule) for rule in rules}
    spread = Counter(term for weights in index.values() for term in weights)
    usual = sum(weights.total() for weights in index.values()) / len(index) or 1

    def worth(term: str, weights: Counter[str]) -> float:
        rarity = log(1 + (len(index) - spread[term] + 0.5) / (spread[term] + 0.5))
        return rarity * weights[term] / (weights[term] + 1.2 * (0.6 + 0.4 * weights.total() / usual))

    def fit(readings: dict[str, float], weights: Counter[str]) -> float:
        return max(share * worth(term, weights) for term, share in readings.items())

    words = _words(question)[:MOST_WORDS]
    singles, pairs = _meanings(words, spread), [{pair: _PAIR} for pair in dict.fromkeys(_pairs(words))]
    scores = {
        rule: sum(fit(each, weights) for each in (*singles, *pairs)) * _standing(rule, words)
        for rule, weights in index.items()
    }
    ranked = sorted((rule for rule in rules if scores[rule]), key=lambda rule: -scores[rule])
    near = [rule for rule in ranked[:_MOST_PARTIAL] if scores[rule] >= _NEAR_BEST * scores[ranked[0]]]
    return [rule for rule in ranked if rule in near or all(fit(each, index[rule]) for each in singles)]


def rules_in_brief(rules: Rules, question: str) -> str:
    """The answer to `rule WORDS` at a prompt."""
    if not question.strip():
        return "Add a rule's id, or some of its words."
    if overrider := rules.overridden.get(rule_id := question.strip().upper()):
        return f"{overrider} overrides {rule_id} in this game.\n{rules_in_brief(rules, overrider)}"
    found = find_rules(rules, question)[:_MOST_PARTIAL]
    return "\n".join(f"{rule.id} {rule.title}. {rule.text}" for rule in found) or "No rule of this game matches that."


def _standing(rule: Rule, words: list[str]) -> float:
    """Put first a rule that has just these words for a name; and a rule before a ruling, which only qualifies one."""
    is_named = any(_joined(_words(name)) == _joined(words) for name in (rule.title, *rule.also))
    return (1.5 if is_named else 1.0) * (1.1 if rule.rule else 1.0)


def _words(text: str) -> list[str]:
    plain = unaccented(text)
    return re.findall(r"[^\W_]+", re.sub(r"n['’]t\b|['’]\w{1,2}\b|\b(?:an?|the)\b", " ", plain.casefold()))


@lru_cache(8192)
def _stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(word[:100]))  # a stemmer is not safe to share among threads


def _pairs(words: Sequence[str]) -> Iterator[str]:
    """Neighbours as one word. That rewards a phrase, and lets "countouts" meet "counted out"."""
    return (_joined(pair) for pair in pairwise(words) if not _FILLER.issuperset(pair))


def _joined(words: Sequence[str]) -> str:
    return _stem("".join(map(_stem, words)))


def _weights(rule: Rule) -> Counter[str]:
    """How often each term stands in a rule. Of its other names, which repeat words, a term counts once."""

    def terms(text: str) -> list[str]:
        return [*map(_stem, words := _words(text)), *_pairs(words)]

    weights: dict[str, float] = dict(Counter(terms(f"{rule.rule} {rule.ruling}")))
    for names, weight in ((rule.title,), _TITLE), (rule.also, _ALSO):
        for term in dict.fromkeys(term for name in names for term in terms(name)):
            weights[term] = weights.get(term, 0) + weight
    return Counter(weights)


@lru_cache(1)
def _synonym_groups() -> list[set[str]]:
    return [{_joined(_words(name)) for name in line.split(",")} for line in _TERMS["synonyms"]]


def _synonyms(term: str) -> dict[str, float]:
    return {other: _GUESS for group in _synonym_groups() if term in group for other in group}


def _meanings(words: list[str], known: Collection[str]) -> list[dict[str, float]]:
    """The readings of each thing that a question names. "Hit points" is one thing, and has nothing to do with a hit."""
    terms = [pair for pair in pairwise(words) if _synonyms(_joined(pair))]
    spoken_for = _FILLER.union(*terms)
    rest = [word for word in words if word not in spoken_for] or ([] if terms else words)
    whole = [_synonyms(term) | {term: 1.0} for term in dict.fromkeys(map(_joined, terms))]
    return whole + [_readings(word, known) for word in dict.fromkeys(rest)]


def _readings(word: str, known: Collection[str]) -> dict[str, float]:
    """The terms that a word of the question may stand for, each with its share of a full match."""
    readings = _synonyms(stem := _stem(word))
    if not readings and stem not in known:
        longer = [term for term in known if len(word) > 2 and term.startswith(word)]
        readings = dict.fromkeys(longer or get_close_matches(stem, known, 1, 0.85), _GUESS)
    return readings | {stem: 1.0}
