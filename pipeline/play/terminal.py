"""A game's prompts and replies in the terminal. It shows a seat only that seat's view and events."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count

from pipeline.diagnostics import printable
from pipeline.jobs.records import outcome
from pipeline.play.live_game import HUMAN, LiveGame
from pipeline.rulebook.rule_search import rules_in_brief
from rules_engine.core import OVER, MoveError

_HELP = "Type a move's number, or hint, undo, rule WORDS, look or quit.\nThe game is saved as you go."


@dataclass
class Terminal:
    live: LiveGame
    say: Callable[[str], None]
    ask: Callable[[str], str]
    clear: Callable[[], None]
    _told: dict[int | None, int] = field(default_factory=dict)  # how many events each seat has heard
    _at_keyboard: int | None = None

    def run(self) -> None:
        live, table = self.live, self.live.record.table
        who = (
            f"{name} ({'you' if player == HUMAN and len(live.humans) == 1 else player})"
            for name, player in zip(table.names, live.record.bots, strict=True)
        )
        self.say(f"{live.game.title}: {', '.join(who)}. Seed {live.seed}.\n{_HELP}")
        try:
            while self._turn():
                pass
        except (EOFError, KeyboardInterrupt):
            self.say("")
        live.save()
        verb = "replay" if live.state.to_move == OVER else "play"
        path = f'"{live.path}"' if " " in str(live.path) else live.path
        self.say(f"Saved. To {'see it again' if verb == 'replay' else 'go on'}: deckwright {verb} {path}")

    def _ask(self, prompt: str) -> str:
        return self.ask(printable(prompt)).strip()

    def _turn(self) -> bool:
        """Play up to and through a person's next choice. Return False if the game is over, or the person quit."""
        live, names = self.live, self.live.record.table.names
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
            if self._ask(f"Pass the keyboard to {names[seat]}, then press Enter. ").lower() in ("q", "quit"):
                return False
        self._at_keyboard = seat
        self._tell(seat)
        return self._choose(seat, self._show(seat))

    def _tell(self, seat: int | None) -> None:
        """Tell what happened since this seat last looked. None is the whole table, which hears what is public."""
        table, events = self.live.record.table, self.live.state.events or []
        start = self._told.get(seat, 0 if seat is not None else min(self._told.values(), default=0))
        heard = (
            event for event in events[start:] if (event.seen_by is None if seat is None else event.visible_to(seat))
        )
        self.say("\n".join(["", *(f"  {words}" for event in heard if (words := table.tell(event, table.names)))]))
        self._told[seat] = len(events)

    def _show(self, seat: int) -> dict[str, str]:
        """Draw the scene and the menu. Return each move, by the number that picks it."""
        table, state = self.live.record.table, self.live.state
        scene = table.scene(state, seat)
        moves = _numbered([choice.move for choice in scene.choices])
        menu = [f"{number:>3}. {choice.label}" for number, choice in zip(moves, scene.choices, strict=True)]
        self.say("\n".join(["", *scene.lines(table.names), *menu]))
        return moves

    def _choose(self, seat: int, menu: dict[str, str]) -> bool:
        live, game, legal = self.live, self.live.game, list(menu.values())
        while True:
            typed = self._ask(f"{live.record.table.names[seat]}> ")
            word, _, rest = typed.lower().partition(" ")
            if word in ("q", "quit", "exit"):
                return False
            if word in ("u", "undo"):
                if live.undo():
                    self.say("Undone.")
                    self._told = {each: min(told, len(live.state.events or [])) for each, told in self._told.items()}
                    return True
                self.say("There is nothing to undo.")
            elif word in ("h", "hint"):
                move = live.advice(bot := list(game.bots)[-1])
                self.say(
                    f"The {bot} bot would choose {list(menu)[legal.index(move)]}: "
                    f"{live.record.table.choice(live.state, move).label}"
                )
            elif word in ("rule", "rules"):
                self.say(rules_in_brief(game.rules_for(live.record.table.options), rest))
            elif word == "look":
                self._show(seat)
            elif word == "save":
                self.say(f"Saved in {live.path}")
            elif word in ("", "?", "help"):
                self.say(_HELP)
            elif typed.isdecimal() and (typed := str(int(typed[:200]))) not in (*menu, *legal):
                is_plain = list(menu) == [str(number + 1) for number in range(len(menu))]
                self.say(f"Choose a number from 1 to {len(legal)}." if is_plain else "Choose a number from the list.")
            else:
                try:
                    live.play(menu.get(typed) or _meant(typed, legal))
                    return True
                except MoveError as error:
                    self.say(f"Refused. {error}")


def _numbered(moves: Sequence[str]) -> dict[str, str]:
    """From 1 up; but where 2 would pick a move other than the number 2, each number picks itself."""
    menu = {str(number): move for number, move in enumerate(moves, 1)}
    if all(menu.get(move, move) == move for move in moves):
        return menu
    free = (str(number) for number in count(1) if str(number) not in moves)
    return {move if move.isdecimal() else next(free): move for move in moves}


def _meant(typed: str, legal: Sequence[str]) -> str:
    """The one legal move that these words name, in any case and with or without its verb; else the words."""
    named = [move for move in legal if _words(typed) in (_words(move), _words(move.partition(" ")[2]))]
    return named[0] if len(named) == 1 else typed


def _words(text: str) -> list[str]:
    return text.casefold().replace("_", " ").replace("-", " ").split() or [text]
