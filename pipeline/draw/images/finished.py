"""Pictures of finished cards, as other programs save them: some bring their own bleed, and some lie on their side."""

import math

from pipeline.pdf import MM

Pair = tuple[float, float]
_USUAL_BLEEDS = (2, 3, 3.048, 3.175, 5)  # mm; 3.048 is 36 pixels at 300 dpi
_USUAL_DPI = (300, 600, 150, 1200, 96, 72)


def shape_gap(one: Pair, other: Pair) -> float:
    """How far two shapes differ: 0 if they are alike, and 0.1 if one is about a tenth wider."""
    return abs(math.log(one[0] * other[1] / (one[1] * other[0])))


def own_bleed(picture: Pair, card: Pair) -> float:
    """The bleed that a picture of so many pixels seems to have, in points as the card's size is. 0 for none.

    Its size shows that, if it was saved at a usual resolution; and else its shape, unless the card is square.
    """
    is_square = shape_gap(card, (1, 1)) < 0.05
    if shape_gap(picture, card) < 0.005 and not is_square:
        return 0
    for dpi in _USUAL_DPI:
        across, down = ((pixels * 72 / dpi - side) / 2 / MM for pixels, side in zip(picture, card, strict=True))
        is_usual = any(max(abs(across - each), abs(down - each)) < 0.06 for each in _USUAL_BLEEDS)
        # A template for 63 × 88 mm is often used for poker cards, and the other way round.
        if is_usual or (not is_square and 2.4 < across < 3.7 and abs(across - down) < 0.3):
            return min(across, down) * MM
    if is_square or picture[0] == picture[1]:
        return 0
    bleed = (picture[0] * card[1] - picture[1] * card[0]) / (2 * (picture[1] - picture[0]))
    return bleed if 2.9 < bleed / MM < 3.3 else 0


def lies_on_its_side(picture: Pair, card: Pair, within: float) -> bool:
    """Whether it has the card's shape only when turned, to `within` a `shape_gap`."""
    turned = picture[1], picture[0]
    return shape_gap(picture, card) > 0.2 and (shape_gap(turned, card) < within or own_bleed(turned, card) > 0)
