"""`new`."""

import os
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pipeline import games
from pipeline.build.output import writing
from pipeline.deck.cut import Cut
from pipeline.deck.load import title_for
from pipeline.deck.model import Deck
from pipeline.deck.settings import SETTINGS
from pipeline.diagnostics import Place, Report, WrongCall, and_list
from pipeline.jobs.open import CARD_DATA, loader, locate, open_deck


def refuse_if_used(folder: Path, names: Sequence[str], report: Report) -> None:
    """Other files may lie there already, such as the table that the deck is made from."""
    with writing(folder, report):
        taken = [name for name in dict.fromkeys((SETTINGS, *names)) if (folder / name).exists()]
    if taken or folder.is_file():
        message = (
            f"It already holds {and_list(taken, 3)}, and nothing is ever written over." if taken else "That is a file."
        )
        raise report.fatal("folder-exists", message, "choose a new folder", Place(str(folder)))


def write_folder(folder: Path, files: Mapping[str, bytes | Path], report: Report) -> list[Path]:
    """deck.toml comes last, so that a folder that has one is whole."""
    wanted = {
        name: data for name, data in files.items() if not (isinstance(data, Path) and data == (folder / name).resolve())
    }
    refuse_if_used(folder, list(wanted), report)
    with writing(folder, report):
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".deckwright-", dir=folder) as drafts:
            names = sorted(wanted, key=lambda name: name == SETTINGS)
            for number, name in enumerate(names):
                draft, data = Path(drafts, str(number)), wanted[name]
                shutil.copyfile(data, draft) if isinstance(data, Path) else draft.write_bytes(data)
            for number, name in enumerate(names):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                os.replace(Path(drafts, str(number)), folder / name)
    return [folder / name for name in reversed(names)]


def new_deck(folder: Path, game: str, report: Report) -> list[Path]:
    import tomlkit

    starter = CARD_DATA / "starters" / games.data(game).starter
    files: dict[str, bytes | Path] = {path.name: path for path in sorted(starter.iterdir()) if path.is_file()}
    settings = tomlkit.parse((starter / SETTINGS).read_text("utf-8"))
    settings["title"] = title_for(folder.resolve().name)
    return write_folder(folder, files | {SETTINGS: tomlkit.dumps(settings).encode()}, report)


def new_from_table(
    folder: Path, table: str, game: str | None, cut: Cut, report: Report, allow_outside: bool
) -> tuple[list[Path], Deck]:
    from pipeline.deck.save import deck_files

    refuse_if_used(folder, (), report)
    load = loader(report, allow_outside)
    load.adjust, load.settings = cut, {"game": game} if game else {}
    deck = replace(load.load(locate(table, report)), title=title_for(folder.resolve().name))
    if game and deck.game != game:
        raise WrongCall(f"--game is for a table, and this deck's {SETTINGS} makes it a {deck.game} deck.")
    # That note's advice is to run this very command.
    report.diagnostics = [replace(each, hint=None) if each.code == "inferred-stats" else each for each in report]
    files = write_folder(folder, deck_files(deck, folder), report)
    return files, open_deck(folder, allow_outside=allow_outside)
