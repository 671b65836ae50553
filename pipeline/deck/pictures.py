"""Finding each card's picture files."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from pipeline.deck.identity import slug
from pipeline.deck.model import DeckCard, LoadedDeck, Origin, Settings
from pipeline.deck.translations import readings, spellings, translated_settings
from pipeline.diagnostics import InputError, Place, Report, and_list, did_you_mean, encodable, plural, quote
from pipeline.read import limits
from pipeline.read.files import OUTSIDE_HINT, DeckFolder, OutsideFolder, read_bytes, split_layer
from pipeline.read.header_row import fold
from pipeline.read.table import CellTable
from pipeline.write.cache import unpacked_file

PICTURE_SUFFIXES = (
    ".png", ".jpg", ".jpeg", ".svg", ".webp", ".tif", ".tiff", ".gif", ".bmp", ".avif", ".heic", ".heif", ".jfif",
)  # fmt: skip
ART = "art"
_LITTER = ("thumbs.db", "desktop.ini")  # that Windows leaves
_MOST_FOLDERS = 200  # of art/, that are looked into for files that no card has


def files_in(folder: DeckFolder, inside: str = "") -> list[str]:
    """The names of a folder's entries, from the deck's folder, in the order that people count: 2 before 10."""
    inside = folder.listing(folder.root).get(inside, inside)
    listed = folder.listing(folder.root / inside).values()
    names = [name for name in listed if not name.startswith(".") and name.lower() not in _LITTER]
    names.sort(
        key=lambda name: [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.lower())]
    )
    return [encodable(f"{inside}/{name}").lstrip("/") for name in names]


def picture_files(folder: DeckFolder, inside: str = "") -> list[str]:
    return [name for name in files_in(folder, inside) if is_picture(name)]


def is_picture(name: str) -> bool:
    """Whether it names a picture's file, or a layer of one."""
    return split_layer(name)[0].lower().endswith(PICTURE_SUFFIXES)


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
        instead = f"{rows} will have {'no picture' if key == 'image' else 'the usual back'}."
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
            hint = did_you_mean(name, nearby, f"put it in the deck's {ART}/ folder")
            report.warning("missing-picture", f"There is no picture {quote(name)}. {instead}", hint, at, ids)
    return found


def find_set_marks(
    folder: DeckFolder, cards: Sequence[DeckCard], key: str, origin: Origin, report: Report
) -> dict[str, Path]:
    """The pictures that the set's column, `key`, names, by the cell's text."""
    found = {}
    for name, card in {card.cell(key): card for card in reversed(cards)}.items():
        if is_picture(name) and (path := _need(folder, name, origin.place(card.row, key, card.name), report)):
            found[name] = path
    return found


def _need(folder: DeckFolder, name: str, at: Place, report: Report) -> Path | None:
    """The picture of this name, or else a warning."""
    try:
        if path := _find(folder, name):
            return path
        report.warning("missing-picture", f"There is no picture {quote(name)}.", f"put it in {ART}/", at)
    except OutsideFolder:
        report.warning("outside-folder", f"{quote(name)} lies outside the deck's folder.", OUTSIDE_HINT, at)
    return None


def _find(folder: DeckFolder, name: str) -> Path | None:
    """A path from another machine still finds the file of that name in art/."""
    in_art = f"{ART}/{PureWindowsPath(name).name}"
    try:
        path = folder.find(name)
    except OutsideFolder:
        if path := folder.find(in_art):
            return path
        raise
    endings = ("",) if is_picture(name) else ("", *PICTURE_SUFFIXES)
    return path or next(filter(None, (folder.find(in_art + ending) for ending in endings)), None)


def translated_pictures(cards: Sequence[DeckCard], origin: Origin) -> set[str]:
    """The names in columns such as image_es and `Back (de)`, which only another edition prints."""
    own = {"image", "back"}.union(
        *(spellings(origin.columns[key][1]) for key in ("image", "back") if key in origin.columns)
    )
    keys = [key for key, header in origin.headers.items() if any(fold(base) in own for base, _ in readings(header))]
    return {name for key in keys for card in cards if (name := card.fields.get(key))}


def find_all(folder: DeckFolder, names: Iterable[str]) -> set[Path]:
    """The files of those pictures that are there."""
    found = set()
    for name in names:
        with suppress(OutsideFolder):
            found.add(_find(folder, name))
    return set(filter(None, found))


def edition_pictures(deck: LoadedDeck) -> set[Path]:
    """The files that the translated columns of every component name."""
    names = (name for part in deck.components for name in translated_pictures(part.cards, part.origin))
    return find_all(DeckFolder(deck.folder, deck.allow_outside), names)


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


def rulebook_text(folder: DeckFolder, settings: Settings) -> str:
    """The designer's rulebooks in lower case, in which to look for a picture's name. Faults are reported later."""
    texts = []
    for rulebook in filter(None, (settings.rulebook, *translated_settings(settings, "rulebook"))):
        with suppress(InputError, OutsideFolder):
            if path := folder.find(rulebook):
                texts.append(read_bytes(path, rulebook, Report(), limits.RULEBOOK_BYTES).decode(errors="replace"))
    return unquote(" ".join(texts)).lower()


