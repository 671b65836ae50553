"""Tools for the outlines that stand-in art is made from.

An outline is SVG path data with absolute M, L, C, Q and Z only. Outlines are written about x = 0, so that one side
gives the other.
"""

import math
import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise

from pipeline.pdf import Point

_PAIR = re.compile(r"(-?[\d.]+) (-?[\d.]+)")


def _each_point(outline: str, move: Callable[[float, float], Point]) -> str:
    return _PAIR.sub(lambda pair: "{:.2f} {:.2f}".format(*move(float(pair[1]), float(pair[2]))), outline)


def _points(outline: str) -> list[Point]:
    return [(float(x), float(y)) for x, y in _PAIR.findall(outline)]


def placed(outline: str, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> str:
    """Scale an outline and turn it clockwise about the origin, then move it."""
    cos, sin = scale * math.cos(math.radians(turn)), scale * math.sin(math.radians(turn))
    return _each_point(outline, lambda a, b: (x + a * cos - b * sin, y + a * sin + b * cos))


@cache
def moved(outline: str, x: float, y: float, scale: float = 1) -> str:
    """A cached `placed`, for drawing cards: the same few strings come back, and so are parsed only once."""
    return placed(outline, x, y, scale)


def flipped(outline: str) -> str:
    return _each_point(outline, lambda x, y: (-x, y))


def both(outline: str) -> str:
    """The outline and its mirror image."""
    return outline + flipped(outline)


def whole(half: str) -> str:
    """A symmetrical outline from its right half, which is one open stroke."""
    back = _points(half)[-2::-1]
    steps = []
    for verb in reversed(re.findall("[LCQ]", half)):
        count = "LQC".index(verb) + 1
        steps.append(verb + " ".join(f"{-x:g} {y:g}" for x, y in back[:count]))
        del back[:count]
    return f"{half}{''.join(steps)}Z"


def around(outline: str, count: int) -> str:
    return "".join(placed(outline, turn=360 * step / count) for step in range(count))


def polygon(points: Sequence[Point]) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points) + "Z"


def star(points: int, *radii: float) -> str:
    """A star with a point straight up. One radius makes a regular polygon."""
    corners = [(math.tau * step / points / len(radii), radius) for step, radius in enumerate(radii * points)]
    return polygon([(radius * math.sin(angle), -radius * math.cos(angle)) for angle, radius in corners])


def circle(x: float, y: float, radius: float) -> str:
    return placed(whole("M0 -100C55.2 -100 100 -55.2 100 0C100 55.2 55.2 100 0 100"), x, y, radius / 100)


def cut(outline: str, window: str) -> str:
    """The part of one closed outline that lies in a convex, clockwise window, as a polygon."""
    kept, corners = _flattened(outline), _points(window)
    for (ax, ay), (bx, by) in pairwise([*corners, corners[0]]):
        sided = [((x, y), (bx - ax) * (y - ay) - (by - ay) * (x - ax)) for x, y in kept]
        kept = []
        for (start, here), (end, there) in pairwise([*sided, *sided[:1]]):
            if here >= 0:
                kept.append(start)
            if here * there < 0:
                kept.append(_between(start, end, here / (here - there)))
    return polygon(kept) if kept else ""


@cache
def _flattened(outline: str, steps: int = 5) -> list[Point]:
    flat: list[Point] = []
    for numbers in re.findall("[MLCQ]([^A-Z]+)", outline):
        handles = _points(numbers)
        if len(handles) == 1:
            flat += handles
            continue
        handles.insert(0, flat[-1])
        for step in range(1, steps + 1):
            level = handles
            while len(level) > 1:
                level = [_between(start, end, step / steps) for start, end in pairwise(level)]
            flat += level
    return flat


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
