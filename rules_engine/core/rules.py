"""A rule's text stands once, under its id. Errors, look-ups, rulebooks and the docs all read it there."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rule:
    """`rule` is what the game's author states, and `ruling` what we decided. An entry has either or both."""

    id: str
    section: str
    title: str
    rule: str = ""
    ruling: str = ""
    also: tuple[str, ...] = ()  # words that players use for it, beyond those in its text

    @property
    def kind(self) -> str:
        return "rule" if self.rule else "ruling"

    @property
    def text(self) -> str:
        return f"{self.rule} Ruling: {self.ruling}" if self.rule and self.ruling else self.rule or self.ruling


class Rules:
    """A game's rules, in the rulebook's order. Index it by id, as in `rules["T7"]`, or search it with `find`."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._by_id = {rule.id: rule for rule in rules}

    def __getitem__(self, rule_id: str) -> Rule:
        return self._by_id[rule_id]

    def __contains__(self, rule_id: str) -> bool:
        return rule_id in self._by_id

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._by_id.values())

    def __len__(self) -> int:
        return len(self._by_id)

    def find(self, query: str) -> list[Rule]:
        """The rule with that id; else those that hold the phrase, and after them those that hold all its words."""
        if (rule_id := query.strip().upper()) in self:
            return [self[rule_id]]
        wanted = _stems(query)
        if not wanted:
            return []
        phrase = f" {' '.join(wanted)} "
        ranked = []
        for rule in self:
            names, text = _stems(" ".join((rule.title, *rule.also))), _stems(rule.text)
            if phrase in f" {' '.join(names)} ":
                ranked.append((0, rule))
            elif phrase in f" {' '.join(text)} ":
                ranked.append((1, rule))
            elif all(any(word.startswith(stem) for word in (*names, *text)) for stem in wanted):
                ranked.append((2, rule))
        return [rule for _, rule in sorted(ranked, key=lambda pair: pair[0])]


def _stems(text: str) -> list[str]:
    words = re.findall(r"\w+", text.casefold())
    return [re.sub(r"(?<=\w{3})(ing|ed|s)$", "", word) for word in words if word not in ("a", "an", "the")]
