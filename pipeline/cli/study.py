"""The commands that measure a deck, by playing many games or by counting."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pipeline.cli import flags
from pipeline.cli.console import Console, command, split
from pipeline.diagnostics import plural

if TYPE_CHECKING:
    from pipeline.jobs.seating import Seating


@command(
    "simulate trumps --games 100000 --bots greedy,random\nsimulate "
    "rumble --games 50 --players 8 --option match=royal_rumble"
)
@click.option("--games", type=flags.COUNT, default=1000, metavar="N", help="How many to play.  [default: 1000]")
@flags.players
@flags.seats
@click.option("--bots", default="random", metavar="A,B", help="One bot for all seats, or one each.  [default: random]")
@flags.seed
@flags.option
@flags.workers
@flags.scheduler
@click.option(
    "--engine",
    type=click.Choice(["reference", "fast"]),
    help="fast is compiled Trumps.  [default: fast for a long run, if it is installed]",
)
@click.option("--records", type=Path, metavar="DIR", help="Write a record of each game.")
@flags.overwrite
@flags.seated
def simulate(console: Console, deck: str, seating: "Seating", bots: str, **run: Any) -> int:
    """Play many games between bots, and count who wins."""
    from pipeline.jobs.simulate import Simulation, simulate
    from pipeline.study.estimate import proportion

    result = simulate(
        console.open_to_play(deck), seating, Simulation(bots=split(bots), **run), console.report, console.progress
    )
    tally = result.tally
    lines = [
        f"{'Stopped after ' if result.was_stopped else ''}{plural(tally.games, 'game')}, "
        f"{plural(tally.decisions, 'decision')}. Ranges are 95% intervals."
    ]
    rows = [(f"{name} ({bot})", wins) for name, bot, wins in zip(result.names, result.bots, tally.wins, strict=True)]
    for title, counts in (("Wins", rows), ("Endings", list(result.ending_counts.items()))):
        lines += [title, *(f"  {label:<34}{count:>13,}  {proportion(count, tally.games)}" for label, count in counts)]
    console.finish(result.to_json(), "\n".join(lines))
    return 130 if result.was_stopped else 0


@command("balance trumps\nbalance my-deck --against my-old-deck")
@click.option("--out", type=Path, metavar="DIR", help="Where to write.  [default: output/DECK]")
@click.option("--against", metavar="DECK", help="Show what changed since this other deck.")
@click.option(
    "--games", type=click.IntRange(min=20), metavar="N", help="Games in the main sample. More give narrower intervals."
)
@flags.players
@flags.seed
@flags.option
@click.option("--make-up", is_flag=True, help="Count the cards, and play no game.  [default, if the deck has no game]")
@click.option("--cost", metavar="COLUMN", help="Make-up: the column to find outliers for.  [default: by its header]")
@click.option("--hand", type=click.IntRange(1, 30), metavar="N", help="Make-up: cards in a sample hand.  [default: 5]")
@flags.component
@flags.where
@flags.workers
@flags.scheduler
@flags.overwrite
@flags.seated
def balance(
    console: Console,
    deck: str,
    out: Path | None,
    against: str | None,
    seating: "Seating",
    overwrite: bool,
    **given: Any,
) -> None:
    """Measure whether a deck is fair, or count what it holds, and write a report."""
    from pipeline.jobs.balance import Sampling, balance
    from pipeline.study.makeup import MakeUpFlags

    counting = MakeUpFlags(*map(given.pop, ("make_up", "component", "where", "cost", "hand")))
    opened, other = console.open(deck), console.open(against) if against else None
    sampling = Sampling(progress=console.progress, **given)
    result, files = balance(opened, other, seating, sampling, out, console.report, overwrite, counting)
    data = {**result.to_json(), "files": [str(path) for path in files]}
    console.finish_with_report(data, f"{result.to_text()}\nThe whole report: {files[0]}")


@command("""odds my-deck --draw 5 --want 2 "card.kind == 'tool'" --want 1 "card.cost <= 1\"""")
@click.option("--draw", type=flags.COUNT, required=True, metavar="N", help="The cards in the hand.")
@click.option(
    "--want",
    type=(click.IntRange(min=0), str),
    multiple=True,
    required=True,
    metavar="N EXPRESSION",
    help="At least N cards of which this is true. One card may count for several wants.",
)
@flags.component
@flags.where
def odds(
    console: Console,
    deck: str,
    draw: int,
    want: tuple[tuple[int, str], ...],
    component: tuple[str, ...],
    where: str | None,
) -> None:
    """Work out the exact chance that a hand holds what you want."""
    from pipeline.jobs.odds import odds

    result = odds(console.open(deck), draw, want, component, where, console.report)
    console.finish(result.to_json(), result.to_text())


@command("tune birds.csv --pick 30 --keep Puffin --out my-deck\ntune my-match --free health=15..40 --out fairer")
@click.option("--out", type=Path, required=True, metavar="FOLDER", help="The new deck.")
@click.option("--pick", type=flags.COUNT, metavar="N", help="Choose this many cards, and change no value.")
@click.option(
    "--free",
    multiple=True,
    metavar="COLUMN[=MIN..MAX]",
    help="A column whose values may change, or count for the copies.",
)
@click.option("--keep", multiple=True, metavar="NAME,…", help="Cards that must be picked, or must not change.")
@click.option("--games", type=click.IntRange(min=20), metavar="N", help="Games for each measurement.")
@flags.players
@flags.seed
@flags.option
@flags.workers
@flags.scheduler
@flags.overwrite
@flags.seated
def tune(
    console: Console,
    deck: str,
    out: Path,
    pick: int | None,
    free: tuple[str, ...],
    keep: tuple[str, ...],
    seating: "Seating",
    overwrite: bool,
    **sampling: Any,
) -> None:
    """Write a fairer deck as a new folder, with a list of the changes."""
    from pipeline.jobs.balance import Sampling
    from pipeline.jobs.tune import tune

    opened, sample = console.open_to_play(deck), Sampling(progress=console.progress, **sampling)
    tuned = tune(opened, out, pick, split(free), keep, seating, sample, console.report, overwrite)
    text = f"Wrote {out}, with its changes in changes.csv:\n{tuned.to_text()}"
    console.finish_with_report(tuned.to_json(), text)
