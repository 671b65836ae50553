"""A bound on the work that expressions do, so that a stranger's file cannot keep us busy for minutes.

The unit is an operation, about a tenth of a microsecond: one node of an expression, one item of a list, or eight
characters of a text. The count does not depend on the machine, so neither does a refusal.
"""

from contextvars import ContextVar

from pipeline.expression.errors import LimitError

MOST_OPERATIONS = 10_000_000
REFILL = 1_000_000
_SIZED = {str, tuple, list, dict}  # not their subclasses: a deck's own tables are small


class Budget:
    """Counts the operations within `with budget:`, and raises LimitError when they run out.

    Use one for a whole deck, and enter it for each card. Each entry adds `REFILL`, up to `MOST_OPERATIONS`. So one
    card may be heavy, and a deck may be of any size, but a deck of heavy cards is soon refused.
    """

    def __init__(self) -> None:
        self.left = MOST_OPERATIONS

    def __enter__(self) -> None:
        self.left = min(MOST_OPERATIONS, self.left + REFILL)
        self._token = _ACTIVE.set(self)

    def __exit__(self, *error: object) -> None:
        _ACTIVE.reset(self._token)


_ACTIVE: ContextVar[Budget | None] = ContextVar("budget", default=None)


def spend(operations: int) -> None:
    """Charge the budget in use, if there is one. Once it is spent, every call raises LimitError."""
    if budget := _ACTIVE.get():
        budget.left -= operations
        if budget.left < 0:
            message = f"This is past the limit of {MOST_OPERATIONS:,} operations, or of {REFILL:,} for each card."
            raise LimitError(message, "use fewer repeats or shorter lists, or work a value out only once")


def size(value: object) -> int:
    """The operations that one pass over a value costs."""
    if isinstance(value, str):
        return len(value) >> 3
    return len(value) if isinstance(value, (tuple, list, dict)) else 0


def nested_size(value: object) -> int:
    """The operations that hashing or comparing a value costs."""
    if type(value) is tuple or type(value) is list:
        return len(value) + sum([nested_size(item) for item in value if type(item) in _SIZED])
    return nested_size(tuple(value.values())) if type(value) is dict else size(value)
