"""Source text to an `Expression`. Jinja parses it, and only the nodes listed here become closures.

No Python is generated or run, and a dot only ever looks up a key. Jinja's own sandbox would allow `9**(9**9)`.
"""

import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from pipeline.diagnostics import did_you_mean, quote
from pipeline.expression.budget import Budget, size, spend
from pipeline.expression.errors import ExpressionError, LimitError, Undefined
from pipeline.expression.filters import FILTERS, FUNCTIONS, Functions
from pipeline.expression.syntax import Node, Trees, children, parse
from pipeline.expression.values import Names, Value, as_number, as_text, bounded, bounded_list, compare, look_up

Closure = Callable[[Names], Value]
NamePath = tuple[str, ...]  # card.name is ("card", "name")
# A path that ends in one of these depends only on that much of its value, so more cards share the result.
TRUTH, LENGTH = "?", "#"
MOST_SOURCE = 4000
_BLANK: Node = {"kind": "Const", "value": ""}
_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "Add": operator.add,
    "Sub": operator.sub,
    "Mul": operator.mul,
    "Div": operator.truediv,
    "FloorDiv": operator.floordiv,
    "Mod": operator.mod,
}
_QUICK = ("length", "first", "last")  # these filters take no longer on a long list
_SYNTAX_HINTS = {  # by what Jinja says is amiss
    "'='": "compare with ==, as in card.kind == 'tool'",
    r"char '\?'": "write a choice as: 'this' if … else 'that'",
    "char '[&!]'|got '\\|'": "write and, or and not as words",
    "char '[‘’“”]'": "use straight quotes, as in 'two words'",
    "unknown tag 'endif'": "begin it with {% if … %}, or take it out",
    "'endif'": "end it with {% endif %}",
    "comment tag": "to print those signs, write {{ '{#' }}",
    "tag name expected": "to print those signs, write {{ '{%' }}",
    ", expected 'end of print": "close it with }}",
    ", expected 'end of statement": "close it with %}",
}
_SYNTAX_CAUSES = {  # what Jinja says, and the same in a designer's words
    ", expected 'end of print": "a {{ is never closed",
    ", expected 'end of statement|tag name expected": "a {% is never closed",
    "comment tag": "a {# is never closed",
    r"unknown tag ('.*?')": r"\1 is out of place after {%",
    r"needs to be closed is '(\w+)'": r"a {% \1 %} is never ended",
    "(got|unexpected) 'end of ": "it ends too soon",
    r"""unexpected char ("'"|'"')""": "a quote is never closed",
    r"unexpected '.', expected ('.')": r"a \1 is missing",
    "got '(integer|float)'": "a number is out of place",
    "got 'string'": "a text in quotes is out of place",
    r"""(?:got|unexpected|unexpected char) ('.+'|".+")""": r"\1 is out of place",
    "expected name or number": "a name must follow the dot",
    "function call": "its arguments are out of order",
}
_HINTS = {"for": "use | join", "pow": "multiply instead", "call": "use a filter, as in card.name | upper"}


@dataclass(frozen=True, slots=True)
class Expression:
    """A compiled expression or template. Call `evaluate`.

    `paths` are all the names that its value depends on. `cost` is the operations that it takes on small values:
    whoever calls `closure` directly must spend that. `parts` gives pieces of it that are always evaluated: when it
    fails, trying each of them finds its other faults.
    """

    closure: Closure
    paths: frozenset[NamePath] = frozenset()
    cost: int = 1
    parts: Callable[[], Sequence[Closure]] = tuple

    def evaluate(self, names: Names, budget: Budget | None = None) -> Value:
        """Raise only ExpressionError. Lists in `names` should be tuples."""
        try:
            with budget or Budget():
                spend(self.cost)
                return self.closure(_KnownNames(names))
        except (ArithmeticError, TypeError, RecursionError) as error:
            raise explained(error) from None


class _KnownNames(dict[str, Value]):
    def __missing__(self, name: str) -> Value:
        raise Undefined(name, self)


