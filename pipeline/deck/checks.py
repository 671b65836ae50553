"""The `[[checks]]` of deck.toml: what must be true of each card, and how many copies there must be."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal

from pipeline.deck.fields import column_key
from pipeline.deck.model import CheckSpec, DeckCard, LoadedDeck
from pipeline.deck.query import OWN_COLUMNS, CardExpression, card_values, column_keys
from pipeline.diagnostics import Diagnostic, InputError, Place, Report, and_list, did_you_mean, nearest, plural, quote
from pipeline.expression import ExpressionError, LimitError, Value, as_text
from pipeline.read import limits

_MOST_TRIED = 20  # cards on which a value of `per` is tried, to see whether `where` rules it out
_MOST_COMPARED = 200  # values of `per`, for a hint


def run_checks(deck: LoadedDeck, place: Callable[..., Place], report: Report) -> None:
    """Report every check that fails. `place` finds a key in deck.toml."""
    if len(deck.settings.checks) * len(deck.all_cards) > limits.CHECKED_CARDS:
        limits.too_large(report, place("checks"), "The work", limits.CHECKED_CARDS, "checks times cards")
        return
    columns = {part.component: column_keys(part.cards) for part in deck.components}
    faulty_rows = {(each.place.file, each.place.row) for each in report if each.severity == "error"}
    for index, spec in enumerate(deck.settings.checks):
        with suppress(InputError):  # it is in the report, and the other checks can go on
            if spec:
                _Check(deck, spec, columns, faulty_rows, partial(place, "checks", index), report).run()


class _Check:
    """One `[[checks]]` table. `columns` holds each component's column keys."""

    def __init__(
        self,
        deck: LoadedDeck,
        spec: CheckSpec,
        columns: Mapping[str, set[str]],
        faulty_rows: set[tuple[str | None, int | None]],
        place: Callable[..., Place],
        report: Report,
    ) -> None:
        self._deck, self._spec, self._columns = deck, spec, columns
        self._faulty_rows, self._place, self._report = faulty_rows, place, report
        self._all_columns = {key for keys in columns.values() for key in keys}

    def run(self) -> None:
        where, each = self._compiled("where"), self._compiled("each")
        per = self._per_key()
        if (not where and "where" in self._spec) or (not each and "each" in self._spec):
            return
        cards = list(self._deck.all_cards)
        if where:
            cards = [card for card in self._concerned(cards, where) if self._holds(where, "where", card)]
        if each and not cards:
            message = f"{quote(self._spec['where'])} is true of no card, so nothing is checked."
            self._report.warning("no-match", message, "widen it, or remove the check", self._place("where"))
        if each:
            self._check_each(each, cards)
        if "copies" in self._spec:
            self._check_copies(self._groups(per, cards, where) if per else {}, cards, per)

    def _compiled(self, key: Literal["where", "each"]) -> CardExpression | None:
        with suppress(InputError):
            if key in self._spec:
                return CardExpression(self._spec[key], self._all_columns, self._place(key), self._report)
        return None

    def _per_key(self) -> str | None:
        if (name := self._spec.get("per")) is None or name in self._all_columns:
            return name
        if key := next(filter(None, (column_key(name, part.origin) for part in self._deck.components)), None):
            return key
        hint = did_you_mean(name.removeprefix("card."), sorted(self._all_columns))
        raise self._report.fatal("missing-column", f"There is no column {quote(name)}.", hint, self._place("per"))

    def _concerned(self, cards: list[DeckCard], expression: CardExpression) -> list[DeckCard]:
        """Without the components that have none of its columns, as coins have no cost; unless that leaves none."""
        named = expression.columns.difference(OWN_COLUMNS)
        if "component" in named:
            return cards
        return [card for card in cards if not named.isdisjoint(self._columns[card.component])] or cards

    def _holds(self, expression: CardExpression, key: Literal["where", "each"], card: DeckCard) -> bool | None:
        """None if it cannot be worked out for this card, which is reported unless the row has an error already."""
        try:
            return bool(expression.evaluate(card_values(card)))
        except LimitError as error:
            raise self._report.fatal("too-large", error.message, error.hint, self._place(key)) from None
        except ExpressionError as error:
            at = self._cell(card, expression)
            if (at.file, at.row) not in self._faulty_rows:
                message = f"{quote(self._spec[key], 200)} cannot be worked out for this card: {error.message}"
                self._fail(message, error.hint, at, [card])
            return None

    def _cell(self, card: DeckCard, expression: CardExpression) -> Place:
        """The card's row; and its cell, if the expression reads only one."""
        keys = expression.columns.intersection(self._deck.component_of(card).origin.columns)
        return self._deck.place(card, keys.pop() if len(keys) == 1 else None)

    def _check_each(self, each: CardExpression, cards: list[DeckCard]) -> None:
        for card in self._concerned(cards, each):
            if self._holds(each, "each", card) is False:
                values = card_values(card)
                cells = [f"{key} is {_shown(values.get(key, ''))}" for key in sorted(each.columns)]
                why = f": its {and_list(cells, 6)}." if cells else "."
                hint = f"mend the card, or the check in {replace(self._place(), column=None)}"
                message = f"{quote(self._spec['each'], 200)} is not true of this card{why}"
                self._fail(message, hint, self._cell(card, each), [card])

    def _groups(self, per: str, cards: list[DeckCard], where: CardExpression | None) -> dict[str, list[DeckCard]]:
        """The cards of each value. A value that lacks the cards that `where` asks for has a group of none."""
        groups: dict[str, list[DeckCard]] = {}
        for card in cards:
            for value in _values(card, per):
                groups.setdefault(as_text(value), []).append(card)
        if where:
            components = {card.component for card in cards}
            beside = (card for card in self._deck.all_cards if card.component in components)
            others = {as_text(value): (value, card) for card in beside for value in _values(card, per)}
            samples = [card_values(card) for card in cards[:_MOST_TRIED]]
            for name, (value, card) in others.items():
                cell = (value,) if isinstance(card.values.get(per), list) else value
                with suppress(ExpressionError):
                    if name not in groups and any(where.evaluate(sample | {per: cell}) for sample in samples):
                        groups[name] = []
        return groups

    def _check_copies(self, groups: Mapping[str, list[DeckCard]], cards: list[DeckCard], per: str | None) -> None:
        copies = self._spec["copies"]
        least, most = map(int, copies if isinstance(copies, list) else (copies, copies))
        wanted = f"{least:,}" if least == most else f"{least:,} to {most:,}"
        among = f" where {quote(self._spec['where'], 200)}" if "where" in self._spec else ""
        if per and cards and not groups:
            message = f"No card{among} has anything under {quote(per)}, so nothing is counted."
            self._report.warning("no-match", message, "fill those cells in, or remove the check", self._place("per"))
            return
        sizes = {name: sum(card.count for card in group) for name, group in (groups or {"": cards}).items()}
        for name, size in sizes.items():
            if least <= size <= most:
                continue
            whose = f"The {per} {quote(name)}" if name else "The deck"
            hint = f"add {least - size:,}" if size < least else f"take {size - most:,} out"
            hint += f", or change copies in {replace(self._place('copies'), column=None)}"
            if 0 < size < least and len(sizes) <= _MOST_COMPARED and not name.isdecimal():
                near = nearest(name, (other for other in sizes if sizes[other] > size), 0.75)
                hint = f'did you mean "{near}"? If not, {hint}' if near else hint
            message = f"{whose} has {plural(size, 'copy', 'copies')}{among}, and should have {wanted}."
            self._fail(message, hint, self._place("copies"), groups.get(name, cards))

    def _fail(self, message: str, hint: str, at: Place, cards: Sequence[DeckCard]) -> None:
        if own := self._spec.get("message", "").strip():
            message = f"{own}{'.' * own[-1].isalnum()} {message}"
        ids = tuple(card.id for card in cards)
        self._report.add(Diagnostic(self._spec.get("severity", "error"), "failed-check", message, hint, at, ids))


def _values(card: DeckCard, key: str) -> Iterator[Value]:
    """What a card counts under: its cell, each item of a list, or nothing for a blank."""
    value = card.values[key] if type(card.values.get(key)) in (int, float) else card_values(card).get(key, "")
    if isinstance(card.values.get(key), bool):
        value = "yes" if value else "no"
    return (each for each in dict.fromkeys(value if isinstance(value, tuple) else (value,)) if each != "")


def _shown(value: Value) -> str:
    return "blank" if value == "" else quote(value, 30) if isinstance(value, str) else as_text(value)
