"""The validated deck. The renderer and the rules engine both read this, and nothing else."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, TypedDict

from pipeline.deck.look import bundled_look
from pipeline.diagnostics import Place, capital
from pipeline.read.files import DeckFolder
from pipeline.read.join import in_own_sheet
from rules_engine import OpenDict, OpenMapping
from rules_engine.core.messages import ENGLISH, Catalog, Language

if TYPE_CHECKING:
    from rules_engine.core import Game

PROTOTYPE = "prototype"  # the bundled look that shows every filled column
ColumnKind = Literal["numbers", "words", "prose", "small"]


class DeckGame(Protocol):
    """A `GameDefinition`, as the layers below `pipeline.games` see it. It can be hashed, and sent to a worker."""

    @property
    def name(self) -> str: ...

    @property
    def has_rules(self) -> bool: ...

    def engine(self) -> "Game": ...

    def printed_words(self) -> Sequence[Catalog]: ...

    def __hash__(self) -> int: ...


class StatSettings(TypedDict, total=False):
    """One `[stats.KEY]` table. What it leaves out is taken from the stat's column."""

    label: str
    description: str
    unit: str
    prefix: str
    grouping: bool
    decimals: int
    best: Literal["high", "low"]
    derive: str
    min: float
    max: float


StatSpecs = dict[str, StatSettings]  # by key, in print order


class FieldSpec(TypedDict, total=False):
    """One `[fields.KEY]` table, which has a `type` once it has been read."""

    type: str
    min: float
    max: float
    required: bool
    unique: bool
    max_length: int
    one_of: Sequence[str | float]


class CheckSpec(TypedDict, total=False):
    """One `[[checks]]` table. A faulty one is left empty."""

    each: str
    where: str
    copies: int | list[int]  # a list has the least and the most
    per: str
    message: str
    severity: Literal["error", "warning"]


class PictureSettings(TypedDict, total=False):
    """One `[pictures.ID]` table."""

    image: str
    fit: str
    focus: str


class ComponentSettings(TypedDict, total=False):
    """One `[components.KEY]` table: those of the `Settings` that a component has of its own."""

    title: str
    cards: str
    sheet: str | int | list[str | int]
    where: str
    layout: str
    back: str
    size: str
    shape: str
    fit: str
    focus: str
    columns: Mapping[str, str]
    fields: Mapping[str, FieldSpec]


class EditionSettings(TypedDict, total=False):
    """One `[languages.CODE]` table: what that edition changes."""

    title: str
    author: str
    blurb: str
    edition: str
    rulebook: str
    layout: str
    back: str
    let: OpenMapping
    labels: Mapping[str, str]
    stats: StatSpecs
    components: Mapping[str, ComponentSettings]


@dataclass(frozen=True)
class Settings:
    """What deck.toml holds, once checked. To add a setting, give it a field here and a property in deck.schema.json."""

    title: str = ""
    author: str = ""
    edition: str = ""
    game: str | None = None
    rules: str | None = None  # a rules file, which plays the cards in place of `game`
    options: Mapping[str, object] = field(default_factory=dict)  # the deck's own defaults for its game's options
    cards: str | None = None
    sheet: str | int | list[str | int] | None = None
    where: str | None = None
    size: str | None = None
    shape: str = "rectangle"
    encoding: str | None = None
    decimal: str | None = None
    layout: str | None = None
    back: str | None = None
    fit: str = ""  # for a card whose own cell is blank
    focus: str = ""  # likewise
    partner_names: bool = True
    cover: str | None = None  # a picture for the box's front
    blurb: str = ""
    players: str | int = ""
    age: str | int = ""
    minutes: str | int = ""
    pictures: Mapping[str, PictureSettings] = field(default_factory=dict)  # by card id
    html: bool | None = None  # None warns of any that it finds
    markup: bool | None = None  # whether the bundled looks read it in cells
    curly_apostrophes: bool | None = None  # on cards; None for wherever a language is named
    show: Sequence[str] | None = None  # headers
    rulebook: str | None = None
    source: str | None = None  # the address that `pull` fetches
    language: str | None = None  # as typed
    languages: Mapping[str, EditionSettings] = field(default_factory=dict)  # by code, as typed
    let: OpenMapping = field(default_factory=dict)  # an edition's values for the layout's [let]
    columns: Mapping[str, str] = field(default_factory=dict)  # our key, to the user's header
    fields: Mapping[str, FieldSpec] = field(default_factory=dict)  # a deck's are those of its table, by column key
    checks: Sequence[CheckSpec] = ()
    components: Mapping[str, ComponentSettings] = field(default_factory=dict)
    stats: StatSpecs = field(default_factory=dict)
    print: Mapping[str, object] = field(default_factory=dict)
    tables: Mapping[str, str] = field(default_factory=dict)  # side tables, such as partnerships; "" for none

    @classmethod
    def of(cls, checked: OpenMapping) -> "Settings":
        """From TOML that has passed the schema."""
        own = {each.name for each in fields(cls)}
        others = {key: "" if value is False else value for key, value in checked.items() if key not in own}
        tables = {key: value for key, value in others.items() if isinstance(value, str)}
        given = {key: value for key, value in checked.items() if key in own}
        return replace(cls(**given), edition=str(checked.get("edition", "")), tables=tables)


