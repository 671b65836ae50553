"""The printed tuck box."""

from math import ceil

from pipeline.build.options import Options
from pipeline.diagnostics import Report, plural
from pipeline.draw.fonts import Fonts
from pipeline.draw.marks import Face
from pipeline.draw.sketch import INK, Sketch
from pipeline.draw.typeset import Type
from pipeline.pdf import MM
from pipeline.press.tuckbox import EASE, TuckBox

_LEGEND = 12  # mm under the net
_MOST_BOXES = 20


def box_page(back: Face, count: int, title: str, byline: str, options: Options, fonts: Fonts, report: Report) -> Face:
    card = (back.width / MM, back.height / MM)
    box, page, boxes = _choose(card, count, options, report)
    sketch = Sketch(page, fonts)
    left, top = (page[0] - box.size[0]) / 2, (page[1] - box.size[1] - _LEGEND) / 2
    panels = {name: (left + x, top + y, width, height) for name, (x, y, width, height) in box.panels.items()}
    ground, ink = ("", INK) if options.ink_saver else (INK, "#ffffff")
    for name, (x, y, width, height) in panels.items():
        sketch.rect((x, y, width, height), ground)
        if name in ("front", "back"):
            sketch.inset(back, x + EASE / 2, y + EASE / 2, card[0], EASE / 2)
            continue
        is_side = name in ("left", "right")
        length, depth = (height, width) if is_side else (width, height)
        band = (x + (width - length) / 2 + 4, y + (height - depth) / 2 + 0.6, length - 8, depth - 1.2)
        words = (
            title
            if name != "bottom"
            else " · ".join(filter(None, (plural(ceil(count / boxes), "card") if boxes == 1 else "", byline)))
        )
        style = Type(20, 5, weight=900) if name != "bottom" else Type(8, 5)
        sketch.text(words, band, style, ink, "center", "middle", {"left": 90, "right": -90, "top": 180}.get(name, 0))
    sketch.text(
        "glue",
        (left + box.glue / 2 - 10, top + box.size[1] / 2 - 2, 20, 4),
        Type(7),
        "#777777",
        "center",
        "middle",
        -90,
    )
    for line in box.folds():
        sketch.line([(left + x, top + y) for x, y in line], "#999999", 0.15, (1.5, 1))
    sketch.line([(left + x, top + y) for x, y in box.cut()], "#000000")
    legend = (
        f"Print at 100% on card. Cut the solid line, fold the dashed ones, and glue the tab inside the far side. "
        f"Inside: {box.width:.1f} × {box.height:.1f} × {box.depth:.1f} mm, "
        f"for {plural(ceil(count / boxes), 'card')} of {options.thickness:g} mm."
    )
    sketch.text(legend, (left, top + box.size[1] + 3, box.size[0], _LEGEND - 3), Type(8), "#555555", "center")
    return sketch.face()


def _choose(
    card: tuple[float, float], count: int, options: Options, report: Report
) -> tuple[TuckBox, tuple[float, float], int]:
    """The box, its page, and how many such boxes the deck needs for each to fit the paper."""
    upright = (min(options.paper), max(options.paper))
    for boxes in range(1, _MOST_BOXES + 1):
        box = TuckBox.holding(card, ceil(count / boxes), options.thickness)
        for page in (upright, upright[::-1]):
            if box.size[0] <= page[0] - 2 * options.margin and box.size[1] + _LEGEND <= page[1] - 2 * options.margin:
                if boxes > 1:
                    message = f"One box for {count} cards will not fit the paper. This one holds {ceil(count / boxes)}."
                    report.warning("box-size", message, f"print it {boxes} times, or use a larger --paper")
                return box, page, boxes
    box = TuckBox.holding(card, min(count, 200), options.thickness)
    page = (box.size[0] + 2 * options.margin, box.size[1] + _LEGEND + 2 * options.margin)
    message = f"The box for {min(count, 200)} cards needs a page of {page[0]:.0f} × {page[1]:.0f} mm."
    report.warning("box-size", message, "print it on larger paper, at 100%")
    return box, page, ceil(count / 200)