def explained(error: Exception) -> ExpressionError:
    """Word one of Python's errors, which a bare `Expression.closure` lets through."""
    if isinstance(error, ZeroDivisionError):
        return ExpressionError("This divides by zero.", "allow for values of 0, as in 6 / n if n != 0 else 0")
    return ExpressionError("This cannot be worked out.", "check the values that it uses")


def constant(value: Value) -> Expression:
    return Expression(lambda _: value)


def list_of(items: Sequence[Expression]) -> Expression:
    paths = frozenset().union(*(item.paths for item in items))

    def parts() -> list[Closure]:
        return [part for item in items for part in (item.closure, *item.parts())]

    return Expression(_list([item.closure for item in items]), paths, sum(item.cost for item in items), parts)


@dataclass(frozen=True, eq=False)
class Dialect:
    """The language, with one use's own filters and functions added.

    `hints` say what to write in place of Jinja that is refused, by its node's name in lower case.
    """

    filters: Functions = field(default_factory=dict)
    functions: Functions = field(default_factory=dict)
    hints: Mapping[str, str] = field(default_factory=dict)
    implied: Mapping[str, str] = field(default_factory=dict)  # by function: a name whose value is its first argument
    rewrite: Callable[[str], str] = str  # turns the dialect's own notation into Jinja's

    def template(self, source: str, trees: Trees | None = None) -> Expression:
        """Compile text with `{{ }}` in it. If that is all of it, the value keeps its type: a number, say, or a list.

        `trees` holds what was parsed before, and gains what is parsed now.
        """
        return _compile(source, self, trees) if "{{" in source or "{%" in source else constant(source)

    def expression(self, source: str, is_condition: bool = False, trees: Trees | None = None) -> Expression:
        """Compile an expression, whose braces may be left out."""
        if re.fullmatch(r"[a-zA-Z]\w*(\.[a-zA-Z]\w*)*", source) and source.lower() not in ("true", "false", "none"):
            path = tuple(source.split("."))
            return Expression(_getter(path), frozenset([(*path, TRUTH) if is_condition else path]), len(path))
        return _compile(source if "{{" in source or "{%" in source else f"{{{{ {source} }}}}", self, trees)


STANDARD = Dialect()


