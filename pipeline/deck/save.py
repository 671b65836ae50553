"""A deck as the files of a new folder, for `new --from` and `tune`."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import tomlkit

from pipeline.deck.export import TextRows, card_rows, guessed_text_key, side_rows, to_csv, typed_rows
from pipeline.deck.game import data_of
from pipeline.deck.headers import FIXED
from pipeline.deck.identity import slug
from pipeline.deck.model import PROTOTYPE, LoadedDeck
from pipeline.deck.pictures import ART, PICTURE_SUFFIXES, edition_pictures, find_all, name_in_copy
from pipeline.deck.settings import SETTINGS
from pipeline.deck.translations import translated_settings
from pipeline.deck.words import words_paths
from pipeline.diagnostics import Report
from pipeline.read.encoding import decode
from pipeline.read.files import DeckFolder, split_layer

_LOOK_SUFFIXES = (*PICTURE_SUFFIXES, ".toml", ".ttf", ".otf", ".ttc", ".icc", ".icm", ".md")
_OF_A_TABLE = ("sheet", "where", "columns")  # settings that a tidied table has no need of


def deck_files(deck: LoadedDeck, folder: Path | None = None) -> dict[str, bytes | Path]:
    """By name: the bytes to write, or the file to copy. `folder`, where they go, may hold the deck's own table."""
    files: dict[str, bytes | Path] = dict(_look_files(deck))
    files |= words_paths(DeckFolder(deck.folder))

    def copied(path: Path | None, typed: str, stem: str = "") -> str:
        if path is None:
            return typed
        name = name_in_copy(deck, path)
        if not typed and stem and path.parent.name.lower() != ART:
            name = f"{ART}/{stem}{path.suffix}"  # it came out of a workbook
        while files.setdefault(name, path) != path:
            name = f"{ART}/_{Path(name).name}"
        return f"{name}#{layer}" if (layer := split_layer(typed)[1]) else name

    def table(name: str, rows: TextRows, decimal: str | None) -> str:
        if folder and os.path.exists(folder / f"{name}.csv"):
            name += "-tidy" * any(map((folder / f"{name}.csv").samefile, deck.sources))
        while f"{name}.csv" in files:
            name += "_"
        files[f"{name}.csv"] = to_csv(rows, decimal or ".")
        return f"{name}.csv"

    is_prototype = _is_prototype(deck)
    settings = written_settings(replace(deck, stats=()) if is_prototype and not _own_settings(deck) else deck)
    for key in ("source", "encoding", *_OF_A_TABLE, *([] if deck.groups else ["partnerships"])):
        settings.pop(key, None)
    if deck.component:
        settings.pop("cards")
        for key in settings["components"].keys() - {part.component for part in deck.components}:
            del settings["components"][key]  # its `where` left it no cards
    for part in deck.components:
        own = settings["components"][part.component] if part.component else settings
        cards = [
            replace(
                card,
                image=copied(part.pictures.get(card.id), card.image, slug(card.id)),
                back=copied(part.backs.get(card.id), card.back, f"{slug(card.id)}-back"),
            )
            for card in part.cards
        ]
        rows, roles = _tidy_table(replace(part, cards=tuple(cards)))
        for key in _OF_A_TABLE:
            own.pop(key, None)
        own["cards"] = table(slug(part.component) if part.component else "cards", rows, part.settings.decimal)
        for typed, path in part.set_marks.items():
            copied(path, typed)
        if part.back:
            own["back"] = copied(part.back, part.settings.back or "")
        if not part.component and (show := [each.header for each in part.columns if each.with_text]):
            own["show"] = show
        if roles:
            own["columns"] = roles
    if deck.cover:
        settings["cover"] = copied(deck.cover, deck.settings.cover or "")
    backs = find_all(DeckFolder(deck.folder), translated_settings(deck.settings, "back"))
    for path in sorted(backs | edition_pictures(deck)):
        copied(path, path.name)
    for key, rows in side_rows(deck).items():
        settings[key] = table(key, rows, deck.settings.decimal)
    for key in ("rules", "rulebook"):
        if name := getattr(deck.settings, key):
            settings[key] = copied(DeckFolder(deck.folder, deck.allow_outside).find(name), name)
    return files | {SETTINGS: (tomlkit.dumps(settings) + ("" if is_prototype else _offers(deck))).encode()}


def _is_prototype(deck: LoadedDeck) -> bool:
    return deck.look == PROTOTYPE and (not deck.game.has_rules or bool(deck.rules_file and not deck.stats))


