"""Remembers which TOML files have passed their schema, since importing jsonschema is a tenth of a small build."""

from pathlib import Path

from pipeline.read import schema as checks
from pipeline.read.schema import KeyPath, Schema
from pipeline.read.tomlfile import TomlFile
from pipeline.write.remember import Memory
from rules_engine import OpenDict

_PASSED = Memory(Path(checks.__file__), "jsonschema")


def check_toml(toml: TomlFile, schema: Schema, data: OpenDict | None = None) -> list[KeyPath]:
    """As `toml.check`: report each fault, and give its path."""
    if _PASSED.load(schema, toml.data):
        return []
    if not (faulty := toml.check(schema, data)):
        _PASSED.store(True, schema, toml.data)
    return faulty
