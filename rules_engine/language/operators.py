"""The operators of arithmetic and comparison, as compiled rules call them."""

import operator
from collections.abc import Callable
from fractions import Fraction

from rules_engine.language import limits
from rules_engine.language.bounds import bounded, op_list, spend, too_long, weigh
from rules_engine.language.errors import LimitBroken, PlayFault
from rules_engine.language.machine import Machine
from rules_engine.language.operations import SEQUENCES, as_list
from rules_engine.language.values import NUMBERS, TOO_LARGE, CardCopy, Player, Value, describe

_PLAIN = frozenset((int, str, CardCopy, Player))


def _check_length(m: Machine, like: Value, length: int) -> None:
    if isinstance(like, str) and length > limits.WORD_CHARACTERS:
        raise LimitBroken(f"A word has grown beyond {limits.WORD_CHARACTERS:,} characters.")
    if length > limits.LIST_ITEMS:
        too_long()
    spend(m, max(length, 0) + 10)


def op_add(m: Machine, a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int and -TOO_LARGE < (total := a + b) < TOO_LARGE:
        return total
    if isinstance(a, tuple) and isinstance(b, tuple):
        if len(joined := a + b) < 100:
            for item in joined:
                if type(item) not in _PLAIN:
                    break
            else:  # too small to pass any limit
                m.fuel -= 5 + 2 * len(joined)
                return joined
        weigh(m, joined)
        return joined
    if isinstance(a, NUMBERS) and isinstance(b, NUMBERS):
        return bounded(m, a + b)
    if isinstance(a, str) and isinstance(b, str):
        _check_length(m, a, len(a) + len(b))
        return a + b
    hint = "To add one item to a list, write items + [item]." if isinstance(a, tuple) else word_hint(a, b)
    raise PlayFault(f"+ cannot add {describe(b)} to {describe(a)}.", hint)


def word_hint(*values: Value) -> str | None:
    if any(isinstance(value, CardCopy) for value in values):
        return "Name one of the card's columns, as in c.COLUMN."
    if any(isinstance(value, str) for value in values):
        return "Write a number without quotation marks. A column gives numbers only if each cell is a number or blank."
    if any(isinstance(value, tuple) for value in values):
        return "To count a pile or a list, write len(…)."
    return None


def _on_numbers(m: Machine, sign: str, work: Callable[[Value, Value], Value], a: Value, b: Value) -> Value:
    if not (isinstance(a, NUMBERS) and isinstance(b, NUMBERS)):
        raise PlayFault(f"{sign} needs two numbers, but is given {describe(a)} and {describe(b)}.", word_hint(a, b))
    if b == 0 and sign in ("//", "%"):
        raise PlayFault(f"{sign} cannot divide by 0.")
    m.fuel -= 8
    return bounded(m, work(a, b))


def op_subtract(m: Machine, a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int and -TOO_LARGE < (rest := a - b) < TOO_LARGE:
        return rest
    return _on_numbers(m, "-", operator.sub, a, b)


def op_multiply(m: Machine, a: Value, b: Value) -> Value:
    items, times = (b, a) if isinstance(b, SEQUENCES) else (a, b)
    if isinstance(items, SEQUENCES) and isinstance(times, int):
        _check_length(m, items, len(items) * times)
        repeated = items[:] * (max(times, 0) if items else 0)
        return op_list(m, repeated) if isinstance(repeated, tuple) else repeated
    return _on_numbers(m, "*", operator.mul, a, b)


def op_divide(m: Machine, a: Value, b: Value) -> Value:
    return _on_numbers(m, "//", operator.floordiv, a, b)


def op_remainder(m: Machine, a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int and b:
        return a % b
    return _on_numbers(m, "%", operator.mod, a, b)


def op_signed(m: Machine, value: Value, sign: int) -> Value:
    if not isinstance(value, NUMBERS):
        raise PlayFault(f"A sign needs a number, but is given {describe(value)}.", word_hint(value))
    return bounded(m, value * sign)


def _pay_to_compare(m: Machine, value: Value) -> None:
    if isinstance(value, tuple):
        weigh(m, value)
    elif isinstance(value, str):
        m.fuel -= len(value) >> 4
    elif type(value) is Fraction:
        m.fuel -= 20


def _ordering(test: Callable[[Value, Value], bool]) -> Callable[[Machine, Value, Value], bool]:
    def compare(m: Machine, a: Value, b: Value) -> bool:
        if type(a) is not int or type(b) is not int:
            _pay_to_compare(m, a)
            _pay_to_compare(m, b)
        try:
            return test(a, b)
        except TypeError:
            message = f"There is no telling which is greater: {describe(a)}, or {describe(b)}."
            raise PlayFault(message, word_hint(a, b)) from None

    return compare


op_less, op_at_most, op_more, op_at_least = map(_ordering, (operator.lt, operator.le, operator.gt, operator.ge))


def op_equal(m: Machine, a: Value, b: Value) -> bool:
    if isinstance(a, tuple) and isinstance(b, tuple) and len(a) == len(b):
        weigh(m, a)
    return bool(a == b)


def op_identical(m: Machine, a: Value, b: Value) -> bool:
    """`is`: like ==, but True is not 1."""
    return isinstance(a, bool) == isinstance(b, bool) and op_equal(m, a, b)


def op_within(m: Machine, item: Value, items: Value) -> bool:
    if isinstance(items, str) and isinstance(item, str):
        spend(m, len(items))
    elif type(item) in (CardCopy, Player, int, str) and len(as_list(items, "in")) < 100:
        m.fuel -= len(items)
    else:
        spend(m, 20 * weigh(m, as_list(items, "in")) if type(item) is Fraction else weigh(m, as_list(items, "in")))
    return item in items
