"""What an edit changed: in the cards, and in the figures."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pipeline.deck.model import DeckCard, LoadedDeck
from pipeline.diagnostics import plural
from pipeline.study.experiment import MAIN_BOT
from pipeline.study.section import Bars, Block, Cell, Listing, Section, Verdict

_MOST_ROWS = 60


class Change(NamedTuple):
    card: str
    name: str
    column: str | None  # None when the whole card came or went
    before: str | None
    after: str | None


def card_changes(before: LoadedDeck, after: LoadedDeck) -> Iterator[Change]:
    def cells(card: DeckCard) -> dict[str, str]:
        return {
            "count": str(card.count),
            **card.printed,
            **{
                key: card.fields[key]
                for key in (card.fields if after.rules_file or not after.game.has_rules else card.values)
                if key in card.fields
            },
        }

    olds, kept = {card.id: card for card in before.all_cards}, {card.id for card in after.all_cards}
    for card in after.all_cards:
        if (old := olds.get(card.id)) is None:
            yield Change(card.id, card.name, None, None, "added")
            continue
        was, now = cells(old), cells(card)
        for key in was | now:
            if was.get(key) != now.get(key):
                yield Change(card.id, card.name, key, was.get(key), now.get(key))
    yield from (Change(card.id, card.name, None, None, "removed") for card in before.all_cards if card.id not in kept)


def comparison(title: str, theirs: Sequence[Section], ours: Sequence[Section], changes: Sequence[Change]) -> Section:
    """`title` and `theirs` are the other deck's."""
    before, after = (
        {key: each for section in report for key, each in section.figures().items()} for report in (theirs, ours)
    )
    shared = [key for key in after if key in before]
    among = sum(bool(after[key].games) for key in shared)
    moved = [key for key in shared if after[key].differs(before[key], among)]
    charted = {block.title for section in ours for block in section.blocks if isinstance(block, Bars)}
    moved.sort(key=lambda key: -abs(after[key].value - before[key].value) * after[key].is_share)
    moved.sort(key=lambda key: (not after[key].games, key.partition(": ")[0] not in charted))  # who wins comes first
    headline = [key for key in ours[0].figures() if key in before and key not in moved]
    rows: list[list[Cell]] = [
        [key, before[key], after[key], "beyond noise" if after[key].games else "exact"] for key in moved[:_MOST_ROWS]
    ]
    rows += [[key, before[key], after[key], "within noise" if after[key].games else "none"] for key in headline]
    edits = [[each.name, each.column or "", each.before or "", each.after or ""] for each in changes[:_MOST_ROWS]]
    blocks: list[Block] = [Listing("Figures", ["Figure", "before", "after", "the change is"], rows)]
    if edits:
        blocks.append(Listing("Edits", ["Card", "column", "before", "after"], edits))
    lead = f"Against {title}, with {plural(len(changes), 'edit')} to the cards"
    noise = " beyond noise" if among else ""
    verdicts = [
        Verdict(
            "note",
            f"{lead}, {plural(len(moved), 'figure')} moved{noise}." if moved else f"{lead}, no figure moved{noise}.",
        )
    ]
    for key in moved[:3]:
        bots = f", with {MAIN_BOT} bots" if after[key].games and "against" not in key.partition(": ")[2] else ""
        chart, _, label = key.rpartition(": ") if not among else key.partition(": ")
        verdicts.append(Verdict("note", f"{label} ({chart.lower()}{bots}) went from {before[key]} to {after[key]}."))
    how = (
        "Both decks played the same deals with the same bots as below. "
        f"The test of noise allows for {len(shared):,} figures."
        if among
        else "Exact."
    )
    return Section("against", "What did the edit change?", how, blocks, verdicts)
