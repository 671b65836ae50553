"""Which locals still matter at each statement. A paused function keeps only those, so it keeps no stale secrets."""

import ast
from collections.abc import Sequence

Variables = frozenset[str]
_NONE: Variables = frozenset()


def names_read(node: ast.AST | None) -> Variables:
    found = ast.walk(node) if node else ()
    return frozenset(each.id for each in found if isinstance(each, ast.Name) and not isinstance(each.ctx, ast.Store))


def names_set(node: ast.AST) -> Variables:
    return frozenset(
        each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)
    )


def live_names(
    block: Sequence[ast.stmt],
    after: Variables = _NONE,
    notes: dict[ast.stmt, Variables] | None = None,
    loop: tuple[Variables, Variables] = (_NONE, _NONE),
) -> Variables:
    """The names that may be read before they are set, from the start of `block`.

    `notes` gets the same for the point after each call that stands alone. `loop` has those live after a `break`, and
    after a `continue`.
    """
    live = after
    for node in reversed(block):
        match node:
            case ast.If(test, body, orelse):
                live = names_read(test) | live_names(body, live, notes, loop) | live_names(orelse, live, notes, loop)
            case ast.While(test, body, orelse):
                endless = isinstance(test, ast.Constant) and test.value
                head = _NONE if endless else names_read(test) | live_names(orelse, live, notes, loop)
                head |= live_names(body, _NONE, None, (live, _NONE))
                if notes is not None:
                    live_names(body, head, notes, (live, head))
                live = head
            case ast.For(target, items, body, orelse):
                head = live_names(orelse, live, notes, loop) | names_read(target)
                head |= live_names(body, _NONE, None, (live, _NONE)) - names_set(target)
                if notes is not None:
                    live_names(body, head, notes, (live, head))
                live = head | names_read(items)
            case ast.Break():
                live = loop[0]
            case ast.Continue():
                live = loop[1]
            case ast.Return(value):
                live = names_read(value)
            case ast.AugAssign(target):
                live = live | names_read(node) | names_set(target)
            case _:
                if notes is not None and isinstance(node, ast.Assign) and isinstance(node.value, ast.Call):
                    notes[node] = live
                live = live - names_set(node) | names_read(node)
    return live
