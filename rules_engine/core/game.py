"""A `Game` is a set of rules. A `Table` is that game with its cards, seats and options settled."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from rules_engine import OpenDict
from rules_engine.core.bots import DEFAULT_BOTS, Bot
from rules_engine.core.errors import SetupError
from rules_engine.core.events import Event
from rules_engine.core.findings import Audit, Finding
from rules_engine.core.messages import Argument, Catalog, Message, as_typed
from rules_engine.core.options import Option, read_options
from rules_engine.core.rules import Rules
from rules_engine.core.scene import Choice, Scene
from rules_engine.core.seats import numbered_players
from rules_engine.core.state import State
from rules_engine.words import plural

T = TypeVar("T")

# A deck's game data as JSON values. Records store it, so each game's shape is a released format. A user may have edited
# it: read it with `expect`.
Snapshot = Mapping[str, object]


class Table(ABC):
    """All that is settled before a game starts. `Game.table` makes one; it starts games, and puts them into words."""

    words = Catalog("game", {})  # by default, an event is told by the template that has its kind as key
    is_cooperative = False  # whether the rules surely let no player win without all the others

    def __init__(
        self, players: int, options: Mapping[str, object], seats: tuple[str, ...] = (), names: tuple[str, ...] = ()
    ) -> None:
        self.players = players
        self.options = options  # JSON values, with every default settled
        self.seats = seats  # the ids of the cards that the players act as, if they do
        self.names = names or numbered_players(players)  # what to call each seat, all distinct

    @abstractmethod
    def start(self, *, events: bool = False) -> State:
        """A new game, before any move. With `events`, it keeps a list of what happens."""

    def card_name(self, card_id: str) -> str:
        return card_id

    def card_played(self, move: str) -> str | None:
        """The id of the card that this move plays from a hand, if it plays one."""
        return None

    def order_drawn(self, move: str) -> tuple[int, ...]:
        """The seats in their order of entry, if this move of chance draws one."""
        return ()

    def narrate(self, event: Event, names: Sequence[str]) -> Message | None:
        """The event in a sentence, or None if it is not worth telling."""
        return self.words(event.kind, **self.named(event, names)) if event.kind in self.words else None

    def named(self, event: Event, names: Sequence[str]) -> dict[str, Argument]:
        """An event as a message's arguments, with names for its seats and cards."""
        return {
            "seat": None if event.seat is None else names[event.seat],
            "target": None if event.target is None else names[event.target],
            "seats": [names[seat] for seat in event.seats],
            "card": event.card and self.card_name(event.card),
            "cards": [self.card_name(card) for card in event.cards],
            **event.facts,
        }

    def tell(self, event: Event, names: Sequence[str]) -> str:
        """`narrate` in English, with "" for an event that is not worth telling."""
        return str(self.narrate(event, names) or "")

    def digest(self, events: Sequence[Event], people: Collection[int]) -> Iterable[Event | Message]:
        """The events to tell the people in these seats, with a message in place of each stretch that is summed up."""
        return events

    def rollers(self, event: Event) -> tuple[int, ...]:
        """The seats that roll dice for this event, if it is one that people like to roll for themselves."""
        return ()

    def is_known_to_pass(self, state: Any) -> bool:
        """Whether everyone can tell, from what is public, that the mover's only move is `pass`."""
        return False

    def choice(self, state: Any, move: str) -> Choice:
        """A legal move, for a menu, given the game's own kind of State. It shows only what the mover sees."""
        return Choice(move, as_typed(move), self.card_played(move))

    def scene(self, state: State, seat: int) -> Scene:
        """What this seat sees, with its choices if it is to move."""
        legal = state.legal_moves() if seat == state.to_move else ()
        return replace(state.view(seat).scene(self.names), choices=[self.choice(state, move) for move in legal])


