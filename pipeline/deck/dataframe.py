"""A deck to a pandas DataFrame and back. `frame.attrs["stats"]` carries the stats' settings between the two."""

from collections.abc import Collection
from typing import Any

import pandas

from pipeline.deck.export import component_rows, plain_number
from pipeline.deck.formula import Formula, FormulaError
from pipeline.deck.guess_note import describe_stat
from pipeline.deck.headers import read_header
from pipeline.deck.model import LoadedDeck, StatSettings, StatSpecs
from pipeline.diagnostics import Place, Report, and_list, quote
from pipeline.read.dataframe import header_of
from pipeline.read.header_row import fold

_DTYPES = {"integer": "Int64", "number": "float64", "boolean": "boolean"}  # each can hold a blank


def to_frame(deck: LoadedDeck) -> Any:
    """Stats, counts and [fields] have their types. Other columns are text, so that they do not come back as stats."""
    first, *others = map(_frame_of, deck.components)
    if not others:
        return first
    frame = pandas.concat([first, *others], ignore_index=True)
    for key in [key for key in frame if not pandas.api.types.is_numeric_dtype(frame[key])]:
        frame[key] = frame[key].fillna("")  # as a blank cell is, within one table
    frame.attrs["stats"] = first.attrs["stats"] if all(part.stats for part in deck.others) else {}
    return frame


def _frame_of(deck: LoadedDeck) -> Any:
    headers, *rows = component_rows(deck)
    headers[3 : 3 + len(deck.stats)] = [stat.key for stat in deck.stats]
    frame = pandas.DataFrame([[str(cell) for cell in row] for row in rows], columns=headers)
    frame["count"] = [card.count for card in deck.cards]
    for stat in deck.stats:
        frame[stat.key] = [plain_number(card.stats[stat.key]) for card in deck.cards]
    for key, kind in deck.typed_fields.items():
        if key in deck.cards[0].fields and kind != "list":
            frame[key] = pandas.array([deck.typed_cells(card).get(key) for card in deck.cards], dtype=_DTYPES[kind])
    frame.attrs["stats"] = {}
    for stat in () if deck.playable_as else deck.stats:  # a prototype's are guessed anew, so that it stays one
        decimals = {} if stat.trims else {"decimals": stat.decimals}
        frame.attrs["stats"][stat.key] = {
            **deck.settings.stats[stat.key],
            "unit": stat.unit,
            "prefix": stat.prefix,
            **decimals,
        }
    return frame


def number_columns(frame: Any) -> set[str]:
    kinds = ("integer", "floating", "mixed-integer-float", "decimal")
    return {
        header_of(label)
        for label, column in frame.items()
        if pandas.api.types.infer_dtype(column.dropna().astype(object)) in kinds
    }


def surviving_stats(frame: Any, carried: StatSpecs) -> StatSpecs:
    """The carried stats that the frame can still supply. One whose formula lost an input keeps its column's values."""
    headers = [header_of(label) for label in (*frame.columns, *frame.index.names)]
    present = {fold(name) for header in headers for name in (header, read_header(header).stem)}

    def has_column(key: str) -> bool:
        return fold(key) in present or fold(carried[key].get("label", key)) in present

    kept = {key: spec.copy() for key, spec in carried.items() if "derive" in spec or has_column(key)}
    while broken := [key for key, spec in kept.items() if _works(spec, carried) and not _works(spec, kept)]:
        for key in broken:
            del kept[key]["derive"]
            if not has_column(key):
                del kept[key]
    return kept


def _works(spec: StatSettings, stats: StatSpecs) -> bool:
    """Whether this stat has a formula, and these stats are all that it needs."""
    try:
        Formula(spec["derive"], {key: each.get("unit", "") for key, each in stats.items()})
    except (KeyError, FormulaError):
        return False
    return True


def describe_new_stats(carried: StatSpecs, deck: LoadedDeck, numbers: Collection[str], report: Report) -> None:
    """A renamed column cannot be told from one dropped and another added, so its settings do not follow it."""
    now = deck.settings.stats
    for key, header in deck.origin.headers.items():
        if header in numbers and key in deck.cards[0].fields:
            hint = f'to make it one, set frame.attrs["stats"]["{key}"] = {{}}'
            report.note("inferred-stats", f"{quote(header)} is not taken for a stat.", hint, Place("DataFrame"))
    new = [key for key in now if key not in carried]
    if not carried or not new:
        return
    message = f"New stats: {and_list([describe_stat(key, now[key]) for key in new], 100)}."
    if gone := [key for key in carried if key not in now]:
        message += f" Gone: {and_list([describe_stat(key, carried[key]) for key in gone], 100)}."
        hint = f'if you renamed a column, rename its key too, as "{gone[0]}" in frame.attrs["stats"]'
        report.warning("inferred-stats", message, hint, Place("DataFrame"))
    else:
        hint = f'to make the lower value win, set frame.attrs["stats"]["{new[0]}"] = {{"best": "low"}}'
        report.note("inferred-stats", message, hint, Place("DataFrame"))
