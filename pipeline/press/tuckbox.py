"""The net of a tuck box. Lengths are in millimetres, from the net's top left."""

from dataclasses import dataclass
from math import cos, pi, sin

from pipeline.pdf import Point

Box = tuple[float, float, float, float]
EASE = 1.5  # of room around the cards, in each direction
LEAST_DEPTH = 5
NOTCH_DEPTH = 6  # on a box for poker cards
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
        """The box of each printed side, by name. Both lids hinge on the front, and tuck in at the back."""
        width, height, depth, top = self.width, self.height, self.depth, _TUCK + self.depth
        return {
            "front": (self.glue, top, width, height),
            "right": (self.glue + width, top, depth, height),
            "back": (self.glue + width + depth, top, width, height),
            "left": (self.glue + 2 * width + depth, top, depth, height),
            "top": (self.glue, _TUCK, width, depth),
            "bottom": (self.glue, top + height, width, depth),
        }

    def tuck(self) -> list[Point]:
        """The outline, from left to right, of the top lid's flap."""
        left, right = self.glue, self.glue + self.width
        return [
            (left + 0.6, _TUCK),
            (left + 0.6, 5),
            (left + 5, 0),
            (right - 5, 0),
            (right - 0.6, 5),
            (right - 0.6, _TUCK),
        ]

    def notch(self) -> list[Point]:
        """The curve, from left to right, that is cut out of the top of the back so that a thumb can lift the lid."""
        left, top, width, height = self.panels["back"]
        depth = NOTCH_DEPTH * min(1, width / 65, height / 90)
        turns = (pi * step / 32 for step in range(33))
        return [(left + width / 2 - 1.5 * depth * cos(turn), top + depth * sin(turn)) for turn in turns]

    def cut(self) -> list[Point]:
        """The closed line to cut: along the top, and back along its mirror image, which has no notch."""
        a, b, c, d = (self.panels[name][0] for name in ("front", "right", "back", "left"))
        top, end, dust = (
            _TUCK + self.depth,
            self.size[0],
            min(self.depth + _TUCK - 2, self.width / 2, 0.8 * self.depth + 6),
        )
        upper = [(0, top + 4), (a, top), (a, _TUCK), *self.tuck(), (b, _TUCK), (b, top)]
        for left, right in ((b, c), (d, end)):
            upper += [(left, top), (left + 1.5, top - dust), (right - 1.5, top - dust), (right, top)]
        lower = [(x, self.size[1] - y) for x, y in reversed(upper)]
        return [*upper[:-4], *self.notch(), *upper[-4:], *lower, upper[0]]

    def folds(self) -> list[tuple[Point, Point]]:
        a, b, c, d = (self.panels[name][0] for name in ("front", "right", "back", "left"))
        top, bottom = _TUCK + self.depth, _TUCK + self.depth + self.height
        lines = [((x, top), (x, bottom)) for x in (a, b, c, d)]
        lines += [((left, y), (right, y)) for y in (top, bottom) for left, right in ((a, c), (d, self.size[0]))]
        return lines + [((a, y), (b, y)) for y in (_TUCK, bottom + self.depth)]
