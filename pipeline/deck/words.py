"""A deck's own file of printed words, languages/CODE.toml: reading it, and writing one out to fill in."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Place, Report, did_you_mean, quote
from pipeline.languages import (
    NamedLanguage,
    bundled_words,
    by_full_key,
    english_words,
    entries,
    fallbacks,
    printed_catalogs,
    spelt,
)
from pipeline.read import limits
from pipeline.read.files import DeckFolder, OutsideFolder, read_bytes
from pipeline.read.tomlfile import TomlFile, toml_scalar
from rules_engine.core.messages import SLOT

WORDS = "languages"  # the folder
_MOST_LETTERS, _MOST_SLOTS = 2000, 20  # of one entry
_EMPHASIS = r"(\*{1,3})[^\s*](?:.*?[^\s*])??\1"


def words_files(folder: DeckFolder) -> dict[str, str]:
    """The names of the deck's files of words, by language."""
    inside = folder.listing(folder.root).get(WORDS)
    names = sorted(folder.listing(folder.root / inside).values()) if inside else ()
    return {code: f"{inside}/{name}" for name in names if name.lower().endswith(".toml") and (code := spelt(name[:-5]))}


def words_paths(folder: DeckFolder) -> dict[str, Path]:
    """Those files, by name, but for any that leads out of the deck's folder."""
    found = {}
    for name in words_files(folder).values():
        with suppress(OutsideFolder):
            if path := folder.find(name):
                found[name] = path
    return found


def read_words(deck: LoadedDeck, code: str, report: Report) -> dict[str, str]:
    """Our words for a language, under the deck's own. A faulty entry is reported, and left out."""
    folder = DeckFolder(deck.folder, deck.allow_outside)
    words, names = dict(bundled_words(code)), words_files(folder)
    for name in filter(None, map(names.get, reversed(fallbacks(code)))):
        data = read_bytes(folder.need(name, Place(name), report), name, report, limits.SETTINGS_BYTES)
        toml = TomlFile(data, name, report)
        english = english_words(deck.known_games) | by_full_key(deck.game.printed_words())
        for path, text in entries(toml.data):
            key = ".".join(path)
            if key != "format" and _is_sound(key, text, english, toml.place(*path), report) and text:
                _warn_of_slips(key, text, english[key], toml.place(*path), report)
                words[key] = text
    return words


def _is_sound(key: str, text: object, english: Mapping[str, str], at: Place, report: Report) -> bool:
    if key not in english:
        hint = did_you_mean(key, english, "take it out") if report.counts["error"] < 50 else "take it out"
        report.error("unknown-setting", f"No printed words have the key {quote(key)}.", hint, at)
        return False
    known = dict.fromkeys(f"{{{slot[1]}}}" for slot in SLOT.finditer(english[key]))
    if not isinstance(text, str):
        message, hint = "This is not text in quotes.", "write the words in quotes"
    elif len(text) > _MOST_LETTERS or text.count("{") > _MOST_SLOTS:
        message, hint = f"This has over {_MOST_LETTERS:,} characters or {_MOST_SLOTS} slots.", "shorten it"
    elif unknown := [name for slot in SLOT.finditer(text) if (name := f"{{{slot[1]}}}") not in known]:
        message = f"These words have no slot {quote(unknown[0])}."
        hint = did_you_mean(unknown[0], known) if known else "take it out"
    elif unparted := [slot[0] for slot in SLOT.finditer(text) if re.fullmatch(r"[^|]*#[^|]*", slot[2] or "")]:
        message, hint = (
            f"The forms of {quote(unparted[0])} have no | between them.",
            "write it as {count:# card|# cards}",
        )
    elif {"{", "}"} & set(SLOT.sub("", text)):
        message, hint = (
            "A brace is not part of a slot.",
            f"take it out, or write the slot as in {quote(english[key], 200)}",
        )
    else:
        return True
    report.error("bad-setting", message, hint, at)
    return False


def _warn_of_slips(key: str, text: str, english: str, at: Place, report: Report) -> None:
    """Of a value that no longer prints, and of stars that do."""
    if text.strip() and (lost := [name for name in _printed_slots(english) if name not in _printed_slots(text)]):
        hint = f"write it as in {quote(english, 200)}; or write {{{lost[0]}:|}} to leave it out on purpose"
        report.warning("lost-slot", f"These words leave out {{{lost[0]}}}, so its value does not print.", hint, at)
    takes_stars = "*" in english or key.partition(".")[0].endswith(("_book", "_example"))
    if re.search(r"\*\*|(?<!\w)\*\w", re.sub(_EMPHASIS, "", text) if takes_stars else text):
        cause = "Some stars have no partner, so they print." if takes_stars else "These words take no bold or italics."
        hint = "put them on both sides of the words, touching them" if takes_stars else "take the stars out"
        report.warning("bad-markup", cause, hint, at)


def _printed_slots(text: str) -> list[str]:
    """Not those that only pick a form, nor pronouns, which a language may not need. `{name:|}` counts."""
    slots = (slot for slot in SLOT.finditer(text) if slot[1] not in ("they", "them", "their"))
    return [slot[1] for slot in slots if "|" not in (form := slot[2] or "") or "#" in form or form == "|"]


def words_to_fill_in(deck: LoadedDeck, language: NamedLanguage, without: Collection[str]) -> str:
    """The text of a file of words, with what the language has so far. `without` names games and tables to leave out."""
    lines = [
        f"# What Deckwright prints in {language.name}. An entry that is blank or taken out keeps the usual words.",
        "# Keep each {slot} as it is named. {count:# card|# cards} picks by the number, which # stands for.",
        f"# With more than two forms, their order is: {' | '.join(language.plural_forms)}.",
        "format = 1",
    ]
    is_english = fallbacks(language.code)[-1] == "en"
    for catalog in printed_catalogs(dict.fromkeys((*deck.known_games, deck.game))):
        if catalog.name not in without and re.split("[_.]", catalog.name)[0] not in without:
            lines += ["", f"[{catalog.name}]"]
            for key, english in (each for each in catalog.templates.items() if each[0] != "as_typed"):
                text = language.templates.get(f"{catalog.name}.{key}", english if is_english else "")
                lines += [] if text == english else [f"# {toml_scalar(english)}"]
                lines.append(f"{key if key.isascii() else toml_scalar(key)} = {toml_scalar(text)}")
    return "\n".join(lines) + "\n"
