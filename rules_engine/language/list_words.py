"""The words that work out a value and change nothing, such as `top` and `sum`, as compiled rules call them."""

from collections.abc import Callable

from rules_engine.language import limits
from rules_engine.language.bounds import bounded, op_exhausted, spend, too_long, weigh
from rules_engine.language.errors import PlayFault
from rules_engine.language.machine import Machine
from rules_engine.language.operations import SEQUENCES, UNSET, as_list, as_whole, op_field
from rules_engine.language.operators import op_add, word_hint
from rules_engine.language.values import NUMBERS, TOO_LARGE, CardCopy, PileList, Player, Value, describe

_RANGES = [tuple(range(stop)) for stop in range(33)]
_WHOLE = frozenset((int, bool))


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
    return len(items if isinstance(items, SEQUENCES) else as_list(items, "len"))


def op_sum(m: Machine, items: Value, start: Value = 0) -> Value:
    items = _items(m, items, "sum")
    if type(start) is int and _WHOLE.issuperset(map(type, items)):
        total = sum(items, start)
        return total if -TOO_LARGE < total < TOO_LARGE else bounded(m, total)
    for item in items:
        if not isinstance(item, NUMBERS) and not isinstance(start, tuple):
            raise PlayFault(f"sum needs numbers, but is given {describe(item)}.", word_hint(item))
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
    return bounded(m, -number if number < 0 else +number)


def op_range(m: Machine, start: Value, stop: Value = UNSET, step: Value = 1) -> tuple[int, ...]:
    if stop is UNSET and type(start) is int and 0 <= start < len(_RANGES):
        return _RANGES[start]
    start, stop = (0, start) if stop is UNSET else (start, stop)
    if as_whole(step, "range") == 0:
        raise PlayFault("range cannot go in steps of 0.")
    numbers = range(as_whole(start, "range"), as_whole(stop, "range"), step)
    if numbers[limits.LIST_ITEMS :]:
        too_long()
    spend(m, 10 + 10 * len(numbers))
    return tuple(numbers)
