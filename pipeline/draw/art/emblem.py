"""A heraldic badge for a card that has no picture. `colours` are its field, its metal and its second field.

Light metal within a dark outline lets it stand on any ground.
"""

from functools import cache

from pipeline.draw.art import emblem_outlines as stock
from pipeline.draw.art.choices import Choices, Parts
from pipeline.draw.art.geometry import cut, moved
from pipeline.draw.colour import WHITE, lightness, mix, read_colour
from pipeline.draw.pen import Paint
from pipeline.pdf import RGB

_INK, _GOLD, _SILVER = map(read_colour, ("#191c2b", "#f3c34f", "#eef1f6"))
_FIELDS = tuple(map(read_colour, ("#b52a35", "#1a66ad", "#1f7d55", "#6a3da6", "#c85a17", "#0f7f89", "#a32667")))


def draw(seed: str, colours: tuple[RGB, ...]) -> Parts:
    pick = Choices(seed).among
    own, metal = pick(_FIELDS), pick((_GOLD, _GOLD, _SILVER))
    field = colours[0] if colours else own
    metal = colours[1] if colours[1:] else metal
    second = pick((mix(field, _INK, 0.45), mix(field, _INK, 0.75), mix(field, WHITE, 0.25)))
    second = colours[2] if colours[2:] else second
    figure = pick((metal, WHITE)) if lightness(field) < 0.75 else pick((metal, mix(field, _INK, 0.6)))
    shield, (charge, detail) = pick(stock.SHIELDS), pick(stock.CHARGES)
    (metalwork, cloth), (tails, band) = pick(stock.SUPPORTERS), pick(stock.RIBBONS)
    parts = [
        (metalwork, _inked(metal)),
        (cloth, _inked(mix(field, WHITE, 0.15))),
        (pick(stock.CRESTS), _inked(metal)),
        (tails, _inked(mix(field, _INK, 0.2))),
        (shield, Paint((field,), _INK, 6.4)),
        (_divided(shield, pick(stock.DIVISIONS)), Paint((second,))),
        (shield, Paint((), metal, 4)),
        (moved(shield, 0, 0, 0.925), Paint((), _INK, 0.9)),
        (charge, Paint((figure,), _INK, 2.4)),
        (charge, Paint((figure,))),
        (detail, Paint((mix(metal, field, 0.45) if figure == metal else mix(metal, field, 0.15),))),
        (band, _inked(field)),
        (stock.RIBBON_STUDS if band else "", Paint((metal,))),
    ]
    return [(moved(outline, 50, 50), paint) for outline, paint in parts if outline]


@cache
def _divided(shield: str, windows: tuple[str, ...]) -> str:
    return "".join(cut(shield, window) for window in windows)


def _inked(colour: RGB) -> Paint:
    return Paint((colour,), _INK, 1.2)
