"""What to call each seat."""

from collections import Counter
from collections.abc import Sequence

from rules_engine.core.messages import COMMON


def numbered_players(players: int) -> tuple[str, ...]:
    return tuple(str(COMMON("player", number=seat + 1)) for seat in range(players))


def tell_apart(names: Sequence[str], *, by_seat: bool = False) -> tuple[str, ...]:
    """Distinct names. Two Adas are "Ada (1)" and "Ada (2)", or `by_seat` "Ada (seat 0)" and "Ada (seat 3)"."""
    copies, met = Counter(names), Counter[str]()
    marked = []
    for seat, name in enumerate(names):
        met[name] += 1
        marked.append(name if copies[name] == 1 else f"{name} ({f'seat {seat}' if by_seat else met[name]})")
    if len(set(marked)) < len(names):  # a third is really called "Ada (1)"
        return tuple(f"{name} (seat {seat})" for seat, name in enumerate(names))
    return tuple(marked)
