"""Keeping running rules within `limits`: paying for work in steps, and refusing what grows too large."""

from fractions import Fraction
from typing import NoReturn

from rules_engine.language import limits
from rules_engine.language.errors import LimitBroken
from rules_engine.language.machine import Machine
from rules_engine.language.values import TOO_LARGE, CardCopy, Player, Value

_FRACTION_STEPS = 100
_LIGHT = frozenset((int, bool, CardCopy, Player))


def spend(m: Machine, steps: int) -> None:
    m.fuel -= steps
    if m.fuel < 0:
        op_exhausted(m)


def op_exhausted(m: Machine) -> NoReturn:
    if m.steps_left < limits.MOVE_STEPS:
        raise LimitBroken("The game takes too many steps in all.", "Look for a loop that does too much at every move.")
    message = f"The rules take more than {limits.MOVE_STEPS:,} steps without a move."
    raise LimitBroken(message, "Look for a loop that never ends.")


def op_too_deep() -> NoReturn:
    message = f"Functions call each other more than {limits.CALL_DEPTH} deep."
    raise LimitBroken(message, "Look for a function or an effect that calls itself. Use a loop to repeat turns.")


def weigh(m: Machine, items: tuple[Value, ...], depth: int = 1) -> int:
    """Count a list's items, with those of the lists within it, and pay for them. Refuse a list beyond the limits."""
    count = len(items)
    m.fuel -= 5 + 2 * count
    for item in items:
        if type(item) in _LIGHT:
            continue
        if type(item) is str:
            count += len(item) >> 6  # a long word counts as several
            m.fuel -= len(item) >> 6
        elif isinstance(item, tuple):
            if depth == limits.LIST_DEPTH:
                raise LimitBroken(f"Lists lie within lists more than {limits.LIST_DEPTH} deep.", "Join lists with +.")
            count += weigh(m, item, depth + 1)
            if count > limits.LIST_ITEMS:
                break
        elif type(item) is Fraction:
            m.fuel -= 20
    if count > limits.LIST_ITEMS:
        too_long()
    if m.fuel < 0:
        op_exhausted(m)
    return count


def too_long() -> NoReturn:
    raise LimitBroken(f"A list has grown beyond {limits.LIST_ITEMS:,} items.")


def op_list(m: Machine, items: tuple[Value, ...]) -> tuple[Value, ...]:
    weigh(m, items)
    return items


def bounded(m: Machine, number: int | Fraction) -> int | Fraction:
    if not isinstance(number, int):
        m.fuel -= _FRACTION_STEPS
        number = number.numerator if number.denominator == 1 else number
    if not -TOO_LARGE < number < TOO_LARGE or number.denominator >= TOO_LARGE:
        raise LimitBroken(f"A number has grown beyond {limits.DIGITS} digits.")
    return number
