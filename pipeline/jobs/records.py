"""Game records: reading, replaying and writing them."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NotRequired, TypedDict

from pipeline.deck.model import DeckGame, LoadedDeck
from pipeline.diagnostics import InputError, Place, Report, did_you_mean, encodable, quote
from pipeline.diagnostics.report import ReportJson
from pipeline.games import playable_games
from pipeline.games.rules_file.definition import RulesFileDefinition
from pipeline.games.rules_file.load import report_faults
from pipeline.jobs.open import loader, locate, to_play
from pipeline.jobs.seating import snapshot_of
from pipeline.read.encoding import decode
from pipeline.read.files import read_bytes
from pipeline.read.json_text import parse_json
from pipeline.read.schema import CARD_DATA, faults, load_schema, refuse_newer, validator
from pipeline.write.paths import real
from rules_engine.core import CHANCE, OVER, Event, MoveError, SetupError, Snapshot, State, Table, replay
from rules_engine.language import RulesError, RulesGame, RulesState
from rules_engine.words import and_list


@dataclass
class Record:
    """One game, whole or in part. With its snapshot, it replays after the deck has changed or gone."""

    game: DeckGame
    snapshot: Snapshot
    table: Table
    moves: list[str]
    deck: Path | str  # where the deck is, or a DECK as some record gave it
    bots: tuple[str, ...] = ()  # who sat where, so that `play` can resume

    def to_bytes(self, path: Path) -> bytes:
        who = {"seats": list(self.table.seats)} if self.table.seats else {"players": self.table.players}
        deck = self.deck if isinstance(self.deck, str) else reference(self.deck, path.parent)
        record = {"format": 1, "deck": deck, "game": self.game.name, **who, "options": dict(self.table.options)}
        record |= {"bots": list(self.bots)} if self.bots else {}
        return (
            json.dumps(record | {"moves": self.moves, "snapshot": self.snapshot}, ensure_ascii=False).encode() + b"\n"
        )


def deck_path(deck: LoadedDeck) -> Path:
    return deck.folder if not deck.sources or deck.sources[0].name == "deck.toml" else deck.sources[0]


def reference(deck: Path, folder: Path) -> str:
    """The deck as a record in this folder names it."""
    deck = real(deck)
    if deck.parent == real(CARD_DATA):
        return f"bundled:{deck.name}"
    try:
        return encodable(Path(os.path.relpath(deck, real(folder))).as_posix())
    except ValueError:  # on another drive
        return encodable(deck.as_posix())


def is_record(path: Path) -> bool:
    """Whether a file is a game record, and not a table of cards, which may well have a column called moves."""
    try:
        values = (
            parse_json(decode(read_bytes(path, "", Report()), "", Report()), "", Report()) if path.is_file() else []
        )
    except (InputError, OSError):
        return False
    keys = set(values[0]) if len(values) == 1 and isinstance(values[0], dict) else set()
    return "moves" in keys and bool(keys & {"deck", "snapshot"})


def read_record(path: Path, report: Report, *, may_open_deck: bool = True) -> Record:
    """Read a record, or raise InputError. Its snapshot wins over the deck, which may have changed since."""
    file, at = str(path), Place(str(path))
    values = parse_json(decode(read_bytes(path, file, report), file, report), file, report)
    if len(values) != 1 or not isinstance(data := values[0], dict):
        raise report.fatal("bad-record", "A record is one JSON object.", "see the manual's page on records", at)
    refuse_newer(data.get("format"), at, report)
    if found := list(faults(validator(load_schema("record")), data)):
        for fault in found:
            key = Place(file, column=".".join(map(str, fault.path)) or None)
            report.error("bad-record", fault.message, fault.hint, key)
        raise InputError(report)
    if half := re.search("[\ud800-\udfff]", json.dumps(data, ensure_ascii=False)):
        message = f"The record holds {ascii(half[0])[1:-1]}, which is only half of a character."
        raise report.fatal("bad-record", message, "take it out", at)
    source: Path | str
    game: DeckGame
    options = data.get("options", {})
    if "snapshot" in data and "game" in data:
        games = playable_games() | {RulesGame.name: RulesFileDefinition.of(data["snapshot"])}
        if data["game"] not in games:
            hint = did_you_mean(data["game"], games)
            raise report.fatal("bad-record", f"There is no game {quote(data['game'])}.", hint, at)
        game, snapshot, name = games[data["game"]], data["snapshot"], data.get("deck", "")
        source = name if name.startswith("bundled:") or "\0" in name else path.parent / name
    elif not may_open_deck:
        message = "The record does not hold its own game and cards."
        raise report.fatal("bad-record", message, "go on from it with `deckwright play`", at)
    elif "deck" in data:
        deck = to_play(loader(report).load(locate(data["deck"], report, path.parent)), report)
        game, source, current = deck.game, deck_path(deck), snapshot_of(deck, report)
        snapshot, options = data.get("snapshot") or current, {**deck.settings.options, **options}
        if deck.rules_file:
            game = RulesFileDefinition.of(snapshot)
    else:
        raise report.fatal("bad-record", "The record names no deck.", 'add "deck": its path from the record', at)
    try:
        players = data.get("players")
        table = game.engine().table(snapshot, players and int(players), data.get("seats", ()), options)
    except RulesError as error:
        for each in fault_report(game, error):
            report.add(each)
        raise InputError(report) from None
    except SetupError as error:
        failure = report.fatal("bad-record", str(error), "mend the record's players, seats or options", at)
        raise failure from error
    return Record(game, snapshot, table, data["moves"], source, tuple(data.get("bots", ())))


def fault_report(game: DeckGame, error: RulesError) -> Report:
    assert isinstance(game, RulesFileDefinition)
    report_faults(error, game.file, report := Report())
    return report


class StandingJson(TypedDict):
    """How a game stands at the end of its record."""

    ending: str | None
    winner: int | None
    winners: NotRequired[list[int]]  # of a rules file's game
    to_move: int | str | None  # a seat, "chance", or None at the end
    legal: list[str]
    state: Mapping[str, object]  # the game's own `State.summary`


class MoveFault(TypedDict):
    move: int | None  # its index
    rule: str | None
    message: str


class RefusalJson(TypedDict):
    error: MoveFault


class FaultJson(RefusalJson, ReportJson):
    """A fault of the record or of the rules, with its diagnostics."""


def replay_json(record: Record) -> StandingJson | RefusalJson:
    """The line of `replay --json`: how the game stands, or else the move that was refused or that met a fault."""
    try:
        return result_json(replay(record.table, record.moves))
    except MoveError as error:
        return error_json(error)
    except RulesError as error:
        move = len(error.record.moves) - 1 if error.record and error.record.moves else None
        return FaultJson(
            {"error": {"move": move, "rule": None, "message": str(error)}, **fault_report(record.game, error).to_json()}
        )


def result_json(state: State) -> StandingJson:
    standing: StandingJson = {
        "ending": state.ending,
        "winner": min(state.winners, default=None),
        "winners": list(state.winners),
        "to_move": {OVER: None, CHANCE: "chance"}.get(state.to_move, state.to_move),
        "legal": sorted(state.legal_moves()),
        "state": state.summary(),
    }
    if not isinstance(state, RulesState):
        del standing["winners"]
    return standing


def error_json(error: MoveError | InputError) -> RefusalJson:
    if isinstance(error, MoveError):
        return {"error": {"move": error.index, "rule": error.rule.id if error.rule else None, "message": str(error)}}
    rule = error.__cause__.rule if isinstance(error.__cause__, SetupError) else None
    message = " ".join(each.message for each in error.report if each.severity == "error")[:2000]
    return FaultJson(
        {"error": {"move": None, "rule": rule.id if rule else None, "message": message}, **error.report.to_json()}
    )


def _refusal(index: int, move: str, error: MoveError) -> str:
    return f"Move {index} (counting from 0), {quote(move)}, is refused. {error}"


def cannot_resume(record: Record, error: MoveError, file: str, report: Report) -> InputError:
    """Report the illegal move that stops a saved game from going on. Raise the result."""
    message = _refusal(error.index or 0, record.moves[error.index or 0], error)
    return report.fatal("bad-record", message, "mend that move, or cut the record off before it", Place(file))


def tell(record: Record) -> tuple[list[str], bool]:
    """The game in words, hidden cards too, up to its end, an illegal move or a fault; and whether it had neither."""
    table = record.table
    lines = [f"{record.game.engine().title}: {', '.join(table.names)}"]

    def hear(events: Sequence[Event] | None) -> None:
        lines.extend(f"{event.rule:>4}  {words}" for event in events or () if (words := table.tell(event, table.names)))

    state = None
    try:
        state = table.start(events=True)
        for index, move in enumerate(record.moves):
            try:
                state.play(move)
            except MoveError as error:
                return [*lines, _refusal(index, move, error)], False
            hear(state.events)
            state.events = []
    except RulesError as error:
        hear(state.events if state else ())
        return [*lines, *map(str, fault_report(record.game, error))], False
    hear(state.events)  # a rules file may do something before its first move
    if state.to_move == OVER:
        return [*lines, outcome(state, table.names)], True
    if state.to_move == CHANCE:
        return [*lines, "The record stops where chance is due."], True
    return [
        *lines,
        f"The record stops with {table.names[state.to_move]} to move: {'; '.join(sorted(state.legal_moves()))}",
    ], True


def outcome(state: State, names: Sequence[str]) -> str:
    winners = and_list([names[seat] for seat in state.winners], len(names))
    return f"Game over ({str(state.ending).replace('_', ' ')}). " + (
        f"Won by {winners}." if winners else "Nobody wins."
    )
