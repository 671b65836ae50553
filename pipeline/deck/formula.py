"""The formulas of derived stats: exact arithmetic on stats and units, and nothing else."""

import ast
import operator
from collections.abc import Callable, Mapping
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any

from pipeline.deck import units
from pipeline.deck.numbers import Exact
from pipeline.diagnostics import did_you_mean, quote
from pipeline.read import limits

MOST_EXPONENT = 10
_MOST_BITS = 2000  # of any step's numerator or denominator, so that powers of powers stop at once
_OPERATORS: dict[type, Callable[[Any, Any], Exact]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: Fraction,
}
_FUNCTIONS = {unit: unit for unit in units.CONVERTIBLE if unit.isalpha() and unit != "in"}
_FUNCTIONS |= {"inch": "in", "inches": "in", "kph": "km/h"}
_HINT = "use stats, numbers, + - * / **, brackets, and units such as kg(weight)"

Evaluate = Callable[[Mapping[str, Exact]], Exact]


class FormulaError(Exception):
    def __init__(self, message: str, hint: str = _HINT) -> None:
        super().__init__(message)
        self.message, self.hint = message, hint


class Formula:
    def __init__(self, source: str, stat_units: Mapping[str, str]) -> None:
        self._source, self._units = " ".join(source.split()), stat_units
        self.uses: list[str] = []
        try:
            self._step = self._compile(ast.parse(self._source, mode="eval").body)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            raise FormulaError(f"{quote(source)} is not a formula.") from None

    def __call__(self, stats: Mapping[str, Exact]) -> Exact:
        try:
            value = self._step(stats)
        except ZeroDivisionError:
            raise FormulaError("divides by zero", "mend the value that is zero") from None
        if abs(value.numerator) >= 10**limits.DIGITS * value.denominator:
            raise _too_large()
        return value

    def _compile(self, node: ast.expr) -> Evaluate:
        match node:
            case ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant()):
                number = self._number(node)
                return lambda _: number
            case ast.Name(key):
                self._use(key)
                return operator.itemgetter(key)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                inner, times = self._compile(operand), -1 if isinstance(sign, ast.USub) else 1
                return lambda stats: times * inner(stats)
            case ast.BinOp(left, ast.Pow(), right):
                base, exponent = self._compile(left), self._exponent(right)
                return lambda stats: _bounded(_power(base(stats), exponent))
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                first, second, combine = self._compile(left), self._compile(right), _OPERATORS[type(sign)]
                return lambda stats: _bounded(combine(first(stats), second(stats)))
            case ast.BinOp(_, ast.BitXor(), _):
                raise FormulaError("A formula has no ^.", "write ** for a power, as in m(height) ** 2")
            case ast.Call(ast.Name(name), [ast.Name(key)], []):
                scale = self._conversion(name, key)
                return lambda stats: scale * stats[key]
        raise FormulaError(f"{quote(ast.get_source_segment(self._source, node) or '')} is not allowed in a formula.")

    def _use(self, key: str) -> None:
        if key not in self._units:
            raise FormulaError(f"There is no stat {quote(key)}.", did_you_mean(key, self._units))
        if key not in self.uses:
            self.uses.append(key)

    def _conversion(self, name: str, key: str) -> Fraction:
        if name not in _FUNCTIONS:
            raise FormulaError(f"{quote(name)} is no unit.", did_you_mean(name, _FUNCTIONS))
        self._use(key)
        if (scale := units.factor(self._units[key], _FUNCTIONS[name])) is None:
            has = f"is in {self._units[key]}" if self._units[key] else "has no unit"
            raise FormulaError(f"{key} {has}, so it does not convert to {name}.", f"set unit under [stats.{key}]")
        return scale

    def _number(self, node: ast.expr) -> Fraction:
        """From the digits as typed: 0.1 is a tenth."""
        text = (ast.get_source_segment(self._source, node) or "").replace(" ", "")
        try:
            number = Decimal(text)
        except ArithmeticError:
            raise FormulaError(f"{quote(text)} is not a number.") from None
        if abs(number.adjusted()) > limits.DIGITS:
            raise FormulaError(f"{quote(text)} is past the limit of {limits.DIGITS} digits.")
        return Fraction(number)

    def _exponent(self, node: ast.expr) -> Fraction:
        is_literal = isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, ast.Constant)
        if not is_literal or abs(exponent := self._number(node)) > MOST_EXPONENT:
            raise FormulaError(f"An exponent must be a plain number from -{MOST_EXPONENT} to {MOST_EXPONENT}.")
        return exponent


def _power(base: Exact, exponent: Fraction) -> Exact:
    if exponent.denominator == 1 or base == 0:
        return Fraction(base) ** (exponent.numerator if base or exponent <= 0 else 1)
    if base < 0:
        raise FormulaError("takes a root of a negative number", "mend the value that is negative")
    wide = Context(prec=60)  # a root is seldom exact; this is far past any printed digit
    power = wide.power(*(wide.divide(each.numerator, each.denominator) for each in (base, exponent)))
    return Fraction(Context(prec=50).plus(power))


def _bounded(value: Exact) -> Exact:
    if value.numerator.bit_length() > _MOST_BITS or value.denominator.bit_length() > _MOST_BITS:
        raise _too_large()
    return value


def _too_large() -> FormulaError:
    return FormulaError(f"goes past the limit of {limits.DIGITS} digits", "use smaller powers")
