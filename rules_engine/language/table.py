"""A rules game that is ready to start, and its events and moves in words."""

from collections.abc import Sequence

from rules_engine import OpenMapping
from rules_engine.core import COMMON, Choice, Event, Message, Table, first_few
from rules_engine.core.messages import Argument
from rules_engine.language.machine import Coverage
from rules_engine.language.narration import WORDS, say, slot_name
from rules_engine.language.options import as_value
from rules_engine.language.outline import MAX_MOVES
from rules_engine.language.picks import NO_MORE
from rules_engine.language.program import Program
from rules_engine.language.state import RulesState, RulesTerms
from rules_engine.language.values import CardCopy, Player
from rules_engine.words import capital


class RulesTable(Table):
    words = WORDS

    def __init__(self, program: Program, players: int, options: OpenMapping) -> None:
        super().__init__(players, options)
        values = {name: as_value(value) for name, value in options.items()}
        self.terms = RulesTerms(program, program.setting(self.names), options, values, options[MAX_MOVES])
        self.is_cooperative = program.is_cooperative
        self._names = {row.id: row.name for row in program.source.rows}

    def start(self, *, events: bool = False, coverage: Coverage | None = None) -> RulesState:
        """It runs the rules as far as the first move, so it may raise RulesError."""
        return RulesState(self.terms, events, coverage)

    def card_name(self, card_id: str) -> str:
        return self._names[card_id]

    def card_played(self, move: str) -> str | None:
        """The card that a pick takes, for whatever purpose."""
        return next((name for name in (move, move.rpartition("#")[0]) if name in self._names), None)

    def narrate(self, event: Event, names: Sequence[str]) -> Message:
        said = self.named(event, names)
        copies = {card: event.cards.count(card) for card in dict.fromkeys(event.cards[:1000])}
        cards: list[Argument] = [
            COMMON("copies", card=self._names[card], count=count) if count > 1 else self._names[card]
            for card, count in copies.items()
        ]
        count = event.facts.get("count", len(event.cards))
        said["what"] = first_few(cards, 16) if 0 < len(cards) <= 16 else WORDS("cards", count=count)
        if event.kind == "do":
            calls = self.terms.program.effects[str(event.facts["column"])][event.cards[0]]
            said["text"] = " ".join(call.text for call in calls)
        elif event.target is not None:
            said["value"] = names[event.target]
        return WORDS(event.kind, **said)

    def tell(self, event: Event, names: Sequence[str]) -> str:
        text = super().tell(event, names)
        return capital(text)

    def choice(self, state: RulesState, move: str) -> Choice:
        m = state.machine
        option = m.menu[move]
        if isinstance(option, Player):
            return Choice(move, say(m, option, 0), None, option.seat)
        if not isinstance(option, CardCopy):
            return Choice(move, WORDS("done") if option is NO_MORE else say(m, option, 0))
        label, slot = say(m, option, 0), m.where[option.index]
        if about := state.view(state.to_move).about(option):
            label = WORDS("card_about", card=label, about=about)
        if len({m.where[each.index] for each in m.menu.values() if isinstance(each, CardCopy)}) > 1:
            label = WORDS("card_in", card=label, pile=slot_name(m, slot))
        return Choice(move, label, option.id)
