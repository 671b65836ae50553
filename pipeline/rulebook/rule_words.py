"""A game's rules as printed words, so that a deck can reword them while their English stays in the engine."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby

from rules_engine.core import Catalog, Language, Rule, Rules
from rules_engine.core.messages import Argument

_PARTS = ("title", "rule", "ruling")


class RuleWords:
    """A key for each section and each part of a rule, as `S3_rule`, and one more for each other wording of it.

    `wordings` has the usual rules under "", and those under each option by what ends their keys: `S3_rule_multiplayer`.
    `slots` has the slot that stands for some words of theirs.
    """

    def __init__(self, name: str, wordings: Mapping[str, Rules], slots: Mapping[str, str] | None = None) -> None:
        self._keys: dict[tuple[str, str], str] = {}  # by a rule's id, or "" for a section, and the text
        for ending, rules in wordings.items():
            for rule in rules:
                self._keys.setdefault(("", rule.section), rule.section.lower().replace(" ", "_"))
                for part in _PARTS:
                    if text := getattr(rule, part):
                        self._keys.setdefault((rule.id, text), f"{rule.id}_{part}_{ending}".rstrip("_"))
        templates = {key: text for (_, text), key in self._keys.items()}
        for words, slot in (slots or {}).items():
            templates = {key: text.replace(words, slot) for key, text in templates.items()}
        self.catalog = Catalog(name, templates)

    def sections(self, rules: Rules, language: Language, **values: Argument) -> list[tuple[str, list[Rule]]]:
        """Each section's title and rules, in the language. `values` fill the slots."""

        def say(rule_id: str, text: str) -> str:
            return text and language.say(self.catalog(self._keys[rule_id, text], **values))

        def worded(rule: Rule) -> Rule:
            title, text, ruling = (say(rule.id, getattr(rule, part)) for part in _PARTS)
            return replace(rule, title=title, rule=text, ruling=ruling)

        return [(say("", title), list(map(worded, some))) for title, some in groupby(rules, lambda rule: rule.section)]
