"""The `[fields]` and `[[checks]]` of deck.toml: the faults that its schema cannot see, and a component's defaults."""

from collections.abc import Iterator, Sequence

from pipeline.diagnostics import Report, quote
from pipeline.read.schema import KeyPath
from pipeline.read.tomlfile import TomlFile
from rules_engine import OpenDict, OpenMapping

NUMBER_TYPES = ("integer", "number")
Conflict = tuple[str, str, str]  # the key at fault, a message and a hint


def settle_fields_and_checks(toml: TomlFile, faulty: Sequence[KeyPath], report: Report) -> None:
    """Give each field its type, and take out what is faulty. `faulty` holds the paths that the schema refused."""

    def settled(spec: OpenMapping, default: OpenMapping, *path: str) -> OpenDict:
        refused = {each[len(path)] for each in faulty if each[: len(path)] == path and each[len(path) :]}
        own = {key: value for key, value in spec.items() if key not in refused}
        if default and own.get("type", default["type"]) == default["type"]:
            own = {**default, **own}
        own.setdefault("type", "number" if own.keys() & {"min", "max"} else "text")
        for key, message, hint in list(_field_conflicts(own)):
            report.error("bad-setting", message, hint, toml.place(*path, key))
            own.pop(key, None)
        return own

    top = toml.data.get("fields", {})
    top.update({name: settled(spec, {}, "fields", name) for name, spec in top.items()})
    for key, component in toml.data.get("components", {}).items():
        for name, spec in component.get("fields", {}).items():
            component["fields"][name] = settled(spec, top.get(name, {}), "components", key, "fields", name)
    checks = toml.data.get("checks", [])
    for index, check in enumerate(checks):
        is_refused = any(path[:2] == ("checks", index) for path in faulty)
        for key, message, hint in () if is_refused else _check_conflicts(check):
            report.error("bad-setting", message, hint, toml.place("checks", index, *filter(None, [key])))
            is_refused = True
        if is_refused:
            checks[index] = {}  # it keeps its place, so that the others keep their numbers


def _field_conflicts(spec: OpenMapping) -> Iterator[Conflict]:
    kind = spec["type"]
    takes = {
        "min": (*NUMBER_TYPES, "list"),
        "max": (*NUMBER_TYPES, "list"),
        "max_length": ("text", "list", "card"),
        "one_of": (*NUMBER_TYPES, "text", "list", "card"),
    }
    for key in (key for key in takes if key in spec and kind not in takes[key]):
        hint = f"remove it, or write type = {quote(takes[key][0])}"
        yield key, f"A field of the type {quote(kind)} cannot have {key}.", hint
    if "min" in spec and "max" in spec and spec["min"] > spec["max"]:
        yield "min", f"min is {spec['min']}, which is more than the max of {spec['max']}.", "swap them"
    if kind in NUMBER_TYPES and any(isinstance(each, str) for each in spec.get("one_of", ())):
        hint = 'write numbers without quotes; or, to allow words too, remove min and max and write type = "text"'
        yield "one_of", "The field holds numbers, but one_of lists text.", hint


def _check_conflicts(check: OpenMapping) -> Iterator[Conflict]:
    if not check.keys() & {"each", "copies"}:
        yield "", "The check has nothing to check.", 'add each = "card.cost <= 9", or copies = 12'
    elif "per" in check and "copies" not in check:
        yield "per", "per says how to count copies, and this check counts none.", "remove it, or add copies = 12"
    if isinstance(copies := check.get("copies"), list) and copies[0] > copies[1]:
        yield "copies", f"The least, {copies[0]}, is more than the most, {copies[1]}.", "swap them"
