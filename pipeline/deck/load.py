"""A folder, a bare table or a folder of pictures to one deck, with every fault reported in one run."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from pipeline.deck.cards import CardReader, CardTable, known_headers
from pipeline.deck.field_links import check_field_names, with_card_links
from pipeline.deck.game import GameData, LoadableGame, check_options, data_of
from pipeline.deck.groups import names_cards, read_groups
from pipeline.deck.look import bundled_look
from pipeline.deck.model import DeckCard, Group, LoadedDeck, Settings, StandardStats
from pipeline.deck.picture_folder import card_pictures, picture_table
from pipeline.deck.pictures import (
    ART,
    find_all,
    find_named,
    find_set_marks,
    from_workbook,
    given_images,
    match_art,
    picture_files,
    report_unused_art,
    translated_pictures,
    with_given_images,
)
from pipeline.deck.settings import SETTINGS, read_settings
from pipeline.deck.sheets import read_sheets, sheets_within
from pipeline.deck.side_tables import SideTables
from pipeline.deck.words import words_paths
from pipeline.diagnostics import InputError, Place, Report, did_you_mean, encodable, quote
from pipeline.read.files import DeckFolder, OutsideFolder
from pipeline.read.schema import load_schema
from pipeline.read.table import CellTable
from pipeline.read.table_file import TABLE_SUFFIXES, TableFile

_GROUPS = "partnerships"


def holds_deck(path: Path) -> bool:
    if not path.is_dir():
        return path.exists()
    folder = DeckFolder(path)
    return bool(SETTINGS in folder.listing(folder.root) or lone_table(folder) or _loose_pictures(folder))


class OpenTable(NamedTuple):
    table: CellTable
    sides: SideTables | None = None


@dataclass(eq=False, repr=False)
class Loader:
    """Reads one deck. `games` holds every game that a deck may name; faults go to `report`."""

    games: Mapping[str, LoadableGame]
    report: Report
    bare_game: LoadableGame  # the game of a table that has stats and no settings
    allow_outside: bool = False
    with_rules: Callable[[LoadedDeck, Place, Report], LoadedDeck] | None = None  # gives a deck its rules file's game
    adjust: Callable[[CardReader], None] | None = None  # may cut the table down, once its columns are known
    # Is shown each table before anything is cut, with the ids that gave way to another component's.
    watch: Callable[[CardReader, Mapping[str, str]], None] = lambda *_: None
    settings: Settings = field(default_factory=Settings)
    new_columns: Collection[str] = ()  # headers that may be stats, beside those of the settings
    deck: LoadedDeck | None = None  # as far as it was read, even if it has errors
    _sources: list[Path] = field(default_factory=list)
    _place: Callable[..., Place] = lambda *_: Place()
    _is_bare: bool = True
    _finds_its_table: bool = False
    _files: dict[Path, TableFile] = field(default_factory=dict)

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
        return self.read(folder, name, table_path)

    def read(self, folder: DeckFolder, name: str, table_path: Path | None) -> LoadedDeck:
        """Read the deck whose settings are known. `table_path` is the table, if the user named that."""
        table, sides = self.open_table(folder, table_path)
        return self.from_table(table, folder, name, sides)

    def continue_from(self, project: "Loader", place: Callable[..., Place]) -> None:
        """Become the loader of one component. A workbook that several read is opened once."""
        self._sources, self._files, self._place, self._is_bare = list(project._sources), project._files, place, False

    def of_sheet(self, book: TableFile, sheet: str) -> "Loader":
        """A loader for one sheet of a workbook that is already open, with a report of its own."""
        settings = replace(self.settings, sheet=sheet)
        return replace(self, report=Report(), settings=settings, _sources=[], _files={book.path: book})

    def open_table(self, folder: DeckFolder, table_path: Path | None, usual_sheet: str = "") -> OpenTable:
        """`usual_sheet` is read if the workbook has it, and the settings name no other."""
        self._finds_its_table = not table_path and not self.settings.cards
        file = self.settings.cards or (None if table_path else lone_table(folder))
        if file:
            table_path = folder.need(file, self._place("cards"), self.report)
        if table_path is None:
            return OpenTable(self._picture_table(folder))
        if table_path not in self._files:
            file = encodable(file or table_path.name)
            self._files[table_path] = TableFile(table_path, file, self.report, self.settings.encoding)
        source = self._files[table_path]
        if usual_sheet and not self.settings.sheet:
            self.settings = replace(self.settings, sheet=source.sheet_named(usual_sheet))
        self._sources.append(table_path)
        sides = self._side_tables(folder, source)
        known = known_headers(self.settings, self._data, self._standard)
        return OpenTable(read_sheets(source, self.settings, known, sides.sheets.values(), self.report), sides)

    def from_table(
        self, table: CellTable, folder: DeckFolder, name: str, sides: SideTables | None = None
    ) -> LoadedDeck:
        return self.checked(self.assemble(table, folder, name, sides))

    def card_reader(self, table: CellTable, folder: DeckFolder, report: Report) -> CardReader:
        own, look = self._own_layout(folder), bundled_look(self.settings.layout, folder)
        return CardReader(
            table, self.settings, self._data, self._standard, self._is_bare, self._place, report, own, look
        )

    def assemble(self, table: CellTable, folder: DeckFolder, name: str, sides: SideTables | None) -> LoadedDeck:
        """The deck, with its faulty rows. Their errors are in the report."""
        reader = self.card_reader(table, folder, self.report)
        reader.new_columns = self.new_columns
        self.watch(reader, {})
        if self.adjust:
            self.adjust(reader)
        read = reader.read()
        sides = sides or self._side_tables(folder)
        tables = {key: side for key in self._data.tables if (side := sides.read(key, self.report))}
        groups = self._groups(sides, read.cards + read.left_out)
        for header in (header for header in reader.lacking if header not in sides.mapped):
            hint = did_you_mean(header, [column.header for column in table.columns])
            self.report.error(
                "missing-column", f"The table has no column {quote(header)}.", hint, self._place("columns")
            )
        is_played = self.settings.game or (read.stats and not read.is_prototype)
        game = self._game if is_played else self.games["none"]
        deck = LoadedDeck(
            name=name,
            title=self.settings.title or title_for(name),
            game=game,
            cards=tuple(read.cards),
            stats=read.stats,
            origin=read.origin,
            folder=folder.root,
            groups=groups,
            left_out=tuple(read.left_out),
            tables=tables,
            settings=read.settings,
            columns=read.columns,
            imprint=read.imprint,
            playable_as=self._game if read.stats and not is_played else None,
            known_games=tuple(self.games.values()),
            sources=(*self._sources, *sides.sources),
            allow_outside=self.allow_outside,
            finds_its_table=self._finds_its_table,
        )
        return self._with_pictures(deck, folder, read, table)

    def checked(self, deck: LoadedDeck) -> LoadedDeck:
        """Make the checks across rows and components. Raises InputError if the report holds any error."""
        self.deck = deck = self._with_own_checks(deck)
        report_unused_art(deck.components, _layout_sources(DeckFolder(deck.folder)), self.report)
        if deck.settings.pictures:
            self.deck = deck = with_given_images(deck, self._place, self.report)
        data_of(deck.game).check(deck, self.report)
        if self.settings.rules and self.with_rules:
            self.deck = deck = self.with_rules(deck, self._place("rules"), self.report)
        check_options(deck, self._place, self.report)
        words = words_paths(DeckFolder(deck.folder, deck.allow_outside))
        if self.settings.language is not None or self.settings.languages or words:
            from pipeline.deck.edition import in_own_language

            sources = (*deck.sources, *(() if self._is_bare else words.values()))
            self.deck = deck = in_own_language(replace(deck, sources=sources), self._place, self.report)
        self.report.stop_on_errors()
        return deck

    def _with_own_checks(self, deck: LoadedDeck) -> LoadedDeck:
        """The designer's checks that span components. With a table unread, they would report faults that are none."""
        if len(deck.components) < len(self.settings.components) and not self.report.ok:
            return deck
        check_field_names(deck, self.settings.fields, self._place, self.report)
        deck = with_card_links(deck, self.report)
        if self.settings.checks:
            from pipeline.deck.checks import run_checks  # which loads Jinja

            run_checks(deck, self._place, self.report)
        return deck

    @property
    def _game(self) -> LoadableGame:
        return self.games[self.settings.game] if self.settings.game else self.bare_game

    @property
    def _data(self) -> GameData:
        return self._game.data().beside_rules_file() if self.settings.rules else self._game.data()

    @property
    def _standard(self) -> StandardStats:
        return self.bare_game.data().standard

    def _own_layout(self, folder: DeckFolder) -> str | None:
        """The source of the deck's own layout, and of those that it may extend. None if its look is bundled."""
        if "." not in (name := self.settings.layout or ""):
            return None
        with suppress(OutsideFolder, OSError):
            if (path := folder.find(name)) and path.parent != folder.root:
                return _layout_sources(folder) + _layout_sources(DeckFolder(path.parent))
        return _layout_sources(folder)

    def _side_tables(self, folder: DeckFolder, book: TableFile | None = None) -> SideTables:
        schemas = {_GROUPS: load_schema("partnership"), **self._data.tables}
        return SideTables(schemas, self.settings, folder, self._place, book)

    def _groups(self, sides: SideTables, cards: list[DeckCard]) -> tuple[Group, ...]:
        if sides.is_guessed(_GROUPS):
            if not ((tried := sides.read(_GROUPS, Report())) and names_cards(tried, cards)):
                return ()
            message = f"The sheet {quote(sides.sheets[_GROUPS])} lists groups of cards, so it gives the partnerships."
            hint = "write partnerships = false in deck.toml to leave it out"
            self.report.note("chosen-sheet", message, hint, Place(tried.origin.file))
        table = sides.read(_GROUPS, self.report)
        return read_groups(table, cards, self.report) if table else ()

    def _picture_table(self, folder: DeckFolder) -> CellTable:
        """Finished cards need no table."""
        table, back = picture_table(folder, _loose_pictures(folder), self.settings.back, self.report)
        if not table.rows:
            hint = 'add cards.csv, or name your table with cards = "…" in deck.toml'
            raise self.report.fatal("missing-file", "The folder has no table of cards.", hint, self._place("cards"))
        given = self.settings
        self.settings = replace(given, game=given.game or "none", layout=given.layout or "picture", back=back)
        self._is_bare = False
        return table

    def _with_pictures(self, deck: LoadedDeck, folder: DeckFolder, read: CardTable, table: CellTable) -> LoadedDeck:
        back = cover = None
        if self.settings.back:
            with suppress(InputError):
                back = folder.need(self.settings.back, self._place("back"), self.report)
        if self.settings.cover:
            with suppress(InputError):
                cover = folder.need(self.settings.cover, self._place("cover"), self.report)
        backs = find_named(folder, read.cards, "back", read.origin, self.report)
        key = read.imprint.get("set")
        marks = find_set_marks(folder, read.cards, key, read.origin, self.report) if key else {}
        if any(card.image for card in read.cards):
            pictures = find_named(folder, read.cards, "image", read.origin, self.report)
        elif self.settings.components:
            pictures = {}  # art/ is shared out once every component is read
        else:
            used = {*backs.values(), *marks.values(), *filter(None, [back, cover])}
            used |= find_all(folder, translated_pictures(read.cards, read.origin))
            pictures = match_art(folder, read.cards, used, self.report, self.settings, self.layout_pictures(folder))
        for sheet, cards, origin in sheets_within(table, read.cards, read.origin):
            own_fronts, own_backs = from_workbook(sheet, cards, origin, self.report)
            backs, pictures = own_backs | backs, own_fronts | pictures
        return replace(deck, back=back, cover=cover, backs=backs, pictures=pictures, set_marks=marks)

    def layout_pictures(self, folder: DeckFolder) -> list[Path]:
        """Icons and frames in art/ that a layout names are not left over."""
        text, given = _layout_sources(folder), set(given_images(self.settings).values())
        return [folder.root / file for file in picture_files(folder, ART) if file in text and file not in given]


