"""The registry of games. Each part of a game is imported only when a command needs it."""

from importlib import import_module
from typing import TYPE_CHECKING, cast

from pipeline.deck.game import GameData

if TYPE_CHECKING:
    from rules_engine.core import Game

GAMES = ("trumps", "lockup", "rumble")
PRINT_ONLY = "none"


def engine(game: str) -> "Game":
    return cast("Game", import_module(f"rules_engine.{game}.game").GAME)


def data(game: str) -> GameData:
    return GameData() if game == PRINT_ONLY else cast(GameData, import_module(f"pipeline.games.{game}.data").DATA)
