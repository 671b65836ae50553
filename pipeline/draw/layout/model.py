"""A compiled layout: its faces as trees of elements, whose keys are expressions."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from pipeline.diagnostics import Place
from pipeline.draw.art.icons import BUILT_IN, Icon
from pipeline.draw.text.families import Fonts
from pipeline.expression import Expression, NamePath
from pipeline.read.schema import KeyPath
from pipeline.read.tomlfile import TomlFile

POKER = (63.5, 88.9)


@dataclass(eq=False)
class Element:
    """One table of a layout file, such as a `[[front]]`. `key` is its place in `toml`."""

    type: str
    toml: TomlFile
    key: KeyPath
    values: dict[str, Expression] = field(default_factory=dict)
    lets: dict[str, Expression] = field(default_factory=dict)
    variable: str | None = None  # of its `for`
    part: str | None = None  # that its items come from
    items: list["Element"] = field(default_factory=list)
    paths: frozenset[NamePath] = frozenset()  # all that it needs from outside itself
    cost: int = 0  # operations, to evaluate each of its keys once
    if_comes_first: bool = False  # its condition needs neither its repeats nor its own names

    def place(self, *key: str) -> Place:
        return self.toml.place(*self.key, *key)


@dataclass
class Layout:
    """A layout file, merged with those that it extends. Get one from `load_layout`, and draw it with a `Composer`."""

    name: str
    size: tuple[float, float] = POKER
    faces: dict[str, list[Element]] = field(default_factory=dict)  # front, back, and those of card types
    lets: dict[str, Element] = field(default_factory=dict)
    icons: dict[str, Icon] = field(default_factory=lambda: dict(BUILT_IN))
    fonts: Fonts = field(default_factory=Fonts)
    local_names: set[str] = field(default_factory=set)  # that some element's `for` or `let` binds

    def names_used(self, elements: Iterable[Element]) -> set[str]:
        """The names that these elements read, directly or through `[let]`."""
        names: set[str] = set()
        waiting = [path[0] for element in elements for path in element.paths]
        while waiting:
            if (name := waiting.pop()) not in names:
                names.add(name)
                waiting += [path[0] for path in self.lets[name].paths] if name in self.lets else []
        return names
