"""A live game on one screen: who is looking at it, and what they may be shown."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from pipeline.diagnostics import InputError, Report, UsageError
from pipeline.jobs.records import Record, outcome
from pipeline.play.live_game import LiveGame
from pipeline.studio.diagnostics_json import PageDiagnostic, diagnostic_json
from pipeline.studio.pages.play.faces import TableFaces
from pipeline.studio.pages.play.payloads import GameJson, HintJson, SeatJson
from pipeline.studio.pages.play.scene_json import common_scene, just_shown, scene_json
from pipeline.write import Guard
from rules_engine.core import CHANCE, OVER, Event, replay

LOG_LINES = 300
_STEP_SECONDS = 0.5  # then the page is answered, even if the bots have more to play


class ScreenGame:
    """With one person, the screen is theirs. With several, a hand is shown only once its owner has taken the screen."""

    def __init__(self, record: Record, seed: int) -> None:
        self.live = LiveGame(record, seed, None, Guard(Report(), False))
        self.table = record.table
        self._at_screen = self.live.humans[0] if len(self.live.humans) == 1 else None
        self._is_stopped = False
        self._faults: list[PageDiagnostic] = []
        self._hint: HintJson | None = None
        with self._playing():
            self._settle_chance()
        self._chosen_at = len(self._events)  # where the news starts: at the deal's end, or a person's last choice

    @property
    def is_over(self) -> bool:
        return self._is_stopped or bool(self._faults) or self.live.state.to_move == OVER

    @property
    def record(self) -> Record:
        """After a fault of the rules, it ends with the move that meets the fault."""
        return (self._faults and self.live.faulty) or self.live.record

    @property
    def _is_asked(self) -> bool:
        """Whether the person at the screen is to choose."""
        return not self.is_over and self.live.needs_person and self.live.state.to_move == self._at_screen

    @property
    def _watchers(self) -> Sequence[int]:
        """The seats that must all know a thing for it to be shown."""
        return [self._at_screen] if self._at_screen is not None else self.live.humans or range(self.table.players)

    def choose(self, index: int) -> None:
        """Make one of the scene's choices."""
        legal = self._own_moves()
        if not 0 <= index < len(legal):
            raise UsageError("There is no such move.")
        self._chosen_at = len(self._events)
        with self._playing():
            self.live.play(legal[index])
            self._settle_chance()

    def step(self, hurry: bool) -> None:
        """Let the bots play until there is something to tell; or in a hurry, until a person must choose."""
        until = time.monotonic() + _STEP_SECONDS
        with self._playing():
            while not (self.is_over or self.live.needs_person):
                before = len(self._events)
                self.live.play_unasked()
                self._settle_chance()
                if time.monotonic() > until or (not hurry and any(self._told(before))):
                    break

    def take_screen(self) -> None:
        if not self.is_over and self.live.needs_person:
            self._at_screen = self.live.state.to_move

    def ask_hint(self) -> None:
        legal, bot = self._own_moves(), list(self.live.game.bots)[-1]
        with self._playing():
            self._hint = {"bot": bot, "choice": legal.index(self.live.advice(bot))}

    def undo(self) -> None:
        with self._playing():
            if not self._is_stopped and self.live.undo():
                self._faults, self._chosen_at = [], len(self._events)

    def stop(self) -> None:
        """End the game where it stands, so that its record may be seen."""
        with self._playing():
            self._is_stopped = True

    def rules(self) -> list[dict[str, str]]:
        rules = self.live.game.rules_for(self.table.options)
        return [{"id": each.id, "section": each.section, "title": each.title, "text": each.text} for each in rules]

    def to_json(self, faces: TableFaces) -> GameJson:
        live, table, state = self.live, self.table, self.live.state
        if self._is_asked:
            scene = table.scene(state, state.to_move)
        else:
            scene = common_scene([state.view(seat).scene(table.names) for seat in self._watchers])
        log = list(islice(self._told(0), LOG_LINES))[::-1]
        fresh = list(islice(self._told(self._chosen_at), LOG_LINES))[::-1]
        seats: list[SeatJson] = [
            {"name": name, "player": player, "card": faces.front(table.seats[seat], name) if table.seats else None}
            for seat, (name, player) in enumerate(zip(table.names, live.record.bots, strict=True))
        ]
        waiting = (
            "nobody" if self.is_over else "choice" if self._is_asked else "screen" if live.needs_person else "bots"
        )
        return {
            **scene_json(scene, table, faces),
            "seats": seats,
            "viewer": self._at_screen,
            "waitsFor": waiting,
            "toMove": None if self.is_over else state.to_move,
            "log": [{"rule": event.rule, "words": words} for event, words in log],
            "freshLines": len(fresh),
            "justShown": just_shown(fresh, table, faces),
            "hint": self._hint,
            "canUndo": live.can_undo and not self._is_stopped,
            "outcome": outcome(state, table.names) if state.to_move == OVER else "",
            "winners": list(state.winners),
            "faults": self._faults,
        }

    @property
    def _events(self) -> list[Event]:
        return self.live.state.events or []

    def _told(self, start: int) -> Iterator[tuple[Event, str]]:
        """The events from `start` on that the screen may hear of, in words, the latest first."""
        watchers = self._watchers
        for event in reversed(self._events[start:]):
            if all(map(event.visible_to, watchers)) and (words := self.table.tell(event, self.table.names)):
                yield event, words

    def _own_moves(self) -> Sequence[str]:
        if not self._is_asked:
            raise UsageError("It is not your turn.")
        return self.live.state.legal_moves()

    def _settle_chance(self) -> None:
        while self.live.state.to_move == CHANCE:
            self.live.play_unasked()

    @contextmanager
    def _playing(self) -> Iterator[None]:
        """Around any change. A fault of the rules halts the game before it; another person's turn clears the screen."""
        live, self._hint = self.live, None
        try:
            yield
        except InputError as error:
            self._faults = [diagnostic_json(each) for each in error.report]
            live.guard, live.state = Guard(Report(), False), replay(self.table, live.record.moves, events=True)
        if len(live.humans) > 1 and (self.is_over or (live.needs_person and not self._is_asked)):
            self._at_screen = None
