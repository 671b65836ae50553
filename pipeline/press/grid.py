"""Where cards lie on a sheet. Lengths are in points, from the bottom left."""

from collections.abc import Iterable
from dataclasses import dataclass

from pipeline.diagnostics import UsageError
from pipeline.pdf import MM

Point = tuple[float, float]
_MARK_GAP, _MARK_LENGTH = 0.8 * MM, 4 * MM


@dataclass(frozen=True)
class SheetGrid:
    """Equal cards in rows and columns, centred on a page. Make one with `fit`."""

    page: Point
    card: Point
    bleed: float
    columns: int
    rows: int
    gutter: float = 0  # down the middle, for a fold

    @classmethod
    def fit(cls, paper: Point, card: Point, bleed: float, margin: float, gutter: float = 0) -> "SheetGrid":
        """Fit as many cards as can be, turning the paper if that helps. Around a gutter, columns come in pairs."""
        grids = []
        for page in (min(paper), max(paper)), (max(paper), min(paper)):
            columns = int((page[0] - 2 * margin - gutter + 0.01) // (card[0] + 2 * bleed))
            rows = int((page[1] - 2 * margin + 0.01) // (card[1] + 2 * bleed))
            grids.append(cls(page, card, bleed, max(0, columns - columns % 2 * bool(gutter)), max(0, rows), gutter))
        best = max(grids, key=lambda grid: grid.slots)
        if not best.slots:
            sizes = [f"{width / MM:g} × {height / MM:g} mm" for width, height in (card, paper)]
            what = "A card and its back, each" if gutter else "A card"
            raise UsageError(
                f"{what} of {sizes[0]}, will not fit on {sizes[1]} with its bleed and margin. Use a larger --paper."
            )
        return best

    @property
    def slots(self) -> int:
        return self.columns * self.rows

    def corner(self, row: int, column: int) -> Point:
        """The bottom left corner of a slot's cut. Rows count from the top."""
        width, height = self.card[0] + 2 * self.bleed, self.card[1] + 2 * self.bleed
        x = (self.page[0] - self.columns * width - self.gutter) / 2 + column * width + self.bleed
        y = (self.page[1] + self.rows * height) / 2 - (row + 1) * height + self.bleed
        return x + self.gutter * (column >= self.columns / 2), y

    def mirrors_columns(self, flip: str) -> bool:
        """Whether the sheet turns over like a book's page. Otherwise it turns like a calendar's."""
        return (flip == "long") == (self.page[0] <= self.page[1])

    def behind(self, row: int, column: int, flip: str) -> tuple[int, int]:
        """The slot on the back of the sheet that lies behind this one."""
        return (row, self.columns - 1 - column) if self.mirrors_columns(flip) else (self.rows - 1 - row, column)

    def crop_marks(self, corners: Iterable[Point]) -> str:
        """PDF operators for a mark in line with each cut, outside all of these cards and their bleed."""
        corners = list(corners)
        xs = sorted({round(x + side, 3) for x, _ in corners for side in (0, self.card[0])})
        ys = sorted({round(y + side, 3) for _, y in corners for side in (0, self.card[1])})
        near, far = self.bleed + _MARK_GAP, self.bleed + _MARK_GAP + _MARK_LENGTH
        lines = [(x, y + way * near, x, y + way * far) for x in xs for y, way in ((ys[0], -1), (ys[-1], 1))]
        lines += [(x + way * near, y, x + way * far, y) for y in ys for x, way in ((xs[0], -1), (xs[-1], 1))]
        return "q 0 G 0.4 w " + " ".join("{:.3f} {:.3f} m {:.3f} {:.3f} l".format(*line) for line in lines) + " S Q"
