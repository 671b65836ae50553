"""A folder, a bare table or a folder of pictures to one deck, with every fault reported in one run."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pipeline.deck.cards import CardReader, CardTable, known_headers
from pipeline.deck.game import LoadableGame
from pipeline.deck.groups import read_groups
from pipeline.deck.headers import ColumnClaims
from pipeline.deck.model import LoadedDeck, Origin, Settings, SideRow, SideTable, StandardStats
from pipeline.deck.pictures import ART, find_named, match_art, picture_files
from pipeline.deck.schema_columns import headers_of, read_typed
from pipeline.deck.settings import SETTINGS, read_settings
from pipeline.diagnostics import InputError, Place, Report, encodable
from pipeline.read.files import DeckFolder
from pipeline.read.header_row import fold
from pipeline.read.schema import Schema, load_schema
from pipeline.read.table import CellTable, Column
from pipeline.read.table_file import TABLE_SUFFIXES, TableFile

_GROUPS = "partnerships"


def holds_deck(path: Path) -> bool:
    if not path.is_dir():
        return path.exists()
    folder = DeckFolder(path)
    return bool(SETTINGS in folder.listing(folder.root) or _lone_table(folder) or _loose_pictures(folder))


@dataclass
class Loader:
    """Reads one deck. `games` holds every game that a deck may name; faults go to `report`."""

    games: Mapping[str, LoadableGame]
    report: Report
    bare_game: LoadableGame  # the game of a table that has stats and no settings
    allow_outside: bool = False
    adjust: Callable[[CardReader], None] | None = None  # may cut the table down, once its columns are known
    settings: Settings = field(default_factory=Settings)
    new_columns: Collection[str] = ()  # headers that may be stats, beside those of the settings
    deck: LoadedDeck | None = None  # as far as it was read, even if it has errors
    _sources: list[Path] = field(default_factory=list)
    _place: Callable[..., Place] = lambda *_: Place()
    _is_bare: bool = True
    _finds_its_table: bool = False

    def load(self, path: Path) -> LoadedDeck:
        """Raises InputError if there is any error."""
        folder = DeckFolder(path if path.is_dir() else path.parent, self.allow_outside)
        table_path = None if path.is_dir() or path.suffix.lower() == ".toml" else path
        name = path.stem if table_path else folder.root.name
        if not table_path and (not path.is_dir() or SETTINGS in folder.listing(folder.root)):
            toml_path = folder.need(SETTINGS, Place(SETTINGS), self.report) if path.is_dir() else path
            toml = read_settings(toml_path, self.games, self.report)
            self.settings, self._place, self._is_bare = Settings.of(toml.data), toml.place, False
            self._sources.append(toml_path)
        self._finds_its_table = not table_path and not self.settings.cards
        file = self.settings.cards or (None if table_path else _lone_table(folder))
        if file:
            table_path = folder.need(file, self._place("cards"), self.report)
        if table_path is None:
            return self.from_table(self._picture_table(folder), folder, name)
        source = TableFile(table_path, encodable(file or table_path.name), self.report, self.settings.encoding)
        self._sources.append(table_path)
        sheets = {key: sheet for key in self._side_schemas() if (sheet := self._side_sheet(key, source))}
        table = source.table(
            known_headers(self.settings, self._game.data(), self._standard), self.settings.sheet, sheets.values()
        )
        return self.from_table(table, folder, name, {key: (source, sheet) for key, sheet in sheets.items()})

    def from_table(
        self, table: CellTable, folder: DeckFolder, name: str, sheets: Mapping[str, tuple[TableFile, str]] | None = None
    ) -> LoadedDeck:
        reader = CardReader(
            table, self.settings, self._game.data(), self._standard, self._is_bare, self._place, self.report
        )
        reader.new_columns = self.new_columns
        if self.adjust:
            self.adjust(reader)
        read = reader.read()
        tables = {}
        for key, schema in self._side_schemas().items():
            with suppress(InputError):  # it is in the report, and the other checks can go on
                if side := self._side_table(key, schema, folder, sheets or {}):
                    tables[key] = side
        groups = read_groups(tables.pop(_GROUPS), read.cards + read.left_out, self.report) if _GROUPS in tables else ()
        game = self._game if self.settings.game or read.stats else self.games["none"]
        decimal = "," if self._is_bare and read.decimal == "," else self.settings.decimal
        self.deck = deck = LoadedDeck(
            name=name,
            title=self.settings.title or title_for(name),
            game=game,
            cards=tuple(read.cards),
            stats=read.stats,
            origin=read.origin,
            folder=folder.root,
            groups=groups,
            tables=tables,
            settings=replace(self.settings, stats=read.specs, decimal=decimal),
            sources=tuple(self._sources),
            allow_outside=self.allow_outside,
            finds_its_table=self._finds_its_table,
            **self._pictures(folder, read),
        )
        game.data().check(deck, self.report)
        self.report.stop_on_errors()
        return deck

    @property
    def _game(self) -> LoadableGame:
        return self.games[self.settings.game] if self.settings.game else self.bare_game

    @property
    def _standard(self) -> StandardStats:
        return self.bare_game.data().standard

    def _side_schemas(self) -> dict[str, Schema]:
        return {_GROUPS: load_schema("partnership"), **self._game.data().tables}

    def _side_sheet(self, key: str, source: TableFile) -> str | None:
        """The sheet of the cards' own workbook that holds this table: by its name, or else by its headers."""
        given = self.settings.tables.get(key, source.file)
        if given != source.file:
            return source.sheet_named(given.removeprefix(f"{source.file}#"))
        schema = self._side_schemas()[key]
        needed = [set(map(fold, headers_of(schema)[column])) for column in schema.get("required", ())]
        others = [sheet for sheet in source.sheets[1:6] if sheet != self.settings.sheet]
        headed = ((sheet, source.headers_of(sheet)) for sheet in others)
        fitting = (sheet for sheet, headers in headed if all(names & headers for names in needed))
        return source.sheet_named(key) or next(fitting, None)

    def _side_table(
        self, key: str, schema: Mapping[str, Any], folder: DeckFolder, sheets: Mapping[str, tuple[TableFile, str]]
    ) -> SideTable | None:
        sheet: str | None
        if key in sheets:
            source, sheet = sheets[key]
        elif key in self.settings.tables:
            file, _, sheet = self.settings.tables[key].partition("#")
            source = TableFile(
                folder.need(file, self._place(key), self.report), file, self.report, self.settings.encoding
            )
            sheet = sheet or source.sheet_named(key)
            self._sources.append(source.path)
        else:
            return None
        headers = headers_of(schema)
        table = source.table({fold(name) for names in headers.values() for name in names}, sheet)
        table.file += f"#{sheet}" if sheet else ""
        claims = ColumnClaims(table, {}, self.report)
        for column, names in headers.items():
            claims.claim(column, names)
        claims.warn_of_misspellings(column for column in headers if column not in claims.columns)
        rows = read_typed(claims, schema, [{}] * len(table.rows), self.report)
        origin = Origin(table.file, {name: (each.letter, each.header) for name, each in claims.columns.items()})
        numbered = zip(table.rows, rows, strict=True)
        return SideTable(origin, tuple(SideRow(number, values) for number, (values, sound) in numbered if sound))

    def _picture_table(self, folder: DeckFolder) -> CellTable:
        """Finished cards need no table: each picture is a card, and the one called back is their back."""
        files = _loose_pictures(folder)
        backs = [file for file in files if fold(Path(file).stem) in ("back", "cardback") or file == self.settings.back]
        files = [file for file in files if file not in backs]
        if not files:
            hint = 'add cards.csv, or name your table with cards = "…" in deck.toml'
            raise self.report.fatal("missing-file", "The folder has no table of cards.", hint, self._place("cards"))
        given = self.settings
        back = given.back or next(iter(backs), None)
        self.settings = replace(given, game=given.game or "none", layout=given.layout or "picture", back=back)
        self._is_bare = False
        columns = [Column("name", None, [Path(file).stem for file in files]), Column("image", None, files)]
        return CellTable(f"{encodable(folder.root.name)}/", list(range(1, len(files) + 1)), columns)

    def _pictures(self, folder: DeckFolder, read: CardTable) -> dict[str, Any]:
        back = None
        if self.settings.back:
            with suppress(InputError):
                back = folder.need(self.settings.back, self._place("back"), self.report)
        backs = find_named(folder, read.cards, "back", read.origin, self.report)
        if any(card.image for card in read.cards):
            pictures = find_named(folder, read.cards, "image", read.origin, self.report)
        else:
            used = {*backs.values(), *filter(None, [back]), *self._layout_pictures(folder)}
            pictures = match_art(folder, read.cards, used, self.report)
        return {"back": back, "backs": backs, "pictures": pictures}

    def _layout_pictures(self, folder: DeckFolder) -> list[Path]:
        """Icons and frames in art/ that a layout names are not left over."""
        layouts = (path for path in folder.root.glob("*.toml") if path.is_file() and path.stat().st_size < 2**20)
        text = b"".join(path.read_bytes() for path in layouts if not path.is_symlink())
        return [folder.root / file for file in picture_files(folder, ART) if file.encode(errors="replace") in text]


def changes_table(deck: LoadedDeck, name: str) -> bool:
    """Whether a file of this name in the deck's folder would change where its cards are read from."""
    if not deck.finds_its_table:
        return False
    folder = DeckFolder(deck.folder)
    return name.lower() == SETTINGS or _lone_table(folder, name) != _lone_table(folder)


def _lone_table(folder: DeckFolder, *added: str) -> str | None:
    names = [name for name in {*folder.listing(folder.root).values(), *added} if not name.startswith(("~$", "."))]
    tables = [name for name in names if name.lower().endswith(TABLE_SUFFIXES) and name != "manifest.json"]
    called_cards = [name for name in tables if Path(name).stem.lower() == "cards"]
    tables = called_cards or [name for name in tables if not name.lower().endswith(".txt")]
    return tables[0] if len(tables) == 1 else None


def _loose_pictures(folder: DeckFolder) -> list[str]:
    has_tables = any(name.endswith((".csv", ".xlsx", ".ods")) for name in folder.listing(folder.root))
    return [] if has_tables else picture_files(folder) + picture_files(folder, ART)


def title_for(name: str) -> str:
    words = " ".join(encodable(name).replace("_", " ").replace("-", " ").split())
    return words.title() if words.islower() else words or "Cards"
