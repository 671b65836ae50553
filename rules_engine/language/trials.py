"""A game played as a set of random trials, from which each card's effect on winning can be told.

Winners hold good cards partly because they are winning, so a plain count would mislead. Only what chance decided is
counted here: a card that left a shuffled pile, and a pick that was made at random in a bot's place.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rules_engine.core import CHANCE, OVER, Bot, Rng
from rules_engine.language.machine import SHUFFLE, Machine
from rules_engine.language.table import RulesTable
from rules_engine.language.values import CardCopy

DRAWN, TAKEN, PLAYED, TURNED_UP = KINDS = ("drawn", "taken", "played", "turned up")
ONE_RANDOM_PICK_IN = 5
TrialKey = tuple[str, str]  # one of KINDS, and a card's id


@dataclass
class TrialGame:
    """`luck` has, for each seat, how many more times it got a card than chance gives on average."""

    players: int
    winners: tuple[int, ...] = ()
    luck: dict[TrialKey, list[float]] = field(default_factory=dict)
    times: Counter[TrialKey] = field(default_factory=Counter)  # that it came up
    gained: Counter[TrialKey] = field(default_factory=Counter)  # by a player who did not own it, by chance or by choice
    offered: Counter[str] = field(default_factory=Counter)  # by card id, to a bot that had a choice
    picked: Counter[str] = field(default_factory=Counter)

    def add(self, seat: int, got: Sequence[TrialKey], among: Iterable[TrialKey], odds: float) -> None:
        """Chance gave this seat `got`, where each of `among` had these `odds`."""
        self.times.update(got)
        for trials, step in ((among, -odds), (got, 1)):
            for trial in trials:
                if trial not in self.luck:
                    self.luck[trial] = [0.0] * self.players
                self.luck[trial][seat] += step


def play_trials(table: RulesTable, bots: Sequence[Bot], seed: int, number: int) -> TrialGame:
    """Play game `number` of a run. One pick in ONE_RANDOM_PICK_IN that offers a card is made at random."""
    chance, *streams, meddling = (Rng.stream(seed, number, lane) for lane in range(table.players + 2))
    state, game, mover = table.start(), TrialGame(table.players), 0
    m = state.machine
    shuffled: dict[int, Sequence[CardCopy]] = {}  # by pile: its cards that lie in an order that chance gave
    on_the_way: list[tuple[CardCopy, int]] = []  # cards that a seat has picked, and does not own
    while (seat := state.to_move) != OVER:
        cards = {move: option for move, option in m.menu.items() if isinstance(option, CardCopy)}
        for card in cards.values():  # whatever leaves this pile now was chosen
            shuffled.pop(m.where[card.index], None)
        if seat == CHANCE:
            if m.pick and m.pick.kind == SHUFFLE:
                shuffled[m.where[m.pick.options[0].index]] = m.pick.options
            move = state.sample_chance(chance)
            if (picked := cards.get(move.removeprefix("random "))) and m.pick:
                options = [(TURNED_UP, each.id) for each in m.pick.options if isinstance(each, CardCopy)]
                game.add(mover, [(TURNED_UP, picked.id)], options, 1 / len(m.pick.options))
        elif len(legal := state.legal_moves()) == 1:
            mover, move = seat, legal[0]
        elif cards and not meddling.below(ONE_RANDOM_PICK_IN):
            mover, move = seat, meddling.choice(legal)
            trials = {key: (PLAYED if _owner(m, card) == seat else TAKEN, card.id) for key, card in cards.items()}
            game.add(seat, [trials[move]] if move in trials else [], trials.values(), 1 / len(legal))
        else:
            mover, move = seat, bots[seat](state.view(seat), legal, streams[seat])
            game.offered.update({card.id for card in cards.values()})
            if move in cards:
                game.picked[cards[move].id] += 1
        taken = cards.get(move) if seat != CHANCE else None
        if taken and _owner(m, taken) != seat:
            on_the_way.append((taken, seat))
        state.apply(move)
        if on_the_way and not (m.pick and m.pick.picked):  # else the pick is not yet complete
            game.gained.update((TAKEN, card.id) for card, taker in on_the_way if _owner(m, card) == taker)
            on_the_way.clear()
        for slot, lot in shuffled.items():
            shuffled[slot] = _note_draws(game, m, slot, lot, mover)
    game.winners = state.winners
    return game


def _owner(m: Machine, card: CardCopy) -> int | None:
    return m.setting.slots[m.where[card.index]].seat


def _note_draws(game: TrialGame, m: Machine, slot: int, lot: Sequence[CardCopy], mover: int) -> Sequence[CardCopy]:
    """Count the cards that have left a shuffled pile, and return the rest. One that nobody owns is the mover's."""
    where = m.where
    left = [card for card in lot if where[card.index] == slot]
    if len(left) < len(lot):
        got: dict[int | None, list[CardCopy]] = {}
        for card in lot:
            if where[card.index] != slot:
                got.setdefault(_owner(m, card), []).append(card)
        for seat, cards in got.items():
            kind = TURNED_UP if seat is None else DRAWN
            if seat not in (None, m.setting.slots[slot].seat):
                game.gained.update((DRAWN, card.id) for card in cards)
            if len(cards) < len(lot):
                drawn, among = ([(kind, card.id) for card in each] for each in (cards, lot))
                game.add(mover if seat is None else seat, drawn, among, len(cards) / len(lot))
    return left
