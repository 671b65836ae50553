"""Icons as marks: in a box of their own, or in a line of text."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from pipeline.draw.art.icons import Icon
from pipeline.draw.colour import read_colour
from pipeline.draw.errors import Flaw
from pipeline.draw.images.choice import PictureChoice, Tint
from pipeline.draw.images.picture import PictureMark
from pipeline.draw.marks import Mark
from pipeline.draw.pen import Frame, Paint, Pen
from pipeline.draw.text.markup import ICON_WIDTH, Markup
from pipeline.pdf import RGB, Rect

PlacePicture = Callable[[PictureChoice, Rect, Frame, str], PictureMark]  # the last is its fit
_SIDE = 0.92  # ems, of the square that a line of text gives an icon


def markup_for(icons: Mapping[str, Icon]) -> Markup:
    """Reads text that may hold these icons, by their names in brackets or by the strings that they replace."""
    typed = {string: name for name, icon in icons.items() for string in icon.replaces}
    widths = {name: ICON_WIDTH + _SIDE * (icon.size - 1) for name, icon in icons.items() if icon.size != 1}
    return Markup(icons, typed, widths)


def in_line(icon: Icon, square: Rect) -> Rect:
    """The icon's place, from the usual square in a line of text. It grows about its middle."""
    left, bottom, right, top = square
    grown, raised = (right - left) * (icon.size - 1) / 2, (right - left) / _SIDE * icon.baseline
    return left - grown, bottom - grown + raised, right + grown, top + grown + raised


def icon_mark(
    icon: Icon, rect: Rect, pen: Pen, frame: Frame, place: PlacePicture, around: RGB, asked: RGB | None = None
) -> Mark:
    """Draw an icon in the colour `asked` for, or else its own `fill`, or else that of the text `around` it."""
    asked = asked or (read_colour(icon.fill) if icon.fill else None)
    colour = pen.ink(asked or around)
    if icon.picture is None:
        return pen.drawing([(icon.path, Paint((colour,)))], (icon.view, icon.view), rect, frame, is_icon=True)
    choice = PictureChoice(icon.picture, icon.layer, Tint(colour, bool(asked)), is_trimmed=bool(icon.layer))
    mark = place(choice, rect, frame, "contain")
    if icon.fill and not mark.source.is_tinted:
        message = f"{icon.picture.name} is no SVG of one colour, so it keeps its own colours."
        hint = "remove its fill under [icons], or use an SVG that paints those parts with currentColor"
        return replace(mark, flaws=(*mark.flaws, Flaw("svg-feature", message, hint)))
    return mark
