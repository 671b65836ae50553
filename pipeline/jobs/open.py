"""From what the user typed as DECK to a validated deck."""

from dataclasses import replace
from pathlib import Path

from pipeline.build.options import settle
from pipeline.deck.load import Loader, holds_deck
from pipeline.deck.model import LoadedDeck
from pipeline.deck.project import ProjectLoader
from pipeline.deck.settings import SETTINGS
from pipeline.diagnostics import Place, Report, and_list, did_you_mean, quote
from pipeline.games import DEFAULT_GAME, GAMES
from pipeline.jobs.rulebook import check_rulebook
from pipeline.read.files import DeckFolder
from pipeline.read.schema import CARD_DATA


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in CARD_DATA.glob(f"*/{SETTINGS}"))


def locate(deck: str | Path, report: Report, base: Path = Path()) -> Path:
    """Find the file or folder that DECK names. A path that holds a deck wins over a bundled name."""
    name = str(deck)
    path = base / Path(name).expanduser() if name.startswith("~/") else base / name
    try:
        if not name.startswith("bundled:") and holds_deck(path):
            return path
        is_folder = path.is_dir()
        nearby = [each.name for each in path.parent.iterdir()] if path.parent.is_dir() else []
    except (OSError, ValueError):
        is_folder, nearby = False, []
    if (bundled := name.removeprefix("bundled:")) in bundled_names():
        return CARD_DATA / bundled
    if is_folder:
        message = f"The folder has no {SETTINGS}, no single table of cards, and no picture that can be read."
        hint = "name the table itself, save finished cards as PNG, JPEG or SVG, or start a deck with `deckwright new`"
        raise report.fatal("no-deck", message, hint, Place(name))
    otherwise = f"give a deck's folder, a table of cards, or a bundled deck: {and_list(bundled_names(), last='or')}"
    hint = did_you_mean(Path(bundled).name, [*nearby, *bundled_names()], otherwise)
    raise report.fatal("no-deck", f"There is no deck {quote(name, 200)}.", hint, Place(name))


def loader(report: Report, allow_outside: bool = False) -> Loader:
    return ProjectLoader(GAMES, report, DEFAULT_GAME, allow_outside, _with_rules)


def _with_rules(deck: LoadedDeck, at: Place, report: Report) -> LoadedDeck:
    from pipeline.games.rules_file.load import with_rules  # which loads the whole compiler

    return with_rules(deck, at, report)


def open_deck(deck: str | Path, report: Report | None = None, *, allow_outside: bool = False) -> LoadedDeck:
    """Load the deck that DECK names, or raise InputError. Warnings and notes go to `report`."""
    report = Report() if report is None else report
    return loader(report, allow_outside).load(locate(deck, report))


def without_settings(deck: LoadedDeck) -> str:
    """The end of a hint that names deck.toml, for a deck that has none."""
    has_one = any(path.name.lower() == SETTINGS for path in deck.sources)
    return "" if has_one else ", which `deckwright new FOLDER --from TABLE` writes"


def to_play(deck: LoadedDeck, report: Report) -> LoadedDeck:
    """The deck for a command that plays it. That overrules our guess that a table is for print only."""
    if (game := deck.playable_as) is None:
        return deck
    keys = and_list([stat.key for stat in deck.stats], 100)
    message = f"The table looks like a game of its own, but is played here as {game.engine().title}, on {keys}."
    hint = f'to print it as that too, write game = "{game.name}" in deck.toml'
    report.note("guessed-game", message, hint + without_settings(deck))
    return replace(deck, game=game, playable_as=None)


def check_settings(deck: LoadedDeck, report: Report) -> None:
    """Check `[print]` and the layout, as far as can be done without drawing a card. Raises InputError."""
    settle({}, deck.settings.print, report)
    check_rulebook(deck, report)
    for part in (part for part in deck.components if part.settings.size):
        from pipeline.build.cut import PieceCut

        PieceCut.of(part, None, report)
    for name, part in {part.layout: part for part in deck.components if part.layout}.items():
        from pipeline.build.check import unknown_names
        from pipeline.draw.layout.load import load_layout

        folder = DeckFolder(deck.folder, deck.allow_outside)
        for flaw in unknown_names(load_layout(name, folder, part.setting_place("layout"), report), part):
            report.warning(flaw.code, flaw.message, flaw.hint, flaw.at or Place())
    report.stop_on_errors()
