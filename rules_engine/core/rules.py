"""A rule's text stands once, under its id. Errors, look-ups, rulebooks and the docs all read it there."""

from collections.abc import Iterable, Iterator, Mapping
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
    """A game's rules, in the rulebook's order. Index it by id, as in `rules["T7"]`."""

    def __init__(self, rules: Iterable[Rule], overridden: Mapping[str, str] | None = None) -> None:
        """`overridden` gives, for the id of each rule that a format leaves out, the id of the one in its place."""
        self.overridden = overridden or {}
        self._by_id = {rule.id: rule for rule in rules}

    def __getitem__(self, rule_id: str) -> Rule:
        return self._by_id[rule_id]

    def __contains__(self, rule_id: str) -> bool:
        return rule_id in self._by_id

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._by_id.values())

    def __len__(self) -> int:
        return len(self._by_id)
