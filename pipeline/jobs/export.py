"""`export`."""

import json

from pipeline.deck.export import card_rows, side_rows, to_csv, to_json, to_xlsx
from pipeline.deck.model import Deck

FORMATS = ("json", "csv", "xlsx")


def export(deck: Deck, to: str) -> bytes:
    if to == "json":
        return json.dumps(to_json(deck), indent=1, ensure_ascii=False).encode() + b"\n"
    if to == "csv":
        # A comma that was only guessed would be guessed anew, and "2,620" then read as thousands.
        has_settings = any(path.suffix.lower() == ".toml" for path in deck.sources)
        return to_csv(card_rows(deck), deck.settings.get("decimal", ".") if has_settings else ".")
    sheet = deck.settings.get("sheet")
    return to_xlsx({sheet if isinstance(sheet, str) else "cards": card_rows(deck), **side_rows(deck)})
