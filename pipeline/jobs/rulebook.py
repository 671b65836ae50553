"""The designer's own rulebook, for the commands that check a deck or copy one. Each is quick if there is none."""

from pathlib import Path

from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Place, Report, plural
from pipeline.games.definition import game_of


def check_rulebook(deck: LoadedDeck, report: Report) -> None:
    if deck.settings.rulebook:
        from pipeline.build.rulebook import report_faults

        report_faults(deck, game_of(deck).printing(), report)


def rulebook_copies(deck: LoadedDeck) -> dict[str, bytes | Path]:
    """The files that a copy of the deck needs for its rulebook, by their names there."""
    if not deck.settings.rulebook:
        return {}
    from pipeline.rulebook.own import rulebook_files

    files = rulebook_files(deck).items()
    return {name: path for name, path in files if path and not Path(name).anchor and ".." not in Path(name).parts}


def warn_if_stale(copy: LoadedDeck, report: Report) -> None:
    """A copy may lack a card or a column that its rulebook names."""
    check_rulebook(copy, faults := Report())
    if not faults.ok:
        message = f"In the new deck, the rulebook has {plural(faults.counts['error'], 'error')}."
        hint = "run `deckwright validate` on the new deck, and mend those lines"
        report.warning("stale-rulebook", message, hint, Place(copy.settings.rulebook))
