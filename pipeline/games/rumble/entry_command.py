"""The `entry` command, for a Royal Rumble at a real table. Help lists it, so it imports its work only when it runs."""

from pathlib import Path

import click

from pipeline.build.options import Options, read_flags
from pipeline.diagnostics import Report
from pipeline.games.definition import GameCommand


def entry(
    report: Report,
    names: tuple[str, ...],
    cap: int | None,
    seed: int | None,
    out: Path,
    paper: str | None,
    overwrite: bool,
) -> tuple[dict[str, object], str]:
    """Draw a Royal Rumble's order of entry, and write a tracker to print."""
    from pipeline.games.rumble.entry import draw
    from pipeline.games.rumble.entry_tracker import write_tracker
    from pipeline.write import Guard

    size = read_flags({"paper": paper}).get("paper", Options.paper)
    order = draw(names, cap, seed, report)
    path = write_tracker(order, out, size, Guard(report, overwrite))
    again = f"To repeat this draw, give the same names in the same order, with --seed {order.seed}"
    return order.to_json() | {"files": [str(path)]}, f"{order}\n\n{again}\nWrote {path}"


CAP = click.Option(["--cap"], type=int, metavar="N", help="The most players in the ring at once.  [default: no limit]")
ENTRY = GameCommand(
    entry,
    'entry Ada "Big Ben" Cleo Dev Esme\nentry Ada Ben Cleo Dev Esme Finn --cap 4 --seed 7',
    [
        click.Argument(["names"], nargs=-1, metavar="NAME…"),
        CAP,
        click.Option(["--seed"], type=int, metavar="S", help="Repeat an earlier draw.  [default: a fresh one]"),
        click.Option(
            ["--out"], type=Path, default="output/entry", metavar="DIR", help="Where to write.  [default: output/entry]"
        ),
        click.Option(
            ["--paper"], metavar="NAME|WxH", help="a4, letter, a3, legal and others, or millimetres.  [default: a4]"
        ),
    ],
)
