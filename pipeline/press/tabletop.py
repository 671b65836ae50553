"""Tabletop Simulator: a saved object with a deck of each component's cards, or stacks of its tokens.

A deck refers to sheets of faces, which are read left to right and then down.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil

from PIL import Image

from pipeline.pdf import MM, Paintable
from pipeline.press.piece import Advance, Piece, by_component, outline_of, sides
from pipeline.press.raster import mosaic, pixel_size, png, rasterise

_COLUMNS, _ROWS, _MOST_PIXELS = 10, 7, 4096
_PER_SHEET = _COLUMNS * _ROWS - 1  # the last slot stays free: it is the hidden face, should BackIsHidden be unset
_CARD_HEIGHT = 80 * MM  # at scale 1
_UNIT = 25.4 * MM  # of the table; a tile of scale 1 is two across
_TILE_TYPES = {"hexagon": 1, "circle": 2}
_TILE_THICKNESS, _MOST_TILE_PIXELS = 0.1, 1024
_STACK, _STACKS_IN_LINE = 10, 6  # a taller stack would topple
_NamedBytes = Iterator[tuple[str, bytes]]
_Object = dict[str, object]


def tabletop_files(
    pieces: Sequence[Piece], titles: Mapping[str, str], title: str, base_url: str, advance: Advance
) -> _NamedBytes:
    """The images, and then deck.json. `titles` are the components', by key."""
    saved = _SavedObject(base_url, advance)
    for component, some in by_component(pieces).items():
        yield from (
            saved.add_deck(some, titles[component]) if some[0].front.shape == "rectangle" else saved.add_tokens(some)
        )
    yield "deck.json", json.dumps({"SaveName": title, "ObjectStates": saved.objects}, indent=1).encode()


@dataclass
class _SavedObject:
    """Things in a row on the table. Each `add` gives the images that it needs."""

    base_url: str
    advance: Advance
    objects: list[_Object] = field(default_factory=list)
    _sheets: int = 0  # their numbers are distinct across decks, or cards that met would show each other's faces
    _right: float | None = None  # where the row ends

    def add_deck(self, pieces: Sequence[Piece], title: str) -> _NamedBytes:
        sheets: dict[str, _Object] = {}
        cards: list[_Object] = []
        face = pieces[0].front
        # The game takes a card's shape from its image, so both sides get one scale.
        transform = _transform(self._next_x(face.width), 1, 0, face.height / _CARD_HEIGHT, is_face_up=False)
        for start in range(0, len(pieces), _PER_SHEET):
            number = self._sheets = self._sheets + 1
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
                "FaceURL": self.base_url + fronts[0],
                "BackURL": self.base_url + backs[0],
                "NumWidth": columns,
                "NumHeight": rows,
                "BackIsHidden": True,
                "UniqueBack": own_backs,
                "Type": 0,
            }
            for slot, piece in enumerate(batch):
                card = {"Name": "Card", "Nickname": piece.title, "Transform": transform, "CardID": 100 * number + slot}
                cards += [card | {"Hands": True, "CustomDeck": {str(number): sheet}}] * piece.copies
            self.advance(len(batch))
        deck: _Object = {
            "Name": "DeckCustom",
            "Nickname": title,
            "Transform": transform,
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": sheets,
            "ContainedObjects": cards,
        }
        self.objects.append(deck if len(cards) > 1 else cards[0])  # the game has no deck of one: that is a card

    def add_tokens(self, pieces: Sequence[Piece]) -> _NamedBytes:
        """A tile for each copy, face up, in stacks of like ones."""
        outline, faces = outline_of(pieces[0].front), [side.face for side in sides(pieces).values()]
        across = max(outline.extent())
        dpi = min(600, _MOST_TILE_PIXELS * 72 / across)
        urls, side = {}, round(across * dpi / 72)
        for face, image in zip(faces, rasterise(faces, 0, dpi, pixels=(side, side)), strict=True):
            if outline.height > outline.width:  # the game's hexagon has its corners to the left and right
                image = image.transpose(Image.Transpose.ROTATE_90)
            yield (file := _named("token", png(image, dpi)))
            urls[id(face)] = self.base_url + file[0]
        tile = {"Type": _TILE_TYPES[outline.shape], "Thickness": _TILE_THICKNESS, "Stackable": False, "Stretch": False}
        stacks = [(each, min(_STACK, each.copies - done)) for each in pieces for done in range(0, each.copies, _STACK)]
        for index, (piece, height) in enumerate(stacks):
            if not (place := index % _STACKS_IN_LINE):
                x = self._next_x(across)
            images = {"ImageURL": urls[id(piece.front)], "ImageSecondaryURL": urls[id(piece.back)]}
            token = {"Name": "Custom_Tile", "Nickname": piece.title, "Hands": False}
            token |= {"CustomImage": images | {"ImageScalar": 1, "WidthScale": 0, "CustomTile": tile}}
            for level in range(height):
                y, z = 1 + level * 1.5 * _TILE_THICKNESS, place * (across / _UNIT + 0.3)
                self.objects.append(token | {"Transform": _transform(x, y, z, across / _UNIT / 2, is_face_up=True)})
        self.advance(len(pieces))

    def _next_x(self, width: float) -> float:
        """The middle of the next place in the row."""
        x = 0 if self._right is None else self._right + 0.5 + width / _UNIT / 2
        self._right = x + width / _UNIT / 2
        return x


def _transform(x: float, y: float, z: float, scale: float, is_face_up: bool) -> dict[str, float]:
    place = {"posX": round(x, 3), "posY": round(y, 3), "posZ": round(z, 3)}
    turn = {"rotX": 0, "rotY": 180, "rotZ": 0 if is_face_up else 180}
    return place | turn | {"scaleX": round(scale, 4), "scaleY": 1, "scaleZ": round(scale, 4)}


def _sheet(stem: str, faces: list[Paintable], columns: int, rows: int) -> tuple[str, bytes]:
    width, height = faces[0].width, faces[0].height
    dpi = min(300, (_MOST_PIXELS // columns - 1) * 72 / width, (_MOST_PIXELS // rows - 1) * 72 / height)
    return _named(stem, png(mosaic(rasterise(faces, 0, dpi), columns, rows, pixel_size(faces[0], 0, dpi)), dpi))


def _named(stem: str, image: bytes) -> tuple[str, bytes]:
    """A PNG under a name that follows its content, since the game caches by address."""
    return f"{stem}-{hashlib.sha256(image).hexdigest()[:8]}.png", image
