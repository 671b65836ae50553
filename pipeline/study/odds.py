"""The exact chance that a hand holds at least so many cards of each of several kinds, which may overlap.

Cards that meet the same wants are alike, so the count goes through those classes, and not through hands. Its state is
what each want still needs. With each state goes the number of ways to reach it for every size of hand, as a polynomial
whose coefficients lie side by side in one integer: Python then adds and multiplies them all at once.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import comb

MOST_WANTS = 20
MOST_DRAWN = 1000
MOST_STEPS = 1_000_000  # a few seconds; sixty cards and four wants take under a tenth of them
Classes = Mapping[tuple[bool, ...], int]  # which wants a card meets, to the copies of such cards


class TooManySteps(Exception):
    """The count would take more than MOST_STEPS."""


def chance(classes: Classes, needs: Sequence[int], draw: int) -> Fraction:
    """The share of all hands of `draw` cards that meet every need. The pack must hold that many cards."""
    pack = sum(classes.values())
    width = comb(pack, min(draw, pack // 2)).bit_length()  # of one coefficient
    up_to_draw = (1 << width * (draw + 1)) - 1
    left = [sum(copies for meets, copies in classes.items() if meets[want]) for want in range(len(needs))]
    if any(need > min(draw, copies) for need, copies in zip(needs, left, strict=True)):
        return Fraction(0)
    states, steps = {tuple(needs): 1}, 0
    # In this order the first want is settled half-way, the second soon after, and so on, which keeps the states few.
    for meets, copies in sorted(classes.items(), reverse=True):
        met = [want for want, is_met in enumerate(meets) if is_met]
        for want in met:
            left[want] -= copies
        ways = [comb(copies, taken) for taken in range(min(copies, draw) + 1)]
        at_least = [0]  # the polynomials for taking so many or more, less that many cards
        for each in reversed(ways):
            at_least.insert(0, at_least[0] << width | each)
        steps += len(ways) * (1 + at_least[0].bit_length() // 20_000)
        reached: defaultdict[tuple[int, ...], int] = defaultdict(int)
        for state, hands in states.items():
            fewest = max([0, *(state[want] - left[want] for want in met)])  # later classes could not make up for less
            enough = min(max([0, *(state[want] for want in met)]), len(ways) - 1)  # more would change nothing
            after, size = list(state), hands.bit_length()
            for taken in range(fewest, enough + 1):
                factor = at_least[taken] if taken == enough else ways[taken]
                steps += 1 + size * (factor.bit_length() + 100) // 1_000_000
                if steps > MOST_STEPS:
                    raise TooManySteps
                if more := (hands * factor << width * taken) & up_to_draw:
                    for want in met:
                        after[want] = state[want] - taken if state[want] > taken else 0
                    reached[tuple(after)] += more
        states = reached
    return Fraction(sum(states.values()) >> width * draw, comb(pack, draw))
