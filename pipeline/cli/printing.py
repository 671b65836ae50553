"""The commands that make things to look at."""

from pathlib import Path

import click

from pipeline.build.options import KINDS, read_flags
from pipeline.cli.console import Console, command, pairs
from pipeline.cli.flags import component, language, overwrite, set_let, where
from pipeline.diagnostics import UsageError, did_you_mean, plural


@command(
    "build trumps --paper letter\nbuild my-deck --as duplex --as box --back-offset 1,-0.5", on_failure={"files": []}
)
@click.option("--out", type=Path, metavar="DIR", help="Where to write.  [default: output/DECK]")
@click.option(
    "--as",
    "kinds",
    multiple=True,
    metavar="KIND",
    shell_complete=lambda _, __, typed: [kind for kind in KINDS if kind.startswith(typed)],
    help=f"What to make: {', '.join(KINDS)}.  [default: sheets, duplex, rules]",
)
@click.option("--paper", metavar="NAME|WxH", help="a4, letter, a3, legal and others, or millimetres.  [default: a4]")
@click.option("--size", metavar="NAME|WxH", help="poker, bridge, tarot, mini and others, or millimetres.")
@click.option("--bleed", type=float, metavar="MM", help="Art beyond the cut.  [default: 0; 3.175 for cards]")
@click.option(
    "--picture-bleed",
    type=float,
    metavar="MM",
    help="The bleed that finished cards already have.  [default: by their size]",
)
@click.option("--margin", type=float, metavar="MM", help="The edge that the printer cannot reach.  [default: 6]")
@click.option(
    "--gap", type=float, metavar="MM", help="The space between pieces on a sheet.  [default: 0; 2 for tokens]"
)
@click.option("--cut-lines/--no-cut-lines", default=None, help="Outline each piece, for scissors.  [default: tokens]")
@click.option("--flip", type=click.Choice(["long", "short"]), help="The edge that duplex turns on.  [default: long]")
@click.option("--back-offset", metavar="X,Y", help="Move the backs right and down, in millimetres.")
@click.option(
    "--dpi", type=int, metavar="N", help="The resolution of png. Above 300, also of pictures in PDFs.  [default: 300]"
)
@click.option("--thickness", type=float, metavar="MM", help="One card's thickness, for the box.  [default: 0.32]")
@click.option("--icc", metavar="FILE", help="A CMYK profile, for drivethru.")
@click.option("--tts-url", metavar="URL", help="Where you will host the tts images.  [default: their folder]")
@click.option("--ink-saver/--no-ink-saver", default=None, help="Outlines in place of solid colour.")
@click.option("--extras/--no-extras", default=None, help="Put reference cards and tracks among the cards.")
@click.option("--strict/--no-strict", default=None, help="Treat warnings as errors.")
@click.option("--only", multiple=True, metavar="ID,…", help="Print just these cards, by id or name.")
@component
@where
@click.option("--since", metavar="MANIFEST", help="Print just what is new or changed since that build.")
@click.option("--blanks", type=int, metavar="N", help="Print just N empty cards, to fill in by hand.")
@set_let
@language
@overwrite
def build(console: Console, deck: str, out: Path | None, lets: tuple[str, ...], **given: object) -> None:
    """Write the cards, their backs and the rulebook, ready to print."""
    from pipeline.jobs.build import build
    from pipeline.jobs.validate import open_to_print

    flags = read_flags(given | {"set": pairs(lets, "--set")})
    opened = open_to_print(deck, flags, console.report, console.allow_outside)
    built = build(opened, out, flags, console.report, console.progress)
    lines = [f"Wrote {plural(built.cards, 'card')} to {built.folder}"] if built.files else []
    for name in dict.fromkeys(path.relative_to(built.folder).parts[0] for path in built.files):
        inside = sum(path.parent == built.folder / name for path in built.files)
        sheets = built.sheets.get(Path(name).stem)
        count = plural(sheets, "sheet") if sheets else plural(inside, "file") if inside else ""
        lines.append(f"  {built.folder / name}" + (f"  ({count})" if count else ""))
    console.finish(built.to_json(console.report), "\n".join(lines))


@command("layout trumps --out my-deck/layout.toml", takes_deck=False)
@click.argument("name", required=False)
@click.option("--out", type=Path, metavar="FILE", help="Where to write.  [default: standard output]")
@overwrite
def layout(console: Console, name: str | None, out: Path | None, overwrite: bool) -> None:
    """List the bundled layouts, or copy one to make your own."""
    from pipeline.draw.layout.load import BUNDLED, bundled_layouts
    from pipeline.write import Guard, write_file

    if name is None:
        console.finish({"format": 1, "layouts": bundled_layouts()}, "\n".join(bundled_layouts()))
        return
    if name not in bundled_layouts():
        raise UsageError(f"There is no bundled layout {name!r}; {did_you_mean(name, bundled_layouts())}")
    text = (BUNDLED / f"{name}.toml").read_text("utf-8")
    if out is None:
        console.finish({"format": 1, "layout": text}, text.rstrip())
        return
    write_file(out, text.encode(), Guard(console.report, overwrite))
    console.finish(
        {"format": 1, "files": [str(out)]}, f'Wrote {out}. To use it, put layout = "{out.name}" in deck.toml.'
    )


@command("language my-deck it", on_failure={"files": []})
@click.argument("code")
@click.option("--out", type=Path, metavar="FILE", help="Where to write.  [default: DECK/languages/CODE.toml]")
@overwrite
def words(console: Console, deck: str, code: str, out: Path | None, overwrite: bool) -> None:
    """Write out our printed words, to translate or to change."""
    from pipeline.jobs.guard import guard_for
    from pipeline.jobs.languages import words_file
    from pipeline.languages import read_code
    from pipeline.read.schema import CARD_DATA
    from pipeline.write import write_file

    code, opened = read_code(code), console.open(deck)
    name, text = words_file(opened, code, console.report)
    if out is None and opened.folder.is_relative_to(CARD_DATA.resolve()):
        raise UsageError("A bundled deck cannot be changed. Give --out, or start your own with `deckwright new`.")
    path = out or opened.folder / name
    write_file(path, text.encode(), guard_for(opened, console.report, overwrite))
    then = f"Put it in the deck's folder as {name}" if out else "Edit it"
    console.finish_with_report({"files": [str(path)]}, f"Wrote {path}. {then}, and build with --language {code}.")


words.name = "language"
