"""Reading the card table: giving each column its part, then each row its card."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pipeline.deck import header_words, identity
from pipeline.deck.column_shape import kind_of
from pipeline.deck.field_settings import NUMBER_TYPES
from pipeline.deck.fields import FieldReader, column_key
from pipeline.deck.game import GameData
from pipeline.deck.guess_columns import guess_count, guess_image, guess_name, guess_text
from pipeline.deck.guess_note import note_guesses
from pipeline.deck.guess_stats import GuessedStats, claim_stat, guess_stats, is_prototype, standard_stats, warn_of_gaps
from pipeline.deck.headers import FIXED, ColumnClaims, read_header, snake_case
from pipeline.deck.html_text import convert_html, warn_of_html
from pipeline.deck.imprint import imprint_columns
from pipeline.deck.model import PROTOTYPE, DeckCard, FieldSpec, Origin, Settings, ShownColumn, StandardStats, Stat
from pipeline.deck.number_column import ColumnReader
from pipeline.deck.numbers import printed
from pipeline.deck.schema_columns import headers_of, read_typed
from pipeline.deck.stats import StatReader
from pipeline.deck.translations import set_aside
from pipeline.diagnostics import Place, Report, UsageError, and_list, did_you_mean, quote
from pipeline.read.header_row import fold
from pipeline.read.table import CellTable, Column, as_shown
from rules_engine import OpenDict

_PLACEMENT = re.compile(r"(?i)cover|contain|extend|(?:(?:top|bottom|left|right|cent(?:er|re)|\d+%) ?)+|").fullmatch


def _has_own_part(key: str, column: Column) -> bool:
    """Whether a column goes into the card otherwise than as a labelled cell. A game's own "Focus" does not."""
    return key in ("name", "image", "back") or (key in ("fit", "focus") and all(map(_PLACEMENT, column.cells[:200])))


@dataclass(eq=False, repr=False)
class CardTable:
    cards: list[DeckCard]
    left_out: list[DeckCard]  # those with a count of 0
    stats: tuple[Stat, ...]
    settings: Settings  # with what was guessed
    origin: Origin
    columns: tuple[ShownColumn, ...]
    is_prototype: bool  # so was guessed: it is for print only, whatever stats it has
    imprint: Mapping[str, str]


def known_headers(settings: Settings, game: GameData, standard: StandardStats) -> set[str]:
    """The words by which a header row is recognised."""
    words = [*FIXED, *header_words.ALL, "question", "answer", "front", "word", *settings.columns.values()]
    game_headers = headers_of(game.card_schema) if game.card_schema else {}
    for names in (standard.name_headers, *standard.headers.values(), *game_headers.values()):
        words += names
    words += [word for key, spec in settings.stats.items() for word in (key, spec.get("label", key))]
    return set(map(fold, words)) - {""}


