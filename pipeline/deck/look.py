"""Which bundled look a layout descends from. The deck and its rulebook treat the two alike."""

from contextlib import suppress

from pipeline.diagnostics import InputError, Report
from pipeline.read import limits
from pipeline.read.files import DeckFolder, OutsideFolder
from pipeline.read.tomlfile import TomlFile


def bundled_look(layout: str | None, folder: DeckFolder) -> str | None:
    """The bundled look that this layout is, or extends at any remove. A token's counts as the card's of its name.

    A layout that extends none keeps its own name. So does a faulty one, whose faults `load_layout` reports.
    """
    name: object = layout
    seen = set()
    with suppress(OutsideFolder, OSError, ValueError, InputError):
        while isinstance(name, str):
            if "." not in name:
                return name.removesuffix("-token")
            path = folder.find(name)
            if not path or path in seen or not path.is_file() or path.stat().st_size > limits.SETTINGS_BYTES:
                break
            seen.add(path)
            name = TomlFile(path.read_bytes(), name, Report()).data.get("extends")
    return layout
