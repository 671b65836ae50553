"""The rulebook's examples. The shuffles and the dice are chosen; the engine plays them; the template tells them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, permutations

from pipeline.build.game import item_key
from pipeline.rulebook.examples import Stage, Story
from rules_engine.core.options import read_options
from rules_engine.lockup.cards import (
    HAND,
    MOST_STRIKES,
    PIN,
    REVERSAL,
    RING,
    SPECIAL,
    STRIKE,
    SUBMISSION,
    WEAK_UNDER,
    LockupCard,
    LockupDeck,
)
from rules_engine.lockup.game import GAME
from rules_engine.lockup.state import ATTACK, HELD, HOLDING, PASS, RELEASE, LockupState
from rules_engine.lockup.table import LockupTable

_MOST_WRESTLERS = 24  # among whom a pair is sought
_MOST_ROWS = 50  # of one owner and type, among which a card is sought
_MOST_TURNS = 30  # spent wearing a wrestler down
# By the pinner's number of dice: a run that a tie breaks, and a pin that starts badly.
# The second wins whether two dice are added or only the higher counts.
_ROLLS = {1: (5, 2, 4, 1, 3, 3, 6, 4, 2, 5), 2: (1, 3, 6, 6, 3, 5, 5, 1, 2, 4, 2, 3)}
_PLAYS = ("attack", "follow_up", "cover", "strong_cover", "throws", "reverse", "break")  # events that show a card


class Bout(Stage[LockupState]):
    """A match of two, in which seat 0 goes first and everyone passes until a move is called for."""

    def __init__(self, table: LockupTable, hand: Sequence[str], rival: Sequence[str] = (), draws: str = "") -> None:
        """Seat 0 holds `hand`. Seat 1 holds `rival`, and then draws `draws`."""
        super().__init__(table, table.start(events=True))
        piles = _stacked(table.terms.decks[0], hand), _stacked(table.terms.decks[1], rival, draws)
        self.play("roll 6", "roll 1", *(f"shuffle {' '.join(pile)}" for pile in piles))
        self.start_here()

    def start_here(self) -> None:
        super().start_here()
        self._health = tuple(self.state.health)

    def reach(self, phase: str) -> bool:
        return self.idle(PASS, lambda: self.state.phase == phase)

    def sit_out(self, turns: int) -> None:
        end = self.state.turns + turns
        self.idle(PASS, lambda: self.state.turns >= end)

    def when_legal(self, seat: int, move: str) -> None:
        self.idle(PASS, lambda: self.state.to_move == seat and move in self.state.legal_moves())
        self.play(move)

    def story(self) -> Story:
        """Seat 0 is Ana, and seat 1 Ben. Its first event, "start", has his health."""
        passage = self.passage()
        cards = [item_key(*each) for each in passage.played(_PLAYS)]
        return Story(cards, [{"kind": "start", "health": self._health[1]}, *passage.happenings(first=(0, 1))])


def _stacked(deck: Sequence[str], hand: Sequence[str], next_draw: str = "") -> list[str]:
    """A pile with `hand` on top. The first hand holds no `next_draw`, if the deck has enough else."""
    rest = list(deck)
    for card in hand:
        rest.remove(card)
    pile = [*hand, *sorted(rest, key=lambda card: card == next_draw)]
    if next_draw:
        pile.insert(HAND, pile.pop())
    return pile


class BoutPicker:
    """Picks the wrestlers and the cards for each example, and plays it."""

    def __init__(self, card_set: LockupDeck, options: Mapping[str, object] | None = None) -> None:
        self._set = card_set
        self._options = read_options(GAME.options, {**(options or {}), "max_turns": None})  # it would cut one short
        self._ids = list(islice(card_set.wrestlers, _MOST_WRESTLERS))
        self._rows: dict[tuple[str, str], list[LockupCard]] = {}  # by owner and type
        for card in card_set.cards.values():
            self._rows.setdefault((card.wrestler, card.type), []).append(card)

    def bouts(self) -> dict[str, Bout | None]:
        """None for each that the deck's cards do not allow."""
        pins = {"pin": self.pin(1), "strong_pin": self.pin(2)}
        return {"attack": self.attack(), "hold": self.hold(), **pins, "count_out": self.count_out()}

    def attack(self) -> Bout | None:
        """Strikes land, and the last card is reversed."""
        for seats in self._pairs(0):
            strikes = [card.id for card in self._of(seats[0], STRIKE) for _ in range(min(card.count, MOST_STRIKES))]
            strikes = strikes[: min(MOST_STRIKES, self._health(seats[1]))]
            last = [card.id for card in self._of(seats[0], SPECIAL) or self._of(seats[0], SUBMISSION)][:1]
            hand = strikes[:-1] + last if last else strikes
            if hand and (reversals := self._of(seats[1], REVERSAL)):
                bout = Bout(self._table(seats), hand, [reversals[0].id])
                for card in hand:
                    bout.when_legal(0, f"play {card} 1")
                bout.play(f"play {reversals[0].id}")
                return bout
        return None

    def hold(self) -> Bout | None:
        """A hold is suffered and kept on; then it is broken, or else released."""
        for seats in self._pairs(1):
            if holds := self._of(seats[0], SUBMISSION, under=self._health(seats[1])):
                reversal = next((card.id for card in self._of(seats[1], REVERSAL)), "")
                if not self._options["pick_up_when_held"]:
                    reversal = ""  # none can be drawn in a hold
                bout = Bout(self._table(seats), [holds[0].id], draws=reversal)
                bout.when_legal(0, f"play {holds[0].id} 1")
                if bout.reach(HELD) and bout.reach(HOLDING):
                    bout.play(PASS if reversal else RELEASE)
                    if reversal:
                        if reversal not in bout.state.hands[1]:
                            bout.play(f"discard {bout.state.hands[1][0]}")
                        bout.when_legal(1, f"play {reversal}")
                return bout
        return None

    def pin(self, dice: int) -> Bout | None:
        """One hit and a pin. For two dice, the rival is worn down first."""
        for seats in self._pairs(2 * dice):
            health, pins = self._health(seats[1]), self._of(seats[0], PIN)
            blows = self._of(seats[0], STRIKE, SPECIAL, under=health if dice == 2 else health - WEAK_UNDER + 1)
            if not (pins and blows):
                continue
            blow = max(blows, key=lambda card: card.damage)
            if dice == 2 and health - blow.damage * _MOST_TURNS >= WEAK_UNDER:
                continue
            bout = Bout(self._table(seats), [pins[0].id, blow.id])
            if self._soften(bout, pins[0].id, WEAK_UNDER if dice == 2 else health):
                bout.when_legal(0, f"play {pins[0].id} 1")
                bout.play(*(f"roll {die}" for die in _ROLLS[dice]))
                return bout
            return None  # a large deck is slow to deal, so one bout is all that is tried
        return None

    def count_out(self) -> Bout | None:
        """A wrestler is thrown out, and never plays a ring card."""
        for seats in self._pairs(3):
            if rings := self._of(seats[0], RING):
                bout = Bout(self._table(seats), [rings[0].id])
                bout.when_legal(0, f"play {rings[0].id} 1")
                bout.idle(PASS)
                return bout
        return None

    def _soften(self, bout: Bout, pin: str, under: int) -> bool:
        """One hit a turn, until the rival is under this health. The example starts with the last."""
        state, cards = bout.state, self._set.cards

        def is_blow(card: str) -> bool:
            return cards[card].type in (STRIKE, SPECIAL) and cards[card].damage < state.health[1]

        for _ in range(_MOST_TURNS):
            bout.reach(ATTACK)
            bout.start_here()
            if blows := list(filter(is_blow, state.hands[0])):
                bout.play(f"play {max(blows, key=lambda card: cards[card].damage)} 1", PASS)
                if state.health[1] < under:
                    return True
            bout.sit_out(2)
            spare = [card for card in state.hands[0] if not is_blow(card)]
            spare.remove(pin)
            bout.play(*(f"discard {card}" for card in spare))
        return False

    def _table(self, seats: tuple[str, str]) -> LockupTable:
        return LockupTable(self._set, seats, self._options)

    def _pairs(self, first: int) -> Iterator[tuple[str, str]]:
        """Starting from another wrestler for each example. A wrestler meets themselves only as a last resort."""
        first %= len(self._ids)
        ids = self._ids[first:] + self._ids[:first]
        yield from permutations(ids, 2)
        yield from zip(ids, ids, strict=True)

    def _of(self, wrestler: str, *types: str, under: int | None = None) -> list[LockupCard]:
        """The wrestler's own cards come first: they make the better story."""
        rows = [self._rows.get((owner, kind), [])[:_MOST_ROWS] for owner in (wrestler, "") for kind in types]
        return [card for some in rows for card in some if under is None or card.damage < under]

    def _health(self, wrestler: str) -> int:
        return self._set.wrestlers[wrestler].health
