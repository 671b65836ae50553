"""A project of several components: a deck for each, narrowed by its `where`, with ids that are distinct across all."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from pipeline.deck import identity
from pipeline.deck.cards import CardReader
from pipeline.deck.headers import ColumnClaims
from pipeline.deck.load import Loader, OpenTable
from pipeline.deck.model import DeckCard, LoadedDeck, Settings
from pipeline.deck.pictures import edition_pictures, match_art
from pipeline.diagnostics import InputError, Place, Report, quote
from pipeline.read import limits
from pipeline.read.files import DeckFolder
from pipeline.read.table import CellTable, Column
from rules_engine import OpenDict


@dataclass
class _OpenComponent:
    """A component whose table is open. A trial reading, which reports nothing, settles its rows and their ids."""

    key: str
    loader: Loader
    opened: OpenTable
    cards: Sequence[DeckCard] = ()  # of the trial, and then those that `where` keeps
    given_ids: dict[str, Place] = field(default_factory=dict)  # those that were typed
    left_out: set[str] = field(default_factory=set)
    renamed: dict[str, str] = field(default_factory=dict)

    def try_reading(self, folder: DeckFolder) -> None:
        with suppress(InputError):  # the true reading will report it
            reader = self.loader.card_reader(self.opened.table.copy(), folder, Report())
            self.cards = [replace(card, component=self.key) for card in reader.read().cards]
            if column := reader.claims.columns.get("id"):
                for index, cell in enumerate(column.cells):
                    self.given_ids.setdefault(cell, reader.table.place(index, column, "id"))

    def apply(self, reader: CardReader) -> None:
        """Write the new ids into the table, and a count of 0 for each row that is left out: its cells may be drafts."""
        table, columns = reader.table, reader.claims.columns
        ids = identity.read_ids(table, columns.get("id"), True, Report())
        # All ids that come from names are written down, or a repeat would move up to one that was given up.
        fixed = {card.id: card.id for card in self.cards if self.renamed and card.id not in self.given_ids}
        for key, changes in (("id", fixed | self.renamed), ("count", dict.fromkeys(self.left_out, "0"))):
            if changes:
                if key not in columns:
                    table.columns.append(columns.setdefault(key, Column(key, None, [""] * len(ids), is_hidden=True)))
                columns[key].cells = [changes.get(*pair) for pair in zip(ids, columns[key].cells, strict=True)]


class ProjectLoader(Loader):
    """Reads any deck. One with `[components]` or a `where` is read by a plain `Loader` for each component."""

    def read(self, folder: DeckFolder, name: str, table_path: Path | None) -> LoadedDeck:
        if not self.settings.components and not self.settings.where:
            return super().read(folder, name, table_path)
        keys, drafts = list(self.settings.components) or [""], []
        for key in keys:
            with suppress(InputError):  # it is in the report, and the other components can be checked
                drafts.append(self._draft(key, key == keys[0], folder))
        self._check_columns(drafts)
        drafts = self._narrow(drafts)
        self._settle_ids(drafts)
        for draft in drafts:  # a later component has the stats only if it is of the same cards, as an expansion is
            stats = draft.loader.settings.stats
            if draft.key != keys[0] and not all(stats.keys() & card.stats.keys() for card in draft.cards):
                draft.loader.settings = replace(draft.loader.settings, stats={})
        decks = []
        for draft in drafts:
            draft.loader.adjust = self._adjustment(draft)
            with suppress(InputError):
                deck = draft.loader.assemble(draft.opened.table, folder, name, draft.opened.sides)
                cards = tuple(replace(card, component=draft.key) for card in deck.cards)
                decks.append(replace(deck, component=draft.key, cards=cards))
        if not decks or decks[0].component != keys[0]:
            raise InputError(self.report)
        columns = tuple(dict.fromkeys(key for deck in decks for key in deck.origin.columns))
        decks = [replace(deck, project_columns=columns) for deck in decks]
        first, *others = self._share_art(decks, folder) if self.settings.components else decks
        sources = tuple(dict.fromkeys(path for deck in decks for path in deck.sources))
        project = replace(first, others=tuple(others), sources=sources)
        if sum(card.count for card in project.all_cards) > limits.COPIES and others:
            raise limits.too_large(self.report, self._place("components"), "The deck", limits.COPIES, "copies")
        return self.checked(project)

    def _draft(self, key: str, is_first: bool, folder: DeckFolder) -> _OpenComponent:
        given = self.settings.components.get(key, {})

        def place(*path: str | int) -> Place:
            return self._place("components", key, *path) if path and path[0] in given else self._place(*path)

        settings = self._settings_of(key, is_first)
        loader = Loader(self.games, self.report, self.bare_game, self.allow_outside, settings=settings)
        loader.continue_from(self, place)
        draft = _OpenComponent(key, loader, loader.open_table(folder, None, key))
        if key:  # the top level's [columns] count where the table has them
            own = given.get("columns", {})
            columns = {ours: header for ours, header in settings.columns.items() if ours in own
                       or _has_column(draft.opened.table, ours, header)}  # fmt: skip
            loader.settings = replace(loader.settings, columns=columns)
        draft.try_reading(folder)
        return draft

    def _settings_of(self, key: str, is_first: bool) -> Settings:
        """The top level's settings, under the component's own. Only the first component has the game."""
        top = self.settings
        if not key:
            return top
        own: OpenDict = {name: value for name, value in top.components[key].items() if name != "title"}
        own |= {name: {**getattr(top, name), **own.get(name, {})} for name in ("columns", "fields")}
        if not is_first:
            return replace(top, **own, game="none", tables={"partnerships": ""})
        return replace(top, **own, game=top.game or (None if top.stats else "none"))

    def _check_columns(self, drafts: Sequence[_OpenComponent]) -> None:
        """A header under [columns] that no table has is left to the first component to report."""
        if drafts:
            used = {key for draft in drafts for key in draft.loader.settings.columns}
            unused = {key: header for key, header in self.settings.columns.items() if key not in used}
            first = drafts[0].loader
            first.settings = replace(first.settings, columns={**first.settings.columns, **unused})

    def _narrow(self, drafts: list[_OpenComponent]) -> list[_OpenComponent]:
        """Follow each `where`, and give the components that still have cards."""
        if not any(draft.loader.settings.where for draft in drafts):
            return drafts
        from pipeline.deck.query import CardExpression, column_keys

        columns, faulty = column_keys(card for draft in drafts for card in draft.cards), set()
        for draft in drafts:
            source, is_own = draft.loader.settings.where, "where" in self.settings.components.get(draft.key, {})
            at = self._place("components", draft.key, "where") if is_own else self._place("where")
            if not source or not draft.cards or at in faulty:
                continue
            try:
                where = CardExpression(source, column_keys(draft.cards) if is_own else columns, at, self.report)
                if not is_own and where.columns and where.columns.isdisjoint(column_keys(draft.cards)):
                    continue  # as with coins, under a `where` on the cards' players
                kept = where.matching(draft.cards)
            except InputError:
                faulty.add(at)
                continue
            draft.left_out = {card.id for card in draft.cards} - {card.id for card in kept}
            draft.cards = kept
            if not kept:
                tell = self.report.error if draft is drafts[0] else self.report.warning
                whose = f" of {quote(draft.key)}" if draft.key else ""
                tell("empty-table", f"{quote(source)} is true of no card{whose}.", "widen it, or remove it", at)
        return [draft for draft in drafts if draft.cards or not draft.left_out]

    def _settle_ids(self, drafts: Sequence[_OpenComponent]) -> None:
        """A typed id must be the only one. An id that comes from a name gives way, and gets -2, as within a table."""
        owners: dict[str, Place] = {}
        for draft in drafts:
            for card in (card for card in draft.cards if card.id in draft.given_ids):
                at = draft.given_ids[card.id]
                if (first := owners.setdefault(card.id, at)) is not at:
                    message = f"The id {quote(card.id)} is already used in {replace(first, column=None)}."
                    hint = "give each card an id of its own, or part the components with where"
                    self.report.error("duplicate-id", message, hint, at, [card.id])
        taken = set(owners)
        in_use = {each for draft in drafts for each in (*draft.left_out, *(card.id for card in draft.cards))}
        for draft in drafts:
            for card in (card for card in draft.cards if card.id not in draft.given_ids):
                if card.id in taken:
                    free = (name for number in count(2) if (name := f"{card.id}-{number}") not in in_use)
                    in_use.add(draft.renamed.setdefault(card.id, next(free)))
                taken.add(card.id)

    def _adjustment(self, draft: _OpenComponent) -> Callable[[CardReader], None]:
        def adjust(reader: CardReader) -> None:
            self.watch(reader, draft.renamed)
            draft.apply(reader)
            if self.adjust and draft.key == next(iter(self.settings.components), ""):
                self.adjust(reader)

        return adjust

    def _share_art(self, decks: list[LoadedDeck], folder: DeckFolder) -> list[LoadedDeck]:
        """Match art/ to the components that name no pictures. One that matches none, such as coins, lacks none."""
        bare = [deck for deck in decks if not any(card.image for card in deck.cards)]
        if not bare:
            return decks
        used = {path for deck in decks for path in deck.picture_files | edition_pictures(deck)}
        in_layouts, drawn, found = self.layout_pictures(folder), list[DeckCard](), dict[str, Path]()
        for deck in bare:
            found |= (matched := match_art(folder, deck.cards, used, Report(), self.settings))
            drawn += deck.cards if set(matched.values()).difference(in_layouts) else ()
        found |= match_art(folder, drawn, used, self.report, self.settings, in_layouts)
        own = [{card.id: found[card.id] for card in deck.cards if card.id in found} for deck in decks]
        return [
            replace(deck, pictures={**deck.pictures, **pictures}) for deck, pictures in zip(decks, own, strict=True)
        ]


def _has_column(table: CellTable, key: str, header: str) -> bool:
    return not ColumnClaims(table, {key: header}, Report()).claim_chosen([key])
