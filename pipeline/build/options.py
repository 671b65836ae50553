"""A build's choices: the flags, over the deck's `[print]`, over the defaults."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypedDict, cast

from pipeline.diagnostics import Place, Report, UsageError, and_list, nearest, quote
from pipeline.languages import read_code
from pipeline.press.sizes import CARDS, PAPERS, Size, read_size
from rules_engine import OpenDict, OpenMapping
from rules_engine.core.messages import ENGLISH, Language

KINDS = ("sheets", "duplex", "gutterfold", "calibration", "cards", "png", "tts", "gamecrafter", "mpc", "drivethru",
         "box", "share", "rules", "pcio", "leaflet")  # fmt: skip


@dataclass(frozen=True)
class Options:
    """The settled choices of one build. Lengths are in millimetres."""

    kinds: tuple[str, ...] = ()  # none for the usual ones
    paper: Size = PAPERS["a4"]
    size: Size | None = None  # None for the layout's own
    bleed: float | None = None  # None for each kind's own
    picture_bleed: float | None = None  # that finished cards' pictures have; None to tell it by their size
    margin: float = 6  # what home printers cannot reach; nine poker cards leave 6.35 on Letter
    gap: float | None = None  # between pieces on a sheet; None for a gap between tokens only
    cut_lines: bool | None = None  # None for round tokens only
    flip: str = "long"
    back_offset: tuple[float, float] = (0, 0)
    dpi: int = 300
    thickness: float = 0.32
    icc: Path | str | None = None  # a Path is the user's own; a str is the deck's, to be found in its folder
    tts_url: str | None = None
    ink_saver: bool = False
    extras: bool = False
    strict: bool = False
    only: tuple[str, ...] = ()
    since: Path | None = None
    component: tuple[str, ...] = ()
    where: str | None = None
    blanks: int = 0  # of each component, in place of its cards
    overwrite: bool = False
    set: OpenMapping = field(default_factory=dict)  # values for the layout's [let], as they were given
    language: Language = ENGLISH  # of every printed word that is ours

    @property
    def is_partial(self) -> bool:
        return bool(self.is_narrowed or self.since or self.blanks)

    @property
    def is_narrowed(self) -> bool:
        return bool(self.only or self.component or self.where)


class Flags(TypedDict, total=False):
    """Those of the `Options` that a user gave, as `read_flags` returns them. The rest are left to the deck."""

    kinds: tuple[str, ...]
    paper: Size
    size: Size
    bleed: float
    picture_bleed: float
    margin: float
    gap: float
    cut_lines: bool
    flip: str
    back_offset: tuple[float, float]
    dpi: int
    thickness: float
    icc: Path
    tts_url: str
    ink_saver: bool
    extras: bool
    strict: bool
    only: tuple[str, ...]
    since: Path
    component: tuple[str, ...]
    where: str
    blanks: int
    overwrite: bool
    set: OpenMapping
    language: str | None  # its code


def _number(least: float, most: float, kind: type = float) -> Callable[[Any], Any]:
    def read(value: Any) -> Any:
        if not isinstance(value, int | float) or not least <= value <= most:
            raise UsageError(f"{value} is out of range: give {least} to {most}.")
        return kind(value)

    return read


def _word(word: str, known: tuple[str, ...]) -> str:
    if (word := word.strip().lower()) not in known:
        hint = f'Did you mean "{near}"?' if (near := nearest(word, known)) else f"Use {and_list(known, 20, 'or')}."
        raise UsageError(f"There is no {quote(word)}. {hint}")
    return word


def _kinds(value: Any) -> tuple[str, ...]:
    words = value if isinstance(value, str) else ",".join(value)
    return tuple(dict.fromkeys(_word(word, KINDS) for word in words.split(",") if word))


def _offset(value: Any) -> tuple[float, float]:
    try:
        x, y = map(float, value.split(",") if isinstance(value, str) else value)
    except (TypeError, ValueError):
        raise UsageError(f"{quote(str(value))} is not X,Y in millimetres, such as 1.5,-0.5.") from None
    return _number(-20, 20)(x), _number(-20, 20)(y)


def _address(value: str) -> str:
    if not re.fullmatch(r"(?i)https?://[^\s/?#]+[^?#]*|file:///.*", value := value.strip()):
        raise UsageError(
            f"{quote(value)} is not the whole address of a folder. Start it with https://, http:// or file:///, "
            "and leave out any ? or #, as in https://example.org/cards."
        )
    return value


_READERS: dict[str, Callable[[Any], Any]] = {
    "kinds": _kinds,
    "paper": lambda value: read_size(value, PAPERS, 2000),
    "size": lambda value: read_size(value, CARDS, 500),
    "bleed": _number(0, 10),
    "picture_bleed": _number(0, 20),
    "margin": _number(0, 50),
    "gap": _number(0, 50),
    "flip": lambda value: _word(value, ("long", "short")),
    "back_offset": _offset,
    "dpi": _number(30, 2400, int),
    "thickness": _number(0.05, 5),
    "only": lambda value: (value,) if isinstance(value, str) else tuple(value),
    "component": tuple,
    "since": Path,
    "blanks": _number(1, 1000, int),
    "language": read_code,
    "tts_url": _address,
}


def read_flags(flags: OpenMapping) -> Flags:
    """Check the flags that were given, and convert them to the types of `Options`. Raises UsageError."""
    read = {}
    for key, value in flags.items():
        if value is not None and value != () and value != []:
            try:
                read[key] = Path(value) if key == "icc" else _READERS.get(key, lambda same: same)(value)
            except UsageError as error:
                raise UsageError(f"--{'as' if key == 'kinds' else key.replace('_', '-')}: {error}") from None
    if read.get("blanks") and read.get("since"):
        raise UsageError("--blanks prints no card of the deck, so it cannot go with --since. Leave one out.")
    return cast(Flags, read)


def settle(flags: Flags, settings: Mapping[str, object], report: Report, language: Language = ENGLISH) -> Options:
    """Lay `flags`, as `read_flags` gives them, over the deck's `[print]` settings and the defaults.

    `language` is that of the edition which the flag of that name has asked for.
    """
    chosen: OpenDict = {}
    for key, value in settings.items():
        name = "kinds" if key == "as" else key
        try:
            chosen[name] = _READERS.get(name, lambda same: same)(value)
        except UsageError as error:
            report.error("bad-setting", str(error), "mend it under [print]", Place("deck.toml", column=f"print.{key}"))
    return Options(**{**chosen, **flags, "language": language})
