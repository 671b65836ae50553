"""The `deckwright` command. Each subcommand imports its work only when it runs, so that help answers at once."""

import gc
import io
import sys

import click

from pipeline.cli import data, entry, play, printing, rules, study


@click.group(
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="\b\nDECK is a folder with a deck.toml, a table of cards, or a bundled name such as trumps.\n\n"
    "\b\nExample:\n  deckwright build trumps",
)
@click.version_option(package_name="deckwright")
def deckwright() -> None:
    """Turn a spreadsheet of cards into a print-and-play deck, and prove that its game works."""


for module in (data, printing, rules, study, play, entry):
    for each in vars(module).values():
        if isinstance(each, click.Command):
            deckwright.add_command(each)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console that is not UTF-8 lacks ′ and most names
    gc.set_threshold(200_000, 20, 20)  # a large deck is a million objects that all stay, and no cycles
    try:
        deckwright(prog_name="deckwright")
    finally:
        gc.freeze()  # or the interpreter would walk them all once more on its way out
