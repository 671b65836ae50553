"""A whole game that Deckwright has never heard of: draw hidden cards, and come nearest to the goal."""

from collections import Counter
from dataclasses import dataclass

from pipeline.deck.game import GameData
from pipeline.games.definition import GameDefinition
from rules_engine.core import (
    CHANCE,
    OVER,
    Catalog,
    Game,
    Pile,
    Rule,
    Rules,
    SampledView,
    Scene,
    SeenCard,
    State,
    Table,
    expect,
)  # fmt: skip

WORDS = Catalog(
    "pontoon", {"hand": "hand", "yours": "Your hand", "draw": "{seat} draws {card}.", "stop": "{seat} stops."}
)


class PontoonState(State):
    def __init__(self, table, events):
        super().__init__(0, events)
        self.goal, self.points, self.pack = table.goal, table.points, sorted(table.pack)
        self.hands, self.seat = [[] for _ in range(table.players)], 0

    def legal_moves(self):
        return () if self.to_move < 0 else ("draw", "stop") if self.pack else ("stop",)

    def chance_moves(self):
        return self.pack

    def apply(self, move):
        if self.to_move == CHANCE:
            self.pack.remove(move)
            self.hands[self.seat].append(move)
            self.log("P1", "draw", (self.seat,), seat=self.seat, card=move)
            self.to_move = self.seat
        elif move == "draw":
            self.to_move = CHANCE
        else:
            self.log("P1", "stop", seat=self.seat)
            self.to_move = self.seat = self.turns = self.seat + 1
            if self.seat == len(self.hands):
                totals = [
                    total * (total <= self.goal) for hand in self.hands for total in [sum(map(self.points.get, hand))]
                ]
                self.winners = (totals.index(max(totals)),) if totals.count(max(totals)) == 1 else ()
                self.to_move, self.ending = OVER, "win" if self.winners else "draw"

    def redeal(self, seat, rng):
        other = self.copy()
        piles = [other.pack, *other.hands[:seat], *other.hands[seat + 1 :]]
        rng.shuffle(hidden := sorted(card for pile in piles for card in pile))
        for pile in piles:
            pile[:] = sorted(hidden.pop() for _ in pile)
        return other

    def census(self):
        return Counter(card for pile in (self.pack, *self.hands) for card in pile)

    def summary(self):
        return {"pack": self.pack, "hands": self.hands, "seat": self.seat}

    def view(self, seat):
        return PontoonView(self, seat)


class PontoonView(SampledView):
    def scene(self, names):
        own = tuple(SeenCard(card, card) for card in self.guess.hands[self.seat])
        hands = enumerate(self.guess.hands)
        return Scene(
            self.seat, [Pile(WORDS("hand"), n, len(hand), own * (n == self.seat), WORDS("yours")) for n, hand in hands]
        )


class PontoonTable(Table):
    words = WORDS

    def __init__(self, cards, goal, players, options):
        super().__init__(players, options)
        self.goal, self.points = goal, {expect(card, "id", str): expect(card, "points", int) for card in cards}
        self.pack = [card["id"] for card in cards for _ in range(expect(card, "count", int))]

    def start(self, *, events=False):
        return PontoonState(self, events)


class PontoonGame(Game):
    name, title = "pontoon", "Pontoon"
    max_players = 3

    def __init__(self, goal):
        self.goal = goal
        self.rules = Rules([
            Rule("P1", "A turn", "Drawing", "In turn, draw cards in secret until you choose to stop."),
            Rule("P2", "The end", "Winning", f"The highest total of at most {goal} points wins. A tie is a draw."),
        ])  # fmt: skip

    def set_up(self, snapshot, players, seats, options):
        return PontoonTable(expect(snapshot, "cards", list), self.goal, players, options)


class PontoonData(GameData):
    card_schema = {"properties": {"points": {"type": "integer", "minimum": 1}}, "required": ["points"]}  # noqa: RUF012


@dataclass(frozen=True)
class Pontoon(GameDefinition):
    goal: int = 21

    def engine(self):
        return PontoonGame(self.goal)

    def data(self):
        return PontoonData()
