"""Fonts made on the spot, in which every character is a solid block."""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen


def block_font(path, characters):
    is_ttf = str(path).endswith(".ttf")
    glyphs = {ord(char): f"u{ord(char):x}" for char in characters}
    names = [".notdef", *glyphs.values()]

    def block():
        pen = TTGlyphPen(None) if is_ttf else T2CharStringPen(1000, None)
        pen.moveTo((100, 0))
        for point in ((100, 700), (900, 700), (900, 0)):
            pen.lineTo(point)
        pen.closePath()
        return pen.glyph() if is_ttf else pen.getCharString()

    builder = FontBuilder(1000, isTTF=is_ttf)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(glyphs)
    outlines = {name: block() for name in names}
    builder.setupGlyf(outlines) if is_ttf else builder.setupCFF("Block", {}, outlines, {})
    builder.setupHorizontalMetrics(dict.fromkeys(names, (1000, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Block", "styleName": "Regular", "psName": "Block"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(str(path))
