"""The numbers that Lockup's cards and rulebook both print: the limits of the rules, and the health tracks."""

from rules_engine.lockup import cards

_ROW = 10  # spaces in a row of the health track
_MOST_SINGLE = 59  # six rows: any more, and a marker would cover several spaces
_MOST_SUMMED = 999  # a fourth digit does not fit a space

LIMITS = {
    "hand": cards.HAND,
    "strikes": cards.MOST_STRIKES,
    "pin_rounds": cards.PIN_ROUNDS,
    "pin_run": cards.PIN_RUN,
    "weak_under": cards.WEAK_UNDER,
    "kick_out": cards.KICK_OUT_HEALTH,
    "count_out": cards.COUNT_OUT,
}


def track_kind(health: int) -> str:
    """How health is kept: by one marker, by a marker for each digit, or on paper."""
    return "single" if health <= _MOST_SINGLE else "summed" if health <= _MOST_SUMMED else "paper"


def health_track(health: int) -> tuple[int | str, ...]:
    """For a layout that draws a grid: the spaces in reading order, counting down in rows of ten. A gap is ""."""
    kind = track_kind(health)
    if kind == "summed":
        rows = [range(0, _ROW * step, step) for step in (1, 10, 100) if step <= health]
    else:
        top = health if kind == "single" else 3 * _ROW - 1
        rows = [range(start, start + _ROW) for start in range(0, top + 1, _ROW)]
    return tuple(space if space <= health else "" for row in reversed(rows) for space in reversed(row))


def clip_tracks(health: int) -> tuple[tuple[int, ...], ...]:
    """The ones, tens and hundreds, each counting down along an edge of the card. One that is not needed is empty."""
    top = min(health, _MOST_SUMMED)
    return tuple(tuple(range(min(9, top // step) * step, -1, -step)) if step <= top else () for step in (1, 10, 100))
