"""Trumps: a stat-comparison game for two or more, with partnership checking for two."""

from collections.abc import Mapping, Sequence
from typing import cast

from rules_engine import OpenDict
from rules_engine.core import Audit, Finding, Game, Option, Rules, Snapshot, random_bot
from rules_engine.core.options import read_options
from rules_engine.trumps.bots import counter, greedy
from rules_engine.trumps.pack import MOST_CARDS, TrumpsSnapshot, read_pack
from rules_engine.trumps.rules import RULES, rules_under
from rules_engine.trumps.table import TrumpsTable
from rules_engine.trumps.terms import settle


class Trumps(Game):
    name = "trumps"
    title = "Trumps"
    rules = RULES
    options = (
        Option("partnerships", bool, None, "Withholds and steals. By default, on for two players if there are groups."),
        Option("steal_after_win", bool, False, "Allow a steal straight after a won card."),
        Option("max_rounds", int, 1000, "A game still open after this many rounds ends as unfinished."),
    )
    endings = ("whole_pack", "draw", "unfinished")
    turn_word = "round"
    seat_word = "wrestler"
    max_players = MOST_CARDS  # T5 asks only for a card each

    def __init__(self) -> None:
        self.bots = {"random": random_bot, "greedy": greedy, "counter": counter}

    def check_players(self, players: int) -> None:
        """`settle` does it, since the limit depends on the pack, and its refusal cites T5."""

    def set_up(self, snapshot: Snapshot, players: int, seats: tuple[str, ...], options: OpenDict) -> TrumpsTable:
        return TrumpsTable(settle(read_pack(snapshot), players, options))

    def rules_for(self, options: Mapping[str, object]) -> Rules:
        return rules_under(**read_options(self.options, options))

    def findings(self, snapshot: Snapshot) -> Sequence[Finding]:
        from rules_engine.trumps.findings import find_holes

        return find_holes(read_pack(snapshot))

    def moot_findings(self, options: Mapping[str, object]) -> Sequence[str]:
        return ["endless-withhold"] if read_options(self.options, options)["partnerships"] is False else []

    def audit(self, snapshot: Snapshot, games: int | None = None, seed: int = 0) -> Audit:
        from rules_engine.trumps.audit import audit_deck

        return audit_deck(self, cast(TrumpsSnapshot, snapshot), games, seed)


GAME = Trumps()
