"""What each column of the table was taken for, and the edits of deck.toml that correct it."""

import unicodedata
from collections.abc import Callable, Sequence
from typing import TypedDict

import tomlkit
from starlette.routing import Route

from pipeline.deck.headers import FIXED, read_header, snake_case
from pipeline.deck.model import PROTOTYPE, LoadedDeck, Stat
from pipeline.deck.units import CONVERTIBLE
from pipeline.diagnostics import UsageError, capital, encodable, quote
from pipeline.games import DEFAULT_GAME
from pipeline.read.table_file import TABLE_SUFFIXES
from pipeline.studio.settings_file import component_table, edit_settings, read_as_far_as_possible, table_at
from pipeline.studio.state import Studio
from pipeline.studio.web import ApiCall, api

_OPEN_GAMES = (DEFAULT_GAME.name, "none")  # which ask for no columns of their own
_SAMPLES = 3
SettingsEdit = Callable[[tomlkit.TOMLDocument, LoadedDeck, ApiCall], None]


class ColumnGuess(TypedDict):
    """`Column` in start/guesses.js."""

    header: str
    key: str
    role: str
    samples: list[str]
    stat: dict[str, str] | None  # its `unit`, and which is `best`


class ComponentGuess(TypedDict):
    """`Component` in start/guesses.js."""

    key: str
    label: str
    table: str | None
    cards: int
    takesStats: bool
    takesShown: bool
    columns: list[ColumnGuess]


class GuessesJson(TypedDict):
    """`Guesses` in start/guesses.js."""

    title: str
    game: str | None
    games: list[tuple[str, str]]
    units: Sequence[str]
    components: list[ComponentGuess]


def routes(studio: Studio) -> list[Route]:
    def editing(edit: SettingsEdit) -> Callable[[ApiCall], None]:
        def handle(call: ApiCall) -> None:
            deck = read_as_far_as_possible(studio.live.path)
            edit_settings(studio, lambda settings: edit(settings, deck, call), must_stay_sound=True)

        return handle

    edits = {"role": _set_role, "stat": _set_stat, "game": _set_game, "title": _set_title}
    return [
        api("GET", "/api/start/guesses", lambda _: _describe(read_as_far_as_possible(studio.live.path))),
        *(api("POST", f"/api/start/{name}", editing(edit)) for name, edit in edits.items()),
    ]


def _describe(deck: LoadedDeck) -> GuessesJson:
    has_table = any(path.suffix.lower() in TABLE_SUFFIXES for path in deck.sources)
    is_open = deck.game.name in _OPEN_GAMES and not deck.settings.rules and has_table
    return {
        "title": deck.title,
        "game": deck.game.name if is_open else None,
        "games": [
            (DEFAULT_GAME.name, f"{DEFAULT_GAME.engine().title}, on the stats"),
            ("none", "My own: for print only"),
        ],
        "units": CONVERTIBLE,
        "components": [
            {
                "key": part.component,
                "label": part.label,
                "table": encodable(str(deck.folder / _table_name(part))) if has_table else None,
                "cards": len(part.cards),
                "takesStats": is_open and part is deck,
                "takesShown": not deck.component and deck.look != PROTOTYPE,
                "columns": _columns(part) if has_table else [],
            }
            for part in deck.components
        ],
    }


def _table_name(part: LoadedDeck) -> str:
    return part.settings.cards or part.origin.file.partition("#")[0]


def _roles(part: LoadedDeck) -> dict[str, tuple[str, str]]:
    """By header, in the table's order: the column's key, and its role. That is a key of FIXED, stat, shown or other."""
    stats, shown = {stat.key for stat in part.stats}, {each.key for each in part.columns if each.with_text}
    found: dict[str, tuple[str, str]] = {}
    for key, (_, header) in sorted(part.origin.columns.items(), key=lambda each: _position(each[1][0])):
        role = key if key in FIXED else "stat" if key in stats else "shown" if key in shown else "other"
        if header and (header not in found or key in FIXED):
            found[header] = key, role
    return found


def _position(letter: str | None) -> tuple[int, str]:
    return len(letter or ""), letter or ""


