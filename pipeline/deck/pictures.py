"""Finding each card's picture files."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

from pipeline.deck.identity import slug
from pipeline.deck.model import DeckCard, Origin
from pipeline.diagnostics import Place, Report, and_list, did_you_mean, encodable, plural, quote
from pipeline.read.files import OUTSIDE_HINT, DeckFolder, OutsideFolder
from pipeline.read.table import CellTable
from pipeline.write.cache import unpacked_file

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".svg", ".webp", ".tif", ".tiff", ".gif", ".bmp", ".avif")
ART = "art"


def picture_files(folder: DeckFolder, inside: str = "") -> list[str]:
    """Their names from the deck's folder, in the order that people count: 2 before 10."""
    inside = folder.listing(folder.root).get(inside, inside)
    names = [name for name in folder.listing(folder.root / inside).values() if not name.startswith(".")]
    names.sort(
        key=lambda name: [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.lower())]
    )
    return [encodable(f"{inside}/{name}").lstrip("/") for name in names if name.lower().endswith(PICTURE_SUFFIXES)]


def find_named(
    folder: DeckFolder, cards: Sequence[DeckCard], key: str, origin: Origin, report: Report
) -> dict[str, Path]:
    """The files that the column `key` names, by card id. Each missing one is one warning."""
    users: dict[str, list[DeckCard]] = {}
    for card in cards:
        if name := getattr(card, key):
            users.setdefault(name, []).append(card)
    found = {}
    for name, using in users.items():
        rows = f"{'Row' if len(using) == 1 else 'Rows'} {and_list([card.row for card in using], 20)}"
        instead = f"{rows} will have {'drawn art' if key == 'image' else 'the usual back'}."
        at, ids = origin.place(using[0].row, key, using[0].name), [card.id for card in using]
        try:
            path = _find(folder, name)
        except OutsideFolder:
            report.warning(
                "outside-folder", f"{quote(name)} lies outside the deck's folder. {instead}", OUTSIDE_HINT, at, ids
            )
            continue
        if path:
            found.update(dict.fromkeys(ids, path))
        elif re.match(r"\w+://", name):
            message = f"{quote(name)} is a web address, and nothing is fetched. {instead}"
            report.warning("missing-picture", message, f"save the picture in {ART}/ and name that file", at, ids)
        else:
            nearby = picture_files(folder, ART) if len(users) < 200 else []
            hint = did_you_mean(name, nearby, f"put it in the deck's folder, or in {ART}/")
            report.warning("missing-picture", f"There is no picture {quote(name)}. {instead}", hint, at, ids)
    return found


def _find(folder: DeckFolder, name: str) -> Path | None:
    """A path from another machine still finds the file of that name in art/."""
    in_art = f"{ART}/{PureWindowsPath(name).name}"
    try:
        path = folder.find(name)
    except OutsideFolder:
        if path := folder.find(in_art):
            return path
        raise
    endings = ("",) if name.lower().endswith(PICTURE_SUFFIXES) else ("", *PICTURE_SUFFIXES)
    return path or next(filter(None, (folder.find(in_art + ending) for ending in endings)), None)


def from_workbook(
    table: CellTable, cards: Sequence[DeckCard], origin: Origin, report: Report
) -> tuple[dict[str, Path], dict[str, Path]]:
    """The pictures that lie in or over the cards' rows, by card id: their own, and their backs."""
    ids = {card.row: card.id for card in cards} if table.pictures else {}
    back_letter, image_letter = (origin.columns.get(key, (None,))[0] for key in ("back", "image"))
    fronts: dict[str, Path] = {}
    backs: dict[str, Path] = {}
    files: dict[str, Path] = {}
    spare = []
    for (row, letter), picture in sorted(table.pictures.items(), key=lambda each: each[0][1] != image_letter):
        taken = backs if letter == back_letter else fronts
        if row in ids and ids[row] not in taken:
            if picture.part not in files:
                files[picture.part] = unpacked_file(picture.read(table.file, report), Path(picture.part).suffix)
            taken[ids[row]] = files[picture.part]
        elif row in ids:
            spare.append(f"{letter}{row}")
    if spare:
        message = f"A card has one picture, so those at {and_list(spare, 20)} are not printed."
        report.warning("unused-picture", message, 'remove them, or head their column "back"', Place(table.file))
    return fronts, backs


def match_art(folder: DeckFolder, cards: Sequence[DeckCard], used: set[Path], report: Report) -> dict[str, Path]:
    """With no image column, the files in art/ go to the cards by id or by name."""
    files: dict[str, Path] = {}
    for name in picture_files(folder, ART):
        try:
            if (path := folder.find(name)) and path not in used:
                files[name] = path
        except OutsideFolder:
            report.warning(
                "outside-folder", f"{quote(name)} leads outside the deck's folder.", OUTSIDE_HINT, Place(name)
            )
    by_stem = {_plain(Path(name).stem): name for name in reversed(files)}
    by_stem |= {Path(name).stem: name for name in reversed(files)}
    matched = {}
    for card in cards if files else ():
        if file := by_stem.get(card.id) or by_stem.get(_plain(card.id)) or by_stem.get(_plain(card.name)):
            matched[card.id] = file
    taken = set(matched.values())
    if spare := [name for name in files if name not in taken]:
        message = f"{plural(len(spare), 'picture')} matched no card: {and_list(spare, 20)}."
        report.warning("unused-picture", message, "name each file after its card's id or name", Place(f"{ART}/"))
    if files and (bare := [card for card in cards if card.id not in matched]):
        message = (
            f"{plural(len(bare), 'card')} found no picture in {ART}/: {and_list([card.name for card in bare], 20)}."
        )
        hint = f"add files such as {ART}/{bare[0].id}.jpg; until then they have drawn art"
        report.warning("missing-picture", message, hint, Place(f"{ART}/"), [card.id for card in bare])
    return {card_id: files[name] for card_id, name in matched.items()}


def _plain(name: str) -> str:
    """Files are often named without the accents and the punctuation."""
    letters = unicodedata.normalize("NFKD", slug(name).replace("-", ""))
    return re.sub("[\u0300-\u036f]", "", letters) or name
