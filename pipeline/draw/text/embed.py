"""A font in a PDF: just the glyphs used, as TrueType, with the text that each stands for."""

import hashlib
import io

import uharfbuzz as hb

from pipeline.draw.text.font import APOSTROPHE, Font, damaged_font
from pipeline.pdf import Content, Document, UsedGlyphs


def use_font(content: Content, font: Font) -> UsedGlyphs:
    """Let the content use the font. Add what it shows to the result: only that is embedded."""
    if (used := content.document.glyphs.get(font.name)) is None:
        used = content.document.glyphs[font.name] = UsedGlyphs()
    if font.name not in content.names:
        content.use(font.name, "Font", lambda document: document.add_late(lambda: _font_object(document, font, used)))
    return used


def _font_object(document: Document, font: Font, used: UsedGlyphs) -> str:
    characters = sorted(used.characters, reverse=True)
    texts = used.shaped | {font.glyphs[char]: char.replace(APOSTROPHE, "'") for char in characters}
    texts = dict(sorted((texts | {0: "\ufffd"}).items()))
    is_plain = "glyf" in font.tables and not font.face.has_var_data
    try:
        program, numbers = (_subset if is_plain else _redrawn)(font, list(texts))
    except Exception as error:  # fontTools fails in many ways on outlines that make no sense
        raise damaged_font(font.file_name) from error
    tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(program).digest()[:6])
    name = f"/{tag}+{font.title}{font.weight or ''}"
    file = document.add_stream(program, f"/Length1 {len(program)}")
    descriptor = document.add(
        f"<< /Type /FontDescriptor /FontName {name} /Flags 4 /FontBBox [-500 -300 1500 1000] /ItalicAngle 0 "
        f"/Ascent 750 /Descent -250 /CapHeight {1000 * font.cap_height:.0f} /StemV 80 /FontFile2 {file} >>"
    )
    widths = " ".join(f"{glyph} [{1000 * font.advance(glyph):.6g}]" for glyph in texts)
    mapping = document.add_stream(b"".join(numbers.get(glyph, 0).to_bytes(2) for glyph in range(max(texts) + 1)))
    glyphs = document.add(
        f"<< /Type /Font /Subtype /CIDFontType2 /BaseFont {name} /FontDescriptor {descriptor} /W [{widths}] "
        f"/CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> /CIDToGIDMap {mapping} >>"
    )
    return (
        f"<< /Type /Font /Subtype /Type0 /BaseFont {name} /Encoding /Identity-H /DescendantFonts [{glyphs}] "
        f"/ToUnicode {document.add_stream(_to_unicode(texts))} >>"
    )


def _subset(font: Font, glyphs: list[int]) -> tuple[bytes, dict[int, int]]:
    wanted = hb.SubsetInput()
    wanted.glyph_set.update(glyphs)
    wanted.flags = hb.SubsetFlags.NOTDEF_OUTLINE | hb.SubsetFlags.NO_LAYOUT_CLOSURE | hb.SubsetFlags.NO_HINTING
    wanted.drop_table_tag_set.update([int.from_bytes(tag) for tag in (b"GSUB", b"GPOS", b"GDEF", b"BASE")])
    try:
        plan = hb.SubsetPlan(font.face, wanted)
        return bytes(plan.execute().blob.data), {glyph: plan.old_to_new_glyph_mapping[glyph] for glyph in glyphs}
    except (RuntimeError, MemoryError, KeyError):  # a table that the subsetter cannot take
        return _redrawn(font, glyphs)


def _redrawn(font: Font, glyphs: list[int]) -> tuple[bytes, dict[int, int]]:
    """OTF and variable fonts are traced into TrueType, which every printer takes."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    names = [".notdef", *(f"g{glyph}" for glyph in glyphs[1:])]
    outlines = {}
    for name, glyph in zip(names, glyphs, strict=True):
        pen = TTGlyphPen(None)
        font.hb.draw_glyph_with_pen(glyph, Cu2QuPen(pen, font.em / 2000))
        outlines[name] = pen.glyph()
    builder = FontBuilder(font.em, isTTF=True)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({})
    builder.setupGlyf(outlines)
    advances = (max(0, font.hb.get_glyph_h_advance(glyph)) for glyph in glyphs)
    builder.setupHorizontalMetrics({name: (next(advances), getattr(outlines[name], "xMin", 0)) for name in names})
    builder.setupHorizontalHeader(ascent=font.em, descent=-font.em // 4)
    builder.setupPost(keepGlyphNames=False)
    builder.updateHead(created=0, modified=0)
    builder.font.recalcTimestamp = False
    builder.save(program := io.BytesIO())
    return program.getvalue(), {glyph: number for number, glyph in enumerate(glyphs)}


def _to_unicode(texts: dict[int, str]) -> bytes:
    pairs = [f"<{glyph:04x}> <{text.encode('utf-16-be').hex()}>" for glyph, text in texts.items() if text]
    blocks = (pairs[start : start + 100] for start in range(0, len(pairs), 100))
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange\n<0000> <ffff>\nendcodespacerange",
        *("\n".join([f"{len(block)} beginbfchar", *block, "endbfchar"]) for block in blocks),
        "endcmap CMapName currentdict /CMap defineresource pop end end",
    ]
    return "\n".join(lines).encode()
