"""Reading the card table: giving each column its part, then each row its card."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from pipeline.deck import identity
from pipeline.deck.game import GameData
from pipeline.deck.headers import ALIASES, FIXED, ColumnClaims
from pipeline.deck.infer import claim_stat, describe_guesses, guess_stats, infer_stats
from pipeline.deck.model import DeckCard, Origin, Settings, StandardStats, Stat, StatSpecs
from pipeline.deck.number_column import ColumnReader
from pipeline.deck.numbers import printed
from pipeline.deck.pictures import PICTURE_SUFFIXES
from pipeline.deck.schema_columns import headers_of, read_typed
from pipeline.deck.stats import StatReader
from pipeline.diagnostics import Place, Report, UsageError, did_you_mean, quote
from pipeline.read.header_row import fold
from pipeline.read.table import CellTable


@dataclass
class CardTable:
    cards: list[DeckCard]
    left_out: list[DeckCard]  # those with a count of 0
    stats: tuple[Stat, ...]
    specs: StatSpecs  # the stats as deck.toml would give them
    origin: Origin
    decimal: str | None


def known_headers(settings: Settings, game: GameData, standard: StandardStats) -> set[str]:
    """The words by which a header row is recognised."""
    words = [*FIXED, "type", "cost", "description", "question", "answer", "front", "word", *settings.columns.values()]
    game_headers = headers_of(game.card_schema) if game.card_schema else {}
    words += [
        word
        for names in (*ALIASES.values(), standard.name_headers, *standard.headers.values(), *game_headers.values())
        for word in names
    ]
    words += [word for key, spec in settings.stats.items() for word in (key, spec.get("label", key))]
    return set(map(fold, words)) - {""}


@dataclass
class CardReader:
    table: CellTable
    settings: Settings
    game: GameData
    standard: StandardStats
    is_bare: bool
    place: Callable[..., Place]  # of a setting
    report: Report
    wanted_stats: Sequence[str] = ()  # headers, from `new --stats`
    new_columns: Collection[str] = ()  # headers that may be stats, beside those of the settings
    claims: ColumnClaims = field(init=False)

    def __post_init__(self) -> None:
        self.claims = ColumnClaims(self.table, self.settings.columns, self.report)
        self._schema = self.game.card_schema
        self._specs: StatSpecs = dict(self.settings.stats)
        if not self.table.rows:
            at = Place(self.table.file, self.table.header_row)
            raise self.report.fatal(
                "empty-table", "The table has a header, but no cards.", "add a row for each card", at
            )
        self._claim_columns()
        identity.read_names(self.claims, self.report)

    def read(self) -> CardTable:
        table, claims, report = self.table, self.claims, self.report
        counts = identity.read_counts(table, claims.columns.get("count"), report)
        ids = identity.read_ids(table, claims.columns.get("id"), self.is_bare, report)
        left_out = [DeckCard(ids[i], table.names[i], table.rows[i], count=0) for i, n in enumerate(counts) if not n]
        if len(left_out) == len(counts):
            at = table.place(None, claims.columns["count"], "count")
            raise report.fatal("empty-table", "Every card has a count of 0.", "give a card a count of 1 or more", at)
        if left_out:  # a draft's unfinished cells are no fault
            kept = [index for index, count in enumerate(counts) if count]
            table.keep(kept)
            ids, counts = [ids[i] for i in kept], [counts[i] for i in kept]
        reader = ColumnReader(table, self.settings.decimal)
        if self._specs and self.wanted_stats:
            raise UsageError("--stats is for a table, and this deck's deck.toml names its stats already.")
        is_plain_table = self.is_bare and not self._schema  # a game's own columns are no stats
        is_guessed = not self._specs and (is_plain_table or self.game.needs_stats or bool(self.wanted_stats))
        if is_guessed:
            self._specs = infer_stats(claims, reader, self.standard, report, self._wanted_keys())
        elif self._specs and self.new_columns:
            keys = [key for key, column in claims.rest().items() if column.header in self.new_columns]
            self._specs |= guess_stats(claims, reader, report, keys, take_all=False)
        identity.check_names(claims, self.is_bare, report)
        if is_guessed:
            describe_guesses(self._specs, claims, self.is_bare, report)
        stats = StatReader(claims, reader, self.standard, self.place, report)
        stats.read(self._specs)
        cards = self._cards(ids, counts, stats)
        columns = {key: (each.letter, each.header) for key, each in (claims.columns | claims.rest()).items()}
        origin = Origin(table.file, columns)
        return CardTable(cards, left_out, tuple(stats.stats.values()), self._specs, origin, reader.table_mark)

    def _claim_columns(self) -> None:
        claims = self.claims
        game_headers = headers_of(self._schema) if self._schema else {}
        for header in claims.claim_chosen([*FIXED, *self._specs, *game_headers, *self.standard.specs]):
            hint = did_you_mean(header, [column.header for column in self.table.columns])
            self.report.error(
                "missing-column", f"The table has no column {quote(header)}.", hint, self.place("columns")
            )
        for key in FIXED:
            claims.claim(key, [key])
        for key, spec in self._specs.items():
            claim_stat(claims, key, spec, self.standard)
        naming = sorted((*ALIASES["name"], *self.standard.name_headers), key=lambda header: "name" not in header)
        for key, names in (*game_headers.items(), *{**ALIASES, "name": naming}.items()):
            if key != "name" or all(map(identity.is_text, claims.matches(names)[:1])):
                claims.claim(key, names)
        for column in claims.matches(["picture", "photo", "art", "img", "image file", "file", "filename"]):
            if any(cell.lower().endswith(PICTURE_SUFFIXES) for cell in column.cells):
                claims.claim("image", [column.header])
        absent = [key for key in (*FIXED, *game_headers) if key not in claims.columns]
        claims.warn_of_misspellings([*absent, *(("quantity", "copies") if "count" in absent else ())])

    def _wanted_keys(self) -> list[str]:
        keys = {column: key for key, column in self.claims.rest().items()}
        wanted = []
        for name in self.wanted_stats:
            if not (found := self.claims.named(name)):
                hint = did_you_mean(name, [column.header for column in keys])
                message = f"The column {quote(name)} has a meaning of its own, so it cannot be a stat."
                raise self.report.fatal("missing-column", message, hint, self.table.place(None))
            wanted.append(keys[found])
        return list(dict.fromkeys(wanted))

    def _cards(self, ids: list[str], counts: list[int], stats: StatReader) -> list[DeckCard]:
        table, claims = self.table, self.claims
        fixed = {key: claims.columns[key] for key in ("subtitle", "image", "back", "text") if key in claims.columns}
        rest = {key: each for key, each in claims.columns.items() if key not in FIXED and key not in stats.stats}
        identity.check_text(table, fixed | {"name": claims.columns["name"]}, True, self.report)
        identity.check_text(table, claims.rest(), False, self.report)
        rest |= claims.rest()
        values: list[dict[str, Any]] = [{}] * len(ids)
        if self._schema:
            given = [{"id": i, "name": n, "count": c} for i, n, c in zip(ids, table.names, counts, strict=True)]
            values = [row for row, _ in read_typed(claims, self._schema, given, self.report)]
        texts = {
            key: {value: printed(value, stat) for value in set(stats.values[key]) if value is not None}
            for key, stat in stats.stats.items()
        }
        cards = []
        for i, card_id in enumerate(ids):
            own = {key: value for key, column in stats.values.items() if (value := column[i]) is not None}
            cards.append(
                DeckCard(
                    card_id,
                    table.names[i],
                    table.rows[i],
                    count=counts[i],
                    stats=own,
                    printed={key: texts[key][value] for key, value in own.items()},
                    fields={key: str(column.cells[i]) for key, column in rest.items()},
                    values=values[i],
                    **{key: str(column.cells[i]) for key, column in fixed.items()},
                )
            )
        return cards
