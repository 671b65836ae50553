"""All that is fixed for a table: its cards and players, and what each slot of a Machine holds."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from rules_engine.language.addresses import Addresses
from rules_engine.language.effects import Effects
from rules_engine.language.outline import OPTION, PILE, Declared, Outline
from rules_engine.language.snapshot import CardRow
from rules_engine.language.values import CardCopy, Player, Value

BOX = 0  # the slot of the box, which is declared before all else


class Slot(NamedTuple):
    name: str
    kind: str  # PILE, VARIABLE or OPTION
    seat: int | None = None  # the player whose it is
    card: int | None = None  # the index of the copy whose it is


class Setting:
    """The shared slots come first, then each player's, then each card's."""

    def __init__(
        self,
        outline: Outline,
        addresses: Addresses,
        rows: Sequence[CardRow],
        effects: Effects,
        functions: Sequence[Callable[..., Any]],
        rule_ids: Sequence[str],
        names: Sequence[str],
    ) -> None:
        self.outline, self.addresses, self.functions, self.rule_ids = outline, addresses, functions, rule_ids
        self.everyone = (1 << len(names)) - 1
        self.slots: list[Slot] = []
        self.seen_by: list[int] = []  # by slot: the mask of the seats that see a pile
        self.players = tuple(Player(seat, name) for seat, name in enumerate(names))
        for name, declared in outline.shared.items():
            self._add(Slot(name, declared.kind), declared)
        for player in self.players:
            setattr(player, addresses.constant["seat"], player.seat)
            setattr(player, addresses.constant["next"], self.players[(player.seat + 1) % len(names)])
            for name, declared in outline.player.items():
                setattr(player, addresses.slot[name], self._add(Slot(name, declared.kind, player.seat), declared))
        self.first_card_slot = len(self.slots)
        copies = [row for row in rows for _ in range(row.count)]
        self.cards = tuple(CardCopy(index, row.id, row.name) for index, row in enumerate(copies))
        for card, row in zip(self.cards, copies, strict=True):
            for name, cell in row.cells.items():
                setattr(card, addresses.constant[name], cell)
            for name, declared in outline.card.items():
                setattr(card, addresses.slot[name], self._add(Slot(name, declared.kind, None, card.index), declared))
        self.longest_id = max((len(row.id) for row in rows), default=0)
        self.has_copies = any(row.count > 1 for row in rows)
        self.piles = [slot for slot, each in enumerate(self.slots) if each.kind == PILE]
        self.variables = [slot for slot, each in enumerate(self.slots) if each.kind not in (PILE, OPTION)]
        self.hands = frozenset(slot for slot in self.piles if 0 < self.seen_by[slot] < self.everyone)
        self.blank = [() if slot.kind == PILE else None for slot in self.slots]
        self.calls = {
            column: {
                card_id: tuple((addresses.function[call.function], call.arguments) for call in calls)
                for card_id, calls in cells.items()
            }
            for column, cells in effects.items()
        }

    def _add(self, slot: Slot, declared: Declared) -> int:
        own = 0 if slot.seat is None else 1 << slot.seat
        self.seen_by.append({"open": self.everyone, "owner": own}.get(declared.value, 0) if slot.kind == PILE else 0)
        self.slots.append(slot)
        return len(self.slots) - 1

    def slot(self, name: str, owner: Player | CardCopy | None = None) -> int:
        """The slot of a shared name, or of a player's or a card's."""
        return self.addresses.shared[name] if owner is None else int(getattr(owner, self.addresses.slot[name]))

    def card_slots(self, card: CardCopy) -> slice:
        start = self.first_card_slot + card.index * len(self.outline.card)
        return slice(start, start + len(self.outline.card))

    def first_values(self, options: Mapping[str, Value]) -> list[Value]:
        values: list[Value] = self.blank[:]
        for name, value in {**options, "box": self.cards}.items():
            values[self.addresses.shared[name]] = value
        return values
