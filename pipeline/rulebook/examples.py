"""Worked examples that the engine played, for any game. A game only chooses what to play, and which part to tell.

stage = Stage(table, table.start(events=True))
stage.play("shuffle a b c")
stage.start_here()  # the deal goes untold
stage.play("choose height")
story = Story(["a", "b"], stage.passage().happenings())  # for a template to put into words
"""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import Generic, NamedTuple

from pipeline.diagnostics import capital
from rules_engine.core import CHANCE, OVER, Bot, Event, Language, Rng, Table, moves_of
from rules_engine.core.messages import COMMON, ENGLISH
from rules_engine.core.scene import Scene
from rules_engine.core.state import AnyState

MOST_MOVES = 20_000  # that bots make on a stage: a designer's game may never end
MOST_PICTURED = 6  # cards, in an example that any game can have


@dataclass(frozen=True, slots=True)
class Example:
    """What a rulebook prints of one example."""

    cards: Sequence[str]  # the keys of those to picture
    steps: Sequence[str]
    captions: Sequence[str] = ()  # under the cards


class Person(NamedTuple):
    """A player in a story, with the pronouns that a template needs."""

    name: str
    they: str
    them: str
    their: str


PEOPLE = tuple(
    Person(name, *(("she", "her", "her"), ("he", "him", "his"))[index % 2])
    for index, name in enumerate(("Ana", "Ben", "Cleo", "Dev", "Eva", "Finn"))
)
Happening = dict[str, object]


@dataclass(frozen=True, slots=True)
class Story:
    """An example whose words are in a template."""

    cards: Sequence[str]  # the keys of those to picture
    events: Sequence[Happening]

    def __getitem__(self, kind: str) -> list[Happening]:
        """Those of this kind, so that a template can write `story.hit[-1].health`."""
        return [each for each in self.events if each["kind"] == kind]


@dataclass(frozen=True, slots=True)
class TableMoment:
    """One moment of a game, for a rulebook to picture. `names` and `seats` are those of its `Table`."""

    scene: Scene
    names: Sequence[str]
    seats: Sequence[str]


@dataclass(frozen=True, slots=True)
class Passage:
    """Some events of one game, in order."""

    table: Table
    events: Sequence[Event]

    def first(self, kind: str) -> Event | None:
        return next((event for event in self.events if event.kind == kind), None)

    def number(self, kind: str, fact: str) -> int:
        """A fact of the first event of this kind, or 0 if there is none."""
        value = event.facts.get(fact) if (event := self.first(kind)) else 0
        return value if isinstance(value, int) else 0

    def split(self, kinds: Container[str]) -> list["Passage"]:
        """Cut before each event of these kinds, so that it stays with what follows from it."""
        cuts = [index for index, event in enumerate(self.events) if index == 0 or event.kind in kinds]
        return [replace(self, events=self.events[start:end]) for start, end in pairwise([*cuts, len(self.events)])]

    def played(self, kinds: Container[str]) -> list[tuple[str, str]]:
        """The card of each event of these kinds, after the id of the character whose seat it came from."""
        found = [event for event in self.events if event.kind in kinds]
        return [(self.table.seats[event.seat or 0], event.card) for event in found if event.card]

    def happenings(self, first: Sequence[int] = (), cast: Sequence[Person] = PEOPLE) -> list[Happening]:
        """Each event's facts, with its `kind`, the names of its `card` and `cards`, and the engine's words as `said`.

        `who`, `target` and `seats` are of the cast. The seats in `first` take the first names, then the others.
        """
        table = self.table
        met = (seat for event in self.events for seat in (event.seat, event.target) if seat is not None)
        people = dict(zip(dict.fromkeys([*first, *met, *range(table.players)]), cast, strict=False))
        names = [people[seat].name for seat in range(table.players)]
        return [
            {
                **event.facts,
                "kind": event.kind,
                "who": None if event.seat is None else people[event.seat],
                "target": None if event.target is None else people[event.target],
                "seats": [people[seat] for seat in event.seats],
                "card": event.card and table.card_name(event.card),
                "cards": [table.card_name(card) for card in event.cards],
                "said": table.narrate(event, names),
            }
            for event in self.events
        ]


