"""Making a deck's folder, from files that the user dropped or from a bundled game, and turning the studio to it."""

import itertools
import os
import threading
import tomllib
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

from starlette.responses import Response
from starlette.routing import Route

from pipeline.deck.identity import slug
from pipeline.deck.load import lone_table
from pipeline.deck.pictures import ART, PICTURE_SUFFIXES
from pipeline.deck.settings import SETTINGS
from pipeline.deck.workbook_project import card_sheets, project_settings
from pipeline.diagnostics import Place, Report, UsageError, and_list, encodable
from pipeline.games import game_pages
from pipeline.jobs.new import write_folder
from pipeline.jobs.open import bundled_names, loader, open_deck
from pipeline.read import limits
from pipeline.read.files import DeckFolder
from pipeline.read.schema import CARD_DATA
from pipeline.read.table_file import TABLE_SUFFIXES
from pipeline.studio.files import DeckFiles, FileVersion
from pipeline.studio.pages.start.looks import sample_pictures
from pipeline.studio.settings_file import guessed_settings
from pipeline.studio.state import Studio
from pipeline.studio.uploads import safe_name, upload_name
from pipeline.studio.web import ApiCall, api
from pipeline.write import Guard, scratch_folder

_MOST_OWN_DECKS = 50


class DroppedFiles:
    """The files of a deck to be. They wait in a scratch folder, so that a table that cannot be read leaves nothing."""

    def __init__(self) -> None:
        self._stack, self._lock = ExitStack(), threading.Lock()
        self._folder: Path | None = None
        self._sizes: dict[str, int] = {}

    def clear(self) -> None:
        self._stack.close()
        self._folder, self._sizes = None, {}

    def add(self, typed: str, data: bytes) -> None:
        name = upload_name(typed, (*TABLE_SUFFIXES, *PICTURE_SUFFIXES))
        name = f"{ART}/{name}" if name.lower().endswith(PICTURE_SUFFIXES) else name
        with self._lock:
            if len(self._sizes) >= limits.UPLOADS:
                raise limits.too_large(Report(), Place(name), "The new deck", limits.UPLOADS, "files")
            if sum(self._sizes.values()) + len(data) > limits.UPLOADED_BYTES:
                raise limits.too_large(Report(), Place(name), "The new deck", limits.UPLOADED_BYTES, "bytes")
            self._folder = self._folder or self._stack.enter_context(scratch_folder())
            DeckFiles(self._folder).write({name: FileVersion(data)})
            self._sizes[name] = len(data)

    def deck_files(self, title: str) -> dict[str, bytes | Path]:
        """The files as they came, and a deck.toml that says what was guessed. Raises InputError if no card is found."""
        if self._folder is None:
            raise UsageError("Add a table or some pictures first.")
        tables = [name for name in self._sizes if not name.startswith(f"{ART}/")]
        table = tables[0] if len(tables) == 1 else lone_table(DeckFolder(self._folder))
        if tables and not table:
            raise UsageError(
                f"Which of {and_list(tables, 5)} has the cards? Keep one, or give a workbook a sheet for each."
            )
        files: dict[str, bytes | Path] = {name: self._folder / name for name in self._sizes}
        if table and (sheets := card_sheets(self._folder / table, loader(Report()))):
            return files | {SETTINGS: project_settings(sheets, title, table)}
        return files | {SETTINGS: guessed_settings(self._folder / (table or ""), title)}


def routes(studio: Studio) -> list[Route]:
    dropped = DroppedFiles()
    studio.cleanup.callback(dropped.clear)

    def make(call: ApiCall) -> None:
        if not 0 < len(title := encodable(call.get("title", str)).strip()) <= 200:
            raise UsageError("Give the deck a title, of at most 200 characters.")
        _make_folder(studio, slug(title), dropped.deck_files(title))
        dropped.clear()

    def copy(call: ApiCall) -> None:
        source = _bundled(call)
        paths = (path for path in sorted(source.rglob("*")) if path.is_file())
        _make_folder(studio, source.name, {path.relative_to(source).as_posix(): path for path in paths})

    def reopen(call: ApiCall) -> None:
        if (folder := _own_decks(studio).get(call.get("name", str))) is None:
            raise UsageError("That deck is no longer there.")
        _turn_to(studio, folder)

    @cache
    def cover(source: Path) -> bytes:
        with studio.live.drawing:
            return sample_pictures(open_deck(source), 1)[0]

    return [
        api("POST", "/api/start/clear", lambda _: dropped.clear()),
        api("POST", "/api/start/file", lambda call: dropped.add(call.get("name", str), call.body), limits.FILE_BYTES),
        api("POST", "/api/start/make", make),
        api("POST", "/api/start/copy", copy),
        api("POST", "/api/start/open", reopen),
        api("GET", "/api/start/cover/{name}.png", lambda call: Response(cover(_bundled(call)), media_type="image/png")),
    ]


def offers(studio: Studio) -> dict[str, object]:
    """The names that the page's template needs."""
    games = {name: tomllib.loads((CARD_DATA / name / SETTINGS).read_text("utf-8")) for name in bundled_names()}
    folder = studio.live.folder
    return {
        "games": games,
        "game_pages": game_pages(),
        "own_decks": [name for name, path in _own_decks(studio).items() if path != folder],
        "home": str(studio.home),
        "bundled": folder.name if folder and studio.files.is_bundled else "",
        "suffixes": {"tables": TABLE_SUFFIXES, "pictures": PICTURE_SUFFIXES},
    }


def _bundled(call: ApiCall) -> Path:
    if (name := call.get("name", str)) not in bundled_names():
        raise UsageError("There is no such bundled game.")
    return CARD_DATA / name


def _own_decks(studio: Studio) -> dict[str, Path]:
    """The folder that the studio was started in, and those in it, if they have a deck.toml."""
    folders = [studio.home]
    with suppress(OSError):
        folders += sorted(path for path in studio.home.iterdir() if not path.is_symlink())
    decks = (path for path in folders if os.path.isfile(path / SETTINGS))
    return {encodable(path.name): path for path in itertools.islice(decks, _MOST_OWN_DECKS)}


def _make_folder(studio: Studio, wanted: str, files: Mapping[str, bytes | Path]) -> None:
    """Always a new folder, so that nothing can be replaced."""
    name = safe_name(wanted[:60]) or "deck"
    folders = (studio.home / (f"{name}-{number}" if number > 1 else name) for number in itertools.count(1))
    folder = next(each for each in folders if not os.path.lexists(each))
    write_folder(folder, files, Guard(Report()))
    _turn_to(studio, folder)


def _turn_to(studio: Studio, folder: Path) -> None:
    with studio.live.drawing:
        studio.live.flags.pop("language", None)
        studio.live.turn_to(folder.resolve())
        studio.live.refresh()
