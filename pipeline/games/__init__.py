"""The registry of games. Each part of a game is imported only when a command needs it."""

from importlib import import_module
from typing import TYPE_CHECKING, cast

from pipeline.deck.game import GameData

if TYPE_CHECKING:
    from pipeline.build.game import GamePrinting
    from pipeline.study.game import GameStudy
    from rules_engine.core import Game

GAMES = ("trumps", "lockup", "rumble")
PRINT_ONLY = "none"


def engine(game: str) -> "Game":
    return cast("Game", import_module(f"rules_engine.{game}.game").GAME)


def data(game: str) -> GameData:
    return GameData() if game == PRINT_ONLY else cast(GameData, import_module(f"pipeline.games.{game}.data").DATA)


def printing(game: str) -> "GamePrinting":
    if game == PRINT_ONLY:
        from pipeline.build.game import GamePrinting

        return GamePrinting()
    return cast("GamePrinting", import_module(f"pipeline.games.{game}.printing").PRINTING)


def study(game: str) -> "GameStudy":
    return cast("GameStudy", import_module(f"pipeline.games.{game}.study").STUDY)
