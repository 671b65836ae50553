"""The command for a Royal Rumble at a real table."""

from pathlib import Path

import click

from pipeline.build.options import Options, read_flags
from pipeline.cli import flags
from pipeline.cli.console import Console, command


@command(
    'entry Ada "Big Ben" Cleo Dev Esme\nentry Ada Ben Cleo Dev Esme Finn --cap 4 --seed 7',
    takes_deck=False,
    on_failure={"files": []},
)
@click.argument("names", nargs=-1, metavar="NAME…")
@click.option("--cap", type=int, metavar="N", help="The most players in the ring at once.  [default: no limit]")
@click.option("--seed", type=int, metavar="S", help="Repeat an earlier draw.  [default: a fresh one]")
@click.option(
    "--out", type=Path, default="output/entry", metavar="DIR", help="Where to write.  [default: output/entry]"
)
@click.option("--paper", metavar="NAME|WxH", help="a4, letter, a3, legal and others, or millimetres.  [default: a4]")
@flags.overwrite
def entry(
    console: Console,
    names: tuple[str, ...],
    cap: int | None,
    seed: int | None,
    out: Path,
    paper: str | None,
    overwrite: bool,
) -> None:
    """Draw a Royal Rumble's order of entry, and write a tracker to print."""
    from pipeline.games.rumble.entry import draw
    from pipeline.games.rumble.entry_tracker import write_tracker
    from pipeline.write import Guard

    options = Options(**read_flags({"paper": paper}))
    order = draw(names, cap, seed, console.report)
    path = write_tracker(order, out, options.paper, Guard(console.report, overwrite))
    again = f"To repeat this draw, give the same names in the same order, with --seed {order.seed}"
    result = order.to_json() | {"files": [str(path)]}
    console.finish(console.report.to_json() | result, f"{order}\n\n{again}\nWrote {path}")
