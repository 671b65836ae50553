"""What one seat knows of a rules game: for bots, and as a scene."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules_engine.core import Demonstration, Message, Pile, Rng, Scene, SceneCounter, SeenCard, State, View, as_typed
from rules_engine.language.machine import DONE, NO_RULE, SEVERAL, TOGETHER, Machine
from rules_engine.language.narration import WORDS, knowers, say, spaced
from rules_engine.language.picks import NO_MORE
from rules_engine.language.program import Program
from rules_engine.language.resampling import order_seen, resample
from rules_engine.language.setting import BOX
from rules_engine.language.snapshot import NUMBER, OWN_COLUMNS, WORD
from rules_engine.language.values import CardCopy, CardReplacer, Player, Value

AnyState = TypeVar("AnyState", bound=State)
HIDDEN = CardCopy(-1, "", "")  # stands for a card that the seat does not know
_FACTS = 6  # the most cells to list beside a card's name


@dataclass(frozen=True, slots=True)
class Question:
    """A pick, as the player who must make it sees it."""

    line: int
    options: Mapping[str, Value]  # by legal move: a CardCopy, Player, number or word; `done` gives the word "done"
    picked: tuple[Value, ...]  # so far, in a pick of several


class RulesView(View, Generic[AnyState]):
    """It keeps a copy of the machine to itself, and gives out only what `seat` knows."""

    __slots__ = ("_machine", "_state_of", "program", "record", "seat", "setting", "turns")

    def __init__(
        self,
        program: Program,
        machine: Machine,
        seat: int,
        state_of: Callable[[Machine], AnyState],
        record: Callable[[], Demonstration | None],
    ) -> None:
        self.program, self.setting, self.seat, self.turns = program, machine.setting, seat, machine.turns
        self._machine, self._state_of = machine, state_of
        self.record = record  # the true game so far, only to report a fault with

    def sample(self, rng: Rng) -> AnyState:
        return self._state_of(resample(self._machine, self.seat, rng))

    def unmasked(self) -> AnyState:
        """The true state, to read and not to play. It is for our own bots, which mask it as they read, for speed."""
        return self._state_of(self._machine)

    @property
    def question(self) -> Question | None:
        """None unless this seat is to pick."""
        pick = self._machine.pick
        if pick is None or pick.seat != self.seat:
            return None
        options = {move: DONE if option is NO_MORE else option for move, option in self._machine.menu.items()}
        return Question(pick.line, options, pick.picked if pick.kind == SEVERAL else ())

    def pile(self, slot: int) -> tuple[CardCopy, ...]:
        """One of `setting.piles`, from the bottom up, with HIDDEN for each card that the seat does not know."""
        m, bit = self._machine, 1 << self.seat
        if m.setting.seen_by[slot] & bit:
            return tuple(m.slots[slot])
        return tuple([card if m.known[card.index] & bit else HIDDEN for card in self._in_order(slot)])

    def _in_order(self, slot: int) -> Sequence[CardCopy]:
        m = self._machine
        cards: Sequence[CardCopy] = m.slots[slot]
        if slot in m.jumbled and not m.setting.seen_by[slot] >> self.seat & 1:
            return sorted(cards, key=lambda card: order_seen(m, card, self.seat))
        return cards

    def value(self, slot: int) -> Value:
        """The variable or option in a slot, with HIDDEN for each card that the seat does not know."""
        m = self._machine
        value, index = m.slots[slot], m.setting.slots[slot].card
        if index is not None and not m.known[index] >> self.seat & 1:
            seats, before = m.blind_marks.get(slot, (0, None))
            value = before if seats >> self.seat & 1 else value
        if not isinstance(value, CardCopy | tuple):
            return value
        return CardReplacer(lambda card: card if knowers(m, card) >> self.seat & 1 else HIDDEN)(value)

    def cell(self, card: CardCopy, column: str) -> Value:
        return getattr(card, self.setting.addresses.constant[column])

    def _facts(self) -> object:
        """All that the seat knows, in a form to compare."""
        m, setting = self._machine, self.setting
        pools: dict[int, Counter[str]] = {}
        places: list[object] = []
        for slot in setting.piles:
            places.append(slot)
            for card in self._in_order(slot):
                if m.known[card.index] >> self.seat & 1:
                    places.append((card.id, *map(self.plain, m.slots[setting.card_slots(card)])))
                else:
                    pools.setdefault(pool := m.pools[self.seat][card.index], Counter())[card.id] += 1
                    places.append([list(pools).index(pool)])
        values = [self.plain(m.slots[slot]) for slot in setting.variables if slot < setting.first_card_slot]
        asked = self.question and (self.question.line, list(self.question.options), self.plain(self.question.picked))
        return self.seat, m.turns, m.pick and m.pick.seat, places, list(pools.values()), values, asked

    def plain(self, value: Value) -> object:
        """A value as this seat knows it, in a form to compare."""
        if isinstance(value, CardCopy):
            return [value.id if knowers(self._machine, value) >> self.seat & 1 else None]
        if isinstance(value, Player):
            return [value.seat]
        return tuple(map(self.plain, value)) if isinstance(value, tuple) else value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RulesView) and self._facts() == other._facts()

    def scene(self, names: Sequence[str]) -> Scene:
        setting = self.setting
        piles = [self._scene_pile(slot) for slot in setting.piles if slot != BOX or self._machine.slots[slot]]
        counters = [self._counter(slot) for slot in setting.variables if slot < setting.first_card_slot]
        return Scene(self.seat, piles, counters, list(self._notes(names)))

    def _scene_pile(self, slot: int) -> Pile:
        name, _, seat, _ = self.setting.slots[slot]
        cards = self.pile(slot)
        if not self.setting.seen_by[slot] >> self.seat & 1:
            heading = WORDS("known_in", name=spaced(name))
        else:
            heading = (
                WORDS("your_pile", name=spaced(name)) if seat == self.seat else as_typed(spaced(name).capitalize())
            )
        # Text lists each card of a pile on a line of its own if it has an `about`, which suits only a short pile.
        in_full = slot in self.setting.hands or len({card.id for card in cards}) <= 8
        seen = tuple(
            SeenCard(card.id, card.name, self.about(card) if in_full else None)
            for card in reversed(cards)
            if card is not HIDDEN
        )
        return Pile(as_typed(spaced(name)), seat, len(cards), seen, heading, slot in self.setting.hands)

    def about(self, card: CardCopy) -> Message | None:
        """A known card's short cells, its variables and its effect text."""
        program, m = self.program, self._machine
        facts = [
            WORDS("variable", name=spaced(name), value=say(m, cell, 0))
            for name, kind in program.source.columns.items()
            if name not in (*OWN_COLUMNS, *program.effects) and name in program.columns_used
            if (cell := self.cell(card, name)) != "" and (kind == NUMBER or (kind == WORD and len(cell) <= 20))
        ][:_FACTS]
        for name in program.outline.card:
            if value := m.slots[self.setting.slot(name, card)]:
                facts.append(WORDS("variable", name=spaced(name), value=say(m, value, 1 << self.seat)))
        text = " ".join(call.text for cells in program.effects.values() for call in cells[card.id])
        if not facts:
            return as_typed(f"({text})") if text else None
        return WORDS("about_text", facts=facts, text=text) if text else WORDS("about", facts=facts)

    def _counter(self, slot: int) -> SceneCounter:
        m = self._machine
        name, _, seat, _ = self.setting.slots[slot]
        if type(value := m.slots[slot]) is int:
            return SceneCounter(as_typed(spaced(name)), seat, value)
        return SceneCounter(WORDS("variable_is", name=spaced(name), value=say(m, value, 1 << self.seat)), seat)

    def _notes(self, names: Sequence[str]) -> Iterator[Message]:
        m, pick = self._machine, self._machine.pick
        if pick is None or pick.seat < 0:
            return
        if pick.seat != self.seat:
            yield WORDS("to_pick", seat=names[pick.seat])
            return
        if pick.rule != NO_RULE:
            yield WORDS("rule", id=self.program.rules[pick.rule].id, text=self.program.rules[pick.rule].text)
        if pick.kind == SEVERAL:
            key = "to_pick_exactly" if pick.least >= pick.most else "to_pick_several"
            yield WORDS(key, seat=names[pick.seat], least=max(pick.least, 0), most=pick.most)
        if pick.picked and pick.kind != TOGETHER:
            yield WORDS("so_far", value=say(m, pick.picked, 1 << self.seat))
