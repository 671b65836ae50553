"""The clean database, out again. CSV and XLSX read back to the same cards."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any, NotRequired, TypedDict

from pipeline.deck.headers import read_header
from pipeline.deck.model import DeckCard, LoadedDeck, Stat
from pipeline.deck.numbers import digits, figure
from pipeline.deck.units import FEET_INCHES
from pipeline.read.delimited import guard
from pipeline.read.table import CURRENCY, Number
from rules_engine import OpenDict, OpenMapping

TextRows = list[list[str]]  # the header first; a Number is to stay a number


class CardJson(TypedDict):
    id: str
    name: str
    count: int
    component: NotRequired[str]
    stats: dict[str, int | float]
    printed: dict[str, str]
    partners: list[str]
    fields: OpenDict


class DeckJson(TypedDict):
    format: int
    title: str
    game: str
    cards: list[CardJson]


def plain_number(value: Decimal) -> int | float:
    return float(value) if "." in f"{value:f}" else int(value)


def to_json(deck: LoadedDeck) -> DeckJson:
    cards = [card for part in deck.components for card in _json_cards(part)]
    return {"format": 1, "title": deck.title, "game": deck.game.name, "cards": cards}


def _json_cards(deck: LoadedDeck) -> Iterator[CardJson]:
    used = _optional_columns(deck)
    for card in deck.cards:
        told: CardJson = {
            "id": card.id,
            "name": card.name,
            "count": card.count,
            "component": card.component,
            "stats": {key: plain_number(value) for key, value in card.stats.items()},
            "printed": dict(card.printed),
            "partners": list(deck.partners(card.id)),
            "fields": {key: getattr(card, key) for key in used} | _typed_fields(deck, card),
        }
        if not card.component:
            del told["component"]
        yield told


def project_rows(deck: LoadedDeck) -> TextRows:
    """Every component in one table. A column that a component lacks is blank for its cards."""
    if not deck.others:
        return component_rows(deck)
    tables = [component_rows(part) for part in deck.components]
    records = [dict(zip(headers, row, strict=True)) for headers, *rows in tables for row in rows]
    headers = list(dict.fromkeys(header for table in tables for header in table[0]))
    return [headers, *([record.get(header, "") for header in headers] for record in records)]


def component_rows(deck: LoadedDeck) -> TextRows:
    """One component's cards. In a project, `component` follows the stats, and a table's own column gives way to it."""
    headers, *rows = card_rows(deck)
    if deck.component and any(card.fields.get("component") != deck.component for card in deck.cards):
        headers = ["component_2" if header == "component" else header for header in headers]
        headers.insert(place := 3 + len(deck.stats), "component")
        for row in rows:
            row.insert(place, deck.component)
    return [headers, *rows]


def workbook_sheets(deck: LoadedDeck) -> dict[str, TextRows]:
    """A sheet for each component, under the name that it is read from if it has one to itself; then the side tables."""
    sheets, sides = dict[str, TextRows](), side_rows(deck)
    read_from = [part.settings.sheet for part in deck.components]
    for part, sheet in zip(deck.components, read_from, strict=True):
        wanted = sheet if isinstance(sheet, str) and read_from.count(sheet) == 1 else part.component or "cards"
        name, number = _sheet_name(wanted), 1
        while name.lower() in map(str.lower, (*sheets, *sides)):
            name = f"{_sheet_name(wanted)[:26]} {(number := number + 1)}"
        sheets[name] = component_rows(part)
    return sheets | sides


def _sheet_name(name: str) -> str:
    return re.sub(r"[\[\]:*?/\\']", " ", name)[:31]


def _typed_fields(deck: LoadedDeck, card: DeckCard) -> OpenDict:
    """The card's other columns: text, but for those that [fields] gives a type, where a blank is None."""
    typed = deck.typed_cells(card)
    return {
        key: typed.get(key, cell or None) if key in deck.typed_fields else cell for key, cell in card.fields.items()
    }


def _sheet_cell(cell: str, value: Any) -> str:
    """`value` is the cell's, if [fields] gives it a type."""
    if type(value) in (int, float):
        is_plain = re.fullmatch(r"-?(0|[1-9]\d*)\.\d+", cell) and float(cell) == value  # 1.50 keeps its zero
        return Number(cell if is_plain else f"{Decimal(str(value)):f}")
    return Number(cell) if re.fullmatch(r"0|-?[1-9]\d{0,14}", cell) else cell


