"""A build's output folder: which earlier files it replaces, which it deletes, and which it leaves stale."""

import hashlib
import os
from collections.abc import Collection, Iterator
from pathlib import Path

from pipeline.build.manifest import (
    DIGEST_LENGTH,
    MANIFEST,
    PARTIAL,
    PARTIAL_MANIFEST,
    Manifest,
    ManifestCard,
    read_manifest,
)
from pipeline.build.owner import default_folder, is_own, mark_own, source_name
from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Place, and_list
from pipeline.write import Batch, Guard
from pipeline.write.batch import FileData, as_chunks, clear_abandoned
from pipeline.write.guard import OVERWRITE_HINT
from pipeline.write.paths import real

_NEVER_STALE = ("calibration",)  # it shows no card


class Output:
    """The folder that a build writes to. Making one raises InputError if the folder is not this deck's to build in."""

    def __init__(self, deck: LoadedDeck, out: Path | None, is_partial: bool, guard: Guard) -> None:
        self._deck, self._guard = deck, guard
        self.folder = out or default_folder(deck, guard.report)
        self._name = PARTIAL_MANIFEST if is_partial else MANIFEST
        self.written: dict[str, str] = {}
        with guard.checking():
            if not guard.overwrite:
                self._refuse_anothers_build()
        if is_partial and (out is None or os.path.exists(real(self.folder) / MANIFEST)):
            self.folder /= PARTIAL
        path = self.folder / self._name
        with guard.checking():
            guard.check(path, read_manifest(path, None if guard.overwrite else guard.report) is not None)

    def add(self, batch: Batch, name: str, data: FileData) -> None:
        hashed = hashlib.sha256()

        def chunks() -> Iterator[bytes]:
            for chunk in as_chunks(data):
                hashed.update(chunk)
                yield chunk

        batch.add(name, chunks())
        self.written[name] = hashed.hexdigest()[:DIGEST_LENGTH]

    def commit(self, batch: Batch, kinds: Collection[str], cards: dict[str, ManifestCard]) -> list[Path]:
        """Add the manifest, move everything in, and give the files. What is left over of these kinds is deleted."""
        manifest = Manifest(self._deck.title, cards, source_name(self._deck), dict(self.written))
        ours, anothers = self._earlier_files()
        left = {name: entry for name, entry in ours.items() if name not in self.written}
        remove = {name for name in left if _kind(name) in kinds}
        for name in left.keys() - remove:
            if left[name]["edition"] == manifest.edition or _kind(name) in _NEVER_STALE:
                manifest.files[name] = left[name]["digest"]
            else:
                manifest.stale[name] = left[name]
        batch.add(self._name, manifest.to_bytes())
        batch.commit({*ours, self._name}, remove)
        mark_own(self.folder / self._name, self._deck)
        clear_abandoned(self.folder / PARTIAL)
        if manifest.stale:
            hint = f"build again with --as {','.join(sorted(set(map(_kind, manifest.stale))))}"
            self._warn(manifest.stale, "the cards or their look have changed since", hint)
        if anothers := anothers - self.written.keys():
            self._warn(anothers, "left from another deck's build", "delete what you do not need")
        return [self.folder / name for name in (*self.written, self._name) if name != PARTIAL_MANIFEST]

    def _refuse_anothers_build(self) -> None:
        for path in (self.folder / MANIFEST, self.folder / PARTIAL_MANIFEST):
            if manifest := read_manifest(path):
                if not is_own(path, self._deck):
                    message = f"This folder holds the build of another deck, {manifest.title}."
                    self._guard.refuse(self.folder, message, OVERWRITE_HINT)
                return

    def _earlier_files(self) -> tuple[dict[str, dict[str, str]], set[str]]:
        """The unchanged files of this deck's builds, and of another's. A full build may follow a partial one."""
        ours, anothers = {}, set[str]()
        for path in (self.folder / PARTIAL_MANIFEST, self.folder / MANIFEST):
            if manifest := read_manifest(path):
                if is_own(path, self._deck):
                    ours.update(manifest.intact(self.folder))
                else:
                    anothers.update(manifest.intact(self.folder))
        return ours, anothers - ours.keys()

    def _warn(self, names: Collection[str], why: str, hint: str) -> None:
        shown = sorted({"".join(name.partition("/")[:2]) for name in names})
        message = f"{and_list(shown, 20)} {'are' if shown[1:] else 'is'} stale: {why}."
        self._guard.report.warning("stale-output", message, hint, Place(str(self.folder)))


def _kind(name: str) -> str:
    return "pcio" if name == "deck.pcio" else Path(name.split("/")[0]).stem
