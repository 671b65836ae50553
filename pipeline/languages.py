"""The words that we print on cards, backs, boxes and sheets, and how a language writes numbers, lists and plurals.

Their English is in templates/languages/en.toml, and each bundled translation is beside it. Python takes a table of
that file as a `Catalog`, and a layout calls `say('table.key')`. Either way, the build's `Language` has the last word.
A long rulebook's words are in books/GAME.toml there, which is read only when they are needed.
Babel is imported only once a language is named.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal, localcontext
from functools import cache
from typing import TYPE_CHECKING, Any, Protocol

from pipeline.bundled import TEMPLATES
from pipeline.diagnostics import UsageError, nearest, quote
from rules_engine import OpenMapping
from rules_engine.core.messages import COMMON, Catalog, Language

if TYPE_CHECKING:
    from babel import Locale

_FOLDER = TEMPLATES / "languages"
_CODE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?")
_PLURAL_ORDER = ("zero", "one", "two", "few", "many")


def _catalogs(file: str) -> dict[str, Catalog]:
    return {name: Catalog(name, words) for name, words in tomllib.loads((_FOLDER / file).read_text("utf-8")).items()}


CATALOGS = _catalogs("en.toml")


@cache
def book_catalogs(game: str) -> dict[str, Catalog]:
    """The words of this game's rulebook. The name of each table starts with the game's, as in `NAME_book`."""
    return _catalogs(f"books/{game}.toml")


class WordedGame(Protocol):
    """A `GameDefinition`, as far as its printed words go."""

    def printed_words(self) -> Sequence[Catalog]: ...


def printed_catalogs(games: Iterable[WordedGame]) -> list[Catalog]:
    """Every catalog whose words reach paper, and so can be translated: ours, and those of these games."""
    from rules_engine.language import narration

    return [COMMON, *CATALOGS.values(), *(each for game in games for each in game.printed_words()), narration.WORDS]


@cache
def english_words(games: tuple[WordedGame, ...]) -> dict[str, str]:
    return by_full_key(printed_catalogs(games))


def by_full_key(catalogs: Iterable[Catalog]) -> dict[str, str]:
    """Their English, by keys such as "box.glue"."""
    return {f"{each.name}.{key}": text for each in catalogs for key, text in each.templates.items()}


def bundled_codes() -> list[str]:
    """The languages that we have words for."""
    return sorted(each.name.removesuffix(".toml") for each in _FOLDER.iterdir() if each.name.endswith(".toml"))


@cache
def bundled_words(code: str) -> dict[str, str]:
    """Our translations for a language, by full key. pt-BR has those of pt."""
    paths = (_FOLDER / f"{each}.toml" for each in reversed(fallbacks(code)) if each != "en")
    tables = (tomllib.loads(path.read_text("utf-8")) for path in paths if path.is_file())
    return {".".join(key): text for table in tables for key, text in entries(table)}


def entries(table: OpenMapping, *parents: str) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each value in a file of words, with its path."""
    for key, value in table.items():
        yield from entries(value, *parents, key) if isinstance(value, dict) else [((*parents, key), value)]


def fallbacks(code: str) -> list[str]:
    """The language, and then each wider one: pt-BR, pt."""
    parts = code.split("-")
    return ["-".join(parts[:end]) for end in range(len(parts), 0, -1)]


def spelt(typed: str) -> str:
    """A language's code in its usual form, as pt-BR for pt_br. Empty if it has not the form of one."""
    found = _CODE.fullmatch(typed.strip().lower())
    return "-".join(filter(None, (found[1], (found[2] or "").title(), (found[3] or "").upper()))) if found else ""


def code_hint(typed: str) -> str | None:
    """How to mend a language's code, or None if it is sound."""
    from babel import localedata

    code = spelt(typed)
    if code and localedata.exists(code.partition("-")[0]):
        return None
    names = {name: each for each, name in _locale("en").languages.items() if localedata.exists(each)}
    names |= {str(_locale(each).display_name): each for each in ("es", "de", "fr", "pt", "it", "nl")}
    near = nearest(typed, names, 0.8)
    return f'did you mean "{spelt(names[near])}"?' if near else "give its ISO 639 code, such as es or pt-BR"


def read_code(typed: str) -> str:
    """The code that a flag gives. Raises UsageError."""
    if hint := code_hint(typed):
        raise UsageError(f"There is no language {quote(typed)}; {hint}")
    return spelt(typed)


def decimal_mark_of(typed: str | None) -> str:
    """That of the language which deck.toml names: a comma or a point."""
    if not typed or code_hint(typed):
        return "."
    return "," if "," in NamedLanguage(code=spelt(typed)).number(Decimal("0.5")) else "."


@cache
def _locale(code: str) -> "Locale":
    """A region that Babel does not know for this language writes as the language does."""
    from babel import Locale, localedata

    return Locale.parse(next(name for each in fallbacks(code) if localedata.exists(name := each.replace("-", "_"))))


@dataclass(frozen=True)
class NamedLanguage(Language):
    """A language that a deck or a build names by a sound code. `in_english` gathers what it had no words for."""

    in_english: dict[str, None] = field(default_factory=dict, compare=False)  # keys of words, and things such as a book

    @property
    def name(self) -> str:
        """In English, for messages."""
        return str(_locale(self.code).english_name or self.code)

    @property
    def plural_forms(self) -> list[str]:
        """The kinds of number that `{count:one|few|other}` may tell apart, in their order."""
        return [*(each for each in _PLURAL_ORDER if each in _locale(self.code).plural_form.tags), "other"]

    @property
    def percent_sign(self) -> str:
        """With the space that the language puts before it."""
        return "\xa0%" if re.search(r"\s%", _locale(self.code).percent_formats[None].pattern) else "%"

    def stays_english(self, what: str) -> None:
        if fallbacks(self.code)[-1] != "en":
            self.in_english[what] = None

    def number(self, value: int | Decimal, grouped: bool = True) -> str:
        from babel.numbers import format_decimal

        locale, places = _locale(self.code), len(f"{Decimal(value):f}".partition(".")[2])
        whole = locale.decimal_formats[None].pattern.partition(".")[0] if grouped else "0"
        with localcontext(prec=200):  # Babel rounds to the context's 28 digits
            return format_decimal(value, f"{whole}.{'0' * places}" if places else whole, locale)

    def _listed(self, items: Sequence[str]) -> str:
        if "common.and" in self.templates or fallbacks(self.code)[-1] == "en":
            return super()._listed(items)
        from babel.lists import format_list

        text = format_list(items, locale=_locale(self.code))
        if fallbacks(self.code)[-1] == "es" and re.match(r"(?i)h?[ií](?![aeo])", items[-1]):  # Ana e Inés
            return f"{text.removesuffix(f' y {items[-1]}')} e {items[-1]}"
        return text

    def _plural(self, count: int | Decimal, forms: int) -> int:
        kind = _locale(self.code).plural_form(count)
        return int(kind != "one") if forms == 2 else min(self.plural_forms.index(kind), forms - 1)
