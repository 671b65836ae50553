"""One font: its measures, and its text as PDF operands. Codes are glyph numbers, so they hold in every file."""

import hashlib
import re
import struct
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from pipeline.draw.caches import Memo
from pipeline.draw.errors import DrawError

APOSTROPHE = "\x92"  # stands for a typed ' that prints curly. It is a control character, and so in no cell.
_NEEDED_TABLES = {"cmap", "head", "hhea", "hmtx", "maxp"}
_NO_LIGATURES = {"liga": False, "clig": False, "calt": False, "ccmp": False}


class Glyph(NamedTuple):
    """A glyph that shaping chose, and the text that it stands for. Lengths are in ems."""

    number: int
    text: str
    advance: float
    dx: float
    dy: float


class Font:
    """One font file at one weight. Widths are in ems, and `name` is its resource's name in any PDF."""

    def __init__(self, source: Path | bytes, file_name: str, weight: int | None = None, number: int = 0) -> None:
        """Raise DrawError if it is damaged. `weight` picks from a variable font, and `number` from a collection."""
        self._source, self.file_name, self._number = source, file_name, number
        try:
            self.face = hb.Face(
                hb.Blob(source) if isinstance(source, bytes) else hb.Blob.from_file_path(str(source)), number
            )
            self.tables = set(self.face.table_tags)
            self.weight = weight if any(axis.tag == "wght" for axis in self.face.axis_infos) else None
            self.title = re.sub(r"[^\w-]", "", self.face.get_name(6) or "", flags=re.ASCII) or "Font"
        except (ValueError, hb.HarfBuzzError):  # a tag or a name that is not text
            raise damaged_font(file_name) from None
        needed = _NEEDED_TABLES | ({"loca"} if "glyf" in self.tables else set())
        is_cut_short = isinstance(source, bytes) and _is_cut_short(source)
        if is_cut_short or not (self.face.glyph_count and needed <= self.tables):
            raise damaged_font(file_name)
        self.hb = hb.Font(self.face)
        self.em: int = self.face.upem
        if self.weight:
            self.hb.set_variations({"wght": self.weight})
        # The head table holds a checksum of the whole file.
        identity = self.face.reference_table("head").data + f"{self.title} {number} {self.weight}".encode()
        self.name = f"F{hashlib.sha256(identity).hexdigest()[:8]}"
        self.glyphs: Memo[str, int] = Memo(lambda char: self.hb.get_nominal_glyph(ord(char)) or 0)
        self.glyphs[APOSTROPHE] = self._apostrophe()
        self._covered: set[str] = set()
        self._codes: Memo[int, str] = Memo(lambda point: f"{self.glyphs[chr(point)]:04x}")
        self._advances: Memo[str, float] = Memo(lambda char: self.advance(self.glyphs[char]))
        self._kerns: Memo[tuple[str, str], int] = Memo(self._kern)
        self._pair_codes: Memo[tuple[str, str], str] = Memo(self._pair_code)
        self._word_codes: Memo[str, str] = Memo(lambda word: word.translate(self._codes))
        self._kerned_codes: Memo[str, str] = Memo(self._kerned)
        self.widths: Memo[str, float] = Memo(lambda word: sum(map(self._advances.__getitem__, word)))
        self.kerned_widths: Memo[str, float] = Memo(
            lambda word: self.widths[word] + sum(map(self._kerns.__getitem__, pairwise(word))) / 1000
        )

    def __reduce__(self) -> tuple[type, tuple[Path | bytes, str, int | None, int]]:
        """Pickle a font as its source, since HarfBuzz's objects cannot be."""
        return Font, (self._source, self.file_name, self.weight, self._number)

    def _apostrophe(self) -> int:
        """The curly one's twin, if the font has one, since a glyph can stand for only one character in a PDF."""
        curly, twin = self.glyphs["’"], self.glyphs["\N{MODIFIER LETTER APOSTROPHE}"]
        return twin if twin and self.advance(twin) == self.advance(curly) else curly or self.glyphs["'"]

    @property
    def has_outlines(self) -> bool:
        """False for a bitmap or colour-only font, which would print nothing."""
        return bool(self.tables & {"glyf", "CFF ", "CFF2"}) and not self.tables & {"CBDT", "sbix"}

    @cached_property
    def cap_height(self) -> float:
        extents = self.hb.get_glyph_extents(self.glyphs["H"]) if self.glyphs["H"] else None
        return float(extents.y_bearing / self.em) if extents and extents.y_bearing > 0 else 0.7

    def advance(self, glyph: int) -> float:
        return float(self.hb.get_glyph_h_advance(glyph) / self.em)

    def covers(self, text: str) -> bool:
        if not self._covered.issuperset(text):
            self._covered.update(char for char in text if self.glyphs[char])
            return self._covered.issuperset(text)
        return True

    def show(self, text: str, kerned: bool) -> str:
        """The PDF operator that shows this text, with one glyph for each character."""
        words = map((self._kerned_codes if kerned else self._word_codes).__getitem__, text.split(" "))
        codes = self._codes[ord(" ")].join(words)  # nothing is kerned against a space
        return f"[<{codes}>]TJ" if kerned else f"<{codes}>Tj"

    def _kerned(self, word: str) -> str:
        return word[:1].translate(self._codes) + "".join(map(self._pair_codes.__getitem__, pairwise(word)))

    def _pair_code(self, pair: tuple[str, str]) -> str:
        """The second character's code, after the kerning between the two."""
        code = self._codes[ord(pair[1])]
        return f">{-kern}<{code}" if (kern := self._kerns[pair]) else code

    def shape(self, text: str, right_to_left: bool, features: dict[str, bool] | None = None) -> list[Glyph]:
        """Choose and place glyphs, from left to right, for scripts where a character is not one glyph."""
        buffer = hb.Buffer()
        buffer.add_codepoints([ord(char) for char in text.replace(APOSTROPHE, "’")])
        buffer.guess_segment_properties()
        buffer.direction = "rtl" if right_to_left else "ltr"
        buffer.language = "und"  # or the machine's locale would pick the glyphs
        hb.shape(self.hb, buffer, features)
        ends = dict(pairwise([*sorted({info.cluster for info in buffer.glyph_infos}), len(text)]))
        glyphs = []
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            cluster = text[info.cluster : ends[info.cluster]]
            own = next((char for char in cluster if self.glyphs[char] == info.codepoint), None)
            stands_for = own or "".join(char for char in cluster if len(cluster) == 1 or char.isalpha())
            glyphs.append(
                Glyph(info.codepoint, stands_for, *(n / self.em for n in (at.x_advance, at.x_offset, at.y_offset)))
            )
        return glyphs

    def show_shaped(self, glyphs: list[Glyph], size: float) -> str:
        parts = []
        for glyph in glyphs:
            after = 1000 * (self.advance(glyph.number) + glyph.dx - glyph.advance)
            shown = f"[{-1000 * glyph.dx:.0f}<{glyph.number:04x}>{after:.0f}]TJ"
            parts.append(f"{glyph.dy * size:.2f} Ts {shown} 0 Ts" if glyph.dy else shown)
        return " ".join(parts)

    def _kern(self, pair: tuple[str, str]) -> int:
        """The kerning between two characters, in thousandths of an em."""
        if " " in pair or len(glyphs := self.shape("".join(pair), False, _NO_LIGATURES)) != 2:
            return 0
        return round(1000 * (glyphs[0].advance + glyphs[1].advance - self.widths["".join(pair)]))


def damaged_font(file_name: str) -> DrawError:
    return DrawError("bad-font", "This font is damaged, or is no font.", "use a fresh TTF or OTF file", file_name)


def _is_cut_short(font: bytes) -> bool:
    """Whether the file ends before its outlines or widths do. HarfBuzz would print blanks, and say nothing."""
    start = int.from_bytes(font[12:16]) if font.startswith(b"ttcf") else 0
    entries = font[start + 12 :][: 16 * int.from_bytes(font[start + 4 : start + 6])]
    return len(entries) % 16 > 0 or any(
        offset + length > len(font) + 3  # some tools count the last table's padding, and leave it out
        for tag, _, offset, length in struct.iter_unpack(">4sIII", entries)
        if tag in (b"glyf", b"loca", b"CFF ", b"CFF2", b"hmtx", b"cmap")
    )
