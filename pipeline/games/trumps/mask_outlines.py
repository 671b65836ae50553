"""The outlines of a masked wrestler. x runs from the middle of the face, and y from 0 at the top to 100."""

from pipeline.draw.art.geometry import both, circle, cut, flipped, placed, star, whole

HEAD = whole("M0 10C16 10 26 21 26 38C26 48 25 55 21 63C17 71 9 78 0 78")
SHADE = "M8 11C19 14 26 24 26 38C26 48 25 55 21 63C17 71 9 78 0 78C13 72 21 56 21 38C21 26 17 17 8 11Z"
SHINE = "M-21.5 27Q-18 17 -9 14Q-16 19 -21.5 27Z"
NOSE = "M-3.2 55Q0 57.6 3.2 55"

BODY = whole("M0 66L12 66L12.5 77C16 82 27 82 35 85C44 88 47 95 48 104L0 104")
NECK_SHADE = whole("M0 66L12 66L12.4 76Q7 83 0 83.5")
# The cloth, and its trim.
COSTUMES = (
    (whole("M0 95Q14 95 18 80.6L29 83.2Q28 96 35 104L0 104"), both("M18 80.6Q16.6 86 13 90L17 92Q21 88 22 81.6Z")),
    (
        whole("M0 84Q8 84 12.5 77C16 82 27 82 35 85C44 88 47 95 48 104L0 104"),
        both("M24 82L31 83.7Q29 94 33 104L26 104Q22 94 24 82Z"),
    ),
    (
        whole("M0 97Q11 93 14 78.5C19 82 27 82 35 85L35 104L0 104"),
        both("M24 84Q34 78 46 79L43 83L52 85L47 89L53 94L47 95L50 102Q30 100 24 84Z"),
    ),
    (
        whole("M0 100L14 79C22 81 30 81 37 84C46 88 49 95 51 104L0 104"),
        both("M1.5 99L14 78L31 68L28 81L33 84Q20 96 1.5 99Z"),
    ),
    (
        whole("M0 80L12.5 77C14 79 16 80 18 80.6Q20 96 32 104L0 104"),
        both("M26 83C36 78 49 85 50 98Q33 99 26 83Z"),
    ),
)

_PLAIT = "".join(placed(whole("M0 -7C7 -5 7 3 0 8"), x, y) for x, y in ((32, 81), (32, 71), (31, 61), (28, 51)))
# Behind the head: the hair, and the strands drawn on it.
HAIR = (
    (
        whole("M0 22L24 24C33 36 29 46 35 56C41 66 35 72 42 82Q30 91 0 88"),
        both("M29 52C35 64 29 70 35 80M24 64Q24 74 28 81"),
    ),
    (whole("M0 24L24 26C33 38 36 58 33 70Q24 77 0 73"), both("M29 46Q32 58 29 68")),
    (
        whole("M0 2Q10 -1 16 5Q27 3 30 13Q40 16 37 27Q45 34 39 43Q43 54 34 58Q33 69 22 67L0 67"),
        both("M29 20Q34 23 32 29M33 37Q37 42 32 47M29 53Q30 59 25 61"),
    ),
    (both(circle(24, 16, 11.5)), both("M20 9Q30 7 32 17M25 13Q28 14 28 19")),
    (
        "M-2 13C0 -2 24 -2 33 10C42 23 33 36 39 48Q42 55 47 58Q36 60 33 54Q33 64 37 70C20 62 24 40 20 24Z",
        "M9 7C24 2 32 14 31 28M32 36Q31 44 35 51",
    ),
    (both(_PLAIT), both("M30 58L33 63M31 68L34 73")),
    (
        both("M19 21C28 8 44 15 43 33C42 45 42 52 48 60Q40 60 37 55Q37 64 39 69C27 61 31 44 25 34Z"),
        both("M29 20Q39 21 37 36Q36 44 37 49"),
    ),
    (
        whole("M0 20L22 20L37 21L30 30L42 37L32 43L42 54L31 55L37 69L26 66L27 79L0 74"),
        both("M28 36L34 38M27 49L34 52M25 60L30 63"),
    ),
    ("", ""),
)
# With no buns, plaits or tails. There are as many, so that a seed's other choices are the same.
LOOSE_HAIR = tuple(HAIR[index] for index in (0, 1, 2, 2, 8, 7, 7, 7, 8))

# What stands out from the hood.
CRESTS = (
    both("M12 15C22 14 28 10 28 1C38 11 35 24 24 29Z"),
    both("M8 13Q15 4 26 1.5Q30 14 24.5 28Z"),
    both("M23 44C24 28 31 16 45 9Q45 18 39 23L44 23Q42 31 35 34L39 36Q34 44 23 48Z"),
    whole("M0 0.8L5.5 8L13 2.5L15 11.5L24 8L22 24L0 24"),
    whole("M0 0.8Q6 5 7 14L0 14"),
    both("M22 34L39 28L33 38L41 42L31 47L35 56L21 54Z"),
    "",
    "",
)


def _panels(*windows: str) -> str:
    return both("".join(cut(HEAD, window) for window in windows))


