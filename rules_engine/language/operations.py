"""The signs, and the words that change nothing, as compiled rules call them.

Each one checks its values, keeps its result within the limits, and pays in steps for whatever is not quick.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import NoReturn

from rules_engine.language import limits
from rules_engine.language.errors import LimitBroken, PlayFault, nearest_of, quoted
from rules_engine.language.machine import NO_RULE, Machine
from rules_engine.language.outline import PILE, PLAYER_CONSTANTS
from rules_engine.language.values import NUMBERS, TOO_LARGE, CardCopy, PileList, Player, Value, describe, pile_list

UNSET = object()  # a local before its first value
_FRACTION_STEPS = 100
_SEQUENCES = (tuple, str)
_RANGES = [tuple(range(stop)) for stop in range(33)]
_WHOLE = frozenset((int, bool))
_LIGHT = _WHOLE | {CardCopy, Player}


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


def op_unset(name: str) -> NoReturn:
    raise PlayFault(f"{name} has no value yet.", "Set it on every path that leads to this line.")


def op_failed(m: Machine, rule: int, message: Value) -> NoReturn:
    said = "." if message is None else f": {message[:300] if isinstance(message, str) else describe(message)}"
    raise PlayFault(
        f"This assert failed{said}", None if rule == NO_RULE else f"It is under {m.setting.rule_ids[rule]}."
    )


def as_list(value: Value, word: str) -> tuple[Value, ...]:
    if not isinstance(value, tuple):
        raise PlayFault(f"{word} needs a list or a pile, but is given {describe(value)}.")
    return value


def as_whole(value: Value, word: str) -> int:
    if not isinstance(value, int):
        raise PlayFault(f"{word} needs a whole number, but is given {describe(value)}.")
    return value


def as_player(value: Value, word: str) -> Player:
    if not isinstance(value, Player):
        hint = "The player in seat n is players[n]." if isinstance(value, int) else None
        raise PlayFault(f"{word} needs a player, but is given {describe(value)}.", hint)
    return value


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
        _too_long()
    if m.fuel < 0:
        op_exhausted(m)
    return count


def _too_long() -> NoReturn:
    raise LimitBroken(f"A list has grown beyond {limits.LIST_ITEMS:,} items.")


def op_list(m: Machine, items: tuple[Value, ...]) -> tuple[Value, ...]:
    weigh(m, items)
    return items


def _number(m: Machine, number: int | Fraction) -> int | Fraction:
    if not isinstance(number, int):
        m.fuel -= _FRACTION_STEPS
        number = number.numerator if number.denominator == 1 else number
    if not -TOO_LARGE < number < TOO_LARGE or number.denominator >= TOO_LARGE:
        raise LimitBroken(f"A number has grown beyond {limits.DIGITS} digits.")
    return number


def _check_length(m: Machine, like: Value, length: int) -> None:
    if isinstance(like, str) and length > limits.WORD_CHARACTERS:
        raise LimitBroken(f"A word has grown beyond {limits.WORD_CHARACTERS:,} characters.")
    if length > limits.LIST_ITEMS:
        _too_long()
    spend(m, max(length, 0) + 10)


def op_add(m: Machine, a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int and -TOO_LARGE < (total := a + b) < TOO_LARGE:
        return total
    if isinstance(a, tuple) and isinstance(b, tuple):
        weigh(m, joined := (*a, *b))
        return joined
    if isinstance(a, NUMBERS) and isinstance(b, NUMBERS):
        return _number(m, a + b)
    if isinstance(a, str) and isinstance(b, str):
        _check_length(m, a, len(a) + len(b))
        return a + b
    hint = "To add one item to a list, write items + [item]." if isinstance(a, tuple) else _word_hint(a, b)
    raise PlayFault(f"+ cannot add {describe(b)} to {describe(a)}.", hint)


def _word_hint(*values: Value) -> str | None:
    if any(isinstance(value, CardCopy) for value in values):
        return "Name one of the card's columns, as in c.COLUMN."
    if any(isinstance(value, str) for value in values):
        return "A column gives numbers only if each of its cells is a number or blank."
    return None


def _on_numbers(m: Machine, sign: str, work: Callable[[Value, Value], Value], a: Value, b: Value) -> Value:
    if not (isinstance(a, NUMBERS) and isinstance(b, NUMBERS)):
        raise PlayFault(f"{sign} needs two numbers, but is given {describe(a)} and {describe(b)}.", _word_hint(a, b))
    if b == 0 and sign in ("//", "%"):
        raise PlayFault(f"{sign} cannot divide by 0.")
    m.fuel -= 8
    return _number(m, work(a, b))


def op_subtract(m: Machine, a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int and -TOO_LARGE < (rest := a - b) < TOO_LARGE:
        return rest
    return _on_numbers(m, "-", operator.sub, a, b)


def op_multiply(m: Machine, a: Value, b: Value) -> Value:
    items, times = (b, a) if isinstance(b, _SEQUENCES) else (a, b)
    if isinstance(items, _SEQUENCES) and isinstance(times, int):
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
        raise PlayFault(f"A sign needs a number, but is given {describe(value)}.", _word_hint(value))
    return _number(m, value * sign)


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
            raise PlayFault(message, _word_hint(a, b)) from None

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


def op_item(m: Machine, items: Value, index: Value) -> Value:
    try:
        return items[index]
    except (TypeError, IndexError):
        pass
    if isinstance(items, CardCopy | Player) and isinstance(index, str):
        m.fuel -= 20
        return op_field(m, items, index)
    if not isinstance(items, _SEQUENCES):
        raise PlayFault(f"[ ] needs a list or a pile, but is given {describe(items)}.")
    message = f"There is no item {as_whole(index, '[ ]')} in {describe(items)}."
    raise PlayFault(message, "Items count from 0. Check len(…) first.")


def op_slice(m: Machine, items: Value, start: Value, stop: Value, step: Value) -> Value:
    if not isinstance(items, _SEQUENCES):
        raise PlayFault(f"[ : ] needs a list or a pile, but is given {describe(items)}.")
    if step == 0:
        raise PlayFault("A slice cannot go in steps of 0.")
    part = items[slice(*[None if bound is None else as_whole(bound, "[ : ]") for bound in (start, stop, step)])]
    spend(m, 20 + len(part))
    return part


def op_each(m: Machine, items: Value, steps: int) -> Value:
    """What a `for` goes through, paid for at `steps` an item."""
    if not isinstance(items, _SEQUENCES):
        hint = "To repeat something n times, write range(n)." if isinstance(items, int) else None
        raise PlayFault(f"“for” needs a list or a pile, but is given {describe(items)}.", hint)
    m.fuel -= steps * len(items)
    if m.fuel < 0:
        op_exhausted(m)
    return items


def op_unpack(items: Value, count: int) -> Value:
    if not isinstance(items, _SEQUENCES) or len(items) != count:
        raise PlayFault(f"{count} names need a list of {count} items, but are given {describe(items)}.")
    return items


def op_pile_list(m: Machine, slot: int) -> PileList:
    m.fuel -= 40 + len(m.slots[slot])
    return pile_list(m.slots[slot], slot)


def op_pile_now(m: Machine, value: Value) -> Value:
    return op_pile_list(m, value.slot) if isinstance(value, PileList) else value


def op_slot(value: Value, word: str) -> int:
    if not isinstance(value, PileList):
        raise PlayFault(f"{word} needs a pile, but is given {describe(value)}.")
    return value.slot


def op_field(m: Machine, owner: Value, name: str) -> Value:
    """`owner.name`, the slow way: for a key, for `owner[name]`, and for a name that cards and players both have."""
    setting = m.setting
    if (value := getattr(owner, setting.addresses.constant.get(name, ""), UNSET)) is not UNSET:
        return value
    if (slot := getattr(owner, setting.addresses.slot.get(name, ""), None)) is None:
        raise no_field(m, owner, name)
    return op_pile_list(m, slot) if setting.slots[slot].kind == PILE else m.slots[slot]


def no_field(m: Machine, owner: Value, name: str) -> PlayFault:
    outline, said = m.setting.outline, describe(owner)
    hint = "Take one item of it first, as with top(pile) or items[0]." if isinstance(owner, tuple) else None
    if isinstance(owner, CardCopy | Player):
        own = [*outline.player, *PLAYER_CONSTANTS] if isinstance(owner, Player) else [*outline.columns, *outline.card]
        if name in own:
            return PlayFault(f"The {name} of {said} cannot change during a game.")
        hint = nearest_of(name, own)
    return PlayFault(f"{said[0].upper()}{said[1:]} has no {quoted(name)}.", hint)


def op_top(m: Machine, pile: Value) -> Value:
    if not (pile if type(pile) is tuple else as_list(pile, "top")):
        raise PlayFault("top is given an empty pile.", "Check it first, as in: if deck:")
    return pile[-1]


def _items(m: Machine, items: Value, word: str) -> tuple[Value, ...]:
    listed = items if type(items) is tuple else tuple(items) if isinstance(items, str) else as_list(items, word)
    m.fuel -= 5 + 2 * len(listed)
    if m.fuel < 0:
        op_exhausted(m)
    return listed


def _keys(m: Machine, items: tuple[Value, ...], key: Value, word: str) -> tuple[Value, ...]:
    if key is None:
        keys = items
    elif isinstance(key, str):
        spend(m, 10 * len(items))
        keys = tuple([op_field(m, item, key) for item in items])
        keys = tuple([len(each) if isinstance(each, PileList) else each for each in keys])
    elif callable(key):
        spend(m, 10 * len(items))
        keys = tuple([key(item) for item in items])
    else:
        raise PlayFault(f"{word} needs the name of a column or a variable as its key, but is given {describe(key)}.")
    weigh(m, keys)
    return keys


def _unordered(word: str, keys: tuple[Value, ...]) -> PlayFault:
    if any(isinstance(key, CardCopy | Player) for key in keys):
        hint = f'Say what to compare: highest(items, "key"), or {word}(items, key="key").'
        return PlayFault(f"{word} cannot put cards or players in order.", hint)
    other = next((key for key in keys if type(key) is not type(keys[0])), keys[-1])
    return PlayFault(f"{word} cannot tell which is greater: {describe(keys[0])}, or {describe(other)}.")


def _extreme(word: str, best: Callable[..., Value]) -> Callable[..., Value]:
    def extreme(m: Machine, items: Value, key: Value = None, default: Value = UNSET) -> Value:
        if not (items := _items(m, items, word)):
            if default is UNSET:
                raise PlayFault(
                    f"{word} is given an empty list.", f"Check it first, or write {word}(items, default=0)."
                )
            return default
        keys = _keys(m, items, key, word)
        try:
            return items[keys.index(best(keys))]
        except TypeError:
            raise _unordered(word, keys) from None

    return extreme


def _ties(word: str, best: Callable[..., Value]) -> Callable[..., Value]:
    def ties(m: Machine, items: Value, key: Value) -> Value:
        keys = _keys(m, as_list(items, word), key, word)
        try:
            wanted = best(keys, default=None)
        except TypeError:
            raise _unordered(word, keys) from None
        return tuple([item for item, each in zip(items, keys, strict=True) if each == wanted])

    return ties


op_min, op_max = _extreme("min", min), _extreme("max", max)
op_lowest, op_highest = _ties("lowest", min), _ties("highest", max)


def op_sorted(m: Machine, items: Value, key: Value = None, reverse: Value = False) -> Value:
    items, before = _items(m, items, "sorted"), m.fuel
    keys = _keys(m, items, key, "sorted")
    spend(m, (before - m.fuel) * len(items).bit_length() // 4)
    try:
        return tuple([items[at] for at in sorted(range(len(items)), key=keys.__getitem__, reverse=bool(reverse))])
    except TypeError:
        raise _unordered("sorted", keys) from None


def op_len(m: Machine, items: Value) -> int:
    return len(items if isinstance(items, _SEQUENCES) else as_list(items, "len"))


def op_sum(m: Machine, items: Value, start: Value = 0) -> Value:
    items = _items(m, items, "sum")
    if type(start) is int and _WHOLE.issuperset(map(type, items)):
        return _number(m, sum(items, start))
    for item in items:
        if not isinstance(item, NUMBERS) and not isinstance(start, tuple):
            raise PlayFault(f"sum needs numbers, but is given {describe(item)}.", _word_hint(item))
        start = op_add(m, start, item)
        spend(m, 5)
    return start


def op_any(m: Machine, items: Value) -> bool:
    return any(_items(m, items, "any"))


def op_all(m: Machine, items: Value) -> bool:
    return all(_items(m, items, "all"))


def op_abs(m: Machine, number: Value) -> Value:
    if not isinstance(number, NUMBERS):
        raise PlayFault(f"abs needs a number, but is given {describe(number)}.")
    return _number(m, -number if number < 0 else +number)


def op_range(m: Machine, start: Value, stop: Value = UNSET, step: Value = 1) -> tuple[int, ...]:
    if stop is UNSET and type(start) is int and 0 <= start < len(_RANGES):
        return _RANGES[start]
    start, stop = (0, start) if stop is UNSET else (start, stop)
    if as_whole(step, "range") == 0:
        raise PlayFault("range cannot go in steps of 0.")
    numbers = range(as_whole(start, "range"), as_whole(stop, "range"), step)
    if numbers[limits.LIST_ITEMS :]:
        _too_long()
    spend(m, 10 + 10 * len(numbers))
    return tuple(numbers)
