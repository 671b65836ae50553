"""The `{{ }}` of a designer's rulebook, worked out from the table. What they give stays text."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from pipeline.deck.model import DeckCard, LoadedDeck
from pipeline.deck.query import CardExpression, card_values, column_keys
from pipeline.diagnostics import InputError, Place, Report, did_you_mean, quote
from pipeline.expression import Budget, Dialect, ExpressionError, LimitError, Undefined, Value, as_text
from pipeline.expression.budget import REFILL
from pipeline.languages import CATALOGS
from pipeline.read import limits
from pipeline.rulebook.inline import NOTHING, mask

# An expression runs to the first }} outside quotes, within its paragraph.
_BRACES = re.compile(
    r"""(?<!\\)\{\{(?:(?:'[^'\n]*+'|"[^"\n]*+"|(?!\{\{|\}\}|\n\s*\n).){0,4000}+(?P<end>\}\}))?|(?<!\\)\{%""", re.DOTALL
)
_MARKS = re.compile(r"(?P<kept>\*|\[[\w-]+\]|\\[*\[\\])|[^\w\s]|_")  # those of a card's markup, and all others
_MOST_HINTS, _MOST_COUNTS = 100, 200  # a search for a near name, and a pass over the cards, are slow


class _WithMarkup(str):
    """A value whose stars and icons count, as on a card."""

    __slots__ = ()


class _Absent(Undefined):
    """A card or a column that the deck lacks. `default` and `is defined` catch it."""

    def __init__(self, code: str, message: str, name: str, holder: Mapping[str, Value]) -> None:
        super().__init__(name, holder)
        self.code, self.message = code, message


class _Cells(dict[str, Value]):
    def __missing__(self, key: object) -> Value:
        raise _Absent("unknown-column", f"{self['name']} has no column {quote(str(key))}.", str(key), self)


class _CardValues(Mapping[str, Value]):
    """`cards`, which reads a card's cells only when it is named."""

    def __init__(self, cards: Mapping[str, DeckCard]) -> None:
        self._cards = cards

    def __getitem__(self, key: object) -> Value:
        if (card := self._cards.get(str(key))) is None:
            raise _Absent("unknown-card", no_such_card(str(key)), str(key), self)
        printed = {"printed": dict(card.printed)} if card.printed else {}
        return _Cells({**printed, **card_values(card), **card.effects})

    def __iter__(self) -> Iterator[str]:
        return iter(self._cards)

    def __len__(self) -> int:
        return len(self._cards)


def no_such_card(card_id: str) -> str:
    return f"No card that is printed has the id {quote(card_id)}."


@dataclass
class ValueFiller:
    """Fills in one rulebook. Faults go to `report`, at their lines of `file`."""

    deck: LoadedDeck
    file: str
    report: Report
    _budget: Budget = field(default_factory=Budget)
    _joined: list[int] = field(default_factory=list)  # for each line end that an expression held: its line, once filled
    _counts: dict[str, int] = field(default_factory=dict)
    _hints: int = 0
    _at: Place = field(default_factory=Place)

    def fill(self, text: str) -> str:
        """Raises InputError past a limit. Any other fault leaves a blank, so that the rest can be checked."""
        parts, end, line, length = [], 0, 1, len(text)
        for count, found in enumerate(_BRACES.finditer(text)):
            line += text.count("\n", end, found.start())
            self._at = Place(self.file, line + len(self._joined), is_text=True)
            if count == limits.RULEBOOK_VALUES:
                raise limits.too_large(self.report, self._at, "The rulebook", count, "values")
            parts += [text[end : found.start()], self._filled(found)]
            self._joined += [line] * found[0].count("\n")
            end = found.end()
            if (length := length + len(parts[-1])) > 2 * limits.RULEBOOK_BYTES:
                raise limits.too_large(
                    self.report, self._at, "With its values, it", 2 * limits.RULEBOOK_BYTES, "characters"
                )
        return "".join([*parts, text[end:]])

    def place(self, line: int) -> Place:
        """Where a line of the filled text is in the file."""
        return Place(self.file, line + bisect_left(self._joined, line), is_text=True)

    def hint(self, name: str, known: Mapping[str, object], otherwise: str) -> str:
        self._hints += 1
        return did_you_mean(name, known, otherwise) if self._hints <= _MOST_HINTS else otherwise

    @cached_property
    def cards(self) -> dict[str, DeckCard]:
        return {card.id: card for card in self.deck.all_cards}

    @cached_property
    def _names(self) -> dict[str, Value]:
        deck = self.deck
        about = {"title": deck.title, "author": deck.settings.author, "edition": deck.settings.edition}
        return {"cards": _CardValues(self.cards), "deck": about}

    @cached_property
    def _dialect(self) -> Dialect:
        return Dialect({"markup": lambda value: _WithMarkup(as_text(value))}, {"copies": self._copies})

    def _copies(self, where: str = "true") -> int:
        if where not in self._counts:
            if len(self._counts) == _MOST_COUNTS:
                raise LimitError(f"This is past the limit of {_MOST_COUNTS} different counts.", "use fewer")
            self._counts[where], cards = 0, self.deck.all_cards
            chosen = CardExpression(where, column_keys(cards), self._at, self.report).matching(cards)
            self._counts[where] = sum(card.count for card in chosen)
        return self._counts[where]

    def _text(self, value: Value) -> str:
        language = self.deck.language
        if isinstance(value, bool):
            return language.say(CATALOGS["rulebook"]("yes" if value else "no"))
        if language.code and isinstance(value, int | float) and re.fullmatch(r"-?[0-9.]+", text := as_text(value)):
            return language.number(Decimal(text), abs(value) >= 10_000)
        return as_text(value)

    def _filled(self, found: re.Match[str]) -> str:
        typed = found[0]
        if typed == "{%":
            hint = "for a choice, write {{ 'this' if … else 'that' }}; or write \\{% to print it as it is"
            self.report.warning("bad-markup", "A rulebook runs no {% %}, so this prints as typed.", hint, self._at)
            return typed
        try:
            if not found["end"]:
                raise ExpressionError("Nothing closes this {{.", "close it with }}, or write \\{{ to print it")
            self._budget.left -= REFILL  # one allowance serves the whole rulebook
            value = self._dialect.template(typed).evaluate(self._names, self._budget)
            text = self._text(value)
        except LimitError as error:
            raise self.report.fatal("too-large", error.message, error.hint, self._at) from None
        except _Absent as error:
            self._hints += 1
            hint = error.hint if self._hints <= _MOST_HINTS else "`deckwright export` lists the ids and the columns"
            self.report.error(error.code, error.message, hint, self._at)
        except ExpressionError as error:
            self.report.error("bad-expression", error.message, error.hint, self._at)
        except InputError:  # of a count, which has reported it
            pass
        else:
            if not text and re.fullmatch(r"\{\{\s*cards[^|\s]+\s*\}\}", typed):
                hint = "fill the cell in, or add | default('…') after its name"
                self.report.warning("missing-value", f"{quote(typed)} is blank, so nothing prints.", hint, self._at)
            if isinstance(value, _WithMarkup):
                return NOTHING + _MARKS.sub(lambda mark: mark["kept"] or mask(mark[0]), " ".join(text.split()))
            # A number that starts a line must start no list.
            return (NOTHING if not text.strip() or text.strip().isdigit() else "") + mask(text)
        return NOTHING
