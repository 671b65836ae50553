"""A compiled layout: its faces as trees of elements, whose keys are expressions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from pipeline.diagnostics import Place
from pipeline.draw.art.icons import BUILT_IN, Icon
from pipeline.draw.text.families import Fonts
from pipeline.expression import Expression, ExpressionError, NamePath, Names, constant
from pipeline.read.schema import KeyPath
from pipeline.read.tomlfile import TomlFile

POKER = (63.5, 88.9)


class ReportedFault(ExpressionError):
    """Raised in place of a key whose fault was reported when the layout was loaded, so that it causes no others."""


def _fail(_: object) -> None:
    raise ReportedFault("", "")


FAULTY = Expression(_fail)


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

    @property
    def is_bundled(self) -> bool:
        return self.toml.is_bundled


@dataclass(eq=False, repr=False)
class Layout:
    """A layout file, merged with those that it extends. Get one from `load_layout`, and draw it with a `Composer`."""

    name: str
    size: tuple[float, float] = POKER
    faces: dict[str, list[Element]] = field(default_factory=dict)  # front, back, and those of card types
    lets: dict[str, Element] = field(default_factory=dict)
    icons: dict[str, Icon] = field(default_factory=lambda: dict(BUILT_IN))
    fonts: Fonts = field(default_factory=Fonts)
    local_names: set[str] = field(default_factory=set)  # that some element's `for` or `let` binds
    files: list[TomlFile] = field(default_factory=list)  # those that it extends, and last its own

    def with_lets(self, values: Names) -> "Layout":
        """A copy in which these entries of `[let]` have these values. Names that it lacks are passed over."""
        changed = {
            name: replace(self.lets[name], values={name: constant(value)}, paths=frozenset())
            for name, value in values.items()
            if name in self.lets
        }
        return replace(self, lets=self.lets | changed) if changed else self

    def reads(self, face: str) -> set[NamePath]:
        """The first two parts of each path that a face reads, directly or through `[let]`."""
        elements = self.faces.get(face, [])
        lets = [self.lets[name] for name in self.names_used(elements) & self.lets.keys()]
        return {path[:2] for element in (*elements, *lets) for path in element.paths}

    def elements(self) -> Iterator[Element]:
        """Each entry of `[let]`, and each element of any face, once."""
        waiting, seen = [*self.lets.values(), *(each for face in self.faces.values() for each in face)][::-1], set()
        while waiting:
            if (element := waiting.pop()) not in seen:
                seen.add(element)
                waiting += reversed(element.items)
                yield element

    def names_used(self, elements: Iterable[Element]) -> set[str]:
        """The names that these elements read, directly or through `[let]`."""
        names: set[str] = set()
        waiting = [path[0] for element in elements for path in element.paths]
        while waiting:
            if (name := waiting.pop()) not in names:
                names.add(name)
                waiting += [path[0] for path in self.lets[name].paths] if name in self.lets else []
        return names
