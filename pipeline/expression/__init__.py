"""The one expression language: a safe subset of Jinja, for layouts and for anything else that users write.

    is_cheap = STANDARD.expression("card.cost <= 2")
    is_cheap.evaluate({"card": {"cost": "1"}})  # True: a cell's text counts as a number

Compiling and evaluating raise `ExpressionError`, which has no place: the caller knows the file and the line. Make a
`Dialect` to add filters, and pass one `Budget` to bound the work of a whole deck. Nothing here loads a drawing library.
"""

from pipeline.expression.budget import Budget, nested_size, size, spend
from pipeline.expression.compiler import (
    LENGTH,
    STANDARD,
    TRUTH,
    Dialect,
    Expression,
    NamePath,
    constant,
    explained,
    list_of,
)
from pipeline.expression.errors import ExpressionError, LimitError, Undefined, too_much
from pipeline.expression.syntax import Trees
from pipeline.expression.values import Names, Translated, Value, as_number, as_original, as_text, bounded, cell_value

__all__ = [
    "LENGTH",
    "STANDARD",
    "TRUTH",
    "Budget",
    "Dialect",
    "Expression",
    "ExpressionError",
    "LimitError",
    "NamePath",
    "Names",
    "Translated",
    "Trees",
    "Undefined",
    "Value",
    "as_number",
    "as_original",
    "as_text",
    "bounded",
    "cell_value",
    "constant",
    "explained",
    "list_of",
    "nested_size",
    "size",
    "spend",
    "too_much",
]
