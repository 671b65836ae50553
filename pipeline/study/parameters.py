"""The cells that `tune --free` may change."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from statistics import median_low

from pipeline.deck.game import GameData
from pipeline.deck.model import DeckCard, LoadedDeck, Stat
from pipeline.deck.numbers import rounded
from pipeline.deck.quantity import Misread, parse_quantity
from pipeline.deck.units import factor
from pipeline.diagnostics import UsageError, and_list, did_you_mean, quote
from pipeline.read.header_row import fold
from pipeline.read.schema import Schema, validator

_FURTHEST = 200  # steps that are tried against a game's schema


@dataclass(frozen=True, slots=True)
class Parameter:
    """A cell that `tune` may change: by whole steps, from `low` to `high`. Its value may lie outside those now."""

    card: str
    column: str
    value: Decimal
    step: Decimal
    low: Decimal
    high: Decimal
    owner: str = ""  # the character in whose deck list this is a count


FreeColumns = Mapping[Stat, Sequence[tuple[DeckCard, Decimal]]]  # those that `--free` may name, with their filled cells


def free_columns(deck: LoadedDeck, game: GameData) -> FreeColumns:
    """A schema's whole numbers, or else the stats that are not derived."""
    stats = [stat for stat in deck.stats if not stat.derive]
    if game.card_schema:
        keys = (key for card in deck.cards for key, value in card.values.items() if type(value) is int)
        stats = [
            Stat(key, key) for key in dict.fromkeys(keys) if key != "count" and key in game.card_schema["properties"]
        ]
    return {
        within_field(stat, deck): [
            (card, Decimal(value))
            for card in deck.cards
            if (value := card.stats.get(stat.key, card.values.get(stat.key))) is not None
        ]
        for stat in stats
    }


def within_field(stat: Stat, deck: LoadedDeck) -> Stat:
    """The stat, with its bounds narrowed to those that `[fields]` declares for its column."""
    declared = deck.settings.fields.get(stat.key, {})
    lows, highs = (
        [Decimal(str(each)) for each in (own, declared.get(end)) if each is not None]
        for own, end in ((stat.min, "min"), (stat.max, "max"))
    )
    return replace(stat, min=max(lows, default=None), max=min(highs, default=None))


def named_column(cells: FreeColumns, text: str) -> Stat:
    """The column of one `--free COLUMN[=MIN..MAX]`."""
    name = text.partition("=")[0]
    if stat := next((each for each in cells if fold(name) in (fold(each.key), fold(each.label))), None):
        return stat
    hint = did_you_mean(name, [stat.key for stat in cells])
    raise UsageError(f"--free: {quote(name)} is no column that can change; {hint}")


def read_parameters(
    cells: FreeColumns, freed: Sequence[str], keep: Sequence[str], schema: Schema | None = None, to_middle: bool = False
) -> list[Parameter]:
    """The cells that `--free COLUMN[=MIN..MAX]` frees.

    With no bounds given, a cell stays in proportion, and within the stat's own bounds or else the column's range.
    With `to_middle`, it may also go as far as the column's median.
    """
    columns = {stat.key: stat for stat in cells}
    if not freed:
        names, other = and_list(list(columns), 12, "or"), "" if "count" in columns else " Or use --pick N."
        raise UsageError(f"Say what may change: --free COLUMN or --free COLUMN=MIN..MAX, for {names}.{other}")
    parameters: dict[tuple[str, str], Parameter] = {}
    for text in freed:
        stat, bounds = named_column(cells, text), text.partition("=")[2]
        if not (values := cells[stat]):
            continue
        middle = median_low(value for _, value in values)
        low = (
            min(value for _, value in values) if stat.min is None or (stat.min == 0 and stat.max is None) else stat.min
        )
        high = max(value for _, value in values) if stat.max is None else stat.max
        if stat.key == "count":  # every card may well have the same
            low, high = stat.min or Decimal(0), 2 * high
        if bounds:
            low, high = _read_bounds(bounds, stat)
        low, high = max(low, low if stat.min is None else stat.min), min(high, high if stat.max is None else stat.max)
        for card, value in values:
            parameter = Parameter(card.id, stat.key, value, Decimal(1).scaleb(-stat.decimals), low, high)
            if not bounds:
                parameter = _in_proportion(parameter, middle if to_middle else value)
            parameter = _within_schema(parameter, card, schema) if schema else parameter
            if card.id not in keep and parameter.low <= parameter.high and not parameter.low == parameter.high == value:
                parameters[card.id, stat.key] = parameter
    return list(parameters.values())


def _in_proportion(cell: Parameter, also: Decimal) -> Parameter:
    """Narrow the bounds to half the value either way, or two steps, and never to zero. `also` stays within them."""
    reach = max(Decimal(2), abs(cell.value) / 2 // cell.step) * cell.step
    low = max(cell.value - reach, cell.step) if cell.value > 0 else cell.value - reach
    high = min(cell.value + reach, -cell.step) if cell.value < 0 else cell.value + reach
    return replace(cell, low=max(cell.low, min(low, also)), high=min(cell.high, max(high, also)))


def _read_bounds(text: str, stat: Stat) -> tuple[Decimal, Decimal]:
    try:
        ends = [parse_quantity(end.strip(), heights=stat.key == "height") for end in re.split(r"\.\.|:", text)]
        low, high = (rounded(end.value * (factor(end.unit, stat.unit) or 1), stat.decimals) for end in ends)
        if low <= high:
            return low, high
    except (Misread, ValueError):
        pass
    raise UsageError(f"--free: {quote(text)} is not MIN..MAX, such as 10..30.")


def _within_schema(parameter: Parameter, card: DeckCard, schema: Schema) -> Parameter:
    """Narrow the bounds to what the schema allows this card. A cell outside them is another type's, and stays."""
    checker, start = validator(schema), int(parameter.value)
    if not parameter.low <= parameter.value <= parameter.high:
        return replace(parameter, low=parameter.value, high=parameter.value)

    def allows(value: int) -> bool:
        return checker.is_valid({**card.values, parameter.column: value})

    def furthest(end: int) -> Decimal:
        good, bad = start, max(start - _FURTHEST, min(end, start + _FURTHEST))
        if allows(bad):
            return Decimal(bad)
        while abs(bad - good) > 1:
            middle = (good + bad) // 2
            good, bad = (middle, bad) if allows(middle) else (good, middle)
        return Decimal(good)

    return replace(parameter, low=furthest(int(parameter.low)), high=furthest(int(parameter.high)))
