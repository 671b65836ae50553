"""A game as one value: all that the pipeline knows of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pipeline.deck.game import GameData
from pipeline.deck.model import LoadedDeck
from pipeline.read.schema import CARD_DATA

if TYPE_CHECKING:
    from click import Parameter

    from pipeline.build.game import GamePrinting
    from pipeline.study.game import GameStudy
    from rules_engine.core import Game
    from rules_engine.core.messages import Catalog


class GameCommand(NamedTuple):
    """A command of one game's own, which takes no deck and writes files.

    `run` gives it its name and help. It gets a Report, the parameters and `overwrite`, and returns its JSON and text.
    """

    run: Callable[..., tuple[dict[str, object], str]]
    example: str
    parameters: Sequence["Parameter"]


class GamePage(NamedTuple):
    """A page of the studio that is one game's own. Its routes are in `studio/game_pages`."""

    address: str
    title: str  # of its tab, which that game's decks have
    invitation: tuple[str, str, str]  # on Start, for every deck: the words before the link, in it, and after it


@dataclass(frozen=True)
class GameDefinition:
    """Subclass it, and write `engine`: the other parts have defaults.

        @dataclass(frozen=True)
        class Race(GameDefinition):
            goal: int = 21

            def engine(self) -> Game:
                return RaceGame(self.goal)

    Its fields must be plain data, since they are all that is sent to a worker, which calls `engine` for itself. Each
    part is a method, so that a command imports only what it needs. They are called often: cache one that is costly.
    """

    name: str  # as deck.toml and records give it

    has_rules = True
    starter = CARD_DATA / "starters/none"  # the folder that `new` copies

    def engine(self) -> "Game":
        raise NotImplementedError

    def data(self) -> GameData:
        """Its columns, its checks across rows, and what the engine is told of a deck."""
        return GameData()

    def printing(self) -> "GamePrinting":
        """Its layout, sets, reference cards and rulebook."""
        from pipeline.build.game import GamePrinting

        return GamePrinting()

    def study(self) -> "GameStudy":
        """Its own part of `balance` and `tune`."""
        from pipeline.study.game import GameStudy

        return GameStudy()

    def commands(self) -> Sequence[GameCommand]:
        return ()

    def pages(self) -> Sequence[GamePage]:
        return ()

    def printed_words(self) -> Sequence["Catalog"]:
        """Its own catalogs that reach paper, which a deck's file of words may then translate."""
        return ()

    def summed_up(self) -> Mapping[str, str]:
        """The findings that come with games, which `verify` only counts: by code, the words after the count."""
        return {}

    def codes(self) -> Path | None:
        """The TOML file that explains its own diagnostics, for the manual."""
        return None


def game_of(deck: LoadedDeck) -> GameDefinition:
    """The deck's game, with the parts that the lower layers may not know of."""
    assert isinstance(deck.game, GameDefinition)
    return deck.game
