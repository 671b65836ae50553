"""The fonts that are installed on this machine, by their names."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from pipeline.diagnostics import nearest
from pipeline.draw.errors import DrawError
from pipeline.draw.text.font import Font

_FAMILY, _FULL_NAME, _POSTSCRIPT_NAME, _WHOLE_FAMILY = 1, 4, 6, 16  # in a font's name table
_USUAL_WIDTH = 5  # as the OS/2 table counts


class InstalledFont(NamedTuple):
    """One face of a font file. A collection, such as Helvetica.ttc, has several."""

    path: Path
    number: int  # in its collection
    probe: hb.Font

    def open(self, weight: int) -> Font | None:
        """None for one that is damaged, or that has no outlines. `weight` matters only to a variable font."""
        return _open(self.path, self.number, weight)

    def style(self) -> tuple[int, int, bool]:
        """Its width class, its weight, and whether it slants."""
        os2, head = (self.probe.face.reference_table(tag).data for tag in ("OS/2", "head"))
        flags = int.from_bytes(head[44:46])
        is_italic = bool(flags & 2 or int.from_bytes(os2[62:64]) & 0x201)
        return int.from_bytes(os2[6:8]) or _USUAL_WIDTH, int.from_bytes(os2[4:6]) or 400 + 300 * (flags & 1), is_italic


def font_folders() -> list[Path]:
    """The user's and the system's, as Linux, macOS and Windows have them."""
    home, get = Path.home(), os.environ.get
    shared = [Path(each) for each in get("XDG_DATA_DIRS", "").split(os.pathsep) if each]
    return [
        home / ".fonts",
        Path(get("XDG_DATA_HOME") or home / ".local/share") / "fonts",
        home / "Library/Fonts",
        Path(get("LOCALAPPDATA") or home / "AppData/Local") / "Microsoft/Windows/Fonts",
        *(each / "fonts" for each in (Path("/usr/share"), Path("/usr/local/share"), *shared)),
        *map(Path, ("/Library/Fonts", "/System/Library/Fonts")),
        Path(get("WINDIR") or "C:/Windows") / "Fonts",
    ]


@cache
def installed_fonts() -> list[InstalledFont]:
    """All of them, plain sans faces first. The order is fixed, so that a choice among them is too."""
    paths = dict.fromkeys(path for folder in font_folders() for path in folder.rglob("*.[oOtT][tT][fFcC]"))

    def plainness(path: Path) -> tuple[int, str]:
        styles = ("bold", "italic", "oblique", "light", "thin", "black", "medium", "mono", "serif", "condensed")
        return sum(style in path.name.lower() for style in styles), path.name

    found = []
    for path in sorted(paths, key=plainness):
        if "lastresort" not in path.name.lower():
            with suppress(hb.HarfBuzzError):  # a folder, a broken link, or a file that we may not read
                blob = hb.Blob.from_file_path(str(path))
                found += [
                    InstalledFont(path, n, hb.Font(hb.Face(blob, n))) for n in range(min(hb.Face(blob).count, 100))
                ]
    return found


def best_of_family(name: str, weight: int, italic: bool) -> Iterator[InstalledFont]:
    """The faces that go by this name, the nearest to the style first. Case, spaces and hyphens do not count."""

    def distance(font: InstalledFont) -> tuple[int, bool, int, int]:
        width, own_weight, is_italic = font.style()
        return abs(width - _USUAL_WIDTH), is_italic != italic, abs(own_weight - weight), -own_weight * (weight > 400)

    return iter(sorted(_by_name()[0].get(_folded(name), ()), key=distance))


def installed_families() -> list[str]:
    return [name for name in _by_name()[1] if not name.startswith(".")]  # macOS hides its own so


def font_hint(name: str, *own: str) -> str:
    """What to do about a font that is neither installed nor one of the layout's `own`."""
    otherwise = 'install it, or put its file in the deck\'s folder, write NAME = "FILE" under [fonts], and use NAME'
    near = nearest(name, [*own, *_by_name()[1]])
    return f'did you mean "{near}"? Or {otherwise}' if near else otherwise


@cache
def _by_name() -> tuple[dict[str, list[InstalledFont]], list[str]]:
    """The faces for each folded name, and the families as they are spelt. A family's name wins over a face's."""
    families: dict[str, list[InstalledFont]] = {}
    faces: dict[str, list[InstalledFont]] = {}
    spelt: set[str] = set()
    for font in installed_fonts():
        with suppress(ValueError):  # a name that is not text
            for kinds, index in ((_FAMILY, _WHOLE_FAMILY), families), ((_FULL_NAME, _POSTSCRIPT_NAME), faces):
                for name in filter(None, {font.probe.face.get_name(kind) for kind in kinds}):
                    index.setdefault(_folded(name), []).append(font)
                    spelt.update([name] if index is families else [])
    return faces | families, sorted(spelt)


def _folded(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


@cache
def _open(path: Path, number: int, weight: int) -> Font | None:
    with suppress(DrawError):
        return font if (font := Font(path, path.name, weight, number)).has_outlines else None
    return None
