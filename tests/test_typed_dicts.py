"""A TypedDict that mirrors a schema, a dataclass or a script's typedef has the same keys."""

import ast
import re
from dataclasses import fields
from importlib import import_module

import pytest

from pipeline.build.options import Flags, Options
from pipeline.deck import model
from pipeline.games.rumble.live.evening import LiveStep
from pipeline.read.schema import load_schema
from tests.helpers import ROOT
from tests.test_structure import classes

DECK = load_schema("deck")["properties"]


def test_each_option_of_a_build_is_a_flag():
    assert list(Flags.__annotations__) == [each.name for each in fields(Options)]


@pytest.mark.parametrize(
    ("typed", "schema"),
    [
        (model.StatSettings, DECK["stats"]["additionalProperties"]),
        (model.FieldSpec, DECK["fields"]["additionalProperties"]),
        (model.CheckSpec, DECK["checks"]["items"]),
        (model.PictureSettings, DECK["pictures"]["additionalProperties"]),
        (model.ComponentSettings, DECK["components"]["additionalProperties"]),
        (model.EditionSettings, DECK["languages"]["additionalProperties"]),
        (LiveStep, load_schema("live-rumble")["properties"]["steps"]["items"]),
    ],
)
def test_a_stored_table_has_the_keys_of_its_schema(typed, schema):
    assert typed.__annotations__.keys() == schema["properties"].keys()


def keys_of_typedef(script, name):
    text = (ROOT / "templates/studio" / script).read_text("utf-8")
    found = re.search(rf"@typedef \{{(.*)\}} {name}\b.*((?:\n \* @property .*)*)", text)
    return set(re.findall(r"(\w+)\??:", found[1]) or re.findall(r"@property \{.*\} \[?(\w+)", found[2]))


def test_a_page_is_sent_the_keys_that_its_script_declares():
    made_by_the_page = {"Drawing": {"parent"}}
    sent, declared = {}, {}
    for module, node in classes():
        if twin := re.search(r"`(\w+)` in (\w+/\w+\.js)", ast.get_docstring(node) or ""):
            sent[node.name] = set(getattr(import_module(module), node.name).__annotations__)
            declared[node.name] = keys_of_typedef(twin[2], twin[1]) - made_by_the_page.get(twin[1], set())
    assert len(sent) > 15
    assert sent == declared
