"""A workbook of several card sheets as a project with a component for each, for `new --from`."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import tomlkit

from pipeline.deck import header_words as words
from pipeline.deck.headers import FIXED
from pipeline.deck.identity import slug
from pipeline.deck.load import Loader
from pipeline.deck.model import PROTOTYPE, LoadedDeck
from pipeline.deck.pictures import ART, name_in_copy
from pipeline.deck.save import written_settings
from pipeline.deck.settings import SETTINGS
from pipeline.diagnostics import InputError, Place, Report, and_list, encodable, quote
from pipeline.read.table_file import TableFile

_ADVICE = """
# Each component can also have its own look and back, as in layout = "coins.toml" and back = "art/back.png";
# and its own size and shape, as in size = "25x25" and shape = "circle".
# To shuffle like sheets into one pile, list them under one component: sheet = ["Tools", "Scrap"].
"""


def card_sheets(path: Path, load: Loader) -> dict[str, LoadedDeck]:
    """Each sheet of cards, read as a bare table is. It is empty unless the file is a workbook with several."""
    if not path.is_file() or path.suffix.lower() == ".toml":
        return {}
    file = encodable(path.name)
    try:
        book = TableFile(path, file, Report())
    except InputError:
        return {}  # reading it as one table will report that
    decks, faults = {}, {}
    for sheet in book.visible_sheets if book.sheets[1:] else ():
        if words.plain_word(sheet) in (*words.ASIDE, *words.REMARKS):
            continue
        try:
            deck = load.of_sheet(book, sheet).load(path)
        except InputError as error:
            if not book.headers_of(sheet).isdisjoint(("name", *words.NAME)):
                faults[sheet] = error.report
        else:
            if _holds_cards(deck):
                decks[sheet] = deck
    if len(decks) + len(faults) < 2:
        return {}
    for sheet, report in faults.items():
        for each in (each for each in report if each.severity == "error"):
            load.report.error(each.code, each.message, each.hint, replace(each.place, file=f"{file}#{sheet}"))
    load.report.stop_on_errors()
    if rest := [quote(sheet) for sheet in book.sheets if sheet not in decks]:
        message = f"No component was made of {and_list(rest, 20, 'or')}."
        hint = f"to print such a sheet, add [components.more] to {SETTINGS}, with sheet = {rest[0]}"
        load.report.note("chosen-sheet", message, hint, Place(file))
    return decks


def _holds_cards(deck: LoadedDeck) -> bool:
    """Not a page of remarks, a count of each type, or a list of groups or decks."""
    headers = {key: words.plain_word(header) for key, header in deck.origin.headers.items()}
    if headers["name"] in (*words.TYPE, *words.REMARKS, "date", "version", "group", "deck"):
        return False
    if {"member", "members"} & {*headers.values()}:
        return False
    return len(set(headers.values())) > 1 or headers["name"] in ("name", "word", *words.NAME, *words.QUESTION)


def project_settings(sheets: Mapping[str, LoadedDeck], title: str, table: str, address: str | None = None) -> bytes:
    """The deck.toml under which the workbook reads as it stands, so that its maker can go on editing it."""
    first = next(iter(sheets.values()))
    keys = {stat.key for stat in first.stats}
    # Sheets with unlike numbers are a game of the maker's own, however much the first suits the default game.
    is_alike = all(keys == {stat.key for stat in deck.stats} for deck in sheets.values())
    is_played = first.game.has_rules and bool(first.groups or is_alike)
    settings = written_settings(replace(first, title=title, stats=first.stats if is_played else ()))
    if not is_played:
        settings.update(game="none", layout=PROTOTYPE)
    settings.update(cards=table, **({"source": address} if address else {}))
    components = tomlkit.table(is_super_table=True)
    typed_ids: set[str] = set()
    for sheet, deck in sheets.items():
        own = tomlkit.table().add("sheet", sheet)
        key = slug(sheet) or "cards"
        while key in components:
            key += "-2"
        if replace(deck, component=key).label != sheet:
            own["title"] = sheet
        has_stats = is_played and keys <= {stat.key for stat in deck.stats}
        if is_played and not has_stats:
            own["layout"] = PROTOTYPE
        roles = {
            role: header
            for role, header in deck.origin.headers.items()
            if role in (*FIXED, *(keys if has_stats else ())) and header and header.lower() != role
        }
        if "id" in deck.origin.columns:
            ids = {card.id for card in deck.cards}
            if not ids.isdisjoint(typed_ids):  # each sheet numbers its rows from 1
                roles["id"] = ""
            typed_ids |= ids
        if roles:
            own["columns"] = tomlkit.inline_table()
            own["columns"].update(roles)
        components[key] = own
    settings["components"] = components
    return (tomlkit.dumps(settings) + _ADVICE).encode()


def picture_copies(sheets: Mapping[str, LoadedDeck]) -> dict[str, Path]:
    """The cards' pictures, by their names in the project. Those inside the workbook stay there."""
    files = {}
    for deck in sheets.values():
        named: list[tuple[str, Path | None]] = [*deck.set_marks.items()]
        for card in deck.cards:
            named += (card.image, deck.pictures.get(card.id)), (card.back, deck.backs.get(card.id))
        for typed, path in named:
            if path and (typed or path.parent.name.lower() == ART):
                files[name_in_copy(deck, path)] = path
    return files
