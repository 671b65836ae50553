"""Finding and reading the files that a deck names, without leaving its folder."""

import os
import re
import unicodedata
from pathlib import Path

from pipeline.diagnostics import Place, Report, did_you_mean, encodable, quote
from pipeline.read import limits

OUTSIDE_HINT = "move it into the deck's folder and name it there, or pass --allow-outside if you trust this deck"


class OutsideFolder(Exception):
    """The name leads out of the deck's folder."""


def split_layer(name: str) -> tuple[str, str]:
    """`art.svg#wolf` as the file's name and the layer's. Any other name has no layer."""
    found = "#" in name and re.search(r"(?i)\.svg#", name)
    return (name[: found.end() - 1], name[found.end() :].strip()) if found else (name, "")


def real_path(path: Path) -> Path:
    """`path.resolve()`, without the RuntimeError that Python before 3.13 raises for a link that loops."""
    return Path(os.path.realpath(path))


def refuse_broken_link(path: Path, at: Place, report: Report) -> None:
    """A link that loops or dangles is listed in its folder, so "there is no such file" would only puzzle."""
    if os.path.islink(path) and not os.path.exists(path):
        message = f"{quote(path.name)} is a link that leads to nothing, or round in a loop."
        raise report.fatal("unreadable-file", message, "mend the link, or put the file itself in its place", at)


class DeckFolder:
    """A deck's folder. Every file that a deck names is looked up through it, so that none lies outside."""

    def __init__(self, root: Path, allow_outside: bool = False) -> None:
        self.root = real_path(root)
        self.allow_outside = allow_outside
        self._listings: dict[Path, dict[str, str]] = {}

    def find(self, name: str) -> Path | None:
        """The file of this name, whatever its case and slashes, since decks travel between systems."""
        try:
            given = Path(split_layer(name)[0].replace("\\", "/"))
            if not self.allow_outside and not Path(os.path.abspath(self.root / given)).is_relative_to(self.root):
                raise OutsideFolder
            path = self.root
            for part in given.parts:
                path /= part if (path / part).exists() else self.listing(path).get(_fold(part), part)
            path = real_path(path)
            if not self.allow_outside and not path.is_relative_to(self.root):  # by a link
                raise OutsideFolder
            return path if path.is_file() else None
        except (OSError, ValueError):  # too long, or a NUL in it
            return None

    def need(self, name: str, at: Place, report: Report) -> Path:
        """As `find`, but a missing or outside file is a fatal error at `at`."""
        try:
            path = self.find(name)
        except OutsideFolder:
            message = f"{quote(name)} lies outside the deck's folder."
            raise report.fatal("outside-folder", message, OUTSIDE_HINT, at) from None
        if path is None:
            refuse_broken_link(self.root / name, at, report)
            where = "put it in the deck's folder" + ", at just that path" * ("/" in name or "\\" in name)
            hint = did_you_mean(name, self.listing(self.root).values(), where)
            raise report.fatal("missing-file", f"There is no file {quote(name)}.", hint, at)
        return path

    def listing(self, folder: Path) -> dict[str, str]:
        """The names of a folder's files, each under its lower-case form."""
        if folder not in self._listings:
            try:
                names = sorted(os.listdir(folder))
            except OSError:  # no folder, or one that we may not read
                names = []
            self._listings[folder] = {_fold(name): name for name in names}
        return self._listings[folder]


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", encodable(name)).casefold()


def read_bytes(path: Path, file: str, report: Report, most: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as stream:
            data = stream.read(most + 1)
    except OSError as error:
        hint = "check the name, and close any program that has it locked"
        raise report.fatal("unreadable-file", f"It cannot be read: {error.strerror}.", hint, Place(file)) from None
    if len(data) > most:
        raise limits.too_large(report, Place(file), "The file", most, "bytes")
    return data