def _compile(source: str, dialect: Dialect, trees: Trees | None) -> Expression:
    if len(source) > MOST_SOURCE:
        raise LimitError(f"This is past the limit of {MOST_SOURCE:,} characters.", "split it up")
    compiler, trees = _NodeCompiler(dialect), {} if trees is None else trees
    try:
        text = dialect.rewrite(source)
        body = trees[text] = trees.get(text) or parse(text)
        lone = body[0]["nodes"] if len(body) == 1 and body[0]["kind"] == "Output" else []
        closure = compiler.closure(lone[0]) if len(lone) == 1 else compiler.text(body, is_outermost=True)
    except (SyntaxError, RecursionError, ValueError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else "it is too deep or too long"
        message = f"{quote(source)} cannot be read: {_in_plain_words(cause or '')}."
        raise ExpressionError(message, _syntax_hint(source, cause or "")) from None

    def parts() -> list[Closure]:
        return [*compiler.pieces, *map(_getter, dict.fromkeys(path for node in body for path in _needed(node)))]

    return Expression(closure, frozenset(compiler.paths), compiler.cost, parts)


def _in_plain_words(cause: str) -> str:
    found = (match.expand(words) for jinjas, words in _SYNTAX_CAUSES.items() if (match := re.search(jinjas, cause)))
    return next(found, cause.rstrip("."))


def _syntax_hint(source: str, cause: str) -> str:
    if "'#'" in cause and (colour := re.search(r"(?<!['\"])#\w+", source)):
        return f"put the colour in quotes of its own, as in '{colour[0]}'"
    if (unit := re.search(r"\d ?(px|em|inch|inches|ins|pts|pc)\b", source)) and f"'{unit[1]}'" in cause:
        return "the units of a layout's lengths are mm, cm, in and pt"
    if hint := next((hint for sign, hint in _SYNTAX_HINTS.items() if re.search(sign, cause)), None):
        return hint
    if re.search(r"\d ?% *(}}|$)", source):
        return "write a share of the width or the height, as in w * 0.5"
    if (name := re.search(r"card\.\w+(?: \w+)*? (\w+)", source)) and f"got '{name[1]}'" in cause:
        return f"if that is one column, write {name[0].replace(' ', '_').lower()}"
    if re.search("(got|unexpected) 'end of |name or number", cause):
        return "finish it with a value, or take out its last word or sign"
    return "close each bracket and quote, and put text in quotes of its own, as in 'two words'"


class _NodeCompiler:
    """Turns Jinja's nodes into closures, and collects the paths that they read."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self.paths: set[NamePath] = set()
        self.cost = 0
        self.pieces: list[Closure] = []  # of the outermost text

    def text(self, body: Sequence[Node], is_outermost: bool = False) -> Closure:
        flat = (node for each in body for node in (each["nodes"] if each["kind"] == "Output" else [each]))
        parts = [self.closure(node) for node in flat]
        if is_outermost:
            self.pieces = parts
        return lambda names: bounded("".join([as_text(part(names)) for part in parts]))

    def closure(self, node: Node, needed: str | None = None) -> Closure:
        """`needed` is TRUTH or LENGTH where no more of the value is used."""
        path = _path(node)
        self.cost += len(path) if path else 1 if node["kind"] == "Const" else 3
        if path:
            self.paths.add((*path, needed) if needed else path)
            return _getter(path)
        match node["kind"]:
            case "Const" | "TemplateData":
                value = node["value"] if "value" in node else node["data"]
                return lambda _: value
            case "Add" | "Sub" | "Mul" | "Div" | "FloorDiv" | "Mod":
                left, right = self.closure(node["left"]), self.closure(node["right"])
                combine = _ARITHMETIC[node["kind"]]
                return lambda names: combine(as_number(left(names)), as_number(right(names)))
            case "And" | "Or":
                left, right = (self.closure(side, TRUTH if needed == TRUTH else None) for side in children(node))
                if node["kind"] == "And":
                    return lambda names: left(names) and right(names)
                return lambda names: left(names) or right(names)
            case "Neg":
                inner = self.closure(node["node"])
                return lambda names: -as_number(inner(names))
            case "Not":
                inner = self.closure(node["node"], TRUTH)
                return lambda names: not inner(names)
            case "List" | "Tuple":
                items = [self.closure(item) for item in node["items"]]
                is_fixed = all(item["kind"] == "Const" for item in node["items"])
                return constant(tuple(item({}) for item in items)).closure if is_fixed else _list(items)
            case "Dict":
                pairs = [(self.closure(pair["key"]), self.closure(pair["value"])) for pair in node["items"]]
                return lambda names: dict(bounded_list(tuple((as_text(k(names)), v(names)) for k, v in pairs)))
            case "Getattr":
                holder, attribute = self.closure(node["node"]), node["attr"]
                return lambda names: look_up(holder(names), attribute)
            case "Getitem":
                holder, key = self.closure(node["node"]), self.closure(node["arg"])
                return lambda names: look_up(holder(names), key(names))
            case "Slice":
                ends = [node[end] and self.closure(node[end]) for end in ("start", "stop", "step")]
                return lambda names: slice(*[end and int(as_number(end(names))) for end in ends])
            case "Concat":
                return self.text(node["nodes"])
            case "CondExpr":
                test, yes = self.closure(node["test"], TRUTH), self.closure(node["expr1"])
                no = self.closure(node["expr2"] or _BLANK)
                return lambda names: yes(names) if test(names) else no(names)
            case "If":
                branches = [
                    (self.closure(each["test"], TRUTH), self.text(each["body"])) for each in (node, *node["elif_"])
                ]
                otherwise = self.text(node["else_"])
                return lambda names: next((body for test, body in branches if test(names)), otherwise)(names)
            case "Compare":
                first = self.closure(node["expr"])
                return _chain(first, [(each["op"], self.closure(each["expr"])) for each in node["ops"]])
            case "Test":
                return _test(node["name"], self.closure(node["node"]))
            case "Filter" if node["name"] == "default":
                inner, otherwise = self.closure(node["node"]), self.closure([*node["args"], _BLANK][0])
                # A blank cell counts as absent: in a spreadsheet they are one thing.
                return lambda names: otherwise(names) if (found := _tried(inner, names)) in (None, "") else found
            case "Filter" if not (node["dyn_args"] or node["dyn_kwargs"]):
                return self._call("filter", node["name"], {**FILTERS, **self._dialect.filters}, node, node["node"])
            case "Call" if node["node"]["kind"] == "Name" and not (node["dyn_args"] or node["dyn_kwargs"]):
                name, implied = node["node"]["name"], self._dialect.implied
                subject = [{"kind": "Name", "name": implied[name]}] if name in implied else []
                return self._call("function", name, {**FUNCTIONS, **self._dialect.functions}, node, *subject)
        kind = node["kind"].lower()
        hint = {**_HINTS, **self._dialect.hints}.get(kind, "use names, arithmetic, comparisons, if and filters")
        raise ExpressionError(f"Jinja's {kind} cannot be used here.", hint)

    def _call(self, kind: str, name: str, known: Functions, node: Node, *subject: Node) -> Closure:
        if name not in known:
            public = (each for each in known if not each.startswith("_"))
            raise ExpressionError(f"There is no {kind} {quote(name)}.", did_you_mean(name, public))
        given = (*subject, *node["args"], *(keyword["value"] for keyword in node["kwargs"]))
        arguments = [self.closure(each, LENGTH if name == "length" else None) for each in given]
        function, lone = known[name], arguments[0] if len(arguments) == 1 else None
        is_quick = name in _QUICK
        self.cost += 5 * is_quick

        def call(names: Names) -> Value:
            values = (lone(names),) if lone else [argument(names) for argument in arguments]
            try:
                result = function(*values)
            except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
                message = f"The {kind} {name} cannot work on what it was given."
                raise ExpressionError(message, "see its arguments in the manual's page on layouts") from None
            if not is_quick:
                spend(10 + size(result) + (size(values[0]) if lone else sum(map(size, values))))
            return result

        return call


def _path(node: Node) -> NamePath | None:
    if node["kind"] == "Name":
        return (node["name"],)
    if node["kind"] == "Getattr" and (start := _path(node["node"])):
        return (*start, node["attr"])
    if node["kind"] == "Getitem" and node["arg"]["kind"] == "Const" and (start := _path(node["node"])):
        return (*start, key) if isinstance(key := node["arg"]["value"], str) and key not in (TRUTH, LENGTH) else None
    return None


def _needed(node: Node) -> Iterator[NamePath]:
    """The paths that must exist, whichever way the conditions go."""
    if path := _path(node):
        yield path
    elif node["kind"] in ("If", "CondExpr", "And", "Or"):
        yield from _needed(children(node)[0])
    elif node.get("name") not in ("default", "defined", "undefined"):
        for child in children(node)[node["kind"] == "Call" :]:  # a function's name is no path
            yield from _needed(child)


def _getter(path: NamePath) -> Closure:
    name, *keys = path

    def get(names: Names) -> Value:
        value = names[name]
        try:
            for key in keys:
                value = value[key]
        except (LookupError, TypeError, ValueError):
            raise Undefined(key, value) from None
        return value

    return get if keys else operator.itemgetter(name)


def _list(items: Sequence[Closure]) -> Closure:
    return lambda names: bounded_list(tuple([item(names) for item in items]))


def _chain(first: Closure, rest: Sequence[tuple[str, Closure]]) -> Closure:
    """A comparison, which may be a chain such as `1 < x <= 3`."""
    if len(rest) == 1:
        ((only_sign, second),) = rest
        return lambda names: compare(first(names), only_sign, second(names))

    def holds(names: Names) -> bool:
        left = first(names)
        return all(compare(left, sign, left := right(names)) for sign, right in rest)

    return holds


def _test(name: str, inner: Closure) -> Closure:
    if name in ("odd", "even"):
        return lambda names: as_number(inner(names)) % 2 == (name == "odd")
    if name in ("defined", "undefined"):
        return lambda names: (_tried(inner, names) is None) == (name == "undefined")
    raise ExpressionError(f"There is no test {quote(name)}.", "use defined, odd or even")


def _tried(closure: Closure, names: Names) -> Value:
    try:
        return closure(names)
    except Undefined:
        spend(50)
        return None
