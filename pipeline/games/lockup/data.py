"""A Lockup deck's checks across rows, and what the engine needs of it."""

from collections import Counter
from typing import cast

from pipeline.deck.game import GameData
from pipeline.deck.identity import Lookup
from pipeline.deck.model import DeckCard, LoadedDeck
from pipeline.diagnostics import Report, and_list, did_you_mean, plural, quote
from pipeline.read.schema import load_schema
from rules_engine.lockup.cards import (
    ATTACKS,
    HAND,
    HEAL,
    MOST_CARDS,
    MOST_PLAYERS,
    STRIKE,
    STRIKE_DAMAGE,
    TYPES,
    WRESTLER,
    LockupRow,
    LockupSnapshot,
)

_USED_BY = {"damage": ATTACKS, "health": (WRESTLER, HEAL)}


class Roster(Lookup):
    """A deck's wrestlers, found by id or by name, whatever the case."""

    def __init__(self, deck: LoadedDeck) -> None:
        self.wrestlers = [card for card in deck.cards if card.values.get("type") == WRESTLER]
        super().__init__(self.wrestlers, _fold)

    def owner(self, card: DeckCard) -> str:
        """In a valid deck: the id of the card's wrestler, or "" for the shared pool."""
        cell = card.values.get("wrestler")
        return self.all(cell)[0].id if cell else ""


