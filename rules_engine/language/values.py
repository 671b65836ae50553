"""The values of running rules: numbers, words, True, False, None, cards, players, and lists, which are tuples."""

import re
from collections.abc import Callable, Iterator
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from rules_engine.language import limits
from rules_engine.language.errors import quoted
from rules_engine.words import plural

Value: TypeAlias = Any  # the language has no static types
Number: TypeAlias = int | Fraction
NUMBERS = (int, Fraction)
TOO_LARGE: int = 10**limits.DIGITS

_NUMBER = re.compile(r"[-+]?([0-9]+/0*[1-9][0-9]*|([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]{1,3})?)")


class CardCopy:
    """One copy of a card. Its cells, and its variables' slots, are attributes under the names that `Fields` gives."""

    def __init__(self, index: int, card_id: str, name: str) -> None:
        self.index = index  # its place in the box at the start
        self.id = card_id
        self.name = name

    def __repr__(self) -> str:
        return f"<{self.id} {self.index}>"


class RememberedCard(CardCopy):
    """A card that a variable held while it was shuffled away. `seats` know which card it is, but not where it lies."""

    def __init__(self, card: CardCopy, seats: int) -> None:
        vars(self).update(vars(card))
        self.seats = seats

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CardCopy) and other.index == self.index

    def __hash__(self) -> int:
        return self.index


class Player:
    """One seat. Like a card, it has an attribute for each of its fields."""

    def __init__(self, seat: int, name: str) -> None:
        self.seat = seat
        self.bit = 1 << seat  # in a mask of seats
        self.name = name
        self.move = f"seat {seat}"

    def __repr__(self) -> str:
        return f"<{self.move}>"


class PileList(tuple[CardCopy, ...]):
    """What a pile held when it was read. It remembers the pile, so that a function can be given one to deal from."""

    slot: int


def pile_list(cards: tuple[CardCopy, ...], slot: int) -> PileList:
    held = PileList(cards)
    held.slot = slot
    return held


HOLD_CARDS = (CardCopy, tuple)


def read_number(text: str) -> Number | None:
    """The exact value of "3", "-0.25" or "1/3". None for any other text, and for a number beyond the limit."""
    if len(text) > 2 * limits.DIGITS + 2 or not _NUMBER.fullmatch(text):
        return None
    number = Fraction(text)
    if abs(number) >= TOO_LARGE or number.denominator >= TOO_LARGE:
        return None
    return number.numerator if number.denominator == 1 else number


def number_text(number: Number) -> str:
    """The inverse of `read_number`: a decimal where one is exact."""
    if isinstance(number, int):
        return str(number)
    decimal = Context(prec=2 * limits.DIGITS).divide(Decimal(number.numerator), Decimal(number.denominator))
    return f"{decimal:f}" if Fraction(decimal) == number else str(number)


def describe(value: Value) -> str:
    """A value in an error message: "the number 3", "the card “Boss”"."""
    if value is None or isinstance(value, bool):
        return str(value)
    if isinstance(value, NUMBERS):
        return f"the number {number_text(value)}"
    if isinstance(value, str):
        return f"the word {quoted(value)}"
    if isinstance(value, CardCopy):
        return f"the card {quoted(value.name)}"
    if isinstance(value, Player):
        return f"the player in seat {value.seat}"
    cards = all(isinstance(item, CardCopy) for item in value)
    return f"a list of {plural(len(value), 'card' if cards else 'item')}" if value else "an empty list"


def cards_in(value: Value) -> Iterator[CardCopy]:
    if isinstance(value, CardCopy):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from cards_in(item)


class CardReplacer:
    """Call it with a value to replace every card within that. It does a list once, however many values share it."""

    def __init__(self, swap: Callable[[CardCopy], CardCopy]) -> None:
        self.swap = swap
        self.items = 0  # how many it has gone through
        self._done: dict[int, tuple[Value, Value]] = {}  # the old list is kept, so that no new one takes its id

    def __call__(self, value: Value) -> Value:
        if isinstance(value, CardCopy):
            return self.swap(value)
        if not isinstance(value, tuple) or not value:
            return value
        if id(value) not in self._done:
            self.items += len(value)
            items = tuple([self(item) if isinstance(item, HOLD_CARDS) else item for item in value])
            self._done[id(value)] = value, pile_list(items, value.slot) if isinstance(value, PileList) else items
        return self._done[id(value)][1]


def as_json(value: Value) -> object:
    """Cards are ids, and players are seats."""
    if isinstance(value, tuple):
        return [as_json(item) for item in value]
    if isinstance(value, CardCopy):
        return value.id
    if isinstance(value, Player):
        return value.seat
    return float(value) if isinstance(value, Fraction) else value
