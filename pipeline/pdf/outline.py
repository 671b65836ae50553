"""The line that a piece is cut along. Lengths are in points, from the bottom left of the piece's box."""

from math import cos, hypot, pi, sin, sqrt
from typing import Literal, NamedTuple

Shape = Literal["rectangle", "circle", "hexagon"]
Point = tuple[float, float]
_FLATS = sqrt(3) / 2  # a hexagon's width across its flats, for 1 across its corners
_HANDLE = 0.5523  # of a Bézier curve that follows a quarter circle


class PieceOutline(NamedTuple):
    """A circle or a hexagon is the largest regular one in the box. A hexagon's corners point along the longer side."""

    shape: Shape
    width: float
    height: float

    @property
    def radius(self) -> float:
        """From the middle to the nearest point of the cut."""
        short, long = sorted((self.width, self.height))
        return (min(short, long * _FLATS) if self.shape == "hexagon" else short) / 2

    def extent(self, bleed: float = 0) -> Point:
        """The width and height of the shape itself, with this bleed all round."""
        if self.shape == "rectangle":
            return self.width + 2 * bleed, self.height + 2 * bleed
        across = 2 * (self.radius + bleed)
        if self.shape == "circle":
            return across, across
        return (across / _FLATS, across) if self.width >= self.height else (across, across / _FLATS)

    def corners(self, bleed: float = 0) -> list[Point]:
        """Of a hexagon, or of a polygon that passes for the circle."""
        count = 6 if self.shape == "hexagon" else 48
        reach, first = (self.radius + bleed) / cos(pi / count), 0 if self.width >= self.height else pi / 6
        angles = (first + 2 * pi * corner / count for corner in range(count))
        return [(self.width / 2 + reach * cos(angle), self.height / 2 + reach * sin(angle)) for angle in angles]

    def path(self, bleed: float = 0) -> str:
        """PDF operators for the line that lies this far outside the cut."""
        if self.shape == "rectangle":
            return "{:.3f} {:.3f} {:.3f} {:.3f} re".format(-bleed, -bleed, *self.extent(bleed))
        if self.shape == "hexagon":
            return (
                " ".join(f"{x:.3f} {y:.3f} {'l' if n else 'm'}" for n, (x, y) in enumerate(self.corners(bleed))) + " h"
            )
        middle, radius = complex(self.width, self.height) / 2, self.radius + bleed
        code = [f"{middle.real + radius:.3f} {middle.imag:.3f} m"]
        for quarter in (1, 1j, -1, -1j):
            points = (middle + radius * quarter * each for each in (1 + _HANDLE * 1j, _HANDLE + 1j, 1j))
            code += [*(f"{point.real:.3f} {point.imag:.3f}" for point in points), "c"]
        return " ".join([*code, "h"])

    def clearance(self, box: tuple[float, float, float, float]) -> float:
        """How far inside the cut a box lies, at its nearest. The box is left, bottom, right and top."""
        x = max(abs(side - self.width / 2) for side in box[::2])
        y = max(abs(side - self.height / 2) for side in box[1::2])
        if self.shape == "rectangle":
            return min(self.width / 2 - x, self.height / 2 - y)
        if self.shape == "circle":
            return self.radius - hypot(x, y)
        along, across = (x, y) if self.width >= self.height else (y, x)
        return self.radius - max(across, along * _FLATS + across / 2)
