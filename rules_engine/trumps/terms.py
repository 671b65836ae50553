"""What is settled before the deal, and known to all: the pack, the number of players and the options."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Final

from rules_engine import OpenMapping
from rules_engine.core import SetupError
from rules_engine.trumps.pack import MOST_CARDS, Pack
from rules_engine.trumps.rules import RULES

STEAL: Final = "steal"
WITHHOLD: Final = "withhold"
SURRENDER: Final = "surrender"
ANSWERS: Final = (WITHHOLD, SURRENDER)


@dataclass(frozen=True)
class TrumpsTerms:
    pack: Pack
    players: int
    partnerships: bool
    steal_after_win: bool
    max_rounds: int
    choices: tuple[str, ...]  # the move that names each stat
    choices_or_steal: tuple[str, ...]

    @cached_property
    def stat_of(self) -> Mapping[str, int]:
        return {move: stat for stat, move in enumerate(self.choices)}


def settle(pack: Pack, players: int, options: OpenMapping) -> TrumpsTerms:
    if players < 2:
        raise SetupError(f"Trumps needs two players or more, not {players}.", RULES["T5"])
    if pack.size < players:
        cards = "1 card is" if pack.size == 1 else f"{pack.size:,} cards are"
        raise SetupError(f"{cards} too few for {players:,} players.", RULES["T5"])
    if pack.size > MOST_CARDS:
        raise SetupError(f"The pack has {pack.size:,} cards with its copies, and at most {MOST_CARDS:,} can be dealt.")
    partnerships = options["partnerships"]
    if partnerships is None:
        partnerships = players == 2 and bool(pack.groups)
    if partnerships and players > 2:
        raise SetupError(f"Option partnerships cannot be on with {players:,} players.", RULES["T14"])
    choices = tuple(f"choose {stat.key}" for stat in pack.stats)
    loose, max_rounds = options["steal_after_win"], options["max_rounds"]
    return TrumpsTerms(pack, players, partnerships, loose, max_rounds, choices, (*choices, STEAL))