def card_rows(deck: LoadedDeck, *, derived: bool = True) -> TextRows:
    stats = [stat for stat in deck.stats if derived or not stat.derive]
    used = [key for key in _optional_columns(deck) if key != "text" or not guessed_text_key(deck)]
    rows = [["id", "name", "count", *(_header(stat) for stat in stats), *deck.cards[0].fields, *used]]
    for card in deck.cards:
        values = (
            figure(card.stats[stat.key], replace(stat, shown=None)).replace("′", "'").replace("″", '"')
            if stat.unit == FEET_INCHES
            else Number(digits(card.stats[stat.key], stat))
            for stat in stats
        )
        typed = deck.typed_cells(card) if derived else {}  # a saved deck must print its cells as this one does
        fields = (_sheet_cell(cell, typed.get(key)) for key, cell in card.fields.items())
        rows.append([card.id, card.name, Number(card.count), *values, *fields, *(getattr(card, key) for key in used)])
    return rows


def side_rows(deck: LoadedDeck) -> dict[str, TextRows]:
    """The partnerships, and the game's own tables."""
    tables = {
        key: _rows([row.values for row in table.rows], list(table.origin.columns)) for key, table in deck.tables.items()
    }
    if deck.groups:
        spellings = Counter(word.casefold() for card in deck.cards for word in {card.name, card.id})
        labels = {
            card.id: card.name if spellings[card.name.casefold()] == 1 and ";" not in card.name else card.id
            for card in deck.cards
        }
        groups = [
            {"group": each.name, "kind": each.kind, "members": [labels[member] for member in each.members]}
            | {at.header or "": text for _, at, text in each.translations}
            for each in deck.groups
        ]
        tables["partnerships"] = _rows(groups, list(groups[0]))
    return tables


def to_csv(rows: TextRows, decimal: str = ".") -> bytes:
    """With a byte-order mark, without which Excel garbles accents."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [cell.replace(".", decimal) if isinstance(cell, Number) else _guarded(cell) for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def _guarded(cell: str) -> str:
    return cell if re.fullmatch(r"-\d+[.,]\d+", cell) else guard(cell)


def to_xlsx(sheets: Mapping[str, TextRows]) -> bytes:
    import datetime

    import xlsxwriter

    book = xlsxwriter.Workbook(data := io.BytesIO(), {"in_memory": True})
    book.set_properties({"created": datetime.datetime(2000, 1, 1)})
    bold, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
    places = [book.add_format({"num_format": f"0.{'0' * count}".rstrip(".")}) for count in range(21)]
    for name, rows in sheets.items():
        sheet = book.add_worksheet(_sheet_name(name))
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if isinstance(cell, Number) and len(cell) <= 16:  # a spreadsheet would lose further digits
                    sheet.write_number(row, column, float(cell), places[len(cell.partition(".")[2])])
                elif cell.startswith("<r>") and cell.endswith("</r>"):  # the library would take it for its own XML
                    sheet.write_rich_string(row, column, cell[:1], text, cell[1:], text)
                elif cell:
                    sheet.write_string(row, column, cell, text if row else bold)
        sheet.freeze_panes(1, 0)
        for column in range(len(rows[0])):
            sheet.set_column(column, column, min(50, 2 + max(len(cells[column]) for cells in rows[:200])))
    book.close()
    return data.getvalue()


def _header(stat: Stat) -> str:
    if not stat.unit and not stat.prefix and read_header(stat.key).unit:
        return "/".join(stat.key.rsplit("_", 1))  # Price/kg, since price_kg would be read in kg
    unit = f"{stat.prefix.strip()} {stat.unit}".strip()
    if stat.prefix and not re.fullmatch(CURRENCY, stat.prefix.strip()):
        unit = stat.unit
    return (
        f"{stat.key} ({unit})" if unit and stat.unit != FEET_INCHES and not re.search(r"[()\[\]]", unit) else stat.key
    )


def guessed_text_key(deck: LoadedDeck) -> str | None:
    """The key of the field that was taken for the cards' text, if one was."""
    columns = deck.origin.columns
    return next((key for key in deck.cards[0].fields if "text" in columns and columns[key] == columns["text"]), None)


def typed_rows(deck: LoadedDeck) -> TextRows:
    """A prototype's table, under its own headers and in its own order, since its look prints both."""
    headers = deck.origin.headers
    order = {each.key: number for number, each in enumerate(deck.columns)}
    keys = {place: key for key, place in sorted(deck.origin.columns.items(), key=lambda each: each[0] == "name")}
    if guessed_text_key(deck):
        keys[deck.origin.columns["text"]] = "text"
    listed = sorted(keys.values(), key=lambda key: order.get(key, -1 if key == "name" else len(order)))
    return [[headers[key] for key in listed], *([card.cell(key) for key in listed] for card in deck.cards)]


def _optional_columns(deck: LoadedDeck) -> list[str]:
    return [key for key in ("subtitle", "image", "back", "text") if key in deck.origin.columns]


def _rows(records: Sequence[OpenMapping], headers: list[str]) -> TextRows:
    def cell(value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return (
            "; ".join(map(str, value))
            if isinstance(value, list)
            else Number(value)
            if isinstance(value, int)
            else str(value)
        )

    return [headers, *([cell(record.get(key, "")) for key in headers] for record in records)]
