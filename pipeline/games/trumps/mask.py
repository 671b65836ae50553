"""A masked wrestler for a card that has no picture. `colours` are the mask's cloth, its trim and its second cloth."""

import math

from pipeline.draw.art.choices import Choices, Parts
from pipeline.draw.art.geometry import moved
from pipeline.draw.colour import WHITE, lightness, mix, read_colour
from pipeline.draw.pen import Paint
from pipeline.games.trumps import mask_outlines as stock
from pipeline.pdf import RGB


def _colours(text: str) -> tuple[RGB, ...]:
    return tuple(map(read_colour, text.split()))


_INK = read_colour("#17131f")
_RED, _BLUE, _YELLOW, _GREEN, _PINK, _TEAL = _colours("#e02a36 #1f62d0 #ffc21f #22a04c #f0439a #12a5a5")
_ORANGE, _PURPLE, _SKY, _PEARL, _JET, _LIME = _colours("#f47a1f #7b3fc4 #6cc8f2 #f6f3ee #2b2938 #b5e03a")
# For each cloth, the trims and second cloths that suit it.
_SCHEMES = {
    _RED: ((_YELLOW, _JET), (_PEARL, _JET), (_JET, _YELLOW), (_PEARL, _GREEN)),
    _BLUE: ((_PEARL, _RED), (_YELLOW, _SKY), (_YELLOW, _RED), (_PEARL, _SKY)),
    _YELLOW: ((_JET, _RED), (_RED, _PEARL), (_BLUE, _PEARL), (_JET, _ORANGE)),
    _GREEN: ((_PEARL, _RED), (_YELLOW, _JET), (_JET, _LIME)),
    _PINK: ((_PEARL, _PURPLE), (_JET, _PEARL), (_YELLOW, _JET)),
    _TEAL: ((_PEARL, _PINK), (_YELLOW, _JET), (_JET, _PEARL), (_PEARL, _ORANGE)),
    _ORANGE: ((_PEARL, _JET), (_JET, _YELLOW), (_BLUE, _PEARL)),
    _PURPLE: ((_YELLOW, _PINK), (_LIME, _JET), (_PEARL, _SKY)),
    _SKY: ((_PEARL, _BLUE), (_BLUE, _PEARL), (_PINK, _PEARL)),
    _PEARL: ((_RED, _YELLOW), (_BLUE, _SKY), (_JET, _RED), (_PINK, _TEAL)),
    _JET: ((_YELLOW, _RED), (_PEARL, _PURPLE), (_LIME, _GREEN), (_PINK, _PEARL), (_SKY, _BLUE)),
}
_CLOTHS = tuple(_SCHEMES)
_SKINS = _colours("#f7d2b6 #eebb94 #d9a06f #bd8052 #96603a #70452b")
_HAIRS = _colours("#2c2433 #2c2433 #4d2c1e #7d4322 #c2501f #e0a93c #cfd0dc #a02257")
_IRISES = _colours("#6b3f1d #2f7fb8 #3c8a4f #8a5a1c")
_LIPS = _colours("#c2213d #a3253f #b5524a #7e2349")


def draw(seed: str, colours: tuple[RGB, ...], is_hood: bool) -> Parts:
    """A hood is a mask with no buns, plaits or tails."""
    pick = Choices(seed).among
    own = pick(_CLOTHS)
    cloth = colours[0] if colours else own
    suited = _SCHEMES[_nearest_cloth(cloth)]
    trim, second = suited[pick(range(60)) % len(suited)]  # always of 60, so that a colour changes no later choice
    trim, second = colours[1] if colours[1:] else trim, colours[2] if colours[2:] else second
    skin, hair = pick(_SKINS), pick(_HAIRS)
    (locks, strands), (costume, facing) = pick(stock.LOOSE_HAIR if is_hood else stock.HAIR), pick(stock.COSTUMES)
    (holes, lids), (opening, piping, shows_nose) = pick(stock.EYES), pick(stock.OPENINGS)
    lips, teeth, parting = pick(stock.MOUTHS)
    parts = [
        (locks, _inked(hair)),
        (strands, _line(mix(hair, WHITE if lightness(hair) < 0.45 else _INK, 0.3), 1)),
        (stock.BODY, _inked(skin)),
        (stock.NECK_SHADE, Paint((mix(skin, _INK, 0.25),))),
        (costume, _inked(cloth)),
        (facing, _inked(trim)),
        (pick(stock.CRESTS), _inked(trim)),
        (stock.HEAD, Paint((cloth,))),
        (stock.SHADE, Paint((mix(cloth, _INK, 0.2),))),
        (stock.SHINE, Paint((mix(cloth, WHITE, 0.5),))),
        (pick(stock.PANELS), Paint((second,))),
        (piping, _inked(trim, 0.7)),
        (opening, _inked(skin, 0.7)),
        (stock.HEAD, _line(_INK, 1.4)),
        (pick(stock.PATCHES), _inked(trim, 0.9)),
        (pick(stock.JEWELS), _inked(trim, 0.9)),
        (holes, _line(second if lightness(trim) < 0.3 else cloth, 3)),
        (holes, Paint((WHITE,))),
        (stock.IRISES, Paint((pick(_IRISES),))),
        (stock.PUPILS, Paint((_INK,))),
        (holes, _line(_INK, 0.9)),
        (lids, _line(_INK, 1.9)),
        (stock.NOSE, _line(mix(skin if shows_nose else cloth, _INK, 0.65), 1)),
        (lips, Paint((pick(_LIPS),), mix(skin, _INK, 0.6), 0.4)),
        (teeth, Paint((WHITE,))),
        (parting, _line(_INK, 0.7)),
    ]
    return [(moved(outline, 50, 0), paint) for outline, paint in parts if outline]


def _nearest_cloth(colour: RGB) -> RGB:
    return colour if colour in _SCHEMES else min(_CLOTHS, key=lambda cloth: math.dist(cloth, colour))


def _inked(colour: RGB, width: float = 1.2) -> Paint:
    return Paint((colour,), _INK, width)


def _line(colour: RGB, width: float) -> Paint:
    return Paint((), colour, width)