class Stage(Generic[AnyState]):
    """One game, played to be told. The engine checks each move that is chosen for it, so no example breaks a rule."""

    def __init__(self, table: Table, state: AnyState) -> None:
        """`state` is `table.start(events=True)`."""
        self.table, self.state = table, state
        self.moves: list[str] = []
        self._start, self._rng = 0, Rng(0)

    def start_here(self) -> None:
        """Leave all that has happened so far out of the passage."""
        self._start = len(self.state.events or ())

    def passage(self) -> Passage:
        return Passage(self.table, (self.state.events or [])[self._start :])

    def play(self, *moves: str) -> None:
        for move in moves:
            self.state.play(move)
            self.moves.append(move)

    def idle(self, move: str, until: Callable[[], bool] = lambda: False) -> bool:
        """Let chance fall, and everyone make this move, until the condition holds. False if the game ends first."""
        while self.state.to_move != OVER and not until():
            self.play(self.state.sample_chance(self._rng) if self.state.to_move == CHANCE else move)
        return self.state.to_move != OVER

    def play_bots(self, bot: Bot, game: int, most_events: int) -> Passage:
        """Let the bot play every seat of game number `game`, to its end or until it has run long enough."""
        for move in moves_of(self.state, [bot] * self.table.players, 0, game):
            self.state.apply(move)
            self.moves.append(move)
            if len(self.state.events or ()) > most_events or len(self.moves) > MOST_MOVES:
                break
        return self.passage()


def names_at(table: Table, language: Language = ENGLISH) -> list[str]:
    """What an example calls each seat's player."""
    numbered = (language.say(COMMON("player", number=seat + 1)) for seat in range(len(PEOPLE), len(table.names)))
    return [*(each.name for each in PEOPLE[: len(table.names)]), *numbered]


def default_example(table: Table, bot: Bot, steps: int = 4, language: Language = ENGLISH) -> Example:
    """The first decisions of a game between bots, each with what came of it. It needs nothing from the game.

    It stops early rather than speak of more cards than it can picture.
    """
    stage, names = Stage(table, state := table.start(events=True)), names_at(table, language)
    told: list[list[str]] = []
    cards: dict[str, None] = {}
    for move in moves_of(state, [bot] * table.players, 0, 0):
        if len(stage.moves) > MOST_MOVES or (state.to_move != CHANCE and len(told) == steps):
            break
        seat = state.to_move
        choice = None if seat == CHANCE else table.choice(state, move)
        stage.start_here()
        stage.play(move)
        if not (choice or told):
            continue
        public = [event for event in stage.passage().events if event.seen_by is None]
        named = [choice and choice.card, *(card for event in public for card in (event.card, *event.cards))]
        shown = cards | dict.fromkeys(card for card in named if card)
        if told and len(shown) > MOST_PICTURED:
            break
        said = (language.say(table.narrate(event, names)) for event in public)
        cards, sentences = shown, [capital(each) for each in said if each]
        if choice:  # where the game tells nothing of a move, its menu's words stand in
            told.append(sentences or [f"{names[seat]}: {language.say(choice.label)}"])
        else:
            told[-1] += sentences
    return Example(list(cards)[: 2 * MOST_PICTURED], [" ".join(step) for step in told])


def table_moment(table: Table, bot: Bot, turns: int = 0) -> TableMoment | None:
    """The first decision after bots have played so many turns, or the last before the end, as its mover sees it."""
    state, scene = table.start(), None
    for move in islice(moves_of(state, [bot] * table.players, 0, 0), MOST_MOVES):
        if (seat := state.to_move) != CHANCE:
            scene = state.view(seat).scene(table.names)
            if state.turns >= turns:
                break
        state.apply(move)
    return TableMoment(scene, table.names, table.seats) if scene and scene.piles else None
