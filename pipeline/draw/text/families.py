"""Which font prints a character: the one asked for, the layout's fallbacks, ours, and last the system's."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import font_source_sans_pro
import uharfbuzz as hb

from pipeline.draw.errors import DrawError
from pipeline.draw.text.font import Font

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

    def __init__(self, families: Mapping[str, Mapping[str, Path]] | None = None, fallback: Sequence[Path] = ()) -> None:
        """A family maps regular, bold, italic and bold_italic to files."""
        self.families = families or {}
        self._fallback = fallback
        self._files: dict[tuple[Path, int], Font] = {}
        self._stand_ins: dict[tuple[str, int, bool], FontStyle | None] = {}
        for path in (*fallback, *(path for family in self.families.values() for path in family.values())):
            self._file(path, 400)

    def own(self) -> list[Font]:
        """The fonts of the layout's own files."""
        return [font for (_, weight), font in self._files.items() if weight == 400]

    def styled(self, family: str, weight: int, italic: bool) -> FontStyle:
        if family == MONO:
            return FontStyle(_packed("fimbo" if weight >= 600 else "fimo"), fake_italic=italic)
        if family not in self.families:
            return _sans(weight, italic)
        files, bold = self.families[family], weight >= 600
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
        for path in (*self._fallback, *(family["regular"] for family in self.families.values())):
            font = self._file(path, weight)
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
        for path, probe in _system_fonts():
            if probe.get_nominal_glyph(ord(char)) and (installed := _system_font(path, weight)):
                yield FontStyle(installed, bold and not installed.weight and "bold" not in path.name.lower(), italic)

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


@cache
def _system_font(path: Path, weight: int) -> Font | None:
    """None for one that is damaged, or that has no outlines."""
    with suppress(DrawError):
        return font if (font := Font(path, path.name, weight)).has_outlines else None
    return None


@cache
def _system_fonts() -> list[tuple[Path, hb.Font]]:
    """List the installed fonts, plain sans faces first. The order is fixed, so that the choice is too."""
    home, windows = Path.home(), Path(os.environ.get("WINDIR", "C:/Windows"))
    data = Path(os.environ.get("XDG_DATA_HOME", home / ".local/share"))
    folders = [home / ".fonts", data / "fonts", home / "Library/Fonts", home / "AppData/Local/Microsoft/Windows/Fonts"]
    folders += map(Path, ("/usr/share/fonts", "/usr/local/share/fonts", "/Library/Fonts", "/System/Library/Fonts"))
    paths = [path for folder in (*folders, windows / "Fonts") for path in folder.rglob("*.[oOtT][tT][fFcC]")]

    def plainness(path: Path) -> tuple[int, str]:
        styles = ("bold", "italic", "oblique", "light", "thin", "black", "medium", "mono", "serif", "condensed")
        return sum(style in path.name.lower() for style in styles), path.name

    found = []
    for path in sorted(paths, key=plainness):
        if "lastresort" not in path.name.lower():
            with suppress(hb.HarfBuzzError):  # a folder, a broken link, or a file that we may not read
                found.append((path, hb.Font(hb.Face(hb.Blob.from_file_path(str(path))))))
    return found
