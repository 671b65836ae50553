"""Printed words as a key and its arguments, so that the same words can be given in another language.

    WORDS = Catalog("race", {"draw": "{seat} draws {count:# card|# cards}."})
    message = WORDS("draw", seat="Ada", count=2)
    str(message)                                                     # "Ada draws 2 cards."
    Language({"race.draw": "{seat} roba {count}."}).say(message)   # "Ada roba 2."

In a template, `{name}` is an argument: text as it is, a number with its separators, a list as "a, b and c", and another
message in the same language. `{name:one|other}` picks by a number or a list's length, and `#` there is the argument.
`{name:; }` joins a list with what follows the colon. Arguments are never read as templates, so a name stays text.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TypeAlias

Argument: TypeAlias = "str | int | Decimal | Message | Sequence[Argument] | None"

SLOT = re.compile(r"\{(\w+)(?::([^{}]*))?\}(\.(?= |$))?")


@dataclass(frozen=True, slots=True)
class Message:
    """Words that are not yet in a language. A `Catalog` makes one, and `str` gives its English."""

    key: str
    english: str  # the template to use where a language has none for this key
    arguments: Mapping[str, Argument] = field(default_factory=dict)

    def __str__(self) -> str:
        return ENGLISH.say(self)


@dataclass(frozen=True)
class Catalog:
    """The English templates of one game or subject. Call it with a key and arguments to get a `Message`."""

    name: str  # the prefix of its keys
    templates: Mapping[str, str]

    def __call__(self, key: str, /, **arguments: Argument) -> Message:
        return Message(f"{self.name}.{key}", self.templates[key], arguments)

    def __contains__(self, key: str) -> bool:
        return key in self.templates


COMMON = Catalog(
    "common",
    {
        "and": "{most:, } and {last}",
        "more": "{count} more",
        "as_typed": "{text}",
        "cards": "{count:# card|# cards}",
        "copies": "{card} ×{count}",
        "player": "Player {number}",
    },
)
_WORDLESS = ("common.as_typed", "common.copies")


@dataclass(frozen=True)
class Language:
    """Templates by full key, such as "race.draw". A key that is missing falls back to its English.

    Numbers, lists and plurals are English here. The pipeline's `NamedLanguage` has those of any language.
    """

    templates: Mapping[str, str] = field(default_factory=dict)
    code: str = ""  # such as "pt-BR"; blank if nobody has named a language

    def say(self, words: Argument) -> str:
        if isinstance(words, Message):
            template, grammar = self.templates.get(words.key, words.english), self
            if words.key not in self.templates and template == words.english:
                grammar = ENGLISH
                if self.code and words.key not in _WORDLESS:
                    self.stays_english(words.key)
            return SLOT.sub(lambda slot: self._fill(words.arguments[slot[1]], slot[2], slot[3], grammar), template)
        if words is None or isinstance(words, str):
            return words or ""
        if isinstance(words, int | Decimal):
            return self.number(words)
        items = list(map(self.say, words))
        return self._listed(items) if items[1:] else "".join(items)

    def number(self, value: int | Decimal, grouped: bool = True) -> str:
        """With as many decimals as the value has."""
        return f"{Decimal(value):{',' if grouped else ''}f}"

    @property
    def percent_sign(self) -> str:
        return "%"

    def stays_english(self, what: str) -> None:
        """Take note of a key, or of something such as "the rulebook", that is printed in English."""

    def _listed(self, items: Sequence[str]) -> str:
        return self.say(COMMON("and", most=items[:-1], last=items[-1]))

    def _plural(self, count: int | Decimal, forms: int) -> int:
        """Which of so many forms goes with this number."""
        return int(count != 1)

    def _fill(self, argument: Argument, form: str | None, full_stop: str | None, grammar: "Language") -> str:
        if form is None and isinstance(argument, list | tuple) and "common.and" not in self.templates:
            text = grammar.say(list(map(self.say, argument)))  # a sentence that stays English keeps its "and"
        elif form is None:
            text = self.say(argument)
        elif "|" in form:
            count = len(argument) if isinstance(argument, list | tuple) else argument
            if isinstance(count, str) and count.isdecimal():  # a layout may pass a cell
                count = Decimal(count)
            forms = form.split("|")
            index = grammar._plural(count, len(forms)) if isinstance(count, int | Decimal) else -1
            text = forms[index].replace("#", self.say(argument))
        else:
            text = form.join(map(self.say, argument if isinstance(argument, list | tuple) else [argument]))
        # A name may bring its own full stop, as "Vesper & Co." does.
        return text + (full_stop if full_stop and not text.endswith((".", "!", "?")) else "")


ENGLISH = Language()


def as_typed(text: str) -> Message:
    """A user's own words, which no language replaces."""
    return COMMON("as_typed", text=text)


def first_few(items: Sequence[Argument], most: int = 8) -> list[Argument]:
    """A list to print, cut short with "and 5 more"."""
    return [*items[:most], *([COMMON("more", count=len(items) - most)] if len(items) > most else [])]
