"""The outlines of an emblem, about the middle of its shield. They reach at most 49 from it."""

from pipeline.draw.art.geometry import around, both, circle, placed, polygon, star, whole

SHIELDS = (
    whole("M0 -28L27 -28L27 0C27 17 14 28 0 35"),
    whole("M0 -32Q12 -24 28 -26C30 4 24 24 0 35"),
    whole("M0 -30C16.6 -30 30 -16.6 30 0C30 16.6 16.6 30 0 30"),
    star(6, 33),
    whole("M0 -35Q20 -20 34 0Q20 20 0 35"),
    whole("M0 -29L19 -29Q20 -21 27 -20L27 14Q27 27 10 28Q3 29 0 35"),
    placed(star(8, 32), turn=22.5),
    whole("M0 -29L26 -29L26 20L0 35"),
    whole("M0 -33Q15 -33 17 -17Q33 -15 33 0Q33 15 17 17Q15 33 0 33"),
)


def _window(x: float, y: float, width: float, height: float, turn: float = 0) -> str:
    return placed(polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)]), turn=turn)


# The parts of the field that take the second colour.
DIVISIONS = (
    (_window(0, -50, 50, 100),),
    (_window(0, -50, 50, 50), _window(-50, 0, 50, 50)),
    (_window(-50, 0, 100, 50, 40),),
    (_window(0, 0, 50, 50, 45), _window(0, 0, 50, 50, 225)),
    (placed(_window(0, 0, 70, 70, 45), 0, -12),),
    tuple(placed("M0 0L0 -60L30 -52Z", turn=60 * step + 15) for step in range(6)),
    tuple(_window(x, -50, 8, 100) for x in (-20, -4, 12)),
    tuple(_window(-50, y, 100, 9) for y in (-18, 0, 18)),
    (_window(-50, -8, 100, 16, -45), _window(-50, -8, 100, 16, 45)),
)

_WAVE = "M-16 -1Q-8 -8 0 -2Q8 4 16 -3L16 3Q8 10 0 4Q-8 -2 -16 5Z"
# The figure on the shield, and the detail on it.
CHARGES = (
    (placed(star(5, 19, 8), 0, 1), placed(around("M0 0L0 -19L4.7 -6.5Z", 5), 0, 1)),
    (star(4, 20, 6, 13, 6), around("M0 0L0 -20L2.3 -5.5Z", 4)),
    (star(12, 18.5, 11.5), circle(0, 0, 7.5)),
    ("M3 -17C-20 -17 -22 14 -1 17Q11 18 16 8C0 14 -10 -6 3 -17Z" + placed(star(5, 7, 3), 9, -4), ""),
    (
        whole("M0 -16L3 -16L3 -11L7 -11L7 -16L13 -16L13 -6L9 -3L10 12L13 13L13 17L0 17"),
        whole("M0 4Q4 5 4 10L4 17L0 17") + whole("M0 -6L1.5 -6L1.5 0L0 0"),
    ),
    (whole("M0 -16L7 -2L17 -11L13 13L0 13"), whole("M0 7L14 7L13 13L0 13")),
    ("M7 -19L-13 3L-2 3L-6 20L13 -4L2 -4Z", ""),
    ("M-18 13L-5 -15L3 1L8 -6L18 13Z", "M-5 -15L10 13L-1 13L-6 1L-3 -3Z"),
    (whole("M0 -19L9 -7L5 -7L13 3L8 3L16 12L3 12L3 18L0 18"), "M0 -19L9 -7L5 -7L13 3L8 3L16 12L0 12Z"),
    ("".join(placed(_WAVE, 0, y) for y in (-11, -1, 9)), placed(_WAVE, 0, -1)),
    (star(8, 18, 18, 13, 13, 13, 18), circle(0, 0, 6)),
    (
        "M1 -20C2 -9 14 -6 13 6Q11 17 0 18Q-13 17 -13 5Q-13 -3 -8 -8Q-7 -2 -4 -1Q-6 -12 1 -20Z",
        whole("M0 1C3 6 7 8 6 12Q5 17 0 17"),
    ),
    (whole("M0 -13L10 -13L18 -4L0 18"), whole("M0 -13L7 -4L0 18")),
    (
        whole("M0 -16Q4 -16 3.5 -8Q11 -10 19 -16Q19 -8 15 -5L16 -2L11 1L11 4L4 5L9 16L3 14L0 19"),
        whole("M0 -6L3 0L0 9"),
    ),
    (around(whole("M0 0C7 -5 10 -13 0 -19"), 6), circle(0, 0, 4.5)),
    (
        whole("M0 -20Q9 -11 3.5 2C7 -11 20 -9 17 2Q15 7 11 6Q13 -1 7 5L7 9L4 9Q5 12 9 14Q5 16 3 13L0 19"),
        whole("M0 5L7 5L7 9L0 9"),
    ),
    (whole("M0 -16L12 -16Q12 -5 3 0Q12 5 12 16L0 16"), whole("M0 6Q7 9 8 16L0 16") + whole("M0 -9L7 -9L0 -2")),
    (
        "M0 -18Q10 -18 10 -8Q10 -2 3 1L3 7L10 7L10 11L3 11L3 14L8 14L8 18L-3 18L-3 1Q-10 -2 -10 -8Q-10 -18 0 -18Z",
        circle(0, -9, 4),
    ),
)

