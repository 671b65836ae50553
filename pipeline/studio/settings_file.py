"""Editing a deck's deck.toml, with its comments and its order kept."""

from collections.abc import Callable, Mapping

import tomlkit
from tomlkit.exceptions import TOMLKitError

from pipeline.deck.model import LoadedDeck
from pipeline.deck.save import source_settings
from pipeline.deck.settings import SETTINGS
from pipeline.diagnostics import Place, Report, encodable
from pipeline.read.encoding import decode
from pipeline.read.table_file import TABLE_SUFFIXES
from pipeline.studio.files import NEW_FILE, FileVersion
from pipeline.studio.state import Studio


def edit_settings(
    studio: Studio, change: Callable[[tomlkit.TOMLDocument], object], also: Mapping[str, FileVersion] | None = None
) -> dict[str, str]:
    """Let `change` edit the settings as they are on disk, and write them with the files of `also`. Returns stamps.

    A bare table first gains a deck.toml that says what was guessed, and the studio then follows that.
    """
    name, found = settings_version(studio)
    try:
        document = tomlkit.parse(decode(found.data, name, Report()))
    except TOMLKitError as error:
        raise Report().fatal("bad-setting", f"It cannot be edited: {error}.", "mend it first", Place(name)) from None
    change(document)
    text = tomlkit.dumps(document)
    if b"\r\n" in found.data:
        text = text.replace("\r\n", "\n").replace("\n", "\r\n")
    stamps = studio.files.write({**(also or {}), name: FileVersion(text.encode(), found.stamp)})
    if found.stamp == NEW_FILE:
        studio.live.path = studio.live.folder
    studio.live.refresh()
    return stamps


def settings_version(studio: Studio) -> tuple[str, FileVersion]:
    """The name and the bytes of the deck's settings; or those that would say what was guessed, if it has none."""
    path = studio.live.path
    name = path.name if path and path.suffix.lower() == ".toml" else SETTINGS
    found = studio.files.read(name)
    if found.stamp == NEW_FILE:
        return name, FileVersion(_guessed_settings(studio.deck))
    if path and path.is_file() and path.name != name:
        message = f"The studio has this table open alone, and its folder has a {SETTINGS} of its own."
        raise Report().fatal("cannot-write", message, "open the folder, or move the table to a new one", Place(name))
    return name, found


def _guessed_settings(deck: LoadedDeck) -> bytes:
    if table := next((path for path in deck.sources if path.suffix.lower() in TABLE_SUFFIXES), None):
        return source_settings(deck, encodable(table.name))
    return tomlkit.dumps({"format": 1, "title": deck.title, "game": deck.game.name}).encode()  # pictures alone
