"""A room for PlayingCards.io and VirtualTabletop: a zip of widgets.json, and of the pictures that it names.

Lengths are the room's pixels. What is confirmed of the format is in docs/components.md.
"""

import hashlib
import io
import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from PIL import Image

from pipeline.pdf import MM, Point
from pipeline.press.piece import Advance, Piece, by_component, copies, sides
from pipeline.press.raster import cut_out, in_threads, png
from pipeline.write.archive import zipped

_TABLE = (1600, 800)  # the room, above the hand
_HAND = {"id": "hand", "type": "hand", "x": 50, "y": 820, "z": 1, "dragging": None}
_USUAL_SCALE = 160 / (88.9 * MM)  # a poker card is as tall as the sites' own cards
_RIM, _APART = 4, (40, 70)  # a holder's edge around its cards; room for its label above it, and its button below
_JPEG_PIXELS, _PNG_PIXELS = 900, 600  # of the longer side, so that even noise stays under the importers' 2 MiB
_Widget = dict[str, object]


def room(pieces: Sequence[Piece], titles: Mapping[str, str], advance: Advance) -> bytes:
    """A pile for each component, and the hand, which shows each player their own cards. `titles` are by key."""
    groups = by_component(pieces)
    sizes = [(some[0].front.width, some[0].front.height) for some in groups.values()]
    scale = _USUAL_SCALE
    while not (corners := _arrange(sizes, scale)):
        scale *= 0.9
    widgets: list[_Widget] = [dict(_HAND)]
    assets: dict[str, bytes] = {}
    for number, (component, some), size, corner in zip(count(1), groups.items(), sizes, corners):
        addresses = {}
        for face, (ending, data) in zip(sides(some), _pictures(some), strict=True):
            assets[name := f"userassets/{hashlib.sha256(data).hexdigest()[:16]}.{ending}"] = data
            addresses[face] = f"package://{name}"
        width, height = (max(1, round(side * scale)) for side in size)
        widgets += _pile(f"pile-{number}", titles[component], some, addresses, corner, (width, height))
        advance(len(some))
    for z, widget in enumerate(widgets, 1):
        widget["z"] = z
    return b"".join(zipped({"widgets.json": json.dumps(widgets).encode(), "schemaVersion": b"8", **assets}))


def _arrange(sizes: Sequence[Point], scale: float) -> list[Point] | None:
    """The top left of each pile, in rows; None if they overrun the table."""
    corners: list[Point] = []
    x, y, bottom = _APART[0], _APART[1] // 2, 0
    for width, height in ((round(side * scale) + 2 * _RIM for side in size) for size in sizes):
        if x + width > _TABLE[0] and corners:
            x, y = _APART[0], bottom + _APART[1]
        corners.append((x, y))
        x, bottom = x + width + _APART[0], max(bottom, y + height)
    return corners if bottom + _APART[1] // 2 <= _TABLE[1] else None


def _pictures(pieces: Sequence[Piece]) -> Iterator[tuple[str, bytes]]:
    """Each distinct face's ending and file. Only a token needs transparency."""
    faces = [side.face for side in sides(pieces).values()]
    is_token = faces[0].shape != "rectangle"
    dpi = min(400, (_PNG_PIXELS if is_token else _JPEG_PIXELS) * 72 / max(faces[0].width, faces[0].height))

    def encode(image: Image.Image) -> tuple[str, bytes]:
        if is_token:
            return "png", png(image, dpi)
        image.save(data := io.BytesIO(), "JPEG", quality=88, subsampling=0)
        return "jpg", data.getvalue()

    return in_threads(encode, cut_out(faces, 0, dpi))


def _pile(
    key: str, title: str, pieces: Sequence[Piece], addresses: Mapping[int, str], corner: Point, size: Point
) -> Iterator[_Widget]:
    """A holder, the deck that belongs to it, and a card for each copy."""
    (x, y), (width, height), shape = corner, size, pieces[0].front.shape
    is_card = shape == "rectangle"

    def template(side: str) -> _Widget:
        image = {"type": "image", "x": 0, "y": 0, "w": width, "h": height, "valueType": "dynamic", "value": side}
        objects = [image | {"color": "white" if is_card else "transparent"}]
        return {"includeBorder": is_card and "heavy", "includeRadius": is_card, "objects": objects}

    yield {
        "id": key, "type": "holder", "x": x, "y": y, "width": width + 2 * _RIM, "height": height + 2 * _RIM,
        "label": title, "hasShuffleButton": True, "allowedDecks": None,
    }  # fmt: skip
    types = {piece.key: f"type-{number}" for number, piece in enumerate(pieces, 1)}
    faces = {
        types[each.key]: {"label": each.title, "face": addresses[id(each.front)], "back": addresses[id(each.back)]}
        for each in pieces
    }
    yield {
        "id": f"{key}-deck", "type": "cardDeck", "parent": key, "x": x, "y": y, "collectionName": title,
        "cardWidth": width, "cardHeight": height, "cardTypes": faces, "enlarge": True,
        "autoShuffle": is_card, "faceTemplate": template("face"), "backTemplate": template("back"),
    }  # fmt: skip
    for number, piece in enumerate(copies(pieces), 1):
        yield {
            "id": f"{key}-card-{number}", "type": "card", "deck": f"{key}-deck", "cardType": types[piece.key],
            "parent": key, "x": x + _RIM, "y": y + _RIM, "faceup": shape == "circle", "owner": None,
        }  # fmt: skip