def _is_named_in(rulebook: str, name: str) -> bool:
    return name.rpartition("/")[2].lower() in rulebook


def match_art(
    folder: DeckFolder,
    cards: Sequence[DeckCard],
    used: set[Path],
    report: Report,
    settings: Settings,
    in_layouts: Sequence[Path] = (),
) -> dict[str, Path]:
    """With no image column, art/ goes to the cards by id or by name. A file that is named elsewhere need match none."""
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
    given = given_images(settings)
    taken, text = set(matched.values()), " ".join([rulebook_text(folder, settings), *given.values()]).lower()
    files = {name: path for name, path in files.items() if name in taken or not _is_named_in(text, name)}
    own = [name for name, path in files.items() if path not in in_layouts]
    if spare := [name for name in own if name not in taken]:
        message = f"{plural(len(spare), 'picture')} matched no card: {and_list(spare, 20)}."
        report.warning("unused-picture", message, "name each file after its card's id or name", Place(f"{ART}/"))
    if own and (bare := [card for card in cards if card.id not in matched and card.id not in given]):
        message = (
            f"{plural(len(bare), 'card')} found no picture in {ART}/: {and_list([card.name for card in bare], 20)}."
        )
        hint = f"add files such as {ART}/{slug(bare[0].id)}.jpg"
        report.warning("missing-picture", message, hint, Place(f"{ART}/"), [card.id for card in bare])
    return {card_id: files[name] for card_id, name in matched.items()}


def given_images(settings: Settings) -> dict[str, str]:
    """The files that `[pictures]` names, by card id."""
    return {card_id: given["image"] for card_id, given in settings.pictures.items() if "image" in given}


def with_given_images(deck: LoadedDeck, place: Callable[..., Place], report: Report) -> LoadedDeck:
    """The deck with the files of `[pictures]`, which win over the table's."""
    folder, found = DeckFolder(deck.folder, deck.allow_outside), {}
    ids = {card.id for part in deck.components for card in (*part.cards, *part.left_out)}
    for card_id in (each for each in deck.settings.pictures if each not in ids and report.ok):
        hint = did_you_mean(card_id, ids if len(ids) < 2000 else (), "write the card's id as it is now, or take it out")
        report.warning("unused-picture", f"There is no card {quote(card_id)}.", hint, place("pictures", card_id))
    for card_id, name in given_images(deck.settings).items():
        if path := _need(folder, name, place("pictures", card_id, "image"), report):
            found[card_id] = path
    first, *others = (
        replace(part, pictures={**part.pictures, **{card_id: found[card_id] for card_id in found.keys() & part.by_id}})
        for part in deck.components
    )
    return replace(first, others=tuple(others))


def report_unused_art(decks: Sequence[LoadedDeck], layouts: str, report: Report) -> None:
    """Name each file under art/ that is on no card, and that `match_art` has not named. `layouts` is their text."""
    folder = DeckFolder(decks[0].folder, decks[0].allow_outside)
    used = {path for deck in decks for path in deck.picture_files | edition_pictures(deck)}
    is_matched = not all(any(card.image for card in deck.cards) for deck in decks)
    rulebook = rulebook_text(folder, decks[0].settings)
    names, spare, folders = files_in(folder, ART), [], 0
    for name in names:  # which grows, as folders are met
        path, (inside, _, _) = folder.root / name, name.rpartition("/")
        if name in layouts or re.search(re.escape(inside) + r"/[\w-]*(\{\{|' *~)", layouts):
            continue  # a layout names it, or works out names in its folder
        if os.path.isdir(path):
            if not os.path.islink(path) and (folders := folders + 1) <= _MOST_FOLDERS:
                names += files_in(folder, name)
        elif not (is_matched and is_picture(name) and name.count("/") == 1):
            with suppress(OutsideFolder):
                if folder.find(name) not in used and not _is_named_in(rulebook, name):
                    spare.append(name)
    report_passed_over(spare, Place(f"{ART}/"), report)


def report_passed_over(names: Sequence[str], at: Place, report: Report) -> None:
    """Notes and not warnings, since sketches and working files often lie beside the finished art."""
    if unread := [name for name in names if not is_picture(name)]:
        message = f"{plural(len(unread), 'file')} cannot be read as a picture: {and_list(unread, 20)}."
        report.note("unused-picture", message, "to print one, save it as PNG, JPEG or SVG", at)
    if unused := [name for name in names if is_picture(name)]:
        message = f"No card has {and_list(unused, 20)}."
        report.note("unused-picture", message, "to print one, name it in a table's image or back column", at)


def _plain(name: str) -> str:
    """Files are often named without the accents and the punctuation."""
    letters = unicodedata.normalize("NFKD", slug(name).replace("-", ""))
    return re.sub("[\u0300-\u036f]", "", letters) or name


def name_in_copy(deck: LoadedDeck, path: Path) -> str:
    """What a picture is called in a copy of the deck. One from outside its folder goes into art/."""
    is_inside = path.is_relative_to(deck.folder)
    return encodable(path.relative_to(deck.folder).as_posix() if is_inside else f"{ART}/{path.name}")
