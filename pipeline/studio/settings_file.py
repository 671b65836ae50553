"""Editing a deck's deck.toml, with its comments and its order kept."""

import tomllib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable, Table

from pipeline.deck.model import LoadedDeck
from pipeline.deck.save import source_settings
from pipeline.deck.settings import SETTINGS
from pipeline.diagnostics import InputError, Place, Report, UsageError, encodable
from pipeline.jobs.open import loader
from pipeline.read.encoding import decode
from pipeline.read.table_file import TABLE_SUFFIXES
from pipeline.studio.files import NEW_FILE, FileVersion
from pipeline.studio.state import Studio
from pipeline.write.remember import stamp_of
from rules_engine import OpenMapping


def edit_settings(
    studio: Studio,
    change: Callable[[tomlkit.TOMLDocument], object],
    also: Mapping[str, FileVersion] | None = None,
    must_stay_sound: bool = False,
) -> dict[str, str]:
    """Let `change` edit the settings as they are on disk, and write them with the files of `also`. Returns stamps.

    A bare table first gains a deck.toml that says what was guessed, and the studio then follows that. With
    `must_stay_sound`, an edit that gives a sound deck errors is taken back, and they are raised.
    """
    live = studio.live
    with live.drawing:
        name, found = settings_version(studio)
        was_sound, edited = not live.view.is_broken, _edited(name, found.data, change)
        stamps = studio.files.write({**(also or {}), name: FileVersion(edited, found.stamp)})
        if found.stamp == NEW_FILE:
            live.path = live.folder
        live.already_read = {path: stamp_of(path) for path in map(studio.files.path, stamps)}
        report = Report()
        if not live.refresh(show_faults=not (must_stay_sound and was_sound), report=report):
            if must_stay_sound and was_sound:
                studio.files.write({name: FileVersion(found.data, stamps[name])})
                raise InputError(report)
    return stamps


def _edited(name: str, data: bytes, change: Callable[[tomlkit.TOMLDocument], object]) -> bytes:
    try:
        document = tomlkit.parse(decode(data, name, Report()))
    except TOMLKitError as error:
        raise Report().fatal("bad-setting", f"It cannot be edited: {error}.", "mend it first", Place(name)) from None
    change(document)
    text = tomlkit.dumps(document)
    with suppress(tomllib.TOMLDecodeError):
        if tomllib.loads(text) == document.unwrap():
            return (text.replace("\r\n", "\n").replace("\n", "\r\n") if b"\r\n" in data else text).encode()
    hint = "write each of its tables under a [header] of its own, or make this edit in a text editor"
    raise Report().fatal("cannot-write", "This edit would change the meaning of other lines.", hint, Place(name))


def read_as_far_as_possible(path: Path | None, report: Report | None = None) -> LoadedDeck:
    """A deck as it is on disk and in its own language, even if it has errors: a wrong guess may be their cause."""
    if path is None:
        raise UsageError("There is no deck yet.")
    reading = loader(Report() if report is None else report)
    try:
        return reading.load(path)
    except InputError:
        if reading.deck is None:
            raise
        return reading.deck


def settings_version(studio: Studio) -> tuple[str, FileVersion]:
    """The name and the bytes of the deck's settings; or those that would say what was guessed, if it has none."""
    path = studio.live.path
    name = path.name if path and path.suffix.lower() == ".toml" else SETTINGS
    found = studio.files.read(name)
    if found.stamp == NEW_FILE:
        return name, FileVersion(guessed_settings(path))
    if path and path.is_file() and path.name != name:
        message = f"The studio has this table open alone, and its folder has a {SETTINGS} of its own."
        raise Report().fatal("cannot-write", message, "open the folder, or move the table to a new one", Place(name))
    return name, found


def guessed_settings(bare: Path | None, title: str = "") -> bytes:
    """The deck.toml under which a table, or a folder that has none, reads as it does now."""
    deck = read_as_far_as_possible(bare, report := Report())
    deck = replace(deck, title=title or deck.title)
    if not (table := next((path for path in deck.sources if path.suffix.lower() in TABLE_SUFFIXES), None)):
        return tomlkit.dumps({"format": 1, "title": deck.title, "game": deck.game.name}).encode()  # pictures alone
    settings = source_settings(deck, encodable(table.name))
    if any(each.code in ("duplicate-id", "bad-id") for each in report):  # which only a bare table gets away with
        return _edited(SETTINGS, settings, lambda document: table_at(document, "columns").update(id=""))
    return settings


def table_at(settings: OpenMapping, *keys: str) -> Any:
    """The table under these keys, which is added if it is missing."""
    holder: Any = settings
    is_inline = False
    for depth, key in enumerate(keys, 1):
        is_inline = is_inline or isinstance(holder, InlineTable)
        if key not in holder:
            holder[key] = tomlkit.inline_table() if is_inline else tomlkit.table(is_super_table=depth < len(keys))
        # Among dotted keys, as in stats.speed.unit, a [header] would take in the lines after it.
        body = getattr(holder.value if isinstance(holder, Table) else holder, "body", ())
        is_inline = is_inline or any(each and each.key == key and each.is_dotted() for each, _ in body)
        holder = holder[key]
    return holder


def component_table(settings: tomlkit.TOMLDocument, part: LoadedDeck) -> Any:
    """Where a component's own settings go. A plain deck's are at the top."""
    return table_at(settings, "components", part.component) if part.component else settings
