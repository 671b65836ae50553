"""What the pages of one run of the studio share."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Report
from pipeline.games import game_pages
from pipeline.games.definition import game_of
from pipeline.studio.diagnostics_json import DiagnosticsJson, listed
from pipeline.studio.files import DeckFiles
from pipeline.studio.live_deck import LiveDeck


class StatusJson(DiagnosticsJson):
    """What every page knows of the deck: `Status` in shared/live.js."""

    version: int
    token: str
    title: str
    hasDeck: bool
    isBroken: bool
    canWrite: bool
    languages: Sequence[str]
    language: str


@dataclass
class Studio:
    live: LiveDeck
    home: Path  # where Start makes new decks
    is_preview: bool = False  # the cards alone, and nothing is written
    tabs: dict[str, str] = field(default_factory=dict)  # each page's title, by its address
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    is_stopping: Callable[[], bool] = lambda: False
    cleanup: ExitStack = field(default_factory=ExitStack)  # closed when the server stops

    @property
    def deck(self) -> LoadedDeck:
        """The deck as it was last read without errors. Raises InputError if it never was."""
        if self.live.deck is None:
            raise Report().fatal("no-deck", "There is no sound deck yet.", "mend its errors, or make one under Start")
        return self.live.deck

    @property
    def files(self) -> DeckFiles:
        return DeckFiles(self.live.folder or self.deck.folder)

    def tabs_at(self, path: str) -> dict[str, str]:
        """The tabs of the page at this address. A game's own page is for its decks; Start links to it for all."""
        own = game_of(self.live.deck).pages() if self.live.deck else ()
        hidden = {page.address for page in game_pages() if page not in own} - {path}
        return {address: title for address, title in self.tabs.items() if address not in hidden}

    def status(self) -> StatusJson:
        view = self.live.view
        return {
            "version": view.version,
            "token": self.token,
            "title": view.title,
            "hasDeck": self.live.deck is not None,
            "isBroken": view.is_broken,
            "canWrite": self.live.folder is not None and not self.is_preview and not self.files.is_bundled,
            "languages": view.languages,
            "language": self.live.flags.get("language") or "".join(view.languages[:1]),
            **listed(view.diagnostics),
        }
