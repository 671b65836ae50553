"""Flags that several commands take."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from pipeline.cli.console import Console, pairs, split
from pipeline.diagnostics import UsageError
from pipeline.languages import read_code

COUNT = click.IntRange(min=1)

players = click.option("--players", type=int, metavar="N", help="How many play.  [default: 2, if the rules allow]")
seats = click.option(
    "--seats", metavar="ID,…", help="Whom each player acts as, by id or name.  [default: in table order]"
)
option = click.option("--option", "options", multiple=True, metavar="KEY=VALUE", help="One of the game's options.")
seed = click.option(
    "--seed", type=int, default=0, metavar="S", help="The same seed gives the same games.  [default: 0]"
)
workers = click.option(
    "--workers", type=click.IntRange(1, 61), metavar="N", help="Processes to use.  [default: all cores]"
)
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
component = click.option("--component", multiple=True, metavar="KEY", help="Just the cards of this component.")
where = click.option("--where", metavar="EXPRESSION", help='Just the cards of which this is true: "card.cost <= 2".')
language = click.option(
    "--language",
    metavar="CODE",
    callback=lambda _, __, typed: typed if typed is None else _code(typed),
    help="Another edition, such as es or pt-BR.  [default: the deck's own]",
)
set_let = click.option(
    "--set", "lets", multiple=True, metavar="NAME=VALUE", help="Override a name of the layout's [let]."
)
timeout = click.option(
    "--timeout",
    type=click.IntRange(1, 3600),
    default=30,
    metavar="SECONDS",
    help="Give up a fetch after this.  [default: 30]",
)
overwrite = click.option(
    "--overwrite", is_flag=True, help="Replace files that this command did not write. Never one that the deck reads."
)


def _code(typed: str) -> str:
    try:
        return read_code(typed)
    except UsageError as error:
        raise click.BadParameter(str(error)) from None


def seated(function: Callable[..., int | None]) -> Callable[..., int | None]:
    """Give a command its --players, --seats and --option as one argument, `seating`."""

    @wraps(function)
    def run(
        console: Console, players: int | None, options: tuple[str, ...], seats: str = "", **rest: Any
    ) -> int | None:
        from pipeline.jobs.seating import Seating

        return function(console, seating=Seating(players, split(seats), pairs(options, "--option")), **rest)

    return run
