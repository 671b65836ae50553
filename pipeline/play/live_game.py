"""A game in progress: who sits where, the moves so far, and the record on disk."""

import os
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from pipeline.build.owner import default_folder
from pipeline.diagnostics import InputError, Report, UsageError
from pipeline.jobs.guard import guard_for
from pipeline.jobs.open import open_deck, to_play
from pipeline.jobs.play_faults import play_fault, save_fault
from pipeline.jobs.records import Record, cannot_resume, deck_path, is_record, read_record
from pipeline.jobs.seating import Seating, bots_by_seat, set_table
from pipeline.write import Guard, write_file
from pipeline.write.paths import real
from rules_engine.core import CHANCE, OVER, MoveError, Rng, replay
from rules_engine.language import RulesError

HUMAN = "human"


@dataclass
class LiveGame:
    """A game that people play: it moves for chance and the bots, takes moves back, and saves its record."""

    record: Record
    seed: int
    path: Path | None  # of the record; with None, nothing is ever written
    guard: Guard
    _asked: list[int] = field(default_factory=list)  # the moves that a person chose, by index
    faulty: Record | None = None  # the game that shows the last fault of a rules file

    def __post_init__(self) -> None:
        """Replay the record so far. Raises MoveError if it has an illegal move."""
        self.game = self.record.game.engine()
        self.humans = [seat for seat, player in enumerate(self.record.bots) if player == HUMAN]
        with self._reporting_faults():
            replay(self.record.table, self.record.moves)
        moves, self.record.moves, self.state = self.record.moves, [], self.record.table.start(events=True)
        for move in moves:
            self.play(move)

    @property
    def needs_person(self) -> bool:
        """Whether to ask. A lone person is spared forced moves; among several, that would give a hand away."""
        return self.state.to_move in self.humans and (len(self.humans) > 1 or len(self.state.legal_moves()) > 1)

    def play(self, move: str) -> None:
        """Make a move, or raise MoveError."""
        was_asked = self.needs_person
        with self._reporting_faults():
            self.state.play(move)
        self._asked += [len(self.record.moves)] * was_asked
        self.record.moves.append(" ".join(move.split()))

    def play_on(self) -> None:
        """Play until a person must choose, or the game is over."""
        while self.state.to_move != OVER and not self.needs_person:
            self.play_unasked()

    def play_unasked(self) -> None:
        """Make the one move that is due from chance or a bot, or that is forced on a lone person."""
        seat = self.state.to_move
        self.play(self.state.sample_chance(self._luck()) if seat == CHANCE else self.advice(self.record.bots[seat]))

    def advice(self, bot: str) -> str:
        """A bot's move, from the mover's own view."""
        legal = self.state.legal_moves()
        if len(legal) == 1:
            return legal[0]
        with self._reporting_faults():
            return self.game.bot(bot)(self.state.view(self.state.to_move), legal, self._luck())

    @property
    def can_undo(self) -> bool:
        return bool(self._asked)

    def undo(self) -> bool:
        if not self.can_undo:
            return False
        del self.record.moves[self._asked.pop() :]
        self.state = replay(self.record.table, self.record.moves, events=True)
        return True

    def save(self) -> None:
        if self.path:
            write_file(self.path, self.record.to_bytes(self.path), self.guard, lambda _: True)  # checked at the start

    @contextmanager
    def _reporting_faults(self) -> Iterator[None]:
        """A fault of a rules file raises InputError, and the game that shows it is saved beside this one."""
        try:
            yield
        except RulesError as error:
            self.faulty = shown = replace(self.record, moves=list(error.record.moves)) if error.record else None
            path = save_fault(shown, self.path.parent, self.guard) if shown and self.path else None
            raise play_fault(self.record.game, error, path, self.guard.report) from None

    def _luck(self) -> Rng:
        """A stream for the next move, by its number, so that undoing a move does not roll the dice afresh."""
        return Rng.stream(self.seed, len(self.record.moves), 0)


def start_or_resume(
    deck: str,
    seating: Seating,
    players: Sequence[str],
    seed: int | None,
    save: Path | None,
    report: Report,
    allow_outside: bool,
    overwrite: bool = False,
) -> LiveGame:
    """Start a game on a deck, or go on with one if `deck` names a record. `players` are bots' names, or HUMAN."""
    if is_record(path := Path(deck)):
        if seating.players or seating.seats or seating.options:
            raise UsageError("A record has its own players, seats and options.")
        record = read_record(path, report)
        players, guard = players or record.bots, Guard(report, overwrite)
        if save:
            with suppress(InputError):  # a record outlives its deck
                guard = guard_for(open_deck(record.deck, allow_outside=allow_outside), report, overwrite)
    else:
        opened = to_play(open_deck(deck, report, allow_outside=allow_outside), report)
        if len(players) > 1 and not seating.seats and seating.players is None:
            seating = Seating(len(players), (), seating.options)
        record = Record(opened.game, *set_table(opened, seating, report), [], deck_path(opened))
        guard = guard_for(opened, report, overwrite)
        folder = Path() if save else default_folder(opened, report)
        path = next(each for n in count(1) if not os.path.lexists(each := folder / f"game-{n}.json"))
    with guard.checking():
        is_resumed = real(save or path) == real(Path(deck))
        if save and not (is_resumed or overwrite) and is_record(save):
            hint = f"resume it with `deckwright play {save}`, choose another name, or pass --overwrite"
            guard.refuse(save, "That file holds a saved game.", hint)
        else:
            guard.check(save or path, is_resumed)
    if len(players) == 1 and players[0] != HUMAN:
        players = [HUMAN, *[players[0]] * (record.table.players - 1)]
    seat_players(record, players)
    try:
        return LiveGame(record, secrets.randbits(32) if seed is None else seed, save or path, guard)
    except MoveError as error:
        raise cannot_resume(record, error, deck, report) from None


def seat_players(record: Record, players: Sequence[str]) -> Record:
    """Note in the record who plays each seat: by default, one person against greedy bots. Raises UsageError."""
    seats = record.table.players
    record.bots = bots_by_seat(record.game.engine(), players or [HUMAN, *["greedy"] * (seats - 1)], seats, [HUMAN])
    return record
