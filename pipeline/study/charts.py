"""The geometry of the report's charts. The template writes the SVG, and escapes every name."""

from collections.abc import Callable
from math import ceil, cos, floor, log10, pi, sin

from pipeline.study.section import Bars, Graph, Scatter


def bar_scale(block: Bars) -> Callable[[float], str]:
    """A value's place along the chart, as a percentage."""
    most = max([block.fair or 0, *(figure.high for _, figure in block.rows)]) or 1
    return lambda value: f"{max(0, value) / most:.1%}"


def scatter(block: Scatter) -> dict[str, object]:
    """Both axes share one scale, so that the diagonal is where x equals y."""
    values = [value for _, *pair in block.points for value in pair]
    span = max(values) - min(values) or 1
    low, span = min(values) - 0.08 * span, 1.16 * span
    power = 10.0 ** floor(log10(span / 5))
    step = next(power * n for n in (1, 2, 5, 10) if span / (power * n) <= 6)

    def place(x: float, y: float) -> tuple[str, str]:
        return f"{(x - low) / span:.1%}", f"{1 - (y - low) / span:.1%}"

    ticks = (n * step for n in range(ceil(low / step), floor((low + span) / step) + 1))
    return {
        "ticks": [(f"{tick:,.12g}", *place(tick, tick)) for tick in ticks],
        "points": [(name, *place(x, y)) for name, x, y in block.points],
    }


def graph(block: Graph) -> dict[str, object]:
    """Cards on a circle, those of one group side by side; each group is a hub inside it, joined to its members."""
    order: dict[str, None] = {}
    waiting = list(block.groups)
    while waiting:
        last = list(order)[-3:]
        group = next((each for each in waiting if set(each[1]) & set(last)), None)
        group = group or next((each for each in waiting if set(each[1]) & order.keys()), waiting[0])
        waiting.remove(group)
        others = {member for _, members in waiting for member in members}
        order |= dict.fromkeys(sorted(group[1], key=lambda member: member in others))
    order |= dict.fromkeys(block.nodes)
    radius = max(190, 4.2 * len(order))
    spots = {card: (cos(angle := 2 * pi * n / len(order) - pi / 2), sin(angle)) for n, card in enumerate(order)}
    nodes = [
        {"name": block.nodes[card], "x": round(radius * x), "y": round(radius * y), "is_right": x >= 0,
         "angle": round(360 * n / len(order) - 90 + (0 if x >= 0 else 180))}
        for n, (card, (x, y)) in enumerate(spots.items())
    ]  # fmt: skip
    hubs = []
    for n, (name, members) in enumerate(block.groups):
        ends = [(round(radius * spots[member][0]), round(radius * spots[member][1])) for member in members]
        x, y = (round((0.78, 0.58)[n % 2] * sum(axis) / len(ends)) for axis in zip(*ends, strict=True))
        hubs.append({"name": name, "number": n + 1, "x": x, "y": y, "ends": ends, "hue": round(n * 137.5 + 350) % 360})
    return {"nodes": nodes, "hubs": hubs, "reach": round(radius + 20 + 8 * max(map(len, block.nodes.values())))}
