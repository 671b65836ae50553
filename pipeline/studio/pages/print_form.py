"""The Print page's form. Its kinds are `KINDS`, and its options the fields of `Options`; this adds their words."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict, get_type_hints

from pipeline.build.options import KINDS, Options
from pipeline.press.sizes import CARDS, PAPERS
from pipeline.read.schema import load_schema
from rules_engine import OpenDict

_KIND_WORDS = {
    "duplex": ("At home", "Fronts and backs", "For a printer that prints both sides."),
    "sheets": ("At home", "Fronts only", "As many to a page as fit, with crop marks."),
    "gutterfold": ("At home", "Gutterfold", "Fronts beside backs. Fold, glue, and then cut."),
    "rules": ("At home", "Rulebook", "The rules, with their reference cards."),
    "leaflet": ("At home", "Leaflet", "The rules on a sheet that folds to fit the box."),
    "box": ("At home", "Box", "A tuck box that fits the deck."),
    "calibration": ("At home", "Calibration", "A two-sided sheet from which to read how far to move the backs."),
    "share": ("To share", "Playtest package", "A4 and Letter with backs, the rules, and an overview."),
    "png": ("To share", "Pictures", "A PNG of each distinct face."),
    "tts": ("To share", "Tabletop Simulator", "A saved object, with its sheets of cards."),
    "pcio": ("To share", "PlayingCards.io", "A room for PlayingCards.io and VirtualTabletop."),
    "cards": ("For a shop", "Single cards", "One face to a page, with bleed."),
    "gamecrafter": ("For a shop", "The Game Crafter", "Images at their sizes, and a list for the order."),
    "mpc": ("For a shop", "MakePlayingCards", "Images at their sizes, and a list for the order."),
    "drivethru": ("For a shop", "DriveThruCards", "Their PDF, in CMYK."),
}
_ON_SHEETS = ("sheets", "duplex", "gutterfold", "share")


class _Words(NamedTuple):
    label: str
    kinds: Sequence[str] = ()  # that it bears on; none for all
    is_common: bool = False


_OPTION_WORDS = {
    "paper": _Words("Paper", (*_ON_SHEETS[:3], "calibration", "rules", "leaflet", "box"), True),
    "size": _Words("Card size", (), True),
    "language": _Words("Language", (), True),
    "component": _Words("Component", (), True),
    "bleed": _Words("Bleed (mm)", (*_ON_SHEETS, "cards", "png"), True),
    "flip": _Words("Turn on edge", ("duplex", "calibration", "share", "leaflet"), True),
    "back_offset": _Words("Move backs (x, y mm)", ("duplex", "calibration"), True),
    "thickness": _Words("One card’s thickness (mm)", ("box",), True),
    "tts_url": _Words("Address of the images", ("tts",), True),
    "icc": _Words("CMYK profile (a file of the deck)", ("drivethru",), True),
    "ink_saver": _Words("Save ink", (), True),
    "margin": _Words("Margin (mm)", (*_ON_SHEETS, "calibration", "leaflet", "box", "rules")),
    "gap": _Words("Gap (mm)", _ON_SHEETS),
    "cut_lines": _Words("Cut lines", _ON_SHEETS),
    "dpi": _Words("Dots per inch"),
    "picture_bleed": _Words("Pictures’ own bleed (mm)"),
    "extras": _Words("Reference cards"),
    "blanks": _Words("Blank cards"),
    "strict": _Words("Stop at a warning"),
    "only": _Words("Only these cards"),
    "where": _Words("Only cards where"),
    "since": _Words("Changed since (a manifest)"),
    "set": _Words("Set (name=value; …)"),
}
_EXAMPLES = {"only": "Fox, Wolf", "where": "card.cost <= 2", "since": "output/manifest.json", "tts_url": "https://…"}


class PrintOptionJson(TypedDict):
    """`PrintOption` in print/form.js."""

    name: str
    type: str
    label: str
    kinds: Sequence[str]
    isCommon: bool
    isStored: bool
    usual: str | float | list[float] | None
    example: str
    choices: list[str] | None
    suggestions: list[str] | None


def stored_options() -> OpenDict:
    """The schemas of the options that deck.toml can keep."""
    schemas = load_schema("deck")["properties"]["print"]["properties"]
    return {name: schema for name, schema in schemas.items() if name != "as"}


def option_types() -> dict[str, type]:
    """The type in which the form gives each option: bool, int, float, or else str, as on the command line."""
    hints = get_type_hints(Options)
    names = [name for name in (*_OPTION_WORDS, *hints) if name in hints and name not in ("kinds", "overwrite")]
    return {
        name: next((kind for kind in (bool, int, float) if hints[name] in (kind, kind | None)), str) for name in names
    }


def kinds_by_group() -> dict[str, list[dict[str, str]]]:
    groups: dict[str, list[dict[str, str]]] = {}
    for kind in dict.fromkeys([*(each for each in _KIND_WORDS if each in KINDS), *KINDS]):
        group, label, about = _KIND_WORDS.get(kind, ("More", kind.capitalize(), ""))
        groups.setdefault(group, []).append({"name": kind, "label": label, "about": about})
    return groups


def form_options(own: dict[str, object], choices: dict[str, list[str]]) -> list[PrintOptionJson]:
    """`own` is the deck's `[print]`, and `choices` its languages and components."""
    stored, suggestions = stored_options(), {"paper": list(PAPERS), "size": list(CARDS)}
    form: list[PrintOptionJson] = []
    for name, kind in option_types().items():
        words = _OPTION_WORDS.get(name, _Words(name.replace("_", " ").capitalize()))
        usual = own.get(name, "a4" if name == "paper" else getattr(Options, name, None))
        form.append(
            {
                "name": name,
                "type": kind.__name__,
                "label": words.label,
                "kinds": words.kinds,
                "isCommon": words.is_common,
                "isStored": name in stored,
                "usual": usual if isinstance(usual, str | int | float | list) else None,
                "example": _EXAMPLES.get(name, "0, 0" if name == "back_offset" else ""),
                "choices": choices.get(name, stored.get(name, {}).get("enum")),
                "suggestions": suggestions.get(name),
            }
        )
    return form
