"""What one seat knows. Cards move only after all have seen them, so only cards that lie as dealt can be hidden."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from rules_engine.core import CHANCE, Pile, Rng, Scene, SceneCounter, SeenCard, State, View, first_few
from rules_engine.trumps.terms import TrumpsTerms
from rules_engine.trumps.words import WORDS, stat_name


@dataclass(frozen=True, slots=True)
class TrumpsView(View):
    """A pile is its `unplayed` cards, then its `played` ones. The fields after `played` are the state's own."""

    terms: TrumpsTerms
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
    deal: Callable[["TrumpsView", Rng], State] = field(compare=False)  # the engine's, which knows how to make a state

    def size(self, seat: int) -> int:
        return self.unplayed[seat] + len(self.played[seat])

    def seen(self) -> list[int]:
        """Every card whose place this seat knows."""
        cards = [top for top, unplayed in zip(self.tops, self.unplayed, strict=True) if unplayed and top is not None]
        for played in (*self.played, self.centre):
            cards += played
        return cards

    def sample(self, rng: Rng) -> State:
        return self.deal(self, rng)

    def scene(self, names: Sequence[str]) -> Scene:
        """What lies on the table now. Remembering the cards that went under is left to the player."""
        if self.to_move == CHANCE:
            return Scene(self.seat, [Pile(WORDS("pack"), None, self.terms.pack.size)])
        piles = [self._pile(seat) for seat in range(self.terms.players) if self.size(seat)]
        if self.centre:
            piles.append(Pile(WORDS("centre"), None, len(self.centre), self._seen(self.centre), WORDS("in_centre")))
        out = [SceneCounter(WORDS("is_out"), seat) for seat in range(self.terms.players) if not self.size(seat)]
        notes = [] if self.ending else [WORDS("round", round=self.turns + 1, seat=names[self.attacker])]
        return Scene(self.seat, piles, out, notes)

    def _pile(self, seat: int) -> Pile:
        pack, top = self.terms.pack, self.tops[seat]
        if top is None or self.ending or (seat not in (self.seat, self.face_up) and self.asked is None):
            return Pile(WORDS("pile"), seat, self.size(seat))
        if seat != self.seat:
            return Pile(WORDS("pile"), seat, self.size(seat), self._seen([top]), WORDS("showing"))
        printed = zip(pack.stats, pack.printed[top], strict=True)
        about = WORDS(
            "about_partners" if self.terms.partnerships else "about",
            values=[WORDS("value", stat=stat_name(stat), value=text) for stat, text in printed],
            partners=first_few([pack.names[each] for each in sorted(pack.partners(top))], 12) or WORDS("no_partners"),
        )
        card = SeenCard(pack.ids[top], pack.names[top], about)
        return Pile(WORDS("pile"), seat, self.size(seat), (card,), WORDS("your_card"), is_hand=True)

    def _seen(self, cards: Iterable[int]) -> tuple[SeenCard, ...]:
        return tuple(SeenCard(self.terms.pack.ids[card], self.terms.pack.names[card]) for card in cards)