# The second cloth of the hood.
PANELS = (
    flipped(cut(HEAD, "M0 0L40 0L40 90L0 90Z")),
    whole("M0 10Q6 10 10 11.4Q4 26 4.5 58L0 58"),
    _panels("M0 52L40 44L40 90L0 90Z"),
    _panels("M0 40L5 0L14 0Z", "M0 40L25 0L40 4Z", "M0 44L40 62L40 80Z"),
    _panels("M0 0L40 0L40 12L0 36Z"),
    _panels("M15 18L40 12L40 26Z", "M11 55L40 48L40 58Z", "M12 61L40 63L36 76Z"),
    _panels("M9 0L15 0L15 90L9 90Z"),
    "",
)

# The appliqué around the eyes.
PATCHES = (
    both("M2 47C2 38 7 35 9 28Q12 31 12 34Q17 29 16 21Q21 26 20 33Q24 31 25 26C28 40 24 53 13 53Q5 53 2 47Z"),
    whole("M0 41Q12 31 30 24Q30 31 25 35L29 36Q28 42 23 44L26 46Q20 54 11 53Q4 52 0 47"),
    both("M2 47C3 36 14 31 24 23C27 38 25 53 13 53Q5 53 2 47Z"),
    both("M1.5 44L7 37L8 30L14 34L24 27L22 38L28 43L21 48L21 58L13 52L6 54L6 49Z"),
    whole("M0 40C6 30 20 24 25 29C28 34 25 42 22 46C26 52 21 61 16 59Q7 55 0 47"),
    whole("M0 39L25.6 31L26 44L20 51L7 52L0 47"),
    both("M1.5 45L14 26L25 42L15 63Z"),
    whole("M0 40Q7 37 10 30Q15 34 27 28Q23 38 26 48Q19 49 16 59Q12 51 0 49"),
    both("M2 45C2 31 24 29 24 43Q24 49 19 52L18 60L14.5 53L11 58L9 52Q2 50 2 45Z"),
)

# The hole, and the upper lid.
EYES = tuple(
    (both(hole), both(lid))
    for hole, lid in (
        ("M5.5 46Q10 38 20 39.5Q19 49.5 5.5 46Z", "M5.5 46Q10 38 20 39.5L21.6 38"),
        ("M5.5 45.5L20 38.5Q20 50 5.5 46.5Z", "M5 45.2L21 38.2"),
        ("M5.5 45C7 38 17 37 19.5 43C17 49 9 49 5.5 45Z", "M5.5 45C7 38 17 37 19.5 43L21.4 41.6"),
        ("M5.5 43.5L19.8 40.5L18 47L8 47.6Z", "M5 43.4L20.6 40.2"),
    )
)
IRISES, PUPILS = both(circle(12.4, 43.9, 2.9)), both(placed(star(8, 1.5), 12.4, 43.9))

# On the brow.
JEWELS = tuple(
    placed(outline, 0, 24)
    for outline in (
        star(5, 9, 3.9),
        whole("M0 -10L6 0L0 10"),
        "M4 -10L-6 2L-1 2L-3 11L6 -2L1 -2Z",
        whole("M0 -3C3 -10 12 -5 6 2Q3 5 0 8"),
        "M0 -11C1 -5 7 -3 6 3Q5 8 0 9Q-6 8 -6 2Q-6 -1 -4 -4Q-3 -1 -2 -1Q-3 -6 0 -11Z",
        whole("M0 1Q6 0 6 -7C12 1 6 8 0 8"),
        star(8, 8.5, 4.6),
        whole("M0 -8L3.5 -1L8 -5L6.5 6L0 6"),
        whole("M0 -3L8 -8L8 -4L0 1") + whole("M0 4L6 0L6 4L0 8"),
        star(4, 10, 3),
    )
)

_JAW = "C12 75.4 6 78 0 78"
# The opening for the mouth and chin, its piping, and whether the nose is in it.
OPENINGS = tuple(
    (whole(opening), whole(piping), shows_nose)
    for opening, piping, shows_nose in (
        (f"M0 59.5C9 59.5 15 62 16.5 70{_JAW}", f"M0 57.4C11 57.4 17 60 18.6 67.2{_JAW}", False),
        (f"M0 51Q4 52 7 56Q16 58 18 68{_JAW}", f"M0 48.5Q6 50 8 53.8Q18 56 20 65{_JAW}", True),
        ("M0 60.5L13 58L10 75.4Q5 78 0 78", "M0 58.2L16.4 54.8L12.6 73.8Q6 78 0 78", False),
        ("M0 59L11 62L12 74.2Q6 78 0 78", "M0 56.6L13 60L19 56L14.6 72Q7 78 0 78", False),
        (f"M0 51L6 57L14 59L15 71.5{_JAW}", f"M0 48L7 55L21 56L17.4 69{_JAW}", True),
    )
)
# The lips, the teeth, and the line between closed lips.
MOUTHS = (
    (whole("M0 64.2Q2.5 62.8 7 65.8Q4 69.2 0 69.2"), "", "M-7 65.8Q0 66.8 7 65.8"),
    (whole("M0 63.8Q3 63 7.6 63.8Q5.4 70 0 70"), whole("M0 65.1L5.8 64.7Q4 67.6 0 67.6"), ""),
    ("M-7 66Q-2 63.4 0 64.2Q3 63 7.6 63.6Q5 69.2 0 69.2Q-4 69.2 -7 66Z", "", "M-7 66Q2 67.6 7.6 63.6"),
    (whole("M0 64Q3 62.8 6.4 66.8Q3.5 69 0 69"), "", "M-6.8 67Q0 65.2 6.8 67"),
)
