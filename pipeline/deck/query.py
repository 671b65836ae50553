"""Working an expression out on cards, for `where` and for anything else that asks a question of each card."""

from collections.abc import Collection, Iterable, Sequence

from pipeline.deck.model import DeckCard, LoadedDeck
from pipeline.diagnostics import Place, Report, UsageError, did_you_mean, listed_names, quote
from pipeline.expression import LENGTH, STANDARD, TRUTH, Budget, ExpressionError, LimitError, Names, Value, cell_value

OWN_COLUMNS = ("id", "name", "subtitle", "count", "text", "image", "back")


def card_values(card: DeckCard) -> dict[str, Value]:
    """What `card` holds in an expression: each cell as text, but a stat or a typed column as its value."""
    typed = {key: cell_value(value, card.fields.get(key, "")) for key, value in card.values.items()}
    stats = {key: int(value) if value == int(value) else float(value) for key, value in card.stats.items()}
    own = {key: getattr(card, key) for key in OWN_COLUMNS}
    return {**card.fields, **typed, **stats, **own, "component": card.component or card.fields.get("component", "")}


def column_keys(cards: Iterable[DeckCard]) -> set[str]:
    """All that `card.KEY` may name, for any of these cards."""
    keys = {*OWN_COLUMNS, "component"}
    for card in cards:
        keys.update(card.fields, card.values, card.stats)
    return keys


class CardExpression:
    """An expression about `card`, such as `card.cost <= 2`. Its faults are fatal errors at `at`, and raise InputError.

    `columns` are the `column_keys` of the whole project. One that a card's own table lacks is blank for that card, and
    one that no table has is an error.
    """

    def __init__(self, source: str, columns: Collection[str], at: Place, report: Report) -> None:
        self._source, self._at, self._report = source, at, report
        try:
            self._expression = STANDARD.expression(source.strip())
        except ExpressionError as error:
            raise self._fault(error) from None
        paths = sorted(self._expression.paths)
        self.columns = {path[1] for path in paths if path[0] == "card" and path[1:]} - {TRUTH, LENGTH}
        for name in (path[0] for path in paths if path[0] != "card"):
            hint = f"write card.{name}" if name in columns else f"write card.COLUMN for a cell, or '{name}' for a word"
            raise self._fault(ExpressionError(f"There is no {quote(name)} here.", hint))
        for key in sorted(self.columns.difference(columns)):
            raise self._fault(ExpressionError(f"There is no column {quote(key)}.", did_you_mean(key, sorted(columns))))
        self._blanks, self._budget = dict.fromkeys(self.columns, ""), Budget()

    def evaluate(self, values: Names) -> Value:
        """On a card's `card_values`. It reports nothing, and raises ExpressionError."""
        return self._expression.evaluate({"card": {**self._blanks, **values}}, self._budget)

    def value(self, card: DeckCard) -> Value:
        try:
            return self.evaluate(card_values(card))
        except ExpressionError as error:
            raise self._fault(error, card) from None

    def matching(self, cards: Sequence[DeckCard]) -> list[DeckCard]:
        """The cards of which it is true."""
        return [card for card in cards if self.value(card)]

    def _fault(self, error: ExpressionError, card: DeckCard | None = None) -> Exception:
        code = "too-large" if isinstance(error, LimitError) else "bad-expression"
        where = f"In {quote(self._source)}" + (f", for {card.name} in row {card.row}" if card else "")
        return self._report.fatal(code, f"{where}: {error.message}", error.hint, self._at)


def narrowed(deck: LoadedDeck, components: Sequence[str], where: str | None, report: Report) -> list[DeckCard]:
    """The project's cards that `--component` and `--where` leave. A component goes by its key or its title."""
    known = {word.casefold(): each.component for each in deck.components for word in (each.label, each.component)}
    keys = set()
    for name in listed_names(components, lambda text: text.casefold() in known):
        if not deck.component:
            raise UsageError("--component: this deck has no [components] in its deck.toml.")
        if name.casefold() not in known:
            hint = did_you_mean(name, [each.component for each in deck.components])
            report.error("unknown-component", f"--component names {quote(name)}, which this deck lacks.", hint)
        keys.add(known.get(name.casefold()))
    report.stop_on_errors()
    cards = [card for card in deck.all_cards if not keys or card.component in keys]
    if where:
        cards = CardExpression(where, column_keys(deck.all_cards), Place(), report).matching(cards)
        if not cards:
            raise report.fatal("no-match", f"--where {quote(where)} is true of no card.", "widen it, or leave it out")
    return cards
