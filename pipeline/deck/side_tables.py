"""Finding and reading the tables beside the cards: the partnerships, and those that a game asks for."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from pipeline.deck.headers import ColumnClaims
from pipeline.deck.model import Origin, Settings, SideRow, SideTable
from pipeline.deck.schema_columns import headers_of, read_typed
from pipeline.deck.translations import readings, set_aside, spellings
from pipeline.diagnostics import InputError, Place, Report
from pipeline.read.files import DeckFolder
from pipeline.read.header_row import fold
from pipeline.read.schema import Schema
from pipeline.read.table_file import TableFile


@dataclass(eq=False, repr=False)
class SideTables:
    """`schemas` are by the key of deck.toml that names each table. `book` is the cards' own file, if they have one."""

    schemas: Mapping[str, Schema]
    settings: Settings
    folder: DeckFolder
    place: Callable[..., Place]  # of a setting
    book: TableFile | None = None
    sheets: dict[str, str] = field(init=False)  # the sheets of `book` that hold them
    sources: list[Path] = field(default_factory=list)
    mapped: set[str] = field(default_factory=set)  # the headers under [columns] that these tables have

    def __post_init__(self) -> None:
        self.sheets = {key: sheet for key in self.schemas if self.book and (sheet := self._sheet(key, self.book))}

    def is_guessed(self, key: str) -> bool:
        """Whether only its headers speak for a sheet."""
        return key in self.sheets and key not in self.settings.tables and fold(self.sheets[key]) != fold(key)

    def read(self, key: str, report: Report) -> SideTable | None:
        with suppress(InputError):  # it is in the report, and the other checks can go on
            if self.book and key in self.sheets:
                return self._table(key, self.book, self.sheets[key], report)
            if given := self.settings.tables.get(key):
                file, _, sheet = given.partition("#")
                source = TableFile(
                    self.folder.need(file, self.place(key), report), file, report, self.settings.encoding
                )
                self.sources.append(source.path)
                return self._table(key, source, sheet or source.sheet_named(key), report)
        return None

    def _headers(self, key: str) -> dict[str, tuple[str, ...]]:
        """For each column, the user's header from [columns] and then the usual ones."""
        chosen = self.settings.columns
        usual = headers_of(self.schemas[key])
        return {name: (*filter(None, [chosen.get(name)]), *names) for name, names in usual.items()}

    def _sheet(self, key: str, book: TableFile) -> str | None:
        """By its name, or else by its headers."""
        given = self.settings.tables.get(key, book.file)
        if given != book.file:
            return book.sheet_named(given.removeprefix(f"{book.file}#")) if given else None
        needed = [set(map(fold, self._headers(key)[column])) for column in self.schemas[key].get("required", ())]
        headed = ((sheet, book.headers_of(sheet)) for sheet in book.sheets[1:6] if not self._holds_cards(sheet, book))
        fitting = (sheet for sheet, headers in headed if all(names & headers for names in needed))
        return book.sheet_named(key) or next(fitting, None)

    def _holds_cards(self, sheet: str, book: TableFile) -> bool:
        given = self.settings.sheet or "cards"
        number = book.sheets.index(sheet) + 1
        return any(
            fold(sheet) == fold(str(each)) or number == each for each in (given if isinstance(given, list) else [given])
        )

    def _table(self, key: str, source: TableFile, sheet: str | None, report: Report) -> SideTable:
        headers = self._headers(key)
        table = source.table({fold(name) for names in headers.values() for name in names}, sheet, report=report)
        table.file += f"#{sheet}" if sheet else ""
        others = set_aside(table, replace(self.settings, columns={}), headers)
        claims = ColumnClaims(
            replace(table, columns=[each for each in table.columns if each not in others]) if others else table,
            {},
            report,
        )
        for column in filter(self.settings.columns.get, headers):
            if claims.claim(column, [self.settings.columns[column]]):
                self.mapped.add(self.settings.columns[column])
        for column, names in headers.items():
            claims.claim(column, names)
        claims.warn_of_misspellings(column for column in headers if column not in claims.columns)
        rows = read_typed(claims, self.schemas[key], [{}] * len(table.rows), report)
        origin = Origin(table.file, {name: (each.letter, each.header) for name, each in claims.columns.items()})
        translated = [
            (name, other)
            for name, each in claims.columns.items()
            for other in others
            if any(fold(base) in {fold(name), *spellings(each.header)} for base, _ in readings(other.header))
        ]
        found = (
            SideRow(
                table.rows[index],
                values,
                tuple((name, table.place(index, other), other.cells[index]) for name, other in translated),
            )
            for index, (values, sound) in enumerate(rows)
            if sound
        )
        return SideTable(origin, tuple(found))
