"""The `deckwright` command. Each subcommand imports its work only when it runs, so that help answers at once."""

import atexit
import codecs
import gc
import io
import logging
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any

import click

from pipeline.cli import data, flags, play, printing, rules, studio, study
from pipeline.cli.console import Console, command, is_output_error, last_resort
from pipeline.diagnostics import Diagnostic, printable
from pipeline.diagnostics.unforeseen import DEBUG
from pipeline.games import GAMES
from pipeline.games.definition import GameCommand


@contextmanager
def _printable_usage_errors() -> Iterator[None]:
    try:
        yield
    except click.UsageError as error:
        if (shown := printable(error.format_message())) == error.format_message():
            raise
        raise click.UsageError(shown, error.ctx) from None


class _Commands(click.Group):
    """Keeps control codes out of usage errors: Click repeats a wrong argument, which may be any file's name."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _printable_usage_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _printable_usage_errors():
            return super().invoke(ctx)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="\b\nDECK is a folder with a deck.toml, a table of cards, or a bundled name such as trumps.\n\n"
    "\b\nExample:\n  deckwright studio\n  deckwright build trumps",
)
@click.version_option(package_name="deckwright")
def deckwright() -> None:
    """Turn a spreadsheet of cards into a print-and-play game, and test and balance its rules."""


def _game_command(own: GameCommand) -> click.Command:
    @command(own.example, takes_deck=False, on_failure={"files": []})
    @flags.overwrite
    @wraps(own.run)
    def run(console: Console, **arguments: object) -> None:
        result, text = own.run(console.report, **arguments)
        console.finish_with_report(result, text)

    run.params[:0] = own.parameters
    return run


for each in (
    *(data.new, data.pull, data.validate, data.export, printing.build, printing.layout, printing.words),
    *(studio.studio, studio.preview),
    *(rules.verify, rules.replay, rules.rules, study.simulate, study.balance, study.odds, study.tune, play.play),
    *(_game_command(own) for game in GAMES.values() for own in game.commands()),
):
    deckwright.add_command(each)


def script() -> None:
    """`main`, for a process that does nothing else. It ends without Python's freeing of every module, which is slow."""
    statuses: list[int] = []
    atexit.register(lambda: statuses and os._exit(statuses[0]))  # first in, so every later clean-up comes before it
    try:
        main()
    except SystemExit as ending:
        if isinstance(ending.code, int):
            statuses.append(ending.code)
        raise


def main() -> None:
    _prepare_streams()
    if not os.environ.get(DEBUG):
        logging.disable()  # libraries log tracebacks, and users' text as it is
        threading.excepthook = lambda failed: click.echo(str(last_resort(failed.exc_value).diagnostics[0]), err=True)
    try:
        try:
            deckwright(prog_name="deckwright")
        finally:
            sys.stdout.flush()
    except Exception as error:
        _give_up(error)
    finally:
        gc.freeze()  # or the interpreter would walk them all once more on its way out


def _prepare_streams() -> None:
    """Let the standard streams take any text, though they are closed, or are a console that is not UTF-8."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            is_ascii = codecs.lookup(stream.encoding).name == "ascii"  # Click, too, takes that for an unset locale
            stream.reconfigure(encoding="utf-8" if is_ascii else None, errors="replace")


def _give_up(error: Exception) -> None:
    """Exit after an error that no command could report."""
    if is_output_error(error):
        message = f"The output cannot be written: {getattr(error, 'strerror', error)}."
        found = [Diagnostic("error", "cannot-write", message, "free some space, or send it somewhere else")]
    else:
        found = last_resort(error).diagnostics
    if not isinstance(error, BrokenPipeError):  # a reader such as `head` has merely seen enough
        with suppress(OSError):
            click.echo(str(found[0]), err=True)
    for stream in (sys.stdout, sys.stderr):  # or Python would try what is left in them again, and complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(1)