def _layout_sources(folder: DeckFolder) -> str:
    """The text of the folder's TOML files, in which to look for what a layout names."""
    layouts = (path for path in folder.root.glob("*.toml") if path.is_file() and path.stat().st_size < 2**20)
    return b"".join(path.read_bytes() for path in layouts if not path.is_symlink()).decode(errors="replace")


def changes_table(deck: LoadedDeck, name: str) -> bool:
    """Whether a file of this name in the deck's folder would change where its cards are read from."""
    if not any(each.finds_its_table for each in deck.components):
        return False
    folder = DeckFolder(deck.folder)
    return name.lower() == SETTINGS or lone_table(folder, name) != lone_table(folder)


def lone_table(folder: DeckFolder, *added: str) -> str | None:
    names = [name for name in {*folder.listing(folder.root).values(), *added} if not name.startswith(("~$", "."))]
    tables = [name for name in names if name.lower().endswith(TABLE_SUFFIXES) and name != "manifest.json"]
    called_cards = [name for name in tables if Path(name).stem.lower() == "cards"]
    tables = called_cards or [name for name in tables if not name.lower().endswith(".txt")]
    return tables[0] if len(tables) == 1 else None


def _loose_pictures(folder: DeckFolder) -> list[str]:
    has_tables = any(name.endswith((".csv", ".xlsx", ".ods")) for name in folder.listing(folder.root))
    return [] if has_tables else card_pictures(folder)


def title_for(name: str) -> str:
    words = " ".join(encodable(name).replace("_", " ").replace("-", " ").split())
    return words.title() if words.islower() else words or "Cards"