@dataclass(frozen=True)
class StandardStats:
    """The stats of a game's standard deck. A bare table that has a column for each of them gets exactly these."""

    specs: StatSpecs = field(default_factory=dict)
    headers: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # of each stat that is not derived
    name_headers: tuple[str, ...] = ()  # the game's own words for the column of names

    def is_tally(self, key: str) -> bool:
        """Whether this stat counts things, and so is whole and never negative."""
        return key in self.headers and "unit" not in self.specs[key]


@dataclass(frozen=True, slots=True)
class Stat:
    """A number that every card has, and how it prints."""

    key: str
    label: str
    unit: str = ""
    best: Literal["high", "low"] = "high"
    decimals: int = 0
    prefix: str = ""
    grouping: bool | None = None  # None groups money, and numbers from 10,000 up
    derive: str | None = None
    min: Decimal | None = None
    max: Decimal | None = None
    trims: bool = False  # its values differ so in size that each drops its trailing zeros
    description: str = ""  # for the rulebook
    shown: "Stat | None" = None  # how it prints, once a language is named; only that one has the two fields below
    scale: int | Fraction = 1  # from the values' unit to this one
    language: Language = field(default=ENGLISH, compare=False)


@dataclass(frozen=True, slots=True)
class DeckCard:
    """One row of the card table. It stands for `count` copies."""

    id: str
    name: str
    row: int
    subtitle: str = ""
    count: int = 1
    image: str = ""
    back: str = ""
    text: str = ""
    stats: Mapping[str, Decimal] = field(default_factory=dict)  # the printed values, in each stat's unit
    printed: Mapping[str, str] = field(default_factory=dict)  # the text on the card
    fields: Mapping[str, str] = field(default_factory=dict)  # every other column, as typed, by its key
    values: OpenMapping = field(default_factory=dict)  # the game's and [fields]' columns, typed; no blanks
    effects: Mapping[str, str] = field(default_factory=dict)  # by column: the words that a rules file gives its cell
    component: str = ""  # its key; blank in a deck without [components]

    def effect_lines(self, without: Collection[str] = ()) -> list[str]:
        """What its effects print. That of any column but the usual ones has the column's name in front."""
        return [
            text if key in ("effect", "text") else f"{key.replace('_', ' ').capitalize()}: {text}"
            for key, text in self.effects.items()
            if text and key not in without
        ]

    def cell(self, key: str) -> str:
        """The text that the card has in the column of this key."""
        return (
            self.printed[key]
            if key in self.printed
            else self.fields[key]
            if key in self.fields
            else str(getattr(self, key, ""))
        )


@dataclass(frozen=True, slots=True)
class Group:
    """Cards that are partners of each other: one row of the partnerships table."""

    name: str
    kind: str
    members: tuple[str, ...]  # ids
    row: int
    translations: tuple[tuple[str, Place, str], ...] = ()  # "name" or "kind", a cell such as group_es, and its text


class Origin(NamedTuple):
    """Where a table came from, so that a later check can point at a cell."""

    file: str
    columns: Mapping[str, tuple[str | None, str]]  # key to letter and header

    @property
    def headers(self) -> dict[str, str]:
        """By key."""
        return {key: header for key, (_, header) in self.columns.items()}

    def place(self, row: int | None, column: str | None = None, name: str | None = None) -> Place:
        letter, header = self.columns.get(column or "", (None, None))
        return in_own_sheet(Place(self.file, row, column, name, letter, header))


class ShownColumn(NamedTuple):
    """A filled column that a look can print under its header."""

    key: str
    header: str
    kind: ColumnKind
    with_text: bool  # `show` names it, so it prints below the card's text in looks that do not show every column


class SideRow(NamedTuple):
    """One row of a `SideTable`: its number as a spreadsheet shows it, and its typed cells by column key."""

    row: int
    values: OpenMapping
    translations: tuple[tuple[str, Place, str], ...] = ()  # a column's key, a cell that translates it, and its text


class SideTable(NamedTuple):
    """A table beside the cards, such as deck lists. It holds the rows that passed its schema."""

    origin: Origin
    rows: tuple[SideRow, ...]