@dataclass(eq=False, repr=False)
class CardReader:
    """Making one claims the columns and names the rows, so that rows can be left out before `read` makes the cards."""

    table: CellTable
    settings: Settings
    game: GameData
    standard: StandardStats
    is_bare: bool
    place: Callable[..., Place]  # of a setting
    report: Report
    own_layout: str | None = None  # the source of the deck's own layout, if it has one
    look: str | None = None  # as `LoadedDeck.look`
    wanted_stats: Sequence[str] = ()  # headers, from `new --stats`
    new_columns: Collection[str] = ()  # headers that may be stats, beside those of the settings
    claims: ColumnClaims = field(init=False)
    lacking: list[str] = field(init=False)  # the headers under [columns] that this table does not have

    def __post_init__(self) -> None:
        self._translations = set_aside(self.table, self.settings, ("image", "back"))
        self.claims = ColumnClaims(self.table, self.settings.columns, self.report)
        self._specs = dict(self.settings.stats)
        self._guessed: GuessedStats | None = None
        self._is_prototype = False
        if not self.table.rows:
            at = Place(self.table.file, self.table.header_row)
            raise self.report.fatal(
                "empty-table", "The table has a header, but no cards.", "add a row for each card", at
            )
        self._claim_columns()
        if self.settings.html:
            convert_html(self.table.columns, [self.claims.columns.get(key) for key in ("name", "subtitle", "id")])
        self.table.names = [" ".join(as_shown(cell).split()) for cell in self.claims.columns["name"].cells]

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
        reader = ColumnReader(table, self.settings.decimal, self.settings.language)
        self._choose_stats(reader, has_copies=max(counts) > 1)
        identity.check_names(claims, self.is_bare, self._is_prototype, report)
        self._guess_text()
        stats = self._read_stats(reader)
        columns = (
            claims.columns | claims.rest() | ({"text": claims.guessed["text"]} if "text" in claims.guessed else {})
        )
        show = self._show(columns)
        imprint = self._imprint(columns, show)
        self._note_guesses(show, [columns[key] for key in imprint.values()], sum(counts))
        settings = replace(
            self.settings,
            stats=self._specs,
            layout=PROTOTYPE if self._is_prototype and self.look != PROTOTYPE else self.settings.layout,
            decimal="," if self.is_bare and reader.table_mark == "," else self.settings.decimal,
        )
        origin = self._origin(columns)
        cards, shown = self._cards(ids, counts, stats, columns), self._shown_columns(columns, show)
        if settings.fields:
            settings = replace(settings, fields=self._fields(columns, list(stats.stats)))
            cards = self._with_fields(cards, settings.fields, columns, stats, FieldReader(table, ids, reader, report))
        all_stats = tuple(stats.stats.values())
        return CardTable(cards, left_out, all_stats, settings, origin, shown, self._is_prototype, imprint)

    def _imprint(self, columns: Mapping[str, Column], show: list[Column]) -> dict[str, str]:
        game_keys = (self.game.card_schema or {}).get("properties", ())
        taken = {*show, *(columns[key] for key in (*FIXED, *self._specs, *game_keys) if key in columns)}
        free = {key: column for key, column in columns.items() if column not in taken}
        return imprint_columns(free, self.settings.columns, columns.get("id"))

    def _origin(self, columns: Mapping[str, Column]) -> Origin:
        return Origin(self.table.file, {key: (each.letter, each.header) for key, each in columns.items()})

    def _fields(self, columns: Mapping[str, Column], stats: Sequence[str] = ()) -> dict[str, FieldSpec]:
        """The declared fields that these columns have, by their keys."""
        origin = self._origin(columns)
        return {key: spec for name, spec in self.settings.fields.items() if (key := column_key(name, origin, stats))}

    def _with_fields(
        self,
        cards: list[DeckCard],
        fields: Mapping[str, FieldSpec],
        columns: Mapping[str, Column],
        stats: StatReader,
        reader: FieldReader,
    ) -> list[DeckCard]:
        """Check each field, and add its values to the cards. A column that has a meaning of its own keeps that."""
        taken = {*FIXED, *stats.stats, *(self.game.card_schema or {}).get("properties", ())}
        typed = {}
        for key, spec in fields.items():
            values = reader.read(key, spec, columns.get(key), stats.values.get(key, ()))
            if key not in taken and spec["type"] not in ("text", "card"):
                typed[key] = values
        own = ({key: each[i] for key, each in typed.items() if each[i] is not None} for i in range(len(cards)))
        return [replace(card, values={**card.values, **values}) for card, values in zip(cards, own, strict=True)]

    def _claim_columns(self) -> None:
        claims, report = self.claims, self.report
        game_headers = headers_of(self.game.card_schema) if self.game.card_schema else {}
        self.lacking = claims.claim_chosen([*FIXED, *self._specs, *game_headers, *self.standard.specs])
        for key in FIXED:
            claims.claim(key, [key])
        for key, spec in self._specs.items():
            claim_stat(claims, key, spec, self.standard)
        for key, names in (*game_headers.items(), ("id", ["card id"])):
            claims.claim(key, names)
        # A deck.toml that only follows a hint must not undo the guesses that the bare table got.
        is_open = self.is_bare or self.look == PROTOTYPE
        is_open = is_open or not (self.settings.game or self.settings.stats or self.settings.layout)
        guess_count(claims, is_open, self._layout_names, report)
        guess_image(claims, is_open, self._layout_names)
        absent = [key for key in (*FIXED, *game_headers) if claims.lacks(key)]
        claims.warn_of_misspellings([*absent, *(("quantity", "copies") if "count" in absent else ())])
        guess_name(claims, self.standard.name_headers, is_open, report)

    def _layout_names(self, column: Column) -> bool:
        """Whether the deck's own layout prints this column, which a guess must then leave alone."""
        key = re.escape(snake_case(read_header(column.header).name))
        return bool(self.own_layout and re.search(rf"card(?:\.{key}\b|\[['\"]{key}['\"])", self.own_layout))

    def _choose_stats(self, reader: ColumnReader, has_copies: bool) -> None:
        claims, settings, report = self.claims, self.settings, self.report
        if self._specs:
            if self.wanted_stats:
                raise UsageError("--stats is for a table, and this deck's deck.toml names its stats already.")
            keys = [key for key, column in claims.rest().items() if column.header in self.new_columns]
            new = guess_stats(claims, reader, report, keys)
            warn_of_gaps(claims, new, report)
            self._specs |= new.specs
        elif self.wanted_stats:
            self._guessed = guess_stats(claims, reader, report, self._wanted_keys(), take_all=True)
        elif self.game.needs_stats or (self.is_bare and not self.game.card_schema):  # a game's own columns are no stats
            is_print_only = not self.game.needs_stats
            if not is_print_only and (specs := standard_stats(claims, self.standard)):
                self._guessed = GuessedStats(specs)
            else:
                declared = self._fields(rest := claims.rest())
                keys = [key for key in rest if key not in declared or declared[key]["type"] in NUMBER_TYPES]
                self._guessed = guess_stats(claims, reader, report, keys)
                is_open = not (settings.game or any(settings.tables.values())) and self.look in (None, PROTOTYPE)
                fits_plain = not (
                    self.is_bare or self._guessed.specs or any(any(each.cells) for each in claims.visible)
                )
                self._is_prototype = is_print_only or (
                    is_open and not fits_plain and is_prototype(claims, self._guessed, has_copies)
                )
        if self._guessed:
            self._specs = self._guessed.specs
            if not self._is_prototype:
                warn_of_gaps(claims, self._guessed, report)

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

    def _guess_text(self) -> None:
        """The column stays free as well, since programs and layouts may know it by its own key."""
        own = self.own_layout
        prints_text = self.settings.layout != "picture" and (own is None or "card.text" in own or "extends" in own)
        if prints_text and not (self.game.card_schema or self.settings.rules):  # its effects may look like text
            column = guess_text(self.claims, by_shape=own is None and not self.settings.stats)
            if column and not self._layout_names(column):
                self.claims.guessed["text"] = column

    def _read_stats(self, reader: ColumnReader) -> StatReader:
        if self._is_prototype:  # which prints its cells as typed, so nothing about a stat concerns its maker
            stats = StatReader(self.claims, reader, StandardStats(), self.place, Report())
        else:
            stats = StatReader(self.claims, reader, self.standard, self.place, self.report, bool(self._guessed))
        stats.read(self._specs)
        return stats

    def _show(self, columns: dict[str, Column]) -> list[Column]:
        """The columns that print with the text: those that `show` names, or else the numbers that are no stats."""
        if self.settings.show is None:
            is_ours = self.own_layout is None and not self._is_prototype and self.settings.layout != PROTOTYPE
            return list(self._guessed.gappy) if self._guessed and is_ours else []
        found, everything = [], ColumnClaims(self.table, {}, self.report)
        for name in self.settings.show:
            if column := everything.named(name) or columns.get(name):
                found.append(column)
            else:
                hint = did_you_mean(name, [column.header for column in self.table.columns])
                self.report.error("missing-column", f"The table has no column {quote(name)}.", hint, self.place("show"))
        return found

    def _note_guesses(self, show: list[Column], imprint: list[Column], copies: int) -> None:
        claims, settings = self.claims, self.settings
        if self._translations and not (settings.language or settings.languages):
            headers = and_list([quote(column.header) for column in self._translations], 8)
            message = f"Taken as translations, and printed only in their language: {headers}."
            hint = 'name the deck\'s own language atop deck.toml, as in language = "en"; or rename the columns'
            self.report.note("guessed-translation", message, hint, Place(self.table.file))
        hides = self.own_layout is None and not self.game.card_schema and settings.layout not in (PROTOTYPE, "picture")
        unprinted = [
            column
            for key, column in (claims.rest().items() if hides and not self._is_prototype else ())
            if any(column.cells) and not column.is_hidden and not _has_own_part(key, column)
            if column not in (*show, *imprint) and column is not claims.guessed.get("text")
        ]
        is_settled = settings.show is not None or bool(
            settings.stats or settings.rules
        )  # its maker has said what to print
        note_guesses(
            claims,
            self.report,
            copies=copies,
            stats=self._specs if self._guessed else None,
            is_prototype=self._is_prototype,
            with_text=show if settings.show is None else [],
            unprinted=[] if is_settled else unprinted,
            is_bare=self.is_bare,
        )

    def _shown_columns(self, columns: dict[str, Column], show: list[Column]) -> tuple[ShownColumn, ...]:
        """In the table's order. A column that has two keys goes by the one with a fixed meaning."""
        keys = {column: key for key, column in sorted(columns.items(), key=lambda each: each[0] in FIXED)}
        shown = []
        for column in self.table.columns:
            if _has_own_part(key := keys[column], column) or column is columns["name"] or not any(column.cells):
                continue
            if column in show or not (column.is_hidden or (self.settings.show and key not in (*FIXED, *self._specs))):
                kind = kind_of(key, column, column is self.table.columns[0])
                shown.append(ShownColumn(key, column.header, kind, column in show))
        return tuple(shown)

    def _cards(
        self, ids: list[str], counts: list[int], stats: StatReader, columns: dict[str, Column]
    ) -> list[DeckCard]:
        table, claims = self.table, self.claims
        fixed = {key: columns[key] for key in ("subtitle", "image", "back", "text") if key in columns}
        rest = {key: each for key, each in columns.items() if key not in FIXED and key not in stats.stats}
        identity.check_text(
            table, {key: columns[key] for key in (*fixed, "name") if key in claims.columns}, True, self.report
        )
        identity.check_text(table, claims.rest(), False, self.report)
        if self.settings.html is None:
            printable = [columns["name"], *fixed.values(), *(each for each in rest.values() if not each.is_hidden)]
            warn_of_html(table, dict.fromkeys(printable), self.report)
        values: list[OpenDict] = [{}] * len(ids)
        if self.game.card_schema:
            given = [{"id": i, "name": n, "count": c} for i, n, c in zip(ids, table.names, counts, strict=True)]
            values = [row for row, _ in read_typed(claims, self.game.card_schema, given, self.report)]
        cells = {key: list(map(as_shown, column.cells)) for key, column in (fixed | rest).items()}
        for key, stat in stats.stats.items():
            if self._is_prototype:
                cells[key] = list(map(as_shown, columns[key].cells))
            else:
                texts = {value: "" if value is None else printed(value, stat) for value in set(stats.values[key])}
                cells[key] = list(map(texts.__getitem__, stats.values[key]))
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
                    printed={key: cells[key][i] for key in own},
                    fields={key: cells[key][i] for key in rest},
                    values=values[i],
                    effects={},
                    **{key: cells[key][i] for key in fixed},
                )
            )
        return cards
