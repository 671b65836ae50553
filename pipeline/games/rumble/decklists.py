"""The deck lists beside a card table: one row for each card of each Superstar's deck."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pipeline.deck.model import DeckCard as Row
from pipeline.diagnostics import Report
from pipeline.games.rumble.rows import RowReader
from rules_engine.rumble.cards.decklist import breaches
from rules_engine.rumble.cards.model import RumbleCard

TABLE = "decklists"


@dataclass
class DeckList:
    superstar: Row
    first_row: int
    counts: dict[str, int] = field(default_factory=dict)
    rows: dict[str, int] = field(default_factory=dict)  # where each card is listed
    whole: bool = True  # no row of it was at fault


def read_lists(rows: RowReader, report: Report) -> list[DeckList]:
    """In the card table's order of Superstars."""
    table = rows.deck.tables.get(TABLE)
    if table is None:
        return []
    lists: dict[str, DeckList] = {}
    lost = any(each.severity == "error" and each.place.file == table.origin.file for each in report)
    unknown: set[str] = set()
    for row in table.rows:
        owner, named = row.values["superstar"], row.values["card"]
        superstar, card = rows.superstars.one(owner), rows.cards.one(named)
        if superstar is None and owner not in unknown:
            lost = True
            unknown.add(owner)
            at = table.origin.place(row.row, "superstar")
            report.error("unknown-superstar", *rows.superstars.why_not(owner, "Superstar"), at)
        if card is None:
            report.error("unknown-card", *rows.cards.why_not(named, "card"), table.origin.place(row.row, "card"))
        if superstar is None:
            continue
        deck = lists.setdefault(superstar.id, DeckList(superstar, row.row))
        if card is None:
            deck.whole = False
        elif count := row.values.get("count", 1):
            deck.counts[card.id] = deck.counts.get(card.id, 0) + count
            deck.rows[card.id] = row.row
    for deck in lists.values():
        deck.whole &= not lost
    return sorted(lists.values(), key=lambda deck: deck.superstar.row)


def check_lists(rows: RowReader, lists: list[DeckList], cards: Mapping[str, RumbleCard], report: Report) -> None:
    """S1."""
    deck, listed = rows.deck, {each.superstar.id for each in lists}
    if TABLE not in deck.tables:
        if TABLE not in deck.settings.tables:
            hint = 'add decklists = "decklists.csv" to deck.toml, with the columns superstar, card and count'
            report.warning("no-decklist", "The set has no deck lists, so it can be printed but not played.", hint)
        return
    origin = deck.tables[TABLE].origin
    for card in deck.cards:
        if card.values.get("type") == "superstar" and card.id not in listed:
            message = f"{card.name} has no deck list, and so cannot take a seat."
            report.warning("no-decklist", message, f"add rows to {origin.file}", deck.place(card), [card.id])
    for each in lists:
        if each.superstar.id not in cards:
            continue
        counts = {card: count for card, count in each.counts.items() if card in cards}
        for breach in breaches(cards[each.superstar.id], counts, cards):
            if breach.limit == "size" and not (each.whole and counts == each.counts):
                continue  # the size is wrong only because of a fault that is already reported
            row = next((each.rows[card] for card in breach.cards if card in each.rows), each.first_row)
            at = origin.place(row, "card" if breach.limit in ("superstar", "logo", "alignment") else "count")
            message = f"{breach.why.removesuffix('.')} (S1)."
            report.error("illegal-deck", message, breach.hint, at, (each.superstar.id, *breach.cards))
