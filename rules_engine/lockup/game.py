"""Lockup, as the rest of the program meets it."""

from collections.abc import Mapping, Sequence

from rules_engine import OpenDict
from rules_engine.core import Audit, Finding, Game, Option, Rules, Snapshot, expect, random_bot
from rules_engine.core.options import read_options
from rules_engine.lockup.cards import FEWEST_PLAYERS, MOST_PLAYERS, read_snapshot, read_wrestlers
from rules_engine.lockup.greedy import greedy
from rules_engine.lockup.rules import RULES, rules_under
from rules_engine.lockup.search import search
from rules_engine.lockup.table import LockupTable


class Lockup(Game):
    name = "lockup"
    title = "Lockup"
    rules = RULES
    options = (
        Option("strong_pin", str, "sum", "How the pinner's two dice count (L19).", ("sum", "highest")),
        Option("max_turns", int, 500, "A match still open after this many turns is unfinished (L23)."),
        Option(
            "down_after", str, "hit", "What puts a target down: a hit, or any attack card (L10).", ("hit", "attack")
        ),
        Option("pick_up_when_held", bool, True, "Whether a held wrestler picks up before breaking the hold (L15)."),
    )
    endings = ("knockout", "submission", "pinfall", "count_out", "unfinished")
    seat_word = "wrestler"
    min_players, max_players = FEWEST_PLAYERS, MOST_PLAYERS

    def __init__(self) -> None:
        self.bots = {"random": random_bot, "greedy": greedy, "search": search}

    def set_up(self, snapshot: Snapshot, players: int, seats: tuple[str, ...], options: OpenDict) -> LockupTable:
        return LockupTable(read_snapshot(snapshot), seats, options)

    def roster(self, snapshot: Snapshot) -> Sequence[str]:
        return list(read_wrestlers(snapshot))

    def rules_for(self, options: Mapping[str, object]) -> Rules:
        return rules_under(**read_options(self.options, options))

    def findings(self, snapshot: Snapshot) -> Sequence[Finding]:
        from rules_engine.lockup.findings import findings

        return findings(read_snapshot(snapshot), expect(self.table(snapshot).options, "max_turns", int))

    def audit(self, snapshot: Snapshot, games: int | None = None, seed: int = 0) -> Audit:
        from rules_engine.lockup.audit import audit

        return audit(read_snapshot(snapshot), games, seed)


GAME = Lockup()
