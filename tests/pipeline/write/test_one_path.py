"""No source outside pipeline/write writes or deletes a file."""

import ast
import re

import pytest

from tests.helpers import ROOT

METHODS = {
    "write_text", "write_bytes", "mkdir", "makedirs", "touch", "unlink", "rmdir", "rename", "symlink_to",
    "hardlink_to", "chmod", "truncate", "tofile", "extractall", "to_excel", "savefig",
}  # fmt: skip
OS_FUNCTIONS = {"remove", "removedirs", "replace", "renames", "link", "symlink", "open", "fdopen"}
MODULES = {"shutil": {"which", "get_terminal_size"}, "tempfile": set(), "shelve": set(), "sqlite3": set()}


def writes(source):
    """The lines that may write. A library's `save` or `ZipFile` must be handed a buffer, where it can be seen."""
    buffers = {*re.findall(r"(\w+) :?= io\.BytesIO", source), "BytesIO"}
    for node in ast.walk(ast.parse(source.replace("os.open(os.devnull", "print(os.devnull"))):  # that is no file
        if isinstance(node, ast.ImportFrom):
            names = {alias.name for alias in node.names}
            if names - MODULES.get(node.module, names) or (node.module == "os" and names & (OS_FUNCTIONS | METHODS)):
                yield node.lineno
        elif isinstance(node, ast.Attribute):
            owner = ast.unparse(node.value)
            is_of_module = node.attr not in MODULES.get(owner, {node.attr})
            if node.attr in METHODS or is_of_module or (owner == "os" and node.attr in OS_FUNCTIONS):
                yield node.lineno
        elif isinstance(node, ast.Call):
            is_method, name = isinstance(node.func, ast.Attribute), ast.unparse(node.func).rpartition(".")[2]
            given = [ast.unparse(each) for each in (*node.args, *(keyword.value for keyword in node.keywords))]
            has_mode = any(re.fullmatch(r"'[rbt]*[wax+][bt+]*'", each) for each in given)
            takes_file = (name in ("open", "ZipFile") and has_mode) or (is_method and name in ("save", "to_csv"))
            has_one = len(node.args) == len(given) == 1 and not isinstance(node.args[0], ast.Starred)
            is_rename = is_method and name == "replace" and has_one  # a string's takes two
            if is_rename or (takes_file and given and not buffers & set(re.findall(r"\w+", given[0]))):
                yield node.lineno


def test_only_the_write_package_writes():
    sources = [path for top in ("deckwright", "pipeline", "rules_engine") for path in (ROOT / top).rglob("*.py")]
    found = {path: list(writes(path.read_text("utf-8"))) for path in sources}
    assert found[ROOT / "pipeline/write/batch.py"]
    assert {path: lines for path, lines in found.items() if lines and path.parent != ROOT / "pipeline/write"} == {}


@pytest.mark.parametrize(
    "source",
    [
        "path.write_text(text)", "open(path, 'w')", "path.open(mode='ab')", "path.open('r+b')", "os.remove(path)",
        "draft.replace(path)", "shutil.copy(a, b)", "from shutil import rmtree", "tempfile.mkdtemp()",
        "image.save(path)", "zipfile.ZipFile(path, 'w')", "frame.to_csv(path)", "from os import unlink",
    ],
)  # fmt: skip
def test_each_way_of_writing_is_seen(source):
    assert list(writes(source)) == [1]
