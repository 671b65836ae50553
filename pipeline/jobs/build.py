"""The `build` command's work: settle the options, and write a deck's files."""

from contextlib import ExitStack
from pathlib import Path

from pipeline.build.options import Flags
from pipeline.build.run import BuildResult, build_deck
from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Progress, Report, no_progress
from pipeline.games.definition import game_of
from pipeline.jobs.languages import to_print
from pipeline.jobs.rulebook import check_rulebook


def build(
    deck: LoadedDeck, out: Path | None, flags: Flags, report: Report, progress: Progress = no_progress
) -> BuildResult:
    """Build a deck. `flags` have been through `read_flags`."""
    deck, options = to_print(deck, flags, report)
    if {"rules", "leaflet", "share"} & set(options.kinds) or not (options.kinds or options.is_partial):
        check_rulebook(deck, report)  # the build stops on its errors, once it has found the layout's
    with ExitStack() as stack:
        if deck.settings.rules:  # the rules language is slow to import
            from pipeline.jobs.play_faults import reporting_faults

            stack.enter_context(reporting_faults(deck, report))  # a rulebook's example is played
        return build_deck(deck, game_of(deck).printing(), options, out, report, progress)
