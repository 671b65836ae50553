"""A game of Trumps: the rules T5 to T22, as moves on piles."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Self

from rules_engine.core import CHANCE, OVER, IllegalMove, Rng, State
from rules_engine.trumps import refusals
from rules_engine.trumps.terms import ANSWERS, STEAL, SURRENDER, WITHHOLD, TrumpsTerms
from rules_engine.trumps.view import TrumpsView


class TrumpsState(State):
    __slots__ = ("asked", "attacker", "ban", "centre", "face_up", "live", "piles", "terms", "unplayed", "withholds")

    def __init__(self, terms: TrumpsTerms, *, events: bool = False) -> None:
        super().__init__(CHANCE, events)
        self.terms = terms
        self.piles: list[deque[int]] = [deque() for _ in range(terms.players)]  # top card first
        self.centre: list[int] = []  # oldest first
        self.live = tuple(range(terms.players))  # the seats still in
        self.attacker = 0
        self.asked: int | None = None  # the loser who is to withhold or surrender
        self.ban: str | None = None  # the rule that forbids a steal in this round
        # Every card that moves is shown, so these say all that the players have seen.
        self.unplayed = [0] * terms.players  # how many cards at the top of each pile still lie as dealt
        self.face_up: int | None = None  # the seat whose top card was shown in the last round, and stayed
        self.withholds = 0  # for how many rounds running that card has been withheld

    def legal_moves(self) -> Sequence[str]:
        if self.to_move < 0:
            return ()
        if self.asked is not None:
            return ANSWERS
        # T14, T20, T21: no steal without partnerships, or straight after a failed steal or a won card.
        return self.terms.choices_or_steal if self.ban is None and self.terms.partnerships else self.terms.choices

    def sample_chance(self, rng: Rng) -> str:
        cards = list(self.terms.pack.cards)
        rng.shuffle(cards)
        return " ".join(["shuffle", *self._ids(cards)])

    def check(self, move: str) -> None:
        if move not in self.legal_moves():
            refusals.check(self.terms, move, self.to_move == CHANCE, self.asked is not None, len(self.live), self.ban)

    def refuse_after_end(self) -> IllegalMove:
        return refusals.after_end(str(self.ending))

    def apply(self, move: str) -> None:
        if (stat := self.terms.stat_of.get(move)) is not None:
            self._engage(stat)
        elif move == STEAL:
            self._steal()
        elif move == WITHHOLD:
            self._withhold()
        elif move == SURRENDER:
            self._surrender()
        else:
            self._deal([self.terms.pack.by_id[card_id] for card_id in move.split()[1:]])

    def _deal(self, cards: list[int]) -> None:
        """T5, T6: all the cards, one at a time from seat 0, which attacks first (T7)."""
        self.piles = [deque(cards[seat :: self.terms.players]) for seat in self.live]
        self.unplayed = [len(pile) for pile in self.piles]
        self.to_move = self.attacker
        self.log("T6", "deal", sizes=tuple(self.unplayed), seat=self.attacker)

    def _engage(self, stat: int) -> None:
        """T7: the best value wins. T10: only a tie for the best is a draw."""
        pack, piles, live = self.terms.pack, self.piles, self.live
        ranks = pack.ranks[stat]
        if self.events is not None:
            self._log_engagement(stat)
        best, winner, drawn = -1, 0, False
        for seat in live:
            rank = ranks[piles[seat][0]]
            if rank > best:
                best, winner, drawn = rank, seat, False
            elif rank == best:
                drawn = True
        if drawn:
            self._draw()
        elif self.terms.partnerships and pack.are_partners(piles[0][0], piles[1][0]):
            self.asked = self.to_move = 1 - winner  # T16, T17: the loser may withhold, whoever attacked
            if self.events is not None:
                self._log_pair("T16", "ask", 1 - winner)
        else:
            self._win(winner)

    def _win(self, winner: int) -> None:
        """T8: the winning card, the losers' clockwise from the winner, then the centre (T9)."""
        piles, unplayed, seats = self.piles, self.unplayed, self._clockwise(winner)
        if self.events is not None:
            cards = self._ids(piles[seat][0] for seat in seats)
            self.log("T7", "win", seat=winner, cards=cards, centre=len(self.centre))
        for seat in seats:  # `_take_tops` written out, since most rounds end here
            piles[winner].append(piles[seat].popleft())
            if unplayed[seat]:
                unplayed[seat] -= 1
        if self.centre:
            self._take_centre(winner)
        self._end_round(winner, None if self.terms.steal_after_win else "T21")

    def _draw(self) -> None:
        """T9, T10: every shown card goes to the centre, clockwise from the attacker, who attacks again."""
        cards = self._take_tops(self._clockwise(self.attacker))
        self.centre += cards
        if self.events is not None:
            self.log(
                "T9",
                "draw",
                seat=self.attacker,
                cards=self._ids(cards),
                centre=len(self.centre),
                order=self._ids(self.centre),
            )
        self._end_round(self.attacker)

    def _withhold(self) -> None:
        """T16, T17: the kept card stays on top. T22: only a centre counts as a won card."""
        loser, winner = self.to_move, 1 - self.to_move
        if self.events is not None:
            self._log_pair("T16", "withhold", loser)
        ban = "T22" if self.centre and not self.terms.steal_after_win else None
        withholds = self.withholds + 1 if self.face_up == loser else 1
        self.piles[winner].extend(self._take_tops((winner,)))
        self._take_centre(winner)
        self._end_round(winner, ban, loser, withholds)

    def _surrender(self) -> None:
        """T17: the loser may decline."""
        if self.events is not None:
            self._log_pair("T17", "surrender", self.to_move)
        self._win(1 - self.to_move)

    def _steal(self) -> None:
        """T18, T19: the opponent attacks next either way. T20: the attacker's card goes under first."""
        thief, opponent = self.attacker, 1 - self.attacker
        if self.terms.pack.are_partners(self.piles[thief][0], self.piles[opponent][0]):
            if self.events is not None:
                self._log_pair("T18", "steal", thief)
            self.piles[thief].extend(self._take_tops((thief, opponent)))
            self._end_round(opponent)
        else:
            if self.events is not None:
                self._log_pair("T19", "failed_steal", thief)
            self.piles[thief].extend(self._take_tops((thief,)))
            self._end_round(opponent, "T20", opponent)

    def _end_round(self, attacker: int, ban: str | None = None, face_up: int | None = None, withholds: int = 0) -> None:
        """T22: a ban lasts one round. T13: the last round ends a game that is still open."""
        self.turns += 1
        self.attacker = self.to_move = attacker
        self.asked, self.ban = None, ban
        self.face_up, self.withholds = face_up, withholds
        for seat in self.live:
            if not self.piles[seat]:
                self._drop_out()
                break
        if self.turns >= self.terms.max_rounds and self.ending is None:
            self._finish("T13", "unfinished")

    def _drop_out(self) -> None:
        """T11: a player with no card is out. T12: the attack passes on, and the last player takes the centre."""
        still_in = [seat for seat in self._clockwise(self.attacker) if self.piles[seat]]
        self.log("T11", "out", seats=tuple(seat for seat in self.live if not self.piles[seat]))
        self.live = tuple(sorted(still_in))
        if not still_in:
            self._finish("T12", "draw")
        elif len(still_in) == 1:
            self._finish("T12" if self.centre else "T11", "whole_pack", still_in[0])
            self._take_centre(still_in[0])
        elif still_in[0] != self.attacker:
            self.attacker = self.to_move = still_in[0]
            self.log("T12", "attack_passes", seat=self.attacker)

    def _finish(self, rule: str, ending: str, *winners: int) -> None:
        self.to_move, self.ending, self.winners = OVER, ending, winners
        kind = "drawn_game" if ending == "draw" else ending
        self.log(rule, kind, seats=winners, centre=len(self.centre), rounds=self.turns)

    def _clockwise(self, first: int) -> tuple[int, ...]:
        live = self.live
        if len(live) == 2:  # most rounds, and much the quicker
            return live if live[0] == first else (first, live[0])
        at = live.index(first)
        return live[at:] + live[:at]

    def _take_tops(self, seats: Iterable[int]) -> list[int]:
        cards = []
        for seat in seats:
            cards.append(self.piles[seat].popleft())
            if self.unplayed[seat]:
                self.unplayed[seat] -= 1
        return cards

    def _take_centre(self, seat: int) -> None:
        self.piles[seat].extend(self.centre)
        self.centre = []

    def _ids(self, cards: Iterable[int]) -> list[str]:
        return list(map(self.terms.pack.ids.__getitem__, cards))

    def _log_engagement(self, stat: int) -> None:
        pack, seats = self.terms.pack, self._clockwise(self.attacker)
        cards = [self.piles[seat][0] for seat in seats]
        printed = [pack.printed[card][stat] for card in cards]
        key = pack.stats[stat].key
        self.log("T7", "choose", seat=self.attacker, stat=key, seats=seats, cards=self._ids(cards), printed=printed)

    def _log_pair(self, rule: str, kind: str, seat: int) -> None:
        """The two top cards, this seat's first."""
        pack, pair = self.terms.pack, (self.piles[seat][0], self.piles[1 - seat][0])
        group, centre = pack.shared_group(*pair), len(self.centre)
        self.log(rule, kind, seat=seat, target=1 - seat, cards=self._ids(pair), group=group, centre=centre)

    def copy(self) -> Self:
        twin = type(self)(self.terms)
        twin.to_move, twin.ending, twin.winners, twin.turns = self.to_move, self.ending, self.winners, self.turns
        twin.piles, twin.centre = [pile.copy() for pile in self.piles], self.centre.copy()
        twin.live, twin.attacker, twin.asked, twin.ban = self.live, self.attacker, self.asked, self.ban
        twin.unplayed, twin.face_up, twin.withholds = self.unplayed.copy(), self.face_up, self.withholds
        return twin

    def view(self, seat: int) -> TrumpsView:
        """T5, T6: a player sees their own top card, and whatever has been shown."""
        tops, played = [], []
        for owner, pile in enumerate(self.piles):
            unplayed = self.unplayed[owner]
            known = not unplayed or owner == seat or owner == self.face_up or self.asked is not None
            tops.append(pile[0] if pile and known else None)
            # From the bottom, so that a huge pile costs no more than its played cards.
            played.append(tuple(islice(reversed(pile), len(pile) - unplayed))[::-1] if unplayed else tuple(pile))
        return TrumpsView(
            self.terms, seat, tuple(tops), tuple(played), tuple(self.unplayed), tuple(self.centre), self.to_move,
            self.attacker, self.asked, self.ban, self.face_up, self.withholds, self.turns, self.ending,
            self.winners, _deal_again,
        )  # fmt: skip

    def redeal(self, seat: int, rng: Rng) -> Self:
        """T5, T6: a card that lies as dealt is hidden, unless it is this seat's top card or has been turned up."""
        twin, turned_up = self.copy(), self.live if self.asked is not None else (seat, self.face_up)
        places = [
            (pile, at)
            for owner, pile in enumerate(twin.piles)
            for at in range(owner in turned_up, self.unplayed[owner])
        ]
        cards = [pile[at] for pile, at in places]
        rng.shuffle(cards)
        for (pile, at), card in zip(places, cards, strict=True):
            pile[at] = card
        return twin

    def summary(self) -> dict[str, object]:
        return {"piles": [self._ids(pile) for pile in self.piles], "centre": self._ids(self.centre)}

    def census(self) -> Counter[str]:
        places = [self.terms.pack.cards] if self.to_move == CHANCE else [*self.piles, self.centre]
        return Counter(card_id for place in places for card_id in self._ids(place))

    def standing(self) -> Sequence[float]:
        """Cards in each pile. Before the deal, all stand level."""
        return [1] * self.terms.players if self.to_move == CHANCE else [len(pile) for pile in self.piles]


def _deal_again(view: TrumpsView, rng: Rng) -> TrumpsState:
    """A state that fits a view."""
    state = TrumpsState(view.terms)
    if view.to_move == CHANCE:
        return state
    unseen = list((Counter(view.terms.pack.cards) - Counter(view.seen())).elements())
    rng.shuffle(unseen)
    for pile, top, unplayed, played in zip(state.piles, view.tops, view.unplayed, view.played, strict=True):
        if unplayed:
            pile.append(unseen.pop() if top is None else top)
            pile.extend(unseen.pop() for _ in range(unplayed - 1))
        pile.extend(played)
    state.live = tuple(seat for seat, pile in enumerate(state.piles) if pile)
    state.centre, state.unplayed = list(view.centre), list(view.unplayed)
    state.to_move, state.attacker, state.asked, state.ban = view.to_move, view.attacker, view.asked, view.ban
    state.face_up, state.withholds = view.face_up, view.withholds
    state.turns, state.ending, state.winners = view.turns, view.ending, view.winners
    return state
