"""Jinja expressions in layouts. Jinja parses them, and only the nodes listed here become closures.

No Python is generated or run, and a dot only ever looks up a key. Jinja's own sandbox would allow `9**(9**9)`.
"""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from jinja2 import Environment, TemplateSyntaxError, nodes

from pipeline.diagnostics import did_you_mean, quote
from pipeline.draw.errors import DrawError
from pipeline.draw.filters import FILTERS, FUNCTIONS, as_number, as_text, bounded

Step = Callable[[Mapping[str, Any]], Any]
Path = tuple[str, ...]
# A path that ends in one of these depends only on that much of its value, so more cards share the result.
TRUTH, LENGTH = "?", "#"
MOST_SOURCE = 4000
_PARSER = Environment(keep_trailing_newline=True)
_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    nodes.Add: operator.add,
    nodes.Sub: operator.sub,
    nodes.Mul: operator.mul,
    nodes.Div: operator.truediv,
    nodes.FloorDiv: operator.floordiv,
    nodes.Mod: operator.mod,
}
_ORDER = {"gt": operator.gt, "gteq": operator.ge, "lt": operator.lt, "lteq": operator.le}
_REFUSED: dict[type, str] = {
    nodes.For: "repeat an element with its for key, or use | join",
    nodes.Pow: "multiply instead",
    nodes.Call: "use a filter, as in card.name | upper",
    nodes.Assign: "name values under [let]",
}


class Undefined(DrawError):
    def __init__(self, name: object, known: Any) -> None:
        super().__init__(
            "bad-layout", f"There is no {quote(str(name))} here.", "test for it with if, or add | default(…)"
        )
        self._name, self._known = str(name), list(known) if isinstance(known, Mapping) else []

    def explained(self) -> "Undefined":
        """Only for the one that is reported: most are caught by `default`, and a search for near names is slow."""
        if self._known:
            self.hint = did_you_mean(self._name, map(str, self._known))
        return self


@dataclass(frozen=True, slots=True)
class Expression:
    """`paths` are all that its value depends on, such as ("card", "name")."""

    value: Step
    paths: frozenset[Path] = frozenset()


def constant(value: Any) -> Expression:
    return Expression(lambda _: value)


@lru_cache(maxsize=4096)
def template(source: str) -> Expression:
    """Text with `{{ }}` in it. If that is all of it, the value is the expression's own: a number, say, or a list."""
    if "{{" not in source and "{%" not in source:
        return constant(source)
    if len(source) > MOST_SOURCE:
        raise DrawError("too-large", f"This is past the limit of {MOST_SOURCE:,} characters.", "split it up")
    compiler = _Compiler()
    try:
        body = _PARSER.parse(source).body
        lone = body[0].nodes if len(body) == 1 and isinstance(body[0], nodes.Output) else []
        return Expression(compiler.step(lone[0]) if len(lone) == 1 else compiler.text(body), frozenset(compiler.paths))
    except (TemplateSyntaxError, RecursionError, ValueError) as error:
        cause = error.message if isinstance(error, TemplateSyntaxError) else "it is too deep or too long"
        raise DrawError(
            "bad-layout", f"{quote(source)} cannot be read: {cause}.", "check its brackets and quotes"
        ) from None


def expression(source: str, is_condition: bool = False) -> Expression:
    """Where a number or a condition is due, the braces may be left out."""
    if re.fullmatch(r"[a-zA-Z]\w*(\.[a-zA-Z]\w*)*", source) and source.lower() not in ("true", "false", "none"):
        path = tuple(source.split("."))
        return Expression(_getter(path), frozenset([(*path, TRUTH) if is_condition else path]))
    return template(source if "{{" in source or "{%" in source else f"{{{{ {source} }}}}")


