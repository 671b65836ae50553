"""How Rumble is measured, and how `tune` edits its deck lists."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal

from pipeline.deck.identity import Lookup
from pipeline.deck.model import LoadedDeck, SideRow
from pipeline.games.rumble.data import card_set
from pipeline.games.rumble.decklists import TABLE
from pipeline.games.rumble.entry_sections import entry_sections
from pipeline.study.compare import Change
from pipeline.study.experiment import Experiment
from pipeline.study.parameters import Parameter
from pipeline.study.roster import RosterStudy
from pipeline.study.section import Section
from rules_engine.rumble.cards.decklist import breaches

_FULL_SAMPLE = 4  # players; a larger table's games are longer, so it gets fewer


class RumbleStudy(RosterStudy):
    def games_for(self, experiment: Experiment) -> int:
        return min(self.games, self.games * _FULL_SAMPLE // experiment.players)

    def sections(self, experiment: Experiment) -> Iterator[Section]:
        if experiment.table.options["match"] == "royal_rumble":
            yield from entry_sections(experiment)
        yield from super().sections(experiment)

    def unplayed(self, experiment: Experiment) -> list[str]:
        """B4."""
        is_royal = experiment.table.options["match"] in ("battle_royal", "royal_rumble")
        return [card.id for card in card_set(experiment.deck).cards.values() if is_royal and card.is_pre_match]

    def list_counts(self, deck: LoadedDeck) -> dict[str, dict[str, int]]:
        """Every Arsenal card of the set, for each list: one that it lacks may come in."""
        cards = card_set(deck)
        pool = [each.id for each in cards.cards.values() if each.type != "superstar" and not each.is_pre_match]
        return {owner: {card: counts.get(card, 0) for card in pool} for owner, counts in cards.decks.items()}

    def list_check(self, deck: LoadedDeck) -> Callable[[str, Mapping[str, int]], bool]:
        """S1."""
        known = card_set(deck)

        def is_legal(owner: str, counts: Mapping[str, int]) -> bool:
            whole = {card: count for card, count in {**known.decks[owner], **counts}.items() if count}
            return not any(breaches(known.cards[owner], whole, known.cards))

        return is_legal

    def edited(self, deck: LoadedDeck, values: Mapping[Parameter, Decimal]) -> LoadedDeck:
        counts = {(cell.owner, cell.card): int(value) for cell, value in values.items() if cell.owner}
        deck = super().edited(deck, {cell: value for cell, value in values.items() if not cell.owner})
        return _with_counts(deck, counts) if counts else deck

    def changes(self, before: LoadedDeck, after: LoadedDeck) -> Iterator[Change]:
        yield from super().changes(before, after)
        olds, named = card_set(before).decks, {**before.by_id, **after.by_id}
        for owner, counts in card_set(after).decks.items():
            was, now = Counter(olds.get(owner, counts)), Counter(counts)
            for card in (card for card in was | now if was[card] != now[card]):
                column = f"count in {named[owner].name}’s list"
                yield Change(card, named[card].name, column, str(was[card]), str(now[card]))


def _with_counts(deck: LoadedDeck, counts: Mapping[tuple[str, str], int]) -> LoadedDeck:
    """`counts` are by Superstar and card. A card that is new to a list goes after that list's last row."""
    table, cards = deck.tables[TABLE], Lookup(deck.cards)
    superstars = Lookup(card for card in deck.cards if card.values["type"] == "superstar")
    keys = [(superstars.all(row.values["superstar"])[0].id, cards.all(row.values["card"])[0].id) for row in table.rows]
    last, listed = {owner: at for at, (owner, _) in enumerate(keys)}, set(keys)
    left, rows = dict(counts), []
    for at, (key, row) in enumerate(zip(keys, table.rows, strict=True)):
        if count := left.pop(key, 0) if key in counts else row.values.get("count", 1):
            rows.append(row._replace(values={**row.values, "count": count}))
        elif key not in counts:
            rows.append(row)
        if last[key[0]] == at:
            new = ((card, n) for (owner, card), n in counts.items() if owner == key[0] and (owner, card) not in listed)
            rows += [SideRow(row.row, {"superstar": row.values["superstar"], "card": c, "count": n}) for c, n in new]
    origin = table.origin._replace(columns={**table.origin.columns, "count": (None, "count")})
    return replace(deck, tables={**deck.tables, TABLE: table._replace(origin=origin, rows=tuple(rows))})


STUDY = RumbleStudy(
    games=1400,
    strong_bot_share=0.06,
    strong_bot_turns=40,
    player_counts=(2, 3, 4),
    fair_band=0.1,
    bots={
        "greedy": "Plays what pays now, then its hardest maneuver on the weakest rival. It reverses whatever it can.",
        "search": "Guesses at the hidden cards, and plays greedy’s four best moves out to the end of the turn.",
    },
)
