"""The `new` command's work: a deck's folder, from its game's starter or from a user's table."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pipeline.deck.load import title_for
from pipeline.deck.model import LoadedDeck, Settings
from pipeline.deck.pictures import PICTURE_SUFFIXES
from pipeline.deck.row_filter import RowFilter
from pipeline.deck.settings import SETTINGS
from pipeline.deck.workbook_project import card_sheets, picture_copies, project_settings
from pipeline.diagnostics import InputError, Place, Report, UsageError, and_list, encodable
from pipeline.jobs.guard import guard_for
from pipeline.jobs.open import loader, locate, open_deck
from pipeline.jobs.rulebook import rulebook_copies, warn_if_stale
from pipeline.write import Batch, Guard, scratch_folder, write_file
from pipeline.write.paths import FileSet, real


def refuse_if_used(folder: Path, names: Sequence[str], guard: Guard) -> None:
    """Refuse a folder that has a deck.toml, or any of these names. Other files, such as the table, may lie there."""
    if os.path.isfile(real(folder)):
        raise guard.report.fatal("folder-exists", "That is a file.", "choose a new folder", Place(str(folder)))
    taken = [name for name in dict.fromkeys((SETTINGS, *names)) if os.path.lexists(real(folder) / name)]
    if taken and not guard.overwrite:
        is_input = any(guard.is_input(real(folder) / name) for name in taken)
        hint = "choose a new folder" + ("" if is_input else ", or pass --overwrite to replace what is there")
        raise guard.report.fatal("folder-exists", f"It already holds {and_list(taken, 3)}.", hint, Place(str(folder)))


def write_folder(folder: Path, files: Mapping[str, bytes | Path], guard: Guard) -> list[Path]:
    """Write a new deck. Its deck.toml comes last, so that a folder that has one is whole."""
    names = [name for name, data in files.items() if not (isinstance(data, Path) and real(data) == real(folder / name))]
    names.sort(key=lambda name: name == SETTINGS)
    refuse_if_used(folder, names, guard)
    with Batch(folder, guard) as batch:
        for name in names:
            batch.add(name, files[name])
        batch.commit()
    return [folder / name for name in reversed(names)]


def new_deck(folder: Path, game: str, starter: Path, report: Report, overwrite: bool = False) -> list[Path]:
    import tomlkit

    paths = (path for path in sorted(starter.rglob("*")) if path.is_file())
    files: dict[str, bytes | Path] = {path.relative_to(starter).as_posix(): path for path in paths}
    settings = tomlkit.parse((starter / SETTINGS).read_text("utf-8"))
    if "rules" not in settings and settings["game"] != game:  # it has no starter of its own
        del settings["game"]  # and with it the comment, which is about another game
        settings["game"] = game
    settings["title"] = title_for(real(folder).name)
    return write_folder(folder, files | {SETTINGS: tomlkit.dumps(settings).encode()}, Guard(report, overwrite))


def new_from_table(
    folder: Path,
    table: str,
    game: str | None,
    cut: RowFilter,
    report: Report,
    allow_outside: bool,
    overwrite: bool = False,
) -> tuple[list[Path], LoadedDeck]:
    from pipeline.deck.save import deck_files

    path = locate(table, report)
    if not cut.is_set and (sheets := _card_sheets(path, game, report, allow_outside)):
        name = encodable(path.name)
        settings = project_settings(sheets, title_for(real(folder).name), name)
        sources = FileSet(path, *(pictures := picture_copies(sheets)).values())
        guard = _guard_sparing(sources.__contains__, report, overwrite)
        files = write_folder(folder, _offering_fields({**pictures, name: path, SETTINGS: settings}), guard)
        return files, open_deck(folder, report, allow_outside=allow_outside)
    deck = _guessed(path, folder, game, cut, report, allow_outside)
    guard = _guard_sparing(guard_for(deck, report, overwrite).is_input, report, overwrite)
    files = write_folder(folder, _offering_fields(rulebook_copies(deck) | deck_files(deck, folder)), guard)
    warn_if_stale(copy := open_deck(folder, allow_outside=allow_outside), report)
    return files, copy


def _guard_sparing(is_source: Callable[[Path], bool], report: Report, overwrite: bool) -> Guard:
    """A guard for what the new deck is made from, and for any deck that is in its folder already."""
    is_of_another = Guard(report).is_input
    # The new deck may be meant to take over the table's folder, so only files that exist are kept from it.
    return Guard(report, overwrite, lambda path: os.path.lexists(path) and (is_source(path) or is_of_another(path)))


def new_from_address(
    folder: Path, address: str, game: str | None, seconds: float, report: Report, overwrite: bool = False
) -> tuple[list[Path], LoadedDeck]:
    """The table is kept as it came and is not tidied, since `pull` will replace it."""
    from pipeline.deck.save import source_settings
    from pipeline.fetch.table import check_reply, fetch_table

    refuse_if_used(folder, (), guard := Guard(report, overwrite))
    name, data = fetch_table(address, None, seconds, Place("--from"), report)
    with scratch_folder() as scratch:
        write_file(copy := scratch / name, data, Guard(report))
        check_reply(copy, (), None, Place("--from"), report)
        if sheets := _card_sheets(copy, game, report, False):
            settings = project_settings(sheets, title_for(real(folder).name), name, address.strip())
        else:
            settings = source_settings(_guessed(copy, folder, game, None, report, False), name, address.strip())
    files = write_folder(folder, _offering_fields({name: data, SETTINGS: settings}), guard)
    return files, open_deck(folder, report if sheets else None)


def _offering_fields(files: dict[str, bytes | Path]) -> dict[str, bytes | Path]:
    """The new deck's files, with the fields that its tables fit as comments at the end of its deck.toml."""
    from pipeline.deck.field_proposals import INTRO, propose_fields

    load, readers, settings = loader(Report()), [], files[SETTINGS]
    load.watch = lambda reader, _: readers.append(reader)
    with scratch_folder() as trial, suppress(InputError):  # such as for the pictures, which are not worth copying
        tables = {name: data for name, data in files.items() if not name.lower().endswith(PICTURE_SUFFIXES)}
        write_folder(trial, tables, Guard(Report()))
        load.load(trial)
    assert isinstance(settings, bytes)
    if not load.deck or len(readers) != len(load.deck.components) or INTRO.encode() in settings:
        return files
    return files | {SETTINGS: settings + propose_fields(load.deck, readers).encode()}


def _card_sheets(table: Path, game: str | None, report: Report, allow_outside: bool) -> dict[str, LoadedDeck]:
    """A game that is asked for by name gets one table, since its workbook's other sheets are the game's own."""
    load = loader(report, allow_outside)
    load.settings = Settings(game=game)
    return card_sheets(table, load) if game in (None, "none") else {}


def _guessed(
    table: Path, folder: Path, game: str | None, cut: RowFilter | None, report: Report, allow_outside: bool
) -> LoadedDeck:
    load = loader(report, allow_outside)
    load.adjust, load.settings = cut, Settings(game=game)
    deck = replace(load.load(table), title=title_for(real(folder).name))
    if game and deck.game.name != game:
        raise UsageError(f"--game is for a table, and this deck's {SETTINGS} makes it a {deck.game.name} deck.")
    # That note's advice is to run this very command.
    report.diagnostics = [
        replace(each, hint=None) if each.code in ("inferred-stats", "guessed-columns") else each for each in report
    ]
    return deck
