"""The `pull` command's work: save the deck's `source` as its table, and say which cards changed."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from pipeline.deck.cards import CardReader
from pipeline.deck.identity import read_ids
from pipeline.deck.load import lone_table
from pipeline.deck.settings import SETTINGS, read_settings
from pipeline.diagnostics import InputError, Place, Report, and_list, plural, quote
from pipeline.fetch.table import check_reply, fetch_table, headers_in
from pipeline.games import GAMES
from pipeline.jobs.open import loader, locate
from pipeline.read.files import OUTSIDE_HINT, DeckFolder, OutsideFolder
from pipeline.read.table_file import TABLE_SUFFIXES
from pipeline.read.tomlfile import TomlFile
from pipeline.write import Guard, existing_bytes, scratch_folder, write_file
from rules_engine import OpenDict

_WORKBOOKS = (".xlsx", ".xlsm", ".ods", ".xls")
_MOST_SHOWN = 40
_CellsById = dict[str, tuple[str, dict[str, str]]]  # the card's name, and its filled cells by their columns' keys


class PulledCard(TypedDict):
    id: str
    name: str
    columns: list[str]  # that differ; none for a card that came or went


@dataclass
class PullResult:
    file: Path
    added: list[PulledCard]
    removed: list[PulledCard]
    changed: list[PulledCard]
    is_compared: bool = True  # false if the new table's cards cannot be told

    def to_json(self) -> dict[str, object]:
        return {"files": [str(self.file)], "added": self.added, "removed": self.removed, "changed": self.changed}

    def to_text(self) -> str:
        counts, lines = [], []
        for word, cards in (("added", self.added), ("removed", self.removed), ("changed", self.changed)):
            counts += [f"{plural(len(cards), 'card')} {word}"] * bool(cards)
            for card in cards[:_MOST_SHOWN]:
                lines.append(
                    f"  {word:8}{card['name']}" + (f": {', '.join(card['columns'])}" if card["columns"] else "")
                )
            if len(cards) > _MOST_SHOWN:
                lines.append(f"  … and {len(cards) - _MOST_SHOWN:,} more; --json lists them")
        summary = ", ".join(counts) or ("no card changed" if self.is_compared else "its cards cannot be read")
        return "\n".join([*lines, f"Saved {self.file}: {summary}."])


def pull(deck: str, seconds: float, report: Report, allow_outside: bool, overwrite: bool) -> PullResult:
    """The deck need not be valid, before or after: a fault may have been mended in the sheet, or be new there."""
    path = locate(deck, report)
    folder = DeckFolder(shown := path if path.is_dir() else path.parent, allow_outside)
    toml = _settings(path, folder, report)
    tables = [toml.data | own for own in toml.data.get("components", {}).values()] or [toml.data]
    name = _file_to_fill(toml, tables, folder, report)
    at, encoding = toml.place("source"), toml.data.get("encoding")
    sheets = [each.get("sheet", []) for each in tables if each.get("cards", name) == name]
    name, data = fetch_table(toml.data["source"], name, seconds, at, report)
    target = folder.find(name) or folder.root / name.replace("\\", "/")
    with scratch_folder() as scratch:
        write_file(copy := scratch / target.name, data, Guard(report))
        named = [each for given in sheets for each in (given if isinstance(given, list) else [given])]
        check_reply(copy, named, encoding, at, report)
        old, new = headers_in(target, encoding), headers_in(copy, encoding)
    if old and new and set(old).isdisjoint(new) and not overwrite:  # as when a server words its error in plain text
        message = (
            f"The reply has none of the columns of {name}. It begins {quote(data[:200].decode(errors='replace'))}."
        )
        raise report.fatal("bad-reply", message, "check the address; if this is the table, pass --overwrite", at)
    before = _rows(path, Report(), allow_outside) if target.exists() else {}
    if existing_bytes(target) != data:
        # The one write to a file that the deck reads, so this guard is told of none.
        write_file(target, data, Guard(report, overwrite=True, reads=lambda _: False))
    after = _rows(path, faults := Report(), allow_outside)
    if not faults.ok:
        message = f"The table was saved, and the deck now has {plural(faults.counts['error'], 'error')}."
        hint = f"see `deckwright validate {deck}`; mend a table in its source, and pull again"
        report.warning("pulled-faults", message, hint, Place(name))
    return _compared(shown / name, before, after) if after else PullResult(shown / name, [], [], [], False)


def _settings(path: Path, folder: DeckFolder, report: Report) -> TomlFile:
    is_settings = path.suffix.lower() == ".toml" and not path.is_dir()
    has_settings = is_settings or (path.is_dir() and SETTINGS in folder.listing(folder.root))
    if has_settings:
        toml = read_settings(path if is_settings else folder.need(SETTINGS, Place(SETTINGS), report), GAMES, report)
        report.stop_on_errors()
        if "source" in toml.data:
            return toml
    hint = f'write source = "https://…" at the top of its {SETTINGS}, or use `deckwright new FOLDER --from ADDRESS`'
    raise report.fatal(
        "no-source", "The deck names no source to pull.", hint, Place(SETTINGS if has_settings else None)
    )


def _file_to_fill(toml: TomlFile, tables: list[OpenDict], folder: DeckFolder, report: Report) -> str | None:
    """The table that `cards` names; of several components' tables, the one workbook. None if there is no table yet."""
    named = [toml.data["cards"]] if "cards" in toml.data else [each.get("cards") for each in tables]
    names = list(dict.fromkeys(name or lone_table(folder) for name in named))
    books = [name for name in names if name and name.lower().endswith(_WORKBOOKS)]
    if len(names) > 1 and len(books) != 1:
        message = f"The source could be any of {and_list([quote(name or 'cards') for name in names], 5, 'or')}."
        hint = 'name the one to save it as beside source, as in cards = "…"'
        raise report.fatal("bad-setting", message, hint, toml.place("source"))
    if (name := (books or names)[0]) is None:
        return None
    try:
        found = folder.find(name)
    except OutsideFolder:
        message = f"{quote(name)} lies outside the deck's folder."
        raise report.fatal("outside-folder", message, OUTSIDE_HINT, toml.place("cards")) from None
    if not all(str(each).lower().endswith(TABLE_SUFFIXES) for each in (name, found or name)):  # a link may lead on
        message = f"{quote(name)} is no table's file, so the source is not saved as that."
        raise report.fatal("bad-setting", message, "name a file that ends in .xlsx or .csv", toml.place("cards"))
    return str(name)


