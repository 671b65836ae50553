"""The commands that open a browser."""

from pathlib import Path

import click

from pipeline.build.options import Flags
from pipeline.cli.console import Console, command, pairs
from pipeline.cli.flags import language, set_let

_port = click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="The port to serve on.  [default: 8765, or any free one]"
)
_no_open = click.option("--no-open", is_flag=True, help="Do not open a browser.")


@command("studio\nstudio my-deck", takes_deck=False, ends=False)
@click.argument("deck", required=False)
@_port
@_no_open
def studio(console: Console, deck: str | None, port: int | None, no_open: bool) -> None:
    """Start, design, play, check and print a deck in a browser."""
    _serve(console, deck, port, no_open, {}, is_preview=False)


@command("preview my-deck", ends=False)
@_port
@_no_open
@set_let
@language
def preview(
    console: Console, deck: str, port: int | None, no_open: bool, lets: tuple[str, ...], language: str | None
) -> None:
    """See the cards in a browser, redrawn whenever you save."""
    _serve(console, deck, port, no_open, {"set": pairs(lets, "--set"), "language": language}, is_preview=True)


def _serve(console: Console, deck: str | None, port: int | None, no_open: bool, flags: Flags, is_preview: bool) -> None:
    from pipeline.jobs.open import locate
    from pipeline.studio.live_deck import LiveDeck
    from pipeline.studio.server import serve
    from pipeline.studio.state import Studio

    def announce(address: str) -> None:
        click.echo(f"{'Previewing' if is_preview else 'The studio is'} at {address} (Ctrl-C stops it)", err=True)
        if not no_open:
            click.launch(address)

    path = None if deck is None else locate(deck, console.report).resolve()
    serve(Studio(LiveDeck(path, console.allow_outside, flags), Path.cwd(), is_preview), port, announce)
