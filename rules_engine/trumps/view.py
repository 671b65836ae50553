"""What one seat knows. Cards move only after all have seen them, so only cards that lie as dealt can be hidden."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from rules_engine.core import CHANCE, Rng, View
from rules_engine.trumps.terms import Terms
from rules_engine.trumps.words import count_of, stat_name
from rules_engine.words import and_list

if TYPE_CHECKING:
    from rules_engine.trumps.state import TrumpsState


@dataclass(frozen=True, slots=True)
class TrumpsView(View):
    """A pile is its `unplayed` cards, then its `played` ones. The fields after `played` are the state's own."""

    terms: Terms
    seat: int
    tops: tuple[int | None, ...]  # each pile's top card, if this seat has seen it
    played: tuple[tuple[int, ...], ...]  # the cards that have gone under each pile, in order
    unplayed: tuple[int, ...]
    centre: tuple[int, ...]
    to_move: int
    attacker: int
    asked: int | None
    ban: str | None
    face_up: int | None
    withholds: int
    turns: int
    ending: str | None
    winners: tuple[int, ...]

    def size(self, seat: int) -> int:
        return self.unplayed[seat] + len(self.played[seat])

    def seen(self) -> list[int]:
        """Every card whose place this seat knows."""
        cards = [top for top, unplayed in zip(self.tops, self.unplayed, strict=True) if unplayed and top is not None]
        for played in (*self.played, self.centre):
            cards += played
        return cards

    def sample(self, rng: Rng) -> "TrumpsState":
        from rules_engine.trumps.state import TrumpsState  # which imports this module

        state = TrumpsState(self.terms)
        if self.to_move == CHANCE:
            return state
        unseen = list((Counter(self.terms.pack.cards) - Counter(self.seen())).elements())
        rng.shuffle(unseen)
        for pile, top, unplayed, played in zip(state.piles, self.tops, self.unplayed, self.played, strict=True):
            if unplayed:
                pile.append(unseen.pop() if top is None else top)
                pile.extend(unseen.pop() for _ in range(unplayed - 1))
            pile.extend(played)
        state.live = tuple(seat for seat, pile in enumerate(state.piles) if pile)
        state.centre, state.unplayed = list(self.centre), list(self.unplayed)
        state.to_move, state.attacker, state.asked, state.ban = self.to_move, self.attacker, self.asked, self.ban
        state.face_up, state.withholds = self.face_up, self.withholds
        state.turns, state.ending, state.winners = self.turns, self.ending, self.winners
        return state

    def describe(self, names: Sequence[str]) -> list[str]:
        """What lies on the table now. Remembering the cards that went under is left to the player."""
        pack = self.terms.pack
        if self.to_move == CHANCE:
            return [f"The pack of {count_of(pack.size)} has not been dealt."]
        lines = [] if self.ending else [f"Round {self.turns + 1:,}: {names[self.attacker]} attacks."]
        for seat, top in enumerate(self.tops):
            line = f"{names[seat]}: {count_of(self.size(seat)) if self.size(seat) else 'out'}"
            shown = seat != self.seat and (self.asked is not None or seat == self.face_up)
            lines.append(f"{line}, showing {pack.names[top]}" if shown and top is not None else line)
        if self.centre:
            centre = and_list([pack.names[card] for card in self.centre])
            lines.append(f"Centre: {count_of(len(self.centre))} ({centre})")
        if (card := self.tops[self.seat]) is not None and not self.ending:
            lines.append(f"Your top card: {pack.names[card]}")
            lines += [f"  {stat_name(stat)}: {text}" for stat, text in zip(pack.stats, pack.printed[card], strict=True)]
            if self.terms.partnerships:
                partners = [pack.names[partner] for partner in sorted(pack.partners(card))]
                lines.append(f"  Partners: {and_list(partners, 12) or 'none'}")
        return lines


def view_of(state: "TrumpsState", seat: int) -> TrumpsView:
    """T5, T6: a player sees their own top card, and whatever has been shown."""
    tops, played = [], []
    for owner, pile in enumerate(state.piles):
        unplayed = state.unplayed[owner]
        known = not unplayed or owner == seat or owner == state.face_up or state.asked is not None
        tops.append(pile[0] if pile and known else None)
        # From the bottom, so that a huge pile costs no more than its played cards.
        played.append(tuple(islice(reversed(pile), len(pile) - unplayed))[::-1] if unplayed else tuple(pile))
    return TrumpsView(
        state.terms, seat, tuple(tops), tuple(played), tuple(state.unplayed), tuple(state.centre), state.to_move,
        state.attacker, state.asked, state.ban, state.face_up, state.withholds, state.turns, state.ending,
        state.winners,
    )  # fmt: skip
