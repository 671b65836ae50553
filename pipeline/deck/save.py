"""A deck as the files of a new folder, for `new --from` and `tune`."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import tomlkit

from pipeline.deck.export import card_rows, guessed_text_key, side_rows, to_csv, typed_rows
from pipeline.deck.headers import FIXED
from pipeline.deck.identity import slug
from pipeline.deck.model import PROTOTYPE, LoadedDeck
from pipeline.deck.pictures import ART, PICTURE_SUFFIXES
from pipeline.deck.settings import SETTINGS
from pipeline.deck.units import kind
from pipeline.diagnostics import Report, encodable
from pipeline.read.encoding import decode
from pipeline.read.files import split_layer

_LOOK_SUFFIXES = (*PICTURE_SUFFIXES, ".toml", ".ttf", ".otf", ".ttc", ".icc", ".icm")


def deck_files(deck: LoadedDeck, folder: Path | None = None) -> dict[str, bytes | Path]:
    """By name: the bytes to write, or the file to copy. `folder`, where they go, may hold the deck's own table."""
    files: dict[str, bytes | Path] = dict(_look_files(deck))

    def copied(path: Path | None, typed: str, stem: str = "") -> str:
        if path is None:
            return typed
        is_inside = path.is_relative_to(deck.folder)
        name = encodable(path.relative_to(deck.folder).as_posix() if is_inside else f"{ART}/{path.name}")
        if not typed and stem and path.parent.name.lower() != ART:
            name = f"{ART}/{stem}{path.suffix}"  # it came out of a workbook
        while files.setdefault(name, path) != path:
            name = f"{ART}/_{Path(name).name}"
        return f"{name}#{layer}" if (layer := split_layer(typed)[1]) else name

    cards = [
        replace(
            card,
            image=copied(deck.pictures.get(card.id), card.image, slug(card.id)),
            back=copied(deck.backs.get(card.id), card.back, f"{slug(card.id)}-back"),
        )
        for card in deck.cards
    ]
    copy, is_prototype = replace(deck, cards=tuple(cards)), deck.layout == PROTOTYPE and not deck.game.has_rules
    tables = {"cards": typed_rows(copy) if is_prototype else card_rows(copy, derived=False), **side_rows(deck)}
    show = {each.key: each.header for each in deck.columns if each.with_text}  # these headers are printed
    tables["cards"][0] = [show.get(header, header) for header in tables["cards"][0]]
    settings = written_settings(replace(deck, stats=()) if is_prototype and not _own_settings(deck) else deck)
    for key in ("source", "sheet", "encoding", "columns", *([] if deck.groups else ["partnerships"])):
        settings.pop(key, None)
    for key, rows in tables.items():
        name = f"{key}.csv"
        if folder and os.path.exists(folder / name) and any(map((folder / name).samefile, deck.sources)):
            name = f"{key}-tidy.csv"
        settings[key] = name
        files[name] = to_csv(rows, deck.settings.decimal or ".")
    if deck.back:
        settings["back"] = copied(deck.back, deck.settings.back or "")
    if show:
        settings["show"] = list(show.values())
    if is_prototype:
        roles = {
            key: header for key, (_, header) in deck.origin.columns.items() if key in FIXED and key != header.lower()
        }
    else:
        roles = {"text": text} if (text := guessed_text_key(deck)) else {}
    if roles := {key: header for key, header in deck.settings.columns.items() if not header} | roles:
        settings["columns"] = roles
    return files | {SETTINGS: (tomlkit.dumps(settings) + ("" if is_prototype else _offers(deck))).encode()}


def source_settings(deck: LoadedDeck, table: str, address: str) -> bytes:
    """The deck.toml under which a bare table reads as it was guessed, without being tidied."""
    if deck.layout == PROTOTYPE and not deck.game.has_rules:
        deck = replace(deck, stats=())
    settings, guessed = written_settings(deck), {*FIXED, *(stat.key for stat in deck.stats)}
    settings.update(cards=table, source=address)
    if show := [each.header for each in deck.columns if each.with_text]:
        settings["show"] = show
    headers = {key: header for key, (_, header) in deck.origin.columns.items() if key in guessed and header}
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
        settings.setdefault(key, value)
    for key in ("layout", "decimal"):
        if guess := getattr(deck.settings, key):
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
            table["best"] = tomlkit.item(stat.best).comment('or "low", if the lower value wins')
    return settings


def _offers(deck: LoadedDeck) -> str:
    stats = {stat.key: stat for stat in deck.stats}
    weight = next((key for key in stats if key.startswith(("weight", "mass"))), None)
    height = next((key for key in stats if key.startswith("height")), None)
    if not weight or not height or "bmi" in stats or _own_settings(deck):
        return ""
    has_units = kind(stats[weight].unit) and kind(stats[height].unit)
    lines = [
        "For a BMI stat, take the # off these lines"
        + ("." if has_units else f", and give {weight} and {height} a unit."),
        "[stats.bmi]",
        'label = "BMI"',
        f'derive = "kg({weight}) / m({height}) ** 2"',
        "decimals = 1",
    ]
    return "\n" + "".join(f"# {line}\n" for line in lines)


def _look_files(deck: LoadedDeck) -> Iterator[tuple[str, Path]]:
    """A layout of the user's own can work out the name of any picture or font, so all of those go along."""
    if "." not in (deck.layout or "") and "icc" not in deck.settings.print:
        return
    cards_own = {*deck.pictures.values(), *deck.backs.values()}
    for folder, inside, names in os.walk(deck.folder):
        here = Path(folder)
        if here != deck.folder and {"manifest.json", SETTINGS} & set(names):  # a build, or another deck
            inside.clear()
            continue
        inside[:] = [name for name in inside if not name.startswith(".")]
        for path in (here / name for name in names if name.lower().endswith(_LOOK_SUFFIXES) and name != SETTINGS):
            if path not in cards_own and path.is_file() and path.resolve().is_relative_to(deck.folder):
                yield path.relative_to(deck.folder).as_posix(), path
