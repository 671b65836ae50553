"""A game in progress: the zones, a stack of steps still to be taken, and the question that holds them up."""

from abc import ABC, abstractmethod
from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple, Self, cast

from rules_engine.core import CHANCE, OVER, IllegalMove, Rng, Rules, State, View
from rules_engine.rumble.cards.effects import Effect
from rules_engine.rumble.cards.model import Mode, RumbleCard
from rules_engine.rumble.engine.card_index import CardIndex
from rules_engine.rumble.engine.in_play import Bonus, Play, Refusal, Step, immutable
from rules_engine.rumble.engine.knowledge import known_hand
from rules_engine.rumble.engine.match_format import MatchFormat
from rules_engine.rumble.engine.move_syntax import read_move
from rules_engine.rumble.engine.player import PlayerZones
from rules_engine.rumble.entry import clockwise_from
from rules_engine.rumble.options import MatchOptions


@dataclass(slots=True)
class RumbleTerms:
    """All that is settled before a match, and never changes. Each tuple has an entry for each seat."""

    cards: Mapping[str, RumbleCard]
    index: CardIndex
    superstars: tuple[RumbleCard, ...]
    arsenals: tuple[tuple[str, ...], ...]  # as listed
    pre_match: tuple[tuple[str, ...], ...]
    sides: tuple[int, ...]  # M1: the first seat of its team
    options: MatchOptions
    format: MatchFormat["RumbleState"]
    rules: Rules  # as they read in this format
    view_of: Callable[["RumbleState", int], View]  # given here, since a view builds states and so imports this file


@immutable
class RumbleQuestion(ABC):
    """What the match waits for. It holds public facts only, and finds its legal answers in the state when asked."""

    seat: int

    @abstractmethod
    def moves(self, state: "RumbleState") -> Sequence[str]: ...

    @abstractmethod
    def answer(self, state: "RumbleState", move: str) -> None: ...

    @abstractmethod
    def refusal(self, state: "RumbleState", words: Sequence[str]) -> Refusal:
        """Why a move that can be read is not among `moves`."""

    def allows(self, state: "RumbleState", move: str) -> bool:
        return move in self.moves(state)


@immutable
class Chance(RumbleQuestion):
    """A question that chance answers, such as a shuffle."""

    def moves(self, state: "RumbleState") -> Sequence[str]:
        return ()

    @abstractmethod
    def allows(self, state: "RumbleState", move: str) -> bool: ...

    @abstractmethod
    def sample(self, state: "RumbleState", rng: Rng) -> str: ...


class OpenFacts(NamedTuple):
    """The fields of a state that are open to all. `RumbleState` says what each means."""

    to_move: int
    ending: str | None
    winners: tuple[int, ...]
    turns: int
    question: RumbleQuestion | None
    seating: tuple[int, ...]
    circle: tuple[int, ...]
    opponents: tuple[tuple[int, ...], ...]
    active: int
    current: Play | None
    previous: Play | None
    lasting: tuple[Bonus, ...]
    at_turn_end: tuple[Step, ...]
    used: tuple[tuple[int, Effect], ...]
    plays: int
    turn_over: bool
    in_effect: bool
    moved: int
    chosen: tuple[int, ...]
    rewards: tuple[int, ...]
    waiting: tuple[int, ...]
    next_entry: int
    overdue: int
    freed: tuple[int, ...]


_public_fields = attrgetter(*OpenFacts._fields)


def public_of(state: "RumbleState") -> OpenFacts:
    return OpenFacts._make(_public_fields(state))


