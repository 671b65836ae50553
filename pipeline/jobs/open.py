"""From what the user typed as DECK to a validated deck."""

from collections.abc import Iterator, Mapping
from importlib.resources import files
from pathlib import Path

from pipeline import games
from pipeline.build.options import settle
from pipeline.deck.game import GameData
from pipeline.deck.load import Loader, holds_deck
from pipeline.deck.model import Deck
from pipeline.deck.settings import SETTINGS
from pipeline.diagnostics import Place, Report, and_list, did_you_mean, quote
from pipeline.read.files import Folder

CARD_DATA = Path(str(files("pipeline.card_data")))


class _Games(Mapping[str, GameData]):
    """Imports only the game that a deck names."""

    def __getitem__(self, game: str) -> GameData:
        if game not in (*games.GAMES, games.PRINT_ONLY):
            raise KeyError(game)
        return games.data(game)

    def __iter__(self) -> Iterator[str]:
        return iter((*games.GAMES, games.PRINT_ONLY))

    def __len__(self) -> int:
        return len(games.GAMES) + 1


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in CARD_DATA.glob(f"*/{SETTINGS}"))


def locate(deck: str | Path, report: Report, base: Path = Path()) -> Path:
    """A path that holds a deck wins over a bundled name."""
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
        message = f"The folder has no {SETTINGS}, no single table of cards, and no pictures."
        raise report.fatal(
            "no-deck", message, "name the table itself, or start a deck with `deckwright new`", Place(name)
        )
    otherwise = f"give a deck's folder, a table of cards, or a bundled deck: {and_list(bundled_names(), last='or')}"
    hint = did_you_mean(Path(bundled).name, [*nearby, *bundled_names()], otherwise)
    raise report.fatal("no-deck", f"There is no deck {quote(name, 200)}.", hint, Place(name))


def loader(report: Report, allow_outside: bool = False) -> Loader:
    return Loader(_Games(), report, games.GAMES[0], allow_outside)


def open_deck(deck: str | Path, report: Report | None = None, *, allow_outside: bool = False) -> Deck:
    """Raises DeckError if the deck has errors. Warnings and notes go to `report`."""
    report = Report() if report is None else report
    return loader(report, allow_outside).load(locate(deck, report))


def check_settings(deck: Deck, report: Report) -> None:
    """`[print]` and the layout, which a build would check. Raises DeckError."""
    settle({}, deck.settings.print, report)
    if deck.layout:
        from pipeline.draw.layout.load import load_layout

        load_layout(deck.layout, Folder(deck.folder, deck.allow_outside), Place(SETTINGS, column="layout"), report)
    report.stop_on_errors()
