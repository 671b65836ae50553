"""The parts of a balance report. The page, the terminal and the JSON are all made from these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pipeline.study.estimate import Estimate

Cell = str | Estimate


@dataclass(frozen=True, slots=True)
class Score:
    """One line of `tune`'s before and after. `aim` is the value that would be best."""

    label: str
    figure: Estimate
    aim: float = 0
    slack: float | None = None  # this near to the aim, the deck is in balance

    @property
    def distance(self) -> float:
        return abs(self.figure.value - self.aim)

    @property
    def is_off(self) -> bool:
        """Whether it is surely further from its aim than the slack."""
        return self.slack is not None and max(self.figure.low - self.aim, self.aim - self.figure.high) > self.slack

    def overshoots(self, before: "Score") -> bool:
        """Whether it went past its aim and its slack, by over a third of the way that it was short before."""
        crossed = (self.figure.value - self.aim) * (before.figure.value - self.aim) < 0
        is_far = self.slack is not None and self.distance > max(self.slack, before.distance / 3)
        return crossed and is_far and self.figure.differs(before.figure)

    def beats(self, other: "Score") -> bool:
        """Whether it is nearer to the aim, beyond noise."""
        return self.figure.differs(other.figure) and self.distance < other.distance


@dataclass(frozen=True)
class Verdict:
    """A finding in a designer's words. A figure in it comes with its interval, and its bots."""

    level: Literal["problem", "note", "good"]
    text: str
    cards: tuple[str, ...] = ()
    advice: str = ""  # what to try, in whole sentences. Every problem has some.


@dataclass(frozen=True)
class Bars:
    """A bar chart. `--against` compares rows by the block's title and their labels."""

    title: str
    rows: Sequence[tuple[str, Estimate]]
    fair: float | None = None  # drawn as a line


@dataclass(frozen=True)
class Listing:
    """A table. Its first column names its rows."""

    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]


@dataclass(frozen=True)
class Matrix:
    """Each row's share of wins against each column."""

    title: str
    labels: Sequence[str]
    cells: Sequence[Sequence[Estimate | None]]


@dataclass(frozen=True)
class Histogram:
    title: str
    unit: str
    bins: Sequence[tuple[int, int, int]]  # from, to and how many


@dataclass(frozen=True)
class Graph:
    """Cards, and the groups that join them."""

    title: str
    nodes: Mapping[str, str]  # id to name
    groups: Sequence[tuple[str, Sequence[str]]]  # a name, and its members' ids


@dataclass(frozen=True)
class Curve(Bars):
    """Copies by the value of a number, in rising order. With a `step`, each label starts a range that wide."""

    step: str = ""


@dataclass(frozen=True)
class Scatter:
    """Named points on two axes of one scale. The first `marked` of them are numbered."""

    title: str
    x_label: str
    y_label: str
    points: Sequence[tuple[str, float, float]]
    marked: int = 0


@dataclass(frozen=True)
class Hands:
    title: str
    hands: Sequence[Sequence[tuple[str, str]]]  # each card's id and name
    pictures: Mapping[str, str]  # data URIs, by id; for the page, and not for the JSON


Block = Bars | Listing | Matrix | Histogram | Graph | Scatter | Hands


@dataclass(frozen=True)
class Remedies:
    """What to try for a problem, with the measurements behind that."""

    advice: str
    blocks: Sequence[Block] = ()


@dataclass(frozen=True)
class Section:
    """One question of the report, with its figures and what they mean."""

    key: str
    title: str
    method: str  # how it was measured: which bots and how many games, or that it is exact
    blocks: Sequence[Block]
    verdicts: Sequence[Verdict] = field(default_factory=tuple)

    def figures(self) -> dict[str, Estimate]:
        """Every figure by its block and label, for `--against` to match up."""
        found: dict[str, Estimate] = {}
        for block in self.blocks:
            if isinstance(block, Bars):
                found |= {f"{block.title}: {label}": figure for label, figure in block.rows}
            elif isinstance(block, Listing):
                for row in block.rows:
                    cells = zip(block.headers, row, strict=True)
                    found |= {
                        f"{block.title}: {row[0]}, {header}": cell
                        for header, cell in cells
                        if isinstance(cell, Estimate)
                    }
        return found
