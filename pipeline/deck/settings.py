"""Reading deck.toml, and checking it or the settings that a program passes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pipeline.deck.field_settings import settle_fields_and_checks
from pipeline.deck.game import LoadableGame
from pipeline.deck.headers import FIXED
from pipeline.deck.model import PROTOTYPE, Settings
from pipeline.diagnostics import InputError, Report, UsageError, did_you_mean, quote
from pipeline.read import limits
from pipeline.read.files import read_bytes
from pipeline.read.schema import faults, load_schema, validator
from pipeline.read.tomlfile import TomlFile
from pipeline.write.verdicts import check_toml
from rules_engine import OpenDict

SETTINGS = "deck.toml"
_HOLDERS: tuple[list[str], ...] = ([], ["sheet"], ["components"])


def read_settings(path: Path, games: Mapping[str, LoadableGame], report: Report) -> TomlFile:
    """A faulty setting is reported and taken out, so that the tables are still checked in the same run."""
    toml = TomlFile(read_bytes(path, path.name, report, limits.SETTINGS_BYTES), path.name, report)
    game = toml.data.get("game")
    if isinstance(game, str):
        game = toml.data["game"] = game.strip().lower()
    if game is not None and not (isinstance(game, str) and game in games):
        hint = did_you_mean(str(game), games)
        report.error("bad-setting", f"There is no game {quote(str(game))}.", hint, toml.place("game"))
        game = toml.data["game"] = "none"
    schema = load_schema("deck")
    tables = dict.fromkeys(games[game].data().tables if game else (), schema["properties"]["partnerships"])
    faulty = check_toml(toml, {**schema, "properties": schema["properties"] | tables, "additionalProperties": False})
    for *parents, last in faulty:
        if parents == ["show"]:
            toml.data.pop("show", None)
        is_of_tables = "fields" not in parents and (last == "cards" or "sheet" in parents)  # or another would be read
        if (not parents and last in ("stats", "components")) or (is_of_tables and parents[:1] in _HOLDERS):
            raise InputError(report)
        holder: Any = toml.data
        for parent in parents:
            holder = holder.get(parent) if isinstance(holder, dict) else None
        if isinstance(holder, dict):
            holder.pop(last, None)
    settle_fields_and_checks(toml, faulty, report)
    for key in [key for key in toml.data.get("stats", {}) if key in FIXED]:
        hint = f'give the stat and its column another name, and write label = "{key.title()}"'
        report.error("bad-setting", f"{quote(key)} is a column with a fixed meaning.", hint, toml.place("stats", key))
        del toml.data["stats"][key]
    if "rules" in toml.data and toml.data.setdefault("game", "none") == "none" and "stats" not in toml.data:
        toml.data.setdefault("layout", PROTOTYPE)  # any column may matter to the rules, so each one prints
    return toml


def check_given(settings: OpenDict, games: Mapping[str, LoadableGame]) -> Settings:
    """Settings that a program passed, and so a wrong call and no file's fault. Empty ones are left out."""
    settings = {key: value for key, value in settings.items() if value}
    if "game" in settings and settings["game"] not in games:
        raise UsageError(f"There is no game {settings['game']!r}; {did_you_mean(str(settings['game']), games)}")
    for fault in faults(validator(load_schema("deck")), settings):
        raise UsageError(f"{'.'.join(map(str, fault.path))}: {fault.message} ({fault.hint})")
    for key in settings.get("stats", {}).keys() & FIXED:
        raise UsageError(f"stats: {quote(key)} is a column with a fixed meaning. Give the stat another key.")
    return Settings.of(settings)
