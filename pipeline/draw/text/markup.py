"""The markup that a layout can turn on for a text: **bold**, *italic* and [icon]."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from pipeline.diagnostics import nearest, quote
from pipeline.draw.errors import Flaw
from pipeline.patterns import lazy_pattern

GAP = "\uffff"  # prints nothing: it parts the stars that end one style from those that begin the next
CODE = "\ufffe"  # starts or ends monospace. Like GAP, it is in no cell.
ICON_WIDTH = 1.05  # ems
_AS_EMOJI = "\ufe0f"  # some keyboards put it after a symbol such as ❤, and others do not
_TOKEN = r"(?P<stars>\*{1,3})\uffff?|\[(?P<icon>[\w-]+)\]|\ufffe"
_NEAR_ICON = lazy_pattern(r"\\[^\w\s]|\[ ?([\w-]+(?: [\w-]+)?(?= ?\])|[\w-]+)( ?\])?")
_MOST_SLIPS = 10  # of one text: the search for a near name is slow


class Span(NamedTuple):
    """A stretch of text in one style; or, with an `icon_width` in ems, the icon of that name."""

    text: str
    bold: bool = False
    italic: bool = False
    icon_width: float = 0
    is_code: bool = False


def escape(text: str) -> str:
    return re.sub(r"[\\*\[]", r"\\\g<0>", text)


def as_typed(string: str) -> str:
    """A string that stands for an icon, in the one form under which it is looked up."""
    return unicodedata.normalize("NFC", string.replace(_AS_EMOJI, "")).strip()


class Markup:
    """Reads markup that may use these icons. What is not well formed prints as typed, and `slips` warns of it.

    `typed` maps strings that need no brackets, such as "💡" or "Wood", to their icons. A word matches only whole,
    and only where markup is on, so that a "Wood Elf" keeps its name. One that starts with a symbol works in any text.
    `widths` has the ems of each icon that is not of the usual width.
    """

    def __init__(
        self,
        icons: Collection[str] = (),
        typed: Mapping[str, str] | None = None,
        widths: Mapping[str, float] | None = None,
    ) -> None:
        self._icons, self._typed, self._widths = icons, typed or {}, widths or {}
        strings, symbols = _any_of(self._typed), _any_of([each for each in self._typed if not each[0].isalnum()])
        self._token = lazy_pattern(rf"(?P<typed>{strings})|\\(?P<kept>{strings}|[^\w\s])|{_TOKEN}")
        self._symbol = lazy_pattern(rf"(?P<typed>{symbols})|(?!)(?P<kept>)(?:{_TOKEN})")  # with the same groups
        self._nearest = lru_cache(maxsize=1024)(lambda name, cutoff: nearest(name, icons, cutoff))

    def is_in(self, text: str, is_on: bool = True) -> bool:
        """Whether the text may hold any markup."""
        if is_on and ("*" in text or "[" in text or "\\" in text or CODE in text):
            return True
        return bool(self._typed and (self._token if is_on else self._symbol).search(text))

    def icons_in(self, text: str, is_on: bool = True) -> list[str]:
        return list(dict.fromkeys(span.text for span in self._spans(text, is_on) if span.icon_width))

    def icon_for(self, string: str) -> str:
        """The name of the icon that a string stands for; or else the string."""
        return string if string in self._icons else self._typed.get(as_typed(string), string)

    def lines(self, text: str, is_on: bool = True) -> list[list[Span] | str]:
        """Each line's spans; or the line itself, if no markup touches it. A style may run on past a line's end."""
        lines: list[list[Span]] = [[]]
        for span in self._spans(text, is_on):
            first, *rest = span.text.split("\n")
            lines[-1].append(span._replace(text=first))
            lines += [[span._replace(text=each)] for each in rest]
        return [
            [span for span in spans if span.text] if self.is_in(line, is_on) or spans != [Span(line)] else line
            for spans, line in zip(lines, text.split("\n"), strict=True)
        ]

    def _spans(self, text: str, is_on: bool) -> Iterator[Span]:
        tokens = list((self._token if is_on else self._symbol).finditer(text))
        paired = _paired_stars(text, tokens)
        position, bold, italic, is_code = 0, False, False, False
        for token in tokens:
            yield Span(text[position : token.start()], bold, italic, 0, is_code)
            position = token.end()
            if token[0] == CODE:
                is_code = not is_code
            elif token.start() in paired:
                bold, italic = bold ^ (len(token["stars"]) > 1), italic ^ (len(token["stars"]) != 2)
            elif (name := self._icon_of(token)) and name in self._icons and not is_code:
                yield Span(name, icon_width=self._widths.get(name, ICON_WIDTH))
            else:
                yield Span(token["kept"] or token[0].removesuffix(GAP), bold, italic, 0, is_code)
        yield Span(text[position:], bold, italic)

    def _icon_of(self, token: re.Match[str]) -> str:
        return self._typed[as_typed(token["typed"])] if token["typed"] else self.icon_for(token["icon"] or "")

    def slips(self, text: str) -> Iterator[Flaw]:
        """A `bad-markup` for each thing that looks meant as markup, and prints as typed."""
        tokens = list(self._token.finditer(text))
        paired = _paired_stars(text, tokens)
        for token in [each for each in tokens if each["stars"] and each.start() not in paired][:_MOST_SLIPS]:
            stars, before, after = token["stars"], text[: token.start()][-30:], text[token.end() :][:30]
            left, right = (re.findall(r"\S*\Z", before)[0], re.findall(r"\S*", after)[0])
            # A sum's or a footnote's star is no slip, and nor is a row of them.
            if (right[:1].isalpha() and not left[-1:].isalnum()) or (
                len(stars) > 1 and (any(map(str.isalnum, left + right)) or (stars == "**" and not left + right))
            ):
                typed = left + stars + right
                hint = f"put {stars} on both sides of the words, touching them; or write {escape(stars)} to print it"
                yield Flaw(
                    "bad-markup", f"The {stars} of {quote(typed)} has no partner, so it prints.", hint, typed=typed
                )
        own = {token.start() for token in tokens if token["typed"]}
        brackets = [each for each in _NEAR_ICON.finditer(text) if each[1] and own.isdisjoint(range(*each.span()))]
        unknown = [each for each in brackets if self.icon_for(each[0][1:-1]) not in self._icons or not each[2]]
        for found in unknown[:_MOST_SLIPS]:
            is_whole = found[0] == f"[{found[1]}]" and " " not in found[1]
            near = self._nearest(found[1], 0.6 if is_whole else 0.85)
            if near or is_whole:
                keep = f"write \\{found[0]} to print it as it is"
                hint = (
                    f'did you mean "[{near}]"? Or {keep}' if near else f"add it under [icons] in the layout, or {keep}"
                )
                yield Flaw("bad-markup", f"{quote(found[0])} is no icon, so it prints as typed.", hint, typed=found[0])


def _any_of(strings: Collection[str]) -> str:
    """A pattern for the longest of these typed strings. It looks at the first character first, which is quick."""
    firsts = re.escape("".join(sorted({each[0] for each in strings})))
    return f"(?=[{firsts}])(?:{'|'.join(map(_whole, sorted(strings, key=len, reverse=True)))})" if strings else "(?!)"


def _whole(string: str) -> str:
    """A pattern for a typed string. Where it starts or ends as a word does, no more of that word may stand there."""
    word = r"[^\W\u2e80-\U0010ffff]"  # Chinese and Japanese have no spaces
    before, after = (bool(re.match(word, char)) for char in (string[0], string[-1]))
    body = "".join(re.escape(char) + f"{_AS_EMOJI}?" * (not char.isalpha()) for char in string)
    return f"(?<!{word})" * before + body + f"(?!{word})" * after


def _paired_stars(text: str, tokens: list[re.Match[str]]) -> set[int]:
    """Stars pair within their line if they can. Those left over pair across lines, but for the star of 2*3."""
    paired: set[int] = set()
    for across_lines in (False, True)[: 1 + ("\n" in text)]:
        opened: dict[str, int] = {}
        for token in [token for token in tokens if token["stars"] and token.start() not in paired]:
            stars, (start, end) = token["stars"], token.span()
            if not across_lines and stars in opened and text.find("\n", opened[stars], start) >= 0:
                del opened[stars]
            if stars in opened and not text[start - 1].isspace():
                paired |= {opened.pop(stars), start}
            elif text[end : end + 1].strip() and not (across_lines and stars == "*" and text[:start][-1:].isalnum()):
                opened[stars] = start
    return paired
