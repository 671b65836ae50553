"""Refereed games in every format, enough for each rule to come up."""

import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rules_engine.core import Audit, Event, Rng, random_bot, referee_game
from rules_engine.core.options import read_options
from rules_engine.rumble.cards import CardSet
from rules_engine.rumble.greedy import greedy_bot
from rules_engine.rumble.options import OPTIONS
from rules_engine.rumble.referee import RumbleReferee
from rules_engine.rumble.state import RumbleState
from rules_engine.rumble.table import RumbleTable

GAMES = 220
MOVES_A_GAME = 1500  # a set that stalls or loops is left there, so that the time is bounded
MOVES_IN_ALL = 80_000  # unless a number of games is asked for

TABLES: tuple[tuple[int, dict[str, Any]], ...] = (
    (2, {}),
    (4, {"teams": ["a", "b", "a", "b"], "win": "first_fall"}),
    (4, {"match": "battle_royal"}),
    (6, {"match": "royal_rumble", "ring_cap": 3}),
    (3, {}),
    (2, {}),
    (3, {"match": "battle_royal", "shared_fortitude": "highest"}),
    (4, {"teams": ["a", "a", "b", "b"]}),
    (5, {"match": "royal_rumble"}),
    (3, {"win": "first_fall"}),
    (4, {"match": "royal_rumble", "ring_cap": 2}),
)

# Where the engine raises, the rule that the module is about.
_RULE_OF_MODULE = {
    "set_up": "S3",
    "turn": "S4",
    "zones": "S2",
    "moving": "S2",
    "damage": "S6",
    "reversals": "S7",
    "resolve": "S13",
    "timing": "S15",
    "playable": "S15",
    "modifiers": "S15",
    "singles": "S14",
    "multiplayer": "M6",
    "battle_royal": "B2",
    "royal_rumble": "R3",
}


class _LongEnough(Exception):
    pass


class _Timekeeper(RumbleReferee):
    moves = 0

    def judge(self, before: RumbleState, move: str, after: RumbleState, events: Sequence[Event]) -> None:
        self.moves += 1
        if self.moves > MOVES_A_GAME:
            raise _LongEnough
        super().judge(before, move, after, events)


def audit(card_set: CardSet, roster: Sequence[str], games: int | None, seed: int) -> Audit:
    result, moves = Audit(), 0
    for game in range((GAMES if games is None else games) if roster else 0):
        if games is None and moves > MOVES_IN_ALL:
            break
        players, options = TABLES[game % len(TABLES)]
        rng = Rng.stream(seed, game, 1 + players)
        seats = tuple(rng.choice(roster) for _ in range(players))
        table = RumbleTable(card_set, players, seats, read_options(OPTIONS, options))
        bots = [rng.choice((random_bot, greedy_bot)) for _ in seats]
        referee = _Timekeeper(result, table)
        try:
            referee_game(result, referee, table, bots, seed, game)
        except _LongEnough:
            pass
        except Exception as error:
            _blame(result, error)
        moves += referee.moves
    return result


def _blame(result: Audit, error: Exception) -> None:
    modules = [Path(frame.filename).stem for frame in traceback.extract_tb(error.__traceback__)]
    rules = [_RULE_OF_MODULE[module] for module in modules if module in _RULE_OF_MODULE]
    if not rules:
        raise error
    result.check(rules[-1], False, f"The engine failed: {error!r}.")
