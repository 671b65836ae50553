"""What all games share: one interface for states, views and bots, and the loops that run on it."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rules_engine.core.audit import Referee, Trial, run_trials
    from rules_engine.core.bots import Bot, Search, random_bot
    from rules_engine.core.errors import IllegalMove, MoveError, SetupError, UnreadableMove
    from rules_engine.core.events import Event
    from rules_engine.core.findings import Audit, Claim, Demonstration, Finding
    from rules_engine.core.game import Game, Snapshot, Table, damaged, expect
    from rules_engine.core.match import moves_of, play_game, replay
    from rules_engine.core.messages import COMMON, Catalog, Language, Message, as_typed, first_few
    from rules_engine.core.options import Option
    from rules_engine.core.rng import Rng
    from rules_engine.core.rules import Rule, Rules
    from rules_engine.core.scene import Choice, Pile, Scene, SceneCounter, SeenCard
    from rules_engine.core.seats import tell_apart
    from rules_engine.core.state import CHANCE, OVER, SampledView, State, View

__all__ = [
    "CHANCE", "COMMON", "OVER", "Audit", "Bot", "Catalog", "Choice", "Claim", "Demonstration", "Event", "Finding",
    "Game", "IllegalMove", "Language", "Message", "MoveError", "Option", "Pile", "Referee", "Rng", "Rule", "Rules",
    "SampledView", "Scene", "SceneCounter", "Search", "SeenCard", "SetupError", "Snapshot", "State", "Table", "Trial",
    "UnreadableMove", "View", "as_typed", "damaged", "expect", "first_few", "moves_of", "play_game", "random_bot",
    "replay", "run_trials", "tell_apart",
]  # fmt: skip

_MODULES = ("errors", "messages", "rng", "events", "options", "findings", "scene", "seats", "state", "bots", "game",
            "match", "audit")  # fmt: skip

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import a name when it is first used, since printing a deck needs only the first few of `_MODULES`."""
        for each in _MODULES if name in __all__ else ():
            if hasattr(module := import_module(f"{__name__}.{each}"), name):
                globals()[name] = getattr(module, name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
