"""What all games share: one interface for states, views and bots, and the loops that run on it."""

from rules_engine.core.audit import Referee, Trial, referee_game, run_trials
from rules_engine.core.bots import Bot, Search, random_bot
from rules_engine.core.errors import IllegalMove, MoveError, SetupError, UnreadableMove
from rules_engine.core.findings import Audit, Claim, Demonstration, Finding
from rules_engine.core.game import Game, Snapshot, Table, expect
from rules_engine.core.match import moves_of, play_game, replay
from rules_engine.core.options import Option
from rules_engine.core.rng import Rng
from rules_engine.core.rules import Rule, Rules
from rules_engine.core.state import CHANCE, OVER, Event, State, View

__all__ = [
    "CHANCE",
    "OVER",
    "Audit",
    "Bot",
    "Claim",
    "Demonstration",
    "Event",
    "Finding",
    "Game",
    "IllegalMove",
    "MoveError",
    "Option",
    "Referee",
    "Rng",
    "Rule",
    "Rules",
    "Search",
    "SetupError",
    "Snapshot",
    "State",
    "Table",
    "Trial",
    "UnreadableMove",
    "View",
    "expect",
    "moves_of",
    "play_game",
    "random_bot",
    "referee_game",
    "replay",
    "run_trials",
]