class Game(ABC):
    """A set of rules. Give it a name, a title and rules, and write `set_up`: the rest has defaults.

    table = game.table(snapshot, players=3, options={"max_turns": 50})
    play_game(table.start(), [game.bot("greedy")] * 3, seed=0, game=0)
    """

    name: str
    title: str
    rules: Rules
    options: tuple[Option, ...] = ()
    endings: tuple[str, ...] = ("win", "draw")
    lists_endings = True  # False if a game can also end under a name that is worked out in play
    bots: Mapping[str, Bot] = DEFAULT_BOTS  # from the weakest to the strongest, with `random` and `greedy` among them
    turn_word = "turn"  # the unit of State.turns, which every game must count
    seat_word = "character"  # what a player acts as, in a game with a roster
    min_players = 2
    max_players = 8

    def table(
        self,
        snapshot: Snapshot,
        players: int | None = None,
        seats: Sequence[str] = (),
        options: Mapping[str, object] | None = None,
    ) -> Table:
        """Two players unless told. Without `seats`, the roster sits in table order, starting over if need be."""
        if seats and players is not None and players != len(seats):
            raise SetupError(f"There are {players} players but {len(seats)} seats.")
        count = len(seats) or (2 if players is None else players)
        roster = self.roster(snapshot)
        if seats and not roster:
            raise SetupError(f"This {self.title} deck has no {self.seat_word}s to seat: give the number of players.")
        for seat in seats:
            if seat not in roster:
                raise SetupError(f"The deck has no {self.seat_word} {seat!r}. It has {', '.join(roster)}.")
        if roster and not seats:
            # One more than the game takes is enough for it to refuse.
            seats = [roster[i % len(roster)] for i in range(min(count, self.max_players + 1))]
        settled = read_options(self.options, options or {})
        self.check_players(count)
        return self.set_up(snapshot, count, tuple(seats), settled)

    def check_players(self, players: int) -> None:
        """Raise SetupError unless so many can play."""
        if not self.min_players <= players <= self.max_players:
            fewest = f"{self.min_players} to " if self.min_players < self.max_players else ""
            raise SetupError(f"{self.title} is for {fewest}{plural(self.max_players, 'player')}, not {players}.")

    @abstractmethod
    def set_up(self, snapshot: Snapshot, players: int, seats: tuple[str, ...], options: OpenDict) -> Table:
        """Raise SetupError for anything amiss, a damaged snapshot included: it may come from a user's record."""

    def roster(self, snapshot: Snapshot) -> Sequence[str]:
        """The ids of the cards that a player can act as, in table order."""
        return ()

    def rules_for(self, options: Mapping[str, object]) -> Rules:
        """Just the rules that apply under these options, with overrides resolved."""
        read_options(self.options, options)
        return self.rules

    def findings(self, snapshot: Snapshot) -> Sequence[Finding]:
        """The holes that this deck opens in the rules."""
        return ()

    def moot_findings(self, options: Mapping[str, object]) -> Sequence[str]:
        """The codes of the findings that these options rule out. `findings` lists those last."""
        return ()

    def audit(self, snapshot: Snapshot, games: int | None = None, seed: int = 0) -> Audit | None:
        """Play refereed games on this deck: by default, enough for every rule to come up. None if it has no referee."""
        return None

    def prepare_bots(self, table: Table, names: Sequence[str]) -> object:
        """What these bots must learn before they play at this table, as JSON values. None if they need nothing.

        It may take seconds, so the pipeline calls it once, and hands the result to `seat_bots` in every worker.
        """
        return None

    def seat_bots(self, table: Table, names: Sequence[str], prepared: object = None) -> list[Bot]:
        """A bot for each name. `prepared` may have been learnt on the same cards with other numbers and counts."""
        return [self.bot(name) for name in names]

    def bots_to_check(self) -> Mapping[str, Bot]:
        """The bots that `check_game` tries. They need not play well there, so those that learn may learn less."""
        return self.bots

    def bot(self, name: str) -> Bot:
        if name not in self.bots:
            raise SetupError(f"{self.title} has no bot {name!r}. It has {', '.join(self.bots)}.")
        return self.bots[name]


def expect(holder: object, key: str, kind: type[T]) -> T:
    """One value of a snapshot, such as `expect(card, "count", int)`. Raises SetupError if it is not that."""
    value = holder.get(key) if isinstance(holder, Mapping) else None
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is int):
        raise damaged(f"{key!r} is missing, or is no {kind.__name__}")
    return value


def damaged(why: str) -> SetupError:
    return SetupError(f"The snapshot is damaged: {why}.")
