"""Telling whether two paths are one file, and which files a TOML file names."""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from pipeline.diagnostics import InputError, Report
from pipeline.read import limits
from pipeline.read.files import DeckFolder, read_bytes, real_path
from pipeline.read.tomlfile import TomlFile


def real(path: Path) -> Path:
    """The path with its links followed. One that no system could open, as with a NUL in it, stays as it is."""
    try:
        return real_path(path)
    except (OSError, ValueError):
        return path.absolute()


class FileSet:
    """Files and folders, existing or not. One is found by any name: a link, a hard link, or another letter case."""

    def __init__(self, *paths: Path) -> None:
        self._keys: set[object] = set()
        self.add(*paths)

    def add(self, *paths: Path) -> None:
        for path in set(paths):
            self._keys.update(_keys(path))

    def __contains__(self, path: Path) -> bool:
        return bool(self._keys) and not self._keys.isdisjoint(_keys(path))


def _keys(path: Path) -> Iterator[object]:
    yield unicodedata.normalize("NFC", str(real(path))).casefold()
    with suppress(OSError, ValueError):
        if (status := path.stat()).st_ino:  # some network disks number no files
            yield status.st_dev, status.st_ino


def meanings(name: str, folder: DeckFolder) -> list[Path]:
    """The file that a deck finds under this name, and the one that it would find if that were written."""
    return [folder.root / name.replace("\\", "/"), *filter(None, [folder.find(name)])]


def toml_strings(path: Path) -> Iterator[tuple[str, str]]:
    """Every string of a TOML file, with its key. A file that cannot be read has none."""
    waiting: list[tuple[str, Any]] = []
    if os.path.isfile(path):
        with suppress(InputError):
            waiting = [("", TomlFile(read_bytes(path, "", Report(), limits.SETTINGS_BYTES), "", Report()).data)]
    while waiting:
        key, value = waiting.pop()
        if isinstance(value, str):
            yield key, value
        elif isinstance(value, dict):
            waiting += value.items()
        elif isinstance(value, list):
            waiting += [(key, item) for item in value]


def named_by_settings(settings: Path, root: Path) -> set[Path]:
    """The files that a deck's settings name, and those that its layouts name in turn.

    Any string with a dot counts, whatever its key. So a new setting needs nothing here, and a faulty layout still
    protects its fonts and pictures.
    """
    folder, found, waiting = DeckFolder(root, allow_outside=True), set[Path](), [settings]
    while waiting:
        for key, text in toml_strings(waiting.pop()):
            if "." in text or key in ("cards", "back", "src", "rulebook"):
                fresh = {*meanings(text, folder), *meanings(text.partition("#")[0] or text, folder)} - found
                found |= fresh
                waiting += fresh if key in ("layout", "extends") else ()
    return found
