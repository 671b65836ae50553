"""Rumble with its cards, seats and options settled."""

from collections.abc import Collection, Iterable, Sequence

from rules_engine.core import Choice, Event, Message, SetupError, Table, tell_apart
from rules_engine.rumble.cards.decklist import breaches
from rules_engine.rumble.cards.model import CardSet
from rules_engine.rumble.engine import move_syntax, set_up
from rules_engine.rumble.engine.card_index import CardIndex
from rules_engine.rumble.engine.player import PlayerZones
from rules_engine.rumble.engine.state import RumbleState, RumbleTerms
from rules_engine.rumble.engine.timing import Reversing
from rules_engine.rumble.formats.battle_royal import BATTLE_ROYAL
from rules_engine.rumble.formats.multiplayer import MULTIPLAYER
from rules_engine.rumble.formats.overrides import rules_in
from rules_engine.rumble.formats.royal_rumble import ROYAL_RUMBLE
from rules_engine.rumble.formats.singles import SINGLES
from rules_engine.rumble.options import MATCHES, MatchOptions
from rules_engine.rumble.rules import RULES
from rules_engine.rumble.text import menus, narration
from rules_engine.rumble.text.digest import BIG_TABLE, digest
from rules_engine.rumble.view import view_of

_FORMATS = dict(zip(MATCHES, (SINGLES, MULTIPLAYER, BATTLE_ROYAL, ROYAL_RUMBLE), strict=True))


class RumbleTable(Table):
    def __init__(self, card_set: CardSet, seats: tuple[str, ...], options: MatchOptions) -> None:
        """`options` are settled. Raises SetupError if a seat's deck is not legal."""
        if not seats:
            raise SetupError("The set has no Superstar with a deck list, so nobody can take a seat.", RULES["S1"])
        self.cards = cards = card_set.cards
        for superstar in dict.fromkeys(seats):
            for breach in breaches(cards[superstar], card_set.decks[superstar], cards):
                raise SetupError(breach.why, RULES["S1"])
        names = tell_apart([cards[seat].name for seat in seats], by_seat=True)
        super().__init__(len(seats), options._asdict(), seats, names)
        self.terms = RumbleTerms(
            cards,
            CardIndex(cards),
            superstars=tuple(cards[seat] for seat in seats),
            arsenals=tuple(tuple(card_set.listed(seat, pre_match=False)) for seat in seats),
            pre_match=tuple(tuple(card_set.listed(seat, pre_match=True)) for seat in seats),
            sides=tuple(map(options.teams.index, options.teams) if options.teams else range(len(seats))),
            options=options,
            format=_FORMATS[options.match],
            rules=rules_in(options.match, options.win, options.shared_fortitude),
            view_of=view_of,
        )

    def start(self, *, events: bool = False) -> RumbleState:
        players = [PlayerZones(*deck) for deck in zip(self.terms.arsenals, self.terms.pre_match, strict=True)]
        state = RumbleState(self.terms, players, events)
        set_up.start(state)
        return state

    def card_name(self, card_id: str) -> str:
        return self.cards[card_id].name

    def card_played(self, move: str) -> str | None:
        return move_syntax.card_played(move)

    def order_drawn(self, move: str) -> tuple[int, ...]:
        return tuple(map(int, move.split()[1:])) if move.startswith("order ") else ()

    def narrate(self, event: Event, names: Sequence[str]) -> Message | None:
        return narration.narrate(event, self.named(event, names), self.cards, names)

    def digest(self, events: Sequence[Event], people: Collection[int]) -> Iterable[Event | Message]:
        return digest(events, people, self.names, self.card_name) if self.players >= BIG_TABLE else events

    def is_known_to_pass(self, state: RumbleState) -> bool:
        """S2: deck lists are open, so all know a player's Pre-match cards, and what their hand and Arsenal hold."""
        player, play = state.players[state.to_move], state.current
        if not (isinstance(state.question, Reversing) and play):
            return isinstance(state.question, set_up.PreMatch) and state.legal_moves() == ["pass"]
        reversals = filter(None, (self.cards[card].reversal for card in (*player.hand, *player.arsenal)))
        kinds = ("ace",) if play.ace else play.mode.kinds
        return not player.hand or "hand" in play.barred or all(mode.stops_kinds.isdisjoint(kinds) for mode in reversals)

    def choice(self, state: RumbleState, move: str) -> Choice:
        return menus.choice(state, move, self.names)
