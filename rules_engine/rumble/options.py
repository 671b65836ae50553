"""Rumble's options, and the combinations that make no sense."""

from typing import NamedTuple

from rules_engine.core import Option, SetupError
from rules_engine.rumble.entry import MOST_ENTRANTS, STARTERS
from rules_engine.rumble.rules import RULES

MATCHES = ("singles", "multiplayer", "battle_royal", "royal_rumble")
MAX_TURNS = 2000
OPTIONS = (
    Option("match", str, None, "The format. By default, singles for two and multiplayer for more.", MATCHES),
    Option(
        "win", str, None, "Multiplayer: what a fall does (M6). Elimination by default.", ("first_fall", "elimination")
    ),
    Option("teams", list, None, "Multiplayer: a team label for each seat, such as a,b,a,b (M1)."),
    Option(
        "shared_fortitude",
        str,
        None,
        "Battle Royal and Royal Rumble: how Fortitude is shared (B3). The sum by default.",
        ("sum", "highest"),
    ),
    Option("ring_cap", int, None, "Royal Rumble: the most players in the ring at once (R4).", minimum=STARTERS),
    Option("max_turns", int, MAX_TURNS, "A game still open after this many turns ends as unfinished."),
)


class MatchOptions(NamedTuple):
    """The values of OPTIONS. `settle` fills in those whose default depends on the rest."""

    match: str = ""
    win: str | None = None
    teams: list[str] | None = None
    shared_fortitude: str | None = None
    ring_cap: int | None = None
    max_turns: int = MAX_TURNS

    @property
    def is_royal(self) -> bool:
        """Whether the Battle Royal's rules apply, as they do in a Royal Rumble too."""
        return self.match in ("battle_royal", "royal_rumble")


def check_fit(options: MatchOptions) -> None:
    """Refuse an option that its format would ignore."""
    match, royal = options.match, options.is_royal
    if royal and options.teams:
        raise SetupError(f"A {match} match has no teams.", RULES["B1"])
    if royal and options.win == "first_fall":
        raise SetupError(f"A {match} match cannot be won by the first fall.", RULES["B1"])
    if match == "singles" and options.teams:
        raise SetupError("A singles match has no teams. Teams need match=multiplayer.", RULES["M1"])
    if options.shared_fortitude and not royal:
        raise SetupError(f"Option shared_fortitude needs match=battle_royal or royal_rumble, not {match}.", RULES["B3"])
    if options.ring_cap and match != "royal_rumble":
        raise SetupError(f"Option ring_cap needs match=royal_rumble, not {match}.", RULES["R4"])


def settle(options: MatchOptions, players: int) -> MatchOptions:
    """The options with every default that applies filled in. Raises SetupError if they do not suit so many players."""
    match = options.match or ("singles" if players == 2 else "multiplayer")
    options = options._replace(match=match)
    if not 2 <= players <= MOST_ENTRANTS:
        rule = RULES["R1"] if match == "royal_rumble" else None
        raise SetupError(f"Rumble takes from 2 to {MOST_ENTRANTS} players, not {players}.", rule)
    if match == "singles" and players != 2:
        raise SetupError(f"A singles match takes two players, not {players}. For more, use match=multiplayer.")
    check_fit(options)
    if teams := options.teams:
        if len(teams) != players:
            raise SetupError(f"Option teams has {len(teams)} labels for {players} seats.", RULES["M1"])
        if len(set(teams)) < 2:
            raise SetupError("Option teams puts everyone on one team, so nobody has an opponent.", RULES["M1"])
    shared = (options.shared_fortitude or "sum") if options.is_royal else None
    return options._replace(win=options.win or "elimination", shared_fortitude=shared)
