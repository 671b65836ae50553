"""The net of a tuck box. Lengths are in millimetres, from the net's top left."""

from dataclasses import dataclass

Point = tuple[float, float]
Box = tuple[float, float, float, float]
EASE = 1.5  # of room around the cards, in each direction
LEAST_DEPTH = 5
_TUCK, _GLUE = 14, 10


@dataclass(frozen=True)
class TuckBox:
    """A box for a pack of cards. Make one with `holding`."""

    width: float
    height: float
    depth: float

    @classmethod
    def holding(cls, card: Point, count: int, thickness: float) -> "TuckBox":
        return cls(card[0] + EASE, card[1] + EASE, max(LEAST_DEPTH, count * thickness + EASE))

    @property
    def glue(self) -> float:
        return min(_GLUE, self.depth - 1)

    @property
    def size(self) -> Point:
        return self.glue + 2 * (self.width + self.depth), self.height + 2 * (self.depth + _TUCK)

    @property
    def panels(self) -> dict[str, Box]:
        """The box of each printed side, by name. Both lids hinge on the back."""
        width, height, depth, top = self.width, self.height, self.depth, _TUCK + self.depth
        return {
            "back": (self.glue, top, width, height),
            "left": (self.glue + width, top, depth, height),
            "front": (self.glue + width + depth, top, width, height),
            "right": (self.glue + 2 * width + depth, top, depth, height),
            "top": (self.glue, _TUCK, width, depth),
            "bottom": (self.glue, top + height, width, depth),
        }

    def cut(self) -> list[Point]:
        """The closed line to cut: along the top, and back along its mirror image."""
        a, b, c, d = (self.panels[name][0] for name in ("back", "left", "front", "right"))
        top, end, dust = (
            _TUCK + self.depth,
            self.size[0],
            min(self.depth + _TUCK - 2, self.width / 2, 0.8 * self.depth + 6),
        )
        upper = [
            (0, top + 4),
            (a, top),
            (a, _TUCK),
            (a + 0.6, _TUCK),
            (a + 0.6, 5),
            (a + 5, 0),
            (b - 5, 0),
            (b - 0.6, 5),
        ]
        upper += [(b - 0.6, _TUCK), (b, _TUCK), (b, top)]
        for left, right in ((b, c), (d, end)):
            upper += [(left, top), (left + 1.5, top - dust), (right - 1.5, top - dust), (right, top)]
        return [*upper, *((x, self.size[1] - y) for x, y in reversed(upper)), upper[0]]

    def folds(self) -> list[tuple[Point, Point]]:
        a, b, c, d = (self.panels[name][0] for name in ("back", "left", "front", "right"))
        top, bottom = _TUCK + self.depth, _TUCK + self.depth + self.height
        lines = [((x, top), (x, bottom)) for x in (a, b, c, d)]
        lines += [((left, y), (right, y)) for y in (top, bottom) for left, right in ((a, c), (d, self.size[0]))]
        return lines + [((a, y), (b, y)) for y in (_TUCK, bottom + self.depth)]
