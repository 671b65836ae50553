"""What reading a deck needs to know of its game. The base class serves print-only decks."""

from collections.abc import Mapping
from typing import ClassVar

from pipeline.deck.model import Deck, StandardStats
from pipeline.diagnostics import Report


class GameData:
    """A schema's top-level `properties` name a table's columns, and each one's `type` says how its cells are read.

    "integer" is a whole number, "boolean" is yes or no, "array" is split at ";", and an `enum` matches whatever the
    case or spacing. "x-aliases" lists other headers for a column. A blank cell is absent from the row. A failed
    subschema's "description" becomes the message's hint, and its "x-code" the diagnostic's code.
    """

    card_schema: ClassVar[str | None] = None  # NAME of card_data/schemas/NAME.schema.json, for `Card.values`
    tables: ClassVar[Mapping[str, str]] = {}  # a key of deck.toml that names a side table, to that table's schema
    needs_stats: ClassVar[bool] = False  # whether stats are inferred when deck.toml names none
    standard: ClassVar[StandardStats] = StandardStats()
    starter: ClassVar[str] = "none"  # the folder in card_data/starters that `new` copies

    def check(self, deck: Deck, report: Report) -> None:
        """Check across rows. It runs despite faulty rows, which stay in `deck.cards` without their faulty values."""

    def snapshot(self, deck: Deck) -> Mapping[str, object]:
        """All that the engine needs of a valid deck, as plain JSON values."""
        return {}
