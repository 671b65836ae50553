"""The two-sided sheet from which users read how far their printer shifts the back of a page."""

from pipeline.draw.marks import Face
from pipeline.draw.sketch import Sketch
from pipeline.draw.text.typeset import TextStyle
from pipeline.languages import CATALOGS
from rules_engine.core.messages import Language

_WORDS = CATALOGS["calibration"]
_REACH = 10  # mm each way


def calibration_pages(page: tuple[float, float], flip: str, language: Language) -> tuple[Face, Face]:
    """The cross and the rulers lie at the page's middle, the one point that any flip leaves in place."""
    front, back, say = Sketch(page), Sketch(page), language.say
    x, y = page[0] / 2, page[1] / 2
    arm = min(38, x - 8, y - 8)
    front.line([(x - arm, y), (x + arm, y)], "#000000", 0.3)
    front.line([(x, y - arm), (x, y + arm)], "#000000", 0.3)
    _instructions(front, say(_WORDS("front")), say(_WORDS("front_text", edge=_WORDS(flip))))
    bar = 100 if page[0] >= 115 else 50
    front.rect((x - bar / 2, page[1] - 26, bar, 3), "#000000")
    front.text(
        say(_WORDS("bar", length=bar)),
        (8, page[1] - 21, page[0] - 16, 12),
        TextStyle(10),
        align="center",
    )
    _instructions(back, say(_WORDS("back")), say(_WORDS("back_text")))
    ruler = 0.6 * arm
    for half in range(-2 * _REACH, 2 * _REACH + 1):
        at, tick = half / 2, 5 if half % 10 == 0 else 3 if half % 2 == 0 else 1.5
        back.line([(x + at, y - ruler), (x + at, y - ruler - tick)], "#000000", 0.1)
        back.line([(x - ruler, y + at), (x - ruler - tick, y + at)], "#000000", 0.1)
        if half % 10 == 0:
            back.text(f"{at:g}", (x + at - 3, y - ruler - 9, 6, 4), TextStyle(7), align="center", valign="middle")
            back.text(f"{at:g}", (x - ruler - 12, y + at - 2, 6, 4), TextStyle(7), align="right", valign="middle")
    back.text("X (mm)", (x + _REACH + 3, y - ruler - 5, 20, 5), TextStyle(9, weight=700), valign="middle")
    back.text("Y (mm)", (x - ruler - 14, y + _REACH + 3, 14, 5), TextStyle(9, weight=700), align="right")
    return front.face(), back.face()


def _instructions(sketch: Sketch, title: str, text: str) -> None:
    margin = min(25, sketch.width / 10)
    sketch.text(title, (margin, 10, sketch.width - 2 * margin, 9), TextStyle(18, weight=900))
    sketch.text(
        text, (margin, 20, sketch.width - 2 * margin, max(10, sketch.height / 2 - 58)), TextStyle(11, leading=1.3)
    )