def _rows(deck: Path, report: Report, allow_outside: bool) -> _CellsById:
    """Each card's cells as typed, before they are checked, so that a faulty card or one with a count of 0 is seen."""
    rows: _CellsById = {}

    def note(reader: CardReader, renamed: Mapping[str, str]) -> None:
        table, columns = reader.table, reader.claims.columns | reader.claims.rest()
        for index, card_id in enumerate(read_ids(table, columns.get("id"), True, Report())):
            cells = {key: str(column.cells[index]) for key, column in columns.items() if column.cells[index]}
            rows[renamed.get(card_id, card_id)] = (table.names[index], cells)

    load = loader(report, allow_outside)
    load.watch = note
    with suppress(InputError):
        load.load(deck)
    return rows


def _compared(file: Path, before: _CellsById, after: _CellsById) -> PullResult:
    def differing(old: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
        return [key for key in {**new, **old} if old.get(key) != new.get(key)]

    return PullResult(
        file,
        [PulledCard(id=key, name=name, columns=[]) for key, (name, _) in after.items() if key not in before],
        [PulledCard(id=key, name=name, columns=[]) for key, (name, _) in before.items() if key not in after],
        [
            PulledCard(id=key, name=name, columns=columns)
            for key, (name, cells) in after.items()
            if key in before and (columns := differing(before[key][1], cells))
        ],
    )
