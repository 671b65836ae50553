"""The geometry of the report's charts. The template writes the SVG, and escapes every name."""

from math import cos, pi, sin

from pipeline.study.section import Bars, Graph, Histogram

WIDTH = 760
_LABELS, _FIGURES, _ROW = 200, 170, 26


def bars(block: Bars) -> dict[str, object]:
    most = max([block.fair or 0, *(figure.high for _, figure in block.rows)]) or 1
    scale = (WIDTH - _LABELS - _FIGURES) / most

    def x(value: float) -> float:
        return round(_LABELS + scale * max(0, value), 1)

    rows = [
        {
            "label": label,
            "figure": figure,
            "y": _ROW * n + 20,
            "end": x(figure.value),
            "low": x(figure.low),
            "high": x(figure.high),
        }
        for n, (label, figure) in enumerate(block.rows)
    ]
    fair = block.fair and x(block.fair)
    return {
        "rows": rows,
        "left": _LABELS,
        "right": WIDTH - _FIGURES + 10,
        "height": _ROW * len(rows) + 22,
        "fair": fair,
    }


def histogram(block: Histogram) -> list[dict[str, object]]:
    most, step = max(count for *_, count in block.bins), (WIDTH - 20) / len(block.bins)
    return [
        {"x": round(10 + n * step, 1), "width": round(step - 2, 1), "height": round(130 * count / most, 1),
         "count": count, "start": start, "end": end,
         "is_open": n == len(block.bins) - 1 and end - start > block.bins[0][1]}
        for n, (start, end, count) in enumerate(block.bins)
    ]  # fmt: skip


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
    return {"nodes": nodes, "hubs": hubs, "reach": round(radius + 135)}
