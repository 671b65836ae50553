"""A build's manifest: its cards, and the files that it wrote. Only files that one lists are ever deleted."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TypedDict

from pipeline.diagnostics import Place, Report
from pipeline.read.schema import FORMAT, refuse_newer
from pipeline.write import existing_bytes
from pipeline.write.paths import real

MANIFEST = "manifest.json"
PARTIAL = "partial"  # the folder of a partial build, inside a full one's
PARTIAL_MANIFEST = ".partial.json"
DIGEST_LENGTH = 16  # hex digits of a SHA-256


class ManifestCard(TypedDict):
    name: str
    copies: int
    front: str  # the face's digest
    back: str


@dataclass
class Manifest:
    title: str
    cards: Mapping[str, Mapping[str, object]]  # each a ManifestCard, unless the file was edited
    source: str = ""  # the name of the deck's settings file, or else of its table; the first release wrote none
    files: dict[str, str] = field(default_factory=dict)  # each name's digest
    stale: dict[str, dict[str, str]] = field(default_factory=dict)  # files of other cards: `digest` and `edition`

    @cached_property
    def edition(self) -> str:
        """A digest of the cards, which is equal for builds whose cards look the same."""
        return digest(json.dumps([self.title, self.cards]).encode())

    def intact(self, folder: Path) -> dict[str, dict[str, str]]:
        """The files, stale or not, that are in the folder just as they were written. Each is given as in `stale`."""
        edition = self.edition
        listed = self.stale | {name: {"digest": each, "edition": edition} for name, each in self.files.items()}
        return {name: entry for name, entry in listed.items() if _digest_of(folder, name) == entry["digest"]}

    def to_bytes(self) -> bytes:
        data = {"format": 1, "title": self.title, "source": self.source, "cards": self.cards}
        data["files"] = dict(sorted(self.files.items()))
        return json.dumps(data | ({"stale": dict(sorted(self.stale.items()))} if self.stale else {})).encode()


def read_manifest(path: Path, report: Report | None = None) -> Manifest | None:
    """Read a manifest: None if it is missing, damaged or not ours. With a report, a newer format raises InputError."""
    try:
        data = json.loads(existing_bytes(path))
        if report is not None and ("cards" in data or len(data) == 1):
            refuse_newer(data["format"], Place(str(path)), report)
        cards = {key: {**card, "name": str(card["name"])} for key, card in data["cards"].items() if "front" in card}
        stale = {name: {key: old[key] for key in ("digest", "edition")} for name, old in data.get("stale", {}).items()}
        manifest = Manifest(str(data["title"]), cards, str(data.get("source", "")), {**data["files"]}, stale)
        return manifest if cards and data["format"] == FORMAT else None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:DIGEST_LENGTH]


def _digest_of(folder: Path, name: str) -> str | None:
    """A file's digest; None if it is missing, or if its name leads out of the folder, as in a doctored manifest."""
    if Path(name).is_absolute() or ".." in Path(name).parts:
        return None
    try:
        if (path := real(folder / name)).is_file():
            with path.open("rb") as stream:
                return hashlib.file_digest(stream, "sha256").hexdigest()[:DIGEST_LENGTH]
    except (OSError, ValueError):
        pass
    return None
