"""The words of an effects cell, and a cursor over them that can say where and why it stopped."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple, TypeVar

from pipeline.diagnostics import and_list, nearest, quote

T = TypeVar("T")

_TOKEN = re.compile(
    r"""(?P<skip>[^\S\n]+ | (?<=[^\W\d_])[-_](?=[^\W\d_]) | ['’]s\b | \.(?=\s*(?:$|[;\n])))
      | (?P<title>["“„][^"“”\n]*["”“])
      | (?P<subtype>\#[^\W_][\w-]*)
      | (?P<change>[-+−–]\ ?[0-9]+)
      | (?P<number>[0-9]+)
      | (?P<word>[^\W\d_]+)
      | (?P<mark><=|>=|[<>=≤≥;:,()|\n])""",
    re.VERBOSE,
)
_SAME = {"≤": "<=", "≥": ">=", "\n": ";"}
_WANTED = {"title": "a title in quotes", "subtype": "a #subtype", "change": "a change such as +2", "number": "a number"}
_MOST_LISTED = 16  # words that could come next; of more than that, examples say more
_EXAMPLES = (
    'write it like "draw 2", "opponent discards 1", "damage +2 for next maneuver" or "pay discard 1: reverse strike"'
)


class NotationError(ValueError):
    def __init__(self, at: int, why: str, hint: str | None) -> None:
        super().__init__(why)
        self.at = at  # counted from 0
        self.why = why
        self.hint = hint


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


class Cursor:
    def __init__(self, cell: str) -> None:
        self.cell = cell
        self.tokens = _split(cell)
        self.at = 0
        self._furthest = 0
        self._expected: list[str] = []  # all that could have stood at the furthest token reached

    @property
    def token(self) -> Token:
        return self.tokens[self.at]

    def take(self, phrase: str) -> bool:
        """Step over these words if they come next. A word may end in "s": "target discards", "on strikes"."""
        at = self.at
        for spellings, rest in _words(phrase):
            token = self.tokens[at]
            if token.text not in spellings or token.kind not in ("word", "mark"):
                self._note(at, rest)
                return False
            at += 1
        self.at = at
        return True

    def skip(self, *words: str) -> None:
        """Step over a word that adds nothing, and that no hint should offer."""
        if self.token.kind == "word" and self.token.text in words:
            self.at += 1

    def one_of(self, keys: Iterable[str]) -> str | None:
        """The key whose words come next; the longest, if several do."""
        phrases, openings = _choices(tuple(keys))
        if self.token.text not in openings:  # as is most often so
            self._note(self.at, *phrases)
            return None
        return next((key for phrase, key in phrases.items() if self.take(phrase)), None)

    def value(self, kind: str) -> str | None:
        if self.token.kind != kind:
            self._note(self.at, _WANTED[kind])
            return None
        self.at += 1
        return self.tokens[self.at - 1].text

    def number(self, kind: str = "number") -> int | None:
        start, text = self.token.start, self.value(kind)
        if text is None:
            return None
        if len(text.lstrip("+-0")) > 2:
            raise NotationError(start, f"{quote(text)} is too large.", "use a number up to 99")
        return int(text.lstrip("+-0") or 0) * (-1 if text[0] == "-" else 1)

    def need(self, found: T | None) -> T:
        if found is None or found is False:
            raise self.stuck()
        return found

    def comes_before_end(self, mark: str) -> bool:
        """Whether this mark stands in the rest of the current effect."""
        for token in self.tokens[self.at :]:
            if token.kind == "mark" and token.text in (mark, ";"):
                return token.text == mark
        return False

    def stuck(self) -> NotationError:
        token = self.tokens[min(self._furthest, len(self.tokens) - 1)]
        options = list(dict.fromkeys(self._expected))
        shown = [option if option in _WANTED.values() else f'"{option}"' for option in options]
        hint = f"write {and_list(shown, 12, 'or')}" if len(shown) <= _MOST_LISTED else _EXAMPLES
        if token.kind == "end" or token.text == ";":
            return NotationError(token.start, "The effect stops too soon.", hint)
        by_first_word = {option.split()[0]: option for option in options if option not in _WANTED.values()}
        if token.kind == "word" and (near := nearest(token.text, by_first_word, 0.7)):
            hint = f'did you mean "{by_first_word[near]}"?'
        return NotationError(token.start, f"{quote(self.cell[token.start : token.end])} does not fit there.", hint)

    def _note(self, index: int, *wanted: str) -> None:
        if index > self._furthest:
            self._furthest, self._expected = index, []
        if index == self._furthest:
            self._expected += wanted


@cache
def _words(phrase: str) -> list[tuple[tuple[str, ...], str]]:
    """For each word of a phrase of the notation: how it may be spelt, and the phrase from there on."""
    words = phrase.split()
    return [((word, f"{word}s", f"{word}es"), " ".join(words[at:])) for at, word in enumerate(words)]


@cache
def _choices(keys: tuple[str, ...]) -> tuple[dict[str, str], set[str]]:
    """The keys by their phrases, longest first, and every word that opens one."""
    phrases = {key.replace("_", " "): key for key in sorted(keys, key=len, reverse=True)}
    return phrases, {spelling for phrase in phrases for spelling in _words(phrase)[0][0]}


def _split(cell: str) -> list[Token]:
    tokens, at = [], 0
    while at < len(cell):
        found = _TOKEN.match(cell, at)
        if found is None:
            if cell[at] in '"“„':
                raise NotationError(at, "This title has no closing quote.", 'write a title like "Flying Elbow"')
            hint = 'part effects with ";" and their steps with ","'
            raise NotationError(at, f"{quote(cell[at])} has no meaning in an effect.", hint)
        kind, text = found.lastgroup or "skip", found.group()
        if kind == "title":
            text = " ".join(text[1:-1].split())
        elif kind == "change":
            text = ("+" if text[0] == "+" else "-") + text[1:].strip()
        else:
            text = _SAME.get(text, text).casefold().removeprefix("#")
        if kind != "skip":
            tokens.append(Token(kind, text, at, found.end()))
        at = found.end()
    return [*tokens, Token("end", "", at, at)]
