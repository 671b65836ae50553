"""A component's size and shape, and the bundled look that suits them."""

import re
from typing import NamedTuple, cast

from pipeline.deck.model import PROTOTYPE, LoadedDeck
from pipeline.diagnostics import Report, UsageError
from pipeline.pdf import Shape
from pipeline.press.sizes import CARDS, Size, read_size

_LARGEST_SQUARE_TOKEN = 45  # mm
_SMALLEST, _LARGEST = 10, 500


class PieceCut(NamedTuple):
    """How one component's pieces are cut. Lengths are in millimetres."""

    given: Size | None  # None for the layout's own
    shape: Shape
    is_set: bool  # by `size` in deck.toml

    @classmethod
    def of(cls, deck: LoadedDeck, asked: Size | None, report: Report) -> "PieceCut":
        """`asked` is `--size`, which gives way only to a component's own. A faulty size is only reported."""
        size, shape = None, cast(Shape, deck.settings.shape)
        if text := deck.settings.size:
            if shape != "rectangle":  # a diameter will do
                text = re.sub(r"^\s*([\d.]+)\s*(mm|in)?\s*$", r"\1x\1\2", text)
            try:
                size = read_size(text, CARDS, _LARGEST, _SMALLEST)
            except UsageError as error:
                hint = 'write a name such as "tarot", or "WxH" in mm'
                report.error("bad-setting", str(error), hint, deck.setting_place("size"))
        if size and ("size" in deck.own_settings or not asked):
            return cls(size, shape, is_set=True)
        return cls(asked, shape, is_set=False)

    @property
    def is_token(self) -> bool:
        return self.shape != "rectangle" or bool(self.is_set and self.given and max(self.given) < _LARGEST_SQUARE_TOKEN)

    def size(self, of_layout: Size) -> Size:
        size = self.given or of_layout
        return (min(size), min(size)) if self.shape == "circle" else size

    def safe_zone(self, size: Size, usual: float) -> float:
        """The usual margin would leave nothing of a small token."""
        return min(usual, min(size) / 8) if self.is_token else usual

    def look(self, name: str) -> str:
        """The layout to load for this one: a bundled look of cards gives way to its like for tokens."""
        if not self.is_token or name.endswith("-token") or "." in name:
            return name
        if name in (PROTOTYPE, "picture"):
            return f"{name}-token"
        from pipeline.draw.layout.load import bundled_layouts

        return "plain-token" if name in bundled_layouts() else name

    def lies_on_its_side(self, name: str) -> bool:
        """Whether a look that suits any shape of card should be turned for a wide one, so that its type stays large."""
        return name in (PROTOTYPE, "plain") and bool(self.is_set and self.given and self.given[0] > self.given[1])
