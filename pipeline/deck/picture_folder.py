"""A folder of finished cards' pictures as a table: each is a card, or a card's back, or the back of all."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from pipeline.deck.pictures import ART, files_in, picture_files, report_passed_over
from pipeline.diagnostics import Place, Report, encodable, plural
from pipeline.read.files import DeckFolder
from pipeline.read.header_row import fold
from pipeline.read.table import CellTable, Column
from pipeline.read.table_file import TABLE_SUFFIXES

_FRONT = "fronts?|faces?|recto|vorne|vorderseite|anverso|frente|fronte|voorkant"
_BACK = "backs?|rear|reverse|verso|dos|hinten|r(?:ü|ue?)ckseite|reverso|dorso|retro|achterkant"
# The files and folders that a deck keeps beside its pictures, which nobody takes for cards.
_OTHER_USES = (*TABLE_SUFFIXES, ".toml", ".md", ".rules", ".ttf", ".otf")
_OTHER_FOLDERS = (ART, "icons", "fonts")


def card_pictures(folder: DeckFolder) -> list[str]:
    """The pictures in the folder, in its art/, and in folders such as fronts/ and backs/."""
    names = folder.listing(folder.root).values()
    sides = [name for name in names if re.fullmatch(f"(?i){_FRONT}|{_BACK}", name)]
    return [file for inside in ("", ART, *sides) for file in picture_files(folder, inside)]


def picture_table(
    folder: DeckFolder, files: Sequence[str], back: str | None, report: Report
) -> tuple[CellTable, str | None]:
    """The cards, and the file of their usual back. `back` is the one that the settings name."""
    usual = [
        file
        for file in files
        if file == back or re.fullmatch(f"(?:card|deck)?(?:{_BACK})", fold(PurePosixPath(file).stem))
    ]
    back = back or next(iter(usual), None)
    files = [file for file in files if file not in usual]
    behind = {fold(name): file for file in reversed(files) if (name := _without(_BACK, file))}
    backs = {file: behind.get(fold(_card_name(file)), "") for file in files if not _without(_BACK, file)}
    taken = set(backs.values())
    fronts = [file for file in files if file not in taken]
    names = [_card_name(file) if backs.get(file) else PurePosixPath(file).stem for file in fronts]
    columns = [Column("name", None, names), Column("image", None, fronts)]
    at = Place(f"{encodable(folder.root.name)}/")
    if pairs := [(front, own) for front, own in backs.items() if own]:
        columns.append(Column("back", None, [backs.get(file, "") for file in fronts]))
        front, own = pairs[0]
        message = f"By name, {plural(len(pairs), 'picture')} went on the back of a card, as {own} behind {front}."
        hint = 'to pair them otherwise, add a table with image and back columns, and layout = "picture" in deck.toml'
        report.note("paired-backs", message, hint, at)
    printed = {*files, back}
    report_passed_over([name for name in _possible_cards(folder) if name not in printed], at, report)
    return CellTable(at.file or "", list(range(1, len(fronts) + 1)), columns), back


def _possible_cards(folder: DeckFolder) -> Iterator[str]:
    """Every file that its maker may have meant for a card, but for those in art/, which are looked at later."""
    for name in files_in(folder):
        if not os.path.isdir(folder.root / name):
            found = [name]
        elif name.lower() in _OTHER_FOLDERS or os.path.islink(folder.root / name):
            continue
        elif f"{name}/manifest.json" in (found := files_in(folder, name)):
            continue  # a build of ours
        for each in found:
            if not (each.lower().endswith(_OTHER_USES) or os.path.isdir(folder.root / each)):
                yield each


def _card_name(file: str) -> str:
    return _without(_FRONT, file) or PurePosixPath(file).stem


def _without(side: str, file: str) -> str | None:
    """The card's name, if the file's name or folder shows this side: fox_back, Back fox, fox (back), foxBack."""
    path = PurePosixPath(file)
    if re.fullmatch(f"(?i){side}", path.parent.name):
        return _without(side, path.name) or path.stem
    word = f"(?i:{side})"
    found = re.fullmatch(rf"(.+?)(?:[-_. (\[]+|(?<=[a-z\d])(?=[A-Z])|(?<=\d)){word}[)\]]?|{word}[-_. ]+(.+)", path.stem)
    return found and (found[1] or found[2])
