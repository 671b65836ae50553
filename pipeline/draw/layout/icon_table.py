"""A layout's `[icons]`: each entry's drawing, and the strings that stand for it."""

import re
from collections.abc import Iterable

from pipeline.diagnostics import InputError, Report, did_you_mean, quote
from pipeline.draw.art.icons import BUILT_IN, Icon
from pipeline.draw.colour import read_colour
from pipeline.draw.errors import DrawError
from pipeline.draw.text.markup import as_typed
from pipeline.read import limits
from pipeline.read.files import DeckFolder, split_layer
from pipeline.read.tomlfile import TomlFile
from rules_engine import OpenDict

MOST_STRINGS = 2000  # that stand for icons, in one layout


def read_icons(chain: Iterable[TomlFile], folder: DeckFolder, report: Report) -> dict[str, Icon]:
    """The built-in icons and those of each layout in turn. A faulty one is reported, and drawn as a square."""
    entries = [(toml, name, entry) for toml in chain for name, entry in toml.data.get("icons", {}).items()]
    # An entry that only adjusts an icon needs the one before it; any other replaces it, faults and all.
    last_drawn = {name: index for index, (_, name, entry) in enumerate(entries) if _has_drawing(entry)}
    icons, owners = dict(BUILT_IN), dict[str, str]()
    for index, (toml, name, entry) in enumerate(entries):
        if index >= last_drawn.get(name, 0):
            try:
                icons[name] = _icon(
                    toml, name, {"src": entry} if isinstance(entry, str) else entry, icons, folder, report
                )
            except InputError:
                icons[name] = BUILT_IN["square"]
    for name, toml in {name: toml for toml, name, _ in entries}.items():
        for string in icons[name].replaces:
            if owners.setdefault(string, name) != name:
                message = f"{quote(string)} stands for two icons: {quote(owners[string])} and {quote(name)}."
                report.error("bad-layout", message, "leave it to one of them", toml.place("icons", name))
        if len(owners) > MOST_STRINGS:
            raise limits.too_large(report, toml.place("icons"), "[icons]", MOST_STRINGS, "strings that stand for icons")
    return icons


def _has_drawing(entry: str | OpenDict) -> bool:
    return isinstance(entry, str) or "src" in entry or "d" in entry


def _icon(
    toml: TomlFile, name: str, entry: OpenDict, known: dict[str, Icon], folder: DeckFolder, report: Report
) -> Icon:
    at = toml.place("icons", name)
    if len(given := [key for key in ("src", "d", "icon") if key in entry]) > 1:
        raise report.fatal("bad-layout", f"The icon has both {given[0]} and {given[1]}.", "keep one of them", at)
    if "d" in entry:
        icon = Icon(entry["d"])
    elif "src" in entry:
        icon = Icon(picture=folder.need(entry["src"], at, report), layer=split_layer(entry["src"])[1])
    elif (other := entry.get("icon", name)) in known:
        icon = known[other] if other == name else known[other]._replace(replaces=())
    elif "icon" in entry:
        raise report.fatal("bad-layout", f"There is no icon {quote(other)} above.", did_you_mean(other, known), at)
    else:
        hint = 'give it a picture, as in src = "wood.svg", or a built-in one, as in icon = "leaf"'
        raise report.fatal("bad-layout", f"The icon {quote(name)} has nothing to draw.", hint, at)
    if entry.get("fill") and "d" not in entry:  # a path's is read where it is used, as in the first release
        try:
            read_colour(entry["fill"])
        except DrawError as error:
            raise report.fatal(error.code, error.message, error.hint, at) from None
    strings = entry.get("replaces", icon.replaces)
    strings = [strings] if isinstance(strings, str) else list(strings)
    if not re.match(r"[\w-]", name):  # such as "💡" or "{T}", which nobody would put in brackets
        strings.append(name)
    settings = {key: entry[key] for key in ("view", "fill", "size", "baseline") if key in entry}
    return icon._replace(replaces=tuple(dict.fromkeys(filter(None, map(as_typed, strings)))), **settings)
