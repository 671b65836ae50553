"""Reading a position as numbers, from one seat. This is where bots are kept from what their seat cannot know.

A probe is a form and a place, as JSON values: `["size", "player", "hand", 1]` is the size of the next player's hand.
The forms `cards`, `top` and `bottom` give a mask of the cards there that the seat knows. The others give a number.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import compress
from typing import Any

from rules_engine.language.bots.cards import CardFacts
from rules_engine.language.machine import SEVERAL, Machine
from rules_engine.language.narration import knowers
from rules_engine.language.outline import PILE
from rules_engine.language.setting import Setting
from rules_engine.language.values import NUMBERS, CardCopy, Player, Value

Probe = tuple[Any, ...]
Reader = Callable[[Machine, int], Any]  # given a machine and a seat
CARD_FORMS = ("cards", "top", "bottom")
# What the seat and its rivals own, seen or not: only for judging a game that is imagined, or played for practice.
HOLDINGS: Sequence[Probe] = (("cards", "owned", True), ("cards", "owned", False))
_MOST_PROBES, _MOST_WORDS = 150, 5
_MOST_ROLES = 10


def as_number(value: Value) -> float:
    """A list counts as its length, and any other value as whether it is there."""
    if isinstance(value, NUMBERS):
        return float(value)
    return float(len(value) if isinstance(value, tuple) else bool(value))


class Probes:
    def __init__(self, setting: Setting, facts: CardFacts) -> None:
        self.setting, self.facts, self.seats = setting, facts, range(len(setting.players))

    def candidates(self, samples: Sequence[tuple[Machine, int]], of_pick: bool) -> list[Probe]:
        """The probes that suit these positions, with the likeliest to matter first. `of_pick` adds the pick's own."""
        outline, count = self.setting.outline, len(self.seats)
        places: list[Probe] = [("turns",), *[("player", name, 0) for name in outline.player]]
        places += [("shared", name) for name in outline.shared]
        if of_pick:
            frames = {(number, pc): len(saved) for m, _ in samples for number, _, _, pc, saved in m.frames}
            places += [("unseen",), ("picked",), ("options",)]
            places += [("local", *frame, at) for frame, size in frames.items() for at in range(-1, size)]
        places += [("rivals", name) for name in outline.player if count > 2]
        offsets = [offset for offset in dict.fromkeys([1, count - 1, count // 2]) if 0 < offset < count]
        places += [("player", name, offset) for offset in offsets for name in outline.player]
        places.append(("seat",))
        return [(form, *place) for place in places for form in self._forms(place, samples)][:_MOST_PROBES]

    def _forms(self, place: Probe, samples: Sequence[tuple[Machine, int]]) -> Iterator[str]:
        if place[0] == "unseen":
            yield "cards"
        elif self._is_pile(place):
            yield from ("size", "cards")
            if place[0] != "rivals" and self._slots(place)[0] not in self.setting.hands:
                yield from ("top", "bottom") if place[0] == "shared" else ("top",)
        elif place[0] == "rivals":
            yield "number"
        else:
            read = self._value(place)
            values = [value for m, seat in samples if (value := read(m, seat))]
            yield "number"
            words = dict.fromkeys(value for value in values if isinstance(value, str))
            yield from [f"is {word}" for word in words][:_MOST_WORDS]
            if any(isinstance(value, Player) for value in values):
                yield from (f"seat {offset}" for offset in self.seats[:_MOST_WORDS])
            if place[0] not in ("turns", "seat") and values:
                if all(isinstance(value, CardCopy | tuple) or value in self.facts.named for value in values):
                    yield "cards"

    def _is_pile(self, place: Probe) -> bool:
        declared = self.setting.outline.shared if place[0] == "shared" else self.setting.outline.player
        return place[0] in ("shared", "player", "rivals") and declared[place[1]].kind == PILE

    def _slots(self, place: Probe) -> list[int]:
        """By the seat that is looking."""
        setting = self.setting
        if place[0] == "shared":
            return [setting.slot(place[1])] * len(self.seats)
        return [setting.slot(place[1], setting.players[(seat + place[2]) % len(self.seats)]) for seat in self.seats]

    def _value(self, place: Probe) -> Reader:
        """What lies at a place, hidden cards and all."""
        match place:
            case ("turns",):
                return lambda m, seat: m.turns
            case ("seat",):
                return lambda m, seat: seat
            case ("options",):
                return lambda m, seat: m.pick.options if m.pick else ()
            case ("picked",):
                return lambda m, seat: m.pick.picked if m.pick and m.pick.kind == SEVERAL else ()
            case ("local", function, block, at):

                def local(m: Machine, seat: int) -> Value:
                    for number, _, _, pc, saved in m.frames:
                        if number == function and pc == block:
                            return at < 0 or (saved[at] if at < len(saved) else None)  # -1: is this call under way?
                    return None

                return local
        slots = self._slots(place)
        return lambda m, seat: m.slots[slots[seat]]

    def reader(self, probe: Probe) -> Reader:
        form, place = probe[0], probe[1:]
        if place[0] == "rivals":
            each = [self.reader((form, "player", place[1], offset)) for offset in self.seats[1:]]
            join: Callable[[list[Any]], Any] = sum if self._is_pile(place) and form == "cards" else max
            return lambda m, seat: join([read(m, seat) for read in each])
        if place[0] == "unseen":
            bits = list(self.facts.bit.values())
            whole = sum(bits)
            return lambda m, seat: whole - sum(compress(bits, map((1 << seat).__and__, m.known)))
        if place[0] == "owned":
            owners = [(slot, self.setting.slots[slot].seat) for slot in self.setting.piles]
            piles = [[s for s, by in owners if by is not None and (by == seat) == place[1]] for seat in self.seats]
            return lambda m, seat: self.facts.mask([card for slot in piles[seat] for card in m.slots[slot]])
        if self._is_pile(place):
            return self._pile_reader(form, self._slots(place))
        read, (verb, _, word) = self._value(place), form.partition(" ")
        if verb == "cards":
            return lambda m, seat: self._known(m, seat, read(m, seat))
        if verb == "is":
            return lambda m, seat: read(m, seat) == word
        if verb == "seat":
            return lambda m, seat: read(m, seat) is m.players[(seat + int(word)) % len(m.players)]
        return lambda m, seat: value if type(value := read(m, seat)) is int else as_number(value)

    def _pile_reader(self, form: str, slots: Sequence[int]) -> Reader:
        if form == "size":
            return lambda m, seat: len(m.slots[slots[seat]])
        bit = self.facts.bit
        part = {"cards": slice(None), "top": slice(-1, None), "bottom": slice(1)}[form]
        if self.setting.seen_by[slots[0]] & 1:
            return lambda m, seat: sum(map(bit.__getitem__, m.slots[slots[seat]][part]))
        return lambda m, seat: sum([bit[c] for c in m.slots[slots[seat]][part] if m.known[c.index] >> seat & 1])

    def _known(self, m: Machine, seat: int, value: Value) -> int:
        """The cards that a value holds or names, as far as the seat knows them."""
        if not isinstance(value, CardCopy | tuple):
            return self.facts.named.get(value, 0)
        mask = 0
        for item in value[:100] if isinstance(value, tuple) else (value,):
            if isinstance(item, CardCopy) and knowers(m, item) >> seat & 1:
                mask |= 1 << item.index
        return mask

    def measures(self, probe: Probe, seen: Sequence[Any]) -> list[str]:
        """The ways to make a number of what a probe gives, of which `seen` are samples."""
        if probe[0] not in CARD_FORMS:
            return ["plain"]
        columns = self.facts.columns
        totals = [f"total {name}" for name in columns["numbers"]]
        if probe[1] == "owned":
            return ["count", *totals]
        is_own = probe[:2] == ("cards", "player") and probe[3] == 0
        sets = [f"set {name}" for name in (*columns["groups"], *columns["ranks"][:1]) if is_own]
        # A pile that is always of one card, or of two, may be the seat's role or goal: then its very cards matter.
        is_small = is_own and set(map(int.bit_count, seen)) in ({1}, {2})
        held = [card for card, copies in self.facts.by_id.items() if is_small and any(map(copies.__and__, seen))]
        return ["count", *totals[:2], *sets, *[f"has {card}" for card in held if len(held) <= _MOST_ROLES]]

    def measure(self, name: str) -> Callable[[Any], float]:
        verb, _, column = name.partition(" ")
        if verb == "has":
            copies = self.facts.by_id.get(column, 0)
            return lambda mask: (mask & copies).bit_count()
        if column:
            return self.facts.total(column) if verb == "total" else self.facts.largest_set(column)
        return int.bit_count if verb == "count" else float
