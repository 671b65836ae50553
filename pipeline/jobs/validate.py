"""The `validate` command's work: every fault of a deck that a build would refuse."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pipeline.build.options import Flags, Options, settle
from pipeline.deck.model import LoadedDeck
from pipeline.deck.settings import SETTINGS
from pipeline.diagnostics import InputError, Place, Report
from pipeline.games.definition import game_of
from pipeline.jobs.languages import other_editions, to_print
from pipeline.jobs.open import loader, locate
from pipeline.jobs.rulebook import check_rulebook
from pipeline.read.files import DeckFolder


def validate(deck: str | Path, report: Report, allow_outside: bool = False) -> LoadedDeck:
    """Open a deck, and try its build. Raise InputError if either has an error."""
    opened = open_to_print(deck, {}, report, allow_outside)
    own, options = to_print(opened, {}, report)
    check_rulebook(own, report)
    with suppress(InputError):
        _try_build(own, options, report)
    for edition in other_editions(opened, report):
        check_rulebook(edition, found := Report())
        with suppress(InputError):
            _try_build(edition, replace(options, language=edition.language), found)
        told = {(each.code, each.place.file, each.place.row, each.place.letter, each.hint) for each in report}
        for each in found:
            if (each.code, each.place.file, each.place.row, each.place.letter, each.hint) not in told:
                report.add(replace(each, message=f"With --language {edition.language.code}: {each.message}"))
    if options.strict:
        report.make_warnings_errors()
    report.stop_on_errors()
    return opened


def open_to_print(deck: str | Path, flags: Flags, report: Report, allow_outside: bool = False) -> LoadedDeck:
    """As `open_deck`; but where the tables have errors, those of the layout and of `[print]` are reported too."""
    reading, path = loader(report, allow_outside), locate(deck, report)
    try:
        return reading.load(path)
    except InputError:
        refused = {re.sub(r"\[.*", "", each.place.column or "") for each in report if each.severity == "error"}
        chosen = {key: value for key, value in reading.settings.print.items() if f"print.{key}" not in refused}
        options = settle(flags, chosen, report)
        with suppress(InputError):
            if sound := reading.deck and _sound_part(reading.deck, report):
                with suppress(LookupError, ValueError):  # a game's sets may name the cards that were left out
                    _try_build(sound, replace(options, only=(), component=(), where=None, since=None), report)
            elif reading.settings.layout:
                from pipeline.draw.layout.load import load_layout

                folder = DeckFolder(path if path.is_dir() else path.parent, allow_outside)
                load_layout(reading.settings.layout, folder, Place(SETTINGS, column="layout"), report)
        if reading.deck and len(reading.deck.components) >= len(reading.settings.components):
            check_rulebook(reading.deck, report)  # with a table missing, it would blame good ids
        raise


def _sound_part(deck: LoadedDeck, report: Report) -> LoadedDeck | None:
    """The deck without its faulty cards. None if a whole column is in doubt, since drawing would blame the layout."""
    errors = [each for each in report if each.severity == "error"]
    if report.omitted or any(
        each.code in ("missing-column", "too-large") or (each.place.column or "").startswith("stats") for each in errors
    ):
        return None
    rows = {(each.place.file, each.place.row) for each in errors}
    sound = (card for card in deck.cards if ((at := deck.place(card)).file, at.row) not in rows)
    cards = tuple(card for card in sound if len(card.printed) == len(deck.stats))
    others = tuple(filter(None, (_sound_part(each, report) for each in deck.others)))
    ids = {card.id for card in cards}
    groups = tuple(group for group in deck.groups if ids.issuperset(group.members))
    return replace(deck, cards=cards, groups=groups, others=others) if cards else None


def _try_build(deck: LoadedDeck, options: Options, report: Report) -> None:
    from pipeline.build.run import try_build

    try_build(deck, game_of(deck).printing(), options, report)