class LockupData(GameData):
    card_schema = load_schema("lockup-card")

    def beside_rules_file(self) -> GameData:
        """A rules file may bring types of its own, and strikes that deal more than 1."""
        data, schema = LockupData(), load_schema("lockup-card")
        kind = {("examples" if key == "enum" else key): value for key, value in schema["properties"]["type"].items()}
        by_type = [each for each in schema["allOf"] if each["title"] != "Strike"]
        data.card_schema = {**schema, "properties": {**schema["properties"], "type": kind}, "allOf": by_type}
        return data

    def rules_file_cells(self, deck: LoadedDeck) -> dict[str, dict[str, int | str]]:
        """The box holds whole decks, each with its wrestler card: enough of each wrestler's for a full ring."""
        roster, cells = Roster(deck), {}
        each = -(-MOST_PLAYERS // (len(roster.wrestlers) or 1))
        for card in deck.cards:
            kind = card.values.get("type")
            owners = roster.all(card.values.get("wrestler", "")) if kind != WRESTLER else []
            copies = 1 if kind == WRESTLER else card.count * (1 if owners else len(roster.wrestlers))
            cells[card.id] = {
                "count": each * copies,
                "wrestler": owners[0].id if owners else "",
                "damage": card.values.get("damage") or (STRIKE_DAMAGE if kind == STRIKE else 0),
                "health": card.values.get("health", 0),
            } | ({} if "effect" in deck.origin.columns else {"effect": ""})
        return cells

    def check(self, deck: LoadedDeck, report: Report) -> None:
        roster = Roster(deck)
        untyped = [card for card in deck.cards if "type" not in card.values]
        # A row whose type is at fault may be a wrestler: its one error is enough.
        maybe_wrestlers = {_fold(word) for card in untyped for word in (card.id, card.name)}
        if not roster.wrestlers and not untyped:
            hint = "add a row of type wrestler, with a starting health"
            report.error("no-wrestlers", "The deck has no wrestler.", hint, deck.origin.place(None, "type"))
        sizes: Counter[str] = Counter()
        for card in deck.cards:
            _check_unused(deck, card, roster, report)
            if card.values.get("type") == WRESTLER:
                continue
            cell = card.values.get("wrestler", "")
            found = roster.all(cell) if cell else []
            sizes[found[0].id if len(found) == 1 else ""] += card.count  # a stray card might be anyone's
            if cell and len(found) != 1 and roster.wrestlers and _fold(cell) not in maybe_wrestlers:
                _report_owner(deck, card, roster, report)
        if any(fault.severity == "error" and fault.place.column == "count" for fault in report):
            return  # no deck's size is known
        for wrestler in roster.wrestlers:
            _check_size(deck, wrestler, sizes[""] + sizes[wrestler.id], report)

    def snapshot(self, deck: LoadedDeck) -> LockupSnapshot:
        roster = Roster(deck)
        cards = []
        for card in deck.cards:
            if card.values["type"] != WRESTLER:
                row = {"id": card.id, "name": card.name, "type": card.values["type"], **numbers(card)}
                owner = roster.owner(card)
                cards.append(cast(LockupRow, {**row, "count": card.count, **({"wrestler": owner} if owner else {})}))
        wrestlers = [LockupRow(id=card.id, name=card.name, health=card.values["health"]) for card in roster.wrestlers]
        return {"wrestlers": wrestlers, "cards": cards}


def numbers(card: DeckCard) -> dict[str, int]:
    """The `damage` or `health` of a valid card, if its type has one. A strike may leave its damage blank."""
    kind = card.values["type"]
    if kind == STRIKE:
        return {"damage": card.values.get("damage") or STRIKE_DAMAGE}
    return {column: card.values[column] for column, kinds in _USED_BY.items() if kind in kinds}


def _check_unused(deck: LoadedDeck, card: DeckCard, roster: Roster, report: Report) -> None:
    kind = card.values.get("type")
    if kind and kind not in (*TYPES, WRESTLER) and not card.fields.get("effect"):
        message = f"{quote(kind)} is no type of Lockup's, and the card has no effect, so it prints no rules."
        hint = did_you_mean(kind, (*TYPES, WRESTLER), "say what it does in the column effect")
        report.warning("unused-value", message, hint, deck.place(card, "type"), [card.id])
    for column, kinds in _USED_BY.items():
        if kind in (*TYPES, WRESTLER) and kind not in kinds and (value := card.values.get(column)):
            message = f"A {kind} card has no {column}, so {quote(str(value))} does nothing."
            hint = f"empty the cell, or change the type to {and_list(kinds, last='or')}"
            report.warning("unused-value", message, hint, deck.place(card, column), [card.id])
    if kind == WRESTLER and (cell := card.values.get("wrestler")) and card not in roster.all(cell):
        message = f"A wrestler card is in nobody's deck, so {quote(cell)} does nothing."
        report.warning("unused-value", message, "empty the cell", deck.place(card, "wrestler"), [card.id])


def _report_owner(deck: LoadedDeck, card: DeckCard, roster: Roster, report: Report) -> None:
    cell, place = card.values["wrestler"], deck.place(card, "wrestler")
    if found := roster.all(cell):
        hint = f"write the id of one: {and_list([wrestler.id for wrestler in found], last='or')}"
        report.error("ambiguous-wrestler", f"{quote(cell)} could be {len(found)} wrestlers.", hint, place, [card.id])
        return
    ids = [wrestler.id for wrestler in roster.wrestlers]
    otherwise = f"write just one of {and_list(ids, last='or')}, or empty the cell to put the card in every deck"
    hint = did_you_mean(cell, [*ids, *(wrestler.name for wrestler in roster.wrestlers)], otherwise)
    report.error("unknown-wrestler", f"{quote(cell)} is no wrestler of this deck.", hint, place, [card.id])


def _check_size(deck: LoadedDeck, wrestler: DeckCard, size: int, report: Report) -> None:
    holds, place = f"{wrestler.name}'s deck holds {plural(size, 'card')}", deck.place(wrestler)
    if size < HAND:
        hint = f"add {plural(HAND - size, 'card')}, for this wrestler or for the shared pool"
        report.error("deck-too-small", f"{holds}, too few to draw seven (L1).", hint, place, [wrestler.id])
    elif size > MOST_CARDS:
        message = f"{holds}, and the most that can be played is {MOST_CARDS:,}."
        report.error("deck-too-large", message, "lower the counts", place, [wrestler.id])


def _fold(word: str) -> str:
    return " ".join(word.casefold().split())


DATA = LockupData()
