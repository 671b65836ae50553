"""Where the compiled code finds each of the designer's names. It knows them only by number."""

from rules_engine.language.outline import PLAYER_CONSTANTS, Outline


class Addresses:
    """Piles, variables and options lie in one list of slots, with the shared ones first.

    A card or a player has an attribute for each field: `c7` holds a value that never changes, such as a cell, and `s7`
    the slot of a pile or a variable. No Python value has attributes so named, so a dot can reach nothing else.
    """

    def __init__(self, outline: Outline) -> None:
        self.fields = outline.fields()
        numbers = {name: number for number, name in enumerate(self.fields)}
        self.shared = {name: slot for slot, name in enumerate(outline.shared)}
        self.constant = {name: f"c{numbers[name]}" for name in (*outline.columns, *PLAYER_CONSTANTS)}
        self.slot = {name: f"s{numbers[name]}" for name in (*outline.card, *outline.player)}
        self.function = {name: number for number, name in enumerate(outline.functions)}
