"""Placing a typeset block in its box as a mark, and checking it for overflow, missing glyphs and the safe zone."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import NamedTuple

from pipeline.diagnostics import and_list, quote
from pipeline.draw.caches import Memo
from pipeline.draw.colour import operands
from pipeline.draw.errors import Flaw
from pipeline.draw.marks import Mark
from pipeline.draw.pen import Frame, Pen
from pipeline.draw.text.embed import use_font
from pipeline.draw.text.font import Font, Glyph
from pipeline.draw.text.justify import justified
from pipeline.draw.text.typeset import ASCENT, DESCENT, TextBlock
from pipeline.pdf import MM, RGB, Content, PieceOutline, Rect, pdf_text

_LEEWAY = 0.03  # mm: the shops ask for an eighth of an inch, which is a little under 3.2
_ALIGNED = {"left": 0, "center": 0.5, "right": 1}
_two_places: Memo[float, str] = Memo("{:.2f}".format)  # sizes and baselines repeat, and writing a float is slow


@dataclass(slots=True, eq=False)
class TextMark(Mark):
    """A block of text. `texts` lists what it shows of each font, for embedding."""

    kind = "text"
    colour: RGB = (0, 0, 0)
    texts: tuple[tuple[Font, str | list[Glyph]], ...] = ()
    size: float = 0  # in points, once it has shrunk to fit
    full_size: float = 0

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """A deck's marks are nearly all texts, and the usual pickle of slots takes three times as long."""
        return TextMark, _fields_of(self)

    def paint(self, content: Content, bleed: float) -> None:
        for font, text in self.texts:
            used = content.document.glyphs[font.name] if font.name in content.names else use_font(content, font)
            if isinstance(text, str):
                used.characters.update(text)
            else:
                used.shaped.update((glyph.number, glyph.text) for glyph in text)
        if self.resources:
            self.declare(content)
        if separate := content.document.separate:
            inks, light = " ".join(f"{ink:.3f}" for ink in separate(self.colour)), operands(self.colour)
            content.code.append(self.code.replace(f"{light} rg {light} RG", f"{inks} k {inks} K"))
        else:
            content.code.append(self.code)


_fields_of = attrgetter(*(each.name for each in fields(TextMark)))


class TextPlacement(NamedTuple):
    colour: RGB
    align: str = "start"  # the side on which the text's own script starts
    valign: str = "top"
    outline: RGB | None = None
    outline_width: float = 0  # points, outside the letters


class TextPlacer:
    """Turns blocks into marks, in one box. `icon` draws an inline icon, given its name and its square."""

    def __init__(
        self, placement: TextPlacement, rect: Rect, pen: Pen, frame: Frame, icon: Callable[[str, Rect], list[Mark]]
    ) -> None:
        self.placement, self.rect, self._frame, self._icon = placement, rect, frame, icon
        self._colour = pen.ink(placement.colour)
        if pen.ink_saver:  # which darkens the letters themselves
            self.placement = placement._replace(outline=None)
        (start, self._resources), rgb = frame.start(), operands(self._colour)
        self._start = f"{start}{rgb} rg {rgb} RG BT"

    def place(self, block: TextBlock) -> tuple[list[Mark], TextMark]:
        """Return the marks of the outline and of the inline icons, and then the mark of the text."""
        (left, bottom, right, top), (_, align, valign, outline, outline_width) = self.rect, self.placement
        size, step = block.size, block.size * block.leading
        baseline = top - ASCENT * size
        if valign != "top":
            below = (len(block.lines) - 1) * step
            lowest = bottom + DESCENT * size + below
            middle = (top + bottom + below - block.cap_height * size) / 2  # by the capitals, as the eye judges it
            if valign == "bottom":
                baseline = lowest
            elif lowest < baseline > middle:  # never past the box
                baseline = middle if middle > lowest else lowest
        _, _, _, kerned, spacing = block.lettering
        code, share = [self._start], _ALIGNED.get(align)
        icons: list[Mark] = []
        texts: list[tuple[Font, str | list[Glyph]]] = []
        least, most, y, font = right, left, baseline, None
        for runs, ems, right_to_left, is_last in block.lines:
            if align == "justify" and not is_last:
                if (spread := justified(runs, (right - left) / size - ems, block.lettering)) is not runs:
                    runs, ems = spread, (right - left) / size
            x = left + (right_to_left if share is None else share) * (right - left - ems * size)
            least = x if x < least else least
            for font_style, text, width, glyphs in runs:
                if font_style is None:
                    pad = (width - 0.92) / 2 * size
                    icons += self._icon(text, (x + pad, y - 0.14 * size, x + pad + 0.92 * size, y + 0.78 * size))
                else:
                    if font_style.font is not font:
                        font = font_style.font
                        code.append(f"/{font.name} {_two_places[size]} Tf")
                    shown = font.show_shaped(glyphs, size) if glyphs else font.show(text, kerned)
                    if spacing and not glyphs:
                        shown = f"{spacing * size:.3f} Tc {shown} 0 Tc"
                    if glyphs and not right_to_left:  # shaping reorders and merges letters, which would spoil a search
                        shown = f"/Span << /ActualText {pdf_text(text)} >> BDC {shown} EMC"
                    if font_style.fake_bold:
                        shown = f"2 Tr {size / 32:.2f} w {shown} 0 Tr"
                    code.append(f"1 0 {'0.2' if font_style.fake_italic else '0'} 1 {x:.2f} {_two_places[y]} Tm {shown}")
                    texts.append((font, glyphs or text))
                x += width * size
            most, y = x if x > most else most, y - step
        code.append("ET Q")
        frame, shown_texts = self._frame, tuple(texts)
        bounds = frame.bounds((least, y + step - DESCENT * size, most, baseline + ASCENT * size))
        if outline:
            icons.insert(0, _outline(code[1:], outline, outline_width, frame, bounds, shown_texts))
        return icons, TextMark(" ".join(code), bounds, frame.origin, self._resources, (), self._colour, shown_texts)


