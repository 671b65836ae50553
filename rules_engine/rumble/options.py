"""Rumble's options, the combinations that make no sense, and the format that they pick."""

from collections.abc import Mapping
from typing import Any

from rules_engine.core import Option, SetupError
from rules_engine.rumble.entry import MOST_ENTRANTS, STARTERS
from rules_engine.rumble.formats.battle_royal import BattleRoyal
from rules_engine.rumble.formats.multiplayer import Multiplayer
from rules_engine.rumble.formats.overrides import MATCHES
from rules_engine.rumble.formats.royal_rumble import RoyalRumble
from rules_engine.rumble.formats.singles import Singles
from rules_engine.rumble.rules import RULES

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
    Option("max_turns", int, 2000, "A game still open after this many turns ends as unfinished."),
)


def check_fit(options: Mapping[str, Any], match: str) -> None:
    """Refuse an option that this format would ignore."""
    royal = match in ("battle_royal", "royal_rumble")
    if royal and options["teams"]:
        raise SetupError(f"A {match} match has no teams.", RULES["B1"])
    if royal and options["win"] == "first_fall":
        raise SetupError(f"A {match} match cannot be won by the first fall.", RULES["B1"])
    if match == "singles" and options["teams"]:
        raise SetupError("A singles match has no teams. Teams need match=multiplayer.", RULES["M1"])
    if options["shared_fortitude"] and not royal:
        raise SetupError(f"Option shared_fortitude needs match=battle_royal or royal_rumble, not {match}.", RULES["B3"])
    if options["ring_cap"] and match != "royal_rumble":
        raise SetupError(f"Option ring_cap needs match=royal_rumble, not {match}.", RULES["R4"])


def settle(options: Mapping[str, Any], players: int) -> dict[str, Any]:
    """With every default that applies filled in."""
    match = options["match"] or ("singles" if players == 2 else "multiplayer")
    if not 2 <= players <= MOST_ENTRANTS:
        rule = RULES["R1"] if match == "royal_rumble" else None
        raise SetupError(f"Rumble takes from 2 to {MOST_ENTRANTS} players, not {players}.", rule)
    if match == "singles" and players != 2:
        raise SetupError(f"A singles match takes two players, not {players}. For more, use match=multiplayer.")
    check_fit(options, match)
    if teams := options["teams"]:
        if len(teams) != players:
            raise SetupError(f"Option teams has {len(teams)} labels for {players} seats.", RULES["M1"])
        if len(set(teams)) < 2:
            raise SetupError("Option teams puts everyone on one team, so nobody has an opponent.", RULES["M1"])
    shared = (options["shared_fortitude"] or "sum") if match in ("battle_royal", "royal_rumble") else None
    return {**options, "match": match, "win": options["win"] or "elimination", "shared_fortitude": shared}


def format_of(options: Mapping[str, Any], players: int) -> Singles:
    labels = options["teams"] or range(players)
    sides, highest = tuple(labels.index(label) for label in labels), options["shared_fortitude"] == "highest"
    match options["match"]:
        case "multiplayer":
            return Multiplayer(sides, options["win"] == "first_fall")
        case "battle_royal":
            return BattleRoyal(sides, share_highest=highest)
        case "royal_rumble":
            return RoyalRumble(sides, share_highest=highest, cap=options["ring_cap"])
    return Singles()
