"""Tabletop Simulator: sheets of faces, read left to right and then down, and a saved object that refers to them."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from math import ceil

from pipeline.pdf import MM, Paintable
from pipeline.press.piece import Advance, Piece
from pipeline.press.raster import mosaic, pixel_size, png, rasterise

_COLUMNS, _ROWS, _MOST_PIXELS = 10, 7, 4096
_PER_SHEET = _COLUMNS * _ROWS - 1  # the last slot stays free: it is the hidden face, should BackIsHidden be unset
_CARD_HEIGHT = 80 * MM  # at scale 1
_FACE_DOWN = {"posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180}


def tabletop_files(pieces: Sequence[Piece], title: str, base_url: str, advance: Advance) -> Iterator[tuple[str, bytes]]:
    sheets: dict[str, dict[str, object]] = {}
    cards: list[dict[str, object]] = []
    transform = _transform(pieces[0].front)
    for number, start in enumerate(range(0, len(pieces), _PER_SHEET), 1):
        batch = pieces[start : start + _PER_SHEET]
        columns = min(_COLUMNS, max(2, ceil((1.4 * (len(batch) + 1)) ** 0.5)))
        rows = max(2, ceil((len(batch) + 1) / columns))
        own_backs = len({id(piece.back) for piece in batch}) > 1
        fronts = _sheet(f"fronts-{number}", [piece.front for piece in batch], columns, rows)
        backs = (
            _sheet(f"backs-{number}", [piece.back for piece in batch], columns, rows)
            if own_backs
            else _sheet("back", [batch[0].back], 1, 1)
        )
        yield from (fronts, backs)
        sheet = sheets[str(number)] = {
            "FaceURL": base_url + fronts[0],
            "BackURL": base_url + backs[0],
            "NumWidth": columns,
            "NumHeight": rows,
            "BackIsHidden": True,
            "UniqueBack": own_backs,
            "Type": 0,
        }
        for slot, piece in enumerate(batch):
            card = {"Name": "Card", "Nickname": piece.title, "Transform": transform, "CardID": 100 * number + slot}
            cards += [card | {"Hands": True, "CustomDeck": {str(number): sheet}}] * piece.copies
        advance(len(batch))
    deck = {
        "Name": "DeckCustom",
        "Nickname": title,
        "Transform": transform,
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": sheets,
        "ContainedObjects": cards,
    }
    # The game has no deck of one: that is a card.
    yield (
        "deck.json",
        json.dumps({"SaveName": title, "ObjectStates": [deck if len(cards) > 1 else cards[0]]}, indent=1).encode(),
    )


def _transform(face: Paintable) -> dict[str, float]:
    """Face down, at its true size. The game takes a card's shape from its image, so both sides get one scale."""
    scale = round(face.height / _CARD_HEIGHT, 4)
    return _FACE_DOWN | {"scaleX": scale, "scaleY": 1, "scaleZ": scale}


def _sheet(stem: str, faces: list[Paintable], columns: int, rows: int) -> tuple[str, bytes]:
    """Return a sheet's file name and PNG. The name follows the content, since the game caches by address."""
    width, height = faces[0].width, faces[0].height
    dpi = min(300, (_MOST_PIXELS // columns - 1) * 72 / width, (_MOST_PIXELS // rows - 1) * 72 / height)
    data = png(mosaic(rasterise(faces, 0, dpi), columns, rows, pixel_size(faces[0], 0, dpi)), dpi)
    return f"{stem}-{hashlib.sha256(data).hexdigest()[:8]}.png", data
