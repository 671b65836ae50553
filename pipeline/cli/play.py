"""The command that plays a game in the terminal."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pipeline.cli import flags
from pipeline.cli.console import Console, command, printable, split

if TYPE_CHECKING:
    from pipeline.jobs.seating import Seating


@command("play trumps\nplay lockup --bots human,human,search --players 3\nplay output/trumps/game-1.json", ends=False)
@flags.players
@flags.seats
@click.option("--bots", metavar="A,B", help="Who sits where: human, or a bot.  [default: you, then greedy bots]")
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same luck.  [default: a fresh one]")
@flags.option
@click.option("--save", type=Path, metavar="FILE", help="Where to save the game.  [default: output/DECK/game-N.json]")
@click.option("--full", is_flag=True, help="Tell every event, and draw the whole table at each prompt.")
@flags.overwrite
@flags.seated
def play(
    console: Console,
    deck: str,
    seating: "Seating",
    bots: str | None,
    seed: int | None,
    save: Path | None,
    full: bool,
    overwrite: bool,
) -> None:
    """Play in the terminal, against bots or passing the keyboard. Give a record in place of DECK to resume it."""
    from pipeline.play.live_game import start_or_resume
    from pipeline.play.terminal import Terminal

    live = start_or_resume(deck, seating, split(bots), seed, save, console.report, console.allow_outside, overwrite)
    console.show_diagnostics()
    is_script = len(live.humans) > 1 and not sys.stdin.isatty()
    Terminal(live, lambda text: click.echo(printable(text)), input, _clear, full, keeps_prompts=is_script).run()


def _clear() -> None:
    """Clear the screen and its scrollback, or the next player could scroll up to the last one's hand."""
    click.clear()
    click.echo("\033[3J", nl=False)  # click leaves this out when there is no terminal
