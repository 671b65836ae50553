"""The exact chance of a pin, counted from the dice."""

from fractions import Fraction
from functools import cache
from itertools import product

from rules_engine.lockup.cards import FACES, PIN_ROUNDS, PIN_RUN


def pin_score(dice: tuple[int, ...], strong_pin: str) -> int:
    """L19: what the pinner's dice count as."""
    return sum(dice) if strong_pin == "sum" else max(dice)


def round_chance(dice: int, strong_pin: str = "sum") -> Fraction:
    """That a pinner with this many dice rolls higher than the target's one."""
    throws = list(product(FACES, repeat=dice + 1))
    return Fraction(sum(pin_score(throw[:-1], strong_pin) > throw[-1] for throw in throws), len(throws))


@cache
def pin_chance(dice: int, strong_pin: str = "sum") -> Fraction:
    """L18: that a pinner with this many dice wins three rounds running."""
    win = round_chance(dice, strong_pin)

    def onward(rounds_left: int, run: int) -> Fraction:
        if run == PIN_RUN or not rounds_left:
            return Fraction(run == PIN_RUN)
        return win * onward(rounds_left - 1, run + 1) + (1 - win) * onward(rounds_left - 1, 0)

    return onward(PIN_ROUNDS, 0)
