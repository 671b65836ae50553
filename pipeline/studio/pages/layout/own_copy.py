"""Making a list of elements the user's own, so that it can be edited.

A bundled look becomes a file that extends it. Each face or part is copied into that file when it is first edited.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import count

import tomlkit

from pipeline.deck.headers import FIXED
from pipeline.deck.model import PROTOTYPE, LoadedDeck
from pipeline.draw.layout.model import POKER, Element
from pipeline.read.schema import KeyPath
from pipeline.studio.files import DeckFiles
from pipeline.studio.pages.layout.side import CardSide, ElementRoute
from pipeline.studio.pages.layout.toml_edit import TomlText
from pipeline.studio.settings_file import component_table, table_at

_HEAD = """\
# Your own copy of the look "{name}". A face or a part that is written here replaces the bundled one.
# `deckwright layout {name}` prints all the rest, with the names under [let] that you may set here too.
format = 1
extends = "{name}"
"""


@dataclass
class LayoutDraft:
    """The user's file in which a list of elements can be edited. Nothing is written yet."""

    file: str
    toml: TomlText
    start: str  # its text before the edit
    is_new: bool
    array: KeyPath  # the list's place in the file
    lead: ElementRoute = ()  # what now comes before each route of the side


def draft_for(side: CardSide, element: Element | None, files: DeckFiles) -> LayoutDraft:
    """For the list that holds this element; or with none, for the side's own list."""
    own = side.faces.layout
    if element or side.elements:
        source, array = (element or side.elements[0]).toml, (element or side.elements[0]).key[:-1]
    else:
        source, array = own.files[-1], (side.name,) if side.name in ("front", "back") else ("faces", side.name)
    file = own.files[-1] if source.is_bundled else source
    if file.is_bundled:
        start = TomlText(_HEAD.format(name=own.name))
        if own.size == POKER[::-1]:  # it was turned, for a wide card
            start.set(("size",), own.size)
        draft = LayoutDraft(_free_name(side.faces.deck, files), start, start.text, True, array)
    else:
        draft = LayoutDraft(file.file, TomlText(file.text), file.text, False, array)
    if side.layout is not own and side.elements:
        _borrow(side, draft)
    elif source.is_bundled and side.elements:
        draft.toml.add_text(TomlText(source.text).text_of(array[: 1 if array[0] in ("front", "back") else 2]))
    return draft


def _free_name(deck: LoadedDeck, files: DeckFiles) -> str:
    stem = f"{deck.component}-layout" if deck.component else "layout"
    names = (f"{stem}{f'-{number}' * (number > 1)}.toml" for number in count(1))
    return next(name for name in names if not files.path(name).exists())


def _borrow(side: CardSide, draft: LayoutDraft) -> None:
    """Copy a face of the game's look, which the deck's does not extend, with the names, parts and icons that it needs.

    It goes into one group, whose `let` keeps those names apart from the layout's own.
    """
    game, own, toml = side.layout, side.faces.layout, draft.toml
    face = side.elements[0].key[:-1]
    needed = game.names_used(side.elements) & game.lets.keys()
    order = TopologicalSorter({name: {path[0] for path in game.lets[name].paths} & needed for name in sorted(needed)})
    lets = {name: game.lets[name].toml.data["let"][name] for name in order.static_order()}
    taken = {name for file in own.files for name in file.data.get("parts", ())}
    inside = list(dict.fromkeys(_within(side.elements)))
    lists = {
        items[0].key[:-1]: items for items in (side.elements, *(each.items for each in inside if each.part)) if items
    }
    prefixes = (f"{side.name}{number}_" for number in count(1))
    prefix = next(each for each in prefixes if not any(name.startswith(each) for name in taken))
    renamed: dict[KeyPath, KeyPath] = {old: ("parts", f"{prefix}{old[-1]}") for old in lists}
    toml.append(face, {"type": "group", "part": renamed[face][1]} | ({"let": lets} if lets else {}))

    def new_place(key: KeyPath) -> KeyPath:
        return next((*new, *key[len(old) :]) for old, new in renamed.items() if key[: len(old)] == old)

    for old, elements in lists.items():
        text = TomlText(elements[0].toml.text).text_of(old)
        toml.add_text(text.replace(f"[[{'.'.join(map(str, old))}", f"[[parts.{renamed[old][1]}"))
    for each in inside:
        if each.part and each.items:
            toml.set((*new_place(each.key), "part"), renamed["parts", each.part][1])
    for name, icon in (entry for file in game.files for entry in file.data.get("icons", {}).items()):
        if name not in own.icons:
            toml.set(("icons", name), icon)
    draft.array, draft.lead = new_place(draft.array), (0,)


def _within(elements: list[Element]) -> Iterator[Element]:
    for element in elements:
        yield element
        yield from _within(element.items)


def name_in_settings(settings: tomlkit.TOMLDocument, deck: LoadedDeck, language: str, file: str) -> None:
    """Give a component its new layout. Some guesses are made only for a bundled look, so they are written down.

    `deck` is the component in its own language, and `language` the code of the edition that is being edited.
    """
    for code, edition in settings.get("languages", {}).items():
        own = edition.get("components", {}).get(deck.component, {}) if deck.component else edition
        if code.casefold() == language.casefold() and "layout" in own:
            own["layout"] = file
            return
    table = component_table(settings, deck)
    table["layout"] = file
    if deck.layout == PROTOTYPE and not (deck.game.has_rules or deck.component):
        settings.setdefault("game", deck.game.name)  # or its numbers would be taken for stats
    if shown := [each.header for each in deck.columns if each.with_text]:
        settings.setdefault("show", shown)
    for key, header in deck.origin.headers.items():
        if key in FIXED and key not in deck.settings.columns and header and header.strip().lower() != key:
            table_at(table, "columns")[key] = header
