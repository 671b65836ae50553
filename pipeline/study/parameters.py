"""The cells that `tune --free` may change."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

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


def free_columns(deck: LoadedDeck, game: GameData) -> dict[str, Stat]:
    """The columns that `--free` may name: a schema's whole numbers, or else the stats that are not derived."""
    if not game.card_schema:
        return {stat.key: stat for stat in deck.stats if not stat.derive}
    keys = (key for card in deck.cards for key, value in card.values.items() if type(value) is int and key != "count")
    return {key: Stat(key, key) for key in keys if key in game.card_schema["properties"]}


def read_parameters(deck: LoadedDeck, game: GameData, freed: Sequence[str], keep: Sequence[str]) -> list[Parameter]:
    """The cells that `--free COLUMN[=MIN..MAX]` frees. Bounds default to the stat's own, or to the column's range."""
    columns = free_columns(deck, game)
    if not freed:
        names = and_list(list(columns), 12, "or")
        raise UsageError(f"Say what may change: --free COLUMN or --free COLUMN=MIN..MAX, for {names}. Or use --pick N.")
    parameters: dict[tuple[str, str], Parameter] = {}
    for text in freed:
        name, _, bounds = text.partition("=")
        stat = next((each for each in columns.values() if fold(name) in (fold(each.key), fold(each.label))), None)
        if stat is None:
            raise UsageError(f"--free: {quote(name)} is no column that can change; {did_you_mean(name, columns)}")
        given = ((card, card.stats.get(stat.key, card.values.get(stat.key))) for card in deck.cards)
        values = [(card, Decimal(value)) for card, value in given if value is not None]
        low = (
            min(value for _, value in values) if stat.min is None or (stat.min == 0 and stat.max is None) else stat.min
        )
        high = max(value for _, value in values) if stat.max is None else stat.max
        if bounds:
            low, high = _read_bounds(bounds, stat)
        low, high = max(low, low if stat.min is None else stat.min), min(high, high if stat.max is None else stat.max)
        for card, value in values:
            parameter = Parameter(card.id, stat.key, value, Decimal(1).scaleb(-stat.decimals), low, high)
            parameter = _within_schema(parameter, card, game.card_schema) if game.card_schema else parameter
            if card.id not in keep and parameter.low <= parameter.high and not parameter.low == parameter.high == value:
                parameters[card.id, stat.key] = parameter
    return list(parameters.values())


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