def _columns(part: LoadedDeck) -> list[ColumnGuess]:
    stats, roles = {stat.key: stat for stat in part.stats}, _roles(part)
    keys = {key for key, _ in roles.values()}
    derived = [(stat.label, (stat.key, "derived")) for stat in part.stats if stat.derive and stat.key not in keys]
    return [
        {
            "header": header,
            "key": key,
            "role": role,
            "samples": [cell[:80] for card in part.cards[:50] if (cell := card.cell(key))][:_SAMPLES],
            "stat": {"unit": stat.unit or stat.prefix, "best": stat.best} if (stat := stats.get(key)) else None,
        }
        for header, (key, role) in (*roles.items(), *derived)
    ]


def _set_role(settings: tomlkit.TOMLDocument, deck: LoadedDeck, call: ApiCall) -> None:
    part = next((each for each in deck.components if each.component == call.get("component", str, "")), deck)
    header, role = call.get("header", str), call.get("role", str)
    if header not in _roles(part) or role not in (*FIXED, "stat", "shown", "other"):
        raise UsageError(f"The table has no column {quote(header)} to make that of.")
    key, old = _roles(part)[header]
    if old == role:
        return
    if old == "name":
        raise UsageError("Every card needs a name. Choose another column for the names first.")
    columns = dict((own := component_table(settings, part)).get("columns", {}))
    changes = {old: ""} if old in FIXED else {}
    if old == "stat":
        _remove_stat(settings, deck, key)
    if role == "stat":
        key = snake_case(read_header(header).name) or "stat"
        while key in FIXED or any(key == stat.key for stat in deck.stats):
            key += "_2"
        _write_stats(settings, deck)
        label = read_header(header).name.replace("_", " ")
        table_at(settings, "stats", key).update(label=capital(label), best="high")
    if role in FIXED or (role == "stat" and key != header.lower()):
        changes[key if role == "stat" else role] = header
    if changes:
        table_at(own, "columns").update(changes)
    for stale in (each for each, chosen in columns.items() if chosen == header and each not in changes):
        own.get("columns", {}).pop(stale, None)
    if "shown" in (old, role):
        shown = [each.header for each in part.columns if each.with_text and each.header != header]
        settings["show"] = shown + [header] * (role == "shown")


def _write_stats(settings: tomlkit.TOMLDocument, deck: LoadedDeck) -> None:
    """Stats that are still guesses must be written down, since naming one would end the guessing of the rest."""
    for stat in deck.stats if not settings.get("stats") else ():
        guessed = {"label": stat.label, "unit": stat.unit, "prefix": stat.prefix, "derive": stat.derive}
        table_at(settings, "stats", stat.key).update({name: value for name, value in guessed.items() if value})


def _remove_stat(settings: tomlkit.TOMLDocument, deck: LoadedDeck, key: str) -> None:
    _write_stats(settings, deck)
    table_at(settings, "stats").pop(key, None)
    if not table_at(settings, "stats"):
        del settings["stats"]
        if deck.game.name == DEFAULT_GAME.name:  # which would guess them again
            settings["game"] = "none"


def _stat(deck: LoadedDeck, key: str) -> Stat:
    if found := next((stat for stat in deck.stats if stat.key == key), None):
        return found
    raise UsageError(f"The deck has no stat {quote(key)}.")


def _set_stat(settings: tomlkit.TOMLDocument, deck: LoadedDeck, call: ApiCall) -> None:
    stat = _stat(deck, call.get("key", str))
    if call.get("remove", bool, False):
        _remove_stat(settings, deck, stat.key)
        return
    _write_stats(settings, deck)
    own = table_at(settings, "stats", stat.key)
    for name in call.values.keys() & {"unit", "best"}:
        value = encodable(call.get(name, str)).strip()
        if name == "unit" and not stat.unit and (not value or unicodedata.category(value[-1]) == "Sc"):
            name = "prefix"  # a currency's sign stands before the number, unless the table has it after
        if value:
            own[name] = value
        else:
            own.pop(name, None)
    if stat.unit and own.get("unit") != stat.unit and "unit" in call.values:
        own.pop("decimals", None)  # they suited the old unit


def _set_game(settings: tomlkit.TOMLDocument, deck: LoadedDeck, call: ApiCall) -> None:
    if (game := call.get("game", str)) not in _OPEN_GAMES:
        raise UsageError(f"There is no game {quote(game)} for any table.")
    if game == "none":
        _write_stats(settings, deck)
    elif settings.get("layout") == PROTOTYPE and not deck.component:  # it does not show which way a stat wins
        del settings["layout"]
    settings["game"] = game


def _set_title(settings: tomlkit.TOMLDocument, deck: LoadedDeck, call: ApiCall) -> None:
    settings["title"] = encodable(call.get("title", str)).strip()