class _Compiler:
    def __init__(self) -> None:
        self.paths: set[Path] = set()

    def text(self, body: list[Any]) -> Step:
        parts = [
            self.step(node) for each in body for node in (each.nodes if isinstance(each, nodes.Output) else [each])
        ]
        return lambda scope: bounded("".join([as_text(part(scope)) for part in parts]))

    def step(self, node: Any, needed: str | None = None) -> Step:
        if path := _path(node):
            self.paths.add((*path, needed) if needed else path)
            return _getter(path)
        if type(node) in _ARITHMETIC:
            left, right, combine = self.step(node.left), self.step(node.right), _ARITHMETIC[type(node)]
            return lambda scope: combine(as_number(left(scope)), as_number(right(scope)))
        if needed == TRUTH and isinstance(node, nodes.And | nodes.Or):
            return self._either(node, TRUTH)
        if (method := getattr(self, f"_{type(node).__name__.lower()}", None)) is None:
            raise _refusal(node)
        step: Step = method(node)
        return step

    def _const(self, node: nodes.Const) -> Step:
        return constant(node.value).value

    def _templatedata(self, node: nodes.TemplateData) -> Step:
        return constant(node.data).value

    def _list(self, node: nodes.List | nodes.Tuple) -> Step:
        items = [self.step(item) for item in node.items]
        if all(isinstance(item, nodes.Const) for item in node.items):
            return constant(tuple(item({}) for item in items)).value
        return lambda scope: shallow(tuple([item(scope) for item in items]))

    _tuple = _list

    def _dict(self, node: nodes.Dict) -> Step:
        pairs = [(self.step(pair.key), self.step(pair.value)) for pair in node.items]
        return lambda scope: dict(shallow(tuple((as_text(key(scope)), value(scope)) for key, value in pairs)))

    def _getattr(self, node: nodes.Getattr) -> Step:
        holder = self.step(node.node)
        return lambda scope: _look_up(holder(scope), node.attr)

    def _getitem(self, node: nodes.Getitem) -> Step:
        holder, key = self.step(node.node), self.step(node.arg)
        return lambda scope: _look_up(holder(scope), key(scope))

    def _slice(self, node: nodes.Slice) -> Step:
        ends = [end and self.step(end) for end in (node.start, node.stop, node.step)]
        return lambda scope: slice(*(int(as_number(end(scope))) if end else None for end in ends))

    def _neg(self, node: nodes.Neg) -> Step:
        inner = self.step(node.node)
        return lambda scope: -as_number(inner(scope))

    def _not(self, node: nodes.Not) -> Step:
        inner = self.step(node.node, TRUTH)
        return lambda scope: not inner(scope)

    def _either(self, node: nodes.And | nodes.Or, needed: str | None = None) -> Step:
        left, right = self.step(node.left, needed), self.step(node.right, needed)
        if isinstance(node, nodes.And):
            return lambda scope: left(scope) and right(scope)
        return lambda scope: left(scope) or right(scope)

    _and = _or = _either

    def _concat(self, node: nodes.Concat) -> Step:
        return self.text(node.nodes)

    def _condexpr(self, node: nodes.CondExpr) -> Step:
        test, yes = self.step(node.test, TRUTH), self.step(node.expr1)
        no = self.step(node.expr2) if node.expr2 else constant("").value
        return lambda scope: yes(scope) if test(scope) else no(scope)

    def _if(self, node: nodes.If) -> Step:
        branches = [(self.step(each.test, TRUTH), self.text(each.body)) for each in (node, *node.elif_)]
        otherwise = self.text(node.else_)
        return lambda scope: next((body for test, body in branches if test(scope)), otherwise)(scope)

    def _compare(self, node: nodes.Compare) -> Step:
        first, rest = self.step(node.expr), [(each.op, self.step(each.expr)) for each in node.ops]

        def compare(scope: Mapping[str, Any]) -> bool:
            left = first(scope)
            return all(_holds(left, sign, left := step(scope)) for sign, step in rest)

        return compare

    def _test(self, node: nodes.Test) -> Step:
        inner = self.step(node.node)
        if node.name in ("odd", "even"):
            return lambda scope: as_number(inner(scope)) % 2 == (node.name == "odd")
        if node.name not in ("defined", "undefined"):
            raise DrawError("bad-layout", f"There is no test {quote(node.name)}.", "use defined, odd or even")
        return lambda scope: (_tried(inner, scope) is None) == (node.name == "undefined")

    def _filter(self, node: nodes.Filter) -> Step:
        if node.name != "default":
            return self._apply(FILTERS, "filter", node.name, node, [node.node])
        inner = self.step(node.node)
        otherwise = self.step(node.args[0]) if node.args else constant("").value
        # A blank cell counts as absent: in a spreadsheet they are one thing.
        return lambda scope: otherwise(scope) if (value := _tried(inner, scope)) in (None, "") else value

    def _call(self, node: nodes.Call) -> Step:
        if not isinstance(node.node, nodes.Name):
            raise _refusal(node)
        return self._apply(FUNCTIONS, "function", node.node.name, node, [])

    def _apply(
        self, known: Mapping[str, Callable[..., Any]], kind: str, name: str, node: Any, first: list[Any]
    ) -> Step:
        if name not in known:
            raise DrawError("bad-layout", f"There is no {kind} {quote(name)}.", did_you_mean(name, known))
        if node.dyn_args or node.dyn_kwargs:
            raise _refusal(node)
        arguments = [
            self.step(each, LENGTH if name == "length" else None)
            for each in (*first, *node.args, *(keyword.value for keyword in node.kwargs))
        ]
        function, lone = known[name], arguments[0] if len(arguments) == 1 else None

        def call(scope: Mapping[str, Any]) -> Any:
            values = (lone(scope),) if lone else [argument(scope) for argument in arguments]
            try:
                return function(*values)
            except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
                message = f"The {kind} {name} cannot work on what it was given."
                raise DrawError("bad-layout", message, "see its arguments in the manual's page on layouts") from None

        return call


