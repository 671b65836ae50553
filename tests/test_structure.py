"""The shape of the source: no import circle, no tower of base classes, and one meaning for each type's name."""

import ast
import re
import tomllib
from collections import defaultdict
from functools import cache
from graphlib import TopologicalSorter
from importlib import import_module

from tests.helpers import ROOT

PACKAGES = ("deckwright", "pipeline", "rules_engine")


@cache
def modules():
    return {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(path.read_bytes())
        for package in PACKAGES
        for path in (ROOT / package).rglob("*.py")
    }


@cache
def nodes(tree):
    return list(ast.walk(tree))


def imports_of(tree):
    """At any depth, so that local and TYPE_CHECKING imports count."""
    for node in nodes(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            for alias in node.names:
                yield name if (name := f"{node.module}.{alias.name}") in modules() else node.module


def classes():
    for module, tree in modules().items():
        yield from ((module, node) for node in nodes(tree) if isinstance(node, ast.ClassDef))


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: set(imports_of(tree)) & modules().keys() for module, tree in modules().items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)  # else a CycleError names the circle


def test_a_type_name_means_one_thing():
    """Private names count too. An alias may be repeated, if it stands for the same."""
    meanings = defaultdict(set)
    for module, node in classes():
        meanings[node.name.lstrip("_")].add(module)
    for node in (node for tree in modules().values() for node in tree.body if isinstance(node, ast.Assign)):
        if re.fullmatch(r"[A-Z][a-z]\w*", name := ast.unparse(node.targets[0]).lstrip("_")):
            meanings[name].add(ast.unparse(node.value))
    assert {name: found for name, found in meanings.items() if len(found) > 1} == {}


def test_no_class_stands_on_more_than_two_of_ours():
    bases = {node.name: [ast.unparse(base).partition("[")[0] for base in node.bases] for _, node in classes()}

    def storeys(name):
        return max((1 + storeys(base) for base in bases[name] if base in bases and base != name), default=0)

    assert [name for name in bases if storeys(name) > 2] == []


GAME_WORD = re.compile(r"(?i)trumps|lockup|rumble|wrestl|withhold")
GAMES_OWN = re.compile(r"(rules_engine|pipeline\.games)\.(trumps|lockup|rumble)|pipeline\.games$|.*\.game_pages")
NO_GAME = {
    ("pipeline.press.sizes", "trumps"),  # a size of card, as the shops call it
    ("pipeline.press.shops", "trumps"),
}


def words_of(tree):
    """Its names, imports, strings and docstrings. A command's help and examples may speak of any game."""
    prose = set()
    for call in (node for node in nodes(tree) if isinstance(node, ast.Call)):
        prose.update(call.args[:1] if ast.unparse(call.func) == "command" else ())
        prose.update(each.value for each in call.keywords if each.arg in ("help", "epilog"))
    for node in nodes(tree):
        if node not in prose:
            yield from (value for _, value in ast.iter_fields(node) if isinstance(value, str))


def test_code_that_serves_every_game_names_none():
    generic = {module: tree for module, tree in modules().items() if not GAMES_OWN.match(module)}
    found = {(module, word) for module, tree in generic.items() for word in words_of(tree) if GAME_WORD.search(word)}
    assert found == NO_GAME


def test_the_pages_that_serve_every_game_name_none():
    files = [path for path in (ROOT / "templates/studio").rglob("*.*") if path.parent.name != "live"]
    assert files
    assert [path.name for path in files if GAME_WORD.search(path.read_text("utf-8"))] == []


def test_the_wheel_lists_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    folders = {path.parent for package in PACKAGES for path in (ROOT / package).rglob("*.py")}
    assert {".".join(folder.relative_to(ROOT).parts) for folder in folders} <= set(listed)


def test_the_core_gives_each_name_that_its_types_promise():
    core = import_module("rules_engine.core")
    imports = [node for node in ast.walk(modules()[core.__name__]) if isinstance(node, ast.ImportFrom)]
    homes = {each.name: node.module for node in imports for each in node.names}
    assert [
        name for name in core.__all__ if core.__getattr__(name) is not getattr(import_module(homes[name]), name)
    ] == []