def _tidy_table(deck: LoadedDeck) -> tuple[TextRows, dict[str, str]]:
    """One component's rows, and the `[columns]` under which they read as before."""
    if _is_prototype(deck):
        rows, columns = typed_rows(deck), deck.origin.columns
        roles = {key: header for key, (_, header) in columns.items() if key in FIXED and key != header.lower()}
        if "count" not in columns and any(card.count != 1 for card in deck.cards):  # `tune` gave it copies
            rows = [
                [*rows[0], "count"],
                *([*row, str(each.count)] for row, each in zip(rows[1:], deck.cards, strict=True)),
            ]
    else:
        rows = card_rows(deck, derived=False)
        roles = {"text": text} if (text := guessed_text_key(deck)) else {}
    show = {each.key: each.header for each in deck.columns if each.with_text}  # these headers are printed
    rows[0] = [show.get(header, header) for header in rows[0]]
    return rows, {key: header for key, header in deck.settings.columns.items() if not header} | roles


def source_settings(deck: LoadedDeck, table: str, address: str | None = None) -> bytes:
    """The deck.toml under which a bare table reads as it was guessed, without being tidied."""
    if deck.look == PROTOTYPE and not deck.game.has_rules:
        deck = replace(deck, stats=())
    settings, guessed = written_settings(deck), {*FIXED, *(stat.key for stat in deck.stats)}
    settings.update({"cards": table} | ({"source": address} if address else {}))
    if show := [each.header for each in deck.columns if each.with_text]:
        settings["show"] = show
    headers = {key: header for key, header in deck.origin.headers.items() if key in guessed and header}
    if columns := {key: header for key, header in headers.items() if header.lower() != key}:
        settings["columns"] = columns
    return (tomlkit.dumps(settings) + _offers(deck)).encode()


def _own_settings(deck: LoadedDeck) -> Path | None:
    return next((path for path in deck.sources if path.suffix.lower() == ".toml"), None)


def written_settings(deck: LoadedDeck) -> tomlkit.TOMLDocument:
    """The user's own file, comments and all, if there is one; with what was guessed written down."""
    own = _own_settings(deck)
    settings = tomlkit.parse(decode(own.read_bytes(), own.name, Report()) if own else "")
    for key, value in {"format": 1, "title": deck.title, "game": deck.game.name, "cards": "cards.csv"}.items():
        if key != "game" or not deck.rules_file:
            settings.setdefault(key, value)
    for key in ("layout", "decimal"):
        if (guess := getattr(deck.settings, key)) and not deck.component:
            settings.setdefault(key, guess)
    if deck.stats and "stats" not in settings:
        settings["stats"] = tomlkit.table(is_super_table=True)
    for stat in deck.stats:
        table = settings["stats"].setdefault(stat.key, tomlkit.table())
        guessed = {"label": stat.label, "unit": stat.unit, "prefix": stat.prefix, "derive": stat.derive}
        # With its decimals fixed, a stat prints as it did, whichever rows are left.
        fixed = {} if stat.trims else {"decimals": stat.decimals}
        for key, value in (*((key, value) for key, value in guessed.items() if value), *fixed.items()):
            table.setdefault(key, value)
        if not own:
            table["best"] = tomlkit.item(stat.best).comment('which wins: "high" or "low"')
    return settings


def _offers(deck: LoadedDeck) -> str:
    lines = () if _own_settings(deck) else data_of(deck.playable_as or deck.game).offered_settings(deck)
    return "\n" * bool(lines) + "".join(f"# {line}\n" for line in lines)


def _look_files(deck: LoadedDeck) -> Iterator[tuple[str, Path]]:
    """A layout or a rulebook of the user's own can name any picture or font, so all of those go along."""
    layouts = (*(part.layout or "" for part in deck.components), *translated_settings(deck.settings, "layout"))
    has_rulebook = deck.settings.rulebook or translated_settings(deck.settings, "rulebook")
    if not (any("." in layout for layout in layouts) or has_rulebook or "icc" in deck.settings.print):
        return
    cards_own = {path for part in deck.components for path in (*part.pictures.values(), *part.backs.values())}
    for folder, inside, names in os.walk(deck.folder):
        here = Path(folder)
        if here != deck.folder and {"manifest.json", SETTINGS} & set(names):  # a build, or another deck
            inside.clear()
            continue
        inside[:] = [name for name in inside if not name.startswith(".")]
        for path in (here / name for name in names if name.lower().endswith(_LOOK_SUFFIXES) and name != SETTINGS):
            if path not in cards_own and path.is_file() and path.resolve().is_relative_to(deck.folder):
                yield path.relative_to(deck.folder).as_posix(), path