_LEAF = whole("M0 0Q6 -6 0 -15")
_SPEAR = "M-1.4 56L-1.4 -42L-5 -42L0 -59L5 -42L1.4 -42L1.4 56Z"
_FLAG = "M0 -54L17 -50L11 -44L19 -37L0 -34Z"
# Behind the shield: what is of metal, and what is of cloth before it.
SUPPORTERS = (
    (
        both("M20 -14Q36 -18 48 -32Q50 -19 43 -12L48 -12Q47 -3 40 1L45 3Q42 11 34 12L38 16Q31 22 20 20Z"),
        both("M20 -8Q32 -10 39 -16Q39 -8 34 -4L37 -1Q35 5 30 6L32 10Q27 14 20 13Z"),
    ),
    (
        both(
            "".join(
                placed(placed(_LEAF, 35, 0, turn=lean), turn=turn) for turn in range(-22, 80, 19) for lean in (42, -8)
            )
        ),
        "",
    ),
    (placed(star(8, 44, 29), turn=22.5), star(8, 48, 28)),
    (both(placed(_SPEAR, turn=45)), ""),
    (star(20, 45, 39), circle(0, 0, 36.5)),
    (both(placed("M-1.4 -57L1.4 -57L1.4 56L-1.4 56Z", turn=38)), both(placed(_FLAG, turn=38))),
    (
        both("M20 -15L49 -15L45 -7L20 -7ZM20 -4L45 -4L41 4L20 4ZM20 7L40 7L36 15L20 15Z"),
        "",
    ),
)

# Above the shield.
CRESTS = (
    whole("M0 -48L6 -39L15 -45L12 -27L0 -27"),
    placed(star(5, 9, 4), 0, -39.5) + both(placed(star(5, 5.5, 2.4), 15, -37)),
    "".join(placed(_LEAF, 0, -27, 1.4, turn) for turn in (-42, 42, 0)),
    whole("M0 -44L3 -44L3 -39L8 -39L8 -44L14 -44L12 -27L0 -27"),
    "",
)

# Below it: a ribbon's tails, and its band.
RIBBONS = (
    (both("M20 27L40 25L36 32L42 38L22 39Z"), whole("M0 35Q15 35 28 29L30 39Q16 45 0 45")),
    (both("M4 24L17 20L26 43L17 41L13 48Z"), ""),
    ("", ""),
)
RIBBON_STUDS = placed(star(4, 3.4, 1.4), 0, 40) + both(placed(star(4, 2.6, 1.1), 13, 38.8))