def _outline(
    code: list[str],
    colour: RGB,
    width: float,
    frame: Frame,
    bounds: Rect,
    texts: tuple[tuple[Font, str | list[Glyph]], ...],
) -> TextMark:
    """The same glyphs, stroked beneath the text, so that the stroke takes nothing from the letters.

    Its blank ActualText keeps a search from finding each word twice. Its size is a hair larger, or PDFium would take
    the text itself for a repeat, and find nothing.
    """
    (start, resources), rgb = frame.start(), operands(colour)
    shown = re.sub(r"2 Tr [\d.]+ w | 0 Tr|/Span << /ActualText <\w*> >> BDC | EMC", "", " ".join(code[:-1]))
    shown = re.sub(r"([\d.]+) Tf", lambda size: f"{float(size[1]) + 0.0001:.4f} Tf", shown)
    stroked = (
        f"{start}{rgb} rg {rgb} RG {2 * width:.2f} w 1 j 1 J /Span << /ActualText ( ) >> BDC BT 1 Tr {shown} ET EMC Q"
    )
    return TextMark(stroked, bounds, frame.origin, resources, (), colour, texts)


def preflight(
    text: str, block: TextBlock, bounds: Rect, pen: Pen, label: Callable[[], tuple[str | None, str]]
) -> tuple[Flaw, ...]:
    """Find what would print badly. `label` gives the column that the text came from, and the name of its element."""
    is_near_the_cut = _is_near_the_cut(bounds, pen)
    if not (block.overflows or block.cut_word or block.missing or is_near_the_cut):
        return ()
    field, key = label()
    flaws = []
    if block.overflows:
        message = f"The {field or 'text'} {quote(text, 40)} does not fit its box, even at {block.size:.3g} pt."
        more = "more lines or a wider box" if block.is_out_of_lines else "a larger box"
        flaws.append(Flaw("text-overflow", message, f"shorten it, or give {more} to {key}", field))
    elif block.cut_word:
        message = (
            f"{quote(block.cut_word, 40)} is wider than its box, even at {block.size:.3g} pt, so it is cut in two."
        )
        hint = f"put a hyphen or a soft hyphen (U+00AD) where it may break, or give a wider box to {key}"
        flaws.append(Flaw("broken-word", message, hint, field, block.cut_word))
    if block.missing:
        named = [
            f"{char} (U+{ord(char):04X} {unicodedata.name(char, 'unnamed').lower()})" for char in sorted(block.missing)
        ]
        is_private = any(unicodedata.category(char) == "Co" for char in block.missing)  # no installed font is asked
        hint = "put its font" if is_private else "install a font that has it, not in colour; or put one"
        hint += (
            " in the deck's folder, "
            'and write fallback = ["FILE"] under [fonts] in a layout of your own, which may extend a bundled one'
        )
        if emoji := [char for char in sorted(block.missing) if unicodedata.category(char) == "So"]:
            hint += f'. Or have an icon stand for it there: "{emoji[0]}" = {{ icon = "star" }} under [icons]'
        message = f"No font has {and_list(named)}, so an empty box prints."
        flaws.append(Flaw("missing-glyph", message, hint, field, min(block.missing)))
    if is_near_the_cut:
        message = f"The {field or 'text'} comes within {pen.safe:.2g} mm of the cut, where a blade may take it."
        hint = f"keep the box of {key} at least {pen.safe:.2g} mm inside the cut"
        flaws.append(Flaw("outside-safe-zone", message, hint, field))
    return tuple(flaws)


def _is_near_the_cut(bounds: Rect, pen: Pen) -> bool:
    safe = (pen.safe - _LEEWAY) * MM
    if pen.cut != "rectangle":
        return PieceOutline(pen.cut, pen.width, pen.height).clearance(bounds) < safe
    return bounds[0] < safe or bounds[1] < safe or bounds[2] > pen.width - safe or bounds[3] > pen.height - safe
