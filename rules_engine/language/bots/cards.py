"""What bots can tell about a card from its cells. A set of cards is a bit mask, with a bit for each copy."""

from collections.abc import Callable, Iterable, Sequence
from statistics import fmean, pstdev
from typing import NamedTuple, TypedDict

from rules_engine.language.program import Program
from rules_engine.language.setting import Setting
from rules_engine.language.snapshot import NUMBER, OWN_COLUMNS
from rules_engine.language.values import NUMBERS, CardCopy, Value

Traits = Sequence[tuple[str, float]]  # named amounts, each of about 1
_MOST_NUMBERS, _MOST_GROUPS, _FEW_CARDS = 10, 3, 30


class CardColumns(TypedDict):
    """The columns that bots attend to. It is kept with what they learn, which so holds for tuned cards too."""

    numbers: dict[str, list[float]]  # each one's mean and spread; the most varied comes first
    ranks: list[str]  # the numbers that are varied enough to compare cards by
    groups: list[str]  # columns of words that several cards share, such as a suit


class OptionFacts(NamedTuple):
    traits: Traits
    kin: Sequence[int]  # for each relation, the cards that it holds with: the same card, the same suit, a higher rank…
    gates: Traits  # the few traits that may change what a relation is worth


def _cells(program: Program) -> dict[str, dict[str, Value]]:
    """By card id: the cells that the rules read, and how much the card does of each effect that it has."""
    read = program.columns_used - {*OWN_COLUMNS, *program.effects}
    cells: dict[str, dict[str, Value]]
    cells = {row.id: {name: row.cells[name] for name in sorted(read)} for row in program.source.rows}
    for column, by_card in program.effects.items():
        for card, calls in by_card.items():
            for function, given, _ in calls:
                name = " ".join([f"{column}:{function}", *[each for each in given if isinstance(each, str)]])
                amount = next((each for each in given if isinstance(each, NUMBERS)), 1)
                cells[card][name] = cells[card].get(name, 0) + amount
    return cells


def choose_columns(program: Program) -> CardColumns:
    rows, kinds = list(_cells(program).values()), program.source.columns
    values = {name: [row.get(name, 0) for row in rows] for name in {name: 0 for row in rows for name in row}}
    variety = {name: len(set(column)) for name, column in values.items()}
    varied = sorted(
        (name for name in values if variety[name] > 1), key=lambda name: (name not in kinds, -variety[name])
    )
    numbers = [name for name in varied if kinds.get(name, NUMBER) == NUMBER][:_MOST_NUMBERS]
    groups = [name for name in varied if kinds.get(name, NUMBER) != NUMBER and variety[name] < len(rows)]
    return {
        "numbers": {name: [fmean(values[name]), pstdev(map(float, values[name])) or 1.0] for name in numbers},
        "ranks": [name for at, name in enumerate(numbers[:2]) if name in kinds and variety[name] > 2 + 2 * at],
        "groups": groups[-_MOST_GROUPS:],
    }


class CardFacts:
    def __init__(self, program: Program, setting: Setting, columns: CardColumns) -> None:
        self.columns, self.cards = columns, setting.cards
        self.bit = {card: 1 << card.index for card in self.cards}
        self._cells = _cells(program)
        self._is_plain_pack = len(self._cells) > _FEW_CARDS and not program.effects and bool(columns["ranks"])
        self._by_value = {
            name: self._split(lambda card, name=name: self._cells[card.id].get(name, 0))  # type: ignore[misc]
            for name in (*columns["numbers"], *columns["groups"])
        }
        self.by_id = self._split(lambda card: card.id)
        # The cards that a word or a number stands for, as "hearts" or 8 may.
        self.named: dict[Value, int] = self._split(lambda card: card.name) | self.by_id
        for name in (*columns["ranks"][:1], *columns["groups"]):
            self.named |= self._by_value[name]
        self.relations = 1 + len(columns["groups"]) + len(columns["ranks"])
        self.relations += 1 + len(columns["groups"]) if columns["ranks"] else 0
        self._facts: dict[int, OptionFacts] = {}

    def _split(self, key: Callable[[CardCopy], Value]) -> dict[Value, int]:
        masks: dict[Value, int] = {}
        for card, bit in self.bit.items():
            masks[key(card)] = masks.get(key(card), 0) | bit
        return masks

    def mask(self, cards: Iterable[CardCopy]) -> int:
        return sum(map(self.bit.__getitem__, cards))

    def total(self, column: str) -> Callable[[int], float]:
        """A function that adds up a column over a mask, one binary digit at a time, to a 127th of its range."""
        by_value = self._by_value[column]
        least, most = min(by_value, default=0), max(by_value, default=0)
        step = 1 if most - least < 128 and all(type(value) is int for value in by_value) else (most - least) / 127 or 1
        planes = [(float(least), sum(by_value.values()))]
        for digit in range(7):
            cards = sum(mask for value, mask in by_value.items() if round((value - least) / step) >> digit & 1)
            planes.append((float(step * 2**digit), cards))
        planes = [(worth, cards) for worth, cards in planes if worth and cards]
        return lambda mask: sum([worth * (mask & cards).bit_count() for worth, cards in planes])

    def largest_set(self, column: str) -> Callable[[int], float]:
        """A function that gives the most cards of a mask that share a value of this column."""
        sets = [cards for cards in self._by_value[column].values() if cards & (cards - 1)][:20]
        return lambda mask: max([(mask & cards).bit_count() for cards in sets], default=0)

    def of(self, index: int) -> OptionFacts:
        """The facts of the card with this index."""
        if index not in self._facts:
            self._facts[index] = self._describe(self.cards[index])
        return self._facts[index]

    def _describe(self, card: CardCopy) -> OptionFacts:
        cells, ranks, groups = self._cells[card.id], self.columns["ranks"], self.columns["groups"]
        amounts = []
        for name, (mean, spread) in self.columns["numbers"].items():
            if cell := cells.get(name, 0):
                amounts.append((name, max(-3.0, min(3.0, (float(cell) - mean * (name in ranks)) / spread))))
            elif name in ranks:
                amounts.append((name, max(-3.0, min(3.0, -mean / spread))))
        # In a pack of suits and ranks there are too many cards to learn one by one.
        label = f"{ranks[0]}={cells[ranks[0]]}" if self._is_plain_pack else f"card {card.id}"
        traits = [(label, 1.0), *amounts, *[(f"{name}={cells[name]}", 0.7) for name in groups]]
        traits += [(f"{name}²", amount * amount / 2) for name, amount in amounts[:1] if name in ranks]
        others = ~self.bit[card]
        same = [self._by_value[name][cells[name]] & others for name in (*groups, *ranks[:1])]
        higher = [sum(mask for value, mask in self._by_value[name].items() if value > cells[name]) for name in ranks]
        kin = [self.by_id[card.id], *same, *higher, *[suit & higher[0] for suit in same[: len(groups)] if ranks]]
        return OptionFacts(traits, kin, [("card", 1.0), *[(name, amount / 2) for name, amount in amounts[:2]]])