class RumbleState(State):
    """A match in progress. The rules are plain functions of it: `then` queues them, and `apply` takes them in turn.

    It stops when one sets `question`. A step that would queue another last of all may call it, which is quicker.
    """

    __slots__ = (
        *("terms", "format", "cards", "players", "stack", "question", "seating", "circle", "active", "current"),
        *("previous", "lasting", "at_turn_end", "used", "plays", "turn_over", "in_effect", "chosen", "rewards"),
        *("waiting", "next_entry", "overdue", "freed", "moved", "opponents"),
    )

    def __init__(self, terms: RumbleTerms, players: list[PlayerZones], events: bool = False) -> None:
        super().__init__(CHANCE, events)
        self.terms, self.format, self.cards = terms, terms.format, terms.cards
        self.players = players
        self.stack: deque[Step] = deque()  # the next step is the last
        self.question: RumbleQuestion | None = None
        self.seating: tuple[int, ...] = ()  # clockwise; those who are out keep their places
        self.circle: tuple[int, ...] = ()  # the same, of those now in the ring
        self.opponents: tuple[tuple[int, ...], ...] = ()  # of each seat, in the circle and clockwise
        self.active = 0  # whose turn it is, or was last
        self.current: Play | None = None
        self.previous: Play | None = None  # S12: the last card to succeed this turn
        self.lasting: tuple[Bonus, ...] = ()  # modifiers that run out
        self.at_turn_end: tuple[Step, ...] = ()  # the "end of this turn" text of this turn's cards
        self.used: tuple[tuple[int, Effect], ...] = ()  # this turn's uses of effects that have a limit
        self.plays = 0  # cards and abilities this turn
        self.turn_over = False
        self.in_effect = False  # B2: the verdict waits for the effect's end
        self.moved = 0  # cards, by the latest "move" act
        self.chosen: tuple[int, ...] = ()  # B4: who has chosen in secret
        self.rewards: tuple[int, ...] = ()  # B5: who is owed one
        self.waiting: tuple[int, ...] = ()  # R2: in order of entry
        self.next_entry = 0  # R3: the turn after which the next is due
        self.overdue = 0  # R4: how many of those waiting
        self.freed: tuple[int, ...] = ()  # R4: who went out this turn

    def then(self, *steps: Step) -> None:
        """Take these steps, in order, before those that are already pending."""
        self.stack += steps[::-1]

    def finish(self, rule: str, ending: str, winners: tuple[int, ...] = ()) -> None:
        self.ending, self.winners, self.to_move, self.question = ending, winners, OVER, None
        self.log(rule, "result", seats=winners, ending=ending)

    def set_circle(self, circle: tuple[int, ...]) -> None:
        self.circle, opponents = circle, self.format.opponents
        seats = range(len(self.players))
        self.opponents = tuple([opponents(self, seat) if seat in self.seating else () for seat in seats])

    def clockwise(self, seat: int) -> tuple[int, ...]:
        """Those in the ring, starting from this seat's place."""
        if seat in self.circle:
            at = self.circle.index(seat)
            return self.circle[at:] + self.circle[:at]
        return clockwise_from(self, seat)

    def fortitude_for(self, seat: int, mode: Mode) -> int:
        """S5, B3: what this card's cost is held against."""
        shared = self.format.shared_fortitude
        return shared(self) if shared and mode.is_maneuver else self.players[seat].fortitude

    def legal_moves(self) -> Sequence[str]:
        return () if self.question is None else self.question.moves(self)

    def sample_chance(self, rng: Rng) -> str:
        return cast("Chance", self.question).sample(self, rng)

    def check(self, move: str) -> None:
        if self.question is None:
            raise self.refuse_after_end()
        if not self.question.allows(self, move):
            words = read_move(move, self.cards, len(self.players))
            rule, why = self.question.refusal(self, words)
            card = self.cards[words[1]].name if len(words) > 1 and words[1] in self.cards else "That card"
            raise IllegalMove(self.terms.rules[self.format.cite(rule)], why.replace("{card}", card))

    def apply(self, move: str) -> None:
        question, self.question = self.question, None
        assert question is not None
        question.answer(self, move)
        while self.question is None:
            if self.ending:
                return
            step = self.stack.pop()
            size = len(step)
            if size == 1:  # a plain call is much quicker than one that unpacks
                step[0](self)
            elif size == 3:
                step[0](self, step[1], step[2])
            elif size == 2:
                step[0](self, step[1])
            else:
                step[0](self, *step[1:])
        self.to_move = self.question.seat

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.terms, twin.format, twin.cards, twin.events = self.terms, self.format, self.cards, None
        twin.players, twin.stack = [player.copy() for player in self.players], self.stack.copy()
        twin.restore(public_of(self))
        return twin

    def restore(self, public: OpenFacts) -> None:
        for name, value in zip(OpenFacts._fields, public, strict=True):
            setattr(self, name, value)

    def view(self, seat: int) -> View:
        return self.terms.view_of(self, seat)

    def redeal(self, seat: int, rng: Rng) -> Self:
        """S2, B4: Arsenals, others' hands and their secret picks are hidden, but for the cards shown to this seat."""
        twin = self.copy()
        for owner, player in enumerate(twin.players):
            known = player.hand if owner == seat else known_hand(player, seat)
            places = [at for at in range(len(player.arsenal)) if not player.peeked.get(at, 0) >> seat & 1]
            hidden = [*(Counter(player.hand) - Counter(known)).elements(), *[player.arsenal[at] for at in places]]
            rng.shuffle(hidden)
            for at in places:
                player.arsenal[at] = hidden.pop()
            player.hand = sorted((*known, *hidden))
            if player.secret and owner != seat:
                player.secret = (rng.choice(player.pre_match),)
        return twin

    def summary(self) -> dict[str, object]:
        players, play = self.players, self.current
        return {
            "turn": self.turns,
            "active": self.active if self.turns else None,
            "in_ring": list(self.circle),
            "waiting": list(self.waiting),
            "out": sorted(set(self.seating) - set(self.circle)),
            "playing": play
            and {"seat": play.seat, "card": play.mode.id, "type": "ace" if play.ace else play.mode.type}
            | {"target": play.target, "damage": play.damage},
            "fortitude": [player.fortitude for player in players],
            "arsenals": [player.arsenal[::-1] for player in players],
            "hands": [player.hand[:] for player in players],
            "rings": [[mode.id for mode in player.ring] for player in players],
            "ringsides": [player.ringside[:] for player in players],
            "pre_match": [list(player.pre_match) for player in players],
            "removed": [list(player.removed) for player in players],
        }

    def census(self) -> Counter[str]:
        cards = [superstar.id for superstar in self.terms.superstars]
        for player in self.players:
            cards += (*player.arsenal, *player.hand, *player.ringside, *player.removed, *player.pre_match)
            cards += [mode.id for mode in player.ring]
        if self.current and self.current.in_air:
            cards.append(self.current.mode.id)
        return Counter(cards)

    def standing(self) -> Sequence[float]:
        """The Arsenal's size, and a little for Fortitude. Those who wait to enter stand lowest of all who are in."""
        if self.winners:
            return [float(seat in self.winners) for seat in range(len(self.players))]
        return [
            1 + len(player.arsenal) + player.fortitude / 4 if player.in_ring else 0.5 * (seat not in self.seating)
            for seat, player in enumerate(self.players)
        ]
