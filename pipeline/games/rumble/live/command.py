"""The `live` command. Help lists it, so it imports its work only when it runs."""

import os
from pathlib import Path

import click

from pipeline.diagnostics import Place, Report, UsageError, printable, quote
from pipeline.games.definition import GameCommand
from pipeline.games.rumble.entry_command import CAP


def live(
    report: Report,
    names: tuple[str, ...],
    cap: int | None,
    seed: int | None,
    in_order: bool,
    shared_fortitude: str | None,
    save: Path | None,
    steps: tuple[str, ...],
    overwrite: bool,
) -> tuple[dict[str, object], str]:
    """Run a Royal Rumble at a real table. Give names to start one, or its file to go on; with neither, the latest."""
    from pipeline.games.rumble.live.board import board_of
    from pipeline.games.rumble.live.evening import FOLDER, Evening, fresh_path, read_evening, saved_in
    from pipeline.games.rumble.live.terminal import board_text, run_evening, stepped
    from pipeline.write import Guard

    if is_resumed := len(names) < 2:
        path = Path(names[0]) if names else next(reversed(saved_in(FOLDER).values()), None)
        if path is None or not (path.suffix == ".json" or os.path.lexists(path)):
            raise UsageError('Give two or more names, as in: Ada "Big Ben" Cleo; or the file of a Rumble to go on.')
        if in_order or (cap, seed, shared_fortitude, save) != (None,) * 4:
            raise UsageError("A saved Rumble has its own order, cap, Fortitude rule and file.")
        evening = read_evening(path)
    elif in_order and seed is not None:
        raise UsageError("--in-order makes no draw, so it takes no --seed.")
    else:
        path, evening = save or fresh_path(FOLDER), Evening.drawn(names, cap, shared_fortitude or "sum", seed, in_order)
    if os.path.exists(path) and not os.path.isfile(path):
        raise report.fatal("cannot-write", "A Rumble must be saved in a plain file.", "name one", Place(str(path)))
    for typed in steps:
        try:
            evening = stepped(evening, typed)
        except UsageError as error:
            message = f"{quote(typed)} is refused, so no step was taken. {error}"
            raise report.fatal("refused-step", message, "mend that step, and give them all again") from None
    if steps or not is_resumed:
        evening.write_to(path, Guard(report, overwrite), is_resumed)
    if steps or click.get_current_context().params["as_json"]:
        board = board_of(evening)
        return {**board, "files": [str(path)]}, f"{board_text(board)}\nSaved in {path}"
    drawn = "" if evening.seed is None else f", drawn with seed {evening.seed}"
    click.echo(printable(f"Royal Rumble{drawn}. Every step is saved in {path}"))
    run_evening(path, lambda text: click.echo(printable(text)), input)
    shown = f'"{path}"' if " " in str(path) else path
    return {}, f"Saved. To go on: deckwright live {shown}"


LIVE = GameCommand(
    live,
    'live Ada "Big Ben" Cleo Dev Esme --cap 4\nlive output/live/rumble-1.json\nlive --do "out Ada by Cleo" --json',
    [
        click.Argument(["names"], nargs=-1, metavar="[NAME… or FILE]"),
        CAP,
        click.Option(["--seed"], type=int, metavar="S", help="Repeat a draw, of `entry` too.  [default: a fresh one]"),
        click.Option(["--in-order"], is_flag=True, help="Make no draw: the names are in order of entry."),
        click.Option(
            ["--shared-fortitude"],
            type=click.Choice(["sum", "highest"]),
            help="How the ring's Fortitude is shared (rule B3).  [default: sum]",
        ),
        click.Option(
            ["--save"], type=Path, metavar="FILE", help="Where to save.  [default: output/live/rumble-N.json]"
        ),
        click.Option(["--do", "steps"], multiple=True, metavar="STEP", help="Take this step, and ask for none."),
    ],
)
