"""The shapes of moves: what can be read at all, whether or not it is legal."""

from collections.abc import Container

from rules_engine.core import UnreadableMove
from rules_engine.rumble.cards.effects import TYPES

# A word in brackets may be left out, and one with dots repeated.
SHAPES = {
    "play": "CARD [TYPE] [SEAT]",
    "use": "CARD [SEAT]",
    "end": "",
    "reverse": "CARD",
    "pass": "",
    "yes": "",
    "no": "",
    "pick": "CARD",
    "done": "",
    "amount": "NUMBER",
    "option": "NUMBER",
    "opponent": "SEAT",
    "shuffle": "CARD…",
    "first": "SEAT",
    "order": "SEAT…",
    "random": "CARD",
}


def read_move(move: str, cards: Container[str], players: int) -> list[str]:
    """The move's words. Raises UnreadableMove."""
    words = move.split()
    if not words or words[0] not in SHAPES:
        raise UnreadableMove(f"{move[:40]!r} is no move of Rumble. A move starts with one of: {', '.join(SHAPES)}.")
    shape, rest = SHAPES[words[0]], words[1:]
    misshapen = UnreadableMove(f"{move[:40]!r} should read {f'{words[0]} {shape}'.strip()!r}.")
    for part in shape.split():
        if part == "[TYPE]":
            rest = rest[1:] if rest and rest[0] in TYPES else rest
            continue
        if not rest and part != "[SEAT]":
            raise misshapen
        taken = len(rest) if part.endswith("…") else 1
        for word in rest[:taken]:
            if part.startswith("CARD"):
                if word not in cards:
                    raise UnreadableMove(f"The set has no card {word[:40]!r}.")
            elif not (word.isascii() and word.isdecimal() and len(word) < 5 and word == str(int(word))):
                raise misshapen
            elif "SEAT" in part and int(word) >= players:
                raise UnreadableMove(f"There is no seat {word}: they run from 0 to {players - 1}.")
        rest = rest[taken:]
    if rest:
        raise misshapen
    return words


def card_played(move: str) -> str | None:
    verb, _, rest = move.partition(" ")
    return rest.partition(" ")[0] if verb in ("play", "reverse") else None
