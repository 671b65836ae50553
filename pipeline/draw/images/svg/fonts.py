"""The font files that an SVG's text needs. resvg is given these and no others."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from unicodedata import category

import uharfbuzz as hb

from pipeline.draw.images.svg.renderer import SANS
from pipeline.draw.images.svg.tree import TEXTS, Drawn
from pipeline.draw.text.families import sans_file
from pipeline.draw.text.installed import installed_fonts
from pipeline.read.files import DeckFolder, OutsideFolder

_OURS = {SANS.lower(), "source sans 3", "sans-serif", "sans", "system-ui", "inherit"}
_FAMILY_NAMES = (16, 1)  # in a font's name table
_STYLES = ("", "It", "Bold", "BoldIt", "Semibold", "Black", "Light")


def fonts_for(drawn: Sequence[Drawn], folder: DeckFolder) -> tuple[list[Path], list[str], str]:
    """Return the files, the families that are neither in the deck nor installed, and the characters that none has."""
    words = [
        (each.style.get("font-family", SANS), text)
        for each in drawn
        if each.tag in TEXTS and (text := "".join(filter(None, [each.element.text, *(c.tail for c in each.element)])))
    ]
    if not (words := [(families, text) for families, text in words if text.strip()]):
        return [], [], ""
    chosen = {path: _opened(path) for path in (Path(sans_file(style)) for style in _STYLES)}
    own, absent = _deck_fonts(folder), []
    for families in dict.fromkeys(families for families, _ in words):
        names = [name.strip(" \"'") for name in families.split(",")][:20]
        if not any(name.lower() in _OURS or _add_family(name, own, chosen) for name in names):
            absent.append(names[0])
    missing = ""
    for char in sorted({char for _, text in words for char in text if char.strip() and category(char) != "Cf"}):
        if not any(font.get_nominal_glyph(ord(char)) for font in chosen.values()):
            having = (each for each in (*own, *_system_fonts()) if each[1].get_nominal_glyph(ord(char)))
            if found := next(having, None):
                chosen[found[0]] = found[1]
            elif not "\ufe00" <= char <= "\ufe0f":  # a variation selector prints nothing
                missing += char
    return list(chosen), absent, missing


def _add_family(name: str, own: Sequence[tuple[Path, hb.Font]], chosen: dict[Path, hb.Font]) -> bool:
    def named(fonts: Sequence[tuple[Path, hb.Font]]) -> dict[Path, hb.Font]:
        return {path: font for path, font in fonts if name == _family(font)}

    chosen |= (found := named(own) or named(_system_fonts()))
    return bool(found)


def _family(font: hb.Font) -> str | None:
    with suppress(ValueError):  # a name that is not text
        return next(filter(None, map(font.face.get_name, _FAMILY_NAMES)), None)
    return None


def _system_fonts() -> list[tuple[Path, hb.Font]]:
    return [(each.path, each.probe) for each in installed_fonts()]


def _deck_fonts(folder: DeckFolder) -> list[tuple[Path, hb.Font]]:
    found = []
    for inside in (".", folder.listing(folder.root).get("fonts", "fonts")):
        for name in folder.listing(folder.root / inside).values():
            with suppress(OutsideFolder, hb.HarfBuzzError):
                if name.lower().endswith((".ttf", ".otf", ".ttc")) and (path := folder.find(f"{inside}/{name}")):
                    found.append((path, _opened(path)))
    return found


def _opened(path: Path) -> hb.Font:
    return hb.Font(hb.Face(hb.Blob.from_file_path(str(path))))
