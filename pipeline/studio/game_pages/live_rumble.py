"""The Live Rumble page: the same file as `deckwright live` keeps, drawn to be read from across a room."""

import threading
from pathlib import Path
from typing import cast

from starlette.routing import Route

from pipeline.diagnostics import Report, UsageError
from pipeline.games.rumble.live.board import LiveBoard, board_of
from pipeline.games.rumble.live.evening import FOLDER, Evening, LiveStep, fresh_path, read_evening, saved_in
from pipeline.studio.files import DeckFiles, content_stamp
from pipeline.studio.state import Studio
from pipeline.studio.web import ApiCall, api, page
from pipeline.write import Guard, existing_bytes

_STEPPING = threading.Lock()


class SavedBoard(LiveBoard):
    """`Board` in live/board.js."""

    file: str
    stamp: str


def routes(studio: Studio) -> list[Route]:
    def files() -> DeckFiles:
        """With no deck of the user's own, evenings are kept where the studio was started."""
        return studio.files if studio.live.folder and not studio.files.is_bundled else DeckFiles(studio.home)

    def path_of(call: ApiCall) -> Path:
        saved = {path.name for path in saved_in(files().path(str(FOLDER))).values()}
        if (name := call.get("file", str)) not in saved:
            raise UsageError("There is no such saved Rumble.")
        return files().path(f"{FOLDER}/{name}")

    def listing(_: ApiCall) -> dict[str, object]:
        folder = files().path(str(FOLDER))
        return {"folder": str(folder), "saved": [path.name for path in reversed(saved_in(folder).values())]}

    def show(call: ApiCall) -> SavedBoard | None:
        """Null if the page has the file as it stands."""
        with _STEPPING:
            path = path_of(call)
            return None if call.get("stamp", str, "") == _stamp(path) else _shown(path)

    def begin(call: ApiCall) -> SavedBoard:
        names = [line for line in call.get("names", str).splitlines() if line.strip()]
        if len(names) < 2:
            raise UsageError("Give two or more names, one on each line.")
        cap, seed = (None if call.values.get(key) is None else call.get(key, int) for key in ("cap", "seed"))
        sharing = "highest" if call.get("highest", bool, False) else "sum"
        evening = Evening.drawn(names, cap, sharing, seed, call.get("inOrder", bool, False))
        with _STEPPING:
            evening.write_to(path := fresh_path(files().path(str(FOLDER))), Guard(Report()), is_resumed=False)
            return _shown(path)

    def step(call: ApiCall) -> SavedBoard:
        with _STEPPING:
            if call.get("stamp", str) != _stamp(path := path_of(call)):
                message = "The Rumble has moved on in another window, so that was not done."
                raise Report().fatal("changed-elsewhere", message, "look at the board, and do it again if it is due")
            read_evening(path).after(cast(LiveStep, call.get("step", dict))).write_to(path, Guard(Report()))
            return _shown(path)

    return [
        page(studio, "/live", "live", needs_deck=False),
        api("GET", "/api/live", listing),
        api("POST", "/api/live", begin),
        api("GET", "/api/live/{file}", show),
        api("POST", "/api/live/{file}", step),
    ]


def _stamp(path: Path) -> str:
    return content_stamp(existing_bytes(path))


def _shown(path: Path) -> SavedBoard:
    return {"file": path.name, "stamp": _stamp(path), **board_of(read_evening(path))}
