"""How expressions treat values: cells are text, but may be used as numbers; and nothing may grow without bound."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any

from pipeline.diagnostics import quote
from pipeline.expression.budget import nested_size, size, spend
from pipeline.expression.errors import ExpressionError, Undefined, too_much

Value = Any  # text, a number, a truth value, None, or a tuple or dict of these: the language has no static types
Names = Mapping[str, Value]
MOST_TEXT = 20_000
_MOST_NESTED_ITEMS = 20_000
_PLAIN = {int, float, str}
_ORDER = {"gt": operator.gt, "gteq": operator.ge, "lt": operator.lt, "lteq": operator.le}


class _TypedNumber(float):
    """A number that prints as its cell was typed, such as +2, 1,50 or yes."""

    text: str

    def __hash__(self) -> int:
        return hash(self.text)  # so that a cache of drawings keeps +2 apart from 2


def cell_value(value: Value, typed: str) -> Value:
    """A cell that was read as a number, a truth value or a list, as an expression holds it."""
    if isinstance(value, list):
        return tuple(value)
    if isinstance(value, str) or not typed or (type(value) is not bool and as_text(value) == typed):
        return value
    number = _TypedNumber(value)
    number.text = typed
    return number


class Translated(str):
    """A cell in another language. It prints so, but as a number, a key or in a comparison, its `original` counts."""

    original: str

    def __new__(cls, text: str, original: str = "") -> "Translated":
        made = super().__new__(cls, text)
        made.original = as_original(original)
        return made

    def __eq__(self, other: object) -> bool:
        """Two cells that were translated alike must not share what was drawn from them."""
        return str.__eq__(self, other) is True and self.original == getattr(other, "original", self.original)

    __hash__ = str.__hash__


def as_original(value: Value) -> Value:
    """A cell in the deck's own language."""
    return value.original if type(value) is Translated else value


def as_text(value: Value) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return value.text if isinstance(value, _TypedNumber) else f"{value:.10g}"
    if isinstance(value, tuple | list):
        return join(value, ", ")
    if isinstance(value, Mapping):
        spend(len(value))
        hint = f"add one of .{', .'.join(value)}"
        raise ExpressionError("This has several parts, and only one can be printed.", hint)
    return "" if value is None else str(value)


def as_number(value: Value) -> float:
    """Read "3" as 3. Raise ExpressionError for a blank, and for other text."""
    if not isinstance(value, (float, int)):
        spend(2 + size(value := as_original(value)))
        try:
            value = int(value) if isinstance(value, str) and value.isdecimal() and len(value) < 16 else float(value)
        except (TypeError, ValueError):
            blank = "fill the cell in, or add | default(0) after its name"
            hint = "write a bare number there, or add | int to take other text as 0; to join texts, use ~ and not +"
            hint = hint if as_text(value) else blank
            raise ExpressionError(f"{quote(as_text(value))} is not a number.", hint) from None
    if not -1e60 < value < 1e60:
        raise too_much("A number")
    return value  # type: ignore[no-any-return]


def bounded(text: str) -> str:
    if len(text) > MOST_TEXT:
        raise too_much("A text")
    return text


def bounded_list(items: tuple[Value, ...]) -> tuple[Value, ...]:
    """Refuse too many items, nested ones included: lists of lists can double at each name that holds one."""
    if len(items) <= 4 and _PLAIN.issuperset(map(type, items)):  # a point or a box
        return items
    left, stack = _MOST_NESTED_ITEMS, list(items)
    while stack:
        if isinstance(item := stack.pop(), tuple | list | dict):
            stack += item.values() if isinstance(item, dict) else item
        if (left := left - 1) < 0:
            raise too_much("A list")
    spend(2 * (_MOST_NESTED_ITEMS - left))
    return items


def join(items: Sequence[Value], between: Value = "") -> str:
    between, parts, length = as_text(between), [], 0
    spend(5 + 3 * len(items))
    for item in items:
        parts.append(as_text(item))
        if (length := length + len(parts[-1]) + len(between) + 1) > MOST_TEXT:
            raise too_much("A text")
    return str(between.join(parts))


def look_up(holder: Value, key: Value) -> Value:
    if type(key) is Translated:
        key = key.original if isinstance(holder, Mapping) and key.original in holder else key[:]
    if type(key) is not str:
        spend(size(holder) if isinstance(key, slice) else nested_size(key))
        if isinstance(holder, dict) and isinstance(key, int | float):  # a table's keys are text
            key = as_text(key) if as_text(key) in holder else as_text(key + 0)
    try:
        return holder[int(key) if isinstance(key, float) else key]
    except (LookupError, TypeError, ValueError):
        raise Undefined(key if isinstance(key, str | int | float) else "entry", holder) from None


def compare(left: Value, sign: str, right: Value) -> bool:
    """`sign` is Jinja's name for the operator. "3" equals 3, and a blank is neither more nor less than anything."""
    if type(left) is Translated or type(right) is Translated:
        matches = sign not in ("ne", "notin")  # then either form may match; else both must differ
        first = compare(as_original(left), sign, as_original(right))
        if first == matches or sign in _ORDER:
            return first
        left, right = (each[:] if type(each) is Translated else each for each in (left, right))
    if sign in _ORDER:
        return left != "" and right != "" and bool(_ORDER[sign](as_number(left), as_number(right)))
    if sign in ("in", "notin"):
        spend(size(right) if isinstance(right, str) else 8 * size(right))
        found = as_text(left) in right if isinstance(right, str) else any(compare(left, "eq", each) for each in right)
        return found == (sign == "in")
    if type(left) is not str and not isinstance(left, (int, float)):
        spend(nested_size(left))
    is_mixed = isinstance(left, str) != isinstance(right, str)
    return bool(as_text(left) == as_text(right) if is_mixed else left == right) == (sign == "eq")
