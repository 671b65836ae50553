"""What is being played in this run of the studio, and its saved records."""

import re
import secrets
from itertools import count
from pathlib import Path

from starlette.responses import Response

from pipeline.deck.game import take_snapshot
from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Report, UsageError
from pipeline.jobs.open import open_deck, to_play
from pipeline.jobs.records import cannot_resume, read_record
from pipeline.play.live_game import seat_players
from pipeline.studio.files import FileVersion
from pipeline.studio.pages.play.faces import TableFaces
from pipeline.studio.pages.play.payloads import RoomJson
from pipeline.studio.pages.play.plain_table import PlainTable
from pipeline.studio.pages.play.screen_game import ScreenGame
from pipeline.studio.pages.play.seating_form import form_json, new_record
from pipeline.studio.state import Studio
from pipeline.studio.web import ApiCall, download
from rules_engine.core import MoveError, Snapshot

_SAVED = re.compile(r"output/game-(\d{1,9})\.json")


class PlayRoom:
    """Holds one game or one plain table, until another is begun or the studio turns to another deck."""

    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._path: Path | None = None
        self._version = -1
        self._deck: LoadedDeck | None = None  # if it has a game
        self._snapshot: Snapshot = {}
        self._faces = TableFaces(())
        self._begin(None)

    def _begin(self, played: ScreenGame | PlainTable | None) -> None:
        self._played, self._stamp = played, secrets.token_hex(8)
        self._saved: tuple[str, str] | None = None  # this game's record: its name, and its stamp on disk

    def follow_deck(self) -> None:
        """Take up the deck as it is now. A game goes on with the cards that it began with, in their new look."""
        live = self._studio.live
        if live.path != self._path:
            self._path, self._version = live.path, -1
            self._begin(None)
        if (view := live.view).version == self._version:
            return
        self._faces, deck = TableFaces(view.cards), live.deck
        if deck and live.path and live.flags.get("language") and not view.is_broken:  # a game is played in the original
            deck = open_deck(live.path, allow_outside=deck.allow_outside)
        deck = deck and to_play(deck, Report())
        self._deck = deck if deck and deck.game.has_rules else None
        self._snapshot = take_snapshot(self._deck) if self._deck else {}
        self._version = view.version

    def take_stamp(self, stamp: str) -> bool:
        """Whether the page has the latest position. If so, it is about to change, and gets a new stamp."""
        if is_latest := stamp == self._stamp:
            self._stamp = secrets.token_hex(8)
        return is_latest

    def to_json(self) -> RoomJson:
        played = self._played
        return {
            "stamp": self._stamp,
            "offer": form_json(self._deck, self._snapshot) if self._deck else None,
            "savedGames": [f"output/game-{number}.json" for number in self._saved_numbers()],
            "game": played.to_json(self._faces) if isinstance(played, ScreenGame) else None,
            "plain": played.to_json(self._faces) if isinstance(played, PlainTable) else None,
            "isOutdated": isinstance(played, ScreenGame) and played.record.snapshot != self._snapshot,
        }

    @property
    def game(self) -> ScreenGame:
        if not isinstance(self._played, ScreenGame):
            raise UsageError("No game is being played. Start a new one.")
        return self._played

    def start_game(self, call: ApiCall) -> None:
        if self._deck is None:
            raise UsageError("This deck has no game to play.")
        self._begin(ScreenGame(new_record(self._deck, call), call.get("seed", int, secrets.randbits(32))))

    def lay_table(self, players: int) -> None:
        self._begin(PlainTable(self._studio.live.view.cards, players))

    def undo(self) -> None:
        if self._played:
            self._played.undo()

    def arrange(self, call: ApiCall) -> None:
        """Do one thing at the plain table."""
        if not isinstance(table := self._played, PlainTable):
            raise UsageError("No plain table is laid.")
        pile, card = call.get("pile", int), None if call.values.get("card") is None else call.get("card", int)
        match call.get("action", str):
            case "look":
                table.look(pile)
            case "shuffle":
                table.shuffle(pile)
            case "spread":
                table.spread(pile)
            case "deal":
                table.deal(pile, call.get("count", int))
            case "turn":
                table.turn_over(pile, card)
            case "move":
                face_down, under = call.get("faceDown", bool, False), call.get("under", bool, False)
                table.move(pile, card, call.get("to", int), face_down, under)
            case _:
                raise UsageError("There is no such action.")

    def save_record(self) -> dict[str, str]:
        """Write the game into the deck's output folder: over its own last save, unless that was changed elsewhere."""
        files = self._studio.files
        files.refuse_if_bundled()
        if self._saved and files.read(self._saved[0]).stamp == self._saved[1]:
            name, stamp = self._saved
        else:
            names = (f"output/game-{number}.json" for number in count(max(self._saved_numbers(), default=0) + 1))
            name, stamp = next(each for each in names if not files.path(each).exists()), ""
        path = files.path(name)
        self._saved = name, files.write({name: FileVersion(self.game.record.to_bytes(path), stamp)})[name]
        return {"path": str(path)}

    def download_record(self) -> Response:
        if not self.game.is_over:
            raise UsageError("A record shows every hidden card, so it can be downloaded only when the game has ended.")
        deck = self._studio.deck
        data = self.game.record.to_bytes(deck.folder / "game.json")
        return download(data, f"{deck.name}-game.json", "application/json")

    def resume_game(self, name: str) -> None:
        if not _SAVED.fullmatch(name):
            raise UsageError("There is no such saved game.")
        files = self._studio.files
        stamp, report = files.read(name).stamp, Report()
        record = read_record(files.path(name), report, may_open_deck=False)  # which could lie outside the folder
        try:
            self._begin(ScreenGame(seat_players(record, record.bots), secrets.randbits(32)))
        except MoveError as error:
            raise cannot_resume(record, error, name, report) from None
        self._saved = name, stamp

    def _saved_numbers(self) -> list[int]:
        """The latest first."""
        folder = self._studio.live.folder
        names = (f"output/{path.name}" for path in (folder.glob("output/game-*.json") if folder else ()))
        return sorted((int(match[1]) for match in map(_SAVED.fullmatch, names) if match), reverse=True)
