"""The commands on the card database."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from pipeline.cli import flags
from pipeline.cli.console import Console, command, pairs, split
from pipeline.diagnostics import UsageError, and_list, plural
from pipeline.games import DEFAULT_GAME, GAMES, starters

if TYPE_CHECKING:
    from pipeline.deck.model import LoadedDeck


@command(
    "new my-deck\nnew my-game --game crazy_eights\nnew birds --from birds.xlsx "
    "--where family=owl --stats wingspan,weight",
    takes_deck=False,
)
@click.argument("folder", type=Path)
@click.option(
    "--game",
    type=click.Choice(list(starters())),
    help=f"The game to start from; none is for print only.  [default: {DEFAULT_GAME.name}, or with --from a guess]",
)
@click.option("--editable", is_flag=True, help="Start with the game's rules as a file that you can change.")
@click.option("--from", "table", metavar="TABLE", help="Start from your own table, or from its address.")
@click.option("--where", multiple=True, metavar="COLUMN=VALUE", help="Take only these rows of the table.")
@click.option("--keep", multiple=True, metavar="NAME,…", help="Take these cards of the table.")
@click.option("--stats", multiple=True, metavar="A,B", help="Make just these columns stats.")
@click.option("--allow-outside", is_flag=True, help="Let the table name pictures outside its folder.")
@flags.timeout
@flags.overwrite
def new(
    console: Console,
    folder: Path,
    game: str | None,
    editable: bool,
    table: str | None,
    where: tuple[str, ...],
    keep: tuple[str, ...],
    stats: tuple[str, ...],
    timeout: int,
    overwrite: bool,
) -> None:
    """Start a deck, from a bundled game or from your own table."""
    from pipeline.deck.row_filter import RowFilter
    from pipeline.jobs.new import new_deck, new_from_address, new_from_table

    if table and (editable or (game and game not in GAMES)):
        raise UsageError("A game with a rules file starts from its own cards, so it does not go with --from.")
    if table and "://" in table:
        if where or keep or stats:
            raise UsageError("--where, --keep and --stats do not go with an address: `pull` brings the whole table.")
        files, deck = new_from_address(folder, table, game, timeout, console.report, overwrite)
        what = _described(deck)
    elif table:
        cut = RowFilter(
            [pair for each in where for pair in pairs((each,), "--where").items()], keep, split(stats), console.report
        )
        files, deck = new_from_table(folder, table, game, cut, console.report, console.allow_outside, overwrite)
        what = _described(deck)
    elif where or keep or stats:
        raise UsageError("--where, --keep and --stats go with --from TABLE.")
    else:
        game, offered = game or DEFAULT_GAME.name, starters(editable)
        if game not in offered:
            raise UsageError(f"--editable starts from a rules file, which {game} does not have.")
        files, what = new_deck(folder, game, offered[game], console.report, overwrite), "a starter deck"
    text = (
        f"Wrote {what} to {folder}: {and_list([path.relative_to(folder) for path in files], 5)}.\nNext: "
        f"deckwright build {folder}"
    )
    console.finish_with_report({"files": [str(path) for path in files]}, text)


def _described(deck: "LoadedDeck") -> str:
    cards = plural(len(deck.all_cards), "card")
    return f"a project of {len(deck.components)} components and {cards}" if deck.others else f"a deck of {cards}"


@command("pull my-deck", on_failure={"files": []})
@flags.timeout
@click.option("--overwrite", is_flag=True, help="Save the table even if it has none of the old one's columns.")
def pull(console: Console, deck: str, timeout: int, overwrite: bool) -> None:
    """Fetch a deck's table from the Google Sheet or address in its deck.toml."""
    from pipeline.jobs.pull import pull

    result = pull(deck, timeout, console.report, console.allow_outside, overwrite)
    console.finish_with_report(result.to_json(), result.to_text())


@command("validate my-deck\nvalidate cards.xlsx --json")
def validate(console: Console, deck: str) -> None:
    """Report every fault in a deck's data, layout and settings."""
    from pipeline.jobs.validate import validate

    opened = validate(deck, console.report, console.allow_outside)
    count, copies = len(opened.all_cards), sum(card.count for card in opened.all_cards)
    parts = [plural(len(opened.components), "component") if opened.component else ""]
    parts += [plural(count, "card") + (f" ({copies:,} with copies)" if copies != count else "")]
    parts += [plural(len(items), noun) for items, noun in ((opened.stats, "stat"), (opened.groups, "group")) if items]
    console.finish_with_report({}, f"{opened.title} is valid: {', '.join(filter(None, [*parts, console.tally()]))}.")


@command("export trumps\nexport my-deck --out cards.xlsx")
@click.option(
    "--to", type=click.Choice(["json", "csv", "xlsx"]), help="The format.  [default: by the ending of --out, or json]"
)
@click.option(
    "--out",
    type=Path,
    metavar="FILE",
    help="Where to write.  [default: standard output; output/DECK/cards.xlsx for xlsx]",
)
@flags.language
@flags.overwrite
def export(
    console: Console, deck: str, to: str | None, out: Path | None, language: str | None, overwrite: bool
) -> None:
    """Write a deck's cards as a clean table: JSON, CSV or XLSX."""
    from pipeline.build.owner import default_folder
    from pipeline.jobs.export import FORMATS, export, save_export
    from pipeline.jobs.languages import in_language

    to = to or next((each for each in FORMATS if out and out.suffix.lower() == f".{each}"), "json")
    opened = console.open(deck)
    if language:
        opened = in_language(opened, language, console.report)
        console.report.stop_on_errors()
    if out is None and (to == "xlsx" or (to == "csv" and console.as_json)):
        out = default_folder(opened, console.report) / f"cards.{to}"
    if out:
        save_export(opened, to, out, console.report, overwrite)
        text = f"Wrote {plural(len(opened.all_cards), 'card')} as {to.upper()} to {out}"
        console.finish_with_report({"files": [str(out)]}, text)
    else:
        console.write_data(export(opened, to), to == "json")
