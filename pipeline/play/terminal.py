"""A game's prompts and replies in the terminal. It shows a seat only that seat's view and events."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pipeline.diagnostics import printable
from pipeline.jobs.records import outcome
from pipeline.play.live_game import HUMAN, LiveGame
from pipeline.play.scene_changes import changed_lines
from pipeline.play.typed_moves import moves_named, numbered
from pipeline.rulebook.rule_search import rules_in_brief
from rules_engine.core import OVER, Event, MoveError, Scene

_HELP = (
    "Type a move's number, or hint, undo, rule WORDS, look, log or quit.\n"
    "Where moves of one menu can follow each other, type all their numbers: 2 3 3. Add the one that stops, to go on.\n"
    "The game is saved as you go."
)


@dataclass
class Terminal:
    live: LiveGame
    say: Callable[[str], None]
    ask: Callable[[str], str]
    clear: Callable[[], None]
    is_full: bool = False  # the whole table at each prompt, and every event
    keeps_prompts: bool = False  # ask at every move, and at nothing else, as a script of several players expects
    _told: dict[int | None, int] = field(default_factory=dict)  # how many events each seat has heard
    _rolled: int = 0  # how many events are past rolling for
    _last_heard: Sequence[Event] = ()
    _last_shown: tuple[int, Scene] | None = None  # and in which turn
    _at_keyboard: int | None = None
    _typed_ahead: str = ""
    _unasked: set[int] = field(default_factory=set)  # people's moves that had no prompt of their own, by index

    def run(self) -> None:
        live, table = self.live, self.live.record.table
        who = (
            f"{name} ({'you' if player == HUMAN and len(live.humans) == 1 else player})"
            for name, player in zip(table.names, live.record.bots, strict=True)
        )
        self.say(f"{live.game.title}: {', '.join(who)}. Seed {live.seed}.\n{_HELP}")
        self._rolled = len(self._events)
        try:
            while self._turn():
                pass
        except (EOFError, KeyboardInterrupt):
            self.say("")
        live.save()
        verb = "replay" if live.state.to_move == OVER else "play"
        path = f'"{live.path}"' if " " in str(live.path) else live.path
        self.say(f"Saved. To {'see it again' if verb == 'replay' else 'go on'}: deckwright {verb} {path}")

    @property
    def _events(self) -> list[Event]:
        return self.live.state.events or []

    def _ask(self, prompt: str) -> str:
        typed, self._typed_ahead = self._typed_ahead, ""
        return typed or self.ask(printable(prompt)).strip()

    def _turn(self) -> bool:
        """Play up to and through a person's next choice. Return False if the game is over, or the person quit."""
        live, names = self.live, self.live.record.table.names
        live.play_on()
        while self._passes_unasked():
            self._unasked.add(len(live.record.moves))
            live.play("pass")
            live.play_on()
        live.save()
        seat = live.state.to_move
        if seat == OVER:
            self._tell(live.humans[0] if len(live.humans) == 1 else None)
            self.say(outcome(live.state, names))
            return False
        if len(live.humans) > 1 and seat != self._at_keyboard:
            if self._at_keyboard is not None:
                self.clear()
            if any(map(self._roller, self._events[self._rolled :])):
                self._tell(None, self._rolled)  # for both to watch, while no hand is on the screen
            if self._typed_ahead.lower() not in ("q", "quit"):
                self._typed_ahead = ""  # it was not the next player who typed it
            if self._ask(f"Pass the keyboard to {names[seat]}, then press Enter. ").lower() in ("q", "quit"):
                return False
        self._at_keyboard = seat
        self._tell(seat)
        return self._choose(seat, self._show(seat, self.is_full))

    def _passes_unasked(self) -> bool:
        """Whether a lone `pass` gives nothing away: all can tell that it is due, or its player has the keyboard."""
        state = self.live.state
        if self.keeps_prompts or state.to_move == OVER or list(state.legal_moves()) != ["pass"]:
            return False
        return state.to_move == self._at_keyboard or self.live.record.table.is_known_to_pass(state)

    def _roller(self, event: Event) -> int | None:
        """The person who rolls for this event, if one does."""
        rollers = () if self.keeps_prompts else self.live.record.table.rollers(event)
        return next((seat for seat in rollers if seat in self.live.humans), None)

    def _tell(self, seat: int | None, start: int | None = None) -> None:
        """Tell what happened since this seat last looked. None is the whole table, which hears what is public."""
        table, events = self.live.record.table, self._events
        if start is None:
            start = self._told.get(seat, 0) if seat is not None else min(self._told.values(), default=0)
        self._last_heard = heard = [
            event for event in events[start:] if (event.seen_by is None if seat is None else event.visible_to(seat))
        ]
        fresh = set(map(id, events[self._rolled :]))
        self._told[seat] = self._rolled = len(events)
        self.say("")
        for each in heard if self.is_full else table.digest(heard, self.live.humans):
            if isinstance(each, Event) and id(each) in fresh and not self._wait_for_roll(each):
                fresh = set()
            if words := table.tell(each, table.names) if isinstance(each, Event) else str(each):
                self.say(f"  {words}")

    def _wait_for_roll(self, event: Event) -> bool:
        """Let a person roll, if one does. Return False if they would have the rest rolled at once.

        The dice are cast already, so no record depends on this. A line that is no answer is kept for the next prompt.
        """
        if (roller := self._roller(event)) is None:
            return True
        try:
            typed = self._ask(f"{self.live.record.table.names[roller]}, press Enter to roll, or type all. ")
        except EOFError:
            self.say("")
            return False
        if typed.lower() in ("", "r", "roll"):
            return True
        self._typed_ahead = "" if typed.lower() == "all" else typed
        return False

    def _show(self, seat: int, is_whole: bool) -> dict[str, str]:
        """Draw the scene, or within a turn what has changed, and the menu. Return each move, by its number."""
        table, state = self.live.record.table, self.live.state
        scene = table.scene(state, seat)
        turn, before = self._last_shown or (None, scene)
        is_whole = is_whole or (turn, before.seat) != (state.turns, seat)
        lines = scene.lines(table.names) if is_whole else changed_lines(scene, before, table.names)
        self._last_shown = state.turns, scene
        moves = numbered([choice.move for choice in scene.choices])
        menu = [f"{number:>3}. {choice.label}" for number, choice in zip(moves, scene.choices, strict=True)]
        self.say("\n".join(["", *lines, *menu]))
        return moves

    def _choose(self, seat: int, menu: dict[str, str]) -> bool:
        live, game, table, legal = self.live, self.live.game, self.live.record.table, list(menu.values())
        while True:
            typed = self._ask(f"{table.names[seat]}> ")
            word, _, rest = typed.lower().partition(" ")
            if word in ("q", "quit", "exit"):
                return False
            if word in ("u", "undo"):
                if self._undo():
                    self.say("Undone.")
                    return True
                self.say("There is nothing to undo.")
            elif word in ("h", "hint"):
                move = live.advice(bot := list(game.bots)[-1])
                number, label = list(menu)[legal.index(move)], table.choice(live.state, move).label
                self.say(f"The {bot} bot would choose {number}: {label}")
            elif word in ("rule", "rules"):
                self.say(rules_in_brief(game.rules_for(table.options), rest))
            elif word == "look":
                self._show(seat, is_whole=True)
            elif word == "log" and not moves_named(typed, menu):
                self.say("\n".join(f"  {words}" for e in self._last_heard if (words := table.tell(e, table.names))))
            elif word == "save":
                self.say(f"Saved in {live.path}")
            elif word in ("", "?", "help"):
                self.say(_HELP)
            elif moves := moves_named(str(int(typed[:200])) if typed.isdecimal() else typed, menu):
                self._play_all(moves)
                return True
            elif typed.replace(",", "").replace(" ", "").isdecimal():
                is_plain = list(menu) == [str(number + 1) for number in range(len(menu))]
                self.say(f"Choose a number from 1 to {len(legal)}." if is_plain else "Choose a number from the list.")
            else:
                try:
                    live.play(typed)
                    return True
                except MoveError as error:
                    self.say(f"Refused. {_with_names(str(error), table.names)}")

    def _play_all(self, moves: Sequence[str]) -> None:
        """Make these moves for as long as they are legal, and the same player's. Trying them first could leak."""
        live, seat = self.live, self.live.state.to_move
        live.play(moves[0])
        for move in moves[1:]:
            if live.state.to_move != seat or move not in live.state.legal_moves():
                self.say(f"Stopped before {move!r}, which cannot follow at once. Undo takes back the whole line.")
                return
            self._unasked.add(len(live.record.moves))
            live.play(move)

    def _undo(self) -> bool:
        """Take back the last line that a person typed, and all that followed from it."""
        live = self.live
        if not live.undo():
            return False
        while (len(live.record.moves) in self._unasked or self._passes_unasked()) and live.undo():
            pass
        self._unasked = {index for index in self._unasked if index < len(live.record.moves)}
        self._told = {seat: min(told, len(self._events)) for seat, told in self._told.items()}
        self._rolled, self._last_shown = len(self._events), None
        return True


def _with_names(refusal: str, names: Sequence[str]) -> str:
    """The engines number seats from 0, as records do. People at the table know each other by name."""
    by_seat = {str(seat): name for seat, name in enumerate(names)}
    return re.sub(r"(?<!\()\b[Ss]eat (\d+)\b", lambda found: by_seat.get(found[1], found[0]), refusal)
