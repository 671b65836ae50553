"""Checking a file that the browser sent, before it goes into a deck."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import PureWindowsPath

from pipeline.diagnostics import Place, Report, and_list, encodable

_MOST_NAME_BYTES = 200
_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")  # on Windows


def safe_name(typed: str) -> str:
    """One name, with no folder, that every system can store. It is never hidden, but may be empty."""
    name = PureWindowsPath(unicodedata.normalize("NFC", encodable(typed))).name
    name = "".join(char if char.isprintable() and char not in '<>:"|?*#' else "-" for char in name).strip(" .")
    name = name.encode()[-_MOST_NAME_BYTES:].decode(errors="ignore").lstrip(" .")
    return f"_{name}" if _DEVICES.match(name) else name


def upload_name(typed: str, suffixes: Sequence[str]) -> str:
    """The name to store an upload under. Raises InputError unless it has one of these endings."""
    if not (name := safe_name(typed)).lower().endswith(tuple(suffixes)):
        hint = f"save it as {and_list(suffixes, 30, 'or')}"
        raise Report().fatal("unreadable-file", "This kind of file cannot be used here.", hint, Place(name))
    return name
