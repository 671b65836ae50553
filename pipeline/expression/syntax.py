"""Source text to a syntax tree of plain data, which can be stored. Jinja parses it, and is imported only for that."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from rules_engine import OpenDict

if TYPE_CHECKING:
    from jinja2 import Environment

Node = OpenDict  # the fields of one of Jinja's nodes, and its class as "kind"
Trees = dict[str, list[Node]]  # by source


@lru_cache(maxsize=4096)
def parse(source: str) -> list[Node]:
    """Raise SyntaxError with the cause; or RecursionError or ValueError if it is too deep or too long."""
    from jinja2 import TemplateSyntaxError, nodes

    def plain(value: Any) -> Any:
        if isinstance(value, nodes.Node):
            node = {"kind": type(value).__name__}
            for name, field in value.iter_fields():
                node[name] = plain(field)
            return node
        if isinstance(value, int):
            str(value)  # which refuses one of thousands of digits
        return list(map(plain, value)) if isinstance(value, list) else value

    try:
        return [plain(node) for node in _parser().parse(source).body]
    except TemplateSyntaxError as error:
        raise SyntaxError(error.message) from None


def children(node: Node) -> list[Node]:
    fields = (field if isinstance(field, list) else [field] for field in node.values())
    return [each for field in fields for each in field if isinstance(each, dict)]


@cache
def _parser() -> "Environment":
    from jinja2 import Environment

    return Environment(keep_trailing_newline=True)