def _path(node: Any) -> Path | None:
    if isinstance(node, nodes.Name):
        return (node.name,)
    if isinstance(node, nodes.Getattr) and (start := _path(node.node)):
        return (*start, node.attr)
    return None


def _getter(path: Path) -> Step:
    name, *keys = path

    def get(scope: Mapping[str, Any]) -> Any:
        value = scope[name]
        for key in keys:
            value = _look_up(value, key)
        return value

    return get if keys else operator.itemgetter(name)


def facet(path: Path) -> Step:
    """What a cache must know of this path. It never fails, since a condition may guard the path's use."""
    last = {TRUTH: bool, LENGTH: len}.get(path[-1])
    steps = path[:-1] if last else path

    def get(value: Any) -> Any:
        try:
            for step in steps:
                value = value[step]
            return last(value) if last else value
        except (DrawError, LookupError, TypeError, ArithmeticError):
            return Undefined

    return get


def _look_up(holder: Any, key: Any) -> Any:
    try:
        return holder[int(key) if isinstance(key, float) else key]
    except (LookupError, TypeError, ValueError):
        raise Undefined(key, holder) from None


def _tried(step: Step, scope: Mapping[str, Any]) -> Any:
    try:
        return step(scope)
    except Undefined:
        return None


def _holds(left: Any, sign: str, right: Any) -> bool:
    if sign in _ORDER:
        return left != "" and right != "" and bool(_ORDER[sign](as_number(left), as_number(right)))
    if sign in ("in", "notin"):
        found = as_text(left) in right if isinstance(right, str) else any(_holds(left, "eq", each) for each in right)
        return found == (sign == "in")
    is_mixed = isinstance(left, str) != isinstance(right, str)
    return bool(as_text(left) == as_text(right) if is_mixed else left == right) == (sign == "eq")


def shallow(items: tuple[Any, ...]) -> tuple[Any, ...]:
    """Lists of lists of lists could double at each `let`, and take for ever to compare."""
    left, stack = 20_000, list(items)
    while stack:
        if isinstance(item := stack.pop(), tuple | list | dict):
            stack += item.values() if isinstance(item, dict) else item
        if (left := left - 1) < 0:
            raise DrawError("too-large", "A list grows past what a card can hold.", "make the layout do less")
    return items


def _refusal(node: Any) -> DrawError:
    hint = _REFUSED.get(type(node), "use names, arithmetic, comparisons, if and filters")
    return DrawError("bad-layout", f"A layout cannot use Jinja's {type(node).__name__.lower()} here.", hint)
