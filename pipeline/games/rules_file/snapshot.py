"""What a rules file is told of a deck: the cards of every component, with each column as numbers or as words."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

from pipeline.deck.game import GameData
from pipeline.deck.model import DeckCard, LoadedDeck
from rules_engine.core import Snapshot
from rules_engine.language import CardRow, make_snapshot
from rules_engine.language.snapshot import LIST, NUMBER, OWN_COLUMNS, WORD, CellValue
from rules_engine.language.values import Number, read_number

_NUMBER_FIELDS = ("integer", "number", "boolean")  # yes is 1 and no is 0, so that `if c.rare:` means what it says


class RulesFileData(GameData):
    def __init__(self, text: str, file: str, look: GameData | None = None) -> None:
        """`look` is that of the game that deck.toml names beside its rules file."""
        self._text, self._file, self._look = text, file, look or GameData()

    def snapshot(self, deck: LoadedDeck) -> Snapshot:
        """It names the file and the game too, so that a record can tell of a fault without the deck."""
        # Only a faulty table has ids that repeat or hold a space, and its rules are checked all the same.
        cards = list({card.id: card for card in deck.all_cards if card.id.split() == [card.id]}.values())
        keys = dict.fromkeys(key for each in deck.components for key in _keys(each) if key not in OWN_COLUMNS)
        numbers = {key: found for key in keys if (found := column_numbers(deck, key)) is not None}
        lists = {key: of for key, of in _lists(deck).items() if key not in keys and f".{key}" in self._text}
        columns = {key: NUMBER if key in numbers else WORD for key in keys} | dict.fromkeys(lists, LIST)
        from_look, rows = self._look.rules_file_cells(deck), []
        for card in cards:
            own = dict(from_look.get(card.id, {}))
            count = int(own.pop("count", card.count))
            columns |= {key: WORD if isinstance(cell, str) else NUMBER for key, cell in own.items()}
            cells: dict[str, CellValue] = {
                key: numbers[key].get(card.id, 0) if key in numbers else _word(card, key) for key in keys
            }
            cells |= {key: of(card.id) for key, of in lists.items()} | own
            rows.append(CardRow(card.id, card.name, count, cells, card.component or card.fields.get("component", "")))
        return {**make_snapshot(self._text, columns, rows), "file": self._file, "title": deck.title}


def _lists(deck: LoadedDeck) -> dict[str, Callable[[str], tuple[str, ...]]]:
    """What deck.toml says of a card, by the name under which the rules read it. Each takes the card's id."""
    stats = {card.id: each.stats for each in deck.components for card in each.cards if each.stats}
    lists: dict[str, Callable[[str], tuple[str, ...]]] = {}
    if stats:
        lists["stats"] = lambda card: tuple(stat.key for stat in stats.get(card, ()))
        lists["low_stats"] = lambda card: tuple(stat.key for stat in stats.get(card, ()) if stat.best == "low")
    if stats or deck.groups:
        lists["partners"] = deck.partners
    return lists


def column_numbers(deck: LoadedDeck, key: str) -> dict[str, Number] | None:
    """The filled cells of a column of numbers, by card id. None if it is a column of words."""
    numbers: dict[str, Number] = {}
    for component in deck.components:
        declared = component.settings.fields.get(key, {}).get("type")
        if declared and declared not in _NUMBER_FIELDS and key in component.origin.columns:
            return None
        for card in component.cards:
            value = card.count if key == "count" else card.stats.get(key, card.values.get(key))
            if isinstance(value, int | float | Decimal | Fraction):
                number = read_number(str(Fraction(str(value + 0))))
            elif not (cell := _word(card, key)):
                continue
            else:
                number = _read_cell(cell, component.settings.decimal)
            if number is not None:
                numbers[card.id] = number
            elif not declared:  # a declared column's bad cell has its own error
                return None
    return numbers


def _keys(component: LoadedDeck) -> list[str]:
    return [*component.origin.columns, *(stat.key for stat in component.stats)]


def _word(card: DeckCard, key: str) -> str:
    """A cell as typed; but one of a set of words, or a card's name, in the form that it was matched to."""
    if isinstance(value := card.values.get(key), str):
        return value
    is_own = key in ("subtitle", "text", "image", "back")
    return card.cell(key) if is_own or key in card.fields or key in card.printed else ""


def _read_cell(cell: str, decimal: str | None) -> Number | None:
    """A number as a spreadsheet shows it: +2, −1, 0.5, 1,000, or 0,5 where the comma cannot be grouping."""
    text = unicodedata.normalize("NFKC", cell).strip().replace("−", "-").removeprefix("+")
    grouping = "." if decimal == "," else ","
    if re.fullmatch(rf"-?[1-9]\d{{0,2}}([{grouping} ]\d{{3}})+([^{grouping}]\d+)?", text):
        text = text.replace(grouping, "").replace(" ", "")
    if decimal != ".":
        text = text.replace(",", ".")
    return read_number(re.sub(r"^(-?)\.", r"\g<1>0.", text)) if "/" not in text else None  # 2/3 is attack and defence
