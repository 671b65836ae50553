"""A deck's make-up, which needs no rules: counts by category, curves of its numbers, and sample hands."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import floor, log10
from typing import NamedTuple

from pipeline.deck import header_words
from pipeline.deck.fields import column_key
from pipeline.deck.model import DeckCard, LoadedDeck
from pipeline.deck.quantity import Misread, parse_quantity
from pipeline.deck.query import narrowed
from pipeline.diagnostics import Report, UsageError, and_list, capital, did_you_mean, plural, quote
from pipeline.study.estimate import Estimate
from pipeline.study.section import Bars, Block, Cell, Curve, Hands, Listing, Section, Verdict
from rules_engine.core import Rng

_MOST_COMPONENTS, _MOST_COLUMNS, _MOST_VALUES, _MOST_BINS, _HANDS = 20, 12, 24, 12, 3
_UNCOUNTED = ("id", "name", "count", "text", "image", "back", "focus", "fit")
DrawCards = Callable[[Sequence[DeckCard]], Mapping[str, str]]  # gives each card's picture as a data URI, by id


@dataclass(frozen=True)
class MakeUpFlags:
    """What `balance` was told of the make-up. Any of them asks for it in place of games."""

    make_up: bool = False
    component: tuple[str, ...] = ()
    where: str | None = None
    cost: str | None = None
    hand: int | None = None

    @property
    def narrowing(self) -> str:
        parts = [f" of {and_list(self.component)}"] * bool(self.component) + [f" where {self.where}"] * bool(self.where)
        return f"It counts only the cards{''.join(parts)}." if parts else ""


class Numbers(NamedTuple):
    """A column of numbers. A card whose cell is blank, or is a word such as X, has no value."""

    label: str
    values: Mapping[str, Fraction]  # by card id


def makeup_sections(deck: LoadedDeck, flags: MakeUpFlags, seed: int, draw: DrawCards, report: Report) -> list[Section]:
    cards = narrowed(deck, flags.component, flags.where, report)
    owned = ((part, [card for card in cards if card.component == part.component]) for part in deck.components)
    piles = [_CountedCards(part, own, bool(deck.others)) for part, own in owned if own]
    if flags.cost and not any(pile.cost_key(flags.cost) for pile in piles):
        hint = did_you_mean(flags.cost, [key for pile in piles for key in pile.numbers], "name a column of numbers")
        raise UsageError(f"--cost: {quote(flags.cost)} is no column of numbers; {hint}")
    dealt = [pile for pile in piles if pile.part.settings.shape == "rectangle" and pile.size > (flags.hand or 5)]
    sections = [_totals(piles)]
    for pile in piles[:_MOST_COMPONENTS]:
        sections += [*pile.category_section(), *pile.curve_section(), *pile.cost_section(flags.cost)]
        if pile in (dealt or piles[:1]):
            sections.append(pile.hand_section(flags.hand or 5, seed, draw))
    return sections


def _number(value: float | Fraction) -> Estimate:
    return Estimate.exact(float(value), is_share=False)


def _shown(value: Fraction) -> str:
    return f"{float(value):,.15g}"


def _totals(piles: Sequence["_CountedCards"]) -> Section:
    rows: list[list[Cell]] = [[pile.part.label, _number(len(pile.cards)), _number(pile.size)] for pile in piles]
    each = f": {and_list([f'{pile.size:,} in {pile.part.label}' for pile in piles], 8)}" if piles[1:] else ""
    kinds, size = sum(len(pile.cards) for pile in piles), sum(pile.size for pile in piles)
    verdict = Verdict("note", f"The deck has {plural(size, 'piece')}, of {plural(kinds, 'design')}{each}.")
    how = "Exact." + f" The first {_MOST_COMPONENTS} components are drawn below." * (len(piles) > _MOST_COMPONENTS)
    block = Listing("Pieces", ["Component", "designs", "copies"], rows)
    return Section("pieces", "What is in the deck?", how, [block], [verdict])


class _CountedCards:
    """One component's cards, with their columns sorted into numbers and categories."""

    def __init__(self, part: LoadedDeck, cards: Sequence[DeckCard], is_one_of_many: bool) -> None:
        self.part, self.cards, self.size = part, cards, sum(card.count for card in cards)
        self._prefix = f"{part.label}: " if is_one_of_many else ""
        self.numbers: dict[str, Numbers] = {}
        self._categories: dict[str, dict[str, list[DeckCard]]] = {}
        labels = {key: header or key for key, header in part.origin.headers.items()}
        labels |= {stat.key: stat.label + f" ({stat.unit})" * bool(stat.unit) for stat in part.stats}
        labels |= {stat.key: f"{stat.label} (in)" for stat in part.stats if stat.unit == "ft-in"}
        skipped = {*_UNCOUNTED, *(column.key for column in part.columns if column.kind in ("small", "prose"))}
        for key, label in labels.items():
            if key == "count" or (key in skipped and key not in (*part.typed_fields, *cards[0].stats)):
                continue
            if values := self._read_numbers(key):
                self.numbers[key] = Numbers(label, values)
            elif groups := self._read_category(key):
                self._categories[label] = groups

    def _read_numbers(self, key: str) -> dict[str, Fraction]:
        """Nothing, unless most filled cells are numbers. Those in another unit than the commonest are left out."""
        if self.part.settings.fields.get(key, {}).get("type", "number") not in ("number", "integer"):
            return {}
        filled, units = [card for card in self.cards if card.cell(key)], dict[str, dict[str, Fraction]]()
        for card in filled:
            if (typed := card.stats.get(key, card.values.get(key))) is not None and not isinstance(typed, str | list):
                units.setdefault("", {})[card.id] = Fraction(str(typed * 1))
                continue
            with suppress(Misread):
                quantity = parse_quantity(card.cell(key), self.part.settings.decimal or ".")
                if abs(value := Fraction(quantity.value)) < 10**18:
                    units.setdefault(quantity.unit, {})[card.id] = value
        most: dict[str, Fraction] = max(units.values(), key=len) if units else {}
        return most if len(most) > 0.6 * len(filled) else {}

    def _read_category(self, key: str) -> dict[str, list[DeckCard]]:
        """The cards of each value, commonest first. Nothing, if hardly any two cards share one."""
        groups: dict[str, list[DeckCard]] = {}
        declared = self.part.settings.fields.get(key, {})
        for card in self.cards:
            typed = card.values.get(key)
            cell = ("yes" if typed else "no") if isinstance(typed, bool) else card.cell(key)
            items = typed if isinstance(typed, list) else [cell] if declared else cell.split(";")
            for item in [*dict.fromkeys(filter(None, (str(each).strip() for each in items)))] or ["(blank)"]:
                groups.setdefault(item, []).append(card)
        filled = [own for value, own in groups.items() if value != "(blank)"]
        is_shared = len(filled) <= 0.8 * sum(map(len, filled)) or "one_of" in declared
        if declared.get("type") == "card" or not (is_shared or header_words.plain_word(key) in header_words.TYPE):
            return {}
        return dict(sorted(groups.items(), key=lambda pair: -_copies(pair[1]))) if filled else {}

    def _title(self, words: str) -> str:
        return self._prefix + words if self._prefix else capital(words)

    def _section(
        self, key: str, title: str, how: str, blocks: Sequence[Block], verdicts: Sequence[Verdict] = ()
    ) -> Section:
        key += f"-{self.part.component}" * bool(self._prefix)
        return Section(key, self._title(title), how, blocks, verdicts)

    def _mean(self, column: Numbers, cards: Sequence[DeckCard]) -> Cell:
        if not (known := [card for card in cards if card.id in column.values]):
            return ""
        return _number(sum(column.values[card.id] * card.count for card in known) / Fraction(_copies(known)))

    def category_section(self) -> Iterator[Section]:
        blocks: list[Block] = []
        verdicts, numbers = [], list(self.numbers.values())[:6]
        for label, groups in list(self._categories.items())[:_MOST_COLUMNS]:
            shown = list(groups.items())
            if rest := shown[_MOST_VALUES:]:
                others = {card.id: card for _, own in rest for card in own}
                shown[_MOST_VALUES:] = [(f"({plural(len(rest), 'other')})", list(others.values()))]
            blocks.append(Bars(self._title(f"copies by {label}"), [(n, _number(_copies(own))) for n, own in shown]))
            rows: list[list[Cell]] = [
                [name, Estimate.exact(_copies(own) / self.size), *(self._mean(column, own) for column in numbers)]
                for name, own in shown
            ]
            headers = [label, "share", *(f"mean {column.label}" for column in numbers)]
            blocks.append(Listing(self._title(f"shares and means by {label}"), headers, rows))
            counts = and_list([f"{_copies(own):,} {name}" for name, own in groups.items()], 6)
            if len(groups) > 1:
                verdicts.append(Verdict("note", self._title(f"by {label}, there are {counts}.")))
        if blocks:
            how = f"Exact. Copies count, and a card counts under each item of a list.{_cut(len(self._categories))}"
            yield self._section("categories", "how many of each kind?", how, blocks, verdicts[:3])

    def curve_section(self) -> Iterator[Section]:
        blocks: list[Block] = []
        rows: list[list[Cell]] = []
        for column in list(self.numbers.values())[:_MOST_COLUMNS]:
            copies: Counter[Fraction] = Counter()
            for card in (card for card in self.cards if card.id in column.values):
                copies[column.values[card.id]] += card.count
            blocks.append(_curve(self._title(f"copies by {column.label}"), copies))
            ends, without = (_shown(min(copies)), _shown(max(copies))), _number(self.size - copies.total())
            rows.append([column.label, ends[0], self._mean(column, self.cards), ends[1], without])
        if blocks:
            blocks.append(Listing(self._title("numbers"), ["Column", "least", "mean", "most", "copies without"], rows))
            how = f"Exact. Copies count. A blank, or a word such as X, is left out.{_cut(len(self.numbers))}"
            yield self._section("curves", "how do the numbers run?", how, blocks)

    def cost_key(self, given: str | None) -> str | None:
        if given:
            key = column_key(given, self.part.origin, list(self.numbers))
            return key if key in self.numbers else None
        costs = {*header_words.COST, "price", "energy"}
        named = [key for key in self.numbers if costs.intersection(map(header_words.plain_word, key.split("_")))]
        return min(named, key=lambda key: "cost" not in key, default=None)

    def cost_section(self, given: str | None) -> Iterator[Section]:
        from pipeline.study.cost_outliers import METHOD, judge_costs  # it loads NumPy

        if key := self.cost_key(given):
            others = [column for other, column in self.numbers.items() if other != key][:_MOST_COLUMNS]
            blocks, verdicts = judge_costs(self.cards, self.numbers[key], others, self._title)
            yield self._section("outliers", "is any card an outlier for its cost?", METHOD, blocks, verdicts)
        elif len(self.numbers) > 1 and not given:
            how = "Not measured, since no column is headed as a cost. Name one with --cost COLUMN."
            yield self._section("outliers", "is any card an outlier for its cost?", how, [])

    def hand_section(self, size: int, seed: int, draw: DrawCards) -> Section:
        pack, hands = [card for card in self.cards for _ in range(card.count)], []
        for number in range(_HANDS if size < self.size else 1):
            Rng.stream(seed, number, 0).shuffle(pack)
            hands.append(pack[:size])
        pictures = draw(list({card.id: card for hand in hands for card in hand}.values()))
        block = Hands("Sample hands", [[(card.id, card.name) for card in hand] for hand in hands], pictures)
        how = (
            f"Each hand is {len(hands[0])} of {plural(self.size, 'card')}, from a fresh shuffle. --seed deals others, "
            "and --hand sets the size. The command odds gives the exact chance of a hand."
        )
        return self._section("hands", "what does a hand look like?", how, [block])


def _copies(cards: Sequence[DeckCard]) -> int:
    return sum(card.count for card in cards)


def _cut(columns: int) -> str:
    return f" Of {columns} such columns, the first {_MOST_COLUMNS} are drawn." if columns > _MOST_COLUMNS else ""


def _curve(title: str, copies: Mapping[Fraction, int]) -> Curve:
    """A column for each whole number if they are few, and else for each step of 1, 2 or 5 times a power of ten."""
    low, high = min(copies), max(copies)
    if low == high:
        return Curve(title, [(_shown(low), _number(copies[low]))])
    is_whole = all(value.denominator == 1 for value in copies)
    power = Fraction(10) ** max(floor(log10(high - low)) - 1, 0 if is_whole else -99)
    step = next(power * n for n in (1, 2, 5, 10, 20) if high // (power * n) - low // (power * n) < _MOST_BINS)
    bins = dict.fromkeys(range(low // step, high // step + 1), 0)
    for value, count in copies.items():
        bins[value // step] += count
    rows = [(_shown(start * step), _number(count)) for start, count in bins.items()]
    return Curve(title, rows, step="" if is_whole and step == 1 else _shown(step))
