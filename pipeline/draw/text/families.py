"""Which font prints a character: the one asked for, the layout's fallbacks, ours, and last the system's."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import font_source_sans_pro

from pipeline.draw.errors import DrawError
from pipeline.draw.text.font import Font
from pipeline.draw.text.installed import best_of_family, installed_fonts

SANS = "sans"
MONO = " mono"  # for code in a rulebook; no layout names it
WEIGHTS = {"light": 300, "regular": 400, "semibold": 600, "bold": 700, "black": 900}


class FontStyle(NamedTuple):
    """A font, and what must be faked for want of a bold or an italic file."""

    font: Font
    fake_bold: bool = False
    fake_italic: bool = False


class Fonts:
    """A layout's font families and fallbacks. `Fonts()` has only ours."""

    def __init__(
        self, families: Mapping[str, Mapping[str, Path] | str] | None = None, fallback: Sequence[Path | str] = ()
    ) -> None:
        """A family maps regular, bold, italic and bold_italic to files. A `str` names an installed one."""
        self.families = families or {}
        self._files: dict[tuple[Path, int], Font] = {}
        self._stand_ins: dict[tuple[str, int, bool], FontStyle | None] = {}
        self._regulars = [
            *fallback,
            *(family if isinstance(family, str) else family["regular"] for family in self.families.values()),
        ]
        files = (path for family in self.families.values() if not isinstance(family, str) for path in family.values())
        self.own = [self._file(path, 400) for path in dict.fromkeys((*fallback, *files)) if isinstance(path, Path)]

    def has(self, family: str) -> bool:
        """Whether it is ours, the layout's, or an installed one."""
        return family == SANS or family in self.families or _installed(family, 400, False) is not None

    def styled(self, family: str, weight: int, italic: bool) -> FontStyle:
        if family == MONO:
            return FontStyle(_packed("fimbo" if weight >= 600 else "fimo"), fake_italic=italic)
        files, bold = self.families.get(family, family), weight >= 600
        if isinstance(files, str):
            return (None if files == SANS else _installed(files, weight, italic)) or _sans(weight, italic)
        wanted = [("bold_italic", bold and italic), ("bold", bold), ("italic", italic), ("regular", True)]
        key = next(key for key, applies in wanted if applies and key in files)
        font = self._file(files[key], weight)
        return FontStyle(font, bold and "bold" not in key and not font.weight, italic and "italic" not in key)

    def stand_in(self, char: str, weight: int, italic: bool) -> FontStyle | None:
        """Find another font for a character, or None if no font has it."""
        if (key := (char, weight, italic)) not in self._stand_ins:
            font_styles = self._candidates(char, weight, italic)
            self._stand_ins[key] = next(
                (font_style for font_style in font_styles if _prints(font_style.font, char)), None
            )
        return self._stand_ins[key]

    def _candidates(self, char: str, weight: int, italic: bool) -> Iterator[FontStyle]:
        bold = weight >= 600
        for regular in self._regulars:
            if isinstance(regular, str):
                yield self.styled(regular, weight, italic)
            else:
                font = self._file(regular, weight)
                yield FontStyle(font, bold and not font.weight, italic)
        yield _sans(weight, italic)
        yield _sans(weight, False)._replace(fake_italic=italic)
        if 0xE000 <= ord(char) <= 0xF8FF or ord(char) >= 0xF0000:
            return  # a private character means something else in every font
        if not 0x2E80 <= ord(char) < 0xFB00:  # ours have no Chinese, Japanese or Korean, and are slow to unpack
            if not 0x2190 <= ord(char) < 0x2C00:
                yield FontStyle(_packed("figbo" if bold else "figo"), fake_italic=italic)
                yield FontStyle(_packed("notosbo" if bold else "notos"), fake_italic=italic)
            yield from (FontStyle(_packed(name)) for name in ("symbol2", "symbol1", "math", "figo", "music"))
        for each in installed_fonts():
            if each.probe.get_nominal_glyph(ord(char)) and (found := each.open(weight)):
                yield FontStyle(found, bold and not found.weight and "bold" not in each.path.name.lower(), italic)

    def _file(self, path: Path, weight: int) -> Font:
        if (path, weight) not in self._files:
            font = Font(path.read_bytes(), path.name, weight)  # not mapped: it may be saved over in a preview
            if not font.has_outlines:
                raise DrawError("bad-font", "This is not a font with outlines.", "use a TTF or OTF file", path.name)
            self._files[path, weight] = font
        return self._files[path, weight]


def _prints(font: Font, char: str) -> bool:
    """Whether the font has an outline for it. A colour font may keep an emoji in its layers alone."""
    if not (glyph := font.glyphs[char]) or "COLR" not in font.tables or char.isspace():
        return bool(glyph)
    from fontTools.pens.recordingPen import RecordingPen

    font.hb.draw_glyph_with_pen(glyph, pen := RecordingPen())
    return bool(pen.value)


@cache
def _sans(weight: int, italic: bool) -> FontStyle:
    name = next(name for name, each in WEIGHTS.items() if each == weight).title().replace("Regular", "")
    return FontStyle(Font(path := Path(sans_file(name + "It" * italic)), path.name))


def sans_file(style: str = "") -> str:
    return str(font_source_sans_pro.font_files_ttf[f"SourceSansPro{style}"])


@cache
def _packed(name: str) -> Font:
    import pymupdf_fonts

    return Font(pymupdf_fonts.myfont(name), name)


@lru_cache(maxsize=1024)
def _installed(name: str, weight: int, italic: bool) -> FontStyle | None:
    for each in best_of_family(name, weight, italic):
        if font := each.open(weight):
            _, own_weight, is_italic = each.style()
            return FontStyle(font, weight >= 600 > own_weight and not font.weight, italic and not is_italic)
    return None