@dataclass(frozen=True)
class LoadedDeck:
    """A deck that has been read and checked. `jobs.open.open_deck` gives one, and `edit` makes changed copies.

    A project of several components is the deck of its first one, which a built-in game plays, with a deck for each of
    the rest in `others`. So `cards`, `stats`, `origin`, `pictures` and `settings` are one component's, and
    `components` and `all_cards` are the whole project's.
    """

    name: str  # of its folder or file: the output folder's name
    title: str
    game: DeckGame
    cards: tuple[DeckCard, ...]
    stats: tuple[Stat, ...]
    origin: Origin
    folder: Path
    groups: tuple[Group, ...] = ()
    left_out: tuple[DeckCard, ...] = ()  # by a count of 0 or by `where`; they have only an id, a name and a row
    columns: tuple[ShownColumn, ...] = ()
    playable_as: DeckGame | None = None  # set if it is for print only by our guess, and has the stats for this game
    known_games: tuple[DeckGame, ...] = ()  # all that it could name: its layout may print the words of any
    tables: Mapping[str, SideTable] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)  # deck.toml as read, and what was guessed
    sources: tuple[Path, ...] = ()  # the files it was read from
    pictures: Mapping[str, Path] = field(default_factory=dict)  # by card id, where the file was found
    backs: Mapping[str, Path] = field(default_factory=dict)  # likewise
    back: Path | None = None
    cover: Path | None = None
    imprint: Mapping[str, str] = field(default_factory=dict)  # the keys of the columns for `number`, `set`, `artist`
    set_marks: Mapping[str, Path] = field(default_factory=dict)  # the pictures that the set's cells name, by cell
    language: Language = ENGLISH  # of what it prints; deck/edition.py gives the deck in another
    untranslated_title: str = ""  # what the back says in the deck's own language, if this is another edition
    rules_file: Path | None = None  # once it has been found sound, and is the deck's game
    allow_outside: bool = False
    finds_its_table: bool = False  # nothing names a table, so the folder's contents decide what the cards are
    component: str = ""  # its key; blank in a deck without [components]
    others: tuple["LoadedDeck", ...] = ()  # the later components, for print only unless the game takes them
    project_columns: tuple[str, ...] = ()  # the keys of every component's columns: one that this table lacks is blank

    @property
    def components(self) -> tuple["LoadedDeck", ...]:
        """In print order, and never empty: a plain deck is its own one component."""
        return (self, *self.others)

    @cached_property
    def all_cards(self) -> tuple[DeckCard, ...]:
        """The cards of every component. Their ids are distinct."""
        return tuple(card for deck in self.components for card in deck.cards)

    @property
    def picture_files(self) -> set[Path]:
        """The pictures, the backs and the set marks of every component, and the cover."""
        found = (
            path
            for deck in self.components
            for path in (*deck.pictures.values(), *deck.backs.values(), *deck.set_marks.values(), deck.back)
        )
        return set(filter(None, (*found, self.cover)))

    def component_of(self, card: DeckCard) -> "LoadedDeck":
        if card.component == self.component:
            return self
        return next((deck for deck in self.others if deck.component == card.component), self)

    @property
    def own_settings(self) -> ComponentSettings:
        """What this component's table in deck.toml says, without the top level's defaults."""
        return self.settings.components.get(self.component, {})

    @property
    def seed(self) -> str:
        """What the drawn art of its back and box grows from: the same in every language."""
        return self.untranslated_title or self.own_settings.get("title") or self.title

    @property
    def label(self) -> str:
        """The component's name in a list of them: its title, or else its key in words."""
        words = self.component.replace("_", " ").replace("-", " ")
        return self.own_settings.get("title") or capital(words) or self.title

    def setting_place(self, key: str) -> Place:
        return Place("deck.toml", column=f"components.{self.component}.{key}" if key in self.own_settings else key)

    @property
    def layout(self) -> str | None:
        return self.settings.layout

    @cached_property
    def look(self) -> str | None:
        """The bundled look that `layout` is or extends; else `layout` itself."""
        return bundled_look(self.layout, DeckFolder(self.folder, self.allow_outside))

    @cached_property
    def by_id(self) -> Mapping[str, DeckCard]:
        return {card.id: card for card in self.cards}

    @cached_property
    def groups_of(self) -> Mapping[str, tuple[Group, ...]]:
        """For each card that is in any."""
        found: dict[str, list[Group]] = {}
        for group in self.groups:
            for member in group.members:
                found.setdefault(member, []).append(group)
        return {member: tuple(groups) for member, groups in found.items()}

    @cached_property
    def typed_fields(self) -> Mapping[str, str]:
        """The type of each column that `[fields]` makes a number, a truth value or a list."""
        return {key: spec["type"] for key, spec in self.settings.fields.items() if spec["type"] not in ("text", "card")}

    def typed_cells(self, card: DeckCard) -> OpenDict:
        """The card's filled cells in those columns, as values."""
        if not (keys := self.component_of(card).typed_fields):
            return {}
        stats = {key: int(value) if value == int(value) else float(value) for key, value in card.stats.items()}
        return {key: value for key in keys if (value := stats.get(key, card.values.get(key))) is not None}

    def partners(self, card_id: str) -> tuple[str, ...]:
        """Sorted ids. Partnership does not chain, and a card is not its own partner."""
        groups = self.groups_of.get(card_id, ())
        return tuple(sorted({member for group in groups for member in group.members} - {card_id}))

    def place(self, card: DeckCard, column: str | None = None) -> Place:
        return self.component_of(card).origin.place(card.row, column, card.name)
