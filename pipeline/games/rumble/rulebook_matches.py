"""The matches that the rulebook's examples are cut from. Bots play them afresh at each build, from fixed seeds."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rules_engine.core import Event, Rng, Snapshot, State, Table, expect
from rules_engine.core.match import play_game
from rules_engine.rumble.game import GAME
from rules_engine.rumble.view import RumbleView

RING_CAP = 4
# For each format: the players, the matches and the options.
_PLAN: dict[str, tuple[int, int, dict[str, Any]]] = {
    "singles": (2, 24, {}),
    "multiplayer": (3, 6, {}),
    "battle_royal": (4, 8, {}),
    "royal_rumble": (6, 3, {"ring_cap": RING_CAP}),
}
_MOST_DECKS = 8
_MOST_EVENTS = 2000  # of one match: a set's cards may loop, or never finish anyone off


@dataclass(frozen=True)
class Match:
    table: Table
    events: list[Event]


class _LongEnough(Exception):
    pass


def play_matches(snapshot: Snapshot) -> dict[str, list[Match]]:
    """By format. A set with no deck list has none."""
    roster = GAME.roster(snapshot)[:_MOST_DECKS]
    decks = {superstar: expect(snapshot, "decks", dict)[superstar] for superstar in roster}
    used = set(decks).union(*decks.values())
    few = {"cards": [card for card in expect(snapshot, "cards", list) if card["id"] in used], "decks": decks}
    return {match: list(_play(few, match)) if roster else [] for match in _PLAN}


def _play(snapshot: Snapshot, match: str) -> Iterator[Match]:
    (players, count, options), roster = _PLAN[match], GAME.roster(snapshot)
    for game in range(count):
        seats = [roster[(game + seat) % len(roster)] for seat in range(players)]
        table = GAME.table(snapshot, players, seats, {"match": match, **options})
        state = table.start(events=True)
        with suppress(_LongEnough):
            play_game(state, [_plain_player] * players, 0, game, _stop_if_long)
        yield Match(table, state.events or [])


def _plain_player(view: RumbleView, legal: Sequence[str], rng: Rng) -> str:
    """Plays no Pre-match cards, whose bonuses would crowd every example, and reverses whenever it can."""
    verbs = ("reverse",) if view.public.turns else ("pass", "done")
    return next((move for move in legal if move.split()[0] in verbs), "") or GAME.bot("greedy")(view, legal, rng)


def _stop_if_long(state: State, seat: int, move: str) -> None:
    if len(state.events or ()) > _MOST_EVENTS:
        raise _LongEnough
