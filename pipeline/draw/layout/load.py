"""Reading a layout file: check it, merge it with those that it extends, and compile its expressions."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from pipeline.bundled import TEMPLATES
from pipeline.diagnostics import InputError, Place, Report, did_you_mean, nearest, quote
from pipeline.draw.errors import DrawError
from pipeline.draw.layout.icon_table import read_icons
from pipeline.draw.layout.language import LAYOUT, as_layout_error
from pipeline.draw.layout.model import FAULTY, Element, Layout
from pipeline.draw.layout.units import read_length
from pipeline.draw.text.families import Fonts, sans_file
from pipeline.draw.text.installed import font_hint
from pipeline.expression import (
    Budget,
    Expression,
    ExpressionError,
    LimitError,
    NamePath,
    Names,
    Trees,
    Value,
    constant,
    list_of,
    spend,
    syntax,
)
from pipeline.read import limits
from pipeline.read.files import DeckFolder, OutsideFolder, read_bytes
from pipeline.read.schema import KeyPath, load_schema
from pipeline.read.tomlfile import TomlFile
from pipeline.write.remember import Memory
from pipeline.write.verdicts import check_toml

BUNDLED = TEMPLATES / "layouts"
# These keys hold text, in which only {{ }} is worked out. All others hold expressions.
_TEXT_KEYS = {"text", "src", "fill", "stroke", "colour", "colours", "font", "weight", "align", "valign", "fit", "focus",
              "art", "seed", "icon", "d"}  # fmt: skip
_STRUCTURE = ("type", "if", "for", "let", "items", "part")  # with a fault in one, nothing else in the element is sure
_MOST_EXTENDS = 100
_SOUND_LISTS: set[str] = set()  # of elements, each by its repr
# Importing Jinja and parsing would be a fifth of a small build.
_PARSED = Memory(Path(syntax.__file__), "jinja2")
_SPELLINGS = {"color": "colour", "colors": "colours"}


def bundled_layouts() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob("*.toml"))


def load_layout(
    name: str, folder: DeckFolder, at: Place, report: Report, go_on: bool = False, drafts: Mapping[str, str] = {}
) -> Layout:
    """Load a bundled layout, or a file in the deck's folder. `at` is where it was named. Raise InputError.

    With `go_on`, a faulty key, font or icon is reported and left out, so that drawing can find the other faults.
    `drafts` are texts to read in place of the files of those names, so that an edit can be tried before it is saved.
    """
    errors = report.counts["error"]
    chain: list[TomlFile] = []
    faulty: dict[TomlFile, list[KeyPath]] = {}
    seen: set[str | Path | None] = set()
    wanted: object = name
    while isinstance(wanted, str):
        if (file := wanted if wanted in bundled_layouts() else _path_of(wanted, folder)) in seen:
            raise report.fatal("bad-layout", "These layouts extend each other in a circle.", "remove one extends", at)
        if len(chain) > _MOST_EXTENDS:
            raise limits.too_large(report, at, "The chain of extends", _MOST_EXTENDS, "layouts")
        toml = (
            TomlFile(drafts[wanted].encode(), wanted, report) if wanted in drafts else _read(wanted, folder, at, report)
        )
        chain.insert(0, toml)
        if not isinstance(file, str):  # the tests hold the bundled ones to the schema, so no build need
            faulty[toml] = _check(toml, report)
        seen.add(file)
        wanted, at = toml.data.get("extends"), at if toml.is_bundled else toml.place("extends")
    if all(_is_in_element(path) for paths in faulty.values() for path in paths):
        try:
            with Budget():
                layout = _LayoutCompiler(chain, faulty, folder, report).layout(name)
        except LimitError as error:
            raise report.fatal("too-large", error.message, "use fewer names and elements", Place(name)) from None
        if (go_on and layout.faces) or report.counts["error"] == errors:
            return layout
    raise InputError(report)


def _path_of(name: str, folder: DeckFolder) -> Path | None:
    """The file, however its name is spelt. None if `_read` will refuse the name."""
    try:
        return folder.find(name)
    except OutsideFolder:
        return None


def _read(name: str, folder: DeckFolder, at: Place, report: Report) -> TomlFile:
    if name in bundled_layouts():
        bundled = partial(TomlFile, data := (BUNDLED / f"{name}.toml").read_bytes(), f"bundled {name}.toml", report)
        return bundled(_PARSED.result(lambda: bundled().data, "toml", data))
    if "." not in name:
        own = sorted(path.name for path in folder.root.glob("*.toml") if path.name.lower() != "deck.toml")
        hint = did_you_mean(name, [*bundled_layouts(), *own])
        raise report.fatal("missing-file", f"There is no bundled layout {quote(name)}.", hint, at)
    return TomlFile(read_bytes(folder.need(name, at, report), name, report, limits.SETTINGS_BYTES), name, report)


def _check(toml: TomlFile, report: Report) -> list[KeyPath]:
    """The schema is slow, and the studio loads a layout at each edit. So a sound list is checked only once."""
    lists: set[str] = set()

    def if_new(elements: Value) -> Value:
        lists.add(text := repr(elements))
        return [] if text in _SOUND_LISTS else elements

    try:
        data = toml.data | {key: if_new(toml.data[key]) for key in ("front", "back") if key in toml.data}
        for key in ("faces", "parts"):
            if isinstance(data.get(key), dict):
                data[key] = {name: if_new(elements) for name, elements in data[key].items()}
        if not (faulty := check_toml(toml, load_schema("layout"), data)):
            if len(_SOUND_LISTS) > 500:
                _SOUND_LISTS.clear()
            _SOUND_LISTS.update(lists)
        return faulty
    except RecursionError:
        raise limits.too_large(report, Place(toml.file), "The nesting", limits.NESTING, "levels") from None


def _is_in_element(path: KeyPath) -> bool:
    return bool(path) and path[0] in ("front", "back", "faces", "parts") and any(isinstance(each, int) for each in path)


class _LayoutCompiler:
    def __init__(
        self, chain: list[TomlFile], faulty: dict[TomlFile, list[KeyPath]], folder: DeckFolder, report: Report
    ) -> None:
        """`faulty` has the keys that failed the schema."""
        self._chain, self._folder, self._report = chain, folder, report
        self._faulty: dict[tuple[TomlFile, KeyPath], set[str]] = {}  # by element: its keys, or "type" for the whole
        for toml, path in ((toml, path) for toml, paths in faulty.items() for path in paths):
            end = 2 if path[0] in ("front", "back") else 3
            while path[end : end + 1] == ("items",) and path[end + 1 :]:
                end += 2
            self._faulty.setdefault((toml, path[:end]), set()).add(str((*path, "type")[end]))
        self._part_sources = self._merged("parts")
        self._parts: dict[str, list[Element]] = {}
        self._open_parts: list[str] = []
        self._local_names = {"loop"}
        self._trees: dict[TomlFile, Trees] = {toml: _PARSED.load("trees", toml.text) or {} for toml in chain}

    def layout(self, name: str) -> Layout:
        known = {toml: len(trees) for toml, trees in self._trees.items()}
        layout = self._compile(name)
        for toml, trees in self._trees.items():
            if len(trees) > known[toml]:
                with suppress(RecursionError):  # too deep for JSON
                    _PARSED.store(trees, "trees", toml.text)
        return layout

    def _compile(self, name: str) -> Layout:
        layout = Layout(name, fonts=self._fonts(), local_names=self._local_names, files=self._chain)
        faces = {key: (toml, ("faces", key), items) for key, (toml, items) in self._merged("faces").items()}
        for toml in self._chain:
            if "size" in toml.data:
                layout.size = self._side(toml, 0), self._side(toml, 1)
            faces |= {key: (toml, (key,), toml.data[key]) for key in ("front", "back") if key in toml.data}  # type: ignore[misc]
        layout.faces = {key.casefold(): self._elements(*source) for key, source in faces.items()}
        for key, (toml, value) in self._merged("let").items():
            layout.lets[key] = element = Element("let", toml, ("let",))
            element.values[key] = self._value(element, key, value, _is_colours(value))
            element.paths = element.values[key].paths
        try:
            TopologicalSorter({key: {path[0] for path in each.paths} for key, each in layout.lets.items()}).prepare()
        except CycleError as error:
            key = error.args[1][0]
            at = layout.lets[key].place(key)
            hint = f"give it a value that does not use {error.args[1][-2]}; text needs inner quotes, as in \"'red'\""
            raise self._report.fatal("bad-layout", f"{key} depends on itself.", hint, at) from None
        layout.icons = read_icons(self._chain, self._folder, self._report)
        return layout

    def _side(self, toml: TomlFile, index: int) -> float:
        side = read_length(given := toml.data["size"][index])
        if isinstance(side, str) or not 10 <= side <= 500:
            hint = 'write 10 to 500 millimetres, or a length such as "2.5in"'
            raise self._report.fatal("bad-setting", f"{quote(given)} is no side of a card.", hint, toml.place("size"))
        return float(side)

    def _merged(self, table: str) -> dict[str, tuple[TomlFile, Value]]:
        """The entries of a top-level table, each with its file. A layout's own replace those that it extends."""
        return {key: (toml, value) for toml in self._chain for key, value in toml.data.get(table, {}).items()}

    def _fonts(self) -> Fonts:
        families: dict[str, dict[str, Path] | str] = {}
        fallback: list[Path | str] = []
        for key, (toml, given) in self._merged("fonts").items():
            at = toml.place("fonts", key)
            if key == "fallback":
                fallback = [self._file_or_name(each, at) for each in ([given] if isinstance(given, str) else given)]
            elif isinstance(given, str):
                found = self._file_or_name(given, at)
                families[key] = found if isinstance(found, str) else {"regular": found}
            else:
                families[key] = {style: self._font(file, at) for style, file in given.items()}
        return Fonts(families, fallback)

    def _file_or_name(self, given: str, at: Place) -> Path | str:
        """A font file in the deck's folder, or else the name of an installed font."""
        if re.search(r"(?i)[/\\]|\.[a-z]{3,4}2?$", given) or _path_of(given, self._folder):
            return self._font(given, at)
        if not Fonts().has(given):
            message = f"There is no installed font or font file {quote(given)}."
            files = [name for name in self._folder.listing(self._folder.root).values() if name.endswith(("ttf", "otf"))]
            self._report.error("missing-file", message, font_hint(given, *files), at)
        return given

    def _font(self, file: str, at: Place) -> Path:
        """The font's file; or ours, once its fault is reported."""
        try:
            read_bytes(path := self._folder.need(file, at, self._report), file, self._report)  # for its limit
            Fonts(fallback=[path])
            return path
        except DrawError as error:
            error.add_to(self._report)
        except InputError:
            pass
        return Path(sans_file())

    def _elements(self, toml: TomlFile, key: KeyPath, sources: list[Names]) -> list[Element]:
        return [self._element(toml, (*key, index), source) for index, source in enumerate(sources)]

    def _element(self, toml: TomlFile, key: KeyPath, source: Names) -> Element:
        faulty = self._faulty.get((toml, key), ())
        if any(nearest(name, _STRUCTURE, 0.5 if len(name) < 4 else 0.8) for name in faulty):
            return Element("group", toml, key)
        source = {name: value for name, value in source.items() if name not in faulty}
        element = Element(source["type"], toml, key, dict.fromkeys(faulty, FAULTY), part=source.get("part"))
        for name, value in source.items():
            name = _SPELLINGS.get(name, name)
            if name == "for":
                element.variable, _, value = (part.strip() for part in value.partition(" in "))
            if name not in ("type", "items", "part", "let"):
                element.values[name] = self._value(element, name, value, name in _TEXT_KEYS)
        for name, value in source.get("let", {}).items():
            element.lets[name] = self._value(element, "let", value, _is_colours(value))
        element.items = self._elements(toml, (*key, "items"), source.get("items", []))
        if "part" in source:
            element.items = self._part(source["part"], element)
        spend(sum(1 + 4 * len(item.paths) for item in element.items))  # a large part may be used any number of times
        element.paths = _free_paths(element)
        element.cost = sum(value.cost + 2 for value in (*element.values.values(), *element.lets.values()))
        own = {*element.lets, *((element.variable, "loop", "w", "h") if element.variable else ())}
        element.if_comes_first = not any(path[0] in own for path in element.values.get("if", constant(True)).paths)
        self._local_names |= {*element.lets, element.variable or "loop"}
        return element

    def _part(self, name: str, user: Element) -> list[Element]:
        if name not in self._part_sources:
            hint = did_you_mean(name, self._part_sources, f"add it as [[parts.{name}]]")
            self._report.error("bad-layout", f"There is no part {quote(name)}.", hint, user.place("part"))
        elif name in self._open_parts or len(self._open_parts) > limits.NESTING:
            message = f"The part {quote(name)} holds itself, or lies too deep."
            self._report.error("bad-layout", message, "remove this use", user.place("part"))
        elif name not in self._parts:
            toml, sources = self._part_sources[name]
            self._open_parts.append(name)
            self._parts[name] = self._elements(toml, ("parts", name), sources)
            self._open_parts.pop()
        return self._parts.get(name, [])

    def _value(self, element: Element, key: str, value: Value, is_text: bool) -> Expression:
        if isinstance(value, list):
            return list_of([self._value(element, key, each, is_text) for each in value])
        if not isinstance(value, str):  # a number, or a table to look things up in, whose texts are as typed
            return constant(value)
        try:
            trees = self._trees[element.toml]
            return LAYOUT.template(value, trees) if is_text else LAYOUT.expression(value, key == "if", trees)
        except ExpressionError as error:
            self._report.error(as_layout_error(error).code, error.message, error.hint, element.place(key))
            return FAULTY


def _is_colours(value: Value) -> bool:
    """Under `let`, "#c0392b" needs no second pair of quotes."""
    if isinstance(value, list):
        return all(map(_is_colours, value))
    return isinstance(value, str) and bool(re.fullmatch("#[0-9a-fA-F]+", value))


def _free_paths(element: Element) -> frozenset[NamePath]:
    """The paths that an element reads, less those that its own `for` and `let` bind."""
    before_loop = {"for", "box", "columns", "gap", "step"} if element.variable else set()
    bound = {element.variable, "loop"} if element.variable else set()
    free = {path for key in before_loop & element.values.keys() for path in element.values[key].paths}
    for name, value in element.lets.items():
        free |= {path for path in value.paths if path[0] not in bound}
        bound.add(name)
    inside = [value.paths for key, value in element.values.items() if key not in before_loop]
    inside += [item.paths for item in element.items]
    free |= {path for paths in inside for path in paths if path[0] not in bound}
    return frozenset(path for path in free if path[0] not in ("w", "h"))
