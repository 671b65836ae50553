"""Trumps with its cards, players and options settled, and its events and moves in words."""

from collections.abc import Sequence

from rules_engine.core import Choice, Event, Message, Table, first_few
from rules_engine.trumps.state import TrumpsState
from rules_engine.trumps.terms import STEAL, SURRENDER, WITHHOLD, TrumpsTerms
from rules_engine.trumps.words import WORDS, stat_name

_WITH_CENTRE = {"win": "win_centre", "withhold": "withhold_centre", "whole_pack": "whole_pack_centre"}
_OFFERS = {STEAL: "may_steal", WITHHOLD: "may_withhold", SURRENDER: "may_surrender"}


class TrumpsTable(Table):
    def __init__(self, terms: TrumpsTerms) -> None:
        options = {name: getattr(terms, name) for name in ("partnerships", "steal_after_win", "max_rounds")}
        super().__init__(terms.players, options)
        self.terms, self._pack = terms, terms.pack

    def start(self, *, events: bool = False) -> TrumpsState:
        return TrumpsState(self.terms, events=events)

    def card_name(self, card_id: str) -> str:
        return self._pack.names[self._pack.by_id[card_id]]

    def narrate(self, event: Event, names: Sequence[str]) -> Message:
        said, cards = self.named(event, names), [self.card_name(card) for card in event.cards]
        said |= dict(zip(("mine", "theirs"), cards, strict=False), others=first_few(cards[1:]))
        said["seats"] = first_few([names[seat] for seat in event.seats])
        if event.kind == "deal":
            shares = zip(names, event.items("sizes"), strict=False)
            said["shares"] = first_few([WORDS("share", seat=name, count=size) for name, size in shares])
        elif event.kind == "choose":
            shown = zip(event.seats, cards, event.items("printed"), strict=True)
            said["shown"] = [WORDS("shown", seat=names[seat], card=card, value=value) for seat, card, value in shown]
            said["stat"] = stat_name(self._pack.stats[self.terms.stat_of[f"choose {said['stat']}"]])
        return WORDS(_WITH_CENTRE.get(event.kind, event.kind) if said.get("centre") else event.kind, **said)

    def choice(self, state: TrumpsState, move: str) -> Choice:
        pack, card = self._pack, state.piles[state.to_move][0]
        if move in _OFFERS:
            return Choice(move, WORDS(_OFFERS[move], card=pack.names[card]), pack.ids[card])
        stat = self.terms.stat_of[move]
        return Choice(
            move, WORDS("value", stat=stat_name(pack.stats[stat]), value=pack.printed[card][stat]), pack.ids[card]
        )
